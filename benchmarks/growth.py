"""What ten times the campaign costs, call by call in turn: `python benchmarks/growth.py`."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from samples import LENGTHS, sample
from window import Steps, everyday, open_copy, timed

from companion.app import headless_qt
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.ui.core.controller import Controller

ROUNDS = 60


def steps(controller: Controller) -> Steps:
    for action in everyday(controller) * ROUNDS:
        yield "Action", "party", partial(controller.perform, action)
        yield "Summary", "party", lambda: to_markdown(controller.ask(summary))
        yield "Undo", "party", controller.undo


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory(dir=sample(LENGTHS[0]).parent) as home:
        windows = [open_copy(sessions, Path(home)) for sessions in LENGTHS]
        times = defaultdict(lambda: ([], []))
        for pair in zip(*(steps(window.workspace.controller) for window in windows), strict=True):
            for size, (name, _, work) in enumerate(pair):
                times[name][size].append(timed(work))
        for name, runs in times.items():
            small, large = map(median, runs)
            print(f"{name:<8} {small:.1f} ms, then {large:.1f} ms: {large / small:.2f}×")
        for window in windows:
            window.close()


if __name__ == "__main__":
    main()
