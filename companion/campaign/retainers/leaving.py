"""The ways that service ends. The person stays in the books, with their whole history."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import careers
from companion.campaign.party.people import describe
from companion.campaign.party.whereabouts import change_status, require_alive
from companion.campaign.retainers.employment import employment_of, in_service
from companion.campaign.retainers.hiring import engage, require_means
from companion.campaign.retainers.loyalty import roll_loyalty
from companion.campaign.retainers.training import give_class
from companion.campaign.retainers.wages import resume_wages
from companion.campaign.treasury.upkeep import schedule_upkeep
from companion.refusal import Refusal
from companion.rules.party.classes import best_class
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.upkeep import Living
from companion.store.party import Role
from companion.store.retainers import Employment, Ending


@dataclass(frozen=True)
class LeftService(Event, kind="left_service", section=Section.RETAINERS, announced=True):
    ending: str

    def words(self, context: EventContext) -> str:
        employer = context.name(context.people[1])
        return {
            Ending.DISMISSED: f"{employer} dismisses {context.who}",
            Ending.DESERTED: f"{context.who} deserts {employer}",
            Ending.RELEASED: f"{context.who} is released from {employer}'s service",
        }[Ending(self.ending)]


@dataclass(frozen=True)
class HandedOver(Event, kind="handed_over", section=Section.RETAINERS, announced=True):
    former: int

    def words(self, context: EventContext) -> str:
        former, new = context.name(self.former), context.name(context.people[1])
        return f"{context.who} passes from {former}'s service to {new}'s"


@dataclass(frozen=True)
class Promoted(Event, kind="promoted", section=Section.RETAINERS, announced=True):
    def words(self, context: EventContext) -> str:
        return f"{context.who} becomes a player character"


def end_service(tx: Tx, employment: Employment, ending: Ending) -> None:
    """End a spell of service. It logs no event: the caller knows why."""
    employment.ended, employment.ending = max(tx.when.at, employment.began), ending
    employment.wage_due = employment.wage_paused = None
    person = tx.person(employment.retainer_id)
    if employment.kept:
        person.living = person.living_paid = Living.STANDARD
        schedule_upkeep(tx, person, person.status)


def let_go(tx: Tx, retainer_id: int, ending: Ending = Ending.DISMISSED) -> None:
    """Have a retainer leave.

    Dismissed, released or deserted. They take their purse and gear, and may be rehired.
    """
    employment = in_service(tx, retainer_id)
    tx.log(LeftService(ending), retainer_id, employment.employer_id)
    end_service(tx, employment, ending)
    change_status(tx, tx.person(retainer_id), Status.AWAY)


def hand_over(tx: Tx, retainer_id: int, employer_id: int, typed: int | None = None) -> None:
    """Pass a retainer to another employer.

    On the same terms and pay day. Loyalty is rolled anew.
    """
    old = in_service(tx, retainer_id)
    if old.employer_id == employer_id:
        raise Refusal("Choose another employer.")
    require_means(tx, employer_id, old.terms, paid_up=True)
    due, paused = old.wage_due, old.wage_paused
    end_service(tx, old, Ending.HANDED_OVER)
    new = engage(tx, retainer_id, employer_id, old.terms, HandedOver(old.employer_id))
    new.wage_due, new.wage_paused = due, paused
    resume_wages(tx, new)
    roll_loyalty(tx, new, f"rolled anew for {tx.name(employer_id)}", typed)


def promote(tx: Tx, retainer_id: int, player: str = "", class_key: str | None = None) -> None:
    """Promote a retainer.

    To player character. Someone with no class takes this one, or the one that suits them.
    """
    person = tx.person(retainer_id)
    if person.role is not Role.RETAINER:
        raise Refusal(f"{person.name} is already a player character.")
    require_alive(tx, retainer_id)
    if employment := employment_of(tx, retainer_id):
        end_service(tx, employment, Ending.PROMOTED)
    if not careers(tx, retainer_id):
        scores = {key: score or 0 for key, score in person.scores.items()}
        give_class(tx, retainer_id, class_key or best_class(scores, person.race_key, tx.rules).key)
    describe(tx, retainer_id, player=player)
    person.role = Role.CHARACTER
    tx.log(Promoted(), retainer_id)
    if person.status is Status.AWAY:
        change_status(tx, person, Status.IN_TOWN)
    schedule_upkeep(tx, person, None)
    tx.say(f"{person.name} becomes a player character")
