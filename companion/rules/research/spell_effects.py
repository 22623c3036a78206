"""What a spell does in a fight, for a caster of some level."""

from dataclasses import replace

from companion.refusal import Refusal
from companion.rules.combat.effect_table import effects_named
from companion.rules.combat.effects import Does, Effect, OnSave, Whom, read_quotas, rounds_in
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.spells import SPELLS, ListedSpell, at_level

SCROLL_LEVEL = 6  # a scroll's spell is as strong as that of a caster of this level


def spell_effects(
    name: str, caster_level: int, rules: Rulebook, tradition: str = ""
) -> tuple[Effect, ...]:
    """A spell's effects. There is always one, if only a line to rule on.

    Its rows in the table of effects take what they leave empty from the spell list. A listed spell
    with no rows acts by its damage or its healing.
    """
    named = [one for one in rules[SPELLS] if one.name.casefold() == name.casefold()]
    listed = min(named, key=lambda one: one.tradition != tradition, default=None)
    rows = effects_named(name, rules)
    if listed:
        rows = tuple(_filled(row, listed, caster_level) for row in rows or [_plainly(listed)])
    grown = (replace(row, dice=at_level(row.dice, caster_level)) for row in rows)
    return tuple(grown) or (Effect(name=name),)


def _plainly(spell: ListedSpell) -> Effect:
    try:
        if spell.healing:
            return Effect(name=spell.name, whom=Whom.FRIEND, does=Does.HEALING, dice=spell.healing)
        if spell.damage:
            whom = Whom.AREA if spell.area else Whom.FOE
            return Effect(name=spell.name, whom=whom, does=Does.DAMAGE, dice=spell.damage)
    except Refusal:  # the list is free text, and this figure is no dice
        return Effect(name=spell.name, note=spell.healing or spell.damage)
    return Effect(name=spell.name, note=spell.effect)


def _filled(row: Effect, spell: ListedSpell, caster_level: int) -> Effect:
    if row.does is Does.RULING:
        return replace(row, note=row.note or spell.effect)
    lasts = at_level(spell.duration, caster_level)
    dice = spell.damage if row.does is Does.DAMAGE and _plainly(spell).dice else ""
    counted = row.whom is Whom.AREA and read_quotas(spell.affects)
    return replace(
        row,
        dice=dice or row.dice,
        save=row.save or spell.save,
        on_save=OnSave.HALF if spell.on_save == OnSave.HALF else row.on_save,
        duration=row.duration or (lasts if rounds_in(lasts) else ""),
        number=row.number or (spell.affects if counted else ""),
        reach=row.reach or spell.area,
    )
