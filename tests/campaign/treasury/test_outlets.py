from collections import Counter
from fractions import Fraction

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.treasury import items, shopping
from companion.campaign.treasury.outlets import (
    MishapAvoided,
    MishapBefell,
    Outlay,
    outlet_save,
    spend_on,
)
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.treasury.experience import OUTLETS
from companion.rules.treasury.outlets import MISHAPS, OFF_CLASS
from companion.rules.treasury.upkeep import Living
from companion.store.core.ledger import PARTY
from tests.table import gp

CLASS_OUTLETS = ["rites", "carousing", "competition", "research", "surveillance", "poisons"]


@pytest.mark.parametrize(
    ("outlet", "against", "column", "at_home"),
    [
        ("rites", "spells", "spells", {"cleric"}),
        ("carousing", "poison", "poison", {"fighter", "thief"}),
        ("competition", "death", "poison", {"fighter"}),
        ("research", "spells", "spells", {"magic-user", "cleric"}),
        ("surveillance", "wands", "wands", {"thief"}),
        ("poisons", "poison", "poison", {"thief"}),
    ],
)
def test_another_class_saves_at_minus_two(table, outlet, against, column, at_home):
    for calling in ("fighter", "magic-user", "cleric", "thief"):
        who = table.character(calling, calling)
        save, plain = table.ask(outlet_save, who, outlet), table.sheet(who).saves[column].value
        assert (save.against, save.target.needed) == (against, plain + 2 * (calling not in at_home))


def test_squalor_and_the_house_penalty_move_the_odds(table):
    who = table.character(living=Living.SQUALID)
    table.rule(OFF_CLASS, 4)
    assert table.ask(outlet_save, who, "carousing").chance == Fraction(8, 20)
    assert table.ask(outlet_save, who, "poisons").chance == Fraction(4, 20)
    assert table.ask(outlet_save, who, "expenses") is None


@pytest.mark.parametrize(("shown", "result"), [(12, MishapAvoided), (11, MishapBefell)])
def test_xp_is_earned_whether_or_not_the_save_is_made(table, shown, result):
    who = table.character(recovered=100)
    table.do(spend_on, Outlay(who, "carousing", gp(100), typed_save=shown, typed_mishap=1))
    assert (table.xp(who), type(table.lines()[-1].event)) == (100, result)


def test_a_level_won_by_the_payment_does_not_help_its_save(table):
    who = table.character(recovered=9_000)
    table.do(spend_on, Outlay(who, "carousing", gp(9_000), typed_save=11, typed_mishap=1))
    assert table.sheet(who).saves["poison"].value == 10
    assert isinstance(table.lines()[-1].event, MishapBefell)


def test_what_lies_behind_a_mishap_is_for_the_referee(table):
    who = table.character(recovered=100)
    table.do(spend_on, Outlay(who, "carousing", gp(100), typed_save=1, typed_mishap=3))
    assert "stolen from the watch captain" in table.chronicle()[-1]
    assert "a mule in the bedroom" in table.chronicle(Audience.PLAYERS)[-1]


def test_each_class_outlet_has_twenty_mishaps_of_its_own():
    mishaps = Rulebook()[MISHAPS]
    assert Counter(mishap.outlet for mishap in mishaps) == dict.fromkeys(CLASS_OUTLETS, 20)
    assert len({mishap.what for mishap in mishaps}) == 120


def test_the_pahvelorn_preset_doubles_the_class_outlets_and_nothing_else():
    standard = OUTLETS.standard()
    for cells in standard:
        cells["xp_multiplier"] = "2" if cells["key"] in CLASS_OUTLETS else "1"
    assert OUTLETS.standard("pahvelorn") == standard


def test_the_referee_adds_an_outlet_with_its_own_mishaps(table):
    cells = {"key": "alms", "label": "Alms", "save": "spells", "xp_multiplier": "1.5"}
    table.rule(OUTLETS, [*OUTLETS.standard(), cells])
    table.rule(MISHAPS, [{"outlet": "alms", "what": "Beggars follow."}])
    who = table.character(recovered=100)
    table.do(spend_on, Outlay(who, "alms", gp(100), typed_save=1))
    assert (table.xp(who), table.chronicle()[-1].endswith("Beggars follow")) == (150, True)


def test_shopping_pays_the_listed_prices_and_delivers(table):
    who = table.character(recovered=100)
    table.do(shopping.buy, who, {"Plate mail": 1, "Flask of oil": 3})
    gear = [(item.label, item.value) for item in table.ask(items.owned_by, who)]
    assert gear == [("Plate mail", gp(50)), ("Flask of oil × 3", gp(6))]
    assert (table.purse(who), table.xp(who)) == ((44, 0), 56)

    before = table.rows()
    for buyer, basket in [(who, {"Plate mail": 1}), (who, {"Laser": 1}), (PARTY, {"Mule": 1})]:
        with pytest.raises(Refusal):
            table.do(shopping.buy, buyer, basket, [who])
    assert table.rows() == before
