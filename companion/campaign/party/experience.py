"""Earning XP, and the levels that follow."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from companion.campaign.core.chronicle import session_number
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.money import XP, Money, Xp, show_xp, show_xp_amount, show_xp_change
from companion.rules.core.reasons import Reasoned
from companion.rules.core.words import tidy_name
from companion.rules.party import classes
from companion.rules.party.advancement import (
    LEVELS_AT_ONCE,
    RETAINERS_GAIN,
    XP_CREDITED,
    XpShare,
    ceiling_from,
)
from companion.rules.party.classes import Level
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import xp_for
from companion.store.core.ledger import XP_WORLD, Account, AccountKind, transfer
from companion.store.party import (
    CAREER_IDS,
    LEVEL_EVENTS,
    XP_IN_LATER_SESSIONS,
    Career,
    Person,
    Role,
)

MOST_XP: Xp = 1_000_000_000 * XP

# Called with someone whose level is about to change.
BEFORE_NEW_LEVEL: Hook[Callable[[Tx, Person], None]] = Hook()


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


@dataclass(frozen=True)
class XpCredited(Event, kind="xp_credited", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        brought = -context.moved(context.people[0], AccountKind.XP_HELD)
        return f"{context.who} brings home {show_xp_amount(brought)}"


@dataclass(frozen=True)
class XpStopped(Event, kind="xp_stopped", section=Section.LEVELS, announced=True):
    at: Xp
    lost: Xp

    def words(self, context: EventContext) -> str:
        stops = f"{context.who} stops at {show_xp(self.at)} XP, short of a second new level"
        return f"{stops}, and forgoes {show_xp_amount(self.lost)}"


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


def held_account(career: Career) -> Account:
    """The account that holds what a career has earned on an adventure, until coming home."""
    return Account(career.person_id, AccountKind.XP_HELD, career.id)


def balance_then(tx: Tx, account: Account) -> Xp:
    """What an account held at the close of the session that is being booked under."""
    number = session_number(tx, tx.when.session_id)
    later: Xp = tx.report(XP_IN_LATER_SESSIONS, number, *account).fetchone()[0]
    return tx.balance(account) - later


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
    return gain(tx, event_id, career, xp)


def shares_of_xp(
    reader: Reader, whole: Xp, people: Iterable[int], outsiders: int = 0
) -> dict[int, XpShare]:
    """Each person's part of what they earn together. The dead and the classless have none."""
    living = (p for p in map(reader.person, people) if p.status is not Status.DEAD)
    earners = [(p, career) for p in living if (career := active_career(reader, p.id))]
    halves = reader.rules[RETAINERS_GAIN] == "half"
    return {
        person.id: XpShare(
            whole,
            len(earners) + outsiders,
            xp_percent(reader, career).value,
            halved=halves and person.role is Role.RETAINER,
        )
        for person, career in earners
    }


def earn_shares(tx: Tx, event_id: int, shares: dict[int, XpShare]) -> None:
    """Give each person their part of what they earned together."""
    for person_id, share in shares.items():
        gain(tx, event_id, careers(tx, person_id)[0], share.xp)


def gain(tx: Tx, event_id: int, career: Career, xp: Xp) -> Xp:
    """Add XP that was earned in play, as far and as soon as the rules allow. Returns how much."""
    ceiling = _ceiling(tx, career) if xp and tx.rules[LEVELS_AT_ONCE] == "one" else None
    lost = 0
    if ceiling is not None:
        had = balance_then(tx, xp_account(career)) + balance_then(tx, held_account(career))
        lost = min(xp, had + xp - xp_debt(tx, career.person_id) - ceiling)
        xp -= max(lost, 0)
    is_out = tx.person(career.person_id).status is Status.ADVENTURING
    if is_out and tx.rules[XP_CREDITED] == "at_home":
        tx.post(event_id, transfer(XP_WORLD, held_account(career), xp))
    else:
        change_xp(tx, event_id, career, xp)
    if ceiling is not None and lost > 0:
        tx.log(XpStopped(ceiling, lost), career.person_id, cause=event_id)
    return xp


def _ceiling(tx: Tx, career: Career) -> Xp | None:
    """The most XP that a career may have before the next session."""
    this = session_number(tx, tx.when.session_id)
    changes = tx.report(LEVEL_EVENTS, *[LevelChanged.kind] * 3, career.person_id).fetchall()
    since = (json.loads(payload)["was"] for *_, number, _, payload in changes if number >= this)
    levels = levels_open(tx, career)
    now = classes.level_for(balance_then(tx, xp_account(career)), levels)
    began = next(since, now)
    # Only the referee's own hand takes anyone two levels up, and they go on from there.
    return ceiling_from(began if now - 1 <= began <= now else now, levels)


def credit_held_xp(tx: Tx, person: Person, was: Status | None) -> None:
    """Credit someone who has come home, or been raised, with what they earned while out."""
    out = (Status.ADVENTURING, Status.DEAD)
    for career in careers(tx, person.id) if was in out and person.status not in out else ():
        if held := tx.balance(held_account(career)):
            moves = transfer(held_account(career), XP_WORLD, held)
            change_xp(tx, tx.log(XpCredited(), person.id, moves=moves), career, held)


def held_xp_remarks(reader: Reader, person: Person) -> Iterator[str]:
    """The XP that waits for someone to come home, for the roster."""
    for career in careers(reader, person.id) if person.status is Status.ADVENTURING else ():
        if held := reader.balance(held_account(career)):
            yield f"{show_xp_amount(held)} on coming home"


def change_xp(tx: Tx, event_id: int, career: Career, xp: Xp) -> None:
    """Add XP to a career, or take it away.

    New XP pays any debt first. A threshold crossed either way is announced.
    """
    repaid = min(max(xp, 0), xp_debt(tx, career.person_id))
    levels, before = levels_open(tx, career), tx.balance(xp_account(career))
    was, level = (classes.level_for(total, levels) for total in (before, before + xp - repaid))
    for prepare in tx.subscribers(BEFORE_NEW_LEVEL) if level != was else ():
        prepare(tx, tx.person(career.person_id))
    tx.post(
        event_id,
        transfer(XP_WORLD, Account(career.person_id, AccountKind.XP_DEBT), repaid)
        + transfer(XP_WORLD, xp_account(career), xp - repaid),
    )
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
