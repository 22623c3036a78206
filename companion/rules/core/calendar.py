"""Game time. The clock counts half-days from the first sunrise; a calendar only labels them."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Choice, Table
from companion.rules.core.rulebook import Rulebook

Time = int  # half-days: even from sunrise, odd from sunset

DAY: Time = 2
WEEK: Time = 7 * DAY
MOON: Time = 28 * DAY
LAST_TIME: Time = 3_000_000 * DAY

_THIRTEEN = (
    "Frost", "Thaw", "Seed", "Blossom", "Meadow", "Highsun", "Hay",
    "Harvest", "Vintage", "Leaffall", "Mist", "Ember", "Longnight",
)  # fmt: skip
_EARTH = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_PHASES = (
    "new", "waxing crescent", "first quarter", "waxing gibbous",
    "full", "waning gibbous", "last quarter", "waning crescent",
)  # fmt: skip


@dataclass(frozen=True)
class Month:
    """A month of the referee's own calendar."""

    name: str
    days: Annotated[int, Field(ge=1, le=1000)]


_MOONS = tuple(Month(name, MOON // DAY) for name in _THIRTEEN)

CALENDAR = Choice(
    "calendar",
    "Time",
    "Calendar",
    {"moons": "Thirteen months of 28 days", "earth": "Earth's", "own": "My own months"},
    help="Changes how dates read, never when anything falls due.",
)
OWN_MONTHS = Table("months", "Time", "My own months", Month, unique=("name",))


class Date(NamedTuple):
    """A day by the calendar, each part counted from 1."""

    year: int
    month: int  # from 1
    day: int


def sunrise(time: Time) -> Time:
    """The start of the day that `time` falls in."""
    return time - time % DAY


def days_between(start: Time, end: Time) -> int:
    """How many sunrises lie between two times."""
    return end // DAY - start // DAY


def month_names(rules: Rulebook) -> list[str]:
    """The months of the campaign's calendar."""
    return list(_EARTH) if rules[CALENDAR] == "earth" else [month.name for month in _months(rules)]


def _months(rules: Rulebook) -> tuple[Month, ...]:
    return rules[OWN_MONTHS] if rules[CALENDAR] == "own" else _MOONS


def date_of(time: Time, rules: Rulebook) -> Date:
    """The date that a time falls on."""
    if rules[CALENDAR] == "earth":
        earthly = date.fromordinal(time // DAY + 1)
        return Date(earthly.year, earthly.month, earthly.day)
    months = _months(rules)
    years, day = divmod(time // DAY, sum(month.days for month in months))
    number = 0
    while day >= months[number].days:
        day -= months[number].days
        number += 1
    return Date(years + 1, number + 1, day + 1)


def time_of(when: Date, rules: Rulebook) -> Time:
    """The time of a date. Sunrise on that date."""
    missing = Refusal(f"{month_names(rules)[when.month - 1]} has no day {when.day} that year.")
    if rules[CALENDAR] == "earth":
        try:
            days = date(*when).toordinal() - 1
        except ValueError:
            raise missing from None
    else:
        lengths = [month.days for month in _months(rules)]
        if not 1 <= when.day <= lengths[when.month - 1]:
            raise missing
        days = (when.year - 1) * sum(lengths) + sum(lengths[: when.month - 1]) + when.day - 1
    if not 0 <= days * DAY <= LAST_TIME:
        raise Refusal(f"The calendar runs from year 1 to year {date_of(LAST_TIME, rules).year:,}.")
    return days * DAY


def show_day(time: Time, rules: Rulebook) -> str:
    """A time as its day. 5 Thaw."""
    when = date_of(time, rules)
    return f"{when.day} {month_names(rules)[when.month - 1]}"


def show_date(time: Time, rules: Rulebook) -> str:
    """A time as its date. 5 Thaw, year 2."""
    return f"{show_day(time, rules)}, year {date_of(time, rules).year}"


def moon_phase(time: Time) -> str:
    """The name of the moon's phase."""
    return _PHASES[(sunrise(time) % MOON * len(_PHASES) + MOON // 2) // MOON % len(_PHASES)]
