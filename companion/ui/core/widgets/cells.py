"""The columns of a grid, what one cell can show, and how it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from companion.ui.core.theme import Tone, colour, font, picture
from companion.ui.core.widgets.marks import BAR, paint_bar

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex

_INSET, _LINE, _CORNER, _EYE = 10, 18, 7, 20
_MOST_LINES = 12
_TEXTS_KEPT = 2_000  # a dozen pages' worth


@dataclass(frozen=True)
class Cell:
    """What a cell shows.

    `text`, with `end` at the far side; then a `bar` filled from 0 to 1; then a small `note`.
    """

    text: str
    note: str = ""
    tone: Tone = "text"
    note_tone: Tone = "muted"
    strong: bool = False
    struck: bool = False
    secret: bool = False
    end: str = ""
    bar: float | None = None
    tip: str = ""
    heading: bool = False

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.text, self.end, *self.note.splitlines())))


@dataclass(frozen=True)
class Column(Generic[R]):
    """A column of a grid.

    With no `width` it shares the spare room. With a `sort`, its header can be clicked.
    One that is `optional` is left out of a narrow list, the last such column first.
    """

    title: str
    cell: Callable[[R], Cell | str]
    width: int = 0
    right: bool = False
    sort: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Heading:
    """Among a grid's keys, a title over the rows that follow. It cannot be selected."""

    title: str


class CellPainter(QStyledItemDelegate):
    """Draws a grid's cells.

    `cell_at` gives the cell of a row and a column, and whether it stands to the right.
    """

    def __init__(self, grid: QTableView, cell_at: Callable[[int, int], tuple[Cell, bool]]) -> None:
        super().__init__(grid)
        self._grid, self._cell_at = grid, cell_at

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, right = self._cell_at(index.row(), index.column())
        area = QRectF(option.rect)
        painter.save()
        painter.setClipRect(area)
        if cell.heading:
            line = QRectF(area.x() + _INSET, area.bottom() - _LINE, area.width(), _LINE)
            _write(painter, line, cell.text.upper(), font(10, strong=True), "muted", right=False)
        else:
            self._paint_row(painter, area, QStyle.StateFlag.State_Selected in option.state)
            self._paint_cell(painter, area, cell, right=right)
        painter.restore()

    def _paint_cell(self, painter: QPainter, area: QRectF, cell: Cell, *, right: bool) -> None:
        face = font(strong=cell.strong)
        indent = _EYE * bool(cell.secret and cell.text)
        bar = (BAR + 4) * (cell.bar is not None)
        notes = cell.note.splitlines()[: max(int(area.height() - bar) // _LINE - 1, 0)]
        below = _LINE * len(notes) + bar
        most = int(area.height() - _INSET - below - 1) // _LINE
        texts = _folded(cell.text, face, int(area.width()) - 2 * _INSET - indent, most)
        height = _LINE * len(texts) + below
        line = QRectF(
            area.x() + _INSET, area.center().y() - height / 2, area.width() - 2 * _INSET, _LINE
        )
        _write(painter, line, cell.end, font(12), "muted", right=True)
        if indent:
            painter.drawPixmap(
                int(line.x()), int(line.y()) + 2, picture("eye-off-outline", "secret", 14)
            )
        tone = "secret" if cell.secret else cell.tone
        taken = _shaped(cell.end, font(12), int(line.width())).size().width() + 6 if cell.end else 0
        for text in texts:
            room = line.adjusted(indent, 0, -taken, 0)
            written = _write(painter, room, text, face, tone, right=right)
            if cell.struck:  # a struck font's own line is misplaced on static text
                painter.fillRect(written.adjusted(0, _LINE // 2, 0, 1 - _LINE // 2), colour(tone))
            line.translate(0, _LINE)
        if cell.bar is not None:
            paint_bar(
                painter, QRectF(line.x(), line.y() + 2, line.width(), BAR), cell.bar, "accent"
            )
            line.translate(0, BAR + 4)
        for note in notes:
            _write(painter, line, note, font(12), cell.note_tone, right=right)
            line.translate(0, _LINE)

    def _paint_row(self, painter: QPainter, area: QRectF, chosen: bool) -> None:
        """Each cell draws its own slice of the whole row."""
        whole = QRectF(0, area.y(), self._grid.horizontalHeader().width(), area.height())
        painter.fillRect(area, colour("card"))
        if chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if self._grid.hasFocus() else "chosen"))
            painter.setBrush(colour("chosen"))
            painter.drawRoundedRect(whole.adjusted(0.5, 1.5, -0.5, -1.5), _CORNER, _CORNER)
        else:
            painter.fillRect(
                QRectF(_INSET, whole.bottom() - 1, whole.width() - 2 * _INSET, 1), colour("line")
            )


@lru_cache(_TEXTS_KEPT)
def _shaped(text: str, face: QFont, width: int) -> QStaticText:
    """Text, shaped once and kept.

    Shaping is most of the cost of drawing text, and most cells are as they were last time.
    """
    shown = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, width)
    shaped = QStaticText(" ".join(shown.splitlines()))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=face)
    return shaped


def _folded(text: str, face: QFont, width: int, most: int) -> list[str]:
    """A text broken at its spaces into at most so many lines. The last takes all that is left."""
    shown = _shaped(text, face, width).text()
    space = shown.rfind(" ")
    if most < 2 or shown == text or space < 1:
        return [text]
    return [text[:space], *_folded(text[space + 1 :], face, width, most - 1)]


def height_for(cell: Cell, width: int) -> int:
    """How tall a row must be to show all the text of a cell that has no note or bar."""
    room = width - 2 * _INSET - _EYE * cell.secret
    return _LINE * len(_folded(cell.text, font(strong=cell.strong), room, _MOST_LINES)) + 16


def _write(
    painter: QPainter, line: QRectF, text: str, face: QFont, tone: Tone, *, right: bool
) -> QRectF:
    """Draw a line of text, and return the part of the line that it takes."""
    if not text:
        return QRectF(line.x(), line.y(), 0, _LINE)
    shaped = _shaped(text, face, int(line.width()))
    size = shaped.size()
    x = line.right() - size.width() if right else line.x()
    painter.setFont(face)
    painter.setPen(colour(tone))
    painter.drawStaticText(QPointF(x, line.y() + (_LINE - size.height()) / 2), shaped)
    return QRectF(x, line.y(), size.width(), _LINE)
