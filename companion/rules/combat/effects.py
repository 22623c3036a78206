"""An effect: when it acts, on whom, with which save, and what follows.

A trait, a spell, a turning, a potion and a vial are all made of these. They are plain data.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.combat.weapons import listed_in
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Reasoned
from companion.rules.core.targets import Target, at_least, at_most
from companion.rules.core.words import listing, quoted
from companion.rules.party.hit_dice import HitDice, read_hit_dice
from companion.rules.party.prowess import SaveKey

OWN_HIT_POINTS = "hit points"  # in place of dice: a dragon's breath
ROUNDS = {"round": 1, "turn": 10, "hour": 60, "day": 1_440}


class Trigger(StrEnum):
    """When an effect acts. A spell or an item is used instead of attacking."""

    HIT = "on a hit"
    ACTION = "instead of attacking"
    SIGHT = "on sight"
    ROUND = "each round"
    STRUCK = "when struck"
    ALWAYS = "always"
    MET = "when met"
    KILL = "on a kill"


class Whom(StrEnum):
    """Whom an effect reaches. One foe is the victim of a hit, or whoever struck."""

    FOE = "one foe"
    AREA = "foes in an area"
    FOES = "all foes"
    SELF = "itself"
    FRIEND = "one friend"
    FRIENDS = "all friends"

    @property
    def hostile(self) -> bool:
        return self in (Whom.FOE, Whom.AREA, Whom.FOES)


class Does(StrEnum):
    """What follows from an effect."""

    DAMAGE = "damage"
    HEALING = "healing"
    CONDITION = "condition"
    DRAIN = "drain"
    DEATH = "death"
    BONUS = "bonus"
    IMMUNITY = "immunity"
    LOST_ATTACK = "lost attack"  # for each `amount` of hit points lost: a hydra's heads
    HIT_POINTS = "hit points a die"  # one roll for all of them: a dragon's age
    RULING = "ruling"  # what the parts cannot say: the note is shown at its moment


class OnSave(StrEnum):
    """What a successful save does."""

    NEGATES = "negates"
    HALF = "half"


class Creature(StrEnum):
    """A kind of creature that an effect may single out or spare."""

    PEOPLE = "people"
    ELVES = "elves"
    UNDEAD = "undead"
    UNHOLY = "the unholy"  # the undead, and demons
    ORDINARY = "ordinary folk"  # people of no more than 1+1 hit dice
    GIANTS = "ogres and giants"


class Stat(StrEnum):
    """What a bonus adds to."""

    TO_HIT = "to hit"
    DAMAGE = "to damage"  # with dice, those stand in place of its attacks' own
    TO_BE_HIT = "to be hit"
    SAVES = "to saves"
    SPELL_SAVES = "to saves against spells"
    MORALE = "to morale"


class Ward(StrEnum):
    """What an immunity may be to, besides an element such as fire or a condition."""

    UNSILVERED = "weapons neither silver nor magic"
    UNENCHANTED = "weapons that are not magic"
    WEAPONS = "weapons"
    SPELLS = "spells"


HELPLESS = ("asleep", "paralysed", "held", "petrified")  # cannot act, and are hit without a roll
WITHDRAWN = ("charmed", "turned", "fleeing")  # do not fight, but can still defend themselves
HIDDEN = "hidden"
CONDITIONS = (*HELPLESS, *WITHDRAWN, HIDDEN)
BURNS = ("fire", "acid")  # what stops the fallen from mending


class Quota(NamedTuple):
    """How many an effect takes of those with up to `most` hit dice.

    With no `dice` it takes all. `of_hit_dice` counts their hit dice, and not their heads.
    With `at_least_one`, the weakest is taken however low the dice.
    """

    dice: str = ""
    most: HitDice | None = None
    under: bool = False
    of_hit_dice: bool = False
    at_least_one: bool = False

    def covers(self, hit_dice: HitDice) -> bool:
        if self.most is None:
            return True
        theirs, most = (hit_dice.dice, hit_dice.plus), (self.most.dice, self.most.plus)
        return theirs < most if self.under else theirs <= most


@dataclass(frozen=True, kw_only=True)
class Effect:
    """One thing that a trait, a spell or an item does in a fight.

    A row for a `monster` stands, for it alone, in place of the general rows of that `name`.

    `what` is the element of damage, the name of a condition, the `Stat` of a bonus, or what an
    immunity is to. `amount` is a bonus, the levels drained, the percent of damage that an immunity
    lets through, or the hit points at which one who mends each round gets up again.

    `number` limits how many are taken, the weakest first: "2d8 up to 1+1; 1 up to 4+1". `attacks`
    is how many rolls to hit it makes, if it needs any. `delay` is the rounds from the first wound
    to the first mending. `lone_bonus` adds to the save of a single target.

    A `duration` such as "while in sunlight" names the condition under which a standing effect acts.
    """

    name: str
    monster: str = ""
    when: Trigger = Trigger.ACTION
    whom: Whom = Whom.FOE
    does: Does = Does.RULING
    what: str = ""
    dice: str = ""
    amount: Annotated[int, Field(ge=-100, le=100)] = 0
    save: SaveKey | None = None
    save_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    lone_bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    on_save: OnSave = OnSave.NEGATES
    duration: str = ""
    chance: str = ""
    uses: Annotated[int, Field(ge=0, le=100)] = 0  # a day; 0 for no limit
    attacks: Annotated[int, Field(ge=0, le=20)] = 0
    delay: Annotated[int, Field(ge=0, le=100)] = 0
    number: str = ""
    only: str = ""
    spares: str = ""
    reach: str = ""
    note: str = ""

    def __post_init__(self) -> None:
        self._check_what_follows()
        self._check_limits()

    def _check_what_follows(self) -> None:
        if self.does in (Does.DAMAGE, Does.HEALING, Does.HIT_POINTS) and not self.dice:
            raise Refusal(f"Give the dice of {self.does}.")
        if self.dice and self.dice != OWN_HIT_POINTS:
            read_dice(self.dice.removesuffix("/level"))
        if self.does in (Does.CONDITION, Does.IMMUNITY) and not self.what:
            raise Refusal(f"Name the {self.does}.")
        if self.does is Does.BONUS and self.what not in set(Stat):
            raise Refusal(f"A bonus is {listing(Stat, 'or')}.")
        if self.does is Does.DRAIN and not 1 <= self.amount <= 10:
            raise Refusal("A drain takes from 1 to 10 levels.")
        if self.does is Does.IMMUNITY and self.amount < 0:
            raise Refusal("An immunity lets through from 0 to 100 percent.")
        if self.when is Trigger.ALWAYS and self.does not in _STANDING:
            raise Refusal("Only a bonus, an immunity, a lost attack or a ruling can act always.")
        self._check_what_is_built_in()

    def _check_what_is_built_in(self) -> None:
        """What changes a monster's own numbers has one moment, and plain dice."""
        if self.does is Does.LOST_ATTACK and (self.when is not Trigger.ALWAYS or self.amount < 1):
            raise Refusal("A lost attack acts always. Its amount is the hit points for each.")
        if self.does is Does.HIT_POINTS and self.when is not Trigger.MET:
            raise Refusal("Hit points a die are rolled when it is met.")
        if self.dice and self.does in (Does.HIT_POINTS, Does.BONUS):
            read_dice(self.dice)

    def _check_limits(self) -> None:
        for kind in set(listed_in(f"{self.only},{self.spares}")) - set(Creature):
            raise Refusal(f"{quoted(kind)} is no kind of creature. Try {listing(Creature, 'or')}.")
        if self.number and not read_quotas(self.number):
            raise Refusal(f"{quoted(self.number)} is no number. Try 1d4, or 2d8 up to 1+1.")
        if self.duration[:1].isdigit() and not rounds_in(self.duration):
            raise Refusal(f"{quoted(self.duration)} is no duration. Try 3 rounds, or 2d4 turns.")
        read_chance(self.chance)

    @property
    def odds(self) -> Target | None:
        """The roll that it must make to act at all."""
        return read_chance(self.chance)

    @property
    def quotas(self) -> tuple[Quota, ...]:
        return read_quotas(self.number)

    @property
    def rounds(self) -> str:
        """The dice of its duration in rounds. Empty if it outlasts any fight."""
        return rounds_in(self.duration)

    @property
    def circumstance(self) -> str:
        """The condition that someone must have for it to act, if it needs one."""
        word, _, rest = self.duration.lower().partition(" ")
        return rest if word == "while" and self.when is Trigger.ALWAYS else ""

    def fits(self, kinds: frozenset[Creature]) -> bool:
        """Whether it can touch a creature of those kinds."""
        return kinds.issuperset(listed_in(self.only)) and kinds.isdisjoint(listed_in(self.spares))


