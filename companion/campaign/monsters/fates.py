"""What is made of captives and carcasses. Only the first sale brings recovered money."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.captives import label_of, take_from_lot, use_up
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury import items, purses
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import LONGEST_NAME, count, listing
from companion.rules.monsters.captives import CaptiveFate, training_time
from companion.rules.monsters.stat_block import from_json
from companion.rules.treasury.experience import Purse, earns_by_spending
from companion.store.core.ledger import PARTY
from companion.store.monsters import BLOCKS_BY_FATE, Captive

Taming = Literal["trained", "fed", "bargained with"]

_BUYERS = {
    CaptiveFate.GLADIATOR.value: " to the arena",
    CaptiveFate.MENAGERIE.value: " to a menagerie",
}
_DEEDS = {
    CaptiveFate.GLADIATOR.value: "is kept for the arena",
    CaptiveFate.MENAGERIE.value: "goes on show, and its kin will remember",
    CaptiveFate.TAXIDERMY.value: "is stuffed and mounted",
    "released": "is let go",
    "thrown away": "is thrown away",
    "killed": "is killed",
}


class Fee(NamedTuple):
    """What someone pays for a service."""

    payer: int
    amount: Money


@dataclass(frozen=True)
class FateMet(Event, kind="captive_fate", section=Section.MONSTERS):
    captive: str
    fate: str

    def words(self, context: EventContext) -> str:
        return f"{self.captive} {_DEEDS[self.fate]}"


@dataclass(frozen=True)
class Rendered(Event, kind="captive_rendered", section=Section.MONSTERS):
    captive: str
    parts: list[str]

    def words(self, context: EventContext) -> str:
        return f"{self.captive} is cut up for {listing(self.parts)}"


@dataclass(frozen=True)
class TrainingBegun(Event, kind="mount_training", section=Section.MONSTERS):
    captive: str
    days: int

    def words(self, context: EventContext) -> str:
        return f"{self.captive} begins {count(self.days, 'day')} of training to carry {context.who}"


@dataclass(frozen=True)
class MountReady(Event, kind="mount_ready", section=Section.MONSTERS, announced=True):
    captive: str
    how: str

    def words(self, context: EventContext) -> str:
        rider = context.who if context.people else "a rider"
        return f"{self.captive}, {self.how}, will now carry {rider}"


@dataclass(frozen=True)
class CaptiveSold(Event, kind="captive_sold", section=Section.TREASURE):
    captive: str
    fate: str
    recovered: bool

    def words(self, context: EventContext) -> str:
        price = show_gp(-context.paid_out)
        if earns_by_spending(context.rules):
            price += f" of {'recovered' if self.recovered else 'ordinary'} money"
        kin = ". Its kin will remember" if self.fate == CaptiveFate.MENAGERIE else ""
        return f"{context.who} sells {self.captive}{_BUYERS.get(self.fate, '')} for {price}{kin}"


@dataclass(frozen=True)
class Appraised(Event, kind="captive_appraised", section=Section.MONSTERS):
    captive: str
    value: Money

    def words(self, context: EventContext) -> str:
        return f"A sage values {self.captive} at {show_gp(self.value)}"


def living_captives(tx: Tx, captive_id: int, number: int | None) -> Captive:
    """So many of a lot, which the rules want alive."""
    lot = take_from_lot(tx, captive_id, number)
    tx.require(lot.alive, "That is a fate for a living captive, and not for a carcass.")
    return lot


def _pay(tx: Tx, fee: Fee | None, purpose: str) -> None:
    if fee:
        purses.spend(tx, fee.payer, fee.amount, purpose[:LONGEST_NAME])


def _log(tx: Tx, event: Event, lot: Captive) -> int:
    return tx.log(event, *people_among(lot.owner_id))


def sell(
    tx: Tx, captive_id: int, price: Money, number: int | None = None, fate: str = "sold"
) -> None:
    """Sell captives outside the party."""
    check_amount(price)
    lot = use_up(tx, captive_id, fate, number)
    event_id = _log(tx, CaptiveSold(label_of(lot), fate, lot.recovered), lot)
    coins = Purse.of(price, recovered=lot.recovered)
    purses.take_in(tx, event_id, lot.owner_id or PARTY, coins)


def make_mount(tx: Tx, captive_id: int, rider: int, how: Taming, fee: Fee | None = None) -> None:
    """Make a captive a mount. Only training takes time, and a fee is then a trainer's."""
    require_alive(tx, rider)
    lot = living_captives(tx, captive_id, 1)
    tx.require(
        lot.fate != CaptiveFate.MOUNT, f"{lot.name} is already a mount, or in training as one."
    )
    lot.fate, lot.owner_id, lot.ready_at = CaptiveFate.MOUNT.value, rider, None
    if how == "trained":
        time = training_time(from_json(lot.block).hit_dice, tx.rules, trainer=fee is not None)
        lot.ready_at = tx.now + time
        tx.log(TrainingBegun(lot.name, time // DAY), rider)
    else:
        tx.log(MountReady(lot.name, how), rider)
    _pay(tx, fee, f"{'a trainer for' if how == 'trained' else 'winning over'} {lot.name}")


def finish_training(tx: Tx, lot: Captive) -> None:
    """End a mount's training."""
    lot.ready_at = None
    _log(tx, MountReady(lot.name, "trained"), lot)


def stuff(
    tx: Tx, captive_id: int, number: int = 1, value: Money | None = None, fee: Fee | None = None
) -> None:
    """Have a creature stuffed. The trophy is an item, to be kept or sold like any other."""
    lot = use_up(tx, captive_id, CaptiveFate.TAXIDERMY.value, number)
    _log(tx, FateMet(label_of(lot), lot.fate), lot)
    _make(tx, lot, f"{lot.name}, stuffed", value, lot.number)
    _pay(tx, fee, "a taxidermist")


def render(tx: Tx, captive_id: int, parts: Mapping[str, Money | None], number: int = 1) -> None:
    """Cut a creature up for its parts.

    Each part becomes an item, with its value if that is known.
    """
    if not parts:
        raise Refusal("Choose the parts to take.")
    lot = use_up(tx, captive_id, CaptiveFate.PARTS.value, number)
    _log(tx, Rendered(label_of(lot), list(parts)), lot)
    for part, value in parts.items():
        _make(tx, lot, f"{lot.name} {part}", value)


def _make(tx: Tx, lot: Captive, name: str, value: Money | None, quantity: int = 1) -> None:
    owner = lot.owner_id or PARTY
    items.add_item(tx, name, owner, quantity=quantity, value=value, recovered=lot.recovered)


def appraise(tx: Tx, captive_id: int, value: Money, fee: Fee | None = None) -> None:
    """Note a sage's value for each of a lot."""
    check_amount(value)
    lot = take_from_lot(tx, captive_id)
    lot.value = value
    _log(tx, Appraised(lot.name, value), lot)
    _pay(tx, fee, "a sage's opinion")


def exhibit(
    tx: Tx,
    captive_id: int,
    fate: Literal[CaptiveFate.GLADIATOR, CaptiveFate.MENAGERIE],
    number: int = 1,
    price: Money | None = None,
    *,
    legal: bool = True,
) -> None:
    """Put a captive on show.

    In an arena or a menagerie: sold to it for `price`, or else kept there for the takings.
    """
    lot = living_captives(tx, captive_id, number)
    tx.require(legal, "This town does not allow beasts to be fought.")
    if price is None:
        lot.fate, lot.ready_at = fate.value, None
        _log(tx, FateMet(label_of(lot), lot.fate), lot)
    else:
        sell(tx, lot.id, price, fate=fate.value)


def collect_takings(tx: Tx, captive_id: int, takings: Money) -> None:
    """Book what a captive has earned. A prize or the gate money is a fee, and so ordinary."""
    lot = take_from_lot(tx, captive_id)
    purses.receive(tx, lot.owner_id or PARTY, takings, f"takings from {lot.name}"[:LONGEST_NAME])


def kill(tx: Tx, captive_id: int, number: int | None = None) -> None:
    """Kill a captive. Its carcass is still of use."""
    lot = take_from_lot(tx, captive_id, number)
    if not lot.alive:
        raise Refusal(f"{lot.name} is already dead.")
    _log(tx, FateMet(label_of(lot), "killed"), lot)
    lot.alive, lot.fate, lot.ready_at = False, "", None


def release(tx: Tx, captive_id: int, number: int | None = None) -> None:
    """Let a captive go, or throw a carcass away."""
    fate = "released" if take_from_lot(tx, captive_id).alive else "thrown away"
    lot = use_up(tx, captive_id, fate, number)
    _log(tx, FateMet(label_of(lot), lot.fate), lot)


def exhibited_kinds(reader: Reader) -> set[str]:
    """The monsters whose kin have seen one of their own put on show."""
    shown = reader.report(BLOCKS_BY_FATE, CaptiveFate.MENAGERIE)
    return {from_json(block).name for (block,) in shown}


def training_due(reader: Reader, by: Time) -> Iterator[Due]:
    """When mounts will be ready."""
    for lot in reader.rows(Captive, "ready_at <= ?", by):
        words = f"{lot.name} is ready to ride"
        yield Due(lot.ready_at or 0, words, Place("monsters", "captives", lot.id))
