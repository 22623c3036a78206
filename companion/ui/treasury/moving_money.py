"""Gifts, windfalls and XP by hand."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.party import experience
from companion.campaign.party.people import everyone
from companion.campaign.treasury import purses
from companion.rules.core.money import XP
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import hint


def give(controller: Controller, parent: QWidget, giver: int) -> None:
    """Open the dialog that gives money."""
    others = [option for option in [FUND, *options(controller.ask(everyone))] if option[0] != giver]
    amount, taker, first = (
        AmountField(controller, "Amount"),
        DropDown("To", others),
        Tick("Ordinary money first"),
    )

    def plan() -> Action[object] | None:
        gift = amount.value
        if gift is None:
            return None
        return lambda tx: purses.give(tx, giver, taker.value, gift, ordinary_first=first.value)

    words, fields = (
        hint("A gift keeps its kind, and earns nothing until it is spent."),
        form(amount, taker, first),
    )
    fields.setRowVisible(first, controller.by_spending)
    if not controller.by_spending:
        words.hide()
    ActionDialog(controller, parent, "Give money", "Give", plan, fields, words).open()


def receive(controller: Controller, parent: QWidget, owner: int) -> None:
    """Open the dialog that books income."""
    amount, source = (
        AmountField(controller, "Amount"),
        TextField("From", hint="A fee, a refund, a wager"),
    )
    recovered = Tick("Carried out of the underworld or the wilds")

    def plan() -> Action[object] | None:
        got = amount.value
        if got is None:
            return None
        return lambda tx: purses.receive(tx, owner, got, source.value, recovered=recovered.value)

    ActionDialog(
        controller, parent, "Receive money", "Receive", plan, form(amount, source, recovered)
    ).open()


def award_xp(controller: Controller, parent: QWidget, person_id: int) -> None:
    """Open the dialog that awards XP."""
    points, reason = NumberField("XP", None, -(10**9), 10**9), TextField("Reason")

    def plan() -> Action[object] | None:
        xp = points.value
        return (
            (lambda tx: experience.award_xp(tx, person_id, xp * XP, reason.value)) if xp else None
        )

    words = hint("No bonus applies. A negative number takes XP away.")
    ActionDialog(controller, parent, "Award XP", "Award", plan, form(points, reason), words).open()
