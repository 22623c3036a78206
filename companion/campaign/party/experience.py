"""Earning XP, and the levels that follow."""

from dataclasses import dataclass
from decimal import Decimal

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.money import XP, Money, Xp, show_xp_change
from companion.rules.core.reasons import Reasoned
from companion.rules.core.words import tidy_name
from companion.rules.party import classes
from companion.rules.party.classes import Level
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import xp_for
from companion.store.core.ledger import XP_WORLD, Account, AccountKind, transfer
from companion.store.party import CAREER_IDS, Career, Person

MOST_XP: Xp = 1_000_000_000 * XP


@dataclass(frozen=True)
class LevelChanged(Event, kind="level_changed", section=Section.LEVELS, announced=True):
    was: int
    level: int
    title: str

    def words(self, context: EventContext) -> str:
        verb = "reaches" if self.level > self.was else "falls to"
        return f"{context.who} {verb} level {self.level}: {self.title}"


@dataclass(frozen=True)
class XpAwarded(Event, kind="xp_awarded", section=Section.LEVELS):
    reason: str

    def words(self, context: EventContext) -> str:
        change = context.moved(context.people[0], AccountKind.XP, AccountKind.XP_DEBT)
        amount = show_xp_change(abs(change)).lstrip("+")
        return f"{context.who} {'earns' if change > 0 else 'loses'} {amount}: {self.reason}"


def check_xp(total: Xp, whose: str) -> None:
    """Refuse a total of XP that is out of range."""
    if not 0 <= total <= MOST_XP:
        raise Refusal(f"{whose}'s XP must be from 0 to {MOST_XP // XP:,}.")


def careers(reader: Reader, person_id: int) -> list[Career]:
    """A person's classes. The active one first."""
    return [reader.get(Career, row[0]) for row in reader.report(CAREER_IDS, person_id).fetchall()]


def active_career(reader: Reader, person_id: int) -> Career | None:
    """The class that earns a person's XP, if they have any."""
    return next(iter(careers(reader, person_id)), None)


def xp_account(career: Career) -> Account:
    """The account that holds a career's XP."""
    return Account(career.person_id, AccountKind.XP, career.id)


def xp_debt(reader: Reader, person_id: int) -> Xp:
    """The XP that someone owes for a diverted deposit."""
    return -reader.balance(Account(person_id, AccountKind.XP_DEBT))


def levels_open(reader: Reader, career: Career) -> list[Level]:
    """The levels that a career can reach, given the person's race."""
    return classes.levels_of(
        career.class_key, reader.rules, reader.person(career.person_id).race_key
    )


def level_by_xp(reader: Reader, career: Career) -> int:
    """A career's level before any drain."""
    return classes.level_for(reader.balance(xp_account(career)), levels_open(reader, career))


def xp_percent(reader: Reader, career: Career) -> Reasoned:
    """A career's XP bonus: the referee's own, or else the prime requisite's."""
    if career.xp_percent is not None:
        return Reasoned(career.xp_percent, "per cent, set by the referee")
    return classes.xp_percent(
        career.class_key, reader.person(career.person_id).scores, reader.rules
    )


def earn(
    tx: Tx, event_id: int, person: Person, recovered: Money, multiplier: Decimal = Decimal(1)
) -> Xp:
    """Give XP. XP for that much recovered money. The dead and the classless earn nothing."""
    career = active_career(tx, person.id) if recovered else None
    if career is None or person.status is Status.DEAD:
        return 0
    xp = xp_for(recovered, xp_percent(tx, career).value, multiplier)
    change_xp(tx, event_id, career, xp)
    return xp


def change_xp(tx: Tx, event_id: int, career: Career, xp: Xp) -> None:
    """Add XP to a career, or take it away.

    New XP pays any debt first. A threshold crossed either way is announced.
    """
    repaid = min(max(xp, 0), xp_debt(tx, career.person_id))
    levels, before = levels_open(tx, career), tx.balance(xp_account(career))
    tx.post(
        event_id,
        transfer(XP_WORLD, Account(career.person_id, AccountKind.XP_DEBT), repaid)
        + transfer(XP_WORLD, xp_account(career), xp - repaid),
    )
    was, level = (classes.level_for(total, levels) for total in (before, before + xp - repaid))
    if level != was:
        tx.log(LevelChanged(was, level, levels[level - 1].title), career.person_id, cause=event_id)


def award_xp(tx: Tx, person_id: int, xp: Xp, reason: str) -> None:
    """Award XP. By hand, with no percentage. A negative award removes XP."""
    person, career = tx.person(person_id), active_career(tx, person_id)
    if career is None:
        raise Refusal(f"{person.name} has no class, and so no XP.")
    if not 0 < abs(xp) <= MOST_XP:
        raise Refusal(f"An award is more than nothing and at most {MOST_XP // XP:,} XP.")
    if not reason.strip():
        raise Refusal("Give a reason for the award.")
    tx.require(xp < 0 or person.status is not Status.DEAD, "The dead earn nothing.")
    change_xp(tx, tx.log(XpAwarded(tidy_name(reason, "A reason")), person_id), career, xp)
