"""A stat block in words: as one line, or as a list of facts."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules.combat.effect_table import in_words
from companion.rules.combat.effects import Does
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.gear.tables import show_move
from companion.rules.monsters.beasts import size_in_words
from companion.rules.monsters.reading.stat_line import (
    BOTH_WAYS,
)
from companion.rules.monsters.standard import DRAINS_LIFE, trait_effects
from companion.rules.monsters.stat_block import StatBlock, show_attacks
from companion.rules.tables.npcs import spells_in_words

SAVE_LETTERS = {"poison": "D", "wands": "W", "stone": "P", "breath": "B", "spells": "S"}


def thac0(block: StatBlock, rules: Rulebook) -> int:
    """What a monster needs to hit armour class 0."""
    return block.attack_row(rules).needed(0)


def one_line(block: StatBlock, rules: Rulebook, *, named: bool = True, special: bool = True) -> str:
    """A stat block as one line.

    Ogre: AC 5 [14], HD 4+1 (15hp), Att 1 × club (1d6+2), THAC0 15 [+4], MV 90′, SV…, ML 10
    """
    attacks = ", ".join(f"{a.count} × {a.name} ({a.damage})" for a in block.attacks)
    saves = block.saves(rules)
    traits = "; ".join(_specials(block, rules)) if special else ""
    fields = [
        f"AC {block.armour_class} [{BOTH_WAYS - block.armour_class}]",
        f"HD {block.hit_dice} ({block.dice(rules).average}hp)",
        f"Att {attacks or 'none'}",
        f"THAC0 {thac0(block, rules)} [{BOTH_WAYS - thac0(block, rules):+}]",
        f"MV {block.move * 10}′" + (f" / {block.fly * 10}′ flying" if block.fly else ""),
        "SV " + " ".join(f"{letter}{saves[key].value}" for key, letter in SAVE_LETTERS.items()),
        (f"ML {block.morale}" if block.morale is not None else ""),
        block.alignment and f"AL {block.alignment}",
        traits and f"Special: {traits}",
        f"Gear: {'; '.join(block.gear)}" if special and block.gear else "",
        f"Spells: {spells_in_words(block)}" if special and block.spells else "",
    ]
    return (f"{block.name}: " if named else "") + ", ".join(filter(None, fields))


def _specials(block: StatBlock, rules: Rulebook) -> Iterator[str]:
    if block.drain:
        yield f"drains {count(block.drain, 'level')}"
    special = (trait for trait in block.traits if trait.combat and trait.name != DRAINS_LIFE)
    for trait in sorted(special, key=lambda trait: trait.name):
        applied = (e for e in trait_effects(trait, block, rules) if e.does is not Does.RULING)
        numbers = ", and ".join(in_words(replace(effect, note="")).lower() for effect in applied)
        yield trait.name + (f" ({numbers})" if numbers not in ("", trait.name.lower()) else "")


def kind_of(block: StatBlock) -> str:
    """A monster's size, class and nature, in words."""
    nature = "undead" if block.undead else "magical" if block.magical else ""
    calling = f"level {block.level} {block.class_key}" if block.class_key else ""
    parts = (
        size_in_words(block.size),
        calling,
        nature,
        ("a swarm, as one creature" if block.swarm else ""),
    )
    return " · ".join(filter(None, parts))


def facts(block: StatBlock, rules: Rulebook) -> Iterator[tuple[str, str]]:
    """What a monster's sheet says besides its numbers, by label."""
    drain = f"; a hit drains {count(block.drain, 'level')}" if block.drain else ""
    yield "Attacks", (show_attacks(block.attacks) or "None") + drain
    yield "Gear", ", ".join(block.gear)
    yield "Spells", spells_in_words(block)
    yield "Alignment", block.alignment.capitalize()
    yield "Flies", (show_move(block.fly, rules) if block.fly else "")
    yield "Swarm", ("Each hit splits it in two, until it disperses" if block.swarm else "")
    at_home = f"in its lair {block.lair_percent}% of the time" if block.lair_percent else ""
    yield "Appearing", ", ".join(filter(None, (block.appearing, at_home)))
    gold = block.extra_gold.removesuffix("each").strip()
    gold = gold and f"{gold} gp" + (" each" if block.extra_gold.endswith("each") else "")
    treasure = filter(None, (block.treasure and f"Type {block.treasure}", gold))
    yield "Treasure", ", and ".join(treasure) or "None"
