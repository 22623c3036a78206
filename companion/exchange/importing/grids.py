"""The ways to cut text into cells: at a separator, as Markdown, or as lined up with spaces."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from companion.exchange.core.records import as_typed, rows_of
from companion.exchange.importing.draft import MOST_COLUMNS, MOST_ROWS

HEADER_WITHIN = 50  # rows with anything in them

Grid = list[tuple[int, list[str]]]  # the rows that are not empty, with their numbers

_PIPE = re.compile(r"(?<!\\)\|")
_WORDS = re.compile(r"\S+(?: \S+)*")  # a cell among columns that were lined up by hand
_RULE = re.compile(r"[-:=+\s]*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)(?=\S)(.+)(?<=[^\s\\])\1")


def delimited(text: str, mark: str) -> Grid:
    """Cells between those marks."""
    return _filled(rows_of(text, mark))


def markdown(text: str) -> Grid:
    """Cells between bars. A line of words around the table begins with #."""

    def cells(line: str) -> list[str]:
        parts = _PIPE.split(line.strip().removeprefix("|"), maxsplit=MOST_COLUMNS + 1)
        if len(parts) == 1:
            return [f"# {line.lstrip('# ')}"] if line.strip("#`-= ") else []
        return [] if _RULE.fullmatch("".join(parts)) else [*map(unmarked, parts)]

    return _filled(map(cells, text.split("\n")))


def unmarked(cell: str) -> str:
    """Markdown without its emphasis or escapes."""
    stressed = _EMPHASIS.fullmatch(cell.strip())
    return re.sub(r"\\([^\w\s]|_)", r"\1", stressed[2] if stressed else cell)


def lined_up(text: str) -> Grid:
    """Cells two or more spaces apart. In a row with gaps, each goes under what it stands under."""

    def rows() -> Iterator[list[str]]:
        heads: list[re.Match[str]] = []  # the first of the fullest rows so far
        for line in text.split("\n"):
            cells = [] if _RULE.fullmatch(line) else list(_WORDS.finditer(line))[: MOST_COLUMNS + 1]
            heads = cells if len(cells) > len(heads) else heads
            under = {_nearest(cell, heads): cell[0] for cell in cells if len(cells) < len(heads)}
            if len(under) == len(cells):
                yield [under.get(at, "") for at in range(len(heads))]
            else:
                yield [cell[0] for cell in cells]

    return _filled(rows())


def _nearest(cell: re.Match[str], heads: list[re.Match[str]]) -> int:
    gaps = [max(cell.start(), head.start()) - min(cell.end(), head.end()) for head in heads]
    return gaps.index(min(gaps))


def turned(rows: Grid) -> Grid:
    """A grid's columns as rows."""
    sideways = zip_longest(*(cells for _, cells in rows), fillvalue="")
    return _filled(map(list, sideways)) if len(rows) <= MOST_COLUMNS else []


def _filled(rows: Iterable[list[str]]) -> Grid:
    """The rows that are not empty. It stops once there are too many to import."""
    found: Grid = []
    for number, cells in enumerate(rows, 1):
        if "".join(cells).strip():
            found.append((number, [as_typed(cell.strip()) for cell in cells[: MOST_COLUMNS + 1]]))
        if len(found) > MOST_ROWS + HEADER_WITHIN:
            break
    return found
