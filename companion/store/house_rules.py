"""The campaign's own copy of the rules."""

import json
import sqlite3
from typing import TypeVar

from sqlmodel import Field

from companion.rules.core.declarations import Rule
from companion.rules.core.rulebook import Rulebook
from companion.store.core.formats import Unreadable
from companion.store.core.row import Row

T = TypeVar("T")


class HouseRule(Row, table=True):
    """One rule of this campaign."""

    key: str = Field(unique=True)
    value: str  # JSON of the rule in force
    given: str  # JSON of the standard that the campaign last took, or turned down


class _StoredRulebook(Rulebook):
    """The rules as the file has them. Each was checked when it was set, so a bad one is damage."""

    def __getitem__(self, rule: Rule[T]) -> T:
        try:
            return super().__getitem__(rule)
        except Exception as error:  # a damaged value fails in whichever parser meets it
            raise Unreadable(f"The house rule “{rule.label}” is damaged.") from error


def read_rulebook(db: sqlite3.Connection) -> Rulebook:
    """The campaign's rules. Plain SQL, as it is read before anything else is loaded."""
    rows = db.execute("SELECT key, value, given FROM house_rule").fetchall()
    (presets,) = db.execute("SELECT presets FROM cover").fetchone()
    stored = {key: json.loads(value) for key, value, _ in rows}
    standards = {key: json.loads(given) for key, _, given in rows}
    return _StoredRulebook(stored, standards, presets.split())
