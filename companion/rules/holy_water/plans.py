"""Exact odds for a run of rituals, by how they are spread over days."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import combinations, pairwise
from math import prod
from typing import NamedTuple

from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.holy_water import rituals
from companion.rules.holy_water.rituals import PARTS, Chances, Nature, Parts, Rite

Days = tuple[tuple[Rite, ...], ...]  # each day's rituals, in order


class WaterGoes(StrEnum):
    """What becomes of each planned batch."""

    VIALS = "vials"  # into sanctified containers; what is left makes way for the next batch
    CONGREGATION = "congregation"
    FONT = "font"


class Harvest(NamedTuple):
    """The holy batches to expect from a plan, and the chance of any."""

    batches: Chances  # how many of each nature to expect
    any_holy: Fraction


class RitualPlanner:
    """Works out the odds of a run of rituals.

    For one cleric, with nobody else at the shrine. Its parts come before its water.
    """

    def __init__(self, level: int, luck: Sequence[Modifier], rules: Rulebook) -> None:
        self.first, self.later = (
            rituals.ritual_chances(rituals.modifiers(level, first, luck, rules), rules)
            for first in (True, False)
        )

    def chances(self, parts: Parts, days: Days) -> Chances:
        """The chances of holy, plain and cursed. For the one batch in these days."""
        return self.harvest(parts, days).batches

    def harvest(self, parts: Parts, days: Days) -> Harvest:
        """What a plan will yield.

        Batches share their shrine's fate, so they are independent only once that is given.
        """
        rolls = [
            (rite, self.later if number else self.first)
            for day in days
            for number, rite in enumerate(day)
        ]
        batches = [chances for rite, chances in rolls if rite is Rite.WATER]
        sums = {result: sum(batch[result] for batch in batches) for result in Nature}
        some_take = 1 - prod(1 - batch[Nature.HOLY] for batch in batches)
        expected, any_holy = dict.fromkeys(Nature, Fraction()), Fraction()
        for shrine, share in _shrines_after(parts, rolls):
            for result, number in sums.items():
                expected[rituals.water_from(shrine, result)] += share * number
            if rituals.water_from(shrine, Nature.HOLY) is Nature.HOLY:
                any_holy += share * some_take
        return Harvest(expected, any_holy)

    def best_spreads(self, parts: Parts, rites: Sequence[Rite]) -> list[Days]:
        """The likeliest way to holy water in one day, in two, and so on to one ritual a day."""
        return [
            max(spreads(rites, number), key=lambda days: worth(self.chances(parts, days)))
            for number in range(1, len(rites) + 1)
        ]


def _shrines_after(
    parts: Parts, rolls: Sequence[tuple[Rite, Chances]]
) -> list[tuple[Parts, Fraction]]:
    """Each way that the land, altar and font may turn out, with its chance."""
    ways = [(parts, Fraction(1))]
    for rite, chances in rolls:
        if rite in PARTS:
            ways = [
                ({**shrine, rite: rituals.repeated(shrine.get(rite), result)}, share * chance)
                for shrine, share in ways
                for result, chance in chances.items()
                if chance
            ]
    return ways


def worth(chances: Chances) -> tuple[Fraction, Fraction]:
    """A key by which to rank chances. More holy is better, and then less cursed."""
    return chances[Nature.HOLY], -chances[Nature.CURSED]


def spreads(rites: Sequence[Rite], days: int) -> Iterator[Days]:
    """Every way to spread those rituals, in order, over so many days."""
    for nights in combinations(range(1, len(rites)), days - 1):
        yield tuple(tuple(rites[a:b]) for a, b in pairwise((0, *nights, len(rites))))


def with_more_batches(first: Days, batches: int, *, loads: bool) -> Days:
    """Further batches, one a morning. With `loads`, each batch follows a day for containers."""
    load: Days = ((Rite.CONTAINERS,),) if loads else ()
    water: Days = ((Rite.WATER,),)
    *before, last = first
    # The altar may not be ready before the last day, and then the first load has to follow it.
    opening = (*before, *load, last) if last == water[0] else (*first, *load)
    return opening + (load + water) * (batches - 1)
