"""A page of monsters, cut into entries: a title, the lines of figures, and the words around them.

Only lines of figures are read. A description may speak of a chief's hit dice without becoming him.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.rules.monsters.reading.fields import (
    MAY_BE_VITAL,
    VITAL,
    fields_in,
    first_field,
    labels_beside_values,
    tidied,
)
from companion.rules.monsters.reading.stat_line import LONGEST_STAT_LINE, MOST_NAME_WORDS

MOST_LOOSE_WORDS = 8  # after the value in a line of a block

_MARKS = " #>•|-+"
_NO_NAME = re.compile(r"(?:stat(?:s|istics| ?block)?|combat|description|abilities)?\W*", re.I)
_TITLE = re.compile(r"(?:(?:name|monster|creature|room \d+): |\d+\. )?[^\W_][^:.;|]{0,60}:?", re.I)
_REPEATABLE = {"special", "other_move", "move_other"}


@dataclass
class Entry:
    """One monster of a page. `title` is empty if its figures begin with its name."""

    title: str = ""
    figures: str = ""
    description: list[str] = field(default_factory=list)


class _Line:
    def __init__(self, written: str) -> None:
        self.written = written
        self.text = tidied(written[:LONGEST_STAT_LINE]).strip(_MARKS)
        self.is_heading = bool(re.match(r"#+\s", written))

    @cached_property
    def fields(self) -> list[tuple[str, re.Match[str]]]:
        worth_reading = MAY_BE_VITAL.search(self.text) or first_field(self.text)
        return list(fields_in(self.text)) if worth_reading and not self.is_heading else []

    @cached_property
    def vitals(self) -> set[str]:
        return {VITAL[key] for key, _ in self.fields if key in VITAL}

    @cached_property
    def name(self) -> str:
        """The words before its first field."""
        before = self.text[: self.fields[0][1].start()] if self.fields else self.text
        return "" if _NO_NAME.fullmatch(before) else before

    @cached_property
    def label(self) -> str:
        """What it opens with, if it is a line of a block, as "Morale: 8" is."""
        if not self.fields or self.name:
            return ""
        key, found = self.fields[0]
        loose = len(self.text[self.fields[-1][1].end() :].split())
        is_line = re.search("[:|]", found[0]) or loose <= MOST_LOOSE_WORDS or len(self.vitals) > 1
        return VITAL.get(key, key) if is_line else ""

    @property
    def gives_a_vital(self) -> bool:
        """False if it only mentions one, as "Attacks: twice against 1 HD foes" does."""
        return len(self.vitals) > 1 or (bool(self.vitals) and self.label in ("", *VITAL.values()))

    @property
    def is_title(self) -> bool:
        if _NO_NAME.fullmatch(self.text) or self.is_heading:
            return self.is_heading and not _NO_NAME.fullmatch(self.text)
        aside = re.match(r"\s*(?:[-*+•] |[*_][^*_]+[*_]\s*$)", self.written)  # a bullet or italics
        short = len(self.text.split()) <= MOST_NAME_WORDS + 2
        return short and not aside and not self.label and bool(_TITLE.fullmatch(self.text))


def entries_of(text: str) -> list[Entry]:
    """The monsters of a page, in order."""
    lines = list(_unwrapped(labels_beside_values(text).splitlines()))
    blocks = [block for block in _blocks(lines) if any(lines[at].gives_a_vital for at in block)]
    entries: list[Entry] = []
    reached = 0
    for block in blocks:
        start = block[0] if lines[block[0]].name else _title(lines, reached, block[0])
        # Under a heading of its own, what comes before a monster introduces it.
        ended = next((at for at in range(reached, start) if lines[at].is_heading), start)
        if entries:
            entries[-1].description += _words(lines[reached:ended])
        before = [one for one in lines[ended if entries else 0 : start] if not one.is_heading]
        between = (lines[at] for at in range(start + 1, block[-1]) if at not in block)
        title = "" if start == block[0] else lines[start].text
        figures = "\n".join(lines[at].written for at in block)
        entries.append(Entry(title, figures, _words([*before, *between])))
        reached = block[-1] + 1
    if entries:
        entries[-1].description += _words(lines[reached:])
    return entries


def _words(lines: Sequence[_Line]) -> list[str]:
    return [line.written.strip() for line in lines if re.search(r"\w", line.text)]


def _title(lines: Sequence[_Line], start: int, end: int) -> int:
    """The last line in that stretch that could be a title, a capital first. Else its end."""
    titles = [at for at in range(start, end) if lines[at].is_title]
    proper = [at for at in titles if lines[at].is_heading or not lines[at].text[0].islower()]
    return (proper or titles or [end])[-1]


def _unwrapped(written: Sequence[str]) -> Iterator[_Line]:
    """The lines, with those joined that a narrow column had broken."""
    held = _Line("")
    for line in map(_Line, written):
        if held.text and line.text and not line.is_heading and _runs_on(held, line):
            held = _Line(f"{held.written} {line.written}")
        else:
            yield held
            held = line
    yield held


def _runs_on(line: _Line, more: _Line) -> bool:
    if len(line.text) > LONGEST_STAT_LINE // 10 or line.vitals & more.vitals or line.is_heading:
        return False
    if not line.fields:  # a label with its value beneath
        found = first_field(f"{line.text} {more.text[:50]}")
        return bool(found and found.start(1) > len(line.text))
    unfinished = line.text.count("(") > line.text.count(")") or line.text.endswith((",", ";"))
    goes_on = not more.label and not more.vitals and not more.text[0].isupper()
    in_a_row = len(line.fields) > 1 and bool(line.vitals) and not line.text.endswith(".")
    return unfinished or more.text[0] == "(" or (in_a_row and goes_on and more.written[0].isalnum())


def _blocks(lines: Sequence[_Line]) -> Iterator[list[int]]:
    """The lines of figures, by monster. The next has begun when a field comes a second time."""
    in_blocks = any(line.label == "hit_dice" and len(line.vitals) == 1 for line in lines)
    block: list[int] = []
    seen: set[str] = set()
    for at, line in enumerate(lines):
        if line.label or _names_a_monster(line, in_blocks):
            keys = (line.vitals | {line.label}) - _REPEATABLE - {""}
            again = seen & (keys if line.gives_a_vital else {line.label})
            if line.name or again or (block and _parts(lines[block[-1] + 1 : at], seen)):
                yield block
                block, seen = [], set()
            block.append(at)
            seen |= keys
    yield block


def _parts(between: Sequence[_Line], seen: set[str]) -> bool:
    """Whether those lines part a block, with those fields so far, from the labelled line after."""
    if seen.issuperset(VITAL.values()):
        return any(one.is_title or len(one.text.split()) > 2 * MOST_LOOSE_WORDS for one in between)
    return any(one.is_title for one in between) and not all(one.text for one in between)


def _names_a_monster(line: _Line, in_blocks: bool) -> bool:
    """Whether a line that opens with words is a monster, and does not only speak of one.

    Where monsters come as blocks, such lines are mostly titles and descriptions.
    """
    if not line.vitals:
        return False
    named = len(line.name.split()) <= MOST_NAME_WORDS
    if in_blocks:
        return named and (len(line.vitals) > 1 or line.text.endswith((",", ";")))
    return named or len(line.vitals) > 1
