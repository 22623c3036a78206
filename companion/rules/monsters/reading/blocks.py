"""From a stat line that has been read to a stat block."""

import re

from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.rules.monsters.reading.stat_line import (
    LONGEST_STAT_LINE,
    UNARMOURED,
    StatLine,
    read_stat_line,
)
from companion.rules.monsters.stat_block import Attack, StatBlock, checked_block
from companion.rules.party.hit_dice import HitDice

UNNAMED = "Monster"


BEST_MORALE = 12


# The rest of `StatLine.others` follows from hit dice in this game.
_NOTED = {"special": "Special", "alignment": "Alignment", "xp": "XP"}


def stat_block(line: StatLine) -> StatBlock:
    """A stat line as a stat block.

    What the line left out is as for an unarmoured man. What has no field goes to the notes.
    """
    if line.hit_dice is None:
        whose = quoted(line.name) if line.name else "A stat line"
        raise Refusal(f"{whose} needs hit dice, such as HD 4+1.")
    return checked_block(as_written(line, line.hit_dice))


def as_written(line: StatLine, hit_dice: HitDice) -> StatBlock:
    """A stat line as a stat block, not yet checked."""
    return StatBlock(
        name=re.sub(r"^\w", lambda first: first[0].upper(), line.name) or UNNAMED,
        hit_dice=hit_dice,
        armour_class=UNARMOURED if line.armour_class is None else line.armour_class,
        move=12 if line.move is None else line.move,
        fly=line.other_moves.get("fly", 0),
        attacks=attacks_of(line),
        morale=morale_of(line),
        appearing=appearing_of(line),
        lair_percent=int(line.others.get("lair", 0)),
        treasure=re.sub("(?i)^(none|nil)$", "", line.others.get("treasure", "")),
        notes="\n".join(_notes(line)),
    )


def attacks_of(line: StatLine) -> tuple[Attack, ...]:
    """A line's attacks, or one of 1d6 if it names none."""
    attacks = (
        Attack(attack.name or "attack", attack.damage or "1d6", attack.count)
        for attack in line.attacks
        if not attack.instead and attack.name.lower() not in ("none", "nil")
    )
    return tuple(attacks) if line.attacks else (Attack(),)


def morale_of(line: StatLine) -> int | None:
    """A line's morale, brought within 2 to 12."""
    return min(max(line.morale, 2), BEST_MORALE) if line.morale else None


def appearing_of(line: StatLine) -> str:
    """A line's number appearing."""
    return next((dice for dice in (line.appearing, line.in_lair) if dice.strip("0")), "")


def attacks_in(text: str) -> tuple[Attack, ...]:
    """The attacks that a typed stat line names."""
    line = read_stat_line(text[:LONGEST_STAT_LINE])
    return attacks_of(line) if line.attacks else ()


def _notes(line: StatLine) -> list[str]:
    instead = (f"{a.name} {a.damage}".strip() for a in line.attacks if a.instead)
    moves = ((way, inches) for way, inches in line.other_moves.items() if way != "fly")
    return [
        *(f"Or attacks with: {attack}" for attack in instead),
        *(f"{way.capitalize()}: {inches * 10}′" for way, inches in moves),
        *(f"{label}: {line.others[key]}" for key, label in _NOTED.items() if key in line.others),
        *([f"Morale: {line.morale}"] if line.morale not in (None, morale_of(line)) else []),
        *line.remarks,
        *line.unread,
    ]
