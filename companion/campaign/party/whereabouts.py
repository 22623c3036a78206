"""Who is in town, out, away, retired or dead."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.words import tidy_name
from companion.rules.party.whereabouts import ACTIVE, Status
from companion.store.party import LATEST_EVENTS_OF_KIND, STATUSES_BY_ROLE, Person, Role

# Called after each change of status with the one before, which is None for a newcomer.
ON_MOVE: Hook[Callable[[Tx, Person, Status | None], None]] = Hook()


@dataclass(frozen=True)
class Moved(Event, kind="moved", section=Section.ARRIVALS):
    status: str

    def words(self, context: EventContext) -> str:
        verbs = {
            Status.IN_TOWN: "is back in town",
            Status.ADVENTURING: "sets out",
            Status.AWAY: "goes away for a while",
            Status.RETIRED: "retires",
        }
        return f"{context.who} {verbs[Status(self.status)]}"


@dataclass(frozen=True)
class Died(Event, kind="died", section=Section.DEATHS, announced=True):
    cause: str
    before_the_books: bool = False  # they were entered as dead, and so it is no news

    def words(self, context: EventContext) -> str:
        verb = "is entered as dead" if self.before_the_books else "dies"
        return f"{context.who} {verb}" + (self.cause and f": {self.cause}")


def active_characters(reader: Reader) -> list[int]:
    """The ids of the characters in play. Those in town or on an adventure."""
    characters = reader.report(STATUSES_BY_ROLE, Role.CHARACTER.name)
    return [person_id for person_id, status in characters if Status[status] in ACTIVE]


def is_dead(reader: Reader, owner: int) -> bool:
    """Whether an owner is dead. The fund never is."""
    return bool(owner) and reader.person(owner).status is Status.DEAD


def death_of(reader: Reader, person_id: int) -> int | None:
    """The event of their latest death. An estate and a raising have it as their cause."""
    found = reader.report(LATEST_EVENTS_OF_KIND, Died.kind, person_id).fetchone()
    return found[0] if found else None


@contextmanager
def as_if_alive(tx: Tx, people: Iterable[int]) -> Iterator[None]:
    """Treat the dead as living for the block.

    For booking anew what someone earned before they died.
    """
    dead = [tx.person(person_id) for person_id in people if is_dead(tx, person_id)]
    for person in dead:
        person.status = Status.AWAY
    yield
    for person in dead:
        person.status = Status.DEAD


def change_status(tx: Tx, person: Person, status: Status, *, newcomer: bool = False) -> None:
    """Change someone's status.

    The only way that a status changes for good. It logs no event: the caller knows why.
    """
    was = None if newcomer else person.status
    person.back_at = None
    if status is not was:
        person.status = status
        for follow in tx.subscribers(ON_MOVE):
            follow(tx, person, was)


def set_status(tx: Tx, person_id: int, status: Status) -> None:
    """Set someone's status by the referee's word, and log it."""
    person = tx.person(person_id)
    if status is Status.DEAD:
        die(tx, person_id)
    elif status is not person.status:
        tx.require(person.status is not Status.DEAD, f"{person.name} is dead, and must be raised.")
        tx.log(Moved(status), person_id)
        change_status(tx, person, status)


def die(tx: Tx, person_id: int, cause: str = "", *, before_the_books: bool = False) -> int:
    """Record a death. Returns the event."""
    person = tx.person(person_id)
    if person.status is Status.DEAD:
        raise Refusal(f"{person.name} is already dead.")
    died = Died(tidy_name(cause, "A cause of death", optional=True), before_the_books)
    event_id = tx.log(died, person_id)
    change_status(tx, person, Status.DEAD)
    return event_id


def come_back(tx: Tx, person: Person) -> None:
    """Bring home someone who was out with a second party."""
    change_status(tx, person, Status.IN_TOWN)


def returns_due(reader: Reader, by: Time) -> Iterator[Due]:
    """When a second party will come back."""
    for person in reader.rows(Person, "back_at <= ?", by):
        yield Due(person.back_at or 0, f"{person.name} comes back", Place("party", id=person.id))


def require_alive(tx: Tx, owner: int) -> None:
    """Refuse for the dead, unless the referee allows it."""
    if is_dead(tx, owner):
        tx.require(False, f"{tx.name(owner)} is dead.")
