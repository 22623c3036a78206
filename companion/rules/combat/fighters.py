"""Anyone in a fight, person or monster, as the rules see them."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil

from companion.rules.combat.effects import Creature, Effect
from companion.rules.combat.weapons import NO_WEAPON, Arm, Armour, Gain, Weapon
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.party import prowess
from companion.rules.party.hit_dice import HitDice
from companion.rules.party.prowess import AttackRow

HUMAN_HEIGHT = 6  # feet
ONE_DIE = HitDice(Fraction(1))


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """The numbers that someone fights with.

    `armour_class` counts any shield. `damage`, if given, replaces the weapon's.
    """

    name: str
    attack: AttackRow
    rank: int
    armour_class: int
    paralysis: Reasoned  # the save that parries, and that gets past a spear
    luck: tuple[Modifier, ...] = ()
    arm: Arm = field(default_factory=Arm)
    damage: str = ""
    armour: Armour = Armour.NONE
    shield: bool = False
    height: float = HUMAN_HEIGHT
    strength: int | None = None
    dexterity: int | None = None
    fighter_level: int = 0
    thief_rank: int = 0
    is_monster: bool = False
    needs_magic: bool = False  # nothing else can wound it
    trained_unarmed: bool = False
    untrained: bool = False  # the weapon is not one of their class's
    hit_dice: HitDice = ONE_DIE
    saves: tuple[tuple[str, Reasoned], ...] = ()  # by key
    kinds: frozenset[Creature] = frozenset()
    effects: tuple[Effect, ...] = ()
    helpless: bool = False  # asleep, paralysed or the like

    @property
    def weapon(self) -> Weapon:
        return self.arm.weapon

    @property
    def armed(self) -> bool:
        return self.weapon != NO_WEAPON

    @property
    def shielded(self) -> bool:
        """Whether a shield is in use. A shield is slung while a weapon takes both hands."""
        return self.shield and not self.weapon.has(Gain.TWO_HANDS)

    @property
    def guard(self) -> int:
        """The armour class with what is in hand."""
        return self.armour_class + (self.shield and not self.shielded)


def kinds_of_person(hit_dice: HitDice, *, elf: bool = False) -> frozenset[Creature]:
    """What a human, or anyone of that shape, counts as."""
    ordinary = (hit_dice.dice, hit_dice.plus) <= (1, 1)
    kinds = {Creature.PEOPLE: True, Creature.ELVES: elf, Creature.ORDINARY: ordinary}
    return frozenset(kind for kind, applies in kinds.items() if applies)


def monster(
    name: str,
    hit_dice: HitDice,
    armour_class: int,
    rules: Rulebook,
    *,
    height: float = HUMAN_HEIGHT,
    damage: str = "",
) -> Fighter:
    """A monster as a fighter.

    With tooth and claw, so that it cannot parry.
    """
    level = ceil(hit_dice.dice)
    return Fighter(
        name=name,
        attack=prowess.monster_attack_row(hit_dice, rules),
        rank=prowess.combat_rank("fighter", level, rules),
        armour_class=armour_class,
        paralysis=prowess.monster_saves(hit_dice, rules)[rules[prowess.PARALYSIS]],
        damage=damage,
        height=height,
        is_monster=True,
        hit_dice=hit_dice,
        saves=tuple(prowess.monster_saves(hit_dice, rules).items()),
    )


def stand_in(
    armour_class: int,
    rules: Rulebook,
    *,
    in_plate: bool = False,
    height: float = HUMAN_HEIGHT,
    hit_dice: HitDice | None = None,
) -> Fighter:
    """A foe of whom only the armour, the size and the dice matter."""
    foe = monster("The foe", hit_dice or ONE_DIE, armour_class, rules, height=height)
    return replace(foe, armour=Armour.PLATE if in_plate else Armour.NONE)


def veteran(rules: Rulebook) -> Fighter:
    """A 1st-level fighter in chain, of no special strength or quickness."""
    return Fighter(
        name="A 1st-level fighter",
        attack=prowess.attack_row(1, rules),
        rank=1,
        armour_class=5,
        paralysis=prowess.saves("fighter", 1, rules)[rules[prowess.PARALYSIS]],
        armour=Armour.CHAIN,
        fighter_level=1,
        saves=tuple(prowess.saves("fighter", 1, rules).items()),
        kinds=kinds_of_person(ONE_DIE),
    )
