"""A corrected session ends as the right one would have."""

import pytest

from companion.campaign.corrections.attendance import correct_attendance
from companion.campaign.corrections.days import correct_days
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import Award, award_party
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.refusal import Refusal
from companion.rules.core.money import XP
from companion.rules.party.whereabouts import ABSENTEES
from companion.rules.treasury.hoards import Find
from tests.table import gp

EVERYONE = (1, 2, 3)


def play(table, absentees, later, people=(1, 2), out=3, **report):
    """Returns the second session, which with its days in town takes 20 days."""
    table.rule(ABSENTEES, absentees)
    for name in ("Ana", "Ben", "Cy"):
        table.character(name, recovered=100)
    table.session(*EVERYONE, days_in_town=3)
    finds, shares = [Find("600 gp", gp(600), coins=True)], list(map(Share, people))
    report = {"days_in_town": 20 - out} | report
    during = [
        lambda tx: split_hoard(tx, "Crypt", finds, shares),
        lambda tx: award_party(tx, Award(other=60 * XP), people),
    ]
    session = table.session(*people, days_out=out, during=during, **report)
    if later:
        table.session(*later, days_in_town=9)
    return session


def books(table):
    """As they stand, and as they go on."""
    table.days(9)
    standing = [line for line in table.lines() if not line.struck]
    kinds = ("upkeep_paid", "hoard_split")
    return (
        [(table.purse(one), table.xp(one), table.sheet(one).status) for one in EVERYONE],
        sorted((line.at, line.context.people) for line in standing if line.event.kind in kinds),
        table.faults(),
    )


ABSENT = pytest.mark.parametrize("absentees", ABSENTEES.options)
LATER = pytest.mark.parametrize("later", [(), (1,), EVERYONE])


@ABSENT
@pytest.mark.parametrize("later", [(), (1,)])
@pytest.mark.parametrize("people", [(1,), EVERYONE, (1, 3)])
def test_one_correction_mends_who_came(new_table, absentees, later, people):
    with new_table() as wrong, new_table() as right:
        wrong.do(correct_attendance, play(wrong, absentees, later), people)
        play(right, absentees, later, people)
        assert books(wrong) == books(right)


def test_the_shares_may_stand(table):
    table.do(correct_attendance, play(table, "away", ()), [1], share_again=False)
    assert table.purse(2) == (395, 0)


@ABSENT
@LATER
@pytest.mark.parametrize("out", [0, 12, 20])
def test_corrected_days_bill_upkeep_again(new_table, absentees, later, out):
    with new_table() as wrong, new_table() as right:
        wrong.do(correct_days, play(wrong, absentees, later), out)
        play(right, absentees, later, out=out)
        assert books(wrong) == books(right)


@pytest.mark.parametrize("report", [{}, {"second_party": True}])
def test_more_days_than_have_passed(new_table, report):
    with new_table() as wrong, new_table() as right:
        session = play(wrong, "away", (), days_in_town=0, **report)
        wrong.do(correct_days, session, 6)
        play(right, "away", (), out=6, days_in_town=0, **report)
        assert wrong.ask(sessions.session_page, session) == right.ask(
            sessions.session_page, session
        )
        assert books(wrong) == books(right)


def test_a_party_is_back_before_the_next_session(table):
    with pytest.raises(Refusal, match="back by 25 Frost, when session 3 began"):
        table.do(correct_days, play(table, "away", (1,)), 21)
