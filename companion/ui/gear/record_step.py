"""The supplies used at the table, in "Record session"."""

from collections.abc import Sequence

from companion.campaign.core.tx import Action
from companion.campaign.gear.supplies import use_supplies
from companion.campaign.party.people import PersonSummary
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import column
from companion.ui.core.widgets.text import explain


class SuppliesUsed(RecordStep):
    """The card that counts down torches, arrows and the like."""

    title = "Supplies used"
    rare = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._party: list[int] = []
        self._line = TextField("Supplies used", hint="6 torches, 12 arrows (Wren)")
        explain(self._line, "With no name in brackets, they come from whoever has most.")
        self._line.changed.connect(self.changed)
        self.setLayout(column(self._line))

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._party = [person.id for person in party]

    def during(self) -> Action[object] | None:
        words, party = self._line.value, self._party
        return (lambda tx: use_supplies(tx, words, party)) if words.strip() else None
