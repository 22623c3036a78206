"""Applying an effect: whom it takes, their saves, and what follows."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import combatants, conditions, wounds
from companion.campaign.screen.fight.combatants import as_fighter
from companion.campaign.screen.fight.conditions import Condition
from companion.campaign.screen.fight.deeds import Deed, log_deed, log_ruling
from companion.rules.combat import resolving
from companion.rules.combat.effects import OWN_HIT_POINTS, Does, Effect, OnSave, Trigger, Whom
from companion.rules.core.targets import Target
from companion.store.screen.fight import Combatant, Moment, Opening


@dataclass(frozen=True)
class Threat:
    """An effect that has reached someone, with what its dice showed."""

    effect: Effect
    rolled: int = 0

    def stored(self) -> str:
        return json.dumps(asdict(self))


def read_threat(stored: str) -> Threat:
    """The threat that was stored."""
    return TypeAdapter(Threat).validate_json(stored)


def trigger(tx: Tx, when: Trigger, source: Combatant, other: Combatant) -> None:
    """Apply those of someone's effects that act at this moment between the two."""
    for effect in resolving.effects_at(when, as_fighter(tx, source)):
        if effect.does is Does.RULING or when is Trigger.KILL or combatants.is_standing(other):
            apply_effect(tx, effect, source, reached(tx, effect, source, [other]))


def reached(
    reader: Reader, effect: Effect, source: Combatant, chosen: Sequence[Combatant]
) -> list[Combatant]:
    """Whom an effect reaches when nobody is asked: those `chosen`, unless it says otherwise."""
    match effect.whom:
        case Whom.SELF | Whom.FRIEND:
            return [source]
        case Whom.FOES:
            return combatants.enemies_of(reader, source)
        case Whom.FRIENDS:
            return combatants.friends_of(reader, source)
        case _:
            return list(chosen)


def apply_effect(
    tx: Tx,
    effect: Effect,
    source: Combatant,
    within: Sequence[Combatant],
    typed: int | None = None,
) -> None:
    """Let an effect loose on those within its reach.

    `typed` is what real dice showed for its damage or healing, or else for how many it takes.
    """
    fighters = {one.id: as_fighter(tx, one) for one in within}
    if effect.does is Does.RULING:
        if not within or any(effect.fits(who.kinds) for who in fighters.values()):
            log_ruling(tx, effect, source, [one for one in within if one is not source])
        return
    if effect.odds and not tx.roll_for(effect.odds)[0]:
        return
    real = iter([] if effect.dice else [typed])

    def how_many(dice: str) -> int:
        return tx.roll(dice, typed=next(real, None) if "d" in dice else None).total

    taken = [tx.get(Combatant, key) for key in resolving.taken_by(effect, fighters, how_many)]
    if not taken:
        if effect.when is Trigger.ACTION:
            log_deed(tx, Deed.NO_EFFECT, source)
        return
    if effect.note and effect.when is Trigger.ACTION:
        log_ruling(tx, effect, source, taken)
    if len(within) == 1:
        effect = resolving.on_one_alone(effect)
    threat = Threat(effect, _amount(tx, effect, source, typed))
    for one in taken:
        _threaten(tx, threat, source, one)


def _amount(tx: Tx, effect: Effect, source: Combatant, typed: int | None) -> int:
    if effect.dice == OWN_HIT_POINTS:
        return source.max_hit_points
    dice = resolving.dice_of(effect, as_fighter(tx, source))
    return max(tx.roll(dice, typed=typed).total, 1) if dice else 0


def _threaten(tx: Tx, threat: Threat, source: Combatant, one: Combatant) -> None:
    """The party's saves wait for the players' dice, and the foes' are rolled."""
    if threat.effect.save is None:
        _follow(tx, threat, source, one, saved=False)
    elif combatants.is_foe(one):
        roll_save(tx, threat, source, one)
    else:
        waiting = Moment(opening=Opening.SAVE, actor_id=one.id, other_id=source.id, stroke="{}")
        waiting.threat = threat.stored()
        tx.add(waiting)


def save_needed(reader: Reader, threat: Threat, one: Combatant) -> Target:
    """The save against a threat that allows one."""
    needed = resolving.save_against(threat.effect, as_fighter(reader, one))
    assert needed
    return needed


def roll_save(
    tx: Tx, threat: Threat, source: Combatant, one: Combatant, typed: int | None = None
) -> None:
    """Roll a save, and go on to what follows."""
    if not combatants.is_standing(one):
        return
    saved, rolls = tx.roll_for(save_needed(tx, threat, one), typed)
    log_deed(tx, Deed.SAVES if saved else Deed.FAILS_SAVE, one, rolls=rolls)
    if not saved or (threat.effect.on_save is OnSave.HALF and threat.effect.does is Does.DAMAGE):
        _follow(tx, threat, source, one, saved=saved)


def _follow(tx: Tx, threat: Threat, source: Combatant, one: Combatant, *, saved: bool) -> None:
    effect, acts_now = threat.effect, wounds.acts_now(tx, one)
    match effect.does:
        case Does.DAMAGE:
            damage = resolving.damage_taken(effect, as_fighter(tx, one), threat.rolled, saved=saved)
            log_deed(tx, Deed.HURT, one, number=damage)
            wounds.wound(tx, one, damage, element=effect.what)
        case Does.HEALING:
            wounds.restore(tx, one, threat.rolled)
        case Does.DRAIN:
            wounds.drain_levels(tx, one, effect.amount, source)
        case Does.DEATH:
            wounds.slay(tx, one)
        case Does.CONDITION:
            conditions.impose(one, Condition(effect.what.lower(), _ends(tx, effect)))
            log_deed(tx, Deed.BECOMES, one, what=effect.what.lower())
        case _:
            lent = Condition(
                effect.name, _ends(tx, effect), effect.does, effect.what, effect.amount
            )
            if not conditions.has(one, effect.name):
                log_deed(tx, Deed.GAINS, one, what=effect.name)
            conditions.impose(one, lent)
    one.last_blow |= acts_now and not conditions.is_able(one)


def _ends(tx: Tx, effect: Effect) -> int | None:
    if not effect.rounds:
        return None
    return combatants.the_fight(tx).round + max(tx.roll(effect.rounds).total, 1)


def start_of_round(tx: Tx, one: Combatant) -> None:
    """End someone's conditions whose time is up, and let them mend."""
    for name in conditions.expire(one, combatants.the_fight(tx).round):
        if name != conditions.DEFENDING and combatants.is_standing(one):
            log_deed(tx, Deed.RECOVERS, one, what=name)
    if not one.block:
        return
    for effect in resolving.effects_at(Trigger.ROUND, as_fighter(tx, one)):
        if effect.does is Does.HEALING:
            wounds.regenerate(tx, one, effect)


def open_turn(tx: Tx, one: Combatant, target: Combatant | None) -> bool:
    """Let loose a gaze, and whatever else someone does each round, as they first act in it.

    Returns whether there was any such thing to do.
    """
    if not (one.block and target):
        return False
    who, done = as_fighter(tx, one), f"round {combatants.the_fight(tx).round}"
    each_round = (e for e in resolving.effects_at(Trigger.ROUND, who) if e.does is not Does.HEALING)
    effects = [*resolving.effects_at(Trigger.SIGHT, who), *each_round]
    if not effects or done in conditions.spent_by(one):
        return False
    conditions.spend(one, done)
    for effect in effects:
        apply_effect(tx, effect, one, reached(tx, effect, one, [target]))
    return True
