"""Tables in lines of text, as pasted from a blog or a PDF: numbered, bulleted or bare."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from companion.exchange.tables import layouts
from companion.exchange.tables.numbering import (
    Numbered,
    by_one_number,
    numbered,
    starts_with_a_number,
)
from companion.exchange.tables.sketches import LONGEST_TITLE, Sketch, SketchRow, dice_in, following
from companion.rules.core.words import quoted
from companion.rules.tables.spans import OPEN, Span, read_die

LOOK_AHEAD = 12  # numbered lines, for the one that is due
HIGHEST_START = 4  # of a table's numbers, on 4d6

_PERCENTAGE = re.compile(r"(?P<key>\d{1,3} ?%):? +(?P<text>.+)")
_BULLET = re.compile(r"(?:[-*+] |[•◦▪·] ?)\s*")
_HEADING = re.compile(r"^#{1,6} +")
_BLOCK_ID = re.compile(r"\^[\w-]+")
_BROKEN_WORD = re.compile(r"(?<=[a-z]-)\n(?=[a-z])")  # its hyphen stays, as it may be meant
_IN_A_LINE = re.compile(
    r"(?:(?P<title>[^:,]+): )?(?P<rows>[^,;.]{1,40}(?:[,;] ?[^,;.]{1,40}){2,})\.?"
)
PLAIN_WORDS = ("", "result", "results", "effect", "outcome", "description", "roll", "table")


class Lead(NamedTuple):
    """What stands above a table: its title, other words, and the bare lists before those."""

    title: str
    note: list[str]
    lists: list[Sketch]


def read_lines(lines: Sequence[str]) -> tuple[list[Sketch], list[str]]:
    """The numbered tables in some lines, and the lines that follow the last of them."""
    sketches, rest = _ListReader(layouts.in_order(_with_bullets(lines))).read()
    for sketch in sketches:
        if rows := layouts.run_apart(sketch.rows, sketch.dice):
            sketch.rows = rows
            sketch.guesses.append("Rows that shared a line are taken apart at their numbers.")
    return sketches, rest


def _with_bullets(lines: Sequence[str]) -> list[str]:
    """Markdown numbers a list by itself, so its every row may start with "1."."""
    runs = (list(run) for _, run in groupby(lines, lambda line: line.startswith("1. ")))
    return [
        f"- {line[3:]}" if len(run) > 1 and line.startswith("1. ") else line
        for run in runs
        for line in run
    ]


class _ListReader:
    """Goes down the lines, telling a new row from a wrapped one and from a new table."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._numbered = {n: one for n, line in enumerate(lines) if (one := numbered(line))}
        self._places = list(self._numbered)
        self._seen = 0  # how many of those places lie behind
        self._found: list[Sketch] = []
        self._open: Sketch | None = None
        self._last = Span(0, 0)  # of the open table's last row
        self._loose: list[str] = []  # the lines since that row

    def read(self) -> tuple[list[Sketch], list[str]]:
        for place, line in enumerate(self._lines):
            if _HEADING.match(line):
                self._close()
            if place in self._numbered:
                self._seen += 1
                if self._take(self._meant(place)):
                    continue
            self._loose.append(line)
        self._close()
        return self._found, self._loose

    @property
    def _ahead(self) -> list[Span]:
        places = self._places[self._seen : self._seen + LOOK_AHEAD]
        return [self._numbered[place].span for place in places]

    def _meant(self, place: int) -> Numbered:
        """In "1 - 3 rats", the row is 1 if the next is 2."""
        wide = self._numbered[place]
        if wide.span.low != wide.span.high and (one := by_one_number(self._lines[place])):
            wide = one if self._leads_on(one.span) else wide
        return wide

    def _leads_on(self, span: Span) -> bool:
        """Whether the next numbered line carries on from a span."""
        return any(after.low == span.high + 1 for after in self._ahead[:1])

    def _take(self, line: Numbered) -> bool:
        """Make a row of a numbered line, unless it is only words."""
        span = following(line.key, self._last) or line.span
        if self._open and (span.low == self._last.high + 1 or span.low in self._due):
            self._add(line, span)
        elif self._starts_a_table(line._replace(span=following(line.key, None) or span)):
            self._begin(line)
        elif self._open and self._is_out_of_turn(line):
            self._add(line, span)
        else:
            return False
        return True

    @property
    def _due(self) -> set[int]:
        """The next number, or the next that the dice can show: 21 after 16 on d66."""
        assert self._open
        after = Span(self._last.high + 1, OPEN)
        dice = self._open.dice or ("d66" if self._open.rows[0].key.startswith("11") else "d1")
        return {after.low, *read_die(dice).within(after)[:1]}

    def _starts_a_table(self, line: Numbered) -> bool:
        above = next(filter(None, reversed(self._loose)), "")
        dice = dice_in(_HEADING.sub("", above))[0]
        resumes = self._open and any(after.low in self._due for after in self._ahead[:1])
        low, leads_on = line.span.low, self._leads_on(line.span)
        if dice and (low <= read_die(dice).totals[0] or (not self._open and line.marked)):
            return not resumes or "" in self._loose
        rises = any(after.low > low for after in self._ahead[:1])
        if not self._open:
            return leads_on or (rises and (line.marked or low <= 1)) or (low <= 1 and line.marked)
        if "" in self._loose and low <= 1:
            return leads_on or (line.marked and not resumes)
        lowest = min(HIGHEST_START, self._last.high) if any(self._loose) else 1
        return low <= lowest and leads_on and not resumes

    def _is_out_of_turn(self, line: Numbered) -> bool:
        """Whether it is a row after a gap or an overlap, as the due number never comes."""
        assert self._open
        for after in self._ahead:
            if after.low in self._due:
                return False
            if after.low <= 1:  # the next table
                break
        if line.span.high <= self._last.high:
            return line.marked and line.span.low != line.span.high
        on_the_dice = self._open.dice and read_die(self._open.dice).ways(line.span)
        return bool(on_the_dice) or line.marked or self._leads_on(line.span)

    def _add(self, line: Numbered, span: Span) -> None:
        assert self._open
        self._wrap(len(self._loose))
        self._open.rows.append(SketchRow(line.key, [line.text]))
        self._last = span

    def _begin(self, line: Numbered) -> None:
        self._close(titles=1)
        self._open, lists = titled(self._loose)
        self._found += [*lists, self._open]
        self._loose = []
        self._add(line, following(line.key, None) or line.span)

    def _close(self, titles: int = 0) -> None:
        """End the open table. Its last row wraps as far as a blank line or the next title."""
        if self._open:
            ends = (
                n for n, line in enumerate(self._loose) if not line or _BLOCK_ID.fullmatch(line)
            )
            end = next(ends, len(self._loose))
            if end and not any(self._loose[end:]) and _is_a_title(self._loose[end - 1]):
                end -= titles
            self._wrap(end)
            self._loose = with_block_id(self._open, self._loose)
        self._open = None

    def _wrap(self, many: int) -> None:
        """Join that many of the loose lines to the last row."""
        wrapped, self._loose = self._loose[:many], self._loose[many:]
        if self._open and self._open.rows and any(wrapped):
            row = self._open.rows[-1]
            doubtful = list(filter(starts_with_a_number, wrapped))
            row.guesses += (
                f"{quoted(line)} is taken as part of this row." for line in doubtful[:3]
            )
            row.cells[0] = _BROKEN_WORD.sub("", "\n".join([row.cells[0], *wrapped]))
            row.cells[0] = row.cells[0].replace("\n", " ")


