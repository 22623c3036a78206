"""Draining and restoring levels, from a sheet and in "Record session"."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.drain import drain, restore_levels
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import Sheet, sheet
from companion.rules.core.words import count
from companion.rules.party.drain import LEVELS_RETURN, MOST_DRAINED
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep, SheetPart
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.party.victims import Victims, Wording

_DRAINED = Wording(
    "Someone was drained",
    "Did anyone lose a level?",
    "Another drain…",
    "Levels {} lost",
    "{} was not drained",
)
_RETURNS = {
    "session": "One returns with each later session played and survived.",
    "xp": "One returns with each later session played and survived, once some XP is gained.",
    "never": "None returns unless it is restored.",
}


def drain_levels(controller: Controller, parent: QWidget, person_id: int | None = None) -> None:
    """Open the dialog that drains levels."""
    who = DropDown("Who", options(controller.ask(everyone)))
    who.value = person_id or 0
    levels, by = NumberField("Levels", 1, 1, MOST_DRAINED), TextField("By", hint="a wight")
    dice, rolled = RealDice("Real dice for hit points", "hit dice"), label(tone="muted")

    def touch(tx: Tx) -> Sheet:
        # A drain long past leaves today's hit points alone.
        now = tx.when.at >= tx.now
        drain(tx, who.value, levels.value or 1, by.value, typed=dice.value, roll=now)
        return sheet(tx, who.value)

    def show_dice(outcome: Outcome[Sheet] | None) -> None:
        if outcome:
            dead = outcome.value.status is Status.DEAD
            rolled.setText("" if dead else f"{outcome.value.hit_dice.formula} for a new maximum")

    fields = form(who, levels, by, ("Hit points", row(dice, rolled, SPRING)))
    xp = "XP is lost for good" if controller.rules[LEVELS_RETURN] == "never" else "XP stays"
    words = hint(f"{xp}. Whoever falls to level 0 dies, and rises as one of the undead.")
    dialog = ActionDialog(controller, parent, "Drain levels", "Drain", lambda: touch, fields, words)
    dialog.bar.previewed.connect(show_dice)
    dialog.open()


def restore(controller: Controller, parent: QWidget, who: Sheet) -> None:
    """Open the dialog that restores levels."""
    levels = NumberField("Levels", who.drained, 1, who.drained)
    how = TextField("How", hint="a spell, a pilgrimage")

    def cure(tx: Tx) -> None:
        restore_levels(tx, who.id, levels.value or 1, how.value)

    ActionDialog(
        controller, parent, "Restore levels", "Restore", lambda: cure, form(levels, how)
    ).open()


class _Loss(QWidget):
    """How many levels one person lost, and to what."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.levels = NumberField(f"Levels that {name} lost", 1, 1, MOST_DRAINED)
        self.by = TextField(f"What drained {name}", hint="a wight")
        self.setLayout(row(self.levels, label("to"), (self.by, 1)))
        self.setFocusProxy(self.by)


class DrainStep(RecordStep):
    """The card for levels drained in a session."""

    title = "Level drain"
    rare = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._drained = Victims(_DRAINED, _Loss)
        self._drained.changed.connect(self.changed)
        self.setLayout(column(self._drained))

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return bool(party)

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._drained.offer(party)

    def during(self) -> Action[object] | None:
        losses = self._drained.details.items()
        drains = [(who, loss.levels.value or 1, loss.by.value) for who, loss in losses]

        def touch(tx: Tx) -> None:
            for person_id, levels, by in drains:
                drain(tx, person_id, levels, by, roll=False)

        return touch if drains else None


class DrainPart(SheetPart):
    """What a sheet says of drained levels."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who: Sheet
        self._words = label(wrap=True)
        cure = button("Restore", lambda: restore(controller, self, self._who), look="link")
        self.setLayout(column(row(label("Drained", "section"), SPRING, cure), self._words, gap=0))

    def applies(self, who: Sheet) -> bool:
        return bool(who.drained) and who.status is not Status.DEAD

    def refresh(self, who: Sheet) -> None:
        self._who = who
        returns = _RETURNS[self.controller.rules[LEVELS_RETURN]]
        self._words.setText(f"Lacks {count(who.drained, 'level')}. {returns}")
