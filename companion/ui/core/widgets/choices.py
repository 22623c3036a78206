"""Fields that are chosen or ticked. They keep the terms of those in `fields`."""

from collections.abc import Collection, Iterable
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from companion.refusal import Refusal
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.layout import discard
from companion.ui.core.widgets.text import literal

T = TypeVar("T")

_STEPPING = range(Qt.Key.Key_Home, Qt.Key.Key_PageDown + 1)  # with the arrows between them
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class DropDown(QComboBox, Generic[T]):
    """A choice of one value from a list."""

    changed = Signal()

    def __init__(self, name: str, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__(minimumContentsLength=8, maxVisibleItems=16)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: list[tuple[T, str]] = []
        self.offer(options)
        self.currentIndexChanged.connect(self.changed)

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        """New options, keeping the present choice if it is among them."""
        options = list(options)
        if options == self._options:
            return
        chosen = [self.value] if self._options else []
        self._options = options
        with QSignalBlocker(self):
            self.clear()
            self.addItems([words for _, words in options])
        for value in chosen:
            self.value = value

    @property
    def value(self) -> T:
        if not self._options:
            raise Refusal(f"There is nothing to choose for “{self.accessibleName()}”.")
        return self._options[self.currentIndex()][0]

    @value.setter
    def value(self, value: T) -> None:
        values = [option for option, _ in self._options]
        if value in values:
            with QSignalBlocker(self):
                self.setCurrentIndex(values.index(value))

    def fitted(self) -> "DropDown[T]":
        """As wide as its longest option, for a row of tools."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(260)
        return self

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys open the list. Stepping through it closed would book every option on the way."""
        if event.key() in _STEPPING or event.text().isalnum():
            self.showPopup()
            if event.text():
                self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def showPopup(self) -> None:
        super().showPopup()
        self.view().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Tab in the open list takes the choice and moves on. Qt would ignore it."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if not (pressed and (key := cast(QKeyEvent, event).key()) in _TABS):
            return False
        number = self.view().currentIndex().row()
        self.hidePopup()
        self.setCurrentIndex(number)
        self.activated.emit(number)
        self.window().focusNextPrevChild(key == Qt.Key.Key_Tab)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down a page must not change what it passes over


class Tick(QCheckBox):
    """A box that is on or off."""

    changed = Signal()

    def __init__(self, name: str, value: bool = False) -> None:
        super().__init__(literal(name))
        self.setAccessibleName(name)
        self.setChecked(value)
        self.toggled.connect(self.changed)

    @property
    def value(self) -> bool:
        return self.isChecked()

    @value.setter
    def value(self, value: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(value)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A name too long for its place ends in an ellipsis."""
        self.initStyleOption(option := QStyleOptionButton())
        if (short_by := self.sizeHint().width() - self.width()) > 0:
            room = self.fontMetrics().horizontalAdvance(option.text) - short_by
            option.text = self.fontMetrics().elidedText(
                option.text, Qt.TextElideMode.ElideRight, room
            )
        QStylePainter(self).drawControl(QStyle.ControlElement.CE_CheckBox, option)


class Ticks(QWidget, Generic[T]):
    """A list of boxes. Any number of the options."""

    changed = Signal()

    def __init__(self, name: str, columns: int = 2) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._columns = columns
        self._ticks: dict[T, Tick] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, TIGHT, 0, 0)
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(TIGHT)
        for number in range(columns):
            self._grid.setColumnStretch(number, 1)

    def offer(self, options: Iterable[tuple[T, str]], ticked: Collection[T] = ()) -> None:
        """Options that were already there keep their ticks; new ones start as `ticked` says."""
        old, self._ticks = self._ticks, {}
        for number, (value, words) in enumerate(options):
            tick = old.pop(value, None)
            if tick is None:
                tick = Tick(words, value in ticked)
                tick.setMinimumWidth(60)
                tick.changed.connect(self.changed)
            tick.setText(literal(words))
            self._ticks[value] = tick
            self._grid.removeWidget(tick)
            self._grid.addWidget(tick, *divmod(number, self._columns))
        for tick in old.values():
            discard(tick)

    @property
    def value(self) -> list[T]:
        return [value for value, tick in self._ticks.items() if tick.value]

    @value.setter
    def value(self, values: Collection[T]) -> None:
        for value, tick in self._ticks.items():
            tick.value = value in values
