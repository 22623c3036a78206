import sys

import pytest
from PySide6.QtWidgets import QApplication

from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.store.core import backups
from companion.ui.self_test import settle
from companion.ui.shell.bugs import BugReport, catch_bugs
from tests.commands.test_damage import HARMS, harmed
from tests.table import Table, damage


@pytest.fixture
def caught(ui, monkeypatch, tmp_path):
    """Exceptions go to the program's own hook, not to pytest's."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_bugs(ui.window, tmp_path / "log")


def occasions(path):
    return [backup.occasion for backup in backups.backups_of(path)]


def test_a_session_is_backed_up_and_an_earlier_backup_restored(ui, table):
    table.character()
    ui.sit_at(table)
    ui.qtbot.waitUntil(lambda: occasions(table.path) == [backups.OPENED])
    ui.click("Record session")
    ui.click("Record it")
    ui.qtbot.waitUntil(lambda: occasions(table.path) == [backups.SESSION, backups.OPENED])
    ui.menu("Backups")
    ui.choose("Backups", "On opening")
    ui.click("Restore")
    assert ui.controller.ask(sessions.find_session) is None
    assert backups.RESTORE in occasions(table.path)


@pytest.mark.parametrize("harm", [damage, lambda path: path.write_bytes(b"")])
def test_a_damaged_file_offers_the_latest_good_backup(ui, sample_file, harm, caught):
    backups.back_up(sample_file, backups.OPENED)
    harm(sample_file)
    ui.window.open_campaign(sample_file)
    ui.qtbot.waitUntil(lambda: ui.front is not ui.window)
    assert "latest good backup" in ui.text()
    ui.click("Restore it")
    assert "after session 12" in ui.text()


def test_a_second_window_is_told_and_the_open_campaign_stays(ui, table, sample):
    ui.sit_at(table)
    ui.window.open_campaign(sample.path)
    assert "open in another window" in ui.text()
    assert ui.controller.campaign is table.campaign


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows will not move an open file")
def test_a_file_that_vanishes_is_noticed_and_its_rescue_offered(ui, table):
    table.character()
    ui.sit_at(table)
    ui.qtbot.waitUntil(lambda: occasions(table.path) == [backups.OPENED])
    table.path.unlink()
    ui.window.safekeeping.look()
    ui.click("Open the rescued copy")
    assert ui.rows("Roster")[0][0].startswith("Ysolde")


def test_switching_campaigns_never_writes_one_into_the_other(ui, table, sample):
    fighter, before = table.character(), sample.rows()
    ui.sit_at(table)
    ui.click("Details and notes")
    ui.type("Notes", "Half typed")
    ui.sit_at(sample)
    assert sample.rows() == before
    with Table(table.path) as first:
        assert first.sheet(fighter).notes == "Half typed"


def test_typing_outlives_a_full_disk(ui, table):
    fighter, long = table.character(), "A long history." * 5_000
    ui.sit_at(table)
    ui.click("Details and notes")
    table.campaign.file.db.execute("PRAGMA max_page_count = 1")
    ui.type("Notes", long)
    ui.tab_away()
    assert "disk is full" in ui.status
    table.campaign.file.db.execute("PRAGMA max_page_count = 1000000")
    ui.click("Try again")
    assert table.sheet(fighter).notes == long


def test_a_bug_shows_a_log_to_copy_and_the_program_carries_on(ui, table, monkeypatch, caught):
    ui.sit_at(table)
    with monkeypatch.context() as patch:
        patch.setattr("companion.campaign.party.rolling.roll_hit_points", lambda *_: 1 / 0)
        ui.click("Roll character")
    ui.click("Copy the details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    ui.click("Carry on")
    assert table.ask(everyone) == []
    ui.click("Roll character")
    assert len(table.ask(everyone)) == 1


@pytest.mark.parametrize(
    "part", ["layout.EmptyState.__init__", "grid.Grid.show_rows", "grid_model.GridModel.row"]
)
def test_a_bug_in_building_or_filling_a_page_is_shown(ui, sample, monkeypatch, caught, part):
    ui.sit_at(sample)
    with monkeypatch.context() as patch:
        patch.setattr(f"companion.ui.core.widgets.{part}", lambda *_: 1 / 0)
        ui.window.workspace.tabs.buttons["research"].click()
        assert "Something went wrong" in ui.text()
        ui.click("Carry on")
    ui.qtbot.waitUntil(lambda: ui.window.findChild(BugReport) is None)
    ui.click("Research")
    ui.click("Players are watching")
    assert "Ember Lash" in ui.text()


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_value_offers_the_backup_wherever_it_is_met(ui, sample_file, harm, caught):
    harmed(sample_file, harm)
    ui.window.open_campaign(sample_file)
    for tab in ("journal", "monsters"):
        settle()
        if ui.front is ui.window:
            ui.window.workspace.tabs.buttons[tab].click()
    if ui.text() and ui.front is ui.window:
        ui.click("Bestiary")
    ui.qtbot.waitUntil(lambda: "latest good backup" in ui.text())
    ui.click("Restore it")
    assert "after session 12" in ui.text()
