from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.combat import blows, settings, weapons
from companion.rules.combat.blows import Manner, blow
from companion.rules.combat.fighters import stand_in, veteran
from companion.rules.combat.weapons import WEAPONS, Arm, Armour
from companion.rules.core.dice import d20_chance, total_of
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.proving import matchup, monsters
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party import prowess
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.screen import command, initiative
from companion.rules.screen.command import Position, Rank
from companion.rules.screen.comparison import compare
from companion.rules.screen.random_targets import random_target, target_chances

RULEBOOK = Rulebook()
MAN = stand_in(9, RULEBOOK)


def under(**changes):
    return Rulebook(changes)


def armed(key, plus=0, **more):
    return replace(veteran(RULEBOOK), arm=Arm(keyed(WEAPONS, key, RULEBOOK), plus), **more)


def bonus(attacker, foe=MAN, rules=RULEBOOK, manner=Manner.USUAL):
    return total_of(blow(attacker, foe, rules, manner).to_hit.modifiers)


def test_a_6th_level_magic_user_and_a_4th_level_fighter_share_rank_2():
    assert (
        prowess.combat_rank("magic-user", 6, RULEBOOK)
        == prowess.combat_rank("fighter", 4, RULEBOOK)
        == 2
    )
    assert blow(armed("sword"), MAN, RULEBOOK).to_hit.needed == 10


def test_the_best_save_still_fails_one_time_in_ten():
    best = prowess.saves("cleric", 13, RULEBOOK)["poison"].value
    assert best == min(
        getattr(r, n.key) for r in RULEBOOK[prowess.SAVES] for n in RULEBOOK[prowess.SAVE_NAMES]
    )
    assert (best, 1 - d20_chance(best)) == (3, Fraction(1, 10))


@pytest.mark.parametrize(
    ("key", "mean"),
    [("two_handed_sword", "161/36"), ("pole_arm", "161/36"), ("axe", "47/12"), ("dagger", "7/2")],
)
def test_mean_damage(key, mean):
    assert blow(armed(key), MAN, RULEBOOK).mean_damage == Fraction(mean)


def test_each_weapon_has_its_gains():
    plate = stand_in(3, RULEBOOK, in_plate=True)
    assert [bonus(armed(k), plate) for k in ("hammer", "pick", "mace", "crossbow", "sword")] == [
        2,
        2,
        2,
        2,
        0,
    ]
    assert bonus(armed("mace"), stand_in(3, RULEBOOK)) == 0
    assert (bonus(armed("pole_arm")), bonus(armed("pole_arm"), manner=Manner.SECOND_RANK)) == (
        -2,
        0,
    )
    assert blow(armed("dagger"), plate, RULEBOOK, Manner.GRAPPLE).to_hit.chance == 1
    assert blow(armed("lance"), MAN, RULEBOOK, Manner.CHARGE).damage == "2d6"
    shielded = armed("sword", armour_class=4, shield=True)
    assert blow(armed("axe"), shielded, RULEBOOK, Manner.AT_SHIELD).to_hit.needed == 10
    assert [blow(armed(k), shielded, RULEBOOK).to_hit.needed for k in ("flail", "mace")] == [14, 15]
    assert bonus(armed("flail"), shielded, manner=Manner.DISARM) == 2


def test_dexterity_helps_only_missiles():
    assert [bonus(armed(key, dexterity=16)) for key in ("bow", "dagger")] == [1, 0]
    assert bonus(armed("dagger", dexterity=16), manner=Manner.THROWN) == 1


@pytest.mark.parametrize(
    ("defender", "attacker", "free"),
    [
        (armed("sword"), "sword", False),
        (armed("sword", shield=True), "sword", True),
        (armed("sword", shield=True), "bow", True),
        (armed("sword", shield=True), "flail", False),
        (armed("two_handed_sword", shield=True), "sword", False),
        (armed("staff"), "sword", True),
        (armed("staff"), "bow", None),
        (veteran(RULEBOOK), "sword", None),
        (replace(veteran(RULEBOOK), trained_unarmed=True), "sword", False),
    ],
)
def test_who_may_parry_and_at_what_cost(defender, attacker, free):
    parry = blow(armed(attacker), defender, RULEBOOK).parry
    assert (parry and parry.free) == free
    assert blow(armed(attacker), defender, under(parries=False)).parry is None


