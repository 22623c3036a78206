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
class RetainerSecrets:
    """All that is secret about a retainer."""

    morale: Morale
    deserting: bool
    check_since: Time | None
    unpaid_since: Time | None


@dataclass(frozen=True)
class Retainer:
    """A retainer. In their present service, or their last. `id` is the person's."""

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
    secrets: RetainerSecrets | None  # None for players, and once service has ended

    @property
    def label(self) -> str:
        """Gorse, sergeant of 6."""
        return ", ".join(filter(None, (self.name, self.terms.post)))


def _secrets(reader: Reader, employment: Employment) -> RetainerSecrets:
    morale = true_morale(reader, employment)
    deserting = employment.leaving if uses_moldvay(reader) else morale.deserts
    return RetainerSecrets(morale, deserting, employment.check_since, employment.unpaid_since)


def as_retainer(reader: Reader, employment: Employment) -> Retainer:
    """The retainer in that spell of service."""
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
        secrets=None if employment.ending else reader.secret(_secrets(reader, employment)),
    )


def retainers_of(reader: Reader, employer_id: int) -> list[Retainer]:
    """An employer's retainers. The oldest hire first."""
    return [as_retainer(reader, employment) for employment in staff(reader, employer_id)]


@cached
def all_retainers(reader: Reader) -> list[Retainer]:
    """Everyone in service."""
    return [as_retainer(reader, employment) for employment in serving(reader)]


def retainer(reader: Reader, person_id: int) -> Retainer | None:
    """That person as a retainer. None for someone who has never served."""
    employment = last_employment(reader, person_id)
    return as_retainer(reader, employment) if employment else None
