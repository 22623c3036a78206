"""The session summary: a report that players should enjoy reading."""

from collections.abc import Iterator, Sequence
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
from companion.campaign.treasury.hoards import HoardSplit
from companion.exchange.core.document import Block, Bullets, Document, Figures, Prose, part
from companion.exchange.core.markup import written
from companion.exchange.holy_water import vials_part
from companion.exchange.retainers import loyalty_part
from companion.exchange.treasury.summary import savings_part
from companion.refusal import Refusal
from companion.rules.core.calendar import days_between, show_date, show_day
from companion.rules.core.money import XP, Money, Xp, show_gp, show_xp, show_xp_change
from companion.rules.core.words import count, listing
from companion.rules.party.classes import level_for
from companion.store.core.ledger import PARTY, AccountKind
from companion.store.party import Role

# What subjects add at the end, in order. Each minds `reader.audience`.
SUMMARY_PARTS = (savings_part, vials_part, loyalty_part)

_LAID_OUT = (
    Section.DEEDS,
    Section.TREASURE,
    Section.SPENDING,
    Section.UPKEEP,
    Section.ROLLS,
    Section.BOOKS,
)


def summary(reader: Reader, number: int | None = None, *, recap: bool = True) -> Document:
    """The report of a session and its downtime, by default the latest."""
    session = sessions.find_session(reader, number)
    if session is None:
        raise Refusal(
            "No session is recorded yet." if number is None else f"There is no session {number}."
        )
    lines = _standing_lines(reader, session.id)

    def told(section: Section) -> Bullets:
        more = _arrears(lines) if section is Section.RETAINERS else []
        return _bullets([line for line in lines if line.event.section is section] + more)

    blocks: list[Block] = [Prose(_opening(reader, session, lines))]
    blocks += part(Section.DEEDS.value, written(reader, session.notes), told(Section.DEEDS))
    blocks += part(Section.TREASURE.value, *_treasure(reader, lines))
    blocks += part("Spending and experience", _spending(lines), _earnings(reader, session, lines))
    for section in Section:
        if section not in _LAID_OUT:
            blocks += part(section.value, told(section))
    if recap:
        blocks += part("Before this session", _downtime_before(reader, session))
    blocks += part("Coming up", _coming_up(reader, session))
    for extra in SUMMARY_PARTS:
        blocks += extra(reader, session)
    if reader.for_referee:
        blocks += part("Referee's notes", written(reader, session.referee_notes), secret=True)
        blocks += part(Section.BOOKS.value, told(Section.BOOKS), secret=True)
    return Document(session.heading, _subtitle(reader, session), blocks)


def _standing_lines(reader: Reader, session_id: int | None) -> list[ChronicleLine]:
    """What is news: neither corrected since, nor the entering of someone long dead."""
    lines = chronicle.lines(reader, chronicle.session_events(reader, session_id))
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


def _arrears(lines: Sequence[ChronicleLine]) -> list[ChronicleLine]:
    """What each run of missed pay days came to. Only its first is told as it happens."""
    grown = {line.context.people: line for line in lines if isinstance(line.event, ArrearsGrew)}
    return list(grown.values())


def _bullets(lines: Sequence[ChronicleLine]) -> Bullets:
    return Bullets([f"{line.words}{' (secret)' if line.event.secret else ''}." for line in lines])


def _subtitle(reader: Reader, session: SessionPage) -> str:
    end = session.during.at
    days = show_date(end, reader.rules)
    if days_between(session.began, end):
        days = f"{show_day(session.began, reader.rules)} to {days}"
    played = f"played {session.played_on.day} {session.played_on:%B %Y}"
    return " · ".join(
        [reader.info.name, days, played] + (["referee's copy"] if reader.for_referee else [])
    )


def _opening(reader: Reader, session: SessionPage, lines: Sequence[ChronicleLine]) -> str:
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


