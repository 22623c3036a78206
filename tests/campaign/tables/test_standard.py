"""Every row of every standard table, under both games."""

import re
from collections import Counter
from random import Random

import pytest

from companion.campaign.house_rules.changes import change_presets
from companion.campaign.tables.foes import foes_named
from companion.campaign.tables.hoards import treasure_in
from companion.campaign.tables.library import lookup, table_list
from companion.campaign.tables.results import trial_rolls
from companion.exchange.treasury.hoard import read_hoard
from companion.resources import resource
from companion.rules.monsters.treasure import TREASURE_TYPES
from companion.rules.tables.faults import Inspector
from companion.rules.tables.model import RandomTable
from companion.rules.tables.results import Part, PartKind
from companion.rules.tables.rolling import Roller
from companion.rules.tables.text import read_text
from companion.rules.treasury.natures import read_nature


@pytest.fixture(params=["original", "bx"])
def game(table, request):
    if request.param == "bx":
        table.do(change_presets, ["bx"])
    return table


def every_row(reader):
    """Each table with the result of each of its cells."""
    find, rng = lookup(reader), Random(1974)
    for table in (find(entry.name) for entry in table_list(reader)):
        if isinstance(table, RandomTable):
            for cell in (cell for row in table.rows for cell in row.cells):
                yield table, cell, Part(PartKind.TABLE, table.name, Roller(find, rng).words(cell))
        else:
            yield table, "", Roller(find, rng).table(table.name)


def test_the_shipped_files_are_read_whole_and_no_name_is_used_twice():
    texts = (path.read_text("utf-8") for path in resource("random_tables").glob("*.txt"))
    readings = [one for text in texts for one in read_text(text)]
    assert [one.unread for one in readings if one.unread] == []
    assert max(Counter(one.table.name.casefold() for one in readings).values()) == 1


def test_no_table_has_a_fault(game):
    def faults(reader):
        find = lookup(reader)
        tables = (find(entry.name) for entry in table_list(reader))
        inspector = Inspector(find)
        return {t.name: inspector.faults(t) for t in tables if isinstance(t, RandomTable)}

    found = game.ask(faults)
    assert {"Magic item", "Treasure type H", "Dungeon level 3"} <= set(found)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_every_row_resolves_to_foes_or_treasure_that_the_books_can_take(game):
    def check(reader):
        met = found = 0
        for table, cell, result in every_row(reader):
            text, where = result.text, (table.name, cell, result.text)
            assert not result.faults, where
            assert not re.search(r"[][\\]", text), where
            if "encounter" in table.tags or "× " in text or "Level " in cell:
                named = len(re.findall(r"\d × |\(level \d", text))
                assert named, where
                assert len(foes_named(reader, text)) == named, where
                met += 1
            if {"treasure", "magic item"}.intersection(table.tags):
                reading = read_hoard("\n".join(treasure_in(reader, result)), reader.rules)
                assert (reading.unread, reading.guesses) == ([], []), where
                assert reading.finds, where
                assert all(one.value or one.true_nature for one in reading.finds), where
                assert not any(re.search(r"[+-]\d| of (?!j)", f.name) for f in reading.finds), where
                assert foes_named(reader, text) == [], where
                found += 1
            if table.name == "Room dressing":
                assert (foes_named(reader, text), treasure_in(reader, result)) == ([], []), where
            if "ours" in table.tags and "magic: " not in text:
                assert not re.search(r"\dd\d", text), where
        return met, found

    met, found = game.ask(check)
    assert met > 300
    assert found > 250


def share(table, name, wanted, times=3_000):
    results = table.ask(trial_rolls, name, times, Random(1))
    return sum(bool(re.search(wanted, one.text)) for one in results) / times


@pytest.mark.parametrize(
    ("name", "wanted", "chance"),
    [
        ("Magic item", r"(?i)^(\w+ )?sword", 0.20),
        ("Magic item", "^Potion", 0.25),
        ("Magic item or map", "^Treasure map", 0.25),
        ("Magic sword", "its purpose is", 0.10),
        ("Magic sword", "no mind of its own", 0.45),
        ("Two spells on a scroll", "^cleric", 0.25),
        ("Meeting underground", "Neither", 4 / 9),
        ("Monster reaction", "positive", 10 / 36),
        ("Treasure on level 4", r"^\d+ sp; \d+ gp", 0.5),
        ("Evasion, party of 4 to 9", "however few", 0.30),
    ],
)
def test_the_odds_are_those_of_1974(table, name, wanted, chance):
    assert share(table, name, wanted, 1_500) == pytest.approx(chance, abs=0.035)


def test_a_treasure_type_follows_the_campaigns_game_and_its_house_rules(table):
    assert share(table, "Treasure type H", r"\d pp", 100) == 0
    table.do(change_presets, ["bx"])
    assert share(table, "Treasure type H", r"\d pp", 100) > 0.1
    row = {"treasure_type": "Z", "category": "gold", "percent": "100", "dice": "1d1+1"}
    table.rule(TREASURE_TYPES, [row | {"multiplier": "50"}])
    assert share(table, "treasure type z", "^100 gp$", 1) == 1


def test_a_wand_has_its_charges_and_a_scroll_its_spells(table):
    def row(name, die):
        return table.ask(lambda reader: Roller(lookup(reader), Random(1)).table(name, typed=die))

    assert read_nature(row("Wand or staff", 41).text)[:2] == ("Wand of cold", 100)
    assert read_nature(row("Magic scroll", 46).text).notes.count(", ") == 6
