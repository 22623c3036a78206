"""The base of every kind of event, which stores a small payload and is worded on reading."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader
from companion.rules.core.dice import Roll
from companion.rules.core.money import Money, Xp
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing
from companion.store.core.ledger import OUTSIDE, AccountKind, Move


class Section(Enum):
    """Where an event belongs in a session summary, in the summary's order."""

    DEEDS = "What happened"
    TREASURE = "Treasure"
    SPENDING = "Spending"
    UPKEEP = "Upkeep and wages"  # too many to list: the summary gives their totals
    LEVELS = "Levels"
    DEATHS = "The fallen"
    ARRIVALS = "Comings and goings"
    RETAINERS = "Retainers"
    RESEARCH = "Research"
    HOLY_WATER = "Holy water"
    MONSTERS = "Monsters"
    ROLLS = "Rolls"  # kept in the chronicle, but too many for a summary
    BOOKS = "Bookkeeping"  # only the referee's summary lists these


@dataclass(frozen=True)
class EventContext:
    """What an event knows besides its payload: who was in it, what moved, what was rolled."""

    people: tuple[int, ...]
    moves: tuple[Move, ...]
    rolls: tuple[Roll, ...]
    rules: Rulebook
    name: Callable[[int], str]

    @property
    def who(self) -> str:
        """The first of its people. An event that has none is the party's."""
        return self.name(self.people[0]) if self.people else "The party"

    @property
    def everyone(self) -> str:
        return listing(map(self.name, self.people))

    def moved(self, owner: int, *kinds: AccountKind) -> int:
        return sum(
            n for account, n in self.moves if account.owner == owner and account.kind in kinds
        )

    def money(self, owner: int) -> Money:
        """The change in that owner's purse."""
        return self.moved(owner, AccountKind.RECOVERED, AccountKind.ORDINARY)

    def xp(self, owner: int) -> Xp:
        return self.moved(owner, AccountKind.XP)

    @property
    def paid_out(self) -> Money:
        """What left the party altogether; negative when money came in."""
        return self.moved(OUTSIDE, AccountKind.WORLD)


class Event:
    """Something that has happened, as a line of the chronicle.

    Subclass as a frozen dataclass of plain JSON values.

    `kind` is stored, so it never changes, and a field added later needs a default. A `secret` event
    is for the referee alone. One that is `announced` joins the line shown after an action. One that
    follows `by_chance` from a roll is left out of previews, as the roll itself is.
    """

    kind: ClassVar[str]
    section: ClassVar[Section]
    secret: ClassVar[bool]
    announced: ClassVar[bool]
    by_chance: ClassVar[bool]

    def __init_subclass__(
        cls,
        *,
        kind: str,
        section: Section,
        secret: bool = False,
        announced: bool = False,
        by_chance: bool = False,
    ) -> None:
        cls.kind, cls.section = kind, section
        cls.secret, cls.announced, cls.by_chance = secret, announced, by_chance

    @property
    def topic(self) -> object:
        """Of a step's events on one topic, only the last is announced. Most have none."""
        return None

    def words(self, context: EventContext) -> str:
        """One sentence in the present tense with no full stop, so that it serves previews too."""
        raise NotImplementedError


EVENT_TYPES: Hook[type[Event]] = Hook()


def event_types(reader: Reader) -> dict[str, type[Event]]:
    """Every type of event, by its stored kind."""
    return {one.kind: one for one in reader.subscribers(EVENT_TYPES)}


@dataclass(frozen=True)
class Overridden(Event, kind="overridden", section=Section.BOOKS, secret=True, announced=True):
    """The referee has allowed what a rule forbids."""

    rule: str

    def words(self, context: EventContext) -> str:
        return f"Allowed anyway: {self.rule.rstrip('.')}"
