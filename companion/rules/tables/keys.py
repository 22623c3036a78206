"""The key of a dungeon level, which is a note: its rooms under numbered headings.

    ## Room 7

    A cistern, full of blind fish.

    **Found here:** 5 × Orc

    > Orc: AC 6 [13], HD 1 (hp 3, 6, 1, 4, 4)…

    **Hoard:** 300 sp; Jade ring %%Ring of invisibility%%

The referee may write anything else in a room, and it stays when the room is restocked.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DEEPEST_LEVEL = 100

# Plain spaces for what an imported note may have, letter for letter, so that places stay true.
_SPACES = str.maketrans("\r\t\N{NO-BREAK SPACE}", "   ")
_DEPTH = re.compile(r"dungeon[ -]level[ -]([1-9]\d?|100)", re.IGNORECASE)
_HEADING = re.compile(r"^(#{1,6}) +(.*?) *$", re.MULTILINE)
_ROOM = re.compile(r"(?:room |area |#)?(\d{1,4}[a-z]?)\b", re.IGNORECASE)


def _labelled(label: str) -> str:
    return rf"^(?P<label>(?:[-*] )?\**{label}\**:\**) *(?P<words>.*)"


_HOARD = re.compile(_labelled("Hoard"), re.IGNORECASE | re.MULTILINE)
# What was rolled for a room: its line, and the stat lines that are quoted under it.
_CONTENTS = re.compile(_labelled("Found here") + r"(?:\n[ \n]*> .*)*", re.IGNORECASE | re.MULTILINE)


class Room(NamedTuple):
    """A room of a key. Its `text` stands in the note from `start`, under its `heading`."""

    number: str
    heading: str
    start: int
    text: str

    @property
    def contents(self) -> str:
        """What it is said to hold: its rolled line, or else all but its hoard and stat lines."""
        if found := _CONTENTS.search(self.text):
            return found["words"].strip()
        return re.sub(r"(?m)^> .*", "", _HOARD.sub("", self.text)).strip()

    @property
    def name(self) -> str:
        """What its heading says after the number: "Guardroom", or nothing."""
        return _ROOM.sub("", self.heading, count=1).lstrip(" .:)-–—")

    def hit_points(self, name: str) -> list[int]:
        """The hit points in the stat lines of that monster, in order."""
        given = re.findall(rf"(?m)^> {re.escape(name)}:.*?\(hp ([\d, ]+)\)", self.text)
        return [int(points) for points in re.findall(r"\d{1,5}", ",".join(given))]


class WrittenHoard(NamedTuple):
    """A line of a note that starts with "Hoard:", and the heading that it is under."""

    heading: str
    words: str


def key_tag(depth: int) -> str:
    """The tag that makes a note the key of a level at that depth."""
    return f"dungeon level {depth}"


def at_depth(name: str, depth: int) -> str:
    """A table's name, with that depth in place of the N of "level N"."""
    return re.sub(r"(?i)(?<=\blevel )n\b", str(depth), name)


def depth_in(tags: Iterable[str]) -> int | None:
    """The depth that a note's tags give it, if it is a key."""
    return next((int(found[1]) for found in map(_DEPTH.fullmatch, tags) if found), None)


def rooms_in(text: str) -> list[Room]:
    """A key's rooms, in order. Of two with one number, only the first counts."""
    text = text.translate(_SPACES)
    headings, rooms = list(_HEADING.finditer(text)), dict[str, Room]()
    for place, heading in enumerate(headings):
        if numbered := _ROOM.match(heading[2]):
            later = (headings[n] for n in range(place + 1, len(headings)))
            ends = (h.start() for h in later if len(h[1]) <= len(heading[1]) or _ROOM.match(h[2]))
            start, number = heading.end(), numbered[1].lower()
            room = Room(number, heading[2], start, text[start : next(ends, len(text))])
            rooms.setdefault(number, room)
    return list(rooms.values())


def written(contents: str, stat_lines: Iterable[str], hoard: Iterable[str]) -> str:
    """What was rolled for a room, as its paragraphs."""
    found = f"**Found here:** {'; '.join(filter(None, contents.splitlines())) or 'Nothing'}"
    paragraphs = [found, *(f"> {line}" for line in stat_lines), hoard_line(hoard)]
    return "\n\n".join(filter(None, paragraphs))


def described(words: str, paragraphs: str) -> str:
    """A room's description, and then what was rolled for it, unless that is nothing."""
    empty = words and paragraphs == written("Nothing", (), ())
    return words if empty else f"{words}\n\n{paragraphs}".lstrip()


def hoard_line(finds: Iterable[str]) -> str:
    """A hoard as a line of a note, or nothing for an empty one."""
    words = "; ".join(filter(None, (find.strip() for find in finds)))
    return words and f"**Hoard:** {words}"


def refilled(text: str, room: Room, paragraphs: str, *, keep_hoard: bool) -> str:
    """A key with a room's rolled contents replaced, and the hoard under them unless it is kept."""
    old = _CONTENTS.search(room.text)
    before, after = (room.text[: old.start()], room.text[old.end() :]) if old else (room.text, "")
    if not keep_hoard and (hoard := _HOARD.match(after := after.lstrip())):
        after = after[hoard.end() :]
    body = "\n\n".join(filter(None, (described(before.strip(), paragraphs), after.strip())))
    return f"{text[: room.start]}\n\n{body}\n\n{text[room.start + len(room.text) :]}"


def _hoards(text: str) -> Iterator[tuple[WrittenHoard, re.Match[str]]]:
    text, heading, done = text.translate(_SPACES), "", 0
    for line in _HOARD.finditer(text):
        for found in _HEADING.finditer(text, done, line.start()):
            heading = found[2]
        done = line.start()
        if words := line["words"].strip():
            yield WrittenHoard(heading, words), line


def hoards_in(text: str) -> list[WrittenHoard]:
    """The hoards that a note holds and that have not been taken."""
    return [hoard for hoard, _ in _hoards(text)]


def with_hoard_taken(text: str, hoard: WrittenHoard) -> str | None:
    """The note with that line starting "Taken:" instead. None if it has no such line."""
    for one, line in _hoards(text):
        if one == hoard:
            label = re.sub("(?i)hoard", "Taken", line["label"])
            return text[: line.start()] + label + text[line.end("label") :]
    return None
