"""Everything booked in a session and the downtime after it, where it can be corrected."""

from PySide6.QtWidgets import QTableView, QWidget

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Place
from companion.campaign.journal import sessions
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.layout import column, divider, row
from companion.ui.core.widgets.text import button, hint
from companion.ui.journal.correcting import CorrectButton


class Chronicle(QWidget):
    """A session's lines, with the buttons that correct them."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._session_id: int | None = None
        self._lines = chronicle_grid("Chronicle", "Nothing was booked.")
        self._lines.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self._correct = CorrectButton(controller, lambda: self._lines.chosen)
        self._lines.chose.connect(self._correct.refresh)
        self._lines.opened.connect(self._correct.click)
        words = hint("Choose a line to correct it.")
        who = button("Correct who came", lambda: self._correct_session("correct"), "account-group")
        days = button(
            "Correct the days", lambda: self._correct_session("correct_days"), "clock-fast"
        )
        more = button("Add treasure", self._add_treasure, "treasure-chest")
        deeds = row((words, 1), more, who, days, self._correct)
        self.setLayout(column((self._lines, 1), divider(), deeds))

    def show_session(self, session_id: int | None) -> None:
        self._session_id, ask = session_id, self._controller.ask
        events = (
            ask(lambda reader: chronicle.session_events(reader, session_id)) if session_id else []
        )
        self._lines.show_lazily(
            events, lambda ids: ask(lambda reader: chronicle.lines(reader, ids))
        )
        self._correct.refresh()

    def _add_treasure(self) -> None:
        self._controller.go(Place("treasury", "hoard", self._session_id))

    def _correct_session(self, command: str) -> None:
        if session_id := self._session_id:
            line = self._controller.ask(lambda reader: sessions.beginning(reader, session_id))
            self._controller.run(command, self, line)
