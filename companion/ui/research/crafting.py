"""Making a scroll, a potion or another magic item, and entering a scroll that was found."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.research import crafting, scrolls
from companion.campaign.research.designs import known_spells
from companion.campaign.research.spell_books import spell_book
from companion.campaign.treasury import items
from companion.rules.research.crafting import MOST_PLUS, RECIPES
from companion.rules.research.steps import TRADITIONS
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import hint
from companion.ui.research.choosing import CasterChoice, SpellField


def make_item(controller: Controller, parent: QWidget, person_id: int | None = None) -> None:
    """Open the dialog that starts on a scroll, a potion or another item."""
    who = CasterChoice(controller, person_id)
    recipes = DropDown("Make", [(one, one.label) for one in controller.rules[RECIPES]])
    spell, name = DropDown[str]("Spell"), TextField("Name", hint="Its name")
    plus = NumberField("Magic bonus", 1, 1, MOST_PLUS)
    fields = form(who, recipes, spell, name, plus)

    def plan() -> Action[object] | None:
        recipe = recipes.value
        scroll = recipe.makes == "scroll"
        fields.setRowVisible(spell, scroll)
        fields.setRowVisible(name, not (scroll or recipe.item))
        fields.setRowVisible(plus, recipe.per == "plus")
        maker = who.person_id
        ready = controller.ask(lambda reader: spell_book(reader, maker)).preparable()
        spell.offer((one, one) for one in ready)
        named, bonus = spell.value if scroll else recipe.item or name.value, plus.value or 1
        if not named.strip():
            return None
        return lambda tx: crafting.begin_crafting(tx, maker, recipe.label, named, bonus)

    earning = ", and earns XP as research does" if controller.by_spending else ""
    words = hint(f"The gold is spent now{earning}. Days adventuring do not count.")
    ActionDialog(controller, parent, "Make a scroll or potion", "Begin", plan, fields, words).open()


def add_scroll(controller: Controller, parent: QWidget, person_id: int | None = None) -> None:
    """Open the dialog that says what is on a scroll."""
    whose = DropDown("For", [(one, f"{one.capitalize()}s") for one in TRADITIONS])
    field = SpellField(controller)
    held = [(one.id, f"{one.label} ({one.owner})") for one in controller.ask(items.item_views)]
    held.sort(key=lambda one: "scroll" not in one[1].lower())
    item = DropDown[int | None]("Item", [(None, "A new one"), *held])
    owner = DropDown("Owner", [FUND, *options(controller.ask(everyone))])
    owner.value = person_id or 0

    def offer() -> None:
        field.offer(lambda reader: known_spells(reader, whose.value))

    def plan() -> Action[object] | None:
        owner.setEnabled(item.value is None)
        if (spell := field.value) is None:
            return None
        return lambda tx: scrolls.add_scroll(
            tx, spell.name, spell.level, whose.value, owner.value, item.value
        )

    whose.changed.connect(offer)
    offer()
    fields = form(whose, field, item, owner)
    ActionDialog(controller, parent, "Add a scroll", "Add", plan, fields).open()
