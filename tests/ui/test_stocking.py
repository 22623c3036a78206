"""From a result into the books, and a level from stocking to restocking, as a referee clicks."""

import re

import pytest

from companion.campaign.core.reader import Place
from companion.campaign.monsters.lairs import lairs
from companion.campaign.screen.fight.overview import overview
from companion.campaign.tables import levels
from companion.campaign.tables.editing import save_table
from companion.campaign.tables.hoards import prepare_hoard, prepared_hoards
from companion.campaign.tables.results import roll_table
from companion.campaign.treasury.items import item_views
from companion.rules.tables.text import read_text

TABLES = """
table: Ford
1x: 2d1 orcs and a level 3 cleric

table: Chest
tags: treasure
1x: 30 gp, [Wands]

table: Wands
tags: magic item
1x: Wand of cold (9 charges; frost)

table: Room stocking
1x: 2 ghouls\\n[Chest]

table: Restocking
1x: a troll
"""


@pytest.fixture
def seated(ui, table):
    table.character()
    for reading in read_text(TABLES):
        table.do(save_table, reading.table)
    ui.sit_at(table)
    return ui


def rolled(ui, name):
    ui.controller.go(Place("tables"))
    ui.controller.attempt(lambda tx: roll_table(tx, name))


def foes_in_the_fight(table):
    return [one for one in table.ask(overview).order if one.person_id is None]


def test_a_result_with_foes_starts_a_fight_from_its_dialog(seated, table):
    seated.controller.run("roll_table", seated.window, "Ford")
    seated.click("Fight them")
    assert seated.front is seated.window
    names = sorted(one.name for one in foes_in_the_fight(table))
    assert names == ["Orc 1", "Orc 2", "Village Priest"]
    assert "Village Priest" in seated.text()


def test_a_result_with_foes_goes_to_the_proving_ground_and_makes_a_lair(seated, table):
    rolled(seated, "Ford")
    assert "Prepare as a hoard…" not in seated.text()
    seated.click("Make a lair…")
    seated.qtbot.keyClick(seated.find("Name"), "\r")
    (lair,) = table.ask(lairs)
    assert (lair.name, lair.inside.strength) == ("Orc lair", 2)
    seated.controller.go(Place("tables"))
    seated.click("Can the party win?")
    assert "Village Priest" in seated.text()
    assert "Kept results" not in seated.text()


def test_treasure_is_prepared_split_unidentified_and_revealed(seated, table):
    rolled(seated, "Chest")
    assert "Fight them" not in seated.text()
    seated.click("Prepare as a hoard…")
    seated.type("Name of the hoard", "The ford")
    seated.click("Prepare it")
    seated.controller.go(Place("treasury", "hoard"))
    seated.pick("A prepared hoard", "The ford")
    seated.click("Split")
    (wand,) = table.ask(item_views)
    assert (wand.name.endswith(" wand"), wand.charges) == (True, None)
    assert table.ask(prepared_hoards) == []
    seated.controller.go(Place("treasury", "items", wand.id))
    seated.click("Reveal")
    (wand,) = table.ask(item_views)
    assert (wand.name, wand.charges, wand.notes) == ("Wand of cold", 9, "frost")
    assert seated.find("Notes").value == "frost"
    seated.type("Notes", "a cone of frost", enter=True)
    seated.type("Notes", "%%cursed%%", enter=True)
    assert "is not hidden in this field" in seated.text()
    assert table.ask(item_views)[0].notes == "a cone of frost"


def test_a_hoard_that_is_shown_to_the_players_keeps_its_secrets(seated, table):
    seated.controller.attempt(lambda tx: prepare_hoard(tx, "Urn", "5 gp\nRing %%Ring of doom%%"))
    seated.controller.go(Place("treasury", "hoard"))
    seated.pick("A prepared hoard", "Urn")
    seated.click("Players are watching")
    seated.click("Show it to them")
    assert ("Ring" in seated.text(), "doom" in seated.everything()) == (True, False)
    seated.click("Split")
    assert "doom" not in seated.everything()
    assert [one.true_nature for one in table.ask(item_views)] == ["Ring of doom"]


def check_for_wanderers(ui):
    ui.type("Real dice", "1")
    ui.click("Wandering monster")


