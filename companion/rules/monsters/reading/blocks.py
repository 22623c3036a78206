"""From a stat line that has been read to a stat block."""

import re
from dataclasses import replace
from functools import lru_cache

from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted
from companion.rules.monsters.reading.attacks import HARMLESS, is_none
from companion.rules.monsters.reading.stat_line import (
    LONGEST_STAT_LINE,
    UNARMOURED,
    StatLine,
    read_stat_line,
)
from companion.rules.monsters.reading.values import BOTH_WAYS, saves_of
from companion.rules.monsters.stat_block import Attack, StatBlock, checked_block
from companion.rules.party.hit_dice import HitDice
from companion.rules.party.prowess import SAVE_KEYS

UNNAMED = "Monster"


BEST_MORALE = 12


_NOTED = {"damage": "Damage", "special": "Special", "alignment": "Alignment", "wild": "In the wild"}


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
        name=name_of(line) or UNNAMED,
        hit_dice=hit_dice,
        armour_class=UNARMOURED if line.armour_class is None else line.armour_class,
        move=move_of(line),
        fly=line.other_moves.get("fly", 0),
        attacks=attacks_of(line),
        morale=morale_of(line),
        appearing=appearing_of(line),
        lair_percent=int(line.others.get("lair", 0)),
        treasure=re.sub("(?i)^(none|nil)$", "", line.others.get("treasure", "")),
        notes="\n".join(_notes(line)),
    )


def with_own_figures(block: StatBlock, line: StatLine, rules: Rulebook) -> StatBlock:
    """A block with the line's XP and asterisks, and its saves and THAC0 if not those of its dice.

    Saves that we cannot turn into five are kept as a note.
    """
    said, written = line.others, line.others.get("saves", "")
    bonus = BOTH_WAYS - int(said["bonus"]) if "bonus" in said else None
    thac0 = int(said["thac0"]) if "thac0" in said else bonus
    saves, usual = saves_of(written, rules), block.saves(rules)
    return replace(
        block,
        own_saves=() if saves == tuple(usual[key].value for key in SAVE_KEYS) else saves,
        thac0=None if thac0 == block.attack_row(rules).needed(0) else thac0,
        xp=int(said["xp"].replace(",", "")[:12]) if "xp" in said else None,
        special_abilities=line.special_abilities or None,
        notes=f"{block.notes}\nSaves: {written}".strip() if written and not saves else block.notes,
    )


def name_of(line: StatLine) -> str:
    """A line's name, with a capital."""
    return line.name[:1].upper() + line.name[1:]


def attacks_of(line: StatLine) -> tuple[Attack, ...]:
    """A line's attacks, or one of 1d6 if it names none."""
    attacks = (
        Attack(attack.name or "attack", attack.damage or "1d6", attack.count)
        for attack in line.attacks
        if not attack.instead and not is_none(attack)
    )
    return tuple(attacks) if line.attacks else (Attack(),)


def move_of(line: StatLine) -> int:
    """A line's move. What only swims or burrows moves so, and what only flies does not walk."""
    others = (0 if way == "fly" else inches for way, inches in line.other_moves.items())
    return max(others, default=12) if line.move is None else line.move


def morale_of(line: StatLine) -> int | None:
    """A line's morale, brought within 2 to 12."""
    return min(max(line.morale, 2), BEST_MORALE) if line.morale else None


def appearing_of(line: StatLine) -> str:
    """A line's number appearing."""
    numbers = (line.appearing, line.others.get("wild", ""), line.in_lair)
    return next((dice for dice in numbers if dice.strip("0")), "")


@lru_cache(maxsize=256)
def attacks_in(text: str) -> tuple[Attack, ...]:
    """The attacks that a typed stat line names."""
    line = read_stat_line(text[:LONGEST_STAT_LINE])
    return attacks_of(line) if line.attacks else ()


def _notes(line: StatLine) -> list[str]:
    instead = (
        f"{a.name} {a.damage}".removesuffix(f" {HARMLESS}").strip()
        for a in line.attacks
        if a.instead
    )
    moves = ((way, inches) for way, inches in line.other_moves.items() if way != "fly")
    return [
        *(f"Or attacks with: {attack}" for attack in instead),
        *(f"{way.capitalize()}: {inches * 10}′" for way, inches in moves),
        *(f"{label}: {line.others[key]}" for key, label in _NOTED.items() if key in line.others),
        *([f"Morale: {line.morale}"] if line.morale not in (None, morale_of(line)) else []),
        *([f"In its lair: {line.in_lair}"] if line.in_lair not in ("", appearing_of(line)) else []),
        *([f"Hit points: {', '.join(map(str, line.hit_points))}"] if line.hit_points else []),
        *line.remarks,
        *line.unread,
    ]
