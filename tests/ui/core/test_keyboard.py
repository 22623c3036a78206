import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QTableView

from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.rules.party.whereabouts import Status
from companion.ui.core.theme import colour
from companion.ui.self_test import settle

Key = Qt.Key


def press(ui, key, modifier=Qt.KeyboardModifier.NoModifier):
    """Returns the name of whatever has the keyboard afterwards."""
    ui.qtbot.keyClick((QApplication.activePopupWidget() or ui.front).focusWidget(), key, modifier)
    settle()
    return ui.front.focusWidget().accessibleName()


def test_tab_follows_the_page_as_it_reads(ui, table):
    table.character("Ana")
    table.character("Ben")
    ui.sit_at(table)
    ui.menu("Record session")
    assert press(ui, Key.Key_Tab) == "Title of the session"
    ui.find("Add notes for yourself").setFocus()
    first = ["Ana", "Ben", "Someone died", "Add a new character…"]
    assert [press(ui, Key.Key_Tab) for _ in first] == first
    ui.type("Hoard", "100 gp")
    then = ["Name of the hoard", "Value of 100 gp", "No XP", "Shares for Ana", "Shares for Ben"]
    assert [press(ui, Key.Key_Tab) for _ in then] == then
    assert press(ui, Key.Key_Backtab) == "Shares for Ana"
    assert "Ready to record" in ui.text()
    press(ui, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert table.ask(sessions.next_number) == 2


def test_an_arrow_key_books_nothing_on_its_way_down_a_list(ui, table):
    ana = table.character("Ana")
    ui.sit_at(table)
    ui.click("Details and notes")
    ui.find("Whereabouts").setFocus()
    before = table.rows()
    for _ in range(3):
        press(ui, Key.Key_Down)
    assert table.rows() == before
    ui.qtbot.keyClick(ui.find("Whereabouts").view(), Key.Key_Return)
    assert table.sheet(ana).status is Status.AWAY


def test_scrolling_over_a_date_leaves_it_alone(ui, table):
    ui.sit_at(table)
    ui.menu("Record session")
    played = ui.find("Played on")
    was, spot = played.value, QPointF(5, 5)
    rest = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(played, QWheelEvent(spot, spot, QPoint(), QPoint(0, -120), *rest, False))
    assert played.value == was


def test_enter_presses_the_button_that_has_the_keyboard(ui):
    ui.click("New campaign")
    ui.find("Create").setFocus()
    ui.qtbot.keyClick(ui.find("Create"), Key.Key_Return)
    assert "Nobody here yet" in ui.text()


def test_enter_in_a_nested_field_does_what_the_preview_says(ui, table):
    ana = table.character("Ana")
    ui.sit_at(table)
    ui.menu("Record a death")
    assert ui.front.focusWidget().accessibleName() == "Who"
    ui.type("Cause", "a pit", enter=True)
    assert table.sheet(ana).status is Status.DEAD


def test_tab_in_an_open_list_takes_the_choice_and_moves_on(ui, table):
    ui.sit_at(table)
    ui.menu("New character")
    choice = ui.find("Class")
    choice.setFocus()
    press(ui, Key.Key_T)
    assert QApplication.activePopupWidget()
    assert press(ui, Key.Key_Tab) != "Class"
    assert (choice.currentText(), QApplication.activePopupWidget()) == ("Thief", None)


def test_ctrl_enter_presses_a_dialogs_button_from_a_field_of_several_lines(ui, table):
    ui.sit_at(table)
    QApplication.clipboard().setText("Name,Class\nAna,Fighter")
    ui.menu("Paste anything")
    press(ui, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert [person.name for person in table.ask(everyone)] == ["Ana"]


def test_enter_takes_a_choice_in_a_dialog_and_then_presses_its_button(ui):
    ui.menu("New campaign…")
    ui.type("Name", "Keep")
    ui.find("Which game").setFocus()
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return):
        press(ui, key)
    assert ui.window.workspace is None
    ui.qtbot.keyClick(ui.front.focusWidget(), Key.Key_Return)
    assert "bx" in ui.controller.rules.presets


@pytest.mark.parametrize("appearance", ["light", "dark"])
def test_the_calendar_that_drops_from_a_date_is_legible_and_whole(ui, table, appearance):
    ui.sit_at(table)
    ui.window.set_appearance(appearance)
    ui.click("Record session")
    field = ui.find("Played on")
    ui.qtbot.mouseClick(field, Qt.MouseButton.LeftButton, pos=QPoint(field.width() - 12, 16))
    popup = QApplication.activePopupWidget()
    days = popup.findChild(QTableView)
    last = days.visualRect(days.model().index(6, days.model().columnCount() - 1))
    corner = days.viewport().mapTo(popup, days.viewport().rect().topLeft() + QPoint(2, 45))
    behind = popup.grab().toImage().pixelColor(corner)
    popup.close()
    assert behind in (colour("card"), colour("chosen"))
    assert days.viewport().rect().contains(last)
