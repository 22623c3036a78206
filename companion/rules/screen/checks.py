"""The small rolls of an expedition: chances in six, ability checks and reactions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from companion.rules.core.declarations import Number, Switch, Table
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_most
from companion.rules.party.classes import ABILITIES, HUMAN, Race
from companion.rules.retainers.bands import band
from companion.rules.retainers.hiring import REACTION

TOPIC = "Exploring"
HEAR_NOISE, FOE_SURPRISED, FORCE_DOOR = "hear_noise", "foe_surprised", "force_door"
UNCERTAIN, FRIENDLY = 6, 9  # the least 2d6 for those reactions

Sixths = Annotated[int, Field(ge=0, le=6)]


@dataclass(frozen=True, kw_only=True)
class InSix:
    """A chance in six.

    A race's own chance replaces the `usual`. The result of a `secret` one is the referee's.
    """

    key: str
    label: str
    usual: Sixths
    demihuman: Sixths | None = None
    small: Sixths | None = None
    keen_eyed: Sixths | None = None
    success: str = "yes"
    failure: str = "no"
    secret: bool = False
    race: str = ""
    of_that_race: Sixths | None = None

    def target(self, race: Race | None, modifiers: Iterable[Modifier] = ()) -> Target:
        number = Reasoned(self.usual, "in six")
        if race:
            own = (
                (race.key != HUMAN, self.demihuman),
                (race.small, self.small),
                (race.keen_eyed, self.keen_eyed),
                (race.key == self.race, self.of_that_race),
            )
            for applies, sixths in own:
                if applies and sixths is not None:
                    number = Reasoned(sixths, f"in six, as {race.label.lower()}")
        return at_most("d6", number, modifiers)


IN_SIX = Table("in_six", TOPIC, "Chances in six", InSix, ("key",))
DROPS = Number(
    "surprised_drop",
    TOPIC,
    "Per cent of the surprised who drop things",
    25,
    most=100,
    presets={"bx": 0},
)
RESTOCK_DAYS = Number(
    "restock_days",
    TOPIC,
    "Days before a cleared room is restocked",
    7,
    most=3_660,
    ruling=True,
    help="It then waits in Due. What moves in is rolled on the table “Restocking”.",
)
DEADLY_FALLS = Switch(
    "deadly_falls", TOPIC, "A high fall is a save or death", True, presets={"bx": False}
)


def reaction(total: int, rules: Rulebook) -> str:
    """How a monster takes a meeting, for the total of 2d6."""
    usual = "positive" if total >= FRIENDLY else "uncertain" if total >= UNCERTAIN else "negative"
    return band(REACTION, total, rules).monster or usual


def ability_check(key: str, score: int, modifiers: Iterable[Modifier] = ()) -> Target:
    """A d20 at or under a score."""
    return at_most("d20", Reasoned(score, ABILITIES[key]), modifiers)
