"""Past sessions: the summary as players will see it, the write-up, and the chronicle."""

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
from companion.rules.core.calendar import show_day
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.dates import RealDateField
from companion.ui.core.widgets.documents import DocumentView, copy_for_discord, export_button
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    column,
    form,
    row,
    scrolling,
)
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button
from companion.ui.core.widgets.writing.field import MarkdownField
from companion.ui.journal.chronicle import Chronicle


class Sessions(View):
    """The Sessions page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid("Sessions", [Column[SessionPage]("", self._entry)], row_height=TWO_LINES)
        self._list.chose.connect(self._show_session)
        self._paper = DocumentView("Summary", controller)
        self._chronicle = Chronicle(controller)
        self._title, self._played = TextField("Title"), RealDateField("Played on")
        self._notes = MarkdownField(
            controller, "What happened", "What happened, as the players know it"
        )
        self._secrets = MarkdownField(controller, "Referee's notes", lines=2)
        self._secret_box = SecretBox("Referee's notes", self._secrets)
        self._title.committed.connect(lambda: self._write(title=self._title.value))
        self._played.changed.connect(lambda: self._write(played_on=self._played.value))
        self._notes.committed.connect(lambda: self._write(notes=self._notes.value))
        self._secrets.committed.connect(lambda: self._write(referee_notes=self._secrets.value))
        self._mentions = Mentions(controller)
        top = form(self._title, self._played)
        writing = scrolling(column(top, (self._notes, 1), self._secret_box, self._mentions))
        self._pages = Pages(
            [
                ("summary", "Summary", lambda: self._paper),
                ("notes", "Write it up", lambda: writing),
                ("chronicle", "Chronicle", lambda: self._chronicle),
            ]
        )
        for key in reversed(self._pages.buttons):
            self._pages.turn_to(key)

        self._parts = QMenu(self)
        self._full = self._parts.addAction("Full detail")
        self._full.setCheckable(True)
        self._full.triggered.connect(lambda: self.refresh())
        self._parts.addSeparator()
        self._ticks = {part: self._parts.addAction(part.value) for part in ReportPart}
        for part, tick in self._ticks.items():
            tick.setCheckable(True)
            tick.triggered.connect(partial(self._choose, part))
        parts = button("Parts")
        parts.setMenu(self._parts)
        readers = [(Audience.PLAYERS, "For players"), (Audience.REFEREE, "For the referee")]
        self._reader = DropDown("Summary for", readers).fitted()
        self._reader.changed.connect(self._show_session)
        discord = button(
            "Copy for Discord",
            lambda: copy_for_discord(controller, self, self._summary),
            "content-copy",
        )
        tools = row(self._reader, parts, discord, export_button(controller, self._summary))
        page = Card(
            "", row(*self._pages.buttons.values(), SPRING, tools, gap=TIGHT), (self._pages, 1)
        )
        publish = button("Publish the players' site", lambda: controller.run("publish", self))
        listed = Card("Sessions", (self._list, 1), publish)
        listed.setFixedWidth(340)
        words = "Record a session, and its summary will be here, ready to post."
        first = button(
            "Record the first session", lambda: controller.go(Place("record")), look="primary"
        )
        self._stack = EmptyOr(
            self,
            EmptyState("notebook", "No sessions yet", words, first),
            row(listed, (page, 1), gap=WIDE),
        )

    def refresh(self) -> None:
        ids = list(self.controller.ask(sessions.numbers))
        self._list.show_lazily(
            ids,
            lambda some: self.controller.ask(lambda b: [sessions.session_page(b, i) for i in some]),
        )
        self._stack.show_contents(bool(ids))
        if self.controller.watched:
            self._reader.value = Audience.PLAYERS
        wanted = self.controller.ask(reported_parts)
        for part, tick in self._ticks.items():
            tick.setChecked(part in wanted)
            tick.setEnabled(not self._full.isChecked())
        self._reader.setVisible(not self.controller.watched)
        self._show_session()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _entry(self, session: SessionPage) -> Cell:
        when = (
            "under way" if session.ended is None else show_day(session.began, self.controller.rules)
        )
        played = f"{session.played_on.day} {session.played_on:%b %Y}"
        return Cell(
            f"{session.number}  {session.title or 'Untitled'}",
            f"{when} · played {played}",
            strong=True,
        )

    def _choose(self, part: ReportPart, _ticked: bool = False) -> None:
        wanted = self._ticks[part].isChecked()
        self.controller.attempt(lambda tx: report_part(tx, part, wanted=wanted))

    def _summary(self) -> Document:
        number = self._list.chosen.number if self._list.chosen else None
        write = summary if self._full.isChecked() else session_report
        return self.controller.campaign.ask(
            lambda reader: write(reader, number), self._reader.value
        )

    def _show_session(self) -> None:
        session = self._list.chosen
        self._paper.show_document(self._summary() if session else None)
        self._chronicle.show_session(session.id if session else None)
        self._secrets.value = (session and session.referee_notes) or ""
        self._secret_box.setVisible(not self.controller.watched)
        if session:
            self._title.value, self._played.value = session.title, session.played_on
            self._notes.value = session.notes
            self._mentions.show_place(Place("journal", "sessions", session.id))

    def _write(self, **notes: Unpack[SessionNotes]) -> None:
        self.controller.attempt(lambda tx: sessions.write_up(tx, self._list.chosen_key, **notes))
