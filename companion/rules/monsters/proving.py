"""The proving ground: the rules of combat turned into numbers, and fought out many times."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from companion.rules.combat import settings
from companion.rules.combat.blows import blow, wound_of
from companion.rules.combat.fighters import Fighter
from companion.rules.core.dice import d20_chance, distribution, total_of
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.matchup import FightTally, HitPoints, Matchup, Swing, Troop
from companion.rules.monsters.standard import fighter_from_block, known_traits
from companion.rules.monsters.stat_block import Attack, StatBlock
from companion.rules.party.hit_dice import HitDice
from companion.rules.party.prowess import SaveKey

FIGHTS = 10_000  # for a margin within one point
CHART_FIGHTS = 2_000
MOST_CHARTED = 200
_BARS = 16
_HOPELESS = 0.03
_HIGHER_D6 = 15 / 36
_MORTAL = 10**6  # damage that nothing survives
_SEED = 1974  # so that the same question always has the same answer

Watch = Callable[[], object]


@dataclass(frozen=True)
class Contender:
    """Some who are alike, on one side of a fight.

    `attacks` is the fighter once for each attack of a round. `levels` is what drain can take.
    """

    fighter: Fighter
    attacks: tuple[Fighter, ...]
    hit_points: HitPoints
    saves: Mapping[str, Reasoned]
    levels: int
    number: int = 1
    drain: int = 0
    deadly: SaveKey | None = None


@dataclass(frozen=True)
class Curve:
    """The party's chance by number of monsters. There is no `even` if no number comes near it."""

    chances: Mapping[int, float]
    even: int | None


def rolled(hit_dice: HitDice, per_die: int = 0) -> HitPoints:
    """Hit points that are rolled for each fight."""
    count, sides = hit_dice.pool
    faces = tuple(max(1, face + per_die) for face in range(1, sides + 1))
    return HitPoints(hit_dice.plus, count, faces)


def with_attacks(who: Contender, attacks: Iterable[Attack]) -> Contender:
    """The contender with those natural attacks."""
    each = (replace(who.fighter, damage=a.damage) for a in attacks for _ in range(a.count))
    return replace(who, attacks=tuple(each))


def monsters(block: StatBlock, number: int, rules: Rulebook) -> Contender:
    """So many of a monster, as a contender."""
    traits = known_traits(block, rules)
    fighter = fighter_from_block(block, rules)
    unarmed = Contender(
        fighter=fighter,
        attacks=(),
        hit_points=rolled(block.dice(rules)),
        saves=block.saves(rules),
        levels=ceil(block.hit_dice.dice),
        number=number,
        drain=block.drain,
        deadly=next((trait.deadly for trait in traits if trait.deadly), None),
    )
    return with_attacks(unarmed, block.attacks)


def _swing(attacker: Contender, attack: Fighter, foe: Contender, rules: Rulebook) -> Swing:
    struck = blow(attack, foe.fighter, rules)
    hits, kills = float(struck.to_hit.chance), 0.0
    if attacker.drain and attacker.drain >= foe.levels:
        kills = 1
    elif attacker.deadly:
        kills = 1 - float(d20_chance(foe.saves[attacker.deadly].value - total_of(foe.fighter.luck)))
    wounds = [
        (wound_of(damage, attack.damage or ""), hits * (1 - kills) * float(share))
        for damage, share in distribution(read_dice(struck.damage))
    ]
    return Swing(
        wounds=(*wounds, (_MORTAL, hits * kills)),
        opening=float(struck.riposte_chance),
        parry=float(struck.parry.save.chance) if struck.parry and struck.parry.free else 0,
    )


def _swings(who: Contender, foe: Contender, rules: Rulebook) -> Iterator[Swing]:
    for attack, alike in groupby(who.attacks):
        yield from [_swing(who, attack, foe, rules)] * len(list(alike))


def _troop(who: Contender, foes: Sequence[Contender], rules: Rulebook) -> Troop:
    return Troop(who.number, who.hit_points, tuple(tuple(_swings(who, f, rules)) for f in foes))


def matchup(ours: Sequence[Contender], theirs: Sequence[Contender], rules: Rulebook) -> Matchup:
    """Two sides, turned into the simulator's numbers."""
    sides = [_troop(c, theirs, rules) for c in ours], [_troop(c, ours, rules) for c in theirs]
    return Matchup(sides, (_HIGHER_D6, _HIGHER_D6))


def prove(fight: Matchup, watch: Watch = lambda: None, fights: int = FIGHTS) -> FightTally:
    """Fight a matchup many times, always with the same dice."""
    from companion.rules.monsters.simulator import simulate  # NumPy is slow to import

    return simulate(fight, fights, _SEED, watch)


def curve(fight: Matchup, watch: Watch = lambda: None) -> Curve:
    """The chance of victory by number of foes.

    Varies the number in the second side, which is one troop.
    """
    party, (foes,) = fight.sides
    found: dict[int, float] = {}

    def chance(number: int) -> float:
        if number not in found:
            varied = replace(fight, sides=(party, [replace(foes, number=number)]))
            found[number] = prove(varied, watch, CHART_FIGHTS).wins[0]
        return found[number]

    def first_below(share: float) -> int:
        low, high = 0, 1
        while high < MOST_CHARTED and chance(high) >= share:
            low, high = high, min(2 * high, MOST_CHARTED)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if chance(middle) >= share else (low, middle)
        return high

    losing = first_below(0.5)
    nearest = min({max(losing - 1, 1), losing}, key=lambda number: abs(chance(number) - 0.5))
    crosses = chance(1) >= 0.5 > chance(losing)
    even = nearest if crosses or abs(chance(nearest) - 0.5) < 0.1 else None
    most = max(first_below(_HOPELESS), 6)
    step = ceil(most / _BARS)
    numbers = range((nearest - 1) % step + 1, min(most + step, MOST_CHARTED + 1), step)
    return Curve({number: chance(number) for number in numbers}, even)


def not_modelled(block: StatBlock, rules: Rulebook) -> Iterator[str]:
    """What a real fight with this monster, under these rules, has that the simulated ones lack."""
    counted = {
        t.name.casefold()
        for t in known_traits(block, rules)
        if t.armour or t.damage or t.attack or t.drain or t.deadly or t.needs_magic
    }
    for trait in block.traits:
        if trait.combat and trait.name.casefold() not in counted:
            yield f"“{trait.name}”"
    if block.drain:
        yield "drain that does not kill at a touch"
    if block.swarm:
        yield "the swarm's splitting"
    if block.undead:
        yield "turning"
    if rules[settings.INITIATIVE] != "sides":
        yield "speed factors"
    if rules[settings.RANDOM_TARGETS]:
        yield "heroes being passed over as targets"
    if rules[settings.AT_ZERO] == "save":
        yield "the save against death at 0 hp"
    yield from ("spells", "morale", "surprise", "range", "reloading", "holding at bay")
    if rules[settings.PARRIES]:
        yield "parries that cost an attack"
