"""The attacks of a stat line: 2 × claw (1d4), 1 × bite (1d8); or #AT 3 with D 1-4/1-4/1-8."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from companion.refusal import Refusal
from companion.rules.core.dice import Pool, Sum
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.patterns import DICE, RANGE
from companion.rules.core.words import listing, quoted

HARMLESS = "0"  # the damage of an attack that has only an effect
MOST_NAME_WORDS = 4

_FLAGS = re.IGNORECASE | re.ASCII
_BRACKETED = r"\([^()]*\)"
_PIECE = re.compile(
    rf"(?:{_BRACKETED}|(?!\bor\b|\band\b| \+ [a-z\d]+ |(?<=\))\+)[^,/;&\n])+", _FLAGS
)
_OR = re.compile(rf"{_BRACKETED}|(\bor\b)", _FLAGS)
_DAMAGE = re.compile(
    rf"(?<![\w+])(?:{DICE}(?:x\d\d+)?|{RANGE}(?:\+\d)?)(?!\w)|(?<=\()\d\d?(?: ?hp)?(?=\)| \+)",
    _FLAGS,
)
_TIMES = re.compile(r"^([1-9]\d?)(?: ?x|(?= |$))|\(?x ?([1-9]\d?)\b\)?", _FLAGS)
_IN_TWO_ROUNDS = re.compile(r"^([3579]) ?/ ?2\b(?! ?/)")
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


def pair_attacks(
    named: str, damages: str, unread: list[str], guesses: list[str]
) -> list[WrittenAttack]:
    """A line's attacks with their damage. Adds to what was `unread`, and to the `guesses`.

    Some styles give the damage with each attack, and some in a list of its own.
    """
    listed = _list(damages, unread, bare_is_damage=True)
    blows = [replace(blow, count=1) for blow in listed for _ in range(blow.count) if blow.damage]
    if (rate := _IN_TWO_ROUNDS.match(named)) and len(blows) != int(rate[1]) + 2:
        named = f"{int(rate[1]) // 2}{named[rate.end() :]}"
        unread.append(f"{rate[1]} attacks in two rounds")
        guesses.append(f"Of {rate[1]} attacks in two rounds, the odd one is left to you.")
    attacks = _list(named, unread)
    if any(attack.damage not in ("", HARMLESS) for attack in attacks):
        unread += [blow.damage for blow in blows]
    elif blows:
        attacks = _paired(attacks, blows, unread)
    elif listed and not re.search("weapon", damages, _FLAGS):  # Damage: paralysis
        attacks = [replace(attack, damage=HARMLESS) for attack in attacks]
    made = [attack for attack in attacks if not attack.instead]
    harmful = [attack for attack in attacks if attack.damage != HARMLESS]
    if harmful and harmful[0].damage and all(attack.damage == HARMLESS for attack in made):
        attacks = [replace(attack, instead=attack is not harmful[0]) for attack in attacks]
    usual = [a.name or "attack" for a in attacks if not (a.damage or a.instead or is_none(a))]
    guesses += [f"With no dice given, {listing(map(quoted, usual))} does 1d6."] if usual else []
    return attacks


def says_more(damages: str) -> bool:
    """Whether a list of damages has words beside its dice, as "1d6 + poison" has."""
    return bool(re.search(r"[a-z]{3}", damages, _FLAGS))


def is_none(attack: WrittenAttack) -> bool:
    """Whether it only says that there is no attack."""
    return attack.name.lower() in ("none", "nil", "0", "no")


def _list(text: str, unread: list[str], *, bare_is_damage: bool = False) -> list[WrittenAttack]:
    """An alternative that has a count runs to the end. "Bite or breath, 1 tail" has its tail."""
    ors = [word.start() for word in _OR.finditer(text) if word[1]]
    attacks: list[WrittenAttack] = []
    to_the_end = False
    for piece in _PIECE.finditer(text):
        words = _JOINT.sub("", piece[0]).strip(" .:[]-")
        points = re.fullmatch(r"(\d\d?)(?: points?| hp)?( [a-z]+)?", words, _FLAGS)
        if bare_is_damage and points:
            words = f"{points[2] or ''} ({points[1]})".strip()
        after_or = piece.start() - 1 in ors
        to_the_end |= after_or and bool(re.search(r"\d", words))
        if re.search(r"\w", words):
            attacks.append(_attack(words, after_or or to_the_end, unread))
    return attacks


def _attack(words: str, instead: bool, unread: list[str]) -> WrittenAttack:
    damage = _DAMAGE.search(words)
    rest = words[: damage.start()] + words[damage.end() :] if damage else words
    times = _TIMES.search(rest.strip())
    name = _TIMES.sub("", rest.strip(), count=1)
    name = re.sub(r"\( ?(?:or )?by weapon\)|\( ?(?:\+ ?)?([^()]*)\)", r" \1", name)
    name = " ".join(re.sub(r"\b(?:attacks?|for|damage|dmg|each|per)\b|[(),;]", " ", name).split())
    # A weapon's plus belongs to its name. Any other number is more than we understand.
    plain = re.match(rf"(?:\+\d )?(?:[^\d ]+ ?){{0,{MOST_NAME_WORDS}}}(?:(?<=\+)\d\b)?", name)
    assert plain
    if plain[0].strip() != name and name != "0":
        unread.append(words)
        name = re.split(r" or\b", plain[0])[0]
    has_effect = re.match(r"(?!.*(?:weapon|\bsee\b)).*\([a-z]", words, _FLAGS)
    return WrittenAttack(
        name.strip(" .:").rstrip(" +").removeprefix("+ "),
        int(times[1] or times[2]) if times else 1,
        _formula(damage[0], unread) if damage else HARMLESS if has_effect else "",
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


def _paired(
    attacks: list[WrittenAttack], blows: list[WrittenAttack], unread: list[str]
) -> list[WrittenAttack]:
    """Match the damages to the attacks: by name, one each, one for each blow, or one for all."""
    if len(attacks) > 1 and not attacks[0].name and attacks[0].count == len(attacks) - 1:
        attacks = attacks[1:]  # a total, and then their names
    if not any(attack.name for attack in attacks):
        times = attacks[0].count if len(attacks) == 1 else sum(a.count for a in attacks)
        attacks = [WrittenAttack()] * max(times, len(blows))
    singly = [replace(attack, count=1) for attack in attacks for _ in range(attack.count)]
    ways = (attacks, singly, *([a for a in way if not a.instead] for way in (attacks, singly)))
    fitting = (way for way in ways if len(way) == len(blows))
    by_name = len({blow.name for blow in blows} - {""}) == len(blows)
    chosen = attacks if by_name and attacks[0].name else next(fitting, attacks)
    chosen = chosen + [a for a in attacks if a.instead and len(chosen) < len(attacks)]
    left, named = list(blows), {}
    for at, attack in enumerate(chosen):
        if same := [blow for blow in left if _stems(blow.name) & _stems(attack.name)]:
            named[at] = left.pop(left.index(same[0]))
    paired = []
    for at, attack in enumerate(chosen):
        alike = (blow for blow in blows[::-1] if not blow.name or not attack.name)
        blow = named.get(at) or (left.pop(0) if left else next(alike, WrittenAttack()))
        damage = blow.damage or ("" if "weapon" in attack.name.lower() else HARMLESS)
        instead = attack.instead or (blow.instead and at > 0 and not attack.name)
        paired.append(WrittenAttack(attack.name or blow.name, attack.count, damage, instead))
    unread += [f"{blow.damage} {blow.name}".strip() for blow in left]
    return [replace(attack, count=attack.count * len(list(run))) for attack, run in groupby(paired)]


def _stems(name: str) -> set[str]:
    return {word[:3] for word in re.findall(r"[a-z]{3,}", name.lower())}
