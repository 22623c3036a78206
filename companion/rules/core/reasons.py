"""A number that carries its reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.core.words import signed


class Modifier(NamedTuple):
    """An amount to add, and why."""

    amount: int
    why: str

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.why}"


@dataclass(frozen=True)
class Reasoned:
    """A number with its working. Prints as "13 = 11 on 3d6, +1 Charisma, +1 gift"."""

    base: int
    why: str
    modifiers: tuple[Modifier, ...] = ()

    @property
    def value(self) -> int:
        return self.base + sum(modifier.amount for modifier in self.modifiers)

    def plus(self, modifiers: Iterable[Modifier]) -> "Reasoned":
        counted = (modifier for modifier in modifiers if modifier.amount)
        return Reasoned(self.base, self.why, (*self.modifiers, *counted))

    def __str__(self) -> str:
        start = f"{self.base} {self.why}"
        if not self.modifiers:
            return start
        return f"{self.value} = " + ", ".join([start, *map(str, self.modifiers)])
