"""Handing an item over, leaving it, using some of it, and saying what it is."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.gear import loads, wearing
from companion.campaign.gear.supplies import use_item
from companion.campaign.party.people import everyone
from companion.campaign.treasury import item_care, items
from companion.campaign.treasury.items import MOST_OF_A_KIND, ItemView
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.actions import ActionDialog, Dialog, for_each
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import button
from companion.ui.treasury.item_dialogs import called, some_or_all
from companion.ui.treasury.items import ItemCard


def hand_over(controller: Controller, parent: QWidget, *things: ItemView) -> None:
    """Open the dialog that gives items, lends them to a porter, or packs them on a beast."""
    people = controller.ask(everyone)
    beasts = controller.ask(lambda reader: loads.beasts_with(reader, [p.id for p in people]))
    bearers = {item.holder_id or (None if item.place else item.owner_id) for item in things}
    owners, ids = {item.owner_id for item in things}, {item.id for item in things}
    takers = [((i, False), name) for i, name in [*options(people), FUND] if {i} != bearers]
    packs = [
        ((b.id, True), f"{b.name}, with room for {b.spare:,}") for b in beasts if b.id not in ids
    ]
    taker = DropDown("To", takers + packs)
    lent = Tick("Only to carry: the owner stays the same")
    quantity, fields = some_or_all(things, taker, lent)

    def move(tx: Tx, item: ItemView) -> None:
        (taker_id, is_beast), number = taker.value, quantity.value
        if is_beast:
            wearing.pack(tx, item.id, taker_id, number)
        elif taker_id == (item.owner_id or PARTY) or (lent.isEnabled() and lent.value):
            item_care.keep_item(tx, item.id, taker_id or None, quantity=number)
        else:
            items.give_item(tx, item.id, taker_id, number)

    def plan() -> Action[object]:
        taker_id, is_beast = taker.value
        lent.setEnabled(not is_beast and taker_id != PARTY and {taker_id} != owners)
        return for_each(move, things, "items are handed over")

    title = f"Hand over {called(things)}"
    ActionDialog(controller, parent, title, "Hand over", plan, fields).open()


def leave(controller: Controller, parent: QWidget, *things: ItemView) -> None:
    """Open the dialog that leaves items somewhere."""
    place = TextField("Where", hint="The inn")
    place.suggest(controller.ask(items.places))
    quantity, fields = some_or_all(things, place)

    def put_down(tx: Tx, item: ItemView) -> None:
        item_care.keep_item(tx, item.id, place=place.value.strip(), quantity=quantity.value)

    def plan() -> Action[object] | None:
        return for_each(put_down, things, "items are left behind") if place.value.strip() else None

    ActionDialog(controller, parent, f"Leave {called(things)}", "Leave", plan, fields).open()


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
