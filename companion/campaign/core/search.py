"""Find anything, by its name or by the words in it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader, cached
from companion.rules.core.prose import LINK, link_words, plain_words

T = TypeVar("T")

MOST_COMPLETIONS = 12
# Saving one note has all the notes listed again, so the forms of names and texts are kept.
TEXTS_KEPT = 32_768
WORDS_BEFORE, SNIPPET_WORDS = 3, 18

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Findable(NamedTuple):
    """Something that search can find, and a link can lead to.

    Its `text` is searched as well as its names, and the links in it are its mentions of others.
    """

    name: str
    detail: str
    place: Place
    text: str = ""
    aliases: tuple[str, ...] = ()
    session_number: int | None = None  # if it is a session


# Each source leaves out what its audience may not see.
FindableSource = Callable[[Reader], Iterable[Findable]]
FINDABLES: Hook[FindableSource] = Hook()


def folded(text: str) -> str:
    """The text without case or accents. So that "gomez" finds Gómez."""
    if text.isascii():
        return text.lower()
    text = text.casefold()
    for letter in set(_NOT_ASCII.findall(text)):
        text = text.replace(letter, _unaccented(letter))
    return text


@cache
def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part))


_folded_name = lru_cache(maxsize=TEXTS_KEPT)(folded)


@cached
def findables(reader: Reader, *, source: FindableSource) -> list[Findable]:
    """What one source offers this audience."""
    return list(source(reader))


@cached
def _indexed(reader: Reader, source: FindableSource, index: Callable[[list[Findable]], T]) -> T:
    return index(findables(reader, source=source))


def indexes(reader: Reader, index: Callable[[list[Findable]], T]) -> list[T]:
    """What `index` makes of each source's things. A write outdates few sources, or none."""
    return [_indexed(reader, source, index) for source in reader.subscribers(FINDABLES)]


def all_findables(reader: Reader) -> list[Findable]:
    """All that this audience can search for."""
    return [
        one for source in reader.subscribers(FINDABLES) for one in findables(reader, source=source)
    ]


def closeness(wanted: str, name: str, text: str = "") -> int | None:
    """How well some words match, or None.

    0 for the start of the name, 1 for elsewhere in it, 2 for the text. Takes folded words.
    """
    if name.startswith(wanted):
        return 0
    words = wanted.split()
    rank = 1
    for word in words:
        if word not in name:
            if word not in text:
                return None
            rank = 2
    return rank


def _folded_names(things: list[Findable]) -> list[tuple[str, str, str]]:
    return [
        (_folded_name(name), name, one.detail)
        for one in things
        for name in (one.name, *one.aliases)
    ]


def completions(reader: Reader, begun: str) -> dict[str, str]:
    """The names that a link might be going to say, and what each is. First those that start so."""
    wanted = folded(begun)
    found = [one for one in chain(*indexes(reader, _folded_names)) if wanted in one[0]]
    found.sort(key=lambda one: not one[0].startswith(wanted))
    details: dict[str, str] = {}
    for _, name, detail in found:
        details.setdefault(name, detail)
        if len(details) == MOST_COMPLETIONS:
            break
    return details


@lru_cache(maxsize=TEXTS_KEPT)
def _searched(text: str) -> str:
    """A text as it is searched. A link is only its words: the name behind them may be a secret."""
    if "|" in text or "![[" in text:
        text = LINK.sub(link_words, text)
    return folded(text.replace("[[", "").replace("]]", ""))  # several times as quick


def _folded_findables(things: list[Findable]) -> list[tuple[str, str, Findable]]:
    return [
        (_folded_name(" ".join([one.name, *one.aliases])), _searched(one.text), one)
        for one in things
    ]


def search(reader: Reader, words: str) -> list[Findable]:
    """All that has those words in its names or its text. The closest first."""
    wanted = folded(words.strip())
    ranks: tuple[list[Findable], ...] = ([], [], [])
    for name, text, one in chain(*indexes(reader, _folded_findables)):
        if (rank := closeness(wanted, name, text)) is not None:
            ranks[rank].append(one)
    return [one for rank in ranks for one in rank]


def snippet(text: str, words: str) -> str:
    """The stretch of a text around the first of those words, or nothing if none is in it."""
    plain, wanted = plain_words(text).split(), folded(words).split()
    for number, word in enumerate(plain):
        if any(one in folded(word) for one in wanted):
            start = max(number - WORDS_BEFORE, 0)
            end = start + SNIPPET_WORDS
            return f"{'…' if start else ''}{' '.join(plain[start:end])}{'…' if plain[end:] else ''}"
    return ""
