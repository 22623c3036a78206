"""A document as PDF."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from companion.exchange.core.document import Document, PageBreak
from companion.exchange.core.html import to_html
from companion.ui.core.theme import font, load_fonts

MARGIN, DENSE_MARGIN = 16, 10  # mm
TEXT, DENSE_TEXT, SMALLEST_TEXT = 13, 10, 7  # px
LINES_UNDER = 16, 8  # a chapter's title, and a heading, on the same page
SHORT_TABLE = 10  # rows, which are kept together under their heading


def to_pdf(document: Document, progress: Callable[[int, int], None] = lambda *_: None) -> bytes:
    """Print a document."""
    load_fonts()
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    imperial = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer = QPdfWriter(output)
    writer.setTitle(document.title)
    writer.setResolution(96)  # so that a pixel of the page's CSS is one on paper
    writer.setPageSize(QPageSize.PageSizeId.Letter if imperial else QPageSize.PageSizeId.A4)
    margin = DENSE_MARGIN if document.dense else MARGIN
    writer.setPageMargins(QMarginsF(margin, margin, margin, margin), QPageLayout.Unit.Millimeter)
    page = QTextDocument()
    page.documentLayout().setPaintDevice(writer)
    page.setPageSize(QSizeF(writer.width(), writer.height()))
    page.setDefaultFont(font(DENSE_TEXT if document.dense else TEXT))
    if document.one_page:
        _fit_the_first_page(page, document)
    page.setHtml(to_html(document))
    _keep_headings_with_their_text(page)
    _number_the_contents(page)
    _paint(page, writer, progress, numbered=document.contents)
    return bytes(output.data().data())


def _fit_the_first_page(page: QTextDocument, document: Document) -> None:
    """Choose the largest type in which all before the first page break takes one page."""
    first = list(takewhile(lambda block: not isinstance(block, PageBreak), document.blocks))
    html = to_html(replace(document, blocks=first))
    # Running text shrinks only a little, and not at all if that saves no page.
    running = [*range(TEXT, DENSE_TEXT - 1, -1), TEXT]
    sizes = range(TEXT, SMALLEST_TEXT - 1, -1) if document.dense else running
    for size in sizes:
        page.setDefaultFont(font(size))
        page.setHtml(html)
        if page.pageCount() == 1:
            break


def _blocks(page: QTextDocument) -> Iterator[QTextBlock]:
    block = page.begin()
    while block.isValid():
        yield block
        block = block.next()


def _place(block: QTextBlock) -> tuple[int, float]:
    """Where a block falls. Its page, counted from 0, and the room left under its top."""
    page = block.document()
    height = page.pageSize().height()
    top = page.documentLayout().blockBoundingRect(block).top()
    top += block.layout().lineAt(0).y()
    return int(top // height), height - top % height


def _keep_headings_with_their_text(page: QTextDocument) -> None:
    """Move a heading at the foot of a page to the next. Qt knows no "page-break-after: avoid"."""
    page.pageCount()  # finishes the layout: an edit before then leaves later text without lines
    for block in _blocks(page):
        style, cursor = block.blockFormat(), QTextCursor(block)
        if style.headingLevel() and not cursor.currentTable():
            needed = LINES_UNDER[style.headingLevel() > 1] * page.defaultFont().pixelSize()
            if _place(block)[1] < needed or _heads_a_split_table(block):
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                cursor.setBlockFormat(style)


def _heads_a_split_table(heading: QTextBlock) -> bool:
    table = QTextCursor(heading.next()).currentTable()
    if not table or table.rows() > SHORT_TABLE or heading.blockFormat().headingLevel() == 1:
        return False
    return _place(table.lastCursorPosition().block())[0] > _place(heading)[0]


def _number_the_contents(page: QTextDocument) -> None:
    entries = [b for b in _blocks(page) if any(r.format.anchorHref() for r in b.textFormats())]
    chapters = [block for block in _blocks(page) if block.blockFormat().headingLevel() == 1][1:]
    numbers = [_place(chapter)[0] + 1 for chapter in chapters]
    edit = QTextCursor(page)
    edit.beginEditBlock()  # so that the book is laid out again only once
    for entry, number in reversed(list(zip(entries, numbers, strict=False))):
        edit.setPosition(entry.position() + entry.length() - 1)
        edit.insertText(f"  ·  {number}", QTextCharFormat())
    edit.endEditBlock()


def _paint(
    page: QTextDocument, writer: QPdfWriter, progress: Callable[[int, int], None], *, numbered: bool
) -> None:
    size = page.pageSize()
    with QPainter(writer) as painter:
        painter.setFont(font(DENSE_TEXT))
        for number in range(page.pageCount()):
            progress(number, page.pageCount())
            if number:
                writer.newPage()
            painter.save()
            painter.translate(0, -number * size.height())
            page.drawContents(painter, QRectF(QPointF(0, number * size.height()), size))
            painter.restore()
            if number and numbered:
                foot = QRectF(0, size.height(), size.width(), 2 * TEXT)
                painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(number + 1))
