"""Dice expressions. Rolling and exact odds read the same parsed value."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import log2
from random import Random

from companion.refusal import Refusal
from companion.rules.core.reasons import Modifier, Reasoned

MOST_STEPS = 2_000_000  # of arithmetic for the exact odds of one whole expression
MOST_RESULTS = 50_000

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Pool:
    """`count` dice of one kind. `keep` takes the highest few, or the lowest if negative.

    A die that shows `again` or less is thrown once more.
    """

    count: int
    sides: int
    keep: int = 0
    again: int = 0


@dataclass(frozen=True)
class Sum:
    """Two expressions, added or subtracted."""

    left: "Expression"
    sign: str
    right: "Expression"


Expression = int | Pool | Sum
Ways = dict[int, int]  # of throwing each result


@dataclass(frozen=True)
class Roll:
    """A roll. What was thrown. `faces` is empty when the referee typed the total of real dice."""

    dice: str
    faces: tuple[int, ...]
    natural: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def reasoned(self) -> Reasoned:
        shown = f" ({', '.join(map(str, self.faces))})" if len(self.faces) > 1 else ""
        return Reasoned(self.natural, f"on {self.dice}{shown}").plus(self.modifiers)

    @property
    def total(self) -> int:
        return self.reasoned.value

    def __str__(self) -> str:
        return str(self.reasoned)


def throw(expression: Expression, rng: Random, faces: list[int]) -> int:
    """Roll once, adding each die that was thrown to `faces`."""
    match expression:
        case Pool(count, sides, keep, again):
            first = [rng.randint(1, sides) for _ in range(count)]
            second = [rng.randint(1, sides) for face in first if face <= again]
            faces.extend(first + second)
            standing = [face for face in first if face > again] + second
            return sum(sorted(standing, reverse=keep > 0)[: abs(keep) or count])
        case Sum(left, sign, right):
            return _OPERATORS[sign](throw(left, rng, faces), throw(right, rng, faces))
        case _:
            return expression


def bounds(expression: Expression) -> tuple[int, int]:
    """The lowest and highest result."""
    match expression:
        case Pool(count, sides, keep):
            kept = abs(keep) or count
            return kept, kept * sides
        case Sum(left, sign, right):
            rights = bounds(right)
            corners = [_OPERATORS[sign](a, b) for a in bounds(left) for b in rights]
            return min(corners), max(corners)
        case _:
            return expression, expression


def _effort(expression: Expression) -> tuple[int, float, float]:
    """At most how many results, the bits in their weights, and the steps to find them."""
    low, high = bounds(expression)
    results = high - low + 1
    match expression:
        case Pool(count, sides, keep, again):
            bits = count * log2(sides) * (2 if again else 1)
            steps = count * results * (sides * 8 if keep or again else 0.5)
            return results, bits, steps * (1 + bits / 2_000)
        case Sum(left, "+" | "-", Pool(count, sides, 0, 0)) if results <= MOST_RESULTS:
            _, bits, steps = _effort(left)
            bits += count * log2(sides)
            return results, bits, steps + (count + 2) * results * (1 + bits / 2_000)
        case Sum(left, _, right):
            first, second = _effort(left), _effort(right)
            pairs, bits = first[0] * second[0], first[1] + second[1]
            return min(results, pairs), bits, first[2] + second[2] + pairs * (2 + bits / 200)
        case _:
            return 1, 0, 0


def _with_dice(ways: Ways, count: int, sides: int, lowest: int) -> Ways:
    """Adding a die sums a sliding window, which is far quicker than trying every pair."""
    weights = [ways.get(result, 0) for result in range(min(ways), max(ways) + 1)]
    for _ in range(count):
        sums = [*[0] * sides, *accumulate(weights + [0] * (sides - 1))]
        weights = list(map(operator.sub, sums[sides:], sums))
    return {result: weight for result, weight in enumerate(weights, lowest) if weight}


def _picked_ways(pool: Pool) -> Ways:
    if pool.count == 1:
        faces = range(1, pool.sides + 1)
        return {face: pool.again + pool.sides * (face > pool.again) for face in faces}
    import icepool  # slow to import, and most evenings never need it

    die, kept = icepool.Die(_picked_ways(Pool(1, pool.sides, 0, pool.again))), abs(pool.keep)
    pick = die.lowest if pool.keep < 0 else die.highest
    return dict(pick(pool.count, kept or pool.count).items())


def _ways(expression: Expression) -> Ways:
    low, high = bounds(expression)
    match expression:
        case Pool(count, sides, 0, 0):
            return _with_dice({0: 1}, count, sides, low)
        case Sum(left, "+" | "-", Pool(count, sides, 0, 0)) if high - low < MOST_RESULTS:
            return _with_dice(_ways(left), count, sides, low)  # dice are symmetrical
        case Pool():
            return _picked_ways(expression)
        case Sum(left, sign, right):
            ways: Counter[int] = Counter()
            combine, seconds = _OPERATORS[sign], _ways(right).items()
            for first, weight in _ways(left).items():
                for second, other_weight in seconds:
                    ways[combine(first, second)] += weight * other_weight
            return ways
        case _:
            return {expression: 1}


def require_exact_odds(expression: Expression) -> None:
    """Refuse dice whose odds would take too long to work out."""
    results, bits, steps = _effort(expression)
    if results > MOST_RESULTS or steps + results * (20 + bits / 10) > MOST_STEPS:
        raise Refusal("Those dice have too many outcomes to work out exactly.")


@lru_cache(maxsize=64)
def distribution(expression: Expression) -> tuple[tuple[int, Fraction], ...]:
    """Every result with its exact chance, lowest first."""
    require_exact_odds(expression)
    ways = _ways(expression)
    every_way = sum(ways.values())
    return tuple((result, Fraction(ways[result], every_way)) for result in sorted(ways))


def mean(expression: Expression) -> Fraction:
    """The exact mean result."""
    match expression:
        case Pool(count, sides, 0, 0):
            return Fraction(count * (sides + 1), 2)
        case Sum(left, "+", right):
            return mean(left) + mean(right)
        case Sum(left, "-", right):
            return mean(left) - mean(right)
        case _:
            return sum((result * share for result, share in distribution(expression)), Fraction())


def chance(expression: Expression, wanted: Callable[[int], bool]) -> Fraction:
    """The exact chance of a `wanted` result."""
    return sum((share for result, share in distribution(expression) if wanted(result)), Fraction())


def d20_chance(needed: int) -> Fraction:
    """The chance on a d20. Of rolling `needed` or more."""
    return Fraction(min(max(21 - needed, 0), 20), 20)


def total_of(modifiers: Iterable[Modifier]) -> int:
    """The sum of some modifiers."""
    return sum(modifier.amount for modifier in modifiers)
