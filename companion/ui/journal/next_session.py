"""Next week's one-page sheet, for those expected."""

from companion.campaign.core.reader import Reader
from companion.campaign.journal import sessions
from companion.exchange.core.document import Document
from companion.exchange.exporting.next_session import next_session_sheet
from companion.exchange.party.roster import playing
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.choices import Ticks
from companion.ui.core.widgets.documents import DocumentView, export_button
from companion.ui.core.widgets.layout import SPRING, Card, column, list_and_page, scrolling
from companion.ui.core.widgets.text import hint


def _expected(reader: Reader) -> tuple[list[tuple[int, str]], list[int]]:
    """Everyone who might come, and those of them who came last time."""
    about, latest = playing(reader), sessions.find_session(reader)
    came = [person_id for person_id in about if latest and person_id in latest.people]
    return [(person_id, reader.name(person_id)) for person_id in about], came or about


class NextSession(View):
    """The Next session page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who: Ticks[int] = Ticks("Who is expected", columns=1)
        self._who.changed.connect(self._show)
        self._paper = DocumentView("Next session's sheet", controller)
        words = hint(
            "Their retainers come with them. The sheet prints on one page. "
            "The last recap, open threads and what is pinned follow it."
        )
        who = Card("Who is expected", words, (scrolling(column(self._who, SPRING)), 1))
        sheet = Card(
            "A sheet for the table",
            (self._paper, 1),
            tools=[export_button(controller, self._sheet)],
        )
        self.setLayout(list_and_page(who, sheet))

    def refresh(self) -> None:
        self._who.offer(*self.controller.ask(_expected))
        self._show()

    def _show(self) -> None:
        self._paper.show_document(self._sheet())

    def _sheet(self) -> Document:
        return self.controller.ask(lambda reader: next_session_sheet(reader, self._who.value))
