"""People with a class and a level, as stat blocks: a Hero, or a level 5 magic-user."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import NamedTuple

from companion.rules.combat.effects import Does, Effect, Whom
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import singulars
from companion.rules.gear import outfit
from companion.rules.gear.outfit import Outfit, Possession
from companion.rules.gear.things import thing_named
from companion.rules.monsters import proving
from companion.rules.monsters.effect_odds import is_modelled
from companion.rules.monsters.stat_block import Attack, StatBlock
from companion.rules.party import prowess
from companion.rules.party.classes import CLASSES, LEVELS, RACES, CharacterClass, keyed, levels_of
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.research.spell_effects import spell_effects
from companion.rules.research.spells import SPELLS, ListedSpell
from companion.rules.treasury.kits import kits_for

CHAOS = "chaos"
_USUAL_MORALE = 8  # and 1 more for each four levels
_BY_LEVEL = re.compile(
    r"(?:level |lvl\.? ?)(\d{1,3}) (.+)|(\d{1,3})(?:st|nd|rd|th)[ -]level (.+)", re.IGNORECASE
)


class Calling(NamedTuple):
    """A class and a level in it. A `title` stands in place of that level's own."""

    class_key: str
    level: int
    alignment: str = ""
    title: str = ""


_EVIL_CLERICS = (
    Calling("cleric", 4, CHAOS, "Evil Priest"),
    Calling("cleric", 8, CHAOS, "Evil High Priest"),
)


@lru_cache(maxsize=2)
def titles(rules: Rulebook) -> dict[str, Calling]:
    """What each title means, in small letters: the lowest level that bears it.

    The titles of 1974 serve too, where the campaign's game has no other use for them.
    """
    found: dict[str, Calling] = {}
    for row in (*rules[LEVELS], *Rulebook()[LEVELS]):
        found.setdefault(row.title.casefold(), Calling(row.class_key, row.level))
    found |= {one.title.casefold(): one for one in _EVIL_CLERICS}
    classes = {one.key for one in rules[CLASSES]}
    # "A thief" is one of any level, though the ninth has that title.
    return {
        t: one for t, one in found.items() if t and t not in classes and one.class_key in classes
    }


def calling_named(name: str, rules: Rulebook) -> Calling | None:
    """Read "Hero", "a level 5 magic-user" or "3rd level thieves". None for anything else."""
    name = re.sub(r"^an? ", "", " ".join(name.casefold().split()))
    if not (by_level := _BY_LEVEL.fullmatch(name)):
        return next(filter(None, map(titles(rules).get, singulars(name))), None)
    level, named = int(by_level[1] or by_level[3]), by_level[2] or by_level[4]
    wanted = {one.replace("-", " ") for one in singulars(named)}
    for one in rules[CLASSES]:
        if level and wanted & {word.casefold().replace("-", " ") for word in (one.key, one.label)}:
            return Calling(one.key, level)
    return None


def npc_named(name: str, rules: Rulebook, rng: Random | None = None) -> StatBlock | None:
    """The person that a title or a class and level means, if the name is one."""
    calling = calling_named(name, rules)
    return calling and npc(calling, rules, rng)


def npc_titles(rules: Rulebook) -> list[tuple[Calling, str]]:
    """Each level of each class, and the evil clerics, with its words for a list of foes."""
    found = []
    for one in rules[CLASSES]:
        usual = [(Calling(one.key, row.level), row.title) for row in levels_of(one.key, rules)]
        evil = [(other, other.title) for other in _EVIL_CLERICS if other.class_key == one.key]
        for calling, title in (*usual, *evil):
            found.append((calling, f"{title}, level {calling.level} {one.label.lower()}"))
    return found


