"""Small pieces of English that every sentence needs."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from companion.refusal import Refusal

LONGEST_NAME = 200
LONGEST_NOTE = 200_000

# Each ending of a plural, and what it may stand for.
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")),
    *(("i", "us"), ("ae", "a"), ("es", "s"), ("ice", "ouse")),
)


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun. 1 day, 2 days."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def singulars(name: str) -> Iterator[str]:
    """A name in small letters, and then each that it may be the plural of."""
    yield name
    yield from (name.removesuffix(many) + one for many, one in _ENDINGS if name.endswith(many))


def listing(parts: Iterable[str], joint: str = "and") -> str:
    """Parts as a list in a sentence. Tam, Gorse and Biter."""
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def capitalised(text: str) -> str:
    """Text with its first letter raised. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def signed(number: int) -> str:
    """A number with its plus or minus."""
    return f"−{-number:,}" if number < 0 else f"+{number:,}"


def percent(chance: Fraction | float) -> str:
    """A chance in words. Never rounds the unlikely to impossible, or the likely to certain."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


def quoted(text: str) -> str:
    """What the referee typed, short enough for a one-line message."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def tidy_name(text: str, of: str, *, optional: bool = False) -> str:
    """A name on one line. `of` says whose, as in "A character"."""
    name = " ".join(text.split())
    if not name and not optional:
        raise Refusal(f"{of} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{of} can have a name of up to {LONGEST_NAME} letters.")
    refuse_secret_passage(name)
    return name


def refuse_secret_passage(text: str) -> None:
    """Refuse a secret passage in a text that players read whole, where it would not be hidden."""
    if text.count("%%") > 1:
        raise Refusal("A secret passage (%%) is not hidden in this field. Put it somewhere secret.")


def tidy_note(text: str) -> str:
    """A note, trimmed. Refuses one that is too long."""
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note can hold up to {LONGEST_NOTE:,} letters.")
    return text.strip()
