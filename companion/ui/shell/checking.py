"""File → Check the campaign, which does what `companion check` does."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.check import faults
from companion.refusal import Refusal
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.core.work import progress_runner

MOST_SHOWN = 8  # faults


def check_campaign(controller: Controller, parent: QWidget) -> Dialog | None:
    """Check the file and every balance, and return a dialog that says what was found."""
    campaign = controller.campaign
    try:
        found = progress_runner(campaign, parent, "Checking")(lambda: campaign.ask(faults))
    except Refusal as refusal:
        controller.refused.emit(str(refusal), None)
        return None
    if found:
        shown = [] if controller.watched else found[:MOST_SHOWN]  # a fault may name a secret
        advice = hint("File → Backups can bring back an earlier copy, and keeps this one too.")
        title = (
            "The campaign has a fault"
            if len(found) == 1
            else f"The campaign has {len(found):,} faults"
        )
        dialog = Dialog(parent, title, label("\n".join(shown), wrap=True), advice)
    else:
        words = "The file is whole, and every balance agrees with the ledger."
        dialog = Dialog(parent, "All is well", label(words, wrap=True))
    dialog.body.addLayout(row(SPRING, button("Close", dialog.accept, look="primary")))
    return dialog
