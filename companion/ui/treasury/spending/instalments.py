"""Paying toward the chosen stronghold or goal."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import instalments
from companion.campaign.treasury.deposits import Savings, savings
from companion.campaign.treasury.outlets import Outlay
from companion.campaign.treasury.undertakings import UndertakingView
from companion.rules.core.money import show_gp
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionBar, fields_in
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField
from companion.ui.core.widgets.layout import row, section
from companion.ui.core.widgets.people import FUND, Sharers, options


def _payers(reader: Reader, undertaking_id: int) -> list[tuple[int | Savings, str]]:
    banked = [
        (saved, f"{saved.owner}'s deposit, {show_gp(saved.amount)}")
        for saved in savings(reader)
        if any(one.id == undertaking_id for one in instalments.banked_for(reader, saved))
    ]
    return [*banked, *options(everyone(reader)), FUND]


class Instalment(QWidget):
    """The form that pays toward an undertaking."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._plan: UndertakingView | None = None
        self._payer: DropDown[int | Savings] = DropDown("Paid by")
        self._amount, self._sharers = AmountField(controller, "Amount to pay"), Sharers(controller)
        inside = section("Pay toward it", row((self._payer, 1), self._amount), self._sharers)
        self.setLayout(inside)
        self._bar = ActionBar(
            controller, "Pay", self._payment, fields_in(self), "Say how much is paid."
        )
        self._bar.done.connect(self._amount.clear)
        inside.addWidget(self._bar)

    def show_plan(self, plan: UndertakingView) -> None:
        another, self._plan = self._plan is None or self._plan.id != plan.id, plan
        payers = self._controller.ask(lambda reader: _payers(reader, plan.id))
        lost = not another and self._payer.value not in dict(payers)
        self._payer.offer(payers)
        if another or lost:
            self._payer.value = plan.owner_id
        self._bar.refresh()

    def _payment(self) -> Action[object] | None:
        if (plan := self._plan) is None:
            return None
        payer = self._payer.value
        self._sharers.show_for(payer)
        amount, sharers = self._amount.value, self._sharers.value
        if amount is None:
            return None
        if isinstance(payer, Savings):
            return lambda tx: instalments.pay_from_deposit(tx, plan.id, payer, amount)
        outlay = Outlay(payer, plan.outlet, amount)
        return lambda tx: instalments.pay_toward(tx, plan.id, outlay, sharers)
