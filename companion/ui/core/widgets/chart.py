"""A chart of lines, each named at its end so that colour is never the only signal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, log10

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from companion.ui.core.theme import colour, font

_LEFT, _RIGHT, _TOP, _BOTTOM, _LINE = 60, 120, 12, 28, 16


@dataclass(frozen=True)
class Series:
    """One line of a chart."""

    name: str
    points: Sequence[tuple[float, float]]
    chosen: bool = False


def _round_step(span: float) -> float:
    """The gap between grid lines. 1, 2 or 5 times a power of ten, giving about five lines."""
    power = 10.0 ** floor(log10(span / 5))
    return next(power * times for times in (1, 2, 5, 10) if span / (power * times) <= 6)


class StepChart(QWidget):
    """A chart of steps.

    Totals that hold until they next change. `marks` are named levels to draw across.
    """

    def __init__(self, name: str, show_x: Callable[[float], str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._show_x = show_x
        self._series: list[Series] = []
        self._marks: Sequence[tuple[float, str]] = ()
        self.setMinimumHeight(200)

    def show_series(
        self, series: Sequence[Series], marks: Sequence[tuple[float, str]] = ()
    ) -> None:
        drawn = (one for one in series if one.points)
        self._series = sorted(drawn, key=lambda one: -one.points[-1][1])
        self._marks = marks
        ends = (f"{one.name} {one.points[-1][1]:,.0f}" for one in self._series)
        self.setAccessibleDescription("; ".join(ends))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._series:
            return
        xs, ys = zip(*(point for one in self._series for point in one.points), strict=True)
        first, span = min(xs), max(max(xs) - min(xs), 1)
        top = max(*ys, *(y for y, _ in self._marks), 10) * 1.05
        plot = QRectF(self.rect()).adjusted(_LEFT, _TOP, -_RIGHT, -_BOTTOM)

        def place(x: float, y: float) -> QPointF:
            return QPointF(
                plot.left() + (x - first) / span * plot.width(),
                plot.bottom() - y / top * plot.height(),
            )

        with QPainter(self) as painter:
            painter.setFont(font(11))
            step = _round_step(top)
            for number in range(int(top / step) + 1):
                y = place(first, number * step).y()
                painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), colour("line"))
                painter.setPen(colour("muted"))
                painter.drawText(
                    QRectF(0, y - 8, _LEFT - 8, _LINE),
                    Qt.AlignmentFlag.AlignRight,
                    f"{number * step:,.0f}",
                )
            for x in dict.fromkeys(first + span * quarter // 4 for quarter in range(5)):
                under = QRectF(place(x, 0).x() - 60, plot.bottom() + 8, 120, _LINE)
                painter.drawText(under, Qt.AlignmentFlag.AlignHCenter, self._show_x(x))
            for y, words in self._marks:
                painter.setPen(QPen(colour("good"), 1, Qt.PenStyle.DashLine))
                painter.drawLine(place(first, y), place(first + span, y))
                painter.drawText(place(first, y) + QPointF(4, -4), words)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_series(painter, place, plot)

    def _paint_series(
        self, painter: QPainter, place: Callable[[float, float], QPointF], plot: QRectF
    ) -> None:
        # Names are pushed up from the bottom, so that none covers another.
        lowest = plot.bottom() + _LINE / 2
        for one in reversed(self._series):
            corners = [place(*one.points[0])]
            for corner in (place(*point) for point in one.points[1:]):
                corners += [QPointF(corner.x(), corners[-1].y()), corner]
            painter.setPen(
                QPen(colour("accent" if one.chosen else "muted"), 2.5 if one.chosen else 1)
            )
            painter.drawPolyline(corners)
            lowest = min(corners[-1].y() + _LINE / 2, lowest) - _LINE
            painter.setFont(font(12, strong=one.chosen))
            name = painter.fontMetrics().elidedText(
                one.name, Qt.TextElideMode.ElideRight, _RIGHT - 8
            )
            painter.drawText(QRectF(plot.right() + 8, lowest, _RIGHT, _LINE), name)
