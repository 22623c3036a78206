"""Someone at the keyboard, who finds things on screen by the names that a screen reader gives."""

from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTextEdit,
    QWidget,
)

from companion.ui.core.preferences import Preferences
from companion.ui.self_test import every_place, settle
from companion.ui.shell.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Referee:
    def __init__(self, qtbot, home):
        import_module("companion.campaign.wiring")  # or the first test would get a quick start
        self.qtbot = qtbot
        self.clicks = 0
        self.window = MainWindow(Preferences(home))
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()
        settle()

    def sit_at(self, table):
        self.window.show_campaign(table.campaign)
        settle()

    def leave(self):
        self.window.close()
        self.window.deleteLater()
        settle()

    @property
    def controller(self):
        return self.window.workspace.controller

    @property
    def front(self):
        """The dialog on top, or else the window."""
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return dialogs[-1] if dialogs else self.window

    @property
    def status(self):
        return self.window.workspace.status.words.text()

    def find(self, name, kind=QWidget, nth=0):
        settle()
        shown = [widget for widget in self.front.findChildren(kind) if widget.isVisible()]
        found = [widget for widget in shown if widget.accessibleName() == name]
        assert found, f"No {name!r} among {sorted({w.accessibleName() for w in shown})}"
        return found[nth]

    def click(self, name, nth=0):
        button = self.find(name, QAbstractButton, nth)
        assert button.isEnabled(), f"{name!r} is disabled. On screen: {self.text()}"
        spot = button.rect().center()
        if isinstance(button, QCheckBox):
            spot.setX(8)
        self.qtbot.mouseClick(button, LEFT, pos=spot)
        self._clicked()

    def type(self, name, text, nth=0, *, enter=False):
        """Replace what a field holds, as a paste would."""
        field = self.find(name, nth=nth)
        self.front.activateWindow()
        field.setFocus()
        settle()
        field.selectAll()
        field.insert(text) if isinstance(field, QLineEdit) else field.insertPlainText(text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self._clicked()

    def tab_away(self):
        self.qtbot.keyClick(self.front.focusWidget(), Qt.Key.Key_Tab)
        settle()

    def pick(self, name, option, nth=0):
        """The first option that starts with those words."""
        choice = self.find(name, QComboBox, nth)
        index = choice.findText(option, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, f"No {option!r} in {[choice.itemText(i) for i in range(choice.count())]}"
        choice.setCurrentIndex(index)
        self._clicked(2)

    def menu(self, words, under=None):
        """An item of the menu bar, or of the menu `under` a button."""
        holder = self.find(under, QAbstractButton).menu() if under else self.window
        if under:
            holder.aboutToShow.emit()
        action = next(a for a in holder.findChildren(QAction) if a.text().startswith(words))
        assert action.isEnabled(), f"{words!r} is disabled"
        action.trigger()
        self._clicked(2)

    def rows(self, name):
        return _cells(self.find(name, QTableView), Qt.ItemDataRole.DisplayRole)

    def choose(self, name, words, *, also=False):
        """Click the first row of a list that has those words. `also` holds Ctrl down."""
        grid = self.find(name, QTableView)
        number = next(n for n, row in enumerate(self.rows(name)) if words in " ".join(row))
        index = grid.model().index(number, 0)
        grid.scrollTo(index)
        held = Qt.KeyboardModifier.ControlModifier if also else Qt.KeyboardModifier.NoModifier
        self.qtbot.mouseClick(grid.viewport(), LEFT, held, grid.visualRect(index).center())
        self._clicked()

    def text(self):
        """Everything that can be read just now."""
        settle()
        return "\n".join(_words([w for w in self.front.findChildren(QWidget) if w.isVisible()]))

    def everything(self):
        """The text, tooltip and accessible name of every widget, hidden ones too.

        A dialog that is put away until the players leave keeps what was typed, in no window.
        """
        settle()
        put_away = self.window._put_away
        assert not any(dialog.isVisible() for dialog in put_away)
        widgets = [w for w in self.window.findChildren(QWidget) if w.window() not in put_away]
        actions = [action.text() for action in self.window.findChildren(QAction)]
        return "\n".join([*_words(widgets), *actions])

    def tour(self):
        """`everything`, on every page, with each row of each list chosen in turn."""
        seen = dict.fromkeys(self.everything().splitlines())
        for place in every_place():
            self.controller.go(place)
            self._read_page(seen)
        for command in ("What is due", "Find anything"):
            self.menu(command)
            seen |= dict.fromkeys(self.text().splitlines())
            self.front.close()
        return "\n".join(seen)

    def screenshot(self, path):
        settle()
        self.front.grab().save(str(path))

    def _read_page(self, seen):
        page = self.window.workspace.tabs.current
        page = page.pages.current if hasattr(page, "pages") else page
        settle()
        pills = [b for b in page.findChildren(QAbstractButton) if b.property("look") == "pill"]
        for pill in [None, *reversed(pills)]:
            if pill and pill.isVisible():
                pill.click()
            settle()
            grids = [g for g in page.findChildren(QTableView) if g.isVisible() and g.chosen_key]
            rows = [(g, n) for g in grids[:1] for n in range(min(g.model().rowCount(), 20))]
            for grid, number in reversed(rows or [(None, 0)]):
                if grid:
                    grid.setCurrentIndex(grid.model().index(number, 0))
                QApplication.sendPostedEvents()
                seen |= dict.fromkeys(_words(page.findChildren(QWidget), most_rows=60))

    def _clicked(self, times=1):
        self.clicks += times
        settle()


def _cells(grid, role, most=None):
    model = grid.model()
    columns = [c for c in range(model.columnCount()) if not grid.isColumnHidden(c)]
    rows = range(model.rowCount())[:most]
    return [[model.index(row, column).data(role) or "" for column in columns] for row in rows]


def _words(widgets, most_rows=None):
    for widget in widgets:
        words = [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
            words.append(widget.text())
        elif isinstance(widget, QPlainTextEdit | QTextEdit):
            words += widget.toPlainText().splitlines()
        elif isinstance(widget, QComboBox):
            words += map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTableView) and hasattr(widget, "chosen_key"):
            for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
                words += (cell for row in _cells(widget, role, most_rows) for cell in row)
        yield from filter(None, words)
