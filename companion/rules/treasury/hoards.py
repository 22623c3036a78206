"""A hoard, and how it is split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from companion.refusal import Refusal
from companion.rules.core.money import Money
from companion.rules.core.words import quoted

MOST_SHARES = 1_000

_HEAP = re.compile(r"(?P<count>[0-9][0-9,]*(?:\.[0-9]+)?) (?P<coin>\w+)")


@dataclass(frozen=True)
class Find:
    """One line of a hoard: coins, or something to carry.

    `value` is that of the whole line, and None until it is known. What is not `kept` is turned
    into coin and split; what is kept goes whole to `taker`, or waits in the fund.
    """

    name: str
    value: Money | None
    quantity: int = 1
    coins: bool = False
    kept: bool = False
    taker: int | None = None
    ordinary: bool = False
    true_nature: str = ""  # secret


def heaped(finds: Sequence[Find]) -> list[Find]:
    """The finds as they are told: coins of one kind that go the same way make one heap."""
    heaps: dict[object, Find] = {}
    counts: dict[object, Decimal] = {}
    for place, find in enumerate(finds):
        if not (find.coins and find.value and (heap := _HEAP.fullmatch(find.name))):
            heaps[place] = find
            continue
        kind = heap["coin"], find.kept, find.taker
        counts[kind] = counts.get(kind, Decimal()) + Decimal(heap["count"].replace(",", ""))
        if so_far := heaps.get(kind):
            name, value = f"{counts[kind]:,f} {heap['coin']}", find.value + (so_far.value or 0)
            heaps[kind] = replace(find, name=name, value=value)
        else:
            heaps[kind] = find
    return list(heaps.values())


def read_weight(text: str) -> Fraction:
    """A number of shares: 1, ½, 1/2, 0.5 or 1½."""
    plain = text.replace("½", " 1/2").replace("¼", " 1/4").replace("¾", " 3/4").replace(",", ".")
    parts = plain.split()
    try:
        if not 1 <= len(parts) <= 2 or len(plain) > 12 or "e" in plain.lower():
            raise ValueError(text)
        weight = sum(map(Fraction, parts), Fraction())
    except (ValueError, ZeroDivisionError):
        raise Refusal(f"{quoted(text)} is not a share. Try 1, 1/2 or 0.") from None
    if not 0 <= weight <= MOST_SHARES:
        raise Refusal(f"A share is from 0 to {MOST_SHARES:,}.")
    return weight


def split(total: Money, weights: Sequence[Fraction], coin: Money) -> tuple[list[Money], Money]:
    """Split money by weights.

    Each share rounded down to whole coins, and what is left over for the fund.
    """
    whole = sum(weights)
    shares = [total * weight // (whole * coin) * coin if whole else 0 for weight in weights]
    return shares, total - sum(shares)
