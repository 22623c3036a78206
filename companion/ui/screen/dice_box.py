"""Any dice at all, with their odds drawn."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from companion.campaign.screen.rolls import roll_dice
from companion.refusal import Refusal
from companion.rules.core.dice import bounds, distribution, mean
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.words import percent
from companion.ui.core.controller import Controller
from companion.ui.core.theme import colour, font
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import Card, row
from companion.ui.core.widgets.text import button, explain, label, set_tone

MOST_BARS = 60
_AXIS = 16


class _OddsChart(QWidget):
    """A bar for each result, or for each run of results where there are many."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Odds of each result")
        self.setFixedHeight(96)
        self.setMouseTracking(True)
        self._bars: list[tuple[int, int, float]] = []  # from, to, chance
        self._marked: int | None = None

    def show_odds(self, odds: Sequence[tuple[int, Fraction]], marked: int | None = None) -> None:
        size = ceil(len(odds) / MOST_BARS) or 1
        runs = (odds[at : at + size] for at in range(0, len(odds), size))
        self._bars = [(run[0][0], run[-1][0], sum(float(p) for _, p in run)) for run in runs]
        self._marked = marked
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        number = int(event.position().x() / self.width() * len(self._bars))
        if 0 <= number < len(self._bars):
            low, high, share = self._bars[number]
            results = f"{low:,}" if low == high else f"{low:,} to {high:,}"
            or_more = sum(bar[2] for bar in self._bars[number:])
            explain(self, f"{results}: {percent(share)}\n{low:,} or more: {percent(or_more)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        width, floor = self.width() / len(self._bars), self.height() - _AXIS
        tallest = max(share for *_, share in self._bars)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (low, high, share) in enumerate(self._bars):
                height = max(share / tallest * floor, 1)
                rolled = self._marked is not None and low <= self._marked <= high
                bar = QRectF(number * width, floor - height, width * 0.86, height)
                painter.fillRect(bar, colour("accent" if rolled else "gold"))
            painter.setFont(font(11))
            painter.setPen(colour("muted"))
            axis = QRectF(0, floor + 2, self.width(), _AXIS)
            painter.drawText(axis, f"{self._bars[0][0]:,}")
            painter.drawText(axis, Qt.AlignmentFlag.AlignRight, f"{self._bars[-1][1]:,}")


class DiceBox(Card):
    """The card that rolls any dice."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._dice = TextField("Dice", "3d6", "2d6, d%, 4d6kh3, 3-18")
        self._roll = button("Roll", self._throw, look="primary")
        self._chart, self._words = _OddsChart(), label(look="small", wrap=True)
        self._result = label(look="figure", tone="accent")
        fields = row((self._dice, 1), self._roll)
        super().__init__("Dice box", fields, self._chart, self._words, tools=[self._result])
        self._dice.changed.connect(self._show_odds)
        self._dice.returnPressed.connect(self._roll.click)
        self._show_odds()

    def _show_odds(self, rolled: int | None = None) -> None:
        odds: Sequence[tuple[int, Fraction]] = ()
        dice, words = None, "Type any dice to see their odds."
        try:
            if self._dice.value.strip():
                dice = read_dice(self._dice.value)
                odds, (low, high) = distribution(dice), bounds(dice)
                words = f"From {low:,} to {high:,}, and {float(mean(dice)):,.2f} on average."
        except Refusal as refusal:
            words = str(refusal) + (" They can still be rolled." if dice is not None else "")
        set_tone(self._words, "bad" if dice is None and self._dice.value.strip() else "muted")
        self._words.setText(words)
        self._chart.show_odds(odds, rolled)
        self._result.setText("" if rolled is None else f"{rolled:,}")
        self._roll.setEnabled(dice is not None)

    def _throw(self) -> None:
        dice = self._dice.value
        if outcome := self._controller.attempt(lambda tx: roll_dice(tx, dice)):
            self._show_odds(outcome.value)
