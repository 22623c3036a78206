"""Retainers in the Due list, in search and in `check`."""

from collections.abc import Iterator

from companion.campaign.core.due import Due
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.retainers.advertising import sought
from companion.campaign.retainers.roster import Retainer, all_retainers
from companion.campaign.retainers.wages import pay_days_missed
from companion.rules.core.calendar import Time
from companion.rules.core.money import show_gp
from companion.rules.party.whereabouts import Status
from companion.store.party import Person, Role
from companion.store.retainers import (
    JOBS,
    SERVICE_FAULTS,
    AdvertisedWeek,
    Advertisement,
    Applicant,
)

TAB = "retainers"
# The pages of the tab's list, by what their ids are of.
RETAINER, EMPLOYER, APPLICANT = "retainer", "employer", "applicant"


def retainers_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Pay days, and whatever about a retainer waits for the referee."""
    for one in all_retainers(reader):
        place = Place(TAB, RETAINER, one.id)
        if one.wage_due is not None and one.terms.wage:
            words = f"{one.employer} pays {one.name} {show_gp(one.terms.wage)} in wages"
            yield Due(one.wage_due, words, place, routine=True)
        if reader.person(one.employer_id).status is Status.DEAD:
            yield Due(reader.now, f"{one.name} has no master, with {one.employer} dead", place)
        yield from _for_the_referee(reader, one, place)


def _for_the_referee(reader: Reader, one: Retainer, place: Place) -> Iterator[Due]:
    if secrets := one.secrets:
        if secrets.deserting:
            yield Due(reader.now, f"{one.name} will desert at the first chance", place, secret=True)
        if secrets.check_since is not None:
            words = f"Roll {one.name}'s {secrets.morale.measure} again"
            yield Due(secrets.check_since, words, place, secret=True)
        if secrets.unpaid_since is not None:
            missed = pay_days_missed(reader, one.id, secrets.unpaid_since)
            words = f"{one.name} went unpaid on {missed}: does {secrets.morale.measure} suffer?"
            yield Due(secrets.unpaid_since, words, place, secret=True)


def hiring_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Advertisements and applicants, for the Due list."""
    for week in reader.rows(AdvertisedWeek, "ends <= ?", by):
        words = (
            f"{reader.name(week.employer_id)}'s advertising {sought(week.wanted)} may be answered"
        )
        yield Due(week.ends, words, Place(TAB, EMPLOYER, week.employer_id))
    for notice in reader.rows(Advertisement, "payment_due <= ?", by):
        if notice.payment_due is not None and notice.weeks_left != 0:
            words = f"{reader.name(notice.employer_id)} pays {show_gp(notice.weekly)} to advertise"
            yield Due(
                notice.payment_due, words, Place(TAB, EMPLOYER, notice.employer_id), routine=True
            )
    for applicant in reader.rows(Applicant, "arrived <= ?", by):
        words = f"{applicant.name} waits for {reader.name(applicant.employer_id)}'s offer"
        yield Due(applicant.arrived, words, Place(TAB, APPLICANT, applicant.id))


def find_retainers(reader: Reader) -> Iterator[Findable]:
    """Retainers, for search."""
    jobs = dict(reader.report(JOBS))
    for person in reader.rows(Person, "role = ?", Role.RETAINER.name):
        secrets = reader.secret(person.referee_notes) or ""
        text = f"{jobs.get(person.id, '')} {reader.prose(person.notes)} {secrets}"
        place = Place(TAB, RETAINER, person.id)
        yield Findable(person.name, f"Retainer, {person.status}", place, text)


def check_service(reader: Reader) -> Iterator[str]:
    """Every spell of service agrees with its retainer and the clock."""
    for fault, report in SERVICE_FAULTS.items():
        for (name,) in reader.report(report).fetchall():
            yield f"{name} {fault}."
