"""An open table plays B/X by the book. Every figure is worked here from the book's tables."""

import re

from PySide6.QtWidgets import QApplication, QCheckBox

from companion.campaign.core.reader import Place
from companion.campaign.house_rules.changes import change_presets
from companion.rules.party.whereabouts import Status

ROSTER = """\
Name,Class,Race,XP,Str,Int,Wis,Dex,Con,Cha,HP,Gear,Employer,Share
Ana,Fighter,,0,16,9,9,13,16,12,9,Plate mail; Shield; Sword,,
Bo,Fighter,,0,13,9,9,9,9,9,6,Chain mail; Battle axe,,
Cy,Magic-user,,0,7,9,9,8,9,9,3,Dagger,,
Dee,Thief,,0,9,9,9,16,9,9,4,Leather armor; Short bow,,
Eli,Cleric,,0,9,9,8,9,9,9,5,Chain mail; Shield; Mace,,
Fay,Fighter,Dwarf,0,15,9,9,9,13,9,8,Plate mail; War hammer,,
Gus,Elf,,0,13,16,9,9,9,9,5,Chain mail; Long bow,,
Hal,Halfling,,0,9,9,9,13,9,9,4,Leather armor; Shield; Sling,,
Ivy,Cleric,,0,9,9,13,9,9,9,6,Plate mail; Mace,,
Jo,Thief,,1100,9,9,9,10,13,9,4,Leather armor; Dagger,,
Tam,Fighter,,0,10,9,9,9,9,9,5,Leather armor; Spear,Ana,1/2
"""
NAMES = [line.split(",")[0] for line in ROSTER.splitlines()[1:]]


def record(ui, came, foes, hoard, other="", died=""):
    ui.menu("Record session")
    for name in NAMES:  # a retainer is listed only while their employer is ticked
        ticks = {t.accessibleName(): t for t in ui.front.findChildren(QCheckBox) if t.isVisible()}
        if name in ticks and ticks[name].isChecked() != (name in came.split()):
            ui.click(name)
    if died:
        ui.pick("Someone died", died)
    ui.type("Foes overcome", foes)
    ui.type("Other XP", other)
    ui.type("Hoard", hoard)
    ui.click("Record it")


def test_ten_characters_and_four_sessions(ui, table):
    table.do(change_presets, ["bx", "by-the-book"])
    ui.sit_at(table)
    QApplication.clipboard().setText(ROSTER)
    ui.menu("Paste anything")
    ui.click("Import")

    def sheet(name):
        return table.sheet(table.named(name))

    def xp(names):
        return [table.xp(table.named(name)) for name in names.split()]

    assert {name: (sheet(name).armour_class, sheet(name).move.value) for name in NAMES} == {
        "Ana": (1, 6),
        "Bo": (5, 9),
        "Cy": (10, 12),
        "Dee": (5, 12),
        "Eli": (4, 9),
        "Fay": (3, 9),
        "Gus": (5, 9),
        "Hal": (5, 12),
        "Ivy": (3, 9),
        "Jo": (7, 12),
        "Tam": (7, 12),
    }
    assert [sheet(name).calling for name in ("Fay", "Gus", "Hal")] == ["Dwarf", "Elf", "Halfling"]

    # 30 + 125 + 900 = 1,055 among five is 211. The gold goes in four shares and a half.
    record(ui, "Ana Bo Cy Dee Tam", "6 goblins, an ogre", "900 gp")
    assert xp("Ana Bo Cy Dee Tam") == [232.1, 221.55, 211, 232.1, 105.5]
    assert [sum(table.purse(table.named(name))) for name in ("Cy", "Tam")] == [200, 100]

    # 75 + 90 + 600 + 135 = 900 among six is 150.
    record(ui, "Eli Fay Gus Hal Ivy Jo", "3 ghouls and 9 orcs", "6,000 sp, a gem worth 135 gp")
    assert xp("Eli Fay Gus Hal Ivy Jo") == [135, 157.5, 165, 157.5, 157.5, 1_250]
    ui.controller.go(Place("party", id=table.named("Jo")))
    ui.type("Real dice for the new level", "3")
    ui.click("Add hit points")
    assert (sheet("Jo").level, sheet("Jo").max_hit_points) == (2, 4 + 3 + 1)

    # 650 + 150 + 16,000 = 16,800 among four survivors is 4,200, but nobody gains two levels.
    record(ui, "Ana Bo Dee Jo Tam", "a troll", "16,000 gp", other="150", died="Bo")
    assert xp("Ana Bo Dee Jo Tam") == [3_999, 221.55, 2_399, 4_799, 2_205.5]
    assert sheet("Bo").status is Status.DEAD

    # 80 + 3,920 = 4,000 among four is 1,000.
    record(ui, "Ana Cy Gus Tam", "4 gnolls", "500 pp, 2,840 ep")
    assert xp("Ana Cy Gus Tam") == [5_099, 1_211, 1_265, 2_705.5]
    assert [sheet(name).level for name in NAMES] == [3, 1, 1, 2, 1, 1, 1, 1, 1, 3, 2]
    assert [sheet(name).max_hit_points for name in ("Ana", "Cy", "Gus")] == [9, 3, 5]
    assert [skill.value for skill in sheet("Jo").skills.values()] == [25, 20, 30, 30, 20, 89]
    assert table.faults() == []


def test_the_sheet_shows_what_scores_give_and_moves_in_feet(ui, table):
    table.do(change_presets, ["bx"])
    ana = table.character("Ana", str=18, dex=5)
    ui.sit_at(table)
    ui.controller.go(Place("party", id=ana))
    seen = ui.text()
    assert {"+3", "−2", "+3 to hit and damage in melee"} <= set(re.split("[\n<>]", seen))
    assert "move 120′" in seen
    assert "″" not in seen
