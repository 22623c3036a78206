"""2,000 random tables with 75,000 rows, in CPU time: `python benchmarks/tables.py`."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton
from sheet import cpu_ms
from start import COMPANION, launch

from companion.app import headless_qt
from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Place
from companion.campaign.core.search import search
from companion.campaign.tables import library, results
from companion.refusal import Refusal
from companion.ui.core.preferences import Preferences
from companion.ui.core.widgets.grid import Grid
from companion.ui.shell.window import MainWindow

TABLES, ROWS, LONGEST, DEPTH = 2_000, 75_000, 10_000, 10
ROUNDS, STARTS = 30, 3
SYLLABLES = ("ash", "bel", "cor", "dun", "eel", "fen", "gal", "hé", "ith", "mor", "nar", "vo")
RNG = Random(1)

Tables = dict[str, list[str]]


def words(number: int) -> str:
    return " ".join("".join(RNG.choices(SYLLABLES, k=2)) for _ in range(number))


def made_up() -> Tables:
    """One long table, a chain ten deep, a runaway, and others in which one row in four rolls."""
    tables = {"long": [f"{words(6)} [1d6] [deep {DEPTH}]" for _ in range(LONGEST)]}
    for level in range(1, DEPTH + 1):
        below = f"[deep {level + 1}]" if level < DEPTH else ""
        tables[f"deep {level}"] = [f"2d6 {words(3)} {below}" for _ in range(20)]
    tables |= {"runaway": ["[1000 fan]"], "fan": [f"[1000 deep {DEPTH}]"]}
    names = [f"{words(2)} {number}" for number in range(TABLES - len(tables))]
    for number in range(ROWS - sum(map(len, tables.values()))):
        rolled = f" [{RNG.choice(names)}]" if RNG.random() < 0.25 else ""
        tables.setdefault(names[number % len(names)], []).append(words(6) + rolled)
    return tables


def written(tables: Tables, head: str, row: str) -> str:
    return "\n".join(
        head.format(name, len(rows)) + "".join(row.format(*one) for one in enumerate(rows, 1))
        for name, rows in tables.items()
    )


def as_foundry(tables: Tables) -> str:
    def record(name: str, rows: list[str]) -> dict[str, object]:
        drawn = [{"range": [n, n], "text": f"<p>{text}</p>"} for n, text in enumerate(rows, 1)]
        return {"name": name, "formula": f"1d{len(rows)}", "results": drawn}

    return json.dumps([record(*one) for one in tables.items()])


def children_seconds(work: Callable[[], object]) -> float:
    """The CPU time of the processes that something runs, Python's start included."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    work()
    return spent() - before


def show(name: str, steps: Iterable[Callable[[], object]]) -> None:
    first, *taken = map(cpu_ms, steps)
    print(f"{name:<36} {first:7.1f} {median(taken or [first]):7.1f}")


def imports(home: Path) -> Path:
    """Import the tables in each form. Returns the last campaign."""
    tables = made_up()
    forms = {
        "Foundry": as_foundry(tables),
        "Markdown": written(tables, "## {0}\n\n| d{1} | Result |\n|---|---|\n", "| {0} | {1} |\n"),
        "Pasted": written(tables, "d{1} {0}\n", "{0}. {1}\n"),
        "Hex Describe": written(tables, ";{0}\n", "1,{1}\n"),
    }
    print("`companion import`, CPU s (aim 5)")
    for form, text in forms.items():
        path, source = home / f"{form}.campaign", home / form
        source.write_text(text, encoding="utf-8")
        Campaign.create(path).close()
        command = [sys.executable, "-m", "companion", "import", path, source]
        run = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        print(f"{form:<36} {children_seconds(run):7.1f}")
    return path


def rolls(campaign: Campaign) -> None:
    def runaway() -> None:
        try:
            campaign.perform(partial(results.roll_table, name="runaway"))
        except Refusal:
            return
        raise AssertionError("The runaway was not refused.")

    trial = partial(results.trial_rolls, name="deep 1", times=1, rng=RNG)
    kept = partial(results.roll_table, name="deep 1")
    campaign.make_ready()
    show("Ten tables deep (aim 10)", [partial(campaign.ask, trial)] * ROUNDS)
    show("The same, kept", [partial(campaign.perform, kept)] * ROUNDS)
    show("Refusing 1,000 of 1,000", [runaway] * 3)


def starts(home: Path, full: Path) -> None:
    """Start the program on an empty campaign and on the full one, in turn."""

    def seconds(path: Path) -> float:
        return children_seconds(partial(launch, COMPANION.format(path=str(path)), str(home)))

    Campaign.create(empty := home / "Empty.campaign").close()
    rounds = [(seconds(empty), seconds(full)) for _ in range(STARTS + 1)][1:]
    print("From launch until idle, CPU s")
    for name, taken in zip(("No tables", "With them"), zip(*rounds, strict=True), strict=True):
        print(f"{name:<36} {median(taken):7.2f}")


def opened(campaign: Campaign, home: Path) -> MainWindow:
    """A window that has done all that it does when idle."""
    window = MainWindow(Preferences(home))
    window.show_campaign(campaign)
    window.resize(1280, 720)
    window.show()
    while not window.workspace.quick_start.finished:
        QApplication.processEvents()
    return window


def page(campaign: Campaign, home: Path) -> None:
    def named(kind: type, name: str) -> QLineEdit:
        return next(one for one in window.findChildren(kind) if one.accessibleName() == name)

    window = opened(campaign, home)
    controller = window.workspace.controller
    show("Opening the tab", [partial(controller.go, Place("tables"))])
    ids = {one.name: one.id for one in controller.ask(library.table_list) if one.own}
    listed, wanted = named(Grid, "Tables"), named(QLineEdit, "Find a table")
    roll = named(QPushButton, "Roll").click
    show(
        "Choosing a table", (partial(listed.choose, n) for n in RNG.sample([*ids.values()], ROUNDS))
    )
    show("Roll", [roll] * ROUNDS)
    show("Choosing the long table", [partial(listed.choose, ids["long"])])
    show("Roll, on the long table", [roll] * ROUNDS)
    show("Filtering", (partial(wanted.setText, words(1)[: 1 + n % 6]) for n in range(ROUNDS)))
    show(
        "Ctrl+K", (partial(controller.ask, partial(search, words=words(1))) for _ in range(ROUNDS))
    )
    window.close()


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory() as home:
        starts(Path(home), full := imports(Path(home)))
        campaign = Campaign.open(full)
        print(f"{'CPU ms':<36}   first  median")
        rolls(campaign)
        page(campaign, Path(home))


if __name__ == "__main__":
    main()
