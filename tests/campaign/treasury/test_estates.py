import pytest

from companion.campaign.core import due
from companion.campaign.corrections.fates import correct_death, correct_estate
from companion.campaign.corrections.hoards import HoardAsEntered, correct_hoard
from companion.campaign.holy_water import vials
from companion.campaign.journal import sessions
from companion.campaign.monsters import captives
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.party.people import Recruit
from companion.campaign.party.whereabouts import die
from companion.campaign.research import grimoires, opening
from companion.campaign.research.projects import pool_of
from companion.campaign.retainers.employment import employment_of
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.loyalty import true_morale
from companion.campaign.treasury import (
    debts,
    deposits,
    graves,
    item_care,
    items,
    purses,
    undertakings,
)
from companion.campaign.treasury.estates import raise_dead, settle_estate
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.sales import sell_item
from companion.campaign.treasury.shares import Share
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal, RuleBroken
from companion.rules.holy_water.rituals import Nature
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.experience import BANKING, GOAL, STRONGHOLD
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import OUTSIDE, PARTY
from companion.store.party import Role
from tests.table import gp


@pytest.fixture
def ana(table):
    return table.character("Ana", recovered=1_000, ordinary=100, player="Kim")


@pytest.fixture
def ben(table):
    return table.character("Ben")


def hire(table, name, employer, loyalty=15):
    terms = Terms("porter", gp(1))
    return table.do(take_on, Recruit(name), employer, terms, loyalty=loyalty, paid_up=True)


def service(table, retainer):
    """Whom they serve, and how loyally."""

    def look(reader):
        one = employment_of(reader, retainer)
        return one and (one.employer_id, true_morale(reader, one).score.value)

    return table.ask(look)


def waiting(table):
    return [one.words for one in table.ask(due.waiting)]


def test_money_keeps_its_kind_less_tax_and_earns_only_when_the_heir_spends_it(table, ana, ben):
    table.do(die, ana, "a pit")
    assert waiting(table) == ["Ana's estate is to be settled"]
    table.do(settle_estate, ana, ben, 10)
    assert (table.purse(ana), table.purse(ben), table.xp(ben)) == ((0, 0), (900, 90), 0)
    assert table.chronicle()[-1] == "Ben inherits 990 gp from Ana, after 110 gp in tax"
    table.do(purses.spend, ben, gp(990))
    assert (table.xp(ana), table.xp(ben), waiting(table)) == (0, 900, [])


def test_the_dead_earn_nothing(table, ana):
    table.do(die, ana)
    with pytest.raises(RuleBroken, match="Ana is dead"):
        table.do(purses.spend, ana, gp(100), "a tomb")
    table.do(purses.spend, ana, gp(100), "a tomb", allow=True)
    assert table.xp(ana) == 0


def test_an_estate_is_not_spending_in_the_summary(table, ana, ben):
    table.session(ana, ben, during=[lambda tx: die(tx, ana)])
    table.do(settle_estate, ana, ben, 10)
    assert "1,100 gp" not in to_markdown(table.ask(summary))


def test_an_heir_who_diverts_a_deposit_owes_the_xp(table, ana, ben):
    table.do(spend_on, Outlay(ana, BANKING, gp(1_000), "a ship"))
    table.do(die, ana)
    table.do(settle_estate, ana, ben, 10)
    table.do(deposits.divert, ben, "a ship", gp(900))
    assert table.sheet(ben).xp_debt == 900 * 10_000


@pytest.mark.parametrize(("heir", "fund", "kept"), [(PARTY, (1_000, 100), 1), (None, (0, 0), 0)])
def test_with_no_heir_it_goes_to_the_fund_or_is_lost(table, ana, heir, fund, kept):
    table.do(items.add_item, "Sword", ana)
    table.do(die, ana)
    table.do(settle_estate, ana, heir)
    assert (table.purse(PARTY), len(table.ask(items.owned_by, PARTY))) == (fund, kept)


def test_grimoires_and_vials_pass_as_they_are_but_the_pool_is_the_casters_own(table, ben):
    mage = table.character("Quillon", "magic-user")
    table.do(opening.enter_pool, mage, gp(500))
    table.do(grimoires.add_grimoire, "Sleep", 1, mage)
    table.do(vials.enter_vials, mage, 3, vials.Contents(Nature.CURSED))
    table.do(item_care.keep_item, table.do(lambda tx: items.add_item(tx, "Rope", ben).id), mage)
    truth = table.ask(vials.vial_lots)[0].truth
    table.do(die, mage)
    table.do(settle_estate, mage, ben)
    assert table.ask(grimoires.all_grimoires)[0].holder == "Ben"
    assert [(lot.owner_id, lot.truth) for lot in table.ask(vials.vial_lots)] == [(ben, truth)]
    assert table.ask(items.item_views, "holder_id = ?", mage) == []
    assert table.ask(lambda reader: reader.balance(pool_of(mage))) == gp(500)


def test_debts_pass_to_the_heir_and_those_between_the_two_end(table, ana, ben):
    table.do(debts.add_debt, ana, OUTSIDE, gp(50), outsider="Tansy")
    table.do(debts.add_debt, ben, ana, gp(20))
    table.do(die, ana)
    table.do(settle_estate, ana, ben)
    assert [one.words for one in table.ask(debts.debt_views)] == ["Ben owes 50 gp to Tansy"]


def test_a_retainer_who_inherits_becomes_the_players_character_and_keeps_the_rest(table, ana):
    tam, wat = hire(table, "Tam", ana), hire(table, "Wat", ana)
    table.do(die, ana)
    table.do(settle_estate, ana, tam)
    heir = table.sheet(tam)
    assert (heir.role, heir.player, service(table, wat)[0]) == (Role.CHARACTER, "Kim", tam)


