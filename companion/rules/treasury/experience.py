"""Experience for treasure: as it is spent, or as it is recovered."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Choice, Switch, Table
from companion.rules.core.money import Money, Xp, show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import keyed
from companion.rules.party.prowess import SaveKey

EXPENSES, UPKEEP, BANKING = "expenses", "upkeep", "banking"
STRONGHOLD, GOAL = "stronghold", "goal"

XP_EARNED = Choice(
    "xp_earned",
    "Money and experience",
    "XP is earned",
    {"spending": "When treasure is spent", "recovery": "When treasure is carried out"},
    presets={"by-the-book": "recovery"},
)
LEFTOVERS_EARN = Switch(
    "leftovers_earn",
    "Money and experience",
    "Leftover treasure earns as it is paid out",
    default=True,
    presets={"by-the-book": False},
    help="That which has not earned yet: in the fund, or in a purse from before a change of rule.",
)
TREASURE_XP = Choice(
    "treasure_xp",
    "Money and experience",
    "On recovery, a hoard's XP goes",
    {"takers": "To each for what they take", "party": "Evenly to the party, as an award"},
    presets={"bx": "party"},
)


@dataclass(frozen=True)
class Outlet:
    """A way to spend. One with a `save` is a class outlet, at home to `classes`.

    Players' messages may call it by its key, its label or any of its `other_names`.
    """

    key: str
    label: str
    classes: str = ""
    save: SaveKey | None = None
    xp_multiplier: Annotated[Decimal, Field(ge=0, le=100, decimal_places=2)] = Decimal(1)
    save_name: str = ""  # where the save's usual name would mislead
    other_names: str = ""  # with commas between


def _check_outlets(rules: Rulebook) -> None:
    keys = {outlet.key for outlet in rules[OUTLETS]}
    for cells in OUTLETS.standard():
        if cells["key"] not in keys:
            raise Refusal(f"The outlet “{cells['key']}” can be renamed, but not removed.")


OUTLETS = Table(
    "outlets",
    "Spending",
    "Outlets",
    Outlet,
    ("key",),
    _check_outlets,
    help="One with a save is a class outlet. Classes that it does not list save at a penalty.",
    grows=True,
)


def earns_by_spending(rules: Rulebook) -> bool:
    """Whether XP comes of spending. Only then need anyone tell recovered money from ordinary."""
    return rules[XP_EARNED] == "spending"


def spending_multiplier(outlet: str, rules: Rulebook) -> Decimal:
    """The XP for each recovered gold piece that goes to that outlet."""
    earning = earns_by_spending(rules) or rules[LEFTOVERS_EARN]
    return keyed(OUTLETS, outlet, rules).xp_multiplier if earning else Decimal(0)


@dataclass(frozen=True)
class Purse:
    """Money by kind. Only the recovered part earns XP when spent."""

    recovered: Money = 0
    ordinary: Money = 0

    @classmethod
    def of(cls, amount: Money, *, recovered: bool) -> "Purse":
        return cls(amount, 0) if recovered else cls(0, amount)

    @property
    def total(self) -> Money:
        return self.recovered + self.ordinary

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(self.recovered + other.recovered, self.ordinary + other.ordinary)

    def __sub__(self, other: "Purse") -> "Purse":
        return Purse(self.recovered - other.recovered, self.ordinary - other.ordinary)


def purse_parts(purse: Purse, rules: Rulebook) -> dict[str, Money]:
    """A purse as it is shown: by kind, or as one sum where the kinds make no difference."""
    if earns_by_spending(rules):
        return {"Recovered": purse.recovered, "Ordinary": purse.ordinary}
    return {"Money": purse.total}


def draw(purse: Purse, amount: Money, whose: str, *, ordinary_first: bool = False) -> Purse:
    """Which coins pay: recovered ones first, unless the spender says otherwise."""
    if amount > purse.total:
        raise Refusal(f"{whose} has {show_gp(purse.total)}, not {show_gp(amount)}.")
    recovered = max(0, amount - purse.ordinary) if ordinary_first else min(amount, purse.recovered)
    return Purse(recovered, amount - recovered)


def xp_for(recovered: Money, percent: int, multiplier: Decimal = Decimal(1)) -> Xp:
    """The XP that recovered money earns, rounded down.

    Hundredths of a gold piece times a percentage are ten-thousandths of a point.
    """
    return floor(recovered * (100 + percent) * Fraction(multiplier))


def gold_for(xp: Xp, percent: int) -> Money | None:
    """The least recovered money that earns that much, if any does."""
    return ceil(Fraction(xp, 100 + percent)) if percent > -100 else None


def equal_parts(amount: Money, ways: int) -> list[Money]:
    """An amount in equal parts. Odd hundredths go to the first."""
    part, odd = divmod(amount, ways)
    return [part + odd] + [part] * (ways - 1)
