"""Debts and recurring payments."""

from sqlmodel import Field

from companion.store.core.row import Row, constraints


class Debt(Row, table=True):
    """A debt.

    What is left of it is in the ledger. Each side is a person, the party or the outside.
    """

    __table_args__ = constraints("debtor <> creditor")

    debtor: int = Field(index=True)
    creditor: int
    outsider: str = ""  # whichever side is outside the party
    reason: str = ""
    due: int | None = None
    from_correction: bool = False
    has_earned: bool = False  # for recovered money already spent, so repaying earns no XP


class RecurringPayment(Row, table=True):
    """A payment that the clock books.

    `owner` is a person or the party. `due` is empty once it has stopped.
    """

    __table_args__ = constraints("amount > 0", "every_days >= 1", "times_left >= 0")

    owner: int
    purpose: str
    amount: int
    income: bool = False
    every_days: int
    times_left: int | None = None
    due: int | None = Field(default=None, index=True)
    arrears_id: int | None = Field(default=None, foreign_key="debt.id")
