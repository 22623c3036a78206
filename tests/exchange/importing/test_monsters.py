"""Bestiaries and sheets in many notations. The answers in the samples are model-labelled."""

import json

import pytest

from companion.rules.monsters.stat_block import read_attacks, show_attacks
from tests.table import SAMPLES

AWKWARD = SAMPLES / "awkward"
FILES = json.loads((AWKWARD / "expected.json").read_text("utf-8"))
LINES = [*map(json.loads, (AWKWARD / "stat_lines.jsonl").read_text("utf-8").splitlines())]


@pytest.fixture
def monsters(arrivals):
    return lambda text: [one.read.block for one in arrivals(text)]


def records(run, path, what):
    return json.loads(run("export", path, what, "--json")[1])


@pytest.mark.parametrize("name", FILES)
def test_an_awkward_file_adds_the_right_records(run, empty_file, name):
    what, wanted = FILES[name]["adds_to"], FILES[name]["records"]
    before = {one["name"] for one in records(run, empty_file, what)}
    assert run("import", empty_file, AWKWARD / name)[::2] == (0, "")
    added = {
        one["name"]: one for one in records(run, empty_file, what) if one["name"] not in before
    }
    assert added.keys() == {one["name"] for one in wanted}
    for one in wanted:
        got = added[one["name"]]
        blows = [a.damage for a in read_attacks(got.get("attacks", "")) for _ in range(a.count)]
        got["damage"] = [dice for dice in blows if dice != "0"]
        assert {key: got[key] for key in one} == one


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["kind"])
def test_an_awkward_stat_line(run, line):
    got = json.loads(run("read", "monster", line["text"], "--json")[1])
    assert {key: got[key] for key in line["expect"]} == line["expect"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("#AT 3/2, D 1-8", "attack 1d8"),
        ("#AT 2/1, D 1-4/1-4/1-8", "2 × attack 1d4, attack 1d8"),
        (
            "#AT 2 claws, 1 weapon or charm; D 1d4 claw, 1d6 or by weapon",
            "2 × claws 1d4, weapon 1d6",
        ),
        (
            "#AT 2 claws, 1 bite + hug; D 1d6 claw, 1d8 bite, 2d6 hug",
            "2 × claws 1d6, bite + hug 1d8",
        ),
        ("#AT 1 bite, 1 gaze; D 1d10 bite", "bite 1d10, gaze 0"),
        ("#AT 1 bite or breath, 1 tail; D 2d8 bite, 1d4 tail", "bite 2d8, tail 1d4"),
        ("#AT 1 tongue or 1 bite; Damage: grab or 2d6 bite", "bite 2d6"),
        ("#AT 1 weapon (mounted); D 1d8 or by weapon (lance)", "weapon mounted 1d8"),
        ("#AT 1 touch; Damage: rust", "touch 0"),
        ("Att Spear +2 (1d6+1)", "Spear +2 1d6+1"),
        ("2×claw(1d4+1)+bite(1d10), ML 7", "2 × claw 1d4+1, bite 1d10"),
    ],
)
def test_attacks(monsters, written, meant):
    assert show_attacks(monsters(f"Imp: AC 5, HD 2, {written}")[0].attacks) == meant


def test_what_cannot_be_applied_is_said_and_kept(arrivals):
    (imp,) = arrivals("Imp: AC 5, HD 2, hp 9, 7, #AT 3/2, NA 1d4*10")
    assert imp.read.block.appearing == "1d4x10"
    assert imp.read.block.notes == "Hit points: 9, 7\n3 attacks in two rounds"
    assert all(words in " ".join(imp.remarks) for words in ("odd one is left", "does 1d6"))


def test_a_monster_keeps_its_own_figures(monsters):
    line = "**Imp**: AC 5, HD 2** (9hp), THAC0 12 [+7], SV D8 W9 P10 B11 S12 (7), XP 1,250"
    table = "Name,HD,THAC0,Saves,XP\nImp,2**,12 [+7],8 9 10 11 12,1250"
    for (imp,) in map(monsters, (line, table)):
        own = imp.own_saves, imp.thac0, imp.xp, imp.special_abilities
        assert own == ((8, 9, 10, 11, 12), 12, 1_250, 2)
    (mage,) = monsters("Imp: AC 5, **HD 1**, Save MU 1")
    assert (mage.own_saves, mage.special_abilities) == ((13, 14, 13, 16, 15), None)


def test_a_foundry_monster_keeps_its_own_figures(monsters):
    saves = {key: {"value": 5} for key in ("death", "wand", "paralysis", "breath", "spell")}
    system = {"hp": {"hd": "2d8"}, "thac0": {"value": 12}, "saves": saves}
    (imp,) = monsters(json.dumps({"name": "Imp", "type": "monster", "system": system}))
    assert (imp.own_saves, imp.thac0) == ((5,) * 5, 12)


