import pytest

from companion.campaign.corrections.spending import correct_spend
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import deposits, instalments, purses, undertakings
from companion.campaign.treasury.estates import settle_estate
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.undertakings import progress, undertake
from companion.refusal import Refusal, RuleBroken
from companion.store.core.ledger import PARTY
from tests.table import gp


@pytest.fixture
def who(table):
    return table.character(recovered=5_000)


@pytest.fixture
def keep(table, who):
    keep = table.do(undertake, "stronghold", who, "Crow Crag", site="A crag")
    table.do(undertakings.add_work, keep, "Palisade", gp(1_500))
    table.do(undertakings.add_work, keep, "Wooden building", gp(500), 2)
    return keep


def test_payments_wait_for_a_site_but_not_for_clearing_or_name_level(table, who):
    keep = table.do(undertake, "stronghold", who, "Crow Crag")
    with pytest.raises(RuleBroken, match="once a site is found"):
        table.do(spend_on, Outlay(who, "stronghold", gp(100)))
    table.do(undertakings.amend, keep, site="A crag")
    table.do(spend_on, Outlay(who, "stronghold", gp(100)))
    assert (table.xp(who), table.ask(progress, keep).paid) == (100, gp(100))


@pytest.mark.parametrize(("calling", "level"), [("fighter", 9), ("cleric", 8), ("magic-user", 11)])
def test_name_level_is_advice(table, calling, level):
    young, old = table.character("A", calling), table.character("B", calling, xp=400_000)
    assert f"builds at level {level};" in table.ask(undertakings.early_to_build, young)
    assert table.ask(undertakings.early_to_build, old) == ""


def test_works_are_paid_for_in_order(table, who, keep):
    table.do(spend_on, Outlay(who, "stronghold", gp(1_800)))
    assert [work.paid for work in table.ask(progress, keep).works] == [gp(1_500), gp(300)]
    assert table.chronicle()[-1] == "Now paid for at Crow Crag: palisade"
    table.do(spend_on, Outlay(who, "stronghold", gp(700)))
    assert table.chronicle()[-1] == "Now paid for in full: Crow Crag"


def test_a_friend_or_the_fund_may_pay_and_earns(table, who, keep):
    friend = table.character("Wren", recovered=100)
    table.do(purses.receive, PARTY, gp(200), recovered=True)
    table.do(spend_on, Outlay(friend, "stronghold", gp(100), "Crow Crag"))
    table.do(instalments.pay_toward, keep, Outlay(PARTY, "stronghold", gp(200)), [who, friend])
    assert (table.xp(who), table.xp(friend), table.ask(progress, keep).paid) == (100, 200, gp(300))
    assert table.chronicle()[-1].startswith("The party fund puts 200 gp toward Crow Crag")


def test_only_a_deposit_that_names_it_may_pay_for_it(table, who, keep):
    for purpose in ("a stronghold", "a ship"):
        table.do(spend_on, Outlay(who, "banking", gp(500), purpose))
    for_it, for_a_ship = table.ask(deposits.savings)
    table.do(instalments.pay_from_deposit, keep, for_it, gp(500))
    assert (table.xp(who), table.ask(progress, keep).paid) == (1_000, gp(500))
    with pytest.raises(RuleBroken, match="must be withdrawn"):
        table.do(instalments.pay_from_deposit, keep, for_a_ship, gp(500))


def test_a_goal_keeps_a_running_total(table, who):
    goal = table.do(undertake, "goal", who, "a library", paid_before=gp(40))
    for purpose in ("", "Library"):
        table.do(spend_on, Outlay(who, "goal", gp(30), purpose))
    assert (table.ask(progress, goal).so_far, table.xp(who)) == ("100 gp so far", 60)
    table.do(spend_on, Outlay(who, "goal", gp(5), "a menagerie"))
    with pytest.raises(Refusal, match="which goal: a library or a menagerie"):
        table.do(spend_on, Outlay(who, "goal", gp(5)))


def test_a_corrected_payment_corrects_the_total(table, who, keep):
    table.do(spend_on, Outlay(who, "stronghold", gp(1_000)))
    table.do(correct_spend, table.lines()[-1].id, gp(100))
    assert (table.ask(progress, keep).paid, table.xp(who), table.faults()) == (gp(100), 100, [])


def test_an_heir_takes_the_stronghold_and_the_goal_ends(table, who, keep):
    heir, goal = table.character("Heir"), table.do(undertake, "goal", who, "a library")
    table.do(die, who, "a pit")
    table.do(settle_estate, who, heir)
    assert (table.ask(progress, keep).owner, table.ask(progress, goal).closed) == ("Heir", True)
