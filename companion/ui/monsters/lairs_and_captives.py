"""The monsters that have a place in the world: one list, with the chosen one beside it."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu

from companion.campaign.core.reader import Place
from companion.campaign.monsters.captives import CaptiveView, any_gone, captives
from companion.campaign.monsters.lairs import LairPage, lairs
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.grid import THREE_LINES, Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, between, row
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button
from companion.ui.monsters.captives import CaptiveCard, captive_cell
from companion.ui.monsters.capture import take_captive
from companion.ui.monsters.lair_dialogs import new_lair
from companion.ui.monsters.lairs import LairCard, lair_cell

LAIRS, CAPTIVES = "lairs", "captives"

Listed = LairPage | CaptiveView


def _key(one: Listed) -> tuple[str, int]:
    return LAIRS if isinstance(one, LairPage) else CAPTIVES, one.id


class LairsAndCaptives(View):
    """The Lairs and captives page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid(
            "Lairs and captives",
            [Column[Listed]("", self._cell)],
            row_height=THREE_LINES,
            empty="None at present.",
        )
        self._list.chose.connect(self._show_chosen)
        self._past = Tick("Show former captives")
        self._past.changed.connect(self.refresh)
        settle, take = partial(new_lair, controller, self), partial(take_captive, controller, self)
        new = button("New", icon="plus")
        new.setMenu(menu := QMenu(new))
        self._new_lair = menu.addAction("A lair…", lambda: settle())
        menu.addAction("A captive or a carcass…", lambda: take())
        listed = Card("Out there", (self._list, 1), self._past, tools=[new])
        self._cards = Pages(
            (kind, kind, partial(card, controller))
            for kind, card in ((LAIRS, LairCard), (CAPTIVES, CaptiveCard))
        )
        self._first_lair = button("New lair", settle, look="primary")
        empty = EmptyState(
            "tent",
            "No lairs or captives yet",
            "A lair keeps count of its monsters, its patrols and its hoard. A captive or a "
            "carcass can be put to use, or sold.",
            self._first_lair,
            button("Take a captive", take),
        )
        contents = row((between(listed, 250, 360), 1), (self._cards, 3), gap=WIDE)
        self._stack = EmptyOr(self, empty, contents)

    def refresh(self) -> None:
        past = self.controller.ask(any_gone)
        listed: list[Listed] = [*self.controller.ask(lairs), *self.controller.ask(captives)]
        self._stack.show_contents(bool(listed or past))
        self._past.setVisible(past)
        if self._past.value:
            listed += reversed(self.controller.ask(partial(captives, gone=True)))
        self._list.show_rows(listed, _key)
        for private in (self._new_lair, self._first_lair):
            private.setVisible(not self.controller.watched)
        self._show_chosen()

    def reveal(self, place: Place) -> None:
        self._list.choose((place.page, place.id))

    def _cell(self, one: Listed) -> Cell:
        if isinstance(one, LairPage):
            return lair_cell(one)
        return captive_cell(one, self.controller.rules)

    def _show_chosen(self) -> None:
        chosen = self._list.chosen
        if chosen and _key(chosen)[0] != self._cards.key:
            self._cards.turn_to(_key(chosen)[0])
        # The card that is behind is emptied too, so that no secret lingers in it.
        if card := self._cards.built.get(LAIRS):
            cast(LairCard, card).show_lair(chosen if isinstance(chosen, LairPage) else None)
        if card := self._cards.built.get(CAPTIVES):
            captive = chosen if isinstance(chosen, CaptiveView) else None
            cast(CaptiveCard, card).show_captive(captive)
        if front := self._cards.current:
            front.setVisible(chosen is not None)
