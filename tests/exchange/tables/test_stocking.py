import re
import shutil
from pathlib import Path

import pytest

from companion.campaign.core import due
from companion.campaign.core.reader import Audience
from companion.campaign.house_rules.changes import change_presets
from companion.campaign.journal import notes
from companion.campaign.screen.fight.overview import overview
from companion.campaign.tables import levels
from companion.campaign.tables.editing import save_table
from companion.campaign.tables.hoards import prepared_hoards
from companion.exchange.tables.stocking import restock, roll_again, stock_level
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.tables.text import read_text
from tests.table import Table


def own_tables(table, text):
    for reading in read_text(text):
        table.do(save_table, reading.table)


def key(table, note_id):
    return table.ask(notes.note_page, note_id).text


def waiting(table, audience=Audience.REFEREE):
    return [one.words for one in table.ask(due.waiting, audience=audience)]


@pytest.fixture
def crypt(table):
    """Three rooms, each with two orcs and 40 gp."""
    own_tables(
        table,
        "table: Room stocking\n\n1x: [Dungeon level N]\\n[Treasure on level N]\n"
        "table: Dungeon level 2\n\n1x: 2 orcs[Meeting underground]\n"
        "table: Treasure on level 2\ntags: treasure\n\n1x: 40 gp\n"
        "table: Restocking\n\n1x: a ghoul",
    )
    return table.do(stock_level, "Crypt", 2, 3, described=False)


def test_a_level_is_stocked_at_the_odds_of_1974_and_undone_in_one_step(table):
    before = table.rows()
    note = table.do(stock_level, "Deeps", 20, 90)
    rooms = key(table, note).split("## Room ")[1:]
    occupied = [room for room in rooms if "\n> " in room]
    assert (len(rooms), 20 < len(occupied) < 40) == (90, True)
    assert all(re.search(r"AC .*HD \S+ \(hp \d", room) for room in occupied)
    assert not re.search("surprised|Nothing", key(table, note))
    hoards = table.ask(prepared_hoards)
    assert 15 < len(hoards) == sum("**Hoard:**" in room for room in rooms) < 40
    assert not any(read_hoard(hoard.text, table.campaign.rules).unread for hoard in hoards)
    assert table.ask(notes.note_list, audience=Audience.PLAYERS) == []
    table.campaign.undo()
    assert table.rows() == before


def test_stocking_uses_the_referees_tables_for_that_depth(table, crypt):
    found, line, hoard = key(table, crypt).split("\n\n")[1:4]
    assert (found, hoard) == ("**Found here:** 2 orcs", "**Hoard:** 40 gp")
    assert re.fullmatch(r"> Orc: AC 6 \[13], HD 1 \(hp [1-6], [1-6]\), Att .*", line)
    assert [h.name for h in table.ask(prepared_hoards)] == [f"Crypt, Room {n}" for n in "123"]


def test_cleared_rooms_wait_a_week_in_due_for_the_referee_alone(table, crypt):
    table.do(levels.clear_rooms, crypt, ["3"])
    table.days(2)
    table.do(levels.clear_rooms, crypt, ["1"])
    table.days(4)
    assert waiting(table) == []
    table.days(3)
    assert waiting(table) == ["Crypt: rooms 1 and 3 are to be restocked"]
    assert waiting(table, Audience.PLAYERS) == []
    assert "Crypt" not in str(table.chronicle(Audience.PLAYERS))
    table.do(levels.keep_as_keyed, crypt, ["3"])
    assert waiting(table) == ["Crypt: room 1 is to be restocked"]


def test_restocking_replaces_what_was_rolled_and_keeps_what_the_referee_wrote(table, crypt):
    text = key(table, crypt).replace("## Room 2\n", "## Room 2: the well\nIt drips.\n")
    table.do(notes.edit_note, crypt, text=text)
    table.do(levels.clear_rooms, crypt, ["1", "2"])
    table.do(table.ask(prepared_hoards)[0].take)
    table.days(7)
    table.do(restock, crypt, ["1", "2"])
    first, second, third = key(table, crypt).split("## Room ")[1:]
    assert ("orc" not in (first + second).lower(), "2 orcs" in third) == (True, True)
    assert second.startswith("2: the well\n\nIt drips.\n\n**Found here:** a ghoul\n\n> Ghoul: ")
    assert ("**Taken:** 40 gp" in first, "**Hoard:** 40 gp" in second) == (True, True)
    assert waiting(table) == []


def test_no_description_comes_twice_until_all_are_used_and_restocking_keeps_it(table, crypt):
    own_tables(table, "table: Room dressing\n\nDamp.\nDark.\nDusty.")
    note = table.do(stock_level, "Cellars", 2, 7)
    looks = re.findall(r"## Room \d\n\n(.*)", key(table, note))
    assert sorted(looks[:3]) == sorted(looks[3:6]) == ["Damp.", "Dark.", "Dusty."]
    table.do(restock, note, ["7"])
    assert f"## Room 7\n\n{looks[6]}\n\n**Found here:** a ghoul" in key(table, note)


