"""A spell that comes without research: one of the referee's own for the lists, or a copy."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.research import copying, spell_lists
from companion.refusal import Refusal
from companion.rules.party.prowess import SAVE_NAMES, SaveKey
from companion.rules.research.spells import SPELLS, ListedSpell
from companion.rules.research.steps import TRADITIONS
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import form, row
from companion.ui.core.widgets.text import hint
from companion.ui.research.choosing import level_choice

# The columns that are typed, each with an example.
_TYPED = {
    "effect": "What it does, in a line",
    "range": "Such as 12″",
    "duration": "Such as 6 turns + 1/level",
    "area": "Such as circle 3″ across",
    "affects": "Such as 1d4 people",
    "damage": "Such as 1d6/level",
    "healing": "Such as 1d6+1",
    "on_save": "Such as negates, or half",
    "reverse": "Its name, if it has one",
}


def edit_spell(controller: Controller, parent: QWidget, spell: ListedSpell) -> None:
    """Open the dialog that adds a spell to the lists, or changes one that is there."""
    was = spell if spell in controller.rules[SPELLS] else None
    name, level = TextField("Name", spell.name), level_choice()
    tradition = DropDown("List", [(one, f"{one.capitalize()}s") for one in TRADITIONS]).fitted()
    saves = [(one.key, one.label) for one in controller.rules[SAVE_NAMES]]
    save = DropDown[SaveKey | None]("Save", [(None, "None"), *saves])
    level.value, tradition.value, save.value = spell.level, spell.tradition, spell.save
    typed = {
        key: TextField(key.replace("_", " ").capitalize(), getattr(spell, key), example)
        for key, example in _TYPED.items()
    }

    def plan() -> Action[object] | None:
        cells: dict[str, Any] = {key: field.value for key, field in typed.items()}
        cells |= {"name": name.value, "level": level.value, "tradition": tradition.value}
        cells["save"] = save.value
        ours = [key for key in spell.rulings.split() if cells.get(key) == getattr(spell, key, "")]
        new = replace(spell, **cells, rulings=" ".join(ours))
        return (lambda tx: spell_lists.list_spell(tx, new, was)) if name.value.strip() else None

    effect, *figures, on_save, reverse = typed.values()
    ActionDialog(
        controller,
        parent,
        f"Change {spell.name}" if was else "Add a spell to the lists",
        "Save the spell",
        plan,
        form(("Name", row((name, 1), tradition, level)), effect),
        row(form(*figures[:4], reverse), form(*figures[4:], save, on_save), gap=WIDE),
        hint(SPELLS.help),
        width=680,
    ).open()


def copy_spell(controller: Controller, parent: QWidget, person_id: int) -> None:
    """Open the dialog that copies a spell from a book or a scroll."""
    found = controller.ask(lambda reader: copying.originals(reader, person_id))
    words = [(one, f"{one.spell}, level {one.level}, from {one.source}") for one in found]
    original = DropDown("Spell", words)

    def plan() -> Action[object]:
        if not found:
            raise Refusal("No grimoire, scroll or fellow's book at hand has a spell to copy.")
        return lambda tx: copying.copy_spell(tx, person_id, original.value)

    terms = hint("Copying costs nothing, but uses up a scroll. A grimoire must be read first.")
    dialog = ActionDialog(controller, parent, "Copy a spell", "Copy", plan, form(original), terms)
    dialog.bar.done.connect(lambda done: controller.go(Place("research", "books", done.value)))
    dialog.open()
