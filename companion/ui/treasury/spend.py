"""Spending, from a purse or from the fund."""

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.campaign.party.sheet import Sheet
from companion.campaign.treasury import purses
from companion.campaign.treasury.outlets import Outlay, handler_of, save_for, spend_on
from companion.rules.core.money import show_gp
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import EXPENSES
from companion.rules.treasury.prices import basket_for
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.widgets.actions import ActionBar, fields_in
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField
from companion.ui.core.widgets.layout import row, section
from companion.ui.core.widgets.people import Sharers
from companion.ui.treasury.outlets import SaveFields, SaveResults, outlet_options


class SpendPart(SheetPart):
    """The form that spends. On a character's sheet, and beside the list of purses."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._owner = PARTY
        self._outlet: DropDown[str] = DropDown("Kind of spending")
        self._outlet.changed.connect(self._ask_what_for)
        self._purpose = TextField("Spent on")
        self._amount = AmountField(controller, "Amount to spend")
        self._ordinary_first = Tick("Ordinary money first")
        self._sharers, self._dice = Sharers(controller), SaveFields()
        top = row((self._outlet, 1), self._amount)
        what = row((self._purpose, 1), self._ordinary_first)
        inside = section("Spend", top, what, self._sharers, self._dice)
        self.setLayout(inside)
        self._bar = ActionBar(controller, "Spend", self._plan, fields_in(self))
        self._bar.done.connect(self._spent)
        self._aftermath = SaveResults(controller)
        inside.addWidget(self._bar)
        inside.addWidget(self._aftermath)

    def applies(self, who: Sheet) -> bool:
        return who.status is not Status.DEAD

    def refresh(self, who: Sheet) -> None:
        self.show_purse(who.id)

    def show_purse(self, owner: int) -> None:
        if owner != self._owner:
            self._aftermath.show_outcome(None)
        self._owner = owner
        purse = self.controller.ask(lambda reader: reader.purse(owner))
        self._outlet.offer(o for o in outlet_options(self.controller) if owner or o[0] == EXPENSES)
        self._ask_what_for()
        two_kinds = self.controller.by_spending
        self._ordinary_first.setVisible(two_kinds and bool(purse.recovered and purse.ordinary))
        self._sharers.show_for(owner)
        self._bar.idle = (
            f"Holds {show_gp(purse.recovered)} recovered and {show_gp(purse.ordinary)} ordinary."
            if two_kinds
            else f"Holds {show_gp(purse.total)}."
        )
        self._bar.refresh()

    def _ask_what_for(self) -> None:
        handler = self.controller.ask(lambda reader: handler_of(reader, self._outlet.value))
        self._purpose.setPlaceholderText(handler.asks)
        self._purpose.suggest(
            self.controller.ask(lambda reader: handler.suggests(reader, self._owner))
        )

    def _plan(self) -> Action[object] | None:
        owner, outlet, purpose = self._owner, self._outlet.value, self._purpose.value
        unpriced = Outlay(owner, outlet, 0, purpose)
        save = self.controller.ask(lambda reader: save_for(reader, unpriced)) if owner else None
        self._dice.show_save(save)
        self._bar.rename("Spend and roll" if save else "Spend")
        amount, first = self._amount.value, self._ordinary_first.value
        if owner and outlet == EXPENSES and (order := basket_for(purpose, self.controller.rules)):
            amount = amount or order.cost
        if amount is None:
            return None
        if owner == PARTY:
            sharers = self._sharers.value
            return lambda tx: purses.spend_from_fund(
                tx, amount, purpose, sharers, ordinary_first=first
            )
        dice = self._dice.save.value, self._dice.mishap.value
        return lambda tx: spend_on(tx, Outlay(owner, outlet, amount, purpose, first, *dice))

    def _spent(self, outcome: Outcome[object]) -> None:
        self._purpose.value, self._amount.value, self._ordinary_first.value = "", None, False
        self._dice.save.value = self._dice.mishap.value = None
        self._aftermath.show_outcome(outcome)
