"""Lists of records, for spreadsheets and scripts."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_LIKE_A_DATE = re.compile(r"'*\d+(?:[-/: ]\d+)+$")  # a half share, or 1-1 hit dice


class Records(NamedTuple):
    """A list of records. The `keys` head the table even when it has no rows."""

    keys: Sequence[str]
    rows: Sequence[Mapping[str, object]]

    @property
    def table(self) -> list[Sequence[object]]:
        return [self.keys, *([row[key] for key in self.keys] for row in self.rows)]


def figure(amount: int, unit: int) -> float:
    """An amount in those units. A whole number where it is one."""
    return amount / unit if amount % unit else amount // unit


def as_text(cell: object) -> str:
    """A cell as a spreadsheet should show it."""
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case float():
            digits = f"{cell:.4f}".rstrip("0").rstrip(".")
            # 7.125 would be thousands in half of Europe, and 7.1250 is not.
            return digits + ("0" if re.fullmatch(r"\d{1,3}\.\d{3}", digits) else "")
        case list():
            return "; ".join(map(as_text, cell))
        case _:
            return str(cell)


def _inert(cell: object) -> str:
    """A cell that is safe to open.

    An apostrophe stops a spreadsheet from running text as a formula.
    """
    return ("'" if isinstance(cell, str) and _FORMULA.match(cell) else "") + as_text(cell)


def as_typed(cell: str) -> str:
    """A cell that we wrote. Without the apostrophe that made it inert."""
    return cell.removeprefix("'") if _FORMULA.match(cell) or _LIKE_A_DATE.match(cell) else cell


def delimited(table: Iterable[Iterable[object]], delimiter: str) -> str:
    """A table as text, with that mark between its cells."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_inert, row) for row in table)
    return text.getvalue()


def rows_of(text: str, mark: str) -> Iterator[list[str]]:
    """The rows of a text with that mark between its cells.

    Quotes are a cell's own unless they enclose all of it, as in "Red" Tam. The `csv` module can
    only decide that for a whole file.
    """
    form = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')
    row = []
    for cell in form.finditer(text):
        row.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        if cell[3] != mark:
            yield row
            row = []


def to_csv(records: Records) -> str:
    """Records as CSV."""
    return delimited(records.table, ",")


def to_spreadsheet_csv(records: Records) -> bytes:
    """Records as CSV that a spreadsheet opens rightly at a double click.

    Excel needs the byte order mark to know UTF-8, and an apostrophe to leave 1/2 alone.
    """
    table = (
        [f"'{cell}" if isinstance(cell, str) and _LIKE_A_DATE.match(cell) else cell for cell in row]
        for row in records.table
    )
    return delimited(table, ",").encode("utf-8-sig")


def to_json(value: object) -> str:
    """A value as indented JSON."""
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"
