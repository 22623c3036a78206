"""The notebook and its editor, as a referee uses them."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QFileDialog, QTextBrowser

from companion.campaign.core.pictures import add_picture, pictures_in
from companion.campaign.core.reader import Audience, Place
from companion.campaign.journal import notes, revealing
from companion.campaign.party import people
from companion.campaign.tables.editing import save_table
from companion.campaign.tables.results import kept_results
from companion.rules.tables.text import from_text
from companion.store.journal.notes import NoteKind
from companion.ui.core.controller import commit_typing
from tests.pictures import png

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def note(ui, table):
    """An empty public note, open for typing, in a campaign with one character and one session."""
    table.session(table.character("Odo"))
    note_id = table.do(notes.add_note, "Mill", secret=False)
    ui.sit_at(table)
    ui.controller.go(notes.note_place(note_id))
    ui.type("Note", "")
    yield lambda: table.ask(notes.note_page, note_id)
    commit_typing()


@pytest.mark.parametrize("begun", ["@od", "[[od"])
def test_a_link_is_completed_and_the_sheet_shows_the_mention(ui, note, begun):
    field = ui.find("Note")
    ui.qtbot.keyClicks(field, f"See {begun}")
    typed = field.viewport().mapToGlobal(field.cursorRect().bottomLeft())
    assert field.completer.popup().y() >= typed.y()
    ui.qtbot.keyClick(field.completer.popup(), Qt.Key.Key_Return)
    ui.click("Read or write")
    ui.find("Note, as read").anchorClicked.emit(QUrl("place:party//1"))
    assert note().text == "See [[Odo]]"
    ui.click("Details and notes")
    assert ">Mill</a>" in ui.find("Mentions").text()


def test_the_names_on_offer_go_when_players_look(ui, table, note):
    ui.controller.perform(lambda tx: notes.add_note(tx, "Zorn the lich"))
    field = ui.find("Note")
    ui.qtbot.keyClicks(field, "@zor")
    assert field.completer.is_open
    ui.menu("Players are watching")
    assert (field.completer.popup().isVisible(), field.completer.model().rowCount()) == (False, 0)


def test_the_usual_keys_and_the_toolbar_mark_the_selection(ui, note):
    ui.type("Note", "deep ")
    field = ui.find("Note")
    field.selectAll()
    ui.qtbot.keyClick(field, Qt.Key.Key_B, CONTROL)
    ui.click("List")
    assert field.value == "- **deep** "
    field.moveCursor(QTextCursor.MoveOperation.End)
    ui.qtbot.keyClick(field, Qt.Key.Key_Slash, CONTROL)
    ui.qtbot.keyClicks(field, "and cold")
    ui.qtbot.keyClick(field, Qt.Key.Key_I, CONTROL)
    assert field.value == "- **deep** %%and cold**%%"


def test_a_link_to_nothing_offers_to_make_it(ui, table, note):
    ui.type("Note", "[[Señora 50% / Eel]]")
    ui.click("Read or write")
    page = ui.find("Note, as read")
    spot = page.cursorRect(page.document().find("ora")).center()
    ui.qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    ui.pick("Kind", "Person")
    ui.click("Add")
    assert [one.title for one in table.ask(notes.notes, NoteKind.PERSON)] == ["Señora 50% / Eel"]
    assert ">Mill</a>" in ui.find("Mentions").text()


def test_reveal_is_one_step_that_makes_a_passage_public_and_learned(ui, table, note):
    def told():
        return [one.text for one in table.ask(revealing.learned, 1, audience=Audience.PLAYERS)]

    ui.type("Note", "It turns. %%It is a signal.%% %%Odo knows.%%")
    menu = ui.find("Reveal a passage").menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert (note().text, told()) == (
        "It turns. It is a signal. %%Odo knows.%%",
        ["It is a signal."],
    )
    ui.controller.undo()
    assert (note().text, told()) == ("It turns. %%It is a signal.%% %%Odo knows.%%", [])


def test_watching_hides_a_passage_being_typed_and_loses_none_of_it(ui, note):
    ui.type("Note", "It turns. %%It is a signal.%%")
    ui.click("Players are watching")
    assert ui.find("Note, as read").toPlainText().strip() == "It turns."
    assert "signal" not in ui.everything()
    ui.click("Players are watching")
    assert ui.find("Note").value == note().text == "It turns. %%It is a signal.%%"


def test_watching_hides_a_passage_in_a_recap_not_yet_recorded(ui, note):
    ui.controller.go(Place("record"))
    ui.type("What happened", "We won. %%It was a signal.%%")
    ui.click("Players are watching")
    assert "signal" not in ui.everything()
    ui.click("Players are watching")
    assert ui.find("What happened").value == "We won. %%It was a signal.%%"


def dropped(path, data):
    path.write_bytes(data)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    return mime


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_dropped_picture_is_kept_and_a_damaged_one_refused(ui, table, note, tmp_path, kind):
    whole = png(kind=kind, size=(400, 300))
    ui.find("Note").insertFromMimeData(dropped(tmp_path / "cut", whole[: len(whole) // 2]))
    assert (ui.status, note().text) == ("That picture is damaged.", "")
    ui.find("Note").insertFromMimeData(dropped(tmp_path / "whole", whole))
    assert list(table.ask(pictures_in, note().text).values()) == [whole]


def test_a_pasted_picture_shows_on_the_page(ui, note):
    mime = QMimeData()
    mime.setImageData(QImage.fromData(png("#008080", size=(3_000, 600))))
    ui.find("Note").insertFromMimeData(mime)
    ui.click("Read or write")
    page = ui.find("Note, as read")
    assert page.grab().toImage().pixelColor(60, 40).name() == "#008080"
    assert page.document().size().width() <= page.width()


def test_search_shows_the_words_that_it_found(ui, sample):
    ui.sit_at(sample)
    ui.controller.go(Place("journal", "notes"))
    ui.type("Search the notebook", "HERON")
    assert ui.find("Notes").model().cell_at(0, 0)[0].note.startswith("…Wren my little heron.")
    ui.menu("Find anything")
    ui.type("Find", "piston")
    assert ui.rows("Results")[0][1] == "Rumour"


def test_a_past_session_books_nothing_and_can_be_linked_to(ui, table, note):
    before = {name: rows for name, rows in table.rows().items() if name in ("event", "cover")}
    ui.menu("Add a past session")
    ui.type("Title", "Session 0: The ford")
    ui.click("Add")
    ui.type("Note", "We met [[Mill]].")
    assert ui.rows("Sessions")[1:] == [["Session 0: The ford, Past session"]]
    ui.choose("Sessions", "Untitled")
    assert "Session 1" in ui.find("Summary", QTextBrowser).toPlainText()
    ui.click("Notebook")
    ui.choose("Notes", "Mill")
    assert "Last came up in" in ui.find("Mentions").text()
    assert {name: table.rows()[name] for name in before} == before


def test_a_folder_is_imported_in_one_step(ui, table, note, tmp_path, monkeypatch):
    (folder := tmp_path / "vault").mkdir()
    (folder / "Weir.md").write_text("By the [[Mill]]. ![[lost.png]]")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    ui.click("Import…")
    assert "Weir.md: the picture lost.png is left out" in ui.text()
    ui.click("Import")
    assert len(ui.rows("Notes")) == 2
    ui.controller.undo()
    assert len(ui.rows("Notes")) == 1


def test_the_first_public_picture_in_someones_notes_is_their_portrait(ui, table, note):
    def shown():
        return ui.find("Portrait").pixmap().toImage().pixelColor(5, 5).name()

    true, seeming = (table.do(add_picture, png(colour)) for colour in ("#ff0000", "#0000ff"))
    table.do(people.describe, 1, notes=f"%%![[{true}]]%% ![[{seeming}]]")
    ui.controller.changed.emit()
    ui.controller.go(Place("party", id=1))
    ui.click("Details and notes")
    assert shown() == "#ff0000"
    ui.click("Players are watching")
    assert shown() == "#0000ff"


def test_a_link_to_a_table_rolls_it_and_is_plain_words_to_players(ui, table, note):
    ui.controller.perform(lambda tx: save_table(tx, from_text("table: Fen 50%\nA heron")))
    ui.type("Note", "Roll [[fen 50%|at dusk]].")
    ui.click("Read or write")
    page = ui.find("Note, as read")
    spot = page.cursorRect(page.document().find("at d")).center()
    ui.qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert "A heron" in ui.text()
    assert [one.text for one in table.ask(kept_results)] == ["A heron"]
    assert table.ask(notes.notes, audience=Audience.PLAYERS)[0].text == "Roll at dusk."
