"""The summary and the write-up of the chosen session."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from PySide6.QtWidgets import QMenu

from companion.campaign.core.reader import Audience, Place
from companion.campaign.journal import sessions
from companion.campaign.journal.reporting import ReportPart, report_part, reported_parts
from companion.campaign.journal.sessions import SessionNotes, SessionPage
from companion.exchange.core.document import Document
from companion.exchange.exporting.report import session_report
from companion.exchange.exporting.summary import summary
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.dates import RealDateField
from companion.ui.core.widgets.documents import DocumentView, copy_for_discord, export_button
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, column, row, scrolling
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import button, label
from companion.ui.core.widgets.writing.field import MarkdownField


class SessionPart(View):
    """One view of whichever session is `chosen`. It is filled only while it shows."""

    def __init__(self, controller: Controller, chosen: Callable[[], SessionPage | None]) -> None:
        super().__init__(controller)
        self.chosen = chosen

    def follow_choice(self) -> None:
        self._outdate()


class Summary(SessionPart):
    """The summary as it will be handed out, over the ways to hand it out."""

    def __init__(self, controller: Controller, chosen: Callable[[], SessionPage | None]) -> None:
        super().__init__(controller, chosen)
        self._paper = DocumentView("Summary", controller)
        include = button("What to include")
        include.setMenu(menu := QMenu(include))
        self._full = menu.addAction("Full detail")
        self._full.setCheckable(True)
        self._full.triggered.connect(lambda: self.refresh())
        menu.addSeparator()
        self._ticks = {part: menu.addAction(part.value) for part in ReportPart}
        for part, tick in self._ticks.items():
            tick.setCheckable(True)
            tick.triggered.connect(partial(self._choose, part))
        readers = [(Audience.PLAYERS, "For players"), (Audience.REFEREE, "For the referee")]
        self._reader = DropDown("Summary for", readers).fitted()
        self._reader.changed.connect(self.refresh)
        copy = partial(copy_for_discord, controller, self, self._summary)
        discord = button("Copy for Discord", copy, "content-copy")
        export = export_button(controller, self._summary)
        self.setLayout(
            column((self._paper, 1), row(self._reader, include, SPRING, discord, export))
        )

    def refresh(self) -> None:
        if self.controller.watched:
            self._reader.value = Audience.PLAYERS
        self._reader.setVisible(not self.controller.watched)
        wanted = self.controller.ask(reported_parts)
        for part, tick in self._ticks.items():
            tick.setChecked(part in wanted)
            tick.setEnabled(not self._full.isChecked())
        self._paper.show_document(self._summary() if self.chosen() else None)

    def _choose(self, part: ReportPart, _ticked: bool = False) -> None:
        wanted = self._ticks[part].isChecked()
        self.controller.attempt(lambda tx: report_part(tx, part, wanted=wanted))

    def _summary(self) -> Document:
        number = session.number if (session := self.chosen()) else None
        write = summary if self._full.isChecked() else session_report
        return self.controller.campaign.ask(
            lambda reader: write(reader, number), self._reader.value
        )


class WriteUp(SessionPart):
    """The title, the recap and the referee's notes, edited in place."""

    def __init__(self, controller: Controller, chosen: Callable[[], SessionPage | None]) -> None:
        super().__init__(controller, chosen)
        self._session_id = 0
        self._title, self._played = TextField("Title", hint="A title"), RealDateField("Played on")
        self._notes = MarkdownField(
            controller, "What happened", "What happened, as the players know it"
        )
        self._secrets = MarkdownField(controller, "Referee's notes", lines=2)
        self._secret_box = SecretBox("Referee's notes", self._secrets)
        self._mentions = Mentions(controller)
        self._title.committed.connect(lambda: self._write(title=self._title.value))
        self._played.changed.connect(lambda: self._write(played_on=self._played.value))
        self._notes.committed.connect(lambda: self._write(notes=self._notes.value))
        self._secrets.committed.connect(lambda: self._write(referee_notes=self._secrets.value))
        top = row((self._title, 1), label("played on", tone="muted"), self._played)
        writing = column(top, (self._notes, 1), self._secret_box, self._mentions)
        self.setLayout(column(scrolling(writing)))

    def refresh(self) -> None:
        session = self.chosen()
        self._notes.value = session.notes if session else ""
        self._secrets.value = (session and session.referee_notes) or ""
        self._secret_box.setVisible(not self.controller.watched)
        if session:
            self._session_id = session.id
            self._title.value, self._played.value = session.title, session.played_on
            self._mentions.show_place(Place("journal", "sessions", session.id))

    def _write(self, **notes: Unpack[SessionNotes]) -> None:
        self.controller.attempt(lambda tx: sessions.write_up(tx, self._session_id, **notes))
