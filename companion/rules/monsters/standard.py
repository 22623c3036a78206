"""The monsters and traits that every campaign starts with."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import Field

from companion.rules.combat.fighters import Fighter, monster
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import TOPIC, StatBlock, Trait, checked_block, read_attacks
from companion.rules.party.hit_dice import WrittenHitDice, read_hit_dice
from companion.rules.party.prowess import PARALYSIS, SaveKey


@dataclass(frozen=True)
class KnownTrait:
    """A trait of the list.

    What it does to a built monster: better `armour`, more `damage`, another `attack`.

    `deadly` is the save that those it wounds must make or die.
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
    help="The lines of 1974, in any game. Moves are in inches. Morale, sizes and tags are ours.",
    grows=True,
)


def read_list(text: str) -> tuple[str, ...]:
    """Tags or traits, parted by commas or semicolons, each once."""
    parts = (" ".join(part.split()) for part in text.replace(";", ",").split(","))
    return tuple({part.casefold(): part for part in parts if part}.values())


def read_traits(text: str, rules: Rulebook) -> tuple[Trait, ...]:
    """Traits from a list of names. One that is not on the list is taken to matter in combat."""
    known = {row.name.casefold(): row.trait for row in rules[TRAITS]} if text else {}
    return tuple(known.get(name.casefold(), Trait(name)) for name in read_list(text))


@lru_cache(maxsize=2)
def standard_blocks(rules: Rulebook) -> tuple[StatBlock, ...]:
    """The standard monsters' stat blocks. In the order of their table."""
    rows = rules[MONSTERS]
    return tuple(replace(row.without_traits, traits=read_traits(row.traits, rules)) for row in rows)


def known_traits(block: StatBlock, rules: Rulebook) -> list[KnownTrait]:
    """Those of a monster's traits that are on the list."""
    names = {trait.name.casefold() for trait in block.traits}
    return [row for row in rules[TRAITS] if row.name.casefold() in names]


def fighter_from_block(block: StatBlock, rules: Rulebook) -> Fighter:
    """A monster as a fighter, for the fight at the table and the proving ground alike."""
    fighter = monster(
        block.name, block.hit_dice, block.armour_class, rules, height=float(block.feet)
    )
    needs_magic = any(trait.needs_magic for trait in known_traits(block, rules))
    attack, paralysis = block.attack_row(rules), block.saves(rules)[rules[PARALYSIS]]
    return replace(fighter, attack=attack, paralysis=paralysis, needs_magic=needs_magic)
