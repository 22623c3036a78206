"""A project is five steps, each bought with gold or won by an aid."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Number, Switch, Table
from companion.rules.core.money import GP, Money, Price
from companion.rules.core.rulebook import Rulebook

TOPIC = "Magical research"
STEPS = 5
HIGHEST_LEVEL = 6
LEVELS = range(1, HIGHEST_LEVEL + 1)

Tradition = Literal["magic-user", "cleric"]
TRADITIONS: tuple[Tradition, ...] = get_args(Tradition)
SpellLevel = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]


class Takes(StrEnum):
    """What an aid asks of the books. The referee vouches for `ACCESS` to a place or a text."""

    ITEM = "item"
    CREATURE = "creature"
    BOOK = "book"
    SOULS = "souls"
    SELF = "self"
    APPRENTICES = "apprentices"
    MIND = "mind"
    GIFT = "gift"
    ACCESS = "access"


@dataclass(frozen=True)
class Aid:
    """A way to win a step without gold."""

    key: str
    tradition: Tradition
    label: str
    takes: Takes = Takes.ACCESS
    needs: str = ""


@dataclass(frozen=True)
class Soulless:
    """A kind of creature that is no use as a sacrifice."""

    creature: str


FIRST_STEP = Price(
    "research_step",
    TOPIC,
    "A step of a 1st-level spell",
    2_000 * GP,
    least=GP,
    most=1_000_000 * GP,
    help="Doubles with each level. A project keeps the price that it began at.",
)
DAYS_A_LEVEL = Number("research_days", TOPIC, "Days of an attempt, per spell level", 7, 1, 365)
RETRY_DAYS = Number("research_retry_days", TOPIC, "Days to wait after a failure", 28, most=365)
SOUL = Price("research_soul", TOPIC, "What one sacrificed soul stands for", 1_000 * GP, least=GP)
APPRENTICE_GAP = Number(
    "research_apprentice_gap",
    TOPIC,
    "Spell levels that an apprentice may lag by",
    2,
    most=HIGHEST_LEVEL,
    help="Where that leaves no spell level at all, anyone can assist.",
    ruling=True,
)
NAMED_SAVE = Switch(
    "research_named_save",
    TOPIC,
    "Gold for a named spell calls for a save",
    presets={"pahvelorn": True},
    help="Gold for the pool always does.",
)
AIDS = Table(
    "research_aids",
    TOPIC,
    "Aids to research",
    Aid,
    ("key",),
    help=f"“Takes” is one of: {', '.join(Takes)}.",
    grows=True,
)
SOULLESS = Table(
    "soulless",
    TOPIC,
    "Creatures with no soul to give",
    Soulless,
    ("creature",),
    help="By the last word of their names. The undead never have one.",
    ruling=True,
    grows=True,
)


def check_level(level: int) -> None:
    """Refuse a spell level that is out of range."""
    if level not in LEVELS:
        raise Refusal(f"A spell's level is from 1 to {HIGHEST_LEVEL}.")


def step_price(level: int, rules: Rulebook) -> Money:
    """What a step of gold costs at a spell level."""
    return rules[FIRST_STEP] << (level - 1)


def attempt_days(level: int, rules: Rulebook) -> int:
    """How long an attempt takes at a spell level."""
    return rules[DAYS_A_LEVEL] * level


def souls_needed(price: Money, rules: Rulebook) -> int:
    """How many victims stand in for a step at that price."""
    return -(-price // rules[SOUL])


def has_soul(creature: str, rules: Rulebook) -> bool:
    """Whether a kind of creature is intelligent, as far as its name tells."""
    noun = "".join(re.findall(r"\w+", creature.partition("(")[0].lower())[-1:])
    return not any(
        row.creature.lower() in (noun, noun.removesuffix("s")) for row in rules[SOULLESS]
    )


def apprentice_level(level: int, rules: Rulebook) -> int:
    """The spell level that each apprentice must be able to prepare. At 0, anyone will do."""
    return max(0, level - rules[APPRENTICE_GAP])


@dataclass(frozen=True)
class Preparation:
    """What stands ready for an attempt. Gold short of a whole step waits for the rest."""

    price: Money
    gold: Money = 0
    aids: int = 0

    @property
    def gold_steps(self) -> int:
        return self.gold // self.price

    @property
    def steps(self) -> int:
        return min(STEPS, self.gold_steps + self.aids)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.steps, STEPS)

    @property
    def percent(self) -> int:
        return int(100 * self.chance)

    @property
    def next_step_needs(self) -> Money:
        return self.price - self.gold % self.price

    def short_of(self, steps: int) -> Money:
        """The gold that brings it to so many steps, at least one of them gold."""
        return max(0, max(1, steps - self.aids) * self.price - self.gold)

    def plus(self, gold: Money) -> "Preparation":
        return Preparation(self.price, self.gold + gold, self.aids)

    def after_failure(self) -> "Preparation":
        """What is left after a failure. Aids are lost before gold."""
        if self.aids:
            return Preparation(self.price, self.gold, self.aids - 1)
        return self.plus(-self.price if self.gold_steps else 0)
