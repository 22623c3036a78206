"""Traits, spells and turning at work in every fight of a batch."""

from math import ceil

import numpy as np

from companion.rules.combat.effects import Does, Trigger, Whom
from companion.rules.monsters.armies import BITS, OUTCOMES, Army, Array, Roller, spread_table
from companion.rules.monsters.matchup import Cause, Power

_NO_LIMIT = ((10**6, 1.0),)
_LONG_HURT = 127  # rounds: the most that a byte counts


class _Ready:
    """A troop's power with its tables made. The arrays of chances have a place for each foe."""

    def __init__(self, power: Power, troop: int, foes: Army) -> None:
        self.power, self.troop = power, troop
        self.cause = foes.causes.index(Cause(troop, power.name, power.leaves))
        chances = np.array([impact[:4] for impact in power.impacts]).reshape(-1, 4).T
        scaled = np.rint(chances * OUTCOMES).astype(np.int32)
        self.reaches, self.lands, self.saves, self.saves_alone = scaled
        self.percent = np.array([impact.percent for impact in power.impacts], np.int32)
        self.amounts = spread_table(power.amounts) if power.amounts else None
        self.quotas = [spread_table(number or _NO_LIMIT) for number, _ in power.quotas]
        self.count: Array = np.empty(0)  # of the uses that each combatant has spent


