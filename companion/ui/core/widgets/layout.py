"""Rows, columns and cards, on one spacing scale."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from companion.ui.core.theme import FIELD_HEIGHT, GAP, TIGHT, WIDE
from companion.ui.core.widgets.text import ElidedLabel, glyph, hint, label

# A widget or layout; one with its share of spare room; or None for a spring.
Piece = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
SPRING = None
WIDEST_PAGE = 1_000  # px


def fill(box: QBoxLayout, pieces: Iterable[Piece]) -> None:
    """Add pieces to a row or a column."""
    for piece in pieces:
        thing, stretch = piece if isinstance(piece, tuple) else (piece, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)


def _box(box: QBoxLayout, pieces: Iterable[Piece], gap: int, margin: int) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    fill(box, pieces)
    return box


def row(*pieces: Piece, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    """Pieces side by side."""
    return _box(QHBoxLayout(), pieces, gap, margin)


def column(*pieces: Piece, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    """Pieces one above another."""
    return _box(QVBoxLayout(), pieces, gap, margin)


def form(*fields: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Fields beside their labels. A field's label is its accessible name, unless one is given."""
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setHorizontalSpacing(WIDE)
    made.setVerticalSpacing(GAP)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for entry in fields:
        name, field = entry if isinstance(entry, tuple) else (entry.accessibleName(), entry)
        caption = label("" if field.inherits("QCheckBox") else name, tone="muted")
        caption.setMinimumHeight(0 if field.inherits("QCheckBox") else FIELD_HEIGHT)
        made.addRow(caption, field)
    return made


def refill(box: QBoxLayout, *pieces: Piece) -> None:
    """Replace everything in a row or column. For what is only read: fields would lose focus."""
    _empty(box)
    fill(box, pieces)


def discard(widget: QWidget) -> None:
    """Take a widget away for good."""
    widget.hide()  # deletion waits for the event loop
    widget.deleteLater()


def swap(gone: QWidget, shown: QWidget) -> None:
    """Show one widget in place of another. Hiding comes first, or the window grows to hold both."""
    gone.hide()
    shown.show()


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            _empty(inner)
            inner.deleteLater()


def panel(layout: QLayout, look: str = "") -> QFrame:
    """A layout that can be hidden as one. `look` may be "card", "well" or "secret"."""
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def between(widget: QWidget, least: int, most: int) -> QWidget:
    """A side card that follows the window's width, within limits. Give it a share of the room."""
    widget.setMinimumWidth(least)
    widget.setMaximumWidth(most)
    return widget


def list_and_page(listed: QWidget, page: QWidget) -> QBoxLayout:
    """A list beside a page of text, which on a wide screen is no wider than reads well."""
    page.setMaximumWidth(WIDEST_PAGE)
    return row(SPRING, (between(listed, 250, 400), 300), (page, 800), SPRING, gap=WIDE)


def divider() -> QFrame:
    """A thin line between parts."""
    return panel(row(), "rule")


def section(title: str, *pieces: Piece) -> QBoxLayout:
    """Pieces under a small title."""
    return column(label(title, "section"), *pieces)


def scrolling(layout: QLayout) -> QScrollArea:
    """A layout that scrolls when it is too tall."""
    inside = QWidget()
    inside.setObjectName("scrolled")
    inside.setLayout(layout)
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inside)
    return area


class Card(QFrame):
    """A titled surface. `tools` stand to the right of the title."""

    def __init__(self, title: str, *pieces: Piece, tools: Iterable[Piece] = ()) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.title = ElidedLabel(title, "heading")
        self.subtitle = ElidedLabel(tone="muted")
        top = row(self.title, (self.subtitle, 1), *tools, gap=GAP + TIGHT)
        self.body = column(*([top] if title else []), *pieces, gap=GAP + TIGHT, margin=WIDE)
        self.setLayout(self.body)


class EmptyState(QWidget):
    """What an empty tab says: what it is for, and the first step."""

    def __init__(self, icon: str, title: str, words: str, *steps: QWidget) -> None:
        super().__init__()
        said = hint(words)
        said.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading = row(SPRING, label(title, "heading"), SPRING)
        middle = column(row(glyph(icon, "muted", 40)), heading, said, row(SPRING, *steps, SPRING))
        middle.setSpacing(GAP + TIGHT)
        self.setLayout(column(SPRING, row(SPRING, (middle, 3), SPRING), SPRING))


class EmptyOr(QVBoxLayout):
    """A page's whole layout: its `contents`, or what it says while it has nothing to show."""

    def __init__(self, page: QWidget, empty: EmptyState, contents: QLayout) -> None:
        super().__init__(page)
        self._empty, self._contents = Card("", empty), panel(contents)
        _box(self, [self._empty, self._contents], gap=0, margin=0)
        self._empty.hide()
        self._contents.hide()

    def show_contents(self, shown: bool) -> None:
        swap(*((self._empty, self._contents) if shown else (self._contents, self._empty)))
