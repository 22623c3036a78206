"""The die of a table, and the span of its totals that a row answers to: 3-5, 13+, 2 or less."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import lcm
from random import Random
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.dice import distribution
from companion.rules.core.dice_notation import read_dice

MOST_FACES = 1_000_000
OPEN = 10**15  # the end of "13+", beyond any total

_NUMBER = r"[-−–]?\d{1,7}"
_MORE = r"\+|\s+(?:or|and|&)\s+(?:more|higher|above|greater|over|up)\b"
_LESS = r"\s+(?:or|and|&)\s+(?:less|lower|fewer|below|under)\b"
# For a reader's own pattern. It has no groups, and is to be matched without regard to case.
SPAN = (
    rf"(?:(?:[<>]=?|[≤≥]|up to)\s*{_NUMBER}"
    rf"|{_NUMBER}(?:\s*(?:--?|[–—−‑‒]|to|\.\.)\s*{_NUMBER}(?![\d,]*d\d)|{_MORE}|{_LESS})?)"
)
_PARTS = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥]|up to)?\s*(?P<first>{_NUMBER})"
    rf"(?:\s*(?:--??|[–—−‑‒]|to|\.\.)\s*(?P<last>{_NUMBER})"
    rf"|(?P<more>{_MORE})|(?P<less>{_LESS}|[-–]))?",
    re.IGNORECASE,
)
_FLAT = re.compile(r"(?:1?d|1-)([1-9]\d*)", re.IGNORECASE)
_DIGIT_DICE = {"d66": "d6×10+d6", "d666": "d6×100+d6×10+d6"}


class Span(NamedTuple):
    """The totals from `low` to `high`. An open end is `OPEN` or `-OPEN`."""

    low: int
    high: int

    def __str__(self) -> str:
        if self.low == -OPEN:
            return f"{self.high} or less"
        if self.high == OPEN:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


@lru_cache(maxsize=1_024)
def read_span(text: str) -> Span | None:
    """The span that some text is, if it is one. 00 is 100, and 9-0 is 9 to 10."""
    if not (found := _PARTS.fullmatch(text.strip())):
        return None
    first = _number(found["first"])
    if last := found["last"]:
        high = _number(last) or (10 ** len(found["first"]) if first > 0 else 0)
        return Span(first, high) if first <= high else None
    if sign := found["sign"]:
        strict = sign in "<>"
        return Span(first + strict, OPEN) if sign[0] in ">≥" else Span(-OPEN, first - strict)
    if set(found["first"]) == {"0"} and len(found["first"]) > 1:
        first = 10 ** len(found["first"])
    return Span(-OPEN if found["less"] else first, OPEN if found["more"] else first)


def _number(text: str) -> int:
    return int(text) if text[0].isdigit() else -int(text[1:])


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same totals as the fewest spans, lowest first."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.low <= joined[-1].high + 1:
            joined[-1] = Span(joined[-1].low, max(joined[-1].high, span.high))
        else:
            joined.append(span)
    return joined


@dataclass(frozen=True)
class Die:
    """What a table is rolled on. `below[n]` counts the ways to throw less than `totals[n]`."""

    name: str
    totals: Sequence[int]
    below: Sequence[int]

    @classmethod
    def flat(cls, faces: int, name: str = "") -> "Die":
        """A die with that many faces, however many."""
        return cls(name or f"d{faces}", range(1, faces + 1), range(faces + 1))

    @property
    def every_way(self) -> int:
        return self.below[-1]

    def within(self, span: Span) -> Sequence[int]:
        """The totals in a span that it can show."""
        return self.totals[slice(*self._places(span))]

    def ways(self, span: Span) -> int:
        """In how many ways it falls in a span."""
        start, end = self._places(span)
        return self.below[end] - self.below[start]

    def throw(self, rng: Random, span: Span | None = None) -> int:
        """Throw it. With a span, as if again and again until it fell there."""
        start, end = self._places(span) if span else (0, len(self.totals))
        way = rng.randrange(self.below[start], self.below[end])
        return self.totals[bisect_right(self.below, way) - 1]

    def shown(self, typed: int) -> int:
        """The total of a real throw, or a refusal if the die cannot show it."""
        low, high = self.totals[0], self.totals[-1]
        total = high if typed == 0 and low == 1 and high in (10, 100, 1_000, 10_000) else typed
        if not self.ways(Span(total, total)):
            raise Refusal(f"{self.name} shows {low} to {high}, never {typed}.")
        return total

    def _places(self, span: Span) -> tuple[int, int]:
        start = bisect_left(self.totals, span.low)
        return start, max(start, bisect_right(self.totals, span.high))


@lru_cache(maxsize=512)
def read_die(dice: str) -> Die:
    """The die that a table names. Besides all other dice, it may be d666 or as large as d10000.

    "1-66" is the die with 66 faces, since d66 is two dice read as digits.
    """
    digits = _DIGIT_DICE.get(dice.lower().removeprefix("1"))
    if not digits and len(dice) < 20 and (flat := _FLAT.fullmatch(dice)):
        if int(flat[1]) > MOST_FACES:
            raise Refusal(f"A table's die has up to {MOST_FACES:,} faces.")
        return Die.flat(int(flat[1]), dice)
    shares = dict(distribution(read_dice(digits or dice)))
    every_way = lcm(*(share.denominator for share in shares.values()))
    ways = (int(share * every_way) for share in shares.values())
    return Die(dice, tuple(shares), (0, *accumulate(ways)))


def dice_for(spans: Sequence[Span]) -> str:
    """The likeliest dice for rows that name none: d8 for 1 to 8, 2d6 for 2 to 12."""
    ends = [end for span in spans for end in span if abs(end) != OPEN] or [1]
    low, high = min(ends), max(ends)
    if (low, high) in ((11, 66), (111, 666)) and not set("0789") & set("".join(map(str, ends))):
        return f"d{high}"
    if 2 <= low <= 4 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    if low < 1:
        return f"d{high - low + 1}{low - 1}"
    return f"1-{high}" if f"d{high}" in _DIGIT_DICE else f"d{high}"
