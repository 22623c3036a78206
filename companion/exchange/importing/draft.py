"""What was brought, as cells that the referee can mend before anything is booked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from companion.exchange.core.records import as_text
from companion.exchange.importing import columns
from companion.exchange.importing.columns import TableKind
from companion.refusal import Refusal
from companion.rules.core.patterns import plain

MOST_ROWS = 1_000
MOST_COLUMNS = 200

_BLANK = re.compile(r"|-+|\?+|n/?a|#n/a|none|null|nil|nan|unknown", re.IGNORECASE)
_WHOLE_ALREADY = re.compile(r"\A(-?\d+)[.,]00?\Z")  # 7.0
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?e[+-]\d\d", re.IGNORECASE)  # 4.12E+02
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－／", "0123456789.,+-/")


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
    group: str = ""  # the status that a heading above it gives


@dataclass
class Draft:
    """One table. `classes` holds the referee's answers on classes that we do not know."""

    kind: TableKind
    headers: list[str]
    meanings: list[str]
    rows: list[DraftRow]
    remarks: list[str] = field(default_factory=list)
    from_stat_lines: bool = False
    exact: bool = False  # its armour classes and moves are already in our own terms
    classes: dict[str, str] = field(default_factory=dict)
    employer: str = ""  # of the retainers whose rows name none
    decimal_mark: str = ""  # where it is known

    def column(self, meaning: str) -> list[str]:
        places = [at for at, key in enumerate(self.meanings) if key == meaning]
        return [row.cells[at] for at in places for row in self.rows if not is_blank(row.cells[at])]


@dataclass
class Piece:
    """One person or monster from a source that is not a table, by column."""

    fields: Mapping[str, object]
    remarks: list[str] = field(default_factory=list)
    nameless: bool = False


def draft_of(pieces: Sequence[Piece], kind: TableKind) -> Draft:
    """A draft made of pieces. With the columns that any of them has."""
    check_size(len(pieces), 0)
    spelt: dict[str, str] = {}  # the first heading met for each meaning
    records = [_respelt(piece.fields, kind, spelt) for piece in pieces]
    headers = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(pieces), len(headers))
    rows = [
        DraftRow(
            f"Entry {number}",
            [as_text(record.get(header)) for header in headers],
            piece.remarks,
            piece.nameless,
        )
        for number, (piece, record) in enumerate(zip(pieces, records, strict=True), 1)
    ]
    return Draft(kind, headers, columns.meanings(headers, kind), rows)


def _respelt(
    fields: Mapping[str, object], kind: TableKind, spelt: dict[str, str]
) -> dict[str, object]:
    """Fields under the headings that earlier pieces used, so that "AC" joins "Armor Class"."""
    check_size(0, len(fields))
    record = {}
    for (header, cell), key in zip(fields.items(), columns.meanings([*fields], kind), strict=True):
        usual = header if key in columns.MANY else spelt.setdefault(key, header)
        record[header if usual in fields else usual] = cell
    return record


def check_size(rows: int, width: int) -> None:
    """Refuse a table that is too large to import."""
    if rows > MOST_ROWS or width > MOST_COLUMNS:
        raise Refusal(f"An import can have up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")


def undressed(cell: str) -> str:
    """A cell's plain number, if it is one that a spreadsheet or a keyboard has dressed up."""
    narrow = cell.translate(_FULL_WIDTH)
    if _SCIENTIFIC.fullmatch(narrow):
        return f"{Decimal(narrow.replace(',', '.')).normalize():f}"
    return cell if re.search(r"[^\d.,+/-]", narrow) else _WHOLE_ALREADY.sub(r"\1", narrow)


def is_blank(cell: str) -> bool:
    """Whether a cell says nothing."""
    return bool(_BLANK.fullmatch(plain(cell[:20])))
