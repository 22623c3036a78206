"""The bestiary, lairs and captives. Lairs and captives hold their own copy of a stat block."""

from sqlmodel import Field

from companion.store.core.row import Report, Row, constraints


class Monster(Row, table=True):
    """A monster. One of the referee's own."""

    block: str  # JSON
    design: str = ""  # JSON of the builder's choices, if it was built
    tags: str = ""
    revealed: bool = False


class MonsterMark(Row, table=True):
    """What the referee has set on a standard monster, whose numbers are in the rulebook."""

    name: str = Field(unique=True)
    tags: str = ""
    revealed: bool = False


class Lair(Row, table=True):
    """A lair. `strength` is how many are left of the `settled` number, at home or not."""

    __table_args__ = constraints("name <> ''", "settled >= 1", "strength BETWEEN 0 AND settled")

    name: str
    block: str  # JSON
    settled: int
    strength: int
    leaders: str = ""
    hoard: str = ""  # as it would be pasted
    hoard_taken: bool = False
    known: bool = False  # to the players
    notes: str = ""


class Sortie(Row, table=True):
    """Some of a lair who are out: a patrol, a response or an expedition."""

    __table_args__ = constraints("number >= 1", "errand IN ('patrol', 'response', 'expedition')")

    lair_id: int = Field(foreign_key="lair.id", index=True)
    errand: str
    number: int
    back_at: int | None = Field(default=None, index=True)


class Captive(Row, table=True):
    """A lot of like creatures, alive or not. With no owner they are the party's."""

    __table_args__ = constraints("name <> ''", "number >= 1", "value >= 0")

    name: str
    block: str  # JSON
    number: int = 1
    alive: bool = True
    owner_id: int | None = Field(default=None, foreign_key="person.id")
    taken_at: int
    recovered: bool = True  # its first sale brings recovered money
    value: int | None = None  # of each, by a sage's appraisal
    fate: str = Field(default="", index=True)
    gone: bool = Field(default=False, index=True)
    ready_at: int | None = Field(default=None, index=True)  # a mount in training


OWN_MONSTERS = Report("SELECT id, block, tags, revealed, design FROM monster")
BLOCKS_BY_FATE = Report("SELECT DISTINCT block FROM captive WHERE fate = ?")
UNTAKEN_HOARDS = Report(
    "SELECT id, name, hoard FROM lair WHERE hoard <> '' AND NOT hoard_taken ORDER BY name"
)
