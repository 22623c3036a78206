"""All that is done for a quick start.

The Due count, the roster's remarks and the parts of the sheet need every subject, and loading
those takes as long again as painting the window. So the first paint goes without them. They are
then imported one module at a time, between clicks, and every view is refreshed. What the other
pages need follows, so that a first visit has only to build its widgets. No page knows of this:
whatever is used in the meantime loads there and then.
"""

import gc
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from importlib import import_module
from itertools import chain, product

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from companion import campaign as subjects
from companion.campaign.campaign import subscribers
from companion.campaign.core.due import DUES
from companion.campaign.core.reader import Audience, Place
from companion.campaign.core.search import FINDABLES, findables
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import SessionReport, record_session
from companion.campaign.party.sheet import REMARKS
from companion.campaign.party.whereabouts import active_characters
from companion.refusal import Refusal
from companion.ui.core.controller import Controller
from companion.ui.core.declarations import load
from companion.ui.wiring import TABS

# These are built ahead of their first visit. To build every page would take 30 MB more.
LARGEST_PAGES = (
    Place("record"),
    Place("party"),  # if the window opened at another tab
    Place("monsters", "bestiary"),
    Place("research", "designer"),
    Place("journal", "notes"),
)


def _any_session(tx: Tx) -> None:
    """A session to rehearse. Each SQL statement is slow on its first run, and this runs many."""
    report = SessionReport(active_characters(tx), date.today(), days_out=1)
    record_session(tx, report)


class QuickStart(QTimer):
    """Holds back what the first paint does not need. It does nothing once all is loaded."""

    def __init__(self, controller: Controller, build: Callable[[Place], object]) -> None:
        super().__init__(controller)
        self._build = build
        self.finished = "companion.campaign.wiring" in sys.modules
        self._controller, self._parts = controller, controller.parts
        self._steps = chain(self._load_subjects(), self.prepare_pages())
        self._after_paint: Callable[[], None] = lambda: None
        self.timeout.connect(self._step)
        if self.finished:
            controller.campaign.read_every_rule()
        else:
            controller.campaign.mute([DUES, REMARKS])
            controller.parts = self._parts._replace(sheet=())

    def after_paint(self, widget: QWidget, work: Callable[[], None]) -> None:
        """Once that widget has been painted, do the work and start loading."""
        if self.finished:
            work()
        else:
            self._after_paint = work
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.finished:
            watched.removeEventFilter(self)
        elif event.type() == QEvent.Type.Paint and not self.isActive():
            QTimer.singleShot(0, self, self._after_paint)
            self._after_paint = lambda: None
            self.start()
        elif event.type() == QEvent.Type.Hide:  # the campaign may be closing
            self.stop()
        return False

    def _step(self) -> None:
        if not self._controller.campaign.file.on_loan:
            try:
                next(self._steps)
            except StopIteration:
                self.stop()
                self.finished = True

    def _load_subjects(self) -> Iterator[None]:
        """Complete the first page. The window is free to answer at each `yield`."""
        controller, campaign = self._controller, self._controller.campaign
        for module in pkgutil.walk_packages(subjects.__path__, "companion.campaign."):
            if module.name not in sys.modules and not module.name.endswith(".wiring"):
                import_module(module.name)
                yield
        for path in self._parts.sheet:
            load(path)
            yield
        campaign.mute([])
        controller.parts = self._parts
        campaign.read_every_rule()
        yield
        with suppress(Refusal):  # the first action will meet it again, and say so
            campaign.make_ready()
        yield
        controller.changed.emit()
        yield

    def prepare_pages(self) -> Iterator[None]:
        """Do ahead of time what would slow the first visit to a page."""
        yield from self._load_pages()
        yield from self._list_link_targets()
        with suppress(Refusal):
            self._controller.preview(_any_session)
        yield
        for place in LARGEST_PAGES:
            self._build(place)
            yield
        gc.freeze()  # all of this lives as long as the program, and would slow each collection

    def _load_pages(self) -> Iterator[None]:
        """Import the other pages, and read the shipped files that many of them need."""
        parts = self._parts
        views = [page.view for tab in TABS for page in tab.pages or [tab]]
        views += [page.view for page in parts.sheet_pages]
        for path in (*views, *parts.steps_while_out, *parts.steps_in_town):
            load(path)
            yield
        import_module("markdown_it.tree")
        yield
        from companion.exchange.core.html import template
        from companion.rules.monsters.standard import standard_blocks
        from companion.rules.reference import articles
        from companion.rules.tables.standard import standard_tables

        for name in ("blocks.html", "document.html"):
            template(name)
            yield
        for derived in (standard_blocks, articles):
            derived(self._controller.campaign.rules)
            yield
        standard_tables()
        yield

    def _list_link_targets(self) -> Iterator[None]:
        """Notes and tables may run to thousands, so they wait until they are wanted."""
        from companion.campaign.journal.notes import find_notes
        from companion.campaign.tables.library import find_tables

        for source, audience in product(subscribers(FINDABLES), Audience):
            if source not in (find_notes, find_tables):
                with suppress(Refusal):  # a page will meet it again, and say so
                    self._controller.campaign.ask(partial(findables, source=source), audience)
                yield
