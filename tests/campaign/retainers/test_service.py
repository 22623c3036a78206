from fractions import Fraction

import pytest

from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.campaign.party.whereabouts import die
from companion.campaign.retainers import leaving, loyalty, training, wages
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.roster import retainer
from companion.campaign.treasury.estates import raise_dead, settle_estate
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.refusal import Refusal, RuleBroken
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import TRAINING_XP, Terms
from companion.store.party import Role
from tests.hirelings import hire, loyalty_of, waiting
from tests.table import gp


@pytest.fixture
def ana(table):
    return table.character("Ana", recovered=1_000)


@pytest.fixture
def tam(table, ana):
    return hire(table, ana, wage=2, class_key="fighter")


def test_a_rehired_retainer_is_the_same_person(table, ana, tam):
    table.do(training.train, tam, gp(300))
    table.do(loyalty.treat, tam, 2, "a ring", gp(50))
    table.do(loyalty.set_adventures, tam, 5)
    table.do(leaving.let_go, tam)
    assert table.ask(sessions.followers) == []
    assert table.do(take_on, tam, ana, Terms("guide")) == tam
    assert [who.id for who in table.ask(everyone, Role.RETAINER)] == [tam]
    assert (table.xp(tam), table.purse(tam), loyalty_of(table, tam)) == (300, (50, 0), 13)
    assert table.sheet(tam).status is Status.IN_TOWN
    assert {"Ana dismisses Tam", "Ana rehires Tam, guide, for no wage"} <= {*table.chronicle()}
    with pytest.raises(Refusal, match="already serves Ana"):
        table.do(take_on, tam, ana, Terms())


def test_handing_over_rolls_loyalty_anew_and_keeps_the_pay_day(table, ana, tam):
    ben = table.character("Ben", cha=16, ordinary=100)
    table.do(loyalty.treat, tam, -3, "left for dead")
    due = table.ask(retainer, tam).wage_due
    table.do(leaving.hand_over, tam, ben, 12)
    one = table.ask(retainer, tam)
    assert (one.employer, one.wage_due, loyalty_of(table, tam)) == ("Ben", due, 14)
    assert (table.purse(ben), len(table.ask(loyalty.loyalty_history, tam))) == ((0, 100), 3)


def test_a_promoted_retainer_keeps_everything_and_pays_their_own_way(table, ana):
    nob = hire(table, ana, "Nob", wage=2)
    table.do(training.give_class, nob, "thief")
    table.do(loyalty.treat, nob, 1, "", gp(20))
    table.do(leaving.promote, nob, "Dee")
    table.days(7)
    who = table.sheet(nob)
    assert (who.role, who.player, table.purse(nob)) == (Role.CHARACTER, "Dee", (15, 0))
    assert (table.purse(ana), table.faults()) == ((973, 0), [])


@pytest.mark.parametrize(
    ("earner", "xp"), [("retainer", (100, 2)), ("payer", (0, 102)), ("both", (100, 102))]
)
def test_who_earns_from_training(table, ana, tam, earner, xp):
    table.rule(TRAINING_XP, earner)
    table.do(training.train, tam, gp(100))
    assert ((table.xp(tam), table.xp(ana)), table.purse(ana)) == (xp, (898, 0))


def test_training_someone_with_no_class_would_waste_the_xp(table, ana):
    with pytest.raises(RuleBroken, match="no class"):
        table.do(training.train, hire(table, ana), gp(100))


def test_a_downtime_line_finds_the_pupil_by_name_or_job(table, ana, tam):
    table.do(spend_on, Outlay(ana, "training", gp(1)))
    gorse = hire(table, ana, "Gorse", class_key="fighter", job="sergeant")
    for purpose in ("go", "sword drill for Gorse", "Sergeant"):
        table.do(spend_on, Outlay(ana, "training", gp(10), purpose))
    assert (table.xp(tam), table.xp(gorse)) == (1, 30)
    for purpose, why in (("", "Tam or Gorse"), ("Zed", "No retainer is called")):
        with pytest.raises(Refusal, match=why):
            table.do(spend_on, Outlay(ana, "training", gp(10), purpose))


def test_retainers_go_along_unless_left_behind(table, ana, tam):
    gorse = hire(table, ana, "Gorse", share=Fraction(1, 2))
    smith = hire(table, ana, "Smith", comes_along=False)
    assert [(f.id, f.share) for f in table.ask(sessions.followers)] == [(tam, 0), (gorse, 0.5)]
    table.session(ana, gorse, came_back=False)
    statuses = [table.sheet(who).status for who in (tam, gorse, smith)]
    assert statuses == [Status.IN_TOWN, Status.ADVENTURING, Status.IN_TOWN]


def test_death_ends_service_and_raising_resumes_it(table, ana, tam):
    table.do(die, tam)
    table.days(14)
    assert (table.ask(retainer, tam).ending, table.purse(ana)) == ("died", (988, 0))
    table.do(raise_dead, tam)
    table.days(7)
    assert (loyalty_of(table, tam), table.purse(ana), table.faults()) == (10, (981, 0), [])


def test_an_heir_takes_the_longest_serving_as_far_as_charisma_allows(table, ana, tam):
    nob, ben = hire(table, ana, "Nob"), table.character("Ben", cha=3)
    table.do(die, ana)
    assert "Tam has no master, with Ana dead" in waiting(table)
    table.do(settle_estate, ana, ben)
    assert (table.ask(retainer, tam).employer, table.ask(retainer, nob).ending) == (
        "Ben",
        "released",
    )


def test_a_retainer_who_inherits_becomes_a_character_and_takes_on_the_wages_owed(table):
    ana = table.character("Ana", ordinary=5, player="Dee")
    tam, nob = hire(table, ana), hire(table, ana, "Nob", wage=5)
    table.days(7)
    table.do(die, ana)
    table.do(settle_estate, ana, tam)
    assert (table.sheet(tam).role, table.sheet(tam).player) == (Role.CHARACTER, "Dee")
    assert [debt.words for debt in table.ask(wages.back_wages)] == ["Tam owes Nob 5 gp"]
    assert (table.ask(retainer, nob).employer, table.faults()) == ("Tam", [])


def test_check_notices_a_pay_day_that_was_passed_over(table, tam):
    table.do(lambda tx: tx._db.execute("UPDATE employment SET wage_due = 0"))
    assert table.faults() == ["Tam has a pay day that the clock passed over."]
