"""The dead and what they leave, as Holdings and debts lists and shows them."""

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.treasury import graves
from companion.campaign.treasury.graves import Grave
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    divider,
    panel,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.core.widgets.widths import narrow
from companion.ui.journal.correcting import correct
from companion.ui.treasury.deaths import Heirs, raise_dead


def _cell(reader: Reader, person_id: int) -> Cell:
    grave = graves.grave(reader, person_id)
    return Cell(
        grave.name, grave.state, note_tone="accent" if grave.leaves else "muted", strong=True
    )


class _EstateCard(Detail[int]):
    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        controller = self.controller
        self._grave: Grave | None = None
        self._leaves, self._epitaph = label(wrap=True), hint()
        self._left = panel(section("Leaves", self._leaves))
        self._bequests = chronicle_grid("Bequests", "", narrow=True)
        self._bequests.setMinimumHeight(1)
        self._heirs = Heirs(controller, "Choose an heir")
        self._bar = ActionBar(controller, "Pass it on", self._plan, [self._heirs])
        self._bar.done.connect(self._heirs.clear)
        self._settling = panel(narrow(self._heirs, self._bar))
        self._resettle = button("Change the heir", self._correct_estate)
        deeds = row(
            button("Raise from the dead", self._raise),
            button("Correct the death", self._correct_death),
            self._resettle,
            SPRING,
        )
        inside = column(self._epitaph, self._left, self._settling, (self._bequests, 1), gap=WIDE)
        self._card = Card("Estate", (scrolling(inside), 1), divider(), deeds)
        self.setLayout(column(self._card))

    def show_thing(self, thing: int) -> None:
        if self._grave and self._grave.id != thing:
            self._heirs.clear()
        grave = self._grave = self.controller.ask(lambda reader: graves.grave(reader, thing))
        self._card.title.setText(grave.name)
        self._epitaph.setText(f"{grave.epitaph}.")
        self._leaves.setText("\n".join(grave.leaves) or "Nothing.")
        self._bequests.show_rows(self.controller.ask(lambda reader: graves.bequests(reader, thing)))
        self._heirs.offer(thing)
        for part in (self._left, self._settling):
            part.setVisible(bool(grave.leaves) or not grave.settled)
        self._resettle.setVisible(grave.settled is not None)
        self._bar.refresh()

    def _plan(self) -> Action[object] | None:
        grave = self._grave
        if grave is None or not self._heirs.heir.count() or self._heirs.heir.value == "later":
            return None
        return lambda tx: tx.say(self._heirs.settle(tx, grave.id))

    def _raise(self) -> None:
        if self._grave:
            raise_dead(self.controller, self, self._grave.id)

    def _correct_death(self) -> None:
        correct(self.controller, self, self._grave.death if self._grave else None)

    def _correct_estate(self) -> None:
        correct(self.controller, self, self._grave.settled if self._grave else None)


ESTATES = Kind("estates", "Estates of the dead", graves.the_dead, _cell, _EstateCard)