def _treasure(reader: Reader, lines: Sequence[ChronicleLine]) -> Iterator[Block]:
    others = []
    for line in lines:
        if isinstance(hoard := line.event, HoardSplit):
            paid = [
                (reader.name(owner), line.context.money(owner)) for owner in line.context.people
            ]
            paid += [*hoard.outsiders, (reader.name(PARTY), line.context.money(PARTY))]
            yield Prose(f"{hoard.name or 'The haul'}: {listing(hoard.finds)}.")
            yield Figures(["Who", "Share"], [[name, show_gp(got)] for name, got in paid if got])
        elif line.event.section is Section.TREASURE:
            others.append(line)
    yield _bullets(others)


def _spending(lines: Sequence[ChronicleLine]) -> Bullets:
    """The lines of spending. Each person's together, since a player looks for their own."""
    theirs: dict[str, list[ChronicleLine]] = {}
    for line in lines:
        if line.event.section is Section.SPENDING:
            theirs.setdefault(line.context.who, []).append(line)
    return _bullets([line for one in theirs.values() for line in one])


class _Tally(NamedTuple):
    spent: Money = 0
    earned: Xp = 0
    by_spending: Xp = 0  # the part of what was earned


def _totals(lines: Sequence[ChronicleLine]) -> dict[int, _Tally]:
    """What each person spent and earned. Gifts, estates and opening balances are neither."""
    totals: dict[int, _Tally] = {}
    for line in lines:
        context = line.context
        gift = not context.paid_out and sum(context.money(o) for o in {PARTY, *context.people}) == 0
        aside = line.event.section in (Section.ARRIVALS, Section.DEATHS)
        for person in () if aside else context.people:
            earned = context.moved(person, AccountKind.XP, AccountKind.XP_HELD)
            spent = max(0, -context.money(person)) if earned or not gift else 0
            if spent or earned:
                so_far = totals.get(person, _Tally())
                totals[person] = _Tally(
                    so_far.spent + spent,
                    so_far.earned + earned,
                    so_far.by_spending + (earned if spent else 0),
                )
    return totals


def _whole(earned: Xp) -> str:
    """XP that was earned, in words.

    Players read whole points. The fractions are kept, and stand in the ledger.
    """
    return show_xp_change(earned if 0 < earned < XP else earned // XP * XP)


def _earnings(reader: Reader, session: SessionPage, lines: Sequence[ChronicleLine]) -> Figures:
    totals, rows = _totals(lines), []
    for person_id in dict.fromkeys([*session.people, *totals]) if totals else ():
        career = experience.active_career(reader, person_id)
        if career is None:
            continue
        later = ledger.xp_after(reader, person_id, career.id, session.number)
        xp = reader.balance(experience.xp_account(career)) - later
        levels = experience.levels_open(reader, career)
        level = level_for(xp, levels)
        spent, earned, _ = totals.get(person_id, _Tally())
        rows.append(
            [
                reader.name(person_id),
                show_gp(spent) if spent else "",
                _whole(earned) if earned else "",
                show_xp(xp),
                show_xp(levels[level].xp * XP) if level < len(levels) else "",
            ]
        )
    return Figures(["Who", "Spent", "Earned", "Total XP", "Next level at"], rows)


def _downtime_before(reader: Reader, session: SessionPage) -> Bullets:
    """The downtime before a session.

    In brief: much of it arrives after the previous summary has been posted.
    """
    lines = _standing_lines(reader, sessions.previous(reader, session.id))
    downtime = [line for line in lines if not line.in_play]
    spending = [
        f"{reader.name(person)} {_in_brief(tally)}."
        for person, tally in _totals(downtime).items()
        if tally.spent
    ]
    news = _bullets([line for line in downtime if line.event.announced] + _arrears(downtime))
    return Bullets([*spending, *news.items])


def _in_brief(tally: _Tally) -> str:
    words, otherwise = f"spent {show_gp(tally.spent)}", tally.earned - tally.by_spending
    if tally.by_spending > 0:
        words += f", for {_whole(tally.by_spending).lstrip('+')}"
    if otherwise > 0:
        words += f", and earned {_whole(otherwise).lstrip('+')} in other ways"
    return words


def _coming_up(reader: Reader, session: SessionPage) -> Bullets:
    ahead = due.dues(reader) if is_latest(reader, session) else []
    return Bullets([f"{show_day(d.at, reader.rules)}: {d.words}." for d in ahead if not d.routine])
