import pytest

from companion.campaign.core.due import waiting
from companion.campaign.party.experience import award_xp
from companion.campaign.party.people import set_hit_points
from companion.campaign.party.rolling import roll_new_level
from companion.refusal import Refusal
from companion.rules.core.money import XP
from companion.rules.party.hit_dice import HIT_POINTS


def risen(table, class_key="fighter", xp=2_000, more=2_000, **details):
    """Someone with 9 hit points that were never rolled, who has just gained a level."""
    table.rule(HIT_POINTS, "level")
    person_id = table.character("Ysolde", class_key, xp, hit_points=9, **details)
    table.do(award_xp, person_id, more * XP, "valour")
    return person_id


def due(table):
    return [one.words for one in table.ask(waiting)]


def test_a_new_level_waits_in_due_and_adds_one_roll_to_the_wounded_too(table):
    fighter = risen(table, con=15)
    table.do(set_hit_points, fighter, 2, 9)
    assert due(table) == ["Ysolde adds 1d6 hit points for a new level"]
    with pytest.raises(Refusal, match="never 7"):
        table.do(roll_new_level, fighter, 7)
    table.do(roll_new_level, fighter, 4)
    who = table.sheet(fighter)
    assert (who.hit_points, who.max_hit_points, due(table)) == (7, 14, [])
    assert table.chronicle()[-1] == "Ysolde gains 5 hit points, for 14 in all"
    with pytest.raises(Refusal, match="no new level"):
        table.do(roll_new_level, fighter)


def test_a_level_that_adds_only_a_plus_throws_no_die(table):
    mage = risen(table, "magic-user", 0, 2_500)
    table.do(roll_new_level, mage)
    assert table.sheet(mage).max_hit_points == 10


def test_a_level_lost_and_won_again_is_not_rolled_twice(table):
    fighter = risen(table)
    table.do(roll_new_level, fighter, 3)
    table.do(award_xp, fighter, -XP, "a slip")
    table.session(fighter)
    table.do(award_xp, fighter, XP, "mended")
    assert due(table) == []


def test_a_typed_total_takes_the_place_of_the_roll(table):
    table.do(set_hit_points, risen(table), 13, 13)
    assert due(table) == []


def test_nothing_waits_where_hit_points_are_rolled_each_session(table):
    risen(table)
    table.rule(HIT_POINTS, "session")
    assert due(table) == []
