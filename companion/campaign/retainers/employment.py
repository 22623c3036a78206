"""Who serves whom."""

from dataclasses import replace
from typing import NamedTuple

from companion.campaign.books import Books
from companion.refusal import Refusal
from companion.rules.calendar import Time
from companion.rules.hoards import MOST_SHARES
from companion.rules.money import check_amount
from companion.rules.retainers.loyalty import charisma
from companion.rules.retainers.terms import MOST_TROOPS, Terms
from companion.rules.words import count, tidy_name
from companion.store.tables.retainers import Employment


class Places(NamedTuple):
    """A sergeant takes one place, and the sergeant's troops none."""

    taken: int
    most: int

    @property
    def left(self) -> int:
        return max(0, self.most - self.taken)

    def __str__(self) -> str:
        return f"{self.left} of {count(self.most, 'place')} left"


def serving(books: Books) -> list[Employment]:
    """Service that has not ended, the oldest hire first."""
    return books.where(Employment, "ended IS NULL")


def serving_at(books: Books, moment: Time) -> set[int]:
    """The retainers in service then."""
    query = "SELECT retainer_id FROM employment WHERE ?1 BETWEEN began AND coalesce(ended, ?1)"
    return {retainer_id for (retainer_id,) in books.db.execute(query, (moment,))}


def staff(books: Books, employer_id: int) -> list[Employment]:
    """Everyone's is read at once, since a session moves one employer after another."""
    return [employment for employment in serving(books) if employment.employer_id == employer_id]


def last_employment(books: Books, retainer_id: int) -> Employment | None:
    query = "SELECT max(id) FROM employment WHERE retainer_id = ?"
    (latest,) = books.sql(query, retainer_id).fetchone()
    return books.get(Employment, latest) if latest else None


def employment_of(books: Books, retainer_id: int) -> Employment | None:
    latest = last_employment(books, retainer_id)
    return latest if latest and latest.ended is None else None


def in_service(books: Books, retainer_id: int) -> Employment:
    if employment := employment_of(books, retainer_id):
        return employment
    raise Refusal(f"{books.name(retainer_id)} is in nobody's service.")


def places(books: Books, employer_id: int) -> Places:
    query = "SELECT count(*) FROM employment WHERE employer_id = ? AND ended IS NULL"
    (taken,) = books.db.execute(query, (employer_id,)).fetchone()
    return Places(taken, charisma(books.person(employer_id).charisma, books.rules).max_retainers)


def checked(terms: Terms) -> Terms:
    if terms.wage:
        check_amount(terms.wage)
    if not 0 <= terms.share <= MOST_SHARES:
        raise Refusal(f"A share is from 0 to {MOST_SHARES:,}.")
    if not 0 <= terms.troops <= MOST_TROOPS:
        raise Refusal(f"A sergeant leads up to {MOST_TROOPS:,} troops.")
    return replace(terms, job=tidy_name(terms.job, "A job", optional=True))
