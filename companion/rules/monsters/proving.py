"""The proving ground: the rules of combat turned into numbers, and fought out many times."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from companion.rules.combat import resolving, settings
from companion.rules.combat.blows import blow, wound_of
from companion.rules.combat.effects import Does, Effect, Stat, Trigger, Ward, Whom
from companion.rules.combat.fighters import Fighter
from companion.rules.core.dice import distribution
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import at_most
from companion.rules.monsters.effect_odds import is_modelled, power_of, turning_power
from companion.rules.monsters.matchup import FightTally, HitPoints, Matchup, Power, Swing, Troop
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.monsters.stat_block import Attack, StatBlock
from companion.rules.party.hit_dice import HitDice

FIGHTS = 10_000  # for a margin within one point
CHART_FIGHTS = 2_000
MOST_CHARTED = 200
_BARS = 12
_HOPELESS = 0.03
_HIGHER_D6 = 15 / 36
_NEARLY_EVEN = 0.1
_SEED = 1974  # so that the same question always has the same answer

Watch = Callable[[], object]


@dataclass(frozen=True)
class Contender:
    """Some who are alike, on one side of a fight.

    `attacks` is the fighter once for each attack of a round. `levels` is what drain can take.
    `spells` are those prepared, the strongest first. `holds` is the chance to pass a morale check.
    """

    fighter: Fighter
    attacks: tuple[Fighter, ...]
    hit_points: HitPoints
    levels: int
    number: int = 1
    spells: tuple[tuple[Effect, ...], ...] = ()
    cleric_level: int = 0
    holds: float = 1
    swarm: bool = False


class Tactics(NamedTuple):
    """What is in play besides blows and traits."""

    spells: bool = False
    turning: bool = False
    morale: bool = False


NO_TACTICS, ALL_TACTICS = Tactics(), Tactics(spells=True, turning=True, morale=True)


@dataclass(frozen=True)
class Curve:
    """The party's chance by number of monsters.

    There is no `even` if no number comes near it. `losing` is the fewest who are likely to win.
    """

    chances: Mapping[int, float]
    even: int | None
    losing: int | None = None

    def knowing(self, number: int, chance: float) -> "Curve":
        """The curve with a surer figure for one of its numbers, from a longer run."""
        chances = {one: chance if one == number else was for one, was in self.chances.items()}
        return replace(self, chances=chances)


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
    fighter = fighter_from_block(block, rules)
    unarmed = Contender(
        fighter=fighter,
        attacks=(),
        hit_points=rolled(block.dice(rules)),
        levels=block.level or ceil(block.hit_dice.dice),
        number=number,
        holds=_holds(block, fighter, rules),
        swarm=block.swarm,
    )
    return with_attacks(unarmed, block.attacks)


def _holds(block: StatBlock, fighter: Fighter, rules: Rulebook) -> float:
    if block.undead and block.morale is None:
        return 1
    score = Reasoned(block.morale or rules[settings.FOE_MORALE], "morale")
    return float(at_most("2d6", score, resolving.bonuses(fighter, Stat.MORALE)).chance)


def _swing(attack: Fighter, foe: Fighter, rules: Rulebook) -> Swing:
    struck = blow(attack, foe, rules)
    hits = float(struck.to_hit.chance)
    return Swing(
        wounds=tuple(
            (wound_of(damage, struck.damage) * struck.percent // 100, hits * float(share))
            for damage, share in distribution(read_dice(struck.damage))
        ),
        opening=float(struck.riposte_chance),
        parry=float(struck.parry.save.chance) if struck.parry and struck.parry.free else 0,
    )


def _swings(attacks: Iterable[Fighter], foe: Fighter, rules: Rulebook) -> Iterator[Swing]:
    for attack, alike in groupby(attacks):
        yield from [_swing(attack, foe, rules)] * len(list(alike))


def _worth_using(power: Power, blows: Sequence[Sequence[Swing]]) -> bool:
    """Nobody gives up their blows for what can touch no foe, or for a missile that does less."""
    if not power.impacts:
        return True
    if (power.when, power.whom, power.does) != (Trigger.ACTION, Whom.FOE, Does.DAMAGE):
        return any(impact.reaches for impact in power.impacts)
    each = sum(amount * share for amount, share in power.amounts) or inf
    return any(
        one.reaches and power.times * each * one.lands > sum(s.harm(inf) for s in swings) + 1e-9
        for one, swings in zip(power.impacts, blows, strict=True)
    )


def worth_using(effect: Effect, attacks: Sequence[Fighter], foe: Fighter, rules: Rulebook) -> bool:
    """Whether a monster would give up those attacks on one foe for a hostile effect."""
    if not is_modelled(effect):
        return effect.does is not Does.RULING and resolving.can_touch(effect, foe)
    blows = [list(_swings(attacks, foe, rules))]
    return _worth_using(power_of(effect, attacks[0], [foe], rules), blows)


def _powers(
    who: Contender, foes: Sequence[Fighter], rules: Rulebook, tactics: Tactics
) -> Iterator[Power]:
    fighter = who.fighter
    turns = tactics.turning and who.cleric_level
    if turns and (turning := turning_power(who.cleric_level, fighter, foes, rules)):
        yield turning
    for spell, times in Counter(who.spells if tactics.spells else ()).items():
        for effect in acting(spell):
            yield replace(power_of(effect, fighter, foes, rules, Ward.SPELLS), uses=times)
    for effect in acting(fighter.effects):
        yield power_of(effect, fighter, foes, rules)


def acting(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Those of the effects that the simulator plays out. Of one action, only its first part."""
    begun = set()
    for effect in filter(is_modelled, effects):
        if effect.when is Trigger.ACTION and effect.name in begun:
            continue
        if effect.when is Trigger.ACTION:
            begun.add(effect.name)
        if effect.when is not Trigger.ALWAYS:
            yield effect


