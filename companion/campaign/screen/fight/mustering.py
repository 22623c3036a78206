"""Bringing people and monsters into a fight, and arming them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.campaign.combat import fighter_from_sheet, gear_of, monster_of, natural_attacks
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.fight import combatants, conditions
from companion.campaign.screen.fight.deeds import Deed, log_deed, log_ruling
from companion.campaign.screen.fight.timing import join_round
from companion.refusal import Refusal
from companion.rules.combat.effect_table import in_words
from companion.rules.combat.effects import Does, Trigger
from companion.rules.combat.weapons import Arm, Armour, Gain, in_play
from companion.rules.core.dice import Roll
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import listing, tidy_name
from companion.rules.monsters.standard import effects_of, fighter_from_block
from companion.rules.monsters.stat_block import StatBlock, to_json
from companion.rules.party import hit_dice
from companion.rules.party.whereabouts import Status
from companion.rules.tables.npcs import npc_named
from companion.store.monsters import Lair
from companion.store.screen.fight import Combatant, CombatantFate, Fight

MOST_COMBATANTS = 300


@dataclass(frozen=True)
class Kit:
    """What a combatant fights with. A foe's armour class already counts its armour and shield."""

    arm: Arm = Arm()  # noqa: RUF009  (it is frozen)
    armour: Armour = Armour.NONE
    shield: bool = False
    needs_magic: bool = False
    trained_unarmed: bool = False


@dataclass(frozen=True)
class FoesRolled(Event, kind="foes_rolled", section=Section.ROLLS, secret=True):
    band: str

    def words(self, context: EventContext) -> str:
        return f"Hit points for {self.band}: {listing(str(roll.total) for roll in context.rolls)}"


def _so_many(name: str, number: int) -> str:
    return f"{name} × {number}" if number > 1 else name


def _make_room(tx: Tx, number: int) -> None:
    if not 1 <= number <= MOST_COMBATANTS - len(tx.rows(Combatant)):
        raise Refusal(f"Add at least one. A fight holds up to {MOST_COMBATANTS}.")
    if combatants.current(tx) is None:
        tx.add(Fight(event_id=log_deed(tx, Deed.BEGINS)))


def take_in_hand(one: Combatant, arm: Arm) -> None:
    """Put a weapon in someone's hand."""
    one.weapon_key, one.weapon_plus, one.weapon_silver = arm.weapon.key, arm.plus, arm.silver


def _hand(one: Combatant, kit: Kit) -> Combatant:
    take_in_hand(one, kit.arm)
    one.armour, one.shield = kit.armour, kit.shield
    one.needs_magic, one.trained_unarmed = kit.needs_magic, kit.trained_unarmed
    return one


def add_party(tx: Tx, people: Sequence[int]) -> list[int]:
    """Bring people into the fight.

    The first to be added begin the fight. Whoever has no hit points yet rolls them.
    """
    there = {one.person_id for one in tx.rows(Combatant)}
    joining = [
        tx.person(person_id) for person_id in dict.fromkeys(people) if person_id not in there
    ]
    _make_room(tx, len(joining))
    added = []
    for person in joining:
        if person.status is Status.DEAD:
            raise Refusal(f"{person.name} is dead.")
        most = person.max_hit_points or roll_hit_points(tx, person.id)
        now = most if person.hit_points is None else person.hit_points
        one = Combatant(name=person.name, person_id=person.id, hit_points=now, max_hit_points=most)
        one.fate = CombatantFate.FIGHTING if now else CombatantFate.INJURED
        who = sheet(tx, person.id)
        gear = gear_of(tx, who)
        if (attacks := natural_attacks(who)) or monster_of(tx, person.id):
            one.block = to_json(StatBlock(who.name, who.hit_dice, attacks=attacks))
        kit = Kit(gear.arms[0], gear.armour, gear.shield, fighter_from_sheet(tx, who).needs_magic)
        join_round(tx, tx.add(_hand(one, kit)))
        added.append(one.id)
    tx.say(f"Into the fight: {listing(person.name for person in joining)}")
    return added


def _roll_hit_points(tx: Tx, block: StatBlock) -> Roll:
    dice = block.dice(tx.rules)
    for effect in effects_of(block, tx.rules):
        if effect.does is Does.HIT_POINTS:
            thrown = tx.roll(f"({effect.dice})x{dice.pool[0]}", Modifier(dice.plus, "plus"))
            if thrown.total > 0:
                return thrown
    return hit_dice.roll_hit_points(dice, tx.rng)


def _note_rulings(tx: Tx, block: StatBlock, called: str) -> None:
    """Put before the referee what is settled on meeting, and what hangs on a circumstance."""
    for effect in effects_of(block, tx.rules):
        if effect.circumstance:
            note = f"{in_words(effect)}. If so, choose “Is {effect.circumstance}” in its menu"
            log_ruling(tx, replace(effect, note=note), called)
        elif effect.when is Trigger.MET and effect.does is not Does.HIT_POINTS:
            log_ruling(tx, effect, called)


