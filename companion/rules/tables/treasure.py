"""Tables that are made from a campaign's own rules: treasure types, gems and spells."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from companion.refusal import Refusal
from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice, roll
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.monsters.treasure import (
    COINS,
    MOST_OF_A_KIND,
    TREASURE_TYPES,
    WORTH,
    TreasureLine,
    lines_of,
)
from companion.rules.research.spells import SPELLS
from companion.rules.research.steps import LEVELS, TRADITIONS
from companion.rules.tables.loot import TREASURE
from companion.rules.tables.model import Method, RandomTable, TableRow
from companion.rules.tables.phrases import literal
from companion.rules.tables.rolling import Procedure

TYPE = "Treasure type"

_VALUABLES = {
    "gems": ("Gems", "gem", "gems"),
    "jewelry": ("Jewellery", "piece of jewellery", "pieces of jewellery"),
}
_MAGIC = {
    "any": "Magic item or map",
    "potion": "Magic potion",
    "scroll": "Magic scroll",
    "map": "Treasure map",
    "sword_armor_or_weapon": "Magic weapon or armour",
    "no_weapons": "Magic item other than a weapon",
}
_SO_MANY = re.compile(r"(gems|jewellery) [×x] (.+)", re.IGNORECASE)


@lru_cache(maxsize=2)
def treasure_tables(rules: Rulebook) -> tuple[RandomTable, ...]:
    """A table for each treasure type of the campaign, and those for a random spell."""
    names = dict.fromkeys(line.type_name for line in rules[TREASURE_TYPES])
    return (*(_type_table(name, rules) for name in names), *_spell_tables(rules))


def type_named(name: str, rules: Rulebook) -> RandomTable | None:
    """The table for a name such as "Treasure type A", which may leave out a variant."""
    start, wanted = name[: len(TYPE)], name[len(TYPE) :].strip()
    lines = lines_of(wanted, rules) if start.casefold() == TYPE.casefold() else []
    return _type_table(lines[0].type_name, rules) if lines else None


def _type_table(name: str, rules: Rulebook) -> RandomTable:
    lines = [line for line in rules[TREASURE_TYPES] if line.type_name == name]
    each = " It is what one creature carries." if all(line.each for line in lines) else ""
    return RandomTable(
        f"{TYPE} {name}",
        tuple(TableRow((_cell(line),), weight=line.percent) for line in lines),
        Method.PERCENT,
        tags=("from the house rules", TREASURE),
        note=f"It follows “{TREASURE_TYPES.label}” in House rules.{each}",
    )


def _cell(line: TreasureLine) -> str:
    dice = line.dice
    if line.multiplier > 1:
        dice = f"({dice})" if re.search("[-+]", dice) else dice
        dice = f"{dice}x{line.multiplier}"
    if line.category in COINS:
        return f"{dice if dice.isdecimal() else f'[{dice}]'} {COINS[line.category]}"
    if line.category in _VALUABLES:
        return f"[{_VALUABLES[line.category][0]} × {dice}]"
    rolls = (
        (dice, _MAGIC.get(line.magic_kind, "Magic item")),
        (str(line.extra_potions), _MAGIC["potion"]),
        (str(line.extra_scrolls), _MAGIC["scroll"]),
    )
    return ", ".join(f"[{n} {table}]".replace("[1 ", "[") for n, table in rolls if n != "0")


def valuables_named(name: str, rules: Rulebook) -> Procedure | None:
    """The procedure for a name such as "Gems × 2d6", which counts those of equal worth together."""
    if not (found := _SO_MANY.fullmatch(name)):
        return None
    try:
        if bounds(read_dice(dice := found[2]))[1] > MOST_OF_A_KIND:
            return None
    except Refusal:
        return None
    category = "gems" if found[1].casefold() == "gems" else "jewelry"
    return Procedure(
        name,
        lambda roller: ([_valued(category, roller.dice(dice).natural, rules, roller.rng)], None),
        (TREASURE,),
    )


def _valued(category: str, many: int, rules: Rulebook, rng: Random) -> str:
    rows = [row for row in rules[WORTH] if row.category == category]
    picked = rng.choices(rows, [row.percent for row in rows], k=max(many, 0))
    tally = Counter(roll(row.gp, rng).total for row in picked)
    return ", ".join(
        f"{count(alike, *_VALUABLES[category][1:])} ({gold:,} gp{' each' if alike > 1 else ''})"
        for gold, alike in sorted(tally.items())
    )


def _spell_tables(rules: Rulebook) -> Iterator[RandomTable]:
    for tradition in TRADITIONS:
        levels = []
        for level in LEVELS:
            spells = [s for s in rules[SPELLS] if (s.tradition, s.level) == (tradition, level)]
            if spells:
                levels.append(name := f"{tradition.capitalize()} spell of level {level}")
                rows = tuple(TableRow((literal(spell.name),)) for spell in spells)
                yield RandomTable(name, rows, tags=("from the house rules", "part"))
        yield RandomTable(
            f"{tradition.capitalize()} spell",
            tuple(TableRow((f"[{name}]",)) for name in levels),
            tags=("from the house rules", "spells"),
            note=f"It follows “{SPELLS.label}” in House rules.",
        )


def coins_carried(block: StatBlock, number: int, rules: Rulebook, rng: Random) -> list[str]:
    """The coins that so many of a monster have between them, besides any lair's hoard."""
    sums = [
        (line.dice, number, line.multiplier, COINS[line.category])
        for line in lines_of(block.treasure, rules)
        if line.each and line.category in COINS and rng.randint(1, 100) <= line.percent
    ]
    if dice := block.extra_gold.removesuffix("each"):
        sums.append((dice, 1 if dice == block.extra_gold else number, 1, "gp"))
    totals = (
        (sum(roll(dice, rng).total for _ in range(times)) * multiplier, coin)
        for dice, times, multiplier, coin in sums
    )
    return [f"{total:,} {coin}" for total, coin in totals if total > 0]
