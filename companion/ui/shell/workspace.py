"""An open campaign: the header, the tabs and the status line."""

from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from companion.campaign.books import Place
from companion.ui.desk import Desk, View
from companion.ui.parts import pages_of
from companion.ui.shell.header import Header
from companion.ui.shell.status import StatusLine
from companion.ui.shell.warm_up import WarmUp
from companion.ui.theme import GAP, TIGHT, WIDE, set_icon
from companion.ui.widgets.layout import column
from companion.ui.widgets.pages import PagedTab, declared


class Workspace(QWidget):
    def __init__(self, desk: Desk, first_tab: str) -> None:
        super().__init__()
        self.setObjectName("workspace")
        self.desk = desk
        desk.setParent(self)
        self._warm_up = WarmUp(desk)
        self.tabs = declared(desk, pages_of(), "tab")
        self._icons = {page.key: page.icon for page in pages_of() if page.icon}
        self.header = Header(
            desk, [self.tabs.buttons[key] for key in self._icons], self.tabs.buttons["rules"]
        )
        self.status = StatusLine(desk)
        body = column((self.tabs, 1), self.status, gap=TIGHT)
        body.setContentsMargins(WIDE, GAP + TIGHT, WIDE, TIGHT)
        self.setLayout(column(self.header, (body, 1), gap=0))

        self.tabs.turned.connect(self._mark_tab)
        desk.went.connect(self._go)
        self.last_tab = first_tab if first_tab in self._icons else next(iter(self._icons))
        self.tabs.turn_to(self.last_tab)

    def _go(self, place: Place) -> None:
        key = place.tab or self.last_tab
        tab = self.tabs.built.get(key)
        if place.page and key != self.tabs.key and isinstance(tab, PagedTab):
            tab.pages.turn_to(place.page)  # first, or the page that it was left at would redraw
        shown = self.tabs.enter(key)
        if isinstance(shown, View):
            shown.reveal(place)

    def _mark_tab(self) -> None:
        if self.tabs.key in self._icons:
            self.last_tab = self.tabs.key
        for key, icon in {**self._icons, "rules": "book-cog-outline"}.items():
            made = self.tabs.buttons[key]
            made.setText(f" {made.accessibleName()}")
            set_icon(made, icon, "accent" if key == self.tabs.key else "muted")

    def paintEvent(self, event: QPaintEvent) -> None:
        self._warm_up.begin()

    def hideEvent(self, event: QHideEvent) -> None:
        self._warm_up.stop()
