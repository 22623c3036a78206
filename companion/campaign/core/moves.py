"""The ledger moves that take coins out of a purse, or put them in."""

from companion.rules.treasury.experience import (
    Purse,
)
from companion.store.core.ledger import WORLD, Account, AccountKind, Move, transfer


def people_among(*owners: int | None) -> list[int]:
    """The owners who are people. For an event's people: the fund is an owner but not a person."""
    return [owner for owner in owners if owner]


def paid_from(owner: int, coins: Purse, target: Account = WORLD) -> list[Move]:
    """The moves that take those coins out of a purse."""
    return transfer(Account(owner, AccountKind.RECOVERED), target, coins.recovered) + transfer(
        Account(owner, AccountKind.ORDINARY), target, coins.ordinary
    )


def paid_into(owner: int, coins: Purse, source: Account = WORLD) -> list[Move]:
    """The moves that put those coins into a purse."""
    return [Move(account, -amount) for account, amount in paid_from(owner, coins, source)]
