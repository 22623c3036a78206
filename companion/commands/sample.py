"""Playing the sample campaign."""

from argparse import Namespace

from companion.commands.core.command import FILE, command, option
from companion.sample.play import SESSIONS, play_sample


@command(
    FILE,
    option("--sessions", type=int, default=SESSIONS, metavar="N"),
    option("--seed", type=int, default=1, metavar="S"),
)
def demo(arguments: Namespace) -> None:
    """Play the sample campaign into a new file."""
    play_sample(arguments.file, arguments.sessions, arguments.seed)
