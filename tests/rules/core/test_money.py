import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.refusal import Refusal
from companion.rules.core.money import (
    GP,
    MOST_MONEY,
    SP,
    read_amount,
    show_gp,
    show_xp,
    show_xp_change,
)
from companion.rules.core.rulebook import Rulebook

RULEBOOK = Rulebook()


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        ("1,000", 100_000),
        ("1 000", 100_000),
        ("12gp 5sp", 1_250),
        ("12 GP, 5 SP and 1 cp", 1_252),
        ("1.5k", 150_000),
        ("1.250k gp", 125_000),
        ("2340,5", 234_050),
        ("1.234,50", 123_450),
        ("3 gold pieces", 300),
        ("335 + 180", 51_500),
        ("335 gp+180", 51_500),
        ("1 gp - 1 sp", 90),
    ],
)
def test_amounts_as_people_type_them(text, hundredths):
    assert read_amount(text, RULEBOOK) == hundredths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("abc", "not an amount"),
        ("", "not an amount"),
        ("12 5", "not an amount"),
        ("1.000", "thousands or a fraction"),
        ("1,00,0", "not a number"),
        ("0.001", "hundredths"),
        ("-5", "less than nothing"),
        ("9" * 20, "at most"),
    ],
)
def test_nonsense_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(text, RULEBOOK)


def test_copper_follows_the_coin_setting():
    assert read_amount("50 cp", RULEBOOK) == read_amount("100 cp", Rulebook({"coins": "bx"})) == GP


def test_one_gold_less_one_silver_is_nine_silver():
    assert show_gp(GP - SP) == "9 sp"


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (250_520, "2,505 gp 2 sp"),
        (250_500, "2,505 gp"),
        (125, "1 gp 2.5 sp"),
        (4, "0.4 sp"),
        (0, "0 gp"),
        (-150, "−1 gp 5 sp"),
    ],
)
def test_an_amount_reads_as_coins(amount, words):
    assert show_gp(amount) == words


def test_a_total_of_xp_is_rounded_down_and_a_change_is_not():
    assert (show_xp(30_187_500), show_xp_change(30_187_500)) == ("3,018", "+3,018.75 XP")


@given(st.integers(0, MOST_MONEY))
def test_what_is_shown_reads_back_the_same(amount):
    assert read_amount(show_gp(amount), RULEBOOK) == amount


@given(st.text("0123456789,. kgpsc+-", max_size=30) | st.text())
def test_any_text_is_an_amount_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        assert 0 <= read_amount(text, RULEBOOK) <= MOST_MONEY
