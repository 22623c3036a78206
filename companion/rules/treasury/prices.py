"""What things cost: equipment, and the parts of a stronghold."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from math import ceil
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.money import GP, Money
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import capitalised, listing, quoted

_BRACKETED = re.compile(r"(?P<of>.+) \((?P<size>[1-9]\d{0,3})\)")
_CASED = re.compile(r".+ with (?P<size>[1-9]\d{0,3}) (?P<of>.+)")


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
    """A row of the equipment list.

    Gear with no weight is weighed with the sundries. A `supply` stacks and counts down, as does
    whatever is sold by the bundle: "Torches (6)", or "Quiver with 20 arrows".
    """

    weight_coins: Annotated[int, Field(ge=0)] | None = None
    capacity_coins: Annotated[int, Field(ge=0)] | None = None
    supply: bool = False
    also_called: str = ""

    @property
    def bundle(self) -> tuple[str, int]:
        """What one purchase brings, and how many: ("Torches", 6), or ("Lantern", 1)."""
        found = _BRACKETED.fullmatch(self.name) or _CASED.fullmatch(self.name)
        return (capitalised(found["of"]), int(found["size"])) if found else (self.name, 1)

    @property
    def is_supply(self) -> bool:
        return self.supply or self.bundle[1] > 1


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


class Basket(NamedTuple):
    """Several orders, bought together."""

    orders: tuple[Order, ...]

    @property
    def cost(self) -> Money:
        return sum(order.cost for order in self.orders)

    @property
    def label(self) -> str:
        return listing(order.label for order in self.orders)


MOST_WARES = 100  # in one list of words

_NUMBER = r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,6}"
_HOW_MANY = re.compile(
    r"(?:an? |the |some |new |another |(?:suit|set) of )*"
    rf"(?:({_NUMBER}) ?[x×]? (?!ft\b|feet\b|foot\b))?(?:more |new )?(.*?)(?: ?[x×] ?({_NUMBER}))?",
    re.IGNORECASE,
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_FIGURES = {word: str(n) for n, word in enumerate(_NUMBERS, 1)} | {
    "twenty": "20",
    "a dozen": "12",
}
_SPELT = re.compile(rf"^(?:{'|'.join(_IN_FIGURES)})(?= (?!handed|foot))", re.IGNORECASE)
_SEAM = re.compile(r"(\s*[,;]\s*(?:and |& )?| and | & | plus | \+ )")


def stem(name: str) -> str:
    """A key for a ware's name.

    The same for "Flask of oil" and "flasks of oil", or "Chain mail" and "chainmail".
    """
    return re.sub(r"e?s\b|e\b|\W", "", name.lower().replace("armour", "armor"))


@lru_cache(maxsize=4)
def _by_stem(rules: Rulebook) -> dict[str, Equipment]:
    """The equipment by its stems.

    With and without what is in brackets. The first on the list wins, and a name beats a byname.
    """
    wares = rules[EQUIPMENT][::-1]
    bynames = {stem(n): w for w in wares for n in (w.bundle[0], *w.also_called.split(",")) if n}
    return bynames | {stem(n): w for w in wares for n in (w.name.split(" (")[0], w.name)}


def ware_named(name: str, rules: Rulebook) -> Equipment | None:
    """The ware of just that name, in the singular or the plural."""
    return _by_stem(rules).get(stem(name))


def counted(words: str) -> tuple[str, int]:
    """A name and its count, from "2 daggers", "two daggers", "a dagger" or "dagger x2"."""
    plain = _SPELT.sub(lambda word: _IN_FIGURES[word[0].lower()], " ".join(words.split()))
    asked = _HOW_MANY.fullmatch(plain)
    return (asked[2], int((asked[1] or asked[3] or "1").replace(",", ""))) if asked else (plain, 1)


def order_for(words: str, rules: Rulebook) -> Order | None:
    """What "plate mail", "2 daggers" or "rope x3" asks for from the equipment list.

    A bundle is not broken: "6 torches" is one of "Torches (6)", and "7 torches" is two.
    """
    if ware := ware_named(words, rules):
        return Order(ware, 1)
    name, quantity = counted(words)
    ware = ware_named(name, rules)
    if ware is None:
        return None
    unit, size = ware.bundle
    by_the_bundle = stem(name) == stem(ware.name) or (
        unit != ware.name.split(" (")[0] and " of " in name
    )
    times = words.rstrip()[-1].isdigit() and quantity % size  # "torches x2"
    return Order(ware, quantity if by_the_bundle or times else ceil(quantity / size))


def basket_for(words: str, rules: Rulebook) -> Basket | None:
    """What "plate mail, a shield and 20 arrows" asks for. None unless all of it is on the list."""
    pieces = _SEAM.split(" ".join(words.lower().split()).rstrip(".!,;"), 2 * MOST_WARES)
    orders: list[Order] = []
    while pieces:
        # A ware may have a seam in its own name, as "stakes (3) and mallet" has.
        joined = order_for("".join(pieces[:3]), rules) if len(pieces) > 1 else None
        order = joined or order_for(pieces[0], rules)
        if order is None:
            return None
        orders.append(order)
        del pieces[: 4 if joined else 2]
    return Basket(tuple(orders))