def npc(
    calling: Calling, rules: Rulebook, rng: Random | None = None, magic: Sequence[str] = ()
) -> StatBlock:
    """Someone of that class and level, by the campaign's tables, with average scores.

    They have their class's best-armoured kit, and the `magic` items that are named. A level past
    the class's last is its last. Without `rng` their spells are the most warlike of their list.
    """
    one, levels = keyed(CLASSES, calling.class_key, rules), levels_of(calling.class_key, rules)
    row = levels[min(calling.level, len(levels)) - 1]
    worn = _outfit(one, [*magic, *_best_kit(one, rules)], rules)
    weapon = worn.in_use["hand"].arm if "hand" in worn.in_use else None
    rank = prowess.combat_rank(one.key, row.level, rules)
    saves = prowess.saves(one.key, row.level, rules, one.race)
    slots = prowess.spell_slots(one.key, row.level, rules)
    in_use = [held.name for held in worn.in_use.values() if held.protection or held.arm]
    return StatBlock(
        name=calling.title or row.title or one.label,
        hit_dice=read_hit_dice(row.hit_dice),
        armour_class=outfit.armour_class(worn).value,
        move=outfit.move(worn, outfit.load([*worn.in_use.values()], rules).value, rules).value,
        attacks=(Attack(str(weapon).lower(), weapon.weapon.damage) if weapon else Attack(),),
        morale=min(_USUAL_MORALE + row.level // 4, 11),
        size="half" if one.race and keyed(RACES, one.race, rules).small else "human",
        own_saves=tuple(saves[key].value for key in prowess.SAVE_KEYS),
        thac0=_thac0(prowess.attack_row(rank, rules)),
        special_abilities=ceil(len(slots) / 2),
        alignment=calling.alignment,
        class_key=one.key,
        level=row.level,
        gear=tuple(dict.fromkeys([*reversed(in_use), *magic])),
        spells=tuple(_prepared(one, row.level, calling.alignment, rules, rng)),
    )


def _thac0(row: prowess.AttackRow) -> int:
    """Counted on from armour class 2, since a game's bounds on the roll may hide it."""
    return row.needed(2) + 2


def _outfit(one: CharacterClass, names: Sequence[str], rules: Rulebook) -> Outfit:
    things = ((name, thing_named(name, rules)) for name in names)
    held = [Possession(n, name, 1, thing, thing.plus) for n, (name, thing) in enumerate(things)]
    return outfit.outfit_of(held, [one], rules)


@lru_cache(maxsize=16)
def _best_kit(one: CharacterClass, rules: Rulebook) -> list[str]:
    kits = [[order.ware.name for order in kit.orders] for kit in kits_for(one.key, rules).values()]
    return min(kits, key=lambda k: outfit.armour_class(_outfit(one, k, rules)).value, default=[])


def _prepared(
    one: CharacterClass, level: int, alignment: str, rules: Rulebook, rng: Random | None
) -> Iterator[str]:
    """A caster's spells, the highest level first. The first of each level is one for a fight."""
    slots = prowess.spell_slots(one.key, level, rules)
    for spell_level, number in reversed(list(enumerate(slots, 1))):
        listed = [s for s in rules[SPELLS] if (s.tradition, s.level) == (one.plays_as, spell_level)]
        names = [_as_cast(spell, alignment, rules) for spell in listed]
        worth = {name: _worth(spell_effects(name, level, rules, one.plays_as)[0]) for name in names}
        warlike = sorted(filter(worth.get, names), key=lambda name: -worth[name]) or names
        if names and number and rng:
            yield rng.choice(warlike)
            yield from rng.choices(names, k=number - 1)
        elif names:
            yield from islice(cycle(warlike), number)


def _as_cast(spell: ListedSpell, alignment: str, rules: Rulebook) -> str:
    """A chaotic cleric casts a spell's reverse, where that is a weapon."""
    turned = alignment == CHAOS and spell.reverse
    return spell.reverse if turned and _worth(spell_effects(turned, 1, rules)[0]) else spell.name


def _worth(effect: Effect) -> int:
    """How much a spell does in a fight: 0 for nothing that the program applies."""
    if effect.does is Does.RULING:
        return 0
    return (
        1
        + is_modelled(effect)
        + effect.whom.hostile
        + (effect.whom is Whom.AREA and not effect.only)
    )


def spells_of(block: StatBlock, rules: Rulebook) -> dict[str, tuple[Effect, ...]]:
    """The effects of each spell that a stat block has prepared."""
    tradition = next((one.plays_as for one in rules[CLASSES] if one.key == block.class_key), "")
    return {name: spell_effects(name, block.level, rules, tradition) for name in block.spells}


def contender(block: StatBlock, number: int, rules: Rulebook) -> proving.Contender:
    """So many of any stat block for the proving ground, with any spells and turning."""
    effects = spells_of(block, rules)
    turns = block.class_key == "cleric" and block.alignment != CHAOS
    return replace(
        proving.monsters(block, number, rules),
        spells=tuple(effects[name] for name in block.spells),
        cleric_level=block.level if turns else 0,
    )


def spells_in_words(block: StatBlock) -> str:
    """Prepared spells as a list: Fire Ball; Sleep × 2."""
    tally = Counter(block.spells).items()
    return "; ".join(name if times == 1 else f"{name} × {times}" for name, times in tally)
