import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.corrections.attendance import correct_attendance
from companion.campaign.party import people
from companion.campaign.retainers import leaving, loyalty, morale
from companion.campaign.retainers.morale import Danger
from companion.campaign.retainers.roster import retainer
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal, RuleBroken
from companion.rules.retainers.loyalty import MORALE_SYSTEM, RECHECK
from tests.hirelings import hire, loyalty_of, waiting
from tests.table import gp

PLAYERS = Audience.PLAYERS


@pytest.fixture
def ana(table):
    return table.character("Ana", cha=13, recovered=100)


@pytest.fixture
def tam(table, ana):
    return hire(table, ana)


def test_a_modifier_acts_at_once_and_a_recheck_rolls_only_the_dice(table, tam):
    table.do(loyalty.treat, tam, -2, "flogged")
    assert loyalty_of(table, tam) == 8
    table.do(loyalty.recheck, tam, "the fire", 15)
    score = table.ask(retainer, tam).secrets.morale.score
    assert str(score) == "14 = 15 on 3d6, +1 Charisma, −2 flogged"
    table.do(loyalty.lift_treatment, 1)
    assert [line.words for line in table.ask(loyalty.loyalty_history, tam)] == [
        "Tam's loyalty is 16: −2 flogged is lifted",
        "Tam's loyalty is 14: re-checked, the fire",
        "Tam's loyalty is 8: −2 flogged",
        "Tam's loyalty is 10: entered by the referee",
    ]
    assert table.ask(loyalty.loyalty_history, tam, audience=PLAYERS) == []


def test_loyalty_follows_the_employers_charisma(table, ana, tam):
    table.do(people.set_score, ana, "cha", 18)
    assert loyalty_of(table, tam) == 13


def test_a_gift_keeps_its_kind_and_earns_nothing(table, ana, tam):
    table.do(loyalty.treat, tam, 1, "", gp(40))
    assert (table.purse(tam), table.xp(ana), loyalty_of(table, tam)) == ((40, 0), 0, 11)


@pytest.mark.parametrize("allow", [False, True])
def test_a_gift_that_cannot_be_afforded_is_refused_and_raises_no_loyalty(table, tam, allow):
    before = table.rows()
    with pytest.raises(Refusal, match="Ana"):
        table.do(loyalty.treat, tam, 2, "a ring", gp(100.01), allow=allow)
    assert (table.rows(), loyalty_of(table, tam)) == (before, 10)


@pytest.mark.parametrize(("amount", "reason"), [(0, "nothing"), (21, "too much"), (1, " ")])
def test_treatment_needs_an_amount_and_a_reason(table, tam, amount, reason):
    with pytest.raises(Refusal):
        table.do(loyalty.treat, tam, amount, reason)


def test_an_adventure_counts_once_and_only_for_those_who_went(table, ana, tam):
    nob = hire(table, ana, "Nob")
    table.do(loyalty.set_adventures, tam, 4)
    table.session(ana, tam, came_back=False)
    assert loyalty_of(table, tam) == 10
    session = table.session(ana, tam)
    assert (loyalty_of(table, tam), table.ask(retainer, nob).adventures) == (11, 0)
    table.do(correct_attendance, session, [ana, nob])
    assert (loyalty_of(table, tam), table.ask(retainer, nob).adventures) == (10, 1)


@pytest.mark.parametrize(
    ("policy", "still_out", "home"),
    [("event", 0, 0), ("adventure", 0, 1), ("session", 1, 1), ("never", 0, 0)],
)
def test_the_four_policies(table, ana, tam, policy, still_out, home):
    table.rule(RECHECK, policy)
    for came_back, rolls in ((False, still_out), (True, home)):
        before = loyalty_of(table, tam)
        table.session(ana, tam, came_back=came_back)
        assert waiting(table) == ["Roll Tam's loyalty again"] * rolls
        assert (waiting(table, PLAYERS), loyalty_of(table, tam)) == ([], before)
        if rolls:
            table.do(morale.roll_waiting, tam, 17)
            assert (waiting(table), loyalty_of(table, tam)) == ([], 18)


