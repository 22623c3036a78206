"""What every grammar does first to text that was typed or pasted."""

import re

_SAME = {
    "-": "–—−‐‑‒",
    "'": "’‘′´`",
    '"': "”“″",
    "x": "×✕",
    " ": "\xa0\u202f\u2009\t",
    "": "\ufeff\u200b\xad\\",
}
_SPELLINGS = str.maketrans({odd: usual for usual, odds in _SAME.items() for odd in odds})
_LINK = re.compile(r"\[([^][\n]*)\]\(https?://[^()\s]*\)")
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_COUNTS = (
    {word: number for number, word in enumerate(_SMALL.split(), 1)}
    | {word: tens * 10 for tens, word in enumerate(_TENS.split(), 3)}
    | {"pair": 2, "dozen": 12}
)

COUNT_WORD = rf"(?:{'|'.join(_COUNTS)})\b"
DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
RANGE = r"\d{1,3}-\d{1,4}"


def plain(text: str) -> str:
    """Text with its typography evened out.

    One kind of dash, quote and space, and no link addresses.
    """
    lines = _LINK.sub(r"\1", text.translate(_SPELLINGS)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def read_count(word: str) -> int:
    """Read a small number. 7, or "Seven"."""
    return _COUNTS.get(word.casefold()) or int(word)
