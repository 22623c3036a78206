import sqlite3
from contextlib import closing, suppress

from companion.campaign.core.reader import Reader, cached
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.party import people
from companion.campaign.treasury import purses
from companion.refusal import Missing, Refusal
from companion.rules.core.money import COINS, GP
from companion.store.core.results import MOST_RESULTS
from companion.store.journal.renamings import Renaming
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


def counted(query):
    """A cached query, and a list that grows whenever it really runs."""
    runs = []

    @cached
    def ask(reader, *arguments):
        runs.append(arguments)
        return query(reader, *arguments)

    return ask, runs


def names(reader):
    return [person.name for person in reader.rows(Person)]


def test_a_result_outlasts_a_write_to_something_that_it_did_not_read(table):
    ysolde = table.character()
    ask, runs = counted(names)
    table.ask(ask)
    table.do(purses.receive, ysolde, 5 * GP, "a gift")
    table.campaign.preview(lambda tx: people.describe(tx, ysolde, name="Nobody"))
    assert (table.ask(ask), len(runs)) == (["Ysolde"], 1)


def test_a_result_is_outdated_by_a_new_row_a_changed_one_and_an_undo(table):
    ask, _ = counted(names)
    assert table.ask(ask) == []
    ysolde = table.character()
    assert table.ask(ask) == ["Ysolde"]
    table.do(people.describe, ysolde, name="Wren")
    assert table.ask(ask) == ["Wren"]
    table.campaign.undo()
    assert table.ask(ask) == ["Ysolde"]


def test_one_persons_money_outdates_no_result_about_anothers(table):
    both = table.character(), table.character("Hadrik")
    ask, runs = counted(lambda reader, one: reader.purse(one).total)
    before = [table.ask(ask, one) for one in both]
    table.do(purses.receive, both[0], 5 * GP, "a gift")
    assert [table.ask(ask, one) for one in both] == [before[0] + 5 * GP, before[1]]
    assert [one for (one,) in runs] == [*both, both[0]]


def test_a_result_rests_on_what_a_kept_result_within_it_read(table):
    ysolde = table.character()
    inner, _ = counted(names)
    outer, _ = counted(lambda reader: inner(reader)[0].upper())
    table.ask(inner)
    assert table.ask(outer) == "YSOLDE"
    table.do(people.describe, ysolde, name="Wren")
    assert table.ask(outer) == "WREN"


def test_a_result_that_rests_on_a_missing_row_is_outdated_when_the_row_comes(table):
    inner, _ = counted(lambda reader: reader.get(Person, 1).name)

    def name_or_nobody(reader):
        with suppress(Missing):
            return inner(reader)
        return "nobody"

    outer, _ = counted(name_or_nobody)
    assert table.ask(outer) == "nobody"
    table.character()
    assert table.ask(outer) == "Ysolde"


def test_a_result_follows_the_house_rules(table):
    ask, _ = counted(lambda reader: reader.rules[COINS])
    before = table.ask(ask)
    table.do(set_rules, {"coins": "bx"})
    assert table.ask(ask) == table.campaign.rules[COINS] != before


def test_an_action_keeps_results_until_its_own_writes_outdate_them(table):
    ask, runs = counted(names)

    def rename(tx):
        seen = [ask(tx), ask(tx)]
        with suppress(Refusal), tx.savepoint():
            tx.person(1).name = "Wren"
            seen.append(ask(tx))
            raise Refusal("Not after all.")
        return [*seen, ask(tx)]

    table.character()
    assert table.do(rename) == [["Ysolde"], ["Ysolde"], ["Wren"], ["Ysolde"]]
    assert len(runs) == 3


def test_an_action_uses_what_queries_have_kept_and_leaves_them_nothing_of_a_preview(table):
    ask, runs = counted(names)

    def rename(tx):
        before = ask(tx)
        tx.person(1).name = "Wren"
        return before + ask(tx)

    table.character()
    table.ask(ask)
    assert table.campaign.preview(rename).value == ["Ysolde", "Wren"]
    assert (table.ask(ask), len(runs)) == (["Ysolde"], 2)


def test_an_action_sees_a_great_many_rows_that_it_has_yet_to_write(table):
    ask, _ = counted(lambda reader: len(reader.rows(Renaming)))

    def add(tx):
        before = ask(tx)
        for number in range(200):
            tx.add_later(Renaming(old=f"old {number}", new="new"))
        return before, ask(tx)

    assert table.do(add) == (0, 200)


def test_results_do_not_pile_up_for_ever(table):
    ask, runs = counted(lambda reader, number: number)
    table.ask(lambda reader: [ask(reader, number) for number in range(MOST_RESULTS + 1)])
    table.character()
    table.ask(ask, 0)
    assert runs.count((0,)) == 2
