"""Who casts spells, and of what levels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.search import folded
from companion.campaign.party.experience import careers, level_by_xp
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.party.prowess import spell_slots
from companion.rules.party.whereabouts import Status
from companion.rules.research.steps import TRADITIONS, Tradition
from companion.store.core.row import AMONG, as_list
from companion.store.party import Career, Person


@dataclass(frozen=True)
class Caster:
    """Someone as a caster.

    `slots` are spells a day by spell level, at the level in play. Others have none.
    """

    id: int
    name: str
    dead: bool
    tradition: Tradition = TRADITIONS[0]
    calling: str = ""
    level: int = 0
    slots: tuple[int, ...] = ()

    def can_cast(self, spell_level: int) -> bool:
        return spell_level <= len(self.slots) and self.slots[spell_level - 1] > 0


def caster(reader: Reader, person_id: int) -> Caster:
    """That person as a caster."""
    return _caster(reader, reader.person(person_id), careers(reader, person_id))


@cached
def casters(reader: Reader) -> list[Caster]:
    """Everyone of a class that casts spells, or will: the most advanced first, the dead last."""
    keys = [one.key for one in reader.rules[CLASSES] if one.plays_as in TRADITIONS]
    callings = reader.rows(Career, f"class_key {AMONG}", as_list(keys))
    by_person = {c.person_id: c for c in sorted(callings, key=lambda c: (c.active, -c.id))}
    people = reader.rows(Person, f"id {AMONG}", as_list(by_person))
    found = (_caster(reader, person, [by_person[person.id]]) for person in people)
    return sorted(found, key=lambda who: (who.dead, -len(who.slots), -who.level, folded(who.name)))


def _caster(reader: Reader, person: Person, classes: Iterable[Career]) -> Caster:
    dead = person.status is Status.DEAD
    for career in classes:
        one = keyed(CLASSES, career.class_key, reader.rules)
        if one.plays_as in TRADITIONS:
            level = max(0, level_by_xp(reader, career) - person.drained)
            slots = spell_slots(one.key, level, reader.rules)
            return Caster(person.id, person.name, dead, one.plays_as, one.label, level, slots)
    return Caster(person.id, person.name, dead)


def same_name(one: str, other: str) -> bool:
    """Whether two spellings name one spell. Fireball is Fire Ball, however the players spell it."""
    return _letters(one) == _letters(other)


@lru_cache(maxsize=4_096)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name))) or name
