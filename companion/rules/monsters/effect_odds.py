"""Effects turned into the simulator's numbers, and which of them it cannot follow."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from companion.rules.combat import resolving
from companion.rules.combat.blows import blow
from companion.rules.combat.effects import (
    HELPLESS,
    OWN_HIT_POINTS,
    ROUNDS,
    WITHDRAWN,
    Does,
    Effect,
    OnSave,
    Trigger,
    Ward,
    Whom,
)
from companion.rules.combat.fighters import Fighter
from companion.rules.combat.weapons import Arm
from companion.rules.core.dice import bounds, distribution
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target
from companion.rules.monsters.matchup import DEAD, Impact, Power, Spread

_IN_TURN = (Trigger.ACTION, Trigger.SIGHT, Trigger.ROUND)
_WEAPONS = (Ward.WEAPONS, Ward.UNENCHANTED, Ward.UNSILVERED)


def is_modelled(effect: Effect) -> bool:
    """Whether the simulator follows an effect.

    A condition must take someone out of the fight, and for a turn or more: nobody comes back.
    """
    if effect.when is Trigger.ALWAYS:
        by_chance = effect.chance and (effect.does is Does.BONUS or effect.what in _WEAPONS)
        return effect.does is not Does.RULING and not (by_chance or effect.circumstance)
    if effect.dice.endswith("/level"):  # only a spell has a level to go by
        return False
    if effect.does is Does.HEALING:
        tends = effect.when is Trigger.ACTION and effect.whom is Whom.FRIEND
        own = effect.when in (Trigger.ACTION, Trigger.ROUND) and effect.whom is Whom.SELF
        return (tends or own) and effect.dice != OWN_HIT_POINTS
    on_hit = effect.when is Trigger.HIT and effect.whom is Whom.FOE
    if not (on_hit or (effect.when in _IN_TURN and effect.whom.hostile)):
        return False
    if effect.does is Does.CONDITION:
        brief = effect.rounds and bounds(read_dice(effect.rounds))[0] < ROUNDS["turn"]
        return effect.what in (*HELPLESS, *WITHDRAWN) and not brief
    return effect.does in (Does.DAMAGE, Does.DRAIN, Does.DEATH)


def _spread(dice: str) -> Spread:
    return tuple((max(n, 0), float(share)) for n, share in distribution(read_dice(dice)))


def _chance(roll: Target | None, otherwise: float) -> float:
    return float(roll.chance) if roll else otherwise


def _impact(effect: Effect, user: Fighter, foe: Fighter, rules: Rulebook, *also: str) -> Impact:
    """`also` is what else the effect is, to which a foe may be immune."""
    things = (effect.what, *also)
    percent = resolving.percent_taken(foe, *things)
    if not (percent and resolving.can_touch(effect, foe)):
        return Impact()
    by_chance = (one.odds for one in resolving.immunities(foe, *things) if one.chance)
    lands = prod((1 - _chance(roll, 1) for roll in by_chance), start=1.0)
    if effect.attacks:
        lands *= float(blow(replace(user, arm=Arm()), foe, rules).to_hit.chance)
    return Impact(
        reaches=float(lands > 0),
        lands=lands,
        saves=_chance(resolving.save_against(effect, foe), 0),
        saves_alone=_chance(resolving.save_against(resolving.on_one_alone(effect), foe), 0),
        percent=percent,
        quota=next((n for n, one in enumerate(effect.quotas) if one.covers(foe.hit_dice)), 0),
        hit_dice=(float(foe.hit_dice.dice), foe.hit_dice.plus),
    )


def power_of(
    effect: Effect, user: Fighter, foes: Sequence[Fighter], rules: Rulebook, *also: str
) -> Power:
    """An effect that is modelled, as it is against those foes."""
    dice = str(effect.amount) if effect.does is Does.DRAIN else effect.dice
    targets = foes if effect.whom.hostile else ()
    return Power(
        name=effect.name,
        when=effect.when,
        whom=effect.whom,
        does=effect.does,
        leaves=effect.what if effect.does is Does.CONDITION else DEAD,
        chance=_chance(effect.odds, 1),
        uses=effect.uses,
        times=max(effect.attacks, 1),
        delay=effect.delay,
        amounts=_spread(dice) if dice not in ("", OWN_HIT_POINTS) else (),
        halved=effect.on_save is OnSave.HALF,
        quotas=tuple((_spread(q.dice) if q.dice else (), q.of_hit_dice) for q in effect.quotas),
        at_least_one=any(quota.at_least_one for quota in effect.quotas),
        impacts=tuple(_impact(effect, user, foe, rules, *also) for foe in targets),
    )


def turning_power(
    level: int, cleric: Fighter, foes: Sequence[Fighter], rules: Rulebook
) -> Power | None:
    """A cleric's one try at turning. The same roll serves against every kind of undead."""
    rows = resolving.turning_rows(rules)
    if not rows or not is_modelled(rows[0]):
        return None
    impacts = []
    for foe in foes:
        effect = resolving.turning_effect(level, foe, rules)
        impact = _impact(effect, cleric, foe, rules) if effect else Impact()
        odds = _chance(effect.odds, 1) if effect else 0
        impacts.append(impact._replace(reaches=impact.reaches * odds))
    return replace(power_of(rows[0], cleric, (), rules), uses=1, impacts=tuple(impacts))
