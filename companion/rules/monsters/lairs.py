"""Monsters in large numbers: how many, their camp, their leaders, and who can be sent out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Number, Table
from companion.rules.core.dice import bounds, distribution
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import TOPIC, check_appearing

Throw = Callable[[str], int]  # rolls the dice, and keeps the roll for the chronicle

LARGE = Number(
    "lair_first_digit_from",
    TOPIC,
    "Lairs are sized by first digit from a maximum of",
    80,
    least=10,
    ruling=True,
)
_HALVED = (2, 3, 5)


class Errand(StrEnum):
    """Why some of a lair are out."""

    PATROL = "patrol"
    RESPONSE = "response"
    EXPEDITION = "expedition"


@dataclass(frozen=True)
class Sizing:
    """How a lair's number is rolled. With a `unit`, `dice` gives only its first digit."""

    dice: str
    least: int
    most: int
    unit: int = 0
    halved: bool = False

    @property
    def last_digits(self) -> str:
        return f"1d{min(self.unit, 100)}" if self.unit else ""

    def number(self, rolled: int, last_digits: int = 0) -> int:
        first = (rolled // 2 if self.halved else rolled) * (self.unit or 1)
        return min(max(first, self.least) + last_digits, self.most)

    def odds(self) -> dict[int, Fraction]:
        """The chances. Of each number, without the last digits."""
        odds: dict[int, Fraction] = {}
        for rolled, share in distribution(read_dice(self.dice)):
            odds[self.number(rolled)] = odds.get(self.number(rolled), Fraction()) + share
        return odds

    def __str__(self) -> str:
        if self.least == self.most:
            return f"{self.most:,}"
        if not self.unit:
            return f"{self.least:,} to {self.most:,}, on ordinary dice"
        die = f"half of {self.dice}, rounded down," if self.halved else self.dice
        return f"{die} × {self.unit:,}, and at least {self.least:,}"


def sizing(appearing: str, rules: Rulebook) -> Sizing:
    """How to roll a lair's number from its number appearing."""
    if not appearing.strip():
        raise Refusal("Give the number appearing, such as 30-300.")
    check_appearing(appearing)
    least, most = bounds(read_dice(appearing))
    least, unit = max(least, 1), 10 ** (len(str(most)) - 1)
    if most < rules[LARGE] or most % unit or least == most:
        return Sizing(appearing, least, most)
    digit = most // unit
    if digit == 1:
        return Sizing("1d10", least, most, unit // 10)
    halved = digit in _HALVED
    return Sizing(f"1d{digit * (1 + halved)}", least, most, unit, halved)


def most_sent(errand: Errand, strength: int, at_home: int) -> int:
    """How many may go on an errand.

    A response is at most a third of the force. An expedition leaves a fifth at home.
    """
    if errand is Errand.RESPONSE:
        return min(strength // 3, at_home)
    if errand is Errand.EXPEDITION:
        return max(strength * 4 // 5 - (strength - at_home), 0)
    return at_home


@dataclass(frozen=True)
class Camp:
    """How a lair of some size looks."""

    from_number: Annotated[int, Field(ge=1)]
    look: str
    noticed: str


@dataclass(frozen=True)
class LeaderRow:
    """A row of the leaders table.

    `count` come for each full `per_number` of the band, or once, each time at `percent`.
    """

    monster: str
    setting: str
    leader: str
    count: str
    percent: Annotated[int, Field(ge=0, le=100)]
    level: str = ""
    per_number: Annotated[int, Field(ge=10)] | None = None
    min_group: int = 0
    fights_as: str = ""

    def __post_init__(self) -> None:
        if bounds(read_dice(self.count))[1] > 100:
            raise Refusal("Up to 100 leaders come at a time.")
        for level in filter(None, self.level.split("/")):
            read_dice(level)


CAMPS = Table("lair_camps", TOPIC, "Camps", Camp, ("from_number",), ruling=True)
LEADERS = Table(
    "leaders",
    TOPIC,
    "Leaders of lairs",
    LeaderRow,
    named_by=("monster", "setting", "leader", "level", "min_group"),
)


def camp(number: int, rules: Rulebook) -> Camp:
    """The look of a lair of that number."""
    camps = sorted(rules[CAMPS], key=lambda one: one.from_number)
    return next((one for one in reversed(camps) if one.from_number <= number), camps[0])


def settings(monster: str, rules: Rulebook) -> list[str]:
    """The kinds of lair that the leaders' table tells apart, such as an orcs' cave or village."""
    return list(dict.fromkeys(r.setting for r in _leaders_of(monster, rules) if r.setting != "any"))


def _leaders_of(monster: str, rules: Rulebook) -> list[LeaderRow]:
    return [row for row in rules[LEADERS] if row.monster.casefold() == monster.casefold()]


def roll_leaders(
    monster: str, number: int, setting: str, rules: Rulebook, throw: Throw
) -> list[str]:
    """Roll a lair's leaders, a line for each kind."""
    setting = setting or next(iter(settings(monster, rules)), "")
    rows = [
        row
        for row in _leaders_of(monster, rules)
        if row.setting in ("any", setting) and row.min_group <= number
    ]
    found: Counter[str] = Counter()
    for row in rows:
        # A row for a larger band takes the place of the same leader's row for a smaller one.
        if any(r.leader == row.leader and r.min_group > row.min_group > 0 for r in rows):
            continue
        for _ in range(number // row.per_number if row.per_number else 1):
            if row.percent == 100 or throw("1d100") <= row.percent:
                found.update(_one_leader(row, throw) for _ in range(throw(row.count)))
    return [f"{many} × {leader}" if many > 1 else leader for leader, many in found.items()]


def _one_leader(row: LeaderRow, throw: Throw) -> str:
    levels = "/".join(str(throw(level)) for level in row.level.split("/") if level)
    words = row.leader.capitalize() + (levels and f", level {levels}")
    return words + (row.fights_as and f", fighting as {row.fights_as.lower()}")
