from collections import Counter
from math import sqrt

import pytest

from companion.campaign.core.clock import advance
from companion.campaign.holy_water import rituals, shrines, trade, truth
from companion.campaign.holy_water.shrines import ShrineDesign
from companion.campaign.treasury.outlets import Outlay
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.calendar import DAY
from companion.rules.holy_water.rituals import CURSE, PARTS, Nature, Rite
from companion.rules.treasury.experience import EXPENSES
from tests.chapel import Chapel
from tests.table import gp

HOLY, PLAIN, CURSED = Nature
LAND, ALTAR, FONT, WATER, CONTAINERS = Rite
SHRINES = 50


@pytest.mark.parametrize(
    ("xp", "curse", "same_day", "expected"),
    [
        (0, "total", False, (0.5411, 0.4589, 0)),
        (0, "total", True, (0.2067, 0.7122, 0.0810)),
        (3_000, "total", False, (0.9722, 0.0278, 0)),
        (3_000, "total", True, (0.2588, 0.6601, 0.0810)),
        (3_000, "natural", False, (0.8934, 0, 0.1066)),
    ],
)
def test_seeded_rituals_agree_with_the_example(table, xp, curse, same_day, expected):
    table.rule(CURSE, curse)
    odo = table.character("Odo", "cleric", xp=xp, ordinary=5_000)

    def first_batch(tx):
        shrine = shrines.found_shrine(tx, ShrineDesign("New"))
        for rite in (*PARTS, WATER):
            rituals.perform_ritual(tx, shrine, odo, rite)
            if rite is WATER or not same_day:
                advance(tx, DAY)
        (batch,) = shrines.stock(tx, shrine, WATER)
        nature = batch.nature
        shrines.abandon_shrine(tx, shrine)
        return nature

    made = table.do(lambda tx: Counter(first_batch(tx) for _ in range(SHRINES)))
    for nature, chance in zip(Nature, expected, strict=True):
        three_errors = 3 * sqrt(chance * (1 - chance) / SHRINES)
        assert made[nature] / SHRINES == pytest.approx(chance, abs=three_errors)


def test_the_bonus_is_for_the_first_roll_of_both_the_cleric_and_the_shrine(table):
    chapel = Chapel(table)
    odo, una = chapel.odo, table.character("Una", "cleric", ordinary=50)
    spring = table.do(shrines.found_shrine, ShrineDesign("The Spring"))

    def why(shrine, cleric):
        return table.ask(lambda reader: rituals.next_roll(reader, shrine, cleric, reader.now)).why

    def total(shrine, cleric):
        table.do(rituals.perform_ritual, shrine, cleric, LAND, typed=7)
        return table.lines()[-1].context.rolls[0].total

    assert total(chapel.id, odo) == 9
    assert why(chapel.id, una) == "No bonus: Odo has already rolled at this shrine today"
    assert why(spring, odo) == "No bonus: Odo has already rolled today, at The Chapel"
    assert why(spring, una).startswith("Today's +2 applies")
    assert (total(chapel.id, una), total(spring, odo)) == (7, 7)
    table.do(advance, 1)
    assert total(chapel.id, odo) == 7  # a day runs from sunrise to sunrise
    table.do(advance, 1)
    assert (total(chapel.id, odo), total(spring, una)) == (9, 9)


def test_squalor_takes_one_from_a_ritual(table):
    chapel = Chapel(table)
    pauper = table.character("Una", "cleric")
    table.days(1)
    table.do(rituals.perform_ritual, chapel.id, pauper, WATER, typed=7)
    assert chapel.water == [(8, PLAIN)]


def test_rituals_out_of_order_are_named_and_can_be_allowed(table):
    chapel, fighter = Chapel(table, parts=[HOLY]), table.character()
    before = table.rows()
    with pytest.raises(RuleBroken, match="The altar must be sanctified before the font"):
        chapel.pray(FONT)
    with pytest.raises(RuleBroken, match="The altar and font must be sanctified before the water"):
        chapel.pray(WATER)
    with pytest.raises(RuleBroken, match="Only a cleric"):
        table.do(rituals.perform_ritual, chapel.id, fighter, ALTAR)
    assert table.rows() == before
    chapel.pray(WATER, 12, allow=True)
    assert chapel.water == [(8, PLAIN)]


