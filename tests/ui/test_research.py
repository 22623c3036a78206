import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QTableView

from companion.campaign.core.reader import Place
from companion.campaign.monsters.captives import take_captive
from companion.campaign.research.opening import enter_spell
from companion.campaign.treasury import items
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.hit_dice import HitDice
from tests.study import Study


def visit(ui, table, page):
    ui.sit_at(table)
    ui.controller.go(Place("research", page))


def pass_days(ui, table, days):
    table.days(days)
    ui.controller.changed.emit()


def add_step(ui, way):
    ui.click("Add gold or an aid")
    ui.choose("Ways to raise the chance", way)


def test_a_spell_from_an_empty_tab_through_a_failure_to_the_book(ui, table):
    table.character("Vesna", "magic-user", 5_000, recovered=9_000)
    visit(ui, table, "projects")
    ui.click("New project")
    ui.pick("Known spell", "Levitate")
    ui.click("Start research")
    assert "An attempt needs a gold step, which is 4,000 gp away." in ui.text()
    add_step(ui, "Gold from the purse")
    assert "Vesna puts 4,000 gp toward Levitate → +4,000 XP" in ui.text()
    ui.click("Add")
    add_step(ui, "Place of power")
    ui.type("Which", "the Cinder Stones", enter=True)
    ui.click("Begin attempt")
    assert ui.rows("Projects") == [["Levitate, Vesna · level 2, 40% · 14 days left"]]

    pass_days(ui, table, 14)
    ui.controller.go(Place("party"))
    ui.menu("What is due")
    ui.qtbot.keyClick(ui.front.findChild(QTableView), Qt.Key.Key_Return)
    ui.type("Real dice", "41", enter=True)
    assert "loses the step from place of power" in ui.status
    assert "Too soon after the failure" in ui.text()
    ui.click("Allow anyway")
    ui.click("Begin attempt")

    pass_days(ui, table, 14)
    ui.type("Real dice", "20", enter=True)
    assert [row[::2] for row in ui.rows("Spells")] == [["2", "Can prepare, Own book"]]
    assert "after 1 failure, with 4,000 gp" in ui.text()
    ui.click("Undo")
    ui.click("Projects")
    assert "the roll is due" in ui.text()


@pytest.mark.parametrize(
    "ways",
    [
        {
            "Reverse engineering": [("pick", "Item", "Wand")],
            "Dissection": [("pick", "Creature", "Imp")],
            "Another's spell book": [("type", "Whose", "Morcant's")],
            "Human sacrifice": [("click", "Tam"), ("type", "Other victims", "1")],
        },
        {
            "Self-sacrifice": [("pick", "Give up", "1d4 Wisdom"), ("type", "Real dice", "2")],
            "Assistance": [],
            "Mind invasion": [("type", "Who", "Morcant")],
            "Diabolism": [("type", "Demon or spirit", "Old Soot"), ("pick", "Item given", "Wand")],
        },
    ],
)
def test_each_aid_can_be_given_in_the_window(ui, table, ways):
    study = Study(table)
    study.hire("Tam")
    table.do(items.add_item, "Wand", study.caster)
    table.do(take_captive, StatBlock("Imp", HitDice(1), magical=True))
    table.do(enter_spell, study.caster, "ESP", 2)
    visit(ui, table, "projects")
    for way, deeds in ways.items():
        add_step(ui, way)
        for deed, *arguments in deeds:
            getattr(ui, deed)(*arguments)
        ui.click("Add")
    assert [aid.label for aid in study.bench.aids] == [*ways]
    assert table.ask(items.item_views) == []
    ui.click(study.bench.aids[0].label)
    ui.click("Lose the aid")
    assert study.bench.ready.percent == 60


def test_the_pool_is_filled_and_drawn_on(ui, table):
    study = Study(table, recovered=1_500)
    visit(ui, table, "projects")
    ui.click("Add gold to the pool")
    ui.type("Amount", "1,500")
    assert "Save against spells" in ui.text()
    ui.click("Pay")
    add_step(ui, "Gold from the pool")
    ui.click("Add")
    assert ui.find("1,500 gp").accessibleDescription() == "needs 500 gp"
    assert (table.xp(study.caster), study.bench.pool) == (21_500, 0)


