from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import deposits, items, purses, shopping
from companion.campaign.treasury.estates import raise_dead, settle_estate
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.sales import sell_item, trade_item
from companion.refusal import Refusal
from companion.rules.core.money import XP
from companion.store.core.ledger import PARTY, AccountKind
from tests.table import gp


def bank(table, who, gold, purpose="a ship"):
    table.do(spend_on, Outlay(who, "banking", gp(gold), purpose))


def debt(table, who):
    return table.sheet(who).xp_debt / XP


def test_example_bank_divert_then_spend(table):
    who = table.character(recovered=1_500)
    bank(table, who, 1_000)
    assert table.xp(who) == 1_000
    table.do(deposits.divert, who, "a ship", gp(400))
    assert (table.xp(who), debt(table, who), table.purse(who)) == (1_000, 400, (500, 400))
    table.do(purses.spend, who, gp(500))
    assert (table.xp(who), debt(table, who)) == (1_100, 0)


def test_buying_the_named_thing_earns_no_more(table):
    who = table.character(recovered=1_000)
    bank(table, who, 600, "a ship")
    bank(table, who, 400, "My Ship")
    table.do(deposits.spend_deposit, who, "the ship", gp(1_000), item="The Heron")
    assert (table.xp(who), debt(table, who), table.ask(deposits.savings)) == (1_000, 0, [])
    assert [item.name for item in table.ask(items.owned_by, who)] == ["The Heron"]


def test_the_ordinary_part_is_diverted_first_and_no_level_is_lost(table):
    who = table.character(recovered=2_000, ordinary=300, str=15)
    bank(table, who, 2_300)
    table.do(deposits.divert, who, "a ship", gp(300))
    assert debt(table, who) == 0
    table.do(deposits.divert, who, "a ship", gp(1_000))
    assert (debt(table, who), table.xp(who), table.sheet(who).level) == (1_100, 2_200, 2)


def test_an_heir_owes_what_the_deposit_earned(table):
    dead, heir = table.character(recovered=1_000, str=15), table.character("Heir")
    bank(table, dead, 1_000)
    table.do(die, dead, "a pit")
    table.do(settle_estate, dead, heir, 10)
    table.do(deposits.divert, heir, "a ship", gp(900))
    assert (debt(table, heir), table.purse(heir), table.faults()) == (990, (0, 900), [])


def test_a_deposit_needs_a_purpose_and_cannot_be_overdrawn(table):
    who = table.character(recovered=200)
    with pytest.raises(Refusal, match="what the money is banked for"):
        bank(table, who, 100, "")
    bank(table, who, 100)
    with pytest.raises(Refusal, match="holds 100 gp, not 101 gp"):
        table.do(deposits.divert, who, "a ship", gp(101), allow=True)


def test_check_notices_a_deposit_that_has_lost_its_purpose(table):
    bank(table, table.character(recovered=100), 100)
    table.campaign.file.db.execute("DELETE FROM deposit")
    assert table.faults() == ["Ysolde has money banked for a purpose that is missing."]


def _inherit(tx, one, other, _):
    die(tx, one, "bad luck")
    settle_estate(tx, one, other)
    raise_dead(tx, one)


def _gear(tx, owner):
    return (items.owned_by(tx, owner) or items.item_views(tx))[0].id


DEEDS = {
    "give": purses.give,
    "give to the fund": lambda tx, one, other, n: purses.give(tx, one, PARTY, n),
    "take from the fund": lambda tx, one, other, n: purses.give(tx, PARTY, one, n),
    "buy from the fund": lambda tx, one, other, n: purses.spend_from_fund(tx, n, "", [one, other]),
    "bank": lambda tx, one, other, n: spend_on(tx, Outlay(one, "banking", n, "a ship")),
    "divert": lambda tx, one, other, n: deposits.divert(tx, one, "a ship", n),
    "buy the ship": lambda tx, one, _, n: deposits.spend_deposit(tx, one, "a ship", n, item="Ship"),
    "shop": lambda tx, one, other, n: shopping.buy(tx, one, {"Mule": 1}),
    "resell": lambda tx, one, other, n: sell_item(tx, _gear(tx, one), n),
    "trade": lambda tx, one, other, n: trade_item(tx, _gear(tx, one), other, n),
    "inherit": _inherit,
    "leave to the fund": lambda tx, one, other, n: _inherit(tx, one, PARTY, n),
}
STEPS = st.tuples(
    st.sampled_from(list(DEEDS)),
    st.permutations(range(3)),
    st.integers(1, 12).map(lambda n: n * 777),
)


@settings(max_examples=30)
@given(st.lists(STEPS, min_size=15, max_size=30))
def test_no_coin_earns_twice(new_table, steps):
    """With no bonus a coin is worth 1 XP once, so XP and the coins yet to earn never pass 900."""
    with new_table() as table:
        people = [table.character(name, recovered=300, ordinary=20) for name in "ABC"]
        for who in people:
            bank(table, who, 100)
            table.do(shopping.buy, who, {"Mule": 1})
        for deed, (one, other, _), amount in steps:
            with suppress(Refusal, IndexError):  # too little money, or nothing left to sell
                table.do(DEEDS[deed], people[one], people[other], amount)
            query = "SELECT kind, sum(amount) FROM entry WHERE owner >= 0 GROUP BY kind"
            held = dict(table.campaign.file.db.execute(query).fetchall())
            assert held[AccountKind.XP] + held[AccountKind.RECOVERED] * XP // gp(1) <= 900 * XP
        assert table.faults() == []
