"""The manual, read from the pages that ship with the program."""

import re
from itertools import product

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFont, QShowEvent, QTextBlock, QTextCharFormat, QTextCursor, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from companion import __version__
from companion.campaign.core.reader import Place
from companion.resources import MANUAL
from companion.ui.core.preferences import APP
from companion.ui.core.theme import GAP, TIGHT, WIDE, colour
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button, label
from companion.ui.wiring import TABS

_HEADING_SIZES = {1: 28, 2: 21}
_SPACING = 125  # per cent


class Manual(Dialog):
    """The manual's window, open at the part about a page, or else at its contents."""

    def __init__(self, parent: QWidget, place: Place | None = None) -> None:
        self._pages = pages = QTextBrowser()
        pages.setAccessibleName("Manual")
        pages.sourceChanged.connect(self._typeset)
        pages.setSource(QUrl.fromLocalFile(MANUAL / "index.md"))  # the first is "home"
        self._wanted = section_about(place) if place else None
        version = label(f"{APP} {__version__}", tone="muted")
        tools = row(button("Back", pages.backward), button("Contents", pages.home), SPRING, version)
        super().__init__(parent, "Manual", (pages, 1), tools)
        self.resize(860, 640)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._wanted:  # no sooner, as the text must be laid out to be scrolled
            self._pages.setSource(self._wanted)
            self._wanted = None

    def _typeset(self, source: QUrl) -> None:
        """Style the page just loaded.

        Qt's Markdown takes no style sheet, and gives headings no anchors.
        """
        document = self._pages.document()
        block = document.begin()
        while block.isValid():
            _set_block(block)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _set_table(frame)
        self._pages.scrollToAnchor(source.fragment())


def section_about(place: Place) -> QUrl | None:
    """The heading that bears a page's label. The file of its tab is looked through first."""
    tab = next(tab for tab in TABS if tab.key == place.tab)
    title = next((page.label for page in tab.pages if page.key == place.page), tab.label)
    heading = re.compile(rf"^#+ {re.escape(title)}$", re.MULTILINE)
    for path in sorted(
        MANUAL.glob("*.md"), key=lambda path: (path.stem != _anchor(tab.label), path)
    ):
        if heading.search(path.read_text(encoding="utf-8")):
            address = QUrl.fromLocalFile(path)
            address.setFragment(_anchor(title))
            return address
    return None


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _set_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorder(0)
    look.setCellPadding(GAP - 2)
    look.setTopMargin(GAP)
    table.setFormat(look)
    for place in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(*place)
        ruled = cell.format().toTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(look.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(colour("line"))
        cell.setFormat(ruled)


def _set_block(block: QTextBlock) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    look.setLineHeight(_SPACING, look.LineHeightTypes.ProportionalHeight.value)
    if not (cursor.currentTable() or cursor.currentList()) and not look.nonBreakableLines():
        look.setTopMargin(GAP + TIGHT)
    if level := look.headingLevel():
        look.setTopMargin(WIDE * (level > 1))
        look.setBottomMargin(TIGHT)
        face, letters = QFont("Vollkorn", weight=QFont.Weight.Medium), QTextCharFormat()
        face.setPixelSize(_HEADING_SIZES.get(level, 17))
        letters.setFont(face)
        letters.setAnchor(True)
        letters.setAnchorNames([_anchor(block.text())])
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(letters)
    cursor.setBlockFormat(look)
