"""The session report, which is what the players are sent."""

import re

import pytest

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Audience
from companion.campaign.corrections.days import correct_days
from companion.campaign.corrections.slips import strike_out
from companion.campaign.corrections.striking import rebooking
from companion.campaign.journal import notes
from companion.campaign.journal.doings import note_doing
from companion.campaign.journal.reminders import come_to_pass, set_reminder
from companion.campaign.journal.reporting import ReportPart, report_part
from companion.campaign.journal.revealing import reveal_note
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import items, purses
from companion.campaign.treasury.downtime import book_downtime
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.exchange.core.markdown import to_discord, to_markdown
from companion.exchange.exporting.report import session_report
from companion.exchange.exporting.summary import summary
from companion.exchange.treasury.downtime.messages import read_downtime
from companion.refusal import Refusal
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import PARTY
from tests.table import gp


def told(table, number=None, audience=Audience.PLAYERS):
    return to_markdown(table.ask(session_report, number, audience=audience))


def message(table, text):
    return table.do(lambda tx: book_downtime(tx, read_downtime(tx, text)))


def line_with(table, session_id, words):
    lines = table.ask(lambda b: chronicle.lines(b, chronicle.session_events(b, session_id)))
    return next(line for line in lines if words in line.words)


def test_the_samples_busiest_report_is_a_third_shorter_than_its_full_detail(sample):
    short, full = (
        len(told(sample)),
        len(to_markdown(sample.ask(summary, audience=Audience.PLAYERS))),
    )
    assert short < full * 2 / 3


def test_equal_shares_are_told_once_and_each_spender_has_a_paragraph(table):
    party = [table.character(name) for name in ("Ana", "Ben", "Cy")]
    finds, shares = [Find("900 gp", gp(900), coins=True)], [Share(one) for one in party]
    table.session(*party, during=[lambda tx: split_hoard(tx, "The crypt", finds, shares)])
    for who, cost, what in ((0, 20, "a mule"), (1, 5, "ale"), (0, 3, "oats")):
        table.do(purses.spend, party[who], gp(cost), what)
    page = told(table)
    assert "- The crypt: 900 gp. Shares: 300 gp each." in page
    assert "**Ana** spends 20 gp on a mule and 3 gp on oats.\n\n**Ben** spends 5 gp on ale." in page
    assert ("| Ana | +23 | 23 | 2,000 |" in page, "| Cy" in page) == (True, False)


def test_the_recap_keeps_its_formatting_in_discord_and_its_secrets_from_players(table):
    recap = "## Down\nIt was **dark**. %%A grue waits.%%"
    table.session(table.character(), notes=recap, referee_notes="The door is a mimic")
    (post,) = to_discord(table.ask(session_report, audience=Audience.PLAYERS))
    assert "### Down\nIt was **dark**." in post
    for secret in ("grue", "mimic"):
        assert (secret in post, secret in told(table, audience=Audience.REFEREE)) == (False, True)


def test_what_was_revealed_is_under_what_was_learned(table):
    text = "## Who\n%%Frauds.%%\nThey keep **[[Doom|a bell]]**. %%It is cracked.%%\n\nAnd more."
    table.session(table.character())
    table.do(reveal_note, table.do(notes.add_note, "The Eel Priests", text))
    assert "## What was learned\n\n- The Eel Priests — They keep a bell.\n" in told(table)


def test_a_part_that_is_unticked_stays_out_until_it_is_ticked(table):
    table.session(table.character(), notes="We went down.")
    table.do(report_part, ReportPart.RECAP, wanted=False)
    assert "We went down." not in told(table)
    assert "We went down." in to_markdown(table.ask(summary))
    table.do(report_part, ReportPart.RECAP, wanted=True)
    assert "We went down." in told(table)


