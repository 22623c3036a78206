"""Monsters as records."""

import re
from collections.abc import Iterable, Sequence

from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.core.records import Records
from companion.exchange.monsters.stat_lines import SAVE_LETTERS
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.standard import read_traits, usual_alignment
from companion.rules.monsters.stat_block import StatBlock, Trait, show_attacks
from companion.rules.party.hit_dice import read_hit_dice

_PEACEFUL = " (not in combat)"


def traits_cell(traits: Sequence[Trait], rules: Rulebook) -> str:
    """Traits as one cell.

    Their names, if that says it all; or else a line for each, with its effect.
    """
    names = ", ".join(trait.name for trait in traits)
    if ":" not in names and read_traits(names, rules) == tuple(traits):
        return names
    return "\n".join(
        f"{trait.name}{_PEACEFUL * (not trait.combat)}: {' '.join(trait.effect.split())}".strip()
        for trait in traits
    )


def read_traits_cell(cell: str, rules: Rulebook) -> tuple[Trait, ...]:
    """The traits in a cell that `traits_cell` wrote."""
    traits: list[Trait] = []
    for line in cell.splitlines():
        name, *effect = re.split(r":(?: |$)", line.strip(), maxsplit=1)
        if effect:
            traits.append(Trait(name.removesuffix(_PEACEFUL), effect[0], _PEACEFUL not in name))
        else:
            traits += read_traits(line, rules)
    return tuple(traits)


def block_record(block: StatBlock, rules: Rulebook) -> dict[str, object]:
    """A stat block as a record. Figures of its own are keys only if it has them."""
    saves = zip(SAVE_LETTERS.values(), block.own_saves, strict=False)
    usual = usual_alignment(block.name, rules)
    own = {
        "saves": " ".join(f"{letter}{needed}" for letter, needed in saves) or None,
        "thac0": block.thac0,
        "xp": block.xp,
        "special_abilities": block.special_abilities,
        "alignment": None if block.alignment == usual else block.alignment or None,
    }
    return {
        "name": block.name,
        "hit_dice": str(block.hit_dice),
        "ac": block.armour_class,
        "move": block.move,
        "fly": block.fly,
        "attacks": show_attacks(block.attacks) or "none",
        "morale": block.morale,
        "size": block.size,
        "traits": traits_cell(block.traits, rules),
        "swarm": block.swarm,
        "drain": block.drain,
        "magical": block.magical,
        "undead": block.undead,
        "appearing": block.appearing,
        "lair_percent": block.lair_percent,
        "treasure": block.treasure,
        "extra_gold": block.extra_gold,
        "notes": block.notes,
        **{key: figure for key, figure in own.items() if figure is not None},
    }


def entry_record(entry: BestiaryEntry, rules: Rulebook) -> dict[str, object]:
    """A monster as a record, with its tags."""
    marks = {"tags": ", ".join(entry.tags), "revealed": entry.revealed}
    return block_record(entry.block, rules) | marks


def bestiary_records(entries: Iterable[BestiaryEntry], rules: Rulebook) -> Records:
    """Monsters as records."""
    blank = BestiaryEntry(0, StatBlock("", read_hit_dice("1")), (), revealed=False)
    rows = [entry_record(one, rules) for one in (blank, *entries)]
    keys = dict.fromkeys(key for row in rows for key in row)
    return Records(list(keys), [keys | row for row in rows[1:]])
