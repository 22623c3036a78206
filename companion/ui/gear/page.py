"""The sheet's page of gear: what is worn, carried and left, and all that is done with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.gear import supplies, wearing
from companion.campaign.gear.belongings import Belonging, belongings, keepings
from companion.campaign.party import people
from companion.campaign.party.sheet import Sheet
from companion.campaign.treasury import item_care
from companion.rules.core.words import capitalised
from companion.rules.gear.tables import LOAD, show_move
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import TIGHT, WIDE
from companion.ui.core.widgets.actions import for_each
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, column, panel, row
from companion.ui.core.widgets.text import button, explain, label, more_button, set_tone
from companion.ui.gear import dialogs
from companion.ui.treasury import item_dialogs

Opener = Callable[..., None]  # given the controller, a parent, and one item or several

_FOR_ONE: dict[str, Opener] = {
    "Edit the item…": dialogs.describe,
    "Use several…": dialogs.use_several,
}
_FOR_ALL: dict[str, Opener] = {
    "Leave behind…": dialogs.leave,
    "Sell…": item_dialogs.sell,
    "Drop or lose…": item_dialogs.lose,
}


def _name(one: Belonging) -> Cell:
    nature, notes = one.item.true_nature or "", ", ".join(one.notes)
    return Cell(
        one.item.label + (notes and f" ({notes})"),
        tone="bad" if one.warning and one.in_use else "text" if one.on_them else "muted",
        strong=one.in_use,
        secret=bool(nature),
        tip="\n".join(filter(None, (one.item.label, notes, one.warning, nature))),
    )


def _weight(one: Belonging) -> Cell:
    if one.possession.thing.sundry:
        return Cell("·", tone="muted", tip="Weighed once, with all the other sundry gear")
    weight = one.possession.weight
    return Cell(f"{weight:,}" if weight else "", tone="text" if one.on_them else "muted")


class _Figure(QWidget):
    """A number after its name, with its reasons on hover."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._number = label(look="strong")
        self.setLayout(row(label(name, tone="muted"), self._number, gap=TIGHT + 2))

    def show_figure(self, number: str, reasons: object, *, bad: bool = False) -> None:
        self._number.setText(number)
        set_tone(self._number, "bad" if bad else "text")
        explain(self, reasons)


class GearPage(SheetPart):
    """Someone's gear."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._armour, self._load, self._move = _Figure("AC"), _Figure("Load"), _Figure("Move")
        self._by_gear = button("Use the gear's AC", self._drop_typed_armour_class, look="link")
        self._list = Grid[Belonging](
            "Gear",
            [
                Column("Item", _name),
                Column("Where", lambda one: Cell(one.where, tone="muted", tip=one.where), 104),
                Column("Weight", _weight, 68, right=True),
            ],
            row_height=28,
            empty="Nothing yet. Type what they have, or go to the shop.",
        )
        self._list.chose.connect(self._offer)
        self._list.opened.connect(partial(self._open, dialogs.describe))
        self._new = TextField("Add gear", hint="Add: sword, 20 arrows, a stuffed owl")
        self._new.returnPressed.connect(self._add)
        shop = button("Shop", lambda: controller.go(Place("treasury", "shop", self._person_id)))
        self._remarks = label(look="small", wrap=True)
        self._wear, self._use = button("Wear", self._wear_or_not), button("Use one", self._use_one)
        self._carry = button("Pick up", self._pick_up)
        more, menu = more_button("More for this item")
        for words, opener in _FOR_ONE.items():
            menu.addAction(words, partial(self._open, opener))
        for words, opener in _FOR_ALL.items():
            menu.addAction(words, partial(self._open_for_all, opener))
        hand_over = button("Hand over", partial(self._open_for_all, dialogs.hand_over))
        self._deeds = panel(row(self._wear, self._carry, self._use, hand_over, SPRING, more))
        self.setLayout(
            column(
                row(self._armour, self._load, self._move, SPRING, self._by_gear, gap=WIDE),
                row((self._new, 1), button("Add", self._add), shop),
                (self._list, 1),
                self._remarks,
                self._deeds,
            )
        )

    def refresh(self, who: Sheet) -> None:
        self._person_id = who.id
        if who.armour_is_typed:
            by_gear = f"Typed in. The gear gives {who.armour_by_gear}"
            self._armour.show_figure(f"{who.armour_class}, typed", by_gear)
            explain(self._by_gear, by_gear)
        else:
            self._armour.show_figure(str(who.armour_class), who.armour)
        self._by_gear.setVisible(who.armour_is_typed)
        self._load.show_figure(f"{who.load.value:,}", f"In coins: {who.load}")
        self._load.setVisible(self.controller.rules[LOAD] != "ignored")
        self._move.show_figure(
            show_move(who.move.value, self.controller.rules), who.move, bad=not who.move.value
        )
        ask = self.controller.ask
        self._list.show_lazily(
            list(ask(lambda reader: keepings(reader, who.id))),
            lambda ids: ask(lambda reader: belongings(reader, who.id, ids)),
        )
        self._offer()

    def _offer(self) -> None:
        """Fit the buttons to the chosen item."""
        one = self._list.chosen
        self._deeds.setVisible(one is not None)
        remarks = [*filter(None, [one.warning]), *one.notes] if one else []
        self._remarks.setText(" · ".join(map(capitalised, remarks)))
        set_tone(self._remarks, "bad" if one and one.warning else "muted")
        self._remarks.setVisible(bool(remarks))
        if one is None:
            return
        thing = one.possession.thing
        verbs = ("Wield", "Put away") if thing.weapon else ("Wear", "Take off")
        self._wear.setText(verbs[one.in_use])
        self._wear.setAccessibleName(verbs[one.in_use])
        self._carry.setVisible(not one.on_them)
        self._wear.setVisible(bool(thing.slot) and one.on_them)
        self._use.setVisible(one.item.charges is not None or not (thing.slot or thing.bears))

    def _do(self, action: Callable[[Tx, int], object], done: str) -> None:
        ids = [one.id for one in self._list.selected]
        self.controller.attempt(for_each(action, ids, f"items are {done}"))

    def _open_for_all(self, opener: Opener) -> None:
        opener(self.controller, self, *(one.item for one in self._list.selected))

    def _open(self, opener: Opener) -> None:
        if one := self._list.chosen:
            opener(self.controller, self, one.item)

    def _wear_or_not(self) -> None:
        one = self._list.chosen
        if one and one.in_use:
            self._do(wearing.take_off, "put away")
        else:
            self._do(wearing.wear, "put to use")

    def _use_one(self) -> None:
        self._do(supplies.use_item, "used")

    def _pick_up(self) -> None:
        self._do(partial(item_care.keep_item, holder_id=self._person_id), "picked up")

    def _add(self) -> None:
        words = self._new.value
        if self.controller.attempt(lambda tx: supplies.add_gear(tx, self._person_id, words)):
            self._new.value = ""

    def _drop_typed_armour_class(self) -> None:
        self.controller.attempt(lambda tx: people.describe(tx, self._person_id, armour_class=None))
