"""Rolling up an applicant, and making an offer."""

import json
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit, state_armour_class
from companion.campaign.party.rolling import roll_hit_points, roll_name
from companion.campaign.retainers.employment import checked_terms
from companion.campaign.retainers.hiring import engage, require_means
from companion.campaign.retainers.loyalty import roll_loyalty
from companion.campaign.retainers.wages import start_wages
from companion.campaign.treasury.items import add_item
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import tidy_name, tidy_note
from companion.rules.party.classes import ABILITIES
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.retainers.bands import band
from companion.rules.retainers.callings import calling_for
from companion.rules.retainers.hiring import OFFER_MOST, QUIRKS, REACTION, TRADES, Answer
from companion.rules.retainers.loyalty import charisma_modifier
from companion.rules.retainers.terms import WAGES, Terms
from companion.store.retainers import Applicant


@dataclass(frozen=True)
class JobOffer:
    """An offer to an applicant.

    `sway` is how good the referee judges it. `circumstance` is for squalor, luxury or fame.
    """

    employer_id: int
    terms: Terms
    sway: int = 0
    circumstance: int = 0


@dataclass(frozen=True)
class Applied(Event, kind="applied", section=Section.BOOKS, announced=True, by_chance=True):
    name: str
    post: str

    def words(self, context: EventContext) -> str:
        return f"{self.name}, {self.post}, comes to {context.who} for work"


@dataclass(frozen=True)
class Reacted(Event, kind="reacted", section=Section.BOOKS, secret=True, announced=True):
    name: str
    answer: str

    def words(self, context: EventContext) -> str:
        return f"{self.name}'s reaction to {context.who} is {context.rolls[0].total}: {self.answer}"


@dataclass(frozen=True)
class Declined(Event, kind="declined", section=Section.RETAINERS, announced=True, by_chance=True):
    name: str
    answer: str
    monster: bool = False

    def words(self, context: EventContext) -> str:
        verb = {
            Answer.ATTACKS: "attacks on hearing" if self.monster else "storms off on hearing",
            Answer.HOSTILE: "scorns",
            Answer.UNCERTAIN: "is not sure about",
        }[Answer(self.answer)]
        return f"{self.name} {verb} {context.who}'s offer"


def roll_applicant(tx: Tx, employer_id: int, wanted: str = "") -> int:
    """Roll up an applicant. Of the kind `wanted`, or whoever turns up. Returns the applicant."""
    rolls = {key: tx.roll("3d6") for key in ABILITIES}
    calling = calling_for(tidy_name(wanted, "A job", optional=True), tx.rules, tx.rng)
    applicant = Applicant(
        employer_id=employer_id,
        arrived=tx.when.at,
        name=roll_name(tx),
        race_key=calling.race_key,
        class_key=calling.class_key,
        scores=json.dumps({key: roll.total for key, roll in rolls.items()}),
        armour_class=calling.armour_class,
        kit=calling.kit,
        quirk=tx.rng.choice(tx.rules[QUIRKS]).quirk,
    )
    applicant.agree(calling.terms)
    tx.add(applicant)
    tx.log(Applied(applicant.name, calling.terms.post), employer_id, rolls=rolls.values())
    return applicant.id


def kinds_wanted(reader: Reader) -> list[str]:
    """The kinds of hireling to suggest. Those that the tables can price."""
    jobs = [trade.job for trade in reader.rules[TRADES]]
    return list(dict.fromkeys(jobs + [rate.label.lower() for rate in reader.rules[WAGES]]))


def offer_modifiers(reader: Reader, offer: JobOffer) -> list[Modifier]:
    """What is added to the reaction roll."""
    return [
        charisma_modifier(reader.person(offer.employer_id).charisma, reader.rules),
        Modifier(offer.sway, "for the offer"),
        Modifier(offer.circumstance, "for the circumstances"),
    ]


