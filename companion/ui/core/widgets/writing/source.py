"""The typing side of the editor: keys, completing a link, and taking in a picture."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QFileDialog

from companion.campaign.core.pictures import LARGEST_PICTURE, add_picture
from companion.campaign.core.search import completions
from companion.exchange.core.files import read_bytes
from companion.refusal import Refusal
from companion.rules.core.prose import PICTURE_SUFFIXES, link_to
from companion.ui.core.controller import Controller
from companion.ui.core.pictures import decoded, encoded
from companion.ui.core.widgets.fields import NotesField
from companion.ui.core.widgets.writing.highlighter import MarkdownHighlighter
from companion.ui.core.widgets.writing.suggestions import Suggestions

_LINK_BEGUN = re.compile(r"(?:(?<!!)\[\[|(?<!\w)@(?! ))([^\[\]|@]{0,60})$")
_COMPLETERS_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class MarkdownSource(NotesField):
    """Markdown as plain text, which is all that is ever stored. `keys` are its shortcuts."""

    def __init__(self, controller: Controller, name: str, hint: str) -> None:
        super().__init__(name, hint)
        self._controller = controller
        self.keys: dict[str, Callable[[], object]] = {}
        self.highlighter = MarkdownHighlighter(self.document())
        self.completer = Suggestions(self)
        self.completer.activated.connect(self._complete)

    def surround(self, mark: str) -> None:
        """Put a mark on both sides of the selection, or take it off."""
        cursor = self.textCursor()
        chosen = cursor.selection().toPlainText()
        words = chosen.strip()
        marked = re.fullmatch(f"{re.escape(mark)}(.+){re.escape(mark)}", words, re.DOTALL)
        made = marked[1] if marked else f"{mark}{words}{mark}"
        cursor.insertText(chosen.replace(words, made, 1))
        if not words:
            cursor.setPosition(cursor.position() - len(mark) - len(chosen))
        self.setTextCursor(cursor)

    def begin_lines(self, mark: str) -> None:
        """Put a mark before each selected line, or take it off."""
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(self.document().findBlock(start).position())
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        lines = cursor.selection().toPlainText().split("\n")
        added = "" if all(line.startswith(mark) for line in lines) else mark
        cursor.insertText("\n".join(added + line.removeprefix(mark) for line in lines))

    def begin_link(self) -> None:
        """Make the selection a link, or start one."""
        chosen = self.textCursor().selection().toPlainText().strip()
        self.insertPlainText(link_to(chosen) if chosen else "[[")
        self._suggest()

    def choose_picture(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
        chosen, _ = QFileDialog.getOpenFileName(self, "Add a picture", "", f"Pictures ({kinds})")
        if chosen:
            self._insert_picture(partial(read_bytes, Path(chosen), LARGEST_PICTURE))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        files = [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]
        for file in files:
            self._insert_picture(partial(read_bytes, file, LARGEST_PICTURE))
        # A word processor offers a picture of its text too, and a browser the picture's address.
        is_words = len(source.text().split()) > 1
        if not files and source.hasImage() and not is_words:
            self._insert_picture(partial(encoded, QImage(source.imageData())))
        elif not files:
            super().insertFromMimeData(source)

    def _insert_picture(self, read: Callable[[], bytes]) -> None:
        try:
            decoded(data := read())
        except Refusal as refusal:
            self._controller.refused.emit(str(refusal), None)
            return
        self.commit()
        if outcome := self._controller.attempt(lambda tx: add_picture(tx, data)):
            gap = "" if self.textCursor().atBlockStart() else "\n"
            self.insertPlainText(f"{gap}![[{outcome.value}]]\n")
            self.commit()

    def _shortcut(self, event: QKeyEvent) -> Callable[[], object] | None:
        return self.keys.get(QKeySequence(event.keyCombination()).toString())

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._shortcut(event):
            event.accept()  # or the window's own shortcut would take it
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.completer.is_open and event.key() in _COMPLETERS_KEYS:
            event.ignore()
        elif (shortcut := self._shortcut(event)) and not self.isReadOnly():
            shortcut()
        else:
            super().keyPressEvent(event)
            if event.text() or self.completer.is_open:
                self._suggest()

    def _link_begun(self) -> re.Match[str] | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return _LINK_BEGUN.search(cursor.selectedText()[-100:])

    def _suggest(self) -> None:
        begun = self._link_begun()
        self.completer.offer(
            self._controller.ask(lambda reader: completions(reader, begun[1])) if begun else {}
        )

    def _complete(self, name: str) -> None:
        if begun := self._link_begun():
            cursor = self.textCursor()
            typed = len(begun[0].encode("utf-16-le")) // 2
            cursor.setPosition(cursor.position() - typed, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(link_to(name))
        self.completer.offer({})
