"""Hoards whose numbers are not simply to be added up."""

import pytest

from companion.exchange.treasury.hoard import read_hoard
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook

RULEBOOK = Rulebook()


@pytest.mark.parametrize(
    ("text", "coins", "valuables", "guess"),
    [
        ("1000 gp, minus 200 gp toll", {"gp": 800}, 0, "taken off 1,000 gp"),
        ("900 gp less 90 gp for the guild", {"gp": 810}, 0, "taken off 900 gp"),
        ("gems 50,100,500 gp", {}, 650, "taken as 3 prices"),
        ("20 sp, gems: 10,50,100,1000 gp", {"sp": 20}, 1_160, ""),
        ("gems 10,500 gp", {}, 10_500, "taken as one price"),
        ("1,250,000 cp", {"cp": 1_250_000}, 0, ""),
        ("900 gp. Everyone gets 300 gp.", {"gp": 900}, 0, "taken as a share"),
        ("Shares: 125 gp. Hoard: 500 gp", {"gp": 500}, 0, "taken as a share"),
        ("Total: 980 gp. Each PC gets 196 gp.", {"gp": 980}, 0, "taken as a share"),
        ("Jewelry: 700 gp, 1,100 gp", {}, 1_800, ""),
        ("My share: 125 gp", {"gp": 125}, 0, ""),
        ("2 thousand gp", {"gp": 2_000}, 0, ""),
        ("Dead elf: 12 gp, 40 sp", {"gp": 12, "sp": 40}, 0, ""),
        ("100 gp\nsilver ring (20 gp)", {"gp": 100}, 20, ""),
    ],
)
def test_what_a_hoard_comes_to(text, coins, valuables, guess):
    reading = read_hoard(text, RULEBOOK)
    assert (reading.coins, reading.valuables / GP, reading.unread) == (coins, valuables, [])
    assert [guess in said for said in reading.guesses] == [True] * bool(guess)


@pytest.mark.parametrize(
    "doubtful",
    [
        "spent 40 gp on the ferry",
        "minus 600 gp",
        "minus 3 sp",
        "toll: 5 gp",
        "90 sp left behind",
        "ring (sold for 18 gp, worth 20 gp)",
        "less 10% tax",
        "half of 90 gp",
        "50 gp to the porters",
        "opals, 50 gp each",
    ],
)
def test_what_cannot_be_added_is_listed(doubtful):
    reading = read_hoard(f"500 gp; {doubtful}", RULEBOOK)
    assert (sum(find.value for find in reading.finds), reading.unread) == (500 * GP, [doubtful])


WRAPPABLE = "200 gp, 3 gems (50 gp each), a ruby worth 1,200 gp and 30 sp"


@pytest.mark.parametrize("space", [n for n, letter in enumerate(WRAPPABLE) if letter == " "])
def test_a_line_reads_the_same_wherever_it_is_wrapped(space):
    wrapped = f"{WRAPPABLE[:space]}\n{WRAPPABLE[space + 1 :]}"
    assert read_hoard(wrapped, RULEBOOK) == read_hoard(WRAPPABLE, RULEBOOK)
