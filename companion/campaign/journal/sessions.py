"""Starting, recording and reading sessions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple, TypedDict, Unpack

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.clock import LONGEST_ADVANCE, advance
from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.links import keep_links, readable
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Action, Tx, When
from companion.campaign.journal import sessions
from companion.campaign.journal.attendance import broke_off, set_out
from companion.campaign.party.rolling import hit_points_for_session
from companion.campaign.party.whereabouts import Died, change_status
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time
from companion.rules.core.words import tidy_name, tidy_note
from companion.rules.party.whereabouts import Status
from companion.store.core.chronicle import SESSION_EVENTS_OF_KIND
from companion.store.journal.sessions import (
    LAST_PLAYED,
    LATEST_SESSION,
    PEOPLE_IN_EVENTS_OF_PLAY,
    SESSION_BEFORE,
    SESSION_NUMBERED,
    SESSION_NUMBERS,
    SESSION_TEXTS,
    WHO_CAME,
    GameSession,
)
from companion.store.party import Person


class Follower(NamedTuple):
    """Someone who goes along with a character unless left behind."""

    id: int
    name: str
    leader_id: int
    share: Fraction


FOLLOWERS: Hook[Callable[[Reader], Iterable[Follower]]] = Hook()
# Called as a session closes, with those who took part and lived, before they come home.
ON_CLOSE: Hook[Callable[[Tx, GameSession, Sequence[Person]], None]] = Hook()


@dataclass(frozen=True)
class SessionReport:
    """A session as the referee tells it afterwards. A `second_party` leaves the clock alone."""

    people: Sequence[int]
    played_on: date
    days_out: int = 1
    came_back: bool = True
    days_in_town: int = 0
    second_party: bool = False
    title: str = ""
    notes: str = ""
    referee_notes: str = ""


@dataclass(frozen=True)
class SessionPage:
    """A session as it is read. Players get no `referee_notes`."""

    id: int
    number: int
    title: str
    played_on: date
    began: Time
    ended: Time | None
    came_back: bool
    people: tuple[int, ...]
    notes: str
    referee_notes: str | None

    @property
    def heading(self) -> str:
        return f"Session {self.number}" + (self.title and f": {self.title}")

    @property
    def during(self) -> When:
        """For adding to this session afterwards."""
        return When(self.began if self.ended is None else self.ended, self.id, in_play=True)


class SessionNotes(TypedDict, total=False):
    """The parts of a session's write-up that can be changed."""

    title: str
    played_on: date
    notes: str
    referee_notes: str


@dataclass(frozen=True)
class SetOut(Event, kind="set_out", section=Section.BOOKS):
    number: int

    def words(self, context: EventContext) -> str:
        return f"Session {self.number} begins"


def still_out(reader: Reader) -> list[int]:
    """Those whose second party has not come back yet."""
    return [person.id for person in reader.rows(Person, "back_at IS NOT NULL")]


def followers(reader: Reader) -> list[Follower]:
    """Everyone who goes along with a character."""
    return [follower for source in reader.subscribers(FOLLOWERS) for follower in source(reader)]


def numbers(reader: Reader) -> dict[int, int]:
    """Each session's number by its id, the latest first."""
    return dict(reader.report(SESSION_NUMBERS))


def session_page(reader: Reader, session_id: int) -> SessionPage:
    """The session with that id."""
    row = reader.get(GameSession, session_id)
    came = reader.report(WHO_CAME, session_id)
    return SessionPage(
        id=row.id,
        number=row.number,
        title=row.title,
        played_on=row.played_on,
        began=row.began,
        ended=row.ended,
        came_back=row.came_back,
        people=tuple(person_id for (person_id,) in came),
        notes=readable(reader, row.notes),
        referee_notes=reader.secret(row.referee_notes),
    )


@cached
def find_session(reader: Reader, number: int | None = None) -> SessionPage | None:
    """The session with that number, or else the latest."""
    report, values = (LATEST_SESSION, ()) if number is None else (SESSION_NUMBERED, (number,))
    found = reader.report(report, *values).fetchone()
    return session_page(reader, found[0]) if found else None


def previous(reader: Reader, session_id: int) -> int | None:
    """The id of the session before that one.

    Numbers may skip, where sessions were kept elsewhere.
    """
    found: int | None = reader.report(SESSION_BEFORE, session_id).fetchone()[0]
    return found


def after(reader: Reader, session_id: int) -> Iterator[SessionPage]:
    """The sessions after that one, in order."""
    later = sorted(one for one in numbers(reader) if one > session_id)
    return (session_page(reader, one) for one in later)


def next_number(reader: Reader) -> int:
    """The number that the next session will have."""
    latest = find_session(reader)
    return max(latest.number + 1 if latest else 1, reader.info.first_session)


def under_way(reader: Reader) -> SessionPage | None:
    """The session that has been started and not yet recorded, if there is one."""
    latest = find_session(reader)
    return latest if latest and latest.ended is None else None


