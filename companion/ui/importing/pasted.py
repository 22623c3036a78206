"""What was pasted or dropped, and the other pages that have a preview for it."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.naming import Names
from companion.exchange.core.files import NEXT_PART, read_text
from companion.exchange.tables.recognising import LARGEST_TEXT
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.fields import NotesField

_LINES_TRIED = 50
# A field's name, and the page that has it.
_HOARD = "Hoard", Place("treasury", "hoard")
_DOWNTIME = "Players' messages", Place("treasury", "downtime")


def text_of(paths: Iterable[str]) -> str:
    """The text of those files."""
    return NEXT_PART.join(read_text(Path(path), LARGEST_TEXT) for path in paths)


def text_brought(brought: QMimeData) -> str:
    """The text that was pasted or dropped, or that of its files."""
    files = [url.toLocalFile() for url in brought.urls() if url.isLocalFile()]
    return text_of(files) if files else brought.text()


def name_brought(brought: QMimeData) -> str:
    """The name of the first file that was pasted or dropped, if any was."""
    return next((Path(url.toLocalFile()).stem for url in brought.urls() if url.isLocalFile()), "")


def _is_downtime(reader: Reader, text: str) -> bool:
    """Whether at least half its lines begin with the name of a character or a player."""
    names, lines = Names(reader), text.splitlines()[:_LINES_TRIED]
    starts = [words[0] for line in lines if (words := line.replace(":", " ").split())]
    named = sum(bool(names.matching(start, whole=True)) for start in starts)
    return named > 0 and 2 * named >= len(starts)


def hand_on(controller: Controller, parent: QWidget, text: str) -> None:
    """Send text that is no roster to its own page.

    A hoard or players' spending: to "Record session" if it is open, else to the Treasury.
    """
    name, place = _DOWNTIME if controller.ask(lambda reader: _is_downtime(reader, text)) else _HOARD

    def on_screen() -> list[NotesField]:
        fields = parent.window().findChildren(NotesField)
        return [field for field in fields if field.isVisible() and field.accessibleName() == name]

    if not on_screen():
        controller.go(place)
    on_screen()[0].appendPlainText(text)
