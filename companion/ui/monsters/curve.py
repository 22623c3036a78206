"""The party's chance of victory, by number of monsters."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from companion.rules.core.words import percent
from companion.rules.monsters.proving import Curve
from companion.ui.core.theme import Tone, colour, font

_LEFT, _TOP, _BOTTOM, _LINE = 36, 16, 18, 14
_ROOM_FOR_FIGURES = 34
_ROOM_FOR_NUMBERS = 22  # narrower bars are numbered every other one


class CurveChart(QWidget):
    """A bar for each number of monsters, which can be clicked."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chance of victory by number of monsters")
        self.setMinimumHeight(128)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._curve, self._number = Curve({}, None), 0

    def show_curve(self, curve: Curve | None, number: int) -> None:
        self._curve, self._number = curve or Curve({}, None), number
        bars = (f"{many}: {percent(chance)}" for many, chance in self._curve.chances.items())
        self.setAccessibleDescription("; ".join(bars))
        self.update()

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_LEFT, _TOP, 0, -_BOTTOM)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        numbers, along = list(self._curve.chances), event.position().x() - _LEFT
        if numbers and 0 <= along < self._plot.width():
            self.picked.emit(numbers[int(along / self._plot.width() * len(numbers))])

    def paintEvent(self, event: QPaintEvent) -> None:
        plot = self._plot
        with QPainter(self) as painter:
            painter.setFont(font(11))
            for share in (0, 0.5, 1):
                y = round(plot.bottom() - share * plot.height())
                painter.setPen(QPen(colour("line"), 1))
                painter.drawLine(_LEFT, y, self.width(), y)
                painter.setPen(colour("muted"))
                area = QRectF(0, y - _LINE / 2, _LEFT - 4, _LINE)
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, percent(share))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            numbers, even = list(self._curve.chances), self._curve.even
            beat = numbers.index(even) % 2 if even and even in numbers else 0
            for place, (number, chance) in enumerate(self._curve.chances.items()):
                width = plot.width() / len(self._curve.chances)
                slot = QRectF(plot.left() + place * width, plot.top(), width, plot.height())
                numbered = width > _ROOM_FOR_NUMBERS or place % 2 == beat
                self._paint_bar(painter, slot, number, chance, numbered=numbered)

    def _paint_bar(
        self, painter: QPainter, slot: QRectF, number: int, chance: float, *, numbered: bool
    ) -> None:
        chosen, even = number == self._number, number == self._curve.even
        tone: Tone = "accent" if chosen else "gold" if even else "muted"
        gap = slot.width() / 8
        bar = slot.adjusted(gap, min((1 - chance) * slot.height(), slot.height() - 2), -gap, 0)
        fill = colour(tone)
        fill.setAlpha(255 if chosen or even else 110)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(bar, 3, 3)
        painter.setPen(colour(tone))
        painter.setFont(font(11, strong=chosen or even))
        words = QRectF(slot.center().x() - 30, slot.bottom() + 3, 60, _LINE)
        if numbered:
            painter.drawText(words, Qt.AlignmentFlag.AlignHCenter, str(number))
        words.moveBottom(bar.top() - 1)
        if slot.width() > _ROOM_FOR_FIGURES:
            painter.drawText(words, Qt.AlignmentFlag.AlignHCenter, percent(chance))
            words.translate(0, -_LINE)
        if even:
            painter.setFont(font(11, strong=True))
            painter.drawText(words, Qt.AlignmentFlag.AlignHCenter, "even")
