"""A roll as a button that shows its odds."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLabel, QSizePolicy, QWidget

from companion.campaign.screen.checks import Check
from companion.rules.core.words import percent
from companion.ui.core.theme import GAP, TIGHT, colour, font, picture
from companion.ui.core.widgets.marks import paint_bar
from companion.ui.core.widgets.text import explain, label

COLUMNS = 12
_SHORT = 12  # letters of a label that fits a narrow tile
_ROOMY = 600  # pixels, in which six narrow tiles fit across
_HEIGHT, _INSET, _LINE = 46, 9, 17


def _needs(check: Check) -> str:
    target = check.target
    if check.barred or target.settled is not None:
        return "Not allowed" if check.barred else target.because
    return f"{target.dice} {'≤' if target.under else '≥'} {target.needed}"


class _CheckTile(QAbstractButton):
    """One roll, as a button."""

    def __init__(self, check: Check) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_check(check)

    def show_check(self, check: Check) -> None:
        self.check, self._chance = check, check.target.chance
        self.setAccessibleName(check.label)
        self.setAccessibleDescription(f"{check.target}, {percent(self._chance)}")
        unseen = "Only the referee sees the result." if check.secret else ""
        reasons = (check.label, check.barred, check.target.reasons, check.note, unseen)
        explain(self, "\n".join(filter(None, reasons)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        check, area = self.check, QRectF(self.rect())
        line = QRectF(_INSET, 5, area.width() - 2 * _INSET, _LINE)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if self.hasFocus() or self.underMouse() else "line"))
            painter.setBrush(colour("chosen" if self.isDown() else "card"))
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            if check.secret:
                eye = picture("eye-off-outline", "secret", 12)
                painter.drawPixmap(int(line.right()) - 11, int(line.y()) + 3, eye)
            painter.setFont(font(12, strong=True))
            painter.setPen(colour("muted" if check.barred or not self._chance else "text"))
            room = int(line.width()) - 13 * check.secret
            name = painter.fontMetrics().elidedText(check.label, Qt.TextElideMode.ElideRight, room)
            painter.drawText(line, name)
            line.translate(0, _LINE - 1)
            painter.setFont(font(11))
            painter.setPen(colour("muted"))
            painter.drawText(line, _needs(check))
            both = f"{_needs(check)} {percent(self._chance)}"
            if painter.fontMetrics().horizontalAdvance(both) <= line.width():  # or the bar says it
                painter.drawText(line, Qt.AlignmentFlag.AlignRight, percent(self._chance))
            bar = QRectF(line.x(), line.bottom(), line.width(), 3)
            paint_bar(painter, bar, float(self._chance), "good")


class CheckTiles(QWidget):
    """Checks under their groups. A tile lasts as long as its key, and so keeps the focus."""

    rolled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._tiles: dict[str, _CheckTile] = {}
        self._headings: dict[str, QLabel] = {}
        self._cramped = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(TIGHT + 2)
        for number in range(COLUMNS):
            self._grid.setColumnStretch(number, 1)

    def show_checks(self, checks: Sequence[Check]) -> None:
        moved = [check.key for check in checks] != list(self._tiles)
        old, self._tiles = self._tiles, {}
        for check in checks:
            tile = self._tiles[check.key] = (
                old.pop(check.key) if check.key in old else self._tile(check)
            )
            if tile.check != check:
                tile.show_check(check)
        for tile in old.values():
            tile.hide()
            tile.deleteLater()
        if moved:
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._cramped != (self.width() < _ROOMY):
            self._cramped = not self._cramped
            self._arrange()

    def _tile(self, check: Check) -> _CheckTile:
        tile = _CheckTile(check)
        tile.clicked.connect(lambda: self.rolled.emit(check.key))
        return tile

    def _arrange(self) -> None:
        while self._grid.takeAt(0):
            pass
        for heading in self._headings.values():
            heading.hide()
        row = 0
        for group, found in groupby(self._tiles.values(), lambda tile: tile.check.group):
            heading = self._headings[group] = self._headings.get(group) or label(group, "section")
            heading.setContentsMargins(0, GAP * bool(row), 0, 0)
            self._grid.addWidget(heading, row, 0, 1, COLUMNS)
            heading.show()
            tiles = list(found)
            short = all(len(tile.check.label) <= _SHORT for tile in tiles)
            span = (2 if short else 3) + self._cramped
            for number, tile in enumerate(tiles):
                row += number * span % COLUMNS == 0
                self._grid.addWidget(tile, row, number * span % COLUMNS, 1, span)
            row += 1
