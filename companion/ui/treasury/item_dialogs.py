"""Adding, selling, giving and losing an item."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import everyone
from companion.campaign.treasury import items
from companion.campaign.treasury.items import MOST_OF_A_KIND, ItemView
from companion.campaign.treasury.sales import sell_item, trade_item
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.people import FUND, options


def how_many(item: ItemView) -> NumberField:
    """A field for all or some of a lot."""
    field = NumberField("How many", item.quantity, 1, item.quantity)
    field.setEnabled(item.quantity > 1)
    return field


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


def sell(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that sells an item."""
    price, quantity = AmountField(controller, "For", item.value), how_many(item)
    buyers = [option for option in options(controller.ask(everyone)) if option[0] != item.owner_id]
    buyer: DropDown[int | None] = DropDown("To", [(None, "Someone outside the party"), *buyers])

    def plan() -> Action[object] | None:
        paid, person_id = price.value, buyer.value
        if paid is None:
            return None
        if person_id is None:
            return lambda tx: sell_item(tx, item.id, paid, quantity.value)
        return lambda tx: trade_item(tx, item.id, person_id, paid, quantity.value)

    ActionDialog(
        controller, parent, f"Sell {item.name}", "Sell", plan, form(price, quantity, buyer)
    ).open()


def give(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that gives an item away."""
    takers = [
        one
        for one in [*options(controller.ask(everyone)), FUND]
        if one[0] != (item.owner_id or PARTY)
    ]
    taker, quantity = DropDown("To", takers), how_many(item)

    def hand_over(tx: Tx) -> None:
        items.give_item(tx, item.id, taker.value, quantity.value)

    ActionDialog(
        controller, parent, f"Give {item.name}", "Give", lambda: hand_over, form(taker, quantity)
    ).open()


def lose(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that strikes an item off."""
    how = DropDown(
        "How",
        [(way, way.capitalize()) for way in ("lost", "dropped", "used up", "stolen", "broken")],
    )
    quantity = how_many(item)

    def strike_off(tx: Tx) -> None:
        items.lose_item(tx, item.id, how.value, quantity.value)

    ActionDialog(
        controller,
        parent,
        f"Lose {item.name}",
        "Strike off",
        lambda: strike_off,
        form(how, quantity),
    ).open()
