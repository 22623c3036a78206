"""The table of effects, and each effect in words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from companion.rules.combat.effects import OWN_HIT_POINTS, Does, Effect, OnSave, Stat, Trigger, Whom
from companion.rules.combat.settings import COMBAT
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, signed

EFFECTS = Table(
    "effects",
    COMBAT,
    "Effects in a fight",
    Effect,
    ("name", "monster", "when", "does", "what"),
    help="What traits, spells and potions do, by name. A spell's empty cells come from its list.",
    ruling=True,
    grows=True,
)


@lru_cache(maxsize=2)
def _by_name(rules: Rulebook) -> dict[str, list[Effect]]:
    found: dict[str, list[Effect]] = {}
    for effect in rules[EFFECTS]:
        found.setdefault(effect.name.casefold(), []).append(effect)
    return found


def closest_kind(name: str, kinds: Iterable[str]) -> str:
    """The longest of those kinds that a name holds, so that an old red dragon is a red dragon."""
    lower = name.lower()
    likely = (kind for kind in kinds if kind and kind.lower() in lower)  # a pattern is slow to make
    held = (k for k in likely if re.search(rf"(?i)(?<!\w){re.escape(k)}s?(?!\w)", name))
    return max(held, key=len, default="")


def effects_named(name: str, rules: Rulebook, monster: str = "") -> tuple[Effect, ...]:
    """The rows for a trait, a spell or an item: that monster's own, or else the general ones."""
    rows = _by_name(rules).get(name.casefold(), [])
    kind = closest_kind(monster, (row.monster for row in rows))
    return tuple(row for row in rows if row.monster == kind)


def item_effects(item: str, rules: Rulebook) -> tuple[Effect, ...]:
    """What a potion or the like does, by its name. Nothing, if the table does not know it."""
    rows = effects_named(closest_kind(item, _by_name(rules)), rules)
    return tuple(row for row in rows if row.when is Trigger.ACTION and _is_item(row, item))


def _is_item(row: Effect, item: str) -> bool:
    """A "Sleep mask" is no Sleep spell, but a "Blue potion of healing" heals."""
    return " of " in row.name or row.name.casefold() == item.casefold()


def what_follows(effect: Effect) -> str:
    """What an effect does to whoever it takes, in a few words."""
    lasting = f" for {effect.duration}" if effect.rounds else ""
    lasting += f" while {effect.circumstance}" if effect.circumstance else ""
    harm = " ".join(filter(None, (effect.dice, effect.what, "damage")))
    if effect.dice == OWN_HIT_POINTS:
        harm = f"its full hit points in {effect.what or 'damage'}"
    bonus = f"{signed(effect.amount)} {effect.what}"
    if effect.dice and effect.what == Stat.DAMAGE:
        bonus = f"its blows do {effect.dice}"
    ward = f"takes {effect.amount}% from" if effect.amount else "immune to"
    return {
        Does.DAMAGE: harm,
        Does.HEALING: f"heals {effect.dice} hp",
        Does.CONDITION: effect.what + lasting,
        Does.DRAIN: f"drains {count(effect.amount, 'level')}",
        Does.DEATH: "death",
        Does.BONUS: bonus + lasting,
        Does.IMMUNITY: f"{ward} {effect.what}{lasting}",
        Does.LOST_ATTACK: f"one attack fewer for each {effect.amount} hp lost{lasting}",
        Does.HIT_POINTS: f"one roll of {effect.dice} gives the hit points of every hit die",
        Does.RULING: "",
    }[effect.does]


def in_words(effect: Effect, *, timed: bool = True) -> str:
    """An effect with all its numbers, and if `timed` with when it acts."""
    bonus = f" at {signed(effect.save_bonus)}" if effect.save_bonus else ""
    outcome = "for half" if effect.on_save is OnSave.HALF else "negates"
    crowd = effect.whom in (Whom.AREA, Whom.FOES, Whom.FRIENDS)
    parts = (
        effect.when if timed and effect.when is not Trigger.ALWAYS else "",
        effect.chance,
        f"{effect.uses} a day" if effect.uses else "",
        effect.reach or effect.number or (effect.whom if crowd else ""),
        f"{count(effect.attacks, 'roll')} to hit" if effect.attacks else "",
        what_follows(effect),
        f"from {count(effect.delay, 'round')} after a wound" if effect.delay else "",
        f"save against {effect.save}{bonus} {outcome}" if effect.save else "",
        f"only {effect.only}" if effect.only else "",
        f"not {effect.spares}" if effect.spares else "",
    )
    numbers = ", ".join(filter(None, parts))
    return ". ".join(filter(None, (numbers[:1].upper() + numbers[1:], effect.note.rstrip("."))))
