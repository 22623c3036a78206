import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from companion.campaign.core.reader import Place
from companion.campaign.monsters import captives, fates, lairs, settling, sorties
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.research.preparing import prepare
from companion.campaign.research.projects import add_project
from companion.campaign.treasury import items
from companion.rules.core.money import GP
from companion.rules.monsters import proving
from companion.ui.monsters.proving import try_against
from companion.ui.monsters.trial import Trial
from tests.referee import LEFT

CHART = "Chance of victory by number of monsters"


@pytest.fixture
def open_page(ui, table):
    def open_page(name):
        ui.sit_at(table)
        ui.click("Monsters")
        ui.click(name)

    return open_page


@pytest.fixture
def party(table):
    return [table.character(name, ordinary=500) for name in ("Ysolde", "Hadrik", "Wren")]


def block_of(table, name):
    return table.ask(find_monster, name).block


def victory(ui):
    """In per cent, once the proving ground has answered."""
    trials = ui.window.findChildren(Trial)
    ui.qtbot.waitUntil(lambda: not any(trial.busy for trial in trials), timeout=60_000)
    return int(ui.find("Chance of victory", QLabel).text().strip("<>%"))


def test_a_beast_is_described_proved_saved_and_undone(ui, table, party, open_page):
    open_page("Builder")
    against_a_man = victory(ui)
    ui.type("Name", "Fen <b>bear</b>")
    ui.pick("Size", "A little larger")
    ui.pick("Lives in", "Alone")
    ui.click("Predator")
    ui.click("Very sharp teeth")
    ui.type("Your own combat traits", "Hugs")
    assert victory(ui) < against_a_man - 20
    for words in ("5+2", "Lives: alone", "2 combat traits", "bite 1d6+1", "“Hugs”", "Hadrik"):
        assert words in ui.text()
    ui.click("Save to the bestiary")
    assert str(block_of(table, "Fen <b>bear</b>").hit_dice) == "5+2"
    ui.menu("Undo")
    assert table.ask(find_monster, "Fen <b>bear</b>") is None


def test_the_chart_has_the_same_chance_as_the_headline(ui, table, party, open_page):
    open_page("Builder")
    ui.pick("Size", "A little larger")
    for number in ("1", "2", "3"):
        ui.type("How many", number)
        chance = victory(ui)
        bars = ui.find("Chance of victory by number of monsters").accessibleDescription()
        assert f"{number}: {chance}%" in bars.split("; ")


def test_surprise_me_needs_no_party(ui, table, open_page):
    open_page("Builder")
    ui.click("Surprise me")
    assert "Nobody is fit to fight it" in ui.text()
    ui.click("Save to the bestiary")
    assert block_of(table, ui.find("Name").text()).traits


def test_a_monster_is_found_varied_tagged_and_revealed(ui, table, open_page):
    open_page("Bestiary")
    ui.type("Search the bestiary", "ogre")
    ui.click("Copy and vary")
    ui.type("Hit dice", "5+5", enter=True)
    ui.type("Hit dice", "lots", enter=True)
    assert "is not hit dice" in ui.text()
    ui.type("Tags", "hills", enter=True)
    ui.click("Revealed to the players")
    ui.pick("Show", "hills")
    assert len(ui.rows("Bestiary")) == 1
    ui.click("Players are watching")
    ((shown,),) = ui.rows("Bestiary")
    assert "Ogre 2" in shown
    assert "HD 5+5" in shown
    assert "hills" not in ui.everything()


def test_a_lair_is_settled_and_drained(ui, table, open_page):
    open_page("Lairs and captives")
    ui.click("New lair")
    ui.pick("Monster", "Bandit")
    ui.type("Real dice", "4")
    ui.click("Roll it up")
    assert "A stockade" in ui.text()
    ui.click("Expedition")
    assert ui.find("How many").text() == "160"
    ui.click("Send")
    ui.click("Record losses")
    ui.type("Killed or taken", "50")
    ui.pick("Among", "The expedition")
    ui.click("Take them off")
    ui.click("Bring home")
    ui.click("Response")
    assert "Up to 50 may go, of 150 at home" in ui.text()
    ui.click("Cancel")
    ui.click("Patrol")
    ui.type("Real dice", "12")
    ui.click("Roll")
    assert "Patrol of 12" in ui.text()


