"""Use a real window on a sample campaign, and report whatever goes wrong."""

import sys
import traceback
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from companion.campaign.campaign import Campaign
from companion.campaign.core.check import faults
from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Place
from companion.exchange.core.files import read_text, write_file
from companion.exchange.exporting.catalogue import EXPORTS, written
from companion.exchange.exporting.site.publishing import publish
from companion.exchange.exporting.summary import summary
from companion.resources import MANUAL
from companion.rules.core.calendar import WEEK
from companion.rules.core.dice import mean
from companion.rules.core.dice_notation import read_dice
from companion.sample.party import FIGHTER
from companion.sample.play import play_sample
from companion.ui.core.controller import Controller
from companion.ui.core.pictures import decoded
from companion.ui.core.preferences import Preferences
from companion.ui.core.printing import to_pdf
from companion.ui.core.widgets.patient_bar import patient_bars
from companion.ui.monsters.trial import Trial
from companion.ui.shell.window import MainWindow
from companion.ui.wiring import TABS


def every_place() -> list[Place]:
    """Every page of every tab."""
    return [Place(tab.key, key) for tab in TABS for key in [p.key for p in tab.pages] or [""]]


def settle() -> None:
    """Let Qt finish: each level of nested layouts waits for the one inside it."""
    for _ in range(8):
        QApplication.processEvents()
        for bar in filter(isValid, list(patient_bars)):
            bar.stop_waiting()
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
            failures += _read_pictures(Path(home))
            failures += _publish(window.workspace.controller, Path(home, "site"))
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
            wait_for_workers(window)
            name = "-".join(filter(None, (place.tab, place.page, appearance)))
            picture = window.grab()
            if screenshots and not picture.save(str(screenshots / f"{name}.png")):
                yield f"The screenshot {name}.png could not be saved."


def wait_for_workers(window: MainWindow) -> None:
    """Let every page finish its background work."""
    settle()
    # Found once: a worker runs only while the window is idle, and each search would keep it busy.
    trials = window.findChildren(Trial)
    while any(trial.busy for trial in trials):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    settle()


def _use_libraries(controller: Controller, folder: Path) -> Iterator[str]:
    """Try the libraries that are imported late, and that a frozen program could therefore lack."""
    if not controller.ask(partial(EXPORTS["book"].make, form="obsidian")):
        yield "The Obsidian folder came out empty."
    roster = controller.ask(partial(EXPORTS["roster"].make, form="csv"))
    for form in ("csv", "xlsx"):
        content = written(roster, form, to_pdf)
        assert isinstance(content, str | bytes)
        write_file(folder / f"roster.{form}", content)
    _write_ods(folder / "roster.ods", FIGHTER)
    for form in ("csv", "xlsx", "ods"):
        if FIGHTER not in read_text(folder / f"roster.{form}"):
            yield f"A roster written as {form} could not be read back."
    if mean(read_dice("2d6kh1")) != Fraction(161, 36):
        yield "The odds of the better of two dice are wrong."


def _write_ods(path: Path, cell: str) -> None:
    """Write a workbook of one cell. The program itself only reads this format."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with ZipFile(path, "w") as workbook:
        workbook.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        workbook.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        workbook.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Roster"><table:table-row>'
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p>'
            "</table:table-cell></table:table-row></table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _read_pictures(folder: Path) -> Iterator[str]:
    """Write and read each kind of picture. JPEG and WebP each need a plug-in of Qt's."""
    drawn = QImage(40, 30, QImage.Format.Format_RGB32)
    drawn.fill(QColor("teal"))
    for suffix in ("png", "jpg", "webp"):
        path = folder / f"picture.{suffix}"
        if not drawn.save(str(path)) or decoded(path.read_bytes()).size() != drawn.size():
            yield f"A picture written as {suffix} could not be read back."


def _publish(controller: Controller, folder: Path) -> Iterator[str]:
    controller.ask(partial(publish, folder=folder))
    for needed in ("index.html", "site.css", "search.js", "picture-*"):
        if not any(folder.glob(needed)):
            yield f"The site has no {needed}."
    if FIGHTER not in (folder / "pages.js").read_text(encoding="utf-8"):
        yield f"The site's search does not know {FIGHTER}."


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
