"""The Tables tab."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QApplication, QFileDialog, QTableView

from companion.campaign.core.reader import Audience, Place
from companion.campaign.journal import notes
from companion.campaign.tables import editing, library, results
from companion.exchange.tables.recognising import read_tables
from companion.rules.tables.text import from_text
from tests.table import SAMPLES


@pytest.fixture
def page(ui, table):
    ui.sit_at(table)
    ui.controller.go(Place("tables"))
    return ui


def show(ui, text):
    table_id = ui.controller.perform(lambda tx: editing.save_table(tx, from_text(text))).value
    ui.controller.go(Place("tables", id=table_id))


def result(ui):
    return ui.find("Result").toPlainText()


def test_a_pasted_table_is_shown_as_read_then_booked_and_rolled_with_a_real_die(ui, table):
    ui.sit_at(table)
    QApplication.clipboard().setText((SAMPLES / "tables/pasted.txt").read_text("utf-8"))
    ui.menu("Paste anything")
    assert ui.rows("Rows")[2] == ["3–4", "Nothing but kelp", "25%"]
    assert "is taken as part of this row" in ui.rows("Rows")[1][1]
    assert not any(one.own for one in table.ask(library.table_list))
    ui.click("Import")
    ui.type("Real die", "2")
    ui.type("Modifier", "1")
    ui.click("Roll")
    assert result(ui) == "Nothing but kelp"
    ui.menu("Undo")
    ui.menu("Undo")
    assert not any(one.own for one in table.ask(library.table_list))


def test_a_dropped_bare_list_is_a_table_on_this_tab_and_takes_its_files_name(page, tmp_path):
    (path := tmp_path / "Colours.txt").write_text("red\ngreen\n")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    page.controller.run("paste", page.window, dropped)
    assert page.find("Name of the table").text() == "Colours"


def test_a_table_without_a_name_can_be_given_one_and_replaces_none_unasked(page, table):
    for text, name in ("red\ngreen", ""), ("sun\nrain", ""), ("oak\nash", "Trees"):
        page.controller.run("import", page.window)
        page.type("What to import", text)
        page.pick("Read it as", "Read as random tables")
        if name:
            page.type("Name of the table", name)
        page.click("Import")
    assert page.rows("Tables")[:4] == [["Your own"], ["Table"], ["Table (2)"], ["Trees"]]
    assert table.ask(library.table_named, "Table").rows[0].text == "red"


def test_a_new_campaign_opens_on_the_first_dungeon_level(page):
    assert page.rows("Tables")[:2] == [["Encounters"], ["Dungeon level 1"]]
    assert page.find("Tables", QTableView).chosen.name == "Dungeon level 1"


def test_a_wide_tables_columns_stand_apart_where_there_is_room(page):
    show(page, "table: Sky\ncolumns: Dawn | Day | Dusk | Night\nred | sun | gold | moon")
    assert page.rows("Rows") == [["1", "red | sun | gold | moon", "100%"]]
    page.window.resize(2200, 900)
    QApplication.processEvents()
    assert page.rows("Rows") == [["1", "red", "sun", "gold", "moon", "100%"]]


def test_a_secret_passage_shows_without_its_marks_and_the_row_is_pointed_out(page):
    show(page, "table: Talk\n1 Nothing\n2 Gold! %%[Lead|Lead], really%% So they say.")
    page.type("Real die", "2", enter=True)
    assert result(page) == "Gold! Lead, really So they say."
    assert page.find("Rows").chosen == 1


def test_a_part_is_rolled_again_and_the_rest_stays(page):
    show(page, "table: Fen\n1d1+6 orcs and 1d100 <b>rats</b>")
    page.click("Roll")
    page.find("Result").anchorClicked.emit(QUrl("#2"))
    page.type("Real die for the part", "101", enter=True)
    assert "never 101" in page.text()
    page.type("Real die for the part", "42", enter=True)
    assert result(page) == "7 orcs and 42 <b>rats</b>"
    assert len(page.rows("Kept results")) == 1
    page.click("Discard")
    assert "No rolls yet" in page.text()


def test_rows_are_struck_out_and_put_back_and_the_odds_follow(page):
    show(page, "table: Talk\n3x one\ntwo\nthree")
    page.choose("Rows", "one")
    page.click("Strike out")
    assert [row[2] for row in page.rows("Rows")] == ["struck", "50%", "50%"]
    page.click("Put all back")
    assert [row[2] for row in page.rows("Rows")] == ["60%", "20%", "20%"]


def test_one_column_is_rolled_alone(page):
    show(page, "table: Sky\ncolumns: Day | Night\nsun | moon")
    page.pick("Column to roll", "Only Night")
    page.click("Roll")
    assert result(page) == "moon"


def test_faults_are_marked_as_the_text_is_typed_and_no_line_is_lost(page, table):
    page.click("New table")
    page.type("The table as text", "table: Fen\ndice: d6\n1-3 [ghost]\nstray")
    assert len(page.find("The table as text").extraSelections()) == 2
    assert all(words in page.text() for words in ("“stray”", "no row for 4-6", "[ghost]"))
    assert not page.find("Save").isEnabled()
    page.qtbot.keyClick(page.front, Qt.Key.Key_Escape)
    page.type("The table as text", "table: Fen\ndice: d6\n1-3 reeds\n4+ mud")
    page.click("Save")
    assert page.rows("Rows") == [["1–3", "reeds", "50%"], ["4+", "mud", "50%"]]


def test_a_table_is_edited_as_rows(page, table):
    show(page, "table: Fen\ntags: wet\n1-3 reeds\n4 mud")
    page.click("Edit")
    page.click("As rows")
    page.type("Name", "Bog")
    page.pick("Rows come up", "By weight")
    page.click("Add a row")
    page.qtbot.keyClicks(page.find("Rows to edit", QTableView).focusWidget(), "eels")
    page.click("Save")
    assert table.ask(library.table_named, "Fen") == from_text(
        "table: Bog\ntags: wet\n3x reeds\nmud\neels"
    )


def test_tables_are_found_by_tag_by_their_rows_and_by_search(page):
    show(page, "table: Fen\ntags: sodden\nquagmire")
    show(page, "table: Hill\nscree")
    page.pick("Tables to list", "Tag: sodden")
    assert page.rows("Tables") == [["Fen"]]
    page.pick("Tables to list", "All")
    page.type("Find a table", "quagm", enter=True)
    assert result(page) == "quagmire"
    page.controller.go(
        next(t.place for t in page.controller.ask(library.table_list) if t.name == "Hill")
    )
    assert page.rows("Rows")[0][1] == "scree"


def test_a_table_leads_to_those_that_it_rolls_though_they_are_not_listed(page):
    show(page, "table: Sign\nOutside [Inn sign]")
    page.menu("Go to Inn sign", under="Go to a table that it rolls")
    assert page.find("Tables", QTableView).chosen.name == "Inn sign"


def test_an_export_takes_along_the_tables_that_it_rolls(page, tmp_path, monkeypatch):
    show(page, "table: Unrelated\nx")
    show(page, "table: Hosts\n3x (struck) Tansy\nOsric")
    show(page, "table: Inn\n[Hosts]")
    path = tmp_path / "out.txt"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    page.menu("Export this table", under="More for the list")
    assert read_tables(path.read_text("utf-8")).tables == [
        page.controller.ask(lambda r, name=name: library.table_named(r, name))
        for name in ("Inn", "Hosts")
    ]


def test_a_result_goes_into_a_note_that_players_read_as_a_secret_passage(page, table):
    note = table.do(notes.add_note, "Inn", "Cosy. %%Open", secret=False)
    show(page, "table: Truth\nThe host is a 100%% ghoul")
    page.click("Roll")
    page.click("Put in a note…")
    page.pick("Note", "Inn")
    page.click("Put it in")
    assert "ghoul" in table.ask(notes.note_page, note).text
    assert table.ask(notes.note_page, note, audience=Audience.PLAYERS).text == "Cosy."


def test_a_table_is_rolled_from_anywhere_and_nothing_shows_while_players_watch(page, table):
    show(page, "table: Whodunnit\nThe abbot")
    page.controller.run("roll_table", page.window, "Whodunnit")
    assert result(page) == "The abbot"
    page.click("Close")
    page.click("Players are watching")
    page.controller.run("roll_table", page.window, "Whodunnit")
    assert len(table.ask(results.kept_results)) == 2
    assert not any(word in page.everything() for word in ("abbot", "Whodunnit"))
    page.click("Players are watching")
    assert page.rows("Rows")[0][1] == "The abbot"
