"""Taking a captive or a carcass, or buying one."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.monsters import captives
from companion.campaign.party.people import everyone
from companion.refusal import Refusal
from companion.rules.monsters.stat_block import StatBlock
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import hint
from companion.ui.monsters.choices import MonsterChoice


def take_captive(controller: Controller, parent: QWidget, block: StatBlock | None = None) -> None:
    """Open the dialog that takes or buys a captive."""
    monster = MonsterChoice(controller, block)
    number = NumberField("How many", 1, 1, captives.MOST_CAPTIVES)
    alive = DropDown("Taken", [(True, "Alive"), (False, "As a carcass")])
    name = TextField("Known as", hint="What the players call it, if not by its name")
    owner = DropDown("Whose", [(PARTY, "The party's"), *options(controller.ask(everyone))])
    price = AmountField(controller, "Bought for", hint="not bought")

    def plan() -> Action[int]:
        block, many, paid, whose = monster.block, number.value or 1, price.value, owner.value
        if paid is None:
            return lambda tx: captives.take_captive(
                tx, block, many, whose, name.value, alive=alive.value
            )
        if whose == PARTY:
            raise Refusal("Choose who buys it.")
        return lambda tx: captives.buy_captive(
            tx, block, whose, paid, many, name.value, alive=alive.value
        )

    fields = form(monster, number, alive, name, owner, price)
    words = hint("What is taken on an adventure counts as treasure when it is first sold.")
    dialog = ActionDialog(controller, parent, "A captive or a carcass", "Take", plan, fields, words)
    dialog.bar.done.connect(
        lambda outcome: controller.go(Place("monsters", "captives", outcome.value))
    )
    dialog.open()
