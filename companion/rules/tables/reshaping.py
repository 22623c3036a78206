"""Changes to a table's shape that keep what its rows say."""

import re
from dataclasses import replace
from math import gcd

from companion.rules.tables.model import MOST_WEIGHT, Method, RandomTable, TableRow
from companion.rules.tables.phrases import Call
from companion.rules.tables.spans import MOST_FACES, OPEN, Span, dice_for


def with_method(table: RandomTable, method: Method) -> RandomTable:
    """The table with its rows coming up in another way, as near their old chances as can be."""
    if method is table.method:
        return table
    ways = [table.die.ways(span) for span in table.spans]
    if method is Method.PERCENT:
        weights = [round(100 * one / table.die.every_way) for one in ways]
    else:
        most = MOST_WEIGHT if method is Method.WEIGHT else MOST_FACES - len(ways)
        unit = max(gcd(*ways), -(-sum(ways) // most), 1)
        weights = [max(one // unit, 1) for one in ways]
    pairs = zip(table.rows, weights, strict=True)
    rows = tuple(row._replace(span=Span(1, 1), weight=weight) for row, weight in pairs)
    if method is not Method.RANGE:
        return replace(table, rows=rows, method=method, dice="")
    spans = RandomTable(table.name, rows).spans
    rows = tuple(row._replace(span=span, weight=1) for row, span in zip(rows, spans, strict=True))
    return replace(table, rows=rows, method=method, dice=dice_for(spans))


def with_call_renamed(table: RandomTable, call: Call, name: str) -> RandomTable:
    """The table with that call made to another name, as often and in the same way."""
    words = r"\s+".join(map(re.escape, call.source.split()))
    written = re.compile(rf"(?<![\\[])\[\s*{words}\s*\]")
    renamed = f"[{call.source.removesuffix(call.name)}{name}]"
    rows = (
        row._replace(cells=tuple(written.sub(lambda _: renamed, cell) for cell in row.cells))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def with_new_row(table: RandomTable, place: int) -> RandomTable:
    """The table with an empty row at that place. On dice, it takes the number after the last."""
    row = TableRow(("",) * (len(table.columns) or 1))
    if table.method is Method.PERCENT:
        row = row._replace(weight=50)
    elif table.method is Method.RANGE and place:
        above = table.spans[place - 1]
        number = 1 + (above.low if above.high == OPEN else above.high)
        row = row._replace(span=Span(number, number))
    return replace(table, rows=(*table.rows[:place], row, *table.rows[place:]))
