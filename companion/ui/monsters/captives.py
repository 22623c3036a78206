"""A captive or a carcass, and the seven things that can be made of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from companion.campaign.core.tx import Tx
from companion.campaign.monsters import fates
from companion.campaign.monsters.captives import CaptiveView
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.captives import FOR_THE_LIVING, CaptiveFate
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    panel,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import ElidedLabel, button, hint, label
from companion.ui.monsters import fate_dialogs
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


def _state(captive: CaptiveView, rules: Rulebook) -> str:
    if captive.ready_at is not None:
        return f"in training until {show_day(captive.ready_at, rules)}"
    return captive.fate or "no fate yet"


def captive_cell(captive: CaptiveView, rules: Rulebook) -> Cell:
    """A captive in a list."""
    note = f"{captive.owner} · {_state(captive, rules)}"
    return Cell(captive.label, note, strong=True, tone="muted" if captive.gone else "text")


class CaptiveCard(Card):
    """The chosen captive, and what can be done with it."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._captive: CaptiveView | None = None
        self._name, self._standing, self._line = ElidedLabel(look="title"), hint(), label(wrap=True)
        self._block = SecretBox("Stat block", self._line)
        self._fates = {fate: self._fate_button(fate) for fate in _FATES}
        self._takings = button("Record takings", partial(self._open, fate_dialogs.takings))
        self._kill = button("Kill one", partial(self._end, fates.kill))
        self._release = button("Let one go", partial(self._end, fates.release))
        self._discard = button("Throw one away", partial(self._end, fates.release))
        self._deeds = panel(column(self._tiles(), self._other_deeds(), gap=WIDE))
        heading = column(self._name, self._standing, gap=TIGHT)
        page = column(heading, self._block, self._deeds, SPRING, gap=WIDE)
        super().__init__("", scrolling(page))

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
        return section("Put it to use", grid)

    def _other_deeds(self) -> QLayout:
        deeds = row(
            button("Sell", partial(self._open, fate_dialogs.sell)),
            button("Give away", partial(self._open, fate_dialogs.give)),
            button("Have it valued", partial(self._open, fate_dialogs.appraise)),
            self._takings,
            self._kill,
            self._release,
            self._discard,
            SPRING,
        )
        return section("Other actions", deeds)

    def show_captive(self, captive: CaptiveView | None) -> None:
        self._captive = captive
        block = captive.block if captive else None
        self._line.setText(one_line(block, self.controller.rules) if block else "")
        self._block.setVisible(block is not None)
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
            words.append(f"Its fate: {_state(captive, self.controller.rules)}.")
        if captive.value:
            words.append(f"A sage says that one is worth {show_gp(captive.value)}.")
        if not captive.gone:
            kind = (
                "treasure, which earns XP" if captive.recovered else "not treasure, and earns no XP"
            )
            words.append(f"The price of its first sale is {kind}.")
        return " ".join(words)

    def _open(self, opener: Opener) -> None:
        if captive := self._captive:
            opener(self.controller, self, captive)

    def _end(self, deed: Callable[[Tx, int, int], None]) -> None:
        if captive := self._captive:
            self.controller.attempt(lambda tx: deed(tx, captive.id, 1))
