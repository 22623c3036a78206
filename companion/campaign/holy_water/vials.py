"""Vials are items. What is believed and what is true of each lot is kept beside it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.shrines import Batch, check_vials, standing_shrine, take_stock
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time
from companion.rules.core.words import count
from companion.rules.holy_water.rituals import Nature, Rite, water_in
from companion.store.core.ledger import PARTY
from companion.store.holy_water import Vial
from companion.store.treasury.items import Item

HOLY_WATER, LAPSED_WATER = "Holy water (vial)", "Lapsed water (vial)"

# Vials from a shop, a hoard or an import are known by their name alone.
_CALLED_HOLY = (
    "name LIKE '%holy water%' AND name NOT LIKE '%unholy%'"
    " AND name NOT LIKE '%sprinkler%'"  # which is a mace
)


class Contents(NamedTuple):
    """The water as it was when it went in, and the container."""

    water: Nature = Nature.HOLY
    container: Nature = Nature.HOLY


@dataclass(frozen=True)
class Truth:
    """What some vials really hold, and why."""

    nature: Nature
    why: str
    contents: Contents


@dataclass(frozen=True)
class VialLot:
    """One item's worth of like vials. Players get no `truth`."""

    id: int  # of the item
    name: str
    vials: int
    owner_id: int | None
    bearer_id: int | None
    kept: str  # by whom, or where
    source: str
    sanctified: bool
    lapses_at: Time | None
    truth: Truth | None

    @property
    def lapsed(self) -> bool:
        return not self.sanctified and self.lapses_at is None

    @property
    def belief(self) -> str:
        if self.lapses_at is None:
            return "Plain" if self.lapsed else "Holy"
        return f"Holy until {'sunset' if self.lapses_at % DAY else 'sunrise'}"


def in_vials(number: int) -> str:
    """A number of vials, in words."""
    return f"{count(number, 'vial')} of holy water"


@dataclass(frozen=True)
class VialsFilled(Event, kind="vials_filled", section=Section.HOLY_WATER):
    shrine: str
    vials: int
    sanctified: bool

    def words(self, context: EventContext) -> str:
        filled = count(self.vials, "sanctified vial" if self.sanctified else "ordinary vial")
        return f"{context.who} fills {filled} at {self.shrine}"


@dataclass(frozen=True)
class VialsOpened(Event, kind="vials_opened", section=Section.BOOKS):
    vials: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} already has {in_vials(self.vials)}"


@dataclass(frozen=True)
class WaterLapsed(Event, kind="water_lapsed", section=Section.HOLY_WATER, announced=True):
    vials: int

    def words(self, context: EventContext) -> str:
        return _lapsing(context.who if context.people else "", self.vials)


def _lapsing(owner: str, vials: int) -> str:
    whose = f"{owner}'s" if owner else "the party's"
    return f"The water in {whose} {count(vials, 'ordinary vial')} lapses"


@cached
def vial_lots(reader: Reader) -> list[VialLot]:
    """The party's vials. All that the party still has, the oldest first."""
    vials = reader.rows(Vial, "(SELECT gone FROM item WHERE id = item_id) = ''")
    known = {vial.item_id: vial for vial in vials}
    held = f"gone = '' AND (id IN (SELECT item_id FROM vial) OR {_CALLED_HOLY})"
    return [
        _lot(reader, item, known.get(item.id) or _as_sold(item)) for item in reader.rows(Item, held)
    ]


def vial_notes(reader: Reader) -> dict[int, str]:
    """Where each lot was filled, for the sheet's gear."""
    return {lot.id: f"from {lot.source}" for lot in vial_lots(reader) if lot.source}


def _lot(reader: Reader, item: Item, vial: Vial) -> VialLot:
    bearer = item.holder_id or (None if item.place else item.owner_id)
    return VialLot(
        id=item.id,
        name=item.name,
        vials=item.quantity,
        owner_id=item.owner_id,
        bearer_id=bearer,
        kept=reader.name(bearer) if bearer else item.place or reader.name(PARTY),
        source=vial.source,
        sanctified=vial.sanctified,
        lapses_at=None if vial.sanctified else vial.fresh_until,
        truth=reader.secret(truth_of(vial)),
    )


def _as_sold(item: Item) -> Vial:
    holy = Nature.HOLY
    return Vial(item_id=item.id, water=holy, container=holy, sanctified=True)


