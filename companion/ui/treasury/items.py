"""One list of everything that the party owns, beside the chosen item, edited in place."""

from collections.abc import Callable
from typing import TypeVar

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import everyone
from companion.campaign.treasury import item_care, items
from companion.campaign.treasury.item_care import MOST_CHARGES, MOST_PLUS, MOST_WEIGHT
from companion.campaign.treasury.items import ItemView
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.gear.things import NO_WARE, choices, thing_named
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, Card, between, column, divider, form, row
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import button, explain, hint, label
from companion.ui.core.widgets.widths import FORM_WIDTH
from companion.ui.treasury import item_dialogs

T = TypeVar("T")


def _name(item: ItemView) -> Cell:
    charges = "" if item.charges is None else count(item.charges, "charge")
    return Cell(item.label, end=charges, secret=bool(item.true_nature), tip=item.true_nature or "")


def _value(item: ItemView) -> Cell:
    unvalued = "not valued" if item.recovered else ""
    return Cell(
        unvalued if item.value is None else show_gp(item.value),
        tone="gold" if item.recovered else "text",
        tip=("Treasure: its first sale counts toward XP" if item.recovered else ""),
    )


class Items(View):
    """The Items page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[ItemView](
            "Items",
            [
                Column("Item", _name),
                Column("Owner", lambda item: Cell(item.owner, tone="muted")),
                Column("Held by, or at", lambda item: Cell(item.kept, tone="muted"), optional=True),
                Column("Value", _value, 104, right=True),
            ],
            empty="Gems, goods and gear will be listed here, whoever has them.",
        )
        self._text = TextField("Search the items", hint="Search")
        between(self._text, 90, 240)
        self._owner: DropDown[int | None] = DropDown("Whose").fitted()
        self._card = ItemCard(controller, lambda: self._list.selected)
        self._list.chose.connect(lambda: self._card.show_item(self._list.chosen))
        self._text.changed.connect(self.refresh)
        self._owner.changed.connect(self.refresh)
        add = button("Add", self._add, "plus")
        add.setAccessibleName("Add an item")
        listed = Card("Items", (self._list, 1), tools=[self._text, self._owner, add])
        self.setLayout(row((listed, 3), (self._card, 2), gap=WIDE))

    def refresh(self) -> None:
        ask = self.controller.ask
        self._owner.offer([(None, "Everyone's"), FUND, *ask(items.owners)])
        shown = ask(lambda reader: items.inventory(reader, self._owner.value, self._text.value))
        self._list.show_lazily(shown, lambda ids: ask(lambda reader: items.by_ids(reader, ids)))
        self._card.show_item(self._list.chosen)

    def reveal(self, place: Place) -> None:
        if place.id is not None:
            self._text.value, self._owner.value = "", None
            self.refresh()
            self._list.choose(place.id)

    def _add(self) -> None:
        item_dialogs.add_item(self.controller, self, self._owner.value or PARTY)


class ItemCard(Card):
    """One item, edited in place. Its buttons act on all that a list has `selected`."""

    def __init__(
        self, controller: Controller, selected: Callable[[], list[ItemView]] | None = None
    ) -> None:
        self._controller = controller
        self._item: ItemView
        self._name, self._words = TextField("Name of the item"), hint()
        self._name.setProperty("look", "title")
        self._value = AmountField(controller, "Value", hint="not valued")
        self._ware: DropDown[str] = DropDown("Counts as")
        self._plus = NumberField("Magic bonus", None, -MOST_PLUS, MOST_PLUS)
        self._weight = NumberField("Weight of each", None, 0, MOST_WEIGHT)
        self._charges = NumberField("Charges", None, 0, MOST_CHARGES, "none")
        self._use = button("Use one", lambda: self._edit(item_care.use_charges, 1), look="link")
        self._holder: DropDown[int | None] = DropDown("Held by")
        self._place = TextField("Left at", hint="A place")
        self._notes = TextField("Notes", hint="What the players know of it")
        self._nature = TextField("True nature", hint="If it is not what it seems")
        self._reveal = explain(button("Reveal", self._tell), "Tell the players, and rename it")
        self._secret = SecretBox("True nature", row((self._nature, 1), self._reveal))
        magic = row(self._plus, label("Charges", tone="muted"), self._charges, self._use, SPRING)
        worth = row(self._value, label("Weighs", tone="muted"), self._weight, SPRING)

        def opens(dialog: Callable[..., None]) -> Callable[[], None]:
            return lambda: dialog(controller, self, *(selected() if selected else [self._item]))

        deeds = row(
            button("Sell", opens(item_dialogs.sell), "cash-plus"),
            button("Give", opens(item_dialogs.give), "hand-coin-outline"),
            button("Drop or lose", opens(item_dialogs.lose), "close"),
        )
        kept = row((self._holder, 1), label("or left at", tone="muted"), (self._place, 1))
        fields = form(
            self._ware, ("Magic bonus", magic), ("Value", worth), ("Held by", kept), self._notes
        )
        top = column(self._name, self._words, gap=0)
        self._mentions = Mentions(controller)
        super().__init__("", top, fields, self._secret, self._mentions, SPRING, divider(), deeds)
        between(self, 440, FORM_WIDTH)
        self._name.committed.connect(lambda: self._edit(item_care.rename_item, self._name.value))
        self._value.committed.connect(lambda: self._edit(item_care.value_item, self._value.value))
        self._charges.committed.connect(
            lambda: self._edit(item_care.set_charges, self._charges.value)
        )
        self._ware.changed.connect(lambda: self._edit(item_care.set_ware, self._ware.value))
        self._plus.committed.connect(lambda: self._edit(item_care.set_plus, self._plus.value))
        self._weight.committed.connect(lambda: self._edit(item_care.set_weight, self._weight.value))
        self._holder.changed.connect(lambda: self._edit(item_care.keep_item, self._holder.value))
        self._place.committed.connect(lambda: self._edit(_leave, self._place.value))
        self._notes.committed.connect(lambda: self._edit(item_care.set_notes, self._notes.value))
        self._nature.committed.connect(
            lambda: self._edit(item_care.set_true_nature, self._nature.value)
        )

    def show_item(self, item: ItemView | None) -> None:
        self.setVisible(item is not None)
        self._nature.value = (item and item.true_nature) or ""
        if item is None:
            return
        self._item = item
        self._mentions.show_place(Place("treasury", "items", item.id))
        people = self._controller.ask(everyone)
        holders = dict(options(person for person in people if person.id != item.owner_id))
        if item.holder_id:
            holders[item.holder_id] = item.kept
        self._holder.offer([(None, "Nobody" if item.place else "Its owner"), *holders.items()])
        self._name.value, self._value.value = item.called, item.value
        self._show_kind(item)
        self._charges.value, self._notes.value = item.charges, item.notes
        explain(self._notes, item.notes)  # a sword's powers may outrun the field
        self._holder.value, self._place.value = item.holder_id, item.place
        self._use.setEnabled(bool(item.charges))
        self._reveal.setEnabled(bool(item.true_nature))
        self._secret.setVisible(item.true_nature is not None)
        lot = f", {item.quantity:,} of them" if item.quantity > 1 else ""
        kind = "It is treasure" if item.recovered else "It earns no XP"
        self._words.setText(f"{item.owner}'s{lot}. {kind}.")

    def _show_kind(self, item: ItemView) -> None:
        rules = self._controller.rules
        by_name, thing = thing_named(item.called, rules), thing_named(item.called, rules, item.ware)
        kinds = [(name, name) for name in sorted({*choices(rules), item.ware} - {"", NO_WARE})]
        unaided = (
            f"What its name says: {by_name.label.lower()}" if by_name.label else "Nothing known"
        )
        self._ware.offer([("", unaided), (NO_WARE, NO_WARE.capitalize()), *kinds])
        self._ware.value, self._plus.value, self._weight.value = item.ware, item.plus, item.weight
        self._plus.setPlaceholderText(str(thing.plus))
        self._weight.setPlaceholderText("sundry" if thing.sundry else count(thing.weight, "coin"))

    def _edit(self, action: Callable[[Tx, int, T], object], value: T) -> None:
        item_id = self._item.id
        self._controller.attempt(lambda tx: action(tx, item_id, value))

    def _tell(self) -> None:
        item_id = self._item.id
        self._controller.attempt(lambda tx: item_care.reveal_nature(tx, item_id))


def _leave(tx: Tx, item_id: int, place: str) -> None:
    item_care.keep_item(tx, item_id, place=place)
