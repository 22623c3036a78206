"""Wages, paid in advance by the clock, and what is owed when they are not."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.retainers.employment import checked_terms, in_service
from companion.campaign.treasury.purses import pay
from companion.campaign.treasury.upkeep import schedule_upkeep
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, sunrise
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import count
from companion.rules.party.whereabouts import ACTIVE
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.upkeep import Living
from companion.store.retainers import EMPLOYMENTS_IN_ARREARS, PAY_DAYS_MISSED, Employment


class BackWages(NamedTuple):
    """Wages that one employer owes one retainer."""

    employment_id: int
    employer_id: int
    retainer_id: int
    amount: Money
    words: str


@dataclass(frozen=True)
class WagesPaid(Event, kind="wages_paid", section=Section.UPKEEP):
    per: str

    def words(self, context: EventContext) -> str:
        paid = f"{context.name(context.people[1])} {show_gp(context.paid_out)}"
        return f"{context.who} pays {paid} in wages for a {self.per}"


@dataclass(frozen=True)
class WagesMissed(Event, kind="wages_missed", section=Section.RETAINERS, announced=True):
    wage: Money

    def words(self, context: EventContext) -> str:
        retainer = context.name(context.people[1])
        return f"{context.who} cannot pay {retainer}'s {show_gp(self.wage)} wage"


@dataclass(frozen=True)
class ArrearsGrew(Event, kind="arrears_grew", section=Section.UPKEEP):
    arrears: Money

    def words(self, context: EventContext) -> str:
        return f"{context.who} now owes {context.name(context.people[1])} {show_gp(self.arrears)}"


@dataclass(frozen=True)
class ArrearsPaid(Event, kind="arrears_paid", section=Section.RETAINERS):
    def words(self, context: EventContext) -> str:
        paid = f"{context.name(context.people[1])} {show_gp(context.paid_out)}"
        return f"{context.who} pays {paid} in back wages"


@dataclass(frozen=True)
class ArrearsWrittenOff(Event, kind="arrears_written_off", section=Section.BOOKS):
    arrears: Money

    def words(self, context: EventContext) -> str:
        owed = f"{show_gp(self.arrears)} that {context.who} owes {context.name(context.people[1])}"
        return f"The {owed} is written off"


@dataclass(frozen=True)
class WageChanged(Event, kind="wage_changed", section=Section.RETAINERS):
    pay: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} serves for {self.pay} from the next pay day"


def start_wages(tx: Tx, employment: Employment, *, paid_up: bool) -> None:
    """Pay the first wage, unless it is `paid_up`, and set the next pay day."""
    if paid_up:
        _next_pay_day(tx, employment)
    elif employment.wage:
        pay_wages(tx, employment)
    follow_employer(tx, employment)


def follow_employer(tx: Tx, employment: Employment) -> None:
    """Pause or resume wages.

    Wages pause while the employer is out of play, and what was paid for keeps.
    """
    if tx.person(employment.employer_id).status not in ACTIVE:
        pause_wages(tx, employment)
    elif employment.wage_paused is not None:
        employment.wage_due, employment.wage_paused = sunrise(tx.now) + employment.wage_paused, None


def pause_wages(tx: Tx, employment: Employment) -> None:
    """Stop the pay days, keeping the time that was paid for."""
    if employment.wage_due is not None:
        employment.wage_paused, employment.wage_due = employment.wage_due - sunrise(tx.now), None


def resume_wages(tx: Tx, employment: Employment, *, new_mission: bool = False) -> None:
    """Start the pay days again. From tomorrow, unless a pay day is already set."""
    waiting = employment.wage_due is not None or employment.wage_paused is not None
    if employment.wage and (employment.per.span or new_mission) and not waiting:
        employment.wage_due = sunrise(tx.now) + DAY
    follow_employer(tx, employment)


def _next_pay_day(tx: Tx, employment: Employment) -> None:
    span = employment.per.span
    employment.wage_due = sunrise(tx.now) + span if span and employment.wage else None


def pay_wages(tx: Tx, employment: Employment) -> None:
    """Pay a wage that has fallen due, or add it to the arrears."""
    wage, employer, retainer = employment.wage, employment.employer_id, employment.retainer_id
    _next_pay_day(tx, employment)
    if not wage:
        return
    if wage <= tx.purse(employer).total:
        pay(tx, WagesPaid(employment.per), employer, wage, retainer)
        return
    owed = employment.arrears
    tx.log(ArrearsGrew(owed + wage) if owed else WagesMissed(wage), employer, retainer)
    employment.arrears += wage
    if employment.unpaid_since is None:
        employment.unpaid_since = tx.now


def pay_days_missed(reader: Reader, retainer_id: int, since: Time) -> str:
    """How many pay days a retainer has gone without, in words."""
    kinds = WagesMissed.kind, ArrearsGrew.kind
    (missed,) = reader.report(PAY_DAYS_MISSED, retainer_id, *kinds, since).fetchone()
    return count(missed or 1, "pay day")  # a first wage may be booked under an earlier date


def back_wages(reader: Reader) -> list[BackWages]:
    """All wages in arrears.

    A debt of wages outlasts the service, and stays with the employer who ran it up.
    """
    return [
        BackWages(
            row_id, by, to, amount, f"{reader.name(by)} owes {reader.name(to)} {show_gp(amount)}"
        )
        for row_id, by, to, amount in reader.report(EMPLOYMENTS_IN_ARREARS).fetchall()
    ]


def pay_arrears(tx: Tx, employment_id: int) -> None:
    """Pay back wages. As much as the employer's purse allows."""
    employment = _in_arrears(tx, employment_id)
    employer = employment.employer_id
    amount = min(employment.arrears, tx.purse(employer).total)
    if not amount:
        raise Refusal(f"{tx.name(employer)} has no money.")
    pay(tx, ArrearsPaid(), employer, amount, employment.retainer_id)
    employment.arrears -= amount


def write_off_arrears(tx: Tx, employment_id: int) -> None:
    """Forgive back wages."""
    employment = _in_arrears(tx, employment_id)
    tx.log(ArrearsWrittenOff(employment.arrears), employment.employer_id, employment.retainer_id)
    employment.arrears = 0


def _in_arrears(tx: Tx, employment_id: int) -> Employment:
    employment = tx.get(Employment, employment_id)
    if not employment.arrears:
        raise Refusal(f"{tx.name(employment.retainer_id)} is owed nothing.")
    return employment


def set_terms(tx: Tx, retainer_id: int, terms: Terms) -> None:
    """Change a retainer's terms. What has been paid for stays paid for."""
    employment = in_service(tx, retainer_id)
    was = employment.terms.pay
    employment.agree(checked_terms(terms))
    resume_wages(tx, employment, new_mission=terms.pay != was)
    if terms.pay != was:
        tx.log(WageChanged(terms.pay), retainer_id)
    else:
        tx.say(f"{tx.name(retainer_id)}'s terms are changed")


def set_keep(tx: Tx, retainer_id: int, living: Living | None) -> None:
    """Set who pays a retainer's upkeep.

    The employer pays for that standard of living. With None, the retainer finds their own.
    """
    employment, person = in_service(tx, retainer_id), tx.person(retainer_id)
    changed, employment.kept = employment.kept != bool(living), bool(living)
    person.living = living or Living.STANDARD
    if not living:
        person.living_paid = Living.STANDARD
    if changed:
        schedule_upkeep(tx, person, person.status)
    how = f"keeps {person.name} in {living} living" if living else f"stops keeping {person.name}"
    tx.say(f"{tx.name(employment.employer_id)} {how}")
