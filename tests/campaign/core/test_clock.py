import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.journal import sessions
from companion.campaign.party.whereabouts import set_status
from companion.campaign.treasury import purses
from companion.campaign.treasury.upkeep import set_living
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.calendar import DAY
from companion.rules.party.whereabouts import ABSENTEES, Status
from companion.rules.treasury.upkeep import Living
from tests.table import gp


@pytest.mark.parametrize(("days", "cost"), [(0, 0), (1, 5), (7, 5), (8, 10), (10, 10), (15, 15)])
def test_example_upkeep_is_by_the_week_or_part(table, days, cost):
    fighter = table.character(recovered=100)
    table.days(days)
    assert (table.purse(fighter)[0], table.xp(fighter)) == (100 - cost, cost)


def test_example_three_days_an_adventure_and_three_more(table):
    fighter = table.character(recovered=100)
    table.days(3)
    table.session(fighter, days_out=20, days_in_town=3)
    assert table.purse(fighter) == (90, 0)


def test_whoever_cannot_pay_drops_and_the_referee_is_told_once(table):
    fighter = table.character(ordinary=10, living=Living.LUXURIOUS)
    table.days(29)
    assert [words for words in table.chronicle() if "afford" in words] == [
        "Ysolde cannot afford luxurious living, and drops to standard",
        "Ysolde cannot afford luxurious living, and drops to squalid",
    ]
    assert [str(modifier) for modifier in table.sheet(fighter).luck] == ["−1 squalor"]


def test_a_new_standard_starts_at_the_next_payment(table):
    thief = table.character("Wren", "thief", ordinary=10)
    table.days(1)
    table.do(set_living, thief, Living.SQUALID)
    assert table.sheet(thief).skills["open_locks"].value == 15
    table.days(7)
    assert (table.sheet(thief).skills["open_locks"].value, table.purse(thief)) == (10, (0, 4.9))


def test_going_away_pauses_the_paid_week(table):
    fighter = table.character(ordinary=100)
    table.days(3)
    table.do(set_status, fighter, Status.AWAY)
    table.days(50)
    table.do(set_status, fighter, Status.IN_TOWN)
    table.days(4)
    assert table.purse(fighter) == (0, 95)
    table.days(1)
    assert table.purse(fighter) == (0, 90)


@settings(max_examples=8)
@given(
    st.lists(st.tuples(st.integers(0, 220), st.sampled_from(Living)), min_size=1, max_size=3),
    st.integers(0, 20),
)
def test_one_jump_books_what_single_days_book_even_across_reopening(new_table, people, reopen_on):
    with new_table() as jumped, new_table() as stepped:
        for table in (jumped, stepped):
            for gold, living in people:
                table.character(xp=1_990, recovered=gold, living=living)
                table.days(2)
        jumped.days(21)
        for day in range(21):
            stepped.days(1)
            if day == reopen_on:
                stepped.reopen()
        assert jumped.rows() == stepped.rows()


@pytest.mark.parametrize(
    ("setting", "status", "left"), [("away", Status.AWAY, 50), ("stay", Status.IN_TOWN, 45)]
)
def test_those_who_miss_a_session(table, setting, status, left):
    came, missed = table.character(), table.character("Wren", ordinary=50)
    table.rule(ABSENTEES, setting)
    table.session(came, days_out=3)
    assert (table.sheet(missed).status, table.purse(missed)[1]) == (status, left)


def test_an_adventure_may_span_sessions(table):
    fighter = table.character(ordinary=50)
    table.session(fighter, days_out=9, came_back=False)
    assert table.sheet(fighter).status is Status.ADVENTURING
    table.session(fighter, days_out=2, days_in_town=1)
    assert (table.purse(fighter), table.ask(lambda reader: reader.now)) == ((0, 45), 12 * DAY)


def test_a_second_party_is_out_until_its_day_and_leaves_the_clock_alone(table):
    second, home = table.character(ordinary=50), table.character("Wren")
    table.session(second, days_out=10, second_party=True)
    assert (table.ask(lambda reader: reader.now), table.sheet(home).status) == (0, Status.IN_TOWN)
    with pytest.raises(RuleBroken, match="still out"):
        table.session(second)
    table.days(10)
    assert (table.sheet(second).status, table.purse(second)) == (Status.IN_TOWN, (0, 50))


def test_recording_rolls_nothing_and_starting_rolls_hit_points(table):
    fighter = table.character(xp=4_000)
    table.session(fighter)
    assert table.rows()["throw"] == []
    table.do(sessions.start_session, [fighter], table.ask(sessions.find_session).played_on)
    assert 3 <= table.sheet(fighter).max_hit_points <= 18
    table.session(fighter)
    assert list(table.ask(sessions.numbers).values()) == [2, 1]


def test_a_session_with_a_refused_part_books_nothing(table):
    fighter = table.character(ordinary=10)
    before = table.rows()
    with pytest.raises(Refusal):
        table.session(fighter, days_in_town=3, after=[lambda tx: purses.spend(tx, fighter, gp(6))])
    assert table.rows() == before
