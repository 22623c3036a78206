"""Where one subject's rule acts on another's books."""

import pytest

from companion.campaign.core.tx import When
from companion.campaign.corrections.spending import correct_spend
from companion.campaign.house_rules import changes
from companion.campaign.journal import backdating, sessions
from companion.campaign.monsters import captives
from companion.campaign.party.drain import drain
from companion.campaign.party.people import Recruit, take_class
from companion.campaign.party.whereabouts import die, set_status
from companion.campaign.research import attempts, grimoires
from companion.campaign.retainers import leaving, wages
from companion.campaign.retainers.employment import serving_at
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.roster import retainer
from companion.campaign.screen.fight import ending, wounds
from companion.campaign.treasury import graves, items, purses, undertakings
from companion.campaign.treasury.estates import raise_dead, settle_estate
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.campaign.treasury.sales import sell_item
from companion.campaign.treasury.shares import Share
from companion.refusal import RuleBroken
from companion.rules.core.calendar import DAY
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import RACES
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import PayPeriod, Terms
from companion.rules.treasury.experience import OUTLETS, STRONGHOLD, XP_EARNED
from companion.rules.treasury.hoards import Find
from companion.rules.treasury.upkeep import Living
from companion.store.core.ledger import PARTY
from companion.store.screen.fight import CombatantFate
from tests.fighting import ORC, foe, hero, state
from tests.hirelings import hire, waiting
from tests.study import WIN, Study
from tests.table import gp

OUTLET_KEYS = [outlet.key for outlet in Rulebook()[OUTLETS]]


def test_a_second_party_pays_wages_while_it_is_out_and_upkeep_from_its_return(table):
    ana = table.character("Ana", ordinary=100)
    tam = hire(table, ana, wage=2)
    table.do(wages.set_keep, tam, Living.STANDARD)
    table.session(ana, tam, days_out=10, second_party=True)
    table.days(10)
    assert (table.purse(ana)[1], table.sheet(tam).status) == (96, Status.IN_TOWN)
    table.days(1)
    assert table.purse(ana)[1] == 86


@pytest.mark.parametrize("second_party", [True, False])
def test_a_second_party_s_adventure_goes_on_from_where_it_broke_off(table, second_party):
    ana = table.character("Ana", ordinary=100)
    table.session(ana, days_out=5, came_back=False, second_party=True)
    table.session(ana, days_out=3, second_party=second_party)
    latest = table.ask(sessions.find_session)
    assert (latest.began, latest.ended) == (5 * DAY, 8 * DAY)
    today = table.ask(lambda reader: reader.now)
    assert all(one.last <= today for one in table.ask(backdating.periods) if not one.in_play)
    table.days(8 * second_party)
    assert (table.sheet(ana).status, table.purse(ana)[1]) == (Status.IN_TOWN, 100)


def test_an_employer_who_is_away_pays_nothing_for_a_retainer_lent_to_the_others(table):
    ana, bob = table.character("Ana", ordinary=100), table.character("Bob")
    tam = hire(table, ana, wage=2)
    table.do(wages.set_keep, tam, Living.STANDARD)
    table.session(bob, tam, days_out=2, days_in_town=20)
    assert (table.sheet(ana).status, table.purse(ana)[1]) == (Status.AWAY, 98)


def test_service_dates_from_the_day_that_it_is_booked_under(table):
    ana = table.character("Ana")
    table.days(10)

    def on_day(day, action):
        return table.campaign.perform(action, when=When(day * DAY, None)).value

    tam = on_day(2, lambda tx: take_on(tx, Recruit("Tam"), ana, Terms()))
    on_day(6, lambda tx: leaving.let_go(tx, tam))
    assert [day for day in range(11) if table.ask(serving_at, day * DAY)] == [2, 3, 4, 5, 6]


def spend_by(table, who, outlet, gold):
    purpose = "Tam" if outlet == "training" else "the Tor"
    table.do(spend_on, Outlay(who, outlet, gp(gold), purpose, typed_save=20))


@pytest.mark.parametrize("outlet", OUTLET_KEYS)
def test_on_recovery_only_money_that_was_already_held_earns_at_an_outlet(table, outlet):
    ana = table.character("Ana", recovered=40)
    tam = hire(table, ana, class_key="fighter")
    table.rule(XP_EARNED, "recovery")
    table.do(split_hoard, "", [Find("gold", gp(100), coins=True)], [Share(ana)])
    assert (table.xp(ana), table.purse(ana)) == (100, (40, 100))
    spend_by(table, ana, outlet, 140)
    assert table.xp(ana) + table.xp(tam) == 140


