"""What each weapon gains, and knowing a weapon by an item's name."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.refusal import Refusal
from companion.rules.combat.settings import COMBAT
from companion.rules.core.declarations import Table
from companion.rules.core.dice_notation import WrittenDice
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted, signed

PLAIN = "other"
SHORT_SWORD = "short_sword"
PLUS = re.compile(r"(?<![\w-])[-−]\d(?!\w)|\+ ?\d(?!\w)")


class Gain(StrEnum):
    """Something special that a weapon does."""

    MISSILE = "missile"
    THROWN = "thrown"
    LONG_THROW = "long throw"
    LONG_SHOT = "long shot"
    CHEAP_SHOT = "cheap shot"
    RELOADS = "reloads"
    TWO_HANDS = "two hands"
    HEAVY = "heavy"
    AGAINST_PLATE = "against plate"
    HOLDS_AT_BAY = "holds at bay"
    SECOND_RANK = "second rank"
    UNWIELDY = "unwieldy"
    CONCEALED = "concealed"
    GRAPPLES = "grapples"
    BREAKS_SHIELDS = "breaks shields"
    IGNORES_SHIELDS = "ignores shields"
    DISARMS = "disarms"
    QUICK_DRAW = "quick draw"
    RIPOSTES = "ripostes"
    FREE_PARRY = "free parry"
    CHARGES = "charges"
    SLOW = "slow"
    THIEFS_BLADE = "thief's blade"


class Armour(StrEnum):
    """A kind of body armour."""

    NONE = "no armour"
    LEATHER = "leather"
    CHAIN = "chain"
    PLATE = "plate"


def listed_in(text: str) -> list[str]:
    """The parts of a cell that is a list with commas, in small letters."""
    return [part for written in text.lower().split(",") if (part := written.strip())]


def _known_gains(text: str) -> str:
    if unknown := [part for part in listed_in(text) if part not in set(Gain)]:
        raise Refusal(f"{quoted(unknown[0])} is not a gain. Choose from {listing(Gain, 'or')}.")
    return text


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A row of the weapons table.

    `also_called` and `gains` are lists with commas. `weight` is in coins. `ranges_ft` is short,
    medium and long, as 50/100/150.
    """

    key: str
    label: str
    also_called: str = ""
    damage: WrittenDice = "1d6"
    speed: Annotated[int, Field(ge=0, le=50)]
    length_ft: Annotated[int, Field(ge=0, le=100)]
    weight: Annotated[int, Field(ge=0, le=10_000)]
    gains: Annotated[str, AfterValidator(_known_gains)] = ""
    ranges_ft: str = ""

    @cached_property
    def all_gains(self) -> tuple[Gain, ...]:
        return tuple(map(Gain, listed_in(self.gains)))

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        return tuple("".join(_words(name)) for name in (self.label, *listed_in(self.also_called)))

    def has(self, gain: Gain) -> bool:
        return gain in self.all_gains


def _check_weapons(rules: Rulebook) -> None:
    for key in {PLAIN, SHORT_SWORD} - {weapon.key for weapon in rules[WEAPONS]}:
        raise Refusal(f"Weapons needs a row with the key “{key}”.")


WEAPONS = Table("weapons", COMBAT, "Weapons", Weapon, ("key",), _check_weapons, ruling=True)
NO_WEAPON = Weapon(key="", label="No weapon", speed=0, length_ft=0, weight=0)


def in_play(gain: Gain, rules: Rulebook) -> bool:
    """Whether any weapon has a gain. A game where none does has no rule about it."""
    return any(weapon.has(gain) for weapon in rules[WEAPONS])


@dataclass(frozen=True)
class Arm:
    """A weapon in someone's hand. `plus` is its enchantment."""

    weapon: Weapon = NO_WEAPON
    plus: int = 0
    silver: bool = False

    def __str__(self) -> str:
        label = f"Silver {self.weapon.label.lower()}" if self.silver else self.weapon.label
        return label + (f" {signed(self.plus)}" if self.plus else "")


# A name that holds one of these is of something that only belongs with a weapon or armour.
_NOT_WORN = {
    *("arrow", "bolt", "quarrel", "stone", "bullet", "string", "case", "quiver", "scabbard"),
    *("sheath", "lock", "spike", "scroll", "potion", "barding", "broken", "statue", "tool"),
}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def runs_in(name: str) -> set[str]:
    """Every run of up to three words, closed up and in the singular too, of the thing itself.

    In "Bow and 20 arrows" or "Sword of the Stone", the thing is what comes first.
    """
    thing = re.split(r"\s(?:of|with|and|in|&)\s|\(", name.lower())[0]
    words = _words(thing)
    runs = {"".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
    runs |= {run.removesuffix("s") for run in runs}
    return set() if runs & _NOT_WORN else runs


def arm_named(name: str, rules: Rulebook) -> Arm | None:
    """The weapon that an item's name means.

    The longest spelling wins, so that a two-handed sword is no mere sword.
    """
    runs = runs_in(name) | runs_in(" ".join(reversed(name.split(","))))
    found = [(len(s), weapon) for weapon in rules[WEAPONS] for s in weapon.spellings if s in runs]
    if not found:
        return None
    return Arm(max(found, key=lambda match: match[0])[1], plus_in(name), is_silver(name))


def is_silver(name: str) -> bool:
    """Whether an item's name says that it is of silver."""
    return not {"silver", "silvered"}.isdisjoint(_words(name))


def plus_in(name: str) -> int:
    """The magic plus, or minus, that an item's name gives."""
    plus = PLUS.search(name)
    return int(plus[0].replace("−", "-").replace(" ", "")) if plus else 0


def armour_for(armour_class: int) -> tuple[Armour, bool]:
    """The armour that an armour class implies.

    What that class means when no gear says otherwise, and whether it takes a shield.
    """
    steps = min(max(9 - armour_class, 0), 7)
    return list(Armour)[steps // 2], bool(steps % 2)