def _troop(who: Contender, foes: Sequence[Contender], rules: Rulebook, tactics: Tactics) -> Troop:
    blows = tuple(tuple(_swings(who.attacks, foe.fighter, rules)) for foe in foes)
    powers = _powers(who, [foe.fighter for foe in foes], rules, tactics)
    used = tuple(power for power in powers if _worth_using(power, blows))
    holds = who.holds if tactics.morale else 1
    return Troop(
        who.number,
        who.hit_points,
        blows,
        used,
        who.levels,
        holds,
        resolving.hit_points_an_attack(who.fighter),
    )


def matchup(
    ours: Sequence[Contender],
    theirs: Sequence[Contender],
    rules: Rulebook,
    tactics: Tactics = NO_TACTICS,
) -> Matchup:
    """Two sides, turned into the simulator's numbers."""
    first = [_troop(who, theirs, rules, tactics) for who in ours]
    second = [_troop(who, ours, rules, tactics) for who in theirs]
    return Matchup((first, second), (_HIGHER_D6, _HIGHER_D6))


def prove(fight: Matchup, watch: Watch = lambda: None, fights: int = FIGHTS) -> FightTally:
    """Fight a matchup many times, always with the same dice."""
    from companion.rules.monsters.simulator import simulate  # NumPy is slow to import

    return simulate(fight, fights, _SEED, watch)


def curve(fight: Matchup, watch: Watch = lambda: None) -> Curve:
    """The chance of victory by number of foes.

    Varies the number in the second side's first troop.
    """
    party, (foes, *others) = fight.sides
    found: dict[int, float] = {}

    def chance(number: int) -> float:
        if number not in found:
            varied = replace(fight, sides=(party, [replace(foes, number=number), *others]))
            found[number] = prove(varied, watch, CHART_FIGHTS).wins[0]
        return found[number]

    def first_below(share: float, within: float = 0) -> int:
        low, high = 0, 1
        while high < MOST_CHARTED and chance(high) >= share:
            low, high = high, min(2 * high, MOST_CHARTED)
        while high - low > max(1, within * high):
            middle = (low + high) // 2
            low, high = (middle, high) if chance(middle) >= share else (low, middle)
        return high

    losing = first_below(0.5)
    nearest = min({max(losing - 1, 1), losing}, key=lambda number: abs(chance(number) - 0.5))
    crosses = chance(1) >= 0.5 > chance(losing)
    even = nearest if abs(chance(nearest) - 0.5) < _NEARLY_EVEN else None
    most = max(first_below(_HOPELESS, within=0.25), 6)
    step = ceil(most / _BARS)
    numbers = range((nearest - 1) % step + 1, min(most + step, MOST_CHARTED + 1), step)
    return Curve({number: chance(number) for number in numbers}, even, losing if crosses else None)