@pytest.mark.parametrize("outlet", OUTLET_KEYS)
def test_a_corrected_outlay_earns_what_the_right_one_would_have(new_table, outlet):
    """The slip was paid in ordinary money, and so has no rate of its own to go by."""

    def earned(slip):
        with new_table() as table:
            rows = table.campaign.rules.stored(OUTLETS)
            table.rule(
                OUTLETS, [r | {"xp_multiplier": "3"} if r["key"] == outlet else r for r in rows]
            )
            ana = table.character("Ana", ordinary=10)
            tam = hire(table, ana, class_key="fighter")
            if slip:
                spend_by(table, ana, outlet, 10)
                wrong = next(x for x in reversed(table.lines()) if x.context.money(ana) < 0)
            table.do(purses.receive, ana, gp(90), recovered=True)
            if slip:
                table.do(correct_spend, wrong.id, gp(100))
            else:
                spend_by(table, ana, outlet, 100)
            return table.xp(ana), table.xp(tam)

    assert earned(slip=True) == earned(slip=False)


def test_only_the_first_sale_of_a_grimoire_brings_recovered_money(table):
    ana = table.character("Ana")
    book = table.do(lambda tx: items.add_item(tx, "Black book", ana, recovered=True).id)
    grimoire = table.do(grimoires.identify_grimoire, book, "Sleep", 1)
    table.do(sell_item, book, gp(500))
    table.do(grimoires.regain_grimoire, grimoire)
    table.do(sell_item, book, gp(300))
    assert table.purse(ana) == (500, 300)


def test_research_waits_out_a_death(table):
    study = Study(table)
    study.fund(2_000)
    study.begin()
    table.days(3)
    table.do(die, study.caster)
    table.days(30)
    table.do(raise_dead, study.caster)
    assert study.bench.outlook.roll_in == 4
    table.days(4)
    assert table.do(attempts.roll_attempt, study.id, WIN)


def test_a_death_on_the_sheet_ends_their_part_in_the_fight(table):
    who, ysolde = hero(table)
    table.do(die, who, "a fall")
    assert state(table, ysolde).fate is CombatantFate.DEAD


@pytest.mark.parametrize("death", [die, drain])
def test_someone_raised_in_mid_fight_does_not_die_again_as_it_ends(table, death):
    who, ysolde = hero(table)
    foe(table)
    table.do(wounds.harm, ysolde, 20)
    table.do(death, who)
    table.do(raise_dead, who)
    table.do(ending.end_fight)
    assert (table.sheet(who).status, table.sheet(who).hit_points) == (Status.IN_TOWN, 1)


def test_someone_let_back_to_life_has_one_grave(table):
    ana = table.character("Ana")
    table.do(die, ana)
    table.do(set_status, ana, Status.IN_TOWN, allow=True)
    table.do(die, ana)
    assert table.ask(graves.the_dead) == [ana]


def test_a_copy_of_the_elf_has_two_classes_too(table):
    table.do(changes.copy_row, RACES, "elf", "Fey")
    table.do(take_class, table.character("Ana", race_key="fey"), "magic-user")
    with pytest.raises(RuleBroken, match="one class"):
        table.do(take_class, table.character("Bob"), "magic-user")


def test_a_raised_retainer_is_not_paid_twice_for_the_same_days(table):
    ana = table.character("Ana", ordinary=100, living=Living.SQUALID)
    tam = hire(table, ana, wage=30, per=PayPeriod.MOON)
    table.days(8)
    table.do(die, tam)
    table.days(2)
    table.do(raise_dead, tam)
    assert table.ask(retainer, tam).wage_due == 30 * DAY


def test_on_recovery_a_share_that_reaches_the_dead_still_earns_for_the_heir(table):
    ana, heir = table.character("Ana"), table.character("Bob")
    table.rule(XP_EARNED, "recovery")
    table.do(die, ana)
    finds = [Find("gold", gp(100), coins=True), Find("gem", gp(50), kept=True, taker=ana)]
    table.do(split_hoard, "", finds, [Share(ana)])
    table.do(settle_estate, ana, heir)
    table.do(sell_item, table.ask(items.owned_by, heir)[0].id, gp(50))
    table.do(purses.spend, heir, gp(150))
    assert (table.xp(ana), table.xp(heir)) == (0, 150)


def test_nothing_is_given_to_the_dead_unawares(table):
    ana, bob = table.character("Ana", ordinary=10), table.character("Bob")
    rope = table.do(lambda tx: items.add_item(tx, "Rope", ana).id)
    orc = table.do(captives.take_captive, ORC)
    table.do(die, bob)
    for gift in (
        lambda tx: purses.give(tx, ana, bob, gp(5)),
        lambda tx: items.give_item(tx, rope, bob),
        lambda tx: captives.hand_over(tx, orc, bob),
    ):
        with pytest.raises(RuleBroken, match="Bob is dead"):
            table.do(gift)


def test_a_stronghold_or_a_captive_is_an_estate_by_itself(table):
    ana, bob = table.character("Ana"), table.character("Bob")
    table.do(undertakings.undertake, STRONGHOLD, ana, "The Tor")
    table.do(captives.take_captive, ORC, 2, bob)
    for who, left in ((ana, "The Tor"), (bob, "Orc × 2")):
        table.do(die, who)
        assert table.ask(graves.grave, who).leaves == [left]
        assert waiting(table) == [f"{table.sheet(who).name}'s estate is to be settled"]
        table.do(settle_estate, who, PARTY)
        assert (table.ask(graves.grave, who).state, waiting(table)) == ("Left to the fund", [])
