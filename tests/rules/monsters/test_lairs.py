from fractions import Fraction

import pytest

from companion.refusal import Refusal
from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.lairs import Errand, camp, most_sent, roll_leaders, sizing
from companion.rules.monsters.standard import MONSTERS

RULEBOOK = Rulebook()
STANDARD = {row.name: row.without_traits for row in RULEBOOK[MONSTERS]}


def lucky(dice):
    """Every chance comes up, and everything else is at its highest."""
    return 1 if dice == "1d100" else bounds(read_dice(dice))[1]


def unlucky(dice):
    return 100 if dice == "1d100" else bounds(read_dice(dice))[0]


@pytest.mark.parametrize(
    ("appearing", "dice", "numbers"),
    [
        ("20–80", "1d8", [20, 20, 30, 40, 50, 60, 70, 80]),
        ("30–300", "1d6", [30, 100, 100, 200, 200, 300]),
        ("20-200", "1d4", [20, 100, 100, 200]),
        ("40-400", "1d4", [100, 200, 300, 400]),
        ("50-500", "1d10", [50, 100, 100, 200, 200, 300, 300, 400, 400, 500]),
        ("10-100", "1d10", [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]),
    ],
)
def test_one_die_gives_the_first_digit(appearing, dice, numbers):
    method = sizing(appearing, RULEBOOK)
    assert method.dice == dice
    assert [method.number(face) for face in range(1, len(numbers) + 1)] == numbers
    assert method.odds() == {n: Fraction(numbers.count(n), len(numbers)) for n in numbers}


def test_the_last_digits_never_pass_the_maximum():
    method = sizing("30-300", RULEBOOK)
    assert (method.last_digits, sizing("20-80", RULEBOOK).last_digits) == ("1d100", "1d10")
    assert [method.number(4, 37), method.number(6, 37)] == [237, 300]


@pytest.mark.parametrize(("appearing", "lowest"), [("3–18", Fraction(1, 216)), ("12", 1)])
def test_small_ranges_use_ordinary_dice(appearing, lowest):
    method = sizing(appearing, RULEBOOK)
    assert (method.unit, method.odds()[method.least]) == (0, lowest)


def test_an_uneven_range_uses_ordinary_dice():
    assert sizing("3d6x10", RULEBOOK).dice == "3d6x10"


@pytest.mark.parametrize("appearing", ["", "lots", "0", "200000"])
def test_a_lair_needs_a_number(appearing):
    with pytest.raises(Refusal):
        sizing(appearing, RULEBOOK)


@pytest.mark.parametrize(("force", "response", "expedition"), [(200, 66, 160), (150, 50, 120)])
def test_a_third_respond_and_a_fifth_stay_home(force, response, expedition):
    assert most_sent(Errand.RESPONSE, force, force) == response
    assert most_sent(Errand.EXPEDITION, force, force) == expedition


def test_those_already_out_cannot_go_again():
    assert most_sent(Errand.RESPONSE, 200, 40) == 40
    assert most_sent(Errand.EXPEDITION, 200, 100) == 60


def test_the_number_gives_the_camp():
    assert "few tents" in camp(30, RULEBOOK).look
    assert "small fort" in camp(300, RULEBOOK).look


def test_the_number_gives_the_leaders():
    assert roll_leaders("Bandit", 30, "", RULEBOOK, lucky) == ["Fighter, level 4"]
    assert roll_leaders("Bandit", 300, "", RULEBOOK, lucky) == [
        "10 × Fighter, level 4",
        "6 × Fighter, level 6",
        "3 × Fighter, level 9",
        "Magic-user, level 11",
        "Cleric, level 8",
    ]
    assert roll_leaders("Bandit", 300, "", RULEBOOK, unlucky)[3:] == ["Magic-user, level 10"]
    assert "Balrog" in roll_leaders("Orc", 100, "cave", RULEBOOK, lucky)
    assert "Balrog" not in roll_leaders("Orc", 100, "village", RULEBOOK, lucky)
