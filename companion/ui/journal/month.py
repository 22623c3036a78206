"""Four weeks as squares. They are painted, since two hundred labels are slow to build and fill."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from companion.campaign.core.due import Due
from companion.rules.core.calendar import MOON, Time, moon_phase
from companion.rules.core.words import count
from companion.ui.core.theme import TIGHT, Tone, colour, font, picture
from companion.ui.core.widgets.text import as_tip

WEEKS, DAYS = 4, 7
_INSET, _LINE, _MARK, _CORNER = 5, 15, 14, 8


class Square(NamedTuple):
    """One day, with all that falls due on it."""

    day: Time
    name: str
    due: Sequence[Due]

    def __str__(self) -> str:
        return "\n".join([self.name, *(one.words for one in self.due)])


class Month(QWidget):
    """The squares, of which the first is today's. Its signals give a day."""

    clicked = Signal(int)
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The next four weeks")
        self._squares: Sequence[Square] = ()

    def show_squares(self, squares: Sequence[Square]) -> None:
        self._squares = squares
        self.setAccessibleDescription("\n".join(str(one) for one in squares if one.due))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(DAYS * 72, WEEKS * 64)

    def area_of(self, number: int) -> QRect:
        """Where the square of that number is."""
        week, day = divmod(number, DAYS)
        width, height = (self.width() + TIGHT) // DAYS, (self.height() + TIGHT) // WEEKS
        return QRect(day * width, week * height, width - TIGHT, height - TIGHT)

    def _square_at(self, point: QPoint) -> Square | None:
        under = (one for n, one in enumerate(self._squares) if self.area_of(n).contains(point))
        return next(under, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if square := self._square_at(event.position().toPoint()):
            self.clicked.emit(square.day)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if square := self._square_at(event.position().toPoint()):
            self.opened.emit(square.day)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (square := self._square_at(event.pos())):
            words = f"{square}\nThe moon: {moon_phase(square.day)}"
            QToolTip.showText(event.globalPos(), as_tip(words), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, square in enumerate(self._squares):
                _paint(painter, self.area_of(number), square, today=number == 0)


def _paint(painter: QPainter, area: QRect, square: Square, *, today: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("chosen" if today else "page"))
    painter.drawRoundedRect(area, _CORNER, _CORNER)
    inside = area.adjusted(_INSET, _INSET, -_INSET, -_INSET)
    foot = inside.bottom() - _MARK
    if square.day % (MOON // 4) == 0:
        phase = moon_phase(square.day).replace(" ", "-")
        painter.drawPixmap(inside.left(), foot, picture(f"moon-{phase}", "muted", _MARK))
    if any(one.secret for one in square.due):
        eye = picture("eye-off-outline", "secret", _MARK)
        painter.drawPixmap(inside.right() - _MARK, foot, eye)
    room = (inside.height() - _MARK) // _LINE - 1
    lines = _lines(square, inside.width(), room)
    lines.insert(0, (square.name, "accent" if today else "muted"))
    painter.setFont(_face(inside.width()))
    for number, (words, tone) in enumerate(lines):
        shown = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, inside.width())
        painter.setPen(colour(tone))
        painter.drawText(inside.left(), inside.top() + _LINE * (number + 1) - 3, shown)


def _face(width: int) -> QFont:
    return font(12 if width > 84 else 11)


def _lines(square: Square, width: int, room: int) -> list[tuple[str, Tone]]:
    """What is due on a day, in no more than `room` lines. Payments are only counted."""
    notable = [one for one in square.due if not one.routine]
    last: list[tuple[str, Tone]] = []
    if payments := len(square.due) - len(notable):
        last = [(count(payments, "payment"), "gold")]
    if len(notable) + len(last) > room:
        notable = notable[: max(room - 1, 0)]
        last = [(f"{len(square.due) - len(notable)} more", "muted")]
    each = (room - len(last)) // max(len(notable), 1)
    lines: list[tuple[str, Tone]] = [
        (line, "secret" if one.secret else "text")
        for one in notable
        for line in _wrapped(one.words, width, each)
    ]
    return lines + last


def _wrapped(text: str, width: int, most: int) -> list[str]:
    """A text on up to `most` lines, of which the last takes all that is left."""
    metrics, lines = QFontMetrics(_face(width)), [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most and metrics.horizontalAdvance(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines
