"""The monsters and traits that every campaign starts with."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import Field

from companion.rules.combat.effect_table import closest_kind, effects_named, in_words
from companion.rules.combat.effects import Creature, Does, Effect, Trigger, Ward, Whom
from companion.rules.combat.fighters import Fighter, kinds_of_person, monster
from companion.rules.combat.weapons import Arm, Armour, arm_named
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.things import thing_named
from companion.rules.monsters.stat_block import TOPIC, StatBlock, Trait, checked_block, read_attacks
from companion.rules.party.hit_dice import WrittenHitDice, read_hit_dice
from companion.rules.party.prowess import PARALYSIS, SaveKey

DRAINS_LIFE = "Drains life"
# "Giant" must end the name: a giant rat is no giant.
_OGRE_OR_GIANT = re.compile(r"\b(ogres?|trolls?|giants?(?! [a-z]))\b", re.IGNORECASE)


@dataclass(frozen=True)
class KnownTrait:
    """A trait of the list.

    What it does to a built monster: better `armour`, more `damage`, another `attack`.

    `deadly` is the save that those it wounds must make or die. One marked `no_xp` is no special
    attack or defence, though it matters in combat.
    """

    name: str
    combat: bool = False
    armour: Annotated[int, Field(ge=-10, le=10)] = 0
    damage: Annotated[int, Field(ge=0, le=20)] = 0
    attack: str = ""
    drain: Annotated[int, Field(ge=0, le=10)] = 0
    deadly: SaveKey | None = None
    needs_magic: bool = False
    effect: str = ""
    no_xp: bool = False

    def __post_init__(self) -> None:
        read_attacks(self.attack)

    @property
    def trait(self) -> Trait:
        return Trait(self.name, self.effect, self.combat)


@dataclass(frozen=True)
class StandardMonster:
    """A row of the monsters table."""

    name: str
    hit_dice: WrittenHitDice
    ac: int = 9
    move: int = 12
    fly: int = 0
    attacks: str = ""
    morale: int | None = None
    size: str = "human"
    number_appearing: str = ""
    lair_percent: int = 0
    treasure_type: str = ""
    extra_gp: str = ""
    magical: bool = False
    undead: bool = False
    drain: int = 0
    traits: str = ""
    tags: str = ""
    notes: str = ""
    alignment: str = ""

    def __post_init__(self) -> None:
        checked_block(self.without_traits)

    @cached_property
    def without_traits(self) -> StatBlock:
        return StatBlock(
            name=self.name,
            hit_dice=read_hit_dice(self.hit_dice),
            armour_class=self.ac,
            move=self.move,
            fly=self.fly,
            attacks=read_attacks(self.attacks),
            morale=self.morale,
            size=self.size,
            drain=self.drain,
            magical=self.magical,
            undead=self.undead,
            appearing=self.number_appearing,
            lair_percent=self.lair_percent,
            treasure=self.treasure_type,
            extra_gold=self.extra_gp,
            notes=self.notes,
            alignment=self.alignment,
        )


TRAITS = Table(
    "monster_traits",
    TOPIC,
    "Traits",
    KnownTrait,
    ("name",),
    help="A trait that matters in combat adds 1 to a built monster's hit dice.",
    ruling=True,
    grows=True,
)
MONSTERS = Table(
    "monsters",
    TOPIC,
    "Standard monsters",
    StandardMonster,
    ("name",),
    help="The lines of 1974, in any game. Moves are in inches. Morale, sizes and tags are ours, "
    "as are most of the animals' numbers.",
    grows=True,
)


def read_list(text: str) -> tuple[str, ...]:
    """Tags or traits, parted by commas or semicolons, each once."""
    parts = (" ".join(part.split()) for part in text.replace(";", ",").split(","))
    return tuple({part.casefold(): part for part in parts if part}.values())


@lru_cache(maxsize=2)
def _listed(rules: Rulebook) -> dict[str, Trait]:
    return {row.name.casefold(): row.trait for row in rules[TRAITS]}


def read_traits(text: str, rules: Rulebook) -> tuple[Trait, ...]:
    """Traits from a list of names. One that is not on the list is taken to matter in combat."""
    return tuple(_listed(rules).get(name.casefold(), Trait(name)) for name in read_list(text))


@lru_cache(maxsize=2)
def standard_blocks(rules: Rulebook) -> tuple[StatBlock, ...]:
    """The standard monsters' stat blocks. In the order of their table."""
    rows = rules[MONSTERS]
    return tuple(replace(row.without_traits, traits=read_traits(row.traits, rules)) for row in rows)


def usual_alignment(name: str, rules: Rulebook) -> str:
    """The alignment of the standard monster of that name, if there is one."""
    return next((row.alignment for row in rules[MONSTERS] if row.name == name), "")


def known_traits(block: StatBlock, rules: Rulebook) -> list[KnownTrait]:
    """Those of a monster's traits that are on the list."""
    names = {trait.name.casefold() for trait in block.traits}
    return [row for row in rules[TRAITS] if row.name.casefold() in names]


def trait_effects(trait: Trait, block: StatBlock, rules: Rulebook) -> tuple[Effect, ...]:
    """What one of a monster's traits does in a fight.

    Its rows in the table of effects, or else what the list of traits says. A combat trait of
    which nothing is known is a line to rule on. One that is already in its numbers has no effect.
    """
    if rows := effects_named(trait.name, rules, block.name):
        return rows
    listed = (row for row in rules[TRAITS] if row.name.casefold() == trait.name.casefold())
    known, name = next(listed, KnownTrait(trait.name)), trait.name
    found = []
    if known.deadly:
        found.append(Effect(name=name, when=Trigger.HIT, does=Does.DEATH, save=known.deadly))
    if known.needs_magic:
        ward = Effect(name=name, whom=Whom.SELF, does=Does.IMMUNITY, what=Ward.UNENCHANTED)
        found.append(replace(ward, when=Trigger.ALWAYS))
    counted = known.armour or known.damage or known.attack or known.drain
    if trait.combat and not found and not counted:
        found.append(Effect(name=name, when=Trigger.MET, note=trait.effect))
    return tuple(found)


def trait_numbers(trait: Trait, block: StatBlock, rules: Rulebook) -> str:
    """What a trait does for this monster, with its numbers. Empty if its own text says it all."""
    effects = trait_effects(trait, block, rules)
    told = (
        in_words(one) for one in effects if one.does is not Does.RULING or one.note != trait.effect
    )
    return ". ".join(told)


def trait_in_words(trait: Trait, block: StatBlock, rules: Rulebook) -> str:
    """A trait as a stat block gives it: its numbers, in place of the list's general words."""
    numbers = trait_numbers(trait, block, rules)
    general = any(row.trait == trait for row in rules[TRAITS])
    if general and numbers == trait.name:
        return trait.effect
    return " ".join(
        filter(None, (numbers and f"{numbers}.", "" if numbers and general else trait.effect))
    )


@lru_cache(maxsize=512)
def effects_of(block: StatBlock, rules: Rulebook) -> tuple[Effect, ...]:
    """All that a monster does in a fight, besides its blows."""
    found = [effect for trait in block.traits for effect in trait_effects(trait, block, rules)]
    if block.drain:
        drain = Effect(name=DRAINS_LIFE, when=Trigger.HIT, does=Does.DRAIN, amount=block.drain)
        found.insert(0, drain)
    return tuple(found)


def kinds_of(block: StatBlock, rules: Rulebook) -> frozenset[Creature]:
    """What a monster counts as. A person is alive, no taller than a human, and wields weapons."""
    if block.undead:
        return frozenset({Creature.UNDEAD, Creature.UNHOLY})
    if closest_kind(block.name, ("demon", "devil", "balrog")):
        return frozenset({Creature.UNHOLY})
    if block.height > 1 and _OGRE_OR_GIANT.search(block.name):
        return frozenset({Creature.GIANTS})
    names = (attack.name for attack in block.attacks)
    if block.height > 1 or not any(n == "weapon" or arm_named(n, rules) for n in names):
        return frozenset()
    elf = closest_kind(f"{block.name} {block.class_key}", ("elf", "elves"))
    return kinds_of_person(block.hit_dice, elf=bool(elf))


def _equipped(fighter: Fighter, block: StatBlock, rules: Rulebook) -> Fighter:
    """A fighter with the weapon, armour and shield that are first among a stat block's gear."""
    arms = filter(None, (arm_named(name, rules) for name in block.gear))
    worn = list(filter(None, (thing_named(name, rules).armour for name in block.gear)))
    return replace(
        fighter,
        arm=next(arms, Arm()),
        armour=next((piece.counts_as for piece in worn if piece.worn_on == "body"), Armour.NONE),
        shield=any(piece.worn_on == "arm" for piece in worn),
        fighter_level=block.level if block.class_key == "fighter" else 0,
    )


@lru_cache(maxsize=512)
def fighter_from_block(block: StatBlock, rules: Rulebook) -> Fighter:
    """A monster as a fighter, for the fight at the table and the proving ground alike."""
    fighter = monster(
        block.name, block.hit_dice, block.armour_class, rules, height=float(block.feet)
    )
    needs_magic = any(trait.needs_magic for trait in known_traits(block, rules))
    saves = block.saves(rules)
    return replace(
        _equipped(fighter, block, rules),
        attack=block.attack_row(rules),
        paralysis=saves[rules[PARALYSIS]],
        needs_magic=needs_magic,
        saves=tuple(saves.items()),
        kinds=kinds_of(block, rules),
        effects=effects_of(block, rules),
    )
