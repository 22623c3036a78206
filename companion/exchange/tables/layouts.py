"""Layouts that copying has flattened, put back as one row to a line.

A page's columns run together, a web page's cells arrive one to a line, and a writer may give a
whole table in a sentence. Each is undone only where the numbers leave no doubt.
"""

import re
from collections import deque
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from companion.exchange.tables.numbering import numbered, parted_at, starts_with_a_number
from companion.exchange.tables.sketches import LONGEST_TITLE, SketchRow, dice_in, following, is_key
from companion.rules.tables.model import LONGEST_CELL, MOST_COLUMNS
from companion.rules.tables.spans import OPEN, Span, read_die

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": ""})
_LIGATURE = re.compile("[ﬀ-ﬄ\xad]")
_INDENTED = r"\n(?P=indent)(?: {2,}+|\t)"
_SUBLIST = re.compile(
    rf"^(?P<indent> *+)\d+[.)] .*{_INDENTED}(?:[1a][.)]|[-*•]) .*(?:{_INDENTED}\S.*)*", re.MULTILINE
)
_DICE_FIRST = re.compile(r"^ *+\d{0,2}d[\d%]{1,4}(?= *$| {2})", re.IGNORECASE | re.MULTILINE)
_WIDE_SPACE = re.compile(r" {2,}")
_OR_LESS = re.compile(r"^(\d+)[-–](?=:? )")


def straightened(text: str) -> str:
    """A text in which a list under a row is part of that row, and cells have bars between them."""
    text = _LIGATURE.sub(lambda letter: letter[0].translate(_LIGATURES), text)
    text = _SUBLIST.sub(lambda row: r"\n".join(map(str.strip, row[0].split("\n"))), text)
    starts = [0, *(found.start() for found in _DICE_FIRST.finditer(text))]
    stretches = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    return "".join(_with_bars(one) if _DICE_FIRST.match(one) else one for one in stretches)


def _with_bars(text: str) -> str:
    """A text that starts with a heading of dice, with any cells under that as Markdown's."""
    lines = [line.strip() for line in text.split("\n")]
    rows, used = _lined_up(lines) or _one_cell_to_a_line(lines) or ([], 0)
    barred = ("|" + "|".join(cell.replace("|", r"\|") for cell in row) + "|" for row in rows)
    return "\n".join([*barred, *lines[used:]]) if rows[2:] else text


def _lined_up(lines: Sequence[str]) -> tuple[list[list[str]], int] | None:
    """Cells that spaces keep in columns, and how many lines they take."""
    rows = [_WIDE_SPACE.split(line) for line in takewhile(bool, lines)]
    even = len(rows[0]) > 2 and all(len(row) == len(rows[0]) for row in rows)
    return (rows, len(rows)) if even and all(is_key(row[0]) for row in rows[1:]) else None


def _one_cell_to_a_line(lines: Sequence[str]) -> tuple[list[list[str]], int] | None:
    """Headings and then cells, each on a line of its own, and how many lines they take."""
    places = [place for place, line in enumerate(lines) if line]
    cells = [lines[place] for place in places]
    width = next((n for n, cell in enumerate(cells[: MOST_COLUMNS + 2]) if is_key(cell)), 0)
    if width < 2:
        return None
    starts = range(width, len(cells) - width + 1, width)
    starts = starts[: sum(1 for _ in takewhile(lambda n: is_key(cells[n]), starts))]
    end = width * (len(starts) + 1)
    if any(map(is_key, cells[end:])):  # some row wraps, so the cells cannot be counted
        return None
    return [cells[n : n + width] for n in (0, *starts)], places[end - 1] + 1


def in_order(lines: Sequence[str]) -> list[str]:
    """The lines with each table under its title, and running from its lowest row up."""
    found: list[str] = []
    for filled, run in groupby(lines, bool):
        paragraph = list(run)
        parted = list(takewhile(bool, map(_under_its_title, paragraph))) if filled else []
        if len(parted) == len(paragraph):
            found += (line for table in parted for line in table)
        else:
            for _, same in groupby(paragraph, starts_with_a_number):
                found += _rising(list(same))
    return found


def _under_its_title(line: str) -> list[str]:
    """The title and the rows of a line such as "Smells (d3): 1 smoke, 2 tar, 3 rot", if it is."""
    for lowest in range(1, 5):
        title, first = parted_at(line[:LONGEST_CELL], lowest) or ("", None)
        dice = dice_in(title)[0] if len(title) <= LONGEST_TITLE and not numbered(title) else ""
        if first and dice and run_apart([SketchRow(first.key, [first.text])], dice):
            return [title, line[len(title) :].lstrip(" ,;"), ""]
    return []


def _rising(lines: list[str]) -> list[str]:
    """Numbered lines from the lowest up. On the lowest alone, "6-" is 6 or less."""
    if _falls(lines):
        lines.reverse()
    if lines[1:] and not _OR_LESS.match(lines[1]) and not lines[0].startswith("1"):
        lines[0] = _OR_LESS.sub(r"\1 or less", lines[0])
    return lines


def _falls(lines: Sequence[str]) -> bool:
    pairs = pairwise(map(numbered, lines))
    return len(lines) > 2 and all(
        one and after and one.span.low == after.span.high + 1 for one, after in pairs
    )


def run_apart(rows: Sequence[SketchRow], dice: str) -> list[SketchRow] | None:
    """The rows and those that share their lines, if that gives every number that is missing."""
    if dice and len(rows) >= len(read_die(dice).totals):
        return None
    waiting, found = deque(rows), list[SketchRow]()
    unparted: deque[SketchRow] = deque()
    marks: list[bool] = []
    last, due = None, None
    while True:
        span = following(waiting[0].key, last) if waiting else None
        if span and (due is None or span.low == due):
            row = waiting.popleft()
            row = SketchRow(row.key, list(row.cells), row.guesses)
        elif due is not None and (taken := _taken_from(unparted, due)):
            row, span, marked = taken
            marks.append(marked)
        else:
            break
        found.append(row)
        unparted.append(row)
        last, due = span, _after(span, dice)
        if due is None:
            break
    if dice:
        sure = due is None and (len(marks) > 1 or marks == [True])
    else:
        sure = all(marks) and len(marks) >= max(2, len(rows) - 1)
    return found if sure and not waiting else None


def _after(span: Span, dice: str) -> int | None:
    """The number that is due next, or None if the dice show no more."""
    if not dice:
        return span.high + 1
    return next(iter(read_die(dice).within(Span(span.high + 1, OPEN))), None)


def _taken_from(rows: deque[SketchRow], due: int) -> tuple[SketchRow, Span, bool] | None:
    """The row that is due, cut from the end of the top row (columns) or the latest (a sentence)."""
    for end in (0, -1):
        text = rows[end].cells[0]
        if len(text) <= LONGEST_CELL and (parted := parted_at(text, due)):
            words, row = parted
            if row.span.low == due:
                rows[end].cells[0], rows[end].guesses = words, []
                del rows[end]
                return SketchRow(row.key, [row.text]), row.span, row.marked
    return None