def test_a_lairs_hoard_is_taken_in_record_session(ui, table, party):
    den = table.do(settling.settle_lair, block_of(table, "Ogre"), "The den")
    table.do(settling.describe_lair, den, hoard="900 gp")
    ui.sit_at(table)
    ui.click("Record session")
    ui.pick("A prepared hoard", "The den")
    ui.click("Record it")
    assert [table.purse(who)[0] for who in party] == [300] * 3
    assert table.ask(lairs.lairs)[0].hoard_taken
    ui.menu("Undo")
    assert not table.ask(lairs.lairs)[0].hoard_taken


def test_captives_meet_six_fates_by_clicking(ui, table, party, open_page):
    open_page("Lairs and captives")
    ui.click("Take a captive")
    ui.pick("Monster", "Griffon")
    ui.type("How many", "8")
    ui.click("Take")
    for fate, typed, verb in [
        ("Minion", None, "Take on"),
        ("Mount", ("Trainer or cost", "50"), "Begin"),
        ("Gladiator", ("Sold for", "400"), "Send it"),
        ("Menagerie", None, "Send it"),
        ("Taxidermy", ("Worth", "100"), "Stuff it"),
        ("Parts", ("Worth of oil", "30"), "Cut it up"),
        ("Have it valued", ("Each is worth", "250"), "Appraise"),
        ("Give away", None, "Give"),
        ("Sell", None, "Sell"),
    ]:
        ui.choose("Lairs and captives", "no fate yet")
        ui.click(fate)
        if typed:
            ui.type(*typed)
        ui.click(verb)
    assert [one.fate for one in table.ask(captives.captives)] == ["mount", "menagerie"]
    assert [item.name for item in table.ask(items.item_views)] == [
        "Griffon, stuffed",
        "Griffon oil",
    ]
    assert table.sheet(table.named("Griffon")).armour_class == 3
    assert sum(table.purse(owner)[0] for owner in (0, *party)) == 400 + 2 * 250
    assert table.faults() == []


def test_a_carcass_is_dissected_for_research(ui, table, open_page):
    wizard = table.character("Quillon", "magic-user")
    table.do(add_project, wizard, "Stony Stare", 1)
    table.do(captives.take_captive, block_of(table, "Basilisk"), alive=False)
    open_page("Lairs and captives")
    assert not ui.find("Minion").isEnabled()
    ui.click("Dissection")
    ui.click("Dissect")
    assert [one.fate for one in table.ask(captives.captives, gone=True)] == ["dissection"]
    assert "Stony Stare" in ui.status


def test_the_proving_ground_answers_off_the_windows_thread(ui, party, open_page, monkeypatch):
    threads, prove = set(), proving.prove

    def noting(*arguments):
        threads.add(threading.current_thread())
        return prove(*arguments)

    monkeypatch.setattr(proving, "prove", noting)
    open_page("Proving ground")
    ui.pick("Monster", "Goblin")
    against_one = victory(ui)
    assert "The most even fight is against 4." in ui.text()
    chart = ui.find(CHART)
    ui.qtbot.mouseClick(chart, LEFT, pos=QPoint(chart.width() - 5, 50))
    assert victory(ui) < 5 < 90 < against_one
    ui.type("How many", "1")
    ui.click("Hadrik")
    assert victory(ui) < against_one
    ui.type("How many", "5,000")
    ui.qtbot.waitUntil(lambda: "must be from 1 to 1,000" in ui.text())
    assert threads
    assert threading.main_thread() not in threads


def test_the_proving_ground_takes_mixed_foes_and_tells_the_story(ui, party, open_page):
    open_page("Proving ground")
    ui.pick("Monster", "Goblin")
    alone = victory(ui)
    assert "could decide the fight" not in ui.text()
    ui.pick("Another foe", "Red dragon")
    ui.click("Add")
    assert victory(ui) < 10 < 90 < alone
    assert "killed by Breath weapon (Red dragon)" in ui.text()
    assert "“Found asleep” and “Age”, which could decide the fight" in ui.text()
    assert "Foes: 2, AC 2 to 6" in ui.text()
    ui.click("Clear")
    ui.pick("Another foe", "Hadrik")
    ui.click("Add")
    assert victory(ui) < alone
    assert "With Hadrik" in ui.text()


def test_a_spell_that_is_left_out_is_warned_of_unless_the_party_wins_without_it(
    ui, table, party, open_page
):
    table.do(prepare, table.character("Odo", "cleric", xp=6_000), 2, 1, "Bless", allow=True)
    open_page("Proving ground")
    ui.pick("Monster", "Kobold")
    assert victory(ui) > 95
    assert "“Bless”" in ui.text()
    assert "could decide the fight" not in ui.text()
    ui.pick("Monster", "Hill giant")
    assert victory(ui) < 95
    assert "“Bless”, which could decide the fight" in ui.text()


