"""Captives and carcasses: taking them, listing them and using them up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.estates import UNCLAIMED, Estate
from companion.campaign.treasury.purses import spend
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.money import Money
from companion.rules.core.words import tidy_name
from companion.rules.monsters.stat_block import StatBlock, checked_block, from_json, to_json
from companion.store.core.ledger import PARTY
from companion.store.monsters import Captive

MOST_CAPTIVES = 1_000


@dataclass(frozen=True)
class CaptiveView:
    """A lot of captives or carcasses. Players know its name, but not its `block`."""

    id: int
    name: str
    number: int
    alive: bool
    magical: bool
    block: StatBlock | None
    owner_id: int | None
    owner: str
    taken_at: Time
    recovered: bool
    value: Money | None
    fate: str
    gone: bool
    ready_at: Time | None

    @property
    def label(self) -> str:
        return label_of(self)


def label_of(lot: Captive | CaptiveView) -> str:
    """A lot's name, with its number and whether it is dead."""
    name = lot.name if lot.alive else f"{lot.name} carcass"
    return name if lot.number == 1 else f"{name} × {lot.number:,}"


@dataclass(frozen=True)
class CaptiveTaken(Event, kind="captive_taken", section=Section.MONSTERS):
    captive: str
    alive: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'takes alive' if self.alive else 'hauls home'}: {self.captive}"


@dataclass(frozen=True)
class CaptiveGiven(Event, kind="captive_given", section=Section.MONSTERS):
    captive: str
    taker: int

    def words(self, context: EventContext) -> str:
        return f"{context.name(self.taker) if self.taker else 'The party'} is given {self.captive}"


@dataclass(frozen=True)
class CaptiveLeft(Event, kind="captive_left", section=Section.DEATHS):
    captive_id: int
    captive: str
    heir: int | None

    def words(self, context: EventContext) -> str:
        if self.heir is None:
            return f"Nobody claims {context.who}'s {self.captive}"
        return f"{context.name(self.heir)} inherits {self.captive} from {context.who}"


def captives(reader: Reader, *, gone: bool = False) -> list[CaptiveView]:
    """Captives and carcasses.

    Those still held, oldest first; or else those that have met their fate.
    """
    name = cache(reader.name)
    return [_catch(reader, lot, name) for lot in reader.rows(Captive, "gone = ?", gone)]


def any_gone(reader: Reader) -> bool:
    """Whether any captive or carcass has met its fate."""
    return bool(reader.rows(Captive, "id = (SELECT min(id) FROM captive WHERE gone)"))


def captive(reader: Reader, captive_id: int) -> CaptiveView:
    """The lot with that id."""
    return _catch(reader, reader.get(Captive, captive_id), reader.name)


def _catch(reader: Reader, lot: Captive, name: Callable[[int], str]) -> CaptiveView:
    block = from_json(lot.block)
    return CaptiveView(
        id=lot.id,
        name=lot.name,
        number=lot.number,
        alive=lot.alive,
        magical=block.magical,
        block=reader.secret(block),
        owner_id=lot.owner_id,
        owner=name(lot.owner_id) if lot.owner_id else "The party",
        taken_at=lot.taken_at,
        recovered=lot.recovered,
        value=lot.value,
        fate=lot.fate,
        gone=lot.gone,
        ready_at=lot.ready_at,
    )


def _add(
    tx: Tx, block: StatBlock, number: int, owner: int, name: str, *, alive: bool, recovered: bool
) -> Captive:
    if not 1 <= number <= MOST_CAPTIVES:
        raise Refusal(f"Take from 1 to {MOST_CAPTIVES:,} at a time.")
    block = checked_block(block)
    name = tidy_name(name, "A captive", optional=True) or block.name
    lot = Captive(name=name, block=to_json(block), number=number, alive=alive, taken_at=tx.when.at)
    lot.owner_id, lot.recovered = owner or None, recovered
    return tx.add(lot)


