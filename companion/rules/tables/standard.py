"""The tables that come with the program. They are read when first wanted, and never stored."""

from functools import cache

from companion.resources import resource
from companion.rules.tables.model import RandomTable
from companion.rules.tables.text import read_text


@cache
def standard_tables() -> tuple[RandomTable, ...]:
    """Every table in `resources/random_tables`, whose files are in the text form."""
    files = sorted(resource("random_tables").glob("*.txt"))
    readings = (one for path in files for one in read_text(path.read_text(encoding="utf-8")))
    return tuple(reading.table for reading in readings)
