"""Loyalty, and the morale checks that hang on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from companion.rules.core.declarations import Choice, Number, Table
from companion.rules.core.dice import Pool, chance, distribution, total_of
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, signed
from companion.rules.party.classes import AVERAGE_SCORE
from companion.rules.retainers.bands import ScoreBand, band, banded
from companion.rules.retainers.terms import TOPIC

FLEES_UP_TO, EAGER_FROM = 5, 9
MOST_SWAY = 20

Sway = Annotated[int, Field(ge=-MOST_SWAY, le=MOST_SWAY)]


@dataclass(frozen=True, kw_only=True)
class Charisma(ScoreBand):
    """What a range of Charisma gives an employer."""

    max_retainers: Annotated[int, Field(ge=0, le=1_000)]
    loyalty_modifier: Sway


@dataclass(frozen=True, kw_only=True)
class LoyaltyBand(ScoreBand):
    """What a range of loyalty does to morale."""

    morale_modifier: Sway = 0
    special: Literal["", "deserts", "never_checks"] = ""


@dataclass(frozen=True, kw_only=True)
class MoraleScore(ScoreBand):
    """Moldvay's morale for a range of the employer's Charisma."""

    morale: Annotated[int, Field(ge=2, le=12)]


@dataclass(frozen=True)
class UsualTreatment:
    """A reward or a slight to suggest."""

    reason: str
    amount: Sway


MORALE_SYSTEM = Choice(
    "morale_system",
    TOPIC,
    "Morale system",
    {"original": "Original: loyalty adjusts 2d6", "moldvay": "Moldvay: 2d6 at or under a score"},
    presets={"bx": "moldvay"},
)
RECHECK = Choice(
    "loyalty_recheck",
    TOPIC,
    "Loyalty is re-rolled",
    {
        "event": "When the referee marks a significant event",
        "adventure": "After each adventure",
        "session": "After each session",
        "never": "Never",
    },
    help="Only the dice are rolled again. Every standing modifier stays.",
)
SERVICE_STEP = Number(
    "service_adventures", TOPIC, "Adventures for each step of long service", 5, 1, ruling=True
)
SERVICE_MOST = Number("service_most", TOPIC, "Most that long service adds", 3, 0, 20, ruling=True)
ARREARS_PENALTY = Number(
    "arrears_penalty", TOPIC, "Penalty offered for unpaid wages", 1, 1, MOST_SWAY, ruling=True
)
CHARISMA = banded(
    "charisma",
    TOPIC,
    "Charisma",
    Charisma,
    "Places for retainers, and what is added to reactions and loyalty.",
)
LOYALTY = banded(
    "loyalty",
    TOPIC,
    "Loyalty and morale",
    LoyaltyBand,
    "What each range adds to a morale check. Special is “deserts” or “never_checks”.",
)
MORALE_SCORES = banded(
    "morale_scores",
    TOPIC,
    "Moldvay morale by Charisma",
    MoraleScore,
    "The employer's Charisma sets the score to roll at or under.",
)
TREATMENTS = Table(
    "treatments",
    TOPIC,
    "Rewards and ill treatment",
    UsualTreatment,
    ("reason",),
    ruling=True,
    help="The ready reasons in the Reward and Ill treatment menus, and what each counts for.",
    grows=True,
)


class Behaviour(StrEnum):
    """What a retainer does when put to the test."""

    FLEES = "flees"
    FOLLOWS = "follows"
    EAGER = "eager"


@dataclass(frozen=True)
class Morale:
    """All that a check needs, in either system. `modifiers` are added to the dice."""

    measure: Literal["loyalty", "morale"]
    score: Reasoned
    modifiers: tuple[Modifier, ...] = ()
    special: str = ""

    @property
    def deserts(self) -> bool:
        return self.special == "deserts"

    def behaviour(self, natural: int) -> Behaviour:
        total = natural + total_of(self.modifiers)
        if self.special:
            return Behaviour.FLEES if self.deserts else Behaviour.FOLLOWS
        if self.measure == "morale":
            return Behaviour.FOLLOWS if total <= self.score.value else Behaviour.FLEES
        if total <= FLEES_UP_TO:
            return Behaviour.FLEES
        return Behaviour.EAGER if total >= EAGER_FROM else Behaviour.FOLLOWS

    @property
    def odds(self) -> dict[Behaviour, Fraction]:
        odds = dict.fromkeys(Behaviour, Fraction())
        for natural, share in distribution(Pool(2, 6)):
            odds[self.behaviour(natural)] += share
        return odds

    @property
    def effect(self) -> str:
        """What the score does to a check.

        −1, or "never checks". Empty where the score itself is rolled against.
        """
        if self.special or self.measure == "morale":
            return self.special.replace("_", " ")
        return signed(total_of(self.modifiers))

    def __str__(self) -> str:
        return ", ".join(filter(None, (f"{self.measure} {self.score.value}", self.effect)))


def by_loyalty(loyalty: Reasoned, rules: Rulebook, situation: Iterable[Modifier] = ()) -> Morale:
    """Morale in the original system."""
    row = band(LOYALTY, loyalty.value, rules)
    modifiers = (Modifier(row.morale_modifier, f"for loyalty {loyalty.value}"), *situation)
    return Morale("loyalty", loyalty, tuple(m for m in modifiers if m.amount), row.special)


def by_moldvay(
    charisma_score: int | None, modifiers: Iterable[Modifier], rules: Rulebook
) -> Morale:
    """Morale in Moldvay's system."""
    base = band(MORALE_SCORES, charisma_score or AVERAGE_SCORE, rules).morale
    why = f"for Charisma {charisma_score or 'unknown'}"
    return Morale("morale", Reasoned(base, why).plus(modifiers))


def charisma(score: int | None, rules: Rulebook) -> Charisma:
    """The row for a Charisma. An unknown score counts as average."""
    return band(CHARISMA, score or AVERAGE_SCORE, rules)


def charisma_modifier(score: int | None, rules: Rulebook) -> Modifier:
    """What an employer's Charisma adds to a reaction, and to loyalty."""
    return Modifier(charisma(score, rules).loyalty_modifier, "Charisma")


def service_modifier(adventures: int, rules: Rulebook) -> Modifier:
    """What long service adds to loyalty."""
    steps = min(adventures // rules[SERVICE_STEP], rules[SERVICE_MOST])
    return Modifier(steps, f"for {count(adventures, 'adventure')} survived")


def loyalty_odds(bonus: int, rules: Rulebook) -> dict[str, Fraction]:
    """Where 3d6 plus the bonus may land, in three broad kinds."""

    def leaning(natural: int) -> int:
        row = band(LOYALTY, natural + bonus, rules)
        return {"deserts": -1, "never_checks": 1}.get(row.special, row.morale_modifier)

    return {
        "Wavering": chance(Pool(3, 6), lambda natural: leaning(natural) < 0),
        "Steady": chance(Pool(3, 6), lambda natural: leaning(natural) == 0),
        "Devoted": chance(Pool(3, 6), lambda natural: leaning(natural) > 0),
    }
