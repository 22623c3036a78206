import json
import re
import subprocess
import sys

from companion.store.core import backups

# A fresh interpreter, since this one has imported every subject already.
START = """
import json, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication, QPushButton
from companion.ui.core.preferences import Preferences
from companion.ui.shell.window import MainWindow

def look():
    shown = [b.text().strip() for b in window.findChildren(QPushButton) if b.isVisible()]
    built = list(window.workspace.tabs.built)
    print(json.dumps({"buttons": shown, "loaded": list(sys.modules), "built": built}))

app, path = QApplication([]), Path(sys.argv[1])
window = MainWindow(Preferences(path.parent))
window.open_campaign(path)
window.show()
window.grab()
look()
while not window.workspace.quick_start.finished:
    app.processEvents()
app.processEvents()
look()
window.close()
"""
RESTYLE = """
import sys
from pathlib import Path
from companion import app

def use():
    from PySide6.QtWidgets import QWidget
    from companion.ui.core import theme
    from companion.ui.self_test import every_place, settle

    (window,) = (w for w in qt.topLevelWidgets() if w.isVisible())
    for appearance in ("dark", "light", "dark"):
        faces = {w.font().family() for w in window.findChildren(QWidget) if w.isVisible()}
        print(theme.colours["accent"] in window.styleSheet() and faces == {"Inter", "Vollkorn"})
        for place in every_place()[::8]:
            window.workspace.controller.go(place)
            settle()
        window.set_appearance(appearance)
    window.close()
    return 0

qt = app._qt()
qt.exec = use

from companion.ui.core import preferences

usual = preferences.Preferences
preferences.Preferences = lambda: usual(Path(sys.argv[1]).parent)
sys.exit(app.run_window(Path(sys.argv[1])))
"""


def test_the_party_is_painted_before_the_other_subjects_load_and_then_completed(sample_file):
    started = subprocess.run(
        [sys.executable, "-c", START, sample_file], capture_output=True, text=True, timeout=120
    )
    assert "Traceback" not in started.stderr
    cold, warm = map(json.loads, started.stdout.splitlines())

    subjects = ("retainers", "research", "holy_water", "monsters", "screen", "corrections")
    subjects = {f"companion.campaign.{subject}" for subject in subjects}
    assert not subjects & set(cold["loaded"])
    assert subjects <= set(warm["loaded"])
    assert {"Roll character", "Due"} <= set(cold["buttons"])
    assert {"Spend"} <= set(warm["buttons"]) - set(cold["buttons"])
    assert any(re.fullmatch(r"\d+ due", words) for words in warm["buttons"])
    assert not {"icepool", "jinja2", "companion.rules.wiring"} & set(cold["loaded"])
    assert {"jinja2", "markdown_it", "companion.ui.journal.record"} <= set(warm["loaded"])
    assert (cold["built"], warm["built"][:2]) == (["party"], ["party", "record"])
    assert not {"numpy", "openpyxl", "bs4", "yaml"} & set(warm["loaded"])
    assert [backup.occasion for backup in backups.backups_of(sample_file)] == [backups.OPENED]


def test_a_window_just_started_is_styled_and_survives_a_change_of_theme(sample_file):
    started = subprocess.run(
        [sys.executable, "-c", RESTYLE, sample_file], capture_output=True, text=True, timeout=120
    )
    assert (started.returncode, started.stdout.split()) == (0, ["True"] * 3), started.stderr
