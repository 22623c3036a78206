"""Tables whose rows each cover a range of scores."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook


@dataclass(frozen=True, kw_only=True)
class ScoreBand:
    """A row for a range of scores. An empty end is open."""

    from_score: int | None = None
    to_score: int | None = None


B = TypeVar("B", bound=ScoreBand)


def banded(key: str, topic: str, label: str, row: type[B], help: str) -> Table[B]:
    """A table whose rows must follow on from each other."""

    def check(rules: Rulebook) -> None:
        for number, (lower, upper) in enumerate(pairwise(rules[table]), 2):
            if lower.to_score is None or upper.from_score != lower.to_score + 1:
                raise Refusal(f"{label}: row {number} must start just above the row before it.")
            if upper.to_score is not None and upper.to_score <= lower.to_score:
                raise Refusal(f"{label}: row {number} ends before it starts.")

    table = Table(key, topic, label, row, check=check, help=help)
    return table


def band(table: Table[B], score: int, rules: Rulebook) -> B:
    """The row for a score. Scores beyond the ends count as the ends."""
    *lower, highest = rules[table]
    return next((row for row in lower if score <= (row.to_score or 0)), highest)
