"""An attacker and a defender, turned into numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, log2

from companion.rules.combat import resolving, settings
from companion.rules.combat.effects import Stat, Ward
from companion.rules.combat.fighters import HUMAN_HEIGHT, Fighter
from companion.rules.combat.weapons import SHORT_SWORD, WEAPONS, Armour, Gain, in_play
from companion.rules.core.dice import bounds, chance, distribution, total_of
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_least
from companion.rules.party.classes import ability, keyed

SHIELD_WEIGHT = 150  # coins
NEUTRAL = {"d20": (10, 2), "d6": (3, 1), "2d6": (6, 1)}  # the base number, and each step's shift
ROWS = ("no armour", "light", "medium", "heavy", "very heavy")
COLUMNS = {-1: "untrained", 0: "normal", 1: "hero", 2: "champion"}
FUTILE = {
    Ward.WEAPONS: "No weapon can harm it",
    Ward.UNENCHANTED: "Only magic can hit it",
    Ward.UNSILVERED: "Only silver or magic can hit it",
}


class Manner(StrEnum):
    """A way of making an attack."""

    USUAL = "As usual"
    THROWN = "Thrown"
    SECOND_RANK = "From the second rank"
    CHARGE = "Mounted charge"
    BEHIND = "From behind"
    GRAPPLE = "In a grapple"
    AT_SHIELD = "At the shield"
    DISARM = "To disarm"
    SWEEP = "Sweep, to knock back"
    AIMED = "Aimed"
    TINY = "Aimed at a tiny target"
    UNTRAINED = "Improvised or crippled"

    @property
    def wounds(self) -> bool:
        return self not in (Manner.AT_SHIELD, Manner.DISARM, Manner.SWEEP)


@dataclass(frozen=True)
class Parry:
    """The save that would cancel a hit. A `free` one does not cost the defender's attack."""

    save: Target
    free: bool


@dataclass(frozen=True)
class Blow:
    """One attack, as numbers.

    A miss whose dice show `riposte_on` or less may be answered; 0 if it never can. Only `percent`
    of the damage gets through, rounded down.
    """

    to_hit: Target
    damage: str  # dice; a hit never does less than 1
    missile: bool
    parry: Parry | None
    riposte_on: int
    percent: int = 100

    @property
    def mean_damage(self) -> Fraction:
        return _mean_wound(self.damage)

    @property
    def riposte_chance(self) -> Fraction:
        return chance(
            read_dice(self.to_hit.dice),
            lambda shown: shown <= self.riposte_on and not self.to_hit.met_by(shown),
        )


def manners(attacker: Fighter, defender: Fighter, rules: Rulebook) -> list[Manner]:
    """The ways in which this attacker may go at this defender."""
    has, neutral = attacker.weapon.has, rules[settings.ATTACK_TABLE] != "matrix"
    melee = not has(Gain.MISSILE)
    sweeps = rules[settings.SIZE] and attacker.fighter_level and has(Gain.TWO_HANDS)
    open_to_them = {
        Manner.USUAL: True,
        Manner.THROWN: has(Gain.THROWN),
        Manner.SECOND_RANK: has(Gain.SECOND_RANK),
        Manner.CHARGE: has(Gain.CHARGES),
        Manner.BEHIND: melee and attacker.thief_rank,
        Manner.GRAPPLE: has(Gain.GRAPPLES),
        Manner.AT_SHIELD: has(Gain.BREAKS_SHIELDS) and defender.shielded,
        Manner.DISARM: melee and attacker.armed and defender.armed and in_play(Gain.DISARMS, rules),
        Manner.SWEEP: melee and sweeps,
        Manner.AIMED: neutral,
        Manner.TINY: neutral,
        Manner.UNTRAINED: neutral,
    }
    return [manner for manner, allowed in open_to_them.items() if allowed]


def barred(attacker: Fighter, manner: Manner) -> str:
    """The rule, if there is one, against a manner that would otherwise be open."""
    hampered = manner is Manner.BEHIND and attacker.shielded
    return "A shield rules out striking from behind." if hampered else ""


