"""What waits and what is coming."""

from companion.campaign.core.due import Due, dues
from companion.rules.core.calendar import Time, days_between, show_day
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import column, row
from companion.ui.core.widgets.text import button, hint


def when_cell(at: Time, now: Time) -> Cell:
    """How long it is until something falls due."""
    if at <= now:
        return Cell("waiting", tone="accent", strong=True)
    days = days_between(now, at)
    return Cell(f"in {count(days, 'day')}" if days else "at sunset", tone="muted")


class DueView(View):
    """The Due list, with a way to each line's page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._now = 0
        self._list = Grid[Due](
            "Due",
            [
                Column(
                    "Date", lambda due: Cell(show_day(due.at, controller.rules), tone="muted"), 96
                ),
                Column(
                    "What",
                    lambda due: Cell(due.words, secret=due.secret, strong=due.at <= self._now),
                ),
                Column("When", lambda due: when_cell(due.at, self._now), 100, right=True),
            ],
            row_height=TWO_LINES,
            empty="Nothing is waiting, and nothing is coming up.",
        )
        self._list.opened.connect(self._go)
        self._button = button("Go to it", self._go, "arrow-right")
        words = hint("Payments are booked as the clock passes them. Rolls wait here for you.")
        self.setLayout(column((self._list, 1), row((words, 1), self._button)))

    def refresh(self) -> None:
        self._now, rows = self.controller.ask(lambda reader: (reader.now, dues(reader)))
        self._list.show_rows(rows)
        self._button.setEnabled(bool(rows))

    def _go(self) -> None:
        if due := self._list.chosen:
            self.controller.go(due.place)