def _react(
    tx: Tx, name: str, offer: JobOffer, typed: int | None, *, monster: bool = False
) -> tuple[Answer, int]:
    """Roll a reaction to an offer. The answer, and the loyalty that it is worth."""
    most = tx.rules[OFFER_MOST]
    tx.require(abs(offer.sway) <= most, f"An offer sways the roll by at most {most}.")
    require_means(tx, offer.employer_id, offer.terms)
    roll = tx.roll("2d6", *offer_modifiers(tx, offer), typed=typed)
    reaction = band(REACTION, roll.total, tx.rules)
    tx.log(Reacted(name, reaction.result), offer.employer_id, rolls=[roll])
    if not reaction.result.is_yes:
        tx.log(Declined(name, reaction.result, monster), offer.employer_id)
    return reaction.result, reaction.loyalty_modifier


def make_offer(
    tx: Tx, applicant_id: int, offer: JobOffer, typed: int | None = None, loyalty: int | None = None
) -> int | None:
    """Make an offer, and hire whoever accepts.

    `typed` and `loyalty` are real dice. Returns the new retainer, if there is one.
    """
    applicant = tx.get(Applicant, applicant_id)
    name, doubted = applicant.name, applicant.offer_doubted
    tx.require(
        doubted is None or offer.sway > doubted,
        f"Only a better offer will make {name} think again.",
    )
    answer, enthusiasm = _react(tx, name, offer, typed, monster=bool(applicant.hit_dice))
    hired = None
    if answer.is_yes:
        hired = _hire(tx, applicant, offer, enthusiasm, loyalty)
    elif answer is Answer.UNCERTAIN:
        applicant.employer_id, applicant.offer_doubted = offer.employer_id, offer.sway
        applicant.agree(checked_terms(offer.terms))
    else:
        tx.delete(applicant)
    tx.say(f"{tx.name(offer.employer_id)} offers {name} {offer.terms.pay}")
    return hired


def just_hire(tx: Tx, applicant_id: int, offer: JobOffer, loyalty: int | None = None) -> int:
    """Hire an applicant with no reaction roll, and return their id."""
    require_means(tx, offer.employer_id, offer.terms)
    return _hire(tx, tx.get(Applicant, applicant_id), offer, 0, loyalty)


def _hire(tx: Tx, applicant: Applicant, offer: JobOffer, enthusiasm: int, typed: int | None) -> int:
    recruit = Recruit(
        applicant.name,
        {applicant.class_key: 0} if applicant.class_key else {},
        race_key=applicant.race_key,
        scores=json.loads(applicant.scores),
        armour_class=applicant.armour_class,
        hit_points=applicant.hit_points,
        hit_dice=applicant.hit_dice,
        stat_line=applicant.stat_line,
        notes=applicant.quirk,
    )
    employment = engage(tx, recruit, offer.employer_id, offer.terms)
    employment.enthusiasm = enthusiasm
    roll_loyalty(tx, employment, "rolled on hiring", typed)
    start_wages(tx, employment, paid_up=False)
    for item in filter(str.strip, applicant.kit.split(";")):
        add_item(tx, item, employment.retainer_id)
    state_armour_class(tx, employment.retainer_id, applicant.armour_class)
    if applicant.hit_points is None:
        roll_hit_points(tx, employment.retainer_id)
    tx.delete(applicant)
    return employment.retainer_id


def add_applicant(tx: Tx, who: Recruit, employer_id: int, terms: Terms) -> int:
    """Add an applicant by hand.

    Someone whom the party has met, or a monster, so that an offer can be rolled for.
    """
    applicant = Applicant(
        employer_id=employer_id,
        arrived=tx.when.at,
        name=tidy_name(who.name, "An applicant"),
        race_key=who.race_key,
        class_key=next(iter(who.xp), ""),
        scores=json.dumps(dict(who.scores)),
        armour_class=who.armour_class,
        hit_points=who.hit_points,
        hit_dice=who.hit_dice and str(read_hit_dice(who.hit_dice)),
        stat_line=tidy_note(who.stat_line),
        quirk=tidy_note(who.notes),
    )
    applicant.agree(checked_terms(terms))
    tx.say(f"{applicant.name} waits for {tx.name(employer_id)}'s offer")
    return tx.add(applicant).id


def send_away(tx: Tx, applicant_id: int) -> None:
    """Dismiss an applicant."""
    applicant = tx.get(Applicant, applicant_id)
    tx.say(f"{applicant.name} is sent away")
    tx.delete(applicant)
