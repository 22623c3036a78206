"""Turning the names of things into names for files."""

import re
from collections.abc import Iterable
from unicodedata import category, normalize

LONGEST_FILE_NAME = 60  # letters, which may take four bytes each

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def file_name(name: str) -> str:
    """A file name for something.

    Safe on every system and in a link, whatever the referee called the thing.
    """
    # Letters, numbers, and the marks that many scripts write their vowels with.
    kept = (
        letter if category(letter)[0] in "LNM" or letter in ",'-" else " "
        for letter in normalize("NFC", name)
    )
    safe = " ".join("".join(kept).split())[:LONGEST_FILE_NAME].strip(" ,'-")
    return f"{safe} file" if _WINDOWS_DEVICE.fullmatch(safe) else safe or "Unnamed"


def file_names(names: Iterable[str]) -> list[str]:
    """A file name for each. Numbered where two would be the same file, as they would on Windows."""
    taken: dict[str, str] = {}
    for safe in map(file_name, names):
        free, number = safe, 1
        while free.casefold() in taken:
            number += 1
            free = f"{safe} {number}"
        taken[free.casefold()] = free
    return list(taken.values())
