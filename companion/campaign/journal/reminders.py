"""Things that the referee wants to be told on a date."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.due import EVER, Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import LAST_TIME, Time, show_date
from companion.rules.core.words import tidy_name
from companion.store.journal import Reminder


@dataclass(frozen=True)
class ReminderView:
    """A reminder as it is listed."""

    id: int
    text: str
    due: Time
    secret: bool


@dataclass(frozen=True)
class CameToPass(Event, kind="came_to_pass", section=Section.DEEDS):
    text: str

    def words(self, context: EventContext) -> str:
        return self.text.rstrip(".")


@dataclass(frozen=True)
class CameToPassUnseen(CameToPass, kind="came_to_pass_unseen", section=Section.DEEDS, secret=True):
    pass


def reminders(reader: Reader, by: Time = EVER) -> list[ReminderView]:
    """The reminders due by that time. The soonest first."""
    rows = reader.rows(Reminder, "due <= ?", by)
    shown = (row for row in rows if reader.for_referee or not row.secret)
    return sorted((ReminderView(r.id, r.text, r.due, r.secret) for r in shown), key=lambda r: r.due)


def set_reminder(
    tx: Tx, text: str, due: Time, *, secret: bool = False, reminder_id: int | None = None
) -> int:
    """Set a reminder. A new one, or a change to `reminder_id`."""
    if not text.strip():
        raise Refusal("Say what the reminder is for.")
    if not 0 <= due <= LAST_TIME:
        raise Refusal("That is past the end of the calendar.")
    text = tidy_name(text, "A reminder")
    row = tx.get(Reminder, reminder_id) if reminder_id else tx.add(Reminder(text=text, due=due))
    row.text, row.due, row.secret = text, due, secret
    # Not by its words: it may turn secret while this step can still be undone.
    tx.say(f"A reminder is set for {show_date(due, tx.rules)}", secret=secret)
    return row.id


def come_to_pass(tx: Tx, reminder_id: int) -> None:
    """Note that a reminder has come true. It leaves the list and enters the chronicle."""
    row = tx.get(Reminder, reminder_id)
    tx.log(CameToPassUnseen(row.text) if row.secret else CameToPass(row.text))
    tx.delete(row)


def drop_reminder(tx: Tx, reminder_id: int) -> None:
    """Remove a reminder that came to nothing."""
    row = tx.get(Reminder, reminder_id)
    tx.say("A reminder is dropped", secret=row.secret)
    tx.delete(row)


def reminders_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Reminders, for the Due list."""
    for one in reminders(reader, by):
        yield Due(one.due, one.text.rstrip("."), Place("journal", "reminders", one.id), one.secret)


def find_reminders(reader: Reader) -> Iterator[Findable]:
    """Reminders, for search."""
    for one in reminders(reader):
        yield Findable(one.text, "Reminder", Place("journal", "reminders", one.id))
