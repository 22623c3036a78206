"""Things that the referee wants on a date: once or again and again, told or rolled on a table."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.core.due import EVER, Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, LAST_TIME, WEEK, Time, show_date
from companion.rules.core.words import count, tidy_name
from companion.store.journal.reminders import Reminder

MOST_ROLLED = 60  # of one reminder's dates in one jump of the clock: the last so many
LONGEST_TOLD = 1_000  # letters of a result

# Rolls the table of that name and gives the words of the result, which it keeps if told to.
TABLE_ROLLER: Hook[Callable[[Tx, str, bool], str]] = Hook()


@dataclass(frozen=True)
class ReminderView:
    """A reminder as it is listed. `every` is 0 if it comes once. Players get no `table_name`."""

    id: int
    text: str
    due: Time
    secret: bool
    every: Time = 0
    table_name: str | None = ""
    rolls_itself: bool = False
    latest: str = ""

    @property
    def place(self) -> Place:
        return Place("journal", "reminders", self.id)

    @property
    def background(self) -> bool:
        """Whether it rolls itself so often, as weather does, that its dates are no news."""
        return self.rolls_itself and _is_frequent(self.every)


@dataclass(frozen=True)
class CameToPass(Event, kind="came_to_pass", section=Section.DEEDS):
    text: str

    def words(self, context: EventContext) -> str:
        return self.text.rstrip(".")


@dataclass(frozen=True)
class CameToPassUnseen(CameToPass, kind="came_to_pass_unseen", section=Section.DEEDS, secret=True):
    pass


@dataclass(frozen=True)
class ReminderRolled(
    CameToPass, kind="reminder_rolled", section=Section.DEEDS, announced=True, by_chance=True
):
    pass


@dataclass(frozen=True)
class ReminderRolledUnseen(
    CameToPass,
    kind="reminder_rolled_unseen",
    section=Section.DEEDS,
    secret=True,
    announced=True,
    by_chance=True,
):
    pass


@dataclass(frozen=True)
class BackgroundRolled(
    CameToPass,
    kind="background_rolled",
    section=Section.ROLLS,
    secret=True,
    announced=True,
    by_chance=True,
):
    """What a frequent reminder has rolled. It is in no summary."""

    reminder_id: int

    @property
    def topic(self) -> object:
        return self.kind, self.reminder_id


@dataclass(frozen=True)
class RollsSkipped(Event, kind="rolls_skipped", section=Section.BOOKS, secret=True):
    text: str
    times: int

    def words(self, context: EventContext) -> str:
        return f"{self.text}: {count(self.times, 'roll')} skipped, and the last {MOST_ROLLED} made"


def reminders(reader: Reader, by: Time = EVER) -> list[ReminderView]:
    """The reminders due by that time. The soonest first."""
    rows = reader.rows(Reminder, "due <= ? AND (? OR NOT secret)", by, reader.for_referee)
    return sorted((_view(reader, row) for row in rows), key=lambda one: one.due)


def _view(reader: Reader, row: Reminder) -> ReminderView:
    table_name, rolls_itself = reader.secret(row.table_name), row.rolls_at is not None
    return ReminderView(
        row.id, row.text, row.due, row.secret, row.every, table_name, rolls_itself, row.latest
    )


def _is_frequent(every: Time) -> bool:
    return 0 < every < WEEK


def next_date(due: Time, every: Time, now: Time) -> Time:
    """The date that follows `due` for a reminder that repeats, passing over any gone by."""
    return due + (1 + max(now - due, 0) // every) * every


def set_reminder(
    tx: Tx,
    text: str,
    due: Time,
    *,
    secret: bool = False,
    every: Time = 0,
    table_name: str = "",
    reminder_id: int | None = None,
) -> int:
    """Set a reminder: a new one, or a change to `reminder_id`.

    One that has a table and is due already is rolled at once.
    """
    if not text.strip():
        raise Refusal("Say what the reminder is for.")
    if not 0 <= due <= LAST_TIME:
        raise Refusal("That is past the end of the calendar.")
    if every and not DAY <= every <= LONGEST_ADVANCE * DAY:
        raise Refusal(f"A reminder repeats every 1 to {LONGEST_ADVANCE:,} days.")
    text = tidy_name(text, "A reminder")
    row = tx.get(Reminder, reminder_id) if reminder_id else tx.add(Reminder(text=text, due=due))
    if (row.secret and not secret) or not table_name:  # what was rolled in secret stays so
        row.latest = ""
    row.text, row.due, row.secret, row.every = text, due, secret, every
    row.table_name = tidy_name(table_name, "A table", optional=True)
    row.rolls_at = due if row.table_name else None
    if row.table_name and due <= tx.now:
        _happen(tx, row)
    # Not by its words: it may turn secret while this step can still be undone.
    tx.say(f"A reminder is set for {show_date(due, tx.rules)}", secret=secret)
    return row.id


def come_to_pass(tx: Tx, reminder_id: int) -> None:
    """Enter a reminder in the chronicle, with a roll of its table, and move on to its next date."""
    _happen(tx, tx.get(Reminder, reminder_id))


def _happen(tx: Tx, row: Reminder) -> None:
    if row.table_name:
        (roll,) = tx.subscribers(TABLE_ROLLER)
        result = " ".join(roll(tx, row.table_name, not _is_frequent(row.every)).split())
        row.latest = result[:LONGEST_TOLD] + ("…" if result[LONGEST_TOLD:] else "")
        tx.log(_rolled(row))
    else:
        tx.log(CameToPassUnseen(row.text) if row.secret else CameToPass(row.text))
    if row.every and (following := next_date(row.due, row.every, tx.now)) <= LAST_TIME:
        row.due, row.rolls_at = following, following if row.table_name else None
    else:
        row.rolls_at = None  # or the clock would take it to be due still
        tx.delete(row)


def _rolled(row: Reminder) -> Event:
    words = f"{row.text.rstrip('.:')}: {row.latest}"
    if _is_frequent(row.every):
        return BackgroundRolled(words, row.id)
    return ReminderRolledUnseen(words) if row.secret else ReminderRolled(words)


def roll_reminder(tx: Tx, row: Reminder) -> None:
    """The clock has reached a reminder with a table. If that cannot be rolled, it waits in Due."""
    dates = 1 + (tx.heading_for - row.due) // row.every if row.every else 1
    if (skipped := dates - MOST_ROLLED) > 0:
        tx.log(RollsSkipped(row.text, skipped))
        row.due = row.rolls_at = row.due + skipped * row.every
        return
    try:
        _happen(tx, row)
    except Refusal:  # a faulty table must not stop the clock, and a refused roll writes nothing
        row.rolls_at = None


def drop_reminders(tx: Tx, reminder_ids: Collection[int]) -> None:
    """Remove reminders that are not wanted."""
    rows = [tx.get(Reminder, one) for one in dict.fromkeys(reminder_ids)]
    words = f"{count(len(rows), 'reminder is', 'reminders are')} deleted"
    tx.say(words, secret=any(row.secret for row in rows))
    for row in rows:
        tx.delete(row)


def reminders_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Reminders, for the Due list."""
    for one in reminders(reader, by):
        if one.table_name and not one.rolls_itself:
            yield Due(one.due, f"{one.text}: its table could not be rolled", one.place, secret=True)
        elif not one.background:
            yield Due(one.due, one.text.rstrip("."), one.place, one.secret)


def find_reminders(reader: Reader) -> Iterator[Findable]:
    """Reminders, for search."""
    for one in reminders(reader):
        yield Findable(one.text, "Reminder", one.place)