_STANDING = (Does.BONUS, Does.IMMUNITY, Does.LOST_ATTACK, Does.RULING)
_DICE = r"\d{1,3}(?:d\d{1,3})?"
_QUOTA = re.compile(
    rf"(?:else |or )?(all|{_DICE})\b( hit dice)?"
    r"(?:.*?\b(up to|under|of) (\d{1,3}(?:[+-]\d{1,2})?))?"
)
_DURATION = re.compile(rf"({_DICE}(?: ?\+ ?\d{{1,3}})?) ({'|'.join(ROUNDS)})s?")


def read_chance(text: str) -> Target | None:
    """Read a chance. 7+ on 2d6, 1-4 on 1d6 or 50%. None for a certainty."""
    if not text:
        return None
    if found := re.fullmatch(r"(\d{1,3}) ?%", text):
        return at_most("d100", Reasoned(int(found[1]), "percent"))
    if found := re.fullmatch(r"(?:(\d{1,3})\+|1[-–](\d{1,3})) on (\d{0,2}d\d{1,3})", text):
        read_dice(found[3])
        reach = at_least if found[1] else at_most
        return reach(found[3], Reasoned(int(found[1] or found[2]), "to act"))
    raise Refusal(f"{quoted(text)} is no chance. Try 7+ on 2d6, 1-4 on 1d6 or 50%.")


def read_quotas(text: str) -> tuple[Quota, ...]:
    """The quotas in words such as a spell list's. None, unless every part is one."""
    quotas = []
    for part in text.lower().split(";"):
        found = _QUOTA.match(part.strip())
        if not found:
            return ()
        dice, most = "" if found[1] == "all" else found[1], found[4] and read_hit_dice(found[4])
        if dice:
            read_dice(dice)
        under, floor = found[3] == "under", "at least one" in part
        quotas.append(Quota(dice, most or None, under, bool(found[2]), floor))
    return tuple(quotas)


def rounds_in(duration: str) -> str:
    """A duration as dice of rounds, or empty for one such as "until dispelled"."""
    found = _DURATION.fullmatch(duration.lower())
    if not found:
        return ""
    read_dice(found[1])
    return f"({found[1]})x{ROUNDS[found[2]]}"
