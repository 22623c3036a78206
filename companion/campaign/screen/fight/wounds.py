"""Losing hit points and levels, and leaving the fight."""

from dataclasses import dataclass
from math import ceil

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.party.drain import full_level
from companion.campaign.party.rolling import constitution_bonus
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.fight import combatants, conditions
from companion.campaign.screen.fight.deeds import Deed, log_deed, log_ruling
from companion.campaign.screen.fight.timing import join_round
from companion.refusal import Refusal
from companion.rules.combat.effects import BURNS, OWN_HIT_POINTS, Effect
from companion.rules.combat.resolving import dice_of, mending, percent_taken
from companion.rules.combat.settings import AT_ZERO
from companion.rules.core.words import count
from companion.rules.monsters.stat_block import from_json, split_swarm
from companion.rules.party.hit_dice import roll_hit_points
from companion.rules.party.whereabouts import Status
from companion.store.party import Person
from companion.store.screen.fight import Combatant, CombatantFate, Moment, Opening


@dataclass(frozen=True)
class Injured(Event, kind="injured", section=Section.DEEDS, announced=True):
    def words(self, context: EventContext) -> str:
        return f"{context.who} lives, with a serious injury"


def injure(tx: Tx, person_id: int) -> None:
    """Note a serious injury. On the sheet, after a save at 0 hit points."""
    person = tx.person(person_id)
    person.hit_points = None if person.max_hit_points is None else 0
    tx.log(Injured(), person_id)


def wound(
    tx: Tx, victim: Combatant, damage: int, by: Combatant | None = None, element: str = ""
) -> None:
    """Take hit points from a combatant. `by` is whose blow it was: only a blow splits a swarm."""
    victim.hit_points = max(victim.hit_points - damage, 0)
    if damage and victim.wounded_in is None:
        victim.wounded_in = combatants.the_fight(tx).round
    if by and victim.block and from_json(victim.block).swarm:
        _split(tx, victim)
    if victim.hit_points == 0 and combatants.is_standing(victim):
        log_deed(tx, Deed.FALLS, victim)
        _fall(victim, last_blow=by is not None and acts_now(tx, victim))
        if victim.person_id and tx.rules[AT_ZERO] == "save":
            tx.add(
                Moment(opening=Opening.LIFE, actor_id=victim.id, other_id=victim.id, stroke="{}")
            )
        elif (mends := mending(combatants.as_fighter(tx, victim))) and element not in BURNS:
            if mends.amount:
                conditions.impose(victim, conditions.Condition(conditions.MENDING))
            log_ruling(tx, mends, victim)
    if element in BURNS and conditions.has(victim, conditions.MENDING):
        slay(tx, victim)


def slay(tx: Tx, victim: Combatant) -> None:
    """Kill outright, with no save at 0 hit points and no mending."""
    conditions.lift(victim, conditions.MENDING)
    _fall(victim, last_blow=False)
    log_deed(tx, Deed.DEAD, victim)


def restore(tx: Tx, one: Combatant, points: int) -> None:
    """Give hit points back to someone who is not dead."""
    if one.fate is CombatantFate.DEAD:
        return
    if one.fate is CombatantFate.INJURED:
        one.fate = CombatantFate.FIGHTING
        join_round(tx, one)
    one.hit_points = min(one.hit_points + points, one.max_hit_points)
    log_deed(tx, Deed.HEALED, one)


def regenerate(tx: Tx, one: Combatant, effect: Effect) -> None:
    """Mend at the start of a round, once the delay since the first wound is over."""
    down, now = conditions.has(one, conditions.MENDING), combatants.the_fight(tx).round
    due = one.wounded_in is not None and now >= one.wounded_in + effect.delay
    if not due or one.hit_points == one.max_hit_points or not (down or combatants.is_standing(one)):
        return
    dice = dice_of(effect, combatants.as_fighter(tx, one))
    points = one.max_hit_points if dice == OWN_HIT_POINTS else max(tx.roll(dice).total, 0)
    one.hit_points = min(one.hit_points + points, one.max_hit_points)
    rises = down and one.hit_points >= min(effect.amount, one.max_hit_points)
    log_deed(tx, Deed.RISES if rises else Deed.MENDS, one)
    if rises:
        conditions.lift(one, conditions.MENDING)
        one.fate = CombatantFate.FIGHTING
        join_round(tx, one)


def acts_now(tx: Tx, one: Combatant) -> bool:
    """Whether someone is yet to act at this very moment. They do so, whatever befalls them."""
    fight = combatants.the_fight(tx)
    turn = combatants.next_turn(fight, one)
    due = fight.round > 0 and turn is not None and turn == fight.turn
    return due and not combatants.in_mid_action(one)


