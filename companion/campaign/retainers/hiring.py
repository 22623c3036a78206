"""Taking someone into service."""

from dataclasses import dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.whereabouts import change_status, require_alive
from companion.campaign.retainers.employment import checked_terms, employment_of, places
from companion.campaign.retainers.loyalty import note_loyalty, roll_loyalty, set_loyalty
from companion.campaign.retainers.wages import start_wages
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.party.whereabouts import ACTIVE, Status
from companion.rules.retainers.terms import Terms
from companion.store.party import Person, Role
from companion.store.retainers import Employment


@dataclass(frozen=True)
class Enrolled(Event, kind="enrolled", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is entered in the books"


@dataclass(frozen=True)
class Hired(Event, kind="hired", section=Section.RETAINERS, announced=True):
    post: str
    pay: str
    again: bool

    def words(self, context: EventContext) -> str:
        verb, post = "rehires" if self.again else "takes on", self.post and f", {self.post},"
        return f"{context.name(context.people[1])} {verb} {context.who}{post} for {self.pay}"


def take_on(
    tx: Tx,
    who: Recruit | int,
    employer_id: int,
    terms: Terms,
    *,
    loyalty: int | None = None,
    paid_up: bool = False,
    typed: int | None = None,
) -> int:
    """Hire a newcomer, or someone in the books, with no reaction roll. Returns their id.

    Loyalty is rolled, on real dice if `typed`, unless it is known or they return to a former
    employer. The first wage is paid now, unless it is `paid_up`.
    """
    require_means(tx, employer_id, terms, paid_up=paid_up)
    returns = isinstance(who, int) and _earlier(tx, who, employer_id)
    employment = engage(tx, who, employer_id, terms)
    if loyalty is not None:
        set_loyalty(tx, employment.retainer_id, loyalty)
    elif returns and typed is None:
        note_loyalty(tx, employment, "as it stood before")
    else:
        roll_loyalty(tx, employment, "rolled on hiring", typed)
    start_wages(tx, employment, paid_up=paid_up)
    return employment.retainer_id


def require_means(tx: Tx, employer_id: int, terms: Terms, *, paid_up: bool = False) -> None:
    """Refuse an employer who cannot hire.

    A living character, with a place to spare and the first wage in hand.
    """
    employer = tx.person(employer_id)
    if employer.role is not Role.CHARACTER:
        raise Refusal(f"{employer.name} is a retainer, and only a character can be an employer.")
    require_alive(tx, employer_id)
    room = places(tx, employer_id)
    tx.require(room.left, f"{employer.name}'s Charisma allows {count(room.most, 'retainer')}.")
    purse = tx.purse(employer_id).total
    tx.require(
        paid_up or checked_terms(terms).wage <= purse,
        f"Wages are paid in advance, and {employer.name} has only {show_gp(purse)}.",
    )


def engage(
    tx: Tx, who: Recruit | int, employer_id: int, terms: Terms, hired: Event | None = None
) -> Employment:
    """Service begins, with loyalty and wages still to settle. `hired` replaces the usual event."""
    person, terms = _free_to_serve(tx, who), checked_terms(terms)
    employment = Employment(retainer_id=person.id, employer_id=employer_id, began=tx.when.at)
    if earlier := _earlier(tx, person.id, employer_id):
        employment.adventures, employment.enthusiasm = earlier.adventures, earlier.enthusiasm
        employment.loyalty_dice = earlier.loyalty_dice
        employment.loyalty_rolled = earlier.loyalty_rolled
    employment.agree(terms)
    tx.add(employment)
    tx.log(hired or Hired(terms.post, terms.pay, bool(earlier)), person.id, employer_id)
    if person.status is not Status.ADVENTURING:
        change_status(tx, person, status_beside(tx.person(employer_id), employment))
    return employment


def _earlier(tx: Tx, retainer_id: int, employer_id: int) -> Employment | None:
    spells = tx.rows(Employment, "retainer_id = ? AND employer_id = ?", retainer_id, employer_id)
    return spells[-1] if spells else None


def status_beside(employer: Person, employment: Employment) -> Status:
    """Where a retainer is, who goes with the employer as agreed."""
    if employer.status not in ACTIVE:
        return Status.AWAY
    return employer.status if employment.comes_along else Status.IN_TOWN


def _free_to_serve(tx: Tx, who: Recruit | int) -> Person:
    if isinstance(who, Recruit):
        # The usual event is the one that shows opening money and XP for what they are.
        brings = who.purse.total or any(who.xp.values())
        who = add_person(tx, replace(who, role=Role.RETAINER), None if brings else Enrolled())
    person = tx.person(who)
    if person.role is not Role.RETAINER:
        raise Refusal(f"{person.name} is a player character.")
    if person.status is Status.DEAD:
        raise Refusal(f"{person.name} is dead.")
    if employment := employment_of(tx, person.id):
        raise Refusal(f"{person.name} already serves {tx.name(employment.employer_id)}.")
    return person
