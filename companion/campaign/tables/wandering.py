"""The wandering check, with a table that says what comes."""

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.screen.checks import WANDERING, Circumstances
from companion.campaign.screen.rolls import Wandered, make_check
from companion.campaign.tables.results import Result, roll_table
from companion.store.core.chronicle import EVENTS_OF_KIND


def check_for_wanderers(
    tx: Tx, table: str, modifier: int = 0, typed: int | None = None
) -> Result | None:
    """Make a wandering check. If something comes, roll that table for it and keep the result."""
    if not make_check(tx, None, WANDERING, Circumstances(modifier), typed):
        return None
    result = roll_table(tx, table)
    tx.log(Wandered(result.name, "; ".join(filter(None, result.text.splitlines()))))
    tx.say(f"Something comes, from {result.name}", secret=True)
    return result


def last_wandering_table(reader: Reader) -> str:
    """The name of the table that the last wanderers came from. Players are told none."""
    latest = reader.secret([i for (i,) in reader.report(EVENTS_OF_KIND, Wandered.kind, 1)])
    events = (line.event for line in chronicle.lines(reader, latest or []))
    return next((event.table for event in events if isinstance(event, Wandered)), "")
