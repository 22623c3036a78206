"""What a thief can do besides the table of skills, and what gear does to those."""

from fractions import Fraction

from companion.rules.combat.weapons import Armour
from companion.rules.core.declarations import Choice, Number, Switch
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook

TOPIC = "The thief"

MAPS_FROM = Number(
    "maps_from", TOPIC, "Level from which a thief reads maps", 3, 1, 100, presets={"bx": 4}
)
MAPS = Number("maps", TOPIC, "Per cent chance to read an obscured map", 80, most=100)
SURE_SCROLLS = Number("sure_scrolls", TOPIC, "Level at which a thief masters scrolls", 10, 1, 100)
THIEF_SCROLLS = Choice(
    "thief_scrolls",
    TOPIC,
    "A thief casts from a scroll",
    {"save": "On a save, until they are mastered", "chance": "Once they are mastered, by chance"},
    presets={"bx": "chance"},
)
SCROLL_CHANCE = Number("scroll_chance", TOPIC, "Per cent chance, where it is one", 90, most=100)
SECOND_CHANCE = Switch(
    "second_chance", TOPIC, "Skills are a second chance", default=True, presets={"bx": False}
)
IN_CHAIN = Number("skills_in_chain", TOPIC, "Points off skills in chain", 20, most=100, ruling=True)
IN_PLATE = Number("skills_in_plate", TOPIC, "Points off skills in plate", 40, most=100, ruling=True)


def armour_penalty(armour: Armour, rules: Rulebook) -> Modifier:
    """What armour takes from a thief's skills."""
    points = {Armour.CHAIN: rules[IN_CHAIN], Armour.PLATE: rules[IN_PLATE]}.get(armour, 0)
    return Modifier(-points, f"in {armour}")


def with_second_chance(first: Fraction, second: Fraction) -> Fraction:
    """The chance that either of two tries succeeds."""
    return first + (1 - first) * second
