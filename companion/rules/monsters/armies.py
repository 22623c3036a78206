"""One side of many fights at once, as NumPy arrays.

Arrays have a row for each combatant and a column for each fight. A side's living are kept in its
first rows, so that a random target is one multiplication. Every chance is a table of 65,536
outcomes, so that one look-up both rolls to hit and rolls damage.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules.monsters.matchup import HitPoints, Side, Swing

Array = NDArray[Any]

BITS = 16
OUTCOMES = 1 << BITS
OPENING = -1  # in a table of damage


def _table(values: Sequence[int] | Array, chances: Sequence[float] | Array) -> Array:
    edges = np.rint(np.cumsum(chances) / np.sum(chances) * OUTCOMES).astype(np.intp)
    return np.repeat(values, np.diff(edges, prepend=0))


def hit_point_table(dice: HitPoints) -> Array:
    """A table from which to draw hit points at random."""
    totals = dice.count * max(dice.faces) + 1
    # The sum of many dice is a power of one die's spectrum.
    spectrum = np.fft.rfft(np.bincount(dice.faces) / len(dice.faces), 2 * totals) ** dice.count
    chances = np.fft.irfft(spectrum, 2 * totals)[:totals].clip(0)
    return _table(np.maximum(np.arange(totals) + dice.plus, 1), chances)


def _damage_table(blow: Swing, most: int) -> Array:
    wounds = [(min(damage, most), chance) for damage, chance in blow.wounds if damage > 0]
    miss = max(1 - blow.opening - sum(chance for _, chance in wounds), 0)
    return _table(*zip((0, miss), (OPENING, blow.opening), *wounds, strict=True))


class Blows:
    """One side's attacks. `which[attack, troop, foe]` numbers the tables laid end to end."""

    def __init__(self, side: Side, most: int, kind: np.dtype[Any]) -> None:
        attacks = max(len(blows) for troop in side for blows in troop.blows)
        numbers = {Swing(): 0}
        self.which = np.zeros((max(attacks, 1), len(side), len(side[0].blows)), np.intp)
        for row, troop in enumerate(side):
            for foe, blows in enumerate(troop.blows):
                for attack, blow in enumerate(blows):
                    self.which[attack, row, foe] = numbers.setdefault(blow, len(numbers))
        self.damage = np.concatenate([_damage_table(blow, most).astype(kind) for blow in numbers])
        self.parry = np.array([round(blow.parry * OUTCOMES) for blow in numbers])
        self.guarded = any(blow.parry or blow.opening for blow in numbers)
        self.hurts = np.array([blow.harm(most) > 0 for blow in numbers])[self.which].any(axis=0)

    def roll(self, which: Array, dice: Array) -> Array:
        if which.ndim:
            places: Array = (which << BITS) + dice
            return self.damage.take(places)
        return self.damage[which << BITS :].take(dice)


class Army:
    """One side in every fight of a batch."""

    def __init__(self, side: Side, tables: list[Array], blows: Blows) -> None:
        self.side, self.blows, self._tables = side, blows, tables
        self.size = sum(troop.number for troop in side)
        self.mixed = len(side) > 1
        self.deaths = np.zeros(len(side), np.int64)
        none: Array = np.empty(0)
        self.hit_points = self.troops = self.living = self.guards = none

    def muster(self, fights: int, dice: Callable[[int], Array]) -> None:
        numbers = [troop.number for troop in self.side]
        rolled = [t.take(dice(n * fights)) for t, n in zip(self._tables, numbers, strict=True)]
        self.hit_points = np.concatenate(rolled).reshape(self.size, fights)
        self.living = np.full(fights, self.size, np.int16)
        if self.mixed:
            troops = np.repeat(np.arange(len(numbers), dtype=np.int16), numbers)
            self.troops = np.repeat(troops[:, None], fights, axis=1)

    def keep(self, fights: Array, *, guarded: bool) -> None:
        """Start a round with these fights, in this order."""
        self.living = self.living.take(fights)
        rows = self.living.max()
        self.hit_points = self.hit_points[:rows].take(fights, axis=1)
        if self.mixed:
            self.troops = self.troops[:rows].take(fights, axis=1)
        if guarded:
            self.guards = np.zeros(self.hit_points.shape, np.uint8)

    def troop_at(self, cells: Array) -> Array | int:
        return self.troops.take(cells) if self.mixed else 0

    def standing(self) -> Array:
        """For each troop and each fight, whether any of the troop is alive."""
        alive = np.arange(len(self.hit_points))[:, None] < self.living
        troops = self.troops if self.mixed else 0
        return np.array([(alive & (troops == n)).any(axis=0) for n in range(len(self.side))])

    def use_guard(self, cells: Array, guard: int) -> Array:
        """Use up a parry or a riposte. Which of them still had it this round."""
        had = self.guards.take(cells)
        self.guards.put(cells, had | guard)
        return np.flatnonzero(had & guard == 0)

    def wound(self, cells: Array, fights: Array, damage: Array) -> Array:
        """Deal damage. At most one cell in each fight. Returns the fights in which someone died."""
        left = self.hit_points.take(cells) - damage
        self.hit_points.reshape(-1)[cells] = left
        dead = (left <= 0).nonzero()[0]
        if not len(dead):
            return dead
        cells, fights = cells.take(dead), fights.take(dead)
        living = self.living.take(fights) - 1
        self.living[fights] = living
        last = living.astype(np.intp) * len(self.living) + fights
        if self.mixed:
            fallen = self.troops.take(cells)
            self.deaths += np.bincount(fallen, minlength=len(self.side))
            # The dead change places with the last of the living: on a tie they still strike.
            self.troops.put(cells, self.troops.take(last))
            self.troops.put(last, fallen)
        else:
            self.deaths += len(dead)
        for state in (self.hit_points, self.guards) if self.guards.size else (self.hit_points,):
            state.reshape(-1)[cells] = state.take(last)
        return fights
