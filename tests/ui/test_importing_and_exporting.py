import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QProgressBar,
    QPushButton,
    QTableWidget,
    QWidget,
)

from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.retainers.roster import retainer
from companion.exchange.exporting import book
from companion.exchange.exporting.site import publishing
from companion.exchange.importing import booking
from companion.ui.self_test import every_place, settle
from tests.table import SAMPLES


@pytest.fixture
def ui(ui, table):
    ui.sit_at(table)
    return ui


def paste(ui, text):
    QApplication.clipboard().setText(text)
    ui.menu("Paste anything")


def drop(ui, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    ui.front.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, *keys))


def readings(ui):
    return [row[0] for row in ui.rows("How it was read")[1:]]


def cell(ui, row, column):
    return ui.find("How it was read", QTableWidget).item(row, column)


def test_a_pasted_roster_is_mended_booked_and_undone(ui, table):
    before = table.rows()
    paste(ui, "PC\tClass\tStr\tGold\n<b>x</b>\tF2\t51\t40\nBo\tBard\t9\t0\nCy\t?\tx\t0")
    assert "from 3 to 18" in readings(ui)[0]
    assert not ui.find("Import").isEnabled()
    cell(ui, 1, 3).setText("15")
    cell(ui, 3, 0).setCheckState(Qt.CheckState.Unchecked)
    ui.pick("Bard is", "Thief")
    ui.pick("Column Gold", "Recovered")
    assert readings(ui) == ["Fighter 2, 40 gp", "Thief 1", "Left out"]
    ui.click("Import")
    assert ui.status == "2 characters join the campaign."
    assert table.purse(table.named("<b>x</b>")) == (40, 0)
    assert table.sheet(table.named("Bo")).notes == "Class: Bard"
    ui.menu("Undo")
    assert table.rows() == before


def test_a_bad_row_does_not_stop_the_rest(ui, table):
    paste(ui, "Name,Class,Str,Employer\nAnn,F,9\nBo,F,51\nTam,,,Zed")
    assert "Nobody is called “Zed”" in readings(ui)[2]
    assert "Row 3 is left out: Strength" in ui.text()
    ui.click("Import")
    assert ui.status == "1 character joins the campaign, 2 rows are left out."
    assert (len(table.rows()["person"]), table.faults()) == (1, [])


def test_a_table_that_could_be_either_is_read_as_the_referee_says(ui):
    paste(ui, "Name,HD,AC\nBiter,2,7")
    assert readings(ui) == ["Monster, HD 2, AC 7"]
    ui.pick("Read it as", "Read as people")
    assert readings(ui) == ["Zero-level character"]


def test_dropping_the_same_people_again_offers_to_update_them(ui, table):
    wren = table.character("Wren", "thief")
    drop(ui, SAMPLES / "roster.csv")
    assert "Wren is already in the campaign." in ui.text()
    ui.pick("Those already here", "Leave them")
    assert "3 characters join the campaign." in ui.text()
    ui.pick("Those already here", "Update them")
    ui.click("Import")
    assert (ui.status, table.xp(wren)) == ("3 characters join the campaign, 1 is updated.", 3_055)


def test_hirelings_dropped_on_the_dialog_are_given_an_employer(ui, table):
    ysolde = table.character("Ysolde")
    ui.menu("Import…")
    drop(ui, SAMPLES / "retainers.md")
    ui.pick("Their employer", "Ysolde")
    ui.click("Import")
    gorse = table.ask(retainer, table.named("Gorse"))
    assert (gorse.employer_id, gorse.terms.job) == (ysolde, "Man-at-Arms")


def test_a_stat_line_shows_its_guess_and_what_was_not_read(ui, table):
    paste(ui, "Mire imp: AC 12, HD 1-1, MR 40%")
    assert all(words in ui.text() for words in ("taken as ascending", "“MR 40%”", "AC 7"))
    ui.pick("A lone armour class", "Descending")
    ui.click("Import")
    assert table.ask(find_monster, "Mire imp").block.armour_class == 12
    assert ui.window.workspace.tabs.key == "monsters"


def test_a_pasted_hoard_goes_to_where_hoards_are_split(ui, table):
    ysolde = table.character("Ysolde")
    paste(ui, "2,000 sp, 3 gems (50gp each)")
    ui.click("Split")
    assert table.purse(ysolde) == (350, 0)
    ui.click("Record session")
    paste(ui, "12 gp")
    ui.click("Record it")
    assert table.purse(ysolde)[0] >= 352


@pytest.mark.parametrize("start", ["Ysolde:", "Ana — Today at 9:14 PM\nYsolde spends"])
def test_pasted_spending_goes_to_the_downtime_grid(ui, table, start):
    table.character("Ysolde Marr", recovered=100)
    paste(ui, f"{start} 50 gp on plate mail")
    assert "plate mail" in str(ui.rows("Downtime"))


def test_a_file_that_cannot_be_read_gets_one_sentence(ui, tmp_path):
    (tmp_path / "map.png").write_bytes(bytes(range(256)))
    drop(ui, tmp_path / "map.png")
    assert (ui.front, ui.status) == (ui.window, "map.png is neither text nor a workbook.")


