"""The notebook and its pictures."""

from enum import Enum

from sqlmodel import Field

from companion.store.core.row import AMONG, Report, Row


class NoteKind(Enum):
    """What a note is about."""

    NOTE = "Note"
    PERSON = "Person"
    PLACE = "Place"
    FACTION = "Faction"
    RUMOUR = "Rumour"
    THREAD = "Thread"
    PAST_SESSION = "Past session"  # played before the campaign was moved in, so it books nothing


class Note(Row, table=True):
    """A page of the notebook. `tags` and `aliases` hold one to a line."""

    title: str
    text: str = ""
    secret: bool = True
    kind: NoteKind = NoteKind.NOTE
    tags: str = ""
    aliases: str = ""
    truth: str = ""
    heard_at: int | None = None
    closed: bool = False
    pinned: bool = False


class Stay(Row, table=True):
    """The place that someone is at."""

    person_id: int = Field(foreign_key="person.id", unique=True)
    note_id: int = Field(foreign_key="note.id")


class PinnedMonster(Row, table=True):
    """A monster wanted for the next session. By name, since a standard one has no row."""

    name: str


class Picture(Row, table=True):
    """A picture, named by its content. It never changes."""

    name: str = Field(unique=True)
    data: bytes


NOTE_LIST = Report(f"SELECT id, title, kind, secret, closed FROM note WHERE id {AMONG}")
NOTE_TEXTS = Report(
    f"SELECT id, title, kind, secret, text, truth, tags, aliases FROM note WHERE id {AMONG}"
)
HAS_PICTURE = Report("SELECT 1 FROM picture WHERE name = ? AND length(data) > 0")
PICTURE_DATA = Report("SELECT data FROM picture WHERE name = ?")
# The notes fields open to players that have those words in them, in secret or not.
TEXTS_WITH = Report(
    "SELECT text FROM note WHERE instr(text, :words)"
    " UNION ALL SELECT notes FROM game_session WHERE instr(notes, :words)"
    " UNION ALL SELECT notes FROM person WHERE instr(notes, :words)"
)
