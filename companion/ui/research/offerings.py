"""The fields that each kind of aid asks for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QLayout

from companion.campaign.core.reader import Reader
from companion.campaign.monsters.captives import CaptiveView, captives
from companion.campaign.research import grimoires, offerings
from companion.campaign.research.casters import casters, same_name
from companion.campaign.research.offerings import Offering
from companion.campaign.research.project_views import ProjectView
from companion.campaign.research.spell_books import owns
from companion.campaign.treasury import items
from companion.rules.core.words import count
from companion.rules.party.classes import ABILITIES
from companion.rules.party.hit_dice import HIT_POINTS
from companion.rules.research.steps import Takes, apprentice_level, souls_needed
from companion.store.core.ledger import PARTY
from companion.store.research import Project
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import column, form, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import hint


class Asked(NamedTuple):
    """The fields that an aid asks for. `read` gives None until the fields are filled in."""

    fields: QLayout
    read: Callable[[], Offering | None]


def _one_of(name: str, found: Iterable[tuple[int, str]], none: str) -> DropDown[int | None]:
    return DropDown(name, [(None, none), *found])


def _belongings(controller: Controller, project: ProjectView) -> list[tuple[int, str]]:
    own, shared = controller.ask(
        lambda b: (items.owned_by(b, project.person_id), items.owned_by(b, PARTY))
    )
    return [(i.id, i.label) for i in own] + [(i.id, f"{i.label} (the party's)") for i in shared]


def _captives(
    controller: Controller, wanted: Callable[[CaptiveView], bool] = lambda one: True
) -> list[tuple[int, str]]:
    return [(one.id, one.label) for one in controller.ask(captives) if wanted(one)]


def _retainers(controller: Controller, project: ProjectView) -> list[offerings.Apprentice]:
    return controller.ask(
        lambda reader: offerings.apprentices(reader, reader.get(Project, project.id))
    )


def _access(controller: Controller, project: ProjectView) -> Asked:
    which = TextField("Which")
    return Asked(form(which), lambda: Offering(which.value) if which.value.strip() else None)


def _item(controller: Controller, project: ProjectView) -> Asked:
    item = _one_of("Item", _belongings(controller, project), "Choose an item")
    return Asked(form(item), lambda: Offering(item_id=item.value) if item.value else None)


def _creature(controller: Controller, project: ProjectView) -> Asked:
    captive = _one_of("Creature", _captives(controller), "One that is bought")
    bought, price = TextField("Bought", hint="What creature?"), AmountField(controller, "Price")

    def read() -> Offering | None:
        for field in (bought, price):
            field.setEnabled(captive.value is None)
        if captive.value:
            return Offering(captive_ids=[captive.value])
        return Offering(bought.value, price=price.value) if bought.value.strip() else None

    return Asked(form(captive, bought, price), read)


def _books_with_it(reader: Reader, project: ProjectView) -> list[tuple[Offering | None, str]]:
    volumes = (
        v
        for v in grimoires.all_grimoires(reader)
        if v.spell and not v.gone and same_name(v.spell, project.name)
    )
    owners = (p for p in casters(reader) if owns(reader, p.id, project.name))
    return [
        *((Offering(grimoire_id=volume.id), volume.title) for volume in volumes),
        *((Offering(people=[person.id]), f"{person.name}'s book") for person in owners),
        (None, "A book outside the party"),
    ]


def _book(controller: Controller, project: ProjectView) -> Asked:
    book = DropDown("Book", controller.ask(lambda reader: _books_with_it(reader, project)))
    whose = TextField("Whose")

    def read() -> Offering | None:
        whose.setEnabled(book.value is None)
        return book.value or (Offering(whose.value) if whose.value.strip() else None)

    return Asked(form(book, whose), read)


def _souls(controller: Controller, project: ProjectView) -> Asked:
    held, people = Ticks[int]("Captives"), Ticks[int]("Retainers")
    living = _captives(controller, lambda one: one.alive)
    retainers = _retainers(controller, project)
    held.offer(living)
    people.offer((one.id, one.name) for one in retainers)
    others = NumberField("Other victims", most=offerings.MOST_STRANGERS)
    who = TextField("Who they are", hint="Who are they?")

    def read() -> Offering | None:
        if not (held.value or people.value or others.value):
            return None
        strangers = others.value or 0
        return Offering(who.value, people=people.value, captive_ids=held.value, strangers=strangers)

    needed = hint(
        f"This spell needs {count(souls_needed(project.ready.price, controller.rules), 'soul')}."
    )
    strangers = (others.accessibleName(), row(others, (who, 1)))
    lists = [ticks for ticks, any_ in ((held, living), (people, retainers)) if any_]
    return Asked(column(needed, form(strangers, *lists)), read)


def _self(controller: Controller, project: ProjectView) -> Asked:
    scores = controller.ask(lambda reader: reader.person(project.person_id).scores)
    losses = [
        (key, f"1d4 {name}, now {scores[key] or 'unknown'}") for key, name in ABILITIES.items()
    ]
    loss, dice = (
        DropDown[str | None]("Give up", [(None, "A hit die"), *losses]),
        RealDice(hint="the loss"),
    )

    def read() -> Offering:
        # A lost die is rolled only where hit points are kept from session to session.
        dice.setEnabled(loss.value is not None or controller.rules[HIT_POINTS] == "level")
        return Offering(ability=loss.value, typed=dice.value if dice.isEnabled() else None)

    return Asked(form(loss, dice), read)


def _apprentices(controller: Controller, project: ProjectView) -> Asked:
    found = _retainers(controller, project)
    level = apprentice_level(project.level, controller.rules)
    people = Ticks[int]("Apprentices", 1)
    people.offer(
        ((one.id, one.name + (" (not able)" if not one.able else "")) for one in found),
        [one.id for one in found if one.able][: project.level],
    )
    able = f", each able to prepare spells of level {level}" if level else ", of any class or none"
    words = f"This spell needs {count(project.level, 'apprentice')}{able}."
    words += f" {project.caster} has no retainers." if not found else ""
    return Asked(column(hint(words), people), lambda: Offering(people=people.value))


def _mind(controller: Controller, project: ProjectView) -> Asked:
    captive = _one_of("Subdued", _captives(controller, lambda one: one.alive), "Someone else")
    who = TextField("Who")

    def read() -> Offering | None:
        who.setEnabled(captive.value is None)
        if captive.value:
            return Offering(captive_ids=[captive.value])
        return Offering(who.value) if who.value.strip() else None

    return Asked(form(captive, who), read)


def _gift(controller: Controller, project: ProjectView) -> Asked:
    spirit, gold = TextField("Demon or spirit"), AmountField(controller, "Gold given")
    item = _one_of("Item given", _belongings(controller, project), "None")

    def read() -> Offering | None:
        gift = Offering(spirit.value, item_id=item.value, price=gold.value)
        return gift if spirit.value.strip() else None

    return Asked(form(spirit, item, gold), read)


ASKS: dict[Takes, Callable[[Controller, ProjectView], Asked]] = {
    Takes.ITEM: _item,
    Takes.CREATURE: _creature,
    Takes.BOOK: _book,
    Takes.SOULS: _souls,
    Takes.SELF: _self,
    Takes.APPRENTICES: _apprentices,
    Takes.MIND: _mind,
    Takes.GIFT: _gift,
    Takes.ACCESS: _access,
}
