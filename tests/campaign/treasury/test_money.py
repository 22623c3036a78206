from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.campaign.party.experience import award_xp
from companion.campaign.party.people import set_xp_percent, take_class
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import items, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.sales import sell_item, trade_item
from companion.campaign.treasury.shares import Share
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.money import SP, XP
from companion.rules.treasury.experience import XP_EARNED
from companion.rules.treasury.hoards import Find, split
from companion.store.core.ledger import PARTY
from tests.table import gp


def coins(gold, **more):
    return Find(f"{gold} gp", gp(gold), coins=True, **more)


def test_example_recovered_money_is_spent_first_and_earns_with_the_bonus(table):
    fighter = table.character(recovered=300, ordinary=100, str=15)
    table.do(purses.spend, fighter, gp(350))
    assert (table.xp(fighter), table.purse(fighter)) == (330, (0, 50))


def test_example_ten_payments_of_a_silver_piece_make_one_point(table):
    fighter = table.character(recovered=1)
    for _ in range(10):
        table.do(purses.spend, fighter, SP)
    assert table.xp(fighter) == 1


def test_example_a_split_with_a_half_share(table):
    people = [table.character(name) for name in ("Ana", "Ben", "Cy", "Tam")]
    shares = [*map(Share, people[:3]), Share(people[3], Fraction(1, 2))]
    table.do(split_hoard, "The crypt", [coins(1200)], shares)
    assert [table.purse(owner)[0] for owner in [*people, PARTY]] == [342, 342, 342, 171, 3]
    assert table.xp(people[0]) == 0
    assert table.chronicle()[-1] == (
        "The crypt: 1200 gp. Ana, Ben and Cy take 342 gp each; Tam takes 171 gp; "
        "3 gp goes to the fund"
    )


@given(
    st.integers(0, 10**9),
    st.lists(st.fractions(0, 5, max_denominator=8), max_size=9),
    st.sampled_from([1, 2, 10, 100]),
)
def test_a_split_loses_no_coin(total, weights, coin):
    shares, left = split(total, weights, coin)
    assert sum(shares) + left == total
    assert all(share % coin == 0 for share in shares)
    assert 0 <= left <= (coin * len(weights) if any(weights) else total)


def test_the_spender_may_use_ordinary_money_first(table):
    fighter = table.character(recovered=300, ordinary=100)
    table.do(purses.spend, fighter, gp(150), ordinary_first=True)
    assert (table.xp(fighter), table.purse(fighter)) == (50, (250, 0))


def test_a_gift_keeps_its_kind_and_earns_nothing(table):
    giver, taker = table.character(recovered=30, ordinary=30), table.character("Wren")
    table.do(purses.give, giver, taker, gp(40))
    assert (table.purse(taker), table.xp(giver), table.xp(taker)) == ((30, 10), 0, 0)


def test_a_fund_purchase_earns_equal_parts_at_each_percentage(table):
    strong, plain = table.character(str=15), table.character("Wren")
    table.do(purses.receive, PARTY, gp(100.01), recovered=True)
    table.do(purses.spend_from_fund, gp(100.01), "a mule", [strong, plain])
    assert (table.xp(strong), table.xp(plain)) == (55.011, 50)


def test_an_unvalued_find_pays_those_who_shared_its_hoard(table):
    there, absent = table.character(), table.character("Wren")
    shares = [Share(there), Share(None, outsider="A guide")]
    table.do(split_hoard, "", [coins(100, ordinary=True), Find("idol", None)], shares)
    (idol,) = table.ask(items.owned_by, PARTY)
    table.do(sell_item, idol.id, gp(501))
    assert [table.purse(owner) for owner in (there, absent, PARTY)] == [(250, 50), (0, 0), (1, 0)]
    with pytest.raises(Refusal, match="already sold"):
        table.do(sell_item, idol.id, gp(501))


@pytest.mark.parametrize("taker", [None, PARTY])
def test_a_find_that_nobody_takes_waits_in_the_fund(table, taker):
    table.do(split_hoard, "", [Find("idol", None, taker=taker)], [Share(table.character())])
    assert [item.name for item in table.ask(items.owned_by, PARTY)] == ["idol"]


