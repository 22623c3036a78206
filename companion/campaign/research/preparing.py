"""What each caster has in mind today: a spell to a slot, crossed off as it is cast."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research.casters import caster, same_name
from companion.campaign.research.spell_books import spell_book
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, sunrise
from companion.rules.core.words import tidy_name
from companion.store.research import PreparedSpell


class Slot(NamedTuple):
    """One of a caster's spells a day. `number` counts from 1 within the spell level."""

    level: int
    number: int
    spell: str = ""
    cast: bool = False


@dataclass(frozen=True)
class SpellCast(Event, kind="spell_cast", section=Section.ROLLS):
    spell: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} casts {self.spell}"


def slots(reader: Reader, person_id: int) -> list[Slot]:
    """Every slot that someone has today, filled or not, the lowest first.

    A slot lost to drain keeps its spell out of sight, and comes back with it.
    """
    filled = {
        (row.level, row.number): Slot(row.level, row.number, row.name, row.back_at is not None)
        for row in reader.rows(PreparedSpell, "person_id = ?", person_id)
    }
    return [
        filled.get((level, number), Slot(level, number))
        for level, a_day in enumerate(caster(reader, person_id).slots, 1)
        for number in range(1, a_day + 1)
    ]


def _filled(reader: Reader, person_id: int, level: int, number: int) -> PreparedSpell | None:
    who = caster(reader, person_id)
    if not (level >= 1 and who.can_cast(level) and 1 <= number <= who.slots[level - 1]):
        raise Refusal(f"{who.name} has no such slot.")
    where = "person_id = ? AND level = ? AND number = ?"
    return next(iter(reader.rows(PreparedSpell, where, person_id, level, number)), None)


def prepare(tx: Tx, person_id: int, level: int, number: int, spell: str) -> None:
    """Put a spell in a slot. One that is spent stays so, and has the new spell tomorrow."""
    row, spell = _filled(tx, person_id, level, number), tidy_name(spell, "A spell")
    name, choice = tx.name(person_id), spell_book(tx, person_id).preparable(level)
    known = next((one for one in choice if same_name(one, spell)), None)
    tx.require(known, f"{name} cannot prepare {spell} as a spell of level {level}.")
    spell = known or spell
    if row is None:
        tx.add(PreparedSpell(person_id=person_id, level=level, number=number, name=spell))
    else:
        row.name = spell
    tx.say(f"{name} {'will prepare' if row and row.back_at else 'prepares'} {spell}")


def empty_slot(tx: Tx, person_id: int, level: int, number: int) -> None:
    """Leave a slot with no spell in it."""
    if row := _filled(tx, person_id, level, number):
        tx.say(f"{tx.name(person_id)} no longer prepares {row.name}")
        tx.delete(row)


def cast_spell(tx: Tx, person_id: int, level: int, number: int) -> None:
    """Cross off a slot's spell until the next sunrise."""
    row = _filled(tx, person_id, level, number)
    if row is None:
        raise Refusal("No spell is prepared there.")
    if row.back_at is not None:
        raise Refusal(f"{row.name} has been cast today.")
    require_alive(tx, person_id)
    row.back_at = sunrise(tx.now) + DAY
    tx.log(SpellCast(row.name), person_id)


def regain_spell(tx: Tx, person_id: int, level: int, number: int) -> None:
    """Give back a spell that was crossed off, for a night's rest that the clock has not seen."""
    row = _filled(tx, person_id, level, number)
    if row is None or row.back_at is None:
        raise Refusal("No spell has been cast from there.")
    row.back_at = None
    tx.say(f"{tx.name(person_id)} has {row.name} again")


def prepare_again(tx: Tx, row: PreparedSpell) -> None:
    """At sunrise a spent slot takes the same spell, if that is still within the caster's reach."""
    row.back_at = None
    if not spell_book(tx, row.person_id).can_prepare(row.name):
        tx.delete(row)
