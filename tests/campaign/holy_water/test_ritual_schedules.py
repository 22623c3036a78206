import pytest

from companion.campaign.core import due
from companion.campaign.holy_water import rituals, schedule, shrines
from companion.campaign.party import whereabouts
from companion.refusal import Refusal
from companion.rules.holy_water.plans import WaterGoes
from companion.rules.holy_water.rituals import PARTS, Nature, Rite
from tests.chapel import Chapel
from tests.table import gp

HOLY, PLAIN, CURSED = Nature
LAND, ALTAR, FONT, WATER, CONTAINERS = Rite
A_WEEK = [(WATER,)] * 7


def performed(chapel):
    return len(chapel.table.ask(rituals.ritual_ids, chapel.id))


def misses(table):
    return [line.event.why for line in table.lines() if line.event.kind == "ritual_missed"]


@pytest.mark.parametrize(
    ("goes", "batches", "in_font", "in_vials"),
    [(WaterGoes.VIALS, 7, 8, 10), (WaterGoes.CONGREGATION, 7, 0, 0), (WaterGoes.FONT, 1, 8, 0)],
)
def test_a_batch_each_morning_for_a_week(table, goes, batches, in_font, in_vials):
    chapel = Chapel(table, containers=[(10, HOLY)])
    chapel.plan(A_WEEK, water_goes=goes, rolls_itself=True)
    table.days(10)
    assert (performed(chapel), chapel.page.water) == (batches, in_font)
    assert sum(lot[0] for lot in chapel.vials) == in_vials
    assert misses(table) == ["The font is full."] * (7 - batches)
    assert (table.ask(schedule.appointments), table.faults()) == ([], [])


def test_one_jump_equals_single_days(new_table):
    def chronicle(steps):
        with new_table() as table:
            days = [PARTS, *[(CONTAINERS,), (WATER,)] * 3]
            Chapel(table, parts=[]).plan(days, cost=gp(3), rolls_itself=True)
            for step in steps:
                table.days(step)
            return [(line.day, line.words) for line in table.lines()]

    assert chronicle([8]) == chronicle([1] * 8)


def test_waiting_rituals_are_due_and_each_keeps_its_own_day_s_bonus(table):
    chapel = Chapel(table, parts=[])
    chapel.plan([(LAND,), (ALTAR,)])
    chapel.plan([(FONT,)], rolls_itself=True)  # cannot go before those that wait
    table.days(5)
    table.reopen()
    assert "Roll for Odo's 3 rituals at The Chapel" in [one.words for one in table.ask(due.dues)]
    for _ in PARTS:
        table.do(schedule.roll_waiting, 1, 7)
    assert chapel.page.truth.parts == dict.fromkeys(PARTS, HOLY)
    with pytest.raises(Refusal, match="No ritual is waiting"):
        table.do(schedule.roll_waiting)


def test_a_ritual_that_cannot_be_paid_for_is_missed_and_takes_no_water(table):
    chapel = Chapel(table)
    chapel.plan(A_WEEK[:2], cost=gp(300), rolls_itself=True)
    table.days(2)
    assert misses(table) == ["There is not the 300 gp that it costs."]
    assert (table.purse(chapel.odo), chapel.page.water) == ((0, 195), 8)


def test_an_adventure_comes_first(table):
    chapel = Chapel(table)
    chapel.plan(A_WEEK, rolls_itself=True)
    table.session(chapel.odo, days_out=2, days_in_town=7)
    assert (misses(table), performed(chapel)) == (["An adventure comes first."] * 2, 5)


@pytest.mark.parametrize("end", ["death", "abandon"])
def test_plans_end_with_the_cleric_or_the_shrine(table, end):
    chapel = Chapel(table)
    chapel.plan(A_WEEK)
    if end == "death":
        table.do(whereabouts.die, chapel.odo)
    else:
        table.do(shrines.abandon_shrine, chapel.id)
    assert table.ask(schedule.appointments) == []


@pytest.mark.parametrize(
    ("days", "cause"),
    [
        ([(WATER,)], "font must be sanctified before the water"),
        ([(CONTAINERS,)], "no room for containers"),
        ([(LAND,)] * 121, "1 to 120 days"),
    ],
)
def test_a_schedule_that_cannot_be_kept_is_refused(table, days, cause):
    with pytest.raises(Refusal, match=cause):
        Chapel(table, parts=[HOLY, HOLY], built_in=True).plan(days)
