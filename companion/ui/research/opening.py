"""Entering what a continued campaign already has."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action, Tx
from companion.campaign.research import opening
from companion.campaign.research.casters import caster
from companion.campaign.research.designs import KnownSpell
from companion.rules.core.words import listing
from companion.rules.research.planner import FURTHEST_DAY
from companion.rules.research.steps import AIDS
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import Ticks
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, scrolling
from companion.ui.core.widgets.text import hint
from companion.ui.research.choosing import CasterChoice, SpellField, level_choice, not_owned
from companion.ui.research.new_project import go_to_project

_FREE = "This only writes it down: nothing is rolled, charged or earned."


def enter_pool(controller: Controller, parent: QWidget, person_id: int | None) -> None:
    """Open the dialog that enters a pool."""
    who, amount = (
        CasterChoice(controller, person_id),
        AmountField(controller, "Already in the pool"),
    )

    def plan() -> Action[object] | None:
        caster_id, gold = who.person_id, amount.value
        return None if gold is None else lambda tx: opening.enter_pool(tx, caster_id, gold)

    ActionDialog(
        controller,
        parent,
        "Enter gold already in the pool",
        "Enter",
        plan,
        hint(_FREE),
        form(who, amount),
    ).open()


def enter_project(controller: Controller, parent: QWidget, person_id: int | None) -> None:
    """Open the dialog that enters a project."""
    who = CasterChoice(controller, person_id)
    field, gold = SpellField(controller).follow(who), AmountField(controller, "Gold in it")
    aids: Ticks[str] = Ticks("Aids in it")
    left = NumberField("Days of work left", most=FURTHEST_DAY)
    wait = NumberField("Days until a retry", most=FURTHEST_DAY)

    def plan() -> Action[object] | None:
        caster_id, spell = who.person_id, field.value
        tradition = controller.ask(lambda reader: caster(reader, caster_id)).tradition
        aids.offer(
            (aid.key, aid.label) for aid in controller.rules[AIDS] if aid.tradition == tradition
        )
        held = dict.fromkeys(aids.value, "")
        so_far = opening.OpeningProgress(gold.value or 0, held, left.value, wait.value)
        return spell and (
            lambda tx: opening.enter_project(tx, caster_id, spell.name, spell.level, so_far)
        )

    fields = form(
        who,
        field,
        gold,
        aids,
        (left.accessibleName(), row(left, (hint("if an attempt is under way"), 1))),
        (wait.accessibleName(), row(wait, (hint("if the last one failed"), 1))),
    )
    title = "Enter a project already begun"
    dialog = ActionDialog(controller, parent, title, "Enter", plan, hint(_FREE), fields, width=580)
    dialog.bar.done.connect(lambda outcome: go_to_project(controller, outcome))
    dialog.open()


def _within_reach(reader: Reader, person_id: int) -> list[KnownSpell]:
    highest = max(1, len(caster(reader, person_id).slots))
    spells = (spell for spell in not_owned(reader, person_id) if spell.level <= highest)
    return sorted(spells, key=lambda spell: (spell.level, spell.name))


def enter_spells(controller: Controller, parent: QWidget, person_id: int) -> None:
    """Open the dialog that enters spells already owned."""
    listed: Ticks[KnownSpell] = Ticks("Spells", 3)
    listed.offer(
        (spell, spell.name) for spell in controller.ask(lambda b: _within_reach(b, person_id))
    )
    other, level = TextField("Another spell", hint="Its name"), level_choice()
    how = TextField("Where they came from", hint="From an old master, say")

    def plan() -> Action[object] | None:
        spells = listed.value + (
            [KnownSpell(other.value, level.value)] if other.value.strip() else []
        )

        def enter(tx: Tx) -> None:
            for spell in spells:
                opening.enter_spell(tx, person_id, spell.name, spell.level, how.value)
            tx.say(f"{tx.name(person_id)} owns {listing(spell.name for spell in spells)}")

        return enter if spells else None

    ticks = scrolling(column(listed, SPRING))
    fields = form((other.accessibleName(), row((other, 1), level)), how)
    title = "Enter spells already owned"
    dialog = ActionDialog(
        controller, parent, title, "Enter", plan, hint(_FREE), ticks, fields, width=780
    )
    ticks.setFixedHeight(min(280, listed.sizeHint().height() + 4))
    dialog.open()
