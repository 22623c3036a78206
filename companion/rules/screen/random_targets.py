"""Whom a blow finds when nobody chooses."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from random import Random

from companion.refusal import Refusal
from companion.rules.combat.fighters import Fighter
from companion.rules.party.classes import AVERAGE_SCORE, HERO_LEVEL


def _quickest_first(foes: Mapping[int, Fighter]) -> list[list[int]]:
    """Heroes are passed over while there are others."""

    def dexterity(key: int) -> int:
        return foes[key].dexterity or AVERAGE_SCORE

    exposed = [key for key, foe in foes.items() if foe.fighter_level < HERO_LEVEL] or list(foes)
    return [
        list(same) for _, same in groupby(sorted(exposed, key=dexterity, reverse=True), dexterity)
    ]


def rolling_order(foes: Mapping[int, Fighter]) -> list[int]:
    """The order in which the foes roll."""
    return list(chain.from_iterable(_quickest_first(foes)))


def random_target(
    damage: int, foes: Mapping[int, Fighter], rng: Random, typed: Sequence[int] = ()
) -> int:
    """Choose whom a blow finds.

    Each rolls a d6 until someone matches the damage. Past 6, the count starts again at 1.

    `typed` are real d6s, in `rolling_order`. Any more that are needed are rolled.
    """
    if not all(1 <= shown <= 6 for shown in typed):
        raise Refusal("A d6 shows from 1 to 6.")
    face, ranks, real = (damage - 1) % 6 + 1, _quickest_first(foes), iter(typed)
    while True:
        for equals in ranks:
            if matched := [key for key in equals if (next(real, 0) or rng.randint(1, 6)) == face]:
                return rng.choice(matched)


def target_chances(foes: Mapping[int, Fighter]) -> dict[int, Fraction]:
    """Each foe's exact chance of being struck."""
    misses, ahead, shares = Fraction(5, 6), 0, {}
    for equals in _quickest_first(foes):
        share = misses**ahead * (1 - misses ** len(equals)) / len(equals)
        shares.update(dict.fromkeys(equals, share))
        ahead += len(equals)
    return {key: share / (1 - misses**ahead) for key, share in shares.items()}
