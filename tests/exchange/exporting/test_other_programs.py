"""What we hand out, as a spreadsheet, Discord, Obsidian and the file system take it."""

import csv
import io
import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest
import yaml

from companion.campaign.monsters.bestiary import add_monster
from companion.campaign.party.people import Recruit
from companion.campaign.retainers.hiring import take_on
from companion.exchange.core.document import Document, Prose
from companion.exchange.core.file_names import file_name, file_names
from companion.exchange.core.markdown import escaped, to_discord
from companion.rules.monsters.stat_block import Attack
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.retainers.terms import Terms
from tests.exchange.exporting.test_exporting import OGRE, exported


@pytest.mark.parametrize(
    ("what", "label", "cell"), [("roster", "Roster", "'1/2"), ("bestiary", "Bestiary", "'1-1")]
)
def test_the_windows_csv_survives_a_spreadsheet(
    ui, table, run, originals, tmp_path, monkeypatch, what, label, cell
):
    table.do(
        take_on, Recruit("Tam"), table.character("Gómez"), Terms("guide", share=Fraction(1, 2))
    )
    table.do(
        add_monster, replace(OGRE, name="Gómez", hit_dice=read_hit_dice("1-1"), appearing="1-6")
    )
    out = tmp_path / "out.csv"
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_: (str(out), ""))
    ui.sit_at(table)
    ui.menu("Export")
    ui.choose("What to export", label)
    ui.pick("Format", "CSV")
    ui.click("Save…")
    assert out.read_bytes().startswith(b"\xef\xbb\xbfname,")
    cells = [one for row in csv.reader(io.StringIO(out.read_text("utf-8-sig"))) for one in row]
    assert cell in cells
    assert [one for one in cells if re.fullmatch(r"\d+[-/]\d+", one)] == []
    other = originals("empty", tmp_path / "other.campaign")
    assert run("import", other, out)[0] == 0
    there, back = (
        json.loads(run("export", path, what, "--json")[1]) for path in (table.path, other)
    )
    assert back == there
    plain = run("export", table.path, what)[1]
    assert (plain[:5], cell in plain) == ("name,", False)


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("See https://example.org/a_b~c?x=1#top.", "See <https://example.org/a_b~c?x=1#top>."),
        ("(http://example.org/Orc_(lair)), *so*", r"(<http://example.org/Orc_(lair)>), \*so\*"),
        ("[map](https://example.org/a_b)", r"\[map\](<https://example.org/a_b>)"),
        ("https://example.org/@odo @odo", "<https://example.org/@odo> @\u200bodo"),
        ("https://example.org/@everyone", "<https://example.org/%40everyone>"),
        ("https://example.org/<b>|", r"<https://example.org/>\<b\>\|"),
    ],
)
def test_a_web_address_reaches_discord_whole(typed, posted):
    assert to_discord(Document("T", "", [Prose(typed)])) == [f"# T\n{posted}"]


def test_what_only_begins_like_an_address_is_escaped():
    assert escaped("https:// a_b") == r"https:// a\_b"


@pytest.mark.parametrize("name", ["मोहन", "สมศักดิ์", "Gómez"])
def test_a_file_name_keeps_its_combining_marks(name):
    assert file_name(name) == name


def test_one_name_spelt_two_ways_makes_two_files():
    assert file_names(["Go\u0301mez", "Gómez"]) == ["Gómez", "Gómez 2"]


def test_obsidian_shows_each_of_several_attacks_with_one_name(table):
    table.do(
        add_monster, replace(OGRE, attacks=tuple(Attack("claw", f"1d{n}") for n in range(2, 9)))
    )
    note = exported(table, "bestiary", "obsidian")["Monsters/Bog ogre.md"]
    actions = yaml.safe_load(re.search(r"^```statblock\n(.+?)^```", note, re.M | re.S)[1])[
        "actions"
    ]
    assert actions[:2] == [{"name": "claw", "desc": "1d2"}, {"name": "second claw", "desc": "1d3"}]
    assert len({one["name"] for one in actions}) == 7


def test_a_rosters_wage_stays_one_figure(table):
    table.do(take_on, Recruit("Tam"), table.character(), Terms("guide", 150), paid_up=True)
    assert ",1.5 gp a week," in exported(table, "roster", "csv")
    assert "1 gp 5 sp a week" in exported(table, "party", "md")
