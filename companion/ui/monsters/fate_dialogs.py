"""What is to become of a captive or a carcass."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.monsters import fates, minions
from companion.campaign.monsters.captives import CaptiveView, hand_over
from companion.campaign.monsters.fates import Fee, Taming
from companion.campaign.party.people import everyone
from companion.rules.monsters.captives import PARTS, CaptiveFate
from companion.store.core.ledger import PARTY
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import hint, label


def _character(controller: Controller, name: str, captive: CaptiveView) -> DropDown[int]:
    chosen = DropDown(
        name, options(controller.ask(lambda reader: everyone(reader, Role.CHARACTER)))
    )
    chosen.value = captive.owner_id or 0
    return chosen


def _how_many(captive: CaptiveView, usual: int = 1) -> NumberField:
    number = NumberField("How many", usual, 1, captive.number)
    number.setEnabled(captive.number > 1)
    return number


class _FeeField(QWidget):
    """A fee, and who pays it."""

    changed = Signal()

    def __init__(self, controller: Controller, name: str, captive: CaptiveView) -> None:
        super().__init__()
        self._amount = AmountField(controller, name, hint="none")
        self._payer = _character(controller, "Paid by", captive)
        self.named = name, self
        self.setLayout(row(self._amount, label("paid by", tone="muted"), (self._payer, 1)))
        self._amount.changed.connect(self.changed)
        self._payer.changed.connect(self.changed)

    @property
    def value(self) -> Fee | None:
        amount = self._amount.value
        return Fee(self._payer.value, amount) if amount else None


def minion(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that makes a minion."""
    master, name = _character(controller, "Serves", captive), TextField("Name", hint=captive.name)
    bond = DropDown[minions.Bond](
        "Because it is", [("subdued", "Subdued"), ("paid", "Paid"), ("charmed", "Charmed")]
    )
    wage, typed = (
        AmountField(controller, "Wage a week", hint="none"),
        RealDice("Loyalty dice", "3d6"),
    )

    def plan() -> Action[object]:
        who, pay, dice = master.value, wage.value or 0, typed.value
        return lambda tx: minions.make_minion(
            tx, captive.id, who, bond.value, pay, name.value, dice
        )

    words = hint("It joins the Retainers tab, and takes one of its master's places.")
    fields = form(master, bond, wage, name, *([typed] if not controller.watched else []))
    ActionDialog(controller, parent, "Make a minion", "Take on", plan, fields, words).open()


def mount(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that makes a mount."""
    rider, fee = (
        _character(controller, "Rider", captive),
        _FeeField(controller, "Trainer or cost", captive),
    )
    how = DropDown[Taming](
        "It is", [("trained", "Trained"), ("fed", "Fed"), ("bargained with", "Bargained with")]
    )

    def plan() -> Action[object]:
        who, paid = rider.value, fee.value
        return lambda tx: fates.make_mount(tx, captive.id, who, how.value, paid)

    words = hint("Training runs on the clock. A paid trainer shortens it.")
    fields = form(rider, how, fee.named)
    ActionDialog(controller, parent, "Make a mount", "Begin", plan, fields, words).open()


def taxidermy(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that has a creature stuffed."""
    number, fee = _how_many(captive), _FeeField(controller, "Taxidermist", captive)
    value = AmountField(controller, "Worth", captive.value, "not valued")

    def plan() -> Action[object]:
        many, worth, paid = number.value or 1, value.value, fee.value
        return lambda tx: fates.stuff(tx, captive.id, many, worth, paid)

    words = hint("The trophy joins the Treasury's items, to be kept or sold.")
    fields = form(number, value, fee.named)
    ActionDialog(controller, parent, "Taxidermy", "Stuff it", plan, fields, words).open()


def parts(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that takes a creature's parts."""
    number, other = _how_many(captive), TextField("Another part", hint="Hide, horn, eyes")
    ticks = {part: Tick(part.capitalize()) for part in PARTS}
    worth = {
        part: AmountField(controller, f"Worth of {part}", hint="not valued")
        for part in (*PARTS, "other")
    }

    def plan() -> Action[object] | None:
        taken = {p: worth[p].value for p in PARTS if ticks[p].value or worth[p].value}
        if other.value.strip():
            taken[other.value.strip()] = worth["other"].value
        many = number.value or 1
        return (lambda tx: fates.render(tx, captive.id, taken, many)) if taken else None

    lines = [row(ticks[part], SPRING, worth[part]) for part in PARTS]
    lines.append(row((other, 1), worth["other"]))
    fields = form(number, *((("Parts" if line is lines[0] else ""), line) for line in lines))
    words = hint("Each part joins the Treasury's items.")
    ActionDialog(controller, parent, "Take its parts", "Cut it up", plan, fields, words).open()


def exhibit(
    fate: Literal[CaptiveFate.GLADIATOR, CaptiveFate.MENAGERIE],
    controller: Controller,
    parent: QWidget,
    captive: CaptiveView,
) -> None:
    """Open the dialog for the arena or the menagerie."""
    number, price = _how_many(captive), AmountField(controller, "Sold for", hint="not sold")
    legal, fights = Tick("This town allows it", True), fate is CaptiveFate.GLADIATOR

    def plan() -> Action[object]:
        many, paid = number.value or 1, price.value
        return lambda tx: fates.exhibit(tx, captive.id, fate, many, paid, legal=legal.value)

    title = "Send it to the arena" if fights else "Put it on show"
    fields = form(number, price, *([legal] if fights else []))
    words = hint("Sell it outright, or keep it there and collect its takings.")
    ActionDialog(controller, parent, title, "Send it", plan, fields, words).open()


def sell(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that sells captives."""
    number = _how_many(captive, captive.number)
    price = AmountField(controller, "Price in all")

    def suggest() -> None:
        if captive.value:
            price.value = captive.value * (number.meant or captive.number)

    suggest()
    number.changed.connect(suggest)

    def plan() -> Action[object] | None:
        many, paid = number.value, price.value
        return (lambda tx: fates.sell(tx, captive.id, paid, many)) if paid else None

    ActionDialog(
        controller, parent, f"Sell {captive.label}", "Sell", plan, form(number, price)
    ).open()


def give(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that gives captives away."""
    takers = [*options(controller.ask(everyone)), (PARTY, "The party")]
    taker = DropDown("To", [one for one in takers if one[0] != (captive.owner_id or PARTY)])
    number = _how_many(captive, captive.number)

    def plan() -> Action[object]:
        who, many = taker.value, number.value
        return lambda tx: hand_over(tx, captive.id, who, many)

    ActionDialog(
        controller, parent, f"Give {captive.label}", "Give", plan, form(taker, number)
    ).open()


def appraise(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that asks a sage."""
    value, fee = (
        AmountField(controller, "Each is worth"),
        _FeeField(controller, "Sage's fee", captive),
    )

    def plan() -> Action[object] | None:
        worth, paid = value.value, fee.value
        return (lambda tx: fates.appraise(tx, captive.id, worth, paid)) if worth else None

    ActionDialog(controller, parent, "Ask a sage", "Appraise", plan, form(value, fee.named)).open()


def takings(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that books takings."""
    amount = AmountField(controller, "Takings")

    def plan() -> Action[object] | None:
        got = amount.value
        return (lambda tx: fates.collect_takings(tx, captive.id, got)) if got else None

    words = hint("Prizes and gate money are not treasure, and earn no XP.")
    ActionDialog(controller, parent, "Collect takings", "Collect", plan, form(amount), words).open()
