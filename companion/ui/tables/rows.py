"""A table's rows with their odds and faults, as the page, the editor and an import show them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from companion.rules.core.words import percent
from companion.rules.tables.model import Fault, Method, RandomTable
from companion.rules.tables.text import key_of
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.grid import ONE_LINE, TWO_LINES, Column, Grid

MOST_FAULTS_SAID = 3
_SHORT_ROW = 40  # letters that fit on one line of a narrow list


def chance_words(chance: Fraction) -> str:
    """A chance as a percentage, or as 1/300 where that says more."""
    if 0 < chance < Fraction(1, 100):
        return f"1/{round(1 / chance)}"
    return f"{float(chance):.1%}".replace(".0%", "%") if chance < 0.1 else percent(chance)


def fault_words(table: RandomTable, faults: Sequence[Fault], unread: Sequence[str] = ()) -> str:
    """The first few faults, a line each."""
    lines = [*unread[:MOST_FAULTS_SAID], *map(table.placed, faults[:MOST_FAULTS_SAID])][
        :MOST_FAULTS_SAID
    ]
    more = len(unread) + len(faults) - len(lines)
    return "\n".join(lines) + (f" And {more:,} more." if more else "")


class RowList(Grid[int]):
    """The rows of a table, by their indexes."""

    def __init__(self, name: str = "Rows", *, choosable: bool = True) -> None:
        columns = [
            Column("Roll", self._key, width=68),
            Column("Result", self._result),
            Column("Chance", self._chance, width=76, right=True),
        ]
        super().__init__(name, columns, choosable=choosable)
        self._table: RandomTable | None = None
        self._modifier = 0
        self._chances: list[Fraction] = []
        self._faults: dict[int | None, list[str]] = {}
        self._guesses: dict[int | None, str] = {}

    def show_table(
        self,
        table: RandomTable | None,
        faults: Sequence[Fault] = (),
        guesses: Sequence[Fault] = (),
        modifier: int = 0,
    ) -> None:
        if table is not self._table or modifier != self._modifier:
            self._chances = table.chances(modifier) if table else []
        self._table, self._modifier = table, modifier
        self._faults, self._guesses = defaultdict(list), {one.row: one.words for one in guesses}
        for fault in faults:
            self._faults[fault.row].append(fault.words)
        rows = table.rows if table else ()
        remarked = (self._faults.keys() | self._guesses.keys()) - {None}
        tall = remarked or any(len(row.text) > _SHORT_ROW for row in rows[:200])
        self.verticalHeader().setDefaultSectionSize(TWO_LINES if tall else ONE_LINE)
        keys = [str(span) for span in (*table.spans[:1], *table.spans[-2:])] if table else []
        self.setColumnWidth(0, max([52, *(24 + 8 * len(key) for key in keys)]))
        self.show_lazily(range(len(rows)), list)

    def _key(self, index: int) -> Cell:
        assert self._table
        row, method = self._table.rows[index], self._table.method
        weight = f"Weight {key_of(row, method)}" if method is Method.WEIGHT else ""
        return Cell(str(self._table.spans[index]).replace("-", "–"), tone="muted", tip=weight)

    def _result(self, index: int) -> Cell:
        assert self._table
        row, faults = self._table.rows[index], self._faults.get(index, [])
        remarks = [*faults, *filter(None, [self._guesses.get(index)])]
        return Cell(
            row.text or "(nothing)",
            " ".join(remarks),
            tone="muted" if row.struck or not row.text else "text",
            note_tone="bad" if faults else "gold",
            struck=row.struck,
            tip="\n".join([row.text[:1_000], *remarks]),
        )

    def _chance(self, index: int) -> Cell:
        assert self._table
        row, chance = self._table.rows[index], self._chances[index]
        if row.struck:
            return Cell("struck", tone="muted")
        tip = f"Exactly {chance}" if chance else "It comes up only with another modifier"
        once = ". It is struck out once drawn." if row.once else "."
        return Cell(chance_words(chance), tone="gold" if row.once else "muted", tip=tip + once)
