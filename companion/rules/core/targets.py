"""A number to roll for, with its reasons and its exact odds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from companion.rules.core.dice import chance, total_of
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Modifier, Reasoned


@dataclass(frozen=True)
class Target:
    """A roll to make.

    The dice and `modifiers` must reach `number`, or stay within it if `under`.

    What is `settled` succeeds or fails `because` of something, whatever the dice show.
    """

    dice: str
    number: Reasoned
    modifiers: tuple[Modifier, ...] = ()
    under: bool = False
    settled: bool | None = None
    because: str = ""

    @property
    def needed(self) -> int:
        """What the dice themselves must show."""
        return self.number.value - total_of(self.modifiers)

    def met_by(self, shown: int) -> bool:
        if self.settled is not None:
            return self.settled
        return shown <= self.needed if self.under else shown >= self.needed

    @property
    def chance(self) -> Fraction:
        return chance(read_dice(self.dice), self.met_by)

    @property
    def reasons(self) -> str:
        return self.because or ", with ".join([f"Needs {self.number}", *map(str, self.modifiers)])

    def __str__(self) -> str:
        if self.settled is not None:
            return self.because
        return (
            f"{self.needed} or less on {self.dice}"
            if self.under
            else f"{self.needed}+ on {self.dice}"
        )


def at_least(dice: str, number: Reasoned, modifiers: Iterable[Modifier] = ()) -> Target:
    """A roll that must reach the number."""
    return Target(dice, number, tuple(modifier for modifier in modifiers if modifier.amount))


def at_most(dice: str, number: Reasoned, modifiers: Iterable[Modifier] = ()) -> Target:
    """A roll that must stay within the number.

    Here a modifier moves the number, so that a bonus is still a plus.
    """
    return Target(dice, number.plus(modifiers), under=True)
