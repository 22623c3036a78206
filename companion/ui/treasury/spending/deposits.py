"""Money with the moneychanger: banking it, buying the thing, or taking it back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import deposits, instalments
from companion.campaign.treasury.deposits import Savings
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.words import capitalised
from companion.rules.treasury.experience import BANKING
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.mixed_list import Kind, MixedList
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, hint
from companion.ui.treasury.sum_card import SumCard

_BANKING = "Banked money earns its XP at once, with the saver's bonus."
_BUYING = "Paying for the thing that was saved for earns no more XP."
_WITHDRAWING = (
    "Money taken out for anything else comes back as ordinary money, and its XP must be paid "
    "back out of the next XP earned. No level is lost."
)


def _earns(controller: Controller, saved: Savings) -> bool:
    """Whether XP hangs on a deposit. If not, it is a plain account."""
    return controller.by_spending or bool(saved.xp)


def _cell(reader: Reader, saved: Savings) -> Cell:
    return Cell(capitalised(saved.purpose), f"{saved.owner} · {show_gp(saved.amount)}", strong=True)


class _DepositCard(SumCard[Savings]):
    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        self._saved: Savings
        self._earning: bool | None = None

    def show_thing(self, thing: Savings) -> None:
        self._saved, earning = thing, _earns(self.controller, thing)
        facts = [f"It has earned {show_xp(thing.xp)} XP."] if earning else []
        if thing.ordinary and self.controller.by_spending:
            facts.append(f"{show_gp(thing.ordinary)} of it is ordinary money.")
        name = capitalised(thing.purpose)
        self.show_sum(name, thing.owner, show_gp(thing.amount), " ".join(facts))
        if earning != self._earning:
            self._earning = earning
            more, spend, back = (
                button(verb, partial(self._open, dialog))
                for verb, dialog in (("Bank more", bank), ("Buy it", buy), ("Withdraw", withdraw))
            )
            self.offer(
                (more, _BANKING if earning else "Add to the deposit from a purse."),
                (spend, _BUYING if earning else "Pay for the thing that was saved for."),
                (back, _WITHDRAWING if earning else "Put money back in the purse."),
            )

    def _open(self, dialog: Callable[[Controller, QWidget, Savings], None]) -> None:
        dialog(self.controller, self, self._saved)


DEPOSITS = Kind("deposits", "Deposits", deposits.savings, _cell, _DepositCard)


def bank(controller: Controller, parent: QWidget, saved: Savings | None = None) -> None:
    """Open the dialog that banks money."""
    who = DropDown("Who", options(controller.ask(everyone)))
    purpose = TextField("Saving for", saved.purpose if saved else "", "A ship, a stronghold")
    amount, first = AmountField(controller, "Amount"), Tick("Ordinary money first")
    if saved:
        who.value = saved.owner_id

    def plan() -> Action[object] | None:
        if amount.value is None:
            return None
        outlay = Outlay(who.value, BANKING, amount.value, purpose.value, first.value)
        return lambda tx: spend_on(tx, outlay)

    fields = form(who, purpose, amount, first)
    fields.setRowVisible(first, controller.by_spending)
    words = [hint(_BANKING)] if controller.by_spending else []
    ActionDialog(controller, parent, "Bank money", "Bank", plan, fields, *words).open()


def buy(controller: Controller, parent: QWidget, saved: Savings) -> None:
    """Open the dialog that pays from a deposit."""
    begun = controller.ask(
        lambda b: [(row.id, row.name) for row in instalments.banked_for(b, saved)]
    )
    toward = DropDown("Toward", begun)
    amount = AmountField(controller, "Amount", saved.amount)
    item = TextField("Add to their gear", capitalised(saved.purpose), "Nothing yet")

    def plan() -> Action[object] | None:
        price, name = amount.value, item.value
        if price is None:
            return None
        if begun:
            return lambda tx: instalments.pay_from_deposit(tx, toward.value, saved, price)
        return lambda tx: deposits.spend_deposit(
            tx, saved.owner_id, saved.purpose, price, item=name
        )

    fields = form(amount, toward if begun else item)
    words = [hint(_BUYING)] if _earns(controller, saved) else []
    ActionDialog(controller, parent, "Buy from the deposit", "Buy", plan, fields, *words).open()


def withdraw(controller: Controller, parent: QWidget, saved: Savings) -> None:
    """Open the dialog that takes money back out of a deposit."""
    amount = AmountField(controller, "Amount", saved.amount)

    def plan() -> Action[object] | None:
        if (taken := amount.value) is None:
            return None
        return lambda tx: deposits.divert(tx, saved.owner_id, saved.purpose, taken)

    fields = form(amount)
    words = [hint(f"{_WITHDRAWING} Any ordinary part goes first.")] * _earns(controller, saved)
    ActionDialog(controller, parent, "Withdraw money", "Withdraw", plan, fields, *words).open()
