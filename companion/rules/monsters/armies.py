"""One side of many fights at once, as NumPy arrays.

Arrays have a row for each combatant and a column for each fight. A side's living are kept in its
first rows, so that a random target is one multiplication; whoever cannot act leaves them as the
dead do. Every chance is a table of 65,536 outcomes, so that one look-up both rolls to hit and rolls
damage.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules.combat.effects import Trigger
from companion.rules.monsters.matchup import FLED, Cause, HitPoints, Side, Spread, Swing

Array = NDArray[Any]
Roller = Callable[[int], Array]  # gives that many outcomes

BITS = 16
OUTCOMES = 1 << BITS
OPENING, TOUCH = -1, -2  # in a table of damage: a bad miss, and a hit that does none


def _table(values: Sequence[int] | Array, chances: Sequence[float] | Array) -> Array:
    edges = np.rint(np.cumsum(chances) / np.sum(chances) * OUTCOMES).astype(np.intp)
    return np.repeat(values, np.diff(edges, prepend=0))


def spread_table(spread: Spread) -> Array:
    """A table from which to draw an amount at random."""
    values, chances = zip(*spread, strict=True)
    return _table(np.array(values, np.int32), chances)


def hit_point_table(dice: HitPoints) -> Array:
    """A table from which to draw hit points at random."""
    totals = dice.count * max(dice.faces) + 1
    # The sum of many dice is a power of one die's spectrum.
    spectrum = np.fft.rfft(np.bincount(dice.faces) / len(dice.faces), 2 * totals) ** dice.count
    chances = np.fft.irfft(spectrum, 2 * totals)[:totals].clip(0)
    return _table(np.maximum(np.arange(totals) + dice.plus, 1), chances)


def _damage_table(blow: Swing, most: int, kind: np.dtype[Any], *, touches: bool) -> Array:
    wounds = [(min(damage, most) or TOUCH, p) for damage, p in blow.wounds if damage or touches]
    miss = max(1 - blow.opening - sum(chance for _, chance in wounds), 0)
    values, chances = zip((0, miss), (OPENING, blow.opening), *wounds, strict=True)
    return _table(np.array(values, kind), chances)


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
        self.touches = any(power.when is Trigger.HIT for troop in side for power in troop.powers)
        tables = [_damage_table(blow, most, kind, touches=self.touches) for blow in numbers]
        self.damage = np.concatenate(tables)
        self.hardest = int(self.damage.max())
        self.parry = np.array([round(blow.parry * OUTCOMES) for blow in numbers])
        self.guarded = any(blow.parry or blow.opening for blow in numbers)
        self.hurts = np.array([blow.harm(most) > 0 for blow in numbers])[self.which].any(axis=0)

    def landed(self, damage: Array) -> Array:
        hits: Array = (damage > 0) | (damage == TOUCH) if self.touches else damage > 0
        return hits

    def roll(self, which: Array, dice: Array) -> Array:
        if which.ndim:
            places: Array = (which << BITS) + dice
            return self.damage.take(places)
        return self.damage[which << BITS :].take(dice)


class Army:
    """One side in every fight of a batch.

    Four arrays move with the combatants, and each is empty unless something needs it: `troops`,
    `full` hit points, the rounds for which they have been `hurt`, and `who`, which numbers them.
    `falls[troop, cause]` counts those put out: the first causes are each troop of foes' blows.
    """

    def __init__(self, side: Side, foes: Side, tables: list[Array], blows: Blows) -> None:
        self.side, self.blows, self._tables = side, blows, tables
        self.size = sum(troop.number for troop in side)
        self.mixed = len(side) > 1
        self.maimable = self.needs_full = any(troop.hit_points_an_attack for troop in side)
        self.tracked = False
        powers = (Cause(n, p.name, p.leaves) for n, foe in enumerate(foes) for p in foe.powers)
        self.causes = [*map(Cause, range(len(foes))), *dict.fromkeys(powers), Cause(leaves=FLED)]
        self.falls = np.zeros((len(side), len(self.causes)), np.int64)
        self._wavers = any(troop.holds < 1 for troop in side)
        none: Array = np.empty(0)
        self.hit_points = self.troops = self.living = self.guards = none
        self.who = self.full = self.hurt = self._shaken = none

    @property
    def _moving(self) -> tuple[Array, ...]:
        return self.troops, self.full, self.hurt, self.who

    def muster(self, fights: int, dice: Roller) -> None:
        numbers = [troop.number for troop in self.side]
        rolled = [t.take(dice(n * fights)) for t, n in zip(self._tables, numbers, strict=True)]
        self.hit_points = np.concatenate(rolled).reshape(self.size, fights)
        self.living = np.full(fights, self.size, np.int16)
        if self.mixed:
            troops = np.repeat(np.arange(len(numbers), dtype=np.int16), numbers)
            self.troops = np.repeat(troops[:, None], fights, axis=1)
        if self.needs_full:
            self.full = self.hit_points.copy()
        if any(power.mends for troop in self.side for power in troop.powers):
            self.hurt = np.zeros(self.hit_points.shape, np.int8)
        if self.tracked:
            self.who = np.arange(self.hit_points.size).reshape(self.size, fights)
        if self._wavers:
            self._shaken = np.zeros(fights, np.int8)

    def keep(self, fights: Array, *, guarded: bool) -> None:
        """Start a round with these fights, in this order."""
        self.living = self.living.take(fights)
        rows = self.living.max()
        self.hit_points = self.hit_points[:rows].take(fights, axis=1)
        self.troops, self.full, self.hurt, self.who = (
            state[:rows].take(fights, axis=1) if state.size else state for state in self._moving
        )
        if self._wavers:
            self._shaken = self._shaken.take(fights)
        if guarded:
            self.guards = np.zeros(self.hit_points.shape, np.uint8)

    def among(self, troop: int, fights: Array | slice, first: Array) -> Array:
        """For each row and each of those fights, whether it is that troop's and among the first."""
        within: Array = np.arange(len(self.hit_points), dtype=np.int16)[:, None] < first
        return within & (self.troops[:, fights] == troop) if self.mixed else within

    def troop_at(self, cells: Array) -> Array | int:
        return self.troops.take(cells) if self.mixed else 0

    def standing(self) -> Array:
        """For each troop and each fight, whether any of the troop is alive."""
        alive = np.arange(len(self.hit_points))[:, None] < self.living
        troops = self.troops if self.mixed else 0
        return np.array([(alive & (troops == n)).any(axis=0) for n in range(len(self.side))])

    def attacks_left(self, row: int, fights: slice) -> Array:
        """How many attacks those in one row can make, for all their wounds."""
        troops = self.troops[row, fights] if self.mixed else 0
        made = np.take([len(troop.blows[0]) for troop in self.side], troops)
        each = np.take([troop.hit_points_an_attack or OUTCOMES for troop in self.side], troops)
        left = self.hit_points[row, fights] * (self.living[fights] > row)
        lost = self.full[row, fights] - left
        attacks: Array = np.maximum(made - lost // each, 1)
        return attacks

    def use_guard(self, cells: Array, guard: int) -> Array:
        """Use up a parry or a riposte. Which of them still had it this round."""
        had = self.guards.take(cells)
        self.guards.put(cells, had | guard)
        return np.flatnonzero(had & guard == 0)

    def wound(self, cells: Array, fights: Array, damage: Array, cause: Array | int) -> Array:
        """Deal damage. At most one cell in each fight. Returns which of them it killed."""
        left = self.hit_points.take(cells) - damage
        self.hit_points.reshape(-1)[cells] = left
        dead: Array = left <= 0
        if len(found := dead.nonzero()[0]):
            by = cause.take(found) if isinstance(cause, np.ndarray) else cause
            self.put_out(cells.take(found), fights.take(found), by)
        return dead

    def put_out(self, cells: Array, fights: Array, cause: Array | int) -> None:
        """Take some from among the living. At most one cell in each fight."""
        if not len(fights):
            return
        living = self.living.take(fights) - 1
        self.living[fights] = living
        self.count_falls(cells, cause)
        if self.size == 1:
            return
        last = living.astype(np.intp) * len(self.living) + fights
        # The dead change places with the last of the living: on a tie they still strike.
        for state in self._moving:
            if state.size:
                fallen = state.take(cells)
                state.reshape(-1)[cells] = state.take(last)
                state.reshape(-1)[last] = fallen
        for state in (self.hit_points, self.guards) if self.guards.size else (self.hit_points,):
            state.reshape(-1)[cells] = state.take(last)

    def put_all_out(self, cells: Array, cause: int) -> None:
        """Take any number from among the living, given their cells in rising order."""
        rows, fights = np.divmod(cells, len(self.living))
        edges = [0, *(np.flatnonzero(np.diff(rows)) + 1), len(cells)]
        # From the last row up, so that nobody moves who is yet to go.
        for start, end in reversed(list(pairwise(edges))):
            self.put_out(cells[start:end], fights[start:end], cause)

    def count_falls(self, cells: Array, cause: Array | int) -> None:
        if self.mixed or isinstance(cause, np.ndarray):
            places = self.troop_at(cells) * np.intp(len(self.causes)) + cause
            self.falls += np.bincount(places, minlength=self.falls.size).reshape(self.falls.shape)
        else:
            self.falls[0, cause] += len(cells)

    def check_morale(self, foes: "Army", dice: Roller) -> None:
        """Each troop checks as one, after the side's first loss and when half are lost."""
        if not self._wavers:
            return
        shaken = (self.living < self.size).astype(np.int8) + (self.living <= self.size // 2)
        due = np.flatnonzero((self.living > 0) & (foes.living > 0) & (shaken > self._shaken))
        self._shaken = shaken
        for number, troop in enumerate(self.side if len(due) else ()):
            if troop.holds < 1 and len(broken := due[dice(len(due)) >= troop.holds * OUTCOMES]):
                rows, places = self.among(number, broken, self.living.take(broken)).nonzero()
                cells = rows * len(self.living) + broken.take(places)
                self.put_all_out(cells, len(self.causes) - 1)
