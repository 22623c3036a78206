"""The box in which tables are typed or pasted."""

from collections.abc import Iterable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from companion.ui.core.theme import colour
from companion.ui.core.widgets.fields import NotesField

READ_AT_ONCE = 10_000  # letters. A longer text is read at a pause in the typing
PAUSE = 400  # milliseconds
MOST_MARKED = 500


class SourceField(NotesField):
    """Text that is read as it is typed, and whose faulty lines are underlined."""

    settled = Signal()  # the text has changed, and is to be read

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(name, hint)
        self.setAcceptDrops(False)  # so that a file is read, not its address typed in
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self.settled)
        self.changed.connect(self._wait)

    def _wait(self) -> None:
        self._pause.start()
        if self.document().characterCount() <= READ_AT_ONCE:
            self.settle()

    def settle(self) -> None:
        """Have what was typed read now, if it is still waiting."""
        if self._pause.isActive():
            self._pause.stop()
            self.settled.emit()

    def mark_lines(self, numbers: Iterable[int]) -> None:
        """Underline those lines, which count from 0, and no others."""
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(colour("bad"))
        look.setForeground(colour("bad"))
        marks = []
        for number in sorted(set(numbers))[:MOST_MARKED]:
            cursor = QTextCursor(self.document().findBlockByNumber(number))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)
