"""The last hundredth, the last coin and the exact roll: where a slip of one would hide."""

from decimal import Decimal

import pytest

from companion.campaign.corrections.slips import strike_out
from companion.campaign.holy_water import schedule, shrines
from companion.campaign.party import experience, whereabouts
from companion.campaign.party.people import Recruit
from companion.campaign.research import attempts, funding, opening, projects
from companion.campaign.retainers import advertising, applicants, employment, hiring, wages
from companion.campaign.treasury import debts, deposits, estates, items, purses, recurring
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.shares import Share
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.money import GP, XP
from companion.rules.core.rulebook import Rulebook
from companion.rules.holy_water.rituals import Rite
from companion.rules.research.steps import souls_needed
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.experience import OUTLETS, XP_EARNED, xp_for
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import OUTSIDE, PARTY, WORLD, Account, AccountKind, transfer
from companion.store.retainers import AdvertisedWeek
from tests.table import gp


def multiply(table, outlet, by):
    rows = [r | {"xp_multiplier": by} if r["key"] == outlet else r for r in OUTLETS.standard()]
    table.rule(OUTLETS, rows)


def post(table, *moves):
    table.do(lambda tx: tx.log(purses.Spent(""), moves=moves))


def exact_xp(table, person_id):
    return table.sheet(person_id).standing.xp


@pytest.mark.parametrize("kind", ["RECOVERED", "ORDINARY", "DEPOSIT", "POOL"])
def test_no_account_of_money_is_overdrawn_by_a_hundredth(table, kind):
    account = Account(table.character(), AccountKind[kind])
    post(table, *transfer(WORLD, account, 5))
    with pytest.raises(Refusal, match="does not have that much money"):
        post(table, *transfer(account, WORLD, 6))
    post(table, *transfer(account, WORLD, 5))


def test_no_debt_is_overpaid_by_a_hundredth(table):
    ana = table.character(ordinary=10)
    debt = table.do(debts.add_debt, ana, OUTSIDE, 5, outsider="The tanner")
    with pytest.raises(Refusal, match="The debt is"):
        table.do(debts.repay, debt, 6)
    with pytest.raises(Refusal, match="does not have that much"):
        post(table, *transfer(WORLD, Account(ana, AccountKind.DEBT, debt), 6))


def test_xp_is_rounded_down_to_the_ten_thousandth():
    assert xp_for(1, 5, Decimal("1.5")) == 157


def test_a_purchase_from_the_fund_earns_at_its_outlets_rate(table):
    ana, bo = table.character("Ana"), table.character("Bo")
    multiply(table, "expenses", "2")
    table.do(purses.receive, PARTY, gp(100), recovered=True)
    table.do(purses.spend_from_fund, gp(100), "a cart", [ana, bo])
    assert (table.xp(ana), table.xp(bo)) == (100, 100)


def test_the_gold_to_the_next_level_counts_the_rate_of_expenses(table):
    ana = table.character()
    multiply(table, "expenses", "2")
    assert table.sheet(ana).standing.gold_to_next == gp(1_000)


def test_tax_on_an_estate_is_rounded_in_the_heirs_favour(table):
    dead, heir = table.character("Ana", recovered=0.19, ordinary=0.38), table.character("Bo")
    table.do(spend_on, Outlay(dead, "banking", 19, "a ship", ordinary_first=True))
    table.do(whereabouts.die, dead)
    table.do(estates.settle_estate, dead, heir, 10)
    assert table.purse(heir) == (0.18, 0.18)
    assert [saved.amount for saved in table.ask(deposits.savings, heir)] == [18]


def test_the_last_coins_pay_for_upkeep_rent_wages_and_advertising(table):
    lodger, tenant = table.character("Ana", ordinary=5), table.character("Bo", ordinary=7)
    master, caller = table.character("Cy", ordinary=14), table.character("Di", ordinary=25)
    table.do(recurring.add_recurring, tenant, "rent", gp(7), 28, 0)
    table.do(hiring.take_on, Recruit("Tam"), master, Terms("porter", gp(14)))
    table.do(advertising.advertise, caller, gp(10))
    table.days(7)
    assert table.sheet(lodger).living_paid == "standard"
    assert table.purse(caller) == (0, 0)
    kinds = [line.event.kind for line in table.lines()]
    assert [kinds.count(kind) for kind in ("recurring_paid", "wages_paid", "advertised")] == [
        1,
        1,
        2,
    ]


def test_back_wages_are_paid_as_far_as_the_purse_goes(table):
    master = table.character()
    tam = table.do(hiring.take_on, Recruit("Tam"), master, Terms("porter", gp(9)), allow=True)
    table.do(purses.receive, master, gp(4))
    table.do(wages.pay_arrears, table.ask(lambda reader: employment.in_service(reader, tam).id))
    assert [owed.amount for owed in table.ask(wages.back_wages)] == [gp(5)]


def test_xp_that_is_taken_away_leaves_an_xp_debt_alone(table):
    ana = table.character(recovered=100)
    table.do(spend_on, Outlay(ana, "banking", gp(100), "a ship"))
    table.do(deposits.divert, ana, "a ship", gp(40))
    table.do(experience.award_xp, ana, -10 * XP, "a curse")
    assert (table.xp(ana), table.sheet(ana).xp_debt) == (90, 40 * XP)


