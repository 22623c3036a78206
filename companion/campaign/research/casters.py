"""Who casts spells, and of what levels."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from companion.campaign.books import AMONG, Books
from companion.campaign.experience import careers, level_by_xp
from companion.campaign.search import folded
from companion.rules.classes import CLASSES, keyed
from companion.rules.prowess import spell_slots
from companion.rules.research.steps import TRADITIONS
from companion.rules.upkeep import Status
from companion.store.tables.people import Career, Person


@dataclass(frozen=True)
class Caster:
    """`slots` are spells a day by spell level, at the level in play. Others have none."""

    id: int
    name: str
    dead: bool
    tradition: str = TRADITIONS[0]
    calling: str = ""
    level: int = 0
    slots: tuple[int, ...] = ()

    def can_cast(self, spell_level: int) -> bool:
        return spell_level <= len(self.slots) and self.slots[spell_level - 1] > 0


def caster(books: Books, person_id: int) -> Caster:
    return _caster(books, books.person(person_id), careers(books, person_id))


def casters(books: Books) -> list[Caster]:
    """Everyone of a class that casts spells, or will: the most advanced first, the dead last."""
    keys = [one.key for one in books.rules[CLASSES] if one.plays_as in TRADITIONS]
    callings = books.where(Career, f"class_key {AMONG}", json.dumps(keys))
    by_person = {c.person_id: c for c in sorted(callings, key=lambda c: (c.active, -c.id))}
    people = books.where(Person, f"id {AMONG}", json.dumps(list(by_person)))
    found = (_caster(books, person, [by_person[person.id]]) for person in people)
    return sorted(found, key=lambda who: (who.dead, -len(who.slots), -who.level, folded(who.name)))


def _caster(books: Books, person: Person, classes: Iterable[Career]) -> Caster:
    dead = person.status is Status.DEAD
    for career in classes:
        one = keyed(CLASSES, career.class_key, books.rules)
        if one.plays_as in TRADITIONS:
            level = max(0, level_by_xp(books, career) - person.drained)
            slots = spell_slots(one.key, level, books.rules)
            return Caster(person.id, person.name, dead, one.plays_as, one.label, level, slots)
    return Caster(person.id, person.name, dead)


def same_name(one: str, other: str) -> bool:
    """Fireball is Fire Ball, however the players spell it."""
    return _letters(one) == _letters(other)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name))) or name
