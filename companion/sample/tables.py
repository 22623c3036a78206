"""The sample's own random tables, and some results."""

from companion.campaign.core.tx import Tx
from companion.campaign.tables import editing, results
from companion.resources import resource
from companion.rules.tables.text import read_text
from companion.sample.core.evening import Evening


def roll_for_next_week(tx: Tx, evening: Evening) -> None:
    """In the last week the referee writes some tables, and rolls them for the session to come."""
    if evening.number == evening.last:
        written = read_text(resource("sample", "tables.txt").read_text(encoding="utf-8"))
        editing.enter_tables(tx, [reading.table for reading in written])
        results.roll_table(tx, "Talk on the fish stairs", typed=2)
        results.roll_table(tx, "What the ebb leaves")
        results.roll_table(tx, "Causeway encounters: By night", typed=5)
        results.roll_table(tx, "Ferry")
