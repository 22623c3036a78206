"""The Sessions page: every session, and the chosen one's summary, write-up and chronicle."""

from collections.abc import Sequence
from functools import partial

from companion.campaign.core.reader import Place, Reader
from companion.campaign.journal import notes, sessions
from companion.campaign.journal.notes import NoteEntry
from companion.campaign.journal.sessions import SessionPage
from companion.rules.core.calendar import show_day
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyOr,
    EmptyState,
    column,
    list_and_page,
    panel,
    swap,
)
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button
from companion.ui.journal.chronicle import Chronicle
from companion.ui.journal.note_card import NoteCard
from companion.ui.journal.session_parts import SessionPart, Summary, WriteUp


def _keys(reader: Reader) -> list[int]:
    """The latest first. A past session is a note, and goes by minus the note's id."""
    return [*sessions.numbers(reader), *(-one.id for one in notes.past_sessions(reader))]


def _rows(reader: Reader, keys: Sequence[int]) -> list[SessionPage | NoteEntry]:
    past = {-one.id: one for one in notes.past_sessions(reader)}
    return [past.get(key) or sessions.session_page(reader, key) for key in keys]


class Sessions(View):
    """The Sessions page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        entry = Column[SessionPage | NoteEntry]("", self._entry)
        self._list = Grid("Sessions", [entry], row_height=TWO_LINES)
        self._list.chose.connect(self._follow_choice)
        self._pages = Pages(
            (key, words, partial(part, controller, self._session))
            for key, words, part in (
                ("summary", "Summary", Summary),
                ("notes", "Edit the recap", WriteUp),
                ("chronicle", "Chronicle and corrections", Chronicle),
            )
        )
        self._past: NoteCard | None = None  # built when one is first chosen
        self._recorded = Card("", (self._pages.under_buttons(), 1))
        self._cards = column(self._recorded)
        add_past = partial(controller.run, "past_session", self)
        listed = Card(
            "Sessions",
            (self._list, 1),
            button("Add a past session…", add_past, look="link"),
            button("Publish the players' site", lambda: controller.run("publish", self)),
        )
        words = (
            "Record a session, and its summary will be here, ready to post. Reports of sessions "
            "that you played before can be added too."
        )
        first = button(
            "Record the first session", lambda: controller.go(Place("record")), look="primary"
        )
        past = button("Add a past session", add_past)
        self._stack = EmptyOr(
            self,
            EmptyState("notebook", "No sessions yet", words, first, past),
            list_and_page(listed, panel(self._cards)),
        )

    def refresh(self) -> None:
        keys = self.controller.ask(_keys)
        self._list.show_lazily(keys, lambda some: self.controller.ask(partial(_rows, keys=some)))
        self._stack.show_contents(bool(keys))
        self._show_past()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _session(self) -> SessionPage | None:
        return chosen if isinstance(chosen := self._list.chosen, SessionPage) else None

    def _entry(self, session: SessionPage | NoteEntry) -> Cell:
        if isinstance(session, NoteEntry):
            return Cell(session.title, session.kind.value, strong=True, secret=session.secret)
        when = (
            "under way" if session.ended is None else show_day(session.began, self.controller.rules)
        )
        played = f"{session.played_on.day} {session.played_on:%b %Y}"
        return Cell(
            f"{session.number}  {session.title or 'Untitled'}",
            f"{when} · played {played}",
            strong=True,
        )

    def _follow_choice(self) -> None:
        self._show_past()
        for part in self._pages.findChildren(SessionPart):
            part.follow_choice()

    def _show_past(self) -> None:
        note_id = max(-(self._list.chosen_key or 0), 0)
        if note_id and self._past is None:
            self._past = NoteCard(self.controller)
            self._past.hide()
            self._cards.addWidget(self._past)
        if self._past:
            self._past.show_note(note_id or None)
            swap(*((self._recorded, self._past) if note_id else (self._past, self._recorded)))