def blow(
    attacker: Fighter,
    defender: Fighter,
    rules: Rulebook,
    manner: Manner = Manner.USUAL,
    extra: int = 0,
) -> Blow:
    """Work out an attack. `extra` is any modifier of the referee's own."""
    table = rules[settings.ATTACK_TABLE]
    dice = "d20" if table == "matrix" else table
    missile = manner is Manner.THROWN or attacker.weapon.has(Gain.MISSILE)
    modifiers = [
        *_modifiers(attacker, defender, rules, manner, missile),
        Modifier(extra, "referee"),
    ]
    to_hit = at_least(dice, _needed(attacker, defender, rules, manner), modifiers)
    if manner.wounds and (futile := _futility(attacker, defender)):
        to_hit = Target(dice, to_hit.number, settled=False, because=futile)
    elif defender.helpless:
        to_hit = Target(dice, to_hit.number, settled=True, because="Helpless: always hits")
    elif manner is Manner.GRAPPLE:
        to_hit = Target(dice, to_hit.number, settled=True, because="Always hits")
    facing = manner not in (Manner.BEHIND, Manner.GRAPPLE) and not defender.helpless
    answers = facing and not missile and defender.weapon.has(Gain.RIPOSTES)
    return Blow(
        to_hit=to_hit,
        damage=_damage(attacker, defender, manner, rules, missile),
        missile=missile,
        parry=_parry(attacker, defender, rules, missile) if facing else None,
        riposte_on=_riposte_on(dice, rules[settings.RIPOSTE]) if answers else 0,
        percent=resolving.percent_taken(defender, *resolving.wards_against(attacker), by=attacker),
    )


def _futility(attacker: Fighter, defender: Fighter) -> str:
    """Why a blow can do no harm, if it cannot."""
    if defender.needs_magic and not attacker.arm.plus:
        return FUTILE[Ward.UNENCHANTED]
    wards = resolving.wards_against(attacker)
    whole = (ward for ward in wards if not resolving.percent_taken(defender, ward, by=attacker))
    return next((FUTILE[ward] for ward in whole), "")


def neutral_target(dice: str, row: int, column: int) -> int:
    """The number to roll on the dice-neutral table."""
    base, shift = NEUTRAL[dice]
    return base + shift * (row - column)


def holders_needed(foe: Fighter) -> int:
    """How many it takes to hold a foe at bay.

    One holds anything short of twice human height; then it takes one for each multiple.
    """
    return max(1, floor(foe.height / HUMAN_HEIGHT))


def save_against_paralysis(who: Fighter, *modifiers: Modifier) -> Target:
    """The save that parries, or gets past a spear."""
    return at_least(
        "d20", who.paralysis, [*who.luck, *resolving.bonuses(who, Stat.SAVES), *modifiers]
    )


def _needed(attacker: Fighter, defender: Fighter, rules: Rulebook, manner: Manner) -> Reasoned:
    armour_class = defender.guard + (
        defender.shielded and attacker.weapon.has(Gain.IGNORES_SHIELDS)
    )
    if manner is Manner.AT_SHIELD:
        armour_class = rules[settings.SHIELD_CLASS]
    table = rules[settings.ATTACK_TABLE]
    if table == "matrix":
        return Reasoned(attacker.attack.needed(armour_class), f"against AC {armour_class}")
    least = {Manner.AIMED: 2, Manner.TINY: 4}.get(manner, 0)
    row = min(max(ceil((8 - armour_class) / 2), least), 4)
    column = -1 if manner is Manner.UNTRAINED or attacker.untrained else min(attacker.rank - 1, 2)
    return Reasoned(
        neutral_target(table, row, column), f"for {COLUMNS[column]} against {ROWS[row]}"
    )


def _enchantment(attacker: Fighter) -> int:
    """The plus that a weapon gives its wielder.

    A thief has the good of magic daggers and swords alone, and the harm of any curse.
    """
    plus = attacker.arm.plus
    return (
        min(plus, 0) if attacker.thief_rank and not attacker.weapon.has(Gain.THIEFS_BLADE) else plus
    )


def _modifiers(
    attacker: Fighter, defender: Fighter, rules: Rulebook, manner: Manner, missile: bool
) -> Iterator[Modifier]:
    has = attacker.weapon.has
    yield from attacker.luck
    yield from resolving.bonuses(attacker, Stat.TO_HIT, defender)
    yield from resolving.bonuses(defender, Stat.TO_BE_HIT, attacker)
    yield Modifier(_enchantment(attacker), "magic")
    if has(Gain.AGAINST_PLATE) and defender.armour is Armour.PLATE:
        yield Modifier(rules[settings.AGAINST_PLATE], "against plate")
    if has(Gain.UNWIELDY) and manner is not Manner.SECOND_RANK:
        yield Modifier(-rules[settings.UNWIELDY], "in the front rank")
    if has(Gain.DISARMS) and manner is Manner.DISARM:
        yield Modifier(rules[settings.DISARM], "to disarm")
    if manner is Manner.BEHIND:
        yield Modifier(rules[settings.FROM_BEHIND], "from behind")
    if missile and attacker.dexterity:
        yield Modifier(ability(attacker.dexterity, rules).dexterity_missile_modifier, "Dexterity")
    yield Modifier(_brawn(attacker, rules, missile), "Strength")
    if attacker.armed and not missile:
        yield from _mass_and_size(attacker, defender, rules)


