"""Events read back as lines of the chronicle."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.campaign.books import AMONG, Books
from companion.campaign.happenings import Happening, Scene, kinds
from companion.rules.calendar import Time, show_day
from companion.rules.dice import Roll
from companion.rules.reasons import Modifier
from companion.store.ledger import Account, Kind, Move


@dataclass(frozen=True)
class Line:
    id: int
    at: Time
    day: str
    words: str
    happening: Happening
    scene: Scene
    in_play: bool
    struck: bool  # corrected later

    @property
    def certain(self) -> bool:
        """Whether it would be the same on any dice, and so can be told in a preview."""
        return not (self.scene.rolls or self.happening.by_chance)

    @property
    def dice(self) -> str:
        return "; ".join(map(str, self.scene.rolls))


def lines(books: Books, event_ids: Sequence[int]) -> list[Line]:
    """Those events in the order given, less any that this audience may not see."""
    wanted = json.dumps(list(event_ids))

    def by_event(columns: str, table: str) -> defaultdict[int, list[Any]]:
        found = defaultdict(list)
        query = f"SELECT event_id, {columns} FROM {table} WHERE event_id {AMONG} ORDER BY id"
        for event_id, *row in books.db.execute(query, (wanted,)):
            found[event_id].append(row)
        return found

    mentions = by_event("person_id", "mention")
    entries = by_event("owner, kind, ref, amount", "entry")
    throws = by_event('dice, faces, "natural", modifiers', "throw")
    events = books.db.execute(
        f"SELECT id, kind, at, payload, in_play, struck_by FROM event WHERE id {AMONG}"
        " AND secret <= ?",
        (wanted, books.for_referee),
    ).fetchall()

    name = cache(books.name)
    told = {}
    for event_id, kind, at, payload, in_play, struck_by in events:
        happening = kinds()[kind](**json.loads(payload))
        scene = Scene(
            people=tuple(person_id for (person_id,) in mentions[event_id]),
            moves=tuple(Move(Account(o, Kind(k), ref), n) for o, k, ref, n in entries[event_id]),
            rolls=tuple(_roll(*throw) for throw in throws[event_id]),
            rules=books.rules,
            name=name,
        )
        day, words = show_day(at, books.rules), happening.words(scene)
        told[event_id] = Line(event_id, at, day, words, happening, scene, in_play, bool(struck_by))
    return [told[event_id] for event_id in event_ids if event_id in told]


def _roll(dice: str, faces: str, natural: int, modifiers: str) -> Roll:
    reasons = tuple(Modifier(*modifier) for modifier in json.loads(modifiers))
    return Roll(dice, tuple(json.loads(faces)), natural, reasons)


def caused_by(books: Books, event_id: int | None, kind: type[Happening] = Happening) -> list[Line]:
    """What followed from an event and has not been corrected, in the order of booking."""
    query = "SELECT id FROM event WHERE cause_id = ? AND +struck_by IS NULL ORDER BY id"
    found = lines(books, [one for (one,) in books.db.execute(query, (event_id,))])
    return [line for line in found if isinstance(line.happening, kind)]


def session_events(books: Books, session_id: int | None) -> list[int]:
    """A session and the downtime after it, in date order. None is the time before the first."""
    query = "SELECT id FROM event WHERE session_id IS ? AND secret <= ? ORDER BY at, id"
    return [row[0] for row in books.db.execute(query, (session_id, books.for_referee))]


def history(books: Books, person_id: int, most: int = -1) -> list[int]:
    """A person's events, the latest booked first."""
    query = (
        "SELECT event_id FROM mention JOIN event ON event.id = event_id"
        " WHERE person_id = ? AND secret <= ? ORDER BY event_id DESC LIMIT ?"
    )
    return [row[0] for row in books.db.execute(query, (person_id, books.for_referee, most))]
