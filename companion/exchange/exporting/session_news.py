"""What a session's report and its full detail both tell."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.campaign.core import chronicle, due
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section
from companion.campaign.core.reader import Reader
from companion.campaign.journal import sessions
from companion.campaign.journal.sessions import SessionPage, is_latest
from companion.campaign.party import experience
from companion.campaign.party.whereabouts import Died
from companion.campaign.retainers.wages import ArrearsGrew
from companion.campaign.treasury import ledger
from companion.exchange.core.document import Bullets
from companion.refusal import Refusal
from companion.rules.core.calendar import days_between, show_date, show_day, sunrise
from companion.rules.core.money import XP, Money, Xp, show_xp, show_xp_change
from companion.rules.core.words import count, listing
from companion.rules.party.classes import level_for
from companion.store.core.ledger import PARTY, AccountKind
from companion.store.party import Role


def reported(reader: Reader, number: int | None) -> SessionPage:
    """The session with that number, or else the latest. Refuses if there is none."""
    session = sessions.find_session(reader, number)
    if session is None:
        raise Refusal(
            "No session is recorded yet." if number is None else f"There is no session {number}."
        )
    return session


def _ended(words: str, *, secret: bool) -> str:
    if words.endswith(("?", "!")):
        return f"{words} (secret)" if secret else words
    return f"{words}{' (secret)' if secret else ''}."


def sentence(line: ChronicleLine) -> str:
    """A line's words with their full stop, marked if they are secret."""
    return _ended(line.words, secret=line.event.secret)


def standing_lines(
    reader: Reader, session_id: int | None, *, play: bool = True
) -> list[ChronicleLine]:
    """What is news: neither corrected since, nor the entering of someone long dead."""
    lines = chronicle.lines(reader, chronicle.session_events(reader, session_id, play=play))
    buried = {
        line.context.people[0]: line.id
        for line in lines
        if isinstance(line.event, Died) and line.event.before_the_books
    }
    return [
        line
        for line in lines
        if not line.struck and all(line.id > buried.get(one, 0) for one in line.context.people)
    ]


def arrears(lines: Sequence[ChronicleLine]) -> list[ChronicleLine]:
    """What each run of missed pay days came to. Only its first is told as it happens."""
    grown = {line.context.people: line for line in lines if isinstance(line.event, ArrearsGrew)}
    return list(grown.values())


def subtitle(reader: Reader, session: SessionPage) -> str:
    """The campaign and the dates, for under a session's title."""
    end = session.during.at
    days = show_date(end, reader.rules)
    if days_between(session.began, end):
        days = f"{show_day(session.began, reader.rules)} to {days}"
    played = f"played {session.played_on.day} {session.played_on:%B %Y}"
    return " · ".join(
        [reader.info.name, days, played] + (["referee's copy"] if reader.for_referee else [])
    )


def opening(reader: Reader, session: SessionPage, lines: Sequence[ChronicleLine]) -> str:
    """Who went, for how long, and who came home."""
    people = [reader.person(person_id) for person_id in session.people]
    heroes = [p.name + (p.player and f" ({p.player})") for p in people if p.role is Role.CHARACTER]
    hirelings = [p.name for p in people if p.role is not Role.CHARACTER]
    company = listing(heroes or hirelings)
    if heroes and hirelings:
        company += f", with {listing(hirelings)},"
    if session.ended is None:
        return f"{company} set out."
    fallen = [line.context.who for line in lines if isinstance(line.event, Died) and line.in_play]
    days = days_between(session.began, session.ended)
    went = f"{company} went out for {count(days, 'day') if days else 'a few hours'}."
    if len(fallen) >= len(people):
        return f"{went} Nobody came back."
    if not session.came_back:
        return f"{went} {listing(fallen) + ' fell. ' if fallen else ''}The adventure goes on."
    return f"{went} {listing(fallen) + ' did not come home.' if fallen else 'Everyone came home.'}"


class Tally(NamedTuple):
    """What one person spent and earned."""

    spent: Money = 0
    earned: Xp = 0
    by_spending: Xp = 0  # the part of what was earned


def tallies(lines: Sequence[ChronicleLine]) -> dict[int, Tally]:
    """What each person spent and earned. Gifts, estates and opening balances are neither."""
    totals: dict[int, Tally] = {}
    for line in lines:
        context = line.context
        gift = not context.paid_out and sum(context.money(o) for o in {PARTY, *context.people}) == 0
        aside = line.event.section in (Section.ARRIVALS, Section.DEATHS)
        for person in () if aside else context.people:
            earned = context.moved(person, AccountKind.XP, AccountKind.XP_HELD)
            spent = max(0, -context.money(person)) if earned or not gift else 0
            if spent or earned:
                so_far = totals.get(person, Tally())
                totals[person] = Tally(
                    so_far.spent + spent,
                    so_far.earned + earned,
                    so_far.by_spending + (earned if spent else 0),
                )
    return totals


def whole_xp(earned: Xp) -> str:
    """XP that was earned, in words.

    Players read whole points. The fractions are kept, and stand in the ledger.
    """
    return show_xp_change(earned if 0 < earned < XP else earned // XP * XP)


def dated(reader: Reader, one: due.Due) -> str:
    """Something that falls due, after its day, and marked if it is secret."""
    since = "Waiting since " if one.at < sunrise(reader.now) else ""
    return f"{since}{show_day(one.at, reader.rules)}: {_ended(one.words, secret=one.secret)}"


def coming_up(reader: Reader, session: SessionPage) -> Bullets:
    """What falls due, in the latest summary."""
    ahead = due.dues(reader) if is_latest(reader, session) else []
    return Bullets([dated(reader, one) for one in ahead if not one.routine])


def xp_after(reader: Reader, person_id: int, session: SessionPage) -> list[str]:
    """Someone's XP after a session's downtime, and their next level's. Empty with no class."""
    career = experience.active_career(reader, person_id)
    if career is None:
        return []
    later = ledger.xp_after(reader, person_id, career.id, session.number)
    xp = reader.balance(experience.xp_account(career)) - later
    levels = experience.levels_open(reader, career)
    level = level_for(xp, levels)
    return [show_xp(xp), show_xp(levels[level].xp * XP) if level < len(levels) else ""]