def test_exporting_shows_it_first_and_keeps_secrets_from_watching_players(
    ui, table, monkeypatch, tmp_path
):
    out = tmp_path / "sheet.md"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    wren = table.character("Wren", "thief")
    table.do(lambda tx: setattr(tx.person(wren), "referee_notes", "A changeling"))
    ui.controller.changed.emit()
    ui.menu("Print the sheet", under="More for this character")
    assert "changeling" not in ui.text()
    ui.pick("For whom", "For the referee")
    ui.pick("Format", "Markdown")
    assert "changeling" in ui.text()
    ui.click("Save…")
    assert all(words in out.read_text("utf-8") for words in ("# Wren", "Open locks", "changeling"))

    ui.click("Players are watching")
    ui.menu("Export…")
    ui.choose("What to export", "Roster")
    assert ui.find("For whom").currentText() == "For the players"
    ui.click("Copy")
    assert "\nWren,,thief" in QApplication.clipboard().text()


@pytest.mark.parametrize(("form", "file"), [("PDF", "out"), ("Obsidian", "out/People/Wren.md")])
def test_the_whole_campaign_is_saved(ui, table, monkeypatch, tmp_path, form, file):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    table.session(table.character("Wren"))
    ui.menu("Export…")
    ui.choose("What to export", "The whole campaign")
    ui.pick("Format", form)
    ui.click("Save…")
    assert (tmp_path / file).read_bytes().startswith((b"%PDF", b"---\nname: Wren"))


def test_next_weeks_sheet_is_for_those_expected(ui, table):
    ysolde, _ = table.character("Ysolde"), table.character("Wren", "thief")
    table.session(ysolde)
    ui.click("Journal")
    ui.click("Next session")
    assert ("Session 2" in ui.text(), "open locks" in ui.text()) == (True, False)
    ui.click("Wren")
    assert "open locks" in ui.text()


def test_a_name_stays_text_in_every_label_and_tooltip(ui, table):
    name = "<b>x</b>"
    table.session(table.character(name, "cleric", recovered=50, player=name))
    paste(ui, f"Name,Employer\n{name} too,{name}")
    ui.click("Import")
    for place in every_place():
        ui.controller.go(place)
        settle()
    labels = [one for one in ui.window.findChildren(QLabel) if name in one.text()]
    assert {one.textFormat() for one in labels} == {Qt.TextFormat.PlainText}
    assert [w.toolTip() for w in ui.window.findChildren(QWidget) if name in w.toolTip()] == []


def test_a_field_with_the_focus_keeps_paste_for_itself(ui, table):
    table.character("Ysolde")
    ui.click("Record session")
    QApplication.clipboard().setText("Imp: HD 1")
    ui.type("Hoard", "")
    ui.qtbot.keySequence(ui.find("Hoard"), QKeySequence.StandardKey.Paste)
    assert (ui.front, ui.find("Hoard").value) == (ui.window, "Imp: HD 1")
    ui.window.workspace.setFocus()
    ui.qtbot.keySequence(ui.window.workspace, QKeySequence.StandardKey.Paste)
    assert readings(ui) == ["Monster, HD 1, AC 9"]


@pytest.fixture
def cancelling(ui, monkeypatch):
    """Makes a function endless, and clicks Cancel as soon as the window offers it."""

    def endless(reader, *_):
        reader._db.execute("UPDATE cover SET name = 'Half done'")
        while True:
            reader._db.execute("SELECT count(*) FROM house_rule a, house_rule b").fetchall()

    def click_cancel():
        if any(bar.isVisible() for bar in ui.window.findChildren(QProgressBar)):
            ui.qtbot.mouseClick(ui.front.findChild(QPushButton), Qt.MouseButton.LeftButton)

    timer = QTimer(interval=20)
    timer.timeout.connect(click_cancel)

    def slow_down(module, name, work=endless):
        monkeypatch.setattr(module, name, work)
        timer.start()

    yield slow_down
    timer.stop()


def test_a_long_import_leaves_the_window_alive_and_can_be_cancelled(ui, table, cancelling):
    before = table.rows()
    paste(ui, "Name,Class\nAnn,Thief")
    cancelling(booking, "book_arrivals")
    ui.click("Import")
    assert "Cancelled." in ui.text()
    ui.pick("Column Class", "Leave out")
    assert not ui.find("Import").isEnabled()
    assert table.rows() == before


def test_cancelling_the_site_leaves_the_one_published_before(ui, table, cancelling):
    def endless(reader, progress):
        yield "index.html", b"Half done"
        while True:
            progress(1, 2)

    def published():
        return {path: path.read_bytes() for path in table.path.parent.glob("* site/*")}

    ui.menu("Publish the players' site")
    ui.click("Close")
    before = published()
    cancelling(publishing, "site_files", endless)
    ui.menu("Publish the players' site")
    assert ("Cancelled." in ui.text(), ui.find("Open in the browser").isEnabled()) == (True, False)
    assert published() == before != {}


def test_building_the_book_can_be_cancelled(ui, cancelling):
    ui.menu("Export…")
    cancelling(book, "campaign_book")
    ui.choose("What to export", "The whole campaign")
    assert ("Cancelled." in ui.text(), ui.find("Save…").isEnabled()) == (True, False)
    ui.choose("What to export", "Roster")
    assert ui.find("Save…").isEnabled()
