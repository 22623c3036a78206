"""Events read back as lines of the chronicle."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from companion.campaign.core.events import Event, EventContext, event_types
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import When
from companion.rules.core.calendar import Time, show_day
from companion.rules.core.dice import Roll
from companion.rules.core.reasons import Modifier
from companion.store.core.chronicle import (
    ENTRIES,
    EVENTS,
    EVENTS_CAUSED_BY,
    MENTIONS,
    PERSON_EVENTS,
    PERSON_EVENTS_LATELY,
    ROLLS,
    SESSION_EVENTS,
    EventRow,
)
from companion.store.core.ledger import Account, AccountKind, Move
from companion.store.core.row import Report, as_list
from companion.store.journal.sessions import GameSession


@dataclass(frozen=True)
class ChronicleLine:
    """One event as it is read, in words and with all that it moved and rolled."""

    id: int
    at: Time
    day: str
    words: str
    event: Event
    context: EventContext
    in_play: bool
    struck: bool  # corrected later

    @property
    def certain(self) -> bool:
        """Whether it would be the same on any dice, and so can be told in a preview."""
        return not (self.context.rolls or self.event.by_chance)

    @property
    def dice(self) -> str:
        return "; ".join(map(str, self.context.rolls))


def lines(reader: Reader, event_ids: Sequence[int]) -> list[ChronicleLine]:
    """Read events as lines.

    Those events in the order given, less any that this audience may not see.
    """
    wanted = as_list(event_ids)

    def by_event(report: Report) -> defaultdict[int, list[Any]]:
        found = defaultdict(list)
        for event_id, *row in reader.report(report, wanted):
            found[event_id].append(row)
        return found

    mentions, entries, throws = by_event(MENTIONS), by_event(ENTRIES), by_event(ROLLS)
    events = reader.report(EVENTS, wanted, reader.for_referee).fetchall()
    types = event_types(reader)
    name, day_of = cache(reader.name), cache(partial(show_day, rules=reader.rules))
    told = {}
    for event_id, kind, at, payload, in_play, struck_by in events:
        event = types[kind](**json.loads(payload))
        context = EventContext(
            people=tuple(person_id for (person_id,) in mentions[event_id]),
            moves=tuple(
                Move(Account(o, AccountKind(k), ref), n) for o, k, ref, n in entries[event_id]
            ),
            rolls=tuple(_roll(*throw) for throw in throws[event_id]),
            rules=reader.rules,
            name=name,
        )
        day, words = day_of(at), event.words(context)
        told[event_id] = ChronicleLine(
            event_id, at, day, words, event, context, in_play, bool(struck_by)
        )
    return [told[event_id] for event_id in event_ids if event_id in told]


def _roll(dice: str, faces: str, natural: int, modifiers: str) -> Roll:
    reasons = tuple(Modifier(*modifier) for modifier in json.loads(modifiers))
    return Roll(dice, tuple(json.loads(faces)), natural, reasons)


def caused_by(
    reader: Reader, event_id: int | None, kind: type[Event] = Event
) -> list[ChronicleLine]:
    """What followed from an event and has not been corrected, in the order of booking."""
    found = lines(reader, [one for (one,) in reader.report(EVENTS_CAUSED_BY, event_id)])
    return [line for line in found if isinstance(line.event, kind)]


def session_events(reader: Reader, session_id: int | None, *, play: bool = True) -> list[int]:
    """The ids of the events of one session.

    A session and the downtime after it, in date order. None is the time before the first.
    Without `play`, only the downtime.
    """
    return [row[0] for row in reader.report(SESSION_EVENTS, session_id, reader.for_referee, play)]


def history(reader: Reader, person_id: int) -> list[int]:
    """The ids of a person's events, corrected ones too, the latest date first."""
    return [row[0] for row in reader.report(PERSON_EVENTS, person_id, reader.for_referee)]


def lately(reader: Reader, person_id: int, most: int) -> list[int]:
    """The ids of the last few events booked for a person that still stand."""
    found = reader.report(PERSON_EVENTS_LATELY, person_id, reader.for_referee, most)
    return [row[0] for row in found]


def session_number(reader: Reader, session_id: int | None) -> int:
    """A session's number. 0 for the time before the first."""
    return reader.get(GameSession, session_id).number if session_id else 0


def when_booked(reader: Reader, event_id: int) -> When:
    """The date and session that an event was booked under."""
    event = reader.get(EventRow, event_id)
    return When(event.at, event.session_id, event.in_play)
