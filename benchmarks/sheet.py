"""Showing a sheet with 200 items, in CPU time: `python benchmarks/sheet.py`."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

from PySide6.QtWidgets import QApplication

from companion.app import headless_qt
from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit, add_person, describe
from companion.campaign.treasury.items import add_item
from companion.rules.treasury.prices import EQUIPMENT
from companion.ui.core.preferences import Preferences
from companion.ui.party.sheet.card import SheetCard
from companion.ui.self_test import settle
from companion.ui.shell.window import MainWindow

ITEMS, ROUNDS, AIM = 200, 40, 50


def hoarder(tx: Tx) -> int:
    """Someone with every ware, magic versions of them, and things that no table knows."""
    who = add_person(tx, Recruit("Hoarder", {"fighter": 0}))
    wares = [ware.name for ware in tx.rules[EQUIPMENT]]
    names = [*wares, *(f"{name} +1" for name in wares), *(f"Curio no. {n}" for n in range(ITEMS))]
    for name in names[:ITEMS]:
        add_item(tx, name, who, stack=False)
    return who


def cpu_ms(work: Callable[[], object]) -> float:
    """Milliseconds of CPU until the window has painted what it did."""
    settle()
    began = process_time()
    work()
    for _ in range(3):
        QApplication.processEvents()
    return (process_time() - began) * 1000


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory() as home:
        window = MainWindow(Preferences(Path(home)))
        window.show_campaign(Campaign.create(Path(home, "gear.campaign"), "Gear"))
        window.resize(1280, 720)
        window.show()
        controller = window.workspace.controller
        who = controller.perform(hoarder).value
        controller.go(Place("party", id=who))
        print(f"{ITEMS} items, CPU ms   first median   95th   (aim {AIM})")
        for page in ("sheet", "gear"):
            first = cpu_ms(partial(window.findChild(SheetCard).turn_to, page))
            # A change empties every cache, so each showing reads all the items afresh.
            taken = [
                cpu_ms(partial(controller.perform, partial(describe, person_id=who, player=player)))
                for player in islice(cycle(("Ana", "Ben")), ROUNDS)
            ]
            high = quantiles(taken, n=20, method="inclusive")[-1]
            print(f"The {page:<5} page     {first:6.0f} {median(taken):6.0f} {high:6.0f}")
        window.close()


if __name__ == "__main__":
    main()
