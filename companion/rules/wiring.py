"""Every setting, ruling and table of the game."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from companion.rules.combat import effect_table, settings, weapons
from companion.rules.core import calendar, money
from companion.rules.core.declarations import Rule
from companion.rules.gear import tables as gear
from companion.rules.holy_water import rituals, uses
from companion.rules.monsters import beasts, captives, lairs, standard, treasure, xp
from companion.rules.party import advancement, classes, drain, hit_dice, prowess, whereabouts
from companion.rules.research import base_spells, crafting, design, spells, steps
from companion.rules.retainers import hiring, loyalty, terms
from companion.rules.screen import checks, command, thievery
from companion.rules.treasury import estates, experience, kits, outlets, prices, upkeep

# The modules that declare rules. A topic lists its rules in this order.
MODULES = (
    *(money, calendar),
    *(hit_dice, classes, prowess, whereabouts, drain),
    *(experience, xp, advancement, upkeep, outlets, estates, prices),
    *(terms, loyalty, hiring),
    *(settings, weapons, effect_table, gear, kits),
    *(standard, beasts, captives, lairs, treasure),
    *(steps, spells, design, base_spells, crafting),
    *(rituals, uses),
    *(checks, thievery, command),
)


def rules_in(module: ModuleType) -> Iterator[Rule[Any]]:
    """The rules in a module. Those that it holds by name, or in a dictionary."""
    for value in vars(module).values():
        values = value.values() if isinstance(value, dict) else [value]
        yield from (one for one in values if isinstance(one, Rule))


RULES = {rule.key: rule for module in MODULES for rule in rules_in(module)}


def topics() -> dict[str, list[Rule[Any]]]:
    """Every rule under its topic, the topics by name."""
    found: dict[str, list[Rule[Any]]] = {}
    for rule in sorted(RULES.values(), key=lambda rule: rule.topic):
        found.setdefault(rule.topic, []).append(rule)
    return found
