"""Fields that are typed in. Each has a name for screen readers and a typed `value`.

`changed` follows every change by the referee; `committed` comes once, when an edit is finished.
Setting `value` from code emits neither.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QToolTip,
)

from companion.refusal import Refusal
from companion.rules.core.money import Money, read_amount, show_gp
from companion.rules.core.words import quoted
from companion.ui.core.controller import Controller, typed_in
from companion.ui.core.theme import apply_style
from companion.ui.core.widgets.text import as_tip, explain, set_tone

T = TypeVar("T")


class TypedField(QLineEdit, Generic[T]):
    """Text that is read as a value. Nonsense keeps the old value, and `reason` says why."""

    changed = Signal()
    committed = Signal()

    def __init__(
        self,
        name: str,
        value: T,
        read: Callable[[str], T],
        show: Callable[[T], str],
        hint: str = "",
    ) -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(name)
        self._read, self._show = read, show
        self.reason = ""
        self.value = value
        self.textChanged.connect(self._typed)
        self.editingFinished.connect(self.commit)

    @property
    def value(self) -> T:
        """The value of the text. Raises a `Refusal` while the text is nonsense."""
        return self._read(self.text())

    @value.setter
    def value(self, value: T) -> None:
        self._kept = value
        if self.text() != self._show(value):
            with QSignalBlocker(self):
                self.setText(self._show(value))
                self.setCursorPosition(0)

    @property
    def meant(self) -> T:
        """The value, or while the text is half typed, the one before. For odds shown beside it."""
        with suppress(Refusal):
            return self.value
        return self._kept

    def commit(self) -> None:
        try:
            value = self.value
        except Refusal as refusal:
            self.value = self._kept
            self._complain(str(refusal))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), as_tip(refusal), self)
            self.changed.emit()
            return
        differs, self.value = value != self._kept, value
        if differs:
            self.committed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        opening = event.reason() == Qt.FocusReason.ActiveWindowFocusReason
        if opening and self.window().isModal() and not self.isModified():
            self.selectAll()  # so that typing replaces what a dialog suggests

    def _typed(self) -> None:
        typed_in.add(self)
        if self.reason:
            self._complain("")
        self.changed.emit()

    def _complain(self, reason: str) -> None:
        self.reason = reason
        self.setAccessibleDescription(reason)
        set_tone(explain(self, reason), "bad" if reason else "text")


class TextField(TypedField[str]):
    """One line of text."""

    def __init__(self, name: str, value: str = "", hint: str = "") -> None:
        super().__init__(name, value, str, str, hint)

    def suggest(self, words: Iterable[str]) -> None:
        """Offered while the referee types. Any other words will still do."""
        if not hasattr(self, "_suggested"):  # one completer: replacing it while in use crashes
            self._suggested = QStringListModel(self)
            self.setCompleter(completer := QCompleter(self._suggested, self))
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._suggested.setStringList(list(words))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "\r" and QApplication.activePopupWidget():  # only takes a suggestion
            return event.ignore()
        if (completer := self.completer()) and (popup := completer.popup()):
            apply_style(popup)  # it is a window with no parent
        return super().keyPressEvent(event)


class AmountField(TypedField[Money | None]):
    """An amount of money. 1,000 or 12gp 5sp or 335 + 180. Empty is None."""

    def __init__(
        self, controller: Controller, name: str, value: Money | None = None, hint: str = "0 gp"
    ) -> None:
        super().__init__(
            name,
            value,
            lambda text: read_amount(text, controller.rules) if text.strip() else None,
            lambda amount: "" if amount is None else show_gp(amount),
            hint,
        )
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(128)


class NumberField(TypedField[int | None]):
    """A whole number, which the arrow keys step. Empty is None."""

    def __init__(
        self, name: str, value: int | None = None, least: int = 0, most: int = 9_999, hint: str = ""
    ) -> None:
        self._name, self._least, self._most = name, least, most
        super().__init__(name, value, self._whole, lambda n: "" if n is None else f"{n:,}", hint)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(68 if most <= 9_999 else 116)

    def _whole(self, text: str) -> int | None:
        digits = re.sub(r"\s|,(?=\d{3})", "", text).replace("−", "-")
        if not digits:
            return None
        if not re.fullmatch(r"[+-]?\d{1,15}", digits):
            raise Refusal(f"{quoted(text)} is not a whole number.")
        if not self._least <= int(digits) <= self._most:
            raise Refusal(f"{self._name} must be from {self._least:,} to {self._most:,}.")
        return int(digits)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key())
        if step is None:
            super().keyPressEvent(event)
        else:
            self.commit()
            self.setText(str(min(max((self.value or 0) + step, self._least), self._most)))


class NotesField(QPlainTextEdit):
    """Several lines of text."""

    changed = Signal()
    committed = Signal()

    def __init__(self, name: str, hint: str = "", lines: int | None = None) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._kept = ""
        if lines:
            self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 24)
        self.textChanged.connect(self._typed)

    @property
    def value(self) -> str:
        return self.toPlainText()

    @value.setter
    def value(self, text: str) -> None:
        self._kept = text
        if text != self.value.strip():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def commit(self) -> None:
        if self.value.strip() != self._kept:
            self._kept = self.value.strip()
            self.committed.emit()

    def _typed(self) -> None:
        typed_in.add(self)
        self.changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()
