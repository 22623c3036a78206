"""The treasure in a result, as the text of a hoard in which magic items are unidentified."""

import re
from collections.abc import Iterator
from random import Random

from companion.rules.core.money import COIN
from companion.rules.core.words import capitalised
from companion.rules.tables.model import RandomTable
from companion.rules.tables.results import Part, PartKind
from companion.rules.tables.rolling import Lookup
from companion.rules.treasury.natures import read_nature

# Two tags. All that a table with either gives is treasure, and with the second each thing is magic.
TREASURE, MAGIC_ITEM = "treasure", "magic item"

_MONEY = re.compile(rf"\d ?{COIN}|\d (?:gems?|jewels?|pieces? of jewel)", re.IGNORECASE)
_PLAINLY_MAGIC = re.compile(
    r"(?:\d+ |an? )?(?:(?:[^\W\d]+[ -]){1,3}[+−-][1-5]\b(?! (?:to|on)\b)"
    r"|(?:potion|scroll|wand) of (?!gold|silver|iron)|(?:ring|staff|rod) of (?-i:[A-Z]))",
    re.IGNORECASE,
)
_RINGS_AND_STAVES = "Magic ring", "Wand or staff"
_COUNT = re.compile(r"(?:(\d+) |an? )?(.*)", re.IGNORECASE | re.DOTALL)
_QUALIFIER = re.compile(r" (?:of|against|with|and|[+−-]\d)\b|,")
_NOUN = re.compile(r"(?:\w+ (?=mail|armou?r|ball|hammer))?\w+$", re.IGNORECASE)
# So that two unidentified things of a kind can be told apart. None is a word that rules heed.
_ANY_LOOK = "antique, curious, dusty, faded, foreign, ornate, plain, weathered"
_STEEL = "blackened, bright, dented, etched, foreign, gilded, plain, rustless, slender, tarnished"
_LOOKS = {
    **dict.fromkeys(("sword", "dagger", "axe", "mace", "war hammer", "spear"), _STEEL),
    **dict.fromkeys(("plate mail", "shield", "helm"), _STEEL.replace("slender", "fluted")),
    "potion": "amber, black, cloudy, crimson, fizzing, green, milky, oily, smoking, violet",
    "ring": "bone, braided, glass, horn, iron, jade, jet, pewter, square, worn",
    "wand": "ash, bone, crooked, ebony, glass, hazel, iron, ivory, reed, yew",
    "staff": "blackthorn, carved, charred, gnarled, iron-shod, oak, rowan, white",
    "scroll": "brittle, linen, ribboned, scorched, sealed, stained, vellum, waxed",
}


def pieces_of(text: str, marks: str = ";,\n") -> list[str]:
    """The things in a list: parted at those marks, but not in brackets, a number or before a +2."""
    pieces, depth = [""], 0
    for at, letter in enumerate(text):
        depth = 0 if letter == "\n" else max(depth + (letter == "(") - (letter == ")"), 0)
        joins = letter == "," and re.match(r"\d| ?\+\d", text[at + 1 : at + 4])
        if letter in marks and not depth and not joins:
            pieces.append("")
        else:
            pieces[-1] += letter
    return [piece for written in pieces if (piece := written.strip(" ."))]


def unidentified(item: str, rng: Random) -> str:
    """A magic item as a line of a hoard: how it looks, and then what it is as a secret passage."""
    found = _COUNT.fullmatch(item.replace("%%", ""))
    many, nature = (found[1], capitalised(found[2])) if found else (None, item)
    noun = _NOUN.search(_QUALIFIER.split(read_nature(nature).name)[0].strip())
    look = noun[0].lower() if noun else "thing"
    look = f"{rng.choice(_LOOKS.get(look, _ANY_LOOK).split(', '))} {look}"
    return f"{f'{many} {look}' if many else capitalised(look)} %%{nature}%%"


def _is_magic(piece: str, lookup: Lookup) -> bool:
    """Whether words name a magic item. "A ring of" may as well be of stones, so it needs more."""
    words = re.sub(r"^(?:\d+|an?) ", "", piece.casefold())
    tables = (table for table in map(lookup, _RINGS_AND_STAVES) if isinstance(table, RandomTable))
    known = (read_nature(row.cells[0]).name for table in tables for row in table.rows)
    return bool(_PLAINLY_MAGIC.match(piece)) or (
        words.startswith(("ring of ", "staff of ", "rod of "))
        and any(words.startswith(name.casefold().removesuffix(" +1")) for name in known)
    )


def is_tagged(part: Part, lookup: Lookup, *tags: str) -> bool:
    """Whether a part is a roll on a table that has any of those tags."""
    table = lookup(part.source) if part.kind is PartKind.TABLE else None
    return bool(table and {tag.casefold() for tag in table.tags}.intersection(tags))


def _outermost(part: Part, lookup: Lookup, *tags: str) -> Iterator[Part]:
    if is_tagged(part, lookup, *tags):
        yield part
    else:
        for piece in part.pieces:
            if isinstance(piece, Part):
                yield from _outermost(piece, lookup, *tags)


def text_without(part: Part, lookup: Lookup, *tags: str) -> str:
    """A result's words, less those of the tables with any of those tags.

    A magic item that stays is given by its name alone.
    """
    if is_tagged(part, lookup, *tags):
        return ""
    if is_tagged(part, lookup, MAGIC_ITEM):
        return read_nature(part.text).name
    words = (p if isinstance(p, str) else text_without(p, lookup, *tags) for p in part.pieces)
    return part.joint.join(filter(None, words))


def hoard_in(result: Part, lookup: Lookup) -> list[str]:
    """The lines of the hoard that a result holds, if it holds any.

    They are all that its treasure tables gave, and whatever else is plainly money or magic.
    """
    rng, lines = Random(result.text), []  # so that the same result always looks the same
    for piece in pieces_of(text_without(result, lookup, TREASURE, MAGIC_ITEM)):
        if _is_magic(piece, lookup):
            lines.append(unidentified(piece, rng))
        elif _MONEY.search(piece):
            lines.append(re.sub(r"(?i)^.* (?:with|guarding|carrying) (?=\d)", "", piece))
    for treasure in _outermost(result, lookup, TREASURE, MAGIC_ITEM):
        for piece in pieces_of(text_without(treasure, lookup, MAGIC_ITEM)):
            lines.append(unidentified(piece, rng) if _is_magic(piece, lookup) else piece)
        for magic in _outermost(treasure, lookup, MAGIC_ITEM):
            lines += (unidentified(item, rng) for item in pieces_of(magic.text, ";\n"))
    return lines
