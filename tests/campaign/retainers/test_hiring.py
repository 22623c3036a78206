from fractions import Fraction

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.party.people import Recruit
from companion.campaign.retainers import advertising, applicants
from companion.campaign.retainers.applicants import JobOffer
from companion.campaign.retainers.employment import places
from companion.campaign.retainers.households import households
from companion.campaign.retainers.roster import retainer
from companion.campaign.treasury import opening
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.calendar import DAY
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.upkeep import Living
from companion.store.treasury.items import Item
from tests.hirelings import hire, loyalty_of, waiting
from tests.table import gp

PORTER = Terms("porter", gp(1))


@pytest.fixture
def ana(table):
    """Charisma 13 is worth +1."""
    return table.character("Ana", cha=13, recovered=1_000, living=Living.SQUALID)


def house(table):
    return table.ask(households)[0]


def offer(table, employer, dice, sway=0, loyalty=10):
    (applicant,) = house(table).applicants
    terms = JobOffer(employer, PORTER, sway)
    return table.do(applicants.make_offer, applicant.id, terms, dice, loyalty)


def test_an_applicant_brings_a_name_scores_kit_and_quirk_into_service(table, ana):
    table.do(applicants.roll_applicant, ana, "Sellsword")
    (applicant,) = house(table).applicants
    hired = offer(table, ana, 8)
    who = table.sheet(hired)
    assert (who.name, who.scores, who.notes) == (applicant.name, applicant.scores, applicant.quirk)
    assert (who.standing.character_class.key, who.armour_class) == ("fighter", 4)
    kit = table.ask(lambda reader: [item.name for item in reader.rows(Item, "owner_id = ?", hired)])
    assert kit == ["Sword", "Chain mail", "Shield"]
    assert (loyalty_of(table, hired), table.purse(ana), table.xp(ana)) == (11, (999, 0), 1)
    assert house(table).applicants == []


def test_every_kind_that_is_offered_can_be_hired(table):
    ana = table.character(ordinary=1_000_000)

    def hire_them_all(tx):
        for kind in applicants.kinds_wanted(tx):
            applicant = applicants.roll_applicant(tx, ana, kind)
            applicants.just_hire(tx, applicant, JobOffer(ana, PORTER))

    table.do(hire_them_all, allow=True)
    assert table.ask(places, ana).taken == len(table.ask(applicants.kinds_wanted))
    assert table.faults() == []


def test_enthusiasm_is_worth_three_and_players_do_not_learn_of_it(table, ana):
    table.do(applicants.roll_applicant, ana)
    assert loyalty_of(table, offer(table, ana, 9, sway=2)) == 14
    assert "enthusias" in "".join(table.chronicle())
    assert "enthusias" not in "".join(table.chronicle(Audience.PLAYERS))


@pytest.mark.parametrize(("hit_dice", "words"), [("", "storms off"), ("2", "attacks")])
def test_on_a_two_a_person_storms_off_and_a_monster_attacks(table, ana, hit_dice, words):
    table.do(applicants.add_applicant, Recruit("Grub", hit_dice=hit_dice), ana, PORTER)
    assert offer(table, ana, 2, sway=-2) is None
    assert table.chronicle()[-1] == f"Grub {words} on hearing Ana's offer"
    assert (house(table).applicants, table.purse(ana)) == ([], (1_000, 0))


def test_only_a_better_offer_rolls_an_uncertain_result_again(table, ana):
    table.do(applicants.roll_applicant, ana)
    assert offer(table, ana, 7) is None
    with pytest.raises(RuleBroken, match="Only a better offer"):
        offer(table, ana, 12)
    with pytest.raises(RuleBroken, match="at most 2"):
        offer(table, ana, 12, sway=3)
    assert table.ask(retainer, offer(table, ana, 7, sway=1)).employer == "Ana"


def test_a_sergeant_takes_one_place_and_the_troops_none(table):
    ben = table.character("Ben", cha=5)
    hire(table, ben, "Gorse", troops=30)
    assert table.ask(places, ben).left == 1
    hire(table, ben)
    with pytest.raises(RuleBroken, match="Charisma allows 2 retainers"):
        hire(table, ben, "Nob")
    hire(table, ben, "Nob", allow=True)
    assert table.ask(places, ben) == (3, 2)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"wage": 1_001}, "paid in advance"),
        ({"wage": -1}, "amount"),
        ({"troops": 10_000}, "up to 9,999"),
        ({"share": Fraction(-1)}, "A share is"),
        ({"loyalty": 99}, "known score"),
        ({"name": " "}, "name"),
    ],
)
def test_a_refused_hiring_changes_nothing(table, ana, terms, why):
    before = table.rows()
    with pytest.raises(Refusal, match=why):
        hire(table, ana, **terms)
    assert table.rows() == before


def test_a_retainer_cannot_employ(table, ana):
    with pytest.raises(Refusal, match="only a character"):
        hire(table, hire(table, ana), "Nob")


def test_each_paid_week_waits_to_be_rolled_and_dates_from_its_end(table, ana):
    table.do(advertising.advertise, ana, gp(150), "sage", weeks=2)
    assert (table.xp(ana), waiting(table)) == (150, [])
    table.days(30)
    first, second = house(table).weeks
    assert (house(table).notices, len(waiting(table))) == ([], 2)
    assert table.purse(ana) == (699.5, 0)
    assert table.do(advertising.roll_week, first.id, 24) is None
    table.do(advertising.roll_week, second.id, 23)
    assert [one.terms.job for one in house(table).applicants] == ["sage"]
    assert table.lines()[-1].at == second.ends == 14 * DAY


def test_a_typed_double_zero_is_a_hundred(table, ana):
    table.do(advertising.advertise, ana, gp(600), weeks=1)
    table.days(7)
    assert table.do(advertising.roll_week, house(table).weeks[0].id, 0) is None


def test_advertising_lapses_with_the_money(table, ana):
    table.do(advertising.advertise, ana, gp(600))
    table.days(21)
    assert "Ana can no longer afford to advertise for help" in table.chronicle()
    assert (len(house(table).weeks), house(table).notices) == (1, [])


@pytest.mark.parametrize("gold", [0.99, 600.01])
def test_advertising_costs_1_to_600(table, ana, gold):
    with pytest.raises(RuleBroken, match="1 gp to 600 gp"):
        table.do(advertising.advertise, ana, gp(gold))


def test_one_advertisement_at_a_time_even_once_it_is_stopped(table, ana):
    table.do(advertising.advertise, ana, gp(10))
    table.do(advertising.stop_advertising, house(table).notices[0].id)
    with pytest.raises(RuleBroken, match="One advertisement"):
        table.do(advertising.advertise, ana, gp(10))
    table.days(7)
    table.do(spend_on, Outlay(ana, "advertising", gp(10), "for an armorer"))
    assert [week.wanted for week in house(table).weeks] == ["", "armorer"]


def test_resetting_the_date_brings_nothing_nearer(table, ana):
    tam = hire(table, ana, wage=1)
    table.do(advertising.advertise, ana, gp(10))
    table.do(opening.set_today, 100 * DAY)
    one = table.ask(retainer, tam)
    assert (one.began, one.wage_due, waiting(table)) == (100 * DAY, 107 * DAY, [])
