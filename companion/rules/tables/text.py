"""The text form of a table: how it is edited, stored, exported and shipped.

    table: Fen encounters
    dice: 2d6
    tags: fen, wilderness

    2-5: 2d6 bandits
    6-8 (once): Eel fishers
    9+: [Weather]

A table without dice has rows such as `3x: by weight`, `25%: by percentage`, or bare lines.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.rules.tables.model import MOST_WEIGHT, Method, RandomTable, Reading, TableRow
from companion.rules.tables.phrases import as_cell, split_at_bars
from companion.rules.tables.spans import SPAN, Span, dice_for, read_span

_HEADING = re.compile(r"(table|dice|tags|columns|rolled|drawn|note)\s*:\s*(.*)", re.IGNORECASE)
_REST = r"(?:\s*\((?P<marks>once|struck|once, struck)\))?(?:\s*:\s*|[.)]?\s+|[.)]?$)(?P<text>.*)"
_ROWS = {
    Method.RANGE: re.compile(rf"(?P<key>{SPAN}){_REST}", re.IGNORECASE),
    Method.WEIGHT: re.compile(rf"(?P<key>\d{{1,9}})[x×]{_REST}", re.IGNORECASE),
    Method.PERCENT: re.compile(rf"(?P<key>\d{{1,9}}) ?%{_REST}", re.IGNORECASE),
}
_EXPECTED = {
    Method.RANGE: "a number or a range, such as 3-5",
    Method.WEIGHT: f"a weight from 1x to {MOST_WEIGHT}x",
    Method.PERCENT: "a percentage from 0% to 100%",
}
_CHOICES = {"rolled": ("together", "apart"), "drawn": ("again", "once")}

Lines = list[tuple[int, str]]  # each with its number


def is_text_form(text: str) -> bool:
    """Whether a text begins as the text form does. Lines of `#` comment may come first."""
    first = re.search(r"^[ \t]*([^#\s].*)", text, re.MULTILINE)
    return bool(first and _starts_a_table(first[1]))


def _starts_a_table(line: str) -> bool:
    return line[:6].lower() == "table:"


def read_text(text: str) -> list[Reading]:
    """The tables of a text in this form."""
    blocks: list[Lines] = []
    for number, line in enumerate(map(str.strip, text.split("\n"))):
        if _starts_a_table(line):
            blocks.append([])
        if line and blocks:
            blocks[-1].append((number, line))
    return [_read_block(block) for block in blocks]


@lru_cache(maxsize=4_096)
def from_text(stored: str) -> RandomTable:
    """The one table that was stored."""
    found = read_text(stored)
    if len(found) != 1 or found[0].unread:
        raise Refusal("A stored table cannot be read.")
    return found[0].table


def _read_block(block: Lines) -> Reading:
    said: dict[str, list[str]] = {}
    for _, line in block:
        if not (heading := _HEADING.fullmatch(line)):
            break
        said.setdefault(heading[1].lower(), []).append(heading[2])
    body = block[sum(map(len, said.values())) :]
    last = {word: as_cell(values[-1]) for word, values in said.items()}
    unread = [
        f"After “{word}:” comes “{first}” or “{second}”."
        for word, (first, second) in _CHOICES.items()
        if last.get(word, first).lower() not in (first, second)
    ]
    columns = headings(last.get("columns", "").split("|"))
    method = Method.RANGE if last.get("dice") else _method_of([line for _, line in body])
    all_once = last.get("drawn", "").lower() == "once"
    rows, lines = [], []
    for number, line in body:
        try:
            rows.append(_read_row(line, method, len(columns), all_once))
            lines.append(number)
        except Refusal as refusal:
            unread.append(f"Line {number + 1}, {quoted(line)}, {refusal}")
    by_range = method is Method.RANGE
    table = RandomTable(
        name=last["table"],
        rows=tuple(rows),
        method=method,
        dice=last.get("dice") or (dice_for([row.span for row in rows]) if by_range else ""),
        columns=columns,
        apart=bool(columns) and last.get("rolled", "").lower() == "apart",
        tags=read_tags(",".join(said.get("tags", ()))),
        note="\n".join(said.get("note", ())).strip(),
    )
    unread_lines = sorted({number for number, _ in body} - set(lines))
    return Reading(table, tuple(unread), (), tuple(lines), tuple(unread_lines))


def read_tags(text: str) -> tuple[str, ...]:
    """The tags in a list with commas."""
    return tuple(dict.fromkeys(filter(None, map(as_cell, text.split(",")))))


def headings(cells: Sequence[str]) -> tuple[str, ...]:
    """The names of several columns, each one its own. A single column has none."""
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        name = as_cell(cell.replace("|", "/")) or f"Column {number}"
        while name.casefold() in names:
            name = f"{name} {number}"
        names[name.casefold()] = name
    return tuple(names.values()) if len(names) > 1 else ()


def _method_of(lines: Sequence[str]) -> Method:
    """How rows come up in a table that names no dice. Rows numbered from 1 or 2 mean a die."""
    if lines and _ROWS[Method.PERCENT].fullmatch(lines[0]):
        return Method.PERCENT
    next_due = None
    for line in lines:
        numbered = _ROWS[Method.RANGE].fullmatch(line)
        span = read_span(numbered["key"]) if numbered else None
        if not span or (span.low > 4 if next_due is None else span.low < next_due):
            return Method.WEIGHT
        next_due = span.high + 1
    return Method.RANGE if lines else Method.WEIGHT


def _read_row(line: str, method: Method, columns: int, once: bool) -> TableRow:
    found = _ROWS[method].fullmatch(line)
    key, marks, text = found.group("key", "marks", "text") if found else ("", "", line)
    cells = split_at_bars(text) if columns else [text]
    if len(cells) > (columns or 1):
        raise Refusal(f"has {len(cells)} cells for {columns} columns.")
    cells += [""] * (columns - len(cells))
    marks = (marks or "").lower()
    row = TableRow(
        tuple(as_cell(cell, among_others=bool(columns)) for cell in cells),
        once=once or "once" in marks,
        struck="struck" in marks,
    )
    if not found and method is Method.WEIGHT:
        return row
    if (keyed := with_key(row, key, method)) is None:
        raise Refusal(f"does not start with {_EXPECTED[method]}.")
    return keyed


def with_key(row: TableRow, key: str, method: Method) -> TableRow | None:
    """The row with the range, weight or percentage that `key` says, if it says one."""
    if method is Method.RANGE:
        span = read_span(key)
        return span and TableRow(row.cells, span, 1, row.once, row.struck)
    digits = key.strip().rstrip("x×% ")
    least, most = (0, 100) if method is Method.PERCENT else (1, MOST_WEIGHT)
    if digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most:
        return TableRow(row.cells, Span(1, 1), int(digits), row.once, row.struck)
    return None


def key_of(row: TableRow, method: Method) -> str:
    """What a row starts with: 3-5, 3x or 25%."""
    if method is Method.RANGE:
        return str(row.span)
    return f"{row.weight}{'%' if method is Method.PERCENT else 'x'}"


def to_text(table: RandomTable) -> str:
    """A table in the text form, which reads back as the same table."""
    all_once = bool(table.rows) and all(row.once for row in table.rows)
    said = [
        ("table", table.name),
        ("dice", table.dice),
        ("tags", ", ".join(table.tags)),
        ("columns", " | ".join(table.columns)),
        ("rolled", "apart" if table.apart else "together" if table.columns else ""),
        ("drawn", "once" if all_once else ""),
    ]
    lines = [f"{word}: {value}" for word, value in said if value]
    lines += [f"note: {line}".rstrip() for line in table.note.splitlines()]
    return "\n".join([*lines, "", *_row_lines(table, all_once)]) + "\n"


def _row_lines(table: RandomTable, all_once: bool) -> Iterator[str]:
    even = table.method is Method.WEIGHT and all(row.weight == 1 for row in table.rows)
    for row in table.rows:
        marks = ["once"] * (row.once and not all_once) + ["struck"] * row.struck
        text = row.text.strip()
        if even and not marks and _stands_bare(text):
            yield text
        else:
            marked = f" ({', '.join(marks)})" if marks else ""
            yield f"{key_of(row, table.method)}{marked}: {text}".rstrip()


def _stands_bare(text: str) -> bool:
    """Whether a row with no weight before it could be taken for nothing else."""
    return bool(text) and not any(form.fullmatch(text) for form in (_HEADING, *_ROWS.values()))


def all_to_text(tables: Iterable[RandomTable]) -> str:
    """Several tables as one file."""
    return "\n".join(map(to_text, tables))
