"""Characters, retainers and minions are all people."""

from enum import StrEnum

from sqlmodel import Field

from companion.rules.party.classes import ABILITIES, HUMAN
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.upkeep import Living
from companion.store.core.row import Report, Row, constraints


class Role(StrEnum):
    """Whether a player runs someone."""

    CHARACTER = "character"
    RETAINER = "retainer"


class Person(Row, table=True):
    """A character, a retainer or a minion."""

    __table_args__ = constraints(
        "name <> ''",
        "drained >= 0",
        "hit_dice_lost >= 0",
        "hit_points BETWEEN 0 AND max_hit_points",
        *(f"{ability.lower()} BETWEEN 3 AND 18" for ability in ABILITIES.values()),
    )

    name: str
    player: str = ""
    role: Role = Role.CHARACTER
    race_key: str = HUMAN
    alignment: str = ""  # in the table's own words
    status: Status = Status.IN_TOWN
    back_at: int | None = Field(default=None, index=True)  # out with a second party until then

    strength: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    constitution: int | None = None
    dexterity: int | None = None
    charisma: int | None = None

    armour_class: int = 9  # counts only if typed; otherwise it follows from what is worn
    armour_class_typed: bool = False
    hit_dice: str = ""  # of someone with a stat line instead of a class
    stat_line: str = ""
    block: str = ""  # JSON of the monster that a minion is, for its size and traits
    hit_points: int | None = None
    max_hit_points: int | None = None
    rolled_hit_dice: str = ""  # what the maximum was rolled for
    hit_dice_lost: int = 0
    drained: int = 0

    living: Living = Living.STANDARD
    living_paid: Living = Living.STANDARD
    upkeep_due: int | None = Field(default=None, index=True)
    upkeep_paused: int | None = None  # time left of the paid week, while away

    notes: str = ""
    referee_notes: str = ""

    @property
    def scores(self) -> dict[str, int | None]:
        return {key: getattr(self, name.lower()) for key, name in ABILITIES.items()}


class Career(Row, table=True):
    """One of a person's classes. XP goes to the active one; an elf has two."""

    __table_args__ = constraints("xp_percent BETWEEN -100 AND 1000")

    person_id: int = Field(foreign_key="person.id", index=True)
    class_key: str
    active: bool = True
    xp_percent: int | None = None  # typed by the referee, in place of the prime requisite's


PERSON_IDS = Report("SELECT id FROM person")
PERSON_NAME = Report("SELECT name FROM person WHERE id = ?")
DRAINS_AND_STATUSES = Report("SELECT id, drained, status FROM person")
CLASSES_HELD = Report("SELECT person_id, class_key FROM career")
# A person's uncorrected drains, recoveries and restorations, in date order.
LEVEL_EVENTS = Report(
    "SELECT event.id, kind, at, coalesce(number, 0), in_play, payload FROM event"
    " CROSS JOIN mention ON event_id = event.id"
    " LEFT JOIN game_session ON game_session.id = session_id WHERE kind IN (?, ?, ?)"
    " AND person_id = ? AND +struck_by IS NULL ORDER BY at, event.id"
)
SESSIONS_SURVIVED = Report(
    "SELECT number, ended, game_session.id FROM game_session"
    " CROSS JOIN attendance ON session_id = game_session.id WHERE number >= :since"
    " AND ended IS NOT NULL AND +person_id = :person"
    " AND game_session.id NOT IN (SELECT session_id FROM event"
    " CROSS JOIN mention ON event_id = event.id WHERE kind = :died AND person_id = :person"
    " AND in_play AND +struck_by IS NULL)"
)
# A row if the person gained XP after `at`, between their last session and this one.
XP_GAINED_SINCE = Report(
    "WITH last(played) AS (SELECT coalesce(max(number), 0)"
    " FROM attendance JOIN game_session ON game_session.id = session_id"
    " WHERE person_id = :person AND number < :number) SELECT 1"
    " FROM last, entry JOIN event ON event.id = event_id"
    " LEFT JOIN game_session ON game_session.id = session_id WHERE owner = :person"
    " AND entry.kind IN (:xp, :debt) AND amount > 0 AND at >= :at AND struck_by IS NULL"
    " AND event.kind NOT IN ('joined', 'opening_balance', 'struck_out')"
    " AND (coalesce(number, 0), NOT in_play) BETWEEN (played, 1) AND (:number, 0)"
)
CAREER_IDS = Report("SELECT id FROM career WHERE person_id = ? ORDER BY active DESC, id")
EVERYONE = Report("SELECT id, name, role, status, player FROM person")
PERSON_NAMES = Report("SELECT name FROM person")
STATUSES_BY_ROLE = Report("SELECT id, status FROM person WHERE role = ? ORDER BY id")
LATEST_EVENTS_OF_KIND = Report(
    "SELECT event.id FROM event CROSS JOIN mention ON event_id = event.id WHERE kind = ?"
    " AND person_id = ? AND +struck_by IS NULL ORDER BY at DESC, event.id DESC"
)
CHARISMAS = Report("SELECT id, charisma FROM person")
PEOPLE_WITH_A_CLASS = Report("SELECT person_id FROM career")
XP_IN_LATER_SESSIONS = Report(
    "SELECT coalesce(sum(amount), 0) FROM game_session"
    " CROSS JOIN event ON session_id = game_session.id CROSS JOIN entry ON event_id = event.id"
    " WHERE number > ? AND +owner = ? AND entry.kind = ? AND ref = ?"
)


RACES_HELD = Report("SELECT id, race_key FROM person")
