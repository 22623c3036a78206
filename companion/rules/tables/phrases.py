"""What a row may hold besides plain words. It is only ever parsed, never run as code.

    [name]  [3 name]  [1d4 name]  [2 different name]  [same name]  [this|that]  [2d6]  2d6

`[[A note]]` is a link, and stays one. A backslash makes the next letter plain, but `\\n` starts a
new line.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.prose import LINK

_MARK = re.compile(rf"\\.|{LINK.pattern}|[][|]")
_SIMPLE_PAIR = re.compile(r"\[([^][|\\]*)\]")
_ONLY_SIMPLE_PAIRS = re.compile(r"[^][\\]*+(?:\[[^][|\\]*+\][^][\\]*+)*+")
_DIE = r"\d{0,4}d(?:\d{1,4}|%)(?:k[hl]\d{1,2})?"
_TERM = rf"(?:{_DIE}|\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}})"
_DICE = rf"{_DIE}(?:(?: ?[+x×*] ?|[-−]){_TERM}){{0,6}}"
_BARE = re.compile(
    rf"\\.|{LINK.pattern}"
    rf"|(?<![\w#=])(?P<lasting>for\s+)?(?P<dice>{_DICE})(?:(?!\w)|(?=(?:[cesgp]p|ft|hp|hd)\b))"
    r"(?P<harm>\s*(?:hd|hit dice|(?:(?:hit )?points? (?:of )?)?(?:\w+ )?(?:damage|dmg))\b)?",
    re.IGNORECASE,
)
_ONLY_DICE = re.compile(r"[\d(][-+−–×x*/÷%(),\dkhldtro ]*|d[\d%][-+−–×x*/÷%(),\dkhldr ]*", re.I)
_SEVERAL = re.compile(
    rf"(?P<times>\d{{1,4}}-\d{{1,4}}|{_DICE}|\d{{1,9}}) (?P<different>different )?(?P<name>.+)",
    re.IGNORECASE,
)
_SPECIAL = re.compile(r"[][|\\]")


class Dice(NamedTuple):
    """Dice to roll."""

    source: str


class Choice(NamedTuple):
    """One of several wordings, each of which may hold more phrases."""

    source: str
    options: tuple[str, ...]


class Call(NamedTuple):
    """A roll on another table.

    A table that is named by the whole `source` is meant if there is one, though that name begin
    with a number or with "same". Otherwise the other fields say what is.
    """

    source: str
    name: str
    times: str = ""
    different: bool = False
    same: bool = False


Phrase = str | Dice | Choice | Call


def _structure(text: str) -> tuple[list[tuple[int, int]], list[int], list[int]]:
    """Where the outermost pairs of brackets are, the bars outside them, and the odd brackets."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    bars: list[int] = []
    odd: list[int] = []
    for mark in _MARK.finditer(text):
        if mark[0] == "[":
            opened.append(mark.start())
        elif mark[0] == "|":
            bars.append(mark.start())
        elif mark[0] == "]" and not opened:
            odd.append(mark.start())
        elif mark[0] == "]":
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            while bars and bars[-1] > start:
                bars.pop()
            pairs.append((start, mark.start()))
    return pairs, bars, odd + opened


def split_at_bars(text: str) -> list[str]:
    """The stretches of a text between the bars that no brackets enclose."""
    if _ONLY_SIMPLE_PAIRS.fullmatch(text):
        return text.split("|")
    ends = [-1, *_structure(text)[1], len(text)]
    return [text[ends[n] + 1 : ends[n + 1]] for n in range(len(ends) - 1)]


def has_odd_bracket(text: str) -> bool:
    """Whether a bracket lacks its partner."""
    return not _ONLY_SIMPLE_PAIRS.fullmatch(text) and bool(_structure(text)[2])


def in_brackets(text: str) -> list[Phrase]:
    """Those of a cell's phrases that are in brackets. It is far quicker than finding them all."""
    if _ONLY_SIMPLE_PAIRS.fullmatch(text):
        return list(map(bracketed, _SIMPLE_PAIR.findall(text)))
    return [bracketed(text[start + 1 : end]) for start, end in _structure(text)[0]]


def as_cell(text: str, *, among_others: bool = False) -> str:
    """A text on one line. Among other cells, nothing in it may reach into the next."""
    text = " ".join(text.split())
    if not among_others or not _SPECIAL.search(text):
        return text
    _, bars, odd = _structure(text)
    loose = {*bars, *odd}
    return "".join(f"\\{letter}" if n in loose else letter for n, letter in enumerate(text))


def literal(text: str) -> str:
    """A cell in which that text's brackets and bars are plain letters. Bare dice still roll."""
    return _SPECIAL.sub(lambda mark: f"\\{mark[0]}", text)


@lru_cache(maxsize=8_192)
def phrases(text: str) -> tuple[Phrase, ...]:
    """A cell as its plain words and the things to roll, in order."""
    found: list[Phrase] = []
    done = 0
    for start, end in _structure(text)[0]:
        found += _outside_brackets(text[done:start])
        found.append(bracketed(text[start + 1 : end]))
        done = end + 1
    found += _outside_brackets(text[done:])
    return tuple(phrase for phrase in found if phrase != "")


@lru_cache(maxsize=8_192)
def bracketed(source: str) -> Phrase:
    """What a pair of brackets asks for."""
    if len(options := split_at_bars(source)) > 1:
        return Choice(source, tuple(option.strip() for option in options))
    name = " ".join(source.split())
    if not name or name.isdecimal():  # a box to tick, or a footnote
        return f"[{source}]"
    if _ONLY_DICE.fullmatch(name) and _are_dice(name):
        return Dice(name)
    if name.lower().startswith("same "):
        return Call(name, name[5:], same=True)
    if (several := _SEVERAL.fullmatch(name)) and _are_dice(several["times"]):
        return Call(name, several["name"], several["times"], bool(several["different"]))
    return Call(name, name)


def _outside_brackets(text: str) -> Iterator[Phrase]:
    words, done = "", 0
    for found in _BARE.finditer(text):
        words += text[done : found.start()]
        done = found.end()
        if found[0].startswith("\\"):
            words += "\n" if found[0] == r"\n" else found[0][1]
        elif found["dice"] and not (found["lasting"] or found["harm"]) and _are_dice(found["dice"]):
            yield words
            yield Dice(found["dice"])
            words = ""
        else:
            words += found[0]
    yield words + text[done:]


def _are_dice(text: str) -> bool:
    try:
        read_dice(text)
    except Refusal:
        return False
    return True
