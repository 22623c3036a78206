"""Hex Describe's tables: `;name` starts one, and `3,text` is a row of weight 3."""

import re
from dataclasses import dataclass, field

from companion.rules.core.words import quoted
from companion.rules.tables.model import MOST_WEIGHT, Fault, RandomTable, Reading, TableRow
from companion.rules.tables.phrases import as_cell

_START = re.compile(r"^ *;[^;\n].*\n(?: *(?:#.*)?\n)*+ *\d+ *,", re.MULTILINE)
_ROW = re.compile(r"(\d{1,9}) *,(.*)")
_COMMENT = re.compile(r"\s#(?!\d).*")  # but not "room #3", nor the # in an address


@dataclass
class _Table:
    name: str
    rows: list[TableRow] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    guesses: list[Fault] = field(default_factory=list)


def is_hex_describe(text: str) -> bool:
    """Whether a text has a table in this form."""
    return bool(_START.search(text))


def read_hex_describe(text: str) -> tuple[list[Reading], list[str]]:
    """The tables, and remarks on the lines that stand before the first."""
    tables: list[_Table] = []
    remarks = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if line.startswith(";") and (name := as_cell(line[1:].partition("#")[0])):
            tables.append(_Table(name))
        elif not tables:
            remarks.append(f"Line {number}, {quoted(line)}, is before any table and is left out.")
        elif (row := _ROW.fullmatch(line)) and int(row[1]) <= MOST_WEIGHT:
            _add(tables[-1], int(row[1]), row[2])
        else:
            trouble = f"has no weight, of up to {MOST_WEIGHT:,}, and a comma"
            tables[-1].unread.append(f"Line {number}, {quoted(line)}, {trouble}.")
    readings = (
        Reading(RandomTable(one.name, tuple(one.rows)), tuple(one.unread), tuple(one.guesses))
        for one in tables
    )
    return list(readings), remarks


def _add(table: _Table, weight: int, text: str) -> None:
    if comment := _COMMENT.search(text):
        table.guesses.append(Fault(f"{quoted(comment[0])} is taken as a comment.", len(table.rows)))
        text = text[: comment.start()]
    cell = as_cell(text.replace("\\", "\\\\"))
    table.rows.append(TableRow((cell,), weight=weight or 1, once=not weight))
