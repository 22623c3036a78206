"""Correcting a drain, a death or an estate. Hit points that were rolled stand."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine, caused_by, session_number, when_booked
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.striking import rebooking, strike, uncorrected_event
from companion.campaign.journal.sessions import last_played
from companion.campaign.party.drain import Drained, book_drain, recount_drain
from companion.campaign.party.whereabouts import Died, death_of, die, is_dead
from companion.campaign.treasury import debts
from companion.campaign.treasury.estates import (
    TAKE_BACK,
    UNCLAIMED,
    Estate,
    EstateSettled,
    Raised,
    revive,
    settle_estate,
    settlements,
)
from companion.refusal import Refusal
from companion.rules.core.words import tidy_name
from companion.rules.party.drain import MOST_DRAINED
from companion.store.core.chronicle import EventRow
from companion.store.core.ledger import PARTY
from companion.store.treasury.debts import Debt
from companion.store.treasury.items import Item


def fatal_drain(reader: Reader, death_id: int) -> ChronicleLine | None:
    """The drain that a death came of, which is then the thing to correct."""
    cause = reader.get(EventRow, death_id).cause_id
    return chronicle.lines(reader, [cause])[0] if cause else None


def correct_drain(
    tx: Tx, event_id: int, levels: int, by: str = "", person_id: int | None = None
) -> list[Change]:
    """Change a past drain.

    0 levels strikes it out. The levels that came back since are reckoned again.
    """
    line = uncorrected_event(tx, event_id)
    if not isinstance(line.event, Drained):
        raise Refusal("That is not a drain.")
    if not 0 <= levels <= MOST_DRAINED:
        raise Refusal(f"A drain takes from 1 to {MOST_DRAINED} levels.")
    wrong = tx.person(line.context.people[0])
    right = tx.person(person_id or wrong.id)
    deaths, lost = caused_by(tx, event_id, Died), line.event.levels
    with correcting(tx) as changes, rebooking(tx, line) as striker:
        if right is wrong and levels:
            new_id, fatal = book_drain(tx, wrong, levels, by, in_place_of=lost)
        else:
            recount_drain(tx, wrong, session_number(tx, tx.when.session_id), striker, -lost)
            new_id, fatal = book_drain(tx, right, levels, by) if levels else (0, False)
        for death in deaths:
            if fatal and right is wrong:
                tx.get(EventRow, death.id).cause_id = new_id
            else:
                _take_back_death(tx, death)
        if fatal and not (deaths and right is wrong):
            _require_not_seen_since(tx, right.id, event_id)
    tx.say(f"{wrong.name}'s drain is {'corrected' if levels else 'struck out'}")
    return changes


def correct_death(tx: Tx, event_id: int, person_id: int | None, cause: str = "") -> list[Change]:
    """Change a past death.

    `person_id` is who really died, if anyone did. Whoever lived gets their estate back.
    """
    line = uncorrected_event(tx, event_id)
    if not isinstance(line.event, Died):
        raise Refusal("That is not a death.")
    if fatal_drain(tx, event_id):
        raise Refusal("That death came of a drain. Correct the drain.")
    when = when_booked(tx, event_id)
    with correcting(tx) as changes:
        if person_id == line.context.people[0]:
            with rebooking(tx, line):
                died = Died(tidy_name(cause, "A cause of death", optional=True))
                new_id = tx.log(died, person_id)
            for later in (
                *caused_by(tx, event_id, EstateSettled),
                *caused_by(tx, event_id, Raised),
            ):
                tx.get(EventRow, later.id).cause_id = new_id
        else:
            striker = _take_back_death(tx, line)
            if person_id:
                _require_not_seen_since(tx, person_id, event_id)
                with tx.dated(when):
                    die(tx, person_id, cause)
                recount_drain(
                    tx, tx.person(person_id), session_number(tx, when.session_id), striker
                )
    tx.say(f"{line.context.who}'s death is corrected" if person_id else f"{line.context.who} lived")
    return changes


def correct_estate(tx: Tx, event_id: int, heir: int | None, tax_percent: int) -> list[Change]:
    """Settle an estate anew, with another heir or tax."""
    line = uncorrected_event(tx, event_id)
    if not isinstance(line.event, EstateSettled):
        raise Refusal("That is not an estate.")
    dead_id, death_id = line.context.people[0], tx.get(EventRow, event_id).cause_id
    if death_id != death_of(tx, dead_id) or not is_dead(tx, dead_id):
        raise Refusal(
            f"{line.context.who} has been raised since, and the estate stays where it went."
        )
    with correcting(tx) as changes:
        when = when_booked(tx, settlements(tx, dead_id)[0].id)
        with _unsettling(tx, death_id), tx.dated(when):
            settle_estate(tx, dead_id, heir, tax_percent)
    tx.say(f"{line.context.who}'s estate is settled anew")
    return changes


def _require_not_seen_since(tx: Tx, person_id: int, event_id: int) -> None:
    then, last = (
        session_number(tx, when_booked(tx, event_id).session_id),
        last_played(tx, person_id) or 0,
    )
    tx.require(last <= then, f"{tx.name(person_id)} would be dead, but played in session {last}.")


def _take_back_death(tx: Tx, death: ChronicleLine) -> int:
    """Returns the event that strikes it. Someone raised since is alive already."""
    person, raisings = tx.person(death.context.people[0]), caused_by(tx, death.id, Raised)
    striker = strike(tx, death)
    with _unsettling(tx, death.id), tx.dated(None):
        if not raisings:
            revive(tx, person)
    recount_drain(tx, person, session_number(tx, when_booked(tx, death.id).session_id), striker)
    return striker


@contextmanager
def _unsettling(tx: Tx, death_id: int | None) -> Iterator[None]:
    """Strike out each settlement that followed a death, around a block that may settle anew."""
    with ExitStack() as stack:
        for line in reversed(caused_by(tx, death_id, EstateSettled)):
            _return_goods(tx, line, stack.enter_context(rebooking(tx, line)))
        yield


def _return_goods(tx: Tx, line: ChronicleLine, striker: int) -> None:
    """Whatever is still where the estate left it."""
    settled = line.event
    assert isinstance(settled, EstateSettled)
    estate = Estate(line.id, line.context.people[0], settled.heir, settled.tax_percent)
    for item in (tx.get(Item, item_id) for item_id in settled.item_ids):
        if item.gone == UNCLAIMED or (not item.gone and (item.owner_id or PARTY) == estate.heir):
            item.gone, item.owner_id = "", estate.dead_id
    for later in reversed(caused_by(tx, line.id)):
        if any(take_back(tx, estate, later) for take_back in tx.subscribers(TAKE_BACK)):
            event = tx.get(EventRow, later.id)
            event.struck_by = event.struck_by or striker


def take_back_debt(tx: Tx, estate: Estate, line: ChronicleLine) -> bool:
    """Return a debt that an estate passed on or wrote off.

    What the heir has repaid or been paid meanwhile stands.
    """
    if isinstance(line.event, debts.DebtWrittenOff):
        strike(tx, line)
    elif isinstance(line.event, debts.DebtPassed):
        debt = tx.get(Debt, line.event.debt_id)
        if estate.heir in (debt.debtor, debt.creditor) and debts.left_of(tx, debt):
            debts.pass_debt(tx, debt, estate.heir or PARTY, estate.dead_id)
            return True
    return False
