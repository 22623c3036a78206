"""Adding, selling, giving and losing an item."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import everyone
from companion.campaign.treasury import items
from companion.campaign.treasury.items import MOST_OF_A_KIND, ItemView
from companion.campaign.treasury.sales import sell_item, trade_item
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import capitalised, count
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog, for_each
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.people import FUND, options


def add_item(controller: Controller, parent: QWidget, owner: int) -> None:
    """Open the dialog that adds an item."""
    name, quantity = TextField("Item"), NumberField("How many", 1, 1, MOST_OF_A_KIND)
    whose = DropDown("Owner", [FUND, *options(controller.ask(everyone))])
    whose.value = owner
    value, recovered = (
        AmountField(controller, "Value", hint="not valued"),
        Tick("Treasure from an adventure"),
    )

    def add(tx: Tx) -> None:
        item = items.add_item(
            tx,
            name.value,
            whose.value,
            quantity=quantity.value or 1,
            value=value.value,
            recovered=recovered.value,
        )
        tx.say(f"{tx.name(whose.value)} has {item.name}")

    fields = form(name, quantity, whose, value, recovered)
    ActionDialog(
        controller,
        parent,
        "Add an item",
        "Add",
        lambda: add if name.value.strip() else None,
        fields,
    ).open()


def called(things: Sequence[ItemView]) -> str:
    """One item's name, or how many there are."""
    return things[0].name if len(things) == 1 else count(len(things), "item")


def some_or_all(things: Sequence[ItemView], *fields: QWidget) -> tuple[NumberField, QFormLayout]:
    """A form that also asks how many of one lot. Several lots go whole."""
    quantity = NumberField("How many", things[0].quantity, 1, things[0].quantity)
    quantity.setEnabled(things[0].quantity > 1)
    made = form(*fields, quantity)
    if len(things) > 1:
        quantity.value = None
        made.setRowVisible(quantity, False)
    return quantity, made


def sell(controller: Controller, parent: QWidget, *things: ItemView) -> None:
    """Open the dialog that sells an item for any price, or several for their values."""
    several, owners = len(things) > 1, {item.owner_id for item in things}
    price = AmountField(controller, "For", sum(item.value or 0 for item in things) or None)
    price.setEnabled(not several)
    buyers = [option for option in options(controller.ask(everyone)) if option[0] not in owners]
    buyer: DropDown[int | None] = DropDown("To", [(None, "Someone outside the party"), *buyers])
    quantity, fields = some_or_all(things, price, buyer)

    def sell_one(tx: Tx, item: ItemView) -> None:
        paid = item.value if several else price.value
        if paid is None:
            raise Refusal(f"{capitalised(item.name)} has no value yet. Sell it by itself.")
        if buyer.value is None:
            sell_item(tx, item.id, paid, quantity.value)
        else:
            trade_item(tx, item.id, buyer.value, paid, quantity.value)

    def plan() -> Action[object] | None:
        if price.value is None and not several:
            return None
        return for_each(sell_one, things, f"items are sold for {show_gp(price.value or 0)}")

    ActionDialog(controller, parent, f"Sell {called(things)}", "Sell", plan, fields).open()


def give(controller: Controller, parent: QWidget, *things: ItemView) -> None:
    """Open the dialog that gives items away."""
    owners = {item.owner_id or PARTY for item in things}
    everybody = [*options(controller.ask(everyone)), FUND]
    taker = DropDown("To", [one for one in everybody if {one[0]} != owners])
    quantity, fields = some_or_all(things, taker)

    def give_one(tx: Tx, item: ItemView) -> None:
        items.give_item(tx, item.id, taker.value, quantity.value)

    def plan() -> Action[object]:
        moving = [item for item in things if (item.owner_id or PARTY) != taker.value]
        return for_each(give_one, moving, f"items go to {taker.currentText()}")

    ActionDialog(controller, parent, f"Give {called(things)}", "Give", plan, fields).open()


def lose(controller: Controller, parent: QWidget, *things: ItemView) -> None:
    """Open the dialog that removes items that are lost, broken or used up."""
    ways = ("lost", "dropped", "used up", "stolen", "broken")
    how = DropDown("How", [(way, way.capitalize()) for way in ways])
    quantity, fields = some_or_all(things, how)

    def lose_one(tx: Tx, item: ItemView) -> None:
        items.lose_item(tx, item.id, how.value, quantity.value)

    def plan() -> Action[object]:
        return for_each(lose_one, things, f"items are {how.value}")

    ActionDialog(controller, parent, f"Remove {called(things)}", "Remove", plan, fields).open()
