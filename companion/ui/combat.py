"""The dialog that composes what a trait or a spell does in a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from companion.campaign.combat import set_effects
from companion.campaign.core.tx import Action
from companion.rules.combat.effect_table import in_words
from companion.rules.combat.effects import (
    BURNS,
    CONDITIONS,
    Creature,
    Does,
    Effect,
    OnSave,
    Stat,
    Trigger,
    Ward,
    Whom,
)
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.prowess import SAVE_NAMES, SaveKey
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import form, row
from companion.ui.core.widgets.text import explain, hint

E = TypeVar("E", bound=StrEnum)

_WHATS = (*CONDITIONS, *BURNS, "cold", "lightning", *Stat, *Ward)


def _choice(name: str, members: type[E]) -> DropDown[E]:
    return DropDown(name, [(member, member.capitalize()) for member in members])


class _EffectFields:
    """The parts of one effect. Those that have no field here are kept as they were."""

    def __init__(self, rules: Rulebook, *, timed: bool) -> None:
        self._when, self._whom = _choice("When", Trigger), _choice("Whom", Whom)
        self._does, self._on_save = _choice("Does", Does), _choice("A save", OnSave)
        saves = [(one.key, one.label) for one in rules[SAVE_NAMES]]
        self._save = DropDown[SaveKey | None]("Save", [(None, "None"), *saves])
        self._amount = NumberField("Amount", None, -100, 100, "+0")
        explain(self._amount, "A bonus, levels drained, or the percent an immunity lets through")
        self._uses = NumberField("Uses a day", None, 0, 100, "any")
        self._texts = {
            "what": TextField("What", hint="asleep, fire, to hit"),
            "dice": TextField("Dice", hint="3d6, or 1d6/level"),
            "duration": TextField("Lasts", hint="2d4 turns, or while in water"),
            "chance": TextField("Chance", hint="7+ on 2d6, or 50%"),
            "number": TextField("How many", hint="2d8 up to 1+1"),
            "spares": TextField("Spares", hint="undead, elves"),
            "note": TextField("To rule on", hint="A reminder for you, shown when it acts"),
        }
        texts = self._texts
        texts["what"].suggest(_WHATS)
        texts["spares"].suggest(Creature)
        self._when.setEnabled(timed)
        left = form(self._when, self._whom, self._does, texts["what"], texts["dice"], self._amount)
        right = form(
            self._save,
            self._on_save,
            *(texts[k] for k in ("duration", "chance", "number", "spares")),
        )
        self.pieces = (row((left, 1), (right, 1)), form(self._uses, texts["note"]))

    def show_effect(self, effect: Effect) -> None:
        self._when.value, self._whom.value, self._does.value = effect.when, effect.whom, effect.does
        self._save.value, self._on_save.value = effect.save, effect.on_save
        self._amount.value, self._uses.value = effect.amount or None, effect.uses or None
        for part, field in self._texts.items():
            field.value = getattr(effect, part)

    def applied_to(self, effect: Effect) -> Effect:
        texts = {part: field.value.strip() for part, field in self._texts.items()}
        return replace(
            effect,
            when=self._when.value,
            whom=self._whom.value,
            does=self._does.value,
            save=self._save.value,
            on_save=self._on_save.value,
            amount=self._amount.value or 0,
            uses=self._uses.value or 0,
            what=texts["what"].lower(),
            dice=texts["dice"],
            duration=texts["duration"],
            chance=texts["chance"],
            number=texts["number"],
            spares=texts["spares"],
            note=texts["note"],
        )


def compose_effects(
    controller: Controller,
    parent: QWidget,
    effects: Mapping[str, Sequence[Effect]],
    monster: str = "",
) -> None:
    """Open the dialog that changes, adds or removes an effect.

    `effects` are those that each trait of a `monster` has now, or else those of one spell.
    """
    options = [
        ((name, place), f"{name}: {in_words(own[place]) if place < len(own) else 'a new effect'}")
        for name, own in effects.items()
        for place in range(len(own) + 1)
    ]
    which, remove = DropDown("Effect", options), Tick("Remove this effect")
    fields, words = _EffectFields(controller.rules, timed=bool(monster)), hint()

    def chosen() -> Effect:
        name, place = which.value
        return [*effects[name], Effect(name=name)][place]

    def plan() -> Action[object]:
        name, place = which.value
        words.clear()
        changed = [] if remove.value else [fields.applied_to(chosen())]
        words.setText("".join(map(in_words, changed)))
        rows = [*effects[name][:place], *changed, *effects[name][place + 1 :]]
        return lambda tx: set_effects(tx, name, monster, rows)

    fields.show_effect(chosen())
    which.changed.connect(lambda: fields.show_effect(chosen()))
    pieces = (form(which), *fields.pieces, remove, words)
    ActionDialog(controller, parent, "In a fight", "Save", plan, *pieces, width=680).open()
