"""A notes field: a toolbar over Markdown, which turns into the page that it makes."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from companion.campaign.core.links import readable
from companion.campaign.journal.revealing import reveal_passage
from companion.exchange.core.document import Document
from companion.exchange.core.markup import written
from companion.rules.core.prose import SECRET, plain_words
from companion.rules.core.words import quoted
from companion.ui.core.controller import Controller, bugs_reported, commit_typing
from companion.ui.core.widgets.documents import DocumentView
from companion.ui.core.widgets.layout import column
from companion.ui.core.widgets.text import literal
from companion.ui.core.widgets.writing.source import MarkdownSource

MOST_LINES = 16  # that a small field grows to, before it scrolls


class MarkdownField(QWidget):
    """The editor of recaps, notes and every notes field. It keeps the terms of those in `fields`.

    Given `lines`, it starts at that height and grows with its text. While players are watching it
    can only be read, since saving their version would lose the secrets. A `draft` is not stored
    yet, so it has nothing to reveal, and stays open to typing unless it holds a secret.
    """

    changed = Signal()
    committed = Signal()
    turned = Signal(bool)  # whether it is being typed in, and not read

    def __init__(
        self,
        controller: Controller,
        name: str,
        hint: str = "",
        lines: int | None = None,
        *,
        draft: bool = False,
    ) -> None:
        super().__init__()
        self._controller, self._lines, self._draft = controller, lines, draft
        self._put_away: str | None = None  # the text, while it may not be typed in
        self.locked = False  # whether the next `value` may only be read
        self.source = MarkdownSource(controller, name, hint)
        self._page = DocumentView(f"{name}, as read", controller)
        self._toolbar = QToolBar()
        self._add_tools()
        self.setLayout(column(self._toolbar, (self.source, 1), (self._page, 1), gap=2))
        self.setFocusProxy(self.source)
        self.source.changed.connect(self.changed)
        self.source.committed.connect(self.committed)
        self.source.changed.connect(self._offer_reveal)
        self.source.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._page.document().documentLayout().documentSizeChanged.connect(self._fit)
        controller.audience_changed.connect(self._follow_audience)
        self._follow_audience()
        self._fit()

    @property
    def value(self) -> str:
        return self.source.value if self._put_away is None else self._put_away

    @value.setter
    def value(self, text: str) -> None:
        self._hold(text)

    def read_first(self) -> None:
        """Show the page, unless there is nothing on it yet."""
        self._read.setChecked(bool(self.value))

    def _add_tools(self) -> None:
        source = self.source
        self._read = self._tool("Read", "Read or write", "", source.commit).defaultAction()
        self._read.setCheckable(True)
        self._read.toggled.connect(self._turn)
        self._reveal = self._tool("Reveal", "Reveal a passage", "", lambda: None)
        self._reveal.setMenu(QMenu(self._reveal))
        self._reveal.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._reveal.menu().aboutToShow.connect(self._list_passages)
        self._reveal.menu().aboutToHide.connect(
            self._forget_passages, Qt.ConnectionType.QueuedConnection
        )
        self._toolbar.addSeparator()
        self._tool("B", "Bold", "Ctrl+B", partial(source.surround, "**"))
        self._tool("I", "Italic", "Ctrl+I", partial(source.surround, "*"))
        self._tool("H", "Heading", "Ctrl+Shift+1", partial(source.begin_lines, "## "))
        self._tool("•", "List", "Ctrl+Shift+L", partial(source.begin_lines, "- "))
        self._tool("@", "Link", "Ctrl+L", source.begin_link)
        self._tool("Secret", "Secret passage", "Ctrl+/", partial(source.surround, "%%"))
        self._tool("Picture", "Add a picture", "", source.choose_picture)

    def _tool(self, face: str, name: str, keys: str, does: Callable[[], object]) -> QToolButton:
        action = self._toolbar.addAction(name)
        action.setIconText(face)
        tool = self._toolbar.widgetForAction(action)
        assert isinstance(tool, QToolButton)
        tool.setAccessibleName(name)
        tool.setFocusPolicy(Qt.FocusPolicy.NoFocus if keys else Qt.FocusPolicy.TabFocus)
        action.setToolTip(f"{name} ({keys})" if keys else name)
        action.triggered.connect(lambda: does())
        if keys:
            self.source.keys[keys] = does
        return tool

    def _follow_audience(self) -> None:
        self.source.completer.offer({})  # which may name a secret
        if self._draft or self._controller.watched or self._put_away is not None:
            self.source.commit()
            self._hold(self.value)

    def _hold(self, text: str) -> None:
        """Keep the text in the editor, or out of the window while players may not see it."""
        shut = self._controller.watched and (
            not self._draft or self._controller.ask(lambda reader: readable(reader, text)) != text
        )
        shut = shut or self.locked
        self._put_away = text if shut else None
        self.source.value = "" if shut else text
        self._turn()

    def _turn(self) -> None:
        shut = self._put_away is not None
        reading = shut or self._read.isChecked()
        self.source.setHidden(reading)
        self._page.setHidden(not reading)
        self._toolbar.setHidden(shut)
        self._read.setIconText("Edit" if reading else "Read")
        for action in self._toolbar.actions()[2:]:
            action.setVisible(not reading)
        self._offer_reveal()
        self._render()
        self.turned.emit(not reading)

    def _render(self) -> None:
        if self._page.isVisible():
            block = self._controller.ask(lambda reader: written(reader, self.value))
            self._page.show_document(Document("", "", [block]))
        else:
            self._page.show_document(None)

    @bugs_reported()
    def showEvent(self, event: QShowEvent) -> None:
        self._render()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            with QSignalBlocker(self.source):
                self.source.highlighter.rehighlight()

    def _fit(self) -> None:
        if self._lines:
            spacing = self.source.fontMetrics().lineSpacing()
            typed = self.source.document().size().height() * spacing  # which it counts in lines
            needed = self._page.document().size().height() if self.source.isHidden() else typed
            height = int(min(max(needed, self._lines * spacing), MOST_LINES * spacing)) + 24
            self.source.setFixedHeight(height)
            self._page.setFixedHeight(height)

    def _passages(self) -> list[re.Match[str]]:
        return [found for found in SECRET.finditer(self.source.value) if found[1].strip()]

    def _offer_reveal(self) -> None:
        self._reveal.defaultAction().setVisible(not self._draft and bool(self._passages()))

    def _list_passages(self) -> None:
        menu = self._reveal.menu()
        menu.clear()
        for found in self._passages():
            words = literal(quoted(plain_words(found[1]) or "A picture"))
            menu.addAction(words, partial(self._reveal_passage, found))

    def _forget_passages(self) -> None:
        self._reveal.menu().clear()

    def _reveal_passage(self, found: re.Match[str]) -> None:
        commit_typing()
        text, passage = found.string, found[1].strip("\n")
        self.source.setPlainText(text[: found.start()] + passage + text[found.end() :])
        with self._controller.joined(lambda tx: reveal_passage(tx, passage)):
            self.source.commit()
