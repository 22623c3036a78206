"""The Downtime and shop page."""

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    divider,
    row,
    scrolling,
)
from companion.ui.core.widgets.text import button
from companion.ui.core.widgets.widths import FORM_WIDTH
from companion.ui.treasury.outlets import SaveResults
from companion.ui.treasury.spending.messages import Messages
from companion.ui.treasury.spending.shop import Shop


class Town(View):
    """The players' messages. Beside them is the chosen line, or with no line the shop."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._messages = messages = Messages(controller, lines=4)
        self._bar = ActionBar(
            controller, "Pay for it all", messages.plan, [messages], "Nothing to pay for yet."
        )
        self._bar.done.connect(self._booked)
        messages.text.changed.connect(self._follow)
        messages.grid.clicked.connect(self._follow)
        left = Card("Downtime", messages.text, (messages.grid, 1), divider(), self._bar)
        left.subtitle.setText("Paste the players' messages")

        self._shop, self._aftermath = Shop(controller), SaveResults(controller)
        inside = column(messages.editor, (messages.totals, 9), self._aftermath, SPRING)
        back = button("Back to the shop", lambda: self._show_beside(""), look="link")
        self._line = Card("Line", (scrolling(inside), 1), tools=[back])
        sides = [(between(side, 380, FORM_WIDTH), 2) for side in (self._line, self._shop)]
        self.setLayout(row((left, 3), *sides, gap=WIDE))
        self._line.hide()

    def refresh(self) -> None:
        self._messages.refresh()
        self._bar.refresh()

    def reveal(self, place: Place) -> None:
        if place.page == "shop":
            self._show_beside("")
            self._shop.reveal(place)

    def _show_beside(self, title: str) -> None:
        """Show the line's card under that title, or with no title the shop."""
        self._line.title.setText(title)
        hidden, shown = (self._shop, self._line) if title else (self._line, self._shop)
        hidden.hide()
        shown.show()

    def _follow(self) -> None:
        pasted = bool(self._messages.requests)
        self._aftermath.show_outcome(None)
        self._messages.totals.setVisible(pasted)
        self._show_beside("This line" if pasted else "")

    def _booked(self, outcome: Outcome[object]) -> None:
        self._messages.clear()
        if any(line.context.rolls for line in outcome.lines()):
            self._aftermath.show_outcome(outcome)
            self._show_beside("What happened")
