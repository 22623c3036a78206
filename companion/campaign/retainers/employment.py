"""Who serves whom."""

from dataclasses import replace
from typing import NamedTuple

from companion.campaign.core.reader import Reader
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.money import check_amount
from companion.rules.core.words import count, tidy_name
from companion.rules.retainers.loyalty import charisma
from companion.rules.retainers.terms import MOST_TROOPS, Terms
from companion.rules.treasury.hoards import MOST_SHARES
from companion.store.retainers import KEEPER, LATEST_EMPLOYMENT, SERVING_AT, STAFF_COUNT, Employment


class Places(NamedTuple):
    """How many retainers someone has, and may have.

    A sergeant takes one place, and the sergeant's troops none.
    """

    taken: int
    most: int

    @property
    def left(self) -> int:
        return max(0, self.most - self.taken)

    def __str__(self) -> str:
        return f"{self.left} of {count(self.most, 'place')} left"


def serving(reader: Reader) -> list[Employment]:
    """Service that has not ended, the oldest hire first."""
    return reader.rows(Employment, "ended IS NULL")


def serving_at(reader: Reader, moment: Time) -> set[int]:
    """The retainers in service then."""
    return {retainer_id for (retainer_id,) in reader.report(SERVING_AT, moment)}


def staff(reader: Reader, employer_id: int) -> list[Employment]:
    """Those in one employer's service.

    Everyone's is read at once, since a session moves one employer after another.
    """
    return [employment for employment in serving(reader) if employment.employer_id == employer_id]


def last_employment(reader: Reader, retainer_id: int) -> Employment | None:
    """Someone's present or latest spell of service."""
    (latest,) = reader.report(LATEST_EMPLOYMENT, retainer_id).fetchone()
    return reader.get(Employment, latest) if latest else None


def employment_of(reader: Reader, retainer_id: int) -> Employment | None:
    """Someone's present service, if they are in any."""
    latest = last_employment(reader, retainer_id)
    return latest if latest and latest.ended is None else None


def in_service(reader: Reader, retainer_id: int) -> Employment:
    """Someone's present service. Refuses if there is none."""
    if employment := employment_of(reader, retainer_id):
        return employment
    raise Refusal(f"{reader.name(retainer_id)} is in nobody's service.")


def places(reader: Reader, employer_id: int) -> Places:
    """The places that an employer's Charisma allows."""
    (taken,) = reader.report(STAFF_COUNT, employer_id).fetchone()
    return Places(taken, charisma(reader.person(employer_id).charisma, reader.rules).max_retainers)


def checked_terms(terms: Terms) -> Terms:
    """The terms tidied, or refused with the reason."""
    if terms.wage:
        check_amount(terms.wage)
    if not 0 <= terms.share <= MOST_SHARES:
        raise Refusal(f"A share is from 0 to {MOST_SHARES:,}.")
    if not 0 <= terms.troops <= MOST_TROOPS:
        raise Refusal(f"A sergeant leads up to {MOST_TROOPS:,} troops.")
    return replace(terms, job=tidy_name(terms.job, "A job", optional=True))


def keeper_of(reader: Reader, retainer_id: int) -> int | None:
    """The employer who pays a retainer's upkeep, if any does."""
    found = reader.report(KEEPER, retainer_id).fetchone()
    return int(found[0]) if found else None
