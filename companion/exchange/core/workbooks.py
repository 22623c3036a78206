"""xlsx, in and out. The library is slow to import, so it waits until it is needed."""

import io
import warnings
from typing import Any
from zipfile import ZipFile

from companion.exchange.core.records import Records, as_text, delimited
from companion.refusal import Refusal

LARGEST_UNPACKED = 20_000_000  # bytes
MOST_COLUMNS = 200
LONGEST_CELL = 32_767  # the format's own limit
WIDEST_COLUMN = 60


def sheets_as_text(data: bytes, name: str) -> list[str]:
    """A workbook as text.

    Each visible sheet, with tabs between its cells. A formula gives its last result.
    """
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > LARGEST_UNPACKED:
            raise Refusal(
                f"{name} unpacks to over {LARGEST_UNPACKED // 10**6} MB, the most we read."
            )
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            return [_as_text(sheet) for sheet in shown]
    except Refusal:
        raise
    except Exception:  # a damaged workbook fails in whichever parser meets the damage
        raise Refusal(f"{name} is not an xlsx workbook, or is damaged.") from None


def _as_text(sheet: Any) -> str:
    sheet.reset_dimensions()  # some programs write wrong ones
    return delimited(([_value(cell) for cell in row[:MOST_COLUMNS]] for row in sheet.rows), "\t")


def _value(cell: Any) -> object:
    if isinstance(cell.value, int | float) and "%" in cell.number_format:
        return as_text(cell.value * 100.0) + "%"
    return cell.value


def to_xlsx(records: Records) -> bytes:
    """Records as a workbook."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def text(words: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", words))
        cell.data_type = "s"  # or "=1+1" would be a formula
        return cell

    headers, *rows = table = records.table
    widths = [max(len(as_text(cell)) for cell in column) for column in zip(*table, strict=True)]
    if max(widths) > LONGEST_CELL:
        raise Refusal(f"A cell of xlsx holds {LONGEST_CELL:,} letters, and a note here is longer.")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(width + 2, WIDEST_COLUMN)
    titles = [text(str(header)) for header in headers]
    for title in titles:
        title.font = Font(bold=True)
    sheet.append(titles)
    for row in rows:
        sheet.append([text(cell) if isinstance(cell, str) and cell else cell for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()
