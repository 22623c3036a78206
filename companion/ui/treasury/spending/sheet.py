"""What a character is saving for and building, on their sheet."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.sheet import Sheet
from companion.campaign.treasury.deposits import savings
from companion.campaign.treasury.undertakings import progress, under_way
from companion.rules.core.money import show_gp
from companion.rules.core.words import capitalised
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.widgets.layout import column, refill, row, section
from companion.ui.core.widgets.text import ElidedLabel, button


class _Plan(NamedTuple):
    """A deposit or an undertaking, as one line."""

    name: str
    so_far: str
    place: Place


def _plans(reader: Reader, person_id: int) -> list[_Plan]:
    begun = (progress(reader, one.id) for one in under_way(reader, person_id))
    plans = [_Plan(p.name, p.so_far, Place("treasury", f"{p.outlet}s", p.id)) for p in begun]
    return plans + [
        _Plan(s.purpose, f"{show_gp(s.amount)} banked", Place("treasury", "deposits", s.id))
        for s in savings(reader, person_id)
    ]


class Plans(SheetPart):
    """What a sheet says of saving and building."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._lines = column(gap=0)
        self.setLayout(section("Saving and building", self._lines))

    def applies(self, who: Sheet) -> bool:
        return bool(
            self.controller.ask(lambda reader: under_way(reader, who.id) or savings(reader, who.id))
        )

    def refresh(self, who: Sheet) -> None:
        refill(
            self._lines, *map(self._row, self.controller.ask(lambda reader: _plans(reader, who.id)))
        )

    def _row(self, plan: _Plan) -> QLayout:
        link = button(plan.so_far, partial(self.controller.go, plan.place), look="link")
        return row((ElidedLabel(capitalised(plan.name)), 1), link)
