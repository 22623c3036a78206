"""Tables in cells: those of Markdown, or of a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest

from companion.exchange.core.records import as_typed, rows_of
from companion.exchange.tables.sketches import Sketch, SketchRow, dice_in, is_key
from companion.refusal import Refusal
from companion.rules.tables.model import MOST_COLUMNS
from companion.rules.tables.phrases import split_at_bars
from companion.rules.tables.spans import read_span

ROWS_SAMPLED = 300
WIDEST = 4 * MOST_COLUMNS  # cells in a row, the empty ones too

Cells = list[str]

_RULE = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?")
_KEY_HEADING = re.compile(r"roll|dic?e|die roll|range|score|no\.?|number|#|%|chance|percent", re.I)
_WEIGHT_HEADING = re.compile(r"weights?|frequency", re.IGNORECASE)
_DRESSED_KEY = re.compile(r"(?<=\d)(?:[.,]0+|[.:)])$|(?<=[-–]\d\d) ?%$")
_TWO_NUMBERS = re.compile(r"\d{1,2},\d{1,2} ")  # as in "1,2 Goblins", which is no row of cells


def lines_or_cells(text: str) -> list[str | Cells]:
    """Each line of a text: as its cells if it has several, or else as it is."""
    if mark := _separator(text):
        return [_row_or_line(row) for row in rows_of(text, mark)]
    lines = [line.strip().lstrip("> ") for line in text.split("\n")]
    found: list[str | Cells] = []
    within = False
    for line, below in pairwise([*lines, ""]):
        within = "|" in line and bool(within or line[0] == "|" or _RULE.fullmatch(below))
        if not within:
            found.append(line)
        elif not _RULE.fullmatch(line):
            cells = split_at_bars(line.removeprefix("|").removesuffix("|"))
            found.append([cell.replace("\\|", "|").strip() for cell in cells])
    return found


def _row_or_line(row: Sequence[str]) -> str | Cells:
    cells = [as_typed(" ".join(cell.split())) for cell in row]
    filled = list(filter(None, cells))
    return cells if filled[1:] or any(map(_is_key, filled)) else "".join(filled)


def _separator(text: str) -> str:
    """The mark between the cells of a text, if most of the rows that it parts have a number."""
    for mark in "\t;,":
        sample = islice(rows_of(text[:200_000], mark), ROWS_SAMPLED)
        rows = [filled for row in sample if (filled := [c.strip() for c in row if c.strip()])]
        parted = [row for row in rows if row[1:]]
        keyed = [
            row
            for row in parted
            if any(map(_is_key, row)) and not _TWO_NUMBERS.match(",".join(row[:2]))
        ]
        mostly_parted = 2 * len(parted) > len(rows)
        headed = any(_heads_keys(cell) for row in parted for cell in row)
        if 2 * len(keyed) >= len(parted) > 0 and (headed or mostly_parted):
            if headed or mark == "\t" or not any(re.match(r"\d{3}\b", row[1]) for row in keyed):
                return mark
        elif mark == "\t" and mostly_parted and not keyed:
            return mark
    return ""


def _key(cell: str) -> str:
    return cell if cell.isdigit() else _DRESSED_KEY.sub("", cell)


def _is_key(cell: str) -> bool:
    return is_key(_key(cell))


def _heads_keys(cell: str) -> bool:
    dice, words = dice_in(cell)
    said = _KEY_HEADING.fullmatch(words) or _WEIGHT_HEADING.fullmatch(words)
    return bool(said or (dice and not words))


def has_a_header(rows: Sequence[Cells]) -> bool:
    """Whether a grid begins with headings, rather than with a numbered row."""
    return not any(_is_key(cell) for cell in rows[0][:1]) or any(map(_heads_keys, rows[0]))


def read_grid(rows: Sequence[Cells]) -> Iterator[Sketch]:
    """The tables in a run of rows. A heading of dice begins another, below or alongside."""
    if max(map(len, rows)) > WIDEST:
        raise Refusal(f"A table can have up to {MOST_COLUMNS} columns.")
    first = next((n for n, cells in enumerate(zip_longest(*rows)) if any(cells)), 0)
    rows = [row[first:] for row in rows if any(row)]
    starts = [
        number
        for number, row in enumerate(rows)
        if not number or (_heads_keys(row[0]) and row != rows[0])
    ]
    for start, end in pairwise([*starts, len(rows)]):
        header, *body = rows[start:end]
        yield from _tables(header, [row for row in body if row != header])


def _tables(header: Cells, body: list[Cells]) -> list[Sketch]:
    if not has_a_header([header]):
        header, body = [], [header, *body]
    elif header[2:] and all(map(_is_key, header[1:])) and not any(_is_key(r[0]) for r in body):
        header, *body = map(list, zip_longest(header, *body, fillvalue=""))  # it runs across
    width = max(n for row in [header, *body] for n, cell in enumerate(row, 1) if cell)
    headed = max((n for n, cell in enumerate(header, 1) if cell), default=0)
    if 1 < headed < width:  # a comma in the last cell, which nobody put in quotes
        width = headed
        body = [[*row[: width - 1], ", ".join(filter(None, row[width - 1 :]))] for row in body]
    header = (header + [""] * width)[:width]
    body = [(row + [""] * width)[:width] for row in body]
    keys = [n for n in range(width) if _holds_keys(n, header[n], [row[n] for row in body])]
    if not keys:
        return [
            Sketch([SketchRow("", [row[n]]) for row in body if row[n]], headings=[heading])
            for n, heading in enumerate(header)
        ]
    found: list[Sketch] = []
    for key, (start, end) in zip(keys, pairwise([0, *keys[1:], width]), strict=True):
        results = [n for n in range(start, end) if n != key and any(row[n] for row in body)]
        sketch = _sketch(header, body, key, results)
        if found and carries_on(found[-1], sketch):
            found[-1].rows += sketch.rows
        else:
            found.append(sketch)
    return found


def _holds_keys(place: int, heading: str, cells: Sequence[str]) -> bool:
    """Whether a column is what is rolled: the first, if it is numbers, or one headed by dice."""
    dice, words = dice_in(heading)
    if place and not (_WEIGHT_HEADING.fullmatch(heading) or (dice and not words)):
        return False
    filled = list(filter(None, cells[:ROWS_SAMPLED]))
    return bool(filled) and (2 * sum(map(_is_key, filled)) > len(filled) or _heads_keys(heading))


def _sketch(header: Cells, body: Sequence[Cells], key: int, results: Sequence[int]) -> Sketch:
    dice, words = dice_in(header[key])
    if header[key] == "%" and not any("%" in row[key] for row in body):
        dice = "d%"
    sketch = Sketch(dice=dice, weighted=bool(_WEIGHT_HEADING.fullmatch(words)))
    sketch.headings = [header[n] for n in results]
    if dice and words and len(results) == 1 and not sketch.headings[0]:
        sketch.headings = [words]
    for row in body:
        cells = [row[n] for n in results]
        if row[key] and cells:
            sketch.rows.append(SketchRow(_key(row[key]), cells))
        elif any(cells) and not sketch.rows:
            sketch.rows.append(SketchRow("?", cells))
        elif any(cells):
            wrap(sketch.rows[-1], cells)
    return sketch


def wrap(row: SketchRow, cells: Sequence[str]) -> None:
    """Join to a row the cells under it that have no number of their own."""
    row.cells = [" ".join(pair) for pair in zip_longest(row.cells, cells, fillvalue="")]
    row.guesses = ["A line with no number is taken as part of this row."]


def carries_on(first: Sketch, second: Sketch) -> bool:
    """Whether one table is only the rest of another, as in the next column of a page."""
    if not (first.rows and second.rows) or len(first.headings) != len(second.headings):
        return False
    last, next_ = read_span(first.rows[-1].key), read_span(second.rows[0].key)
    return bool(last and next_ and next_.low > last.high and second.dice in ("", first.dice))
