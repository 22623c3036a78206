"""Research projects, spell books, grimoires, scrolls, items being made, and designs."""

from sqlalchemy import Index
from sqlmodel import Field

from companion.store.core.row import Report, Row, constraints

_A_SPELL = ("name <> ''", "level BETWEEN 1 AND 6")


class Project(Row, table=True):
    """One caster's research into one spell.

    Its gold is in the ledger, in the caster's pool account with this row's id as `ref`.

    An attempt is running (`ends_at`), paused (`time_left`) or waiting for its roll (`roll_due`).
    """

    __table_args__ = constraints(
        *_A_SPELL,
        "tradition IN ('magic-user', 'cleric')",
        "step_price > 0",
        "failures >= 0",
        "time_left > 0",
        "(ends_at IS NOT NULL) + (time_left IS NOT NULL) + (roll_due IS NOT NULL) <= 1",
        Index("open_projects", "closed", "person_id"),
    )

    person_id: int = Field(foreign_key="person.id", index=True)
    name: str
    level: int
    tradition: str
    design: str = ""  # JSON
    step_price: int
    failures: int = 0
    ends_at: int | None = Field(default=None, index=True)
    time_left: int | None = None
    roll_due: int | None = None
    retry_at: int | None = None
    closed: bool = False


class ProjectAid(Row, table=True):
    """An aid in a project. A lost aid is kept, so that its source cannot serve again."""

    project_id: int = Field(foreign_key="project.id", index=True)
    aid_key: str
    label: str
    takes: str
    source: str
    lost: bool = False


class OwnedSpell(Row, table=True):
    """A spell in a caster's own book. `bound` marks one that was won by self-sacrifice."""

    __table_args__ = constraints(*_A_SPELL)

    person_id: int = Field(foreign_key="person.id", index=True)
    name: str
    level: int
    design: str = ""  # JSON
    how_won: str = ""
    bound: bool = False
    side_effects: str = ""


class PreparedSpell(Row, table=True):
    """The spell in one of a caster's slots. Once cast, it is crossed off until `back_at`."""

    __table_args__ = constraints(
        *_A_SPELL, Index("one_spell_a_slot", "person_id", "level", "number", unique=True)
    )

    person_id: int = Field(foreign_key="person.id")
    level: int
    number: int
    name: str
    back_at: int | None = Field(default=None, index=True)


class Grimoire(Row, table=True):
    """The spell in an item. Who owns it and who holds it are the item's business."""

    __table_args__ = constraints(*_A_SPELL)

    item_id: int = Field(foreign_key="item.id", unique=True)
    name: str
    level: int


class GrimoireReading(Row, table=True):
    """That someone has cast read magic on a grimoire."""

    __table_args__ = constraints(Index("one_reading", "grimoire_id", "person_id", unique=True))

    grimoire_id: int = Field(foreign_key="grimoire.id")
    person_id: int = Field(foreign_key="person.id", index=True)


class Scroll(Row, table=True):
    """The spell on an item, and whose it is to read."""

    __table_args__ = constraints(*_A_SPELL)

    item_id: int = Field(foreign_key="item.id", unique=True)
    name: str
    level: int
    tradition: str


class Crafting(Row, table=True):
    """An item that is being made: running (`ends_at`) or paused (`time_left`).

    Only a scroll has a `spell`, with its level and tradition.
    """

    __table_args__ = constraints("(ends_at IS NULL) <> (time_left IS NULL)")

    person_id: int = Field(foreign_key="person.id")
    name: str
    quantity: int
    spell: str = ""
    level: int = 0
    tradition: str = ""
    ends_at: int | None = Field(default=None, index=True)
    time_left: int | None = None


class SpellDesign(Row, table=True):
    """One of the referee's designs."""

    design: str  # JSON


DESIGNS = Report("SELECT id, design FROM spell_design ORDER BY id")
GRIMOIRE_READERS = Report(
    "SELECT grimoire_id, person_id, name"
    " FROM grimoire_reading JOIN person ON person.id = person_id ORDER BY grimoire_reading.id"
)
# Each with its item, owner and holder. Those that are gone come last.
GRIMOIRES = Report(
    "SELECT grimoire.id, item.id, item.name, grimoire.name, grimoire.level, owner.id,"
    " coalesce(owner.name, 'The party'), holder.id, coalesce(holder.name, ''), place, gone"
    " FROM grimoire CROSS JOIN item ON item.id = item_id"
    " LEFT JOIN person AS owner ON owner.id = owner_id LEFT JOIN person AS holder ON gone = ''"
    " AND holder.id = coalesce(holder_id, iif(place = '', owner_id, NULL))"
    " ORDER BY gone <> '', grimoire.id"
)
# What a person has on them that is entered as a scroll, or may be named as one.
SCROLLS_CARRIED = Report(
    "SELECT item.id, item.name, quantity, tradition, scroll.name, level FROM item"
    " LEFT JOIN scroll ON item_id = item.id WHERE +gone = ''"
    " AND (holder_id = :who OR (owner_id = :who AND +holder_id IS NULL AND place = ''))"
    " AND (scroll.id IS NOT NULL OR item.name LIKE '%scroll%') ORDER BY item.id"
)
SPELLS_OWNED = Report("SELECT name FROM owned_spell WHERE person_id = ?")
EVERY_OWNED_SPELL = Report(
    "SELECT owned_spell.id, person.name, owned_spell.name, side_effects"
    " FROM owned_spell JOIN person ON person.id = person_id"
)
