"""Reading the command line, and running the command that it names."""

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import NoReturn

from companion import __version__
from companion.commands.core.command import FILE, as_utf_8
from companion.commands.wiring import COMMANDS, GROUPS, load
from companion.refusal import Missing, Refusal
from companion.store.core.formats import Unreadable


class _ArgumentParser(ArgumentParser):
    """An argument parser that refuses instead of exiting."""

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{self.prog}: {message}")


def _commands_needed(arguments: Sequence[str]) -> list[str]:
    """The commands to load.

    The one that is asked for. Only help, or the list of choices after a slip, needs all.
    """
    if arguments[:1] == ["--version"]:
        return []
    named = [name for name in COMMANDS if name in (*arguments[:1], " ".join(arguments[:2]))]
    return named or list(COMMANDS)


def run(arguments: Sequence[str]) -> int:
    """Run the command that the arguments name, and return its exit status."""
    parser = _ArgumentParser(
        prog="companion", description="With a campaign file or nothing, opens the window."
    )
    parser.add_argument("--version", action="version", version=f"Campaign Companion {__version__}")
    groups = {"": parser.add_subparsers(required=True, metavar="COMMAND")}
    for full_name in _commands_needed(arguments):
        options, function = load(full_name)
        group, _, name = full_name.rpartition(" ")
        if group not in groups:
            heading = groups[""].add_parser(group, help=GROUPS[group])
            groups[group] = heading.add_subparsers(required=True, metavar="WHAT")
        one = groups[group].add_parser(name, help=function.__doc__, description=function.__doc__)
        one.set_defaults(run=function, on_a_campaign=FILE in options)
        for names, settings in options:
            one.add_argument(*names, **settings)
    parsed = parser.parse_args(arguments)
    for name, value in vars(parsed).items():
        if isinstance(value, str):
            setattr(parsed, name, as_utf_8(value))
        elif isinstance(value, list):
            setattr(parsed, name, [*map(as_utf_8, value)])
    try:
        return parsed.run(parsed) or 0
    except Exception as error:
        suspect = isinstance(error, Unreadable | Missing) or not isinstance(
            error, Refusal | OSError
        )
        if parsed.on_a_campaign and suspect:
            from companion.commands.core.damage import blame_damage  # loads every subject

            blame_damage(error, parsed.file)
        raise
