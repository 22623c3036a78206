"""Settling a lair beforehand, and changing it afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.links import keep_links
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.lairs import sorties_of
from companion.refusal import Refusal
from companion.rules.core.dice import Roll
from companion.rules.core.words import tidy_name, tidy_note
from companion.rules.monsters.lairs import roll_leaders, sizing
from companion.rules.monsters.stat_block import (
    MOST_APPEARING,
    StatBlock,
    checked_block,
    from_json,
    to_json,
)
from companion.store.monsters import Lair

# Rolls the hoard of so many of a monster on the random tables: its text, and the dice thrown.
ROLL_HOARD: Hook[Callable[[Tx, StatBlock, int], tuple[str, Sequence[Roll]]]] = Hook()


class LairDetails(TypedDict, total=False):
    """The parts of a lair that can be edited."""

    name: str
    leaders: str
    hoard: str
    hoard_taken: bool
    known: bool
    notes: str


@dataclass(frozen=True)
class LairSettled(
    Event,
    kind="lair_settled",
    section=Section.BOOKS,
    secret=True,
    announced=True,
    by_chance=True,
):
    lair: str
    monster: str
    number: int

    def words(self, context: EventContext) -> str:
        return f"{self.lair} is home to {self.monster} × {self.number:,}"


@dataclass(frozen=True)
class HoardRolled(Event, kind="lair_hoard_rolled", section=Section.BOOKS, secret=True):
    lair: str

    def words(self, context: EventContext) -> str:
        return f"The hoard of {self.lair} is rolled"


@dataclass(frozen=True)
class LairGrew(Event, kind="lair_grew", section=Section.MONSTERS, secret=True):
    lair: str
    more: int
    strength: int

    def words(self, context: EventContext) -> str:
        return f"{self.lair} gains {self.more:,}, and has {self.strength:,}"


@dataclass
class _DiceLog:
    """Throws dice, and keeps the rolls for the event."""

    tx: Tx
    rolls: list[Roll] = field(default_factory=list)

    def throw(self, dice: str, typed: int | None = None) -> int:
        roll = self.tx.roll(dice, typed=typed)
        if roll.faces or typed is not None:
            self.rolls.append(roll)
        return roll.total


def settle_lair(
    tx: Tx,
    block: StatBlock,
    name: str = "",
    appearing: str = "",
    setting: str = "",
    *,
    last_digits: bool = False,
    typed: int | None = None,
) -> int:
    """Make a lair, and return its id.

    Rolls its number, leaders and hoard. `appearing` replaces the monster's own.
    """
    block, dice_log = checked_block(block), _DiceLog(tx)
    name = tidy_name(name or f"{block.name} lair", "A lair")
    method = sizing(appearing or block.appearing, tx.rules)
    first = dice_log.throw(method.dice, typed)
    last = dice_log.throw(method.last_digits) if last_digits and method.unit else 0
    number = method.number(first, last)
    lair = Lair(name=name, block=to_json(block), settled=number, strength=number)
    lair.leaders = "\n".join(roll_leaders(block.name, number, setting, tx.rules, dice_log.throw))
    tx.log(LairSettled(name, block.name, number), rolls=dice_log.rolls)
    roll_lair_hoard(tx, tx.add(lair).id)
    tx.say(f"{name} is settled", secret=True)
    return lair.id


def roll_lair_hoard(tx: Tx, lair_id: int) -> None:
    """Roll a lair's hoard anew."""
    lair, (roll_hoard,) = tx.get(Lair, lair_id), tx.subscribers(ROLL_HOARD)
    lair.hoard, rolls = roll_hoard(tx, from_json(lair.block), lair.strength)
    lair.hoard_taken = False
    tx.log(HoardRolled(lair.name), rolls=rolls)


def describe_lair(tx: Tx, lair_id: int, **details: Unpack[LairDetails]) -> None:
    """Edit a lair."""
    lair = tx.get(Lair, lair_id)
    was, lair.name = lair.name, tidy_name(details.get("name", lair.name), "A lair")
    keep_links(tx, was, lair.name)
    lair.leaders = tidy_note(details.get("leaders", lair.leaders))
    lair.hoard = tidy_note(details.get("hoard", lair.hoard))
    lair.notes = tidy_note(details.get("notes", lair.notes))
    lair.hoard_taken = details.get("hoard_taken", lair.hoard_taken)
    lair.known = details.get("known", lair.known)
    tx.say(f"{lair.name} is changed", secret=True)


def reinforce(tx: Tx, lair_id: int, more: int) -> None:
    """Add to a lair's number."""
    lair = tx.get(Lair, lair_id)
    if not 1 <= more <= MOST_APPEARING - lair.strength:
        raise Refusal(f"A lair gains 1 or more, and holds up to {MOST_APPEARING:,}.")
    lair.strength += more
    lair.settled = max(lair.settled, lair.strength)
    tx.log(LairGrew(lair.name, more, lair.strength))


def delete_lair(tx: Tx, lair_id: int) -> None:
    """Remove a lair, with those who are out."""
    lair = tx.get(Lair, lair_id)
    tx.say(f"{lair.name} is deleted", secret=True)
    for row in (*sorties_of(tx, lair_id), lair):
        tx.delete(row)
