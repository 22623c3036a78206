"""All that a campaign file stores, as the code has it today.

`cut.py` writes this out for each format, and `test_manifest.py` holds the code against it.
"""

import enum
import re
import sqlite3
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from typing import get_args, get_type_hints

from sqlalchemy import Enum
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import SQLModel

from companion.campaign.core.events import EVENT_TYPES
from companion.campaign.corrections.hoards import STRUCK_OUT
from companion.campaign.screen.fight.applying import Threat
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.conditions import Condition
from companion.campaign.screen.fight.deeds import Deed
from companion.campaign.treasury.estates import UNCLAIMED
from companion.campaign.treasury.items import SOLD, USED_UP
from companion.campaign.wiring import SUBSCRIBERS
from companion.rules.combat.blows import Manner
from companion.rules.combat.weapons import Gain
from companion.rules.core.declarations import PRESETS, Choice, Table
from companion.rules.holy_water.rituals import Nature, Rite
from companion.rules.holy_water.uses import Use
from companion.rules.monsters import beasts, captives, lairs, stat_block
from companion.rules.party.whereabouts import Status
from companion.rules.research import design, steps
from companion.rules.retainers.hiring import Answer
from companion.rules.retainers.loyalty import Behaviour
from companion.rules.tables.results import Part
from companion.rules.treasury.hoards import Find
from companion.rules.treasury.upkeep import Living
from companion.rules.wiring import RULES
from companion.store.core.ledger import AccountKind
from companion.store.retainers import Ending
from companion.store.screen import fight

# Words that are stored in a text column or in JSON. Enum columns are found by looking.
WORDS = {
    "account": list(AccountKind),
    "answer": list(Answer),
    "behaviour": list(Behaviour),
    "captive's fate": [*captives.CaptiveFate, UNCLAIMED],
    "combatant's fate": list(fight.CombatantFate),
    "deed": list(Deed.__members__),
    "ending": list(Ending),
    "errand": list(lairs.Errand),
    "gain": list(Gain),
    "item gone": [SOLD, USED_UP, UNCLAIMED, STRUCK_OUT],
    "living": list(Living),
    "manner": list(Manner.__members__),
    "nature": list(Nature),
    "preset": list(PRESETS),
    "rite": list(Rite),
    "status": list(Status),
    "takes": list(steps.Takes),
    "use": list(Use),
}
# The classes that are stored as JSON.
DOCUMENTS = {
    "condition": Condition,
    "find": Find,
    "threat": Threat,
    "monster design": beasts.BeastDesign,
    "spell design": design.Design,
    "stat block": stat_block.StatBlock,
    "stroke": Stroke,
    "table result": Part,
}


def ddl():
    """The statements that make today's tables, one to a line."""
    statements = []
    for table in sorted(SQLModel.metadata.tables.values(), key=lambda table: table.name):
        indexes = sorted(table.indexes, key=lambda index: index.name)
        statements += [CreateTable(table), *map(CreateIndex, indexes)]
    lines = (" ".join(str(one.compile(dialect=sqlite.dialect())).split()) for one in statements)
    return "".join(f"{line.replace('( ', '(').replace(' )', ')')};\n" for line in lines)


def _checks(sql):
    for start in (found.end() for found in re.finditer(r"CHECK \(", sql)):
        end = start
        while sql[start : end + 1].count(")") <= sql[start : end + 1].count("("):
            end += 1
        yield " ".join(sql[start:end].split())


def tables_in(db):
    """Each table's columns, keys, indexes and checks, however the SQL that made them was spelt."""

    def rows(query, *values):
        return db.execute(query, values).fetchall()

    def parts(table, sql):
        columns = 'SELECT name, type, "notnull", pk FROM pragma_table_info(?)'
        for name, kind, needed, key in rows(columns, table):
            yield f"{name} {kind}" + " NOT NULL" * needed + " PRIMARY KEY" * key
        keys = 'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)'
        for column, parent, on_delete in rows(keys, table):
            yield f"{column} REFERENCES {parent} {on_delete}"
        for index, unique in rows('SELECT name, "unique" FROM pragma_index_list(?)', table):
            indexed = ", ".join(
                name for (name,) in rows("SELECT name FROM pragma_index_info(?)", index)
            )
            yield f"{'UNIQUE' if unique else 'INDEX'} ({indexed})"
        yield from (f"CHECK ({check})" for check in _checks(sql))
        yield from re.findall("AUTOINCREMENT", sql)

    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {table: sorted(parts(table, sql)) for table, sql in sorted(rows(tables))}


def _fields(kind, path="", within=()):
    """The dotted names within a stored class. A question mark follows what may be absent."""
    if isinstance(kind, enum.EnumType):
        yield from (f"{path}={member.value}?" for member in kind)
    if kind in within:
        return
    if not is_dataclass(kind):
        for part in get_args(kind):
            yield from _fields(part, path, within)
        return
    hints = get_type_hints(kind)
    for one in fields(kind):
        optional = (one.default, one.default_factory) != (MISSING, MISSING)
        yield f"{path}{one.name}" + "?" * optional
        yield from _fields(hints[one.name], f"{path}{one.name}.", (*within, kind))


def _parts_of(rule):
    if isinstance(rule, Table):
        return ["table", *(part.rstrip("?") for part in _fields(rule.row))]
    return (
        ["choice", *rule.options] if isinstance(rule, Choice) else [type(rule.standard()).__name__]
    )


def manifest():
    """Sections of names, each name with a sorted list of what is stored under it."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(ddl())
        tables = tables_in(db)
    columns = (column for table in SQLModel.metadata.tables.values() for column in table.c)
    sections = {
        "tables": tables,
        "enums": {str(c): c.type.enums for c in columns if isinstance(c.type, Enum)},
        "words": {name: map(str, words) for name, words in WORDS.items()},
        "rules": {key: _parts_of(rule) for key, rule in RULES.items()},
        "events": {event.kind: _fields(event) for event in SUBSCRIBERS[EVENT_TYPES]},
        "documents": {name: _fields(kind) for name, kind in DOCUMENTS.items()},
    }
    return {
        title: {name: sorted(section[name]) for name in sorted(section)}
        for title, section in sections.items()
    }
