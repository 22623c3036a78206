from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.beasts import BeastDesign, build, hit_dice_of, random_design
from companion.rules.monsters.stat_block import (
    Attack,
    StatBlock,
    from_json,
    read_attacks,
    show_attacks,
    split_swarm,
    to_json,
)
from companion.rules.party.hit_dice import HitDice, read_hit_dice

RULEBOOK = Rulebook()


def traits(number):
    return ", ".join(f"trait {n}" for n in range(number))


def row_of(hit_dice):
    return StatBlock("It", hit_dice).attack_row(RULEBOOK)


@pytest.mark.parametrize(
    ("design", "hit_dice"),
    [
        (BeastDesign(traits=("Very sharp teeth",)), "1+1"),
        (BeastDesign(size="large", group="solitary", predator=True, own_traits=traits(2)), "5+2"),
        (BeastDesign(size="quarter", group="swarm"), "1-4"),
        (BeastDesign(size="2x", own_traits=traits(5)), "9+1"),
        (BeastDesign(group="solitary", nature="demon"), "8"),
        (BeastDesign(size="half"), "1-2"),
        (BeastDesign(size="quarter"), "1-3"),
        (BeastDesign(size="eighth", group="swarm"), "1-5"),
        (BeastDesign(size="quarter", group="swarm", own_traits=traits(4)), "1"),
        (BeastDesign(size="quarter", group="swarm", own_traits=traits(9)), "2+1"),
        (BeastDesign(group="family", nature="supernatural"), "3"),
        (BeastDesign(size="large", group="swarm", swarm=True), "2"),
        (BeastDesign(traits=("Swims",), quirks="Hums"), "1"),
        (BeastDesign(traits=("Venom",), own_traits="venom, VENOM"), "1+1"),
    ],
)
def test_hit_dice_follow_from_the_description(design, hit_dice):
    assert str(build(design, RULEBOOK).block.hit_dice) == hit_dice


def test_hit_dice_are_explained_part_by_part():
    assert build(
        BeastDesign(size="quarter", group="swarm", own_traits="bites"), RULEBOOK
    ).working == [
        ("A quarter of human size", "−1"),
        ("Lives: a swarm or flock", "−1"),
        ("A sum of −2 is written", "1-4"),
        ("1 combat trait", "+1 hp"),
    ]


def test_traits_shape_the_rest_of_the_block():
    chosen = ("Thick hide", "Very sharp teeth", "Lashing tail", "Drains life")
    block = build(
        BeastDesign(size="large", predator=True, flies=True, traits=chosen), RULEBOOK
    ).block
    assert (block.armour_class, block.move, block.fly, block.drain) == (5, 18, 30, 1)
    assert show_attacks(block.attacks) == "bite 1d6+1, tail 1d6"
    assert (block.morale, block.appearing, block.treasure) == (8, "3-18", "C")


@given(st.integers(-5, 50), st.integers(0, 100))
def test_another_trait_or_die_is_always_more(dice, combat):
    assert hit_dice_of(dice, combat) < hit_dice_of(dice, combat + 1)
    assert hit_dice_of(dice, combat) < hit_dice_of(dice + 1, combat)


@given(st.integers())
def test_any_surprise_builds_and_is_stored_whole(seed):
    design = random_design(Random(seed), RULEBOOK)
    block = build(design, RULEBOOK).block
    assert BeastDesign.from_json(design.to_json()) == design
    assert from_json(to_json(block)) == block
    assert block.hit_dice.average >= 1


@pytest.mark.parametrize(
    ("written", "against_no_armour"),
    [("1/2", 10), ("½", 10), ("1-1", 10), ("1", 10), ("1+1", 9), ("4", 6), ("4+1", 5), ("400", 0)],
)
def test_hit_dice_find_their_attack_row(written, against_no_armour):
    assert row_of(read_hit_dice(written)).needed(9) == against_no_armour


@pytest.mark.parametrize("armour_class", [9, 2, -3])
def test_more_dice_never_attack_worse(armour_class):
    dice = [Fraction(1, 4), Fraction(1, 2), *map(Fraction, range(1, 20))]
    ladder = [HitDice(many, plus) for many in dice for plus in range(-4, 6)]
    needed = [row_of(hit_dice).needed(armour_class) for hit_dice in ladder]
    assert needed == sorted(needed, reverse=True)


@pytest.mark.parametrize(("written", "poison"), [("1/2", 12), ("3+3", 12), ("4+1", 10), ("99", 4)])
def test_a_monster_saves_as_a_fighter_of_its_dice(written, poison):
    assert StatBlock("It", read_hit_dice(written)).saves(RULEBOOK)["poison"].value == poison


@pytest.mark.parametrize(("left", "parts"), [(7, (3, 3)), (2, (1, 1)), (1, ()), (-3, ())])
def test_a_hit_splits_a_swarm_until_it_disperses(left, parts):
    assert split_swarm(left) == parts


@pytest.mark.parametrize("text", ["2 × claw 1d4, bite 2d6", "2x claw (1d4); bite: 2d6"])
def test_attacks_are_read_as_typed(text):
    assert read_attacks(text) == (Attack("claw", "1d4", 2), Attack("bite", "2d6"))


@pytest.mark.parametrize("text", ["101 × claw 1d4", "0 × claw", "bite 1d0", "bite 900d6"])
def test_attacks_past_the_limits_are_refused(text):
    with pytest.raises(Refusal):
        read_attacks(text)
