"""Taking up a spell."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.research import projects
from companion.exchange.research import research_terms
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.text import hint
from companion.ui.research.choosing import CasterChoice, SpellField


def go_to_project(controller: Controller, outcome: Outcome[int]) -> None:
    """Show the project that an action has opened."""
    controller.go(Place("research", "projects", outcome.value))


def new_project(controller: Controller, parent: QWidget, person_id: int | None = None) -> None:
    """Open the dialog that takes up a spell."""
    who = CasterChoice(controller, person_id)
    field, terms = SpellField(controller).follow(who), hint()

    def plan() -> Action[object] | None:
        caster_id, spell = who.person_id, field.value
        terms.setText(research_terms(spell.level, controller.rules) if spell else "")
        return spell and (lambda tx: projects.open_project(tx, caster_id, *spell))

    dialog = ActionDialog(
        controller, parent, "Research a spell", "Start research", plan, form(who, field), terms
    )
    dialog.bar.done.connect(lambda outcome: go_to_project(controller, outcome))
    dialog.open()
