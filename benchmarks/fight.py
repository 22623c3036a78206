"""The simulator beside a bare Python loop, on one core: `python benchmarks/fight.py`.

Times are CPU time, the best of several runs taken in turn, so that a busy machine slows both alike.
"""

import random
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import process_time

from companion.commands.monsters import read_side
from companion.rules.combat.weapons import WEAPONS, Arm
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.matchup import Matchup
from companion.rules.monsters.proving import ALL_TACTICS, matchup, prove
from companion.rules.monsters.simulator import simulate
from companion.rules.party.classes import keyed
from companion.rules.research.spell_effects import spell_effects

RUNS = 5
LOOPED, SIMULATED = 20_000, 2_000_000
WITH_TRAITS = 1_000_000
MIXED = "10 x Orc and 6 x Ghoul and 3 x Ogre and 1 x Troll"
PREPARED = {2: ("Fire Ball", "Web", "Sleep", "Sleep"), 5: ("Hold Person", "Cure Light Wounds")}


def between(ours: str, theirs: str) -> Matchup:
    rules = Rulebook()
    return matchup(read_side(ours, rules)[0], read_side(theirs, rules)[0], rules)


def party_of_eight(*, with_spells: bool = False) -> Matchup:
    """No two alike, with swords that riposte and shields that parry, against twenty."""
    rules, party = Rulebook(), []
    for place in range(8):
        (one,), _ = read_side(f"HD {2 + place % 3}, AC {2 + place % 4}, hp {6 + place}", rules)
        armed = replace(one.fighter, arm=Arm(keyed(WEAPONS, "sword", rules)), shield=place % 2 == 0)
        party.append(replace(one, fighter=armed, attacks=(armed,)))
    if not with_spells:
        return matchup(party, read_side("20 x HD 1, AC 7", rules)[0], rules)
    for place, names in PREPARED.items():
        spells = tuple(spell_effects(name, 5, rules) for name in names)
        party[place] = replace(party[place], spells=spells)
    party[5] = replace(party[5], cleric_level=4)
    return matchup(party, read_side(MIXED, rules)[0], rules, ALL_TACTICS)


def bare_loop(fights: int) -> float:
    """Four 1 HD men in AC 4, who need 14, against 4+1 HD in AC 5, which needs 10."""
    rng, wins = random.Random(1), 0
    roll = rng.randint
    for _ in range(fights):
        men = [roll(1, 6) for _ in range(4)]
        ogre = sum(roll(1, 6) for _ in range(4)) + 1
        while men and ogre > 0:
            lead, swords = roll(1, 6) - roll(1, 6), len(men)
            if lead > 0:
                ogre -= sum(roll(1, 6) for _ in range(swords) if roll(1, 20) >= 14)
            if ogre > 0 and roll(1, 20) >= 10:
                target = rng.randrange(swords)
                men[target] -= roll(1, 6)
                if men[target] <= 0:
                    del men[target]
            if lead <= 0:
                striking = len(men) if lead else swords
                ogre -= sum(roll(1, 6) for _ in range(striking) if roll(1, 20) >= 14)
        wins += bool(men)
    return wins / fights


def best_times(*works: Callable[[], object]) -> list[float]:
    times = [float("inf")] * len(works)
    for _ in range(RUNS):
        for number, work in enumerate(works):
            began = process_time()
            work()
            times[number] = min(times[number], process_time() - began)
    return times


def peak_megabytes(fight: Matchup, fights: int) -> float:
    tracemalloc.start()
    simulate(fight, fights, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    duel = between("4 x HD 1, AC 4", "HD 4+1, AC 5")
    melees = {
        "Eight alike": between("8 x HD 3, AC 4", "20 x HD 1, AC 7"),
        "A party of eight": party_of_eight(),
        "Eight with spells": party_of_eight(with_spells=True),
    }
    looped, simulated, *answered = best_times(
        partial(bare_loop, LOOPED),
        partial(simulate, duel, SIMULATED, 1),
        *(partial(prove, melee) for melee in melees.values()),
    )
    slow, fast, wins = LOOPED / looped, SIMULATED / simulated, simulate(duel, SIMULATED, 1).wins[0]
    print(f"Bare loop   {slow:>12,.0f} fights a second; the men win {bare_loop(LOOPED):.1%}")
    print(f"Simulator   {fast:>12,.0f} fights a second; the men win {wins:.1%}")
    print(f"Ratio       {fast / slow:>12.0f}")
    for foes in ("Troll", "3 x Ghoul"):
        fight = between("4 x HD 1, AC 4", foes)
        looped, took = best_times(
            partial(bare_loop, LOOPED), partial(simulate, fight, WITH_TRAITS, 1)
        )
        rate = WITH_TRAITS / took
        print(
            f"{foes:<12}{rate:>12,.0f} fights a second, {rate * looped / LOOPED:.0f} times the loop"
        )
    for (name, melee), time in zip(melees.items(), answered, strict=True):
        tally = prove(melee)
        print(
            f"{name} against 20: {tally.wins[0]:.1%} ± {tally.margin:.2%} in {time * 1000:.0f} ms"
        )
    for fights in (100_000, 10_000_000):
        print(f"Peak memory for {fights:,} fights: {peak_megabytes(duel, fights):.1f} MB")
    for fights in (400_000, 4_000_000):
        peak = peak_megabytes(between("4 x HD 1, AC 4", "Troll"), fights)
        print(f"Peak memory for {fights:,} fights with a troll: {peak:.1f} MB")


if __name__ == "__main__":
    main()
