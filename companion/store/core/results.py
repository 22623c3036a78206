"""Query results, each kept until a write changes something that the query read."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

Change = tuple[str, int]  # a table's name, and a row's id
Source = str | Change  # a whole table, or one row of it

MOST_RESULTS = 5_000  # one that reads only the rules is never outdated, and they would pile up


@lru_cache(maxsize=1_000)
def tables_in(sql: str) -> frozenset[str]:
    """Every word of some SQL. The tables that it reads are among them, and the rest do no harm."""
    return frozenset(re.findall(r"\w+", sql.lower()))


def _sources_of(changes: Collection[Change]) -> set[Source]:
    return {*changes, *(table for table, _ in changes)}


class Results:
    """Results by key, each with the sources that were noted while it was worked out."""

    def __init__(self, begin_with: "Results | None" = None) -> None:
        self._kept: dict[Hashable, tuple[Any, set[Source]]] = {}
        if begin_with:
            self._kept |= begin_with._kept
        self._under_way: list[set[Source]] = []  # queries call queries

    def note(self, sources: Iterable[Source]) -> None:
        """Say that the query under way has read these."""
        if self._under_way:
            self._under_way[-1].update(sources)

    def outlasts(self, key: Hashable, changes: Collection[Change]) -> bool:
        """Whether there is a result under that key which those changes would not outdate."""
        return key in self._kept and self._kept[key][1].isdisjoint(_sources_of(changes))

    def recall(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result kept under that key, which is worked out if there is none."""
        result: T
        if key in self._kept:
            result, read = self._kept[key]
            self.note(read)
            return result
        self._under_way.append(read := set())
        try:
            result = work()
        finally:  # a caller that catches a refusal depends on the reasons for it
            self._under_way.pop()
            self.note(read)
        self._kept[key] = result, read
        return result

    def forget(self, changes: Collection[Change]) -> None:
        """Drop the results that those changes may have outdated."""
        if len(self._kept) > MOST_RESULTS:
            self.clear()
        changed = _sources_of(changes)
        self._kept = {key: kept for key, kept in self._kept.items() if changed.isdisjoint(kept[1])}

    def clear(self) -> None:
        self._kept = {}
