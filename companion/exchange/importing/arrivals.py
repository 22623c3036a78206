"""Drafts as they stand, read row by row."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.importing.cells import Cells
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.draft import Draft, DraftRow
from companion.exchange.importing.monsters import read_monster
from companion.exchange.importing.people import read_member
from companion.exchange.party.roster import Member
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook


@dataclass(frozen=True)
class Arrival:
    """A row as it was read: a person, a monster, or the reason why it is neither."""

    row: DraftRow
    read: Member | BestiaryEntry | Refusal
    remarks: Sequence[str] = ()

    @property
    def name(self) -> str:
        match self.read:
            case Member(recruit):
                return recruit.name
            case BestiaryEntry(_, block):
                return block.name
        return self.row.place


def read_row(draft: Draft, row: DraftRow, rules: Rulebook) -> Arrival:
    """One row of a draft, read."""
    try:
        cells = Cells(draft, row)
        reader = read_member if draft.kind is TableKind.PEOPLE else read_monster
        return Arrival(row, reader(cells, rules), cells.remarks)
    except Refusal as refusal:
        return Arrival(row, refusal, row.remarks)


def read_rows(
    drafts: Sequence[Draft], rules: Rulebook, progress: Callable[[int, int], None] = lambda *_: None
) -> list[Arrival]:
    """Every row of those drafts, read."""
    wanted = [(draft, row) for draft in drafts for row in draft.rows if row.wanted]
    arrivals: list[Arrival] = []
    for draft, row in wanted:
        progress(len(arrivals), len(wanted))
        arrivals.append(read_row(draft, row, rules))
    return arrivals


def refuse_faults(arrivals: Sequence[Arrival]) -> None:
    """Refuse, naming the first row that could not be read."""
    faults = [one for one in arrivals if isinstance(one.read, Refusal)]
    if faults:
        more = f" {len(faults) - 1:,} more cannot be read either." if faults[1:] else ""
        raise Refusal(f"{faults[0].row.place}: {faults[0].read}{more}")


def left_out(skipped: Sequence[Arrival]) -> list[str]:
    """A line for each bad row that was skipped."""
    return [f"{one.row.place} is left out: {one.read}" for one in skipped]


def remarks(drafts: Sequence[Draft], arrivals: Sequence[Arrival]) -> Iterator[str]:
    """Every guess, and all that was left out."""
    for draft in drafts:
        yield from draft.remarks
    for one in arrivals:
        yield from (f"{one.name}: {remark}" for remark in one.remarks)
