"""What only a whole column can tell: which way its armour runs, and the unit of its moves."""

import re
from collections.abc import Sequence
from statistics import median

from companion.exchange.importing import columns
from companion.exchange.importing.draft import Draft


def settle_columns(draft: Draft) -> None:
    """Give those columns their meanings, and say so."""
    draft.remarks += columns.doubts(draft.headers, draft.meanings, draft.kind)
    if draft.exact or columns.OURS.issubset(draft.headers):
        return
    if "aac" not in draft.meanings and _mostly_ascends(_numbers(draft.column("ac"))):
        draft.meanings[draft.meanings.index("ac")] = "aac"
        draft.remarks.append("Most armour classes are above 9, so all are taken as ascending.")


def _numbers(cells: Sequence[str]) -> list[int]:
    """The first number of each cell that has one."""
    return [int(found[0]) for cell in cells if (found := re.search(r"-?\d{1,4}", cell))]


def _mostly_ascends(armour_classes: Sequence[int]) -> bool:
    """10 is no armour either way, so it has a say only where there is nothing else."""
    telling = [one for one in armour_classes if one != 10] or armour_classes
    return bool(telling) and median(one > 9 for one in telling) == 1
