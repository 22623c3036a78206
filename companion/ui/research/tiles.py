"""A project's five steps, as tiles to click."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from companion.campaign.research.project_views import AidStep, ProjectView
from companion.rules.core.money import show_gp
from companion.rules.research.steps import STEPS, Takes
from companion.ui.core.theme import GAP, WIDE, Tone, colour, font, picture
from companion.ui.core.widgets.layout import row
from companion.ui.core.widgets.marks import BAR, paint_bar
from companion.ui.core.widgets.text import explain

_HEIGHT, _ICON, _LINE = 100, 24, 20
_COINS = "circle-multiple"
_ICONS = {
    Takes.ITEM: "hammer-wrench",
    Takes.CREATURE: "knife",
    Takes.BOOK: "book-open-variant",
    Takes.SOULS: "skull-outline",
    Takes.SELF: "water",
    Takes.APPRENTICES: "account-multiple",
    Takes.MIND: "brain",
    Takes.GIFT: "emoticon-devil-outline",
    Takes.ACCESS: "pillar",
}
_OWN_ICONS = {"library": "bookshelf", "scripture": "script-text-outline", "secret_rites": "candle"}


@dataclass(frozen=True)
class Step:
    """What one tile shows. `paid` is how far a step of gold has got, if it is not whole."""

    title: str = "Add gold or an aid"
    note: str = ""
    icon: str = "plus"
    tone: Tone = "muted"
    paid: float | None = None
    aid: AidStep | None = None

    @property
    def whole(self) -> bool:
        return self.tone != "muted" and self.paid is None


def steps_of(project: ProjectView) -> list[Step]:
    """A project's steps.

    Gold, then aids in the order added, so that a failure takes the last whole tile.
    """
    ready = project.ready
    gold = Step("Gold", show_gp(ready.price), _COINS, "gold")
    steps = [gold] * min(ready.gold_steps, max(1, STEPS - ready.aids))
    for aid in project.aids:
        icon = _OWN_ICONS.get(aid.key, _ICONS[aid.takes])
        steps.append(Step(aid.label, aid.source, icon, "good", aid=aid))
    if part := ready.gold % ready.price:
        needs = f"needs {show_gp(ready.next_step_needs)}"
        steps.append(Step(show_gp(part), needs, _COINS, "gold", part / ready.price))
    empty = Step() if project.outlook.roll_in is None else Step("Empty", icon="dots-horizontal")
    return (steps + [empty] * STEPS)[:STEPS]


class _StepTile(QAbstractButton):
    """One step, as a button."""

    def __init__(self) -> None:
        super().__init__()
        self.step = Step()
        self.setFixedHeight(_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_step(self, step: Step) -> None:
        self.step = step
        self.setAccessibleName(step.title)
        self.setAccessibleDescription(step.note)
        explain(self, step.note and f"{step.title}: {step.note}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step, area = self.step, QRectF(self.rect())
        edge: Tone = "line" if step.tone == "muted" else step.tone
        dashes = Qt.PenStyle.SolidLine if step.paid is None else Qt.PenStyle.DashLine
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pointed_at = self.hasFocus() or self.underMouse()
            painter.setPen(QPen(colour("accent" if pointed_at else edge), 1, dashes))
            painter.setBrush(colour("page" if step.whole else "card"))
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            icon = picture(step.icon, step.tone, _ICON)
            painter.drawPixmap((self.width() - _ICON) // 2, 14, icon)
            line = QRectF(GAP, 45, area.width() - 2 * GAP, _LINE)
            painter.setFont(font(strong=step.tone != "muted"))
            _centre(painter, line, step.title, "muted" if step.tone == "muted" else "text")
            painter.setFont(font(12))
            _centre(painter, line.translated(0, _LINE), step.note, "muted")
            if step.paid is not None:
                bar = QRectF(WIDE, _HEIGHT - 2 * BAR, area.width() - 2 * WIDE, BAR - 2)
                paint_bar(painter, bar, step.paid, "gold")


def _centre(painter: QPainter, line: QRectF, text: str, tone: Tone) -> None:
    painter.setPen(colour(tone))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(line.width()))
    painter.drawText(line, Qt.AlignmentFlag.AlignCenter, shown)


class StepTiles(QWidget):
    """The row of five tiles."""

    picked = Signal(object)  # a Step

    def __init__(self) -> None:
        super().__init__()
        self._tiles = [self._tile() for _ in range(STEPS)]
        self.setLayout(row(*((tile, 1) for tile in self._tiles)))

    def _tile(self) -> _StepTile:
        tile = _StepTile()
        tile.clicked.connect(lambda: self.picked.emit(tile.step))
        return tile

    def show_bench(self, project: ProjectView) -> None:
        for tile, step in zip(self._tiles, steps_of(project), strict=True):
            tile.show_step(step)
