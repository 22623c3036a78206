"""The dead, and what they leave."""

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.treasury import graves
from companion.campaign.treasury.graves import Grave
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyOr,
    EmptyState,
    column,
    divider,
    panel,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.journal.correcting import correct
from companion.ui.treasury.deaths import Heirs, raise_dead, record_death


def _state(grave: Grave) -> Cell:
    return Cell(grave.state, tone="accent" if grave.leaves else "muted")


class Estates(View):
    """The Estates page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[Grave](
            "The fallen",
            [
                Column("Who", lambda grave: Cell(grave.name, grave.epitaph, strong=True)),
                Column("Estate", _state, 200),
            ],
            row_height=TWO_LINES,
        )
        self._list.chose.connect(self._choose)
        self._leaves, self._epitaph = label(wrap=True), hint()
        self._left = panel(section("Leaves", self._leaves))
        self._bequests = chronicle_grid("Bequests", "", narrow=True)
        self._bequests.setMinimumHeight(1)
        self._heirs = Heirs(controller, "Choose an heir")
        self._bar = ActionBar(controller, "Settle", self._plan, [self._heirs])
        self._bar.done.connect(self._heirs.clear)
        self._settling = panel(column(self._heirs, self._bar, gap=WIDE))
        self._resettle = button("Correct the estate", self._correct_estate)
        deeds = row(
            button("Raise", lambda: raise_dead(controller, self, self._list.chosen_key)),
            button("Correct the death", self._correct_death),
            self._resettle,
        )
        inside = column(self._epitaph, self._left, self._settling, gap=WIDE)
        inside.addWidget(self._bequests, 1)
        self._card = Card("Estate", (scrolling(inside), 1), divider(), deeds)
        self._card.setFixedWidth(560)
        record, first = (button("Record a death", self._record, "grave-stone") for _ in range(2))
        words = (
            "When someone dies, their purse, deposits, items and retainers wait here for an heir."
        )
        fallen = Card("The fallen", (self._list, 1), tools=[record])
        self._stack = EmptyOr(
            self,
            EmptyState("grave-stone", "Nobody has died", words, first),
            row((fallen, 1), self._card, gap=WIDE),
        )

    def refresh(self) -> None:
        dead = self.controller.ask(graves.the_dead)
        self._list.show_lazily(
            dead, lambda ids: self.controller.ask(lambda b: [graves.grave(b, i) for i in ids])
        )
        self._stack.show_contents(bool(dead))
        self._show_estate()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _choose(self) -> None:
        self._heirs.clear()
        self._show_estate()

    def _show_estate(self) -> None:
        if grave := self._list.chosen:
            self._card.title.setText(grave.name)
            self._epitaph.setText(f"{grave.epitaph}.")
            self._leaves.setText("\n".join(grave.leaves) or "Nothing.")
            self._bequests.show_rows(
                self.controller.ask(lambda reader: graves.bequests(reader, grave.id))
            )
            self._heirs.offer(grave.id)
            for part in (self._left, self._settling):
                part.setVisible(bool(grave.leaves) or not grave.settled)
            self._resettle.setVisible(grave.settled is not None)
            self._bar.refresh()

    def _plan(self) -> Action[object] | None:
        grave = self._list.chosen
        if grave is None or not self._heirs.heir.count() or self._heirs.heir.value == "later":
            return None
        return lambda tx: tx.say(self._heirs.settle(tx, grave.id))

    def _record(self) -> None:
        record_death(self.controller, self, None)

    def _correct_death(self) -> None:
        correct(self.controller, self, self._list.chosen.death if self._list.chosen else None)

    def _correct_estate(self) -> None:
        correct(self.controller, self, self._list.chosen.settled if self._list.chosen else None)
