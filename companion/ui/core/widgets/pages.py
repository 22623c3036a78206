"""Pages that share one space, each built when it is first shown."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QPushButton, QWidget

from companion.campaign.core.reader import Place
from companion.ui.core.controller import Controller, View, commit_typing
from companion.ui.core.declarations import Page, Tab, load
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.layout import SPRING, column, row
from companion.ui.core.widgets.text import ButtonLook, button


class Pages(QWidget):
    """Pages of which one shows at a time. Lay out `buttons` wherever they belong.

    It is no `QStackedWidget`, which measures every hidden page whenever the shown one changes.
    """

    turned = Signal()

    def __init__(
        self, pages: Iterable[tuple[str, str, Callable[[], QWidget]]], look: ButtonLook = "pill"
    ) -> None:
        super().__init__()
        self.key = ""
        self._room = column()
        self.setLayout(self._room)
        self.buttons: dict[str, QPushButton] = {}
        self.built: dict[str, QWidget] = {}
        self._builders = {}
        for key, words, build in pages:
            self._builders[key] = build
            self.buttons[key] = self._button(key, words, look)

    def _button(self, key: str, words: str, look: ButtonLook) -> QPushButton:
        made = button(words, lambda: self.enter(key), look=look)
        made.setCheckable(True)
        return made

    @property
    def current(self) -> QWidget | None:
        """The page that shows, once one has been turned to."""
        return self.built.get(self.key)

    def page(self, key: str) -> QWidget:
        """That page, which is built if need be."""
        if key not in self.built:
            self.built[key] = _whole_or_nothing(self._builders[key])
            self.built[key].hide()
            self._room.addWidget(self.built[key], 1)
        return self.built[key]

    def turn_to(self, key: str) -> QWidget:
        """Show a page."""
        commit_typing()
        page = self.page(key)
        left, self.key = self.current, key
        if left and left is not page:
            if (focus := self.window().focusWidget()) and left.isAncestorOf(focus):
                page.setFocus()  # or hiding would pass the keyboard to whatever comes next
            left.hide()
        if isinstance(page, View) and self.isVisible():
            page.catch_up()
        page.show()
        for other, one in self.buttons.items():
            one.setChecked(other == key)
        self.turned.emit()
        return page

    def enter(self, key: str) -> QWidget:
        """Turn to a page and take the keyboard along, so that Tab goes on from its top."""
        focus = self.window().focusWidget()
        page = self.turn_to(key)
        if not (focus and (page.isAncestorOf(focus) or focus is self.buttons[key])):
            page.setFocus()
        return page

    def arranged(self) -> QBoxLayout:
        """The pages under a row of their buttons."""
        return column(row(*self.buttons.values(), SPRING, gap=TIGHT), (self, 1), gap=GAP)

    def under_buttons(self) -> QWidget:
        """That arrangement as a widget, open at the first page."""
        self.turn_to(next(iter(self.buttons)))
        whole = QWidget()
        whole.setLayout(self.arranged())
        return whole


def _whole_or_nothing(build: Callable[[], QWidget]) -> QWidget:
    """Build a page. If a bug stops that, discard the pieces, which would go on listening."""
    before = set(QApplication.topLevelWidgets())
    try:
        return build()
    except Exception:
        for piece in set(QApplication.topLevelWidgets()) - before:
            piece.deleteLater()
        raise


def view_of(controller: Controller, declared: Tab | Page) -> QWidget:
    """Build a tab or a page of the wiring."""
    if isinstance(declared, Tab) and declared.pages:
        return PagedTab(controller, declared.pages)
    view: QWidget = load(declared.view)(controller)
    return view


def declared_pages(
    controller: Controller, declared: Iterable[Tab | Page], look: ButtonLook = "pill"
) -> Pages:
    """Those tabs or pages, sharing one space."""
    return Pages(
        ((one.key, one.label, partial(view_of, controller, one)) for one in declared), look
    )


class PagedTab(View):
    """A tab of several pages, under a row of buttons."""

    def __init__(self, controller: Controller, pages: Sequence[Page]) -> None:
        super().__init__(controller)
        self._homes = {key: page.key for page in pages for key in (page.key, *page.also)}
        self.pages = declared_pages(controller, pages)
        self._first = pages[0].key
        self.setLayout(self.pages.arranged())

    def refresh(self) -> None:
        """Open the first page, unless a link has led to another. Each keeps itself fresh."""
        if not self.pages.key:
            self.pages.turn_to(self._first)

    def catch_up(self) -> None:
        super().catch_up()
        if isinstance(page := self.pages.current, View):
            page.catch_up()

    def turn_to(self, place: Place) -> None:
        self.pages.turn_to(self._homes[place.page])

    def reveal(self, place: Place) -> None:
        shown = self.pages.enter(self._homes[place.page or self.pages.key or self._first])
        if isinstance(shown, View):
            shown.reveal(place)
