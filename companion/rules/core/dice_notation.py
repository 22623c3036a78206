"""Dice as referees write them: 2D6, 3d6 - 3, d%, 1d6x100, 2DTH, 4d6kh3, 4d6dl1, 1d6r1, 3-18."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Annotated

from pydantic import AfterValidator

from companion.refusal import Refusal
from companion.rules.core.dice import Expression, Pool, Roll, Sum, bounds, require_exact_odds, throw
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import quoted

LONGEST = 200
MOST_DICE = 1_000
MOST_SIDES = 1_000
DEEPEST = 10
LARGEST = 10**12

_SPELLINGS = str.maketrans({"x": "×", "*": "×", "–": "-", "—": "-", "−": "-", "÷": "/"})
_TOKEN = re.compile(
    r"\s*(\d*d(?:th|tl|%|\d+)(?:r\d+)?(?:(?:k[hl]?|d[hl])\d*)?|\d+(?:to\d+)?|[-+×/()])\s*"
)
_POOL = re.compile(r"(\d*)d(th|tl|%|\d+)(?:r(\d+))?(?:(k[hl]?|d[hl])(\d*))?")
_SPAN = re.compile(r"(?<![\dd])(\d+)\s*(?:-|to)\s*(\d+)(?![\dd])")
_RANGE = re.compile(r"(\d+)\s*(?:-|to)\s*(\d+)\s*(?:\((.+)\))?")
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100, 3, 2)


@lru_cache(maxsize=512)
def read_dice(text: str) -> Expression:
    """Parse dice, or refuse with the reason."""
    if len(text) > LONGEST:
        raise Refusal(f"Dice can be up to {LONGEST} letters long.")
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", text.strip().lower().translate(_SPELLINGS))
    if span := _RANGE.fullmatch(plain):
        expression = read_dice(span[3]) if span[3] else _usual_dice(int(span[1]), int(span[2]))
    else:
        expression = _DiceParser(text, _SPAN.sub(_as_a_range, plain)).whole()
    if max(map(abs, bounds(expression))) > LARGEST:
        raise Refusal(f"Dice can total up to {LARGEST:,}.")
    return expression


def _as_a_range(span: re.Match[str]) -> str:
    """Mark a range within a sum, as in 1-6 × 100. After dice, as in 1d6×10-20, it subtracts."""
    term = span.string[: span.start()].rpartition("(")[2]
    return f"{span[1]}to{span[2]}" if int(span[1]) < int(span[2]) and "d" not in term else span[0]


def _with_odds(text: str) -> str:
    require_exact_odds(read_dice(text))
    return text.strip()


# For a table's column: refuses a cell that is not dice whose odds can be worked out.
WrittenDice = Annotated[str, AfterValidator(_with_odds)]


def roll(
    dice: str, rng: Random, modifiers: Iterable[Modifier] = (), typed: int | None = None
) -> Roll:
    """Throw the dice, or take `typed` as what real ones showed before any modifier."""
    expression = read_dice(dice)
    faces: list[int] = []
    if typed is None:
        natural = throw(expression, rng, faces)
    else:
        natural = 100 if typed == 0 and expression == Pool(1, 100) else typed
        low, high = bounds(expression)
        if not low <= natural <= high:
            raise Refusal(f"{dice} shows {low} to {high}, never {typed}.")
    return Roll(dice, tuple(faces), natural, tuple(m for m in modifiers if m.amount))


def _usual_dice(low: int, high: int) -> Expression:
    """The dice for a range. 3-18 is 3d6, 2-7 is 1d6+1, and 30-300 is 3d10×10."""
    if high <= low:
        raise Refusal("A range runs from low to high, such as 3-18.")
    if low and low % 10 == 0 and high % 10 == 0:
        return Sum(_usual_dice(low // 10, high // 10), "×", 10)
    if low and high % low == 0 and high // low in _USUAL_SIDES:
        return _pool(low, high // low)
    for count in range(1, 11):
        for sides in _USUAL_SIDES:
            if count * (sides - 1) == high - low:
                return Sum(Pool(count, sides), "+", low - count)
    return Sum(_pool(1, high - low + 1), "+", low - 1)


def _pool(count: int, sides: int, keep: int = 0, again: int = 0) -> Pool:
    if not 1 <= count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE:,} dice at a time.")
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    if abs(keep) > count:
        raise Refusal("You cannot keep more dice than you roll.")
    if again >= sides:
        raise Refusal("Some face of the die must stand without being rolled again.")
    return Pool(count, sides, keep, again)


def _read_pool(written: re.Match[str]) -> Expression:
    how_many, sides, again, which, kept = written.groups("")
    count, keep = int(how_many or 1), int(kept or 1) if which else 0
    if which in ("dl", "dh"):  # to drop the lowest is to keep the highest of the rest
        which, keep = "kh" if which == "dl" else "kl", count - keep
    if which and keep < 1:
        raise Refusal("Keep at least one die.")
    if sides in ("th", "tl"):  # "two dice, take highest"
        sides, which, keep = "6", f"k{sides[1]}", keep or 1
    if sides == "66" and count == 1 and not again:
        return Sum(Sum(Pool(1, 6), "×", 10), "+", Pool(1, 6))
    faces = 100 if sides in ("%", "00") else int(sides)
    return _pool(count, faces, -keep if which == "kl" else keep, int(again or 0))


class _DiceParser:
    """A recursive-descent parser of dice."""

    def __init__(self, text: str, plain: str) -> None:
        self._nonsense = Refusal(f"{quoted(text)} is not dice. Try 2d6, 3d6-3, d% or 3-18.")
        if _TOKEN.sub("", plain):
            raise self._nonsense
        self._tokens = ["", *reversed(_TOKEN.findall(plain))]

    def whole(self) -> Expression:
        expression = self._sum(depth=0)
        if self._tokens != [""]:
            raise self._nonsense
        return expression

    def _sum(self, depth: int) -> Expression:
        left = self._product(depth)
        while self._tokens[-1] in ("+", "-"):
            sign = self._tokens.pop()
            if sign == "+" and self._tokens[-1] == "-":  # 1d8 + -2, as a program writes it
                sign = self._tokens.pop()
            left = Sum(left, sign, self._product(depth))
        return left

    def _product(self, depth: int) -> Expression:
        left = self._atom(depth)
        while self._tokens[-1] in ("×", "/"):
            sign, right = self._tokens.pop(), self._atom(depth)
            if sign == "/" and bounds(right)[0] < 1:
                raise Refusal("Dice can only be divided by 1 or more.")
            left = Sum(left, sign, right)
        return left

    def _atom(self, depth: int) -> Expression:
        token = self._tokens.pop()
        if token.isdecimal():
            return int(token)
        if span := _RANGE.fullmatch(token):
            return _usual_dice(int(span[1]), int(span[2]))
        if written := _POOL.fullmatch(token):
            return _read_pool(written)
        if token != "(":
            raise self._nonsense
        if depth == DEEPEST:
            raise Refusal(f"Brackets can be up to {DEEPEST} deep.")
        inner = self._sum(depth + 1)
        if self._tokens.pop() != ")":
            raise self._nonsense
        return inner
