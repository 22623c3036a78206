"""Every purse and the fund, beside what can be done with the chosen one."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import Sheet, sheet
from companion.rules.core.money import Money, show_gp
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse, purse_parts
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    divider,
    panel,
    refill,
    row,
    scrolling,
)
from companion.ui.core.widgets.people import FUND, gold_to_level, show_money_columns
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.core.widgets.widths import narrow
from companion.ui.treasury import moving_money
from companion.ui.treasury.spend import SpendPart

_KINDS = {
    "Recovered": "Treasure brought back from an adventure. Spending it earns XP.",
    "Ordinary": "Starting gold, wages, fees and the like. Spending it earns no XP.",
}


class _PurseRow(NamedTuple):
    """One owner's purse in the list."""

    owner: int
    purse: Purse
    who: Sheet | None


def _owners(reader: Reader) -> list[int]:
    """Whose purses to list. The dead are listed only while they still have money."""
    people = everyone(reader, dead=True)
    return [
        PARTY,
        *(p.id for p in people if p.status is not Status.DEAD or reader.purse(p.id).total),
    ]


def _rows(reader: Reader, owners: Sequence[int]) -> list[_PurseRow]:
    return [
        _PurseRow(owner, reader.purse(owner), sheet(reader, owner) if owner else None)
        for owner in owners
    ]


def _name(row: _PurseRow) -> Cell:
    if row.who is None:
        return Cell(FUND[1], "Owned in common", strong=True)
    return Cell(row.who.name, f"{row.who.calling} · {row.who.status}", strong=True)


def _to_level(row: _PurseRow) -> Cell:
    standing = row.who.standing if row.who else None
    if not row.who or not standing or not standing.gold_to_next or row.who.status is Status.DEAD:
        return Cell("")
    enough = standing.gold_to_next <= row.purse.recovered
    tip = f"Recovered gold to spend on expenses, at {standing.xp_percent}"
    return Cell(gold_to_level(row.who), ("has enough" if enough else ""), note_tone="good", tip=tip)


def _tile(kind: str, amount: Money) -> QWidget:
    figure = label(show_gp(amount), "figure", "text" if kind == "Ordinary" else "gold")
    tile = panel(column(label(kind, "section"), figure, gap=2, margin=12), "well")
    return explain(tile, _KINDS.get(kind, ""))


class Purses(View):
    """The Purses page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[_PurseRow](
            "Purses",
            [
                Column("Purse", _name),
                Column("Recovered", lambda row: show_gp(row.purse.recovered), 112, right=True),
                Column("Ordinary", lambda row: show_gp(row.purse.ordinary), 112, right=True),
                Column("Money", lambda row: show_gp(row.purse.total), 112, right=True),
                Column("Spend to level", _to_level, 124, right=True, optional=True),
            ],
            row_height=TWO_LINES,
        )
        self._list.chose.connect(self._show_purse)
        self._purses = Card("Purses", (self._list, 1))
        self._tiles = row()
        self._spend = SpendPart(controller)
        self._award = button(
            "Award XP", lambda: moving_money.award_xp(controller, self, self._owner), "star-outline"
        )
        others = row(
            button(
                "Give",
                lambda: moving_money.give(controller, self, self._owner),
                "hand-coin-outline",
            ),
            button(
                "Receive", lambda: moving_money.receive(controller, self, self._owner), "cash-plus"
            ),
            self._award,
        )
        inside = narrow(self._tiles, others, divider(), self._spend, SPRING)
        self._card = Card("Purse", scrolling(inside))
        self._card.setMinimumWidth(380)
        self.setLayout(row((between(self._purses, 0, 900), 3), (self._card, 2), gap=WIDE))

    @property
    def _owner(self) -> int:
        return self._list.chosen_key or PARTY

    def refresh(self) -> None:
        show_money_columns(self._list, self.controller)
        self._list.hide_column("Spend to level", not self.controller.by_spending)
        earning = "Only recovered treasure earns XP when spent"
        self._purses.subtitle.setText(earning if self.controller.by_spending else "")
        self._list.show_lazily(
            self.controller.ask(_owners), lambda some: self.controller.ask(lambda b: _rows(b, some))
        )
        self._show_purse()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_purse(self) -> None:
        if chosen := self._list.chosen:
            self._card.title.setText(chosen.who.name if chosen.who else FUND[1])
            parts = purse_parts(chosen.purse, self.controller.rules)
            refill(self._tiles, *((_tile(*part), 1) for part in parts.items()))
            self._award.setEnabled(bool(chosen.who and chosen.who.standing))
            self._spend.show_purse(chosen.owner)
