"""The save that a class outlet calls for, and what came of it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.outcome import Outcome
from companion.campaign.treasury.outlets import MishapAvoided, MishapBefell
from companion.rules.treasury.experience import OUTLETS, UPKEEP
from companion.rules.treasury.outlets import OutletSave
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.layout import SPRING, column, refill, row
from companion.ui.core.widgets.marks import Odds, RealDice, SecretBox
from companion.ui.core.widgets.text import explain, label


def outlet_options(controller: Controller) -> list[tuple[str, str]]:
    """The outlets to choose from. All but upkeep, which the clock books."""
    return [
        (outlet.key, outlet.label) for outlet in controller.rules[OUTLETS] if outlet.key != UPKEEP
    ]


class SaveFields(QWidget):
    """An outlet's save. The odds, with boxes for real dice. Hidden when there is no save."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._odds = Odds()
        self.save = RealDice("Real dice for the save", "d20 to save")
        self.mishap = RealDice("Real dice for the mishap", "for a mishap")
        self.save.changed.connect(self.changed)
        self.mishap.changed.connect(self.changed)
        dice = row(SPRING, self.save, self.mishap)
        self.setLayout(column(self._odds, dice))
        self.hide()

    def show_save(self, save: OutletSave | None) -> None:
        self.setVisible(save is not None)
        if save:
            self._odds.show_odds(save.words, save.chance, save.reasons)


class SaveResults(View):
    """The saves and mishaps of a step, in full, for as long as the step stands."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._events: Sequence[int] = ()
        self._lines = column()
        self.setLayout(self._lines)

    def show_outcome(self, outcome: Outcome[object] | None) -> None:
        lines = outcome.lines() if outcome else []
        self._events = [line.id for line in lines if line.context.rolls or line.event.by_chance]
        self.refresh()

    def refresh(self) -> None:
        lines = self.controller.ask(
            lambda b: chronicle.lines(b, self._events) if self._events else []
        )
        refill(self._lines, *map(_told, lines))


def _told(line: ChronicleLine) -> QWidget:
    if line.event.secret:
        return SecretBox("For the referee", label(f"{line.words}.", tone="secret", wrap=True))
    saved, failed = (isinstance(line.event, kind) for kind in (MishapAvoided, MishapBefell))
    words = label(
        f"{line.words}.", tone="good" if saved else "bad" if failed else "text", wrap=True
    )
    return explain(words, line.dice)
