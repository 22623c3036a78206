from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.retainers.bands import band
from companion.rules.retainers.hiring import REACTION, advertising_percent, answer_odds
from companion.rules.retainers.loyalty import (
    Behaviour,
    by_loyalty,
    by_moldvay,
    charisma,
    loyalty_odds,
    service_modifier,
)
from tests.table import gp

RULEBOOK = Rulebook()


def morale(loyalty, modifier=0):
    return by_loyalty(
        Reasoned(loyalty, "on 3d6"), RULEBOOK, [Modifier(modifier, "for the situation")]
    )


def in_36ths(odds):
    return tuple(chance * 36 for chance in odds.values())


@pytest.mark.parametrize(
    ("scores", "odds"),
    [
        ((-20, 3), (36, 0, 0)),
        ((4, 5, 6), (21, 12, 3)),
        ((7, 8), (15, 15, 6)),
        ((9, 10, 12), (10, 16, 10)),
        ((13, 14), (6, 15, 15)),
        ((15, 18), (3, 12, 21)),
        ((19, 50), (0, 36, 0)),
    ],
)
def test_the_odds_at_each_edge_of_each_band(scores, odds):
    assert {in_36ths(morale(loyalty).odds) for loyalty in scores} == {odds}


def test_five_flees_six_to_eight_follows_and_nine_is_eager():
    behaviours = [morale(10).behaviour(natural) for natural in (5, 6, 8, 9)]
    assert behaviours == ["flees", "follows", "follows", "eager"]


@given(st.integers(-25, 55), st.integers(1, 10), st.integers(-20, 20), st.integers(2, 12))
def test_higher_loyalty_never_makes_flight_likelier(loyalty, more, modifier, natural):
    lower, higher = morale(loyalty, modifier), morale(loyalty + more, modifier)
    assert higher.odds[Behaviour.FLEES] <= lower.odds[Behaviour.FLEES]
    assert higher.behaviour(natural) != "flees" or lower.behaviour(natural) == "flees"
    assert sum(higher.odds.values()) == 1


def test_no_modifier_moves_those_beyond_the_ends():
    assert (morale(3, 20).behaviour(12), morale(19, -20).behaviour(2)) == ("flees", "follows")


def test_moldvay_holds_at_or_under_a_score_set_by_charisma():
    scores = [by_moldvay(cha, [], RULEBOOK).score.value for cha in range(3, 19)]
    assert scores == [4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9, 10]
    treated = by_moldvay(10, [Modifier(1, "praised")], RULEBOOK)
    assert [treated.behaviour(natural) for natural in (2, 8, 9)] == ["follows", "follows", "flees"]
    assert in_36ths(treated.odds) == (10, 26, 0)


def test_charisma_sets_places_and_a_modifier():
    rows = [charisma(score, RULEBOOK) for score in (3, 4, 5, 6, 7, 9, 10, 12, 13, 15, 16, 17, 18)]
    assert [row.max_retainers for row in rows] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 12]
    assert [row.loyalty_modifier for row in rows] == [-2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 4]


@pytest.mark.parametrize(
    ("totals", "answer"),
    [
        ((-2, 2), "attacks"),
        ((3, 5), "hostile"),
        ((6, 8), "uncertain"),
        ((9, 11), "accepts"),
        ((12, 18), "enthusiastic"),
    ],
)
def test_reactions_beyond_the_ends_count_as_the_ends(totals, answer):
    assert {band(REACTION, total, RULEBOOK).result for total in totals} == {answer}


def test_the_odds_of_an_offer():
    assert in_36ths(answer_odds(0, RULEBOOK)) == (1, 9, 16, 9, 1)
    assert in_36ths(answer_odds(2, RULEBOOK)) == (0, 3, 12, 15, 6)


def test_the_odds_of_a_recheck():
    assert [chance * 216 for chance in loyalty_odds(0, RULEBOOK).values()] == [56, 104, 56]
    assert loyalty_odds(10, RULEBOOK)["Devoted"] == Fraction(1)


def test_service_adds_one_for_five_adventures_up_to_three():
    assert [service_modifier(n, RULEBOOK).amount for n in (4, 5, 9, 10, 15, 99)] == [
        0,
        1,
        1,
        2,
        3,
        3,
    ]


def test_advertising_is_pro_rata_and_rounded_up():
    chances = [advertising_percent(gp(gold), RULEBOOK) for gold in (1, 100, 101, 150, 600, 900)]
    assert chances == [1, 15, 16, 23, 90, 100]