def _fall(victim: Combatant, *, last_blow: bool) -> None:
    victim.hit_points, victim.fate, victim.holding_id = 0, CombatantFate.DEAD, None
    victim.last_blow = last_blow


def follow_death_or_raising(tx: Tx, person: Person, was: Status | None) -> None:
    """A death or a raising elsewhere in the books reaches the fight."""
    if Status.DEAD not in (person.status, was):
        return
    for one in tx.rows(Combatant, "person_id = ?", person.id):
        if was is Status.DEAD:
            one.hit_points, one.fate, one.last_blow = 1, CombatantFate.FIGHTING, False
            join_round(tx, one)
        else:
            _fall(one, last_blow=False)


def _split(tx: Tx, swarm: Combatant) -> None:
    parts = split_swarm(swarm.hit_points)
    if not parts:
        log_deed(tx, Deed.DISPERSES, swarm)
        _fall(swarm, last_blow=acts_now(tx, swarm))
        return
    whole = tx.get(Combatant, swarm.part_of or swarm.id)
    swarm.hit_points = swarm.max_hit_points = parts[0]
    half = Combatant(**swarm.model_dump(exclude={"id"}))
    half.name = f"{whole.name}, part {len(tx.rows(Combatant, 'part_of = ?', whole.id)) + 2}"
    half.part_of = whole.id
    tx.add(half)
    log_deed(tx, Deed.SPLITS, swarm)


def drain_levels(tx: Tx, victim: Combatant, levels: int, by: Combatant) -> None:
    """Take levels. The next roll feels it, and the books do when the fight ends."""
    if who := victim.person_id:
        had = full_level(tx, who) - tx.person(who).drained - victim.drained
    else:
        had = ceil(from_json(victim.block).hit_dice.dice) - victim.drained
    victim.drained, victim.drained_by = victim.drained + levels, by.id
    log_deed(tx, Deed.DRAINED, victim, what=count(levels, "level"))
    if levels >= had:
        slay(tx, victim)
        return
    most = max(victim.max_hit_points * (had - levels) // had, 1)
    if who:
        bonus = constitution_bonus(tx, sheet(tx, who))
        most = roll_hit_points(combatants.as_fighter(tx, victim).hit_dice, tx.rng, bonus).total
    victim.hit_points, victim.max_hit_points = min(victim.hit_points, most), most


def harm(tx: Tx, combatant_id: int, damage: int, element: str = "") -> None:
    """Deal damage with no attack. By a trap or burning oil. Immunity to its element counts."""
    combatants.settled_fight(tx)
    one = tx.get(Combatant, combatant_id)
    if damage < 1:
        raise Refusal("Damage is 1 or more.")
    tx.say(f"{one.name} takes {damage} damage")
    damage = damage * percent_taken(combatants.as_fighter(tx, one), element) // 100
    log_deed(tx, Deed.HURT, one, number=damage)
    wound(tx, one, damage, element=element)


def heal(tx: Tx, combatant_id: int, points: int) -> None:
    """Give a combatant hit points back."""
    combatants.settled_fight(tx)
    one = tx.get(Combatant, combatant_id)
    if points < 1:
        raise Refusal("Healing is 1 or more.")
    tx.require(one.fate is not CombatantFate.DEAD, f"{one.name} is past healing.")
    if one.fate in (CombatantFate.DEAD, CombatantFate.INJURED):
        set_fate(tx, combatant_id, CombatantFate.FIGHTING, at_least=0)
    restore(tx, one, points)
    tx.say(f"{one.name} is healed")


def set_fate(tx: Tx, combatant_id: int, fate: CombatantFate, at_least: int = 1) -> None:
    """Take someone out of the fight, or put them back.

    The referee's word: they flee, yield, die or come back with `at_least` some hit points.
    """
    combatants.settled_fight(tx)
    one = tx.get(Combatant, combatant_id)
    if one.person_id and tx.person(one.person_id).status is Status.DEAD:
        raise Refusal(f"{one.name} is dead, and must be raised.")
    one.fate, one.holding_id, one.last_blow = fate, None, False
    conditions.lift(one, conditions.MENDING)
    down = fate in (CombatantFate.DEAD, CombatantFate.INJURED)
    one.hit_points = 0 if down else max(one.hit_points, at_least)
    log_deed(tx, Deed[fate.name], one)
    if fate is CombatantFate.FIGHTING:
        join_round(tx, one)
