"""Paying for research out of a purse."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.research import funding
from companion.campaign.treasury.outlets import Outlay, outlet_save
from companion.rules.core.money import Money
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.fields import AmountField
from companion.ui.core.widgets.layout import column, form, panel, row
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import hint
from companion.ui.research.choosing import CasterChoice


class OutlayFields(QWidget):
    """An amount from the purse, with the odds of the save if there is one."""

    def __init__(
        self,
        controller: Controller,
        *above: QWidget,
        amount: Money | None = None,
        saves: bool = True,
    ) -> None:
        super().__init__()
        self._controller, self._saves = controller, saves
        self._amount = AmountField(controller, "Amount", amount)
        self._first = Tick("Ordinary money first")
        self._odds, self._dice = Odds(), RealDice(hint="d20 to save")
        self._mishap = RealDice("Real dice for a mishap", "for a mishap")
        self._save = panel(row((self._odds, 1), self._dice, self._mishap))
        fields = form(*above, self._amount, self._first)
        self.setLayout(column(fields, self._save))
        fields.setRowVisible(self._first, controller.by_spending)

    def outlay(self, person_id: int) -> Outlay | None:
        save = self._controller.ask(lambda reader: outlet_save(reader, person_id, funding.RESEARCH))
        self._save.setVisible(self._saves and save is not None)
        if save:
            self._odds.show_odds(save.words, save.chance, save.reasons)
        if (amount := self._amount.value) is None:
            return None
        return Outlay(
            person_id,
            funding.RESEARCH,
            amount,
            ordinary_first=self._first.value,
            typed_save=self._dice.value,
            typed_mishap=self._mishap.value,
        )


def fill_pool(controller: Controller, parent: QWidget, person_id: int | None) -> None:
    """Open the dialog that pays into a pool."""
    who = CasterChoice(controller, person_id)
    fields = OutlayFields(controller, who)

    def plan() -> Action[object] | None:
        outlay = fields.outlay(who.person_id)
        return (lambda tx: funding.fill_pool(tx, outlay)) if outlay else None

    now = "It earns XP now, and later" if controller.by_spending else "It later"
    words = hint(f"{now} buys steps of any spell. It never comes back out.")
    ActionDialog(
        controller, parent, "Add gold to the research pool", "Pay", plan, words, fields, width=580
    ).open()
