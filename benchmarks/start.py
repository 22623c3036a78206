"""From launch to a painted Party tab, beside an empty window: `python benchmarks/start.py`."""

import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from samples import LENGTHS, sample

RUNS = 41

# In place of the event loop: report once the window is painted, once the first page is complete,
# and once the other pages' code is loaded too.
PROBE = """
import os, resource

def report():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)

def paint_and_leave(app):
    (window,) = (w for w in app.topLevelWidgets() if w.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.sendPostedEvents()
    report()
    if workspace := getattr(window, "workspace", None):
        refreshed = []
        workspace.controller.changed.connect(lambda: refreshed.append(True))
    while workspace and not refreshed:
        app.processEvents()
    app.sendPostedEvents()
    report()
    while workspace and not workspace.quick_start.finished:
        app.processEvents()
    report()
    os._exit(0)
"""
EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
import sqlmodel
app = QApplication([])
window = QMainWindow()
window.resize(1280, 760)
window.show()
paint_and_leave(app)
"""
COMPANION = """
from companion import app, cli

def probed_qt(platform, start=app._qt):
    qt = start(platform)
    qt.exec = lambda: paint_and_leave(qt)
    return qt

app._qt = probed_qt
cli.main([{path!r}])
"""


def launch(program: str, home: str) -> tuple[float, float, float, float]:
    """Seconds until painted, until complete and until idle, and megabytes then."""
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), home)
    command = [sys.executable, "-c", PROBE + program]
    began = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | folders) as child:
        (painted, _), (complete, _), (idle, kilobytes) = (
            (perf_counter() - began, int(line)) for line in child.stdout
        )
    return painted, complete, idle, kilobytes / 1024


def main() -> None:
    programs = {"Empty window": EMPTY} | {
        f"{sessions} sessions": COMPANION.format(path=str(sample(sessions))) for sessions in LENGTHS
    }
    with TemporaryDirectory() as home:
        # Taken in turn, so that a busy machine slows all alike. The first round warms the disk.
        rounds = [[launch(one, home) for one in programs.values()] for _ in range(RUNS + 1)][1:]
    floor = median(empty[0] for empty, *_ in rounds)
    for name, runs in zip(programs, zip(*rounds, strict=True), strict=True):
        painted, complete, idle, megabytes = map(median, zip(*runs, strict=True))
        print(
            f"{name:<14} painted in {painted:.2f} s ({painted / floor:.2f}×), "
            f"complete in {complete:.2f} s, idle after {idle:.2f} s, {megabytes:.0f} MB"
        )


if __name__ == "__main__":
    main()
