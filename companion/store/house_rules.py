"""The campaign's own copy of the rules."""

import json
import sqlite3

from sqlmodel import Field

from companion.rules.core.rulebook import Rulebook
from companion.store.core.row import Row


class HouseRule(Row, table=True):
    """One rule of this campaign."""

    key: str = Field(unique=True)
    value: str  # JSON of the rule in force
    given: str  # JSON of the standard that the campaign last took, or turned down


def read_rulebook(db: sqlite3.Connection) -> Rulebook:
    """The campaign's rules. Plain SQL, as it is read before anything else is loaded."""
    rows = db.execute("SELECT key, value, given FROM house_rule").fetchall()
    (presets,) = db.execute("SELECT presets FROM cover").fetchone()
    stored = {key: json.loads(value) for key, value, _ in rows}
    return Rulebook(stored, {key: json.loads(given) for key, _, given in rows}, presets.split())
