"""Reading xlsx, ods and xls workbooks as the text that pasting their cells would give.

The libraries are slow to import, so they wait until they are needed.
"""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import IO, Any
from xml.etree.ElementTree import iterparse, parse
from zipfile import ZipFile

from companion.exchange.core.records import as_text, delimited
from companion.refusal import Refusal

LARGEST_UNPACKED = 20_000_000  # bytes
MOST_COLUMNS = 200
MOST_CELLS = 5_000_000  # of an ods, whose repeated rows take no room in the file

# What the text says of things that pasting would lose.
SECRET = "%%"  # around a hidden cell, as around a secret passage in a note
UNSAVED = "#UNSAVED!"  # a formula with no result
MAY_HIDE = "An xls file does not tell us what it hides, so its notes are kept for the referee."

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class _Unseen:
    """What a sheet's values do not show. Rows and columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    unsaved: set[tuple[int, int]] = field(default_factory=set)


def is_workbook(data: bytes) -> bool:
    """Whether a file begins as a workbook does."""
    return data.startswith((_ZIP, _XLS))


def sheets_as_text(data: bytes, name: str) -> list[str]:
    """Each visible sheet, with tabs between its cells. A formula gives its last result."""
    try:
        if data.startswith(_XLS):
            texts = (_as_text(rows, _Unseen()) for _, rows in _by_calamine(data))
            return [f"{MAY_HIDE}\n{text}" for text in texts if text]
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Refusal(
                f"{name} unpacks to over {LARGEST_UNPACKED // 10**6} MB, the most we read."
            )
        if "content.xml" not in archive.namelist():
            return _xlsx(data, archive)
        unseen = dict(_unseen_in_ods(archive.open("content.xml")))
        return [_as_text(rows, unseen[title]) for title, rows in _by_calamine(data)]
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException:  # damage fails in whichever parser meets it, and calamine's panics
        raise Refusal(f"{name} is not an xlsx, ods or xls workbook, or is damaged.") from None


def _as_text(rows: Iterable[Iterable[object]], unseen: _Unseen) -> str:
    def cell(row: int, column: int, value: object) -> object:
        if (row, column) in unseen.unsaved:
            value = UNSAVED
        elif isinstance(value, date):
            value = value.isoformat().removesuffix("T00:00:00")
        hidden = row in unseen.hidden_rows or column in unseen.hidden_columns
        return f"{SECRET}{as_text(value)}{SECRET}" if hidden and as_text(value).strip() else value

    table = ([cell(at, *one) for one in enumerate(row)] for at, row in enumerate(rows))
    return delimited((row[:MOST_COLUMNS] for row in table), "\t")


def _by_calamine(data: bytes) -> Iterator[tuple[str, Iterable[Iterable[object]]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            yield sheet.name, cells.to_python(skip_empty_area=False)


def _xlsx(data: bytes, archive: ZipFile) -> list[str]:
    """By openpyxl, which gives the number formats that calamine does not."""
    from openpyxl import load_workbook

    def text(sheet: Any) -> str:
        sheet.reset_dimensions()  # some programs write wrong ones
        rows = (map(_as_shown, row[:MOST_COLUMNS]) for row in sheet.rows)
        return _as_text(rows, _unseen_in_xlsx(archive.open(sheet._worksheet_path)))

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [text(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _as_shown(cell: Any) -> object:
    if isinstance(cell.value, date) and "d" not in cell.number_format.lower():
        return cell.value.strftime("%b-%y")
    if isinstance(cell.value, int | float) and "%" in cell.number_format:
        scaled = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)  # a quoted % is only a sign
        return as_text(cell.value * (100.0 if scaled else 1)) + "%"
    return cell.value


def _unseen_in_xlsx(sheet: IO[bytes]) -> _Unseen:
    from openpyxl.utils import coordinate_to_tuple

    unseen = _Unseen()
    for _, part in iterparse(sheet):
        tag, hidden = part.tag.rpartition("}")[2], part.get("hidden") in ("1", "true")
        if tag == "col" and hidden:
            last = min(int(part.get("max", 0)), MOST_COLUMNS)
            unseen.hidden_columns.update(range(max(int(part.get("min", 1)) - 1, 0), last))
        elif tag == "row":
            unseen.hidden_rows.update([int(part.get("r", 0)) - 1] if hidden else [])
            part.clear()
        elif tag == "c" and _is_unsaved(part):
            row, column = coordinate_to_tuple(part.attrib["r"])
            unseen.unsaved.add((row - 1, column - 1))
    return unseen


def _is_unsaved(cell: Any) -> bool:
    """Whether a cell is a formula with no result. A result that is text may be empty."""
    return cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"


def _spans(parts: Iterable[Any], of: str) -> Iterator[tuple[range, Any]]:
    """The rows or columns that each part of an ods stands for."""
    reached = 0
    for part in parts:
        start, reached = reached, reached + int(part.get(f"{_TABLE}number-{of}-repeated", 1))
        yield range(start, reached), part


def _unseen_in_ods(content: IO[bytes]) -> Iterator[tuple[str, _Unseen]]:
    def hidden(part: Any) -> bool:
        return bool(part.get(f"{_TABLE}visibility", "visible") != "visible")

    cells = 0
    for sheet in parse(content).iter(f"{_TABLE}table"):
        unseen, height, width = _Unseen(), 0, 0
        for columns, column in _spans(sheet.iter(f"{_TABLE}table-column"), "columns"):
            unseen.hidden_columns.update(columns[:MOST_COLUMNS] if hidden(column) else ())
        for rows, row in _spans(sheet.iter(f"{_TABLE}table-row"), "rows"):
            for columns, cell in _spans(row, "columns"):
                saved = len(cell) or cell.get(f"{_OFFICE}value-type")
                if saved or cell.get(f"{_TABLE}formula"):
                    height, width = rows.stop, max(width, columns.stop)
                    unseen.unsaved.update([] if saved else [(rows.start, columns.start)])
            if cells + height * width > MOST_CELLS:
                raise Refusal(f"A workbook can have up to {MOST_CELLS:,} cells.")
            unseen.hidden_rows.update(rows if hidden(row) and height == rows.stop else ())
        cells += height * width
        yield sheet.get(f"{_TABLE}name", ""), unseen
