"""The shapes of a shrine, on a canvas of `WIDTH` by `HEIGHT`.

Colour is never the only sign: what is holy sparkles, what is cursed is cracked, and what has had
no ritual is only sketched.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRadialGradient

from companion.campaign.holy_water.shrines import Batch, ShrinePage, ShrineState
from companion.rules.holy_water.rituals import Nature, Rite
from companion.ui.core.theme import colour
from companion.ui.holy_water.natures import TONES

WIDTH, HEIGHT = 300, 250
_MIDDLE, _GROUND, _SLAB = 150, 206, 128
_WATER = {Nature.HOLY: "#58AEE0", Nature.PLAIN: "#9AA7AC", Nature.CURSED: "#7A1F2B"}
_MOST_DRAWN = 8  # containers

Points = Sequence[tuple[float, float]]


def _blend(under: QColor, over: QColor, share: float) -> QColor:
    pairs = zip(*((c.redF(), c.greenF(), c.blueF()) for c in (under, over)), strict=True)
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in pairs))


def _path(points: Points) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    return path


def _block(half_width: float, top: float, height: float, corner: float = 2) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(_MIDDLE - half_width, top, 2 * half_width, height), corner, corner)
    return path


def _bowl(half_width: float, top: float, bottom: float) -> QPainterPath:
    path = QPainterPath(QPointF(_MIDDLE - half_width, top))
    left, right = _MIDDLE - half_width, _MIDDLE + half_width
    path.cubicTo(left, bottom - 6, _MIDDLE - half_width / 2, bottom, _MIDDLE, bottom)
    path.cubicTo(_MIDDLE + half_width / 2, bottom, right, bottom - 6, right, top)
    path.closeSubpath()
    return path


class Scenery:
    """Paints a shrine."""

    def __init__(self, painter: QPainter, shrine: ShrinePage, state: ShrineState) -> None:
        self._painter, self._shrine, self._state = painter, shrine, state
        self._font_half, self._rim, self._floor = (
            (66, 70, 126) if shrine.built_in else (42, 72, 111)
        )

    @property
    def anchors(self) -> dict[Rite, QPointF]:
        """Where each label's line ends."""
        return {
            Rite.WATER: QPointF(_MIDDLE + self._font_half * 0.45, self._rim + 12),
            Rite.FONT: QPointF(_MIDDLE + self._font_half * 0.82, self._floor - 15),
            Rite.ALTAR: QPointF(_MIDDLE + 46, 154),
            Rite.CONTAINERS: QPointF(272, 190),
            Rite.LAND: QPointF(236, 228),
        }

    def paint(self) -> None:
        self._apse()
        self._land(self._state.parts.get(Rite.LAND))
        self._altar(self._state.parts.get(Rite.ALTAR))
        self._font(self._state.parts.get(Rite.FONT))
        self._water(self._state.water)
        self._containers(self._state.containers)

    def _ink(self, nature: Nature | None, depth: float = 0.16) -> None:
        tone = colour(TONES[nature] if nature else "muted")
        style = Qt.PenStyle.SolidLine if nature else Qt.PenStyle.DashLine
        self._painter.setPen(
            QPen(
                tone,
                1.6 if nature else 1,
                style,
                Qt.PenCapStyle.RoundCap,
                Qt.PenJoinStyle.RoundJoin,
            )
        )
        self._painter.setBrush(_blend(colour("card"), tone, depth if nature else 0))

    def _stroke(self, points: Points) -> None:
        self._painter.strokePath(_path(points), self._painter.pen())

    def _sparkle(self, x: float, y: float, size: float) -> None:
        star = QPainterPath(QPointF(x, y - size))
        for dx, dy in ((size, 0), (0, size), (-size, 0), (0, -size)):
            star.quadTo(x, y, x + dx, y + dy)
        self._painter.fillPath(star, colour("gold"))

    def _mark(self, nature: Nature | None, x: float, y: float, size: float) -> None:
        if nature is Nature.HOLY:
            self._sparkle(x, y, size)
        elif nature is Nature.CURSED:
            zigzag = ((0.2, -1.3), (-0.35, -0.5), (0.35, 0), (-0.3, 0.6), (0.1, 1.3))
            self._stroke([(x + dx * size, y + dy * size) for dx, dy in zigzag])

    def _apse(self) -> None:
        """An arch of stones, for the shrine to stand in."""
        line = _blend(colour("line"), colour("muted"), 0.15)
        self._painter.setPen(QPen(line, 1.2))
        for radius, fill in ((104, _blend(colour("card"), line, 0.35)), (92, colour("card"))):
            arch = _path([(_MIDDLE - radius, _GROUND), (_MIDDLE - radius, 108)])
            arch.arcTo(QRectF(_MIDDLE - radius, 108 - radius, 2 * radius, 2 * radius), 180, -180)
            arch.lineTo(_MIDDLE + radius, _GROUND)
            self._painter.setBrush(fill)
            self._painter.drawPath(arch)
        for angle in map(radians, range(0, 181, 20)):
            self._stroke([(_MIDDLE + r * cos(angle), 108 - r * sin(angle)) for r in (92, 104)])
        for y in (140, 172):
            for side in (-1, 1):
                self._stroke([(_MIDDLE + side * r, y) for r in (92, 104)])

    def _land(self, nature: Nature | None) -> None:
        self._ink(nature, 0.22)
        mound = _path([(4, 240)])
        mound.cubicTo(4, 212, 10, _GROUND, 40, _GROUND)
        mound.lineTo(260, _GROUND)
        mound.cubicTo(290, _GROUND, 296, 212, 296, 240)
        mound.cubicTo(230, 248, 70, 248, 4, 240)
        self._painter.drawPath(mound)
        for x, y in ((30, 230), (88, 235), (196, 236), (268, 233)) if nature else ():
            droop = 5 if nature is Nature.CURSED else 0
            for dx, rise in ((-5, 7), (0, 10), (5, 7)):
                self._stroke([(x, y), (x + dx + droop, y - rise + droop)])
        for x, y, size in ((58, 224, 6), (_MIDDLE, 226, 9), (218, 220, 5)):
            self._mark(nature, x, y, size)

    def _altar(self, nature: Nature | None) -> None:
        self._ink(nature, 0.1)
        self._painter.drawPath(_block(56, _SLAB + 12, 50))
        for side in (-1, 1):
            self._stroke([(_MIDDLE + side * 36, y) for y in (_SLAB + 12, 190)])
        self._ink(nature, 0.24)
        for half_width, top, height in ((74, _SLAB, 12), (66, 190, 8), (78, 198, 8)):
            self._painter.drawPath(_block(half_width, top, height))
        self._painter.drawEllipse(QPointF(_MIDDLE, 165), 17, 17)
        self._mark(nature, _MIDDLE, 165, 11)
        if not self._shrine.built_in:
            for x in (_MIDDLE - 63, _MIDDLE + 63):
                self._candle(x, nature)

    def _candle(self, x: float, altar: Nature | None) -> None:
        self._ink(altar, 0)
        self._painter.drawRect(QRectF(x - 3, _SLAB - 18, 6, 18))
        if altar is Nature.HOLY:
            flame = _path([(x, _SLAB - 32)])
            flame.cubicTo(x + 7, _SLAB - 18, x - 7, _SLAB - 18, x, _SLAB - 32)
            self._painter.drawPath(flame)
            self._painter.fillPath(flame, colour("gold"))
        else:
            self._stroke([(x, _SLAB - 18), (x + 1, _SLAB - 22)])

    def _font(self, nature: Nature | None) -> None:
        """In section, so that the water shows."""
        half, rim, floor = self._font_half, self._rim, self._floor
        self._ink(nature, 0.3)
        if self._shrine.built_in:
            self._painter.drawPath(_block(half, rim, _SLAB - rim, 3))
            marks = [(_MIDDLE + side * (half - 10), _SLAB - 11, 6) for side in (-1, 1)]
        else:
            foot = [(-7, floor - 3), (-6, 120), (-22, _SLAB), (22, _SLAB), (6, 120), (7, floor - 3)]
            self._painter.drawPath(_path([(_MIDDLE + dx, y) for dx, y in foot]))
            self._painter.drawPath(_bowl(half, rim, floor))
            marks = [(_MIDDLE, 119, 6)]
        self._painter.setBrush(colour("card"))
        self._painter.drawPath(self._hollow)
        self._ink(nature, 0.3)
        self._painter.drawPath(_block(half + 4, rim - 5, 5))
        for mark in marks:
            self._mark(nature, *mark)

    @property
    def _hollow(self) -> QPainterPath:
        return _bowl(self._font_half - 7, self._rim, self._floor - 7)

    def _water(self, lots: Sequence[Batch]) -> None:
        """Batch upon batch, with the newest on top."""
        if not lots:
            return
        depth, levels = self._floor - self._rim - 12, [0]
        for lot in lots:
            levels.append(levels[-1] + lot.vials)
        # The bowl narrows, so a little water stands higher than its share.
        heights = [self._floor - 7 - depth * (n / self._shrine.font_size) ** 0.7 for n in levels]
        for lot, (bottom, top) in zip(lots, pairwise(heights), strict=True):
            layer = _path([(0, bottom + 2), (0, top)])
            for x in range(0, WIDTH, 20):
                layer.cubicTo(x + 7, top - 4, x + 13, top + 4, x + 20, top)
            layer.lineTo(WIDTH, bottom + 2)
            self._painter.fillPath(layer.intersected(self._hollow), QColor(_WATER[lot.nature]))
        natures = {lot.nature for lot in lots}
        if Nature.CURSED in natures:
            self._fumes()
        elif Nature.HOLY in natures:
            self._radiance()

    def _radiance(self) -> None:
        centre = QPointF(_MIDDLE, self._rim - 6)
        glow, light = QRadialGradient(centre, 48), QColor("#F2C14E")
        for stop, alpha in ((0, 130), (1, 0)):
            light.setAlpha(alpha)
            glow.setColorAt(stop, light)
        self._painter.fillRect(QRectF(_MIDDLE - 48, centre.y() - 48, 96, 48), glow)
        for dx, rise, size in ((0, 28, 10), (-24, 15, 6), (25, 19, 5)):
            self._sparkle(_MIDDLE + dx, centre.y() - rise, size)

    def _fumes(self) -> None:
        self._ink(Nature.CURSED)
        for dx, rise in ((-20, 26), (0, 38), (20, 26)):
            x, y = _MIDDLE + dx, self._rim - 10
            wisp = _path([(x, y)])
            wisp.cubicTo(x + 13, y - rise / 3, x - 13, y - 2 * rise / 3, x, y - rise)
            self._painter.strokePath(wisp, self._painter.pen())

    def _containers(self, lots: Sequence[Batch]) -> None:
        """A few of them, on the ground to either side."""
        natures = [lot.nature for lot in lots for _ in range(min(lot.vials, _MOST_DRAWN))]
        spots = (268, 253, 238, 62, 47, 32, 282, 18)
        outline = ((-2, -22), (-2, -14), (-6, -9), (-6, 0), (6, 0), (6, -9), (2, -14), (2, -22))
        for x, nature in zip(spots, natures, strict=False):
            self._ink(nature, 0.12)
            self._painter.drawPath(_path([(x + dx, _GROUND + 2 + dy) for dx, dy in outline]))
            self._painter.drawRoundedRect(QRectF(x - 3.5, _GROUND - 23, 7, 3), 1, 1)
            self._mark(nature, x, _GROUND - 4, 3.5)
