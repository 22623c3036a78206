"""A retainer's secret loyalty: its dice, its reasons and its re-checks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.campaign.core.chronicle import ChronicleLine, lines
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import SessionPage
from companion.campaign.retainers.employment import employment_of, in_service
from companion.campaign.treasury.purses import give
from companion.refusal import Refusal
from companion.rules.core.dice import total_of
from companion.rules.core.money import Money
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.words import signed, tidy_name
from companion.rules.retainers.loyalty import (
    ARREARS_PENALTY,
    MORALE_SYSTEM,
    MOST_SWAY,
    RECHECK,
    Morale,
    by_loyalty,
    by_moldvay,
    charisma_modifier,
    service_modifier,
)
from companion.store.journal.sessions import GameSession
from companion.store.party import Person, Role
from companion.store.retainers import LOYALTY_EVENTS, TREATMENTS_OF_PAIR, Employment, Treatment

LOYALTIES = range(-20, 51)
MOST_ADVENTURES = 9_999


@dataclass(frozen=True)
class LoyaltySet(Event, kind="loyalty_set", section=Section.BOOKS, secret=True, announced=True):
    """A retainer's loyalty changes.

    Every change carries the new score, so that the chronicle is its history.
    """

    measure: str
    score: int
    why: str

    def words(self, context: EventContext) -> str:
        return f"{context.who}'s {self.measure} is {self.score}: {self.why}"


@dataclass(frozen=True)
class EventMarked(Event, kind="loyalty_event_marked", section=Section.BOOKS, secret=True):
    def words(self, context: EventContext) -> str:
        return f"A significant event for {context.everyone}: a re-check waits in the Due list"


def uses_moldvay(reader: Reader) -> bool:
    """Whether the campaign uses Moldvay's morale."""
    return reader.rules[MORALE_SYSTEM] == "moldvay"


def treatments(reader: Reader, employment: Employment) -> dict[int, Modifier]:
    """A retainer's standing rewards and slights. By id, the oldest first."""
    rows = reader.report(TREATMENTS_OF_PAIR, employment.retainer_id, employment.employer_id)
    return {row_id: Modifier(amount, reason) for row_id, amount, reason in sorted(rows)}


def standing_modifiers(reader: Reader, employment: Employment) -> list[Modifier]:
    """All that is added to a retainer's loyalty dice."""
    return [
        charisma_modifier(reader.person(employment.employer_id).charisma, reader.rules),
        Modifier(employment.enthusiasm, "hired with enthusiasm"),
        service_modifier(employment.adventures, reader.rules),
        *treatments(reader, employment).values(),
    ]


def true_morale(
    reader: Reader, employment: Employment, situation: Iterable[Modifier] = ()
) -> Morale:
    """A retainer's real morale.

    Whoever is asking: pass it through `books.secret` before it reaches a result.
    """
    if uses_moldvay(reader):
        modifiers = [*treatments(reader, employment).values(), *situation]
        return by_moldvay(reader.person(employment.employer_id).charisma, modifiers, reader.rules)
    why = "on 3d6" if employment.loyalty_rolled else "carried over"
    loyalty = Reasoned(employment.loyalty_dice, why).plus(standing_modifiers(reader, employment))
    return by_loyalty(loyalty, reader.rules, situation)


def _changes(reader: Reader, retainer_id: int, up_to_session: int | None = None) -> list[int]:
    rows = reader.report(LOYALTY_EVENTS, who=retainer_id, kind=LoyaltySet.kind, last=up_to_session)
    return [event_id for (event_id,) in rows]


def loyalty_history(reader: Reader, retainer_id: int) -> list[ChronicleLine]:
    """The changes to a retainer's loyalty. The latest first. Players get none of it."""
    return lines(reader, _changes(reader, retainer_id))


def loyalty_after(reader: Reader, retainer_id: int, session_id: int) -> LoyaltySet | None:
    """A retainer's loyalty at a past session.

    The last change up to the end of that session's downtime.
    """
    found = (line.event for line in lines(reader, _changes(reader, retainer_id, session_id)[:1]))
    return next((change for change in found if isinstance(change, LoyaltySet)), None)


def note_loyalty(tx: Tx, employment: Employment, why: str) -> None:
    """Log a retainer's loyalty as it now stands."""
    morale = true_morale(tx, employment)
    tx.log(LoyaltySet(morale.measure, morale.score.value, why), employment.retainer_id)


def roll_loyalty(tx: Tx, employment: Employment, why: str, typed: int | None = None) -> None:
    """Roll a retainer's loyalty.

    The dice are kept under Moldvay's system too, so that a campaign can change systems.
    """
    roll = tx.roll("3d6", *standing_modifiers(tx, employment), typed=typed)
    employment.loyalty_dice, employment.loyalty_rolled = roll.natural, True
    morale = true_morale(tx, employment)
    why = morale.score.why if uses_moldvay(tx) else why
    rolled = LoyaltySet(morale.measure, morale.score.value, why)
    tx.log(rolled, employment.retainer_id, rolls=[roll])


