"""An attack, from the roll to the wound. It stops wherever someone has a choice to make."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import applying, combatants, conditions, mustering
from companion.campaign.screen.fight.combatants import Stance, as_fighter, fighter_in, stance_of
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.campaign.screen.fight.wounds import wound
from companion.refusal import Refusal
from companion.rules.combat import blows
from companion.rules.combat.blows import Blow, Manner
from companion.rules.combat.effects import HELPLESS, HIDDEN, Trigger
from companion.rules.combat.weapons import Arm, Gain
from companion.rules.core.dice import Roll
from companion.rules.screen.random_targets import random_target
from companion.store.screen.fight import Combatant, Moment, Opening


@dataclass(frozen=True)
class Stroke:
    """How an attack is made.

    `attack` is which of a monster's. The `typed` ones are what real dice showed. One that is
    `unattended` is part of all the foes' turn, and `power` is the key of what would replace it.
    """

    manner: Manner = Manner.USUAL
    extra: int = 0
    typed: int | None = None
    typed_damage: int | None = None
    attack: int = 0
    unattended: bool = False
    power: str = ""

    def stored(self) -> str:
        return json.dumps({**asdict(self), "manner": self.manner.name})

    @classmethod
    def of(cls, moment: Moment) -> "Stroke":
        fields = json.loads(moment.stroke)
        return cls(**{**fields, "manner": Manner[fields.get("manner", "USUAL")]})


def blow_of(reader: Reader, attacker: Combatant, defender: Combatant, stroke: Stroke) -> Blow:
    """The numbers of one combatant's attack on another."""
    one, other = stance_of(attacker), stance_of(defender)
    return _blow(reader, one, other, stroke.attack, stroke.manner, stroke.extra)


@cached
def _blow(
    reader: Reader, one: Stance, other: Stance, attack: int, manner: Manner, extra: int
) -> Blow:
    attacker, defender = fighter_in(reader, one, attack), fighter_in(reader, other)
    return blows.blow(attacker, defender, reader.rules, manner, extra)


def can_parry(reader: Reader, defender: Combatant, blow: Blow) -> bool:
    """Whether the defender still has a parry against that blow."""
    if blow.parry is None or defender.parried:
        return False
    has_turn = combatants.next_turn(combatants.the_fight(reader), defender) is not None
    return has_turn or parry_is_free(defender, blow)


def parry_is_free(defender: Combatant, blow: Blow) -> bool:
    """Whether a parry leaves the defender's attack: by a shield or a staff, or after defending."""
    return blow.parry is not None and (
        blow.parry.free or conditions.has(defender, conditions.DEFENDING)
    )


def is_reloading(reader: Reader, one: Combatant) -> bool:
    """Whether a crossbow cannot shoot yet. Under speed factors, its speed includes reloading."""
    slow = combatants.arm_of(reader, one).weapon.has(Gain.RELOADS) and one.segments is None
    return slow and combatants.the_fight(reader).round < one.loaded_in


def attack(
    tx: Tx, attacker_id: int, defender_id: int | None, stroke: Stroke, d6s: Sequence[int] = ()
) -> None:
    """Make an attack.

    With no defender named, the target is found at random. `d6s` are the targets' real dice.
    """
    fight, attacker = combatants.settled_fight(tx), tx.get(Combatant, attacker_id)
    combatants.require_turn(tx, fight, attacker)
    stroke = replace(stroke, attack=attacker.attacks_made % len(combatants.attacks_of(attacker)))
    if defender_id is None:
        defender, stroke = _at_random(tx, attacker, stroke, d6s)
    else:
        defender = tx.get(Combatant, defender_id)
    if defender is attacker or not combatants.is_standing(defender):
        raise Refusal("Choose someone else who is still fighting.")
    helpless = conditions.has(defender, *HELPLESS)
    spared = helpless and any(map(conditions.is_able, combatants.friends_of(tx, defender)))
    tx.require(not spared, f"{defender.name} is not attacked while others of that side can act.")
    one = as_fighter(tx, attacker)
    if stroke.manner is not Manner.USUAL:
        ways = blows.manners(one, as_fighter(tx, defender), tx.rules)
        tx.require(stroke.manner in ways, f"“{stroke.manner}” is not open to {attacker.name}.")
    rule = blows.barred(one, stroke.manner)
    tx.require(not rule, rule)
    if one.weapon.has(Gain.RELOADS):
        tx.require(not is_reloading(tx, attacker), "A crossbow takes a round to reload.")
        attacker.loaded_in = fight.round + 2
    fight.turn, attacker.holding_id = combatants.next_turn(fight, attacker), None
    applying.open_turn(tx, attacker, defender)
    if not combatants.is_standing(defender):
        return
    attacker.attacks_made += 1
    if combatants.in_mid_action(attacker) and stroke.attack + 1 >= combatants.attacks_left(
        tx, attacker
    ):
        combatants.spend_action(attacker)
    conditions.lift(attacker, conditions.DEFENDING, HIDDEN)

    blow = _checked_blow(tx, attacker, defender, stroke)
    if not blow.missile and combatants.held_at_bay(tx, attacker, defender):
        log_deed(tx, Deed.GOES_FOR, attacker, defender)
        wait_on(tx, Opening.BAY, attacker, defender, stroke)
    else:
        strike(tx, attacker, defender, stroke)


