"""Adding, repaying and writing off a debt, and setting up a payment that recurs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import everyone
from companion.campaign.treasury import debts, recurring
from companion.campaign.treasury.debts import DebtView
from companion.rules.core.calendar import DAY, MOON
from companion.rules.core.money import Money
from companion.store.core.ledger import OUTSIDE
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import hint, label


def add_debt(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that adds a debt."""
    people, now = controller.ask(lambda reader: (options(everyone(reader)), reader.now))
    outside = (OUTSIDE, "Someone outside the party")
    debtor = DropDown("Owed by", [*people, FUND, outside])
    creditor = DropDown("Owed to", [outside, *people, FUND])
    outsider = TextField("Outsider", hint="Their name")
    amount, reason = AmountField(controller, "Amount"), TextField("For")
    lent = Tick("The money changes hands now", value=True)
    dated, due = Tick("It is due on a date"), GameDateField(controller, "Due", now + MOON)
    fields = form(debtor, creditor, outsider, amount, reason, lent, dated, due)

    def plan() -> Action[object] | None:
        fields.setRowVisible(outsider, OUTSIDE in (debtor.value, creditor.value))
        fields.setRowVisible(due, dated.value)
        if amount.value is None:
            return None
        return partial(
            debts.add_debt,
            debtor=debtor.value,
            creditor=creditor.value,
            amount=amount.value,
            outsider=outsider.value,
            reason=reason.value,
            due=due.value if dated.value else None,
            lent=lent.value,
        )

    ActionDialog(controller, parent, "Add a debt", "Add", plan, fields).open()


def _lessen(
    controller: Controller,
    parent: QWidget,
    owing: DebtView,
    verb: str,
    action: Callable[[Tx, int, Money], None],
    most: Money,
    words: str,
) -> None:
    amount = AmountField(controller, "Amount", min(owing.left, most) or owing.left)

    def plan() -> Action[object] | None:
        part = amount.value
        return None if part is None else lambda tx: action(tx, owing.id, part)

    told = hint(f"{owing.words}. {words}".strip())
    ActionDialog(controller, parent, f"{verb} a debt", verb, plan, told, form(amount)).open()


def repay(controller: Controller, parent: QWidget, owing: DebtView) -> None:
    """Open the dialog that repays a debt."""
    held = controller.ask(lambda reader: reader.purse(owing.debtor).total)
    words = (
        "That money earned its XP when it was spent, so repaying earns none."
        if owing.has_earned
        else ""
    )
    _lessen(controller, parent, owing, "Repay", debts.repay, held, words)


def write_off(controller: Controller, parent: QWidget, owing: DebtView) -> None:
    """Open the dialog that forgives a debt."""
    _lessen(controller, parent, owing, "Write off", debts.write_off, owing.left, "No money moves.")


def add_payment(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that sets up a recurring payment."""
    people, now = controller.ask(lambda reader: (options(everyone(reader)), reader.now))
    owner = DropDown("Who", [*people, FUND])
    income = DropDown("Pays or receives", [(False, "Pays"), (True, "Receives")]).fitted()
    amount, purpose = (
        AmountField(controller, "Amount"),
        TextField("For", hint="rent, a tithe, a pension"),
    )
    every = NumberField("Every", MOON // DAY, 1, LONGEST_ADVANCE)
    first = GameDateField(controller, "First on", now)
    times = NumberField("How many times", None, 1, recurring.MOST_TIMES)

    def plan() -> Action[object] | None:
        if amount.value is None or every.value is None:
            return None
        return partial(
            recurring.add_recurring,
            owner=owner.value,
            purpose=purpose.value,
            amount=amount.value,
            every_days=every.value,
            first=first.value,
            times=times.value,
            income=income.value,
        )

    every_row = [label("every", tone="muted"), every, label("days", tone="muted")]
    fields = form(
        ("Who", row((owner, 1), income)),
        ("Amount", row(amount, *every_row, SPRING)),
        purpose,
        first,
        (
            "How many times",
            row(times, label("leave empty to go on until stopped", tone="muted"), SPRING),
        ),
    )
    ActionDialog(controller, parent, "Add a regular payment", "Add", plan, fields).open()