def test_a_thief_has_the_good_of_magic_blades_alone():
    ghost = replace(MAN, needs_magic=True)
    sword, mace = (blow(armed(k, 1, thief_rank=1), ghost, RULEBOOK) for k in ("sword", "mace"))
    assert (sword.to_hit.needed, sword.damage) == (9, "1d6+1")
    assert (mace.to_hit.needed, mace.damage, mace.to_hit.chance) == (10, "1d6", Fraction(11, 20))
    assert blow(armed("sword"), ghost, RULEBOOK).to_hit.chance == 0


def test_segments_with_bonus_2_and_speed_3():
    book = under(initiative="capped")
    added = total_of(
        initiative.delay(armed("short_sword", dexterity=16, armour=Armour.LEATHER), book)
    )
    assert initiative.segments(iter([4, 2, 1]), added, book) == ([5, 8, 10], 0)


def test_capped_keeps_a_first_action_and_drops_a_later_one():
    book = under(initiative="capped")
    assert initiative.segments(iter([9]), 8, book) == ([10], 0)
    assert initiative.segments(iter([1, 9]), 3, book) == ([4], 0)


def test_carried_a_penalty_of_10_acts_every_1_55_rounds():
    book, rng = under(initiative="carried"), Random(1)
    assert 1 / initiative.actions_a_round(10, book) == Fraction("1.55")
    d10s, carried, acts = iter(lambda: rng.randint(1, 10), None), 0, 0
    for _ in range(5_000):
        segments, carried = initiative.segments(d10s, 10, book, carried)
        acts += len(segments)
    assert 5_000 / acts == pytest.approx(1.55, abs=0.02)


def test_capped_actions_a_round_equal_enumeration():
    book = under(initiative="capped")
    acts = [len(initiative.segments(iter(d), 2, book)[0]) for d in product(range(1, 11), repeat=4)]
    assert initiative.actions_a_round(2, book) == Fraction(sum(acts), len(acts))


def test_delay_counts_casting_armour_and_size():
    assert (
        total_of(initiative.delay(armed("sword", armour=Armour.PLATE), RULEBOOK, spell_level=3))
        == 5
    )
    sizes = [
        total_of(initiative.delay(stand_in(9, RULEBOOK, height=h), RULEBOOK)) for h in (3, 6, 9, 12)
    ]
    assert sizes == [3, 3, 6, 9]


def test_size_against_a_giant_and_a_goblin():
    rules, giant = under(size=True), stand_in(4, RULEBOOK, height=12)
    assert [bonus(armed(k), giant, rules) for k in ("dagger", "sword", "two_handed_sword")] == [
        -2,
        -1,
        0,
    ]
    goblin = stand_in(6, RULEBOOK, height=4)
    assert bonus(armed("two_handed_sword"), goblin, rules) == 3
    assert bonus(armed("two_handed_sword"), goblin, under(size=True, mass=True)) == 3
    assert bonus(armed("sword"), stand_in(4, RULEBOOK, height=24), rules) == -2
    assert Manner.SWEEP in blows.manners(armed("two_handed_sword"), goblin, rules)
    assert Manner.SWEEP not in blows.manners(armed("two_handed_sword"), goblin, RULEBOOK)


def test_mass():
    book = under(mass=True)
    assert [bonus(armed("maul", strength=s), rules=book) for s in (14, 15)] == [1, 2]
    parries = [blow(armed(a), armed("sword"), book).parry.save.needed for a in ("dagger", "maul")]
    assert parries == [12, 13]


@pytest.mark.parametrize(("dice", "needed"), [("d20", 12), ("d6", 4), ("2d6", 7)])
def test_a_hero_against_medium_is_a_normal_fighter_against_light(dice, needed):
    book = under(attack_table=dice)
    hero = blow(armed("sword", rank=2), stand_in(5, RULEBOOK), book).to_hit
    normal = blow(armed("sword"), stand_in(7, RULEBOOK), book).to_hit
    assert (hero.dice, hero.needed, normal.needed) == (dice, needed, needed)


