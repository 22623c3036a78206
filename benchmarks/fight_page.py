"""The Fight page, from click to painted window, in CPU time: `python benchmarks/fight_page.py`.

Six of the party fight five ghouls, and then all of it fights twenty mixed foes.
"""

import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

from PySide6.QtWidgets import QAbstractButton, QApplication
from samples import LENGTHS, sample

from companion.app import headless_qt
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.monsters.proving import usual_party
from companion.campaign.screen.fight import combatants, ending, mustering
from companion.campaign.screen.fight.overview import Overview, overview
from companion.ui.core.preferences import Preferences
from companion.ui.self_test import settle
from companion.ui.shell.window import MainWindow

FIGHTS = ((6, {"Ghoul": 5}), (12, {"Orc": 10, "Ghoul": 6, "Ogre": 3, "Troll": 1}))
REPEATS, MOST_CLICKS = 3, 40


def begin(tx: Tx, party: Sequence[int], foes: Mapping[str, int]) -> None:
    if combatants.current(tx):
        ending.abandon_fight(tx)
    bands = [(entry.block, n) for name, n in foes.items() if (entry := find_monster(tx, name))]
    mustering.meet(tx, party, bands)


def next_button(fight: Overview) -> str:
    if fight.offer:
        return fight.offer.decline or fight.offer.accept
    if fight.morale_due:
        return "Roll morale"
    if not (fight.round and fight.next_up):
        return "Roll initiative"
    return "Foes act" if fight.next_up.foe else "Attack"


def timed_click(window: MainWindow, name: str) -> float:
    settle()
    shown = (one for one in window.findChildren(QAbstractButton) if one.isVisible())
    button = next(one for one in shown if one.accessibleName() == name)
    began = thread_time()
    button.click()
    for _ in range(3):
        QApplication.processEvents()
    return (thread_time() - began) * 1000


def measure(window: MainWindow, size: int, foes: Mapping[str, int]) -> None:
    controller, times = window.workspace.controller, defaultdict(list)
    party = controller.ask(usual_party)[:size]
    for _ in range(REPEATS):
        controller.perform(lambda tx: begin(tx, party, foes))
        for _ in range(MOST_CLICKS):
            if (fight := controller.ask(overview)) and not fight.beaten:
                name = next_button(fight)
                times[name].append(timed_click(window, name))
    print(f"\n{len(party)} against {sum(foes.values()):<8} median slowest, in ms")
    for name, taken in times.items():
        print(f"{name:<18} {median(taken):6.0f} {max(taken):7.0f}")


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory() as home:
        window = MainWindow(Preferences(Path(home)))
        window.open_campaign(Path(shutil.copy(sample(LENGTHS[-1]), home)))
        window.resize(1280, 720)
        window.show()
        while not window.workspace.quick_start.finished:
            settle()
        window.workspace.controller.go(Place("screen", "fight"))
        for size, foes in FIGHTS:
            measure(window, size, foes)
        window.close()


if __name__ == "__main__":
    main()
