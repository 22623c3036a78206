"""Use a real window on a sample campaign, and report whatever goes wrong."""

import sys
import traceback
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, QObject
from PySide6.QtWidgets import QApplication

from companion.campaign.campaign import Campaign
from companion.campaign.core.check import faults
from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Place
from companion.exchange.core.files import read_text, write_file
from companion.exchange.exporting.catalogue import EXPORTS, written
from companion.exchange.exporting.summary import summary
from companion.resources import MANUAL
from companion.rules.core.calendar import WEEK
from companion.rules.core.dice import mean
from companion.rules.core.dice_notation import read_dice
from companion.sample.party import FIGHTER
from companion.sample.play import play_sample
from companion.ui.core.controller import Controller
from companion.ui.core.preferences import Preferences
from companion.ui.core.printing import to_pdf
from companion.ui.shell.window import MainWindow
from companion.ui.wiring import TABS


def every_place() -> list[Place]:
    """Every page of every tab."""
    return [Place(tab.key, key) for tab in TABS for key in [p.key for p in tab.pages] or [""]]


def settle() -> None:
    """Let Qt finish: each level of nested layouts waits for the one inside it."""
    for _ in range(8):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def run_self_test(screenshots: Path | None) -> list[str]:
    """Run the self-test, and return its failures."""
    failures: list[str] = []
    usual_hook = sys.excepthook
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    with TemporaryDirectory() as home:
        path = Path(home, "Sample.campaign")
        play_sample(path)
        window = MainWindow(Preferences(Path(home)))
        try:
            window.show_campaign(Campaign.open(path))
            window.resize(1280, 720)
            window.show()
            assert window.workspace
            failures += _visit(window, window.workspace.controller, screenshots)
            failures += _act(window.workspace.controller)
            failures += _use_libraries(window.workspace.controller, Path(home))
        finally:
            window.close()
            sys.excepthook = usual_hook
    return failures


def _visit(window: MainWindow, controller: Controller, screenshots: Path | None) -> Iterator[str]:
    if screenshots:
        screenshots.mkdir(parents=True, exist_ok=True)
    for appearance in ("light", "dark") if screenshots else ("light",):
        window.set_appearance(appearance)
        for place in every_place():
            controller.go(place)
            _wait_for_workers(window)
            name = "-".join(filter(None, (place.tab, place.page, appearance)))
            picture = window.grab()
            if screenshots and not picture.save(str(screenshots / f"{name}.png")):
                yield f"The screenshot {name}.png could not be saved."


def _wait_for_workers(window: MainWindow) -> None:
    settle()
    while any(getattr(child, "busy", False) for child in window.findChildren(QObject)):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    settle()


def _use_libraries(controller: Controller, folder: Path) -> Iterator[str]:
    """Try the libraries.

    Those that are imported late, and that a frozen program could therefore lack.
    """
    if not controller.ask(partial(EXPORTS["book"].make, form="obsidian")):
        yield "The Obsidian folder came out empty."
    roster = controller.ask(partial(EXPORTS["roster"].make, form="csv"))
    for form in ("csv", "xlsx"):
        content = written(roster, form, to_pdf)
        assert isinstance(content, str | bytes)
        write_file(folder / f"roster.{form}", content)
        if FIGHTER not in read_text(folder / f"roster.{form}"):
            yield f"A roster written as {form} could not be read back."
    if mean(read_dice("2d6kh1")) != Fraction(161, 36):
        yield "The odds of the better of two dice are wrong."


def _act(controller: Controller) -> Iterator[str]:
    before = controller.ask(summary)
    controller.perform(lambda tx: advance(tx, 2 * WEEK))
    if controller.ask(summary) == before:
        yield "Two weeks passed, and the summary did not change."
    controller.undo()
    if controller.ask(summary) != before:
        yield "Undo did not put the campaign back."
    if not to_pdf(before).startswith(b"%PDF"):
        yield "The summary did not print."
    if not (MANUAL / "index.md").is_file():
        yield "The manual is missing."
    yield from controller.ask(faults)
