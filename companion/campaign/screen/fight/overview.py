"""The fight as it stands. Players get no foe's numbers, nor any odds that would tell them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from textwrap import shorten

from companion.campaign.combat import gear_of
from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.fight import (
    attacks,
    combatants,
    conditions,
    moments,
    morale,
    rulings,
)
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.deeds import Fought, ToRuleOn
from companion.campaign.screen.fight.moments import PendingChoice
from companion.campaign.screen.fight.mustering import Kit
from companion.rules.combat import blows
from companion.rules.combat.blows import Blow, Manner
from companion.rules.combat.effect_table import what_follows
from companion.rules.combat.effects import ROUNDS, Trigger
from companion.rules.combat.weapons import WEAPONS, Arm, Gain
from companion.rules.core.words import count
from companion.rules.monsters.stat_block import from_json
from companion.rules.screen.initiative import SEGMENTS
from companion.rules.screen.random_targets import rolling_order, target_chances
from companion.store.core.chronicle import EVENTS_OF_KIND_SINCE
from companion.store.screen.fight import Combatant, CombatantFate, Fight

LATEST = 60
_LONGEST_ORDER = 200  # letters


@dataclass(frozen=True)
class InFight:
    """One line of the order of battle. `turn` is None for those with nothing left to do."""

    id: int
    name: str
    person_id: int | None
    fate: CombatantFate
    hit_points: tuple[int, int] | None
    armour_class: int | None
    kit: Kit
    turn: int | None
    segments: list[int] | None
    remarks: list[str]
    conditions: list[str]
    able: bool
    can_rise: bool

    @property
    def foe(self) -> bool:
        return self.person_id is None


@dataclass(frozen=True)
class Overview:
    """The whole fight, as its page shows it."""

    round: int
    side_rolls: tuple[int, int] | None
    order: list[InFight]
    offer: PendingChoice | None
    told: list[ChronicleLine]
    morale_due: list[morale.MoraleCheck]

    @property
    def beaten(self) -> str:
        """Which side has nobody left who can act, if one has."""
        for foe, words in ((True, "The foes are beaten"), (False, "The party is beaten")):
            side = [one for one in self.order if one.foe == foe]
            if side and not any(one.able for one in side):
                return words
        return ""

    @property
    def next_up(self) -> InFight | None:
        waiting = (one for one in self.order if one.turn is not None)
        return min(waiting, key=lambda one: one.turn or 0, default=None)


@dataclass(frozen=True)
class AttackOdds:
    """The odds of an attack before it is made. Players get no `blow`."""

    manners: list[Manner]
    blow: Blow | None
    chance: Fraction | None
    notes: list[str]


def overview(reader: Reader) -> Overview | None:
    """The fight under way, if there is one."""
    fight = combatants.current(reader)
    if fight is None:
        return None
    everyone = sorted(combatants.everyone(reader), key=lambda one: _place(fight, one))
    kinds = [Fought.kind, *([ToRuleOn.kind] if reader.for_referee else [])]
    found = (
        reader.report(EVENTS_OF_KIND_SINCE, k, fight.event_id, LATEST).fetchall() for k in kinds
    )
    told = sorted((i for ids in found for (i,) in ids), reverse=True)[:LATEST]
    rolls = (fight.party_roll, fight.foe_roll) if fight.party_roll and fight.foe_roll else None
    order = [_in_fight(reader, fight, one) for one in everyone]
    due = morale.morale_checks(reader, if_due=True)
    return Overview(
        fight.round,
        rolls,
        order,
        moments.pending_choice(reader),
        chronicle.lines(reader, told),
        due,
    )


def _place(fight: Fight, one: Combatant) -> tuple[bool, int]:
    """In the order of their first turns, and whoever is out of the fight at the end."""
    out = not combatants.is_standing(one) and not one.last_blow
    return out, min(combatants.turns_of(fight, one), default=SEGMENTS + 1)


def _in_fight(reader: Reader, fight: Fight, one: Combatant) -> InFight:
    arm, known = combatants.arm_of(reader, one), reader.for_referee or not combatants.is_foe(one)
    wearer = sheet(reader, one.person_id) if one.person_id else from_json(one.block)
    slung = one.shield_broken or (one.shield and arm.weapon.has(Gain.TWO_HANDS))
    held = reader.get(Combatant, one.holding_id).name if one.holding_id else ""
    turn = combatants.next_turn(fight, one)
    drained = one.drained + (reader.person(one.person_id).drained if one.person_id else 0)
    lasting = [c for c in conditions.conditions_of(one) if _shows(reader, one, c)]
    remarks = {
        **{_with_time_left(fight, condition): True for condition in lasting},
        f"drained by {drained}": drained,
        f"holds {held} at bay": held,
        "casting": one.spell_level,
        "still acts this round": one.last_blow and turn is not None,
        "reloading": attacks.is_reloading(reader, one),
        "has parried": one.parried,
        "has riposted": one.riposted,
        "shield broken": one.shield_broken,
    }
    kit = Kit(arm, one.armour, one.shield, one.needs_magic, one.trained_unarmed)
    return InFight(
        id=one.id,
        name=one.name,
        person_id=one.person_id,
        fate=one.fate,
        hit_points=(one.hit_points, one.max_hit_points) if known else None,
        armour_class=wearer.armour_class + slung if known else None,
        kit=kit if known else replace(kit, needs_magic=False),
        turn=turn,
        segments=None if one.segments is None else combatants.turns_of(fight, one),
        remarks=[words for words, applies in remarks.items() if applies],
        conditions=[condition.name for condition in lasting],
        able=conditions.is_able(one),
        can_rise=reader.for_referee and rulings.can_rise(one),
    )


def circumstances(reader: Reader, combatant_ids: Iterable[int]) -> list[str]:
    """What the traits of those combatants wait on, such as being in sunlight. It is a secret."""
    them = (combatants.as_fighter(reader, reader.get(Combatant, key)) for key in combatant_ids)
    waited_on = (effect.circumstance for who in them for effect in who.effects)
    return list(dict.fromkeys(filter(None, waited_on))) if reader.for_referee else []


def _shows(reader: Reader, one: Combatant, condition: conditions.Condition) -> bool:
    if condition.name == conditions.MENDING:
        return reader.for_referee
    return combatants.is_standing(one)


def _with_time_left(fight: Fight, condition: conditions.Condition) -> str:
    if condition.ends is None or condition.name == conditions.DEFENDING:
        return condition.name
    left, turn = condition.ends - fight.round, ROUNDS["turn"]
    time = count(left, "round") if left < 2 * turn else count(ceil(left / turn), "turn")
    return f"{condition.name} for {time}"


def usual_target_of(reader: Reader, combatant_id: int) -> int | None:
    """Whom someone attacks unless told otherwise."""
    target = combatants.usual_target(reader, reader.get(Combatant, combatant_id))
    return target.id if target else None


def arms_for(reader: Reader, person_id: int | None) -> list[Arm]:
    """The weapons to choose from.

    What a person carries comes first, then anything that might be picked up.
    """
    own = gear_of(reader, sheet(reader, person_id)).arms if person_id else ()
    return list(dict.fromkeys([*own, Arm(), *map(Arm, reader.rules[WEAPONS])]))


def attack_odds(
    reader: Reader, attacker_id: int, defender_id: int | None, stroke: Stroke
) -> AttackOdds:
    """The odds of an attack, and what may answer it."""
    attacker = reader.get(Combatant, attacker_id)
    if defender_id is None:
        return _at_random(reader, attacker, stroke)
    defender = reader.get(Combatant, defender_id)
    one = combatants.as_fighter(reader, attacker, attacker.attacks_made)
    other = combatants.as_fighter(reader, defender)
    manners = blows.manners(one, other, reader.rules)
    manner = stroke.manner if stroke.manner in manners else Manner.USUAL
    blow = blows.blow(one, other, reader.rules, manner, stroke.extra)
    answers = {
        "is held at bay": not blow.missile and combatants.held_at_bay(reader, attacker, defender),
        "may be parried": attacks.can_parry(reader, defender, blow),
        f"risks a riposte on {blow.riposte_on} or less": blow.riposte_on and not defender.riposted,
    }
    notes = [words for words, applies in answers.items() if applies]
    if reader.for_referee and manner.wounds:
        notes.insert(0, f"{_attack_name(reader, attacker)}{blow.damage} damage")
    if reader.for_referee and attacker.block:
        acting = (e for e in one.effects if e.when in (Trigger.HIT, Trigger.SIGHT))
        notes += [f"{e.name}: {what_follows(e) or 'your ruling'}" for e in acting]
    if reader.for_referee and 0 < blow.percent < 100:
        notes.append(f"{blow.percent}% of it gets through")
    return AttackOdds(manners, reader.secret(blow), reader.secret(blow.to_hit.chance), notes)


def _attack_name(reader: Reader, attacker: Combatant) -> str:
    each = combatants.attacks_of(attacker)
    number = attacker.attacks_made % len(each)
    return (
        f"{each[number].name}, {number + 1} of {combatants.attacks_left(reader, attacker)}: "
        if len(each) > 1
        else ""
    )


def _at_random(reader: Reader, attacker: Combatant, stroke: Stroke) -> AttackOdds:
    one, stroke = combatants.as_fighter(reader, attacker), replace(stroke, manner=Manner.USUAL)
    foes = {
        c.id: combatants.as_fighter(reader, c) for c in combatants.open_targets(reader, attacker)
    }
    hits = (
        share * blows.blow(one, foes[key], reader.rules, extra=stroke.extra).to_hit.chance
        for key, share in target_chances(foes).items()
    )
    chance = reader.secret(sum(hits, Fraction()))
    order = ", ".join(foes[key].name for key in rolling_order(foes))
    order = shorten(order, _LONGEST_ORDER, placeholder="…")
    return AttackOdds([Manner.USUAL], None, chance, [f"A d6 each, to match the damage: {order}"])
