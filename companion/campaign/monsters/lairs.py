"""Lairs as they stand, and the losses that drain them. Their numbers and hoards are secret."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.monsters.stat_block import StatBlock, from_json
from companion.store.monsters import UNTAKEN_HOARDS, Lair, Sortie


@dataclass(frozen=True)
class SortieView:
    """Some of a lair who are out."""

    id: int
    errand: str
    number: int
    back_at: Time | None


@dataclass(frozen=True)
class LairSecrets:
    """What only the referee knows of a lair."""

    block: StatBlock
    settled: int
    strength: int
    out: tuple[SortieView, ...]
    leaders: str
    hoard: str
    notes: str

    @property
    def at_home(self) -> int:
        return self.strength - sum(band.number for band in self.out)


@dataclass(frozen=True)
class LairPage:
    """A lair as it is read. Players get nothing `inside`."""

    id: int
    name: str
    known: bool
    hoard_taken: bool
    inside: LairSecrets | None


@dataclass(frozen=True)
class LairLosses(Event, kind="lair_losses", section=Section.MONSTERS, secret=True):
    lair: str
    lost: int
    left: int

    def words(self, context: EventContext) -> str:
        left = f"has {self.left:,} left" if self.left else "stands empty"
        return f"{self.lair} loses {self.lost:,}, and {left}"


def lairs(reader: Reader) -> list[LairPage]:
    """Every lair. By name. Players get those that they know of, and nothing of what is inside."""
    out: dict[int, list[SortieView]] = {}
    for band in reader.rows(Sortie):
        out.setdefault(band.lair_id, []).append(
            SortieView(band.id, band.errand, band.number, band.back_at)
        )
    pages = (
        LairPage(row.id, row.name, row.known, row.hoard_taken, reader.secret(_inside(row, out)))
        for row in reader.rows(Lair)
        if reader.for_referee or row.known
    )
    return sorted(pages, key=lambda page: page.name.casefold())


def _inside(lair: Lair, out: dict[int, list[SortieView]]) -> LairSecrets:
    block, bands = from_json(lair.block), tuple(out.get(lair.id, ()))
    return LairSecrets(
        block, lair.settled, lair.strength, bands, lair.leaders, lair.hoard, lair.notes
    )


def sorties_of(reader: Reader, lair_id: int) -> list[Sortie]:
    """Those of a lair who are out."""
    return reader.rows(Sortie, "lair_id = ?", lair_id)


def at_home(reader: Reader, lair: Lair) -> int:
    """How many of a lair are not out."""
    return lair.strength - sum(band.number for band in sorties_of(reader, lair.id))


def take_losses(tx: Tx, lair_id: int, lost: int, sortie_id: int | None = None) -> None:
    """Take losses off a lair.

    The dead and the captured: of one sortie, or else of those at home and then those out.
    """
    lair = tx.get(Lair, lair_id)
    bands = [tx.get(Sortie, sortie_id)] if sortie_id else sorties_of(tx, lair_id)
    if any(band.lair_id != lair_id for band in bands):
        raise Refusal(f"That band is not from {lair.name}.")
    home = 0 if sortie_id else at_home(tx, lair)
    most = home + sum(band.number for band in bands)
    if not 1 <= lost <= most:
        raise Refusal(f"Losses are from 1 to {most:,}." if most else f"{lair.name} is empty.")
    lair.strength -= lost
    abroad = max(lost - home, 0)
    for band in bands:
        fallen = min(abroad, band.number)
        abroad -= fallen
        if fallen == band.number:
            tx.delete(band)
        else:
            band.number -= fallen
    tx.log(LairLosses(lair.name, lost, lair.strength))


def take_hoard(tx: Tx, lair_id: int) -> None:
    """Mark a lair's hoard as taken. The party has been there, so it knows the place."""
    lair = tx.get(Lair, lair_id)
    if lair.hoard_taken:
        raise Refusal(f"The hoard of {lair.name} is already taken.")
    lair.hoard_taken = lair.known = True


@dataclass(frozen=True)
class WaitingHoard:
    """A lair's hoard, as it would be pasted. `take` marks it as gone."""

    name: str
    text: str
    lair_id: int

    @property
    def key(self) -> object:
        return self.lair_id

    def take(self, tx: Tx) -> None:
        take_hoard(tx, self.lair_id)


def waiting_hoards(reader: Reader) -> Iterator[WaitingHoard]:
    """The lairs' hoards that are yet to be taken. Players get none."""
    for lair_id, name, hoard in reader.report(UNTAKEN_HOARDS) if reader.for_referee else ():
        yield WaitingHoard(name, hoard, lair_id)


def find_lairs(reader: Reader) -> Iterator[Findable]:
    """Lairs, for search."""
    for page in lairs(reader):
        text = f"{page.inside.block.name} {page.inside.notes}" if page.inside else ""
        yield Findable(page.name, "Lair", Place("monsters", "lairs", page.id), text)


def check_lairs(reader: Reader) -> Iterator[str]:
    """No lair has more out than it has in all."""
    for page in lairs(reader):
        if page.inside and page.inside.at_home < 0:
            yield f"{page.name} has more out than it has in all."
