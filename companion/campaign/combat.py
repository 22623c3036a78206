"""A person's fighting numbers, from their sheet and what they carry, and the referee's effects."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import cast

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.party.experience import careers, levels_open
from companion.campaign.party.sheet import Sheet, sheet
from companion.rules.combat.effect_table import EFFECTS
from companion.rules.combat.effects import Effect
from companion.rules.combat.fighters import HUMAN_HEIGHT, Fighter, kinds_of_person
from companion.rules.combat.settings import ATTACK_TABLE
from companion.rules.combat.weapons import PLAIN, WEAPONS, Arm, Armour, Gain, armour_for, is_silver
from companion.rules.core.declarations import Cells
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import tidy_name
from companion.rules.gear.outfit import Possession, outfit_of
from companion.rules.gear.things import Thing
from companion.rules.monsters.reading.blocks import attacks_in
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.monsters.stat_block import Attack, StatBlock, from_json
from companion.rules.party import prowess
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.party.prowess import PARALYSIS, combat_rank

SMALL_HEIGHT = 3  # feet
_SHOT = ("arrow", "quarrel", "bolt", "bullet")


@dataclass(frozen=True)
class FightingGear:
    """The weapons, armour and shield that someone has to hand."""

    arms: tuple[Arm, ...]  # the one that they would draw comes first
    armour: Armour
    shield: bool


def items_carried(reader: Reader, person_id: int) -> dict[int, str]:
    """The names, by id, of the items that someone has on them."""
    return {one.id: one.name for one in sheet(reader, person_id).outfit.carried}


def gear_of(reader: Reader, who: Sheet) -> FightingGear:
    """What someone fights with.

    With no weapon listed, a person has a plain one. With no armour listed, they have what a typed
    armour class implies.
    """
    beast, in_use = bool(who.stat_line) and not who.standings, who.outfit.in_use
    body, shield = in_use["body"].thing.armour if "body" in in_use else None, "arm" in in_use
    armour = body.counts_as if body else Armour.NONE
    if body is None and who.armour_is_typed and not beast:
        armour, implied = armour_for(who.armour_class)
        shield = shield or implied
    arms = dict.fromkeys(one.arm for one in who.outfit.weapons if one.arm)
    names = (one.name.lower() for one in who.outfit.carried)
    if any(is_silver(name) and any(shot in name for shot in _SHOT) for name in names):
        arms |= {replace(arm, silver=True): None for arm in arms if arm.weapon.has(Gain.MISSILE)}
    plain = Arm() if beast else Arm(keyed(WEAPONS, PLAIN, reader.rules))
    return FightingGear(tuple(arms or [plain]), armour, shield)


def natural_attacks(who: Sheet) -> tuple[Attack, ...]:
    """The teeth and claws of an animal or a monster in service. A weapon takes their place."""
    return attacks_in(who.stat_line) if who.stat_line else ()


def monster_of(reader: Reader, person_id: int) -> StatBlock | None:
    """The monster that a minion is, whose size and traits it keeps."""
    stored = reader.person(person_id).block
    return from_json(stored) if stored else None


def is_untrained(reader: Reader, who: Sheet, arm: Arm) -> bool:
    """Whether a weapon is not of someone's class. Only the dice-neutral table cares."""
    if reader.rules[ATTACK_TABLE] == "matrix" or arm.weapon.key in ("", PLAIN):
        return False
    held = Possession(0, arm.weapon.label, 1, Thing(weapon=arm.weapon), worn=True)
    classes = [standing.character_class for standing in who.standings]
    return bool(outfit_of([held], classes, reader.rules).warnings)


def after_drain(reader: Reader, who: Sheet, levels: int) -> Sheet:
    """A sheet's fighting numbers, less some levels whose loss is not booked yet."""
    rules = reader.rules
    if not levels:
        return who
    if not who.standings:
        dice = replace(who.hit_dice, dice=max(who.hit_dice.dice - levels, Fraction(1)))
        attack, saves = prowess.monster_attack_row(dice, rules), prowess.monster_saves(dice, rules)
        return replace(who, hit_dice=dice, attack=attack, saves=saves)
    lower = tuple(
        replace(one, level=one.level.plus([Modifier(-min(levels, one.level.value - 1), "drained")]))
        for one in who.standings
    )
    key, level = lower[0].character_class.key, lower[0].level.value
    row, rank = (
        levels_open(reader, careers(reader, who.id)[0])[level - 1],
        combat_rank(key, level, rules),
    )
    return replace(
        who,
        standings=lower,
        hit_dice=read_hit_dice(row.hit_dice),
        rank=rank,
        attack=prowess.attack_row(rank, rules),
        saves=prowess.saves(key, level, rules, who.race.key),
    )


def fighter_of(reader: Reader, person_id: int, arm: Arm | None = None) -> Fighter:
    """That person as a fighter."""
    return fighter_from_sheet(reader, sheet(reader, person_id), arm)


def fighter_from_sheet(reader: Reader, who: Sheet, arm: Arm | None = None) -> Fighter:
    """A sheet as a fighter.

    As they stand today, with their best weapon for a melee unless another is given.
    """
    gear, fighter, thief = gear_of(reader, who), who.as_a("fighter"), who.as_a("thief")
    block = monster_of(reader, who.id)
    monster = fighter_from_block(block, reader.rules) if block else None
    beast = bool(who.stat_line) and not who.standings
    kinds = frozenset() if beast else kinds_of_person(who.hit_dice, elf=who.race.key == "elf")
    return Fighter(
        name=who.name,
        attack=who.attack,
        rank=who.rank,
        armour_class=who.armour_class,
        paralysis=who.saves[reader.rules[PARALYSIS]],
        luck=who.luck,
        hit_dice=who.hit_dice,
        saves=tuple(who.saves.items()),
        kinds=monster.kinds if monster else kinds,
        effects=monster.effects if monster else (),
        arm=arm or gear.arms[0],
        untrained=is_untrained(reader, who, arm or gear.arms[0]),
        armour=gear.armour,
        shield=gear.shield,
        height=monster.height if monster else SMALL_HEIGHT if who.race.small else HUMAN_HEIGHT,
        needs_magic=bool(monster and monster.needs_magic),
        strength=who.scores["str"],
        dexterity=who.scores["dex"],
        fighter_level=fighter.level.value if fighter else 0,
        thief_rank=(
            combat_rank(thief.character_class.key, thief.level.value, reader.rules) if thief else 0
        ),
    )


def set_effects(tx: Tx, name: str, monster: str, effects: Sequence[Effect]) -> None:
    """Say what a spell, or one monster's trait, does in a fight."""
    name = tidy_name(name, "A trait or a spell")
    stored = zip(tx.rules[EFFECTS], cast(Cells, tx.rules.stored(EFFECTS)), strict=True)
    whose = (name.casefold(), monster.casefold())
    rows = [cells for e, cells in stored if (e.name.casefold(), e.monster.casefold()) != whose]
    for effect in effects:
        parts = asdict(replace(effect, name=name, monster=monster))
        rows.append({column: str(part or "") for column, part in parts.items()})
    set_rules(tx, {EFFECTS.key: rows})
    tx.say(f"What {name} does in a fight is changed", secret=bool(monster))
