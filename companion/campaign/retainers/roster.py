"""Retainers as the window and the summary see them."""

from dataclasses import dataclass

from companion.campaign.core.reader import Reader, cached
from companion.campaign.retainers.employment import last_employment, serving, staff
from companion.campaign.retainers.loyalty import true_morale, uses_moldvay
from companion.rules.core.calendar import Time
from companion.rules.core.money import Money
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.loyalty import Morale
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.upkeep import Living
from companion.store.retainers import ARREARS_OWED_TO, Employment, Ending


@dataclass(frozen=True)
class Heart:
    """All that is secret about a retainer."""

    morale: Morale
    deserting: bool
    check_since: Time | None
    unpaid_since: Time | None


@dataclass(frozen=True)
class Retainer:
    """In their present service, or their last. `id` is the person's."""

    id: int
    name: str
    status: Status
    employer_id: int
    employer: str
    terms: Terms
    began: Time
    ended: Time | None
    ending: Ending | None
    adventures: int
    kept: Living | None
    wage_due: Time | None
    arrears: Money  # from any employer
    heart: Heart | None  # None for players, and once service has ended

    @property
    def label(self) -> str:
        """Gorse, sergeant of 6."""
        return ", ".join(filter(None, (self.name, self.terms.post)))


def _heart(reader: Reader, employment: Employment) -> Heart:
    morale = true_morale(reader, employment)
    deserting = employment.leaving if uses_moldvay(reader) else morale.deserts
    return Heart(morale, deserting, employment.check_since, employment.unpaid_since)


def as_retainer(reader: Reader, employment: Employment) -> Retainer:
    person = reader.person(employment.retainer_id)
    return Retainer(
        id=person.id,
        name=person.name,
        status=person.status,
        employer_id=employment.employer_id,
        employer=reader.person(employment.employer_id).name,
        terms=employment.terms,
        began=employment.began,
        ended=employment.ended,
        ending=employment.ending,
        adventures=employment.adventures,
        kept=person.living if employment.kept else None,
        wage_due=employment.wage_due,
        arrears=reader.report(ARREARS_OWED_TO, person.id).fetchone()[0],
        heart=None if employment.ending else reader.secret(_heart(reader, employment)),
    )


def retainers_of(reader: Reader, employer_id: int) -> list[Retainer]:
    """The oldest hire first."""
    return [as_retainer(reader, employment) for employment in staff(reader, employer_id)]


@cached
def all_retainers(reader: Reader) -> list[Retainer]:
    """Everyone in service."""
    return [as_retainer(reader, employment) for employment in serving(reader)]


def retainer(reader: Reader, person_id: int) -> Retainer | None:
    """None for someone who has never served."""
    employment = last_employment(reader, person_id)
    return as_retainer(reader, employment) if employment else None
