"""Taking up a campaign that was kept elsewhere. Opening entries earn, charge and roll nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.campaign.core import clock
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import paid_into, people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.journal.sessions import find_session, next_number
from companion.campaign.party.drain import full_level
from companion.campaign.party.experience import careers, check_xp, xp_account
from companion.campaign.treasury import deposits
from companion.refusal import Refusal
from companion.rules.core.calendar import CALENDAR, DAY, Time
from companion.rules.core.money import Xp, check_amount, show_gp, show_xp_change
from companion.rules.core.words import count, listing
from companion.rules.treasury.experience import Purse
from companion.store.core.ledger import PARTY, XP_WORLD, AccountKind, transfer
from companion.store.journal.sessions import GameSession

MOST_SESSIONS = 9_999


@dataclass(frozen=True)
class Balances:
    """What a person or the fund stands at. `xp` is by career."""

    purse: Purse
    xp: Mapping[int, Xp]
    drained: int = 0


@dataclass(frozen=True)
class OpeningBalance(Event, kind="opening_balance", section=Section.ARRIVALS):
    drained: int = 0
    deposit: str = ""

    def words(self, context: EventContext) -> str:
        owner = context.people[0] if context.people else PARTY
        parts = [
            f"{show_gp(amount, plus=True)} {what}"
            for what, kind in (
                ("recovered", AccountKind.RECOVERED),
                ("ordinary", AccountKind.ORDINARY),
                (f"banked toward {self.deposit}", AccountKind.DEPOSIT),
            )
            if (amount := context.moved(owner, kind))
        ]
        parts += [show_xp_change(context.xp(owner))] if context.xp(owner) else []
        drain = f"{count(abs(self.drained), 'level')} {'drained' if self.drained > 0 else 'back'}"
        parts += [drain] if self.drained else []
        return f"{context.name(owner)}'s opening balance: {listing(parts) or 'XP changes class'}"


def balances(reader: Reader, owner: int) -> Balances:
    """What someone, or the fund, stands at today."""
    xp = {career.id: reader.balance(xp_account(career)) for career in careers(reader, owner)}
    return Balances(reader.purse(owner), xp, reader.person(owner).drained if owner else 0)


def set_balances(tx: Tx, owner: int, wanted: Balances) -> None:
    """Set opening balances. Book whatever it takes to stand at those figures."""
    had, name = balances(tx, owner), tx.name(owner)
    for amount in filter(None, (wanted.purse.recovered, wanted.purse.ordinary)):
        check_amount(amount)
    moves = paid_into(owner, wanted.purse - had.purse)
    for career in careers(tx, owner):
        xp = wanted.xp.get(career.id, had.xp[career.id])
        check_xp(xp, name)
        moves += transfer(XP_WORLD, xp_account(career), xp - had.xp[career.id])
    if wanted.drained == had.drained and not any(amount for _, amount in moves):
        return
    tx.log(OpeningBalance(wanted.drained - had.drained), *people_among(owner), moves=moves)
    if owner != PARTY:
        if not 0 <= wanted.drained < (level := full_level(tx, owner)):
            raise Refusal(f"{name} is level {level}, and cannot lack {wanted.drained} and live.")
        tx.person(owner).drained = wanted.drained


def open_deposit(tx: Tx, owner: int, purpose: str, coins: Purse) -> None:
    """Enter a deposit as an opening balance."""
    event_id = tx.log(OpeningBalance(deposit=" ".join(purpose.split())), owner)
    deposits.open_deposit(tx, event_id, owner, purpose, coins)


def set_today(tx: Tx, now: Time) -> None:
    """Give today another date, before any session is recorded."""
    if now // DAY == tx.now // DAY:
        return
    if find_session(tx):
        raise Refusal("Once a session is recorded, the date moves only as time passes.")
    clock.reset(tx, now + tx.now % DAY)


def set_next_session(tx: Tx, number: int) -> None:
    """Set the number of the next session."""
    if number == next_number(tx):
        return
    latest = max((session.number for session in tx.rows(GameSession)), default=0)
    if not latest < number <= MOST_SESSIONS:
        raise Refusal(f"The next session's number is from {latest + 1} to {MOST_SESSIONS:,}.")
    tx.info.first_session = number


def begin_at(tx: Tx, calendar: str, now: Time, next_session: int) -> None:
    """Set the calendar, the date and the session that a new campaign begins at."""
    set_rules(tx, {CALENDAR.key: calendar})
    set_today(tx, now)
    set_next_session(tx, next_session)
