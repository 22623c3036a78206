"""How far an order carries, and who notices it. Distances are in inches on the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from math import dist

from companion.rules.core.declarations import Number
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_most

TOPIC = "Command"
FEET_PER_INCH_GAINED = 10
FIFTHS = 5

SERGEANT_LOSS = Number(
    "sergeant_loss", TOPIC, "Inches lost again by a sergeant", 1, 0, 20, ruling=True
)
MISSES_FROM = Number("order_missed", TOPIC, "Lowest d6 that misses an order", 5, 2, 6, ruling=True)


class Rank(IntEnum):
    """A place in the chain of command. An order passes down these, never up or along."""

    LEADER = 0
    LIEUTENANT = 1
    SERGEANT = 2
    TROOPS = 3
    LARGE_GROUP = 4

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Position:
    """Where a post stands on the field."""

    id: int
    rank: Rank
    x: int
    y: int
    shaken: bool = False


@dataclass(frozen=True)
class Earshot:
    """How an order reaches a post.

    `hears` is whose voice reaches them, and `reach` how far they pass the order on.
    """

    hears: Position
    reach: Reasoned | None


def command_range(
    charisma: int, *, in_melee: bool = False, feet_above: int = 0, standard: bool = False
) -> Reasoned:
    """How far a leader's voice carries."""
    return Reasoned(charisma, "Charisma").plus(
        [
            Modifier((charisma // 2 - charisma) * in_melee, "in melee"),
            Modifier(feet_above // FEET_PER_INCH_GAINED, f"for {feet_above} ft up"),
            Modifier(int(standard), "standard"),
        ]
    )


def relayed(reach: Reasoned, by: Rank, rules: Rulebook) -> Reasoned:
    """How far an officer passes an order on. `reach` is the leader's."""
    again = Modifier(-rules[SERGEANT_LOSS] * (by is Rank.SERGEANT), "relayed again")
    return reach.plus([Modifier(-1, "relayed"), again])


def earshots(
    leader: Position, reach: Reasoned, others: Iterable[Position], rules: Rulebook
) -> dict[int, Earshot]:
    """Who hears whom. By id, for the leader and everyone whom an order can reach."""
    found, voices = {leader.id: Earshot(leader, reach)}, {leader: reach}
    for one in sorted(others, key=lambda one: one.rank):
        for voice, carries in voices.items():
            if voice.rank < one.rank and dist((voice.x, voice.y), (one.x, one.y)) <= carries.value:
                relays = one.rank <= Rank.SERGEANT and not one.shaken
                found[one.id] = Earshot(voice, relayed(reach, one.rank, rules) if relays else None)
                break
        if one.id in found and (onward := found[one.id].reach):
            voices[one] = onward
    return found


def noticing(rules: Rulebook) -> Target:
    """The roll to notice an order.

    For those in melee. A large group rolls it once for each fifth.
    """
    return at_most("d6", Reasoned(rules[MISSES_FROM] - 1, "to notice an order in melee"))