def _mass_and_size(attacker: Fighter, defender: Fighter, rules: Rulebook) -> Iterator[Modifier]:
    weapon, mass, size = attacker.weapon, rules[settings.MASS], rules[settings.SIZE]
    if (mass or size) and weapon.has(Gain.TWO_HANDS):
        yield Modifier(1, "two hands")
    if mass and weapon.has(Gain.HEAVY) and (attacker.strength or 0) >= rules[settings.STRONG]:
        yield Modifier(1, "heavy, in strong hands")
    if not size:
        return
    if weapon.length_ft < keyed(WEAPONS, SHORT_SWORD, rules).length_ft:
        yield Modifier(-1, "small weapon")
    if weapon.length_ft > defender.height:
        yield Modifier(2, "longer than the foe")
    elif weapon.length_ft >= defender.height * 3 / 4:
        yield Modifier(1, "nearly the foe's size")
    if defender.height >= 2 * HUMAN_HEIGHT:
        yield Modifier(-floor(log2(defender.height / HUMAN_HEIGHT)), "towering foe")


def _brawn(attacker: Fighter, rules: Rulebook, missile: bool) -> int:
    """What Strength adds to a blow, both to hit and to damage."""
    strength = None if missile else attacker.strength
    return ability(strength, rules).strength_melee_modifier if strength else 0


def _damage(
    attacker: Fighter, defender: Fighter, manner: Manner, rules: Rulebook, missile: bool
) -> str:
    own = resolving.own_damage(attacker, defender) or attacker.damage or attacker.weapon.damage
    dice = "2d6" if manner is Manner.CHARGE else own
    plus = _enchantment(attacker) + _brawn(attacker, rules, missile)
    plus += total_of(resolving.bonuses(attacker, Stat.DAMAGE, defender))
    if manner is Manner.BEHIND and rules[settings.BACKSTAB] == "double":
        dice, plus = "+".join([dice] * 2), plus * 2
    elif manner is Manner.BEHIND:
        more = attacker.thief_rank
        dice = f"{1 + more}d6" if dice == "1d6" else f"{dice}+{more}d6"
    return f"{dice}{plus:+}" if plus else dice


def _parry(attacker: Fighter, defender: Fighter, rules: Rulebook, missile: bool) -> Parry | None:
    shield = defender.shielded and not attacker.weapon.has(Gain.IGNORES_SHIELDS)
    weapon = defender.armed and not defender.weapon.has(Gain.MISSILE)
    if not rules[settings.PARRIES] or not (
        shield or (not missile and (weapon or defender.trained_unarmed))
    ):
        return None
    weight = SHIELD_WEIGHT if shield else defender.weapon.weight
    heavier = (
        rules[settings.MASS] and attacker.armed and not missile and weight > attacker.weapon.weight
    )
    save = save_against_paralysis(defender, Modifier(int(heavier), "heavier"))
    return Parry(save, free=shield or defender.weapon.has(Gain.FREE_PARRY))


def wound_of(rolled: int, dice: str) -> int:
    """What a hit does. At least 1, unless the attack has only an effect and its damage is 0."""
    return 0 if dice == "0" else max(rolled, 1)


@lru_cache(maxsize=256)
def _mean_wound(dice: str) -> Fraction:
    return sum(
        (wound_of(n, dice) * share for n, share in distribution(read_dice(dice))), Fraction()
    )


@lru_cache(maxsize=16)
def _riposte_on(dice: str, on_a_d20: int) -> int:
    """On other dice than a d20, the low rolls that are no likelier than they are on a d20."""
    rolled, share = read_dice(dice), Fraction(on_a_d20, 20)
    low = range(bounds(rolled)[1] + 1)
    return max(top for top in low if chance(rolled, top.__ge__) <= share)
