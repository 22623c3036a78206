"""A notebook of 5,000 notes and 200 pictures, in CPU time: `python benchmarks/notebook.py`."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from subprocess import check_output
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from samples import sample
from sheet import cpu_ms
from start import COMPANION, PROBE

from companion.app import headless_qt
from companion.campaign.campaign import Campaign
from companion.campaign.core.pictures import add_picture
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.journal.notes import NoteDraft, add_note, edit_note, enter_note
from companion.store.core import backups
from companion.ui.core.preferences import Preferences
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.writing.source import MarkdownSource
from companion.ui.self_test import settle
from companion.ui.shell.window import MainWindow

NOTES, PICTURES, ROUNDS, STARTS, BACKUPS, AIM = 5_000, 200, 60, 5, 10, 50
SYLLABLES = ("ash", "bel", "cor", "dun", "eel", "fen", "gal", "hé", "ith", "mor", "nar", "vo")
RNG = Random(1)
NOTEBOOK = Place("journal", "notes")
# The peak that `start.py` reads is inherited from this process, which is the larger.
REPORT = """
import time

def report():
    peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
    print(time.process_time(), peak, flush=True)
"""

Step = Callable[[], object]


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


def show(name: str, prepare: Callable[[], Step]) -> None:
    first, *taken = (cpu_ms(prepare()) for _ in range(ROUNDS))
    high = quantiles(taken, n=20, method="inclusive")[-1]
    print(f"{name:<22} {first:6.0f} {median(taken):6.0f} {high:6.0f}")


def show_window(window: MainWindow) -> None:
    controller = window.workspace.controller

    def named(kind: type, name: str) -> QLineEdit:
        return next(one for one in window.findChildren(kind) if one.accessibleName() == name)

    def opening(last: int = NOTES) -> Step:
        return partial(listed.choose, RNG.randrange(2, last))

    def searching() -> Step:
        return partial(wanted.setText, words(1)[: RNG.randint(1, 6)])

    def completing() -> Step:
        listed.choose(empty)
        source.value = "@"
        source.moveCursor(source.textCursor().MoveOperation.End)
        return partial(QTest.keyClick, source, RNG.choice("abcdefg"))

    def saving() -> Step:
        source.value = ""
        source.completer.offer({})
        return partial(controller.perform, partial(edit_note, note_id=1, text=words(50)))

    def after_a_save(prepare: Callable[[], Step]) -> Step:
        cpu_ms(saving())
        return prepare()

    empty = controller.perform(lambda tx: add_note(tx, "Empty")).value
    print(f"CPU ms (aim {AIM})         first median   95th")
    print(f"{'Opening the Notebook':<22} {cpu_ms(partial(controller.go, NOTEBOOK)):6.0f}")
    listed, source = named(Grid, "Notes"), named(MarkdownSource, "Note")
    wanted = named(QLineEdit, "Search the notebook")
    for name, prepare in {
        "Opening a note": opening,
        "One with a picture": partial(opening, PICTURES),
        "Completing a link": completing,
        "Searching": searching,
    }.items():
        show(name, prepare)
        show("  just after a save", partial(after_a_save, prepare))
    wanted.setText("")
    show("Saving a note", saving)


def start(path: Path) -> tuple[float, float]:
    """Seconds of CPU until a copy of that campaign is painted, and megabytes once it is idle."""
    with TemporaryDirectory() as home:
        program = PROBE + REPORT + COMPANION.format(path=shutil.copy(path, home))
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), home)
        said = check_output([sys.executable, "-c", program], env=os.environ | folders).split()
    return float(said[0]), int(said[-1]) / 1024


def show_starts(bare: Path, filled: Path) -> None:
    """Taken in turn, so that a busy machine slows both alike."""
    rounds = [(start(bare), start(filled)) for _ in range(STARTS)]
    for name, runs in zip(("without", "with"), zip(*rounds, strict=True), strict=True):
        seconds, megabytes = map(median, zip(*runs, strict=True))
        print(f"Starting {name} the notes: painted after {seconds:.2f} s, {megabytes:.0f} MB")


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory() as home:
        bare = Path(shutil.copy(sample(1), Path(home, "bare.campaign")))
        filled = Path(shutil.copy(bare, Path(home, "notes.campaign")))
        with Campaign.open(filled) as campaign:
            campaign.perform(fill)
        show_starts(bare, filled)
        window = MainWindow(Preferences(Path(home)))
        window.open_campaign(filled)
        window.resize(1280, 720)
        window.show()
        while not window.workspace.quick_start.finished:
            settle()
        show_window(window)
        window.close()
        for _ in range(BACKUPS):
            backups.back_up(filled, backups.OPENED)
        kept = sum(file.stat().st_size for file in backups.folder_of(filled).rglob("*"))
        print(f"The file: {filled.stat().st_size / 1e6:.0f} MB. Its backups: {kept / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
