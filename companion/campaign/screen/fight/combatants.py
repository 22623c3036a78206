"""Who is in the fight, what they fight with, and when their turn comes."""

import json
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from companion.campaign.combat import after_drain, fighter_from_sheet, is_untrained
from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.fight import conditions
from companion.refusal import Refusal
from companion.rules.combat import blows
from companion.rules.combat.effects import HELPLESS, HIDDEN, WITHDRAWN
from companion.rules.combat.fighters import Fighter
from companion.rules.combat.resolving import hit_points_an_attack
from companion.rules.combat.settings import BARE_HANDS
from companion.rules.combat.weapons import NO_WEAPON, WEAPONS, Arm, Armour
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.monsters.stat_block import Attack, from_json
from companion.store.screen.fight import Combatant, CombatantFate, Fight, Moment

TOUCH = Attack("touch", "0")  # for a monster that has no attack, and that someone runs into


def current(reader: Reader) -> Fight | None:
    """The fight under way, if there is one."""
    return next(iter(reader.rows(Fight)), None)


def the_fight(reader: Reader) -> Fight:
    """The fight under way. Refuses if there is none."""
    if fight := current(reader):
        return fight
    raise Refusal("No fight is under way.")


def settled_fight(reader: Reader) -> Fight:
    """The fight, once nothing in it is waiting for an answer."""
    for moment in reader.rows(Moment):
        raise Refusal(f"The fight is waiting on {reader.get(Combatant, moment.actor_id).name}.")
    return the_fight(reader)


def everyone(reader: Reader) -> list[Combatant]:
    """All who are in the fight, in the order in which they joined."""
    return reader.rows(Combatant)


def is_foe(one: Combatant) -> bool:
    """Whether a combatant is against the party."""
    return one.person_id is None


def is_standing(one: Combatant) -> bool:
    """Whether a combatant is still in the fight."""
    return one.fate is CombatantFate.FIGHTING


def enemies_of(reader: Reader, one: Combatant) -> list[Combatant]:
    """Those of the other side who still stand."""
    return [c for c in everyone(reader) if is_foe(c) != is_foe(one) and is_standing(c)]


def friends_of(reader: Reader, one: Combatant) -> list[Combatant]:
    """Those of the same side who still stand, and themselves if they do."""
    return [c for c in everyone(reader) if is_foe(c) == is_foe(one) and is_standing(c)]


def open_targets(reader: Reader, one: Combatant) -> list[Combatant]:
    """The enemies worth attacking: those who can act and be seen, while there are any."""
    enemies = [c for c in enemies_of(reader, one) if not conditions.has(c, "petrified", *WITHDRAWN)]
    able = list(filter(conditions.is_able, enemies))
    return [c for c in able if not conditions.has(c, HIDDEN)] or able or enemies


def usual_target(reader: Reader, one: Combatant, shots: int = 0) -> Combatant | None:
    """Whom someone attacks unless told otherwise.

    The party sets on one foe at a time. Foes spread along the party, the best armoured first,
    and move one further along for each of their `shots` so far.
    """
    targets = open_targets(reader, one)
    if not targets or not is_foe(one):
        return next(iter(targets), None)
    targets.sort(key=lambda c: sheet(reader, c.person_id).armour_class if c.person_id else 0)
    ahead = sum(c.id < one.id and conditions.is_able(c) for c in friends_of(reader, one))
    return targets[(ahead + shots) % len(targets)]


def attacks_of(one: Combatant) -> tuple[Attack, ...]:
    """Each attack of one action, in the order made."""
    return _attacks(one.block, foe=is_foe(one), armed=bool(one.weapon_key))


@lru_cache(maxsize=256)
def _attacks(block: str, *, foe: bool, armed: bool) -> tuple[Attack, ...]:
    listed = from_json(block).attacks if block and (foe or not armed) else ()
    each = tuple(attack for attack in listed for _ in range(attack.count))
    return each or (TOUCH if foe and not armed else Attack(),)


