"""Many fights at once, round by round. It holds no rules: a `Matchup` gives it every number."""

from collections.abc import Callable
from functools import partial

import numpy as np

from companion.refusal import Refusal
from companion.rules.monsters.armies import (
    BITS,
    OPENING,
    OUTCOMES,
    TOUCH,
    Army,
    Array,
    Blows,
    hit_point_table,
)
from companion.rules.monsters.matchup import MOST_WORK, Cause, FightTally, Matchup
from companion.rules.monsters.powers import Powers

_BATCH = 65_536  # fights; to change it would change what a seed gives
_BATCH_WITH_POWERS = 262_144  # their rounds take more calls, which more fights can share
_MOST_CELLS = 1_000_000
_PARRIED, _RIPOSTED = 1, 2


def _dice(bits: np.random.SFC64, many: int) -> Array:
    return bits.random_raw((many + 3) // 4).view(np.uint16)[:many]


class _Arena:
    """A batch of fights under way."""

    def __init__(self, matchup: Matchup, seed: int | None) -> None:
        # No method: the powers would hold the arena, and its arrays would wait for the collector.
        self._dice = partial(_dice, np.random.SFC64(seed))
        tables = [[hit_point_table(troop.hit_points) for troop in s] for s in matchup.sides]
        most = int(max(table[-1] for side in tables for table in side))
        kind = np.min_scalar_type(-most - 1)  # no blow does more than the most that anyone has
        self.armies = ours, theirs = [
            Army(side, foes, [table.astype(kind) for table in its], Blows(side, most, kind))
            for side, foes, its in zip(matchup.sides, matchup.sides[::-1], tables, strict=True)
        ]
        self._powers = {
            ours: Powers(ours, theirs, self._dice),
            theirs: Powers(theirs, ours, self._dice),
        }
        self._last_round = matchup.last_round
        first, second = matchup.initiative
        self._initiative = round(first * OUTCOMES), round((1 - second) * OUTCOMES)
        we_hurt, they_hurt = (army.blows.hurts | self._powers[army].hurts for army in self.armies)
        self._at_odds = we_hurt | they_hurt.T
        self.wins, self.rounds = [0, 0], 0

    def fight(self, fights: int, watch: Callable[[], object]) -> None:
        ours, theirs = self.armies
        for army in self.armies:
            army.muster(fights, self._dice)
        for powers in self._powers.values():
            powers.muster(fights)
        going = np.ones(fights, np.bool_)
        for _ in range(self._last_round):
            watch()
            if not self._at_odds.all():  # drawn, once nobody left can hurt anybody
                going &= (self._at_odds @ theirs.standing() & ours.standing()).any(axis=0)
            if not going.any():
                return
            self._round(going)
            theirs.check_morale(ours, self._dice)
            ours.check_morale(theirs, self._dice)
            we_stand, they_stand = ours.living > 0, theirs.living > 0
            going = we_stand & they_stand
            left = int(np.count_nonzero(going))
            self.wins[0] += int(np.count_nonzero(we_stand)) - left
            self.wins[1] += int(np.count_nonzero(they_stand)) - left
            self.rounds += len(going)

    def _round(self, going: Array) -> None:
        """Finished fights are dropped, and the rest sorted by who strikes first."""
        ours, theirs = self.armies
        dice = self._dice(len(going))
        early, late = dice < self._initiative[0], dice >= self._initiative[1]
        groups = [(going & when).nonzero()[0] for when in (early, ~(early | late), late)]
        order = np.concatenate(groups)
        ours.keep(order, guarded=theirs.blows.guarded)
        theirs.keep(order, guarded=ours.blows.guarded)
        for powers in self._powers.values():
            powers.mend()
        tied, behind = len(groups[0]), len(groups[0]) + len(groups[1])

        striking = theirs.living.copy()
        self._volley(ours, theirs, 0, ours.living[:behind].copy())
        striking[:tied] = theirs.living[:tied]
        self._volley(theirs, ours, 0, striking)
        self._volley(ours, theirs, behind, ours.living[behind:].copy())

    def _volley(self, army: Army, foes: Army, start: int, striking: Array) -> None:
        """In the fights from `start` on, that many of the army attack one after another."""
        if not striking.any():
            return
        busy = self._powers[army].act(start, striking)
        if foes.size == 1 and not (army.blows.guarded or army.blows.touches or army.maimable):
            self._gang_up(army, foes, start, striking, busy)
            return
        standing = foes.living[start : start + len(striking)]
        # From the last row up, so that a death by riposte only moves those who have struck.
        for row in reversed(range(striking.max())):
            able = striking > row if busy is None else (striking > row) & ~busy[row]
            for made, which in enumerate(army.blows.which):
                if army.maimable and made:
                    able &= army.attacks_left(row, slice(start, start + len(able))) > made
                fights = (able & (standing > 0)).nonzero()[0] + start
                if len(fights):
                    able[self._strike(army, foes, row, which, fights) - start] = False

    def _gang_up(
        self, army: Army, foe: Army, start: int, striking: Array, busy: Array | None
    ) -> None:
        """A lone foe needs no choosing, so whole rows can be rolled."""
        fights = slice(start, start + len(striking))
        # The narrowest type that holds every blow at once, since narrow arrays are the quickest.
        most = army.blows.hardest * army.size * len(army.blows.which)
        damage = np.zeros(len(striking), np.min_scalar_type(-most - 1))
        slayers = np.zeros(len(striking), np.int16)
        for row in range(striking.max()):
            able = striking > row if busy is None else (striking > row) & ~busy[row]
            troop = army.troops[row, fights] if army.mixed else 0
            if army.mixed:
                np.copyto(slayers, troop, where=damage < foe.hit_points[0, fights])
            for which in army.blows.which:
                damage += army.blows.roll(which[troop, 0], self._dice(len(able))) * able
        left = foe.hit_points[0, fights] - damage
        left *= left > 0
        foe.hit_points[0, fights] = left
        slain = (left == 0) & (foe.living[fights] > 0)
        foe.living[fights] -= slain
        if army.mixed:
            foe.count_falls(slain.nonzero()[0], slayers[slain])
        else:
            foe.falls[0, 0] += np.count_nonzero(slain)

    def _targets(self, foes: Army, fights: Array) -> Array:
        rows = foes.living.take(fights).astype(np.int32)
        rows *= self._dice(len(fights))
        rows >>= BITS
        rows *= len(foes.living)
        return rows + fights

    def _strike(self, army: Army, foes: Army, row: int, which: Array, fights: Array) -> Array:
        """One attack in each of the fights. Returns those in which a riposte killed the striker."""
        troop = army.troops[row].take(fights) if army.mixed else 0
        if not (foes.mixed or army.blows.guarded):  # foes are alike, so only a hit needs a target
            damage = army.blows.roll(which[troop, 0], self._dice(len(fights)))
            hits = army.blows.landed(damage).nonzero()[0]
            struck = fights.take(hits)
            self._hit(army, foes, row, self._targets(foes, struck), struck, damage.take(hits))
            return fights[:0]
        cells = self._targets(foes, fights)
        blow = which[troop, foes.troop_at(cells)]
        damage = army.blows.roll(blow, self._dice(len(fights)))
        slain = fights[:0]
        if army.blows.guarded:
            self._parry(foes, cells, damage, army.blows.parry.take(blow))
            open_to = ((damage == OPENING) & (army.living.take(fights) > row)).nonzero()[0]
            if len(open_to):
                slain = self._riposte(army, foes, row, cells.take(open_to), fights.take(open_to))
        hits = army.blows.landed(damage).nonzero()[0]
        self._hit(army, foes, row, cells.take(hits), fights.take(hits), damage.take(hits))
        return slain

    def _hit(
        self, army: Army, foes: Army, row: int, cells: Array, fights: Array, damage: Array
    ) -> None:
        """Blows from that row land, and bring on those who survive them whatever a hit brings."""
        if not len(fights):
            return
        troop = army.troops[row].take(fights) if army.mixed else 0
        if not army.blows.touches:
            foes.wound(cells, fights, damage, troop)
            return
        alive = (~foes.wound(cells, fights, np.maximum(damage, 0), troop)).nonzero()[0]
        self._powers[army].follow_hits(row, cells.take(alive), fights.take(alive))

    def _parry(self, foes: Army, cells: Array, damage: Array, chance: Array) -> None:
        tries = (((damage > 0) | (damage == TOUCH)) & (chance > 0)).nonzero()[0]
        if not len(tries):
            return
        tries = tries.take(foes.use_guard(cells.take(tries), _PARRIED))
        needed = chance.take(tries) if chance.ndim else chance
        damage[tries[self._dice(len(tries)) < needed]] = 0

    def _riposte(self, army: Army, foes: Army, row: int, cells: Array, fights: Array) -> Array:
        ready = foes.use_guard(cells, _RIPOSTED)
        cells, fights = cells.take(ready), fights.take(ready)
        exposed = row * len(army.living) + fights
        blow = foes.blows.which[0][foes.troop_at(cells), army.troop_at(exposed)]
        damage = foes.blows.roll(blow, self._dice(len(fights)))
        if foes.blows.guarded:
            self._parry(army, exposed, damage, foes.blows.parry.take(blow))
        slain: Array = fights[
            army.wound(exposed, fights, np.maximum(damage, 0), foes.troop_at(cells))
        ]
        return slain


def _falls(army: Army, fights: int) -> tuple[dict[Cause, float], ...]:
    return tuple(
        {why: int(n) / troop.number / fights for why, n in zip(army.causes, row, strict=True) if n}
        for troop, row in zip(army.side, army.falls, strict=True)
    )


def simulate(
    matchup: Matchup,
    fights: int,
    seed: int | None = None,
    watch: Callable[[], object] = lambda: None,
) -> FightTally:
    """Fight a matchup many times.

    At random targets, until nobody on a side can act. `watch` is called every round, and may raise
    to stop.
    """
    most = MOST_WORK // matchup.swings
    if not 1 <= fights <= most:
        raise Refusal(f"These sides can fight from 1 to {most:,} times.")
    usual = _BATCH_WITH_POWERS if matchup.has_powers else _BATCH
    arena, batch = _Arena(matchup, seed), min(usual, _MOST_CELLS // sum(matchup.sizes))
    for done in range(0, fights, batch):
        arena.fight(min(batch, fights - done), watch)
    falls = tuple(_falls(army, fights) for army in arena.armies)
    wins = arena.wins[0] / fights, arena.wins[1] / fights
    return FightTally(fights, wins, falls, arena.rounds / fights)
