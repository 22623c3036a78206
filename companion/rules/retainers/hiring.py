"""Finding an applicant, and how an offer is taken."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.rules.core.declarations import Number, Table
from companion.rules.core.dice import Pool, distribution
from companion.rules.core.money import GP, Money, Price
from companion.rules.core.rulebook import Rulebook
from companion.rules.retainers.bands import ScoreBand, band, banded
from companion.rules.retainers.loyalty import Sway
from companion.rules.retainers.terms import MOST_TROOPS, TOPIC, Gold, PayPeriod, Terms
from companion.rules.treasury.hoards import read_weight


class Answer(StrEnum):
    """How an offer is taken."""

    ATTACKS = "attacks"
    HOSTILE = "hostile"
    UNCERTAIN = "uncertain"
    ACCEPTS = "accepts"
    ENTHUSIASTIC = "enthusiastic"

    @property
    def is_yes(self) -> bool:
        return self in (Answer.ACCEPTS, Answer.ENTHUSIASTIC)


@dataclass(frozen=True, kw_only=True)
class Reaction(ScoreBand):
    """A row of the reaction table. `monster` is what it means in a meeting, if the game says."""

    result: Answer
    loyalty_modifier: Sway = 0
    monster: str = ""


@dataclass(frozen=True, kw_only=True)
class Trade:
    """A kind of applicant. `kit` is a list, with semicolons between its items."""

    job: str
    frequency: Annotated[int, Field(ge=1, le=1_000)] = 1
    wage_gp: Gold
    per: PayPeriod = PayPeriod.WEEK
    share: Annotated[str, AfterValidator(lambda text: str(read_weight(text)))] = "0"
    armour_class: Annotated[int, Field(ge=-10, le=19)] = 9
    kit: str = ""
    class_key: str = ""
    troops: Annotated[int, Field(ge=0, le=MOST_TROOPS)] = 0
    also_called: str = ""  # other words that an advertisement may use, with commas between

    @property
    def terms(self) -> Terms:
        return Terms(self.job, int(self.wage_gp * GP), self.per, Fraction(self.share), self.troops)


@dataclass(frozen=True)
class Quirk:
    """Something to remember an applicant by."""

    quirk: str


REACTION = banded(
    "reaction",
    TOPIC,
    "Reactions to an offer",
    Reaction,
    "By the total of 2d6. The modifier stays with the retainer who is hired on it.",
)
TRADES = Table(
    "applicants",
    TOPIC,
    "Applicants",
    Trade,
    ("job",),
    ruling=True,
    help="Who turns up, how often against the others, and what they ask. Semicolons part the kit.",
)
QUIRKS = Table(
    "quirks", TOPIC, "Applicants' quirks", Quirk, ruling=True, help="Each applicant has one."
)
OFFER_MOST = Number("offer_most", TOPIC, "Most that an offer sways", 2, 0, 10, ruling=True)
ADVERTISING_LEAST = Price("advertising_least", TOPIC, "Least for a week's advertising", GP, 1)
ADVERTISING_MOST = Price("advertising_most", TOPIC, "Most for a week's advertising", 600 * GP, 1)
ADVERTISING_CHANCE = Number(
    "advertising_chance",
    TOPIC,
    "Per cent chance of an applicant for each 100 gp a week",
    15,
    most=100,
    ruling=True,
)


def answer_odds(bonus: int, rules: Rulebook) -> dict[Answer, Fraction]:
    """The chance of each answer."""
    odds = dict.fromkeys(Answer, Fraction())
    for natural, share in distribution(Pool(2, 6)):
        odds[band(REACTION, natural + bonus, rules).result] += share
    return odds


def advertising_percent(weekly: Money, rules: Rulebook) -> int:
    """The chance that a week's advertising is answered. Pro rata, and rounded up."""
    return min(100, ceil(Fraction(weekly * rules[ADVERTISING_CHANCE], 100 * GP)))
