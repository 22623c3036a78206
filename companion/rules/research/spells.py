"""The spell lists: each spell's figures, as a referee would write them."""

import re
from dataclasses import dataclass

from companion.rules.core.declarations import Choice, Switch, Table
from companion.rules.party.prowess import SaveKey
from companion.rules.research.steps import TOPIC, SpellLevel, Tradition


@dataclass(frozen=True)
class ListedSpell:
    """A spell of the game's own lists.

    `reverse` names its reversed form, if it has one. `rulings` names the columns that are ours,
    where the books give no figure.
    """

    tradition: Tradition
    level: SpellLevel
    name: str
    range: str = ""
    duration: str = ""
    area: str = ""
    affects: str = ""
    save: SaveKey | None = None
    on_save: str = ""
    damage: str = ""
    healing: str = ""
    reverse: str = ""
    effect: str = ""
    rulings: str = ""


SPELLS = Table(
    "spells",
    TOPIC,
    "Spell lists",
    ListedSpell,
    ("tradition", "name"),
    help="A figure that grows with the caster is written as “6 turns + 1/level” or “1d6/level”.",
    grows=True,
)
CLERICS_PREPARE = Choice(
    "clerics_prepare",
    TOPIC,
    "Clerics prepare",
    {"listed": "Any listed spell as well", "owned": "Only the spells that they own"},
)
COPYING = Switch(
    "spells_copied",
    TOPIC,
    "Spells may be copied from books and scrolls",
    presets={"by-the-book": True},
    help="Otherwise research is the only way to own one.",
)

_GROWING = re.compile(
    r"(?:(?P<start>\d{1,6}(?P<die>d\d+)?)(?P<start_unit>[^\d+/]*?) ?\+ ?)?"
    r"(?P<step>\d{1,6})(?P<unit>d\d+|[^\d+/]*?) ?/ ?level"
)


def at_level(figure: str, caster_level: int) -> str:
    """A figure as it is for one caster. At level 5, “6 turns + 1/level” is “11 turns”.

    Any that does not grow, or that adds one unit to another, is left as it is written.
    """
    found = _GROWING.fullmatch(figure)
    if not found:
        return figure
    units = {
        unit.strip().removesuffix("s") for unit in (found["start_unit"], found["unit"]) if unit
    }
    if len(units) > 1:
        return figure
    unit, grown = found["start_unit"] or found["unit"], int(found["step"]) * caster_level
    if found["die"]:
        return f"{found['start']} + {grown:,}{unit}"
    total = int(found["start"] or 0) + grown
    if total > 1 and unit.strip() in ("round", "turn", "hour", "day"):
        unit += "s"
    return f"{total:,}{unit}"