def with_block_id(sketch: Sketch, after: list[str]) -> list[str]:
    """Give a table the `^name` that stands under it, and return the other lines."""
    first = next((n for n, line in enumerate(after) if line), None)
    if first is None or not _BLOCK_ID.fullmatch(after[first]):
        return after
    sketch.block_id = after[first][1:]
    return after[first + 1 :]


def titled(loose: list[str]) -> tuple[Sketch, list[Sketch]]:
    """An empty table with the title and dice that end those lines, and the lists before it."""
    lines = loose[: max((n + 1 for n, line in enumerate(loose) if line), default=0)]
    dice, words = dice_in(_HEADING.sub("", lines[-1])) if lines else ("", "")
    if not dice:
        lead = lead_in(lines)
        return _named(Sketch(note=lead.note), lead.title), lead.lists
    if lines[-1].endswith(".") and any(map(_is_a_title, filter(None, lines[-3:-1]))):
        lead = lead_in(lines)  # "Roll 1d6 every two turns." is no title
        return Sketch(title=dice_in(lead.title)[1], dice=dice, note=lead.note), lead.lists
    plain = words.lower() in PLAIN_WORDS
    lead = lead_in(lines[:-1], needs_a_title=plain)
    sketch = _named(
        Sketch(note=lead.note, headings=[words] * plain), lead.title if plain else words
    )
    sketch.dice = dice
    return sketch, lead.lists


def _named(sketch: Sketch, title: str) -> Sketch:
    sketch.dice, sketch.title = dice_in(title)
    return sketch


