"""An open campaign: the header, the tabs and the status line."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE, set_icon
from companion.ui.core.widgets.layout import column
from companion.ui.core.widgets.pages import PagedTab, declared_pages
from companion.ui.shell.header import Header
from companion.ui.shell.quick_start import QuickStart
from companion.ui.shell.status import StatusLine
from companion.ui.wiring import TABS


class Workspace(QWidget):
    """The window's contents while a campaign is open."""

    def __init__(self, controller: Controller, first_tab: str, hidden_tabs: set[str]) -> None:
        super().__init__()
        self.setObjectName("workspace")
        self.controller = controller
        controller.setParent(self)
        self.quick_start = QuickStart(controller, self.build)
        self._hidden = hidden_tabs
        self.tabs = declared_pages(controller, TABS, "tab")
        self._icons = {tab.key: tab.icon for tab in TABS if tab.icon}
        self.header = Header(
            controller, [self.tabs.buttons[key] for key in self._icons], self.tabs.buttons["rules"]
        )
        self.status = StatusLine(controller)
        body = column((self.tabs, 1), self.status, gap=TIGHT)
        body.setContentsMargins(WIDE, GAP + TIGHT, WIDE, TIGHT)
        self.setLayout(column(self.header, (body, 1), gap=0))

        self.tabs.turned.connect(self._mark_tab)
        controller.went.connect(self._go)
        known = first_tab in self._icons.keys() - hidden_tabs
        self.last_tab = first_tab if known else TABS[0].key
        self.tabs.turn_to(self.last_tab)

    @property
    def place(self) -> Place:
        """The tab and the page that are showing."""
        tab = self.tabs.current
        return Place(self.tabs.key, tab.pages.key if isinstance(tab, PagedTab) else "")

    def hide_tabs(self, keys: set[str]) -> None:
        """Take those tabs out of the row. A link still leads to one, which shows until left."""
        self._hidden = keys
        if self.last_tab in keys:
            self.last_tab = TABS[0].key
        self.tabs.turn_to(self.last_tab if self.tabs.key in keys else self.tabs.key)

    def build(self, place: Place) -> None:
        """Build a page without going there."""
        if isinstance(tab := self.tabs.page(place.tab), PagedTab):
            tab.pages.page(place.page)

    def _go(self, place: Place) -> None:
        key = place.tab or self.last_tab
        tab = self.tabs.page(key)
        if place.page and key != self.tabs.key and isinstance(tab, PagedTab):
            tab.turn_to(place)  # first, or the page that it was left at would redraw
        shown = self.tabs.enter(key)
        if isinstance(shown, View):
            shown.reveal(place)

    def _mark_tab(self) -> None:
        if self.tabs.key in self._icons:
            self.last_tab = self.tabs.key
        for key, icon in {**self._icons, "rules": "book-cog-outline"}.items():
            made = self.tabs.buttons[key]
            made.setVisible(key == self.tabs.key or key not in self._hidden)
            made.setText(f" {made.accessibleName()}")
            set_icon(made, icon, "accent" if key == self.tabs.key else "muted")
