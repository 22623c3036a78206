"""The true nature of an item, as it is written: Wand of cold (100 charges; a cone of frost)."""

import re
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.words import tidy_name

LONGEST_NATURE = 5_000  # letters, as a map to several swords may need

# A bracket that holds only a plus, as in "Sword (+1)", belongs to the name.
_WITH_NOTES = re.compile(r"(.+?) \((?![+−-]\d\))(.+)\)")
_CHARGES = re.compile(r"(?:^|(?<=[;,] ))(\d{1,4}) charges?(?:[;,] |$)", re.IGNORECASE)


class Nature(NamedTuple):
    """What an item is really called, its charges if it has any, and the rest that is known."""

    name: str
    charges: int | None = None
    notes: str = ""


def read_nature(text: str) -> Nature:
    """Read a true nature. The charges are its own only if they come before any inner bracket."""
    if not (found := _WITH_NOTES.fullmatch(text)):
        return Nature(text)
    name, notes = found.groups()
    charges = _CHARGES.search(notes)
    if not charges or "(" in notes[: charges.start()]:
        return Nature(name, None, notes)
    rest = notes[: charges.start()] + notes[charges.end() :]
    return Nature(name, int(charges[1]), rest.strip(" ;,"))


def tidy_nature(text: str) -> str:
    """A true nature on one line. Refuses one that could not be revealed."""
    text = " ".join(text.split())
    if len(text) > LONGEST_NATURE:
        raise Refusal(f"A true nature can have up to {LONGEST_NATURE:,} letters.")
    tidy_name(read_nature(text).name, "An item", optional=True)
    return text
