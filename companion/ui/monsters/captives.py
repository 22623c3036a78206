"""Captives and carcasses, and the seven things that can be made of them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.monsters import fates
from companion.campaign.monsters.captives import CaptiveView, captives
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.monsters.captives import FOR_THE_LIVING, CaptiveFate
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    column,
    panel,
    row,
    section,
)
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import ElidedLabel, button, hint, label
from companion.ui.monsters import fate_dialogs
from companion.ui.monsters.capture import take_captive
from companion.ui.monsters.dissection import dissect

Opener = Callable[[Controller, QWidget, CaptiveView], None]

_FATES: dict[CaptiveFate, tuple[str, str, Opener]] = {
    CaptiveFate.MINION: ("account-plus-outline", "Paid, subdued or charmed", fate_dialogs.minion),
    CaptiveFate.MOUNT: ("horse-variant", "Bargained with, fed or trained", fate_dialogs.mount),
    CaptiveFate.GLADIATOR: (
        "sword-cross",
        "Where the town allows it",
        partial(fate_dialogs.exhibit, CaptiveFate.GLADIATOR),
    ),
    CaptiveFate.MENAGERIE: (
        "fence",
        "Its kin will remember",
        partial(fate_dialogs.exhibit, CaptiveFate.MENAGERIE),
    ),
    CaptiveFate.TAXIDERMY: ("teddy-bear", "A trophy to keep or sell", fate_dialogs.taxidermy),
    CaptiveFate.PARTS: ("bottle-tonic-outline", "Oil, poison, antitoxin", fate_dialogs.parts),
    CaptiveFate.DISSECTION: ("knife", "A step toward a spell", dissect),
}
_ACROSS = 4


class Captives(View):
    """The Captives page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid(
            "Captives", [Column("", self._cell)], row_height=TWO_LINES, empty="None at present."
        )
        self._list.chose.connect(self._show_catch)
        self._gone = DropDown("Show", [(False, "Held now"), (True, "Those that met their fate")])
        self._gone.changed.connect(self.refresh)
        take = partial(take_captive, controller, self)
        new = button("New", take, "plus")
        listed = Card("Captives", self._gone, (self._list, 1), tools=[new])
        listed.setFixedWidth(340)

        self._name, self._standing, self._line = ElidedLabel(look="title"), hint(), label(wrap=True)
        self._block = SecretBox("Stat block", self._line)
        self._fates = {fate: self._fate_button(fate) for fate in _FATES}
        self._takings = button("Takings", partial(self._open, fate_dialogs.takings), "plus")
        self._kill = button("Kill one", partial(self._end, fates.kill), "skull-outline")
        self._release = button("Let one go", partial(self._end, fates.release), "close")
        self._discard = button(
            "Throw one away", partial(self._end, fates.release), "trash-can-outline"
        )
        self._deeds = panel(column(self._tiles(), self._other_deeds(), gap=WIDE + GAP))
        heading = column(self._name, self._standing, gap=TIGHT)
        self._page = panel(column(heading, self._block, self._deeds, gap=WIDE + GAP))

        words = "A captive or a carcass can be put to use, or sold."
        first = button("Take a captive", take, look="primary")
        self._stack = EmptyOr(
            self,
            EmptyState("handcuffs", "No captives yet", words, first),
            row(listed, (Card("", self._page, SPRING), 1), gap=WIDE),
        )

    def _fate_button(self, fate: CaptiveFate) -> QPushButton:
        icon, _, opener = _FATES[fate]
        return button(fate.capitalize(), partial(self._open, opener), icon, "choice")

    def _tiles(self) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(GAP + TIGHT)
        grid.setVerticalSpacing(WIDE)
        for place, (fate, made) in enumerate(self._fates.items()):
            tile = column(made, ElidedLabel(_FATES[fate][1], "small", "muted"), gap=TIGHT)
            grid.addLayout(tile, *divmod(place, _ACROSS))
            grid.setColumnStretch(place % _ACROSS, 1)
        return section("Its fate", grid)

    def _other_deeds(self) -> QLayout:
        deeds = row(
            button("Sell", partial(self._open, fate_dialogs.sell), "cash-plus"),
            button("Give", partial(self._open, fate_dialogs.give), "arrow-right"),
            button("Ask a sage", partial(self._open, fate_dialogs.appraise), "magnify"),
            self._takings,
            self._kill,
            self._release,
            self._discard,
            SPRING,
        )
        return section("Or else", deeds)

    def refresh(self) -> None:
        held, gone = self.controller.ask(captives), self._gone.value
        past = (
            self.controller.ask(lambda reader: captives(reader, gone=True))
            if gone or not held
            else []
        )
        self._list.show_rows(past[::-1] if gone else held)
        self._stack.show_contents(bool(held or past))
        self._show_catch()

    def reveal(self, place: Place) -> None:
        if place.id is not None:
            self._gone.value = False
            self.refresh()
            self._list.choose(place.id)

    def _state(self, captive: CaptiveView) -> str:
        if captive.ready_at is not None:
            return f"in training until {show_day(captive.ready_at, self.controller.rules)}"
        return captive.fate or "no fate yet"

    def _cell(self, captive: CaptiveView) -> Cell:
        return Cell(captive.label, f"{captive.owner} · {self._state(captive)}", strong=True)

    def _show_catch(self) -> None:
        captive = self._list.chosen
        block = captive.block if captive else None
        self._line.setText(one_line(block, self.controller.rules) if block else "")
        self._block.setVisible(block is not None)
        self._page.setVisible(captive is not None)
        if captive is None:
            return
        self._name.setText(captive.label)
        self._standing.setText(self._in_words(captive))
        self._deeds.setVisible(not captive.gone)
        for fate, made in self._fates.items():
            made.setEnabled(captive.alive or fate not in FOR_THE_LIVING)
        self._takings.setVisible(captive.fate in (CaptiveFate.GLADIATOR, CaptiveFate.MENAGERIE))
        self._kill.setVisible(captive.alive)
        self._release.setVisible(captive.alive)
        self._discard.setVisible(not captive.alive)

    def _in_words(self, captive: CaptiveView) -> str:
        day = show_day(captive.taken_at, self.controller.rules)
        words = [f"{captive.owner}'s, {'taken' if captive.recovered else 'bought'} on {day}."]
        if captive.fate:
            words.append(f"Its fate: {self._state(captive)}.")
        if captive.value:
            words.append(f"A sage says that one is worth {show_gp(captive.value)}.")
        if not captive.gone:
            kind = (
                "treasure, which earns XP" if captive.recovered else "not treasure, and earns no XP"
            )
            words.append(f"The price of its first sale is {kind}.")
        return " ".join(words)

    def _open(self, opener: Opener) -> None:
        if captive := self._list.chosen:
            opener(self.controller, self, captive)

    def _end(self, deed: Callable[[Tx, int, int], None]) -> None:
        captive_id = self._list.chosen_key
        self.controller.attempt(lambda tx: deed(tx, captive_id, 1))
