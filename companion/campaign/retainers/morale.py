"""Morale checks. Players learn the behaviour, and only the referee the dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.retainers.employment import in_service, serving
from companion.campaign.retainers.loyalty import recheck, true_morale, uses_moldvay
from companion.refusal import Refusal
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import capitalised, listing, tidy_name
from companion.rules.party.classes import HERO_LEVEL
from companion.rules.party.whereabouts import ACTIVE
from companion.rules.retainers.loyalty import Behaviour, Morale
from companion.store.party import PEOPLE_WITH_A_CLASS

_VERBS = {
    Behaviour.FLEES: ("flees or refuses", "flee or refuse"),
    Behaviour.FOLLOWS: ("follows orders", "follow orders"),
    Behaviour.EAGER: ("obeys eagerly", "obey eagerly"),
}


@dataclass(frozen=True)
class Danger:
    """The situation of a morale check.

    `leader_id` leads them in combat. `modifier` is the referee's; more is braver.
    """

    leader_id: int | None = None
    modifier: int = 0
    occasion: str = ""


PLAIN = Danger()


@dataclass(frozen=True)
class MoraleRolled(Event, kind="morale_rolled", section=Section.ROLLS, secret=True):
    morale: str
    behaviour: str

    def words(self, context: EventContext) -> str:
        result = _VERBS[Behaviour(self.behaviour)][0]
        return (
            f"{context.who} checks at {self.morale}, rolls {context.rolls[0].natural} and {result}"
        )


@dataclass(frozen=True)
class Behaved(Event, kind="behaved", section=Section.RETAINERS, announced=True, by_chance=True):
    behaviours: list[str]  # of each of the scene's people
    occasion: str

    def words(self, context: EventContext) -> str:
        did = list(zip(map(context.name, context.people), self.behaviours, strict=True))
        told = [
            f"{listing(alike)} {verbs[len(alike) > 1]}"
            for behaviour, verbs in _VERBS.items()
            if (alike := [name for name, own in did if own == behaviour])
        ]
        return f"{self.occasion or 'Put to the test'}: {'; '.join(told)}"


@dataclass(frozen=True)
class MindMadeUp(
    Event,
    kind="mind_made_up",
    section=Section.BOOKS,
    secret=True,
    announced=True,
    by_chance=True,
):
    means: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} means to {self.means}"


def is_hero(reader: Reader, person_id: int) -> bool:
    """Whether someone is a fighter high enough to steady troops."""
    fighter = sheet(reader, person_id).as_a("fighter")
    return fighter is not None and fighter.level.value >= HERO_LEVEL


def heroes(reader: Reader) -> list[PersonSummary]:
    """Those at hand whose lead in combat would count."""
    classed = {person_id for (person_id,) in reader.report(PEOPLE_WITH_A_CLASS)}
    at_hand = (who for who in everyone(reader) if who.status in ACTIVE and who.id in classed)
    return [who for who in at_hand if is_hero(reader, who.id)]


def _morale(reader: Reader, retainer_id: int, danger: Danger) -> Morale:
    situation = [Modifier(danger.modifier, "for the situation")]
    leader = danger.leader_id
    if leader and leader != retainer_id and is_hero(reader, leader):
        situation.append(Modifier(1, f"led by {reader.name(leader)}"))
    return true_morale(reader, in_service(reader, retainer_id), situation)


def morale_of(reader: Reader, retainer_id: int, danger: Danger = PLAIN) -> Morale | None:
    """A retainer's morale. With its exact `odds`. Players get None."""
    return reader.secret(_morale(reader, retainer_id, danger))


def _roll(tx: Tx, retainer_id: int, danger: Danger, typed: int | None) -> Behaviour:
    # Dice are thrown even for those who never check, or their silence would give them away.
    morale = _morale(tx, retainer_id, danger)
    roll = tx.roll("2d6", *morale.modifiers, typed=typed)
    behaviour = morale.behaviour(roll.natural)
    tx.log(MoraleRolled(str(morale), behaviour), retainer_id, rolls=[roll])
    return behaviour


def check_morale(
    tx: Tx,
    retainer_ids: Sequence[int],
    danger: Danger = PLAIN,
    typed: Mapping[int, int | None] | None = None,
) -> dict[int, Behaviour]:
    """Check morale.

    Each rolls 2d6, or takes the real dice `typed` for them. Troops do as their sergeant does.
    """
    if not retainer_ids:
        raise Refusal("Choose who checks morale.")
    results = {
        retainer_id: _roll(tx, retainer_id, danger, (typed or {}).get(retainer_id))
        for retainer_id in dict.fromkeys(retainer_ids)
    }
    occasion = tidy_name(danger.occasion, "An occasion", optional=True).rstrip(".:")
    tx.log(Behaved(list(results.values()), capitalised(occasion)), *results)
    who = listing(map(tx.name, results)) if len(results) <= 3 else f"{len(results)} retainers"
    tx.say(f"Morale is checked for {who}")
    return results


def roll_waiting(tx: Tx, retainer_id: int, typed: int | None = None) -> None:
    """Roll the check that waits for a retainer.

    A re-check of loyalty; or in Moldvay's system, whether they stay for another adventure.
    """
    employment = in_service(tx, retainer_id)
    if employment.check_since is None:
        raise Refusal(f"No roll is waiting for {tx.name(retainer_id)}.")
    if uses_moldvay(tx):
        employment.check_since = None
        employment.leaving = _roll(tx, retainer_id, PLAIN, typed) is Behaviour.FLEES
        means = "leave" if employment.leaving else "stay"
        tx.log(MindMadeUp(means), retainer_id)
        tx.say(f"{tx.name(retainer_id)}'s morale is rolled", secret=True)
    else:
        recheck(tx, retainer_id, typed=typed)


def roll_all_waiting(tx: Tx) -> None:
    """Roll every check that waits."""
    waiting = [e.retainer_id for e in serving(tx) if e.check_since is not None]
    for retainer_id in waiting:
        roll_waiting(tx, retainer_id)
    tx.say(f"The waiting checks are rolled for {listing(map(tx.name, waiting))}", secret=True)
