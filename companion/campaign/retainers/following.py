"""Retainers go with their employer, unless left behind."""

from collections.abc import Iterator

from companion.campaign.books import Books
from companion.campaign.retainers.employment import last_employment, serving, staff
from companion.campaign.retainers.hiring import beside
from companion.campaign.retainers.leaving import end_service
from companion.campaign.retainers.wages import follow_employer, pause_wages, resume_wages
from companion.campaign.sessions import FOLLOWERS, Follower, under_way
from companion.campaign.tx import Tx
from companion.campaign.whereabouts import ON_MOVE, move
from companion.rules.upkeep import Status
from companion.store.tables.people import Person, Role
from companion.store.tables.retainers import Employment, Ending


@FOLLOWERS.add
def _followers(books: Books) -> Iterator[Follower]:
    for employment in serving(books):
        person = books.person(employment.retainer_id)
        if employment.comes_along and person.status is not Status.RETIRED:
            yield Follower(person.id, person.name, employment.employer_id, employment.terms.share)


@ON_MOVE.add
def _with_the_employer(tx: Tx, employer: Person, was: Status | None) -> None:
    if employer.role is not Role.CHARACTER or was is None:
        return
    for employment in staff(tx, employer.id):
        follow_employer(tx, employment)
        retainer = tx.person(employment.retainer_id)
        elsewhere = retainer.status is Status.ADVENTURING and was is not Status.ADVENTURING
        if employer.status is Status.DEAD or retainer.status is Status.RETIRED or elsewhere:
            continue
        if retainer.back_at is None or retainer.back_at <= tx.now:
            move(tx, retainer, _destination(tx, employer, employment))


def _destination(tx: Tx, employer: Person, employment: Employment) -> Status:
    status = beside(employer, employment)
    session = under_way(tx) if status is Status.ADVENTURING else None
    # A session lists those who went along, and moves them itself.
    return Status.IN_TOWN if session and employer.id in session.people else status


@ON_MOVE.add
def _death_and_raising(tx: Tx, person: Person, was: Status | None) -> None:
    last = last_employment(tx, person.id) if Status.DEAD in (person.status, was) else None
    if last and last.ending is None and person.status is Status.DEAD:
        pause_wages(tx, last)
        paid_for = last.wage_paused
        end_service(tx, last, Ending.DIED)
        last.wage_paused = paid_for  # in case they are raised
    elif last and last.ending is Ending.DIED and was is Status.DEAD:
        last.ended, last.ending, last.kept = None, None, False
        resume_wages(tx, last)
