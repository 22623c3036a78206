"""Labels and buttons. The referee's text is always shown as text, never as markup."""

import html
from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSizePolicy, QWidget

from companion.ui.core.theme import ICON, Tone, set_icon

W = TypeVar("W", bound=QWidget)

Look = Literal["", "banner", "title", "heading", "section", "strong", "figure", "small"]
ButtonLook = Literal["", "primary", "link", "tab", "pill", "search", "choice", "watching"]


def label(text: str = "", look: Look = "", tone: Tone = "text", *, wrap: bool = False) -> QLabel:
    """A label of plain text."""
    made = QLabel(text.upper() if look == "section" else text)
    made.setTextFormat(Qt.TextFormat.PlainText)  # as an argument it would take twice as long
    made.setProperty("look", look)
    made.setProperty("tone", tone)
    made.setWordWrap(wrap)
    if wrap:  # or one long word would widen the window
        made.setMinimumWidth(1)
    return made


def hint(text: str = "") -> QLabel:
    """A quiet line of help."""
    return label(text, tone="muted", wrap=True)


class ElidedLabel(QLabel):
    """One line that gives way when there is no room for all of it."""

    def __init__(self, text: str = "", look: Look = "", tone: Tone = "text") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setProperty("tone", tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 2
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


def glyph(icon: str, tone: Tone = "muted", size: int = ICON) -> QLabel:
    """An icon by itself."""
    made = label()
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    set_icon(made, icon, tone, size)
    return made


def set_tone(widget: QWidget, tone: Tone) -> None:
    """Colour a widget's text."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def as_tip(reasons: object) -> str:
    """Reasons as a tooltip, in plain text."""
    # Qt guesses whether a tooltip is markup, so give it no choice.
    text = html.escape(str(reasons), quote=False).replace("\n", "<br>")
    return text and f"<qt>{text}</qt>"


def explain(widget: W, reasons: object) -> W:
    """Give a widget a tooltip. Every derived number says on hover where it comes from."""
    widget.setToolTip(as_tip(reasons))
    return widget


def literal(text: str) -> str:
    """Text with its ampersands doubled.

    For buttons and menus, where an ampersand would mark a shortcut.
    """
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object] | None = None, icon: str = "", look: ButtonLook = ""
) -> QPushButton:
    """A button, named for screen readers by its text."""
    made = QPushButton((" " if icon else "") + literal(text))
    made.setProperty("look", look)
    made.setAccessibleName(text)
    made.setAutoDefault(True)  # so that Enter presses it while it has the focus
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        set_icon(made, icon, "on_accent" if look == "primary" else "text")
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def icon_button(name: str, on_click: Callable[[], object] | None, icon: str) -> QPushButton:
    """A small button. Only an icon shows. `name` is for the tooltip and for screen readers."""
    made = explain(button(name, on_click, icon), name)
    made.setText("")
    return made


def more_button(name: str) -> tuple[QPushButton, QMenu]:
    """Three dots, and the menu that drops from them."""
    made = icon_button(name, None, "dots-horizontal")
    made.setMenu(menu := QMenu(made))
    return made, menu
