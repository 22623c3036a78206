"""What a careless referee can do to whatever is on screen. It knows no page by name.

Clicks and keys go to the window, as the system's would, so Qt decides what receives them.
"""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, Qt, QThread, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from companion.sample.party import FIGHTER
from companion.ui.self_test import settle

NUMBERS = ["1", "1", "2", "3", "6", "12", "20", "100", "1,000"]
WORDS = [
    *("Wren", FIGHTER, "Orc", "Sleep", "Sword +1", "2d6", "1d8+1", "12gp 5sp", "Żółć 龍 🐉"),
    f"[[{FIGHTER}]] met [[Nobody]] %%in secret%%",
    "3 Orcs: AC 6, HD 1, MV 90, #AT 1, D 1-6, ML 8",
    "Name,Class,XP\nTam,Thief,1200",
    "# Title\n1-3 Rats\n4-6 [2d6] orcs",
    "500 gp, 2 gems worth 50 gp each",
]
NONSENSE = [
    *("", " ", "0", "-1", "0.5", "1/0", "9999", "999999999", "9" * 30, "1e9", "nan", "²", "٣"),
    *("d0", "0d6", "999d999", "((", "[[", "%%", "{0}", "%s", "\\", "'; --", '"', "=1+1", "*", "&"),
    *("<b>bold", "a\tb\nc", "a\0b", "\u202eab", "x" * 300, "long " * 600),
]
KEYS = [
    *("Tab", "Tab", "Shift+Tab", "Return", "Return", "Space", "Esc", "Del", "Backspace", "F2"),
    *("Up", "Down", "Down", "Left", "Right", "Home", "End", "PgDown", "Ctrl+A", "Ctrl+C", "Ctrl+V"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y", "Ctrl+Shift+H"),
]
TEXTS = QLineEdit | QPlainTextEdit | QTextEdit
_Held = Qt.KeyboardModifier


def items_of(menu):
    """A menu's items that can be chosen, with those of its submenus."""
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    for action in menu.actions():
        if action.isEnabled() and action.isVisible() and not action.isSeparator():
            yield from items_of(action.menu()) if action.menu() else [action]


def _takes_input(widget):
    if isinstance(widget, QLabel):
        return "href=" in widget.text()
    draws_itself = any(
        kind.__module__.startswith("companion") and "mousePressEvent" in vars(kind)
        for kind in type(widget).__mro__
    )
    usual = QAbstractButton | QAbstractItemView | QComboBox | QAbstractSpinBox | TEXTS
    return draws_itself or isinstance(widget, usual)


def _name(widget):
    return f"{type(widget).__name__} {widget.accessibleName()!r}"


def _within(window, place):
    """A place, held to the window's edge. A wide list's columns, for one, lie beyond it."""
    return QPoint(min(place.x(), window.width() - 1), min(place.y(), window.height() - 1))


class Hands:
    def __init__(self, window, rng):
        self.window, self.rng = window, rng
        self._used = Counter()
        self._watch = QTimer(window, interval=100, timeout=self._leave_blocking_menu)
        self._watch.start()

    @property
    def front(self):
        """The dialog on top, or else the window."""
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return QApplication.activeModalWidget() or (shown[-1] if shown else self.window)

    def next_step(self):
        """Words for a step, and the function that takes it."""
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu) and (items := list(items_of(popup))):
            item = self.rng.choice(items)
            return f"choose {item.text()!r}", partial(self._choose, item)
        controls = self._controls()
        if popup or not controls or self.rng.random() < 0.15:
            key = self.rng.choice(["Down", "Return", "Tab", "Esc"] if popup else KEYS)
            return f"press {key}", partial(self.press, key)
        (control,) = self.rng.choices(controls, list(map(self._appeal, controls)))
        self._used[_name(control)] += 1
        if isinstance(control, TEXTS) and not control.isReadOnly():
            text, key = self._text_for(control), self.rng.choice(["", "", "Tab", "Return"])
            words = f"type {text[:60]!r} {key} in {_name(control)}"
            return words, partial(self._type, control, text, key)
        if isinstance(control, QComboBox) and control.count() and self.rng.random() < 0.8:
            index = self.rng.randrange(control.count())
            words = f"pick {control.itemText(index)!r} in {_name(control)}"
            return words, partial(self._pick, control, index)
        return self._click_on(control)

    def press(self, key):
        self._activate()
        QTest.keySequence(self.front.windowHandle(), QKeySequence(key))

    def close_popups(self):
        while popup := QApplication.activePopupWidget():
            popup.close()

    def _leave_blocking_menu(self):
        """Qt's own menu on a date field runs an event loop, so the click would never return."""
        if QThread.currentThread().loopLevel():
            self.close_popups()

    def _controls(self):
        front = self.front
        within = front
        if front is self.window and front.workspace and self.rng.random() < 0.95:
            within = front.workspace.tabs.current  # or the header would take most clicks
        return [
            widget
            for widget in within.findChildren(QWidget)
            if widget.isVisible() and widget.isEnabled() and _takes_input(widget)
        ]

    def _appeal(self, control):
        """What is untried comes first, and what books something before what leaves."""
        leaves = control.accessibleName() in ("Cancel", "Close") or isinstance(control, QHeaderView)
        look = {"primary": 4, "pill": 0.3}.get(control.property("look"), 0.1 if leaves else 1)
        return look / (1 + self._used[_name(control)])

    def _text_for(self, field):
        if self.rng.random() < 0.3:
            return self.rng.choice(NONSENSE)
        numeric = isinstance(field, QLineEdit) and field.alignment() & Qt.AlignmentFlag.AlignRight
        return self.rng.choice(
            NUMBERS if numeric else [*WORDS, *NUMBERS[:4], field.placeholderText()]
        )

    def _click_on(self, control):
        if isinstance(control, QAbstractButton):
            spot = QPoint(min(8, control.width() // 2), control.height() // 2)
            return f"click {_name(control)}", partial(self._click, control, spot)
        area = control.size()
        if isinstance(control, QAbstractItemView) and not isinstance(control, QHeaderView):
            area.setHeight(min(area.height(), 40 * (control.model().rowCount() + 1)))
        spot = QPoint(*(self.rng.randrange(side or 1) for side in area.toTuple()))
        how, click = self.rng.choice(
            [
                *[("click", self._click)] * 4,
                ("double-click", partial(self._click, press=QTest.mouseDClick)),
                ("Ctrl-click", partial(self._click, held=_Held.ControlModifier)),
                ("Shift-click", partial(self._click, held=_Held.ShiftModifier)),
                ("right-click", partial(self._click, button=Qt.MouseButton.RightButton)),
                ("drag from", self._drag),
            ]
        )
        return f"{how} {spot.toTuple()} of {_name(control)}", partial(click, control, spot)

    def _activate(self):
        self.front.activateWindow()
        settle()

    def _reach(self, control, spot):
        """Scroll to a spot of a control, and give its window and its place there."""
        outer = control
        while outer := outer.parentWidget():
            if isinstance(outer, QScrollArea) and outer.widget().isAncestorOf(control):
                outer.ensureVisible(*control.mapTo(outer.widget(), spot).toTuple())
        window = control.window().windowHandle()
        return window, _within(window, control.mapTo(control.window(), spot))

    def _click(
        self,
        control,
        spot,
        press=QTest.mouseClick,
        button=Qt.MouseButton.LeftButton,
        held=_Held.NoModifier,
    ):
        window, place = self._reach(control, spot)
        press(window, button, held, place)

    def _drag(self, control, spot):
        window, start = self._reach(control, spot)
        end = _within(window, start + QPoint(*(self.rng.randint(-80, 80) for _ in range(2))))
        QTest.mousePress(window, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(window, end)
        QTest.mouseRelease(window, Qt.MouseButton.LeftButton, pos=end)

    def _type(self, field, text, key):
        """Replace a field's text: by keys if it is short, else by pasting."""
        field.setFocus()
        self.press("Ctrl+A")
        if len(text) < 5 and text.isascii() and text.isprintable():
            self.press("Backspace")
            for letter in text:
                QTest.keyClick(self.front.windowHandle(), letter)
        else:
            QApplication.clipboard().setText(text)
            self.press("Ctrl+V")
        if key:
            self.press(key)

    def _pick(self, choice, index):
        choice.setCurrentIndex(index)

    def _choose(self, item):
        self.close_popups()
        item.trigger()