def test_a_late_share_follows_the_estate_from_heir_to_heir(table, ana, ben):
    cy = table.character("Cy")
    table.do(split_hoard, "", [Find("idol", None)], [Share(ana)])
    for dead, heir in ((ana, ben), (ben, cy)):
        table.do(die, dead)
        table.do(settle_estate, dead, heir, 50)
    table.do(sell_item, table.ask(items.item_views)[0].id, gp(400))
    assert (table.purse(ana), table.purse(ben), table.purse(cy)) == ((0, 0), (0, 0), (350, 25))


def test_the_heir_owes_what_a_corrected_hoard_takes_from_the_dead(table, ben):
    ana = table.character("Ana")
    table.do(split_hoard, "", [Find("gold", gp(1_000))], [Share(ana)])
    table.do(die, ana)
    table.do(settle_estate, ana, ben)
    right = HoardAsEntered("", [Find("gold", gp(100))], [Share(ana)])
    table.do(correct_hoard, table.latest("hoard_split").id, right)
    table.do(debts.repay, table.ask(debts.debt_views, ben)[0].id, gp(900))
    assert (table.purse(ben), table.xp(ben), table.ask(debts.debt_views)) == ((100, 0), 0, [])


def test_a_death_with_a_second_party_can_be_settled_before_its_day(table, ana, ben):
    table.session(ana, during=[lambda tx: die(tx, ana)], days_out=9, second_party=True)
    table.do(settle_estate, ana, ben)
    assert table.ask(graves.grave, ana).state == "Left to Ben"


def test_raising_is_spending_and_may_cost_constitution(table, ana, ben):
    table.do(die, ana)
    with pytest.raises(Refusal, match="Constitution must be from 3"):
        table.do(raise_dead, ana, constitution_lost=8)
    table.do(raise_dead, ana, gp(500), ana, 1)
    raised = table.sheet(ana)
    assert (raised.status, raised.scores["con"], table.xp(ana)) == (Status.IN_TOWN, 9, 500)
    table.do(die, ana)
    assert (table.ask(graves.the_dead), len(waiting(table))) == ([ana], 1)


def test_a_raised_retainer_is_back_in_service(table, ana):
    tam = hire(table, "Tam", ana)
    table.do(die, tam)
    assert service(table, tam) is None
    table.do(raise_dead, tam, gp(100), ana)
    assert service(table, tam) == (ana, 15)


@pytest.mark.parametrize("heir", ["Ben", "Tam", PARTY, None])
def test_whoever_lived_after_all_gets_everything_back(table, ana, ben, heir):
    tam, wat = hire(table, "Tam", ana), hire(table, "Wat", ana, 7)
    table.do(items.add_item, "Sword", ana)
    table.do(spend_on, Outlay(ana, BANKING, gp(400), "a ship"))
    table.do(debts.add_debt, ana, OUTSIDE, gp(50), outsider="Tansy")
    table.do(debts.add_debt, ben, ana, gp(20))
    keep = table.do(undertakings.undertake, STRONGHOLD, ana, "Heron Keep")
    goal = table.do(undertakings.undertake, GOAL, ana, "A library")
    table.do(captives.take_captive, table.ask(find_monster, "Ogre").block, 2, ana)

    def affairs():
        queries = (items.item_views, deposits.savings, debts.debt_views, captives.captives)
        held = [table.ask(query) for query in queries]
        held += [table.ask(undertakings.progress, plan) for plan in (keep, goal)]
        people = [
            (one.role, one.status, one.purse) for one in map(table.sheet, (ana, ben, tam, wat))
        ]
        return *held, people, service(table, tam), service(table, wat), table.purse(PARTY)

    before = affairs()
    table.do(die, ana, "a pit")
    table.do(settle_estate, ana, table.named(heir) if heir else heir, 10)
    table.do(correct_death, table.latest("died").id, ana, "a deep pit")
    table.do(correct_death, table.latest("died").id, None)
    assert (affairs(), table.faults()) == (before, [])
    table.days(7)
    assert sum("wages" in words for words in table.chronicle()) == 2


def test_what_the_heir_has_spent_meanwhile_becomes_a_debt(table, ana, ben):
    table.do(die, ana)
    table.do(settle_estate, ana, ben)
    table.do(purses.spend, ben, gp(300))
    table.do(correct_death, table.latest("died").id, None)
    assert (table.purse(ana), table.purse(ben), table.xp(ben)) == ((1_000, 100), (0, 0), 300)
    assert [one.words for one in table.ask(debts.debt_views)] == ["Ben owes 300 gp"]


def test_the_wrong_one_was_marked_dead(table, ana, ben):
    first = table.session(ana, ben, during=[lambda tx: die(tx, ana)])
    table.session(ben)
    with pytest.raises(RuleBroken, match="played in session 2"):
        table.do(correct_death, table.latest("died").id, ben)
    table.do(correct_death, table.latest("died").id, ben, allow=True)
    assert (table.ask(sessions.fallen_in, first), table.ask(graves.the_dead)) == ([ben], [ben])


def test_an_estate_is_settled_anew_with_its_retainers(table, ana, ben):
    cy, tam = table.character("Cy"), hire(table, "Tam", ana)
    table.do(die, ana)
    table.do(settle_estate, ana, ben)
    table.do(correct_estate, table.latest("estate_settled").id, cy, 50)
    assert (table.purse(ben), table.purse(cy), service(table, tam)[0]) == ((0, 0), (500, 50), cy)
    table.do(raise_dead, ana)
    with pytest.raises(Refusal, match="raised since"):
        table.do(correct_estate, table.latest("estate_settled").id, ben, 0)
