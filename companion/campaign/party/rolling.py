"""Rolling up a character, and rolling hit points."""

from dataclasses import dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.sheet import Sheet, sheet
from companion.rules.core.money import GP
from companion.rules.core.reasons import Modifier
from companion.rules.party import hit_dice
from companion.rules.party.classes import ABILITIES, HUMAN, NAMES, ability, best_class
from companion.rules.party.hit_dice import HitDice
from companion.rules.treasury.experience import Purse
from companion.store.party import PERSON_NAMES


@dataclass(frozen=True)
class RolledUp(Event, kind="rolled_up", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is rolled up, 3d6 in order"


@dataclass(frozen=True)
class HitPointsRolled(Event, kind="hit_points_rolled", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"{context.who} rolls {context.rolls[0].total} hit points"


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
    rolls = {key: tx.roll("3d6") for key in ABILITIES}
    scores = {key: roll.total for key, roll in rolls.items()}
    gold = tx.roll("3d6x10")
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
    """Give someone their hit points for a session.

    Rolled afresh, or where they are kept, only for the dice gained since the last roll.
    """
    person = tx.person(person_id)
    if tx.rules[hit_dice.HIT_POINTS] == "session" or person.max_hit_points is None:
        roll_hit_points(tx, person_id)
        return
    who = sheet(tx, person_id)
    had = hit_dice.read_hit_dice(person.rolled_hit_dice) if person.rolled_hit_dice else who.hit_dice
    person.rolled_hit_dice = str(who.hit_dice)
    if who.hit_dice < had and who.drained:  # recorded afterwards, when nothing was rolled
        reroll_hit_points(tx, person_id)
    if who.hit_dice <= had:
        return
    gain = who.hit_dice.plus - had.plus
    if who.hit_dice.dice > had.dice:
        new_dice = HitDice(who.hit_dice.dice - had.dice, gain, who.hit_dice.sides)
        roll = hit_dice.roll_hit_points(new_dice, tx.rng, constitution_bonus(tx, who))
        kept = Modifier(person.max_hit_points, "kept")
        tx.log(
            HitPointsRolled(), person_id, rolls=[replace(roll, modifiers=(*roll.modifiers, kept))]
        )
        gain = roll.total
    person.max_hit_points += gain
    person.hit_points = (person.hit_points or 0) + gain
