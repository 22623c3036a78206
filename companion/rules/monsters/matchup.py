"""A fight as plain numbers, which is all that the simulator is told, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.combat.effects import Does, Trigger, Whom

MOST_ON_A_SIDE = 1_000
MOST_ROUNDS = 3_000  # as reckoned beforehand
MOST_SWINGS = 100_000  # in one fight
MOST_WORK = 5_000_000_000  # swings, over all the fights of one run
DEAD, FLED = "dead", "fled"

Spread = tuple[tuple[int, float], ...]  # each amount with its chance


@dataclass(frozen=True)
class HitPoints:
    """How hit points are rolled.

    `count` dice with these `faces`, and `plus`; never under 1. With no dice, just `plus`.
    """

    plus: int = 0
    count: int = 0
    faces: tuple[int, ...] = (1, 2, 3, 4, 5, 6)

    @property
    def usual(self) -> float:
        return max(self.count * fmean(self.faces) + self.plus, 1)


@dataclass(frozen=True)
class Swing:
    """One attack on one kind of foe. `wounds` is each amount of damage with its chance.

    The rest of the time it misses; with chance `opening`, so badly that the foe may riposte.
    `parry` is the chance that the foe turns a hit aside, if they have not yet tried this round.
    """

    wounds: Spread = ()
    opening: float = 0
    parry: float = 0

    def harm(self, most: float) -> float:
        """The mean damage, to a foe who can take no more than `most`."""
        return sum(min(damage, most) * chance for damage, chance in self.wounds)


class Impact(NamedTuple):
    """The chances of a power against one kind of foe. As it stands, it cannot touch them.

    `reaches` is rolled once for all, and `lands` for each. `quota` numbers the power's quota that
    they count against, and `hit_dice` puts the weakest first.
    """

    reaches: float = 0
    lands: float = 0
    saves: float = 0
    saves_alone: float = 0
    percent: int = 100
    quota: int = 0
    hit_dice: tuple[float, int] = (1, 0)


@dataclass(frozen=True, kw_only=True)
class Power:
    """An effect as numbers, with an impact on each troop of the other side.

    `amounts` is damage, healing or levels; with none, damage is the user's full hit points. Each
    quota is how many it takes, and whether that counts hit dice. It acts `times` at each use.
    """

    name: str
    when: Trigger
    whom: Whom
    does: Does
    leaves: str = DEAD
    chance: float = 1
    uses: int = 0
    times: int = 1
    delay: int = 0
    amounts: Spread = ()
    halved: bool = False
    quotas: tuple[tuple[Spread, bool], ...] = ()
    at_least_one: bool = False
    impacts: tuple[Impact, ...] = ()

    @property
    def mends(self) -> bool:
        return self.when is Trigger.ROUND and self.does is Does.HEALING


class Cause(NamedTuple):
    """What puts someone out of a fight: a `power`, or else the blows, of the other side's troop."""

    troop: int | None = None
    power: str = ""
    leaves: str = DEAD


@dataclass(frozen=True)
class Troop:
    """Part of a side.

    `number` who are alike. `blows[foe]` are their attacks on that troop of the other side. They
    use the first of their `powers` that they can, and pass a morale check with chance `holds`.
    """

    number: int
    hit_points: HitPoints
    blows: tuple[tuple[Swing, ...], ...]
    powers: tuple[Power, ...] = ()
    levels: int = 1
    holds: float = 1
    hit_points_an_attack: int = 0  # for each so many lost, an attack is lost, down to one


Side = Sequence[Troop]


@dataclass(frozen=True)
class Matchup:
    """Two sides, ready to be fought out.

    `initiative` is the chance each round that a side strikes first. Otherwise both at once.
    """

    sides: tuple[Side, Side]
    initiative: tuple[float, float]

    def __post_init__(self) -> None:
        empty = any(troop.number < 1 for side in self.sides for troop in side)
        if empty or not all(1 <= size <= MOST_ON_A_SIDE for size in self.sizes):
            raise Refusal(f"A side has from 1 to {MOST_ON_A_SIDE:,} fighting on it.")
        if self._rounds > MOST_ROUNDS or self.swings > MOST_SWINGS:
            raise Refusal(
                f"That fight would take over {MOST_ROUNDS:,} rounds or {MOST_SWINGS:,} attacks."
            )

    @property
    def sizes(self) -> list[int]:
        return [sum(troop.number for troop in side) for side in self.sides]

    @property
    def swings(self) -> int:
        """Roughly how many attacks one fight takes."""
        troops = (troop for side in self.sides for troop in side)
        return self._rounds * sum(troop.number * max(len(troop.blows[0]), 1) for troop in troops)

    @property
    def has_powers(self) -> bool:
        return any(troop.powers for side in self.sides for troop in side)

    @property
    def last_round(self) -> int:
        """When a fight is given up as drawn: mending, or a parry, may keep it from ending."""
        return max(10 * self._rounds, 200) if self.has_powers else 10 * MOST_ROUNDS

    @property
    def _rounds(self) -> int:
        either = _rounds_to_kill(*self.sides), _rounds_to_kill(*reversed(self.sides))
        return ceil(min(filter(None, either), default=1))


def _rounds_to_kill(side: Side, foes: Side) -> float:
    """All whom it can hurt, if it lost nobody meanwhile."""
    rounds = 0.0
    for place, foe in enumerate(foes):
        each = foe.hit_points.usual
        harm = sum(troop.number * s.harm(each) for troop in side for s in troop.blows[place])
        rounds += harm and foe.number * each / harm
    return rounds


@dataclass(frozen=True)
class FightTally:
    """The results of many fights.

    A fight is drawn if both sides fall together, or if neither can finish the other.

    `falls` is each troop's chance that a given one of them is put out, by each cause. `rounds` is
    the mean.
    """

    fights: int
    wins: tuple[float, float]
    falls: tuple[tuple[Mapping[Cause, float], ...], ...]
    rounds: float

    @property
    def deaths(self) -> tuple[tuple[float, ...], ...]:
        """Each troop's chance that a given one of them is killed outright."""
        return tuple(
            tuple(sum(p for cause, p in troop.items() if cause.leaves == DEAD) for troop in side)
            for side in self.falls
        )

    @property
    def draws(self) -> float:
        return max(round(1 - sum(self.wins), 12), 0)

    @property
    def margin(self) -> float:
        """The margin of error.

        Of the first side's share at 95%, by Agresti and Coull, so that it is never nothing.
        """
        share = (self.wins[0] * self.fights + 2) / (self.fights + 4)
        return 1.96 * sqrt(share * (1 - share) / (self.fights + 4))
