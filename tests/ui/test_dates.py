"""Where the window tells things by their dates."""

from PySide6.QtWidgets import QTableView

from companion.campaign.core.reader import Place
from companion.campaign.corrections.hoards import HoardAsEntered, correct_hoard
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.journal.reminders import set_reminder
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.rules.core.calendar import CALENDAR, DAY
from companion.rules.retainers.terms import PayPeriod
from companion.rules.treasury.hoards import Find
from tests.hirelings import hire
from tests.table import gp


def is_ruled_through(grid, row):
    """Whether a row's words are painted with a line through them."""
    cell = grid.visualRect(grid.model().index(row, 1)).adjusted(20, 5, 0, -5)
    cell.setWidth(100)
    image = grid.viewport().grab(cell).toImage()
    return any(
        all(image.pixelColor(x, y).lightness() < 200 for x in range(image.width()))
        for y in range(image.height())
    )


def test_a_history_keeps_a_corrected_hoard_at_its_date(ui, table):
    shares = [Share(table.character())]
    table.do(split_hoard, "Crypt", [Find("900 gp", gp(900), coins=True)], shares)
    table.days(2)
    right = HoardAsEntered("Crypt", [Find("90 gp", gp(90), coins=True)], shares)
    table.do(correct_hoard, table.latest("hoard_split").id, right)
    ui.sit_at(table)
    ui.controller.go(Place("party", id=shares[0].person_id))
    ui.click("History")
    grid = ui.find("History", QTableView)
    assert [is_ruled_through(grid, row) for row in range(3)] == [False, False, True]
    assert [(day, words[:13]) for day, words in ui.rows("History")][:3] == [
        ("2 Frost", "Ysolde pays 5"),
        ("1 Frost", "Crypt: 90 gp."),
        ("1 Frost", "Crypt: 900 gp"),
    ]


def test_advancing_time_names_a_reminder_on_its_last_day(ui, table):
    table.do(set_reminder, "The house is ready", 7 * DAY)
    table.do(set_reminder, "The ship sails", 8 * DAY)
    ui.sit_at(table)
    ui.click("Advance time")
    assert "8 Frost: The house is ready." in ui.text()
    assert "The ship sails" not in ui.text()


def test_a_missed_pay_day_leads_to_the_page_that_answers_it(ui, table):
    tam = hire(table, table.character(ordinary=2), wage=2, per=PayPeriod.WEEK)
    table.days(28)
    ui.sit_at(table)
    ui.controller.go(Place("retainers", "retainer", tam))
    ui.click("History")
    ui.controller.go(Place("retainers", "retainer", tam))
    assert "Went unpaid on 4 pay days." in ui.text()


def test_a_late_date_keeps_its_day_in_a_calendar_with_fewer_months(ui, sample):
    ui.sit_at(sample)
    ui.controller.go(Place("research"))
    field = ui.find("Wanted by")
    field.value = wanted = (364 + 12 * 28 + 5) * DAY  # in the thirteenth month
    ui.controller.attempt(lambda tx: set_rules(tx, {CALENDAR.key: "earth"}))
    assert (field.value, ui.find("Wanted by: month").currentText()) == (wanted, "December")


def test_days_that_are_no_number_advance_nothing(ui, table):
    ui.sit_at(table)
    ui.click("Advance time")
    ui.type("Days", "soon")
    assert not ui.find("Advance").isEnabled()
    ui.click("Cancel")
