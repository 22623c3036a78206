import json
from collections import Counter
from fractions import Fraction
from itertools import product, starmap
from operator import add, floordiv, mul, sub
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.refusal import Refusal
from companion.rules.core.dice import Pool, Sum, bounds, distribution, mean
from companion.rules.core.dice_notation import read_dice, roll
from companion.rules.core.reasons import Modifier
from companion.rules.party.hit_dice import read_hit_dice, roll_hit_points
from tests.table import SAMPLES

LINES = [json.loads(line) for line in (SAMPLES / "dice.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["text"])
def test_dice_as_referees_write_them(line):
    dice, expected = read_dice(line["text"]), line["expect"]
    assert bounds(dice) == (expected["min"], expected["max"])
    assert float(mean(dice)) == pytest.approx(expected["mean"], abs=1e-4)


def test_rolls_reach_every_result_and_no_other():
    rng = Random(1)
    rolled = {roll("2d4kh1 x 10 + 1d2", rng).total for _ in range(500)}
    assert rolled == {result for result, _ in distribution(read_dice("2d4kh1 x 10 + 1d2"))}


@pytest.mark.parametrize(
    "text", ["1d0", "999999d999999", "(" * 50 + "1" + ")" * 50, "d", "2d6+", "1/0"]
)
def test_bad_dice_are_refused(text):
    with pytest.raises(Refusal):
        read_dice(text)


def test_real_dice_are_checked_and_carry_their_reasons():
    assert (
        str(roll("3d6", Random(), [Modifier(1, "Charisma")], typed=11))
        == "12 = 11 on 3d6, +1 Charisma"
    )
    assert roll("d%", Random(), typed=0).total == 100
    with pytest.raises(Refusal, match="2 to 12"):
        roll("2d6", Random(), typed=13)


def test_no_hit_die_gives_less_than_one():
    rng = Random(1)
    assert min(roll_hit_points(read_hit_dice("2"), rng, -1).total for _ in range(300)) == 2
    assert min(roll_hit_points(read_hit_dice("1-4"), rng).total for _ in range(50)) == 1


def every_throw(expression):
    """Each equally likely result, one entry for every way that the dice can fall."""
    match expression:
        case Pool(count, sides, keep, again):
            faces = range(1, sides + 1)
            die = [a if a > again else b for a in faces for b in faces] if again else faces
            falls = (sorted(fall, reverse=keep > 0) for fall in product(die, repeat=count))
            return [sum(fall[: abs(keep) or count]) for fall in falls]
        case Sum(left, sign, right):
            combine = {"+": add, "-": sub, "×": mul, "/": floordiv}[sign]
            return list(starmap(combine, product(every_throw(left), every_throw(right))))
    return [expression]


POOLS = st.one_of(
    st.integers(0, 9).map(str),
    st.builds("{}d{}{}".format, *map(st.sampled_from, ("12", "2345", ("", "kh1", "kl1")))),
    st.sampled_from(["d4r1", "2d2r1", "d4r2", "3d3kh2", "3d3kl2", "2d2r1kh1"]),
)
EXPRESSIONS = st.recursive(
    POOLS,
    lambda part: (
        st.builds("({}){}({})".format, part, st.sampled_from("+-x"), part)
        | st.builds("({})/{}".format, part, st.sampled_from(["2", "d3"]))
    ),
    max_leaves=3,
)


@settings(max_examples=150)
@given(EXPRESSIONS)
def test_exact_odds_equal_enumeration(text):
    dice = read_dice(text)
    throws = every_throw(dice)
    counted = sorted((result, Fraction(n, len(throws))) for result, n in Counter(throws).items())
    assert list(distribution(dice)) == counted
    assert bounds(dice) == (min(throws), max(throws))
    assert mean(dice) == Fraction(sum(throws), len(throws))
    assert roll(text, Random(1)).total in throws


@pytest.mark.parametrize(
    ("text", "results"),
    [("100d6", 501), ("20d100", 1981), ("d1000", 1000), ("100d6+20d100-d1000", 3480)],
)
def test_large_rolls_have_exact_odds(text, results):
    odds = distribution(read_dice(text))
    assert len(odds) == results
    assert sum(result * share for result, share in odds) == mean(read_dice(text))


@pytest.mark.parametrize(
    "text",
    ["1000d1000", "d1000xd1000", "+".join(["99d6"] * 39), "x".join(["d6"] * 14), "99d99kh50"],
)
def test_absurd_odds_are_refused_before_any_work(text, monkeypatch):
    monkeypatch.delattr("companion.rules.core.dice._ways")
    with pytest.raises(Refusal, match="too many outcomes"):
        distribution(read_dice(text))


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["text"])
def test_the_command_gives_the_odds(run, line):
    status, out, _ = run("odds", "dice", line["text"], "--json")
    assert (status, json.loads(out)) == (0, pytest.approx(line["expect"], abs=1e-4))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1d0", "1 to 1,000 sides"),
        ("999999d999999", "1 to 1,000 dice"),
        ("(" * 11 + "d6" + ")" * 11, "up to 10 deep"),
        ("(" * 5_000 + "d6" + ")" * 5_000, "up to 200 letters"),
        ("d6r6", "must stand"),
    ],
    ids=["no sides", "too many", "deep", "very deep", "always again"],
)
def test_the_command_names_the_limit(run, text, limit):
    status, out, err = run("odds", "dice", text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert limit in err


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("1d4*10", (10, 40)),
        ("100 x 1-6", (100, 600)),
        ("(2 to 12) + 1d6", (3, 18)),
        ("1d6x10-20", (-10, 40)),
        ("1-2d6", (-11, -1)),
        ("3d6dh", (2, 12)),
    ],
)
def test_a_dash_is_a_range_except_beside_dice(text, span):
    assert bounds(read_dice(text)) == span
