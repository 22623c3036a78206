import json

import pytest

from companion.commands.monsters import read_side
from companion.rules.core.rulebook import Rulebook

MEN, OGRE = "4 x HD 1, AC 4", "HD 4+1, AC 5"


@pytest.fixture
def fight(run):
    def fight(ours, theirs=OGRE, fights=2_000, seed=1):
        sides = "--side", ours, "--side", theirs
        status, out, err = run("fight", *sides, "--fights", fights, "--seed", seed, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return fight


@pytest.mark.parametrize(
    ("options", "hit_dice"),
    [
        ("", "1"),
        ("--size human --traits 1", "1+1"),
        ("--size large --group solitary --predator --traits 2", "5+2"),
        ("--size quarter --group swarm", "1-4"),
        ("--size 2x --traits 5", "9+1"),
        ("--group solitary --nature demon", "8"),
        ("--size 3X --group Family --nature Supernatural", "14"),
    ],
)
def test_beast_gives_hit_dice(run, options, hit_dice):
    status, out, _ = run("beast", *options.split(), "--json")
    assert (status, json.loads(out)) == (0, {"hit_dice": hit_dice})


def test_fight_gives_each_sides_share(fight):
    result = fight(MEN, fights=200_000)
    assert result["wins"] == pytest.approx([0.863, 0.134], abs=0.003)
    assert sum(result["wins"]) + result["draws"] == pytest.approx(1)
    assert result["fights"] == 200_000
    assert result["seconds"] > 0


def test_without_json_the_result_is_a_table(run):
    status, out, _ = run("fight", "--side", MEN, "--side", OGRE)
    assert (status, out.splitlines()[1].split()) == (0, ["fights", "100000"])


@pytest.mark.parametrize(
    "men", ["4x HD 1, AC 4", "4 × AC 4 [15], HD 1", "Four guards (AC 4; HD 1; D 1-6)"]
)
def test_a_seed_repeats_the_result_however_the_side_is_written(fight, men):
    assert fight(men)["wins"] == fight(MEN)["wins"] != fight(MEN, seed=2)["wins"]


def test_given_hit_points_are_used(fight):
    assert fight(f"{MEN}, hp 1")["wins"][0] < fight(f"{MEN}, hp 6, 6, 5, 6")["wins"][0] - 0.1


def test_an_army_can_be_counted_with_a_comma(fight):
    assert fight("1,000 x HD 1, AC 4", fights=10)["wins"] == [1, 0]


def test_what_was_not_read_is_listed(fight):
    assert fight("HD 7 AC 9 MR 40%")["unread"] == ["MR 40%"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["beast", "--size", "vast"], "not a size"),
        (["beast", "--traits", "-1"], "from 0 to 100 traits"),
        (["fight", "--side", MEN], "two sides"),
        (["fight", "--side", MEN, "--side", OGRE, "--fights", "0"], "from 1 to"),
        (["fight", "--side", MEN, "--side", OGRE, "--fights", 10**12], "from 1 to"),
        (["fight", "--side", MEN, "--side", "4 men"], "needs hit dice"),
        (["fight", "--side", MEN, "--side", "3 x Goul"], "is no standard monster"),
        (["fight", "--side", MEN, "--side", "HD 1, AX 4"], "not understood"),
        (["fight", "--side", MEN, "--side", "0 x HD 1, AC 4"], "from 1 to 1,000"),
        (["fight", "--side", MEN, "--side", "-3 x HD 1, AC 4"], "from 1 to 1,000"),
        (["fight", "--side", MEN, "--side", "999999999 x HD 1, AC 4"], "from 1 to 1,000"),
        (["fight", "--side", MEN, "--side", "2d6 goblins (AC 6, HD 1-1)"], "plain count"),
        (["fight", "--side", MEN, "--side", "3 x HD 1, AC 5, hp 4, 5"], "for 2, not for 3"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("side", "groups"),
    [
        ("3 x Ghoul and 1 x Troll", [(3, "Ghoul"), (1, "Troll")]),
        ("3 ghouls, and troll", [(3, "Ghoul"), (1, "Troll")]),
        ("2 × Mummies AND 4 x Guard: HD 1, AC 4", [(2, "Mummy"), (4, "Guard")]),
        ("2 x Bear: HD 4, AC 6, Att claw 1d4 and 2 x bite 1d6", [(2, "Bear")]),
    ],
)
def test_a_side_is_groups_by_name_or_by_stat_line(side, groups):
    read, _ = read_side(side, Rulebook())
    assert [(who.number, who.fighter.name) for who in read] == groups


def test_a_named_monster_brings_its_traits_and_says_what_is_left_out(run):
    sides = "--side", "6 x HD 1, AC 4", "--side", "3 x Ghoul"
    answer = json.loads(run("fight", *sides, "--seed", "1", "--json")[1])
    assert answer["wins"][0] == pytest.approx(0.772, abs=0.005)
    assert "“Makes more of its kind”" in answer["not_modelled"]
    assert "“Paralysing touch”" not in answer["not_modelled"]


@pytest.mark.parametrize("side", ["Ogre and 2 x Gribble", "Ogre and 0 x Troll"])
def test_a_bad_group_is_refused_and_never_dropped(run, side):
    status, out, _ = run("fight", "--side", MEN, "--side", side)
    assert status
    assert not out