def test_morale_can_be_switched_off_in_the_proving_ground(ui, party, open_page):
    open_page("Proving ground")
    ui.pick("Monster", "Goblin")
    ui.type("How many", "4")
    wavering = victory(ui)
    assert "% fled" in ui.text()
    ui.click("Morale")
    assert victory(ui) < wavering
    assert "% fled" not in ui.text()


def test_the_proving_ground_takes_any_foes_and_hands_them_to_the_fight(ui, table, party, open_page):
    stray = replace(block_of(table, "Ogre"), name="Stray")
    open_page("Bestiary")
    try_against(ui.controller, ui.window, [(stray, 2), (block_of(table, "Orc"), 3)])
    victory(ui)
    assert "Foes: 5, AC 5 to 6" in ui.text()
    ui.click("Players are watching")
    assert "Stray" not in ui.everything()
    ui.click("Players are watching")
    ui.pick("Monster", "Stray")
    ui.click("Wren")
    ui.click("Run this fight")
    names = [row[0] for row in ui.rows("Order of battle")]
    assert names == ["Hadrik", "Ysolde", "Stray 1", "Stray 2", "Orc 1", "Orc 2", "Orc 3"]
    ui.click("Undo")
    assert "No fight is under way" in ui.text()


def test_a_classed_foe_casts_in_the_proving_ground_and_in_the_fight(ui, party, open_page):
    open_page("Proving ground")
    ui.pick("Monster", "Thaumaturgist, level 5 magic-user")
    ui.pick("Another foe", "Hero, level 4 fighter")
    ui.click("Add")
    assert victory(ui) < 20
    assert "(Thaumaturgist)" in ui.text()
    ui.click("Run this fight")
    ui.click("Foes act")
    assert "Thaumaturgist uses Fire Ball" in ui.text()
    ui.click("Attack instead")


def test_a_patrol_is_fought_from_its_lair(ui, table, party, open_page):
    den = table.do(settling.settle_lair, block_of(table, "Orc"), "The den", "40")
    table.do(sorties.send_patrol, den, 1, 0, 2)
    open_page("Lairs and captives")
    ui.click("Fight them")
    ui.choose("Order of battle", "Orc 2")
    ui.menu("Dies", under="More for this combatant")
    ui.click("End the fight")
    ui.click("Write it down")
    assert table.ask(lairs.lairs)[0].inside.strength == 39


def test_a_lair_and_a_captive_with_one_id_are_each_reached(ui, table):
    orc = block_of(table, "Orc")
    den = table.do(settling.settle_lair, orc, "The den", "40")
    assert table.do(captives.take_captive, orc) == den
    ui.sit_at(table)
    for page, words in (("captives", "PUT IT TO USE"), ("lairs", "Largest response")):
        assert words not in ui.text()
        ui.controller.go(Place("monsters", page, den))
        assert words in ui.text()


def test_no_answer_lingers_when_players_begin_to_watch(ui, party, open_page):
    open_page("Proving ground")
    victory(ui)
    assert "A fight averages" in ui.text()
    ui.controller.go(Place("party"))
    ui.click("Players are watching")
    assert "A fight averages" not in ui.everything()


def test_a_dialog_grows_to_hold_a_long_refusal(ui, sample):
    ui.sit_at(sample)
    carcass = sample.ask(captives.captives)[0]
    ui.controller.go(Place("monsters", "captives", carcass.id))
    ui.click("Dissection")
    words = ui.front.bar.words
    ui.front.bar.complain("An aid counts only once. " * 12)
    assert "only once" in ui.text()
    assert words.height() >= words.heightForWidth(words.width())
    ui.click("Cancel")


def test_typing_replaces_a_suggested_number_and_the_price_follows(ui, table):
    ogres = table.do(captives.take_captive, table.ask(find_monster, "Ogre").block, 3)
    table.do(fates.appraise, ogres, 100 * GP, None)
    ui.sit_at(table)
    ui.controller.go(Place("monsters", "captives"))
    ui.click("Sell")
    assert ui.find("Price in all").text() == "300 gp"
    ui.qtbot.keyClicks(ui.find("How many"), "2")
    assert (ui.find("How many").text(), ui.find("Price in all").text()) == ("2", "200 gp")
    ui.click("Sell")
