import sqlite3
from contextlib import closing

from companion.campaign.core.reader import Reader
from companion.campaign.party import people
from companion.store.party import Career, Person

RENAME = "UPDATE person SET name = 'Wren' WHERE id = 1"


def test_only_the_rows_that_were_written_are_read_again(table):
    ysolde, hadrik = table.character(), table.character("Hadrik")
    held = {one: table.ask(Reader.person, one) for one in (ysolde, hadrik)}
    table.campaign.preview(lambda tx: people.describe(tx, hadrik, name="Nobody"))
    table.do(people.describe, ysolde, name="Wren")
    assert table.ask(Reader.person, hadrik) is held[hadrik]
    assert [table.sheet(one).name for one in held] == ["Wren", "Hadrik"]
    table.campaign.undo()
    assert table.sheet(ysolde).name == "Ysolde"


def test_a_change_in_plain_sql_is_seen(table):
    table.sheet(table.character())
    table.do(lambda tx: tx._db.execute(RENAME))
    assert table.sheet(1).name == "Wren"


def test_a_change_by_another_program_is_seen(table):
    table.sheet(table.character())
    with closing(sqlite3.connect(table.path)) as db, db:
        db.execute(RENAME)
    assert table.sheet(1).name == "Wren"


def test_an_action_finds_its_own_changes_whichever_table_it_asks_through(table):
    def rename_and_find(tx):
        tx.person(1).name = "Wren"
        careers = tx.rows(Career, "person_id IN (SELECT id FROM person WHERE name = 'Wren')")
        tx.person(1).name = "Tam"
        return len(careers), len(tx.rows(Person, "name = 'Tam'"))

    table.character()
    assert table.do(rename_and_find) == (1, 1)
