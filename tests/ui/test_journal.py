from PySide6.QtWidgets import QApplication

from companion.campaign.core.reader import Place
from companion.campaign.journal import reminders, sessions
from companion.campaign.tables.editing import save_table
from companion.rules.party.whereabouts import Status
from companion.rules.tables.text import from_text
from tests.referee import LEFT


def test_a_session_with_a_death_is_one_undo(ui, table):
    ana, ben, cy = (table.character(name) for name in ("Ana", "Ben", "Cy"))
    before = table.rows()
    ui.sit_at(table)
    ui.click("Record session")
    ui.click("Cy")
    ui.pick("Someone died", "Ben")
    ui.type("How Ben died", "a pit")
    ui.type("Hoard", "100 gp")
    ui.click("Record it")
    assert [table.sheet(p).status for p in (ben, cy)] == [Status.DEAD, Status.AWAY]
    assert table.purse(ana) == (100, 0)
    ui.click("Copy for Discord")
    assert "Ben dies: a pit." in QApplication.clipboard().text()
    ui.menu("Undo")
    assert table.rows() == before


def test_a_session_started_at_the_table_is_finished_on_the_same_page(ui, table):
    fighter = table.character()
    ui.sit_at(table)
    ui.click("Record session")
    ui.click("Start it now")
    assert f"{table.sheet(fighter).max_hit_points} hp" in ui.text()
    ui.click("Record session")
    ui.click("Record it")
    ui.click("Edit the recap")
    ui.type("Title", "Down", enter=True)
    assert table.ask(sessions.find_session).heading == "Session 1: Down"


def test_a_reminder_is_added_on_a_day_of_the_calendar_and_rolls_as_time_passes(ui, table):
    table.do(save_table, from_text("table: Omens\nCrows gather"))
    ui.sit_at(table)
    ui.controller.go(Place("journal", "calendar"))
    month = ui.find("The next four weeks")
    ui.qtbot.mouseDClick(month, LEFT, pos=month.area_of(2).center())
    ui.pick("Roll on a table", "Omens")
    ui.type("Repeat every", "2")
    ui.click("Set")
    assert month.accessibleDescription() == "3 Frost\nOmens\n17 Frost\nOmens"
    assert ui.rows("Coming up") == [["Omens, Every 2 weeks, rolls Omens", "in 2 days, 3 Frost"]]
    ui.menu("Advance time")
    ui.click("Advance")
    assert "Omens: Crows gather." in ui.status
    assert ui.rows("Coming up") == [["Omens, Last: Crows gather", "in 9 days, 17 Frost"]]
    ui.click("Players are watching")
    assert "Omens" not in ui.everything()


def test_a_reminder_in_due_leads_to_its_buttons_on_the_calendar(ui, table):
    for text in ("The fair", "The punt is ready"):
        table.do(reminders.set_reminder, text, 0)
    ui.sit_at(table)
    ui.menu("What is due")
    ui.choose("Due", "punt")
    ui.click("Go to it")
    ui.click("It has happened")
    assert table.chronicle()[-1] == "The punt is ready"
    ui.click("Delete the reminder")
    assert table.ask(reminders.reminders) == []
