"""A draft's row, read by what its columns mean."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import TypeVar

from companion.exchange.core.spreadsheets import SECRET, UNSAVED
from companion.exchange.importing import columns
from companion.exchange.importing.columns import AMOUNTS, NOTES, REFEREE_NOTES, STRAY, TableKind
from companion.exchange.importing.draft import Draft, DraftRow, is_blank, undressed
from companion.refusal import Refusal
from companion.rules.core.patterns import plain
from companion.rules.core.words import quoted
from companion.rules.monsters.reading.stat_line import read_stat_line

T = TypeVar("T")

_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
_WHOLE = re.compile(r"([+-]? ?\d{1,9}) ?%?(?: ?\([+-]?\d\))?")
_PASSAGE = re.compile(rf"{SECRET}(.*?)(?:{SECRET}|\Z)", re.DOTALL)
_NOT_KNOWN = re.compile(r"#?n/?a|\?+|nan|unknown", re.IGNORECASE)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}"
_DATE = re.compile(
    rf"(\d\d?)[- ]{_MONTH}(?:-\d\d+)?|{_MONTH}[- ](\d\d?)"
    r"|\d{4}-(\d\d)-(\d\d)(?:[ t][\d:]+)?|(\d\d?)[/.](\d\d?)[/.]20\d\d"
)
# The columns in which a spreadsheet takes 1-6 or 1/2 for a date, and the mark that was typed.
_MISTAKEN_FOR_DATES = {"damage": "-", "appearing": "-", "hit_dice": "/", "hp": "/", "share": "/"}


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
        self._cells = [self._as_typed(at, cell.strip()) for at, cell in enumerate(row.cells)]
        self._noted: list[tuple[str, str]] = []
        if self.text(STRAY):
            words = "There are more cells than headings. Put quotes around a cell with a comma."
            raise self.fault(STRAY, words)

    def _as_typed(self, at: int, cell: str) -> str:
        """A cell without the dress that a spreadsheet may have given it."""
        header, meaning = self.draft.headers[at], self.draft.meanings[at]
        if not cell or meaning in (NOTES, REFEREE_NOTES, columns.LEFT_OUT):
            return cell
        if cell == UNSAVED:
            words = "is a formula with no saved result. Open the workbook and save it again."
            raise CellFault(f"{quoted(header)} {words}", at)
        if meaning in AMOUNTS and _NOT_KNOWN.fullmatch(cell):
            self.remarks.append(f"{quoted(header)} says {quoted(cell)}, so none is entered.")
        if meaning in _MISTAKEN_FOR_DATES and (date := _DATE.fullmatch(cell.lower())):
            parts = filter(None, date.groups())
            low, high = sorted(int(n) if n.isdigit() else _MONTHS.index(n) + 1 for n in parts)
            mark = "-" if (meaning, high) == ("hit_dice", 1) else _MISTAKEN_FOR_DATES[meaning]
            self.remarks.append(f"The date {quoted(cell)} is taken as {low}{mark}{high}.")
            return f"{low}{mark}{high}"
        if meaning.endswith("percent") and re.fullmatch(r"-?0[.,]\d\d?", cell):
            return f"{Decimal(cell.replace(',', '.')) * 100:.0f}"
        places = re.fullmatch(r"(\d+)([.,])(\d{3})", cell)
        if places and meaning.endswith("xp") and places[2] == self.draft.decimal_mark:
            return f"{places[1]}.{places[3]}0"  # which can no longer be thousands
        return undressed(cell)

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
        """The row's armour class, descending. 5, 5 [14] or "as chain"."""
        meaning = "ac" if self.has("ac") else "aac"

        def reader(cell: str) -> int:
            line = read_stat_line(f"AC {cell.removeprefix('AC')}", ascending=meaning == "aac")
            if line.armour_class is None:
                raise Refusal(f"{quoted(cell)} is not an armour class.")
            self.remarks += line.guesses
            if line.unread or line.remarks or line.guesses:
                self.note(meaning)
            return line.armour_class

        return self.read(meaning, reader)

    def note(self, meaning: str) -> None:
        """Keep in the notes a cell that has no better place."""
        for header, cell in self.each(meaning):
            if not is_blank(cell):
                self.keep(header, cell)

    def keep(self, header: str, cell: str) -> None:
        self._noted.append((header, cell))

    def notes(self) -> str:
        """The row's notes. A person's are read by players, so they hold nothing secret."""
        if self.draft.kind is TableKind.MONSTERS:
            return _lines([*self.each(NOTES), *self._noted])
        noted = [one for one in self._noted if not columns.is_secret(one[0])]
        return _lines((head, _PASSAGE.sub("", cell)) for head, cell in [*self.each(NOTES), *noted])

    def secrets(self, *more: str) -> str:
        """All that `notes` holds back, and the cells with those meanings."""
        found = [one for meaning in (REFEREE_NOTES, *more) for one in self.each(meaning)]
        for header, cell in self.each(NOTES):
            found += [(header, passage) for passage in _PASSAGE.findall(cell)]
        for header, cell in self._noted:
            whole = columns.is_secret(header)
            found += [(header, part) for part in ([cell] if whole else _PASSAGE.findall(cell))]
        return _lines(found)

    def fault(self, meaning: str, words: str) -> CellFault:
        meanings = self.draft.meanings
        column = meanings.index(meaning) if meaning in meanings else None
        return CellFault(words, next(self._places(meaning), column))

    def _places(self, meaning: str) -> Iterator[int]:
        meanings = self.draft.meanings
        return (at for at, key in enumerate(meanings) if key == meaning and self._cells[at])


def _lines(cells: Iterable[tuple[str, str]]) -> str:
    """Each cell under its heading, unless that only says "notes"."""
    return "\n".join(
        f"{header}: {text}" if header and not columns.bare(header).endswith(NOTES) else text
        for header, cell in cells
        if (text := cell.strip())
    )
