"""A campaign's own tables, and its kept results."""

from dataclasses import replace

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.core.search import search
from companion.campaign.tables import editing, library, results
from companion.refusal import Refusal
from companion.rules.tables.text import from_text


def add(table, text):
    return table.do(editing.save_table, from_text(f"table: {text}"))


def test_a_result_is_kept_with_its_date_and_a_part_is_rolled_again(table):
    add(table, "Fen\n2d6 orcs")
    table.days(3)
    result = table.do(results.roll_table, "fen")
    table.do(results.roll_again, result.id, (0,), typed=12)
    table.reopen()
    (kept,) = table.ask(results.kept_results)
    assert (kept.name, kept.at, kept.text) == ("Fen", table.ask(lambda r: r.now), "12 orcs")
    assert table.faults() == []


def test_a_row_drawn_once_is_struck_out_until_the_roll_is_undone(table):
    add(table, "Rumours\ndrawn: once\nOne\nTwo")
    assert {table.do(results.roll_table, "Rumours").text for _ in range(2)} == {"One", "Two"}
    assert table.ask(library.table_named, "Rumours").struck == {0, 1}
    table.campaign.undo()
    assert len(table.ask(library.table_named, "Rumours").struck) == 1


def test_a_renamed_table_and_a_column_are_still_rolled_by_others(table):
    sky = add(table, "Sky\ncolumns: Day | Night\nsun | moon")
    add(table, "Fen\nUnder the [sky: night]")
    table.do(editing.save_table, replace(table.ask(library.table_named, "Sky"), name="Above"), sky)
    assert table.do(results.roll_table, "Fen").text == "Under the moon"


def test_an_export_calls_a_renamed_table_by_its_present_name(table):
    sky = add(table, "Sky\ncolumns: Day | Night\nsun | moon")
    add(table, "Fen\n[sky: night], [2  Sky] or [none|[same Sky]]. See [[Sky]]")
    table.do(editing.save_table, replace(table.ask(library.table_named, "Sky"), name="Up"), sky)
    fen, up = table.ask(library.to_export, ["Fen"])
    assert fen.rows[0].text == "[Up: Night], [2 Up] or [none|[same Up]]. See [[Sky]]"
    assert up.name == "Up"


def test_two_tables_cannot_share_a_name(table):
    add(table, "Café\nx")
    with pytest.raises(Refusal, match="already have"):
        add(table, "CAFE\ny")


def test_players_have_no_tables_and_no_results(table):
    add(table, "Whodunnit\nThe abbot")
    table.do(results.roll_table, "Whodunnit")
    assert [one.detail for one in table.ask(search, "whodunnit")] == ["Table"]
    assert table.ask(search, "whodunnit", audience=Audience.PLAYERS) == []
    assert table.ask(results.kept_results, audience=Audience.PLAYERS) == []
    assert "Whodunnit" not in table.campaign.next_undo(Audience.PLAYERS)
