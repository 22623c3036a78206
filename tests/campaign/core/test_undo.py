from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.core.clock import advance
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.journal import notes
from companion.campaign.party import people
from companion.campaign.party.rolling import roll_character
from companion.campaign.treasury import purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.refusal import Refusal
from companion.rules.core.money import COINS
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import WORLD, Move

OWNERS, PEOPLE, AMOUNTS = st.integers(0, 2), st.integers(1, 2), st.integers(1, 30_000)
ACTIONS = st.one_of(
    st.tuples(st.just(purses.spend), PEOPLE, AMOUNTS),
    st.tuples(st.just(purses.give), OWNERS, OWNERS, AMOUNTS),
    st.tuples(st.just(purses.spend_from_fund), AMOUNTS, st.just(""), st.just([1, 2])),
    st.tuples(st.just(advance), st.integers(1, 40)),
    st.tuples(st.just(roll_character)),
    st.tuples(st.just(notes.add_note), st.text(max_size=9), st.text(max_size=9)),
    st.tuples(st.just(notes.delete_note), st.integers(1, 2)),
    st.tuples(
        st.just(split_hoard),
        st.just(""),
        st.lists(st.builds(Find, st.just("gem"), AMOUNTS, kept=st.booleans()), max_size=3),
        st.just([Share(1), Share(2)]),
    ),
)


@settings(max_examples=25)
@given(st.lists(ACTIONS, max_size=10))
def test_the_books_hold_and_every_step_can_be_taken_back(new_table, actions):
    with new_table() as table:
        table.character(recovered=100)
        table.character("Wren", "thief", ordinary=50)
        states = [table.rows()]
        for action in actions:
            try:
                table.do(*action)
                states.append(table.rows())
            except Refusal:
                assert table.rows() == states[-1]

        sums, purses_held = Counter(), Counter()
        for _, event, owner, kind, _, amount, _ in states[-1]["entry"]:
            sums[event, "xp" in kind] += amount
            purses_held[owner, kind] += amount
        assert not any(sums.values())
        assert all(held >= 0 for (owner, _), held in purses_held.items() if owner >= 0)
        for state in reversed(states[:-1]):
            table.campaign.undo()
            assert table.rows() == state
        for state in states[1:]:
            table.campaign.redo()
            assert table.rows() == state


def test_undo_restores_awkward_text(table):
    fighter = table.character(notes="it's\x00 «odd»'); --")
    before = table.rows()
    table.do(people.describe, fighter, notes="plain")
    table.campaign.undo()
    assert table.rows() == before


def test_undo_puts_back_a_house_rule(table):
    table.do(set_rules, {"coins": "bx"})
    table.campaign.undo()
    assert table.campaign.rules[COINS] == "original"
    table.campaign.redo()
    assert table.campaign.rules[COINS] == "bx"


def test_a_preview_neither_books_nor_uses_nor_shows_dice(new_table):
    with new_table() as previewed, new_table() as plain:
        before = previewed.rows()
        assert not any(
            line.context.rolls for line in previewed.campaign.preview(roll_character).lines()
        )
        assert previewed.rows() == before
        previewed.do(roll_character)
        plain.do(roll_character)
        assert previewed.rows() == plain.rows()


def test_an_event_that_does_not_balance_is_a_bug(table):
    with pytest.raises(ValueError, match="sum to zero"):
        table.do(lambda tx: tx.log(purses.Spent(""), moves=[Move(WORLD, 1)]))
