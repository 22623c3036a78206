"""What a ritual does to land, altar, font, water and containers."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction

from companion.rules.core.declarations import Choice, Number
from companion.rules.core.dice import Pool, chance, total_of
from companion.rules.core.money import GP, Price
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing

TOPIC = "Holy water"
DICE, TWO_DICE = "2d6", Pool(2, 6)
MOST_VIALS = 1_000

SANCTIFIES = Number("ritual_sanctifies", TOPIC, "A ritual sanctifies on", 9, least=3, most=40)
CURSE = Choice(
    "ritual_curse",
    TOPIC,
    "A ritual curses on",
    {"total": "A total of 2 or less", "natural": "Two ones, whatever the bonus"},
    help="By the total, a cleric who makes only one roll a day is safe from curses.",
)
BONUS = Number("ritual_bonus", TOPIC, "Bonus per level to the day's first ritual", 2, most=10)
BASIN = Number("basin_vials", TOPIC, "Vials in a portable basin", 8, 1, MOST_VIALS, ruling=True)
BUILT_IN = Number("font_vials", TOPIC, "Vials in a built-in font", 40, 1, MOST_VIALS, ruling=True)
ALTAR = Number(
    "altar_containers",
    TOPIC,
    "Containers that fit on an altar",
    8,
    most=MOST_VIALS,
    help="For new shrines. An altar with a built-in font has room for none.",
    ruling=True,
)
VIAL_PRICE = Price("vial_price", TOPIC, "A temple's price for a vial", 25 * GP)


class Nature(StrEnum):
    """Whether something is holy, plain or cursed."""

    HOLY = "holy"
    PLAIN = "plain"
    CURSED = "cursed"


class Rite(StrEnum):
    """What a ritual is said over."""

    LAND = "land"
    ALTAR = "altar"
    FONT = "font"
    WATER = "water"
    CONTAINERS = "containers"


PARTS = (Rite.LAND, Rite.ALTAR, Rite.FONT)

Parts = Mapping[Rite, Nature]  # a part whose ritual was never performed is absent
Chances = dict[Nature, Fraction]


def usual_sizes(built_in: bool, rules: Rulebook) -> tuple[int, int]:
    """A shrine's sizes, when none are given. Vials in the font, and containers on the altar."""
    return (rules[BUILT_IN], 0) if built_in else (rules[BASIN], rules[ALTAR])


def lacking(parts: Iterable[Rite], rite: Rite = Rite.WATER) -> list[Rite]:
    """The rituals that should have come before this one, and have not."""
    before = {Rite.WATER: PARTS, Rite.CONTAINERS: PARTS[:2]}.get(rite)
    return [part for part in before or PARTS[: PARTS.index(rite)] if part not in parts]


def out_of_order(parts: Iterable[Rite], rite: Rite) -> str:
    """Why this ritual cannot come yet, if it cannot."""
    missing = lacking(parts, rite)
    return f"The {listing(missing)} must be sanctified before the {rite}." if missing else ""


def modifiers(
    level: int, first_today: bool, luck: Sequence[Modifier], rules: Rulebook
) -> tuple[Modifier, ...]:
    """What is added to a ritual's roll."""
    bonus = Modifier(rules[BONUS] * level * first_today, f"for level {level}")
    return tuple(modifier for modifier in (bonus, *luck) if modifier.amount)


def result_of(natural: int, added: int, rules: Rulebook) -> Nature:
    """What a roll makes of the thing prayed over."""
    if (natural if rules[CURSE] == "natural" else natural + added) <= 2:
        return Nature.CURSED
    return Nature.HOLY if natural + added >= rules[SANCTIFIES] else Nature.PLAIN


def ritual_chances(added: Iterable[Modifier], rules: Rulebook) -> Chances:
    """The chance of each result."""
    total = total_of(added)

    def of(nature: Nature) -> Fraction:
        return chance(TWO_DICE, lambda natural: result_of(natural, total, rules) is nature)

    return {nature: of(nature) for nature in Nature}


def repeated(was: Nature | None, result: Nature) -> Nature:
    """A part's nature after another ritual.

    A failure changes nothing, and no ritual undoes a curse.
    """
    return was if was is Nature.CURSED or (was and result is Nature.PLAIN) else result


def water_from(parts: Parts, result: Nature) -> Nature:
    """The nature of a batch, given the shrine's parts and its own roll."""
    if Nature.CURSED in (result, *parts.values()):
        return Nature.CURSED
    hallowed = not lacking(parts) and Nature.HOLY in parts.values()
    return result if hallowed else Nature.PLAIN


def water_in(container: Nature, water: Nature, *, fresh: bool) -> Nature:
    """The nature of water in a container.

    A vial is `fresh` until the first sunset or sunrise after it was filled.
    """
    if Nature.CURSED in (container, water):
        return Nature.CURSED
    return water if fresh or container is Nature.HOLY else Nature.PLAIN
