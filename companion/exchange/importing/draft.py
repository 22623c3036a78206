"""What was brought, as cells that the referee can mend before anything is booked."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from companion.exchange.core.records import as_text
from companion.exchange.importing import columns
from companion.exchange.importing.columns import NOTES, STRAY, TableKind
from companion.refusal import Refusal
from companion.rules.core.patterns import plain
from companion.rules.core.words import quoted
from companion.rules.monsters.reading.stat_line import BOTH_WAYS, read_stat_line

T = TypeVar("T")

MOST_ROWS = 1_000
MOST_COLUMNS = 200

_BLANK = re.compile(r"|-+|\?+|n/?a|#n/a|none|null|nil|nan|unknown", re.IGNORECASE)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
_WHOLE_ALREADY = re.compile(r"\A(-?\d+)[.,]00?\Z")  # 7.0
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?e[+-]\d\d", re.IGNORECASE)  # 4.12E+02
_WHOLE = re.compile(r"([+-]? ?\d{1,9}) ?%?(?: ?\([+-]?\d\))?")


@dataclass
class DraftRow:
    """One row of a draft.

    `place` says where it stood. A row that is `nameless` was given a name by us.
    """

    place: str
    cells: list[str]
    remarks: list[str] = field(default_factory=list)
    nameless: bool = False
    wanted: bool = True


@dataclass
class Draft:
    """One table. `classes` holds the referee's answers on classes that we do not know."""

    kind: TableKind
    headers: list[str]
    meanings: list[str]
    rows: list[DraftRow]
    remarks: list[str] = field(default_factory=list)
    from_stat_lines: bool = False
    classes: dict[str, str] = field(default_factory=dict)
    employer: str = ""  # of the retainers whose rows name none

    def column(self, meaning: str) -> list[str]:
        places = [at for at, key in enumerate(self.meanings) if key == meaning]
        return [row.cells[at] for at in places for row in self.rows if not is_blank(row.cells[at])]


@dataclass
class Piece:
    """One person or monster from a source that is not a table, by column."""

    fields: Mapping[str, object]
    remarks: list[str] = field(default_factory=list)
    nameless: bool = False


def draft_of(pieces: Sequence[Piece], kind: TableKind | None = None) -> Draft:
    """A draft made of pieces. With the columns that any of them has."""
    headers = list(dict.fromkeys(key for piece in pieces for key in piece.fields))
    check_size(len(pieces), len(headers))
    kind = kind or columns.kind_of(headers)
    rows = [
        DraftRow(
            f"Entry {number}",
            [as_text(piece.fields.get(header)) for header in headers],
            piece.remarks,
            piece.nameless,
        )
        for number, piece in enumerate(pieces, 1)
    ]
    return Draft(kind, headers, columns.meanings(headers, kind), rows)


def check_size(rows: int, width: int) -> None:
    """Refuse a table that is too large to import."""
    if rows > MOST_ROWS or width > MOST_COLUMNS:
        raise Refusal(f"An import can have up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")


def is_blank(cell: str) -> bool:
    """Whether a cell says nothing."""
    return bool(_BLANK.fullmatch(plain(cell[:20])))


def _as_typed(cell: str) -> str:
    """A cell's plain number. Without the dress that a spreadsheet may have given a number."""
    if _SCIENTIFIC.fullmatch(cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return _WHOLE_ALREADY.sub(r"\1", cell)


class CellFault(Refusal):
    """A cell that cannot be read."""

    def __init__(self, words: str, column: int | None) -> None:
        super().__init__(words)
        self.column = column


class Cells:
    """A row, read by what its columns mean. `remarks` gathers every guess made on the way."""

    def __init__(self, draft: Draft, row: DraftRow) -> None:
        self.draft = draft
        self.remarks = list(row.remarks)
        self._cells = [_as_typed(cell.strip()) for cell in row.cells]
        self._noted: list[str] = []
        if self.text(STRAY):
            words = "There are more cells than headings. Put quotes around a cell with a comma."
            raise self.fault(STRAY, words)

    def each(self, meaning: str) -> Iterator[tuple[str, str]]:
        """The heading and the text of every filled cell with that meaning."""
        for at in self._places(meaning):
            yield self.draft.headers[at], self._cells[at]

    def text(self, meaning: str) -> str:
        """The cell with that meaning. As typed, even if it says "none"."""
        return next((cell for _, cell in self.each(meaning)), "")

    def has(self, meaning: str) -> bool:
        return any(not is_blank(cell) for _, cell in self.each(meaning))

    def read(self, meaning: str, reader: Callable[[str], T]) -> T | None:
        try:
            return reader(plain(self.text(meaning))) if self.has(meaning) else None
        except Refusal as refusal:
            raise self.fault(meaning, str(refusal)) from None

    def whole(self, meaning: str, allowed: range) -> int | None:
        """A cell's whole number.

        A modifier in brackets follows from the number, and is passed over.
        """

        def reader(cell: str) -> int:
            number, label = _WHOLE.fullmatch(cell), columns.labels(self.draft.kind)[meaning]
            if not number or int(number[1].replace(" ", "")) not in allowed:
                span = f"from {allowed[0]:,} to {allowed[-1]:,}"
                raise Refusal(f"{label} must be a whole number {span}, not {quoted(cell)}.")
            return int(number[1].replace(" ", ""))

        return self.read(meaning, reader)

    def yes(self, meaning: str) -> bool:
        def reader(cell: str) -> bool:
            if columns.bare(cell) not in _ANSWERS:
                raise Refusal(f"{quoted(cell)} is neither yes nor no.")
            return _ANSWERS[columns.bare(cell)]

        return bool(self.read(meaning, reader))

    def armour_class(self) -> int | None:
        """The row's armour class. 5, 5 [14] or "as chain"."""

        def reader(cell: str) -> int:
            line = read_stat_line(f"AC {cell.removeprefix('AC')}", ascending=False)
            if line.armour_class is None:
                raise Refusal(f"{quoted(cell)} is not an armour class.")
            if line.unread or line.remarks:
                self.note("ac")
            return line.armour_class

        if self.has("ac"):
            return self.read("ac", reader)
        ascending = self.whole("aac", range(30))
        return None if ascending is None else BOTH_WAYS - ascending

    def note(self, meaning: str) -> None:
        """Keep in the notes a cell that has no better place."""
        for header, cell in self.each(meaning):
            if not is_blank(cell):
                self.keep(header, cell)

    def keep(self, header: str, cell: str) -> None:
        self._noted.append(f"{header}: {cell}")

    def notes(self, meaning: str = NOTES) -> str:
        """The row's notes. Each under its heading, unless that only says "notes"."""
        lines = [
            cell if not header or columns.bare(header).endswith(NOTES) else f"{header}: {cell}"
            for header, cell in self.each(meaning)
        ]
        return "\n".join(lines + self._noted * (meaning == NOTES))

    def fault(self, meaning: str, words: str) -> CellFault:
        meanings = self.draft.meanings
        column = meanings.index(meaning) if meaning in meanings else None
        return CellFault(words, next(self._places(meaning), column))

    def _places(self, meaning: str) -> Iterator[int]:
        meanings = self.draft.meanings
        return (at for at, key in enumerate(meanings) if key == meaning and self._cells[at])
