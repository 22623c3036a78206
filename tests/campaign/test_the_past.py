"""Opening balances, earlier dates, and sessions that were told wrongly."""

import pytest

from companion.campaign.corrections.attendance import correct_attendance
from companion.campaign.corrections.fates import correct_death, correct_drain
from companion.campaign.journal import backdating, sessions
from companion.campaign.party.drain import drain
from companion.campaign.party.people import Recruit
from companion.campaign.party.whereabouts import die
from companion.campaign.retainers.employment import in_service
from companion.campaign.retainers.hiring import take_on
from companion.campaign.treasury import deposits, opening, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.opening import Balances
from companion.campaign.treasury.shares import Share, shares_in
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.calendar import DAY
from companion.rules.core.money import XP
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import PARTY
from tests.table import gp


def touch(person_id, levels):
    return [lambda tx: drain(tx, person_id, levels, "a wight", roll=False)]


def test_opening_entries_earn_charge_and_roll_nothing(table):
    ana = table.character("Ana", ordinary=50, str=15)
    (career,) = table.ask(opening.balances, ana).xp
    table.do(opening.set_today, 400 * DAY)
    table.do(opening.set_next_session, 41)
    table.do(opening.set_balances, ana, Balances(Purse(gp(700), gp(5)), {career: 9_000 * XP}, 2))
    table.do(opening.set_balances, PARTY, Balances(Purse(gp(30), 0), {}))
    table.do(opening.open_deposit, ana, "a keep", Purse(gp(1_000), 0))
    assert (table.purse(ana), table.purse(PARTY), table.xp(ana)) == ((700, 5), (30, 0), 9_000)
    assert (table.sheet(ana).level, table.rows()["throw"]) == (2, [])
    assert table.ask(deposits.savings)[0].xp == 1_100 * XP
    table.session(ana)
    assert (table.ask(sessions.find_session).number, table.sheet(ana).level) == (41, 3)
    with pytest.raises(Refusal, match="only as time passes"):
        table.do(opening.set_today, 0)
    with pytest.raises(Refusal, match="from 42"):
        table.do(opening.set_next_session, 7)


def test_nobody_opens_drained_to_nothing(table):
    ana = table.character("Ana", xp=2_000)
    with pytest.raises(Refusal, match="level 2, and cannot lack 2"):
        table.do(opening.set_balances, ana, Balances(Purse(), {}, 2))


def test_late_spending_goes_into_its_own_summary_but_out_of_todays_purse(table):
    ana = table.character("Ana")
    table.session(ana, days_out=2, days_in_town=5)
    table.do(opening.set_next_session, 5)
    table.session(ana)
    table.do(purses.receive, ana, gp(100), recovered=True)
    period = next(p for p in table.ask(backdating.periods) if p.name == "after session 1")
    with pytest.raises(Refusal, match="after session 1 runs from"):
        table.ask(backdating.when_in, period, DAY)
    when = table.ask(backdating.when_in, period, 4 * DAY)
    table.campaign.perform(lambda tx: purses.spend(tx, ana, gp(100), "a feast"), when=when)
    first, second = (to_markdown(table.ask(summary, number)) for number in (1, 5))
    assert ("a feast" in first, "a feast" in second) == (True, False)
    assert "Ana spent 100 gp" in second
    assert (table.latest("spent").at, table.xp(ana)) == (4 * DAY, 100)


def test_treasure_added_to_a_session_is_for_those_who_were_there_and_lived(table):
    ana, ben, cy, dee = map(table.character, ("Ana", "Ben", "Cy", "Dee"))
    shares = [Share(ana, 2), Share(ben)]
    during = [lambda tx: die(tx, cy), lambda tx: split_hoard(tx, "", [Find("pin", 1)], shares)]
    first = table.session(ana, ben, cy, during=during)
    table.session(dee)
    assert table.ask(shares_in, first) == [*shares, Share(cy, 0)]


def test_corrected_attendance_changes_which_levels_came_back(table):
    ana, ben = table.character("Ana", xp=8_000), table.character("Ben")
    table.session(ana, ben, during=touch(ana, 3))
    second = table.session(ben)
    table.session(ana, ben)
    (change,) = table.do(correct_attendance, second, [ana, ben])
    assert (change.before.level, change.after.level) == (2, 3)
    table.do(correct_attendance, second, [ben])
    assert (table.sheet(ana).level, table.faults()) == (2, [])


def test_correcting_the_latest_session_brings_back_who_came_and_counts_the_adventure(table):
    ana, ben, cy = map(table.character, ("Ana", "Ben", "Cy"))
    tam = table.do(take_on, Recruit("Tam"), ben, Terms())
    session = table.session(ana, cy)
    assert table.latest("missed_session").words == "Away until they next play: Ben"
    table.do(correct_attendance, session, [ana, ben, tam])
    statuses = [table.sheet(one).status for one in (ben, tam, cy)]
    assert statuses == [Status.IN_TOWN, Status.IN_TOWN, Status.AWAY]
    assert table.ask(lambda reader: in_service(reader, tam).adventures) == 1


def test_the_dead_may_have_come_only_while_they_lived(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    first, second = table.session(ben), table.session(ana, ben, during=[lambda tx: die(tx, ana)])
    third = table.session(ben)
    table.do(correct_attendance, first, [ana, ben])
    with pytest.raises(RuleBroken, match="died in that session"):
        table.do(correct_attendance, second, [ben])
    with pytest.raises(RuleBroken, match="dead by then"):
        table.do(correct_attendance, third, [ana, ben])


@pytest.mark.parametrize(("wrong", "right"), [(3, 1), (1, 3), (2, 0), (3, 2)])
def test_a_corrected_drain_ends_as_the_right_one_would_have(table, wrong, right):
    ana, twin = table.character("Ana", xp=8_000), table.character("Twin", xp=8_000)
    table.session(ana, twin, during=[*(touch(twin, right) if right else ()), *touch(ana, wrong)])
    table.session(ana, twin)
    table.session(ana, twin)
    table.do(correct_drain, table.latest("drained").id, right)
    regained = [n.context.who for n in table.lines() if "regains" in n.words and not n.struck]
    assert table.sheet(ana).level == table.sheet(twin).level
    assert regained.count("Ana") == regained.count("Twin")


def test_a_fatal_drain_that_struck_someone_else_is_taken_back(table):
    ana, ben = table.character("Ana"), table.character("Ben", xp=2_000)
    table.session(ana, ben, during=touch(ana, 1))
    with pytest.raises(Refusal, match="Correct the drain"):
        table.do(correct_death, table.latest("died").id, None)
    table.do(correct_drain, table.latest("drained").id, 1, "a wight", ben)
    alive = [(table.sheet(one).status, table.sheet(one).level) for one in (ana, ben)]
    assert alive == [(Status.IN_TOWN, 1)] * 2


def test_whoever_lived_after_all_regains_the_level_for_that_session(table):
    ana, ben = table.character("Ana", xp=8_000), table.character("Ben")
    table.session(ana, ben, during=touch(ana, 2))
    table.session(ana, ben, during=[lambda tx: die(tx, ana)])
    table.do(correct_death, table.latest("died").id, None)
    assert table.sheet(ana).level == 3