def last_played(reader: Reader, person_id: int) -> int | None:
    """The last session that someone took part in. That session's number."""
    found = reader.report(LAST_PLAYED, person_id).fetchone()
    return found[0] if found else None


def beginning(reader: Reader, session_id: int) -> ChronicleLine:
    """The line of the chronicle that stands for the session itself."""
    return chronicle.lines(
        reader, reader.report(SESSION_EVENTS_OF_KIND, session_id, SetOut.kind).fetchone()
    )[0]


def fallen_in(reader: Reader, session_id: int) -> list[int]:
    """Who died during a session."""
    return [
        person_id for (person_id,) in reader.report(PEOPLE_IN_EVENTS_OF_PLAY, session_id, Died.kind)
    ]


def start_session(
    tx: Tx, people: Sequence[int], played_on: date, *, second_party: bool = False
) -> int:
    """Start a session.

    At the table: hit points are rolled now, and `record_session` finishes it.
    """
    if under_way(tx):
        raise Refusal("A session is already under way.")
    with tx.dated(None):
        session = _open(tx, played_on)
        set_out(tx, session, people, second_party)
        for person_id in people:
            hit_points_for_session(tx, person_id)
    return session.id


def record_session(
    tx: Tx,
    report: SessionReport,
    during: Iterable[Action[object]] = (),
    after: Iterable[Action[object]] = (),
) -> int:
    """Record a session, and return its id.

    Books the days out, what happened `during` them, the days in town, then what came `after`.
    """
    if not (0 <= report.days_out <= LONGEST_ADVANCE and report.days_in_town >= 0):
        raise Refusal(f"Days out and in town are from 0 to {LONGEST_ADVANCE:,}.")
    if report.days_in_town and (report.second_party or not report.came_back):
        raise Refusal("There are days in town only once the party is back and the clock has moved.")
    with tx.dated(None):
        started = under_way(tx)
        session = tx.get(GameSession, started.id) if started else _open(tx, report.played_on)
        write_up(
            tx,
            session.id,
            title=report.title,
            played_on=report.played_on,
            notes=report.notes,
            referee_notes=report.referee_notes,
        )
        party = set_out(tx, session, report.people, report.second_party)

        session.began = max(session.began, broke_off(tx, session))
        end = max(tx.now, session.began + report.days_out * DAY)
        if not report.second_party:
            advance(tx, end - tx.now)
        with tx.dated(When(end, session.id, in_play=True)):
            for action in during:
                action(tx)
            session.ended, session.came_back = end, report.came_back
            for close in tx.subscribers(ON_CLOSE):
                close(tx, session, [p for p in party if p.status is not Status.DEAD])

        for person in party if report.came_back else ():
            if person.status is Status.ADVENTURING and end > tx.now:
                person.back_at = end
            elif person.status is Status.ADVENTURING:
                change_status(tx, person, Status.IN_TOWN)
        advance(tx, report.days_in_town * DAY)
        for action in after:
            action(tx)
    tx.say(f"Session {session.number} is recorded")
    return session.id


def _open(tx: Tx, played_on: date) -> GameSession:
    session = tx.add(GameSession(number=next_number(tx), played_on=played_on, began=tx.now))
    tx.log(SetOut(session.number))
    return session


def write_up(tx: Tx, session_id: int, **notes: Unpack[SessionNotes]) -> None:
    """Change a session's title, date or notes."""
    session = tx.get(GameSession, session_id)
    title = tidy_name(notes.get("title", session.title), "A session", optional=True)
    keep_links(tx, session.title, title)
    session.title = title
    session.played_on = notes.get("played_on", session.played_on)
    session.notes = tidy_note(notes.get("notes", session.notes))
    session.referee_notes = tidy_note(notes.get("referee_notes", session.referee_notes))
    tx.say(f"Session {session.number} is written up")


def session_due(reader: Reader, by: Time) -> Iterator[Due]:
    """A session that is under way, for the Due list."""
    if session := under_way(reader):
        yield Due(session.began, f"Session {session.number} is under way", Place("record"))


def find_sessions(reader: Reader) -> Iterator[Findable]:
    """Sessions, for search. The latest first."""
    return reversed(reader.digests(GameSession, SESSION_TEXTS, _findable))


def _findable(
    reader: Reader, session_id: int, number: int, title: str, notes: str, secrets: str
) -> Findable:
    place, numbered = Place("journal", "sessions", session_id), f"Session {number}"
    text = f"{reader.prose(notes)} {reader.secret(secrets) or ''}"
    aliases = (numbered, f"{numbered}: {title}")
    return Findable(title or numbered, numbered, place, text, aliases, number)


def is_latest(reader: Reader, session: SessionPage) -> bool:
    """Whether that is the latest session.

    Only that summary gives today's figures, so that an old one never changes.
    """
    latest = sessions.find_session(reader)
    return latest is not None and latest.id == session.id
