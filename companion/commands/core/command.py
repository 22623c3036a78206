"""Declaring a command, and printing what it finds."""

import json
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from companion.refusal import Refusal
from companion.rules.core.words import quoted

Run = Callable[[Namespace], int | None]


class Option(NamedTuple):
    """An option of a command, as argparse takes it."""

    names: tuple[str, ...]
    settings: dict[str, Any]


class Subcommand(NamedTuple):
    """A command's options, and the function that runs it, whose docstring is its help."""

    options: tuple[Option, ...]
    run: Run


def option(*names: str, **settings: Any) -> Option:
    """Declare an option. Takes what `ArgumentParser.add_argument` takes."""
    return Option(names, settings)


FILE = option("file", type=Path, metavar="FILE", help="the campaign file")


OUT = option("-o", dest="out", type=Path, metavar="OUT", help="write here, not to standard output")


JSON = option("--json", action="store_true", help="print one JSON value")


def command(*options: Option) -> Callable[[Run], Subcommand]:
    """Make a function a command. `commands/wiring.py` gives it its name."""
    return lambda run: Subcommand(options, run)


def as_utf_8(argument: str) -> str:
    """An argument as text. Letters that the locale does not know are taken as UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise Refusal(f"{quoted(argument)} is neither in this locale nor in UTF-8.") from None


def show(
    value: Mapping[str, object] | Sequence[Mapping[str, object]], arguments: Namespace
) -> None:
    """Print a result. As JSON with `--json`, and as a readable table without it."""
    if arguments.json:
        print(json.dumps(value, ensure_ascii=False))
        return
    if isinstance(value, Mapping):
        rows = [[key, _plain(cell)] for key, cell in value.items()]
    else:
        rows = [list(value[0]), *([*map(_plain, r.values())] for r in value)] if value else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _plain(cell: object) -> str:
    match cell:
        case None:
            return "-"
        case float():
            return f"{cell:,.4f}".rstrip("0").rstrip(".")
        case dict():
            return ", ".join(f"{key} {_plain(value)}" for key, value in cell.items())
        case list():
            return ", ".join(map(_plain, cell)) or "-"
        case _:
            return str(cell)


TEXT = option("text", metavar="TEXT")
