import tracemalloc
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

import pytest

from companion.refusal import Refusal
from companion.rules.combat import settings
from companion.rules.combat.blows import blow
from companion.rules.combat.weapons import WEAPONS, Arm
from companion.rules.core.dice_notation import roll
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.armies import hit_point_table
from companion.rules.monsters.matchup import HitPoints
from companion.rules.monsters.proving import curve, matchup, monsters, not_modelled, prove, rolled
from companion.rules.monsters.simulator import simulate
from companion.rules.monsters.standard import read_traits
from companion.rules.monsters.stat_block import StatBlock, read_attacks
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import read_hit_dice, roll_hit_points

RULEBOOK = Rulebook()


def block(hit_dice, armour_class=9, attacks="1d6", traits="", **more):
    return StatBlock(
        hit_dice,  # its name, for the slow fight to roll by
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


@dataclass(eq=False)
class Body:
    troop: int
    hit_points: int
    parried: bool = False
    riposted: bool = False


class SlowFight:
    """The rules as they are played at the table, one roll at a time."""

    def __init__(self, ours, theirs):
        self.troops, self.ours, self.rng = [*ours, *theirs], len(ours), Random(1)
        self.blows = {
            (a, b): [blow(attack, foe.fighter, RULEBOOK) for attack in who.attacks]
            for a, who in enumerate(self.troops)
            for b, foe in enumerate(self.troops)
        }

    def play(self):
        """Whether ours won, the rounds, and the dead of each troop."""
        everyone = [
            Body(place, roll_hit_points(read_hit_dice(who.fighter.name), self.rng).total)
            for place, who in enumerate(self.troops)
            for _ in range(who.number)
        ]
        ours = [body for body in everyone if body.troop < self.ours]
        theirs, rounds = everyone[len(ours) :], 0
        while living(ours) and living(theirs):
            rounds += 1
            for body in everyone:
                body.parried = body.riposted = False
            lead = self.rng.randint(1, 6) - self.rng.randint(1, 6)
            first, second = (ours, theirs) if lead >= 0 else (theirs, ours)
            began = living(second)
            self.volley(living(first), second)
            self.volley(living(second) if lead else began, first)
        dead = [body.troop for body in everyone if body.hit_points <= 0]
        return bool(living(ours)), rounds, *map(dead.count, range(len(self.troops)))

    def volley(self, strikers, foes):
        for body in reversed(strikers):
            was_alive = body.hit_points > 0
            for attack in range(len(self.troops[body.troop].attacks)):
                if living(foes) and was_alive == (body.hit_points > 0):
                    self.strike(body, self.rng.choice(living(foes)), attack)

    def strike(self, body, foe, attack, *, riposte=False):
        struck, shown = self.blows[body.troop, foe.troop][attack], self.rng.randint(1, 20)
        if not struck.to_hit.met_by(shown):
            if shown <= struck.riposte_on and body.hit_points > 0 and not (riposte or foe.riposted):
                foe.riposted = True
                self.strike(foe, body, 0, riposte=True)
            return
        if struck.parry and struck.parry.free and not foe.parried:
            foe.parried = True
            if struck.parry.save.met_by(self.rng.randint(1, 20)):
                return
        foe.hit_points -= max(roll(struck.damage, self.rng).total, 1)
        save = self.troops[body.troop].deadly
        if save and self.rng.randint(1, 20) < self.troops[foe.troop].saves[save].value:
            foe.hit_points = 0


def living(side):
    return [body for body in side if body.hit_points > 0]


FIGHTS = {
    "four men and an ogre": ([some(4, "1", 4)], [some(1, "4+1", 5)]),
    "two crowds": ([some(3, "2", 5)], [some(6, "1-1", 7)]),
    "claws and venom": (
        [some(2, "3", 4), some(3, "1/2", 7)],
        [some(2, "2", 6, "2 × claw 1d3, bite 1d4", "Venom")],
    ),
    "parries and ripostes": (
        [armed(some(2, "2", 4), "sword", shield=True), armed(some(1, "1", 9), "axe")],
        [armed(some(2, "1", 6), "sword", shield=True), some(2, "1+1", 7, "2 × claw 1d3")],
    ),
    "a swordsman surrounded": (
        [armed(some(1, "4", 2), "sword", shield=True)],
        [some(5, "1", 7)],
    ),
}


@pytest.mark.parametrize("name", FIGHTS)
def test_the_simulator_agrees_with_the_rules_played_one_roll_at_a_time(name):
    ours, theirs = FIGHTS[name]
    slow, fast = SlowFight(ours, theirs), tally(ours, theirs, 100_000)
    deaths = zip([*fast.deaths[0], *fast.deaths[1]], slow.troops, strict=True)
    figures = [fast.wins[0], fast.rounds, *(share * who.number for share, who in deaths)]
    played = zip(*(slow.play() for _ in range(2_000)), strict=True)
    for figure, results in zip(figures, played, strict=True):
        mean = sum(results) / len(results)
        error = sqrt(sum((result - mean) ** 2 for result in results)) / len(results)
        assert figure == pytest.approx(mean, abs=4 * error)


def test_four_men_beat_the_ogre_as_often_as_they_should():
    result = tally(*FIGHTS["four men and an ogre"], 1_000_000)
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
    fight, peaks = matchup(*FIGHTS["four men and an ogre"], RULEBOOK), []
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


def test_the_house_rules_are_followed():
    ours, theirs = FIGHTS["a swordsman surrounded"]
    without = prove(matchup(ours, theirs, Rulebook({settings.PARRIES.key: False})))
    assert without.wins[0] < tally(ours, theirs).wins[0] - 0.05


def test_what_is_not_modelled_is_listed():
    listed = list(
        not_modelled(block("2", traits="Venom, Regenerates, Swims", swarm=True), RULEBOOK)
    )
    assert listed[:2] == ["“Regenerates”", "the swarm's splitting"]
    assert "morale" in listed
