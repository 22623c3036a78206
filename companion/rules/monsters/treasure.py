"""Rolling a lair's hoard from its treasure type, as text that reads back as a hoard."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice, roll
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.monsters.lairs import Throw
from companion.rules.monsters.stat_block import TOPIC, StatBlock

MOST_OF_A_KIND = 1_000

Percent = Annotated[int, Field(ge=0, le=100)]
Few = Annotated[int, Field(ge=0, le=20)]

_COINS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_LANDS = ("land", "desert", "water")
_VALUABLES = {"gems": ("gem", "gems"), "jewelry": ("piece of jewellery", "pieces of jewellery")}
_MAGIC = {
    "any": ("magic item or map", "magic items or maps"),
    "potion": ("potion", "potions"),
    "scroll": ("scroll", "scrolls"),
    "map": ("treasure map", "treasure maps"),
    "sword_armor_or_weapon": ("magic weapon or armour", "magic weapons or armour"),
    "no_weapons": ("magic item other than a weapon", "magic items other than weapons"),
}


@dataclass(frozen=True)
class TreasureLine:
    """A row of the treasure types table. With `each`, every creature carries that much."""

    treasure_type: str
    category: Literal[
        "copper", "silver", "electrum", "gold", "platinum", "gems", "jewelry", "magic"
    ]
    percent: Percent
    dice: str
    multiplier: Annotated[int, Field(ge=1, le=100_000)] = 1
    variant: str = ""
    magic_kind: str = ""
    extra_potions: Few = 0
    extra_scrolls: Few = 0
    each: bool = False

    def __post_init__(self) -> None:
        most = bounds(read_dice(self.dice))[1] * self.multiplier
        if self.category not in _COINS and most > MOST_OF_A_KIND:
            raise Refusal(f"A hoard has up to {MOST_OF_A_KIND:,} things of a kind.")

    @property
    def type_name(self) -> str:
        return f"{self.treasure_type} {self.variant}".strip()


@dataclass(frozen=True)
class Worth:
    """The chance that a gem or a jewel has some value."""

    category: Literal["gems", "jewelry"]
    percent: Annotated[int, Field(ge=1, le=100)]
    gp: str

    def __post_init__(self) -> None:
        read_dice(self.gp)


def _check_worth(rules: Rulebook) -> None:
    if {row.category for row in rules[WORTH]} != set(_VALUABLES):
        raise Refusal(f"{WORTH.label} needs rows for both.")


TREASURE_TYPES = Table(
    "treasure_types",
    TOPIC,
    "Treasure types",
    TreasureLine,
    named_by=("treasure_type", "variant", "category"),
)
WORTH = Table(
    "valuables",
    TOPIC,
    "Worth of gems and jewellery",
    Worth,
    check=_check_worth,
    ruling=True,
    named_by=("category", "gp"),
)


def lines_of(treasure: str, rules: Rulebook) -> list[TreasureLine]:
    """The rows of a treasure type. A type with variants, named without one, means its first.

    A type that has no variants in this game answers to those of the standard monsters.
    """
    wanted = treasure.casefold()
    for row in rules[TREASURE_TYPES]:
        plain = not row.variant and wanted in (
            f"{row.treasure_type.casefold()} {v}" for v in _LANDS
        )
        if plain or wanted in (row.type_name.casefold(), row.treasure_type.casefold()):
            return [line for line in rules[TREASURE_TYPES] if line.type_name == row.type_name]
    return []


def roll_hoard(block: StatBlock, number: int, rules: Rulebook, throw: Throw, rng: Random) -> str:
    """Roll a hoard, as text.

    `throw` rolls what is there. `rng` values each stone, which the text itself records.
    """
    finds: list[str] = []
    for line in lines_of(block.treasure, rules):
        if throw("1d100") > line.percent:
            continue
        carried = (roll(line.dice, rng).total for _ in range(number))
        if (many := (sum(carried) if line.each else throw(line.dice)) * line.multiplier) > 0:
            finds.append(", ".join(_finds(line, many, rules, rng)))
    if dice := block.extra_gold.removesuffix("each"):
        each = dice != block.extra_gold
        gold = sum(roll(dice, rng).total for _ in range(number)) if each else throw(dice)
        finds += [f"{gold:,} gp"] if gold > 0 else []
    return "\n".join(finds)


def _finds(line: TreasureLine, many: int, rules: Rulebook, rng: Random) -> Iterator[str]:
    if line.category in _COINS:
        yield f"{many:,} {_COINS[line.category]}"
    elif line.category in _VALUABLES:
        rows = [row for row in rules[WORTH] if row.category == line.category]
        picked = rng.choices(rows, [row.percent for row in rows], k=many)
        for gold, alike in sorted(Counter(roll(row.gp, rng).total for row in picked).items()):
            each = " each" if alike > 1 else ""
            yield f"{count(alike, *_VALUABLES[line.category])} ({gold:,} gp{each})"
    else:
        yield count(many, *_MAGIC.get(line.magic_kind, ("magic item", "magic items")))
        for extra, name in ((line.extra_potions, "potion"), (line.extra_scrolls, "scroll")):
            if extra:
                yield count(extra, name)
