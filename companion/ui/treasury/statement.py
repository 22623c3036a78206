"""The dialog that answers "How much XP have I, and why?"."""

from PySide6.QtWidgets import QApplication, QWidget

from companion.campaign.core.reader import Audience
from companion.exchange.core.document import Document
from companion.exchange.treasury.statement import statement_page, statement_text
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.documents import DocumentView, export_button
from companion.ui.core.widgets.layout import column, panel, row
from companion.ui.core.widgets.text import button, hint


class StatementDialog(Dialog):
    """Someone's XP statement. It is meant for their player, so it never holds a secret."""

    def __init__(self, controller: Controller, parent: QWidget, person_id: int) -> None:
        self._campaign, self._person_id = controller.campaign, person_id
        paper, self._words = DocumentView("XP statement"), hint("This holds no secret.")
        paper.show_document(self._page())
        buttons = row(
            (self._words, 1),
            export_button(controller, self._page),
            button("Copy for the player", self._copy, "content-copy", "primary"),
            button("Close", lambda: self.reject()),
        )
        card = panel(column(paper, margin=WIDE), "card")
        super().__init__(parent, "XP statement", (card, 1), buttons)
        self.resize(min(980, parent.window().width()), min(660, parent.window().height()))

    def _page(self) -> Document:
        return self._campaign.ask(lambda r: statement_page(r, self._person_id), Audience.PLAYERS)

    def _copy(self) -> None:
        text = self._campaign.ask(lambda r: statement_text(r, self._person_id), Audience.PLAYERS)
        QApplication.clipboard().setText(text)
        self._words.setText("Copied as plain text.")