def test_the_neutral_table_by_armour_class_and_aim():
    book, sword = under(attack_table="d20"), armed("sword")
    by_class = [blow(sword, stand_in(ac, RULEBOOK), book).to_hit.needed for ac in range(9, -2, -1)]
    assert by_class == [10, 10, 12, 12, 14, 14, 16, 16, 18, 18, 18]
    manners = (Manner.AIMED, Manner.TINY, Manner.UNTRAINED)
    assert [blow(sword, MAN, book, manner).to_hit.needed for manner in manners] == [14, 18, 12]


def test_random_targets_find_the_quickest_and_pass_over_heroes():
    foes = {1: armed("sword", dexterity=15), 2: armed("sword"), 3: armed("sword", fighter_level=4)}
    assert target_chances(foes) == {1: Fraction(6, 11), 2: Fraction(5, 11)}
    rng = Random(1)
    struck = [random_target(rng.randint(1, 12), foes, rng) for _ in range(3_000)]
    assert (struck.count(3), struck.count(1) / 3_000) == (0, pytest.approx(6 / 11, abs=0.03))
    assert random_target(4, {3: foes[3]}, rng) == 3


def test_the_comparison_follows_the_rules_that_are_on():
    def a_round(rules):
        return {
            one.arm.weapon.key: one.damage_a_round for one in compare(veteran(rules), MAN, rules)
        }

    plain, timed = a_round(RULEBOOK), a_round(under(initiative="carried"))
    assert plain["dagger"] == plain["sword"] == 2 * plain["crossbow"] == Fraction(11 * 7, 40)
    assert next(iter(plain)) == "two_handed_sword"
    assert next(iter(timed)) == "dagger"


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Two-handed sword", "Two-handed sword"),
        ("Sword, two-handed", "Two-handed sword"),
        ("LONGSWORD +1", "Sword +1"),
        ("Cursed mace -2", "Mace −2"),
        ("Short bow and 20 arrows", "Bow"),
        ("3 daggers", "Dagger"),
        ("Crossbow bolts", "None"),
        ("Lock picks", "None"),
        ("Scroll of the Flaming Sword", "None"),
    ],
)
def test_weapons_are_known_by_an_items_name(name, known):
    assert str(weapons.arm_named(name, RULEBOOK)) == known


def test_charisma_14_in_melee_20_feet_up_with_a_standard():
    reach = command.command_range(14, in_melee=True, feet_above=20, standard=True)
    relays = [
        command.relayed(reach, rank, RULEBOOK).value for rank in (Rank.LIEUTENANT, Rank.SERGEANT)
    ]
    assert (reach.value, relays) == (10, [9, 8])
    assert command.command_range(13, in_melee=True).value == 6


@given(st.integers(0, 40))
def test_an_order_goes_down_the_ranks_and_no_farther(x):
    officers = [Position(2, Rank.LIEUTENANT, 10, 0), Position(3, Rank.SERGEANT, 19, 0)]
    along = Position(4, Rank.LIEUTENANT, 11, 0)
    others = [Position(5, Rank.TROOPS, x, 0), along, *officers]
    heard = command.earshots(
        Position(1, Rank.LEADER, 0, 0), command.command_range(10), others, RULEBOOK
    )
    assert (5 in heard, along.id in heard) == (x <= 27, False)


def test_every_optional_rule_is_off_by_default():
    switches = (settings.MASS, settings.SIZE, settings.RANDOM_TARGETS)
    assert not any(RULEBOOK[switch] for switch in switches)
    assert (RULEBOOK[settings.INITIATIVE], RULEBOOK[settings.ATTACK_TABLE]) == ("sides", "matrix")


@pytest.mark.parametrize(
    ("changes", "hits"),
    [({}, 0.45), ({"mass": True}, 0.5), ({"size": True}, 0.55), ({"attack_table": "d6"}, 0.5)],
)
def test_the_proving_ground_follows_the_optional_rules(changes, hits):
    book, fighter = under(**changes), armed("two_handed_sword")
    orc = monsters(StatBlock("Orc", read_hit_dice("1"), armour_class=7), 1, book)
    (troop,), _ = matchup([replace(orc, fighter=fighter, attacks=(fighter,))], [orc], book).sides
    assert sum(share for _, share in troop.blows[0][0].wounds) == pytest.approx(hits)
