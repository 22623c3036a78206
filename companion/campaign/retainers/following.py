"""Retainers go with their employer, unless left behind."""

from collections.abc import Iterator

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import Follower, under_way
from companion.campaign.party.whereabouts import change_status
from companion.campaign.retainers.employment import last_employment, serving, staff
from companion.campaign.retainers.hiring import status_beside
from companion.campaign.retainers.leaving import end_service
from companion.campaign.retainers.wages import follow_employer, pause_wages, resume_wages
from companion.rules.party.whereabouts import Status
from companion.store.party import Person, Role
from companion.store.retainers import Employment, Ending


def retainers_who_follow(reader: Reader) -> Iterator[Follower]:
    """The retainers who come along on adventures."""
    for employment in serving(reader):
        person = reader.person(employment.retainer_id)
        if employment.comes_along and person.status is not Status.RETIRED:
            yield Follower(person.id, person.name, employment.employer_id, employment.terms.share)


def move_with_employer(tx: Tx, employer: Person, was: Status | None) -> None:
    """Have retainers, and their wages, follow their employer's status."""
    if employer.role is not Role.CHARACTER or was is None:
        return
    for employment in staff(tx, employer.id):
        follow_employer(tx, employment)
        retainer = tx.person(employment.retainer_id)
        elsewhere = retainer.status is Status.ADVENTURING and was is not Status.ADVENTURING
        if employer.status is Status.DEAD or retainer.status is Status.RETIRED or elsewhere:
            continue
        if retainer.back_at is None or retainer.back_at <= tx.now:
            change_status(tx, retainer, _destination(tx, employer, employment))


def _destination(tx: Tx, employer: Person, employment: Employment) -> Status:
    status = status_beside(employer, employment)
    session = under_way(tx) if status is Status.ADVENTURING else None
    # A session lists those who went along, and moves them itself.
    return Status.IN_TOWN if session and employer.id in session.people else status


def end_or_resume_service(tx: Tx, person: Person, was: Status | None) -> None:
    """End a retainer's service at death, and resume it if they are raised."""
    last = last_employment(tx, person.id) if Status.DEAD in (person.status, was) else None
    if last and last.ending is None and person.status is Status.DEAD:
        pause_wages(tx, last)
        paid_for = last.wage_paused
        end_service(tx, last, Ending.DIED)
        last.wage_paused = paid_for  # in case they are raised
    elif last and last.ending is Ending.DIED and was is Status.DEAD:
        last.ended, last.ending, last.kept = None, None, False
        resume_wages(tx, last)
