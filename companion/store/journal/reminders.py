"""Reminders."""

from sqlmodel import Field

from companion.store.core.row import Row, constraints


class Reminder(Row, table=True):
    """Something to tell the referee on a date, and again `every` so many half-days.

    One with a `table_name` rolls it unasked at `rolls_at`, which is empty if that has failed.
    """

    __table_args__ = constraints("text <> ''")

    text: str
    due: int
    secret: bool = False
    every: int = 0
    table_name: str = ""
    rolls_at: int | None = Field(default=None, index=True)
    latest: str = ""  # what it rolled last
