"""How XP that the party earns together is divided, when it counts, and how far it can go."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from companion.rules.core.declarations import Choice
from companion.rules.core.money import XP, Xp, show_xp_amount
from companion.rules.core.words import signed
from companion.rules.party.classes import Level

TOPIC = "Money and experience"

RETAINERS_GAIN = Choice(
    "retainers_gain",
    TOPIC,
    "Of an award to the party, a retainer gains",
    {"half": "Half a share", "all": "A whole share"},
    help="A retainer with a class counts as one head in the division, either way.",
)
XP_CREDITED = Choice(
    "xp_credited",
    TOPIC,
    "XP is credited",
    {"at_once": "At once", "at_home": "On coming home"},
    presets={"by-the-book": "at_home"},
)
LEVELS_AT_ONCE = Choice(
    "levels_at_once",
    TOPIC,
    "Levels gained at once",
    {"any": "Any number", "one": "One between sessions"},
    presets={"by-the-book": "one"},
    help="With one, XP stops a point short of the second, and the rest is lost.",
)


@dataclass(frozen=True)
class XpShare:
    """One person's part of what the party has earned. Prints as its working."""

    whole: Xp
    heads: int
    percent: int
    halved: bool

    @property
    def xp(self) -> Xp:
        """Rounded up, so that three thirds of a level's XP reach the level."""
        share = Fraction(self.whole * (100 + self.percent), self.heads * 100)
        return ceil(share / 2 if self.halved else share)

    def __str__(self) -> str:
        steps = [f"{show_xp_amount(self.whole)} ÷ {self.heads}"]
        steps += [f"{signed(self.percent)}%"] if self.percent else []
        steps += ["halved for a retainer"] if self.halved else []
        return ", ".join(steps)


def ceiling_from(level: int, levels: list[Level]) -> Xp | None:
    """The most XP that stops short of a second new level, if there is such a level."""
    return (levels[level + 1].xp - 1) * XP if level + 1 < len(levels) else None


def middle_of(level: int, levels: list[Level]) -> Xp:
    """The XP halfway through a level that is not the last."""
    return (levels[level - 1].xp + levels[level].xp) * XP // 2
