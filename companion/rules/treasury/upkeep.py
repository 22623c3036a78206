"""What living in town costs."""

from enum import StrEnum

from companion.rules.core.calendar import DAY, Time, sunrise
from companion.rules.core.declarations import Number
from companion.rules.core.money import GP, SP, Money, Price
from companion.rules.core.rulebook import Rulebook


class Living(StrEnum):
    """A standard of living."""

    SQUALID = "squalid"
    STANDARD = "standard"
    LUXURIOUS = "luxurious"


WEEKLY = {
    Living.SQUALID: Price("upkeep_squalid", "Upkeep", "A week of squalor", SP),
    Living.STANDARD: Price("upkeep_standard", "Upkeep", "A week of standard living", 5 * GP),
    Living.LUXURIOUS: Price("upkeep_luxurious", "Upkeep", "A week of luxury", 100 * GP),
}
SQUALOR = Number("squalor", "Upkeep", "Squalor's penalty to rolls", 1, most=10)
SQUALOR_SKILLS = Number(
    "squalor_skills", "Upkeep", "Squalor's penalty to thief skills", 5, most=100, ruling=True
)


def first_payment(arrival: Time) -> Time:
    """When upkeep first falls due. The day of arrival is free."""
    return sunrise(arrival) + DAY


def affordable(wanted: Living, purse: Money, rules: Rulebook) -> tuple[Living, Money]:
    """The best standard up to the one wanted, and its price. Squalor is free to the penniless."""
    standards = list(Living)
    for living in reversed(standards[: standards.index(wanted) + 1]):
        if rules[WEEKLY[living]] <= purse:
            return living, rules[WEEKLY[living]]
    return Living.SQUALID, 0
