"""The tables of armour, weights and loads, and what each class may wear and wield."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.combat.weapons import Armour, listed_in
from companion.rules.core.declarations import Choice, Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CharacterClass

GEAR = "Gear"
ANY = "any"
FEET_AN_INCH = 10  # underground, in a turn
COIN, SUNDRIES = "coin", "sundries"  # the two weights that the rules ask for by key

Inches = Annotated[int, Field(ge=0, le=999)]
Coins = Annotated[int, Field(ge=0, le=1_000_000)]


@dataclass(frozen=True, kw_only=True)
class ArmourPiece:
    """Something worn for protection, one to each part of the body.

    It weighs what the equipment of the same name does. `move` serves when load goes by armour.
    """

    key: str
    label: str
    also_called: str = ""
    worn_on: Literal["body", "arm", "head", "finger"]
    counts_as: Armour = Armour.NONE
    ac_bonus: Annotated[int, Field(ge=0, le=19)]
    move: Inches | None = None


@dataclass(frozen=True)
class LoadBand:
    """The move with a load of up to so many coins. Past the last band nobody moves."""

    label: str
    to_coins: Coins
    move: Inches


@dataclass(frozen=True, kw_only=True)
class Weight:
    """What something weighs that is not on the equipment list."""

    key: str
    label: str
    also_called: str = ""
    weight_coins: Coins


@dataclass(frozen=True)
class GearLimit:
    """What a class may use. Each column is "any", or keys of armour or weapons with commas."""

    class_key: str
    armour: str = ""
    weapons: str = ""
    weapons_barred: str = ""

    def allows_armour(self, key: str) -> bool:
        return bool({key, ANY}.intersection(listed_in(self.armour)))

    def allows_weapon(self, key: str) -> bool:
        allowed = {key, ANY}.intersection(listed_in(self.weapons))
        return bool(allowed) and key not in listed_in(self.weapons_barred)


def _check_weights(rules: Rulebook) -> None:
    for key in {COIN, SUNDRIES} - {row.key for row in rules[WEIGHTS]}:
        raise Refusal(f"{WEIGHTS.label} needs a row with the key “{key}”.")


LOAD = Choice(
    "load",
    GEAR,
    "Move goes by",
    {"weight": "The weight carried", "armour": "Armour alone", "ignored": "Nothing: ignore load"},
    help="Money stays in town, and weighs nothing.",
)
MOVE_UNIT = Choice(
    "move_unit",
    GEAR,
    "A move is shown in",
    {"inches": "Inches", "feet": "Feet a turn"},
    help="An inch is ten feet a turn. Tables and forms take inches.",
    presets={"bx": "feet"},
)
ARMOUR = Table("armour", GEAR, "Armour", ArmourPiece, ("key",))
LOADS = Table("loads", GEAR, "Load and move", LoadBand, ("to_coins",))
WEIGHTS = Table("weights", GEAR, "Weights of other things", Weight, ("key",), _check_weights)
GEAR_LIMITS = Table("gear_limits", GEAR, "Armour and weapons by class", GearLimit, ("class_key",))


def weight_of(key: str, rules: Rulebook) -> int:
    """One of the weights that the table is sure to have."""
    return next(row.weight_coins for row in rules[WEIGHTS] if row.key == key)


def limit_of(character_class: CharacterClass, rules: Rulebook) -> GearLimit:
    """A class's limits. One with no row has those of the class that it plays as."""
    rows = {row.class_key: row for row in rules[GEAR_LIMITS]}
    found = rows.get(character_class.key) or rows.get(character_class.plays_as)
    return found or GearLimit(character_class.key, ANY, ANY)


def show_move(inches: int, rules: Rulebook) -> str:
    """A move as the game in use writes it: 9″, or 90′."""
    return f"{inches * FEET_AN_INCH}′" if rules[MOVE_UNIT] == "feet" else f"{inches}″"
