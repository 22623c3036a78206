"""Using a power: casting, turning, drinking, throwing a vial or breathing fire."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.vials import truth_of, vial_of
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.fight import combatants, conditions
from companion.campaign.screen.fight.applying import apply_effect, open_turn, reached
from companion.campaign.screen.fight.combatants import as_fighter
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.campaign.screen.fight.powers import Power, PowerKind, powers
from companion.refusal import Refusal
from companion.rules.combat import blows, resolving
from companion.rules.combat.effects import HIDDEN, Does, Effect, Ward, Whom
from companion.rules.combat.weapons import Arm
from companion.rules.holy_water.rituals import Nature
from companion.rules.holy_water.uses import repelling_effect
from companion.rules.monsters.stat_block import from_json
from companion.store.screen.fight import Combatant
from companion.store.treasury.items import Item

_MAGIC = (PowerKind.SPELL, PowerKind.SCROLL)
_VIALS = (PowerKind.VIAL_THROWN, PowerKind.VIAL_HELD)


@dataclass(frozen=True)
class Aim:
    """Whom a power is used on, and what real dice showed.

    `typed` is the roll to hit or to turn. `typed_amount` is its damage, or how many it takes.
    A volley that is `spread` goes along the foes, and any other at one until that one is out.
    """

    targets: tuple[int, ...] = ()
    typed: int | None = None
    typed_amount: int | None = None
    spread: bool = False


def power_of(reader: Reader, one: Combatant, key: str) -> Power:
    """One of the powers that someone has left."""
    for power in powers(reader, one.id):
        if power.key == key:
            return power
    raise Refusal(f"{one.name} has no such thing left to use.")


def likely_targets(reader: Reader, combatant_id: int, key: str) -> list[int]:
    """Whom a power is aimed at, until the referee says otherwise.

    An area takes half of the foes, unless the power counts its own victims.
    """
    one = reader.get(Combatant, combatant_id)
    effect = power_of(reader, one, key).effects[0]
    foes, friends = combatants.open_targets(reader, one), combatants.friends_of(reader, one)
    usual = combatants.usual_target(reader, one)
    open_to_it = [c for c in foes if resolving.can_touch(effect, as_fighter(reader, c))]
    worst_hurt = max(friends, key=lambda c: c.max_hit_points - c.hit_points, default=one)
    chosen = {
        Whom.FOE: [usual] if usual and usual in open_to_it else (open_to_it or foes)[:1],
        Whom.AREA: foes if effect.number else foes[: ceil(len(foes) / 2)],
        Whom.FOES: foes,
        Whom.SELF: [one],
        Whom.FRIEND: [worst_hurt if effect.does is Does.HEALING else one],
        Whom.FRIENDS: friends,
    }
    return [] if effect.does is Does.RULING else [other.id for other in chosen[effect.whom]]


def use_power(tx: Tx, combatant_id: int, key: str, aim: Aim) -> None:
    """Use a power in place of attacking. A spell or an item is crossed off when the fight ends."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    power = power_of(tx, one, key)
    combatants.require_turn(tx, fight, one)
    within = [tx.get(Combatant, target) for target in dict.fromkeys(aim.targets)]
    if not within and power.effects[0].does is not Does.RULING:
        raise Refusal("Tick whom it is used on.")
    single = power.whom in (Whom.FOE, Whom.FRIEND, Whom.SELF)
    if single and power.effects[0].does is not Does.RULING:
        tx.require(len(within) == 1, f"{power.name} takes one target.")
    if power.kind is PowerKind.TURNING:
        tried = power.uses_up in conditions.spent_by(one)
        tx.require(not tried, f"{one.name} has already tried turning in this fight.")
    fight.turn = combatants.next_turn(fight, one)
    open_turn(tx, one, combatants.usual_target(tx, one))
    combatants.spend_action(one)
    conditions.spend(one, power.uses_up)
    if power.whom.hostile:
        conditions.lift(one, HIDDEN)
    deed = Deed.CASTS if power.kind in _MAGIC else Deed.USES
    deed = Deed.TURNS if power.kind is PowerKind.TURNING else deed
    log_deed(tx, deed, one, what=power.name)
    tx.say(deed.value.format(who=one.name, what=power.name))
    _let_loose(tx, power, one, within, aim)


def _let_loose(tx: Tx, power: Power, one: Combatant, within: list[Combatant], aim: Aim) -> None:
    water = Nature.HOLY
    if power.kind in _VIALS:
        water = truth_of(vial_of(tx, tx.get(Item, int(power.uses_up.split()[1])))).nature
    if power.kind in (PowerKind.TURNING, PowerKind.VIAL_HELD):
        _turn(tx, power, one, within if water is Nature.HOLY else [], aim)
        return
    if power.kind in _MAGIC and power.whom.hostile:
        within = [other for other in within if not _resists(tx, other)]
    for number, row in enumerate(power.effects):
        # A trait's chance is that of being chosen.
        effect = replace(row, chance="") if power.kind is PowerKind.TRAIT else row
        if effect.attacks and within:
            _volley(tx, effect, one, within[0], aim, water)
        else:
            targets = within if effect.whom is power.whom else reached(tx, effect, one, within)
            apply_effect(tx, effect, one, targets, None if number else aim.typed_amount)


