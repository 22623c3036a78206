"""An effect and a fighter, turned into numbers: whom it takes, their save, and the harm done."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from math import ceil
from typing import TypeVar

from companion.rules.combat.effect_table import closest_kind, effects_named
from companion.rules.combat.effects import (
    Creature,
    Does,
    Effect,
    OnSave,
    Quota,
    Stat,
    Trigger,
    Ward,
)
from companion.rules.combat.fighters import Fighter
from companion.rules.combat.settings import TURNING_COUNTS
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_least
from companion.rules.party.prowess import turning

K = TypeVar("K")

TURN_UNDEAD = "Turn undead"


def effects_at(trigger: Trigger, who: Fighter) -> list[Effect]:
    """Those of someone's effects that act at that moment, and wait on no circumstance."""
    return [one for one in who.effects if one.when is trigger and not one.circumstance]


def bonuses(who: Fighter, stat: Stat, against: Fighter | None = None) -> Iterator[Modifier]:
    """Someone's standing bonuses to one number. Some count only `against` a kind of foe."""
    for effect in effects_at(Trigger.ALWAYS, who):
        counts = against is None or effect.fits(against.kinds)
        if effect.does is Does.BONUS and effect.what == stat and counts:
            yield Modifier(effect.amount, effect.name)


def own_damage(who: Fighter, against: Fighter) -> str:
    """The dice that a standing effect puts in place of someone's damage, if one does."""
    standing = (one for one in effects_at(Trigger.ALWAYS, who) if one.fits(against.kinds))
    return next((one.dice for one in standing if one.what == Stat.DAMAGE and one.dice), "")


def hit_points_an_attack(who: Fighter) -> int:
    """How many hit points someone loses for each attack that they lose. 0 if they lose none."""
    standing = effects_at(Trigger.ALWAYS, who)
    return next((one.amount for one in standing if one.does is Does.LOST_ATTACK), 0)


def immunities(who: Fighter, *things: str) -> list[Effect]:
    """Someone's immunities to any of those things."""
    standing = effects_at(Trigger.ALWAYS, who)
    return [one for one in standing if one.does is Does.IMMUNITY and one.what in things]


def wards_against(attacker: Fighter) -> tuple[Ward, ...]:
    """The immunities that count against someone's blows."""
    if attacker.arm.plus:
        return (Ward.WEAPONS,)
    if attacker.arm.silver:
        return Ward.WEAPONS, Ward.UNENCHANTED
    return Ward.WEAPONS, Ward.UNENCHANTED, Ward.UNSILVERED


def percent_taken(who: Fighter, *things: str, by: Fighter | None = None) -> int:
    """How much gets through of harm that is all those things. An immunity by chance is rolled.

    One that is only against some kinds of foe asks whom the harm is done `by`.
    """
    kinds = by.kinds if by else frozenset()
    sure = (one for one in immunities(who, *things) if not one.chance and one.fits(kinds))
    return min((one.amount for one in sure), default=100)


def can_touch(effect: Effect, who: Fighter) -> bool:
    """Whether an effect can do anything to someone, before any roll."""
    within = not effect.quotas or any(quota.covers(who.hit_dice) for quota in effect.quotas)
    return within and effect.fits(who.kinds) and percent_taken(who, effect.what) > 0


def taken_by(effect: Effect, within: Mapping[K, Fighter], roll: Callable[[str], int]) -> list[K]:
    """Whom an effect takes, of those within its reach.

    The weakest go first. Each quota is rolled once, and those already taken count against it.
    """
    open_to_it = [key for key, who in within.items() if can_touch(effect, who)]
    if not effect.quotas:
        return open_to_it
    rolled: dict[Quota, int] = {}
    taken: list[K] = []
    for key in sorted(open_to_it, key=lambda key: within[key].hit_dice):
        quota = next(one for one in effect.quotas if one.covers(within[key].hit_dice))
        if quota.dice and quota not in rolled:
            rolled[quota] = roll(quota.dice)
        sizes = [ceil(within[k].hit_dice.dice) if quota.of_hit_dice else 1 for k in (*taken, key)]
        if not quota.dice or sum(sizes) <= rolled[quota] or (quota.at_least_one and not taken):
            taken.append(key)
    return taken


def saving_throw(who: Fighter, save: str, *modifiers: Modifier) -> Target:
    """Anyone's save, with all that sways it."""
    against_spells = bonuses(who, Stat.SPELL_SAVES) if save == "spells" else ()
    sways = [*who.luck, *bonuses(who, Stat.SAVES), *against_spells, *modifiers]
    return at_least("d20", dict(who.saves)[save], sways)


def save_against(effect: Effect, who: Fighter) -> Target | None:
    """The save that an effect allows, if any."""
    if effect.save is None:
        return None
    return saving_throw(who, effect.save, Modifier(effect.save_bonus, effect.name))


def on_one_alone(effect: Effect) -> Effect:
    """An effect as it is when it has a single target."""
    return replace(effect, save_bonus=effect.save_bonus + effect.lone_bonus, lone_bonus=0)


def damage_taken(effect: Effect, who: Fighter, rolled: int, *, saved: bool) -> int:
    """The damage that is left after a save and any immunity, rounded down."""
    if saved:
        rolled = rolled // 2 if effect.on_save is OnSave.HALF else 0
    return rolled * percent_taken(who, effect.what) // 100


def dice_of(effect: Effect, user: Fighter) -> str:
    """An effect's dice. Dice for each level, where no caster has set them, go by hit dice."""
    each = effect.dice.removesuffix("/level")
    return each if each == effect.dice else f"({each})x{ceil(user.hit_dice.dice)}"


def mending(who: Fighter) -> Effect | None:
    """The effect by which someone regenerates."""
    return next((one for one in effects_at(Trigger.ROUND, who) if one.does is Does.HEALING), None)


def turning_rows(rules: Rulebook) -> tuple[Effect, ...]:
    """What turning does, with its number counted as this game counts it."""
    rows = effects_named(TURN_UNDEAD, rules)
    if rules[TURNING_COUNTS] == "undead":
        return rows
    by_dice = (
        row.number and f"{row.quotas[0].dice or 'all'} hit dice, at least one" for row in rows
    )
    return tuple(replace(row, number=number) for row, number in zip(rows, by_dice, strict=True))


def turning_effect(cleric_level: int, undead: Fighter, rules: Rulebook) -> Effect | None:
    """What a cleric's turning does to one of the undead. None if it can do nothing.

    One that the table does not name takes the row of its hit dice: the first is for under one die.
    """
    entries, rows = turning(cleric_level, rules), turning_rows(rules)
    if Creature.UNDEAD not in undead.kinds or not rows:
        return None
    by_dice = list(entries)[min(int(undead.hit_dice.dice), len(entries) - 1)]
    entry = entries[closest_kind(undead.name, entries) or by_dice]
    if entry.isdigit():
        return replace(rows[0], chance=f"{entry}+ on 2d6")
    return {"T": rows[0], "D": replace(rows[0], does=Does.DEATH, what="")}.get(entry)
