"""The campaign's name, the date and moon, and the buttons that are always at hand."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton

from companion.campaign import due, sessions
from companion.campaign.books import Books, Place
from companion.rules.calendar import DAY, show_date
from companion.ui.desk import Desk, View
from companion.ui.theme import GAP, TIGHT, WIDE, set_icon
from companion.ui.widgets.layout import SPRING, column, panel, row
from companion.ui.widgets.marks import show_moon
from companion.ui.widgets.text import Elided, button, explain, glyph, icon_button, label


class Header(View):
    def __init__(self, desk: Desk, tabs: Sequence[QPushButton], rules: QPushButton) -> None:
        super().__init__(desk)
        self._name, self._moon = Elided(look="title"), glyph("moon-new")
        self._date, self._session = label(), Elided(tone="muted")
        self.finder = button("Find anything", icon="magnify", look="search")
        self.watch = icon_button("Players are watching", None, "eye-off-outline")
        self.watch.setProperty("look", "watching")
        self.watch.setCheckable(True)
        self.due = button("What is due", icon="bell-outline")
        self.advance = button("Advance time", icon="clock-fast")
        self._record = button("Record session", lambda: desk.go(Place("record")), look="primary")

        when = row(self._moon, self._date, self._session)
        tools = row(self.finder, self.watch, self.due, self.advance, self._record)
        inside = column(
            row(self._name, when, SPRING, tools, gap=WIDE + GAP),
            row(*tabs, SPRING, rules, gap=WIDE),
            gap=TIGHT,
        )
        inside.setContentsMargins(WIDE, TIGHT, WIDE, 0)
        frame = panel(inside)
        frame.setObjectName("header")
        self.setLayout(column(frame))
        desk.warmed.connect(self.refresh)

    def refresh(self) -> None:
        self.desk.ask(self._show)
        watched = self.desk.watched
        self.finder.setText("" if watched else " Find anything        Ctrl K")  # to make room
        self.watch.setChecked(watched)
        self.watch.setText(" Players are watching" if watched else "")
        set_icon(
            self.watch, *(("eye-outline", "secret") if watched else ("eye-off-outline", "text"))
        )
        explain(self.watch, f"{'Show' if watched else 'Hide'} every secret (Ctrl+Shift+H)")

    def _show(self, books: Books) -> None:
        self._name.setText(books.cover.name)
        show_moon(self._moon, books.now)
        self._date.setText(show_date(books.now, books.rules) + ", night" * (books.now % DAY))
        under_way, number = sessions.under_way(books), sessions.next_number(books) - 1
        told = f"session {number} under way" if under_way else f"after session {number}"
        self._session.setText(told if number else "before the first session")
        self._record.setText("Finish session" if under_way else "Record session")
        waiting = len(due.waiting(books)) if self.desk.warm else 0
        self.due.setText(f" {waiting if self.desk.warm else '…'} due")
        set_icon(self.due, *(("bell-ring", "accent") if waiting else ("bell-outline", "text")))
