from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.holy_water import rituals
from companion.rules.holy_water.plans import RitualPlanner, spreads, with_more_batches
from companion.rules.holy_water.rituals import CURSE, PARTS, Nature, Rite
from companion.rules.holy_water.uses import Use, target_for

HOLY, PLAIN, CURSED = Nature
LAND, ALTAR, FONT, WATER, CONTAINERS = Rite
RULEBOOK, TWO_ONES = Rulebook({}), Rulebook({CURSE.key: "natural"})
FOUR = (*PARTS, WATER)
ONE_A_DAY, ONE_DAY = tuple((rite,) for rite in FOUR), (FOUR,)


@pytest.mark.parametrize(
    ("level", "rules", "days", "expected"),
    [
        (1, RULEBOOK, ONE_A_DAY, (0.5411, 0.4589, 0)),
        (1, RULEBOOK, ONE_DAY, (0.2067, 0.7122, 0.0810)),
        (3, RULEBOOK, ONE_A_DAY, (0.9722, 0.0278, 0)),
        (3, RULEBOOK, ONE_DAY, (0.2588, 0.6601, 0.0810)),
        (3, TWO_ONES, ONE_A_DAY, (0.8934, 0, 0.1066)),
    ],
)
def test_a_new_shrine_and_its_first_batch(level, rules, days, expected):
    chances = RitualPlanner(level, (), rules).chances({}, days)
    assert tuple(round(float(chances[nature]), 4) for nature in Nature) == expected


@pytest.mark.parametrize(
    ("natural", "added", "rules", "result"),
    [
        (2, 0, RULEBOOK, CURSED),
        (3, 0, RULEBOOK, PLAIN),
        (8, 0, RULEBOOK, PLAIN),
        (9, 0, RULEBOOK, HOLY),
        (7, 2, RULEBOOK, HOLY),
        (2, 2, RULEBOOK, PLAIN),
        (3, -1, RULEBOOK, CURSED),
        (2, 8, TWO_ONES, CURSED),
        (3, -1, TWO_ONES, PLAIN),
    ],
)
def test_the_edges_of_a_ritual(natural, added, rules, result):
    assert rituals.result_of(natural, added, rules) is result


@pytest.mark.parametrize(
    ("parts", "own", "water"),
    [
        ((PLAIN, HOLY, PLAIN), HOLY, HOLY),
        ((PLAIN, PLAIN, PLAIN), HOLY, PLAIN),
        ((HOLY, HOLY), HOLY, PLAIN),
        ((HOLY, HOLY, HOLY), PLAIN, PLAIN),
        ((HOLY, HOLY, HOLY), CURSED, CURSED),
        ((CURSED, HOLY, HOLY), HOLY, CURSED),
        ((CURSED,), PLAIN, CURSED),
    ],
)
def test_water_takes_its_nature_from_its_roll_and_its_shrine(parts, own, water):
    assert rituals.water_from(dict(zip(PARTS, parts, strict=False)), own) is water


@given(
    st.integers(1, 5),
    st.sampled_from([RULEBOOK, TWO_ONES]),
    st.dictionaries(st.sampled_from(PARTS), st.sampled_from(Nature)),
    st.sampled_from([days for number in (1, 2, 3, 4) for days in spreads(FOUR, number)]),
)
def test_a_schedule_s_odds_equal_enumeration(level, rules, parts, first):
    planner = RitualPlanner(level, [Modifier(-1, "squalor")], rules)
    days = with_more_batches(first, 2, loads=False)
    rolls = [(r, planner.later if n else planner.first) for day in days for n, r in enumerate(day)]
    batches, any_holy = Counter(dict.fromkeys(Nature, 0)), 0
    for results in product(Nature, repeat=len(rolls)):
        shrine, share, made = dict(parts), Fraction(1), []
        for (rite, chances), result in zip(rolls, results, strict=True):
            share *= chances[result]
            if rite is WATER:
                made.append(rituals.water_from(shrine, result))
            else:
                shrine[rite] = rituals.repeated(shrine.get(rite), result)
        any_holy += share * (HOLY in made)
        for nature in made:
            batches[nature] += share
    assert planner.harvest(parts, days) == (dict(batches), any_holy)


def test_with_two_days_the_water_has_one_to_itself():
    assert RitualPlanner(2, (), RULEBOOK).best_spreads({}, FOUR)[1] == (PARTS, (WATER,))


@pytest.mark.parametrize(
    ("first", "days"),
    [
        (((WATER,),), [(CONTAINERS,), (WATER,)] * 2),
        (ONE_DAY, [FOUR, (CONTAINERS,), (CONTAINERS,), (WATER,)]),
    ],
)
def test_every_batch_gets_a_load_once_there_is_an_altar(first, days):
    assert list(with_more_batches(first, 2, loads=True)) == days


@pytest.mark.parametrize(
    ("use", "undead", "in_36"),
    [
        (Use.REPEL, "skeleton", 10),
        (Use.REPEL, "Zombie", 3),
        (Use.REPEL, "Ghoul", 0),
        *((use, "", 10) for use in Use if use is not Use.REPEL),
    ],
)
def test_what_a_vial_needs(use, undead, in_36):
    assert target_for(use, undead, (), RULEBOOK).chance == Fraction(in_36, 36)
