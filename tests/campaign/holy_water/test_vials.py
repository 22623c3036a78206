import pytest

from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Audience
from companion.campaign.holy_water import trade, truth, uses, vials
from companion.campaign.holy_water.vials import Contents
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.holy_water.rituals import Nature
from companion.rules.holy_water.uses import Use
from tests.chapel import Chapel
from tests.table import gp

HOLY, PLAIN, CURSED = Nature


@pytest.mark.parametrize(("hour", "until"), [(0, "sunset"), (1, "sunrise")])
def test_water_in_an_ordinary_vial_lapses_at_the_next_twilight(table, hour, until):
    chapel = Chapel(table, water=[(2, HOLY), (1, CURSED)])
    table.do(advance, hour)
    chapel.fill(3, sanctified=False)
    assert chapel.vials == [(2, f"Holy until {until}", HOLY), (1, f"Holy until {until}", CURSED)]
    table.do(advance, 1)
    assert chapel.vials == [(2, "Plain", PLAIN), (1, "Plain", CURSED)]


def test_only_a_truly_sanctified_container_keeps_and_nobody_is_told(table):
    chapel = Chapel(table, water=[(3, HOLY)], containers=[(1, nature) for nature in Nature])
    chapel.fill(3, sanctified=True)
    assert [lot[2] for lot in chapel.vials] == [HOLY, HOLY, CURSED]
    table.days(60)
    assert chapel.vials == [(1, "Holy", HOLY), (1, "Holy", PLAIN), (1, "Holy", CURSED)]
    assert [words for words in table.chronicle() if "lapse" in words] == []


def test_no_more_is_poured_than_there_is(table):
    chapel = Chapel(table, water=[(3, HOLY)], containers=[(2, HOLY)])
    before = table.rows()
    with pytest.raises(Refusal, match="water for 3 vials"):
        chapel.fill(4, sanctified=False)
    with pytest.raises(Refusal, match="2 sanctified containers"):
        chapel.fill(3, sanctified=True)
    assert table.rows() == before


def test_vials_handed_out_keep_their_nature_and_their_hour(table):
    chapel, ana = Chapel(table, water=[(3, CURSED)]), table.character("Ana")
    table.do(items.give_item, *chapel.fill(3, sanctified=False), ana, 1)
    table.do(advance, 1)
    assert chapel.vials == [(2, "Plain", CURSED), (1, "Plain", CURSED)]
    assert [item.quantity for item in table.ask(items.owned_by, ana)] == [1]


def test_the_congregation_pays_nothing_and_others_pay_and_donate(table):
    ana = table.character(recovered=100)
    table.do(trade.buy_vials, ana, 2, congregation=True)
    assert table.purse(ana) == (100, 0)
    table.do(trade.buy_vials, ana, 2, donation=gp(10))
    assert (table.purse(ana), table.xp(ana)) == ((40, 0), 60)
    with pytest.raises(Refusal):
        table.do(trade.buy_vials, ana, 2)
    assert [lot.vials for lot in table.ask(vials.vial_lots)] == [2, 2]


def test_water_sold_brings_ordinary_money_and_its_curse_is_told_to_the_referee(table):
    chapel = Chapel(table, water=[(1, HOLY), (4, CURSED)])
    table.do(trade.give_out, chapel.id, 3, gp(75), chapel.odo)
    assert table.purse(chapel.odo) == (0, 575)
    assert table.chronicle()[-1] == "Truly cursed water goes home with them: 2 vials"
    assert "cursed" not in " ".join(table.chronicle(Audience.PLAYERS))


def test_holy_water_from_a_hoard_or_a_shop_is_known_by_its_name(table):
    for name in ("Vials of Holy Water", "Unholy water", "Holy water sprinkler"):
        table.do(lambda tx, name=name: items.add_item(tx, name).id)
    (lot,) = table.ask(vials.vial_lots)
    assert (lot.name, lot.truth.nature) == ("Vials of Holy Water", HOLY)
    table.do(truth.set_vial_truth, lot.id, Contents(container=CURSED))
    assert table.ask(vials.vial_lots)[0].truth.why == "the container is cursed"


@pytest.mark.parametrize(
    ("water", "use", "more", "result"),
    [
        (HOLY, Use.REPEL, {"undead": "Skeleton", "typed": 9}, "drives back the skeleton"),
        (HOLY, Use.REPEL, {"undead": "Zombie", "typed": 10}, "on 10 it does nothing"),
        (HOLY, Use.REPEL, {"undead": "Ghoul", "typed": 12}, "does nothing"),
        (HOLY, Use.HEAL, {"typed": 8}, "does nothing"),
        (HOLY, Use.HEAL, {"typed": 12}, "heals Ana of 1 hp"),
        (HOLY, Use.HEAL_UNHOLY, {"typed": 9, "typed_healing": 6}, "heals Ana of 6 hp"),
        (HOLY, Use.HEAL_UNHOLY, {"typed": 12, "typed_healing": 11}, "heals Ana of 11 hp"),
        (HOLY, Use.PROTECT, {"typed": 9}, "circle of protection"),
        (HOLY, Use.BLESS, {"typed": 9}, "blessing rests"),
        (PLAIN, Use.HEAL, {"typed": 12}, "truly plain, and does nothing"),
        (CURSED, Use.REPEL, {"undead": "Zombie", "typed": 12}, "strengthens the zombie"),
        (CURSED, Use.BLESS, {"typed": 12}, "lays its curse on Ana"),
    ],
)
def test_any_vial_is_used_up_and_only_the_referee_sees_the_result(table, water, use, more, result):
    ana = table.character("Ana")
    lot = table.do(vials.enter_vials, ana, 2, Contents(water))
    table.do(uses.use_vial, lot, ana, use, **more)
    assert result in table.chronicle()[-1]
    assert table.chronicle(Audience.PLAYERS)[-1] == table.chronicle()[-2]
    assert [lot.vials for lot in table.ask(vials.vial_lots)] == [1]


def test_only_a_twelve_heals_two_dice(table):
    ana = table.character()
    lot = table.do(vials.enter_vials, ana, 1, Contents())
    with pytest.raises(Refusal):
        table.do(uses.use_vial, lot, ana, Use.HEAL_UNHOLY, typed=11, typed_healing=7)


def test_telling_gives_back_hit_points_once_and_hides_a_curse(table):
    ana = table.character("Ana")

    def wound(tx):
        tx.person(ana).hit_points, tx.person(ana).max_hit_points = 2, 5

    def bathe(water):
        lot = table.do(vials.enter_vials, ana, 1, Contents(water))
        used = table.do(uses.use_vial, lot, ana, Use.HEAL_UNHOLY, typed=9, typed_healing=6)
        table.do(uses.tell_result, used)
        with pytest.raises(Refusal, match="told already"):
            table.do(uses.tell_result, used)
        return table.chronicle(Audience.PLAYERS)[-1], table.sheet(ana).hit_points

    table.do(wound)
    assert bathe(CURSED) == bathe(PLAIN) == ("Nothing seems to come of the holy water", 2)
    assert bathe(HOLY) == ("The holy water heals Ana of 6 hp", 5)
