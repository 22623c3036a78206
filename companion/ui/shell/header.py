"""The campaign's name, the date and moon, and the buttons that are always at hand."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton

from companion.campaign.core import due
from companion.campaign.core.reader import Place, Reader
from companion.campaign.journal import sessions
from companion.rules.core.calendar import DAY, show_date
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import TIGHT, WIDE, set_icon
from companion.ui.core.widgets.layout import SPRING, column, panel, row
from companion.ui.core.widgets.marks import show_moon
from companion.ui.core.widgets.text import ElidedLabel, button, explain, glyph, icon_button, label

_ROOMY = 1_200  # pixels: a narrower header shows fewer words


class Header(View):
    """The strip above the tabs."""

    def __init__(
        self, controller: Controller, tabs: Sequence[QPushButton], rules: QPushButton
    ) -> None:
        super().__init__(controller)
        self._name, self._moon = ElidedLabel(look="title"), glyph("moon-new")
        self._date, self._session = label(), ElidedLabel(tone="muted")
        self.finder = button("Find anything", icon="magnify", look="search")
        explain(self.finder, "Find anything (Ctrl+K)")
        self.watch = icon_button("Players are watching", None, "eye-off-outline")
        self.watch.setProperty("look", "watching")
        self.watch.setCheckable(True)
        self.due = button("What is due", icon="bell-outline")
        self.advance = button("Advance time", icon="clock-fast")
        self._record = button(
            "Record session", lambda: controller.go(Place("record")), look="primary"
        )

        when = row(self._moon, self._date, self._session)
        tools = row(self.finder, self.watch, self.due, self.advance, self._record)
        self._tabs = row(*tabs, SPRING, rules)
        inside = column(row(self._name, when, SPRING, tools, gap=WIDE), self._tabs, gap=TIGHT)
        inside.setContentsMargins(WIDE, TIGHT, WIDE, 0)
        frame = panel(inside)
        frame.setObjectName("header")
        self.setLayout(column(frame))
        self.setMinimumWidth(1)  # it fits itself to the window, and must not hold that open

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Shorten the search button, and close up the tabs, when room is short."""
        roomy = self.width() >= _ROOMY
        short = self.controller.watched or not roomy
        self.finder.setText("" if short else " Find anything        Ctrl K")
        self._tabs.setSpacing(WIDE if roomy else 0)

    def refresh(self) -> None:
        self.controller.ask(self._show)
        watched = self.controller.watched
        self._fit()
        self.watch.setChecked(watched)
        self.watch.setText(" Players are watching" if watched else "")
        set_icon(
            self.watch, *(("eye-outline", "secret") if watched else ("eye-off-outline", "text"))
        )
        explain(self.watch, f"{'Show' if watched else 'Hide'} every secret (Ctrl+Shift+H)")

    def _show(self, reader: Reader) -> None:
        self._name.setText(reader.info.name)
        show_moon(self._moon, reader.now)
        self._date.setText(
            show_date(reader.now, reader.rules) + (", night" if reader.now % DAY else "")
        )
        under_way, number = sessions.under_way(reader), sessions.next_number(reader) - 1
        told = f"session {number} under way" if under_way else f"after session {number}"
        self._session.setText(told if number else "before the first session")
        self._record.setText("Finish session" if under_way else "Record session")
        waiting = len(due.waiting(reader))
        self.due.setText(f" {waiting} due" if waiting else " Due")
        set_icon(self.due, *(("bell-ring", "accent") if waiting else ("bell-outline", "text")))
