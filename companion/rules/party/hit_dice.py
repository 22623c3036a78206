"""Hit dice, for characters and monsters alike."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from random import Random
from typing import Annotated

from pydantic import AfterValidator

from companion.refusal import Refusal
from companion.rules.core.declarations import Choice, Number
from companion.rules.core.dice import Roll
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted

MOST_HIT_DICE = 1_000

HIT_POINTS = Choice(
    "hit_points",
    "Hit points and drain",
    "Hit points are rolled",
    {"session": "Afresh at the start of every session", "level": "Once a level, and kept"},
    presets={"bx": "level", "by-the-book": "level"},
)
MONSTER_DIE = Number(
    "monster_die",
    "Hit points and drain",
    "Sides of a monster's hit die",
    6,
    2,
    20,
    presets={"bx": 8},
    help="Hit dice that are written with a die other than the d6, as 3d10, keep it.",
)
ZERO_LEVEL_DIE = Number(
    "zero_level_die",
    "Hit points and drain",
    "Sides of the hit die of someone with no class",
    6,
    2,
    20,
    presets={"bx": 4},
)

_WRITTEN = re.compile(r"(\d{1,4})(?:/([1-9]\d?))?(?:d([1-9]\d?))?([+-]\d{1,4})?")
_SPELLINGS = str.maketrans({"½": "1/2", "¼": "1/4", "–": "-", "−": "-", " ": "", "*": ""})


@dataclass(frozen=True, order=True)
class HitDice:
    """Hit dice. 4+1 is four dice with 1 added once. Ordered as the attack matrix orders them."""

    dice: Fraction
    plus: int = 0
    sides: int = 6

    def __str__(self) -> str:
        kind = "" if self.sides == 6 else f"d{self.sides}"
        return f"{self.dice}{kind}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def pool(self) -> tuple[int, int]:
        """How many dice to throw, and their sides. Half a die is one with half the sides."""
        if self.dice < 1:
            return 1, max(1, ceil(self.sides * self.dice))
        return int(self.dice), self.sides

    @property
    def formula(self) -> str:
        return "{}d{}".format(*self.pool) + (f"{self.plus:+}" if self.plus else "")

    @property
    def average(self) -> int:
        count, sides = self.pool
        return max(1, count * (sides + 1) // 2 + self.plus)


def monster_dice(written: HitDice, rules: Rulebook) -> HitDice:
    """A monster's hit dice as they are rolled: on the game's own die, unless they name another."""
    return replace(written, sides=rules[MONSTER_DIE]) if written.sides == 6 else written


def read_hit_dice(text: str) -> HitDice:
    """Read hit dice. 4+1, 1-1, 1/2, ½ or 9d8+2."""
    written = _WRITTEN.fullmatch(text.lower().translate(_SPELLINGS))
    if not written:
        raise Refusal(f"{quoted(text)} is not hit dice. Try 4+1, 1-1 or 1/2.")
    dice = Fraction(int(written[1]), int(written[2] or 1))
    if not 0 < dice <= MOST_HIT_DICE:
        raise Refusal(f"Hit dice must be above 0 and at most {MOST_HIT_DICE:,}.")
    return HitDice(dice, int(written[4] or 0), int(written[3] or 6))


# For a table's column: refuses a cell that is not hit dice.
WrittenHitDice = Annotated[str, AfterValidator(lambda text: str(read_hit_dice(text)))]


def roll_hit_points(
    hit_dice: HitDice, rng: Random, per_die: int = 0, typed: int | None = None
) -> Roll:
    """Roll hit points.

    `per_die` is Constitution's adjustment. No die gives less than 1, nor does the total.
    """
    count, sides = hit_dice.pool
    if typed is None:
        faces = tuple(rng.randint(1, sides) for _ in range(count))
        natural, adjusted = sum(faces), sum(max(1, face + per_die) for face in faces)
    elif count <= typed <= count * sides:
        faces, natural, adjusted = (), typed, max(count, typed + per_die * count)
    else:
        raise Refusal(f"{count}d{sides} shows {count} to {count * sides}, never {typed}.")
    modifiers = (
        Modifier(adjusted - natural, "Constitution"),
        Modifier(max(hit_dice.plus, 1 - adjusted), f"for {hit_dice} hit dice"),
    )
    return Roll(f"{count}d{sides}", faces, natural, tuple(m for m in modifiers if m.amount))
