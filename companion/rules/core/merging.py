"""Merging a release's version of a table into a campaign's.

Three versions meet: the campaign's own `cells`, those that it was `given`, and the release's
`standard`. Where the first two differ, the referee has made a change, and it always stands.
"""

from collections.abc import Callable, Iterator
from typing import Any

from companion.rules.core.declarations import Cells, Table

RowCells = dict[str, str]


def _by_name(table: Table[Any], cells: Cells) -> dict[tuple[str, ...], RowCells]:
    return {table.name_of(row): row for row in cells}


def with_new_columns(table: Table[Any], cells: Cells) -> Cells:
    """Fill the columns that the rows lack, from the row of the same name in the default game.

    A preset's own values might change a figure, so those are offered instead.
    """
    columns = table.columns
    if all(column in row for row in cells for column in columns):
        return cells
    usual = _by_name(table, table.standard())
    return [
        {c: row.get(c, usual.get(table.name_of(row), {}).get(c, "")) for c in columns}
        for row in cells
    ]


def with_rows(
    table: Table[Any], cells: Cells, standard: Cells, wanted: Callable[[RowCells], bool]
) -> Cells:
    """Add the `wanted` rows of `standard` that are missing, each after the row that it follows."""
    merged, names, place = list(cells), [table.name_of(row) for row in cells], 0
    for row in standard:
        name = table.name_of(row)
        if name in names:
            place = names.index(name) + 1
        elif wanted(row):
            merged.insert(place, row)
            names.insert(place, name)
            place += 1
    return merged


def mended(table: Table[Any], cells: Cells, given: Cells, standard: Cells) -> Cells:
    """The campaign's table with every change of the release that the referee's own leave open."""
    if cells == given:
        return standard
    old, new = _by_name(table, given), _by_name(table, standard)
    kept = []
    for row in cells:
        was, now = old.get(table.name_of(row)), new.get(table.name_of(row))
        if was and now:
            kept.append(
                {c: now.get(c, "") if text == was.get(c) else text for c, text in row.items()}
            )
        elif row != was:  # else the release has dropped it
            kept.append(row)
    return with_rows(table, kept, standard, lambda row: table.name_of(row) not in old)


def differences(table: Table[Any], before: Cells, after: Cells) -> Iterator[str]:
    """Each changed cell, new row and dropped row, in words."""
    old, new = _by_name(table, before), _by_name(table, after)
    for name in old | new:
        label = " ".join(filter(None, name))
        if name not in old or name not in new:
            yield f"{label} is {'added' if name in new else 'removed'}"
            continue
        for column, text in new[name].items():
            if text != (was := old[name].get(column, "")):
                yield f"{label}, {column.replace('_', ' ')}: {was or 'empty'} → {text or 'empty'}"
