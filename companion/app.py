"""Starting Qt, or saying what it lacks."""

import builtins
import ctypes
import gc
import logging
import os
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING, cast

from companion.refusal import MachineFault, Refusal

if TYPE_CHECKING:
    from companion.ui.shell.application import Application

_LIBRARIES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def _qt(platform: str | None = None) -> "Application":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that only spin
    usual_import = builtins.__import__
    try:
        from PySide6.QtCore import QLibraryInfo

        from companion.ui.shell.application import Application

        if platform == "xcb":  # Qt would abort the process, with no hint of what is missing
            plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
            ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")
    except (ImportError, OSError) as error:
        raise MachineFault(
            f"Qt cannot start ({error}). On Debian or Ubuntu, run: sudo apt install {_LIBRARIES}"
        ) from None
    # PySide's own reads the source of every later module, for a `__feature__` that we never use.
    builtins.__import__ = usual_import
    gc.set_threshold(10_000)  # at the usual 700, a page's refresh can set off a pause of 40 ms
    if running := Application.instance():
        return cast(Application, running)
    return Application(["companion", *(["-platform", platform] if platform else [])])


def headless_qt() -> "Application":
    """For printing and the self-test, which show nobody anything."""
    on_linux = sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM")
    # The offscreen platform would warn of each thing that it has no screen for.
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    return _qt("offscreen" if on_linux else None)


def _window_platform() -> str | None:
    if (
        sys.platform != "linux"
        or os.environ.get("QT_QPA_PLATFORM")
        or os.environ.get("WAYLAND_DISPLAY")
    ):
        return None
    if not os.environ.get("DISPLAY"):
        raise MachineFault(
            "There is no display to open the window on. Run this from a desktop, or see "
            "`companion --help` for the commands that need no window."
        )
    return "xcb"


def run_window(path: Path | None) -> int:
    if path and not path.is_file():
        raise Refusal(f"There is no campaign at {path}.")
    platform = _window_platform()
    gc.disable()  # starting makes a great many objects, and almost no garbage
    app = _qt(platform)
    from companion.ui.core.controller import bugs_reported
    from companion.ui.core.preferences import Preferences
    from companion.ui.shell.bugs import catch_bugs
    from companion.ui.shell.window import MainWindow

    preferences = Preferences()
    preferences.log.parent.mkdir(parents=True, exist_ok=True)
    log = RotatingFileHandler(preferences.log, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")
    window = MainWindow(preferences)
    catch_bugs(window, preferences.log)
    app.file_opened.connect(window.open_from_desktop)
    if wanted := path or next(iter(preferences.recent), None):
        with bugs_reported():  # or there would be no window to say it in
            window.open_campaign(wanted)
    window.show()
    gc.freeze()
    gc.enable()
    return app.exec()