def test_a_significant_event_counts_only_under_its_own_policy(table, tam):
    table.do(loyalty.mark_event, [tam])
    assert waiting(table) == ["Roll Tam's loyalty again"]
    table.do(morale.roll_all_waiting)
    assert "Roll Tam's loyalty again" not in waiting(table)
    table.rule(RECHECK, "never")
    with pytest.raises(RuleBroken, match="Never"):
        table.do(loyalty.recheck, tam)


def test_desertion_is_prompted_at_three_and_in_secret(table, tam):
    table.do(loyalty.treat, tam, -6, "left for dead")
    assert waiting(table) == []
    table.do(loyalty.treat, tam, -1, "insulted")
    assert waiting(table) == ["Tam will desert at the first chance"]
    assert waiting(table, PLAYERS) == []


def test_players_learn_only_the_behaviour(table, ana, tam):
    true, false = hire(table, ana, "Gorse", 19), hire(table, ana, "Nob", 3)
    dice, danger = {tam: 6, true: 2, false: 12}, Danger(occasion="when the roof falls")
    seen = table.chronicle(PLAYERS)
    table.do(morale.check_morale, list(dice), danger, dice)
    told = "When the roof falls: Nob flees or refuses; Tam and Gorse follow orders"
    assert table.chronicle(PLAYERS) == [*seen, told]
    assert not any(line.dice for line in table.lines(PLAYERS))
    assert table.ask(morale.morale_of, tam, audience=PLAYERS) is None
    assert table.ask(retainer, tam, audience=PLAYERS).secrets is None


@pytest.mark.parametrize(
    ("class_key", "xp", "behaviour"),
    [("fighter", 7_999, "flees"), ("fighter", 8_000, "follows"), ("cleric", 50_000, "flees")],
)
def test_a_fighter_of_fourth_level_adds_one(table, tam, class_key, xp, behaviour):
    leader = table.character("Ben", class_key, xp)
    assert table.do(morale.check_morale, [tam], Danger(leader), {tam: 5}) == {tam: behaviour}


def test_dice_that_2d6_cannot_show_are_refused(table, tam):
    with pytest.raises(Refusal, match="2 to 12"):
        table.do(morale.check_morale, [tam], typed={tam: 13})


def test_moldvay_checks_between_adventures_and_treatment_counts(table, ana, tam):
    table.rule(MORALE_SYSTEM, "moldvay")
    assert table.do(morale.check_morale, [tam], typed={tam: 8}) == {tam: "follows"}
    table.do(loyalty.treat, tam, -1, "insulted")
    table.session(ana, tam)
    assert waiting(table) == ["Roll Tam's morale again"]
    table.do(morale.roll_waiting, tam, 8)
    assert waiting(table) == ["Tam will desert at the first chance"]
    table.do(loyalty.treat, tam, 1, "begged to stay")
    assert waiting(table) == []
    table.rule(MORALE_SYSTEM, "original")
    assert loyalty_of(table, tam) == 10


def test_the_referees_summary_gives_loyalty_as_it_then_stood(table, ana, tam):
    table.session(ana, tam)
    table.session(ana, tam, during=[lambda tx: loyalty.treat(tx, tam, 2, "rescued")])
    assert "| 9 carried over, +1 Charisma, +2 rescued | loyalty 12" in to_markdown(
        table.ask(summary)
    )
    assert "loyal" not in to_markdown(table.ask(summary, audience=PLAYERS)).lower()
    table.do(leaving.promote, tam)
    assert "| Tam | loyalty 10 |" in to_markdown(table.ask(summary, 1))
    assert "Tam becomes a player character" in to_markdown(table.ask(summary, audience=PLAYERS))