def _checked_blow(tx: Tx, attacker: Combatant, defender: Combatant, stroke: Stroke) -> Blow:
    """Impossible real dice are refused now, and not after a parry has been decided."""
    blow = blow_of(tx, attacker, defender, stroke)
    for dice, typed in ((blow.to_hit.dice, stroke.typed), (blow.damage, stroke.typed_damage)):
        if typed is not None:
            tx.roll(dice, typed=typed)
    return blow


def _at_random(
    tx: Tx, attacker: Combatant, stroke: Stroke, d6s: Sequence[int]
) -> tuple[Combatant, Stroke]:
    enemies = {one.id: one for one in combatants.open_targets(tx, attacker)}
    if not enemies:
        raise Refusal(f"{attacker.name} has nobody left to fight.")
    dice = blow_of(tx, attacker, next(iter(enemies.values())), stroke).damage
    damage = tx.roll(dice, typed=stroke.typed_damage)
    fighters = {key: as_fighter(tx, one) for key, one in enemies.items()}
    chosen = enemies[random_target(max(damage.total, 1), fighters, tx.rng, d6s)]
    return chosen, replace(stroke, typed_damage=damage.natural)


def wait_on(tx: Tx, opening: Opening, actor: Combatant, other: Combatant, stroke: Stroke) -> None:
    """Stop the fight for someone's choice or save."""
    tx.add(Moment(opening=opening, actor_id=actor.id, other_id=other.id, stroke=stroke.stored()))


def strike(tx: Tx, attacker: Combatant, defender: Combatant, stroke: Stroke) -> None:
    """Roll to hit, and go on to whatever follows."""
    blow = _checked_blow(tx, attacker, defender, stroke)
    hit, rolls = tx.roll_for(blow.to_hit, stroke.typed)
    if hit and can_parry(tx, defender, blow):
        log_deed(tx, Deed.THREATENS, attacker, defender, rolls=rolls)
        wait_on(tx, Opening.PARRY, defender, attacker, stroke)
    elif hit:
        land(tx, attacker, defender, stroke, rolls)
    elif blow.to_hit.settled is False:
        log_deed(tx, Deed.FUTILE, attacker, defender)
        applying.trigger(tx, Trigger.STRUCK, defender, attacker)
        let_go(tx, attacker, stroke)
    else:
        log_deed(tx, Deed.MISSES, attacker, defender, rolls=rolls)
        let_go(tx, attacker, stroke)
        fumbled = rolls and rolls[0].natural <= blow.riposte_on
        if fumbled and not defender.riposted and conditions.is_able(attacker):
            wait_on(tx, Opening.RIPOSTE, defender, attacker, Stroke())


def land(
    tx: Tx, attacker: Combatant, defender: Combatant, stroke: Stroke, rolls: list[Roll]
) -> None:
    """Apply a hit that was not parried."""
    match stroke.manner:
        case Manner.AT_SHIELD:
            defender.shield_broken = True
            log_deed(tx, Deed.BREAKS_SHIELD, attacker, defender, rolls=rolls)
        case Manner.DISARM:
            mustering.take_in_hand(defender, Arm())
            defender.holding_id = None
            log_deed(tx, Deed.DISARMS, attacker, defender, rolls=rolls)
        case Manner.SWEEP:
            log_deed(tx, Deed.KNOCKS_BACK, attacker, defender, rolls=rolls)
        case _:
            _wound(tx, attacker, defender, stroke, rolls)
    let_go(tx, attacker, stroke)


def _wound(
    tx: Tx, attacker: Combatant, defender: Combatant, stroke: Stroke, rolls: list[Roll]
) -> None:
    blow = blow_of(tx, attacker, defender, stroke)
    roll = tx.roll(blow.damage, typed=stroke.typed_damage)
    damage = blows.wound_of(roll.total, blow.damage) * blow.percent // 100
    log_deed(tx, Deed.HITS if damage else Deed.STRIKES, attacker, defender, damage, [*rolls, roll])
    applying.trigger(tx, Trigger.STRUCK, defender, attacker)
    wound(tx, defender, damage, attacker)
    if combatants.is_standing(defender):
        applying.trigger(tx, Trigger.HIT, attacker, defender)
    if not combatants.is_standing(defender):
        applying.trigger(tx, Trigger.KILL, attacker, defender)


def let_go(tx: Tx, attacker: Combatant, stroke: Stroke) -> None:
    """Once an attack is over, a weapon that was thrown is out of the hand."""
    if stroke.manner is Manner.THROWN:
        mustering.throw_weapon(tx, attacker)


def hold_at_bay(tx: Tx, holder_id: int, enemy_id: int) -> None:
    """Hold an enemy at bay. In place of an attack, until the holder next does anything else."""
    fight = combatants.settled_fight(tx)
    holder, enemy = tx.get(Combatant, holder_id), tx.get(Combatant, enemy_id)
    combatants.require_turn(tx, fight, holder)
    long_enough = combatants.arm_of(tx, holder).weapon.has(Gain.HOLDS_AT_BAY)
    tx.require(long_enough, "Holding at bay takes a spear or a pole arm.")
    combatants.spend_action(holder)
    holder.holding_id = enemy.id
    log_deed(tx, Deed.HOLDS, holder, enemy)
    if not combatants.held_at_bay(tx, enemy, holder):
        tx.say(f"{holder.name} faces {enemy.name}, but it takes more to hold anything so large")
