"""Every character with those who serve them or hope to, as the Retainers tab lists them."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.links import readable
from companion.campaign.core.reader import Reader
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.retainers.employment import Places
from companion.campaign.retainers.roster import Retainer, all_retainers
from companion.campaign.retainers.wages import BackWages, back_wages
from companion.rules.core.calendar import Time
from companion.rules.core.money import Money
from companion.rules.party.classes import CLASSES, HUMAN, RACES
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.loyalty import charisma
from companion.rules.retainers.terms import Terms
from companion.store.party import CHARISMAS, Role
from companion.store.retainers import SERVICE_ENDS, AdvertisedWeek, Advertisement, Applicant


@dataclass(frozen=True)
class ApplicantView:
    """An applicant as the window shows them."""

    id: int
    name: str
    employer_id: int
    calling: str
    scores: dict[str, int | None]
    armour_class: int
    kit: str
    quirk: str
    terms: Terms
    offer_doubted: int | None


class AdvertisementView(NamedTuple):
    """An advertisement that is running."""

    id: int
    wanted: str
    weekly: Money
    weeks_left: int | None


class PaidWeek(NamedTuple):
    """A week of advertising that is yet to be rolled."""

    id: int
    wanted: str
    percent: int
    ends: Time


@dataclass(frozen=True)
class Household:
    """An employer, with all who serve them or hope to."""

    employer: PersonSummary
    charisma: int | None
    places: Places
    retainers: list[Retainer]
    applicants: list[ApplicantView]
    notices: list[AdvertisementView]
    weeks: list[PaidWeek]
    debts: list[BackWages]

    @property
    def is_busy(self) -> bool:
        return bool(self.retainers or self.applicants or self.notices or self.weeks or self.debts)


def _hopeful(reader: Reader, row: Applicant) -> ApplicantView:
    calling = [race.label for race in reader.rules[RACES] if row.race_key == race.key != HUMAN]
    calling += [one.label for one in reader.rules[CLASSES] if one.key == row.class_key]
    return ApplicantView(
        id=row.id,
        name=row.name,
        employer_id=row.employer_id,
        calling=" ".join(calling).capitalize() or ("Creature" if row.stat_line else "Zero-level"),
        scores=json.loads(row.scores),
        armour_class=row.armour_class,
        kit=row.stat_line or row.kit.replace(";", ","),
        quirk=readable(reader, row.quirk),
        terms=row.terms,
        offer_doubted=row.offer_doubted,
    )


def households(reader: Reader) -> list[Household]:
    """Every character's household.

    Those with anything going on first. The dead and the retired only if they have.
    """
    retainers, applicants = all_retainers(reader), reader.rows(Applicant)
    notices, weeks = reader.rows(Advertisement), reader.rows(AdvertisedWeek)
    debts = back_wages(reader)
    scores = dict(reader.report(CHARISMAS))
    found = []
    for who in everyone(reader, Role.CHARACTER, dead=True):
        own = [one for one in retainers if one.employer_id == who.id]
        household = Household(
            who,
            scores[who.id],
            Places(len(own), charisma(scores[who.id], reader.rules).max_retainers),
            own,
            [_hopeful(reader, row) for row in applicants if row.employer_id == who.id],
            [
                AdvertisementView(row.id, row.wanted, row.weekly, row.weeks_left)
                for row in notices
                if row.employer_id == who.id
            ],
            [PaidWeek(w.id, w.wanted, w.percent, w.ends) for w in weeks if w.employer_id == who.id],
            [debt for debt in debts if debt.employer_id == who.id],
        )
        if household.is_busy or who.status not in (Status.DEAD, Status.RETIRED):
            found.append(household)
    return sorted(found, key=lambda household: not household.is_busy)


def masterless(reader: Reader) -> dict[PersonSummary, bool]:
    """Retainers in nobody's service, and whether each is a former one or has yet to serve."""
    served = dict(reader.report(SERVICE_ENDS))
    return {
        who: who.id in served or who.status is Status.DEAD
        for who in everyone(reader, Role.RETAINER, dead=True)
        if who.id not in served or served[who.id] is not None
    }
