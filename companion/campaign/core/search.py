"""Find anything by name."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader, cached


@dataclass(frozen=True)
class Findable:
    """Something that search can find, and a link can lead to.

    Its `text` is searched as well as its names, and the links in it are its mentions of others.
    """

    name: str
    detail: str
    place: Place
    text: str = ""
    aliases: tuple[str, ...] = ()


# Each source leaves out what its audience may not see.
FINDABLES: Hook[Callable[[Reader], Iterable[Findable]]] = Hook()


def folded(text: str) -> str:
    """The text without case or accents. So that "gomez" finds Gómez."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cached
def all_findables(reader: Reader) -> list[Findable]:
    """All that this audience can search for."""
    return [findable for source in reader.subscribers(FINDABLES) for findable in source(reader)]


def closeness(wanted: str, name: str, text: str = "") -> int | None:
    """How well some words match, or None.

    0 for the start of the name, 1 for elsewhere in it, 2 for the text. Takes folded words.
    """
    if name.startswith(wanted):
        return 0
    words = wanted.split()
    if all(word in name for word in words):
        return 1
    return 2 if all(word in name or word in text for word in words) else None
