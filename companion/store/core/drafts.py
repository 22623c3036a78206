"""Writing a file or a folder whole or not at all. Every file that we write goes this way."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from time import time

_DRAFT = ".draft-"
_LONGEST_WRITE = 3600  # seconds


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block ends well.

    The draft has the same name, in a hidden folder beside it that also holds whatever else the
    writer leaves about. Raises `OSError`.
    """
    path = path.resolve()  # a link stays, and what it leads to is replaced
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Not `tempfile`'s, whose owner-only rights a file would keep on Windows.
    folder = path.parent / f"{_DRAFT}{token_hex(4)}"
    folder.mkdir()
    try:
        yield (draft := folder / path.name)
        _flush(draft)
        if draft.is_dir() and path.is_dir():  # an empty one, which someone may be looking at
            for part in list(draft.iterdir()):
                part.rename(path / part.name)
        else:
            with suppress(OSError):  # nothing is there yet, or this disk keeps no rights
                shutil.copymode(path, draft)
            draft.replace(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned(folder: Path) -> None:
    """Remove the drafts that a crash or a power cut has left in a folder of our own."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):  # another thread may have just finished with it
            if time() - draft.stat().st_mtime > _LONGEST_WRITE:
                shutil.rmtree(draft)


def _flush(draft: Path) -> None:
    """See a file onto the disk, or a power cut could leave the new name with nothing in it."""
    if draft.is_file():
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
