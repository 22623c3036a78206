import gc
import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from companion.refusal import Refusal
from companion.rules.combat import settings
from companion.rules.combat.weapons import WEAPONS, Arm
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.armies import hit_point_table
from companion.rules.monsters.left_out import not_modelled
from companion.rules.monsters.matchup import HitPoints
from companion.rules.monsters.proving import curve, matchup, monsters, prove, rolled
from companion.rules.monsters.simulator import simulate
from companion.rules.monsters.standard import read_traits
from companion.rules.monsters.stat_block import StatBlock, read_attacks
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import read_hit_dice, roll_hit_points

RULEBOOK = Rulebook()


def block(hit_dice, armour_class=9, attacks="1d6", traits="", **more):
    return StatBlock(
        hit_dice,
        read_hit_dice(hit_dice),
        armour_class,
        attacks=read_attacks(attacks),
        traits=read_traits(traits, RULEBOOK),
        **more,
    )


def some(number, *description, **more):
    return monsters(block(*description, **more), number, RULEBOOK)


def armed(who, weapon, *, shield=False, plus=0):
    arm = Arm(keyed(WEAPONS, weapon, RULEBOOK), plus=plus)
    fighter = replace(who.fighter, arm=arm, shield=shield)
    return replace(who, fighter=fighter, attacks=(fighter,))


def tally(ours, theirs, fights=10_000):
    return prove(matchup(ours, theirs, RULEBOOK), fights=fights)


def test_four_men_beat_the_ogre_as_often_as_they_should():
    result = tally([some(4, "1", 4)], [some(1, "4+1", 5)], 1_000_000)
    assert result.wins[0] == pytest.approx(0.863, abs=0.0015)


def test_the_usual_run_is_good_to_a_point():
    result = prove(matchup([some(2, "1")], [some(2, "1")], RULEBOOK))
    assert 0.009 < result.margin <= 0.01


@pytest.mark.parametrize(
    ("written", "least", "most"), [("1-4", 1, 2), ("1-9", 1, 1), ("½", 1, 3), ("4+1", 5, 25)]
)
def test_hit_points_are_at_least_1(written, least, most):
    hit_dice, rng = read_hit_dice(written), Random(1)
    table = hit_point_table(rolled(hit_dice))
    assert (table.min(), table.max()) == (least, most)
    assert all(least <= roll_hit_points(hit_dice, rng).total <= most for _ in range(50))


@pytest.mark.parametrize("hit_points", [127, 128, 255, 256, 32_767, 32_768, 100_000])
def test_hit_points_at_the_edge_of_a_type_are_counted_exactly(hit_points):
    def never_missing(points):
        return replace(some(2, "99", 9, "1000"), hit_points=HitPoints(points))

    harmless = replace(never_missing(hit_points), attacks=())
    result = tally([replace(never_missing(1), number=1)], [harmless], 50)
    assert (result.wins, result.rounds) == ((1, 0), 2 * -(-hit_points // 1_000))


def test_huge_monsters_overflow_nothing():
    titan = some(1, "1000d99+9999", 2, "100 × blow 1000")
    result = tally([titan], [some(1_000, "1", 9)], 20)
    assert (result.wins, result.rounds, result.deaths) == ((1, 0), 10, ((0,), (1,)))
    assert tally([titan], [titan], 2_000).wins == pytest.approx((15 / 36, 15 / 36), abs=0.04)


def test_sides_that_cannot_hurt_each_other_end_in_a_draw():
    result = tally([some(3, "1", -10)], [some(2, "1", -10)])
    assert (result.wins, result.draws, result.rounds) == ((0, 0), 1, 0)


def test_a_fight_is_drawn_once_the_last_who_could_matter_has_fallen():
    untouchable, mortal = some(1, "1", -10), some(1, "1", 9)
    result = tally([untouchable, mortal], [some(1, "1", 9, traits="Only magic bites")])
    assert (result.draws, result.deaths) == (1, ((0, 1), (0,)))
    assert result.rounds < 6


def test_only_a_magic_weapon_hurts_what_needs_one():
    spectre, hero = some(1, "2", 9, traits="Only magic bites"), some(1, "8", 2)
    assert tally([armed(hero, "mace")], [spectre], 500).wins[0] == 0
    assert tally([armed(hero, "mace", plus=1)], [spectre], 500).wins[0] > 0.95


def test_drain_kills_those_with_no_level_to_lose():
    men = [replace(some(1, "1", 9), hit_points=HitPoints(500), attacks=())]
    assert tally(men, [some(1, "99", drain=1)], 100).rounds == 1


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (some(0, "1"), some(1, "1")),
        (some(1_001, "1"), some(1, "1")),
        (some(1, "1000", -10), some(1, "1000", -10)),
        (some(1_000, "100"), some(1_000, "100")),
    ],
)
def test_a_fight_past_the_limits_is_refused_before_it_starts(ours, theirs):
    with pytest.raises(Refusal):
        matchup([ours], [theirs], RULEBOOK)


def test_memory_does_not_grow_with_the_number_of_fights():
    fight, peaks = matchup([some(4, "1", 4)], [some(1, "4+1", 5)], RULEBOOK), []
    for fights in (140_000, 1_400_000):
        tracemalloc.start()
        simulate(fight, fights, 1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


def test_the_chart_marks_the_even_fight():
    drawn = curve(matchup([some(5, "1", 6)], [some(1, "1", 6)], RULEBOOK))
    chances = list(drawn.chances.values())
    assert drawn.even == 5
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.99 > 0.03 > chances[-1]


def test_a_hopeless_fight_is_never_even():
    assert curve(matchup([some(1, "1")], [some(1, "12", 2)], RULEBOOK)).even is None


def test_a_leap_from_likely_to_unlikely_is_not_called_even():
    drawn = curve(matchup([some(4, "1", 4)], [some(1, "4+1", 5)], RULEBOOK))
    assert drawn.chances[1] > 0.85 > 0.4 > drawn.chances[2]
    assert (drawn.even, drawn.losing) == (None, 2)


def test_the_house_rules_are_followed():
    ours, theirs = [armed(some(1, "4", 2), "sword", shield=True)], [some(5, "1", 7)]
    without = prove(matchup(ours, theirs, Rulebook({settings.PARRIES.key: False})))
    assert without.wins[0] < tally(ours, theirs).wins[0] - 0.05


def test_what_is_not_modelled_is_listed():
    beast = some(1, "2", traits="Venom, Swallows whole, Swims, Sings", swarm=True)
    listed = not_modelled([beast], RULEBOOK)
    decisive = [one.what for one in listed if one.decisive]
    assert decisive == ["“Swallows whole”", "“Sings”", "the swarm's splitting"]
    assert ("morale", False) in listed


def test_a_run_gives_back_its_memory_without_waiting_for_the_collector():
    fight = matchup([some(4, "1", 4)], [some(3, "2", 6, traits="paralysis")], RULEBOOK)
    prove(fight)
    gc.disable()
    tracemalloc.start()
    try:
        prove(fight)
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert held < peak / 20