def _is_a_title(line: str) -> bool:
    if _HEADING.match(line) or re.match(r"d[\d%]", line):
        return True
    return len(line) <= LONGEST_TITLE and line[-1] not in ".,;" and not line[0].islower()


def lead_in(loose: list[str], *, needs_a_title: bool = True) -> Lead:
    """Sort the lines above a table. Its title is the last heading, or else the nearest title."""
    lists, rest = bare_lists(loose, keep_last=needs_a_title)
    named = [n for n, line in enumerate(rest) if _HEADING.match(line)] or [
        n for n, line in enumerate(rest) if _is_a_title(line)
    ]
    title = _HEADING.sub("", rest.pop(named[-1])) if named and needs_a_title else ""
    return Lead(title.rstrip(": "), [_HEADING.sub("", line) for line in rest], lists)


def bare_lists(
    loose: list[str], *, keep_last: bool = False, alone: bool = False
) -> tuple[list[Sketch], list[str]]:
    """The lists among some lines, and the lines that are left.

    A list is bullets, or a title with two or more lines under it. Lines that are `alone` in the
    text are a list whatever they look like. `keep_last` spares the last line, for a title.
    """
    found: list[Sketch] = []
    rest: list[str] = []
    paragraphs = _paragraphs(loose)
    if alone and all(len(lines) == 1 for lines in paragraphs):  # double spaced
        paragraphs = [[lines[0] for lines in paragraphs]]
        if len(paragraphs[0]) == 1 and (listed := _IN_A_LINE.fullmatch(paragraphs[0][0])):
            rows = [SketchRow("", [one]) for one in re.split("[,;]", listed["rows"])]
            guess = "Each stretch between commas is taken as a row."
            return [_named(Sketch(rows, guesses=[guess]), listed["title"] or "")], []
    for number, lines in enumerate(paragraphs, 1):
        last = number == len(paragraphs)
        spared = [lines.pop()] if last and keep_last and not _BULLET.match(lines[-1]) else []
        if lines and _BLOCK_ID.fullmatch(lines[0]) and found and not rest:
            found[-1].block_id = lines[0][1:]
        elif sketch := _bare_list(lines, rest, alone=alone and last and not found):
            found.append(sketch)
            rest = []
        else:
            rest += lines
        rest += spared
    return found, rest


def _paragraphs(lines: list[str]) -> list[list[str]]:
    """Lines between blanks. A heading and a `^name` stand alone, and bullets stay together."""
    found: list[list[str]] = []
    parted = True
    for line in lines:
        apart = bool(not line or _HEADING.match(line) or _BLOCK_ID.fullmatch(line))
        more_bullets = found and _BULLET.match(line) and _BULLET.match(found[-1][-1])
        if line and (apart or parted) and not more_bullets:
            found.append([line])
        elif line:
            found[-1].append(line)
        parted = apart
    return found


def _bare_list(lines: list[str], above: list[str], *, alone: bool) -> Sketch | None:
    """The list that a paragraph is, if it is one. It takes the lines `above` for its own."""
    bullets = [n for n, line in enumerate(lines) if _BULLET.match(line)]
    sentences = sum(line[-1] in ".!?" for line in lines)
    wraps = any(line[0].islower() for line in lines[1:]) and any(". " in line for line in lines)
    if len(bullets) >= 2:
        head = bullets[0]
    elif len(lines) < 2 or (wraps and sentences < len(lines) - 1 and not alone):
        return None
    elif above and (_HEADING.match(above[-1]) or dice_in(above[-1])[0] or above[-1][-1] == ":"):
        head = 0
    else:
        head = int(len(lines) > 2 and _is_a_title(lines[0]) and not _PERCENTAGE.fullmatch(lines[0]))
        if not (head or alone or (above and _is_a_title(above[-1]))):
            return None
    sketch, _ = titled([line for one in [*above, *lines[:head]] for line in (one, "")])
    if head and not (bullets or sketch.dice):
        sketch.guesses.append("Its first line is taken as its name.")
    for line in lines[head:]:
        if len(bullets) >= 2 and not _BULLET.match(line):
            sketch.rows[-1].cells[0] += f" {line}"
        else:
            sketch.rows.append(
                SketchRow("", [_BULLET.sub("", line, count=1) if len(bullets) > 1 else line])
            )
    percentages = [_PERCENTAGE.fullmatch(row.cells[0]) for row in sketch.rows]
    if all(percentages):
        sketch.rows = [SketchRow(one["key"], [one["text"]]) for one in percentages if one]
    return sketch