def test_corrections_are_announced_by_the_next_report_and_no_later_one(table):
    ysolde = table.character(ordinary=100)
    first = table.session(ysolde, days_out=2, days_in_town=3)
    table.do(purses.spend, ysolde, gp(50), "a mule")
    table.do(note_doing, ysolde, "robs the abbey")
    mule = line_with(table, first, "a mule")

    def cheaper(tx):
        with rebooking(tx, mule):
            purses.spend(tx, ysolde, gp(20), "a mule")

    table.do(cheaper)
    table.do(strike_out, line_with(table, first, "robs").id)
    table.do(purses.spend, ysolde, gp(1), "oats")
    table.do(correct_days, first, 3)
    table.session(ysolde)
    table.session(ysolde)
    assert told(table, 2).partition("## Corrections\n\n")[2].splitlines() == [
        "- Session 1: “Ysolde spends 50 gp on a mule” should read “Ysolde spends 20 gp on a mule”.",
        "- Session 1: “Ysolde robs the abbey” is struck out.",
        "- Session 1 is corrected: 3 days out, not 2.",
    ]
    assert "Corrections" not in told(table, 1) + told(table, 3)


def test_a_secret_that_is_struck_out_is_not_announced(table):
    ysolde = table.character()
    first = table.session(ysolde)
    table.do(come_to_pass, table.do(set_reminder, "The cult meets", 0, secret=True))
    secret = line_with(table, first, "cult")

    def strike(tx):
        with rebooking(tx, secret):
            pass

    table.do(strike)
    table.session(ysolde)
    assert "cult" not in told(table)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Wren asks around about the priest", "**Wren** asks around about the priest."),
        ("Wren: asks around about the priest.", "**Wren** asks around about the priest."),
        ("Wren: I sulk, then go to bed", "**Wren**: “I sulk, then go to bed”."),
        (
            "Wren: 5 gp on ale. Visits her mother",
            "**Wren** spends 5 gp on ale. Wren: “Visits her mother”.",
        ),
    ],
)
def test_a_message_with_no_amount_is_that_characters_doing(table, text, words):
    wren = table.character("Wren", ordinary=10)
    table.session(wren)
    message(table, text)
    assert words in told(table)
    assert all(result.repeat for result in message(table, text))


@pytest.mark.parametrize("text", ["Wren: thanks for the game!", "Wren: are we on?", "ask around"])
def test_small_talk_is_nobodys_doing(table, text):
    table.session(table.character("Wren"))
    assert [result.lines for result in message(table, text)] == [()]


def test_gear_that_is_handed_over_is_not_told_as_treasure(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    finds = [Find("idol", None), Find("rope", None, taker=ana)]
    table.session(ana, ben, during=[lambda tx: split_hoard(tx, "", finds, [Share(ana)])])
    for item in (*table.ask(items.owned_by, PARTY), *table.ask(items.owned_by, ana)):
        table.do(items.give_item, item.id, ben)
    assert ("Ben takes idol" in told(table), "Ben takes rope" in told(table)) == (True, False)
    assert "Ben takes rope" in to_markdown(table.ask(summary))


def test_the_referees_copy_says_which_of_what_is_coming_is_secret(table):
    table.session(table.character())
    table.do(lambda tx: set_reminder(tx, text="The fen stirs", due=tx.now + 4, secret=True))
    assert "The fen stirs (secret)." in told(table, audience=Audience.REFEREE)
    assert "The fen stirs" not in told(table)


def test_what_is_overdue_is_not_told_as_yet_to_come(table):
    table.session(table.character())
    table.do(lambda tx: set_reminder(tx, text="The ship is in", due=tx.now + 2))
    table.days(1)
    assert "Waiting since" not in told(table)
    table.days(1)
    assert re.search(r"Waiting since \d+ \w+: The ship is in", told(table))


def test_a_question_takes_no_full_stop(table):
    table.session(table.character())
    table.do(lambda tx: set_reminder(tx, text="Is the ship in?", due=tx.now + 4))
    assert "Is the ship in?\n" in told(table)


def test_a_secret_passage_is_refused_where_players_would_read_it(table):
    ana, words = table.character("Ana", ordinary=50), "a fall %%pushed by Ben%%"
    for attempt in (
        lambda: table.do(lambda tx: set_reminder(tx, text=words, due=tx.now + 4)),
        lambda: table.session(ana, title=words),
        lambda: table.do(die, ana, words),
        lambda: message(table, f"Ana: 5 gp on {words}"),
        lambda: table.character(words),
        lambda: table.do(note_doing, ana, words),
    ):
        with pytest.raises(Refusal, match="not hidden in this field"):
            attempt()
