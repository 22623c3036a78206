"""The next four weeks at a glance, beside everything that is due."""

from itertools import zip_longest
from textwrap import shorten

from PySide6.QtWidgets import QGridLayout, QLabel

from companion.campaign.core.due import Due, dues
from companion.rules.core.calendar import DAY, MOON, Time, show_day, sunrise
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.due import DueView
from companion.ui.core.widgets.layout import SPRING, Card, column, panel, row
from companion.ui.core.widgets.marks import secret_mark, show_moon
from companion.ui.core.widgets.text import ElidedLabel, explain, glyph, label, set_tone

MOST_LETTERS, MOST_LINES = 32, 3


class Day:
    """One square of the calendar."""

    def __init__(self, today: bool) -> None:
        self._date = ElidedLabel("", "small", "accent" if today else "muted")
        self._alone = label("", "small", wrap=True)  # one thing may run to several lines
        self._lines = [ElidedLabel("", "small") for _ in range(MOST_LINES)]
        self._payments = ElidedLabel("", "small", "gold")
        self._moon, self._eye = glyph("moon-new", size=14), secret_mark()
        words = self._date, self._alone, *self._lines, self._payments
        marks = row(self._moon, SPRING, self._eye)
        self.box = panel(column(*words, SPRING, marks, gap=2, margin=GAP - 2), "well")
        for line in self._lines:  # or the window would grow to hold them all
            line.hide()

    def show(self, day: Time, due: list[Due], rules: Rulebook) -> None:
        self._date.setText(show_day(day, rules))
        notable = [one for one in due if not one.routine]
        alone = notable.pop() if len(notable) == 1 else None
        _write(self._alone, alone, MOST_LETTERS)
        for line, one in zip_longest(self._lines, notable[:MOST_LINES]):
            _write(line, one)
        routine = sum(one.routine for one in due)
        self._payments.setText(count(routine, "payment"))
        self._payments.setVisible(routine > 0)
        show_moon(self._moon, day, 14)
        self._moon.setVisible(day % (MOON // 4) == 0)
        self._eye.setVisible(any(one.secret for one in due))
        explain(self.box, "\n".join(one.words for one in due))


def _write(line: QLabel, due: Due | None, most: int = 0) -> None:
    words = due.words if due else ""
    line.setText(shorten(words, most, placeholder="…") if most else words)
    set_tone(line, "secret" if due and due.secret else "text")
    line.setVisible(due is not None)


class Calendar(View):
    """The Calendar page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._days = [Day(today=number == 0) for number in range(MOON // DAY)]
        grid = QGridLayout()
        grid.setSpacing(TIGHT)
        for number, day in enumerate(self._days):
            grid.addWidget(day.box, *divmod(number, 7))
            grid.setColumnStretch(number % 7, 1)
        grid.setContentsMargins(0, 0, 0, 0)
        self._month = panel(grid)
        due = Card("Due", (DueView(controller), 1))
        due.setFixedWidth(540)
        self.setLayout(row((Card("The next four weeks", (self._month, 1)), 1), due, gap=WIDE))

    def refresh(self) -> None:
        today, due = self.controller.ask(lambda reader: (sunrise(reader.now), dues(reader)))
        self._month.hide()  # or each line that appears would lay out the whole window again
        for day, box in zip(range(today, today + MOON, DAY), self._days, strict=True):
            that_day = [one for one in due if max(sunrise(one.at), today) == day]
            box.show(day, that_day, self.controller.rules)
        self._month.show()
