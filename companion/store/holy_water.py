"""Shrines, their rituals and their vials. Every `Nature` here is the truth, and so a secret."""

from sqlalchemy import Index
from sqlmodel import Field

from companion.rules.holy_water.plans import WaterGoes
from companion.rules.holy_water.rituals import PARTS, Nature, Parts, Rite
from companion.store.core.row import Report, Row, constraints


def _natures(*columns: str) -> list[str]:
    return [f"{column} IN ('HOLY', 'PLAIN', 'CURSED')" for column in columns]


class Shrine(Row, table=True):
    """A shrine. A part has no nature until its ritual has been performed."""

    __table_args__ = constraints(
        "name <> ''", "font_size >= 1", "altar_size >= 0", *_natures(*PARTS)
    )

    name: str
    built_in: bool = False
    font_size: int
    altar_size: int
    land: Nature | None = None
    altar: Nature | None = None
    font: Nature | None = None
    abandoned: bool = False

    @property
    def parts(self) -> Parts:
        return {part: nature for part in PARTS if (nature := getattr(self, part))}


class ShrineStock(Row, table=True):
    """What is left of one batch in the font, or of one load of empty containers."""

    __table_args__ = constraints(
        "vials >= 1", "rite IN ('WATER', 'CONTAINERS')", *_natures("nature")
    )

    shrine_id: int = Field(foreign_key="shrine.id", index=True)
    rite: Rite
    vials: int
    nature: Nature


class Ritual(Row, table=True):
    """A ritual that was performed.

    Kept for the day's bonus and the day's yield. `event_id` is its secret result.
    """

    __table_args__ = constraints(
        "vials >= 0",
        Index("ritual_by_shrine", "shrine_id", "day"),
        Index("ritual_by_cleric", "cleric_id", "day"),
    )

    shrine_id: int = Field(foreign_key="shrine.id")
    cleric_id: int = Field(foreign_key="person.id")
    day: int  # its sunrise
    rite: Rite
    vials: int = 0
    event_id: int = Field(foreign_key="event.id", index=True)


class PlannedRitual(Row, table=True):
    """A ritual on the clock.

    It is `due` until the clock reaches it, and then waits for its roll.
    """

    __table_args__ = constraints("cost >= 0", "(due IS NULL) <> (waiting_since IS NULL)")

    shrine_id: int = Field(foreign_key="shrine.id", index=True)
    cleric_id: int = Field(foreign_key="person.id", index=True)
    rite: Rite
    due: int | None = Field(default=None, index=True)
    waiting_since: int | None = None
    cost: int = 0
    water_goes: WaterGoes = WaterGoes.VIALS
    rolls_itself: bool = False

    @property
    def at(self) -> int:
        return self.due or self.waiting_since or 0


class Vial(Row, table=True):
    """What is true. Of every vial in one item's lot. `sanctified` is what the party believes."""

    __table_args__ = constraints(*_natures("water", "container"))

    item_id: int = Field(foreign_key="item.id", unique=True)
    source: str = ""
    water: Nature
    container: Nature
    sanctified: bool
    fresh_until: int | None = Field(default=None, index=True)  # its first sunset or sunrise


SHRINE_RITUALS = Report("SELECT id FROM ritual WHERE shrine_id = ? ORDER BY day DESC, id DESC")
# The event of each use, of its secret result, and of its telling if it was told.
VIAL_USES = Report(
    "SELECT result.cause_id, result.id, told.id FROM event AS result"
    " LEFT JOIN event AS told ON told.cause_id = result.id WHERE result.kind = ?"
    " ORDER BY result.id DESC LIMIT ?"
)
