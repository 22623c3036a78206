"""The `companion` command. With a file or nothing, it opens the window."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.refusal import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        # Imported late, so that neither the window nor a command waits for the other's code.
        if not arguments or (len(arguments) == 1 and _names_a_file(arguments[0])):
            from companion.app import run_window

            return run_window(Path(arguments[0]) if arguments else None)
        gc.set_threshold(100_000)  # a command makes many objects, and little garbage
        from companion.commands.parser import run

        status = run(list(arguments))
        print(end="", flush=True)  # so that a failure to write is met here, not at exit
        return status
    except Refusal as refusal:
        print(" ".join(str(refusal).split()), file=sys.stderr)
        return 2
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again
        if error.errno == errno.EPIPE:
            return 0  # the reader has all that it wants, as `head` does
        print(f"The output cannot be written: {error.strerror}.", file=sys.stderr)
        return 2


def _names_a_file(argument: str) -> bool:
    """No command has a dot or a slash in it."""
    path = Path(argument)
    return not argument.startswith("-") and (
        bool(path.suffix) or path.name != argument or path.is_file()
    )
