"""Reminders that repeat, and that roll a table."""

import pytest

from companion.campaign.core.clock import advance
from companion.campaign.core.due import dues, waiting
from companion.campaign.core.reader import Audience
from companion.campaign.journal.reminders import MOST_ROLLED, come_to_pass, reminders, set_reminder
from companion.campaign.tables.editing import delete_tables, save_table
from companion.campaign.tables.results import kept_results
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.next_session import next_session_sheet
from companion.exchange.exporting.report import session_report
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, WEEK
from companion.rules.tables.text import from_text

PLAYERS = Audience.PLAYERS


@pytest.fixture
def omens(table):
    return table.do(save_table, from_text("table: Omens\n1d100 crows"))


def rolled(table):
    return [line for line in table.lines() if "crows" in line.words]


def test_one_that_repeats_waits_and_then_keeps_its_weekday(table):
    market = table.do(set_reminder, "Market", 3 * DAY, every=WEEK)
    table.days(20)
    assert [due.words for due in table.ask(waiting)] == ["Market"]
    table.do(come_to_pass, market)
    assert [due.at for due in table.ask(dues)] == [24 * DAY]


def test_a_table_is_rolled_on_each_date_and_its_results_are_kept(table, omens):
    table.do(set_reminder, "Omen", 3 * DAY, every=WEEK, table_name="Omens")
    table.days(17)
    kept = table.ask(kept_results)[::-1]
    assert [one.at for one in kept] == [3 * DAY, 10 * DAY, 17 * DAY]
    assert [line.words for line in rolled(table)] == [f"Omen: {one.text}" for one in kept]
    assert table.ask(waiting) == []


def test_one_that_comes_once_is_rolled_once(table, omens):
    table.do(set_reminder, "Omen", DAY, table_name="Omens")
    table.days(30)
    assert (len(rolled(table)), table.ask(reminders)) == (1, [])


def test_ten_years_at_once_roll_only_the_last_days_and_tell_only_the_last(table, omens):
    table.do(set_reminder, "Sky", DAY, every=DAY, table_name="Omens")
    outcome = table.campaign.perform(lambda tx: advance(tx, 3_650 * DAY))
    (sky,) = table.ask(reminders)
    assert (len(rolled(table)), sky.due) == (MOST_ROLLED, 3_651 * DAY)
    assert outcome.headline() == f"The clock moves on 3,650 days. Sky: {sky.latest}."
    assert "Sky: 3,590 rolls skipped, and the last 60 made" in table.chronicle()
    assert table.ask(kept_results) == table.ask(dues) == []


@pytest.mark.parametrize(
    ("every", "secret", "in_summary", "on_sheet"),
    [(WEEK, False, True, True), (WEEK, True, False, False), (DAY, False, False, True)],
)
def test_what_players_hear_of_it(table, omens, every, secret, in_summary, on_sheet):
    table.session(table.character())
    table.do(set_reminder, "Sky", WEEK, every=every, table_name="Omens", secret=secret)
    table.days(8)
    report = to_markdown(table.ask(session_report, audience=PLAYERS))
    sheet = to_markdown(table.ask(next_session_sheet, [], audience=PLAYERS))
    assert ("crows" in report, "crows" in sheet) == (in_summary, on_sheet)
    assert "Omens" not in f"{report}{sheet}{table.ask(reminders, audience=PLAYERS)}"


def test_what_was_rolled_in_secret_stays_so_when_the_reminder_is_made_public(table, omens):
    same = {"every": WEEK, "table_name": "Omens"}
    plot = table.do(set_reminder, "Plot", 0, secret=True, **same)
    assert "crows" in table.ask(reminders)[0].latest
    table.do(set_reminder, "Plot", WEEK, reminder_id=plot, **same)
    assert table.ask(reminders, audience=PLAYERS)[0].latest == ""


def test_a_table_that_is_gone_stops_the_reminder_and_not_the_clock(table, omens):
    sky = table.do(set_reminder, "Sky", DAY, every=DAY, table_name="Omens")
    table.do(delete_tables, [omens])
    table.days(5)
    assert [due.words for due in table.ask(waiting)] == ["Sky: its table could not be rolled"]
    with pytest.raises(Refusal, match="no table called"):
        table.do(come_to_pass, sky)
    table.do(save_table, from_text("table: Omens\ncrows"))
    table.do(come_to_pass, sky)
    table.days(2)
    assert (len(rolled(table)), table.faults()) == (3, [])
