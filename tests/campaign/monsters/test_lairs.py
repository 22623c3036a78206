from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.core.reader import Audience
from companion.campaign.monsters import lairs, settling, sorties
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.monsters.lairs import take_losses
from companion.refusal import Refusal, RuleBroken
from companion.rules.monsters.lairs import Errand


def two_hundred_bandits(table):
    bandit = table.ask(find_monster, "Bandit").block
    return table.do(settling.settle_lair, bandit, "The Reed Fort", typed=4)


@pytest.fixture
def fort(table):
    return two_hundred_bandits(table)


def inside(table):
    return table.ask(lairs.lairs)[0].inside


def test_a_lair_does_not_bear_the_losses_of_another_lairs_band(table, fort):
    band = table.do(sorties.send_out, two_hundred_bandits(table), Errand.RESPONSE, 10)
    with pytest.raises(Refusal, match="not from The Reed Fort"):
        table.do(take_losses, fort, 5, band)


def test_settling_gives_a_number_and_leaders_and_keeps_the_dice(table, fort):
    assert inside(table).strength == 200
    assert inside(table).leaders.startswith("6 × Fighter, level 4")
    settled = next(line for line in table.lines() if "Bandit × 200" in line.words)
    assert (settled.context.rolls[0].dice, settled.context.rolls[0].total) == ("1d6", 4)


@pytest.mark.parametrize(
    ("lost", "errand", "most"),
    [
        (0, Errand.RESPONSE, 66),
        (0, Errand.EXPEDITION, 160),
        (50, Errand.RESPONSE, 50),
        (50, Errand.EXPEDITION, 120),
    ],
)
def test_one_too_many_is_named_and_can_be_allowed(table, fort, lost, errand, most):
    if lost:
        table.do(take_losses, fort, lost)
    with pytest.raises(RuleBroken, match=f"{most} may go"):
        table.do(sorties.send_out, fort, errand, most + 1)
    table.do(sorties.come_home, table.do(sorties.send_out, fort, errand, most))
    table.do(sorties.send_out, fort, errand, most + 1, allow=True)
    assert inside(table).at_home == 200 - lost - most - 1


def test_no_pool_goes_below_zero_and_an_empty_lair_sends_nobody(table, fort):
    with pytest.raises(Refusal, match="1 to 200"):
        table.do(take_losses, fort, 201, allow=True)
    with pytest.raises(Refusal, match="200 at home"):
        table.do(sorties.send_out, fort, Errand.EXPEDITION, 201, allow=True)
    table.do(take_losses, fort, 200)
    with pytest.raises(Refusal, match="nobody at home"):
        table.do(sorties.send_patrol, fort, allow=True)


def test_a_patrol_takes_its_losses_and_comes_home_on_the_clock(table, fort):
    patrol = table.do(sorties.send_patrol, fort, 2, days=3, typed=9)
    table.do(take_losses, fort, 4, patrol)
    table.days(2)
    assert (inside(table).strength, inside(table).at_home) == (196, 191)
    table.days(1)
    assert (inside(table).out, inside(table).at_home) == ((), 196)


def test_a_preview_does_not_show_what_the_dice_will(table, fort):
    preview = table.campaign.preview(lambda tx: sorties.send_patrol(tx, fort, 2))
    assert preview.headline() == "The Reed Fort sends out 2d6 on patrol."


STEPS = st.tuples(st.sampled_from([*Errand, "losses", "more"]), st.integers(1, 120))


@settings(max_examples=10)
@given(st.lists(STEPS, min_size=8, max_size=12))
def test_the_pool_always_adds_up(new_table, steps):
    with new_table() as table:
        fort, left = two_hundred_bandits(table), 200
        for step, number in steps:
            with suppress(Refusal):
                if step == "losses":
                    table.do(take_losses, fort, number)
                    left -= number
                elif step == "more":
                    table.do(settling.reinforce, fort, number)
                    left += number
                else:
                    table.do(sorties.send_out, fort, step, number, allow=True)
        assert 0 <= inside(table).at_home <= inside(table).strength == left


def test_players_learn_of_a_lair_but_never_what_is_in_it(table, fort):
    table.do(take_losses, fort, 50)
    table.do(sorties.send_patrol, fort)
    assert table.ask(lairs.lairs, audience=Audience.PLAYERS) == []
    assert not any("Reed Fort" in line for line in table.chronicle(Audience.PLAYERS))
    table.do(lairs.take_hoard, fort)
    (known,) = table.ask(lairs.lairs, audience=Audience.PLAYERS)
    assert (known.name, known.hoard_taken, known.inside) == ("The Reed Fort", True, None)
    with pytest.raises(Refusal, match="already taken"):
        table.do(lairs.take_hoard, fort)


def test_deleting_a_lair_with_its_patrols_is_undone_exactly(table, fort):
    table.do(sorties.send_patrol, fort)
    before = table.rows()
    table.do(settling.delete_lair, fort)
    assert table.ask(lairs.lairs) == []
    table.campaign.undo()
    assert table.rows() == before


def test_losses_fall_on_those_at_home_before_those_who_are_out(table, fort):
    table.do(sorties.send_out, fort, Errand.RESPONSE, 10)
    table.do(take_losses, fort, 193)
    assert (inside(table).at_home, [band.number for band in inside(table).out]) == (0, [7])
