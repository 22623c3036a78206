"""What becomes of a dead character's retainers."""

from companion.campaign.core.chronicle import ChronicleLine, session_number, when_booked
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import last_played
from companion.campaign.party.whereabouts import is_dead
from companion.campaign.retainers.employment import in_service, places, staff
from companion.campaign.retainers.leaving import (
    HandedOver,
    LeftService,
    Promoted,
    hand_over,
    let_go,
    promote,
)
from companion.campaign.retainers.loyalty import note_loyalty
from companion.campaign.retainers.wages import resume_wages
from companion.campaign.treasury.estates import Estate
from companion.campaign.treasury.upkeep import schedule_upkeep
from companion.rules.core.words import listing
from companion.store.party import Role
from companion.store.retainers import Employment, Ending


def service_left(reader: Reader, person_id: int) -> list[str]:
    """The retainers that someone dead leaves, in words."""
    names = listing(reader.name(one.retainer_id) for one in staff(reader, person_id))
    return [f"The service of {names}"] if names else []


def bequeath_service(tx: Tx, estate: Estate) -> None:
    """Pass on or release the dead's retainers.

    The heir takes the longest-serving, with any wages owed, as far as Charisma allows.
    """
    dead, heir = tx.person(estate.dead_id), estate.heir
    if dead.role is not Role.CHARACTER:
        return
    if heir and tx.person(heir).role is Role.RETAINER:
        promote(tx, heir, dead.player)
    for employment in staff(tx, dead.id):
        if heir and not is_dead(tx, heir) and places(tx, heir).left:
            hand_over(tx, employment.retainer_id, heir)
            in_service(tx, employment.retainer_id).arrears = employment.arrears
            employment.arrears = 0
        else:
            let_go(tx, employment.retainer_id, Ending.RELEASED)


def take_back_service(tx: Tx, estate: Estate, line: ChronicleLine) -> bool:
    """Return a retainer whom an estate moved.

    Back on the old terms and loyalty, unless they have moved on since.
    """
    if not isinstance(line.event, HandedOver | LeftService | Promoted):
        return False
    person = tx.person(line.context.people[0])
    spells = tx.rows(Employment, "retainer_id = ?", person.id)
    if not spells or is_dead(tx, person.id):
        return False
    last = spells[-1]
    if isinstance(line.event, HandedOver):
        if last.ended is not None or last.employer_id != estate.heir:
            return False
        new, last = last, spells[-2]
        last.wage_due, last.wage_paused, last.arrears = new.wage_due, new.wage_paused, new.arrears
        tx.delete(new)
    elif isinstance(line.event, Promoted):
        then = session_number(tx, when_booked(tx, line.id).session_id)
        played_since = (last_played(tx, person.id) or 0) > then
        if played_since or staff(tx, person.id) or last.ending is not Ending.PROMOTED:
            return False
        person.role, person.player = Role.RETAINER, ""
    elif last.ending is not Ending.RELEASED or person.role is not Role.RETAINER:
        return False
    last.ended, last.ending, last.kept = None, None, False
    schedule_upkeep(tx, person, person.status)
    resume_wages(tx, last)
    note_loyalty(tx, last, f"back with {tx.name(last.employer_id)}")
    return True
