"""Correcting back wages, sales within the party, debts and diversions."""

import pytest

from companion.campaign.corrections import is_correctable
from companion.campaign.corrections.dealings import correct_dealing
from companion.campaign.corrections.slips import strike_out
from companion.campaign.corrections.spending import correct_spend
from companion.campaign.retainers import wages
from companion.campaign.treasury import debts, deposits, items, purses
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.sales import trade_item
from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.retainers.terms import PayPeriod
from companion.rules.treasury.experience import BANKING
from companion.store.core.ledger import OUTSIDE, PARTY
from tests.hirelings import hire
from tests.table import gp


def mend(table, action, kind, amount):
    assert is_correctable(table.latest(kind))
    table.do(action, table.latest(kind).id, gp(amount))
    assert table.faults() == []


def test_back_wages_that_were_not_paid_are_owed_again(table):
    ana = table.character(ordinary=2)
    hire(table, ana, wage=2, per=PayPeriod.WEEK)
    table.days(28)
    table.do(purses.receive, ana, gp(20), recovered=True)
    table.do(wages.pay_arrears, table.ask(wages.back_wages)[0].employment_id)
    mend(table, correct_spend, "arrears_paid", 3)
    assert [owed.amount for owed in table.ask(wages.back_wages)] == [gp(5)]
    assert (table.purse(ana), table.xp(ana)) == ((17, 0), 3)
    with pytest.raises(Refusal, match="owed no more than 8 gp"):
        mend(table, correct_spend, "arrears_paid", 9)


def test_a_sale_within_the_party_takes_a_new_price_or_is_undone(table):
    ana, ben = table.character("Ana"), table.character("Ben", recovered=500)
    table.do(trade_item, table.do(lambda tx: items.add_item(tx, "Horn", ana).id), ben, gp(300))
    mend(table, correct_spend, "item_traded", 30)
    assert (table.purse(ana), table.purse(ben), table.xp(ben)) == ((0, 30), (470, 0), 30)
    assert table.latest("item_traded").words == "Ben buys Horn from Ana for 30 gp"
    mend(table, correct_spend, "item_traded", 0)
    assert (table.purse(ana), table.purse(ben), table.xp(ben)) == ((0, 0), (500, 0), 0)
    assert [item.name for item in table.ask(items.owned_by, ana)] == ["Horn"]


def books(table):
    owed = [debt.words for debt in table.ask(debts.debt_views)]
    return owed, [table.purse(one) for one in (PARTY, 1, 2)], [table.xp(one) for one in (1, 2)]


SIDES = [(1, 2), (1, OUTSIDE), (OUTSIDE, 1), (1, PARTY), (PARTY, 2), (PARTY, OUTSIDE)]


@pytest.mark.parametrize(("debtor", "creditor"), SIDES)
@pytest.mark.parametrize(("lent", "repaid"), [(100, 10), (100, 70), (100, 0), (60, 40), (150, 40)])
def test_a_corrected_dealing_ends_as_the_right_one_would_have(
    new_table, debtor, creditor, lent, repaid
):
    def play(table, loan, repayment):
        for name in ("Ana", "Ben"):
            table.character(name, recovered=500, str=15)
        table.do(purses.receive, PARTY, gp(500), recovered=True)
        debt = table.do(debts.add_debt, debtor, creditor, gp(loan), outsider="Tansy", lent=True)
        if repayment:
            table.do(debts.repay, debt, gp(repayment))

    with new_table() as wrong, new_table() as right:
        play(wrong, 100, 40)
        play(right, lent, repaid)
        for _ in range(2 if repaid else 1):  # a correction can be corrected
            mend(wrong, correct_dealing, "debt_incurred", lent)
            mend(wrong, correct_dealing, "debt_repaid", repaid)
        assert books(wrong) == books(right)


def test_a_debt_is_never_overpaid_or_left_without_its_money(table):
    ana, ben = table.character("Ana"), table.character("Ben", recovered=100)
    table.do(debts.repay, table.do(debts.add_debt, ana, ben, gp(50), lent=True), gp(20))
    with pytest.raises(Refusal, match="no more than 50 gp"):
        mend(table, correct_dealing, "debt_repaid", 51)
    with pytest.raises(Refusal, match="20 gp of it is settled"):
        mend(table, correct_dealing, "debt_incurred", 19)
    with pytest.raises(Refusal, match="part of a loan or a repayment"):
        table.do(strike_out, table.latest("given").id)


@pytest.mark.parametrize(("right", "xp"), [(40, 1_460), (0, 1_500)])
def test_xp_that_paid_for_a_wrong_diversion_comes_back(table, right, xp):
    ana = table.character(recovered=1_500)
    table.do(spend_on, Outlay(ana, BANKING, gp(1_000), "a ship"))
    table.do(deposits.divert, ana, "a ship", gp(400))
    table.do(purses.spend, ana, gp(500))
    mend(table, correct_dealing, "deposit_diverted", right)
    assert (table.xp(ana), table.ask(deposits.xp_debtors)) == (xp, [])
    assert table.purse(ana) == (0, right)
    assert table.ask(deposits.savings)[0].amount / GP == 1_000 - right
