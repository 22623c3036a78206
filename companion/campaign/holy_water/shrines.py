"""Founding and keeping a shrine, and how it looks to the cleric and to the referee."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import keep_links
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.words import count, tidy_name
from companion.rules.holy_water.rituals import MOST_VIALS, Nature, Parts, Rite, usual_sizes
from companion.store.holy_water import PlannedRitual, Shrine, ShrineStock


@dataclass(frozen=True)
class ShrineDesign:
    """A shrine's name and sizes. A size left out is the usual one."""

    name: str
    built_in: bool = False
    font_size: int | None = None
    altar_size: int | None = None


class Batch(NamedTuple):
    """One batch of water, or one load of containers."""

    vials: int
    nature: Nature
    id: int = 0


@dataclass(frozen=True)
class ShrineState:
    """A shrine as it is believed to be, or as it is. Lots run from the oldest."""

    parts: Parts
    water: Sequence[Batch] = ()
    containers: Sequence[Batch] = ()


@dataclass(frozen=True)
class ShrinePage:
    """A shrine as the window shows it. Players get no `truth`."""

    id: int
    name: str
    built_in: bool
    font_size: int
    altar_size: int
    believed: ShrineState
    truth: ShrineState | None

    @property
    def water(self) -> int:
        return sum(lot.vials for lot in self.believed.water)

    @property
    def containers(self) -> int:
        return sum(lot.vials for lot in self.believed.containers)


@dataclass(frozen=True)
class ShrineFounded(Event, kind="shrine_founded", section=Section.HOLY_WATER):
    shrine: str

    def words(self, context: EventContext) -> str:
        return f"Ground is marked out for {self.shrine}"


@dataclass(frozen=True)
class ShrineOpened(Event, kind="shrine_opened", section=Section.BOOKS):
    shrine: str

    def words(self, context: EventContext) -> str:
        return f"{self.shrine} is entered as already standing"


@dataclass(frozen=True)
class ShrineAbandoned(Event, kind="shrine_abandoned", section=Section.HOLY_WATER):
    shrine: str

    def words(self, context: EventContext) -> str:
        return f"{self.shrine} is abandoned, with all that is in it"


def shrines(reader: Reader) -> list[ShrinePage]:
    """The shrines that still stand."""
    return [_page(reader, shrine) for shrine in reader.rows(Shrine, "NOT abandoned")]


def _page(reader: Reader, shrine: Shrine) -> ShrinePage:
    lots = [
        [Batch(row.vials, row.nature, row.id) for row in stock(reader, shrine.id, rite)]
        for rite in (Rite.WATER, Rite.CONTAINERS)
    ]
    believed = ShrineState(
        dict.fromkeys(shrine.parts, Nature.HOLY),
        *([lot._replace(nature=Nature.HOLY) for lot in kind] for kind in lots),
    )
    sizes = shrine.built_in, shrine.font_size, shrine.altar_size
    truth = reader.secret(ShrineState(shrine.parts, *lots))
    return ShrinePage(shrine.id, shrine.name, *sizes, believed, truth)


def standing_shrine(reader: Reader, shrine_id: int) -> Shrine:
    """A shrine's row. Refuses if it is abandoned."""
    shrine = reader.get(Shrine, shrine_id)
    if shrine.abandoned:
        raise Refusal(f"{shrine.name} has been abandoned.")
    return shrine


def stock(reader: Reader, shrine_id: int, rite: Rite) -> list[ShrineStock]:
    """A shrine's batches of water, or its loads of containers, the oldest first."""
    return reader.rows(ShrineStock, "shrine_id = ? AND rite = ?", shrine_id, rite.name)


def in_stock(reader: Reader, shrine_id: int, rite: Rite) -> int:
    """How many vials of water, or containers, a shrine holds."""
    return sum(lot.vials for lot in stock(reader, shrine_id, rite))


def add_stock(tx: Tx, shrine_id: int, rite: Rite, vials: int, nature: Nature) -> None:
    """Add a batch or a load to a shrine."""
    check_vials(vials)
    tx.add(ShrineStock(shrine_id=shrine_id, rite=rite, vials=vials, nature=nature))


