"""Rolling up a character, and rolling hit points."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.sheet import Sheet, sheet, sheet_place
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.money import GP
from companion.rules.core.words import count, signed
from companion.rules.party import hit_dice
from companion.rules.party.classes import ABILITIES, HUMAN, NAMES, ability, best_class
from companion.rules.party.drain import LEVELS_RETURN
from companion.rules.party.hit_dice import HitDice
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse
from companion.store.party import PERSON_NAMES, Person

SCORE_DICE, GOLD_DICE = "3d6", "3d6x10"


@dataclass(frozen=True)
class RolledUp(Event, kind="rolled_up", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is rolled up, 3d6 in order"


@dataclass(frozen=True)
class HitPointsRolled(Event, kind="hit_points_rolled", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"{context.who} rolls {context.rolls[0].total} hit points"


@dataclass(frozen=True)
class HitPointsGained(Event, kind="hit_points_gained", section=Section.LEVELS):
    added: int
    most: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} gains {count(self.added, 'hit point')}, for {self.most} in all"


def roll_name(tx: Tx) -> str:
    """A random name. With a given name that nobody has yet, while any is left."""
    taken = {name.split()[0] for (name,) in tx.report(PERSON_NAMES)}
    names = tx.rules[NAMES]
    given = tx.rng.choice([name for name in names if name.given not in taken] or names).given
    return f"{given} {tx.rng.choice(names).byname}".strip()


def roll_character(
    tx: Tx, player: str = "", class_key: str | None = None, race_key: str = HUMAN
) -> int:
    """Roll up a character.

    3d6 in order, the class that suits them best unless one is chosen, and 3d6 × 10 gp.
    """
    rolls = {key: tx.roll(SCORE_DICE) for key in ABILITIES}
    scores = {key: roll.total for key, roll in rolls.items()}
    gold = tx.roll(GOLD_DICE)
    recruit = Recruit(
        name=roll_name(tx),
        xp={class_key or best_class(scores, race_key, tx.rules).key: 0},
        player=player,
        race_key=race_key,
        scores=scores,
        purse=Purse(ordinary=gold.total * GP),
    )
    person_id = add_person(tx, recruit)
    tx.log(RolledUp(), person_id, rolls=[*rolls.values(), gold])
    roll_hit_points(tx, person_id)
    return person_id


def constitution_bonus(reader: Reader, who: Sheet) -> int:
    """What Constitution adds to each hit die."""
    score = who.scores["con"]
    return ability(score, reader.rules).constitution_hp_per_die if score else 0


def roll_hit_points(tx: Tx, person_id: int, typed: int | None = None) -> int:
    """Roll someone's hit points. A fresh maximum, and full health."""
    who = sheet(tx, person_id)
    roll = hit_dice.roll_hit_points(who.hit_dice, tx.rng, constitution_bonus(tx, who), typed)
    person = tx.person(person_id)
    person.hit_points = person.max_hit_points = roll.total
    person.rolled_hit_dice = str(who.hit_dice)
    tx.log(HitPointsRolled(), person_id, rolls=[roll])
    return roll.total


def reroll_hit_points(tx: Tx, person_id: int, typed: int | None = None) -> None:
    """Roll hit points again. After a drain: a fresh maximum, which heals nothing."""
    person = tx.person(person_id)
    had = person.hit_points
    most = roll_hit_points(tx, person_id, typed)
    person.hit_points = most if had is None else min(had, most)


def hit_points_for_session(tx: Tx, person_id: int) -> None:
    """Roll someone's hit points for a session, unless they are kept."""
    person = tx.person(person_id)
    if tx.rules[hit_dice.HIT_POINTS] == "session" or person.max_hit_points is None:
        roll_hit_points(tx, person_id)
        return
    note_dice_rolled(tx, person)
    had = (person.drained or tx.rules[LEVELS_RETURN] == "never") and person.rolled_hit_dice
    if had and sheet(tx, person_id).hit_dice < hit_dice.read_hit_dice(had):
        reroll_hit_points(tx, person_id)  # a drain that was recorded afterwards rolled nothing


def note_dice_rolled(tx: Tx, person: Person) -> None:
    """Let hit points that came with no roll, as imported ones do, stand for the dice now held."""
    if person.max_hit_points and not person.rolled_hit_dice:
        person.rolled_hit_dice = str(sheet(tx, person.id).hit_dice)


def hit_point_gain(reader: Reader, person_id: int) -> HitDice | None:
    """What new levels have yet to add, where hit points are kept. It may be a plus with no die."""
    person = reader.person(person_id)
    kept = reader.rules[hit_dice.HIT_POINTS] == "level" and person.max_hit_points
    if not (kept and person.rolled_hit_dice) or person.status is Status.DEAD:
        return None
    had, has = hit_dice.read_hit_dice(person.rolled_hit_dice), sheet(reader, person_id).hit_dice
    if (has.dice, has.plus) <= (had.dice, had.plus):
        return None
    return HitDice(Fraction(ceil(has.dice - had.dice)), has.plus - had.plus, has.sides)


def show_gain(gain: HitDice) -> str:
    """A gain as it is rolled: 1d6-1, or +2."""
    return gain.formula if gain.dice else signed(gain.plus)


def roll_new_level(tx: Tx, person_id: int, typed: int | None = None) -> None:
    """Add a new level's hit points to those that are kept. Wounds stay."""
    person, who, gain = tx.person(person_id), sheet(tx, person_id), hit_point_gain(tx, person_id)
    if gain is None:
        raise Refusal(f"{person.name} has no new level to roll for.")
    bonus = constitution_bonus(tx, who)
    rolls = [hit_dice.roll_hit_points(gain, tx.rng, bonus, typed)] if gain.dice else []
    added = rolls[0].total if rolls else gain.plus
    most = (person.max_hit_points or 0) + added
    person.hit_points, person.max_hit_points = (person.hit_points or 0) + added, most
    person.rolled_hit_dice = str(who.hit_dice)
    tx.log(HitPointsGained(added, most), person_id, rolls=rolls)


def hit_points_due(reader: Reader, by: Time) -> Iterator[Due]:
    """The rolls that new levels are waiting for."""
    if reader.rules[hit_dice.HIT_POINTS] != "level":
        return
    in_play = "rolled_hit_dice <> '' AND status NOT IN (?, ?)"
    for person in reader.rows(Person, in_play, Status.DEAD.name, Status.RETIRED.name):
        if gain := hit_point_gain(reader, person.id):
            words = f"{person.name} adds {show_gain(gain)} hit points for a new level"
            yield Due(reader.now, words, sheet_place(person))
