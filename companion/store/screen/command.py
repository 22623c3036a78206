"""Who stands where on the field of command."""

from sqlmodel import Field

from companion.rules.screen.command import Rank
from companion.store.core.row import Row, constraints


class Post(Row, table=True):
    """The leader, an officer or a body of troops, `x` and `y` inches from the field's middle."""

    __table_args__ = constraints(
        "name <> ''", "unaware BETWEEN 0 AND 5", "charisma >= 1", "feet_above >= 0"
    )

    name: str
    rank: Rank
    x: int = 0
    y: int = 0
    in_melee: bool = False
    shaken: bool = False  # their morale has failed
    unaware: int = 0  # fifths who have yet to notice the latest order

    # Only the leader's count. A person's own name and Charisma stand before those here.
    person_id: int | None = Field(default=None, foreign_key="person.id")
    charisma: int = 10
    feet_above: int = 0
    standard: bool = False
