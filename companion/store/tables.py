"""The referee's own random tables, and the results that have been rolled."""

from sqlmodel import Field

from companion.store.core.row import Report, Row, constraints


class OwnTable(Row, table=True):
    """A random table, whole in `text`. The other columns repeat what a list needs of it."""

    __table_args__ = constraints("name <> ''")

    name: str
    key: str = Field(unique=True)  # the name as links compare it
    tags: str = ""  # one to a line
    text: str


class KeptResult(Row, table=True):
    """What a roll on the table called `name` gave. It outlasts the table."""

    name: str
    at: int
    parts: str  # JSON


class ClearedRoom(Row, table=True):
    """A room that the party has cleared, by its number in the note that is the level's key."""

    note_id: int = Field(foreign_key="note.id", index=True)
    room: str
    restock_at: int


TABLE_LIST = Report("SELECT id, name, key, tags FROM own_table")
TABLE_TEXT = Report("SELECT text FROM own_table WHERE key = ?")
TABLES_SAYING = Report("SELECT id FROM own_table WHERE instr(lower(text), lower(?))")
LATEST_RESULTS = Report("SELECT id, name, at, parts FROM kept_result ORDER BY id DESC LIMIT ?")
RESULT_IDS = Report("SELECT id FROM kept_result ORDER BY id DESC")
RESULT_COUNT = Report("SELECT count(*) FROM kept_result")
KEY_NOTES = Report("SELECT id, title, tags, text FROM note WHERE tags LIKE '%dungeon_level_%'")
NOTES_WITH_HOARDS = Report(
    "SELECT id, title, text FROM note WHERE kind <> 'PAST_SESSION'"
    " AND (text LIKE '%hoard:%' OR text LIKE '%hoard**:%') ORDER BY title COLLATE NOCASE"
)
