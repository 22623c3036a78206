"""The field of command from above: a ring for each voice, and a line to each who hears it."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from companion.campaign.screen.command import Station
from companion.rules.screen.command import Position, Rank
from companion.ui.core.theme import colour, font

_MARKS = {Rank.LEADER: "★", Rank.LIEUTENANT: "L", Rank.SERGEANT: "S", Rank.LARGE_GROUP: "5"}
_STEPS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}
_RADIUS, _MARGIN, _RULE = 11, 2, 5  # pixels, inches, inches


def _spot(position: Position) -> QPointF:
    return QPointF(position.x, position.y)


def _reach(one: Station) -> int:
    return max(one.earshot.reach.value, 0) if one.earshot and one.earshot.reach else 0


class FieldMap(QWidget):
    """The diagram of the field. Drag a marker, or choose one and use the arrow keys."""

    picked = Signal(int)
    moved = Signal(int, int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Field of command")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(300, 240)
        self._stations: Sequence[Station] = ()
        self._chosen: Station | None = None
        self._dragged: QPointF | None = None

    def show_field(self, stations: Sequence[Station], chosen: Station | None) -> None:
        self._stations, self._chosen = stations, chosen
        self.update()

    def view(self) -> QTransform:
        """From inches to pixels, with every ring in sight."""
        area = QRectF()
        for one in self._stations:
            corner = QPointF(1, 1) * (_reach(one) + _MARGIN)
            area = area.united(QRectF(_spot(one.position) - corner, _spot(one.position) + corner))
        scale = min(self.width() / max(area.width(), 20), self.height() / max(area.height(), 20))
        view = QTransform().translate(self.width() / 2, self.height() / 2).scale(scale, scale)
        return view.translate(-area.center().x(), -area.center().y())

    def _inches(self, event: QMouseEvent) -> QPointF:
        return QPointF(self.view().inverted()[0].map(event.position()).toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view = self.view()
        for one in reversed(self._stations):
            if QLineF(view.map(_spot(one.position)), event.position()).length() <= _RADIUS + 3:
                self.picked.emit(one.id)
                self._dragged = _spot(one.position)
                return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged is not None:
            self._dragged = self._inches(event)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        to, self._dragged = self._dragged, None
        if to is not None and self._chosen and to != _spot(self._chosen.position):
            self.moved.emit(self._chosen.id, int(to.x()), int(to.y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _STEPS.get(event.key())) and (one := self._chosen):
            self.moved.emit(one.id, one.position.x + step[0], one.position.y + step[1])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            wash = colour("gold")
            wash.setAlpha(22)
            for one in self._stations:
                here, radius = view.map(_spot(one.position)), _reach(one) * view.m11()
                painter.setPen(QPen(colour("gold"), 1, Qt.PenStyle.DashLine))
                painter.setBrush(wash)
                painter.drawEllipse(here, radius, radius)
                if one.earshot:
                    painter.setPen(QPen(colour("muted"), 1))
                    painter.drawLine(here, view.map(_spot(one.earshot.hears)))
            for one in self._stations:
                held = self._dragged if one is self._chosen else None
                self._paint_marker(
                    painter, one, view.map(_spot(one.position) if held is None else held)
                )
            foot = QPointF(0, self.height() - 2)
            painter.setPen(QPen(colour("muted"), 2))
            painter.drawLine(foot, foot + QPointF(_RULE * view.m11(), 0))
            painter.drawText(foot - QPointF(0, 6), f"{_RULE}″")

    def _paint_marker(self, painter: QPainter, one: Station, at: QPointF) -> None:
        """Filled in earshot and hollow beyond it. Officers are round, and troops square."""
        rank, box = one.position.rank, QRectF(0, 0, 2 * _RADIUS, 2 * _RADIUS)
        box.moveCenter(at)
        corner = _RADIUS if rank <= Rank.SERGEANT else 3
        ink = colour("accent" if one is self._chosen else "text")
        painter.setPen(QPen(ink, 1.5))
        painter.setBrush(ink if one.earshot else colour("card"))
        painter.drawRoundedRect(box, corner, corner)
        painter.setFont(font(11, strong=True))
        painter.setPen(colour("card") if one.earshot else ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _MARKS.get(rank, "T"))
        painter.setPen(ink)
        painter.setFont(font(11))
        name = painter.fontMetrics().elidedText(one.name, Qt.TextElideMode.ElideRight, 120)
        width = painter.fontMetrics().horizontalAdvance(name) + 2
        left = min(max(at.x() - width / 2, 0), self.width() - width)
        under = QRectF(left, box.bottom() + 2, width, 16)
        painter.drawText(under, Qt.AlignmentFlag.AlignHCenter, name)
