"""Hoards that were split, and their shares."""

from sqlmodel import Field

from companion.store.core.row import Report, Row


class Hoard(Row, table=True):
    """A hoard that was split."""

    name: str
    event_id: int = Field(foreign_key="event.id", index=True)
    coin: int  # shares are rounded down to this
    finds: str  # JSON of its lines as entered, for correcting it later


class HoardShare(Row, table=True):
    """One share of a hoard.

    Kept so that a later sale pays the same people. No person means an outsider.
    """

    hoard_id: int = Field(foreign_key="hoard.id", index=True)
    person_id: int | None = Field(default=None, foreign_key="person.id")
    outsider: str = ""
    weight: str  # a fraction


LAST_HOARD_OF_SESSION = Report(
    "SELECT max(hoard.id) FROM event JOIN hoard ON event_id = event.id WHERE session_id = ?"
    " AND in_play AND +struck_by IS NULL"
)
