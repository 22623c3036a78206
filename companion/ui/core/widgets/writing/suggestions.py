"""The list that drops under a link as it is typed."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCompleter,
    QPlainTextEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from companion.ui.core.theme import GAP, apply_style, colour, font
from companion.ui.core.widgets.cells import Index

WIDTH, ROW = 360, 28  # pixels


class Suggestions(QCompleter):
    """Offers names under an editor's cursor, each beside what it is."""

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor, self._names = editor, QStringListModel(self)
        self._painter = _NamePainter(self)
        self.setModel(self._names)
        self.setWidget(editor)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)

    @property
    def is_open(self) -> bool:
        return bool(self._painter.details and (popup := self.popup()) and popup.isVisible())

    def offer(self, details: Mapping[str, str]) -> None:
        """Show those names, or with none, close."""
        if not (details or self._painter.details):  # Qt makes the popup when it is first asked for
            return
        self._painter.details = details
        self._names.setStringList(list(details))
        popup = self.popup()
        assert popup
        if not details:
            popup.hide()
            return
        if popup.itemDelegate() is not self._painter:
            popup.setItemDelegate(self._painter)
            popup.setObjectName("suggestions")
        apply_style(popup)  # it is a window with no parent
        line = self._editor.cursorRect().translated(self._editor.viewport().pos())
        self.complete(QRect(line.left(), line.top(), WIDTH, line.height() + GAP // 2))
        popup.setCurrentIndex(self.completionModel().index(0, 0))


class _NamePainter(QStyledItemDelegate):
    """Draws a name, and its detail in the room that is left."""

    def __init__(self, parent: QCompleter) -> None:
        super().__init__(parent)
        self.details: Mapping[str, str] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chosen = QStyle.StateFlag.State_Selected in option.state
        painter.fillRect(option.rect, colour("chosen" if chosen else "card"))
        room, name = option.rect.adjusted(GAP, 0, -GAP, 0), index.data()
        for words, size, ink, side in (
            (name, 13, colour("text"), Qt.AlignmentFlag.AlignLeft),
            (self.details.get(name, ""), 12, colour("muted"), Qt.AlignmentFlag.AlignRight),
        ):
            painter.setFont(font(size))
            painter.setPen(ink)
            shown = painter.fontMetrics().elidedText(
                words, Qt.TextElideMode.ElideRight, room.width()
            )
            painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter, shown)
            room.adjust(painter.fontMetrics().horizontalAdvance(shown) + 2 * GAP, 0, 0, 0)
