from PySide6.QtWidgets import QApplication

from companion.campaign.party.experience import award_xp
from companion.campaign.research import grimoires, preparing
from companion.campaign.research.designs import save_design
from companion.campaign.research.opening import enter_spell
from companion.campaign.research.project_views import project_views
from companion.rules.core.money import XP
from companion.rules.party.hit_dice import HIT_POINTS
from companion.rules.research.design import Design
from companion.rules.research.spells import COPYING
from tests.ui.test_research import pass_days, visit


def mage(table, *spells, xp=20_000):
    person_id = table.character("Vesna", "magic-user", xp, ordinary=5_000)
    for spell in spells:
        table.do(enter_spell, person_id, spell, 1)
    return person_id


def test_preparing_and_crossing_off_on_the_sheet(ui, table):
    vesna = mage(table, "Sleep", "Light")
    ui.sit_at(table)
    ui.pick("Spell in slot 2 of level 1", "Light")
    assert "Duration 11 turns" in ui.find("Spell in slot 2 of level 1").toolTip()
    ui.click("Cast from slot 2 of level 1")
    assert ui.status == "Vesna casts Light."
    assert table.ask(preparing.slots, vesna)[1] == (1, 2, "Light", True)
    pass_days(ui, table, 1)
    assert not ui.find("Cast from slot 2 of level 1").isChecked()
    assert ui.find("Spell in slot 2 of level 1").currentText() == "Light"


def test_a_new_cleric_prepares_from_the_list_and_the_sheet_leads_to_it(ui, table):
    table.character("Odo", "cleric", 1_500)
    ui.sit_at(table)
    ui.pick("Spell in slot 1 of level 1", "Cure Light Wounds")
    ui.click("Spell book")
    assert len(ui.rows("Spells")) == 26


def test_the_referee_gives_a_spell_of_their_own_its_figures(ui, table):
    mage(table, "Hush")
    visit(ui, table, "books")
    ui.click("Edit the spell")
    ui.type("Effect", "Nothing <b>near</b> makes a sound")
    ui.type("Duration", "2 turns + 2/level")
    ui.click("Save the spell")
    assert {"Nothing <b>near</b> makes a sound", "12 turns"} <= {*ui.text().splitlines()}
    ui.menu("Copy as Markdown", under="Export card")
    assert "| Duration | 12 turns |" in QApplication.clipboard().text()
    ui.choose("Books", "Magic-user spells")
    assert len(ui.rows("Spells")) == 71
    ui.click("Add a spell")
    ui.type("Name", "fireball")
    assert "Fire Ball is already in the magic-user's list." in ui.text()


def test_a_design_takes_a_listed_spells_figures_and_larger_units(ui, table):
    table.do(save_design, Design("Long Nap"))
    visit(ui, table, "designer")
    ui.pick("Built on", "Sleep")
    ui.menu("Larger units\t", under="Add a feature")
    assert {"Level 2", "12 hours", "24″"} <= {*ui.text().splitlines()}
    ui.pick("Measure in larger units", "Range")
    assert {"12 turns", "24 miles"} <= {*ui.text().splitlines()}
    ui.pick("Built on", "Nothing")
    assert "6 turns" in ui.text().splitlines()


def test_a_grimoire_leads_to_research_and_is_its_first_aid(ui, table):
    table.do(grimoires.add_grimoire, "Knock", 2, mage(table), "The Locksmith")
    visit(ui, table, "grimoires")
    ui.click("Research this spell")
    ui.click("Start research")
    [project] = table.ask(project_views)
    assert (project.name, [aid.source for aid in project.aids]) == ("Knock", ["The Locksmith"])


def test_an_unread_grimoires_spell_is_nowhere_while_players_watch(ui, table):
    table.do(grimoires.add_grimoire, "Hush", 1, mage(table, "Read Magic"))
    visit(ui, table, "books")
    assert "Hush" in ui.tour()
    ui.menu("Players are watching")
    assert "Hush" not in ui.tour()


def test_a_potion_is_begun_from_the_sheet_and_given_up_there(ui, table):
    mage(table, xp=300_000)
    ui.sit_at(table)
    ui.menu("Make a scroll or potion", under="More for this character")
    ui.pick("Make", "Potion of healing")
    assert "for 250 gp and 7 days" in ui.text()
    ui.click("Begin")
    assert "7 days left" in ui.text()
    ui.click("Give up Potion of healing")
    assert "7 days left" not in ui.text()


def test_a_found_scroll_is_entered_and_copied(ui, table):
    mage(table, "Read Magic")
    table.rule(COPYING, True)
    visit(ui, table, "books")
    ui.menu("Add a scroll", under="More for this caster")
    ui.pick("Known spell", "Sleep")
    ui.click("Add")
    ui.menu("Copy a spell", under="More for this caster")
    ui.click("Copy")
    assert "Copied from a scroll." in ui.text()


def test_a_new_level_takes_real_dice_and_roll_asks_before_replacing(ui, table):
    table.rule(HIT_POINTS, "level")
    fighter = table.character(xp=2_000, hit_points=40)
    table.do(award_xp, fighter, 2_000 * XP, "valour")
    ui.sit_at(table)
    ui.type("Real dice for the new level", "5", enter=True)
    assert table.sheet(fighter).max_hit_points == 45
    ui.click("Details and notes")
    ui.click("Roll")
    assert "would replace the present 45" in ui.text()
    assert table.sheet(fighter).max_hit_points == 45
    ui.click("Replace")
    assert table.sheet(fighter).max_hit_points <= 18
