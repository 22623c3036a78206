"""A captive or a carcass as a step of someone's research."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.monsters.captives import CaptiveView
from companion.campaign.research.aids import add_aid
from companion.campaign.research.offerings import Offering
from companion.campaign.research.projects import open_projects
from companion.refusal import Refusal
from companion.rules.research.steps import AIDS, Takes
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.text import hint


def _uses(reader: Reader) -> list[tuple[tuple[int, str], str]]:
    """Each project that a creature can aid, with the key of that aid."""
    aids = {aid.tradition: aid.key for aid in reader.rules[AIDS] if aid.takes is Takes.CREATURE}
    return [
        ((project.id, key), f"{project.name}, by {reader.name(project.person_id)}")
        for project in open_projects(reader)
        for tradition, key in aids.items()
        if tradition == project.tradition
    ]


def dissect(controller: Controller, parent: QWidget, captive: CaptiveView) -> None:
    """Open the dialog that gives a creature to research."""
    use = DropDown("For the spell", controller.ask(_uses))

    def plan() -> Action[object]:
        if not use.count():
            raise Refusal("Nobody is researching a spell. Begin one on the Research tab.")
        project_id, aid_key = use.value
        return lambda tx: add_aid(tx, project_id, aid_key, Offering(captive_ids=[captive.id]))

    words = hint("A magical creature that is related to the spell is worth one step.")
    ActionDialog(
        controller, parent, f"Dissect {captive.name}", "Dissect", plan, form(use), words
    ).open()
