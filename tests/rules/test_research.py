from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.base_spells import (
    BASE_SPELLS,
    listed_bases,
    spells_to_build_on,
    worked_spells,
)
from companion.rules.research.design import FEATURES, Design, Feature, built_on
from companion.rules.research.planner import HOLDS, Outlook, chance_within, expected, fresh_outlook
from companion.rules.research.reach import listed_reach, reach
from companion.rules.research.spells import at_level
from companion.rules.research.steps import LEVELS, Preparation, souls_needed, step_price

RULEBOOK = Rulebook()
WORKED = worked_spells(RULEBOOK)


def measures(design, caster_level=5):
    return {one.label: one.value for one in reach(design, caster_level, RULEBOOK)}


def test_prices_and_souls_double_with_each_level():
    prices = [step_price(level, RULEBOOK) for level in LEVELS]
    assert [price // GP for price in prices] == [2_000, 4_000, 8_000, 16_000, 32_000, 64_000]
    assert [souls_needed(price, RULEBOOK) for price in prices] == [2, 4, 8, 16, 32, 64]


@pytest.mark.parametrize(
    ("level", "aids", "gold", "days"),
    [
        (1, 0, [10_000, 7_000, 7_333.33, 8_500, 10_000], [147, 59.5, 30.33, 15.75, 7]),
        (3, 2, [15_680, 12_800, 13_333.33, 18_000, 24_000], [99.4, 70, 53.67, 33.25, 21]),
    ],
)
def test_the_planner_gives_the_worked_figures(level, aids, gold, days):
    plans = [expected(fresh_outlook(level, aids, RULEBOOK), hold) for hold in HOLDS]
    assert [round(float(plan.gold / GP), 2) for plan in plans] == gold
    assert [round(float(plan.days), 2) for plan in plans] == days


def test_gold_already_paid_and_time_already_served_come_off():
    fresh = fresh_outlook(1, 0, RULEBOOK)
    assert expected(replace(fresh, ready=fresh.ready.plus(500 * GP)), 2).gold == 6_500 * GP
    assert expected(replace(fresh, free_in=10), 5).days == 17
    begun = replace(fresh, ready=fresh.ready.plus(4_000 * GP), roll_in=3)
    assert expected(begun, 2) == (3_000 * GP, Fraction(111, 2))
    # Forty days overdue, a failure has already served its wait.
    assert expected(replace(begun, roll_in=-40), 5) == (4_800 * GP, Fraction(21, 5))


def test_the_chance_by_a_date_is_bounded_by_the_days_and_by_the_purse():
    fresh = fresh_outlook(1, 0, RULEBOOK)
    rich = 10**6 * GP
    assert [chance_within(fresh, 2, days, rich) for days in (6, 7, 41, 42)] == [
        0,
        Fraction(2, 5),
        Fraction(2, 5),
        Fraction(16, 25),
    ]
    # Two steps, then the one that is left, then nothing.
    assert chance_within(fresh, 5, 999, 4_500 * GP) == 1 - Fraction(3, 5) * Fraction(4, 5)
    assert chance_within(fresh, 1, 999, 1_999 * GP) == 0
    with pytest.raises(Refusal, match="3,660 days"):
        chance_within(fresh, 1, 10**6, rich)


@given(st.integers(0, 700), st.integers(0, 5), st.sampled_from(HOLDS), st.none() | st.just(2))
def test_expected_days_are_the_sum_of_the_chances_of_still_waiting(gold, aids, hold, roll_in):
    outlook = Outlook(Preparation(100, gold, aids), 1, 1, roll_in=roll_in)
    waiting = sum(1 - chance_within(outlook, hold, day, 10**9) for day in range(90))
    assert float(waiting) == pytest.approx(float(expected(outlook, hold).days), abs=0.001)


def test_levitate_and_mass_levitate():
    levitate = WORKED["Levitate"]
    assert (levitate.level, levitate.gist) == (2, "a base spell")
    assert measures(levitate, 5) == {
        "Duration": "11 turns",
        "Range": "Caster or touch",
        "Speed": "60 ft a turn",
        "Limit": "100 ft",
    }
    assert replace(built_on(levitate), features=(Feature("scope"),)).level == 3


@pytest.mark.parametrize(
    ("name", "base", "features", "variables"),
    [
        ("Polymorph Self", 0, 2, 1),
        ("Polymorph Others", 0, 4, 0),
        ("Remove Curse", 0, 3, 1),
        ("Wall of Fire", 0, 3, 0),
        ("Wall of Ice", 0, 3, 0),
        ("Confusion", 0, 1, 3),
        ("Charm Monster", 1, 1, 2),
        ("Growth of Plants", 0, 2, 2),
        ("Dimension Door", 0, 3, 1),
        ("Wizard Eye", 0, 2, 2),
        ("Massmorph", 2, 2, 0),
        ("Hallucinatory Terrain", 2, 1, 1),
    ],
)
def test_the_worked_spells_come_to_level_four_by_their_parts(name, base, features, variables):
    spell = WORKED[name]
    assert spell.level == 4
    assert (spell.base.level if spell.base else 0) == base
    assert (len(spell.features), len(spell.added_variables)) == (features, variables)


def test_a_swap_and_restricted_units_are_free():
    water = next(spell for spell in spells_to_build_on(RULEBOOK) if spell.name == "Water Breathing")
    free = (Feature("swap", "smoke"), Feature("restricted_units"))
    assert replace(built_on(water), features=free).level == 3
    assert replace(built_on(water), features=(Feature("units"),)).level == 4


def test_fixed_measures_follow_the_spell_level_and_durations_their_kind():
    assert measures(Design(effect="death", fixed=("area",)), 12)["Area"] == "6″ × 6″"
    assert measures(Design(effect="creation", fixed=("hit_dice",)), 9)["Hit dice"] == "4 HD"
    kinds = ("instant", "brief", "standard", "physical", "combat")
    assert [measures(Design(duration=kind), 3)["Duration"] for kind in kinds] == [
        "Instant",
        "2 turns",
        "6 turns",
        "9 turns",
        "2d6 turns",
    ]


@given(st.lists(st.sampled_from([*FEATURES]), max_size=9), st.sampled_from(["mind", "damage"]))
def test_the_level_is_the_greater_of_the_effect_and_the_count(kinds, effect):
    design = Design(effect=effect, features=tuple(map(Feature, kinds)), growing=("range",))
    paid = sum(kind not in ("swap", "restricted_units") for kind in kinds) + 1
    assert design.level == max(paid, 3 if effect == "damage" else 1)
    assert design.is_ritual == (paid > 6)


def test_a_base_spell_with_an_unknown_feature_is_refused_by_name():
    rows = [*BASE_SPELLS.standard(), {"name": "Blink", "effect": "mind", "features": "oomph: x"}]
    with pytest.raises(Refusal, match="Base spells, Blink: “oomph” is not one of"):
        RULEBOOK.changed({BASE_SPELLS.key: rows}).check([BASE_SPELLS])


def base(name):
    return built_on(next(one for one in spells_to_build_on(RULEBOOK) if one.name == name))


def test_mass_levitate_rises_no_faster_than_levitate():
    mass = replace(base("Levitate"), name="Mass Levitate", features=(Feature("scope"),))
    assert (mass.level, measures(mass)["Speed"]) == (3, "60 ft a turn")
    greater = replace(built_on(mass), features=(Feature("control"),))
    assert (greater.level, measures(greater)["Speed"]) == (4, "60 ft a turn")


@pytest.mark.parametrize("measure", ["fixed", "growing"])
def test_a_spell_with_a_measure_of_damage_is_a_damage_spell(measure):
    assert Design(effect="mind", **{measure: ("damage",)}).level == 3
    assert Design(effect="creation", **{measure: ("damage",)}).level == 4


@pytest.mark.parametrize(
    ("measure", "times", "comes_to"),
    [
        ("duration", 1, "6 hours"),
        ("duration", 2, "6 days"),
        ("range", 1, "6 miles"),
        ("speed", 1, "60″ a turn"),
    ],
)
def test_larger_units_move_one_measure_up(measure, times, comes_to):
    larger = (Feature("restricted_units", measure=measure),) * times
    usual = Design(effect="movement", fixed=("range", "speed"))
    expected = measures(usual) | {measure.capitalize(): comes_to}
    assert measures(replace(usual, features=larger)) == expected


def test_every_listed_spell_has_figures_and_can_be_built_on():
    listed = listed_bases(RULEBOOK)
    assert len(listed) == 96
    for name, spell in listed.items():
        assert all((spell.range, spell.duration, spell.effect)), name
        assert base(name).level == spell.level, name
        assert not any("/level" in one.value for one in listed_reach(spell, 7, RULEBOOK).values())


def test_a_design_starts_with_the_figures_of_its_listed_base():
    wider = replace(base("Fire Ball"), name="Fire Storm", fixed=("area",))
    assert measures(wider, 7) == {
        "Duration": "1 turn",
        "Range": "24″",
        "Area": "3″ × 3″",
        "Damage": "7d6",
        "Save": "against spells: half",
    }
    assert measures(built_on(wider), 7)["Range"] == "24″"
    assert measures(base("Hold Person (cleric)"))["Duration"] == "9 turns"
    assert measures(base("Charm Person"))["Range"] == "12″"


@pytest.mark.parametrize(
    ("figure", "at_5"),
    [
        ("6 turns + 1/level", "11 turns"),
        ("1d6 turns + 1/level", "1d6 + 5 turns"),
        ("1 turn/level", "5 turns"),
        ("6″ + 1″/level", "11″"),
        ("60 ft + 10 ft/level", "110 ft"),
        ("1d6/level", "5d6"),
        ("1 day + 1 hour/level", "1 day + 1 hour/level"),
        ("1d8 + 1d6/level", "1d8 + 5d6"),
        ("until dispelled", "until dispelled"),
    ],
)
def test_a_figure_grows_with_its_caster(figure, at_5):
    assert at_level(figure, 5) == at_5
