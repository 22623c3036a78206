"""A table as it was found in a document, and the dice or weights that its numbers imply."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from companion.refusal import Refusal
from companion.rules.core.words import count, quoted
from companion.rules.tables.model import Fault, Method, RandomTable, Reading, TableRow
from companion.rules.tables.phrases import as_cell
from companion.rules.tables.spans import Span, dice_for, read_die, read_span
from companion.rules.tables.text import headings, with_key

LONGEST_TITLE = 120

_DIE = r"\d{0,3} ?d ?(?:\d{1,3}(?:,\d{3})+|\d{1,7}%?|%)"
_DICE = re.compile(
    rf"\(?(?:\b(?:roll(?: an?| on)?|dice:) ?)?(?<![\w.])(?=\S)"
    rf"(?P<dice>{_DIE}(?: ?[-+] ?(?:{_DIE}|\d{{1,3}}\b)){{0,3}})(?!\w)(?: roll\b)?\)?",
    re.IGNORECASE,
)
_PERCENTAGE = re.compile(r"\d{1,3} ?%")


@dataclass
class SketchRow:
    """A row as it was written. `key` is its number, range, weight or percentage, if it has one."""

    key: str
    cells: list[str]
    guesses: list[str] = field(default_factory=list)


@dataclass
class Sketch:
    """A table as it was written. `headings` are those of its columns of results."""

    rows: list[SketchRow] = field(default_factory=list)
    title: str = ""
    dice: str = ""
    weighted: bool = False  # its keys are said to be weights
    headings: list[str] = field(default_factory=list)
    note: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    block_id: str = ""  # by which Obsidian's Dice Roller calls it


@lru_cache(maxsize=256)
def dice_in(title: str) -> tuple[str, str]:
    """The dice that a title names, if any, and its other words: "d8 Smells", "Smells (1d8)"."""
    title = re.sub(r"^\[(\w[^][]*)\]$", r"\1", title)  # as Dice Roller's dice become
    title = re.sub(r"^(?:Table|TABLE): (?=.)", "", title)
    found = _DICE.search(title) if len(title) <= LONGEST_TITLE else None
    if not found:
        return "", title
    dice = re.sub(r"[ ,]|(?<=\d)%", "", found["dice"].lower())
    try:
        read_die(dice)
    except Refusal:
        return "", title
    before, after = (
        part.strip(" :-–—,.") for part in (title[: found.start()], title[found.end() :])
    )
    # Dice at either end of a title only head it. In the middle, they are among its words.
    return dice, title if before and after else before or after


def is_key(cell: str) -> bool:
    """Whether a cell is a number, a range or a percentage."""
    return len(cell) < 30 and bool(read_span(cell) or _PERCENTAGE.fullmatch(cell))


def following(key: str, before: Span | None) -> Span | None:
    """A row's span, given the row above. At the top 00 is nought, and after 9 a 0 is ten."""
    span = read_span(key)
    if span and not before and span.low == span.high and not key.strip("0"):
        return Span(0, 0)
    return Span(10, 10) if span == (0, 0) and before and before.high == 9 else span


def to_reading(sketch: Sketch, name: str) -> Reading:
    """The table that a sketch describes."""
    method, guesses = _method_of(sketch)
    columns = headings(sketch.headings)
    totals = _totals_for_bare_rows(sketch)
    rows: list[TableRow] = []
    unread = []
    for index, written in enumerate(sketch.rows):
        row: TableRow | None = TableRow(
            tuple(as_cell(cell, among_others=bool(columns)) for cell in written.cells)
        )
        if row and method is Method.RANGE:
            key = str(totals[index]) if totals else written.key
            span = following(key, rows[-1].span if rows else None)
            row = row._replace(span=span) if span else None
        elif row and written.key:
            row = with_key(row, written.key, method)
        if row:
            guesses += (Fault(words, len(rows)) for words in written.guesses)
            rows.append(row)
        else:
            said = quoted(" ".join([written.key, *written.cells]))
            unread.append(f"{said} has no number, range or weight that can be read.")
    dice, doubt = _dice_of(sketch.dice, rows) if method is Method.RANGE else ("", "")
    guesses += map(Fault, filter(None, [doubt, *sketch.guesses]))
    note = "\n".join(map(as_cell, sketch.note)).strip()
    table = RandomTable(name, tuple(rows), method, dice, columns, note=note)
    return Reading(table, tuple(unread), tuple(guesses))


def _totals_for_bare_rows(sketch: Sketch) -> list[int]:
    """The totals of its dice, if its rows have no numbers and there is one row for each."""
    if not sketch.dice or any(row.key for row in sketch.rows):
        return []
    totals = read_die(sketch.dice).totals
    return list(totals) if len(totals) == len(sketch.rows) else []


def _method_of(sketch: Sketch) -> tuple[Method, list[Fault]]:
    keys = [row.key for row in sketch.rows if row.key]
    if keys and all(map(_PERCENTAGE.fullmatch, keys)):
        if sum(int(key.rstrip(" %")) for key in keys) == 100:
            return Method.WEIGHT, [Fault("The percentages add up to 100, so one row comes up.")]
        return Method.PERCENT, [Fault("Each percentage is taken to be rolled by itself.")]
    if (keys and not sketch.weighted) or _totals_for_bare_rows(sketch):
        return Method.RANGE, []
    if sketch.dice and not keys:
        rows = count(len(sketch.rows), "row")
        return Method.WEIGHT, [Fault(f"{sketch.dice} does not fit {rows}, so all are as likely.")]
    return Method.WEIGHT, []


def _dice_of(written: str, rows: list[TableRow]) -> tuple[str, str]:
    """The dice for those rows, and what was guessed about them."""
    spans = [row.span for row in rows]
    implied = dice_for(spans)
    if not written:
        plain = not rows or min(spans).low == 1
        return implied, "" if plain else f"It names no dice, and is taken to be on {implied}."
    die = read_die(written)
    faces = die.totals[-1]
    if rows and min(spans).low == 0 and implied == f"d{faces}-1":
        return implied, f"Its rows run from 0 to {faces - 1}, so it is rolled on {implied}."
    if implied == f"1-{faces}":
        return implied, f"Its rows run from 1 to {faces}, so every face is as likely."
    beyond = [span for span in spans if not die.ways(span)]
    return written, f"{written} cannot show {beyond[0]} without a modifier." if beyond else ""