def vial_of(reader: Reader, item: Item) -> Vial:
    """What is known of an item's vials.

    Not yet a stored row, if the item is known by its name alone.
    """
    if rows := reader.rows(Vial, "item_id = ?", item.id):
        return rows[0]
    if not reader.rows(Item, f"id = ? AND {_CALLED_HOLY}", item.id):
        raise Refusal(f"{item.name} is not holy water.")
    return _as_sold(item)


def truth_of(vial: Vial) -> Truth:
    """What a vial really holds today."""
    nature, why = water_in(vial.container, vial.water, fresh=vial.fresh_until is not None), ""
    if nature is not vial.water:
        why = "the container is cursed" if nature is Nature.CURSED else "it has lapsed"
    elif nature is not Nature.HOLY:
        why = "the water is cursed" if nature is Nature.CURSED else "it never was holy"
    elif vial.container is not Nature.HOLY:
        why = "soon to lapse"
    return Truth(nature, why, Contents(vial.water, vial.container))


def add_lot(
    tx: Tx, owner: int, vials: int, contents: Contents, source: str, *, sanctified: bool = True
) -> Item:
    """Give someone a new lot of vials."""
    check_vials(vials)
    item, twilight = items.add_item(tx, HOLY_WATER, owner, quantity=vials), tx.when.at + 1
    vial = tx.add(Vial(item_id=item.id, sanctified=sanctified, **contents._asdict()))
    vial.source, vial.fresh_until = source, twilight
    if twilight <= tx.now:  # booked under an earlier date
        with tx.dated(tx.when._replace(at=twilight)):
            lapse(tx, vial)
    return item


def fill_vials(
    tx: Tx, shrine_id: int, vials: int, owner: int, containers_from: int | None = None
) -> list[int]:
    """Fill vials from a font.

    Into sanctified containers from that shrine, or else ordinary ones. Returns the items.
    """
    shrine, sanctified = standing_shrine(tx, shrine_id), containers_from is not None
    batches = take_stock(tx, shrine_id, Rite.WATER, vials)
    loads = [Batch(vials, Nature.PLAIN)]
    if containers_from is not None:
        loads = take_stock(tx, containers_from, Rite.CONTAINERS, vials)
    tx.log(VialsFilled(shrine.name, vials, sanctified), *people_among(owner))
    return [
        add_lot(tx, owner, number, contents, shrine.name, sanctified=sanctified).id
        for number, contents in _poured(batches, loads)
    ]


def _poured(batches: list[Batch], loads: list[Batch]) -> Iterator[tuple[int, Contents]]:
    """A lot for each batch and load that meet, whether or not they turn out alike."""
    each = [
        [n for n, lot in enumerate(lots) for _ in range(lot.vials)] for lots in (batches, loads)
    ]
    for (batch, load), vials in Counter(zip(*each, strict=True)).items():
        yield vials, Contents(batches[batch].nature, loads[load].nature)


def enter_vials(tx: Tx, owner: int, vials: int, contents: Contents) -> int:
    """Enter vials that the party already has.

    An opening entry, in containers that are believed sanctified. Returns the item.
    """
    item = add_lot(tx, owner, vials, contents, "")
    tx.log(VialsOpened(vials), *people_among(owner))
    return item.id


def copy_to_part(tx: Tx, lot: Item, part: Item) -> None:
    """Give vials that are parted from a lot the same truth as the rest."""
    for vial in tx.rows(Vial, "item_id = ?", lot.id):
        tx.add(Vial(**vial.model_dump(exclude={"id", "item_id"}), item_id=part.id))


def lapse(tx: Tx, vial: Vial) -> None:
    """Let water meet its first sunset or sunrise.

    Only what the party believes is told: a container that failed lapses in silence.
    """
    item, vial.fresh_until = tx.get(Item, vial.item_id), None
    if not item.gone and not vial.sanctified:
        if item.name == HOLY_WATER:
            item.name = LAPSED_WATER
        tx.log(WaterLapsed(item.quantity), *people_among(item.owner_id))


def lapses_due(reader: Reader, by: Time) -> Iterator[Due]:
    """When the water in ordinary vials will lapse."""
    for vial in reader.rows(Vial, "fresh_until <= ? AND NOT sanctified", by):
        if not (item := reader.get(Item, vial.item_id)).gone:
            words = _lapsing(reader.name(item.owner_id) if item.owner_id else "", item.quantity)
            yield Due(vial.fresh_until or 0, words, Place("holy_water", "vials", item.id))
