"""Tables in text: CSV with any separator, cells from a spreadsheet, Markdown, or lined up."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from companion.exchange.core.records import as_typed
from companion.exchange.importing import columns
from companion.exchange.importing.columns import STRAY
from companion.exchange.importing.draft import MOST_COLUMNS, MOST_ROWS, Draft, DraftRow, check_size
from companion.refusal import Refusal
from companion.rules.core.words import quoted

HEADER_WITHIN = 50  # rows with anything in them

Numbered = list[tuple[int, list[str]]]  # the rows that are not empty, with their numbers

_PIPE = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r" {2,}")  # between columns that were lined up by hand
_RULE = re.compile(r"[-:=+\s]*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)(?=\S)(.+)(?<=[^\s\\])\1")
_TOTAL = re.compile(r"(?:grand|sub|party)?totals?|sum|average")
_GROUP = re.compile(
    r"(?:the|player|active|dead|retired)?(?:characters|pcs|party|retainers|henchmen|hirelings)"
    r"|(?:the)?(?:dead|fallen|retired|active|inactive|graveyard)"
)


def read_tables(text: str) -> list[Draft]:
    """The tables in some text. Nothing, unless some row is a header with a column of names."""
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    ways = [_delimited(text, mark) for mark in "\t;,"] + [_markdown(text)]
    ways.append(_filled(_GAP.split(line.strip()) for line in text.split("\n")))
    rows, place = max(ways, key=_best_header), "Row"
    # Some referees give each character a column.
    turned = max(map(_turned, ways), key=_best_header)
    if _best_header(turned) > max(_best_header(rows), 2):
        rows, place = turned, "Column"
    best = _best_header(rows)
    if not best:
        return []
    check_size(len(rows) - HEADER_WITHIN, max(len(cells) for _, cells in rows))
    first = next(at for at, (_, cells) in enumerate(rows) if _as_header(cells) >= min(best, 2))
    tops = [first, *(at for at in range(first + 1, len(rows)) if _as_header(rows[at][1]) > 2)]
    drafts: list[Draft] = []
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        if drafts and rows[top][1] == rows[first][1] and len(drafts) == 1:
            drafts[0] = _draft(rows[first][1], rows[first + 1 : end], place)  # the header again
        else:
            drafts.append(_draft(rows[top][1], rows[top + 1 : end], place))
    drafts[0].remarks[:0] = [_left_out(cells) for _, cells in rows[:first]]
    return drafts


def _delimited(text: str, mark: str) -> Numbered:
    def rows(quote: str | None) -> Numbered:
        lines = io.StringIO(text)
        return _filled(
            csv.reader(lines, delimiter=mark, quotechar=quote, strict=True, skipinitialspace=True)
        )

    try:
        return rows('"')
    except csv.Error:  # "Red" Tam, or a quote that never closes: the marks are part of the text
        try:
            return rows(None)
        except csv.Error:
            raise Refusal(f"A cell can hold up to {csv.field_size_limit():,} letters.") from None


def _markdown(text: str) -> Numbered:
    def cells(line: str) -> list[str]:
        parts = _PIPE.split(line.strip().removeprefix("|"), maxsplit=MOST_COLUMNS + 1)
        if len(parts) == 1:  # words around the table
            return [f"# {line.lstrip('# ')}"] if line.strip("#`-= ") else []
        return [] if _RULE.fullmatch("".join(parts)) else [*map(_unmarked, parts)]

    return _filled(map(cells, text.split("\n")))


def _unmarked(cell: str) -> str:
    stressed = _EMPHASIS.fullmatch(cell.strip())
    return re.sub(r"\\([^\w\s]|_)", r"\1", stressed[2] if stressed else cell)


def _filled(rows: Iterator[list[str]]) -> Numbered:
    """The rows that are not empty. It stops once there are too many to import."""
    found: Numbered = []
    for number, cells in enumerate(rows, 1):
        if "".join(cells).strip():
            found.append((number, [as_typed(cell.strip()) for cell in cells[: MOST_COLUMNS + 1]]))
        if len(found) > MOST_ROWS + HEADER_WITHIN:
            break
    return found


def _turned(rows: Numbered) -> Numbered:
    sideways = zip_longest(*(cells for _, cells in rows[:MOST_COLUMNS]), fillvalue="")
    return _filled(map(list, sideways))[: MOST_ROWS * (len(rows) <= MOST_COLUMNS)]


def _as_header(cells: Sequence[str]) -> int:
    """How good a header a row would be. How many columns it names, if one of them is the name."""
    known = columns.known_meanings(cells, columns.kind_of(cells))
    return len(known) if "name" in known else 0


def _best_header(rows: Numbered) -> int:
    return max((_as_header(cells) for _, cells in rows[:HEADER_WITHIN]), default=0)


def _left_out(cells: Sequence[str]) -> str:
    return f"Left out: {quoted(' '.join(cells).removeprefix('# '))}."


def _draft(header: list[str], body: Numbered, place: str) -> Draft:
    kind = columns.kind_of(header)
    longest = max((at for _, cells in body for at, cell in enumerate(cells, 1) if cell), default=0)
    width = max(longest, max(at for at, cell in enumerate(header, 1) if cell))
    meanings = (columns.meanings(header, kind) + [STRAY] * width)[:width]
    draft = Draft(kind, (header + [""] * width)[:width], meanings, [])
    for number, cells in body:
        padded = (cells + [""] * width)[:width]
        if _is_an_aside(padded, meanings):
            draft.remarks.append(_left_out(cells))
        elif cells != header:
            draft.rows.append(DraftRow(f"{place} {number}", padded))
    return draft


def _is_an_aside(cells: Sequence[str], meanings: Sequence[str]) -> bool:
    """Whether a row is no person or monster.

    A total, the heading of a group, or a remark under the table.
    """
    first, *others = filter(None, cells)
    if others and _TOTAL.fullmatch(columns.bare(first)):
        return "class" not in meanings or not cells[meanings.index("class")]
    remark = first.startswith("# ") or (
        len(cells) > 2 and re.search(r": |\d{4}|(?: \S+){3}\.$", first[:500])
    )
    return not others and bool(remark or _GROUP.fullmatch(columns.bare(first)))
