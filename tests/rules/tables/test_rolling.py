"""Odds, rolls and faults of random tables."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from companion.refusal import Refusal
from companion.rules.tables.faults import Inspector
from companion.rules.tables.model import name_key
from companion.rules.tables.results import Finding, PartKind, counted, from_json, to_json
from companion.rules.tables.rolling import Procedure, Roller
from companion.rules.tables.text import from_text, read_text


def shelf(text, *more):
    tables = [reading.table for reading in read_text(text)]
    named = {name_key(t.name): t for one in tables for t in (one, *one.by_column)}
    named |= {name_key(one.name): one for one in more}
    return lambda name: named.get(name_key(name))


def roll(text, seed=1, **options):
    return Roller(shelf(text), Random(seed)).table("a", **options)


def every_text(text, times=200, **options):
    return {roll(text, seed, **options).words for seed in range(times)}


def faults(text):
    find = shelf(text)
    return [fault.words for fault in Inspector(find).faults(find("a"))]


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("dice: 2d6\n2–5 a\n6–8 b\n9–12 c", [Fraction(10, 36), Fraction(16, 36), Fraction(10, 36)]),
        ("3x a\n1x b\nc", [Fraction(3, 5), Fraction(1, 5), Fraction(1, 5)]),
        ("25% a\n100% b", [Fraction(1, 4), 1]),
        (
            "dice: d100\n01-95 a\n96-99 b\n00 c",
            [Fraction(95, 100), Fraction(4, 100), Fraction(1, 100)],
        ),
        ("dice: 2d6\n2 or less a\n3-12 b\n13+ c", [Fraction(1, 36), Fraction(35, 36), 0]),
        ("dice: d6-4\n-3 to -2: a\n-1-0: b\n1+: c", [Fraction(1, 3)] * 3),
        ("dice: d66\n11-16 a\n21-65 b\n66 c", [Fraction(6, 36), Fraction(29, 36), Fraction(1, 36)]),
        ("dice: d666\n111-166 a\n211+ b", [Fraction(1, 6), Fraction(5, 6)]),
        ("dice: d10000\n0001 a\n0002-0000 b", [Fraction(1, 10_000), Fraction(9_999, 10_000)]),
        ("1 a\n2-4 b", [Fraction(1, 4), Fraction(3, 4)]),
        ("3x (struck): a\nb\nc", [0, Fraction(1, 2), Fraction(1, 2)]),
    ],
)
def test_each_rows_chance_is_exact(text, chances):
    assert from_text(f"table: a\n{text}").chances() == chances


def test_rolls_follow_the_chances_with_a_modifier_and_a_struck_row():
    text = "table: a\ndice: 2d6\n2-4 low\n5-8 (struck): middle\n9-11 high\n12 top"
    chances = from_text(text).chances(modifier=1)
    assert chances == [Fraction(3, 18), 0, Fraction(12, 18), Fraction(3, 18)]
    seen = Counter(roll(text, seed, modifier=1).text for seed in range(1_500))
    assert [seen[word] / 1_500 for word in ("low", "middle", "high", "top")] == pytest.approx(
        chances, abs=0.035
    )


def test_a_modified_roll_beyond_an_end_takes_that_end():
    text = "table: a\ndice: d6\n1 low\n2-5 middle\n6 high"
    assert roll(text, modifier=9, typed=1).text == "high"
    assert roll(text, modifier=-9, typed=6).text == "low"


def test_a_real_die_must_be_one_that_the_dice_can_show():
    assert roll("table: a\ndice: d%\n1-99 a\n00 top", typed=0).text == "top"
    with pytest.raises(Refusal, match="never 17"):
        roll("table: a\ndice: d66\n11-66 a", typed=17)


@pytest.mark.parametrize(
    ("row", "results"),
    [
        ("[b]", {"x"}),
        ("[3 B]", {"x, x, x"}),
        ("[1d2 b]", {"x", "x, x"}),
        ("[this|that [b]]", {"this", "that x"}),
        ("[1d2] and 1d1+1 orcs", {"1 and 2 orcs", "2 and 2 orcs"}),
        ("1d1x100gp, 1d1 × 20,000 sp", {"100gp, 20,000 sp"}),
        ("[1d12 bugbears]", {"a band"}),
        ("Fog for 1d4 hours", None),
        ("2d6 damage, 1d6+1 fire damage, 1d4 points of damage, 3d8 HD", None),
        ("See [[Old d6 Mill|the mill]] [1]", None),
        (r"\[b\] \2d6\nnext", {"[b] 2d6\nnext"}),
        ("{0.__class__} ${x} __import__('os')", None),
    ],
)
def test_what_a_row_may_hold(row, results):
    text = f"table: a\n1x: {row}\ntable: b\nx\ntable: 1d12 bugbears\na band"
    assert every_text(text, 30) == (results or {row})


def test_different_rolls_never_repeat_a_row():
    assert every_text("table: a\n[2 different b]\ntable: b\n99x x\ny") == {"x, y", "y, x"}


def test_a_row_that_is_drawn_once_comes_up_once():
    text = "table: a\n[3 b]\ntable: b\ndrawn: once\nx\n999x y"
    assert every_text(text, 20) <= {"y, x, [b has no rows left]", "x, y, [b has no rows left]"}


def test_columns_are_rolled_together_or_apart():
    text = "table: a\ncolumns: Day | Night\nrolled: {}\nsun | moon\nrain | [stars|stars]"
    assert every_text(text.format("together")) == {
        "Day: sun; Night: moon",
        "Day: rain; Night: stars",
    }
    assert len(every_text(text.format("apart"))) == 4


def test_rows_with_percentages_come_up_each_by_itself():
    assert every_text("table: a\n50% gold\n50% gems") == {"Nothing", "gold", "gems", "gold; gems"}


def test_a_part_is_rolled_again_alone_and_its_repeats_follow():
    text = "table: a\n[b] has [1d1000] beds. [same b] snores.\ntable: b\n1 Tansy\n2 Osric"
    first = roll(text)
    beds = counted(first)[0]
    assert beds.words.startswith("beds")
    for die, name in ((1, "Tansy"), (2, "Osric")):
        again = Roller(shelf(text), Random(2)).again(first, (0,), typed=die)
        assert again.text == f"{name} has {beds.number} beds. {name} snores."


def test_a_percentage_that_missed_can_be_given_a_real_die():
    text = "table: a\n1% gold"
    assert Roller(shelf(text), Random(2)).again(roll(text), (0,), typed=1).text == "gold"


def test_code_can_answer_a_name_and_its_find_is_stored():
    def orcs(roller):
        return roller.words("1d1+6 orcs with [b]"), Finding("monsters", "Orc", details={"x": [1]})

    find = shelf("table: a\n[Orcs]\ntable: b\nspears", Procedure("Orcs", orcs))
    result = from_json(to_json(Roller(find, Random(1)).table("a")))
    assert result.text == "7 orcs with spears"
    assert result.finds == [Finding("monsters", "Orc", details={"x": [1]})]
    assert result.at(counted(result)[0].path).kind is PartKind.DICE


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("dice: d8\n1-2 x\n5 y\n7 z", "no row for 3-4, 6 or 8 on d8"),
        ("dice: d6\n1-4 x\n4-6 y", "1-4 and 4-6 overlap"),
        ("[2 ghost]", "no table called “ghost”"),
        ("[b]\ntable: b\n[a|x [a]] [a]", "endless loop"),
        ("an [open bracket", "no partner"),
        ("[here [b] c]\ntable: b\nx", "not understood"),
        ("", "no rows"),
    ],
)
def test_a_fault_is_pointed_out(text, fault):
    (found,) = faults(f"table: a\n{text}")
    assert fault in found


def test_a_table_that_may_roll_itself_and_a_d66_have_no_faults():
    assert faults("table: a\n[a] and [b]\n[b]\ntable: b\n[c|[b]]") == []
    assert faults("table: a\ndice: d66\n11-36 x\n41-66 y") == []


def test_a_gap_or_a_missing_table_shows_in_the_result():
    assert roll("table: a\ndice: d6\n1 x", typed=4).text == "[a has no row for 4]"
    missing = roll("table: a\nA [ghost]")
    assert missing.text == "A [ghost: no such table]"
    assert missing.faults == ["There is no table called “ghost”."]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("[loop]\ntable: loop\n[loop]", "“loop” leads more than 50"),
        ("[1000 b]\ntable: b\n[1000 c]\ntable: c\nx", "“a” asks for more than 10,000 rolls"),
        ("[999999999 b]\ntable: b\nx", "10,000 rolls"),
        ("[900 b]\ntable: b\n[1000d1000]", "10,000 rolls"),
        ("[b]" + "[same b]" * 30 + "\ntable: b\n" + "x" * 9_000, "200,000 letters"),
        ("[x|" * 900 + "]" * 900 + "\n" + "table: b", None),
    ],
    ids=range(6),
)
def test_too_deep_or_too_much_is_refused_by_name(text, refusal):
    if refusal is None:
        assert faults(f"table: a\n{text}") == []
        return
    with pytest.raises(Refusal, match=refusal):
        roll(f"table: a\n{text}")
