"""What a roll on a table gives: a tree of parts, any of which can be rolled again."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

NOTHING = "Nothing"

Path = tuple[int, ...]  # from the whole result to a part, by indexes of `pieces`


class PartKind(StrEnum):
    """What was rolled for a part, and so what its `source` is."""

    TABLE = "table"  # a table's name
    SEVERAL = "several"  # "1d4 gems"
    SAME = "same"  # the name of the table whose last result it repeats
    CHOICE = "choice"  # "this|that"
    DICE = "dice"  # "2d6"
    CHANCE = "chance"  # a row's cell, which comes up on `percent` or less


@dataclass(frozen=True)
class Finding:
    """Something in a result that can enter the books. `details` are plain JSON values."""

    kind: str
    name: str = ""
    number: int = 1
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Part:
    """One roll, and the words and further rolls that came of it."""

    kind: PartKind
    source: str
    pieces: tuple["str | Part", ...] = ()
    joint: str = ""  # between those pieces that have any words
    dice: str = ""  # what was thrown for it, if anything, and so what a real die may stand for
    natural: int = 0
    modifier: int = 0
    percent: int = 0
    fault: str = ""  # why it has no proper result
    find: Finding | None = None

    @cached_property
    def text(self) -> str:
        """Its words, which may be none."""
        return self.joint.join(filter(None, map(_words, self.pieces)))

    @property
    def words(self) -> str:
        """Its words as a whole result, which is never blank."""
        return self.text.strip() or NOTHING

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "Part"]]:
        """Itself and every part within it, in reading order."""
        yield path, self
        for index, piece in enumerate(self.pieces):
            if isinstance(piece, Part):
                yield from piece.walk((*path, index))

    def at(self, path: Path) -> "Part | None":
        """The part at a path, if there is one."""
        if not path:
            return self
        piece = self.pieces[path[0]] if 0 <= path[0] < len(self.pieces) else None
        return piece.at(path[1:]) if isinstance(piece, Part) else None

    def with_part(self, path: Path, new: "Part") -> "Part":
        """The result with another part at that path."""
        if not path:
            return new
        pieces = list(self.pieces)
        if isinstance(old := pieces[path[0]], Part):
            pieces[path[0]] = old.with_part(path[1:], new)
        return replace(self, pieces=tuple(pieces))

    def runs(self, path: Path = ()) -> Iterator[tuple[Path, str]]:
        """Its text in stretches, each with the path of the innermost part that it belongs to."""
        worded = [(index, piece) for index, piece in enumerate(self.pieces) if _words(piece)]
        for number, (index, piece) in enumerate(worded):
            if number and self.joint:
                yield path, self.joint
            if isinstance(piece, Part):
                yield from piece.runs((*path, index))
            else:
                yield path, piece

    @property
    def finds(self) -> list[Finding]:
        return [part.find for _, part in self.walk() if part.find]

    @property
    def faults(self) -> list[str]:
        return list(dict.fromkeys(part.fault for _, part in self.walk() if part.fault))


def _words(piece: str | Part) -> str:
    return piece.text if isinstance(piece, Part) else piece


class Counted(NamedTuple):
    """A number that dice gave, and the rest of its line: 7 and "orcs, asleep"."""

    path: Path
    number: int
    words: str


def counted(result: Part) -> list[Counted]:
    """Each rolled number in a result, with the words that follow it."""
    text, end, found = result.text, 0, []
    for path, run in result.runs():
        end += len(run)
        if (part := result.at(path)) and part.kind is PartKind.DICE:
            after = text[end : end + 200].partition("\n")[0]
            found.append(Counted(path, part.natural, after.strip()))
    return found


def to_json(result: Part) -> str:
    """A result as it is stored. Fields that have their defaults are left out."""

    def plain(value: Part | Finding) -> dict[str, Any]:
        held = ((one, getattr(value, one.name)) for one in fields(value))
        return {one.name: cell for one, cell in held if cell != one.default}

    return json.dumps(result, default=plain, ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=256)
def from_json(stored: str) -> Part:
    """The result that was stored."""
    return _part(json.loads(stored))


def _part(stored: dict[str, Any]) -> Part:
    pieces = (one if isinstance(one, str) else _part(one) for one in stored.get("pieces", ()))
    find = Finding(**stored["find"]) if "find" in stored else None
    stored.update(kind=PartKind(stored["kind"]), pieces=tuple(pieces), find=find)
    return Part(**stored)
