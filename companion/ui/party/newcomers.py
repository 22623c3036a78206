"""A new character, typed in or rolled."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.rolling import roll_character
from companion.rules.core.money import XP
from companion.rules.party.classes import ABILITIES, CLASSES, RACES
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.upkeep import Living
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.text import label


def roll_one(controller: Controller, parent: QWidget) -> None:
    """Roll up a character, and show them."""
    if outcome := controller.attempt(roll_character):
        controller.go(Place("party", id=outcome.value))


class NewCharacter(ActionDialog):
    """The dialog that adds a character."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._name, self._player = TextField("Name"), TextField("Player")
        self._race = DropDown("Race", [(race.key, race.label) for race in controller.rules[RACES]])
        self._class = DropDown("Class", [(one.key, one.label) for one in controller.rules[CLASSES]])
        self._scores = {
            key: NumberField(name, None, 3, 18, key.title()) for key, name in ABILITIES.items()
        }
        self._xp = NumberField("XP so far", None, 0, 1_000_000_000, "0")
        self._recovered = AmountField(controller, "Recovered money")
        self._ordinary = AmountField(controller, "Ordinary money")
        self._living = DropDown("Living", [(living, living.capitalize()) for living in Living])
        self._living.value = Living.STANDARD
        fields = form(
            self._name,
            self._player,
            ("Race and class", row(self._race, self._class)),
            ("Scores", row(*self._scores.values(), gap=TIGHT)),
            self._xp,
            (
                "Ordinary money",
                row(self._ordinary, label("such as starting gold", tone="muted"), SPRING),
            ),
            (
                "Recovered money",
                row(self._recovered, label("earns XP when spent", tone="muted"), SPRING),
            ),
            self._living,
        )
        super().__init__(controller, parent, "New character", "Add", self._plan, fields)
        self.bar.done.connect(lambda outcome: controller.go(Place("party", id=outcome.value)))

    def _plan(self) -> Action[object] | None:
        recruit = Recruit(
            self._name.value,
            {self._class.value: (self._xp.value or 0) * XP},
            self._player.value,
            race_key=self._race.value,
            scores={key: field.value for key, field in self._scores.items()},
            purse=Purse(self._recovered.value or 0, self._ordinary.value or 0),
            living=self._living.value,
        )
        return (lambda tx: add_person(tx, recruit)) if recruit.name.strip() else None
