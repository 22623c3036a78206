"""Rolling hit points from the sheet: a new level's, or all of them afresh."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Tx
from companion.campaign.party import rolling
from companion.campaign.party.sheet import Sheet
from companion.rules.party.hit_dice import HIT_POINTS, HitDice
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.layout import row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import button, hint, label


def _gain(controller: Controller, who: Sheet) -> HitDice | None:
    return controller.ask(lambda reader: rolling.hit_point_gain(reader, who.id))


def roll_hit_points(controller: Controller, parent: QWidget, who: Sheet, typed: int | None) -> None:
    """Make the roll that waits, if one does. A total that is kept is replaced only after asking."""

    def afresh(tx: Tx) -> None:
        rolling.roll_hit_points(tx, who.id, typed)

    if _gain(controller, who):
        controller.attempt(lambda tx: rolling.roll_new_level(tx, who.id, typed))
    elif who.max_hit_points and controller.rules[HIT_POINTS] == "level":
        words = hint(
            f"Hit points are kept, and {who.name} has no new level to roll for. "
            f"A fresh {who.hit_dice.formula} would replace the present {who.max_hit_points}."
        )
        ActionDialog(
            controller, parent, "Roll all hit points again?", "Replace", lambda: afresh, words
        ).open()
    else:
        controller.attempt(afresh)


class NewLevelPart(SheetPart):
    """The roll that a new level is waiting for."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._words = label(tone="accent", wrap=True)
        self._dice = RealDice("Real dice for the new level", "hit die")
        add = button("Add hit points", self._roll, "dice-multiple", "primary")
        self._dice.returnPressed.connect(add.click)
        self.setLayout(row((self._words, 1), self._dice, add))

    def applies(self, who: Sheet) -> bool:
        return _gain(self.controller, who) is not None

    def refresh(self, who: Sheet) -> None:
        if who.id != self._person_id:
            self._person_id, self._dice.value = who.id, None
        if gain := _gain(self.controller, who):
            self._words.setText(f"A new level: {rolling.show_gain(gain)}")
            self._dice.setVisible(bool(gain.dice))

    def _roll(self) -> None:
        if self.controller.attempt(
            lambda tx: rolling.roll_new_level(tx, self._person_id, self._dice.value)
        ):
            self._dice.value = None