def take_captive(
    tx: Tx,
    block: StatBlock,
    number: int = 1,
    owner: int = PARTY,
    name: str = "",
    *,
    alive: bool = True,
) -> int:
    """Take captives or carcasses.

    On an adventure, so that its first sale brings recovered money.
    """
    lot = _add(tx, block, number, owner, name, alive=alive, recovered=True)
    tx.log(CaptiveTaken(label_of(lot), alive), *people_among(owner))
    return lot.id


def buy_captive(
    tx: Tx,
    block: StatBlock,
    buyer: int,
    price: Money,
    number: int = 1,
    name: str = "",
    *,
    alive: bool = True,
) -> int:
    """Buy captives or carcasses, and return the lot's id."""
    lot = _add(tx, block, number, buyer, name, alive=alive, recovered=False)
    spend(tx, buyer, price, label_of(lot))
    return lot.id


def take_from_lot(tx: Tx, captive_id: int, number: int | None = None) -> Captive:
    """A lot that is still there; or so many of it, parted from the rest."""
    lot = tx.get(Captive, captive_id)
    if lot.gone:
        raise Refusal(f"{lot.name} is no longer held.")
    if number is None or number == lot.number:
        return lot
    if not 1 <= number <= lot.number:
        raise Refusal(f"There are only {lot.number:,} of {lot.name}.")
    lot.number -= number
    return tx.add(Captive(**{**lot.model_dump(exclude={"id"}), "number": number}))


def use_up(tx: Tx, captive_id: int, fate: str, number: int | None = 1) -> Captive:
    """Mark some of a lot as gone.

    `fate` is "dissection", "sacrifice" and the like. The caller logs the event.
    """
    lot = take_from_lot(tx, captive_id, number)
    lot.fate, lot.gone, lot.ready_at = fate, True, None
    return lot


def hand_over(tx: Tx, captive_id: int, taker: int, number: int | None = None) -> None:
    """Give captives to someone else. Within the party, so it is no sale."""
    lot = take_from_lot(tx, captive_id, number)
    if (lot.owner_id or PARTY) == taker:
        raise Refusal("Choose someone else to give it to.")
    require_alive(tx, taker)
    tx.log(CaptiveGiven(label_of(lot), taker), *people_among(taker, lot.owner_id))
    lot.owner_id = taker or None


def _owned_by(reader: Reader, person_id: int) -> list[Captive]:
    return reader.rows(Captive, "owner_id = ? AND NOT gone", person_id)


def captives_left(reader: Reader, person_id: int) -> Iterator[str]:
    """The captives that someone dead leaves, in words."""
    return map(label_of, _owned_by(reader, person_id))


def bequeath_captives(tx: Tx, estate: Estate) -> None:
    """Pass the dead's captives to their heir."""
    for lot in _owned_by(tx, estate.dead_id):
        left = CaptiveLeft(lot.id, label_of(lot), estate.heir)
        tx.log(left, estate.dead_id, *people_among(estate.heir))
        if estate.heir is None:
            use_up(tx, lot.id, UNCLAIMED, None)
        else:
            lot.owner_id = estate.heir or None


def take_back_captive(tx: Tx, estate: Estate, line: ChronicleLine) -> bool:
    """Return a captive that an estate passed on."""
    if not isinstance(line.event, CaptiveLeft):
        return False
    lot = tx.get(Captive, line.event.captive_id)
    if lot.fate == UNCLAIMED:
        lot.fate, lot.gone = "", False
    elif not lot.gone and (lot.owner_id or PARTY) == estate.heir:
        lot.owner_id = estate.dead_id
    return lot.owner_id == estate.dead_id


def find_captives(reader: Reader) -> Iterator[Findable]:
    """Captives, for search."""
    for one in captives(reader):
        kind = "Captive" if one.alive else "Carcass"
        yield Findable(one.name, f"{kind}, {one.owner}", Place("monsters", "captives", one.id))
