"""The downtime grid, in the Treasury and in "Record session"."""

from collections.abc import Sequence

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.campaign.party.people import PersonSummary
from companion.ui.core.controller import Controller, View
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.grid import TWO_LINES
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, panel, row, scrolling
from companion.ui.core.widgets.text import hint
from companion.ui.treasury.outlets import SaveResults
from companion.ui.treasury.spending.messages import Messages

_HOW = (
    "Paste what the players sent, as they sent it: a name, then amounts with what they are for. "
    "A bare number is gold, and the start of a name is enough.\n\n"
    "Click a line to mend it. Nothing is booked until every line is right, "
    "and one undo takes it all back."
)
_MOST_ROWS_SHOWN = 6


class DowntimePage(View):
    """The Downtime page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._messages = messages = Messages(controller, lines=5)
        self._how, self._aftermath = hint(_HOW), SaveResults(controller)
        self._bar = ActionBar(
            controller, "Book it all", messages.plan, [messages], "Nothing to book yet."
        )
        self._bar.done.connect(self._booked)
        messages.text.changed.connect(self._follow)
        left = Card("Downtime", messages.text, (messages.grid, 1))
        left.subtitle.setText("Paste the players' messages")
        inside = column(self._how, messages.mender, (messages.totals, 9), self._aftermath, SPRING)
        self._card = Card("How it works", (scrolling(inside), 1), divider(), self._bar)
        self._card.setFixedWidth(440)
        messages.totals.hide()
        self.setLayout(row((left, 1), self._card, gap=WIDE))

    def refresh(self) -> None:
        self._messages.refresh()
        self._bar.refresh()

    def _follow(self) -> None:
        pasted = bool(self._messages.requests)
        self._aftermath.show_outcome(None)
        self._how.setVisible(not pasted)
        self._messages.totals.setVisible(pasted)
        self._card.title.setText("This line" if pasted else "How it works")

    def _booked(self, outcome: Outcome[object]) -> None:
        self._messages.clear()
        if any(line.context.rolls for line in outcome.lines()):
            self._aftermath.show_outcome(outcome)
            self._how.hide()
            self._card.title.setText("What came of it")


class DowntimeStep(RecordStep):
    """The card for spending that is already known."""

    title = "Spending already known"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._messages = messages = Messages(controller, lines=2)
        self._beside = panel(row((messages.mender, 1), (messages.totals, 1), gap=WIDE))
        messages.changed.connect(self._fit)
        messages.changed.connect(self.changed)
        self.setLayout(column(messages.text, messages.grid, self._beside))

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._messages.refresh()
        self._fit()

    def after(self) -> Action[object] | None:
        return self._messages.plan()

    def _fit(self) -> None:
        grid, rows = self._messages.grid, min(len(self._messages.requests), _MOST_ROWS_SHOWN)
        grid.setVisible(bool(rows))
        self._beside.setVisible(bool(rows))
        grid.setFixedHeight(grid.horizontalHeader().sizeHint().height() + rows * TWO_LINES + 2)
