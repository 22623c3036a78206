import pytest

from companion.campaign.core import due
from companion.campaign.core.reader import Audience
from companion.campaign.journal import reminders
from companion.campaign.party.whereabouts import die, set_status
from companion.campaign.treasury import debts, purses, recurring
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, WEEK
from companion.rules.party.whereabouts import Status
from companion.store.core.ledger import OUTSIDE, PARTY
from tests.table import gp


@pytest.fixture
def ana(table):
    """Away, so that she pays no upkeep."""
    ana = table.character("Ana", recovered=100)
    table.do(set_status, ana, Status.AWAY)
    return ana


def owed(table):
    return [one.words for one in table.ask(debts.debt_views)]


def waiting(table, audience=Audience.REFEREE):
    return [one.words for one in table.ask(due.waiting, audience=audience)]


def test_a_loan_is_ordinary_money_and_repaying_it_is_spending(table, ana):
    debt = table.do(debts.add_debt, ana, OUTSIDE, gp(80), outsider="Tansy", due=WEEK, lent=True)
    assert (table.purse(ana), table.xp(ana), waiting(table)) == ((100, 80), 0, [])
    table.days(7)
    table.do(debts.repay, debt, gp(30))
    assert (table.xp(ana), waiting(table)) == (30, ["Ana owes 50 gp to Tansy"])
    with pytest.raises(Refusal, match="The debt is 50 gp, not 51 gp"):
        table.do(debts.repay, debt, gp(51))
    table.do(debts.write_off, debt, gp(50))
    assert (table.purse(ana), waiting(table), table.faults()) == ((70, 80), [], [])


def test_a_loan_within_the_party_keeps_its_kind_and_earns_nothing(table, ana):
    ben = table.character("Ben")
    debt = table.do(debts.add_debt, ben, ana, gp(60), lent=True)
    assert (table.purse(ben), owed(table)) == ((60, 0), ["Ben owes 60 gp to Ana"])
    table.do(debts.repay, debt, gp(60))
    assert (table.purse(ana), table.xp(ana), table.xp(ben)) == ((100, 0), 0, 0)


def test_money_lent_to_an_outsider_earns_once(table, ana):
    debt = table.do(debts.add_debt, OUTSIDE, ana, gp(100), outsider="The baron", lent=True)
    table.do(debts.repay, debt, gp(100))
    assert (table.purse(ana), table.xp(ana), table.faults()) == ((0, 100), 100, [])


def test_what_the_fund_repays_is_shared_by_those_in_play(table, ana):
    ben, cy = table.character("Ben"), table.character("Cy")
    table.do(purses.receive, PARTY, gp(40), recovered=True)
    table.do(
        debts.repay, table.do(debts.add_debt, PARTY, OUTSIDE, gp(40), outsider="Tansy"), gp(40)
    )
    assert [table.xp(one) for one in (ana, ben, cy)] == [0, 20, 20]


def test_a_recurring_payment_runs_its_course_and_what_cannot_be_met_is_one_debt(table, ana):
    table.do(recurring.add_recurring, ana, "rent", gp(40), 7, 0, times=4)
    table.days(10)
    table.reopen()
    table.days(60)
    assert (table.purse(ana), table.xp(ana), owed(table)) == ((20, 0), 80, ["Ana owes 80 gp"])
    assert table.ask(recurring.recurring_views) == []


def test_an_income_is_ordinary_money_and_pauses_for_the_dead(table, ana):
    pension = table.do(recurring.add_recurring, ana, "a pension", gp(3), 7, DAY, income=True)
    table.days(8)
    table.do(die, ana)
    table.days(14)
    assert table.purse(ana) == (100, 6)
    table.do(recurring.stop_recurring, pension)
    assert table.ask(recurring.recurring_views) == []


def test_a_reminder_waits_from_its_day_until_it_has_happened(table):
    house = table.do(reminders.set_reminder, "The house is ready", 7 * WEEK)
    table.do(reminders.set_reminder, "The rivals strike", WEEK, secret=True)
    table.days(48)
    assert (waiting(table), waiting(table, Audience.PLAYERS)) == (["The rivals strike"], [])
    table.days(1)
    assert waiting(table, Audience.PLAYERS) == ["The house is ready"]
    table.do(reminders.come_to_pass, house)
    table.do(reminders.come_to_pass, table.ask(reminders.reminders)[0].id)
    assert (table.chronicle(Audience.PLAYERS), waiting(table)) == (["The house is ready"], [])
