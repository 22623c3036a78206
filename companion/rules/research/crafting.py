"""What a scroll, a potion or another magic item costs to make, in gold and in days."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from companion.rules.core.declarations import Choice, Table
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.steps import TOPIC

MOST_PLUS = 5


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Something that a magic-user can make. With no `item`, its maker names it."""

    label: str
    makes: Literal["scroll", "item"] = "item"
    gp: Annotated[int, Field(ge=1, le=1_000_000)]
    days: Annotated[int, Field(ge=1, le=3_660)]
    per: Literal["", "spell level", "plus"] = ""
    from_level: Annotated[int, Field(ge=1, le=100)] = 1
    item: str = ""
    quantity: Annotated[int, Field(ge=1, le=1_000)] = 1
    heals: str = ""

    def __post_init__(self) -> None:
        if self.heals:
            read_dice(self.heals)


RECIPES = Table(
    "crafting",
    TOPIC,
    "Making scrolls, potions and magic items",
    Recipe,
    ("label",),
    help="“Per” multiplies both gold and days. “Heals” is the dice that using the item restores.",
    ruling=True,
    grows=True,
)
SCRIBING = Choice(
    "scribing",
    TOPIC,
    "Scrolls may be scribed",
    {"table": "From the level in the table of making", "any": "At any level"},
)


def level_to_make(recipe: Recipe, rules: Rulebook) -> int:
    """The least level of its maker."""
    return 1 if recipe.makes == "scroll" and rules[SCRIBING] == "any" else recipe.from_level