def test_a_sale_between_characters_gives_the_seller_ordinary_money(table):
    seller, buyer = table.character(), table.character("Wren", recovered=80)
    table.do(split_hoard, "", [Find("gems", gp(150), 3, kept=True, taker=seller)], [])
    (gems,) = table.ask(items.owned_by, seller)
    table.do(trade_item, gems.id, buyer, gp(50), quantity=1)
    assert (table.purse(seller), table.xp(buyer)) == ((0, 50), 50)
    assert [(i.quantity, i.value) for i in table.ask(items.item_views)] == [
        (2, gp(100)),
        (1, gp(50)),
    ]


def test_xp_on_recovery_earns_once(table):
    fighter = table.character(recovered=10)
    table.rule(XP_EARNED, "recovery")
    gem = Find("gem", gp(50), kept=True, taker=fighter)
    table.do(split_hoard, "", [coins(100), gem], [Share(fighter)])
    table.do(sell_item, table.ask(items.item_views)[0].id, gp(50))
    assert (table.xp(fighter), table.purse(fighter)) == (150, (10, 150))
    table.do(purses.spend, fighter, gp(160))
    assert table.xp(fighter) == 160


def test_crossing_a_threshold_is_announced_either_way(table):
    fighter = table.character(xp=1_900, recovered=350, str=15)
    outcome = table.campaign.perform(lambda tx: purses.spend(tx, fighter, gp(100), "a horse"))
    assert outcome.headline() == (
        "Ysolde spends 100 gp on a horse → +110 XP. Ysolde reaches level 2: Warrior."
    )
    table.do(award_xp, fighter, -11 * XP, "a slip")
    assert table.chronicle()[-2:] == [
        "Ysolde loses 11 XP: a slip",
        "Ysolde falls to level 1: Veteran",
    ]


def test_gold_to_the_next_level_is_exactly_enough(table):
    fighter = table.character(xp=7_690, recovered=412, str=15)
    needed = table.sheet(fighter).standing.gold_to_next
    table.do(purses.spend, fighter, needed - 1)
    assert table.sheet(fighter).level == 3
    table.do(purses.spend, fighter, 1)
    assert table.sheet(fighter).level == 4


def test_the_referee_may_type_another_percentage(table):
    fighter = table.character(recovered=100, str=3)
    table.do(set_xp_percent, table.sheet(fighter).standing.career_id, 5)
    table.do(purses.spend, fighter, gp(100))
    assert table.xp(fighter) == 105


def test_an_elf_earns_in_one_class_at_a_time(table):
    elf = table.character(xp=100, recovered=40, race_key="elf")
    table.do(take_class, elf, "magic-user")
    table.do(purses.spend, elf, gp(40))
    assert [(s.character_class.key, s.xp // XP) for s in table.sheet(elf).standings] == [
        ("magic-user", 40),
        ("fighter", 100),
    ]


def test_a_rule_can_be_overridden_but_arithmetic_cannot(table):
    fighter = table.character(recovered=10)
    table.do(die, fighter)
    with pytest.raises(RuleBroken, match="is dead"):
        table.do(purses.spend, fighter, gp(5))
    table.do(purses.spend, fighter, gp(5), allow=True)
    assert "Allowed anyway: Ysolde is dead" in table.chronicle()
    assert table.xp(fighter) == 0
    with pytest.raises(Refusal, match="has 5 gp, not 6 gp"):
        table.do(purses.spend, fighter, gp(6), allow=True)


def test_coins_of_one_kind_are_told_as_one_heap(table):
    ana = table.character("Ana")
    finds = [
        Find("1,200 sp", gp(120), coins=True),
        Find("gems", gp(20), quantity=2),
        coins(5),
        Find("300 sp", gp(30), coins=True),
    ]
    table.do(split_hoard, "Two rooms", finds, [Share(ana)])
    assert table.chronicle()[-1].startswith("Two rooms: 1,500 sp, 2 gems (20 gp) and 5 gp.")
    assert table.purse(ana) == (175, 0)