def _resists(tx: Tx, one: Combatant) -> bool:
    for ward in resolving.immunities(as_fighter(tx, one), Ward.SPELLS):
        holds, rolls = tx.roll_for(ward.odds) if ward.odds else (True, [])
        if holds:
            log_deed(tx, Deed.UNTOUCHED, one, rolls=rolls)
            return True
    return False


def _volley(
    tx: Tx, effect: Effect, one: Combatant, first: Combatant, aim: Aim, water: Nature
) -> None:
    _throw(tx, effect, one, first, aim, water)
    target: Combatant | None = first
    for shots in range(1, effect.attacks):
        if aim.spread or not (target and conditions.is_able(target)):
            target = combatants.usual_target(tx, one, shots)
        if target:
            _throw(tx, effect, one, target, Aim(), water)


def _throw(
    tx: Tx, effect: Effect, one: Combatant, target: Combatant, aim: Aim, water: Nature
) -> None:
    """A missile with an effect of its own. Only a plain one is stopped as a weapon would be."""
    thrower, foe = replace(as_fighter(tx, one), arm=Arm()), as_fighter(tx, target)
    if effect.what or effect.only:
        kept = tuple(e for e in foe.effects if e.does is not Does.IMMUNITY)
        foe = replace(foe, needs_magic=False, effects=kept)
    to_hit = blows.blow(thrower, foe, tx.rules, blows.Manner.THROWN).to_hit
    if water is Nature.CURSED:
        effect = replace(effect, does=Does.HEALING)
    if not combatants.is_standing(target):
        return
    hit, rolls = tx.roll_for(to_hit, aim.typed)
    log_deed(tx, Deed.STRIKES if hit else Deed.MISSES, one, target, rolls=rolls)
    if hit:
        apply_effect(tx, effect, one, [] if water is Nature.PLAIN else [target], aim.typed_amount)


def turning_of(reader: Reader, power: Power, one: Combatant, undead: Combatant) -> Effect | None:
    """What a cleric, or a vial that is held up, can do to one foe."""
    if not (one.person_id and undead.block):
        return None
    name = from_json(undead.block).name
    if power.kind is PowerKind.VIAL_HELD:
        return repelling_effect(name, reader.rules)
    cleric = sheet(reader, one.person_id).as_a("cleric")
    level = (cleric.level.value if cleric else 0) - one.drained
    true_self = replace(as_fighter(reader, undead), name=name)
    return resolving.turning_effect(level, true_self, reader.rules)


def _turn(tx: Tx, power: Power, one: Combatant, within: Sequence[Combatant], aim: Aim) -> None:
    """One roll is held against each kind of undead, and a second says how many are taken."""
    roll = tx.roll("2d6", *as_fighter(tx, one).luck, typed=aim.typed)
    effects = {other.id: turning_of(tx, power, one, other) for other in within}
    yielding = {
        key: replace(effect, chance="", number="")
        for key, effect in effects.items()
        if effect and (effect.odds is None or effect.odds.met_by(roll.total))
    }
    log_deed(tx, Deed.DRIVES_BACK if yielding else Deed.NO_EFFECT, one, rolls=[roll])
    fighters = {key: as_fighter(tx, tx.get(Combatant, key)) for key in yielding}
    for key in resolving.taken_by(
        power.effects[0], fighters, lambda dice: tx.roll(dice, typed=aim.typed_amount).total
    ):
        apply_effect(tx, yielding[key], one, [tx.get(Combatant, key)])


def prospects(reader: Reader, combatant_id: int, key: str) -> dict[int, str]:
    """What each one who stands would need against a power, or why it cannot touch them."""
    one = reader.get(Combatant, combatant_id)
    power, found = power_of(reader, one, key), {}
    if not reader.for_referee:
        return {}
    for other in filter(combatants.is_standing, reader.rows(Combatant)):
        effect, who = power.effects[0], as_fighter(reader, other)
        if power.kind in (PowerKind.TURNING, PowerKind.VIAL_HELD):
            turned = turning_of(reader, power, one, other)
            found[other.id] = (turned.chance or "no roll needed") if turned else "no effect"
        elif not resolving.can_touch(effect, who):
            found[other.id] = "no effect"
        elif save := resolving.save_against(effect, who):
            found[other.id] = f"saves on {save.needed}+"
    return found
