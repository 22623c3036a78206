"""The downtime grid as a card of "Record session"."""

from collections.abc import Mapping, Sequence

from companion.campaign.core.tx import Action
from companion.campaign.party.people import PersonSummary
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.grid import TWO_LINES
from companion.ui.core.widgets.layout import column, panel, row
from companion.ui.treasury.spending.messages import Messages

_MOST_ROWS_SHOWN = 6


class DowntimeStep(RecordStep):
    """The card for spending that is already known."""

    title = "Spending already known"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._messages = messages = Messages(controller, lines=2)
        self._beside = panel(row((messages.editor, 1), (messages.totals, 1), gap=WIDE))
        messages.changed.connect(self._fit)
        messages.changed.connect(self.changed)
        self.setLayout(column(messages.text, messages.grid, self._beside))

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._messages.refresh()
        self._fit()

    def writing(self) -> dict[str, str]:
        return {"spending": self._messages.text.value}

    def take_up(self, writing: Mapping[str, str]) -> None:
        self._messages.text.setPlainText(writing.get("spending", ""))

    def after(self) -> Action[object] | None:
        return self._messages.plan()

    def _fit(self) -> None:
        grid, rows = self._messages.grid, min(len(self._messages.requests), _MOST_ROWS_SHOWN)
        grid.setVisible(bool(rows))
        self._beside.setVisible(bool(rows))
        grid.setFixedHeight(grid.horizontalHeader().sizeHint().height() + rows * TWO_LINES + 2)
