"""Money with the moneychanger: banking it, buying the thing, or taking it back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import deposits, instalments
from companion.campaign.treasury.deposits import Savings
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.words import capitalised, listing
from companion.rules.treasury.experience import BANKING
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, form, refill, row
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, hint, label

_BANKING = "Banking earns the XP at once, at the saver's bonus."
_BUYING = "Buying the named thing from the deposit earns no more."
_DIVERTING = (
    "Taken back for anything else, it returns as ordinary money, with a debt of the XP that it "
    "earned. New XP pays the debt first, and no level is lost."
)


def _earns(controller: Controller, saved: Savings | None = None) -> bool:
    """Whether XP hangs on a deposit. If not, it is a plain account."""
    return controller.by_spending or bool(saved and saved.xp)


class Deposits(View):
    """The Deposits page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[Savings](
            "Deposits",
            [
                Column(
                    "Toward",
                    lambda saved: Cell(capitalised(saved.purpose), saved.owner, strong=True),
                ),
                Column("Banked", self._held, 170, right=True),
                Column("Has earned", lambda saved: f"{show_xp(saved.xp)} XP", 130, right=True),
            ],
            row_height=TWO_LINES,
            empty="Money that is banked toward a ship or a stronghold is listed here.",
        )
        self._list.chose.connect(self._show_deposit)
        self._debts = label(tone="bad", wrap=True)
        new = button("Bank money", lambda: bank(controller, self), "bank-outline")
        self._amount = label(look="figure", tone="gold")
        self._deeds = column(gap=WIDE)
        self._earning: bool | None = None
        self._card = Card("Deposit", self._amount, divider(), self._deeds, SPRING)
        self._card.setFixedWidth(460)
        everything = Card("Deposits", (self._list, 1), self._debts, tools=[new])
        self.setLayout(row((everything, 1), self._card, gap=WIDE))

    def _held(self, saved: Savings) -> Cell:
        told = saved.ordinary and self.controller.by_spending
        return Cell(show_gp(saved.amount), f"{show_gp(saved.ordinary)} ordinary" if told else "")

    def _offer_deeds(self, *, earning: bool) -> None:
        if earning == self._earning:
            return
        self._earning = earning
        more, spend, back = (
            button(verb, partial(self._open, dialog))
            for verb, dialog in (
                ("Bank more", bank),
                ("Buy it", buy),
                ("Divert" if earning else "Withdraw", divert),
            )
        )
        if earning:
            told = ((_BANKING, more), (_BUYING, spend), (_DIVERTING, back))
            refill(self._deeds, *(column(hint(why), row(one, SPRING)) for why, one in told))
        else:
            refill(self._deeds, row(more, back, spend, SPRING))

    def _open(self, dialog: Callable[[Controller, QWidget, Savings], None]) -> None:
        if saved := self._list.chosen:
            dialog(self.controller, self, saved)

    def refresh(self) -> None:
        held = self.controller.ask(deposits.savings)
        self._list.hide_column(
            "Has earned", not any(_earns(self.controller, one) for one in [None, *held])
        )
        self._list.show_rows(held)
        owing = [
            f"{name} owes {show_xp(xp)} XP" for name, xp in self.controller.ask(deposits.xp_debtors)
        ]
        self._debts.setText(f"For diverted money, {listing(owing)}.")
        self._debts.setVisible(bool(owing))
        self._show_deposit()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_deposit(self) -> None:
        saved = self._list.chosen
        self._card.setVisible(saved is not None)
        if saved:
            self._card.title.setText(capitalised(saved.purpose))
            self._card.subtitle.setText(saved.owner)
            self._amount.setText(show_gp(saved.amount))
            self._offer_deeds(earning=_earns(self.controller, saved))


def bank(controller: Controller, parent: QWidget, saved: Savings | None = None) -> None:
    """Open the dialog that banks money."""
    who = DropDown("Saver", options(controller.ask(everyone)))
    purpose = TextField("Toward", saved.purpose if saved else "", "A ship, a stronghold")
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


def divert(controller: Controller, parent: QWidget, saved: Savings) -> None:
    """Open the dialog that takes money back out of a deposit."""
    amount = AmountField(controller, "Amount", saved.amount)

    def plan() -> Action[object] | None:
        if (taken := amount.value) is None:
            return None
        return lambda tx: deposits.divert(tx, saved.owner_id, saved.purpose, taken)

    if not _earns(controller, saved):
        ActionDialog(controller, parent, "Withdraw money", "Withdraw", plan, form(amount)).open()
        return
    words = hint(f"{_DIVERTING} Any ordinary part goes first.")
    ActionDialog(controller, parent, "Divert a deposit", "Divert", plan, form(amount), words).open()
