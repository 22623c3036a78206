"""What things cost: equipment, and the parts of a stronghold."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.money import GP, Money
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted


@dataclass(frozen=True)
class Priced:
    """Something with a list price."""

    category: str
    name: str
    cost_gp: Annotated[Decimal, Field(gt=0, le=10**9, decimal_places=2)]

    @property
    def price(self) -> Money:
        return int(self.cost_gp * GP)

    @property
    def kind(self) -> str:
        return self.category.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Equipment(Priced):
    """A row of the equipment list."""

    weight_coins: Annotated[int, Field(ge=0)] | None = None


@dataclass(frozen=True)
class Building(Priced):
    """A part of a stronghold.

    A price that is not `confirmed` was not checked against the booklet.
    """

    confirmed: bool = True


EQUIPMENT = Table("equipment", "Spending", "Equipment", Equipment, ("name",), grows=True)
BUILDINGS = Table("strongholds", "Spending", "Stronghold works", Building, ("name",), grows=True)


class Order(NamedTuple):
    """So many of something from the list."""

    ware: Priced
    quantity: int

    @property
    def cost(self) -> Money:
        return self.ware.price * self.quantity

    @property
    def label(self) -> str:
        return self.ware.name + (f" × {self.quantity:,}" if self.quantity != 1 else "")


def listed(table: Table[Priced], name: str, rules: Rulebook) -> Priced:
    """The row of that name. Refuses if there is none."""
    for row in rules[table]:
        if row.name == name:
            return row
    raise Refusal(f"{table.label} has no {quoted(name)}.")


_HOW_MANY = re.compile(
    r"(?:an? |the |some |new )*(?:([1-9]\d{0,3}) ?[x×]? )?(.*?)(?: ?[x×] ?([1-9]\d{0,3}))?"
)


def _stem(name: str) -> str:
    """A key for a ware's name.

    The same for "Flask of oil" and "flasks of oil", or "Chain mail" and "chainmail".
    """
    return re.sub(r"e?s\b|e\b|\W", "", name.lower().replace("armour", "armor"))


@lru_cache(maxsize=1)
def _by_stem(rules: Rulebook) -> dict[str, Equipment]:
    """The equipment by its stems.

    With and without what is in brackets. The first on the list wins.
    """
    wares = reversed(rules[EQUIPMENT])
    return {_stem(name): ware for ware in wares for name in (ware.name.split(" (")[0], ware.name)}


def order_for(words: str, rules: Rulebook) -> Order | None:
    """What "plate mail", "2 daggers" or "rope x3" asks for from the equipment list."""
    asked = _HOW_MANY.fullmatch(" ".join(words.lower().split()))
    if not asked or not asked[2]:
        return None
    quantity = int(asked[1] or asked[3] or 1)
    ware = _by_stem(rules).get(_stem(asked[2]))
    if ware is None:
        return None
    # "6 torches" is one of "Torches (6)".
    size = re.search(r"\(([1-9]\d{0,3})\)$", ware.name)
    bundle = int(size[1]) if size and asked[1] else 1
    return None if quantity % bundle else Order(ware, quantity // bundle)
