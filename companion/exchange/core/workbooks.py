"""Writing xlsx. The library is slow to import, so it waits until it is needed."""

import io
from typing import Any

from companion.exchange.core.records import Records, as_text
from companion.refusal import Refusal

LONGEST_CELL = 32_767  # the format's own limit
WIDEST_COLUMN = 60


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