def take_stock(tx: Tx, shrine_id: int, rite: Rite, vials: int) -> list[Batch]:
    """Take water or containers from a shrine.

    The oldest first. Lots are never joined, since that would tell which are alike.
    """
    check_vials(vials)
    shrine, rows = standing_shrine(tx, shrine_id), stock(tx, shrine_id, rite)
    if vials > (there := sum(row.vials for row in rows)):
        held = f"water for {count(there, 'vial')}"
        if rite is Rite.CONTAINERS:
            held = count(there, "sanctified container")
        raise Refusal(f"{shrine.name} has {held}.")
    taken = []
    for row in rows:
        if part := min(vials, row.vials):
            taken.append(Batch(part, row.nature))
            vials -= part
            if part == row.vials:
                tx.delete(row)
            else:
                row.vials -= part
    return taken


def check_vials(vials: int) -> None:
    """Refuse a number of vials that is out of range."""
    if not 1 <= vials <= MOST_VIALS:
        raise Refusal(f"A number of vials is from 1 to {MOST_VIALS:,}.")


def _drawn_up(reader: Reader, design: ShrineDesign, replacing: int | None = None) -> Shrine:
    font, altar = usual_sizes(design.built_in, reader.rules)
    font = font if design.font_size is None else design.font_size
    altar = altar if design.altar_size is None else design.altar_size
    check_vials(font)
    if altar:
        check_vials(altar)
    name = tidy_name(design.name, "A shrine")
    others = reader.rows(Shrine, "NOT abandoned AND id IS NOT ?", replacing)
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"There is already a shrine called {name}.")
    return Shrine(name=name, built_in=design.built_in, font_size=font, altar_size=altar)


def found_shrine(tx: Tx, design: ShrineDesign) -> int:
    """Mark out a new shrine, and return its id."""
    shrine = tx.add(_drawn_up(tx, design))
    tx.log(ShrineFounded(shrine.name))
    return shrine.id


def enter_shrine(tx: Tx, design: ShrineDesign, truth: ShrineState) -> int:
    """Enter a shrine that already stands. An opening entry: it earns, charges and rolls nothing."""
    shrine = tx.add(_drawn_up(tx, design))
    for part, nature in truth.parts.items():
        setattr(shrine, part, nature)
    for rite, lots in ((Rite.WATER, truth.water), (Rite.CONTAINERS, truth.containers)):
        for lot in lots:
            add_stock(tx, shrine.id, rite, lot.vials, lot.nature)
    _check_room(tx, shrine)
    tx.log(ShrineOpened(shrine.name))
    return shrine.id


def alter_shrine(tx: Tx, shrine_id: int, design: ShrineDesign) -> None:
    """Change a shrine's name or sizes.

    A font of the other kind is a new font, and needs a ritual of its own.
    """
    shrine, wanted = standing_shrine(tx, shrine_id), _drawn_up(tx, design, shrine_id)
    tx.say(f"{wanted.name} is altered")
    if wanted.built_in != shrine.built_in:
        shrine.font = None
        tx.say(f"{wanted.name} has a new font, which awaits its ritual")
    keep_links(tx, shrine.name, wanted.name)
    shrine.name, shrine.built_in = wanted.name, wanted.built_in
    shrine.font_size, shrine.altar_size = wanted.font_size, wanted.altar_size
    _check_room(tx, shrine)


def _check_room(reader: Reader, shrine: Shrine) -> None:
    if (water := in_stock(reader, shrine.id, Rite.WATER)) > shrine.font_size:
        holds = count(shrine.font_size, "vial")
        raise Refusal(f"The font of {shrine.name} holds {holds}, not {water:,}.")


def abandon_shrine(tx: Tx, shrine_id: int) -> None:
    """Give up a shrine, with its stock and its planned rituals."""
    shrine = standing_shrine(tx, shrine_id)
    shrine.abandoned = True
    for table in (ShrineStock, PlannedRitual):
        for row in tx.rows(table, "shrine_id = ?", shrine_id):
            tx.delete(row)
    tx.log(ShrineAbandoned(shrine.name))


def find_shrines(reader: Reader) -> Iterator[Findable]:
    """Shrines, for search."""
    for shrine in reader.rows(Shrine, "NOT abandoned"):
        yield Findable(shrine.name, "Shrine", Place("holy_water", "shrines", shrine.id))


def check_fonts(reader: Reader) -> Iterator[str]:
    """No font holds more than its size."""
    for shrine in shrines(reader):
        if shrine.water > shrine.font_size:
            yield f"The font of {shrine.name} has more water than it can hold."
