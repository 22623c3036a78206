from datetime import date

import pytest

from companion.campaign.journal import sessions
from companion.campaign.party.drain import drain, restore_levels
from companion.campaign.party.people import Recruit, add_person, set_hit_points
from companion.campaign.treasury import purses
from companion.campaign.treasury.estates import raise_dead
from companion.refusal import Refusal
from companion.rules.party.drain import LEVELS_RETURN
from companion.rules.party.hit_dice import HIT_POINTS
from companion.rules.party.whereabouts import Status
from companion.store.party import Role
from tests.table import gp


def touch(person_id, levels=1):
    return [lambda tx: drain(tx, person_id, levels, "a wight", roll=False)]


def test_example_a_cleric_drained_in_sessions_7_and_10(table):
    cleric, other = table.character("Odo", "cleric", 6_000), table.character()
    assert table.sheet(cleric).level == 4
    table.session(cleric, other, during=touch(cleric, 2))
    assert table.sheet(cleric).level == 2
    table.session(other)
    assert table.sheet(cleric).level == 2
    table.session(cleric, other)
    assert table.sheet(cleric).level == 3
    table.do(sessions.start_session, [cleric], date(2025, 3, 1))
    table.do(drain, cleric)
    assert table.sheet(cleric).level == 2
    table.session(cleric)
    assert (table.sheet(cleric).level, table.xp(cleric)) == (3, 6_000)
    assert table.faults() == []


def test_all_that_hangs_on_the_level_falls_with_it(table):
    drained, lesser = table.character("A", "cleric", 12_000), table.character("B", "cleric", 1_500)
    table.do(drain, drained, 3)
    a, b = table.sheet(drained), table.sheet(lesser)
    assert (a.hit_dice, a.attack, a.turning) == (b.hit_dice, b.attack, b.turning)
    assert a.standing.spell_slots == b.standing.spell_slots
    assert [save.value for save in a.saves.values()] == [save.value for save in b.saves.values()]


@pytest.mark.parametrize(("had", "left"), [(20, 7), (3, 3)])
def test_a_drain_rolls_the_maximum_anew_and_heals_nothing(table, had, left):
    fighter = table.character(xp=4_000)
    table.do(set_hit_points, fighter, had, 20)
    table.do(drain, fighter, typed=7)
    assert (table.sheet(fighter).hit_points, table.sheet(fighter).max_hit_points) == (left, 7)


def test_kept_hit_points_follow_a_drain_that_was_recorded_afterwards(table):
    table.rule(HIT_POINTS, "level")
    fighter = table.character(xp=8_000)
    table.do(sessions.start_session, [fighter], date(2025, 3, 1))
    table.do(set_hit_points, fighter, 24, 24)
    table.session(fighter, during=touch(fighter, 2))
    assert table.sheet(fighter).max_hit_points == 24
    table.do(sessions.start_session, [fighter], date(2025, 3, 8))
    assert table.sheet(fighter).max_hit_points <= 12


def test_at_level_0_a_character_rises_as_undead_and_can_still_be_raised(table):
    fighter = table.character(xp=2_000)
    table.do(drain, fighter, 3)
    assert table.sheet(fighter).status is Status.DEAD
    assert table.chronicle()[-1] == "Ysolde dies: drained of life, to rise as one of the undead"
    table.do(raise_dead, fighter)
    assert table.sheet(fighter).level == 1


def test_a_zero_level_retainer_dies_at_one_touch(table):
    bearer = table.do(add_person, Recruit("Tam", role=Role.RETAINER))
    table.do(drain, bearer)
    assert table.sheet(bearer).status is Status.DEAD


def test_in_talysmans_way_a_level_returns_only_with_xp(table):
    table.rule(LEVELS_RETURN, "xp")
    fighter, other = table.character(xp=8_000), table.character("Other")
    table.session(fighter, during=touch(fighter, 3))
    table.session(fighter)
    assert table.sheet(fighter).level == 1
    table.do(purses.receive, fighter, gp(2), recovered=True)
    table.do(purses.spend, fighter, gp(1))
    table.do(purses.spend, fighter, gp(1))
    table.session(other)
    assert table.sheet(fighter).level == 1
    table.session(fighter)
    assert table.sheet(fighter).level == 2
    table.session(fighter)
    assert table.sheet(fighter).level == 2


def test_a_drain_booked_under_an_old_session_has_had_time_to_heal(table):
    fighter = table.character(xp=8_000)
    first = table.session(fighter)
    table.session(fighter)
    when = table.ask(sessions.session_page, first).during
    table.campaign.perform(lambda tx: drain(tx, fighter, 2), when=when)
    assert table.sheet(fighter).level == 3


def test_no_more_can_be_restored_than_was_lost(table):
    fighter = table.character(xp=8_000)
    table.do(drain, fighter, 2)
    with pytest.raises(Refusal, match="lacks 2 levels"):
        table.do(restore_levels, fighter, 3)
    table.do(restore_levels, fighter, 2, "a pilgrimage")
    table.session(fighter)
    assert table.sheet(fighter).level == 4