def test_a_description_may_speak_of_figures_and_a_page_has_one_convention(arrivals):
    def entry(name, armour, move):
        return (
            f"{name}\nArmor Class: {armour}\nHit Dice: 2\nNo. of Attacks: 1 bite\nDamage: 1d4\n"
            f"Movement: {move}\nNo. Appearing: Wild 1d6, Lair 2d4\n\nOne in ten of those met is a "
            "chief of 5 Hit Dice (360 XP) with an Armor Class of 15.\n\n"
        )

    page = [("Newt, 2 HD", 14, "40'"), ("Slug", 8, "10'"), ("Hare", 13, "150'")]
    page += [("Kite", 12, "Fly 160'"), ("Eel", 15, "Swim 50'")]
    rows = arrivals("".join(entry(*one) for one in page))
    blocks = [one.read.block for one in rows]
    assert [(one.name, one.armour_class, one.move, one.fly) for one in blocks] == [
        ("Newt, 2 HD", 5, 12, 0),
        ("Slug", 11, 3, 0),
        ("Hare", 6, 45, 0),
        ("Kite", 7, 0, 48),
        ("Eel", 4, 15, 0),
    ]
    assert {(one.appearing, one.lair_percent) for one in blocks} == {("1d6", 0)}
    assert all("chief of 5 Hit Dice" in one.notes for one in blocks)
    assert not any(one.remarks for one in rows)


def test_an_attack_with_only_an_effect_never_wounds(run):
    feeler = "HD 9, AC 2, Att 8 × tendril (numbness)"
    answer = run("fight", "--side", feeler, "--side", "HD 1, AC 9", "--fights", "20", "--json")[1]
    assert json.loads(answer)["wins"][0] == 0


@pytest.mark.parametrize("preset", ["pahvelorn", "bx"])
def test_our_obsidian_notes_read_back(run, tmp_path, preset):
    ours, theirs, vault = (tmp_path / name for name in ("ours", "theirs", "vault"))
    (tmp_path / "imp.csv").write_text(
        "Name,HD,AC,Move,Fly,Attacks,Morale,NA,TT,XP,Notes\n"
        'Imp,1/4*,12 [7],9,24,"2 × claw 1d4, claw 1d6+1",8,2d4,C,30,Hates *bells*.\n'
        "Blob,3,9,3,,none",
        "utf-8",
    )
    for path in (ours, theirs):
        run("new", path, "--preset", preset)
    run("import", ours, tmp_path / "imp.csv")
    only = ("--only", "Imp", "--only", "Blob", "--for", "referee")
    assert run("export", ours, "bestiary", "--format", "obsidian", *only, "-o", vault)[0] == 0
    assert run("import", theirs, vault)[0] == 0
    assert records(run, theirs, "bestiary") == records(run, ours, "bestiary")


@pytest.mark.parametrize(("armour", "xp"), [("1.40E+01", "1\xa0250"), ("１４", "1.25E+03")])
def test_a_dressed_up_number_still_tells_which_way_armour_runs(monsters, armour, xp):
    (imp,) = monsters(f"Name,HD,AC,XP\nImp,1,{armour},{xp}")
    assert (imp.armour_class, imp.xp) == (5, 1_250)


def test_a_sheet_keeps_its_secrets(arrivals):
    sheet = (
        "# Ann\n\n**Class:** Thief\n**Level:** 2\n\n## Story\nShe limps. %%On purpose.%%\n\n"
        "## GM only\nA spy.\n\n### Her masters\nClass: unknown\n"
    )
    who = arrivals(sheet)[0].read
    assert (who.recruit.name, who.recruit.notes) == ("Ann", "Story: She limps.")
    assert all(words in who.referee_notes for words in ("On purpose", "A spy", "unknown"))


def test_skipping_bad_rows_books_the_rest_and_lists_them(run, empty_file, saved):
    source = saved("Name,Class,Employer\nAnn,F\nBo,Bard\nTam,,Zed\nCy,,Ann")
    assert run("import", empty_file, source)[0] == 2
    status, out, _ = run("import", empty_file, source, "--skip-bad")
    assert (status, "Row 3 is left out: “Bard”" in out, "Row 4 is left out" in out) == (
        0,
        True,
        True,
    )
    assert [one["name"] for one in records(run, empty_file, "roster")] == ["Ann", "Cy"]
    assert run("check", empty_file)[0] == 0


def test_a_table_that_could_be_either_is_read_as_told(run, empty_file, saved):
    assert "1 character" in run("import", empty_file, saved("Name,HD\nRex,2"), "--as", "roster")[1]
    source = saved("Name,Class,HD\nRex,Beast,2")
    assert "1 monster" in run("import", empty_file, source, "--as", "monsters")[1]