def test_a_repeat_keeps_a_success_and_only_the_referee_lifts_a_curse(table):
    chapel, land = Chapel(table, parts=[]), []
    for dice in (3, 9, 5, 2, 12):
        chapel.pray(LAND, dice)
        land.append(chapel.page.truth.parts[LAND])
    assert land == [PLAIN, HOLY, HOLY, CURSED, CURSED]
    assert chapel.page.believed.parts == {LAND: HOLY}
    table.do(truth.lift_curse, chapel.id)
    chapel.pray(LAND, 9)
    assert chapel.page.truth.parts == {LAND: HOLY}


def test_water_is_fixed_when_rolled_and_keeps_in_the_font(table):
    chapel = Chapel(table)
    chapel.pray(WATER, 7, 3)
    chapel.pray(ALTAR, 2)
    chapel.pray(WATER, 12, 2)
    table.do(truth.lift_curse, chapel.id)
    table.days(30)
    assert chapel.water == [(3, HOLY), (2, CURSED)]


def test_every_batch_counts_against_the_day_s_yield(table):
    chapel = Chapel(table)
    chapel.pray(WATER, 3, 6)
    with pytest.raises(Refusal, match="room for 2 more vials"):
        chapel.pray(WATER, vials=3)
    table.do(trade.give_out, chapel.id, 6)
    with pytest.raises(RuleBroken, match="yields 8 vials a day, and has 2 left"):
        chapel.pray(WATER, vials=3)
    table.days(1)
    chapel.pray(WATER)
    assert chapel.page.water == 8


def test_one_roll_by_itself_decides_a_load_of_containers(table):
    chapel = Chapel(table, parts=[CURSED, CURSED], altar_size=12)
    chapel.pray(CONTAINERS, 7)
    assert [lot[:2] for lot in chapel.page.truth.containers] == [(12, HOLY)]
    with pytest.raises(RuleBroken, match="takes 12 containers at a time"):
        chapel.pray(CONTAINERS, vials=13)


def test_a_built_in_font_holds_more_and_leaves_no_room(table):
    chapel = Chapel(table, built_in=True)
    chapel.pray(WATER)
    assert chapel.page.water == 40
    with pytest.raises(RuleBroken, match="no room on the altar"):
        chapel.pray(CONTAINERS)
    with pytest.raises(Refusal, match="holds 8 vials, not 40"):
        table.do(shrines.alter_shrine, chapel.id, ShrineDesign("The Chapel"))
    table.do(shrines.alter_shrine, chapel.id, ShrineDesign("The Chapel", font_size=40))
    assert list(chapel.page.believed.parts) == [LAND, ALTAR]


def test_a_cost_goes_through_the_treasury_or_nothing_happens(table):
    chapel, patron = Chapel(table), table.character(recovered=150)
    chapel.pray(LAND, cost=Outlay(patron, EXPENSES, gp(100)))
    assert (table.purse(patron), table.xp(patron)) == ((50, 0), 100)
    before = table.rows()
    with pytest.raises(Refusal):
        chapel.pray(WATER, cost=Outlay(patron, EXPENSES, gp(100)))
    assert (table.rows(), table.faults()) == (before, [])


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (ShrineDesign(" "), "needs a name"),
        (ShrineDesign("the chapel"), "already a shrine"),
        (ShrineDesign("Vast", font_size=1_001), "1 to 1,000"),
        (ShrineDesign("Sunken", altar_size=-1), "1 to 1,000"),
    ],
)
def test_a_shrine_that_cannot_be_is_refused(table, design, cause):
    Chapel(table)
    with pytest.raises(Refusal, match=cause):
        table.do(shrines.found_shrine, design)
