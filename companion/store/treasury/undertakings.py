"""Strongholds and goals."""

from sqlmodel import Field

from companion.store.core.row import Report, Row, constraints


class Undertaking(Row, table=True):
    """A stronghold or a goal, as its `outlet` says."""

    __table_args__ = constraints("name <> ''", "target > 0", "outlet IN ('stronghold', 'goal')")

    outlet: str
    owner_id: int = Field(foreign_key="person.id", index=True)
    name: str
    target: int | None = None  # what a goal is expected to cost
    site: str = ""
    cleared: bool = False
    closed: bool = False


class Work(Row, table=True):
    """Part of a stronghold, at the price on the day that it was planned."""

    __table_args__ = constraints("name <> ''", "quantity >= 1", "price > 0")

    undertaking_id: int = Field(foreign_key="undertaking.id", index=True)
    name: str
    quantity: int = 1
    price: int  # of each


UNDERTAKING_IDS = Report("SELECT id FROM undertaking WHERE outlet = ? ORDER BY closed, id")
