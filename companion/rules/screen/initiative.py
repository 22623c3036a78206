"""Who acts when, under speed factors."""

from collections.abc import Iterator
from fractions import Fraction

from companion.rules.combat import settings
from companion.rules.combat.fighters import HUMAN_HEIGHT, Fighter
from companion.rules.combat.weapons import Armour
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook

SEGMENTS = 10

_ARMOUR = {
    Armour.LEATHER: settings.LEATHER_SEGMENTS,
    Armour.CHAIN: settings.CHAIN_SEGMENTS,
    Armour.PLATE: settings.PLATE_SEGMENTS,
}


def delay(who: Fighter, rules: Rulebook, spell_level: int = 0) -> tuple[Modifier, ...]:
    """What is added to each d10."""
    dexterity = who.dexterity or 0
    quickness = (dexterity >= rules[settings.QUICK]) + (dexterity >= rules[settings.QUICKER])
    bulk = 3 * (1 + (who.height > HUMAN_HEIGHT) + (who.height >= 2 * HUMAN_HEIGHT))
    parts = (
        Modifier(spell_level * rules[settings.CASTING_SEGMENTS], "casting")
        if spell_level
        else Modifier(who.weapon.speed, who.weapon.label.lower()),
        Modifier(rules[_ARMOUR[who.armour]] if who.armour in _ARMOUR else 0, who.armour),
        Modifier(bulk * who.is_monster, "size"),
        Modifier(-quickness, "Dexterity"),
    )
    return tuple(part for part in parts if part.amount)


def segments(
    d10s: Iterator[int], added: int, rules: Rulebook, carried_in: int = 0
) -> tuple[list[int], int]:
    """The segments of one round in which someone acts, and the segment carried into the next."""
    carries, least = rules[settings.INITIATIVE] == "carried", rules[settings.LEAST_SEGMENTS]
    at = carried_in if carries and carried_in else max(next(d10s) + added, 1)
    acts = []
    if not carries:
        at = min(at, SEGMENTS)
    while at <= SEGMENTS:
        acts.append(at)
        if at == SEGMENTS and not carries:
            break
        at += max(next(d10s) + added, least)
    return acts, at - SEGMENTS if carries else 0


def actions_a_round(added: int, rules: Rulebook) -> Fraction:
    """How often someone acts. The mean, for someone with that delay. By sides, everyone has one."""
    if rules[settings.INITIATIVE] == "sides":
        return Fraction(1)
    gaps = [max(d10 + added, rules[settings.LEAST_SEGMENTS]) for d10 in range(1, 11)]
    if rules[settings.INITIATIVE] == "carried":
        return Fraction(SEGMENTS * len(gaps), sum(gaps))
    acts_from: dict[int, Fraction] = {}
    for at in range(SEGMENTS, 0, -1):
        acts_from[at] = 1 + Fraction(sum(acts_from.get(at + gap, 0) for gap in gaps), len(gaps))
    firsts = [min(max(d10 + added, 1), SEGMENTS) for d10 in range(1, 11)]
    return Fraction(sum(acts_from[at] for at in firsts), len(firsts))
