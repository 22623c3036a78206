"""Training, a class, another employer, or a player of their own."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.sheet import Sheet
from companion.campaign.retainers import leaving, training
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.prompts import RETAINER, TAB
from companion.campaign.retainers.roster import Retainer, retainer
from companion.rules.party.classes import CLASSES
from companion.rules.retainers.terms import TRAINING_XP
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import hint
from companion.ui.retainers.fields import TermsFields, employers


def _classes(controller: Controller) -> DropDown[str]:
    return DropDown("Class", [(one.key, one.label) for one in controller.rules[CLASSES]])


def train(controller: Controller, parent: QWidget, one: Retainer) -> None:
    """Open the dialog that pays for training."""
    amount, payer = AmountField(controller, "Amount"), DropDown("Paid by", employers(controller))
    payer.value = one.employer_id

    def plan() -> Action[object] | None:
        fee = amount.value
        return None if fee is None else lambda tx: training.train(tx, one.id, fee, payer.value)

    earner = TRAINING_XP.options[controller.rules[TRAINING_XP]].lower()
    words = hint(f"Recovered money earns XP for {earner}." if controller.by_spending else "")
    ActionDialog(
        controller, parent, f"Train {one.name}", "Pay", plan, form(amount, payer), words
    ).open()


def give_class(controller: Controller, parent: QWidget, who: Sheet) -> None:
    """Open the dialog that gives a class."""
    chosen = _classes(controller)

    def plan() -> Action[object]:
        return lambda tx: training.give_class(tx, who.id, chosen.value)

    ActionDialog(
        controller, parent, f"A class for {who.name}", "Give the class", plan, form(chosen)
    ).open()


def hand_over(controller: Controller, parent: QWidget, one: Retainer) -> None:
    """Open the dialog that changes the employer."""
    others = [option for option in employers(controller) if option[0] != one.employer_id]
    employer, dice = DropDown("To", others), RealDice(hint="3d6")

    def plan() -> Action[object]:
        employer_id, typed = employer.value, dice.value
        return lambda tx: leaving.hand_over(tx, one.id, employer_id, typed)

    words = hint("The terms and the pay day stay. Their loyalty is rolled again.")
    title = f"Transfer {one.name}"
    ActionDialog(controller, parent, title, "Transfer", plan, form(employer, dice), words).open()


def rehire(controller: Controller, parent: QWidget, person_id: int) -> None:
    """Open the dialog that takes someone on again."""
    last, name = controller.ask(
        lambda reader: (retainer(reader, person_id), reader.name(person_id))
    )
    employer, terms = DropDown("Employer", employers(controller)), TermsFields(controller)
    dice = RealDice(hint="3d6")
    if last:
        employer.value, terms.value = last.employer_id, last.terms

    def plan() -> Action[object]:
        employer_id, agreed, typed = employer.value, terms.value, dice.value
        return lambda tx: take_on(tx, person_id, employer_id, agreed, typed=typed)

    fields = form(employer, *terms.rows(), dice)
    words = hint("A former employer finds them as they were, unless you enter new dice.")
    dialog = ActionDialog(controller, parent, f"Hire {name}", "Hire", plan, fields, words)
    dialog.bar.done.connect(lambda: controller.go(Place(TAB, RETAINER, person_id)))
    dialog.open()


def promote(controller: Controller, parent: QWidget, who: Sheet) -> None:
    """Open the dialog that makes a player character."""
    player, chosen = TextField("Player"), _classes(controller)

    def plan() -> Action[object]:
        return lambda tx: leaving.promote(tx, who.id, player.value, chosen.value)

    fields = form(player) if who.standing else form(player, chosen)
    words = hint("They keep their XP, purse, gear and history, and pay upkeep from now on.")
    title = f"Make {who.name} a player character"
    dialog = ActionDialog(controller, parent, title, "Make a PC", plan, fields, words)
    dialog.bar.done.connect(lambda: controller.go(Place("party", id=who.id)))
    dialog.open()
