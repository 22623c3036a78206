"""Everything booked in a session and the downtime after it, where it can be corrected."""

from collections.abc import Callable

from PySide6.QtWidgets import QTableView

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Place
from companion.campaign.journal import sessions
from companion.campaign.journal.sessions import SessionPage
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.layout import SPRING, column, divider, row
from companion.ui.core.widgets.text import button
from companion.ui.journal.correcting import CorrectButton
from companion.ui.journal.session_parts import SessionPart


class Chronicle(SessionPart):
    """A session's lines, with the buttons that correct them."""

    def __init__(self, controller: Controller, chosen: Callable[[], SessionPage | None]) -> None:
        super().__init__(controller, chosen)
        self._session_id: int | None = None
        self._lines = chronicle_grid("Chronicle", "Nothing was booked.")
        self._lines.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self._correct = CorrectButton(controller, lambda: self._lines.chosen)
        self._lines.chose.connect(self._correct.refresh)
        self._lines.opened.connect(self._correct.click)
        who = button("Correct who came", lambda: self._correct_session("correct"), "account-group")
        days = button(
            "Correct the days", lambda: self._correct_session("correct_days"), "clock-fast"
        )
        more = button("Add treasure", self._add_treasure, "treasure-chest")
        deeds = row(more, who, days, SPRING, self._correct)
        self.setLayout(column((self._lines, 1), divider(), deeds))

    def refresh(self) -> None:
        session_id = session.id if (session := self.chosen()) else None
        self._session_id, ask = session_id, self.controller.ask
        events = (
            ask(lambda reader: chronicle.session_events(reader, session_id)) if session_id else []
        )
        self._lines.show_lazily(
            events, lambda ids: ask(lambda reader: chronicle.lines(reader, ids))
        )
        self._correct.refresh()

    def _add_treasure(self) -> None:
        self.controller.go(Place("treasury", "hoard", self._session_id))

    def _correct_session(self, command: str) -> None:
        if session_id := self._session_id:
            line = self.controller.ask(lambda reader: sessions.beginning(reader, session_id))
            self.controller.run(command, self, line)
