"""The planner's chart: a bar of holy, plain and cursed for each way to spread the rituals."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from companion.rules.core.words import count, percent
from companion.rules.holy_water.plans import Days, worth
from companion.rules.holy_water.rituals import Chances, Nature
from companion.ui.core.theme import TIGHT, WIDE, colour
from companion.ui.core.widgets.layout import SPRING, column, row
from companion.ui.core.widgets.marks import SecretPill
from companion.ui.core.widgets.text import ElidedLabel, button, explain, label
from companion.ui.holy_water.natures import TONES, in_words

MOST_DAYS = 4


class Spread(NamedTuple):
    """One way to spread the rituals, with its odds."""

    days: Days
    believed: Chances
    truth: Chances | None  # only where it differs


class _Shares(QWidget):
    """A bar in three colours."""

    def __init__(self) -> None:
        super().__init__()
        self.chances: Chances = {}
        self.setFixedHeight(14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            whole, left = QPainterPath(), 0.0
            whole.addRoundedRect(QRectF(self.rect()), 4, 4)
            painter.setClipPath(whole)
            for nature, share in self.chances.items():
                width = self.width() * float(share)
                tone = colour("track" if nature is Nature.PLAIN else TONES[nature])
                painter.fillRect(QRectF(left, 0, width, self.height()), tone)
                left += width


class _SpreadLine:
    """One spread's row of the chart."""

    def __init__(self, days: int) -> None:
        self.button = button(count(days, "day"))
        self.button.setCheckable(True)
        self._order, self._best = (
            ElidedLabel(look="small", tone="muted"),
            label("", "strong", "good"),
        )
        self._truth, self._bar = SecretPill(), _Shares()
        self._figures = {nature: label("", "strong", TONES[nature]) for nature in Nature}
        for figure in self._figures.values():
            figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        middle = QWidget()
        middle.setLayout(
            column(row(self._order, self._best, SPRING, self._truth), self._bar, gap=3)
        )
        self.widgets = [self.button, middle, *self._figures.values()]

    def show_spread(self, spread: Spread | None, best: bool) -> None:
        for widget in self.widgets:
            widget.setVisible(spread is not None)
        truth = spread.truth if spread else None
        self._truth.show_secret(f"truly {in_words(truth)}" if truth else None)
        if spread:
            order = "  →  ".join(", ".join(day) for day in spread.days)
            self._order.setText(order.capitalize())
            self._best.setText("best" if best else "")
            self._bar.chances = spread.believed
            self._bar.update()
            for nature, share in spread.believed.items():
                self._figures[nature].setText(percent(share))
                explain(self._figures[nature], f"{float(share):.2%} {nature}")


class Spreads(QWidget):
    """The chart of spreads. `value` is the chosen way. Given new ways, it chooses the best."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._spreads: Sequence[Spread] = ()
        self._lines = [_SpreadLine(days) for days in range(1, MOST_DAYS + 1)]
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.changed)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(WIDE)
        grid.setVerticalSpacing(TIGHT)
        grid.setColumnStretch(1, 1)
        for place, title in enumerate(("Over", "Each day's rituals", *Nature)):
            side = Qt.AlignmentFlag.AlignRight if place > 1 else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(label(title, "section"), 0, place, side)
        for number, line in enumerate(self._lines):
            self._group.addButton(line.button, number)
            for place, widget in enumerate(line.widgets):
                grid.addWidget(widget, number + 1, place)

    def show_spreads(self, spreads: Sequence[Spread]) -> None:
        same = [one[:2] for one in spreads] == [one[:2] for one in self._spreads]
        self._spreads = spreads
        best = max(spreads, key=lambda one: worth(one.believed), default=None)
        for number, line in enumerate(self._lines):
            spread = spreads[number] if number < len(spreads) else None
            line.show_spread(spread, spread is best and len(spreads) > 1)
            if spread and spread is best and not same:
                line.button.setChecked(True)

    @property
    def value(self) -> Days:
        return self._spreads[self._group.checkedId()].days
