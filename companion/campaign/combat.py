"""A person's fighting numbers, from their sheet and what they carry."""

from dataclasses import dataclass

from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet, sheet
from companion.rules.combat import weapons
from companion.rules.combat.fighters import HUMAN_HEIGHT, Fighter
from companion.rules.combat.weapons import PLAIN, WEAPONS, Arm, Armour, Gain
from companion.rules.core.dice import mean
from companion.rules.core.dice_notation import read_dice
from companion.rules.monsters.reading.blocks import attacks_in
from companion.rules.monsters.stat_block import Attack
from companion.rules.party.classes import keyed
from companion.rules.party.prowess import combat_rank
from companion.store.treasury import ITEMS_CARRIED

SMALL_HEIGHT = 3  # feet


@dataclass(frozen=True)
class FightingGear:
    """The weapons, armour and shield that someone has to hand."""

    arms: tuple[Arm, ...]  # the one that they would draw comes first
    armour: Armour
    shield: bool


def items_carried(reader: Reader, person_id: int) -> dict[int, str]:
    """The names, by id, of the items that someone has on them."""
    return dict(reader.report(ITEMS_CARRIED, who=person_id))


def gear_of(reader: Reader, who: Sheet) -> FightingGear:
    """What someone fights with.

    With no gear listed, a person has a plain weapon and the armour that their AC implies.
    """
    names = list(items_carried(reader, who.id).values())
    beast = bool(who.stat_line) and not who.standings
    armour, shield = weapons.armour_among(names), any(map(weapons.is_shield, names))
    if armour is None:
        armour, implied = weapons.armour_for(9 if beast else who.armour_class)
        shield = shield or implied

    def worth(arm: Arm) -> tuple[object, ...]:
        has = arm.weapon.has
        awkward = has(Gain.UNWIELDY) or (shield and has(Gain.TWO_HANDS))
        damage = mean(read_dice(arm.weapon.damage)) + arm.plus
        return not has(Gain.MISSILE), not awkward, damage, has(Gain.RIPOSTES), arm.weapon.weight

    found = dict.fromkeys(filter(None, (weapons.arm_named(name, reader.rules) for name in names)))
    arms = sorted(found, key=worth, reverse=True)
    plain = Arm() if beast else Arm(keyed(WEAPONS, PLAIN, reader.rules))
    return FightingGear(tuple(arms or [plain]), armour, shield)


def natural_attacks(who: Sheet) -> tuple[Attack, ...]:
    """The teeth and claws of an animal or a monster in service. A weapon takes their place."""
    return attacks_in(who.stat_line) if who.stat_line else ()


def fighter_of(reader: Reader, person_id: int, arm: Arm | None = None) -> Fighter:
    """That person as a fighter."""
    return fighter_from_sheet(reader, sheet(reader, person_id), arm)


def fighter_from_sheet(reader: Reader, who: Sheet, arm: Arm | None = None) -> Fighter:
    """A sheet as a fighter.

    As they stand today, with their best weapon for a melee unless another is given.
    """
    gear, fighter, thief = gear_of(reader, who), who.as_a("fighter"), who.as_a("thief")
    return Fighter(
        name=who.name,
        attack=who.attack,
        rank=who.rank,
        armour_class=who.armour_class,
        paralysis=who.saves["wands"],
        luck=who.luck,
        arm=arm or gear.arms[0],
        armour=gear.armour,
        shield=gear.shield,
        height=SMALL_HEIGHT if who.race.small else HUMAN_HEIGHT,
        strength=who.scores["str"],
        dexterity=who.scores["dex"],
        fighter_level=fighter.level.value if fighter else 0,
        thief_rank=(
            combat_rank(thief.character_class.key, thief.level.value, reader.rules) if thief else 0
        ),
    )
