"""A shrine drawn, with a label for each of its parts."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from companion.campaign.holy_water.shrines import Batch, ShrinePage, ShrineState
from companion.rules.holy_water.rituals import PARTS, Nature, Rite
from companion.ui.core.theme import GAP, Tone, colour, font
from companion.ui.holy_water.natures import TONES
from companion.ui.holy_water.scenery import HEIGHT, WIDTH, Scenery

_LABELS, _LINE = 132, 16
_TOP_DOWN = (Rite.WATER, Rite.FONT, Rite.ALTAR, Rite.CONTAINERS, Rite.LAND)
_NATURES = {Nature.HOLY: "Sanctified", Nature.PLAIN: "Ritual failed", Nature.CURSED: "Cursed"}


def _tally(lots: Sequence[Batch], none: str) -> tuple[str, Tone]:
    vials: Counter[Nature] = Counter()
    for lot in lots:
        vials[lot.nature] += lot.vials
    words = ", ".join(f"{vials[nature]:,} {nature}" for nature in Nature if vials[nature])
    worst = next((n for n in (Nature.CURSED, Nature.HOLY) if vials[n]), Nature.PLAIN)
    return words or none, TONES[worst]


def _labels(state: ShrineState) -> dict[Rite, tuple[str, Tone]]:
    labels = {
        Rite.WATER: _tally(state.water, "Dry"),
        Rite.CONTAINERS: _tally(state.containers, "None ready"),
    }
    for part in PARTS:
        nature = state.parts.get(part)
        labels[part] = (_NATURES[nature], TONES[nature]) if nature else ("No ritual yet", "muted")
    return labels


class ShrineDrawing(QWidget):
    """A picture of a shrine, whose parts can be clicked."""

    picked = Signal(object)  # the Rite whose label was clicked

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(280, 5 * (2 * _LINE + 2))  # room for the labels
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._shown: tuple[ShrinePage, ShrineState] | None = None

    def show_shrine(self, shrine: ShrinePage | None, state: ShrineState | None) -> None:
        was, self._shown = self._shown, (shrine, state) if shrine and state else None
        if was == self._shown:  # most actions leave a shrine alone, and it is slow to paint
            return
        labels = _labels(state).items() if state else ()
        self.setAccessibleDescription("; ".join(f"{rite}: {words}" for rite, (words, _) in labels))
        self.update()

    def _canvas(self) -> QRectF:
        scale = min((self.width() - _LABELS) / WIDTH, self.height() / HEIGHT)
        width, height = WIDTH * scale, HEIGHT * scale
        return QRectF(
            (self.width() - _LABELS - width) / 2, (self.height() - height) / 2, width, height
        )

    def _label_areas(self) -> dict[Rite, QRectF]:
        canvas = self._canvas()
        step = max((canvas.height() * 0.84 - 2 * _LINE) / 4, 2 * _LINE + 2)
        top, left = max(canvas.bottom() - 2 * _LINE - 4 * step, 0), canvas.right() + GAP
        return {
            rite: QRectF(left, top + number * step, self.width() - left, 2 * _LINE)
            for number, rite in enumerate(_TOP_DOWN)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        areas, y = self._label_areas(), event.position().y()
        self.picked.emit(min(areas, key=lambda rite: abs(areas[rite].center().y() - y)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        canvas, areas = self._canvas(), self._label_areas()
        scale = canvas.width() / WIDTH
        placing = QTransform().translate(canvas.x(), canvas.y()).scale(scale, scale)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(placing)
            scenery = Scenery(painter, *self._shown)
            scenery.paint()
            painter.resetTransform()
            for rite, (words, tone) in _labels(self._shown[1]).items():
                if rite is not Rite.CONTAINERS or self._shown[1].containers:
                    _point(painter, placing.map(scenery.anchors[rite]), areas[rite])
                _write(painter, areas[rite], rite.upper(), words, tone)


def _point(painter: QPainter, anchor: QPointF, area: QRectF) -> None:
    end = QPointF(area.left() - 4, area.center().y())
    painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DotLine))
    painter.drawLine(anchor, end)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("muted"))
    painter.drawEllipse(anchor, 2, 2)


def _write(painter: QPainter, area: QRectF, title: str, words: str, tone: Tone) -> None:
    painter.setFont(font(10, strong=True))
    painter.setPen(colour("muted"))
    painter.drawText(area, Qt.AlignmentFlag.AlignTop, title)
    painter.setFont(font(13, strong=True))
    painter.setPen(colour(tone))
    # A mixed tally may take a second line.
    painter.drawText(area.adjusted(0, _LINE - 3, 0, _LINE), Qt.TextFlag.TextWordWrap, words)