def test_diverting_all_of_a_deposit_bit_by_bit_owes_no_less_than_it_earned(table):
    ana = table.character(recovered=0.02, str=13)
    multiply(table, "banking", "1.5")
    table.do(spend_on, Outlay(ana, "banking", 2, "a ship"))
    table.do(deposits.divert, ana, "a ship", 1)
    assert (exact_xp(table, ana), table.sheet(ana).xp_debt) == (315, 158)


def test_buying_from_a_deposit_takes_the_money_that_has_earned_first(table):
    ana = table.character(recovered=60, ordinary=40)
    table.do(spend_on, Outlay(ana, "banking", gp(100), "a ship"))
    table.do(deposits.spend_deposit, ana, "a ship", gp(60))
    assert [(saved.ordinary, saved.xp) for saved in table.ask(deposits.savings)] == [(gp(40), 0)]


def test_on_recovery_a_gift_or_the_deads_share_stays_recovered(table):
    ana, bo, dead = table.character("Ana", recovered=50), *map(table.character, ("Bo", "Cy"))
    table.rule(XP_EARNED, "recovery")
    table.do(whereabouts.die, dead)
    table.do(purses.give, ana, bo, gp(50))
    table.do(split_hoard, "", [Find("coins", gp(30))], [Share(dead)])
    assert (table.purse(bo), table.xp(bo)) == ((50, 0), 0)
    assert table.purse(dead) == (30, 0)


def test_on_recovery_an_item_earns_only_for_the_first_whom_it_reaches(table):
    ana, bo = table.character("Ana"), table.character("Bo")
    table.rule(XP_EARNED, "recovery")
    gem = table.do(lambda tx: items.add_item(tx, "Gem", value=gp(80), recovered=True).id)
    table.do(items.give_item, gem, ana)
    table.do(items.give_item, gem, bo)
    assert (table.xp(ana), table.xp(bo)) == (80, 0)


def test_parting_a_lot_keeps_its_whole_value(table):
    ana = table.character()
    gems = table.do(lambda tx: items.add_item(tx, "Gem", quantity=3, value=100).id)
    table.do(items.give_item, gems, ana, 1)
    assert sorted(item.value for item in table.ask(items.item_views)) == [33, 67]


def test_a_correction_that_leaves_one_hundredth_short_books_that_debt(table):
    ana = table.character()
    table.do(purses.receive, ana, 10)
    table.do(purses.spend, ana, 1)
    table.do(strike_out, table.latest("received").id)
    assert [debt.left for debt in table.ask(debts.debt_views)] == [1]


@pytest.mark.parametrize(
    ("change", "fault"),
    [("amount = amount + 1", "does not sum to zero"), ("balance = balance + 1", "is wrong")],
)
def test_check_finds_an_entry_that_is_out_by_a_hundredth(table, change, fault):
    ana = table.character(ordinary=5)
    table.campaign.file.db.execute(f"UPDATE entry SET {change} WHERE owner = ?", (ana,))
    assert fault in table.faults()[0]


@pytest.mark.parametrize(("rolled", "comes"), [(15, True), (16, False)])
def test_an_advertisement_is_answered_on_its_very_percentage(table, rolled, comes):
    table.do(advertising.advertise, table.character(ordinary=200), gp(100), weeks=1)
    table.days(7)
    week = table.ask(lambda reader: reader.rows(AdvertisedWeek)[0].id)
    assert (table.do(advertising.roll_week, week, rolled) is not None) == comes


def test_the_same_offer_is_not_a_better_one(table):
    ana = table.character()
    offer = applicants.JobOffer(ana, Terms("porter"))
    tam = table.do(applicants.add_applicant, Recruit("Tam"), ana, offer.terms)
    table.do(applicants.make_offer, tam, offer, 7)
    with pytest.raises(RuleBroken, match="better offer"):
        table.do(applicants.make_offer, tam, offer, 12)


@pytest.mark.parametrize(("rolled", "won"), [(20, True), (21, False)])
def test_the_whole_pool_buys_a_step_that_succeeds_on_its_very_chance(table, rolled, won):
    mage = table.character("Vesna", "magic-user")
    table.do(opening.enter_pool, mage, gp(2_000))
    project = table.do(projects.open_project, mage, "Candle Tongue", 1)
    table.do(funding.fund_from_pool, project, gp(2_000))
    table.do(attempts.begin_attempt, project)
    table.days(7)
    assert (table.do(attempts.roll_attempt, project, rolled) is not None) == won


def test_part_of_a_victims_worth_takes_a_whole_victim():
    assert souls_needed(2_500 * GP, Rulebook()) == 3


def test_the_last_coins_pay_for_a_planned_ritual(table):
    cleric = table.character("Odo", "cleric", ordinary=8)
    shrine = table.do(shrines.found_shrine, shrines.ShrineDesign("The Tarn"))
    table.do(
        schedule.schedule_rituals, shrine, cleric, [[Rite.LAND]], cost=gp(3), rolls_itself=True
    )
    table.days(1)
    assert table.purse(cleric) == (0, 0)
