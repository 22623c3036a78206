from PySide6.QtWidgets import QApplication

from companion.campaign.journal import sessions
from companion.rules.party.whereabouts import Status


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
    ui.click("Write it up")
    ui.type("Title", "Down", enter=True)
    assert table.ask(sessions.find_session).heading == "Session 1: Down"
