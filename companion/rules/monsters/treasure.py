"""The treasure types, and what gems are worth. `rules/tables/treasure.py` rolls them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import TOPIC

MOST_OF_A_KIND = 1_000

Percent = Annotated[int, Field(ge=0, le=100)]
Few = Annotated[int, Field(ge=0, le=20)]

COINS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_LANDS = ("land", "desert", "water")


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
        if self.category not in COINS and most > MOST_OF_A_KIND:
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
    if {row.category for row in rules[WORTH]} != {"gems", "jewelry"}:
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