def attacks_left(reader: Reader, one: Combatant) -> int:
    """How many attacks someone can make in an action, for all their wounds."""
    made = len(attacks_of(one))
    each = made > 1 and hit_points_an_attack(as_fighter(reader, one))
    return max(made - (one.max_hit_points - one.hit_points) // each, 1) if each else made


class Stance(NamedTuple):
    """The columns of a combatant that a blow depends on, as a key under which it is kept."""

    name: str
    person_id: int | None
    block: str
    drained: int
    weapon_key: str
    weapon_plus: int
    weapon_silver: bool
    armour: Armour
    shield: bool
    shield_broken: bool
    needs_magic: bool
    trained_unarmed: bool
    conditions: str


_stance_columns = attrgetter(*Stance._fields)


def stance_of(one: Combatant) -> Stance:
    """How a combatant stands now."""
    return Stance._make(_stance_columns(one))


def arm_of(reader: Reader, one: Combatant | Stance) -> Arm:
    """The weapon in a combatant's hand."""
    found = (weapon for weapon in reader.rules[WEAPONS] if weapon.key == one.weapon_key)
    return Arm(next(found, NO_WEAPON), one.weapon_plus, one.weapon_silver)


def as_fighter(reader: Reader, one: Combatant, attack: int = 0) -> Fighter:
    """A combatant as the rules see them. `attack` says which of a monster's it makes."""
    return fighter_in(reader, stance_of(one), attack)


@cached
def fighter_in(reader: Reader, one: Stance, attack: int = 0) -> Fighter:
    """Whoever has that stance, as the rules see them."""
    arm, rules = arm_of(reader, one), reader.rules
    attacks = _attacks(one.block, foe=one.person_id is None, armed=bool(one.weapon_key))
    own = attacks[attack % len(attacks)].damage
    damage = "" if own == Attack().damage else own  # a weapon replaces only the usual die
    if one.person_id:
        who = after_drain(reader, sheet(reader, one.person_id), one.drained)
        base = replace(fighter_from_sheet(reader, who), untrained=is_untrained(reader, who, arm))
        if base.armed and arm.weapon == NO_WEAPON and not one.block:
            damage = f"1d{rules[BARE_HANDS]}"
    else:
        base = replace(fighter_from_block(from_json(one.block), rules), name=one.name)
    lasting = conditions.read_conditions(one.conditions)
    return replace(
        base,
        arm=arm,
        damage=damage,
        armour=one.armour,
        armour_class=base.armour_class + one.shield_broken,
        shield=one.shield and not one.shield_broken,
        needs_magic=one.needs_magic,
        trained_unarmed=one.trained_unarmed,
        effects=conditions.effects_under(lasting, base.effects),
        helpless=any(condition.name in HELPLESS for condition in lasting),
    )


def turns_of(fight: Fight, one: Combatant) -> list[int]:
    """When they act this round, the lowest first."""
    if one.segments is not None:
        return list(json.loads(one.segments))
    return [-((fight.foe_roll if is_foe(one) else fight.party_roll) or 0)]


def next_turn(fight: Fight, one: Combatant) -> int | None:
    """When someone next acts. None once they have nothing left to do this round."""
    left = turns_of(fight, one)[one.attacks_made // len(attacks_of(one)) :]
    return left[0] if left and (conditions.is_able(one) or one.last_blow) else None


def require_turn(tx: Tx, fight: Fight, one: Combatant) -> None:
    """Refuse for someone who cannot act now."""
    if not is_standing(one) and not one.last_blow:
        raise Refusal(f"{one.name} is out of the fight.")
    for name in (*HELPLESS, *WITHDRAWN):
        tx.require(one.last_blow or not conditions.has(one, name), f"{one.name} is {name}.")
    tx.require(next_turn(fight, one) is not None, f"{one.name} has no action left this round.")


def spend_action(one: Combatant) -> None:
    """Use up someone's action. For what replaces an attack, and so all of a monster's."""
    each, one.holding_id = len(attacks_of(one)), None
    one.attacks_made += each - one.attacks_made % each
    conditions.lift(one, conditions.DEFENDING)


def in_mid_action(one: Combatant) -> bool:
    """Whether a monster has made some of the attacks of one action, and not all."""
    return one.attacks_made % len(attacks_of(one)) > 0


def held_at_bay(reader: Reader, attacker: Combatant, holder: Combatant) -> bool:
    """Whether enough spears hold the attacker off that holder."""
    if holder.holding_id != attacker.id:
        return False
    holders = [one for one in enemies_of(reader, attacker) if one.holding_id == attacker.id]
    return len(holders) >= blows.holders_needed(as_fighter(reader, attacker))
