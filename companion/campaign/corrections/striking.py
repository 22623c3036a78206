"""Negating an event, whatever has become of its money since."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine, when_booked
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import XpStopped, active_career, xp_account
from companion.campaign.treasury.debts import owe
from companion.refusal import Refusal
from companion.rules.core.money import Money
from companion.store.core.chronicle import EventRow, to_json
from companion.store.core.ledger import OUTSIDE, WORLD, XP_WORLD, Account, AccountKind, Move
from companion.store.treasury.debts import Debt

EARNED = (AccountKind.XP, AccountKind.XP_HELD)


@dataclass(frozen=True)
class StruckOut(Event, kind="struck_out", section=Section.BOOKS):
    """The negation of a corrected event.

    Holds the negated entries. It names no people, so that no summary counts them.
    `instead` are the events booked in its place, which format 1 did not note.
    """

    was: str
    instead: list[int] | None = None

    def words(self, context: EventContext) -> str:
        return f"Struck out: {self.was}"


def uncorrected_event(reader: Reader, event_id: int) -> ChronicleLine:
    """The line of an event. Refuses if it has been corrected already."""
    if reader.get(EventRow, event_id).struck_by:
        raise Refusal("That has been corrected already. Choose the line that took its place.")
    return chronicle.lines(reader, [event_id])[0]


@contextmanager
def rebooking(tx: Tx, line: ChronicleLine) -> Iterator[int]:
    """Strike an event out, while the block books its replacement under the same date.

    What the event took comes back before the block, and what it gave goes only after it, so that
    nobody falls short by more than the difference. XP goes first where it can, or it would count
    against the limit on new levels. Yields the event that strikes it.
    """
    negated = [part for move in line.context.moves for part in _negated(tx, move)]
    returned = [move for move in negated if _goes_first(tx, move)]
    taken = [move for move in negated if move not in returned]
    with tx.dated(when_booked(tx, line.id)):
        striker = tx.log(StruckOut(line.words), moves=_balanced(returned), cause=line.id)
        tx.get(EventRow, line.id).struck_by = striker
        for stopped in chronicle.caused_by(tx, line.id, XpStopped):
            tx.get(EventRow, stopped.id).struck_by = striker
        logged = len(tx.logged)
        yield striker
        replaced = StruckOut(line.words, tx.logged[logged:])
        tx.get(EventRow, striker).payload = to_json(asdict(replaced))
    for account in dict.fromkeys(move.account for move in taken if not move.account.kind.is_xp):
        left = tx.balance(account) + sum(move.amount for move in taken if move.account == account)
        if left < 0 and account.kind is not AccountKind.DEBT:
            cover_with_debt(tx, account, -left)
    tx.post(striker, _balanced([part for move in taken for part in _unless_repaid(tx, move)]))


def _unless_repaid(tx: Tx, move: Move) -> list[Move]:
    """Cancel a debt of XP. What has been paid of it meanwhile comes back as XP."""
    is_debt = move.account.kind is AccountKind.XP_DEBT
    career = active_career(tx, move.account.owner) if is_debt else None
    if career is None:
        return [move]
    repaid = max(0, tx.balance(move.account) + move.amount)
    return [Move(move.account, move.amount - repaid), Move(xp_account(career), repaid)]


def _negated(reader: Reader, move: Move) -> list[Move]:
    """The reverse of a move. XP that has since been credited is taken from where it now is."""
    account, amount = move
    if account.kind is not AccountKind.XP_HELD:
        return [Move(account, -amount)]
    held = min(amount, reader.balance(account))
    return [Move(account, -held), Move(account._replace(kind=AccountKind.XP), held - amount)]


def _goes_first(reader: Reader, move: Move) -> bool:
    account, amount = move
    return account.kind.allows(amount + (reader.balance(account) if account.kind in EARNED else 0))


def strike(tx: Tx, line: ChronicleLine) -> int:
    """Strike an event out. With nothing in its place. Returns the event that strikes it."""
    with rebooking(tx, line) as striker:
        return striker


def cover_with_debt(tx: Tx, account: Account, shortfall: Money) -> None:
    """Cover a shortfall with a debt.

    Money that is gone, though it should never have been there, is owed from today.
    """
    debt = Debt(
        debtor=account.owner,
        creditor=OUTSIDE,
        reason="spent before the books were corrected",
        from_correction=True,
        has_earned=account.kind is AccountKind.RECOVERED,
    )
    with tx.dated(None):
        owe(tx, tx.add(debt), shortfall, account)


def _balanced(moves: Sequence[Move]) -> list[Move]:
    xp = sum(amount for account, amount in moves if account.kind.is_xp)
    money = sum(amount for _, amount in moves) - xp
    return [*moves, Move(WORLD, -money), Move(XP_WORLD, -xp)]
