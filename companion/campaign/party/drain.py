"""Losing levels to the undead, and winning them back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from companion.campaign.core.chronicle import session_number
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx, When
from companion.campaign.party.experience import (
    balance_then,
    careers,
    change_xp,
    level_by_xp,
    levels_open,
    xp_account,
)
from companion.campaign.party.rolling import reroll_hit_points
from companion.campaign.party.whereabouts import Died, die
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.words import count, tidy_name
from companion.rules.party.advancement import middle_of
from companion.rules.party.classes import level_for
from companion.rules.party.drain import LEVELS_RETURN, MOST_DRAINED
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.party.whereabouts import Status
from companion.store.core.chronicle import EventRow
from companion.store.core.ledger import AccountKind
from companion.store.journal.sessions import GameSession
from companion.store.party import LEVEL_EVENTS, SESSIONS_SURVIVED, XP_GAINED_SINCE, Person

UNDEATH = "drained of life, to rise as one of the undead"


@dataclass(frozen=True)
class Drained(Event, kind="drained", section=Section.LEVELS, announced=True):
    levels: int
    by: str
    left: int = 0  # told only when it is booked as it happens
    for_good: bool = False  # it took XP, and so no levels are lacking

    def words(self, context: EventContext) -> str:
        lost = (
            f"{context.who} loses {count(self.levels, 'level')} to {self.by or 'a draining touch'}"
        )
        return lost + (f", and plays at level {self.left}" if self.left else "")


@dataclass(frozen=True)
class LevelRegained(Event, kind="level_regained", section=Section.LEVELS, announced=True):
    def words(self, context: EventContext) -> str:
        return f"{context.who} regains a drained level"


@dataclass(frozen=True)
class LevelsRestored(Event, kind="levels_restored", section=Section.LEVELS):
    levels: int
    how: str

    def words(self, context: EventContext) -> str:
        restored = f"{context.who} has {count(self.levels, 'drained level')} restored"
        return restored + (self.how and f": {self.how}")


class _LevelEvent(NamedTuple):
    """An event that changed how many levels someone lacks."""

    event_id: int
    kind: str
    at: Time
    session: int  # its number, or 0 before the first
    in_play: bool
    change: int


def full_level(reader: Reader, person_id: int) -> int:
    """How many levels there are to lose: an elf's better class, or a beast's hit dice."""
    levels = [level_by_xp(reader, career) for career in careers(reader, person_id)]
    return max(levels, default=ceil(read_hit_dice(reader.person(person_id).hit_dice or "1").dice))


def drain(
    tx: Tx,
    person_id: int,
    levels: int = 1,
    by: str = "",
    *,
    typed: int | None = None,
    roll: bool = True,
) -> int:
    """Drain levels.

    Returns the event. At level 0 they die; else, with `roll`, hit points are rolled anew.
    """
    person = tx.person(person_id)
    if not 1 <= levels <= MOST_DRAINED:
        raise Refusal(f"A drain takes from 1 to {MOST_DRAINED} levels.")
    if person.status is Status.DEAD:
        raise Refusal(f"{person.name} is dead.")
    event_id, fatal = book_drain(tx, person, levels, by)
    if roll and not fatal:
        reroll_hit_points(tx, person_id, typed)
    return event_id


def book_drain(
    tx: Tx, person: Person, levels: int, by: str, in_place_of: int = 0
) -> tuple[int, bool]:
    """Book a drain, with no roll.

    Returns the event, and whether it kills. Sessions played since its date give levels back.

    A correction gives the levels of the drain that it has just struck out, as `in_place_of`.
    """
    if tx.rules[LEVELS_RETURN] == "never" and careers(tx, person.id):
        return _drain_for_good(tx, person, levels, tidy_name(by, "A foe", optional=True))
    when, full, change = tx.when, full_level(tx, person.id), levels - in_place_of
    number = session_number(tx, when.session_id)
    moment = (number, not when.in_play)
    since = sum(m.change for m in _marks(tx, person.id) if (m.session, not m.in_play) > moment)
    left = full - (person.drained - since) - change
    as_it_happens = when.at >= tx.now and len(careers(tx, person.id)) == 1
    drained = Drained(levels, tidy_name(by, "A foe", optional=True), max(left, 0) * as_it_happens)
    event_id = tx.log(drained, person.id)
    if left > 0:
        recount_drain(tx, person, number, event_id, change)
    else:
        person.drained = max(0, person.drained + change)
    fatal = left <= 0 or person.drained >= full
    if fatal and person.status is not Status.DEAD:
        tx.get(EventRow, die(tx, person.id, UNDEATH)).cause_id = event_id
    return event_id, fatal


def _drain_for_good(tx: Tx, person: Person, levels: int, by: str) -> tuple[int, bool]:
    """Take each class down to the middle of a lower level, by its XP at the time."""
    event_id, fatal = tx.log(Drained(levels, by, for_good=True), person.id), True
    for career in careers(tx, person.id):
        table, had = levels_open(tx, career), balance_then(tx, xp_account(career))
        left = level_for(had, table) - levels
        fatal = fatal and left <= person.drained
        lost = had - (middle_of(left, table) if left > 0 else 0)
        change_xp(tx, event_id, career, -min(lost, tx.balance(xp_account(career))))
    if fatal and person.status is not Status.DEAD:
        tx.get(EventRow, die(tx, person.id, UNDEATH)).cause_id = event_id
    return event_id, fatal


def restore_levels(tx: Tx, person_id: int, levels: int, how: str = "") -> None:
    """Give drained levels back. By a spell or a miracle, without waiting for them."""
    person = tx.person(person_id)
    if not 1 <= levels <= person.drained:
        raise Refusal(f"{person.name} lacks {count(person.drained, 'level')}.")
    person.drained -= levels
    tx.log(LevelsRestored(levels, tidy_name(how, "A cure", optional=True)), person_id)


def regain_levels(tx: Tx, session: GameSession, survivors: Sequence[Person]) -> None:
    """Give back a level to each drained survivor of a session."""
    for person in survivors:
        if person.drained:
            recount_drain(tx, person, session.number)


def recount_drain(
    tx: Tx, person: Person, since: int, cause: int | None = None, change: int = 0
) -> None:
    """Book the levels that return from session `since` on, and strike out any that do not.

    `change` is what the event `cause` has just done to the levels that they lack.
    """
    every = _marks(tx, person.id)
    marks = [mark for mark in every if mark.session >= since]
    survived = _survived(tx, person.id, since)
    lacking = max(0, person.drained + change - sum(mark.change for mark in marks))
    for number in sorted({*survived, *(mark.session for mark in marks)}):
        here = [mark for mark in marks if mark.session == number]
        booked = next((mark for mark in here if mark.kind == LevelRegained.kind), None)
        others = [mark for mark in here if mark is not booked]
        at_close = max(0, lacking + sum(mark.change for mark in others if mark.in_play))
        owed = bool(lacking and at_close) and number in survived
        if booked and not owed:
            tx.get(EventRow, booked.event_id).struck_by = cause
        elif owed and not booked and (owed := _has_earned(tx, person.id, number, every)):
            with tx.dated(survived[number]):
                tx.log(LevelRegained(), person.id)
        lacking = max(0, at_close - owed + sum(m.change for m in others if not m.in_play))
    person.drained = lacking


def _marks(reader: Reader, person_id: int) -> list[_LevelEvent]:
    rows = reader.report(
        LEVEL_EVENTS, Drained.kind, LevelRegained.kind, LevelsRestored.kind, person_id
    )
    marks = []
    for event_id, kind, at, number, in_play, payload in rows:
        told = json.loads(payload)
        if told.get("for_good"):
            continue
        levels = told.get("levels", 1)
        change = levels if kind == Drained.kind else -levels
        marks.append(_LevelEvent(event_id, kind, at, number, bool(in_play), change))
    return marks


def _survived(reader: Reader, person_id: int, since: int) -> dict[int, When]:
    """The close of each session that they played and lived through, by its number."""
    rows = reader.report(SESSIONS_SURVIVED, since=since, person=person_id, died=Died.kind)
    return {number: When(ended, session_id, True) for number, ended, session_id in rows}


def _has_earned(reader: Reader, person_id: int, number: int, marks: Sequence[_LevelEvent]) -> bool:
    """Whether a level may return in that session.

    Talysman's way asks for XP gained since both the drain and the last session they played.
    """
    if reader.rules[LEVELS_RETURN] != "xp":
        return reader.rules[LEVELS_RETURN] == "session"
    lacking, struck_at = 0, 0
    for mark in (mark for mark in marks if mark.session < number):
        struck_at, lacking = struck_at if lacking > 0 else mark.at, lacking + mark.change
    values = {"person": person_id, "number": number, "at": struck_at}
    found = reader.report(
        XP_GAINED_SINCE, **values | {"xp": AccountKind.XP, "debt": AccountKind.XP_DEBT}
    )
    return found.fetchone() is not None