@pytest.mark.parametrize(
    ("rows", "words"), [("1x (struck): Damp.", "has no rows left"), ("1x: [Smells]", "“Smells”")]
)
def test_a_table_that_can_describe_no_room_is_named(table, rows, words):
    own_tables(table, f"table: Room dressing\n\n{rows}")
    with pytest.raises(Refusal, match=words):
        table.do(stock_level, "Cellars", 1, 1)


def test_a_room_that_is_rolled_again_has_new_monsters_and_a_new_hoard(table, crypt):
    table.do(notes.edit_note, crypt, text=key(table, crypt) + "\n\nIt drips.\n\nHoard: 5 cp")
    own_tables(table, "table: Dungeon level 1\n\n1x: a troll")
    table.do(notes.edit_note, crypt, tags=["dungeon level 1"])
    table.do(roll_again, crypt, ["3"])
    _, second, third = key(table, crypt).split("## Room ")[1:]
    assert ("2 orcs" in second, "orc" in third.lower(), "a troll" in third) == (True, False, True)
    rolled, own = (hoard.text for hoard in table.ask(prepared_hoards)[2:])
    assert ("00 sp" in rolled, own, "It drips." in third) == (True, "5 cp", True)


def test_namesakes_in_a_room_each_fight_with_their_own_hit_points(table):
    text = "## 1\n2 orcs and an orc\n\n> Orc: HD 1 (hp 1, 2)\n\n> Orc: HD 1 (hp 6)"
    note = table.do(notes.add_note, "Mine", text)
    table.do(notes.edit_note, note, tags=["dungeon level 1"])
    table.do(levels.fight_in_room, note, "1", [])
    assert sorted(one.hit_points[0] for one in table.ask(overview).order) == [1, 2, 6]


def test_a_note_of_the_referees_own_is_a_key_once_it_is_tagged(table):
    note = table.do(notes.add_note, "Mine", "# Mine\n### 1. Gate\n3 goblins\n### 2a Pit\nDeep.")
    assert table.ask(levels.levels) == []
    table.do(notes.edit_note, note, tags=["Dungeon level 4"])
    (level,) = table.ask(levels.levels)
    assert [(room.number, room.name, room.contents) for room in level.rooms] == [
        ("1", "Gate", "3 goblins"),
        ("2a", "Pit", "Deep."),
    ]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [("\n", "\r\n"), ("\n", " \n"), (" ", "\N{NO-BREAK SPACE}"), ("Room ", "Area ")],
)
def test_a_key_from_another_editor_is_read_and_restocked_alike(table, crypt, clean, typed):
    def read():
        return table.ask(levels.levels), [hoard.text for hoard in table.ask(prepared_hoards)]

    before = read()
    table.do(notes.edit_note, crypt, text=key(table, crypt).replace(clean, typed))
    assert read() == before
    table.do(table.ask(prepared_hoards)[0].take)
    table.do(restock, crypt, ["1", "2", "3"])
    assert ("orc" in key(table, crypt).lower(), read()[1]) == (False, ["40 gp"] * 2)


@pytest.mark.parametrize("presets", [[], ["bx"]])
def test_a_campaign_of_format_1_is_stocked_and_its_rooms_are_fought(tmp_path, presets):
    old = Path(__file__).parents[2] / "formats" / "1" / "sample.campaign"
    with Table(shutil.copy(old, tmp_path / "old.campaign")) as table:
        if presets:
            table.do(change_presets, presets)
        note = table.do(stock_level, "Deeps", 3, 30)
        rooms = [room for room in key(table, note).split("## Room ")[1:] if "(hp " in room]
        assert len(rooms) > 4
        for room in rooms:
            there = len(table.ask(overview).order)
            table.do(levels.fight_in_room, note, room.split()[0], [])
            keyed = ", ".join(re.findall(r"\(hp (.*?)\)", room)).split(", ")
            assert len(table.ask(overview).order) == there + len(keyed)
        assert table.faults() == []


def test_deleting_a_key_takes_its_rooms_out_of_due(table, crypt):
    table.do(levels.clear_rooms, crypt, ["1"])
    table.do(notes.delete_note, crypt)
    assert (table.ask(due.dues), table.faults()) == ([], [])


@pytest.mark.parametrize(
    ("depth", "rooms", "words"), [(0, 5, "depth"), (1, 0, "rooms"), (1, 201, "1 to 200 rooms")]
)
def test_a_level_out_of_range_is_refused(table, depth, rooms, words):
    with pytest.raises(Refusal, match=words):
        table.do(stock_level, "Pit", depth, rooms)


def test_a_fault_in_a_table_stops_the_stocking_and_is_named(table):
    own_tables(table, "table: Room stocking\n\n1x: [Traps]")
    with pytest.raises(Refusal, match="no table called “Traps”"):
        table.do(stock_level, "Pit", 1, 2)


def test_the_key_prints_for_the_referee_alone(table, crypt, run):
    table.do(levels.clear_rooms, crypt, ["2"])
    table.campaign.close()
    _, printed, _ = run("export", table.path, "key", "--format", "md")
    assert ("Room 3" in printed, "Room 2 is cleared" in printed) == (True, True)
    _, printed, error = run("export", table.path, "key", "--format", "md", "--for", "players")
    assert (printed, "for the referee alone" in error) == ("", True)
