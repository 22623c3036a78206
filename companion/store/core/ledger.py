"""The ledger is the truth. As on paper, each entry carries its account's balance forward.

Entries are only ever added, and undone from the last, so the running balance cannot go stale.
These few statements run thousands of times in a long advance, so they bypass the ORM.
"""

import sqlite3
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

PARTY = 0
OUTSIDE = -1


class AccountKind(StrEnum):
    """A kind of account.

    Debts run from zero down. The outside world's accounts are free; the rest stay above zero.
    """

    RECOVERED = "recovered"
    ORDINARY = "ordinary"
    DEPOSIT = "deposit"
    POOL = "pool"
    DEBT = "debt"
    WORLD = "world"
    XP = "xp"
    XP_HELD = "xp_held"  # earned on an adventure, and credited on coming home
    XP_DEBT = "xp_debt"
    XP_WORLD = "xp_world"

    @property
    def is_xp(self) -> bool:
        return self in (
            AccountKind.XP,
            AccountKind.XP_HELD,
            AccountKind.XP_DEBT,
            AccountKind.XP_WORLD,
        )

    def allows(self, balance: int) -> bool:
        if self in (AccountKind.WORLD, AccountKind.XP_WORLD):
            return True
        return balance <= 0 if self in (AccountKind.DEBT, AccountKind.XP_DEBT) else balance >= 0


class Account(NamedTuple):
    """An account of the ledger.

    `owner` is a person, the party or the outside. `ref` tells apart careers, deposits, debts.
    """

    owner: int
    kind: AccountKind
    ref: int = 0


WORLD = Account(OUTSIDE, AccountKind.WORLD)
XP_WORLD = Account(OUTSIDE, AccountKind.XP_WORLD)


class Move(NamedTuple):
    """An amount added to one account."""

    account: Account
    amount: int


def transfer(source: Account, target: Account, amount: int) -> list[Move]:
    """The two moves that take an amount from one account to another."""
    return [Move(source, -amount), Move(target, amount)]


def balance(db: sqlite3.Connection, account: Account) -> int:
    """What an account holds."""
    last = "SELECT balance FROM entry WHERE owner = ? AND kind = ? AND ref = ? ORDER BY id DESC"
    row = db.execute(f"{last} LIMIT 1", account).fetchone()
    return int(row[0]) if row else 0


def append(db: sqlite3.Connection, event_id: int, moves: Iterable[Move]) -> dict[Account, int]:
    """Write one entry per account that changes, and return those accounts' new balances."""
    net: dict[Account, int] = {}
    for account, amount in moves:
        net[account] = net.get(account, 0) + amount
    for is_xp in (False, True):
        if sum(amount for account, amount in net.items() if account.kind.is_xp == is_xp):
            raise ValueError(f"The entries of event {event_id} do not sum to zero: {net}")
    balances = {account: balance(db, account) + amount for account, amount in net.items() if amount}
    db.executemany(
        "INSERT INTO entry (event_id, owner, kind, ref, amount, balance) VALUES (?, ?, ?, ?, ?, ?)",
        [(event_id, *account, net[account], after) for account, after in balances.items()],
    )
    return balances
