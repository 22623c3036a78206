"""`companion sheet`, and the printed sheet, give the numbers that the window does."""

import json

from companion.campaign.gear.supplies import add_gear
from companion.campaign.research.preparing import cast_spell, prepare
from companion.campaign.treasury.outlets import Outlay, spend_on
from tests.table import gp


def test_the_sheet_as_json(run, table):
    who = table.character("Ysolde Marr", xp=2_000, str=15, dex=13, cha=10)
    table.do(add_gear, who, "plate mail, helmet, shield, sword, Arrows (20)")
    status, out, _ = run("sheet", table.path, "yso", "--json")
    assert status == 0
    assert json.loads(out) == {
        "name": "Ysolde Marr",
        "level": 2,
        "xp": 2_000,
        "xp_percent": 10,
        "ac": 2,
        "load": 1_000,
        "move": 9,
        "saves": {"poison": 12, "wands": 13, "stone": 14, "breath": 15, "spells": 16},
        "spells_per_day": [],
        "melee_bonus": 0,
        "missile_bonus": 1,
        "max_retainers": 4,
        "items": [
            *(
                {"name": name, "quantity": 1}
                for name in ("Sword", "Helmet", "Plate mail", "Shield")
            ),
            {"name": "Arrows", "quantity": 20},
        ],
    }
    assert "Arrows × 20" in run("sheet", table.path, "Ysolde")[1]


def test_an_unknown_name_is_refused(run, table):
    status, _, error = run("sheet", table.path, "Nobody")
    assert (status, "Nobody is called" in error) == (2, True)


def test_the_printed_sheet_has_weapons_gear_spells_and_deposits(run, table):
    who = table.character("Odo", "cleric", xp=3_000, recovered=100)
    table.do(add_gear, who, "Mace +1, chain mail, 6 torches")
    table.do(spend_on, Outlay(who, outlet="banking", amount=gp(40), purpose="a bell"))
    table.do(prepare, who, 1, 1, "Light", allow=True)
    table.do(prepare, who, 1, 2, "Detect Evil", allow=True)
    table.do(cast_spell, who, 1, 2)
    page = " ".join(run("export", table.path, "sheets", "--format", "md")[1].split())
    for words in (
        "| Mace +1 | 1d6+1 | against plate | 9 | 10 |",
        "| Chain mail | Worn | 500 |",
        "Torches × 6 □□□□□ □",
        "□ Light ■ Detect Evil",
        "40 gp, toward a bell",
    ):
        assert words in page


def test_a_printed_bx_bow_has_its_ranges_and_is_no_blade(run, tmp_path):
    path, roster = tmp_path / "bx.campaign", tmp_path / "roster.csv"
    roster.write_text("Name,Class,Gear\nGus,Elf,Long bow\n")
    run("new", path, "--preset", "bx")
    run("import", path, roster)
    _, text, _ = run("export", path, "sheets", "--format", "md", "--for", "players")
    assert "missile, two hands, range 70/140/210 ft" in text
    assert "blade" not in text
