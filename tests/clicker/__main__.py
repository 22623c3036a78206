"""One seed's run: its campaign, its round of pages and menu items, and what counts as failing."""

import faulthandler
import os
import shutil
import sys
import traceback
import warnings
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from companion.app import headless_qt
from companion.campaign.campaign import Campaign
from companion.campaign.core.check import faults
from companion.campaign.house_rules.changes import change_presets
from companion.resources import resource
from companion.sample.play import play_sample
from companion.ui.core.preferences import Preferences
from companion.ui.self_test import every_place, settle
from companion.ui.shell.window import MainWindow
from tests.clicker.hands import Hands, items_of
from tests.table import SAMPLES

BX = ("bx", "by-the-book")
CAMPAIGNS = [("sample", ()), ("empty", ()), ("sample", BX), ("empty", BX)]
SIZES = [(1000, 640), (1280, 720), (1920, 1080)]
WORTH_A_CHECK = 10  # steps at a stop. With fewer, the campaign is checked only at the end
HANG = 90  # seconds for one step, which is generous so that a busy machine is not blamed


def fail(words):
    """End at once, since an exception raised inside Qt would only be printed."""
    print(f"FAILED: {words}", flush=True)
    os._exit(1)


def fail_on_any_trouble():
    def heard(kind, context, message):
        offscreen = message.startswith("This plugin does not support")
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not offscreen:
            fail(f"Qt warned: {message}\n{''.join(traceback.format_stack())}")

    qInstallMessageHandler(heard)
    sys.excepthook = lambda *error: fail("".join(traceback.format_exception(*error)))
    sys.unraisablehook = lambda what: fail("".join(traceback.format_exception(what.exc_value)))
    warnings.simplefilter("error")
    faulthandler.enable()


def answer_for_the_desktop(home, rng):
    """The system's file dialogs get a file at random, or Cancel, and no browser opens."""
    files = [*sorted(SAMPLES.rglob("*.*")), *[resource("sample", "eelmarket.png")] * 10]

    def to_open(*_):
        chosen = rng.choice(files)
        (home / chosen.name).write_bytes(chosen.read_bytes())
        return str(home / chosen.name) if rng.random() < 0.9 else ""

    def folder(*_):
        (chosen := home / f"folder {rng.randrange(3)}").mkdir(exist_ok=True)
        return rng.choice([str(chosen), str(home), ""])

    QFileDialog.getOpenFileName = lambda *_: (to_open(), "")
    QFileDialog.getOpenFileNames = lambda *_: (list(filter(None, [to_open()])), "")
    QFileDialog.getSaveFileName = lambda _, title, offered, *__: (
        str(home / Path(offered).name),
        "",
    )
    QFileDialog.getExistingDirectory = folder
    QDesktopServices.openUrl = lambda _: True


def make_campaign(path, kind, presets):
    if kind == "empty":
        Campaign.create(path, "Empty", *presets).close()
        return
    # The tests have played the very same sample already, and it takes a while.
    played = os.environ.get("CLICKER_SAMPLE")
    shutil.copy(played, path) if played else play_sample(path)
    if presets:
        with Campaign.open(path) as campaign:
            campaign.perform(partial(change_presets, presets=presets), allow=True)


class Run:
    def __init__(self, seed, home):
        self.seed, self.rng, self.path = seed, Random(seed), home / "Clicked.campaign"
        kind, presets = CAMPAIGNS[seed % len(CAMPAIGNS)]
        print(f"Seed {seed}: the {kind} campaign", *presets)
        answer_for_the_desktop(home, self.rng)
        make_campaign(self.path, kind, presets)
        self.window = MainWindow(Preferences(home))
        self.window.show_campaign(Campaign.open(self.path, seed=seed))
        self.window.resize(*self.rng.choice(SIZES))
        self.window.show()
        self.hands = Hands(self.window, self.rng)

    def click_about(self, steps):
        for words, arrive in self._stops():
            self._come_back()
            self._take(words, arrive)
            for _ in range(steps):
                words, step = self.hands.next_step()
                self._take(f"  {words}", step)
            if steps >= WORTH_A_CHECK:
                self._take("check the campaign", self._check)
        self._come_back()
        self._take("check the campaign", self._check)
        self._take("close the window", self.window.close)

    @property
    def _controller(self):
        return self.window.workspace.controller

    def _check(self):
        if self.window.workspace and (found := self._controller.campaign.ask(faults)):
            fail("\n".join(found))

    def _stops(self):
        """This seed's share of the pages and menu items."""
        stops = [(f"go to {p.tab} {p.page}", partial(self._go, p)) for p in every_place()]
        menus = self.window.menus.actions
        stops += [(f"menu {key}", partial(self._use, menus[key])) for key in menus if key != "quit"]
        group, share = divmod(self.seed, len(CAMPAIGNS))
        Random(group).shuffle(stops)
        return stops[share :: len(CAMPAIGNS)]

    def _go(self, place):
        self._controller.go(place)

    def _use(self, action):
        items = list(items_of(action.menu())) if action.menu() else [action]
        if items:
            self.rng.choice(items).trigger()

    def _come_back(self):
        """Leave every dialog, return to the campaign, and now and then let the players look."""
        watching = self.window.menus.actions["watching"]
        self.hands.close_popups()
        if watching.isChecked():
            self._take("send the players away", watching.trigger)
        while self.hands.front is not self.window:
            self._take(f"close {self.hands.front.windowTitle()!r}", self.hands.front.close)
        if not self.window.workspace or self._controller.campaign.file.path != self.path:
            campaign = Campaign.open(self.path, seed=self.seed)
            self._take("open the campaign again", partial(self.window.show_campaign, campaign))
        if self.rng.random() < 0.15:
            self._take("let the players watch", watching.trigger)

    def _take(self, words, step):
        print(words, flush=True)
        faulthandler.dump_traceback_later(HANG, exit=True)
        step()
        settle()


def main(seed, steps=25):
    os.environ["QT_QPA_PLATFORM"], os.environ["QT_LOGGING_RULES"] = "offscreen", ""
    headless_qt()
    import_module("companion.campaign.wiring")  # a quick start would depend on timing
    fail_on_any_trouble()
    with TemporaryDirectory() as home:
        Run(seed, Path(home).resolve()).click_about(steps)
    print("Nothing went wrong.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
