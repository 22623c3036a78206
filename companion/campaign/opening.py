"""Taking up a campaign that was kept elsewhere. Opening entries earn, charge and roll nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.campaign import clock, deposits
from companion.campaign.books import Books
from companion.campaign.drain import full_level
from companion.campaign.experience import careers, check_xp, xp_account
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.house_rules import set_rules
from companion.campaign.purses import paid_into, people_among
from companion.campaign.sessions import find_session, next_number
from companion.campaign.tx import Tx
from companion.refusal import Refusal
from companion.rules.calendar import CALENDAR, DAY, Time
from companion.rules.experience import Purse
from companion.rules.money import Xp, check_amount, show_gp, show_xp_change
from companion.rules.words import count, listing
from companion.store.ledger import PARTY, XP_WORLD, Kind, transfer
from companion.store.tables.campaign import GameSession
from companion.store.tables.chronicle import Event

MOST_SESSIONS = 9_999

clock.dated(Event, "at")


@dataclass(frozen=True)
class Balances:
    """What a person or the fund stands at. `xp` is by career."""

    purse: Purse
    xp: Mapping[int, Xp]
    drained: int = 0


@dataclass(frozen=True)
class OpeningBalance(Happening, kind="opening_balance", section=Section.ARRIVALS):
    drained: int = 0
    deposit: str = ""

    def words(self, scene: Scene) -> str:
        owner = scene.people[0] if scene.people else PARTY
        parts = [
            f"{show_gp(amount, plus=True)} {what}"
            for what, kind in (
                ("recovered", Kind.RECOVERED),
                ("ordinary", Kind.ORDINARY),
                (f"banked toward {self.deposit}", Kind.DEPOSIT),
            )
            if (amount := scene.moved(owner, kind))
        ]
        parts += [show_xp_change(scene.xp(owner))] * bool(scene.xp(owner))
        drain = f"{count(abs(self.drained), 'level')} {'drained' if self.drained > 0 else 'back'}"
        parts += [drain] * bool(self.drained)
        return f"{scene.name(owner)}'s opening balance: {listing(parts) or 'XP changes class'}"


def balances(books: Books, owner: int) -> Balances:
    xp = {career.id: books.balance(xp_account(career)) for career in careers(books, owner)}
    return Balances(books.purse(owner), xp, books.person(owner).drained if owner else 0)


def set_balances(tx: Tx, owner: int, wanted: Balances) -> None:
    """Book whatever it takes to stand at those figures."""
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
    event_id = tx.log(OpeningBalance(deposit=" ".join(purpose.split())), owner)
    deposits.open_deposit(tx, event_id, owner, purpose, coins)


def set_today(tx: Tx, now: Time) -> None:
    if now // DAY == tx.now // DAY:
        return
    if find_session(tx):
        raise Refusal("Once a session is recorded, the date moves only as time passes.")
    clock.reset(tx, now + tx.now % DAY)


def set_next_session(tx: Tx, number: int) -> None:
    if number == next_number(tx):
        return
    latest = max((session.number for session in tx.all(GameSession)), default=0)
    if not latest < number <= MOST_SESSIONS:
        raise Refusal(f"The next session's number is from {latest + 1} to {MOST_SESSIONS:,}.")
    tx.cover.first_session = number


def take_up_at(tx: Tx, calendar: str, now: Time, next_session: int) -> None:
    """Where a new campaign begins."""
    set_rules(tx, {CALENDAR.key: calendar})
    set_today(tx, now)
    set_next_session(tx, next_session)
