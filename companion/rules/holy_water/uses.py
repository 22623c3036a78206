"""What a vial of holy water can do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from companion.rules.combat.effect_table import closest_kind, effects_named
from companion.rules.combat.effects import Effect
from companion.rules.combat.resolving import TURN_UNDEAD
from companion.rules.core.declarations import Number, Table
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_least
from companion.rules.holy_water.rituals import DICE, TOPIC

HOLY_WATER = "Holy water"  # the effect of a vial that is thrown


class Use(StrEnum):
    """What a vial is used for."""

    REPEL = "repel"
    HEAL = "heal"
    HEAL_UNHOLY = "heal_unholy"  # a wound from a demon or the undead
    PROTECT = "protect"
    BLESS = "bless"

    @property
    def heals(self) -> bool:
        return self in (Use.HEAL, Use.HEAL_UNHOLY)


@dataclass(frozen=True)
class Repelled:
    """The roll that drives back one kind of undead."""

    undead: str
    needed: Annotated[int, Field(ge=2, le=12)]


REPELS = Table(
    "vial_turning",
    TOPIC,
    "Undead that a vial repels",
    Repelled,
    ("undead",),
    help="The 2d6 needed. Undead that are not listed ignore a vial.",
    ruling=True,
)
HEALS = Number("vial_heals", TOPIC, "A vial heals on", 9, 2, 12)
WARDS = Number("vial_wards", TOPIC, "A vial protects or blesses on", 9, 2, 12, ruling=True)


def target_for(use: Use, undead: str, luck: Sequence[Modifier], rules: Rulebook) -> Target:
    """The roll that a use needs.

    If the water is holy. Repelling is turning, and so the only use that `luck` sways.
    """
    if use is not Use.REPEL:
        return at_least(DICE, Reasoned(rules[HEALS if use.heals else WARDS], "for a vial"))
    for row in rules[REPELS]:
        if row.undead.casefold() == undead.casefold():
            return at_least(DICE, Reasoned(row.needed, "for a cleric of level 0"), luck)
    return Target(DICE, Reasoned(0, ""), settled=False, because="Too strong for a vial")


def repelling_effect(undead: str, rules: Rulebook) -> Effect | None:
    """What holding up true holy water does to undead of that name, if anything."""
    needed = {row.undead: row.needed for row in rules[REPELS]}
    kind, rows = closest_kind(undead, needed), effects_named(TURN_UNDEAD, rules)
    return replace(rows[0], chance=f"{needed[kind]}+ on {DICE}") if kind and rows else None


def unholy_healing(natural: int) -> str:
    """The dice healed of a wound from a demon or the undead."""
    return "2d6" if natural == 12 else "1d6"
