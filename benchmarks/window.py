"""What the referee waits for, from click to painted window: `python benchmarks/window.py`."""

import json
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QTableView
from samples import LENGTHS, sample

from companion.app import headless_qt
from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.experience import award_xp
from companion.campaign.treasury import purses
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.rules.core.calendar import DAY
from companion.rules.core.money import GP, XP
from companion.sample.core.evening import in_town
from companion.ui.core.controller import Controller
from companion.ui.core.preferences import Preferences
from companion.ui.core.widgets.patient_bar import PatientBar
from companion.ui.self_test import every_place, settle, wait_for_workers
from companion.ui.shell.finder import Finder
from companion.ui.shell.window import MainWindow

ROUNDS = 5
SOME_DATA = {str(number): [number, "x" * 20] for number in range(10_000)}

# What is measured, where, and the work itself. Whatever happens between two of them is not timed.
Steps = Iterator[tuple[str, str, Callable[[], object]]]


def everyday(controller: Controller) -> list[Action[object]]:
    """Money, XP and a day on the clock."""
    who = max(
        controller.ask(in_town),
        key=lambda one: controller.ask(lambda reader: reader.purse(one).total),
    )
    return [
        lambda tx: purses.spend(tx, who, GP, "candles"),
        lambda tx: award_xp(tx, who, XP, "for a good joke"),
        lambda tx: advance(tx, DAY),
    ]


def yardstick() -> None:
    """Work that is none of the program's, to tell a slow machine from a slow program."""
    json.loads(json.dumps(SOME_DATA))


def actions(window: MainWindow) -> Steps:
    """On every page, each done and taken back."""
    controller = window.workspace.controller
    deeds = everyday(controller)
    for place in every_place():
        where = f"{place.tab} {place.page}".strip()
        yield "The yardstick", "", yardstick
        yield "Tab switch", where, partial(controller.go, place)
        for action in deeds:
            yield "Action", where, partial(controller.perform, action)
            yield "Undo", where, controller.undo


def visits(window: MainWindow) -> Steps:
    """Every page in turn, each left once it has finished its background work."""
    for place in every_place():
        where = f"{place.tab} {place.page}".strip()
        yield "First visit", where, partial(window.workspace.controller.go, place)
        wait_for_workers(window)


def rehearsal(window: MainWindow) -> Steps:
    """The preview of a whole session, which follows a change once the page is painted."""
    window.workspace.controller.go(Place("record"))
    for _ in range(4):
        yield "Session preview", "", window.findChild(PatientBar).preview


def ledger(window: MainWindow) -> Steps:
    window.workspace.controller.go(Place("treasury", "ledger"))
    settle()
    page = window.workspace.tabs.current.pages.current
    header = page.findChild(QTableView).horizontalHeader()
    for number in [*range(header.count())] * 2:
        yield "Ledger sort", f"column {number}", partial(header.sectionClicked.emit, number)
    header.sectionClicked.emit(0)
    for choice in page.findChildren(QComboBox):
        for index in (1, 2, 3, 0):
            yield "Ledger filter", choice.accessibleName(), partial(choice.setCurrentIndex, index)
    yield from typing("Ledger filter", page.findChild(QLineEdit), "rope")


def search(window: MainWindow) -> Steps:
    yield "Search", "opening", window.menus.actions["find"].trigger
    finder = window.findChild(Finder)
    yield from typing("Search", finder.findChild(QLineEdit), "ysolde")
    finder.reject()


def typing(measure: str, field: QLineEdit, word: str) -> Steps:
    for letter in word:
        yield measure, "typing", partial(field.insert, letter)
    for _ in word:
        yield measure, "typing", field.backspace


def long_work(window: MainWindow) -> Steps:
    controller = window.workspace.controller
    controller.go(Place("party"))
    for _ in range(3):
        yield "Summary", "", lambda: to_markdown(controller.ask(summary))
    yield "A year passes", "", partial(controller.perform, lambda tx: advance(tx, 365 * DAY))
    controller.undo()


def timed(work: Callable[[], object]) -> float:
    """Milliseconds until the window has painted what it did."""
    settle()
    began = perf_counter()
    work()
    for _ in range(3):
        QApplication.processEvents()
    return (perf_counter() - began) * 1000


def measure(window: MainWindow, times: dict[str, list[tuple[float, str]]]) -> None:
    for steps in (visits, actions, rehearsal, ledger, search, long_work):
        for name, where, work in steps(window):
            times[name].append((timed(work), where))
        settle()


def report(title: str, times: dict[str, list[tuple[float, str]]]) -> None:
    print(f"\n{title:<16} median   95th, in ms")
    for name, runs in times.items():
        taken = [ms for ms, _ in runs]
        high = quantiles(taken, n=20, method="inclusive")[-1] if len(taken) > 1 else taken[0]
        print(f"{name:<16} {median(taken):6.0f} {high:6.0f}   slowest: {max(runs)[1]}")


def open_copy(sessions: int, home: Path) -> MainWindow:
    window = MainWindow(Preferences(home / str(sessions)))
    window.open_campaign(Path(shutil.copy(sample(sessions), home)))
    window.resize(1280, 720)
    window.show()
    while not window.workspace.quick_start.finished:
        settle()
    # A real start does this while idle, and skips it here, where the subjects were loaded already.
    for _ in window.workspace.quick_start.prepare_pages():
        settle()
    return window


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory(dir=sample(LENGTHS[0]).parent) as home:
        times = {sessions: defaultdict(list) for sessions in LENGTHS}
        for _ in range(ROUNDS):
            # Taken in turn, so that a busy machine slows both alike.
            for sessions in reversed(LENGTHS):
                window = open_copy(sessions, Path(home))
                measure(window, times[sessions])
                window.close()
                window.deleteLater()
                settle()
        for sessions in LENGTHS:
            report(f"{sessions} sessions", times[sessions])


if __name__ == "__main__":
    main()
