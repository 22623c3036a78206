"""A random table, and the exact chance of each of its rows."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.tables.phrases import Phrase, has_odd_bracket, in_brackets
from companion.rules.tables.spans import OPEN, Die, Span, merged, read_die

MOST_ROWS = 100_000
MOST_COLUMNS = 50
LONGEST_CELL = 20_000
MOST_WEIGHT = 1_000_000


class Method(Enum):
    """How a table's rows come up."""

    RANGE = "By range on its dice"
    WEIGHT = "By weight"
    PERCENT = "Each by its own percentage"


class TableRow(NamedTuple):
    """A row, with one cell for each column. `phrases.py` says what a cell may hold."""

    cells: tuple[str, ...]
    span: Span = Span(1, 1)  # in a table by range
    weight: int = 1  # in a table by weight. In one by percentage, the percentage
    once: bool = False  # it is struck out when drawn
    struck: bool = False

    @property
    def text(self) -> str:
        return " | ".join(self.cells)


class Fault(NamedTuple):
    """Something to point out about a table: about one of its rows, by index, or the whole."""

    words: str
    row: int | None = None


def name_key(name: str) -> str:
    """A table's name as names are compared."""
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class RandomTable:
    """A table to roll on. It has `columns` only if it has more than one."""

    name: str
    rows: tuple[TableRow, ...] = ()
    method: Method = Method.WEIGHT
    dice: str = ""  # of a table by range
    columns: tuple[str, ...] = ()
    apart: bool = False  # each column has a roll of its own
    tags: tuple[str, ...] = ()
    note: str = ""
    column_of: str = ""  # the name of the wide table that this is one column of

    def __post_init__(self) -> None:
        if not 0 < len(self.name) <= LONGEST_NAME:
            raise Refusal(f"A table needs a name, of up to {LONGEST_NAME} letters.")
        longest = max((len(cell) for row in self.rows for cell in row.cells), default=0)
        for size, most, unit in (
            (len(self.rows), MOST_ROWS, "rows"),
            (len(self.columns), MOST_COLUMNS, "columns"),
            (longest, LONGEST_CELL, "letters in a row"),
        ):
            if size > most:
                raise Refusal(f"{quoted(self.name)} has more than {most:,} {unit}.")
        if self.method is Method.RANGE:
            read_die(self.dice)

    @property
    def home(self) -> str:
        """The name of the table that holds its rows."""
        return self.column_of or self.name

    @cached_property
    def die(self) -> Die:
        """What it is rolled on. Weights of 3, 1 and 1 make a d5."""
        if self.method is Method.WEIGHT:
            return Die.flat(sum(row.weight for row in self.rows) or 1)
        return read_die(self.dice or "d100")

    @cached_property
    def spans(self) -> list[Span]:
        """The totals of its die that give each row."""
        if self.method is Method.RANGE:
            return [row.span for row in self.rows]
        if self.method is Method.PERCENT:
            return [Span(1, row.weight) for row in self.rows]
        highs = accumulate(row.weight for row in self.rows)
        return [
            Span(high - row.weight + 1, high) for row, high in zip(self.rows, highs, strict=True)
        ]

    @cached_property
    def in_order(self) -> bool:
        """Whether it plainly has no gap and no overlap: each row starts where the last ended."""
        if self.method is not Method.RANGE or not self.rows:
            return True
        spans, totals = self.spans, self.die.totals
        covers = spans[0].low <= totals[0] and spans[-1].high >= totals[-1]
        return covers and all(one.high + 1 == after.low for one, after in pairwise(spans))

    @cached_property
    def struck(self) -> frozenset[int]:
        """The indexes of the rows that are struck out."""
        return frozenset(index for index, row in enumerate(self.rows) if row.struck)

    @cached_property
    def bracketed(self) -> dict[Phrase, list[int]]:
        """Each phrase in brackets, with the indexes of the rows that hold it."""
        found: dict[Phrase, list[int]] = {}
        for index, row in enumerate(self.rows):
            for cell in row.cells:
                for phrase in in_brackets(cell) if "[" in cell else ():
                    found.setdefault(phrase, []).append(index)
        return found

    @cached_property
    def odd_brackets(self) -> list[int]:
        """The indexes of the rows in which a bracket lacks its partner."""
        return [n for n, row in enumerate(self.rows) if any(map(has_odd_bracket, row.cells))]

    @cached_property
    def by_column(self) -> tuple["RandomTable", ...]:
        """Each column as a table of its own, named "Table: Column". Itself, if it has but one."""
        return tuple(
            replace(
                self,
                name=f"{self.name}: {heading}"[-LONGEST_NAME:],
                rows=tuple(row._replace(cells=(row.cells[index],)) for row in self.rows),
                columns=(),
                apart=False,
                column_of=self.name,
            )
            for index, heading in enumerate(self.columns)
        ) or (self,)

    @cached_property
    def _index(self) -> tuple[list[int], list[int], list[int]]:
        """The rows by their low ends, those ends, and the highest end so far."""
        order = sorted(range(len(self.rows)), key=self.spans.__getitem__)
        lows = [self.spans[index].low for index in order]
        return order, lows, list(accumulate((self.spans[index].high for index in order), max))

    def rows_at(self, natural: int, modifier: int = 0) -> list[int]:
        """The rows that a throw gives: none in a gap, and several where they overlap.

        A modified throw beyond an end takes that end.
        """
        order, lows, reach = self._index
        total = min(max(natural + modifier, lows[0]), reach[-1]) if modifier and lows else natural
        found, place = [], bisect_right(lows, total) - 1
        while place >= 0 and reach[place] >= total:
            if self.spans[order[place]].high >= total:
                found.append(order[place])
            place -= 1
        return sorted(found)

    def naturals(self, modifier: int = 0) -> list[Span]:
        """The throws that give each row once a modifier is added to them."""
        if not modifier or not self.rows:
            return self.spans
        _, lows, reach = self._index
        return [
            Span(
                -OPEN if low == lows[0] else low - modifier,
                OPEN if high == reach[-1] else high - modifier,
            )
            for low, high in self.spans
        ]

    def chances(self, modifier: int = 0) -> list[Fraction]:
        """Each row's exact chance. A throw that gives only struck rows is thrown again."""
        each_alone = self.method is Method.PERCENT
        spans = self.naturals(0 if each_alone else modifier)
        every_way = self.die.every_way
        if self.struck and not each_alone:
            standing = (span for index, span in enumerate(spans) if index not in self.struck)
            every_way -= self._ways(spans) - self._ways(standing)
        ways = [0 if i in self.struck else self.die.ways(span) for i, span in enumerate(spans)]
        shares = {number: Fraction(number, every_way or 1) for number in set(ways)}
        return [shares[number] for number in ways]

    def _ways(self, spans: Iterable[Span]) -> int:
        return sum(map(self.die.ways, merged(spans)))

    def placed(self, fault: Fault) -> str:
        """A fault's words, after the row that it is in."""
        if fault.row is None:
            return fault.words
        row = self.spans[fault.row] if self.method is Method.RANGE else fault.row + 1
        return f"Row {row}: {fault.words}"

    def with_struck(self, indexes: Collection[int], struck: bool = True) -> "RandomTable":
        """The table with those rows struck out, or put back."""
        rows = (r._replace(struck=struck) if i in indexes else r for i, r in enumerate(self.rows))
        return replace(self, rows=tuple(rows))


@dataclass(frozen=True)
class Reading:
    """A table as it was read from text, with what the reader could not place or had to guess."""

    table: RandomTable
    unread: tuple[str, ...] = ()
    guesses: tuple[Fault, ...] = ()
    # Where each row stood, and each line that is unread, from 0. Only the text form tells.
    lines: tuple[int, ...] = ()
    unread_lines: tuple[int, ...] = ()
