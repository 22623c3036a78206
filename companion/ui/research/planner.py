"""The cost and time of research, for each of the five chances that gold can buy."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from companion.campaign.research.project_views import ProjectView
from companion.refusal import Refusal
from companion.rules.core.calendar import MOON, days_between, show_day, sunrise
from companion.rules.core.money import GP, show_gp
from companion.rules.core.words import percent
from companion.rules.research.planner import HOLDS, chance_within, expected
from companion.rules.research.steps import STEPS
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE, Tone, colour, font
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.fields import AmountField
from companion.ui.core.widgets.layout import SPRING, Card, row
from companion.ui.core.widgets.text import ElidedLabel, explain, label, set_tone

_FIRST_LOOK = 3 * MOON
_THICKNESS = 14
_PURPOSE = "Cheap or quick? The average cost and time, if gold buys this chance before each try."


class _Gauge(QWidget):
    """A bar, with its figure and perhaps a word of praise at its end."""

    def __init__(self, name: str, tone: Tone, room: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(_THICKNESS + 2)
        self._tone, self._room = tone, room
        self._share, self._figure, self._praise = 0.0, "", ""

    def show_figure(self, share: Fraction, figure: str, praise: str = "", tip: str = "") -> None:
        self._share, self._figure, self._praise = float(share), figure, praise
        self.setAccessibleDescription(f"{figure} {praise}".strip())
        explain(self, tip).update()

    def paintEvent(self, event: QPaintEvent) -> None:
        length = self._share * max(0, self.width() - self._room)
        words = QRectF(self.rect()).adjusted(length + GAP * bool(length), 0, 0, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(self._tone))
            top = (self.height() - _THICKNESS) / 2
            painter.drawRoundedRect(QRectF(0, top, length, _THICKNESS), 3, 3)
            painter.setPen(colour("text"))
            painter.setFont(font(12))
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self._figure)
            words.adjust(painter.fontMetrics().horizontalAdvance(self._figure) + GAP, 0, 0, 0)
            painter.setPen(colour("good"))
            painter.setFont(font(12, strong=True))
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self._praise)


class PlannerCard(Card):
    """The expected cost and time of each policy."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._bench: ProjectView | None = None
        self._date = GameDateField(controller, "Wanted by")
        self._date.setMaximumWidth(300)
        self._means = AmountField(controller, "Gold to hand")
        explain(self._means, "Leave it empty for what the caster has in the purse and the pool.")
        self._words = ElidedLabel()
        self._by = ElidedLabel(look="section")
        table = QGridLayout()
        table.setHorizontalSpacing(WIDE)
        table.setVerticalSpacing(0)
        titles = [label(title, "section") for title in ("Chance", "Gold still to pay", "Days")]
        for number, (title, stretch) in enumerate(
            zip([*titles, self._by], (0, 5, 4, 4), strict=True)
        ):
            table.addWidget(title, 0, number)
            table.setColumnStretch(number, stretch)
        table.setColumnMinimumWidth(0, 60)
        table.setContentsMargins(0, TIGHT, 0, 0)
        self._gold, self._days, self._chance = {}, {}, {}
        for hold in HOLDS:
            name = percent(Fraction(hold, STEPS))
            self._gold[hold] = _Gauge(f"Gold at {name}", "gold", 124)
            self._days[hold] = _Gauge(f"Days at {name}", "muted", 96)
            self._chance[hold] = _Gauge(f"Chance in time at {name}", "good", 96)
            line = (label(name, "strong"), self._gold[hold], self._days[hold], self._chance[hold])
            for number, widget in enumerate(line):
                table.addWidget(widget, hold, number)
            table.setRowStretch(hold, 1)
        by, having = label("Wanted by", tone="muted"), label("with", tone="muted")
        wanted = row(by, self._date, having, self._means, SPRING)
        super().__init__("", self._words, (table, 1), wanted)
        self.body.setSpacing(GAP - 2)
        self._date.changed.connect(self._show_chances)
        self._means.changed.connect(self._show_chances)

    def show_bench(self, project: ProjectView) -> None:
        if self._bench is None or self._bench.now != project.now:
            self._keep_date_ahead(project)
        if self._bench and self._bench.person_id != project.person_id:
            self._means.value = None
        self._bench = project
        self._means.setPlaceholderText(show_gp(project.purse + project.pool))
        plans = {hold: expected(project.outlook, hold) for hold in HOLDS}
        golds, days = zip(*plans.values(), strict=True)
        # Of equals, the one that does better on the other count.
        cheapest = min(plans, key=lambda hold: plans[hold])
        quickest = min(plans, key=lambda hold: plans[hold][::-1])
        for hold, plan in plans.items():
            first = f"Topping up now takes {show_gp(project.ready.short_of(hold))}."
            self._gold[hold].show_figure(
                plan.gold / (max(golds) or 1),
                f"{round(plan.gold / GP):,}",
                ("cheapest" if hold == cheapest else ""),
                f"{show_gp(round(plan.gold))} more, on average. {first}",
            )
            self._days[hold].show_figure(
                plan.days / (max(days) or 1),
                f"{round(plan.days):,}",
                ("quickest" if hold == quickest else ""),
                f"{float(plan.days):,.2f} days on average, not counting days adventuring.",
            )
        self._show_chances()

    def _keep_date_ahead(self, project: ProjectView) -> None:
        try:
            passed = self._date.value <= project.now
        except Refusal:
            passed = True
        if passed:
            self._date.value = sunrise(project.now) + _FIRST_LOOK

    def _show_chances(self) -> None:
        if (project := self._bench) is None:
            return
        try:
            means = project.purse + project.pool if self._means.value is None else self._means.value
            days = days_between(project.now, self._date.value)
            chances = {hold: chance_within(project.outlook, hold, days, means) for hold in HOLDS}
            title = f"Chance by {show_day(self._date.value, self._controller.rules)}"
            complaint = ""
        except Refusal as refusal:
            chances, title, complaint = {}, "", str(refusal)
        self._words.setText(complaint or _PURPOSE)
        set_tone(self._words, "bad" if complaint else "muted")
        self._by.setText(title.upper())
        tip = (
            f"Topping up only as far as the gold to hand goes. {project.caster} has "
            f"{show_gp(project.purse)} in the purse and {show_gp(project.pool)} in the pool."
        )
        explain(self._by, tip)
        for hold, gauge in self._chance.items():
            chance = chances.get(hold, Fraction())
            surest = chance == max(chances.values(), default=0) > min(chances.values(), default=0)
            gauge.show_figure(
                chance, percent(chance) if chances else "", ("surest" if surest else ""), tip
            )
