"""What only a whole column can tell: which way its armour runs, and the unit of its moves."""

import re

from companion.exchange.importing import columns
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.draft import Draft, undressed
from companion.exchange.importing.stat_lines import ASCENDING, BY_ROUND
from companion.rules.core.patterns import plain
from companion.rules.core.words import listing
from companion.rules.monsters.reading import values


def settle_columns(draft: Draft) -> None:
    """Give those columns their meanings, and say so."""
    draft.remarks += columns.doubts(draft.headers, draft.meanings, draft.kind)
    draft.exact |= any(ours.issubset(draft.headers) for ours in columns.OURS)
    if draft.kind is TableKind.MONSTERS:
        draft.remarks += _assumed(draft)
    if draft.exact:
        return
    numbers = [int(number) for number in _firsts(draft, "ac", r"-?\d{1,4}")]
    if "aac" not in draft.meanings and values.mostly_ascending(numbers):
        draft.meanings[draft.meanings.index("ac")] = "aac"
        draft.remarks.append(ASCENDING)
    paces = _firsts(draft, "move", r"^\d{1,4}[^/,;]{0,8}")
    if "aac" in draft.meanings and "ac" not in draft.meanings and values.are_by_round(paces):
        draft.meanings[draft.meanings.index("move")] = "feet"
        draft.remarks.append(BY_ROUND)


def _firsts(draft: Draft, meaning: str, form: str) -> list[str]:
    """The first thing of that form in each cell of a column."""
    cells = (undressed(plain(cell)) for cell in draft.column(meaning))
    return [found[0] for cell in cells if (found := re.search(form, cell))]


def _assumed(draft: Draft) -> list[str]:
    """A remark on what some monster lacks, and is given."""
    usual = {
        ("ac", "aac"): "armour class 9",
        ("move", "feet"): "a move of 12″",
        ("attacks", "damage"): "one attack of 1d6",
    }
    lacking = [
        words
        for meanings, words in usual.items()
        if max(len(draft.column(meaning)) for meaning in meanings) < len(draft.rows)
    ]
    return [f"Where none is given, a monster has {listing(lacking)}."] if lacking else []