class Powers:
    """What one army does besides its blows. `hurts[troop, foe]` is whether that can tell."""

    def __init__(self, army: Army, foes: Army, dice: Roller) -> None:
        self._army, self._foes, self._dice = army, foes, dice
        self._all = [_Ready(p, n, foes) for n, troop in enumerate(army.side) for p in troop.powers]
        self._on_hit = [one for one in self._all if one.power.when is Trigger.HIT]
        self._mending = [one for one in self._all if one.power.mends]
        in_turn = [one for one in self._all if one not in (*self._on_hit, *self._mending)]
        self._in_turn = {one.troop: [o for o in in_turn if o.troop == one.troop] for one in in_turn}
        self._drains = any(one.power.does is Does.DRAIN for one in self._all)
        self._levels: Array = np.empty(0)  # of each foe
        foes.tracked |= self._drains
        army.tracked |= any(one.power.uses for one in self._all)
        army.needs_full |= any(one.power.does in (Does.HEALING, Does.DAMAGE) for one in self._all)
        self.hurts = np.zeros((len(army.side), len(foes.side)), np.bool_)
        for one in self._all:
            inert = one.power.when is Trigger.HIT and not any(army.side[one.troop].blows)
            if one.power.impacts and not inert:
                self.hurts[one.troop] |= one.reaches > 0

    def muster(self, fights: int) -> None:
        """Start a batch, with nothing spent."""
        for one in self._all:
            if one.power.uses:
                one.count = np.zeros(self._army.size * fights, np.int8)
        if self._drains:
            side = self._foes.side
            self._levels = np.repeat([t.levels for t in side], [t.number * fights for t in side])

    def mend(self) -> None:
        """Regenerate, as a round starts."""
        army = self._army
        if not self._mending:
            return
        army.hurt += ((army.hurt > 0) | (army.hit_points < army.full)) & (army.hurt < _LONG_HURT)
        for one in self._mending:
            due = (army.hurt >= max(one.power.delay, 1)) & army.among(
                one.troop, slice(None), army.living
            )
            if one.power.chance < 1:
                due &= self._dice(due.size).reshape(due.shape) < one.power.chance * OUTCOMES
            lost = (army.full - army.hit_points) * due
            amounts = self._amounts(one, lost.ravel()).reshape(due.shape)
            army.hit_points += np.minimum(lost, amounts)

    def act(self, start: int, acting: Array) -> Array | None:
        """Use powers, before any blow, in the fights from `start` on.

        Returns, by row and fight, who gave up their attacks for it.
        """
        if not self._in_turn:
            return None
        army = self._army
        busy = np.zeros((len(army.hit_points), len(acting)), np.bool_)
        for troop, powers in self._in_turn.items():
            waiting = army.among(troop, slice(start, start + len(acting)), acting)
            while len(places := np.flatnonzero(waiting.any(axis=0))):  # one user in each fight
                rows = waiting.argmax(axis=0).take(places)
                waiting[rows, places] = False
                cells = rows * len(army.living) + places + start
                for one in powers:
                    if one.power.when is Trigger.ACTION:
                        free = (~busy[rows, places]).nonzero()[0]
                        used = free.take(self._use(one, cells.take(free)))
                        busy[rows.take(used), places.take(used)] = True
                    else:
                        self._use(one, cells)
        return busy

    def follow_hits(self, row: int, cells: Array, fights: Array) -> None:
        """What a hit from that row brings on those foes."""
        army, foes = self._army, self._foes
        for one in self._on_hit:
            users = row * len(army.living) + fights
            mine = (army.troops.take(users) == one.troop).nonzero()[0] if army.mixed else None
            able = self._willing(one, np.arange(len(cells)) if mine is None else mine, users)
            if not len(able):
                continue
            users, touched = users.take(able), cells.take(able)
            self._spend(one, users)
            saves = one.saves_alone[foes.troop_at(touched)]
            out = able[self._land(one, touched, self._amounts(one, users), saves).nonzero()[0]]
            foes.put_out(cells.take(out), fights.take(out), one.cause)
            if one is not self._on_hit[-1]:
                cells, fights = np.delete(cells, out), np.delete(fights, out)

    def _willing(self, one: _Ready, places: Array, users: Array) -> Array:
        """Those places among `users` at which a use is left, and the power's own roll is made."""
        if one.power.uses:
            spent = one.count.take(self._army.who.take(users.take(places)))
            places = places[spent < one.power.uses]
        if one.power.chance < 1:
            places = places[self._dice(len(places)) < one.power.chance * OUTCOMES]
        return places

    def _spend(self, one: _Ready, users: Array) -> None:
        if one.power.uses:
            one.count[self._army.who.take(users)] += 1

    def _amounts(self, one: _Ready, users: Array) -> Array:
        if len(one.power.amounts) == 1:
            return np.broadcast_to(np.int32(one.power.amounts[0][0]), len(users))
        if one.amounts is not None:
            return one.amounts.take(self._dice(len(users)))
        if one.power.does is Does.DAMAGE:
            return self._army.full.take(users).astype(np.int32)
        return users  # what has no amount never reads one

    def _use(self, one: _Ready, users: Array) -> Array:
        """Have each of those cells use a power if it would do any good. Returns which did."""
        places = self._willing(one, np.arange(len(users)), users)
        if not len(places):
            return places
        fights = users.take(places) % len(self._army.living)
        if one.power.does is Does.HEALING:
            places = places[self._tend(one, users.take(places), fights)]
        else:
            useful = self._open_to(one, fights).any(axis=0)
            places, fights = places[useful], fights[useful]
            for _ in range(one.power.times if len(places) else 0):
                self._loose(one, users.take(places), fights)
        self._spend(one, users.take(places))
        return places

    def _tend(self, one: _Ready, users: Array, fights: Array) -> Array:
        """Heal oneself, or the friend who is worst hurt. Returns where there was a wound."""
        army, cells = self._army, users
        standing = np.arange(len(army.hit_points))[:, None] < army.living.take(fights)
        lost = (army.full[:, fights] - army.hit_points[:, fights]) * standing
        if one.power.whom is Whom.FRIEND:
            cells = lost.argmax(axis=0) * len(army.living) + fights
        hurt: Array = lost[cells // len(army.living), np.arange(len(fights))] > 0
        cells = cells[hurt]
        healed = army.hit_points.take(cells) + self._amounts(one, cells)
        army.hit_points.put(cells, np.minimum(healed, army.full.take(cells)))
        return hurt

    def _open_to(self, one: _Ready, fights: Array, roll: Array | int = 0) -> Array:
        """By row and fight, the standing foes whom the power reaches on that roll."""
        foes = self._foes
        standing = np.arange(len(foes.hit_points))[:, None] < foes.living.take(fights)
        troops = foes.troops.take(fights, axis=1) if foes.mixed else 0
        found: Array = standing & (one.reaches.take(troops) > roll)
        return found

    def _loose(self, one: _Ready, users: Array, fights: Array) -> None:
        """One use against the foes in each of those fights."""
        foes = self._foes
        caught = self._open_to(one, fights, self._dice(len(fights)))
        if one.power.whom is Whom.AREA:
            caught &= self._some(len(caught), foes.living.take(fights))
        elif one.power.whom is Whom.FOE:
            chosen = (self._dice(len(fights)) * caught.sum(axis=0)) >> BITS
            caught &= caught.cumsum(axis=0) == chosen + 1
        if one.quotas:
            caught = self._within_quota(one, caught, fights)
        rows, places = caught.nonzero()
        cells = rows * len(foes.living) + fights.take(places)
        alone = (caught.sum(axis=0) == 1).take(places)
        troops = foes.troop_at(cells)
        saves = np.where(alone, one.saves_alone[troops], one.saves[troops])
        out = self._land(one, cells, self._amounts(one, users).take(places), saves)
        foes.put_all_out(cells[out], one.cause)

    def _some(self, rows: int, living: Array) -> Array:
        """Half of the living, rounded up, at random."""
        chosen, left = np.zeros((rows, len(living)), np.bool_), living.astype(np.int32)
        wanted = (left + 1) // 2
        for row in chosen:
            row[:] = ((self._dice(len(left)) * left) >> BITS < wanted) & (left > 0)
            wanted -= row
            left -= 1
        return chosen

    def _within_quota(self, one: _Ready, caught: Array, fights: Array) -> Array:
        """Those of the caught whom the power takes, the weakest first."""
        foes, taken = self._foes, np.zeros_like(caught)
        rolled = [table.take(self._dice(len(fights))) for table in one.quotas]
        heads, dice = np.zeros((2, len(fights)), np.int32)
        troops = foes.troops.take(fights, axis=1) if foes.mixed else 0
        for troop, impact in sorted(enumerate(one.power.impacts), key=lambda at: at[1].hit_dice):
            if not impact.reaches:
                continue
            size, room = ceil(impact.hit_dice[0]), rolled[impact.quota]
            room = (room - dice) // size if one.power.quotas[impact.quota][1] else room - heads
            if one.power.at_least_one:
                room = np.maximum(room, heads == 0)
            these = caught & (troops == troop)
            these &= these.cumsum(axis=0, dtype=np.int16) <= room
            taken |= these
            number = these.sum(axis=0, dtype=np.int32)
            heads += number
            dice += number * size
        return taken

    def _land(self, one: _Ready, cells: Array, amounts: Array, saves: Array) -> Array:
        """Bring a power on those foes, who have those chances to save. Returns who is put out."""
        foes, troops = self._foes, self._foes.troop_at(cells)
        lands = self._dice(len(cells)) < one.lands[troops]
        saved = self._dice(len(cells)) < saves
        out: Array = lands & ~saved
        if one.power.does is Does.DAMAGE:
            amounts = np.where(saved, amounts // 2 if one.power.halved else 0, amounts)
            left = foes.hit_points.take(cells) - amounts * lands * one.percent[troops] // 100
            foes.hit_points.reshape(-1)[cells] = np.maximum(left, 0)
            out = left <= 0
        elif one.power.does is Does.DRAIN:
            who = foes.who.take(cells)
            self._levels[who] -= amounts * out
            out &= self._levels.take(who) <= 0
        return out
