"""A double click on macOS, which Qt reports as an event to the running program."""

import subprocess
import sys

DOUBLE_CLICK = """
import sys
from pathlib import Path
from companion import app

first, second = map(Path, sys.argv[1:])

def use():
    from PySide6.QtGui import QFileOpenEvent

    (window,) = (w for w in qt.topLevelWidgets() if w.isVisible())

    def double_click(path):
        qt.sendEvent(qt, QFileOpenEvent(str(path)))
        dialog = qt.activeModalWidget()
        print(window.windowTitle().split()[0], dialog.windowTitle() if dialog else "alone")
        if dialog:
            dialog.reject()

    double_click(first)
    double_click(second)
    double_click(first.with_name("gone.campaign"))
    window.menus.actions["advance"].trigger()
    double_click(first)
    window.close()
    return 0

qt = app._qt()
qt.exec = use

from companion.ui.core import preferences

usual = preferences.Preferences
preferences.Preferences = lambda: usual(first.parent)
sys.exit(app.run_window(None))
"""


def test_a_double_clicked_campaign_opens_unless_a_dialog_is_at_work(originals, tmp_path):
    files = [originals("empty", tmp_path / f"{name}.campaign") for name in ("First", "Second")]
    ran = subprocess.run(
        [sys.executable, "-c", DOUBLE_CLICK, *files], capture_output=True, text=True, timeout=120
    )
    assert (ran.returncode, ran.stdout.splitlines()) == (
        0,
        ["First alone", "Second alone", *["Second That could not be done"] * 2],
    ), ran.stderr
