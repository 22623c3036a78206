"""A campaign's tables, laid out to be read."""

from collections.abc import Callable, Iterable

from companion.exchange.core.document import Figures
from companion.rules.combat import blows
from companion.rules.combat.settings import ATTACK_TABLE
from companion.rules.combat.weapons import WEAPONS, Weapon
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.party import prowess
from companion.rules.party.classes import CLASSES
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES, SKILLS, LevelBand
from companion.rules.screen.checks import IN_SIX
from companion.rules.screen.comparison import damage_in_words, gains_in_words
from companion.rules.treasury.experience import OUTLETS
from companion.rules.wiring import RULES

_NEUTRAL_CLASSES = ("9–8", "7–6", "5–4", "3–2", "1 or less")


def _figures(
    headers: Iterable[object], rows: Iterable[Iterable[object]], words: int = 1
) -> Figures:
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return Figures(list(map(str, headers)), cells, words)


def _levels(band: LevelBand) -> str:
    return f"{band.from_level}–{band.to_level}" if band.to_level else f"{band.from_level}+"


def _attack_characters(rules: Rulebook) -> Figures:
    rows = ([r.rank, *map(r.needed, MATRIX_COLUMNS)] for r in rules[prowess.CHARACTER_ATTACKS])
    return _figures(["Rank, AC", *MATRIX_COLUMNS], rows)


def _attack_monsters(rules: Rulebook) -> Figures:
    rows = ([r.hd_band, *map(r.needed, MATRIX_COLUMNS)] for r in rules[prowess.MONSTER_ATTACKS])
    return _figures(["Hit dice, AC", *MATRIX_COLUMNS], rows)


def _attack_ranks(rules: Rulebook) -> Figures:
    levels = {(band.class_key, band.rank): _levels(band) for band in rules[prowess.RANKS]}
    ranks = sorted({rank for _, rank in levels})
    rows = ([one.label, *(levels.get((one.key, rank)) for rank in ranks)] for one in rules[CLASSES])
    return _figures(["Levels at rank", *ranks], rows)


def _saves(rules: Rulebook) -> Figures:
    labels = {one.key: one.label for one in rules[CLASSES]}
    labels |= {key: key.capitalize() for key in (prowess.NORMAL_HUMAN, prowess.MONSTER)}
    rows = (
        [f"{label} {_levels(band)}", *(getattr(band, name.key) for name in rules[SAVE_NAMES])]
        for key, label in labels.items()
        for band in rules[prowess.SAVES]
        if band.class_key == key
    )
    return _figures(["Level", *(name.label for name in rules[SAVE_NAMES])], rows)


def _save_names(rules: Rulebook) -> Figures:
    return _figures(["Save", "Against"], ((one.label, one.covers) for one in rules[SAVE_NAMES]), 2)


def _turning(rules: Rulebook) -> Figures:
    undead = rules[prowess.TURNING]
    last = max(len(row.entries) for row in undead)
    entries = ((row.entries + row.entries[-1:] * last)[:last] for row in undead)
    rows = (
        ["–" if cell == "N" else cell for cell in (r.undead, *e)]
        for r, e in zip(undead, entries, strict=True)
    )
    return _figures(["Cleric's level", *range(1, last), f"{last}+"], rows)


def _in_six(rules: Rulebook) -> Figures:
    rows = (
        (
            r.label + (r.race and f" ({r.race} {r.of_that_race})"),
            r.usual,
            r.demihuman,
            r.small,
            r.keen_eyed,
        )
        for r in rules[IN_SIX]
    )
    return _figures(["In six", "Usual", "Demihuman", "Small", "Elf"], rows)


def _thief_skills(rules: Rulebook) -> Figures:
    short = ("Locks", "Traps", "Pockets", "Silent", "Hide", "Climb")
    rows = (
        [row.level, *(getattr(row, key) for key in SKILLS), f"{row.hear_noise_in_6}/6"]
        for row in rules[prowess.THIEF_SKILLS]
    )
    return _figures(["Level", *short, "Hear"], rows)


def _weapons(rules: Rulebook) -> Figures:
    all_d6 = all("d6" in weapon.damage for weapon in rules[WEAPONS])

    def gains(weapon: Weapon) -> str:
        damage = "" if weapon.damage == "1d6" and all_d6 else damage_in_words(weapon.damage)
        return "; ".join(filter(None, (damage, gains_in_words(weapon, rules))))

    rows = ((one.label, gains(one), one.speed, one.length_ft) for one in rules[WEAPONS])
    return _figures(["Weapon", "Gains", "Speed", "Feet"], rows, 2)


def _neutral(rules: Rulebook) -> Figures:
    dice = "d20" if rules[ATTACK_TABLE] == "matrix" else rules[ATTACK_TABLE]
    rows = (
        [f"{armour.capitalize()}, AC {_NEUTRAL_CLASSES[row]}"]
        + [blows.neutral_target(dice, row, column) for column in blows.COLUMNS]
        for row, armour in enumerate(blows.ROWS)
    )
    return _figures([f"On {dice}", *map(str.capitalize, blows.COLUMNS.values())], rows)


def _outlets(rules: Rulebook) -> Figures:
    rows = ((r.label, r.classes or "all", r.save, f"× {r.xp_multiplier}") for r in rules[OUTLETS])
    return _figures(["Outlet", "Who", "Save", "XP"], rows, 3)


_LAID_OUT: dict[str, Callable[[Rulebook], Figures]] = {
    "attack_characters": _attack_characters,
    "attack_monsters": _attack_monsters,
    "attack_ranks": _attack_ranks,
    "saves": _saves,
    "save_names": _save_names,
    "turning": _turning,
    "in_six": _in_six,
    "thief_skills": _thief_skills,
    "weapons": _weapons,
    "neutral": _neutral,
    "outlets": _outlets,
}


def figures(key: str, rules: Rulebook) -> Figures:
    """One of the rulebook's tables. A table with no layout of its own is shown as it is stored,
    less the columns that this game leaves empty.
    """
    if key in _LAID_OUT:
        return _LAID_OUT[key](rules)
    table = RULES[key]
    assert isinstance(table, Table)
    used = [one for one in table.columns if any(getattr(row, one) for row in rules[table])]
    rows = ([getattr(row, column) for column in used] for row in rules[table])
    spaced = (
        [cell.replace("_", " ") if isinstance(cell, str) else cell for cell in r] for r in rows
    )
    return _figures((column.replace("_", " ").capitalize() for column in used), spaced)