def test_the_wandering_check_rolls_the_table_that_is_picked(seated, table):
    seated.controller.go(Place("screen", "rolls"))
    seated.pick("Wandering monsters come from", "Ford")
    check_for_wanderers(seated)
    assert "2 orcs and a level 3 cleric" in seated.text()
    seated.click("Fight them")
    assert len(foes_in_the_fight(table)) == 3


def test_what_wanders_in_while_players_watch_is_kept_for_the_referee(seated, table):
    seated.controller.go(Place("screen", "rolls"))
    seated.pick("Wandering monsters come from", "Ford")
    seated.click("Players are watching")
    check_for_wanderers(seated)
    assert not re.search("Ford|orcs", seated.everything())
    seated.click("Players are watching")
    assert "2 orcs and a level 3 cleric" in seated.text()


def stock(ui, rooms="3"):
    ui.controller.go(Place("tables"))
    ui.click("Stock a dungeon level…")
    ui.type("Name of the level", "Crypt")
    ui.type("Rooms", rooms)
    ui.click("Stock it")


def test_a_level_is_stocked_cleared_in_a_session_and_restocked_from_due(seated, table):
    stock(seated)
    assert "3 rooms" in seated.text()
    seated.click("Record session")
    seated.pick("A prepared hoard", "Crypt, Room 1")
    seated.pick("Another prepared hoard", "Crypt, Room 3")
    seated.click("Rooms cleared")
    seated.click("Room 1: 2 ghouls")
    seated.click("Room 3: 2 ghouls")
    seated.type("Days in town since", "7")
    seated.click("Record it")
    assert "Crypt, Room 1, Room 3: 60 gp" in "\n".join(table.chronicle())
    assert [hoard.name for hoard in table.ask(prepared_hoards)] == ["Crypt, Room 2"]
    seated.menu("What is due")
    assert "Crypt: rooms 1 and 3 are to be restocked" in seated.text()
    seated.front.close()
    (level,) = table.ask(levels.levels)
    seated.controller.go(Place("journal", "notes", level.id))
    seated.click("Restock them")
    contents = [room.contents for room in table.ask(levels.levels)[0].rooms]
    assert contents == ["a troll", "2 ghouls", "a troll"]
    seated.controller.undo()
    seated.controller.undo()
    assert table.ask(levels.levels)[0].rooms[0].restock_at is None
    assert len(table.ask(prepared_hoards)) == 3


def test_a_room_is_fought_with_the_hit_points_of_its_key(seated, table):
    stock(seated, "1")
    key = seated.text()
    seated.click("Rooms…")
    seated.click("Fight them")
    points = ", ".join(str(one.hit_points[0]) for one in foes_in_the_fight(table))
    assert f"(hp {points})" in key
    assert points.count(",") == 1


def test_a_room_is_rolled_again_marked_and_restocked_from_the_list_of_rooms(seated, table):
    stock(seated, "2")
    seated.click("Rooms…")
    seated.click("Roll again")
    assert "Crypt: room 1 is rolled again" in seated.status
    assert not seated.find("Restock now").isEnabled()
    seated.click("Mark as cleared")
    assert seated.rows("Rooms")[0][3].startswith("Restock on")
    seated.click("Restock now")
    assert [row[1:] for row in seated.rows("Rooms")] == [
        ["a troll", "Waiting", ""],
        ["2 ghouls", "Waiting", ""],
    ]


def test_players_who_watch_a_session_being_recorded_learn_nothing_of_the_rooms(seated, table):
    stock(seated)
    seated.click("Record session")
    seated.click("Rooms cleared")
    seated.click("Room 2: 2 ghouls")
    seated.click("Players are watching")
    assert "Crypt" not in seated.text()
    assert "ghoul" not in seated.everything().lower()
    seated.click("Record it")
    assert "Crypt" not in seated.text()
    rooms = table.ask(levels.levels)[0].rooms
    assert [room.number for room in rooms if room.restock_at is not None] == ["2"]


def test_too_many_rooms_are_refused_in_the_dialog(seated, table):
    stock(seated, "900")
    assert ("200" in seated.text(), table.ask(levels.levels)) == (True, [])
