"""A new character, typed in or rolled."""

from random import Random

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import ALIGNMENTS, MOST_HIT_POINTS, Recruit, add_person
from companion.campaign.party.rolling import GOLD_DICE, SCORE_DICE, roll_character, roll_hit_points
from companion.campaign.treasury.kits import buy_kit
from companion.rules.core.dice import throw
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.money import GP, XP, show_gp
from companion.rules.party.classes import ABILITIES, CLASSES, RACES
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.upkeep import Living
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.party.kits import KitChoice

ROLLING = "Roll the scores and the gold that are left empty, and choose the best kit that it buys"


def roll_one(controller: Controller, parent: QWidget) -> None:
    """Roll up a character, and show them."""
    if outcome := controller.attempt(roll_character):
        controller.go(Place("party", id=outcome.value))


class NewCharacter(ActionDialog):
    """The dialog that adds a character. For a `drop_in`, the window stays at its page."""

    def __init__(self, controller: Controller, parent: QWidget, *, drop_in: bool = False) -> None:
        self._name, self._player = TextField("Name"), TextField("Player")
        self._race = DropDown("Race", [(race.key, race.label) for race in controller.rules[RACES]])
        self._class = DropDown("Class", [(one.key, one.label) for one in controller.rules[CLASSES]])
        self._scores = {key: NumberField(name, None, 3, 18) for key, name in ABILITIES.items()}
        self._xp = NumberField("XP so far", None, 0, 1_000_000_000, "0")
        self._recovered = AmountField(controller, "Recovered money")
        self._ordinary = AmountField(
            controller, "Ordinary money" if controller.by_spending else "Money"
        )
        self._living = DropDown(
            "Living standard", [(living, living.capitalize()) for living in Living]
        )
        self._living.value = Living.STANDARD
        self._alignment = TextField("Alignment", hint="Alignment")
        self._alignment.suggest(ALIGNMENTS)
        self._hit_points = NumberField("Hit points", None, 1, MOST_HIT_POINTS, "roll")
        self._kit = KitChoice(controller.rules)
        self._offer_kits()
        self._class.changed.connect(self._offer_kits)
        roll = explain(button("Roll", self._roll, "dice-multiple"), ROLLING)
        scores = [
            column(label(key.title(), "small", "muted"), field, gap=0)
            for key, field in self._scores.items()
        ]
        recovered = row(self._recovered, label("earns XP when spent", tone="muted"), SPRING)
        fields = form(
            self._name,
            self._player,
            ("Race and class", row((self._race, 1), (self._class, 1), (self._alignment, 1))),
            ("Scores", row(*scores, column(SPRING, roll), gap=TIGHT)),
            (
                "Hit points",
                row(self._hit_points, SPRING, label("XP so far", tone="muted"), self._xp),
            ),
            (
                self._ordinary.accessibleName(),
                row(self._ordinary, label("such as starting gold", tone="muted"), SPRING),
            ),
            ("Recovered money", recovered),
            ("Starting kit", self._kit),
            self._living,
        )
        title = "A character for a guest" if drop_in else "New character"
        super().__init__(controller, parent, title, "Add", self._plan, fields, width=680)
        fields.setRowVisible(recovered, controller.by_spending)
        if not drop_in:
            self.bar.done.connect(lambda outcome: controller.go(Place("party", id=outcome.value)))

    def _offer_kits(self) -> None:
        self._kit.offer(self._class.value)

    def _roll(self) -> None:
        """Fill in what has not been typed."""
        rng = Random()
        for field in self._scores.values():
            field.value = field.meant or throw(read_dice(SCORE_DICE), rng, [])
        gold = self._ordinary.meant or throw(read_dice(GOLD_DICE), rng, []) * GP
        self._ordinary.value = gold
        self._kit.choose_within(gold)
        self.bar.refresh()

    def _plan(self) -> Action[object] | None:
        recruit = Recruit(
            self._name.value,
            {self._class.value: (self._xp.value or 0) * XP},
            self._player.value,
            race_key=self._race.value,
            scores={key: field.value for key, field in self._scores.items()},
            purse=Purse(self._recovered.value or 0, self._ordinary.value or 0),
            living=self._living.value,
            hit_points=self._hit_points.value,
            alignment=self._alignment.value,
        )
        kit = self._kit.value

        def join(tx: Tx) -> int:
            person_id = add_person(tx, recruit)
            if recruit.hit_points is None:
                roll_hit_points(tx, person_id)
            if kit:
                buy_kit(tx, person_id, kit)
            tx.say(f"{tx.name(person_id)} joins, with {show_gp(tx.purse(person_id).total)} in hand")
            return person_id

        return join if recruit.name.strip() else None
