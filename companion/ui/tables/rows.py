"""A table's rows with their odds and faults, as the page, the editor and an import show them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView

from companion.rules.core.words import percent
from companion.rules.tables.model import Fault, Method, RandomTable
from companion.rules.tables.text import key_of
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import ONE_LINE, TWO_LINES, Grid

MOST_FAULTS_SAID = 3
_LETTER = 7  # pixels, on average
_NARROWEST = 150  # pixels, for a column of a wide table to stand by itself
_CHANCE = 76


def chance_words(chance: Fraction) -> str:
    """A chance as a percentage, or as 1/300 where that says more."""
    if 0 < chance < Fraction(1, 100):
        return f"1/{round(1 / chance)}"
    return f"{float(chance):.1%}".replace(".0%", "%") if chance < 0.995 else percent(chance)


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
        self._columns = [
            Column("Roll", self._key, width=68),
            Column("Result", self._result),
            Column("Chance", self._chance, width=_CHANCE, right=True),
        ]
        super().__init__(name, self._columns, choosable=choosable)
        self._apart: tuple[str, ...] = ()  # the headings of the columns that stand by themselves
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
        keys = [str(span) for span in (*table.spans[:1], *table.spans[-2:])] if table else []
        self.setColumnWidth(0, max([52, *(24 + 8 * len(key) for key in keys)]))
        self.show_lazily(range(len(rows)), list)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def minimumSizeHint(self) -> QSize:
        """Columns that stand apart join again, so they ask for no room."""
        return QSize(_NARROWEST + 2 * _CHANCE, super().minimumSizeHint().height())

    def _fit(self) -> None:
        """Set a wide table's columns apart where there is room, and give long rows two lines."""
        rows, headings = (self._table.rows, self._table.columns) if self._table else ((), ())
        room = self.width() - self.columnWidth(0) - _CHANCE
        apart = headings if room >= _NARROWEST * len(headings) else ()
        if apart != self._apart:
            self._apart = apart
            each = [Column(one, partial(self._result, place=n)) for n, one in enumerate(apart)]
            self._columns[1:-1] = each or [Column("Result", self._result)]
            self.show_lazily(range(len(rows)), list)
            header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
            for place, one in enumerate(self._columns[1:], 1):
                header.setSectionResizeMode(place, modes.Fixed if one.width else modes.Stretch)
            header.resizeSection(len(self._columns) - 1, _CHANCE)
        texts = (text for row in rows[:200] for text in (row.cells if apart else [row.text]))
        letters = (room // (len(apart) or 1) - 2 * WIDE) // _LETTER
        remarked = (self._faults.keys() | self._guesses.keys()) - {None}
        tall = remarked or any(len(text) > letters for text in texts)
        self.verticalHeader().setDefaultSectionSize(TWO_LINES if tall else ONE_LINE)

    def _key(self, index: int) -> Cell:
        assert self._table
        row, method = self._table.rows[index], self._table.method
        weight = f"Weight {key_of(row, method)}" if method is Method.WEIGHT else ""
        return Cell(str(self._table.spans[index]).replace("-", "–"), tone="muted", tip=weight)

    def _result(self, index: int, place: int | None = None) -> Cell:
        """A whole row, or its cell in one place. Any remarks stand under the first."""
        assert self._table
        row, faults = self._table.rows[index], self._faults.get(index, [])
        remarks = [*faults, *filter(None, [self._guesses.get(index)])]
        text = row.text if place is None else row.cells[place]
        return Cell(
            text.replace("\\n", " ↵ ") or "(nothing)",
            "" if place else " ".join(remarks),
            tone="muted" if row.struck or not text else "text",
            note_tone="bad" if faults else "gold",
            struck=row.struck,
            tip="\n".join([text[:1_000].replace("\\n", "\n"), *remarks]),
        )

    def _chance(self, index: int) -> Cell:
        assert self._table
        row, chance = self._table.rows[index], self._chances[index]
        if row.struck:
            return Cell("struck", tone="muted")
        tip = f"Exactly {chance}" if chance else "It comes up only with another modifier"
        once = ". It is struck out once drawn." if row.once else "."
        return Cell(chance_words(chance), tone="gold" if row.once else "muted", tip=tip + once)
