"""The way up from each format to the next.

A migration is plain SQL over the format before it, and never imports today's tables or rules.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from typing import Any

from companion.resources import resource


def given_in_format_1(stored: Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The presets and the standard rules that format 1 gave a campaign, which it did not record.

    A preset counts as adopted if, in the tables that it replaces, more of the campaign's rows
    are its rows than are the default's.
    """
    standards = json.loads(resource("formats", "1.rules.json").read_text(encoding="utf-8"))
    given, presets = standards.pop(""), []

    def rows_shared(key: str, rows: Any) -> int:
        own = stored.get(key)
        return sum(row in own for row in rows) if isinstance(own, list) else 0

    for preset, rules in standards.items():
        tables = [key for key, rows in rules.items() if isinstance(rows, list)]
        if sum(rows_shared(key, rules[key]) - rows_shared(key, given[key]) for key in tables) > 0:
            presets.append(preset)
            given |= rules
    return presets, given


def _add_alignment(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE person ADD COLUMN alignment VARCHAR NOT NULL DEFAULT ''")


def _add_prepared_spells(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE prepared_spell (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        " person_id INTEGER NOT NULL, level INTEGER NOT NULL, number INTEGER NOT NULL,"
        " name VARCHAR NOT NULL, back_at INTEGER, CHECK (name <> ''),"
        " CHECK (level BETWEEN 1 AND 6), FOREIGN KEY(person_id) REFERENCES person (id))"
    )
    db.execute("CREATE INDEX ix_prepared_spell_back_at ON prepared_spell (back_at)")
    db.execute("CREATE UNIQUE INDEX one_spell_a_slot ON prepared_spell (person_id, level, number)")


def _add_gear(db: sqlite3.Connection) -> None:
    """Armour class stays as typed for whoever has any, or has anything that might give some."""
    for column in (
        "ware VARCHAR NOT NULL DEFAULT ''",
        "plus INTEGER",
        "weight INTEGER",
        "worn BOOLEAN",
        "packed_on INTEGER REFERENCES item (id)",
    ):
        db.execute(f"ALTER TABLE item ADD COLUMN {column}")
    db.execute("CREATE INDEX ix_item_holder_id ON item (holder_id)")
    db.execute("CREATE INDEX ix_item_packed_on ON item (packed_on)")
    db.execute("ALTER TABLE person ADD COLUMN armour_class_typed BOOLEAN NOT NULL DEFAULT 0")
    db.execute("UPDATE person SET armour_class_typed = armour_class <> 9")
    words = "leather chain plate mail hauberk banded splint shield buckler helm protection"
    db.executemany(
        "UPDATE person SET armour_class_typed = 1 WHERE id IN"
        " (SELECT coalesce(holder_id, owner_id) FROM item WHERE gone = '' AND name LIKE ?)",
        [(f"%{word}%",) for word in words.split()],
    )


def _add_scrolls_and_crafting(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE scroll (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        " item_id INTEGER NOT NULL, name VARCHAR NOT NULL, level INTEGER NOT NULL,"
        " tradition VARCHAR NOT NULL, CHECK (name <> ''), CHECK (level BETWEEN 1 AND 6),"
        " UNIQUE (item_id), FOREIGN KEY(item_id) REFERENCES item (id))"
    )
    db.execute(
        "CREATE TABLE crafting (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        " person_id INTEGER NOT NULL, name VARCHAR NOT NULL, quantity INTEGER NOT NULL,"
        " spell VARCHAR NOT NULL, level INTEGER NOT NULL, tradition VARCHAR NOT NULL,"
        " ends_at INTEGER, time_left INTEGER, CHECK ((ends_at IS NULL) <> (time_left IS NULL)),"
        " FOREIGN KEY(person_id) REFERENCES person (id))"
    )
    db.execute("CREATE INDEX ix_crafting_ends_at ON crafting (ends_at)")


def _hide_unread_spells(db: sqlite3.Connection) -> None:
    """Format 1 named an untitled grimoire after its spell, though nobody had read it."""
    unread = (
        "SELECT item_id FROM grimoire WHERE id NOT IN (SELECT grimoire_id FROM grimoire_reading)"
    )
    telling = db.execute(
        "SELECT item.id, item.name FROM item JOIN grimoire ON item_id = item.id"
        f" WHERE item.name = 'Grimoire of ' || grimoire.name AND item.id IN ({unread})"
    ).fetchall()
    db.executemany(
        "UPDATE item SET name = 'Unread grimoire' WHERE id = ?", [r[:1] for r in telling]
    )
    db.executemany(
        "UPDATE event SET payload = replace(payload, json_quote(?), '\"Unread grimoire\"')"
        " WHERE kind <> 'grimoire_read'",
        [row[1:] for row in telling],
    )


def _add_minions_blocks(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE person ADD COLUMN block VARCHAR NOT NULL DEFAULT ''")


def _add_notebook(db: sqlite3.Connection) -> None:
    for column in (
        "kind VARCHAR(12) NOT NULL DEFAULT 'NOTE'",
        "tags VARCHAR NOT NULL DEFAULT ''",
        "aliases VARCHAR NOT NULL DEFAULT ''",
        "truth VARCHAR NOT NULL DEFAULT ''",
        "heard_at INTEGER",
        "closed BOOLEAN NOT NULL DEFAULT 0",
        "pinned BOOLEAN NOT NULL DEFAULT 0",
    ):
        db.execute(f"ALTER TABLE note ADD COLUMN {column}")
    for table, columns in {
        "stay": "person_id INTEGER NOT NULL, note_id INTEGER NOT NULL, UNIQUE (person_id),"
        " FOREIGN KEY(person_id) REFERENCES person (id), FOREIGN KEY(note_id) REFERENCES note (id)",
        "pinned_monster": "name VARCHAR NOT NULL",
        "renaming": "old VARCHAR NOT NULL, new VARCHAR NOT NULL, UNIQUE (old)",
        "picture": "name VARCHAR NOT NULL, data BLOB NOT NULL, UNIQUE (name)",
    }.items():
        db.execute(
            f"CREATE TABLE {table} (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, {columns})"
        )


def _add_effects_in_a_fight(db: sqlite3.Connection) -> None:
    for column in (
        "weapon_silver BOOLEAN NOT NULL DEFAULT 0",
        "conditions VARCHAR NOT NULL DEFAULT '[]'",
        "spent VARCHAR NOT NULL DEFAULT '[]'",
        "drained INTEGER NOT NULL DEFAULT 0",
        "drained_by INTEGER",
        "wounded_in INTEGER",
        "morale_checked INTEGER NOT NULL DEFAULT 0",
    ):
        db.execute(f"ALTER TABLE combatant ADD COLUMN {column}")
    db.execute("ALTER TABLE moment ADD COLUMN threat VARCHAR NOT NULL DEFAULT ''")


def _add_random_tables(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE own_table (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        ' name VARCHAR NOT NULL, "key" VARCHAR NOT NULL, tags VARCHAR NOT NULL,'
        " text VARCHAR NOT NULL, CHECK (name <> ''), UNIQUE (\"key\"))"
    )
    db.execute(
        "CREATE TABLE kept_result (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        " name VARCHAR NOT NULL, at INTEGER NOT NULL, parts VARCHAR NOT NULL)"
    )


def _add_repeating_reminders(db: sqlite3.Connection) -> None:
    for column in (
        "every INTEGER NOT NULL DEFAULT 0",
        "table_name VARCHAR NOT NULL DEFAULT ''",
        "rolls_at INTEGER",
        "latest VARCHAR NOT NULL DEFAULT ''",
    ):
        db.execute(f"ALTER TABLE reminder ADD COLUMN {column}")
    db.execute("CREATE INDEX ix_reminder_rolls_at ON reminder (rolls_at)")


def _add_stocking(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE item ADD COLUMN notes VARCHAR NOT NULL DEFAULT ''")
    db.execute(
        "CREATE TABLE cleared_room (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,"
        " note_id INTEGER NOT NULL, room VARCHAR NOT NULL, restock_at INTEGER NOT NULL,"
        " FOREIGN KEY(note_id) REFERENCES note (id))"
    )
    db.execute("CREATE INDEX ix_cleared_room_note_id ON cleared_room (note_id)")


def _to_format_2(db: sqlite3.Connection) -> None:
    _add_notebook(db)
    _add_repeating_reminders(db)
    _add_random_tables(db)
    _add_gear(db)
    _add_stocking(db)
    _add_prepared_spells(db)
    _add_scrolls_and_crafting(db)
    _hide_unread_spells(db)
    _add_alignment(db)
    _add_effects_in_a_fight(db)
    _add_minions_blocks(db)
    stored = {
        key: json.loads(value) for key, value in db.execute("SELECT key, value FROM house_rule")
    }
    presets, given = given_in_format_1(stored)
    db.execute("ALTER TABLE cover ADD COLUMN presets VARCHAR NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE cover ADD COLUMN unreported VARCHAR NOT NULL DEFAULT ''")
    db.execute("UPDATE cover SET presets = ?", (" ".join(presets),))
    db.execute("ALTER TABLE house_rule ADD COLUMN given VARCHAR NOT NULL DEFAULT ''")
    db.executemany(
        "UPDATE house_rule SET given = ? WHERE key = ?",
        [(json.dumps(given.get(key, value)), key) for key, value in stored.items()],
    )


# The first takes format 1 to format 2.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_to_format_2]
