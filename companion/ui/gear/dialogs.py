"""Handing an item over, leaving it, using some of it, and saying what it is."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.gear import loads, wearing
from companion.campaign.gear.supplies import use_item
from companion.campaign.party.people import everyone
from companion.campaign.treasury import item_care, items
from companion.campaign.treasury.items import MOST_OF_A_KIND, ItemView
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.actions import ActionDialog, Dialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import button
from companion.ui.treasury.item_dialogs import how_many
from companion.ui.treasury.items import ItemCard


def hand_over(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that gives an item, lends it to a porter, or packs it on a beast."""
    people = controller.ask(everyone)
    beasts = controller.ask(lambda reader: loads.beasts_with(reader, [p.id for p in people]))
    bearer = item.holder_id or (None if item.place else item.owner_id)
    takers = [((i, False), name) for i, name in [*options(people), FUND] if i != bearer]
    packs = [
        ((b.id, True), f"{b.name}, with room for {b.spare:,}") for b in beasts if b.id != item.id
    ]
    taker, quantity = DropDown("To", takers + packs), how_many(item)
    lent = Tick("Only to carry: its owner stays the same")

    def plan() -> Action[object]:
        (taker_id, is_beast), number = taker.value, quantity.value
        lent.setEnabled(not is_beast and taker_id not in (PARTY, item.owner_id))
        if is_beast:
            return lambda tx: wearing.pack(tx, item.id, taker_id, number)
        if taker_id == (item.owner_id or PARTY) or (lent.isEnabled() and lent.value):
            return lambda tx: item_care.keep_item(tx, item.id, taker_id or None, quantity=number)
        return lambda tx: items.give_item(tx, item.id, taker_id, number)

    fields = form(taker, quantity, lent)
    ActionDialog(controller, parent, f"Hand over {item.name}", "Hand over", plan, fields).open()


def leave(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that leaves an item somewhere."""
    place, quantity = TextField("Where", hint="The inn"), how_many(item)
    place.suggest(controller.ask(items.places))

    def plan() -> Action[object] | None:
        where, number = place.value.strip(), quantity.value
        if not where:
            return None
        return lambda tx: item_care.keep_item(tx, item.id, place=where, quantity=number)

    fields = form(place, quantity)
    ActionDialog(controller, parent, f"Leave {item.name}", "Leave", plan, fields).open()


def use_several(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open the dialog that uses several of a supply, or several charges."""
    number = NumberField("How many", 1, 1, MOST_OF_A_KIND)

    def plan() -> Action[object] | None:
        used = number.value
        return (lambda tx: use_item(tx, item.id, used)) if used else None

    ActionDialog(controller, parent, f"Use {item.label}", "Use", plan, form(number)).open()


class _LiveCard(View):
    """An item's card, which follows the item and closes its dialog once the item is gone."""

    def __init__(self, controller: Controller, item_id: int) -> None:
        super().__init__(controller)
        self._id, self._card = item_id, ItemCard(controller)
        self.setLayout(column(self._card))

    def refresh(self) -> None:
        found = self.controller.ask(lambda reader: items.item_views(reader, "id = ?", self._id))
        self._card.show_item(found[0] if found else None)
        if not found:
            self.window().close()


def describe(controller: Controller, parent: QWidget, item: ItemView) -> None:
    """Open an item's card: what it is, its plus, its charges and its true nature."""
    dialog = Dialog(parent, "About this item", _LiveCard(controller, item.id), width=460)
    dialog.body.addLayout(row(SPRING, button("Done", dialog.accept, look="primary")))
    dialog.open()