def add_foes(
    tx: Tx,
    block: StatBlock,
    number: int,
    called: str,
    kit: Kit,
    hit_points: Sequence[int] = (),
    lair_id: int | None = None,
) -> list[int]:
    """Bring monsters into the fight.

    Players see what they are `called`. Any `hit_points` that are not given are rolled. With
    no `kit`, those who have gear of their own use that.
    """
    called, others = tidy_name(called, "A foe"), tx.rows(Combatant)
    if lair_id:
        lair = tx.get(Lair, lair_id)
        out = sum(one.lair_id == lair_id and not one.part_of for one in others)
        if number > lair.strength - out:
            raise Refusal(f"{lair.name} has {max(lair.strength - out, 0):,} left to send.")
    if len(hit_points) > number or min(hit_points, default=1) < 1:
        raise Refusal("Give each foe's hit points at most once, as 1 or more.")
    _make_room(tx, number)
    unrolled = range(number - len(hit_points))
    if rolls := [_roll_hit_points(tx, block) for _ in unrolled]:
        tx.log(FoesRolled(called), rolls=rolls)
    _note_rulings(tx, block, called)
    if block.gear and kit == Kit():
        own = fighter_from_block(block, tx.rules)
        kit = Kit(own.arm, own.armour, own.shield)
    before = sum(one.band == called and not one.part_of for one in others)
    added = []
    for place, points in enumerate([*hit_points, *(roll.total for roll in rolls)], before + 1):
        one = Combatant(
            name=f"{called} {place}" if before or number > 1 else called,
            band=called,
            block=to_json(block),
            lair_id=lair_id,
            hit_points=points,
            max_hit_points=points,
        )
        join_round(tx, tx.add(_hand(one, kit)))
        added.append(one.id)
    tx.say(f"Into the fight: {_so_many(called, number)}")
    return added


def meet(
    tx: Tx,
    party: Sequence[int],
    foes: Sequence[tuple[StatBlock, int]],
    lair_id: int | None = None,
) -> None:
    """Bring in those monsters, in those numbers, and the party unless some of it is there."""
    if party and all(map(combatants.is_foe, tx.rows(Combatant))):
        add_party(tx, party)
    for block, number in foes:
        add_foes(tx, block, number, block.name, Kit(), lair_id=lair_id)
    tx.say(f"Into the fight: {listing(_so_many(block.name, number) for block, number in foes)}")


def add_unrevealed(tx: Tx, name: str, number: int, called: str, kit: Kit) -> None:
    """Bring in a monster under a description, with no word that would tell players its name."""
    entry = find_monster(tx, name)
    block = entry.block if entry else npc_named(name, tx.rules)
    if block is None:
        raise Refusal("No monster of the bestiary has that name.")
    if not called.strip():
        raise Refusal("Say what the players call it.")
    add_foes(tx, block, number, called, kit)


def _thrown(arm: Arm) -> str:
    return f"thrown {arm.weapon.key} {arm.plus} {arm.silver}"


def all_thrown(reader: Reader, one: Combatant, arm: Arm) -> bool:
    """Whether someone has thrown every weapon of that kind that they had."""
    carried = sheet(reader, one.person_id).outfit.weapons if one.person_id else ()
    had = sum(held.quantity for held in carried if held.arm == arm)
    return conditions.spent_by(one).count(_thrown(arm)) >= max(had, 1)


def throw_weapon(tx: Tx, one: Combatant) -> None:
    """A thrown weapon is gone until the fight ends. Another like it, or a sword, comes to hand."""
    arm = combatants.arm_of(tx, one)
    conditions.spend(one, _thrown(arm))
    if all_thrown(tx, one, arm):
        own = gear_of(tx, sheet(tx, one.person_id)).arms if one.person_id else ()
        take_in_hand(one, next((a for a in own if a.weapon.has(Gain.QUICK_DRAW)), Arm()))


def equip(tx: Tx, combatant_id: int, kit: Kit, *, keep_secrets: bool = False) -> None:
    """Change a combatant's kit.

    Once initiative is rolled, drawing anything but a sword takes an action.

    `keep_secrets` is for a kit filled in before the players, which could not show them.
    """
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    if keep_secrets:
        kit = replace(kit, needs_magic=one.needs_magic)
    draws = kit.arm != combatants.arm_of(tx, one) and kit.arm != Arm()
    tx.require(not (draws and all_thrown(tx, one, kit.arm)), f"{one.name} has thrown that.")
    fumbles = in_play(Gain.QUICK_DRAW, tx.rules) and not kit.arm.weapon.has(Gain.QUICK_DRAW)
    slow = draws and fight.round and fumbles
    if slow:
        combatants.require_turn(tx, fight, one)
        combatants.spend_action(one)
    if draws:
        one.holding_id = None
    log_deed(tx, Deed.REARMS, _hand(one, kit))
    tx.say(f"{one.name} changes arms" + (", which takes an action" if slow else ""))
