"""Advertising for a special kind of hireling: paid weekly, and rolled at each week's end."""

from dataclasses import dataclass
from typing import ClassVar

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.retainers.applicants import roll_applicant
from companion.campaign.treasury.outlets import Outlay, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.calendar import WEEK, show_day, sunrise
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.rules.party.whereabouts import ACTIVE, Status
from companion.rules.retainers.hiring import (
    ADVERTISING_LEAST,
    ADVERTISING_MOST,
    advertising_percent,
)
from companion.store.party import Role
from companion.store.retainers import AdvertisedWeek, Advertisement

ADVERTISING = "advertising"
MOST_WEEKS = 520


def sought(wanted: str) -> str:
    """What an advertisement asks for. For a sentence: "for help (sage)"."""
    return "for help" + (wanted and f" ({wanted})")


@dataclass(frozen=True)
class Advertised(Event, kind="advertised", section=Section.SPENDING):
    outlet: ClassVar[str] = ADVERTISING
    wanted: str

    def words(self, context: EventContext) -> str:
        paid = show_gp(context.paid_out)
        return f"{context.who} spends {paid} on a week's advertising {sought(self.wanted)}"


@dataclass(frozen=True)
class AdvertisingLapsed(
    Event, kind="advertising_lapsed", section=Section.RETAINERS, announced=True
):
    wanted: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} can no longer afford to advertise {sought(self.wanted)}"


@dataclass(frozen=True)
class AdvertisingRolled(Event, kind="advertising_rolled", section=Section.RETAINERS):
    percent: int

    def words(self, context: EventContext) -> str:
        who = "Someone" if context.rolls[0].total <= self.percent else "Nobody"
        return f"{who} answers {context.who}'s advertisement"


def advertise(
    tx: Tx,
    employer_id: int,
    weekly: Money,
    wanted: str = "",
    weeks: int | None = None,
    *,
    ordinary_first: bool = False,
) -> None:
    """Place an advertisement.

    The first week is paid now. With no number of `weeks`, it runs until it is stopped.
    """
    check_amount(weekly)
    employer = tx.person(employer_id)
    if employer.role is not Role.CHARACTER:
        raise Refusal(f"{employer.name} is a retainer, and only a character can advertise.")
    if weeks is not None and not 1 <= weeks <= MOST_WEEKS:
        raise Refusal(f"An advertisement runs for 1 to {MOST_WEEKS} weeks, or until stopped.")
    least, most = tx.rules[ADVERTISING_LEAST], tx.rules[ADVERTISING_MOST]
    tx.require(
        least <= weekly <= most, f"Advertising costs {show_gp(least)} to {show_gp(most)} a week."
    )
    standing = tx.rows(Advertisement, "employer_id = ?", employer_id)
    paid = tx.rows(AdvertisedWeek, "employer_id = ?", employer_id)
    tx.require(
        not standing and all(week.ends <= tx.now for week in paid),
        f"One advertisement at a time: {employer.name}'s is still running.",
    )
    wanted = tidy_name(wanted, "A job", optional=True)
    placed = Advertisement(employer_id=employer_id, wanted=wanted, weekly=weekly, weeks_left=weeks)
    _pay_week(tx, tx.add(placed), ordinary_first=ordinary_first)


def _pay_week(tx: Tx, notice: Advertisement, *, ordinary_first: bool = False) -> None:
    outlay = Outlay(notice.employer_id, ADVERTISING, notice.weekly, ordinary_first=ordinary_first)
    pay_outlay(tx, Advertised(notice.wanted), outlay, save=False)
    notice.payment_due = sunrise(tx.now) + WEEK
    notice.weeks_left = notice.weeks_left and notice.weeks_left - 1
    tx.add(
        AdvertisedWeek(
            employer_id=notice.employer_id,
            wanted=notice.wanted,
            percent=advertising_percent(notice.weekly, tx.rules),
            ends=notice.payment_due,
        )
    )


def renew_advertisement(tx: Tx, notice: Advertisement) -> None:
    """Pay for another week, or end an advertisement that has run out."""
    status = tx.person(notice.employer_id).status
    wanted = notice.weeks_left != 0 and status in (*ACTIVE, Status.AWAY)
    if wanted and status is Status.AWAY:
        notice.payment_due = sunrise(tx.now) + WEEK
    elif wanted and notice.weekly <= tx.purse(notice.employer_id).total:
        _pay_week(tx, notice)
    else:
        if wanted:
            tx.log(AdvertisingLapsed(notice.wanted), notice.employer_id)
        notice.payment_due = None
        tx.delete(notice)


def stop_advertising(tx: Tx, advertisement_id: int) -> None:
    """End an advertisement. A week that is paid for is still rolled."""
    notice = tx.get(Advertisement, advertisement_id)
    tx.say(f"{tx.name(notice.employer_id)} stops advertising")
    tx.delete(notice)


def roll_week(tx: Tx, week_id: int, typed: int | None = None) -> int | None:
    """Roll for a paid week.

    Dated from the day that the week ended. Returns the applicant, if one comes.
    """
    week = tx.get(AdvertisedWeek, week_id)
    tx.require(week.ends <= tx.now, f"That week runs until {show_day(week.ends, tx.rules)}.")
    roll = tx.roll("d100", typed=typed)
    with tx.dated(tx.when._replace(at=min(week.ends, tx.now))):
        tx.log(AdvertisingRolled(week.percent), week.employer_id, rolls=[roll])
        answered = roll.total <= week.percent
        applicant_id = roll_applicant(tx, week.employer_id, week.wanted) if answered else None
    tx.delete(week)
    return applicant_id
