from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.corrections import is_correctable
from companion.campaign.corrections.hoards import HoardAsEntered, correct_hoard
from companion.campaign.corrections.slips import strike_out
from companion.campaign.corrections.spending import as_paid, correct_spend
from companion.campaign.party.experience import award_xp
from companion.campaign.party.people import Recruit, set_score
from companion.campaign.research import grimoires
from companion.campaign.research.projects import pool_of
from companion.campaign.retainers.hiring import take_on
from companion.campaign.treasury import debts, deposits, item_care, items, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.sales import sell_item
from companion.campaign.treasury.shares import Share
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.money import GP, XP
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.experience import BANKING, XP_EARNED
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import PARTY
from tests.table import gp


def gold(amount):
    return Find(f"{amount:,} gp", gp(amount), coins=True)


def hoard(table, finds, *people):
    table.do(split_hoard, "The crypt", finds, list(map(Share, people)))
    return table.latest("hoard_split").id


def mend(table, finds, *people, allow=False):
    right = HoardAsEntered("The crypt", finds, list(map(Share, people)))
    return table.do(correct_hoard, table.latest("hoard_split").id, right, allow=allow)


def owed(table):
    return {one.debtor_name: one.left / GP for one in table.ask(debts.debt_views)}


def test_a_hoard_of_10100_is_corrected_to_1100_after_the_shares_were_spent(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    shares = [Share(ana), Share(ben)]
    table.session(ana, ben, during=[lambda tx: split_hoard(tx, "Crypt", [gold(10_100)], shares)])
    table.do(spend_on, Outlay(ana, "carousing", gp(5_000)))
    table.do(purses.spend, ben, gp(500), "a horse")
    table.session(ana, ben)
    before, later = table.rows(), [n for n in table.chronicle() if "Crypt" not in n]

    changes = mend(table, [gold(1_100)], ana, ben)

    assert (table.purse(ana), table.purse(ben)) == ((0, 0), (50, 0))
    assert owed(table) == {"Ana": 4_450}
    assert (table.xp(ana), table.xp(ben)) == (5_000, 500)
    assert [line.words for line in table.lines() if not line.struck][: len(later)] == later
    assert table.rows()["throw"] == before["throw"]
    assert [(c.name, c.after.debt) for c in changes] == [("Ana", gp(4_450)), ("Ben", 0)]
    assert table.faults() == []
    told = to_markdown(table.ask(summary, 1)).split("Bookkeeping")[0]
    assert "| Ana | 550 gp |" in told
    assert "10,100" not in told
    table.campaign.undo()
    assert table.rows() == before


def test_repaying_what_a_correction_left_owing_earns_nothing_twice(table):
    ana = table.character("Ana")
    hoard(table, [gold(1_000)], ana)
    table.do(purses.spend, ana, gp(1_000))
    mend(table, [gold(100)], ana)
    table.do(purses.receive, ana, gp(900), recovered=True)
    table.do(debts.repay, table.ask(debts.debt_views)[0].id, gp(900))
    assert (table.xp(ana), table.purse(ana), owed(table)) == (1_000, (0, 0), {})


@settings(max_examples=12)
@given(st.lists(st.integers(1, 3_000), min_size=1, max_size=3), st.integers(1, 1_000))
def test_corrections_end_where_the_right_figure_would_have(new_table, amounts, spent):
    with new_table() as table:
        ana = table.character("Ana")
        hoard(table, [gold(1_000)], ana)
        table.do(purses.spend, ana, gp(spent))
        for amount in amounts:
            mend(table, [gold(amount)], ana)
        left = amounts[-1] - spent
        assert table.purse(ana) == (max(left, 0), 0)
        assert owed(table) == ({"Ana": -left} if left < 0 else {})
        assert table.xp(ana) == spent


def test_shares_can_be_corrected_and_a_hoard_struck_out(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    first = hoard(table, [gold(300)], ana)
    right = HoardAsEntered("", [gold(300)], [Share(ana), Share(ben, Fraction(1, 2))])
    table.do(correct_hoard, first, right)
    assert (table.purse(ana), table.purse(ben)) == ((200, 0), (100, 0))
    with pytest.raises(Refusal, match="corrected already"):
        table.do(correct_hoard, first, right)
    mend(table, [])
    assert (table.purse(ana), table.purse(ben), table.faults()) == ((0, 0), (0, 0), [])


def test_where_xp_is_earned_on_recovery_the_level_goes_with_the_gold(table):
    table.rule(XP_EARNED, "recovery")
    ana = table.character("Ana")
    crown = Find("crown", gp(100), kept=True, taker=ana)
    hoard(table, [gold(10_100), crown], ana)
    table.rule(XP_EARNED, "spending")
    (change,) = mend(table, [gold(1_100), crown], ana)
    assert (change.before.level, change.after.level, table.xp(ana)) == (4, 1, 1_200)
    assert [line.words for line in table.lines() if "level" in line.words and not line.struck] == [
        "Ana falls to level 1: Veteran"
    ]


def test_a_corrected_find_keeps_what_was_learnt_of_it(table):
    ana = table.character("Ana")
    gem, book = Find("gem", gp(10), kept=True), Find("book", None)
    hoard(table, [gem, Find("gem", gp(5_000), kept=True), book], ana)
    found = table.ask(items.item_views)
    table.do(grimoires.identify_grimoire, found[2].id, "Sleep", 1)
    table.do(item_care.set_true_nature, found[1].id, "glass")
    mend(
        table, [gem, Find("gem", gp(500), kept=True), Find("book", None, kept=True, taker=ana)], ana
    )
    now = [(item.id, item.value, item.true_nature) for item in table.ask(items.item_views)]
    assert now == [(1, gp(10), ""), (2, gp(500), "glass"), (3, None, "")]
    assert [(one.holder, one.gone) for one in table.ask(grimoires.all_grimoires)] == [("Ana", "")]


def test_a_find_that_was_sold_since_stays_sold(table):
    ana = table.character("Ana")
    hoard(table, [gold(1), Find("idol", None)], ana)
    table.do(sell_item, table.ask(items.item_views)[0].id, gp(50))
    with pytest.raises(RuleBroken, match="idol has since changed hands"):
        mend(table, [gold(1), Find("idol", gp(70), kept=True)], ana)
    mend(table, [gold(2), Find("idol", gp(70), kept=True)], ana, allow=True)
    assert (table.ask(items.item_views), table.purse(ana)) == ([], (52, 0))


def test_a_spend_is_corrected_at_the_rate_of_its_day(table):
    ana = table.character("Ana", recovered=3_000, str=15)
    paid = table.do(purses.spend, ana, gp(2_000), "wine").event_id
    table.do(set_score, ana, "str", 3)
    (change,) = table.do(correct_spend, paid, gp(200), "beer")
    assert (change.before.xp, change.after.xp) == (2_200 * XP, 220 * XP)
    assert (change.before.level, change.after.level, table.purse(ana)) == (2, 1, (2_800, 0))
    assert table.latest("spent").words == "Ana spends 200 gp on beer"


def test_a_spend_moves_to_whoever_really_paid_and_what_they_lack_is_owed(table):
    ana, ben = table.character("Ana", recovered=100), table.character("Ben", recovered=40)
    table.do(correct_spend, table.do(purses.spend, ana, gp(100)).event_id, gp(100), payer=ben)
    assert (table.xp(ana), table.purse(ana)) == (0, (100, 0))
    assert (table.xp(ben), owed(table)) == (40, {"Ben": 60})


def test_a_corrected_fund_purchase_corrects_everyone_who_shared_it(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    table.do(purses.receive, PARTY, gp(1_000), recovered=True)
    table.do(purses.spend_from_fund, gp(1_000), "a mule", [ana, ben])
    table.do(correct_spend, table.latest("fund_spent").id, gp(100))
    assert (table.xp(ana), table.xp(ben), table.purse(PARTY)) == (50, 50, (900, 0))


def test_the_save_of_a_corrected_outlay_stands(table):
    ana = table.character("Ana", recovered=500)
    table.do(spend_on, Outlay(ana, "carousing", gp(500), typed_save=1))
    mishap = table.latest("mishap_befell")
    table.do(correct_spend, table.latest("outlet_paid").id, gp(50))
    assert table.latest("mishap_befell").words == mishap.words
    assert table.xp(ana) == 50


@pytest.mark.parametrize(("right", "banked", "debt"), [(900, 200, 0), (500, 0, 200), (0, 0, 700)])
def test_a_deposit_that_was_drawn_on_falls_short_only_by_the_difference(table, right, banked, debt):
    ana = table.character("Ana", recovered=1_000)
    table.do(spend_on, Outlay(ana, BANKING, gp(1_000), "a ship"))
    table.do(deposits.spend_deposit, ana, "a ship", gp(700))
    table.do(set_score, ana, "str", 18)
    table.do(correct_spend, table.latest("banked").id, gp(right))
    assert sum(one.amount for one in table.ask(deposits.savings)) == gp(banked)
    assert (owed(table).get("Ana", 0), table.xp(ana), table.faults()) == (debt, right, [])


def test_a_payment_from_a_deposit_is_struck_out_and_earns_nothing_again(table):
    ana = table.character("Ana", recovered=1_000)
    table.do(spend_on, Outlay(ana, BANKING, gp(1_000), "a ship"))
    table.do(deposits.spend_deposit, ana, "a ship", gp(700))
    table.do(strike_out, table.latest("deposit_spent").id)
    assert (table.ask(deposits.savings)[0].amount, table.xp(ana)) == (gp(1_000), 1_000)


def test_gold_put_into_research_can_be_corrected(table):
    mage = table.character("Quillon", "magic-user", recovered=1_500)
    table.do(spend_on, Outlay(mage, "research", gp(1_500)))
    table.do(correct_spend, table.latest("pool_filled").id, gp(150))
    assert table.ask(lambda reader: reader.balance(pool_of(mage))) == gp(150)
    assert (table.xp(mage), table.purse(mage)) == (150, (1_350, 0))


def test_a_wage_can_be_corrected(table):
    ana = table.character("Ana", recovered=100)
    table.do(take_on, Recruit("Tam"), ana, Terms("porter", gp(20)))
    table.do(correct_spend, table.latest("wages_paid").id, gp(2))
    assert table.latest("wages_paid").words == "Ana pays Tam 2 gp in wages for a week"
    assert table.xp(ana) == 2


def test_every_payment_in_the_sample_can_be_halved(sample):
    payments = {
        line.event.kind: line for line in sample.lines() if as_paid(line) and not line.struck
    }
    assert {"spent", "upkeep_paid", "wages_paid", "recurring_paid"} <= payments.keys()
    for line in payments.values():
        sample.do(correct_spend, line.id, as_paid(line).coins.total // 2)
    assert sample.faults() == []


def test_a_gift_a_sale_or_an_award_is_struck_out(table):
    ana, ben = table.character("Ana", ordinary=10), table.character("Ben")
    table.do(sell_item, table.do(lambda tx: items.add_item(tx, "Lute", ana).id), gp(90))
    table.do(purses.give, ana, ben, gp(100))
    table.do(purses.spend, ben, gp(30))
    table.do(award_xp, ana, 2_000 * XP, "a slip of the pen")
    for kind in ("given", "item_sold", "xp_awarded"):
        table.do(strike_out, table.latest(kind).id)
    assert (table.purse(ana), table.xp(ana), owed(table)) == ((0, 10), 0, {"Ben": 30})
    assert [item.name for item in table.ask(items.item_views)] == ["Lute"]
    assert not is_correctable(table.latest("struck_out"))
    assert table.faults() == []
