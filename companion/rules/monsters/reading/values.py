"""Armour, hit dice, moves and saves as they are written, in our own terms."""

import re
from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from companion.refusal import Refusal
from companion.rules.core.patterns import COUNT_WORD, read_count
from companion.rules.core.rulebook import Rulebook
from companion.rules.party import prowess
from companion.rules.party.classes import CLASSES
from companion.rules.party.hit_dice import HitDice, read_hit_dice

UNARMOURED = 9
BOTH_WAYS = 19  # descending and ascending armour class add up to this
USUAL_FEET_A_TURN = 90  # a man in armour, who makes a third of it in a round

_ARMOUR = {"leather": 7, "light": 7, "plate": 3, "heavy": 3, "chain": 5, "mail": 5, "medium": 5}
_SAVES_AS = {"f": "fighter", "m": "magic-user", "c": "cleric", "t": "thief"}
_RACES = {"d": "dwarf", "e": "elf", "h": "halfling"}


def armour_class_of(words: str) -> int:
    """The armour class that named armour gives."""
    worn = next((ac for word, ac in _ARMOUR.items() if word in words.lower()), UNARMOURED)
    return worn - ("shield" in words.lower())


def mostly_ascending(armour_classes: Sequence[int]) -> bool:
    """Whether most are above 9. 10 is no armour either way, so it has a say only when alone."""
    telling = [one for one in armour_classes if one != 10] or armour_classes
    return bool(telling) and median(one > 9 for one in telling) == 1


def hit_dice_of(written: str) -> HitDice | None:
    """Hit dice however they are put: half, .5, 1d8/2, 4d8+1, or the least of 3-8."""
    written = re.sub(COUNT_WORD, lambda word: str(read_count(word[0])), written.lower())
    written = written.replace(" ", "").replace("⅛", "1/8")
    written = re.sub(r"^(?:half|<1|1?d[2-4](?![\d/])|0$)", "1/2", written)
    written = re.sub(r"d\d+", "", re.sub("^d", "1d", written))
    written = re.sub(r"^0?\.\d+", lambda part: str(Fraction(part[0])), written)
    written = re.sub(r"(?<=\d)(?:½|\.5)", "+1", written)
    try:
        return read_hit_dice(written.partition("-")[0] if is_a_span(written) else written)
    except Refusal:
        return None


def is_a_span(hit_dice: str) -> bool:
    """Whether they run from one number to another, as 3-8 do and 1-1 do not."""
    span = re.fullmatch(r"(\d+) ?- ?(\d+)", hit_dice)
    return bool(span and int(span[2]) > max(int(span[1]), 2))


def part_of_a_die(hit_points: int) -> HitDice:
    """The part of a die that gives at most so many."""
    return HitDice(Fraction(1, {1: 8, 2: 4, 3: 2, 4: 2}.get(hit_points, 1)))


def feet_of(pace: str) -> int | None:
    """The feet in a move. None if it is in inches."""
    number = int(re.split(r"\D", pace)[0])
    if re.search("\"|''", pace):
        return None
    return number if number >= 40 or re.search(r"(?<!')'(?!')|f|\(", pace.lower()) else None


def inches_of(pace: str, *, by_round: bool) -> int:
    """A move in inches."""
    feet = feet_of(pace)
    return (
        int(re.split(r"\D", pace)[0]) if feet is None else -(-feet * (3 if by_round else 1) // 10)
    )


def are_by_round(paces: Sequence[str]) -> bool:
    """Whether moves on foot are feet a round, as in Basic Fantasy, given that armour ascends.

    They are if most are short. The brackets of 60' (20') hold a round, but (10') is room to turn.
    """

    def is_short(pace: str) -> bool:
        feet, third = feet_of(pace), re.search(r"\((\d+)", pace)
        by_turn = third and int(third[1]) > 10 and int(third[1]) * 3 == feet
        return feet is not None and feet < USUAL_FEET_A_TURN and not by_turn

    return bool(paces) and median(map(is_short, paces)) == 1


def saves_of(written: str, rules: Rulebook) -> tuple[int, ...]:
    """Five saves as listed, or those of a class and level such as F4. Else nothing."""
    numbers = [int(number) for number in re.findall(r"\d{1,3}", written.partition("(")[0])]
    if len(numbers) == len(prowess.SAVE_KEYS):
        return tuple(numbers) if all(1 <= number <= 20 for number in numbers) else ()
    calling = re.fullmatch(
        r"(f(?:ighter|ighting.man)?|m(?:u|agic.user)?|c(?:leric)?|t(?:hief)?|d(?:warf)?|e(?:lf)?"
        r"|h(?:alfling)?)[ :]*(\d\d?)|n[mh]|normal (?:hu)?man",
        written.strip().lower(),
    )
    if not calling:
        return ()
    letter, known = (calling[1] or "f")[0], {one.key for one in rules[CLASSES]}
    key = _SAVES_AS.get(letter) or _RACES[letter]
    if key not in known:
        return ()
    saves = prowess.saves(key, int(calling[2] or 0), rules)
    return tuple(saves[save].value for save in prowess.SAVE_KEYS)
