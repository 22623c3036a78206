"""Class outlets: pay, then save, or something unintended happens."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from companion.refusal import Refusal
from companion.rules.core.declarations import Number, Switch, Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target
from companion.rules.core.words import quoted
from companion.rules.treasury.experience import OUTLETS, Outlet

OUTLET_SAVES = Switch(
    "outlet_saves",
    "Spending",
    "Class outlets call for a save",
    default=True,
    presets={"by-the-book": False},
    help="A failed save brings a mishap.",
)
OFF_CLASS = Number(
    "off_class_penalty",
    "Spending",
    "Save penalty for another class's outlet",
    2,
    0,
    20,
    ruling=True,
)


@dataclass(frozen=True)
class Mishap:
    """What may come of a failed save.

    The players hear `what` happens. Any `secret` is for the referee alone.
    """

    outlet: str
    what: str
    secret: str = ""


def _check_mishaps(rules: Rulebook) -> None:
    keys = {outlet.key for outlet in rules[OUTLETS]}
    for number, mishap in enumerate(rules[MISHAPS], 1):
        if mishap.outlet not in keys:
            raise Refusal(f"Mishaps, row {number}: there is no outlet {quoted(mishap.outlet)}.")


MISHAPS = Table(
    "mishaps",
    "Spending",
    "Mishaps",
    Mishap,
    check=_check_mishaps,
    help="A failed save rolls one die with a side for each of that outlet's rows.",
    ruling=True,
    belongs_to=OUTLETS,
)


@dataclass(frozen=True)
class OutletSave:
    """The save that an outlet calls for."""

    against: str
    target: Target

    @property
    def chance(self) -> Fraction:
        return self.target.chance

    @property
    def words(self) -> str:
        return f"Save against {self.against}, {self.target.needed} or more"

    @property
    def reasons(self) -> str:
        return self.target.reasons


def is_at_home(outlet: Outlet, callings: Collection[str]) -> bool:
    """Whether an outlet is one of someone's own class.

    `callings` are the keys of someone's classes, and of the classes that those play as.
    """
    home = outlet.classes.lower().replace(",", " ").split()
    return not home or any(calling.lower() in home for calling in callings)


def mishaps_of(outlet: str, rules: Rulebook) -> list[Mishap]:
    """An outlet's mishaps."""
    return [mishap for mishap in rules[MISHAPS] if mishap.outlet == outlet]
