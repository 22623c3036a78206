"""The attacks of a stat line: 2 × claw (1d4), 1 × bite (1d8); or #AT 3 with D 1-4/1-4/1-8."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from companion.refusal import Refusal
from companion.rules.core.dice import Pool, Sum
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.patterns import DICE, RANGE

_FLAGS = re.IGNORECASE | re.ASCII
_BRACKETED = r"\([^()]*\)"
_PIECE = re.compile(rf"(?:{_BRACKETED}|(?!\bor\b|\band\b| \+ [a-z\d]+ )[^,/;&\n])+", _FLAGS)
_OR = re.compile(rf"{_BRACKETED}|(\bor\b)", _FLAGS)
_DAMAGE = re.compile(
    rf"(?<![\w+])(?:{DICE}|{RANGE}(?:\+\d)?)(?!\w)|(?<=\()\d\d?(?: ?hp)?(?=\)| \+)", _FLAGS
)
_TIMES = re.compile(r"^([1-9]\d?)(?: ?x|(?= |$))|\(?x ?([1-9]\d?)\b\)?", _FLAGS)
_JOINT = re.compile(r"^(?:r|nd|\+(?= ))\b ?|^\+ ")


@dataclass(frozen=True)
class WrittenAttack:
    """An attack as a stat line gives it.

    `damage` is dice, or empty. An attack that is `instead` replaces those before it.
    """

    name: str = ""
    count: int = 1
    damage: str = ""
    instead: bool = False


def pair_attacks(named: str, damages: str = "") -> tuple[list[WrittenAttack], list[str]]:
    """A line's attacks with their damage.

    Some styles give the damage with each attack, and some in a list of its own.

    Also returns the pieces with a number that was not understood.
    """
    unread: list[str] = []
    attacks, blows = _list(named, unread), _list(damages, unread, bare_is_damage=True)
    blows = [replace(blow, count=1) for blow in blows for _ in range(blow.count) if blow.damage]
    if not blows or any(attack.damage for attack in attacks):
        return attacks, unread + [blow.damage for blow in blows]
    return _paired(attacks, blows), unread


def _list(text: str, unread: list[str], *, bare_is_damage: bool = False) -> list[WrittenAttack]:
    first_or = next((word.start() for word in _OR.finditer(text) if word[1]), len(text))
    attacks = []
    for piece in _PIECE.finditer(text):
        words = _JOINT.sub("", piece[0]).strip(" .:[]")
        if bare_is_damage and re.fullmatch(r"\d\d?(?: points?| hp)?", words, _FLAGS):
            words = f"({words.split()[0]})"
        if re.search(r"\w", words):
            attacks.append(_attack(words, piece.start() > first_or, unread))
    return attacks


def _attack(words: str, instead: bool, unread: list[str]) -> WrittenAttack:
    damage = _DAMAGE.search(words)
    rest = words[: damage.start()] + words[damage.end() :] if damage else words
    times = _TIMES.search(rest.strip())
    name = _TIMES.sub("", rest.strip(), count=1)
    name = re.sub(r"\( ?(?:\+ ?)?([^()]*)\)", r" \1", name)
    name = " ".join(re.sub(r"\b(?:attacks?|for|damage|dmg|each)\b", "", name).split()).strip(
        " .:+()"
    )
    # A weapon's plus belongs to its name. Any other number is more than we understand.
    if re.search(r"\d", re.sub(r"\+ ?\d\b|^\d " if words[0] == "+" else r"\+\d\b", "", name)):
        unread.append(words)
    return WrittenAttack(
        f"+{name}" if words.startswith("+") else name,
        int(times[1] or times[2]) if times else 1,
        _formula(damage[0], unread) if damage else "",
        instead,
    )


def _formula(written: str, unread: list[str]) -> str:
    """Damage as dice. A range becomes the usual dice for it."""
    written = written.lower().removesuffix("hp").strip()
    if span := re.fullmatch(r"(\d+)-(\d+)\+(\d)", written):
        written = f"{int(span[1]) + int(span[3])}-{int(span[2]) + int(span[3])}"
    try:
        expression = read_dice(written)
    except Refusal:
        unread.append(written)
        return ""
    match expression:
        case Pool(count, sides):
            return f"{count}d{sides}"
        case Sum(Pool(count, sides), "+" | "-" as sign, int(plus)):
            return f"{count}d{sides}" + (f"{plus if sign == '+' else -plus:+}" if plus else "")
        case _:
            return written


def _paired(attacks: list[WrittenAttack], blows: list[WrittenAttack]) -> list[WrittenAttack]:
    """Match the damages to the attacks: one each, one for each blow, or the last for the rest."""
    if len(attacks) > 1 and not attacks[0].name and attacks[0].count == len(attacks) - 1:
        attacks = attacks[1:]  # a total, and then their names
    if len(attacks) != len(blows):
        attacks = [replace(attack, count=1) for attack in attacks for _ in range(attack.count)]
    attacks += [WrittenAttack()] * (len(blows) - len(attacks))
    blows = blows + blows[-1:] * (len(attacks) - len(blows))
    each = (
        WrittenAttack(
            attack.name or blow.name, attack.count, blow.damage, attack.instead or blow.instead
        )
        for attack, blow in zip(attacks, blows, strict=True)
    )
    return [replace(attack, count=attack.count * len(list(run))) for attack, run in groupby(each)]
