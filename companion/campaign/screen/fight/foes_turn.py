"""All the foes' actions in one step, stopping only where someone has a choice to make."""

from collections.abc import Sequence

from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import (
    applying,
    attacks,
    combatants,
    conditions,
    moments,
    morale,
    using,
)
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.combatants import Stance, fighter_in, stance_of
from companion.campaign.screen.fight.powers import Power, powers
from companion.refusal import Refusal
from companion.rules.combat.effects import Does, Effect, Whom
from companion.rules.combat.settings import RANDOM_TARGETS
from companion.rules.monsters.proving import worth_using
from companion.rules.monsters.stat_block import from_json
from companion.store.screen.fight import Combatant, Moment, Opening

_UNATTENDED = Stroke(unattended=True)


def foes_act(tx: Tx) -> None:
    """Let the foes act: all of them by sides, and by segments until the party's next turn.

    Morale that is due is checked first. Saves, ripostes and free parries are rolled.
    """
    combatants.settled_fight(tx)
    if _next_foe(tx, out_of_turn=True) is None:
        raise Refusal("No foe has an action left, with anyone to use it on.")
    morale.roll_due_for_foes(tx)
    if first := _next_foe(tx, out_of_turn=True):
        _act(tx, first)
    _go_on(tx)


def answer(
    tx: Tx,
    *,
    accepted: bool,
    typed: int | None = None,
    typed_damage: int | None = None,
    targets: Sequence[int] = (),
) -> None:
    """Answer what the fight waits on. If that had stopped the foes, they go on."""
    waiting = tx.rows(Moment)
    stopped_them = bool(waiting) and Stroke.of(waiting[0]).unattended
    if waiting and waiting[0].opening is Opening.POWER:
        one, key = tx.get(Combatant, waiting[0].actor_id), Stroke.of(waiting[0]).power
        tx.delete(waiting[0])
        if accepted:
            using.use_power(tx, one.id, key, using.Aim(tuple(targets)))
        else:
            _attack(tx, one, combatants.usual_target(tx, one))
    elif accepted:
        moments.accept(tx, typed, typed_damage)
    else:
        moments.decline(tx)
    if stopped_them:
        _go_on(tx)


def _go_on(tx: Tx) -> None:
    while True:
        while (waiting := tx.rows(Moment)) and not moments.has_a_cost(tx, waiting[0]):
            moments.accept(tx)
        one = None if waiting else _next_foe(tx)
        if one is None:
            return
        _act(tx, one)


def _next_foe(tx: Tx, *, out_of_turn: bool = False) -> Combatant | None:
    fight, everyone = combatants.the_fight(tx), combatants.everyone(tx)
    turns = {
        one.id: turn for one in everyone if (turn := combatants.next_turn(fight, one)) is not None
    }
    ready = sorted((one for one in everyone if one.id in turns), key=lambda one: turns[one.id])
    foe = next(filter(combatants.is_foe, ready), None)
    if foe is None or not combatants.open_targets(tx, foe):
        return None
    waits = foe.segments is not None and turns[ready[0].id] < turns[foe.id]
    return None if waits and not out_of_turn else foe


def _act(tx: Tx, one: Combatant) -> None:
    """Take one step of a foe's turn. A gaze is a step, so that its save comes before the blow."""
    fight = combatants.the_fight(tx)
    fight.turn = combatants.next_turn(fight, one)
    target = combatants.usual_target(tx, one)
    if applying.open_turn(tx, one, target):
        return
    power = None if combatants.in_mid_action(one) else _chosen_power(tx, one)
    if power is None:
        _attack(tx, one, target)
    elif power.whom is Whom.AREA:
        attacks.wait_on(tx, Opening.POWER, one, one, Stroke(unattended=True, power=power.key))
    else:
        targets = tuple(using.likely_targets(tx, one.id, power.key))
        using.use_power(tx, one.id, power.key, using.Aim(targets, spread=True))


def _chosen_power(tx: Tx, one: Combatant) -> Power | None:
    """The first power that is worth its attacks, as in the proving ground, and makes any roll.

    Any other is the referee's to choose.
    """
    for power in powers(tx, one.id):
        effect = power.effects[0]
        if _is_worth_it(tx, one, effect) and (not effect.odds or tx.roll_for(effect.odds)[0]):
            return power
    return None


def _is_worth_it(tx: Tx, one: Combatant, effect: Effect) -> bool:
    if not effect.whom.hostile:
        return bool(effect.odds) and effect.does is not Does.RULING
    able = filter(conditions.is_able, combatants.open_targets(tx, one))
    return any(_would_use(tx, effect, stance_of(one), stance_of(other)) for other in able)


@cached
def _would_use(reader: Reader, effect: Effect, one: Stance, other: Stance) -> bool:
    made = sum(attack.count for attack in from_json(one.block).attacks)
    blows = [fighter_in(reader, one, number) for number in range(made or 1)]
    return worth_using(effect, blows, fighter_in(reader, other), reader.rules)


def _attack(tx: Tx, one: Combatant, target: Combatant | None) -> None:
    inert = combatants.attacks_of(one) == (combatants.TOUCH,)
    if target is None or inert or attacks.is_reloading(tx, one):
        combatants.spend_action(one)
    else:
        attacks.attack(tx, one.id, None if tx.rules[RANDOM_TARGETS] else target.id, _UNATTENDED)
