"""Reading a typed list of things with their counts: "6 torches, 12 arrows (Wren)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import capitalised, quoted
from companion.rules.treasury.prices import MOST_WARES, counted, stem, ware_named

LONGEST_LIST = 5_000  # letters

_COMMA = re.compile(r"(?:[;\n]|,(?!\d{3}\b)(?! ?[+−-]\d))(?![^()]*\))")
_AND = re.compile(r"(?:^| )(?:and|&) (?![^()]*\))", re.IGNORECASE)
_REMARK = re.compile(r"(.+?) ?\(([^()\d][^()]*)\)")


class Tally(NamedTuple):
    """So many of something. `remark` is what followed it in brackets."""

    name: str
    number: int
    remark: str = ""


def _pieces(words: str, rules: Rulebook) -> Iterator[str]:
    """The things listed. "And" parts them only where it cannot belong to a name."""
    for written in _COMMA.split(words):
        piece = " ".join(written.split()).rstrip(".")
        parts = [part for part in _AND.split(piece) if part]
        names = [counted(_REMARK.sub(r"\1", part))[0] for part in parts]
        apart = all(
            ware_named(name, rules) or name != part
            for name, part in zip(names[1:], parts[1:], strict=True)
        )
        yield from parts if apart else [piece]


def _tally(piece: str, rules: Rulebook, remarks: bool) -> Tally:
    remark = ""
    if remarks and (found := _REMARK.fullmatch(piece)) and not ware_named(counted(piece)[0], rules):
        piece, remark = found[1], found[2]
    name, number = (piece, 1) if ware_named(piece, rules) else counted(piece)
    if not re.search(r"[^\W\d_]", name) or re.match(r"0+ |[-−]\d|\d+[./]\d", name):
        raise Refusal(f"{quoted(piece)} is not a whole number of something.")
    ware = None if remarks else ware_named(name, rules)
    if ware:
        name = ware.name if stem(name) == stem(ware.name) else ware.bundle[0]
    return Tally(name if remarks else capitalised(name), number, remark)


def read_tallies(words: str, rules: Rulebook, *, remarks: bool = True) -> list[Tally]:
    """Each thing in a list.

    Without `remarks`, brackets are part of a name, and a ware takes the name that it is listed by.
    """
    if len(words) > LONGEST_LIST:
        raise Refusal(f"A list can have up to {LONGEST_LIST:,} letters.")
    pieces = list(_pieces(words, rules))
    if not 1 <= len(pieces) <= MOST_WARES:
        raise Refusal(f"List from 1 to {MOST_WARES} things.")
    return [_tally(piece, rules, remarks) for piece in pieces]
