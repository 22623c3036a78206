"""A notebook of 5,000 notes and 200 pictures, in CPU time: `python benchmarks/notebook.py`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from sheet import cpu_ms

from companion.campaign.campaign import Campaign
from companion.campaign.core.pictures import add_picture
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.journal.notes import NoteDraft, add_note, edit_note, enter_note
from companion.store.core import backups
from companion.ui.core.preferences import Preferences
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.writing.source import MarkdownSource
from companion.ui.shell.window import MainWindow

NOTES, PICTURES, ROUNDS, BACKUPS, AIM = 5_000, 200, 100, 10, 50
SYLLABLES = ("ash", "bel", "cor", "dun", "eel", "fen", "gal", "hé", "ith", "mor", "nar", "vo")
RNG = Random(1)


def words(number: int) -> str:
    return " ".join("".join(RNG.choices(SYLLABLES, k=2)) for _ in range(number))


def photograph() -> bytes:
    """A JPEG of 1,200 by 900 that no other is like."""
    noise = RNG.randbytes(120 * 90 * 4)
    output = QBuffer()
    QImage(noise, 120, 90, QImage.Format.Format_RGB32).smoothScaled(1_200, 900).save(output, "JPEG")
    return bytes(output.data().data())


def fill(tx: Tx) -> None:
    """Notes of a hundred words, each with three links and a secret. One in 25 has a picture."""
    pictures = [add_picture(tx, photograph()) for _ in range(PICTURES)]
    titles = [f"{words(2)} {number}" for number in range(NOTES)]
    for title in titles:
        links = ", ".join(f"[[{one}]]" for one in RNG.sample(titles, 3))
        shown = f"![[{pictures.pop()}]]" if pictures else ""
        text = f"## {words(3)}\n{words(45)} {links}\n\n**{words(2)}** {words(40)} %%{words(10)}%%"
        enter_note(tx, NoteDraft(title, f"{text}\n{shown}", secret=RNG.random() < 0.5))


def show(name: str, steps: Iterable[Callable[[], object]]) -> None:
    first, *taken = map(cpu_ms, steps)
    high = quantiles(taken, n=20, method="inclusive")[-1]
    print(f"{name:<22} {first:6.0f} {median(taken):6.0f} {high:6.0f}")


def main() -> None:
    _app = QApplication([])
    with TemporaryDirectory() as home:
        path, window = Path(home, "notes.campaign"), MainWindow(Preferences(Path(home)))
        window.show_campaign(Campaign.create(path, "Notes"))
        window.resize(1280, 720)
        window.show()
        controller = window.workspace.controller
        controller.perform(fill)
        controller.go(Place("journal", "notes"))

        def named(kind: type, name: str) -> QLineEdit:
            return next(one for one in window.findChildren(kind) if one.accessibleName() == name)

        def complete(begun: str) -> None:
            source.value = "@"
            source.moveCursor(source.textCursor().MoveOperation.End)
            QTest.keyClick(source, begun)
            source.value = ""

        listed, source = named(Grid, "Notes"), named(MarkdownSource, "Note")
        wanted = named(QLineEdit, "Search the notebook")
        print(f"CPU ms (aim {AIM})         first median   95th")
        for name, last in (("Opening a note", NOTES), ("One with a picture", PICTURES)):
            show(name, (partial(listed.choose, n) for n in RNG.sample(range(1, last), ROUNDS)))
        show("Searching", (partial(wanted.setText, words(1)[: 1 + n % 6]) for n in range(ROUNDS)))
        wanted.setText("")
        saves = (partial(edit_note, note_id=1, text=words(50)) for _ in range(10))
        show("Saving a note", (partial(controller.perform, save) for save in saves))
        listed.choose(controller.perform(lambda tx: add_note(tx, "Empty")).value)
        show("Completing a link", (partial(complete, RNG.choice("abcdefg")) for _ in range(ROUNDS)))
        window.close()
        for _ in range(BACKUPS):
            backups.back_up(path, backups.OPENED)
        kept = sum(file.stat().st_size for file in backups.folder_of(path).rglob("*"))
        print(
            f"The file: {path.stat().st_size / 1e6:.0f} MB. {BACKUPS} backups: {kept / 1e6:.0f} MB"
        )


if __name__ == "__main__":
    main()
