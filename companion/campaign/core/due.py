"""What waits for the referee, and what is coming up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader, cached
from companion.rules.core.calendar import Time


@dataclass(frozen=True)
class Due:
    """A line of the Due list.

    Waiting once the clock has reached `at`. `place` is where the referee deals with it.

    What is `routine` books itself, and is left out of the summary.
    """

    at: Time
    words: str
    place: Place
    secret: bool = False
    routine: bool = False


# The header asks after every action, so a source is told how far ahead it need look.
DueSource = Callable[[Reader, Time], Iterable[Due]]
DUES: Hook[DueSource] = Hook()

EVER = 2**62


@cached
def _due_from(reader: Reader, source: DueSource, by: Time) -> list[Due]:
    return [due for due in source(reader, by) if due.at <= by]


def dues(reader: Reader, by: Time = EVER) -> list[Due]:
    """All that falls due up to that time, the soonest first."""
    found = (due for source in reader.subscribers(DUES) for due in _due_from(reader, source, by))
    return sorted(
        (due for due in found if reader.for_referee or not due.secret), key=lambda d: d.at
    )


def waiting(reader: Reader) -> list[Due]:
    """What has fallen due, and waits for the referee."""
    return dues(reader, reader.now)
