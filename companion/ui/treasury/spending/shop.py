"""The equipment list, and a basket."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.search import closeness, folded
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import shopping
from companion.campaign.treasury.items import MOST_OF_A_KIND
from companion.rules.core.money import show_gp
from companion.rules.treasury.prices import EQUIPMENT, Equipment
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    discard,
    divider,
    panel,
    row,
    scrolling,
)
from companion.ui.core.widgets.people import FUND, Sharers, options
from companion.ui.core.widgets.text import ElidedLabel, button, icon_button, label


def _weight(ware: Equipment) -> Cell:
    return Cell("" if ware.weight_coins is None else f"{ware.weight_coins:,} coins", tone="muted")


class Shop(View):
    """The card that buys from the equipment list."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._wanted = TextField("Look for", hint="Search")
        self._wanted.changed.connect(self._show_wares)
        self._wanted.returnPressed.connect(self._add)
        self._wares = Grid[Equipment](
            "Equipment",
            [
                Column("Item", lambda ware: ware.name),
                Column("Kind", lambda ware: Cell(ware.kind, tone="muted"), 130, optional=True),
                Column("Weight", _weight, 100, right=True, optional=True),
                Column("Price", lambda ware: show_gp(ware.price), 90, right=True),
            ],
            empty="Nothing on the list has that name. Buy anything else under Purses.",
        )
        self._wares.opened.connect(self._add)
        finding = row((self._wanted, 1), button("Add to the basket", self._add, "plus"))
        self._buyer: DropDown[int] = DropDown("Buyer").fitted()
        self._buyer.changed.connect(self.refresh)
        self._sharers, self._ordinary_first = Sharers(controller), Tick("Ordinary money first")
        self._basket: dict[str, tuple[QWidget, NumberField]] = {}
        self._lines = column(gap=TIGHT)
        self._bar = ActionBar(controller, "Buy", self._plan, [self._sharers, self._ordinary_first])
        self._bar.done.connect(self._empty)
        self._order = scrolling(column(self._lines, self._ordinary_first, self._sharers, SPRING))
        self._order.hide()
        self._card = Card(
            "Shop",
            finding,
            (self._wares, 3),
            (self._order, 2),
            divider(),
            self._bar,
            tools=[self._buyer],
        )
        self.setLayout(column(self._card))

    def refresh(self) -> None:
        self._show_wares()
        self._buyer.offer([*options(self.controller.ask(everyone)), FUND])
        buyer = self._buyer.value
        purse = self.controller.ask(lambda reader: reader.purse(buyer))
        self._card.subtitle.setText(f"{show_gp(purse.total)} to spend")
        self._ordinary_first.setVisible(
            self.controller.by_spending and bool(purse.recovered and purse.ordinary)
        )
        self._sharers.show_for(buyer)
        self._bar.idle = "Double-click an item to add it."
        self._bar.refresh()

    def reveal(self, place: Place) -> None:
        if place.id is not None:
            self._buyer.value = place.id
            self.refresh()

    def _show_wares(self) -> None:
        wanted = folded(self._wanted.value).strip()
        ranked = ((closeness(wanted, folded(w.name), folded(w.kind)), w) for w in self._listed)
        found = sorted(((n, w) for n, w in ranked if n is not None), key=lambda pair: pair[0])
        self._wares.show_rows([ware for _, ware in found], lambda ware: ware.name)
        if wanted:
            self._wares.choose(found[0][1].name if found else None)

    @property
    def _listed(self) -> tuple[Equipment, ...]:
        return self.controller.rules[EQUIPMENT]

    def _add(self) -> None:
        for ware in self._wares.selected:
            self._add_one(ware)

    def _add_one(self, ware: Equipment) -> None:
        if ware.name not in self._basket:
            number = NumberField(f"How many {ware.name}", 0, 0, MOST_OF_A_KIND)
            number.setFixedWidth(68)
            number.changed.connect(self._bar.refresh)
            drop = icon_button(f"Put back {ware.name}", partial(self._drop, ware.name), "close")
            price = label(f"{show_gp(ware.price)} ×", tone="muted")
            line = panel(row((ElidedLabel(ware.name), 1), price, number, drop))
            self._basket[ware.name] = line, number
            self._lines.addWidget(line)
        number = self._basket[ware.name][1]
        number.commit()
        number.setText(str((number.value or 0) + 1))
        self._order.show()
        self._wanted.selectAll()

    def _drop(self, name: str) -> None:
        line, _ = self._basket.pop(name)
        discard(line)
        self._order.setVisible(bool(self._basket))
        self._bar.refresh()

    def _empty(self) -> None:
        for name in list(self._basket):
            self._drop(name)

    def _plan(self) -> Action[object] | None:
        basket = {name: n for name, (_, field) in self._basket.items() if (n := field.value)}
        buyer, sharers, first = self._buyer.value, self._sharers.value, self._ordinary_first.value
        if not basket:
            return None
        return lambda tx: shopping.buy(tx, buyer, basket, sharers, ordinary_first=first)