def test_the_planner_marks_the_cheapest_and_the_quickest(ui, table):
    study = Study(table, level=3, ordinary=8_000)
    study.aid("library", "the College")
    study.aid("place_of_power", "the Stones")
    visit(ui, table, "projects")

    def figures(name):
        return [ui.find(f"{name} at {n}%").accessibleDescription() for n in range(20, 101, 20)]

    assert figures("Gold") == ["15,680", "12,800 cheapest", "13,333", "18,000", "24,000"]
    assert figures("Days") == ["99", "70", "54", "33", "21 quickest"]
    assert figures("Chance in time") == ["76%"] * 5
    ui.type("Gold to hand", "24,000")
    assert figures("Chance in time") == ["76%", "76%", "84%", "96%", "100% surest"]
    ui.type("Wanted by: year", "500")
    assert "looks up to 3,660 days ahead" in ui.text()


def test_allowing_one_project_anyway_does_not_allow_the_next(ui, table):
    Study(table)
    Study(table, "Murk", name="Vesna")
    visit(ui, table, "projects")
    ui.click("Allow anyway")
    ui.choose("Projects", "Murk")
    assert not ui.find("Begin attempt").isEnabled()


def test_lending_and_losing_a_grimoire_shows_in_the_book_at_once(ui, table):
    table.character("Vesna", "magic-user")
    table.character("Ysolde")
    visit(ui, table, "books")
    ui.click("Enter spells")
    ui.click("Read Magic")
    ui.click("Enter")
    ui.click("Add a grimoire")
    ui.pick("Known spell", "Sleep")
    ui.pick("Owner", "Vesna")
    ui.click("Add")

    def today():
        ui.choose("Books", "Vesna")
        found = [row[2].split(",")[0] for row in ui.rows("Spells") if row[1].startswith("Sleep")]
        ui.choose("Books", "Sleep")
        return found

    assert today() == ["Not yet read"]
    ui.click("Cast read magic")
    assert today() == ["Can prepare"]
    ui.pick("Lent to", "Ysolde")
    assert today() == ["Held by Ysolde"]
    ui.click("It is lost")
    assert today() == []
    ui.click("Get it back")
    assert today() == ["Can prepare"]


def test_the_sheet_leads_to_the_book_or_to_filling_it(ui, table):
    table.character("Vesna", "magic-user")
    ui.sit_at(table)
    assert ui.find("Spell in slot 1 of level 1").currentText() == "None known"
    ui.click("Enter spells…")
    ui.click("Sleep")
    ui.click("Enter")
    ui.click("Spell book")
    ui.type("Side effects", "She snores")
    ui.tab_away()
    assert ui.status == "The side effects of Sleep are noted."
    ui.click("Remove from the book")
    assert ui.rows("Spells") == []


def test_mass_levitate_is_designed_printed_and_taken_up(ui, table, tmp_path, monkeypatch):
    table.character("Quillon", "magic-user", 20_000)
    visit(ui, table, "designer")
    ui.click("Design a spell")
    ui.type("Design's name", "Mass Levitate", enter=True)
    ui.pick("Built on", "Levitate")
    assert {"Level 2", "11 turns", "100 ft"} <= set(ui.text().splitlines())
    ui.menu("Wider scope", under="Add a feature")
    ui.type("What the feature does", "<b>everyone</b>", enter=True)
    ui.type("Caster level", "9")
    shown = {"Level 3", "<b>everyone</b>", "15 turns", "270 ft"}
    assert shown | {"8,000 gp a step · 21 days an attempt"} <= set(ui.text().splitlines())

    ui.menu("Copy as Markdown", under="Export card")
    assert "270 ft" in QApplication.clipboard().text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (tmp_path / "card.pdf", ""))
    ui.menu("Save as PDF", under="Export card")
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")

    ui.click("Start research")
    assert ui.rows("Projects") == [["Mass Levitate, Quillon · level 3, 0% · not started"]]


def test_a_measure_is_fixed_or_growing_and_too_many_make_a_ritual(ui, table):
    table.character("Quillon", "magic-user", 20_000)
    visit(ui, table, "designer")
    ui.click("Design a spell")
    for measure in ("Range", "Area", "Damage", "Quantity", "Speed", "Mass", "Limit"):
        ui.click(measure)
    assert "it is a ritual, which research cannot make" in ui.text()
    ui.click("Area", nth=1)
    assert {"Level 6", "6″ × 6″"} <= set(ui.text().splitlines())


def test_find_anything_knows_the_listed_spells(ui, table):
    ui.sit_at(table)
    ui.menu("Find anything")
    ui.type("Find", "neutralize")
    [[name, detail]] = ui.rows("Results")
    assert name == "Neutralize Poison"
    assert detail.startswith("Cleric spell, level 4 · touch · 1 turn · Makes a poison harmless")
    ui.choose("Results", "Neutralize")
    assert {"Neutralize Poison", "1 creature or thing"} <= {*ui.text().splitlines()}