def set_loyalty(tx: Tx, retainer_id: int, loyalty: int) -> None:
    """Set loyalty by hand.

    A score that is already known. Today's modifiers are taken to be part of it.
    """
    if loyalty not in LOYALTIES:
        raise Refusal(f"A known score is from {signed(LOYALTIES[0])} to {LOYALTIES[-1]}.")
    employment = in_service(tx, retainer_id)
    employment.loyalty_dice = loyalty - total_of(standing_modifiers(tx, employment))
    employment.loyalty_rolled = False
    note_loyalty(tx, employment, "entered by the referee")


def treat(tx: Tx, retainer_id: int, amount: int, reason: str, gift: Money = 0) -> None:
    """Note how a retainer was treated.

    A reward or ill treatment, which stands until lifted. A `gift` is the employer's money.
    """
    employment = in_service(tx, retainer_id)
    if not 0 < abs(amount) <= MOST_SWAY:
        raise Refusal(f"A reward or a slight counts for 1 to {MOST_SWAY}, up or down.")
    reason = tidy_name(reason, "A reason", optional=True) or ("a gift" if gift else "")
    if not reason:
        raise Refusal("Give a reason.")
    employer_id = employment.employer_id
    if gift:
        give(tx, employer_id, retainer_id, gift)
    tx.add(
        Treatment(retainer_id=retainer_id, employer_id=employer_id, amount=amount, reason=reason)
    )
    employment.leaving = employment.leaving and amount < 0  # a reward talks them round
    note_loyalty(tx, employment, str(Modifier(amount, reason)))


def lift_treatment(tx: Tx, treatment_id: int) -> None:
    """Remove a standing modifier. A reward is forgotten, or a slight forgiven."""
    treatment = tx.get(Treatment, treatment_id)
    employment = in_service(tx, treatment.retainer_id)
    lifted = Modifier(treatment.amount, treatment.reason)
    tx.delete(treatment)
    note_loyalty(tx, employment, f"{lifted} is lifted")


def judge_arrears(tx: Tx, retainer_id: int, *, penalty: bool) -> None:
    """Settle whether unpaid wages cost loyalty."""
    in_service(tx, retainer_id).unpaid_since = None
    if penalty:
        treat(tx, retainer_id, -tx.rules[ARREARS_PENALTY], "left unpaid")
    else:
        tx.say(f"{tx.name(retainer_id)} lets the unpaid wages pass", secret=True)


def recheck(tx: Tx, retainer_id: int, reason: str = "", typed: int | None = None) -> None:
    """Roll the dice again: for a significant event, or because a re-check is waiting."""
    employment = in_service(tx, retainer_id)
    if employment.check_since is None:
        _require_event_policy(tx)
    employment.check_since = None
    reason = tidy_name(reason, "A reason", optional=True)
    roll_loyalty(tx, employment, "re-checked" + (reason and f", {reason}"), typed)


def mark_event(tx: Tx, retainer_ids: Sequence[int]) -> None:
    """Call for re-checks after a significant event.

    Rolls nothing: the re-checks wait in the Due list.
    """
    _require_event_policy(tx)
    for retainer_id in retainer_ids:
        _call_for_check(tx, in_service(tx, retainer_id))
    tx.log(EventMarked(), *retainer_ids)


def _require_event_policy(tx: Tx) -> None:
    policy = tx.rules[RECHECK]
    tx.require(policy == "event", f"The house rule for re-checks is “{RECHECK.options[policy]}”.")


def _call_for_check(tx: Tx, employment: Employment) -> None:
    if employment.check_since is None:
        employment.check_since = tx.when.at


def set_adventures(tx: Tx, retainer_id: int, adventures: int) -> None:
    """Set how many adventures a retainer has survived."""
    if not 0 <= adventures <= MOST_ADVENTURES:
        raise Refusal(f"Adventures survived are from 0 to {MOST_ADVENTURES:,}.")
    _count_adventures(tx, in_service(tx, retainer_id), adventures)
    tx.say(f"{tx.name(retainer_id)}'s length of service is changed")


def _count_adventures(tx: Tx, employment: Employment, adventures: int) -> None:
    was, now = (
        service_modifier(employment.adventures, tx.rules),
        service_modifier(adventures, tx.rules),
    )
    employment.adventures = adventures
    if now.amount != was.amount and not uses_moldvay(tx):
        note_loyalty(tx, employment, str(now))


def recount_session(tx: Tx, session: SessionPage, person_id: int, came: bool) -> None:
    """Count or discount an adventure when attendance is corrected."""
    if session.came_back and (employment := employment_of(tx, person_id)):
        _count_adventures(tx, employment, max(0, employment.adventures + (1 if came else -1)))


def count_session(tx: Tx, session: GameSession, party: Sequence[Person]) -> None:
    """Count an adventure survived, and call for any re-check that is due."""
    # Moldvay's morale is checked between adventures, whatever the policy on loyalty.
    policy = "adventure" if uses_moldvay(tx) else tx.rules[RECHECK]
    for person in party:
        if person.role is Role.RETAINER and (employment := employment_of(tx, person.id)):
            _count_adventures(tx, employment, employment.adventures + session.came_back)
            if policy == "session" or (policy == "adventure" and session.came_back):
                _call_for_check(tx, employment)
