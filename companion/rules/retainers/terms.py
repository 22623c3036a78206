"""What a retainer is hired to do, and for how much."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from companion.rules.core.calendar import DAY, MOON, WEEK, Time
from companion.rules.core.declarations import Choice, Table
from companion.rules.core.money import GP, Money, show_gp

TOPIC = "Retainers"
MOST_TROOPS = 9_999

Gold = Annotated[Decimal, Field(ge=0, le=10**9, decimal_places=2)]


class PayPeriod(StrEnum):
    """What one wage pays for."""

    DAY = "day"
    WEEK = "week"
    MOON = "moon"
    MISSION = "mission"

    @property
    def span(self) -> Time | None:
        """The time that a wage pays for. A mission is paid for once."""
        return {PayPeriod.DAY: DAY, PayPeriod.WEEK: WEEK, PayPeriod.MOON: MOON}.get(self)


@dataclass(frozen=True)
class Terms:
    """A retainer's job and pay.

    `share` is of a hoard, where a character takes 1. A sergeant's wage covers the `troops`.
    """

    job: str = ""
    wage: Money = 0
    per: PayPeriod = PayPeriod.WEEK
    share: Fraction = Fraction(0)
    troops: int = 0
    comes_along: bool = True

    @property
    def pay(self) -> str:
        return self.pay_shown(show_gp)

    def pay_shown(self, show: Callable[[Money], str]) -> str:
        """The wage and its period, with the amount in that form."""
        return f"{show(self.wage)} a {self.per}" if self.wage else "no wage"

    @property
    def post(self) -> str:
        """The job in words. Torchbearer, or sergeant of 6."""
        return f"{self.job or 'sergeant'} of {self.troops:,}" if self.troops else self.job


@dataclass(frozen=True, kw_only=True)
class GoingRate:
    """A row of the wages table. An applicant brings the `kit`, which semicolons part."""

    category: str = ""
    name: str
    race: str = ""
    cost_gp: Gold
    per: PayPeriod
    armour_class: Annotated[int, Field(ge=-10, le=19)] = 9
    kit: str = ""

    @property
    def label(self) -> str:
        return self.name if self.race in ("", "human") else f"{self.name} ({self.race})"

    @property
    def terms(self) -> Terms:
        specialist = self.category == "specialist"
        wage = int(self.cost_gp * GP)
        return Terms(self.name.lower(), wage, self.per, comes_along=not specialist)


WAGES = Table(
    "wages",
    TOPIC,
    "Going wages",
    GoingRate,
    ("name", "race"),
    help="Per day, week, moon or mission. A specialist stays in town.",
    grows=True,
)
TRAINING_XP = Choice(
    "training_xp",
    TOPIC,
    "XP for training goes to",
    {"retainer": "The retainer", "payer": "Whoever pays", "both": "Both"},
    presets={"pahvelorn": "both"},
)
