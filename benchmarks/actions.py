"""Every kind of action, with the Party tab in view: `python benchmarks/actions.py`."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, wraps
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from samples import LENGTHS, sample
from window import open_copy, report, timed

sys.path.append(str(Path(__file__).parents[1]))

from companion.app import headless_qt
from companion.campaign.core.tx import Action
from companion.refusal import Refusal
from companion.ui.core.controller import Controller
from tests.campaign.random_arguments import RandomArguments
from tests.campaign.test_every_action import ACTIONS, HINTS

ROUNDS, TRIES = 3, 150


def accepted(controller: Controller, action: Callable[..., object]) -> Iterator[Action[object]]:
    """With arguments made up as in the tests. Making them up is not timed."""

    @wraps(action)
    def rehearse(tx, *arguments, **options):
        action(tx, *arguments, **options)
        return lambda tx: action(tx, *arguments, **options)

    def make_up(seed, tx):
        return RandomArguments(tx, Random(seed), HINTS.get(action.__name__, {})).call(rehearse, tx)

    for seed in range(TRIES):
        with suppress(Refusal):
            yield controller.preview(partial(make_up, seed), allow=True).value


def times_of(controller: Controller, action: Callable[..., object]) -> Iterator[float]:
    for one in accepted(controller, action):
        with suppress(Refusal):  # real dice may fall otherwise
            taken = timed(partial(controller.perform, one, allow=True))
            if controller.campaign.next_undo() is not None:
                controller.undo()
                yield taken


def main() -> None:
    _app = headless_qt()
    with TemporaryDirectory(dir=sample(LENGTHS[0]).parent) as home:
        windows = {sessions: open_copy(sessions, Path(home)) for sessions in LENGTHS}
        times = {sessions: defaultdict(list) for sessions in LENGTHS}
        for name, action in ACTIONS.items():
            for sessions, window in windows.items():
                window.activateWindow()
                # The first compiles its SQL.
                times[sessions][name] += islice(
                    times_of(window.workspace.controller, action), 1, ROUNDS + 1
                )
        for sessions, window in windows.items():
            kinds = {name: runs for name, runs in times[sessions].items() if runs}
            every = [(ms, name) for name, runs in kinds.items() for ms in runs]
            report(f"{sessions} sessions", {f"{len(kinds)} of {len(ACTIONS)} kinds": every})
            for name in sorted(kinds, key=lambda name: -median(kinds[name]))[:6]:
                print(f"{median(kinds[name]):23.0f}   {name}")
            window.close()


if __name__ == "__main__":
    main()
