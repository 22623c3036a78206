import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.party.whereabouts import set_status
from companion.campaign.retainers import advertising, leaving, loyalty, wages
from companion.campaign.retainers.roster import retainer
from companion.campaign.treasury.purses import receive
from companion.refusal import Refusal
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import PayPeriod, Terms
from companion.rules.treasury.upkeep import WEEKLY, Living
from tests.hirelings import hire, loyalty_of, waiting
from tests.table import gp


def employer(table, gold, name="Ana"):
    """Who lives for nothing, so that only wages leave the purse."""
    table.rule(WEEKLY[Living.SQUALID], 0)
    return table.character(name, recovered=gold, living=Living.SQUALID)


@pytest.mark.parametrize(
    ("per", "payments"),
    [(PayPeriod.DAY, 29), (PayPeriod.WEEK, 5), (PayPeriod.MOON, 2), (PayPeriod.MISSION, 1)],
)
def test_wages_are_paid_in_advance_and_earn_the_employer_xp(table, per, payments):
    ana = employer(table, 100)
    hire(table, ana, wage=2, per=per)
    assert table.purse(ana) == (98, 0)
    table.days(28)
    assert (table.purse(ana), table.xp(ana)) == ((100 - 2 * payments, 0), 2 * payments)


def test_wages_are_paid_once_across_closing_and_reopening(table):
    ana = employer(table, 100)
    hire(table, ana, wage=2)
    for days, left in ((0, 98), (6, 98), (1, 96), (0, 96), (7, 94)):
        table.reopen()
        table.days(days)
        assert table.purse(ana) == (left, 0)


@settings(max_examples=6)
@given(st.integers(60, 200), st.sampled_from(PayPeriod), st.lists(st.integers(1, 9), max_size=4))
def test_one_jump_books_what_several_steps_do(new_table, gold, per, steps):
    def play(steps):
        with new_table() as table:
            ana = employer(table, gold)
            hire(table, ana, wage=9, per=per)
            hire(table, ana, "Gorse", wage=20)
            table.do(advertising.advertise, ana, gp(25))
            for days in steps:
                table.days(days)
            assert table.faults() == []
            return table.rows()

    assert play(steps) == play([sum(steps)])


def test_the_oldest_hire_is_paid_first_and_the_rest_stands_as_arrears(table):
    ana = employer(table, 35)
    tam, nob = hire(table, ana, wage=10), hire(table, ana, "Nob", wage=10)
    table.days(7)
    assert [table.ask(retainer, who).arrears for who in (tam, nob)] == [0, gp(10)]
    assert waiting(table) == ["Nob went unpaid on 1 pay day: does loyalty suffer?"]
    assert (table.purse(ana), loyalty_of(table, nob)) == ((5, 0), 10)


@pytest.mark.parametrize(("penalty", "score"), [(True, 9), (False, 10)])
def test_the_referee_judges_arrears(table, penalty, score):
    tam = hire(table, employer(table, 10), wage=10)
    table.days(14)
    table.do(loyalty.judge_arrears, tam, penalty=penalty)
    assert (loyalty_of(table, tam), waiting(table)) == (score, [])
    assert table.ask(retainer, tam).arrears == gp(20)


def test_arrears_outlast_the_service_and_are_paid_as_far_as_the_purse_goes(table):
    ana = employer(table, 10)
    tam = hire(table, ana, wage=10)
    table.days(7)
    table.do(leaving.let_go, tam)
    table.days(7)
    (debt,) = table.ask(wages.back_wages)
    with pytest.raises(Refusal, match="no money"):
        table.do(wages.pay_arrears, debt.employment_id)
    table.do(receive, ana, gp(4), recovered=True)
    table.do(wages.pay_arrears, debt.employment_id)
    assert [debt.words for debt in table.ask(wages.back_wages)] == ["Ana owes Tam 6 gp"]
    table.do(wages.write_off_arrears, debt.employment_id)
    assert (table.ask(wages.back_wages), table.xp(ana)) == ([], 14)


def test_wages_pause_while_the_employer_is_away_and_the_paid_days_keep(table):
    ana = employer(table, 100)
    tam = hire(table, ana, wage=2)
    table.days(3)
    table.do(set_status, ana, Status.AWAY)
    table.days(30)
    assert table.sheet(tam).status is Status.AWAY
    table.do(set_status, ana, Status.IN_TOWN)
    table.days(3)
    assert (table.purse(ana), table.sheet(tam).status) == ((98, 0), Status.IN_TOWN)
    table.days(1)
    assert table.purse(ana) == (96, 0)


def test_a_new_wage_starts_at_the_next_pay_day(table):
    ana = employer(table, 100)
    tam, spy = hire(table, ana, wage=2), hire(table, ana, "Nob")
    table.do(wages.set_terms, tam, Terms(wage=gp(5)))
    table.do(wages.set_terms, spy, Terms(wage=gp(50), per=PayPeriod.MISSION))
    table.days(6)
    assert table.purse(ana) == (48, 0)
    table.days(1)
    assert table.purse(ana) == (43, 0)


def test_a_retainer_pays_no_upkeep_unless_the_employer_keeps_them(table):
    ana = employer(table, 100)
    tam = hire(table, ana)
    table.days(7)
    table.do(wages.set_keep, tam, Living.STANDARD)
    table.days(7)
    table.do(wages.set_keep, tam, None)
    table.days(7)
    assert (table.purse(ana), table.xp(ana)) == ((95, 0), 5)
