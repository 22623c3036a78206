"""How much XP have I, and why?"""

import pytest
from PySide6.QtWidgets import QApplication

from companion.campaign.core.reader import Audience
from companion.campaign.party import people
from companion.campaign.party.experience import award_xp
from companion.campaign.treasury import deposits, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.outlets import Outlay
from companion.campaign.treasury.shares import Share
from companion.campaign.treasury.statement import xp_statements
from companion.rules.core.money import XP
from companion.rules.treasury.experience import TREASURE_XP, XP_EARNED
from companion.rules.treasury.hoards import Find
from tests.table import gp


def told(table, person):
    (statement,) = table.ask(xp_statements, person)
    return [(line.working, line.change / XP, line.total / XP) for line in statement.lines]


def test_each_gain_has_its_working_and_a_running_total(table):
    ysolde = table.character(xp=500, recovered=300, ordinary=100, str=15)
    table.do(purses.spend, ysolde, gp(350), "a horse")
    table.do(award_xp, ysolde, -30 * XP, "a broken oath")
    assert told(table, ysolde) == [
        ("brought along", 500, 500),
        ("300 gp of treasure, +10% bonus", 330, 830),
        ("by the referee, with no bonus", -30, 800),
    ]


def test_a_bonus_that_has_changed_is_not_claimed_for_the_past(table):
    ysolde = table.character(recovered=300, str=15)
    table.do(purses.spend, ysolde, gp(100), "a horse")
    table.do(people.set_score, ysolde, "str", 13)
    assert told(table, ysolde) == [("100 gp of treasure, at 1.1 XP each", 110, 110)]


def test_a_debt_is_shown_where_it_arises_and_where_it_is_paid(table):
    ysolde = table.character(recovered=1_500)
    table.do(deposits.bank, Outlay(ysolde, "banking", gp(1_000), "a tower"))
    table.do(deposits.divert, ysolde, "a tower", gp(400))
    table.do(purses.spend, ysolde, gp(500), "a feast")
    assert told(table, ysolde)[1:] == [
        ("a debt of 400 XP", 0, 1_000),
        ("500 gp of treasure, less 400 XP of debt", 100, 1_100),
    ]


def test_weeks_of_upkeep_are_one_line(table):
    ysolde = table.character(recovered=300)
    table.days(22)
    ((line,),) = (one.lines for one in table.ask(xp_statements, ysolde))
    assert (line.what, line.total / XP) == ("Upkeep and wages, 4 payments", table.xp(ysolde))


@pytest.mark.parametrize(
    ("earners", "working"),
    [(TREASURE_XP.standard(), "700 gp of treasure"), ("party", "1,100 gp of treasure ÷ 2")],
)
def test_a_hoard_that_earns_as_it_is_found(table, earners, working):
    table.rule(XP_EARNED, "recovery")
    table.rule(TREASURE_XP, earners)
    ysolde, wren = table.character(), table.character("Wren")
    finds = [Find("800 gp", gp(800), coins=True), Find("Crown", gp(300), kept=True, taker=ysolde)]
    table.do(split_hoard, "", finds, [Share(ysolde, 1), Share(wren, 1)])
    assert [line[0] for line in told(table, ysolde)] == [working]


@pytest.mark.parametrize("audience", Audience)
def test_every_statement_of_the_sample_ends_at_the_sheets_xp(sample, audience):
    lines = []
    for person in sample.ask(people.everyone, dead=True):
        statements = sample.ask(xp_statements, person.id, audience=audience)
        totals = [sum(line.change for line in one.lines) for one in statements]
        assert totals == [standing.xp for standing in sample.sheet(person.id).standings]
        lines += (line for one in statements for line in one.lines)
    assert len(lines) > 100
    assert [line for line in lines if line.change > 0 and not line.working] == []


def test_the_statement_opens_from_the_sheet_and_is_copied(ui, table):
    ysolde = table.character(recovered=400, str=15)
    table.do(purses.spend, ysolde, gp(350), "a horse")
    ui.sit_at(table)
    ui.click("XP statement")
    assert "350 gp of treasure, +10% bonus" in ui.text()
    ui.click("Copy for the player")
    assert QApplication.clipboard().text().splitlines() == [
        "Ysolde: 385 XP, level 1. The next level is at 2,000. "
        "50 gp of treasure in hand has yet to earn XP.",
        "",
        "1 Frost: Ysolde spends 350 gp on a horse. +385 XP (350 gp of treasure, +10% bonus) → 385",
    ]
