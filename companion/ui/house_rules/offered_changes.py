"""The changes that a newer version offers to the campaign's rules."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.house_rules.changes import offered_changes, take_offered_changes
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.layout import SPRING, column, scrolling
from companion.ui.core.widgets.text import hint, label

MOST_LISTED = 12  # changes to one table


class OfferedChangesDialog(ActionDialog):
    """Each changed rule with what would change, and a tick to take it."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._ticks: dict[str, Tick] = {}
        listed = column()
        for rule, _, changes in offered_changes(controller.rules):
            self._ticks[rule.key] = tick = Tick(rule.label)
            tick.value = True
            more = [f"And {len(changes) - MOST_LISTED:,} more"] if changes[MOST_LISTED:] else []
            words = label("\n".join([*changes[:MOST_LISTED], *more]), "small", "muted", wrap=True)
            listed.addLayout(column(tick, words, gap=0))
        about = hint(
            "Ticked rules change from now on, and your own edits to them stand. "
            "The others stay as they are, and are not offered again."
        )
        pieces = about, (scrolling(column(listed, SPRING)), 1)
        title = "Changes in this version"
        super().__init__(controller, parent, title, "Apply", self._plan, *pieces, width=620)
        self.resize(620, 480)

    def _plan(self) -> Action[object]:
        taken = [key for key, tick in self._ticks.items() if tick.value]
        return partial(take_offered_changes, taken=taken)
