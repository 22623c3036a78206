from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog, QScrollArea

from companion.campaign.core.reader import Place
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.monsters.settling import settle_lair
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.screen import command
from companion.campaign.treasury.items import add_item
from companion.rules.combat.settings import INITIATIVE, PARRIES, RANDOM_TARGETS, SIZE
from companion.rules.party.whereabouts import Status
from companion.store.monsters import Captive, Lair
from tests.fighting import ORC, foe, hero, state
from tests.referee import LEFT


def open_at(ui, table, page):
    ui.sit_at(table)
    ui.click("Screen")
    ui.click(page)


def strike(ui, shown, damage=""):
    ui.type("Real dice", shown)
    ui.type("Real damage", damage)
    ui.click("Attack")


def test_a_fight_from_first_initiative_to_the_write_back(ui, table):
    ysolde, odo = table.character(), table.character("Odo", "cleric")
    for gear in ("Sword", "Shield"):
        table.do(add_item, gear, ysolde)
    table.do(roll_hit_points, ysolde, 6)
    table.do(roll_hit_points, odo, 2)
    orc = table.ask(find_monster, "Orc").block
    table.do(settle_lair, orc, "The Pit", "30")
    open_at(ui, table, "Fight")
    ui.click("Add the party")
    ui.click("Add them")
    ui.click("Add foes")
    ui.pick("Monster", "Lair: The Pit")
    ui.type("How many", "4")
    ui.click("Add them")

    ui.type("Party's d6", "2")
    ui.type("Foes' d6", "5")
    ui.click("Roll initiative")
    ui.pick("Target", "Ysolde")
    strike(ui, "3")  # Orc 1
    assert "Ysolde may riposte" in ui.text()
    ui.type("Real dice", "18")
    ui.type("Real damage", "6")
    ui.click("Riposte")
    ui.pick("Target", "Ysolde")
    strike(ui, "20", "4")  # Orc 2
    assert "Ysolde may parry for free" in ui.text()
    ui.type("Real dice", "2")
    ui.click("Parry")
    ui.pick("Target", "Odo")
    strike(ui, "20", "2")  # Orc 3
    ui.click("Take the blow")
    ui.menu("Is taken alive", under="More for this combatant")  # Orc 4
    ui.click("Check morale")
    ui.type("Real dice", "12")
    ui.click("Roll")
    fates = [", ".join(row[:2]) for row in ui.rows("Order of battle")[1:]]
    assert fates == ["Orc 1, dead", "Orc 2, fled", "Orc 3, fled", "Orc 4, taken alive", "Odo, dead"]
    assert table.sheet(odo).status is not Status.DEAD

    before = table.rows()
    ui.click("End the fight")
    assert "Ysolde comes out of the fight with 3 of 7 hp" in ui.text()
    ui.click("Write it down")
    assert "1 slain, 1 taken alive and 2 put to flight" in ui.status
    assert (table.sheet(ysolde).hit_points, table.sheet(odo).status) == (3, Status.DEAD)
    assert table.ask(lambda reader: [lair.strength for lair in reader.rows(Lair)]) == [28]
    assert table.ask(lambda reader: len(reader.rows(Captive))) == 1
    assert "No fight is under way" in ui.text()
    ui.click("Undo")
    assert table.rows() == before


def test_enter_does_not_abandon_a_fight_that_is_being_ended(ui, table):
    table.character()
    open_at(ui, table, "Fight")
    ui.click("Add the party")
    ui.click("Add them")
    ui.click("End the fight")
    assert ui.front.focusWidget() is ui.find("Write it down")


def test_one_click_rolls_take_real_dice(ui, table):
    table.character("Wren", "thief")
    open_at(ui, table, "Rolls")
    ui.type("Real dice", "21")
    ui.click("Poison")
    assert "never 21" in ui.status
    ui.type("Real dice", "12")
    ui.type("Modifier", "+1")
    ui.click("Poison")
    assert ui.rows("Latest rolls") == [["Saves (12, needing 12+ on d20), Wren · Save: Poison"]]
    assert ui.find("Poison").accessibleDescription() == "13+ on d20, 40%"


def test_the_dice_box(ui, table):
    open_at(ui, table, "Rolls")
    ui.type("Dice", "999999d999999")
    assert "1 to 1,000 dice" in ui.text()
    ui.type("Dice", "2DTH")
    assert "From 1 to 6, and 4.47 on average" in ui.text()
    ui.type("Dice", "3d1+4", enter=True)
    assert table.chronicle()[-1] == "3d1+4 → 7"


def test_an_optional_rule_changes_the_comparison(ui, table):
    def dagger():
        return next(row[1] for row in ui.rows("Weapons compared") if row[0] == "Dagger")

    open_at(ui, table, "Rules")
    ui.choose("Rules", "Weapons compared")
    ui.pick("Foe", "Hill giant")
    assert dagger() == "30%"
    ui.click("Size counts")
    assert (table.campaign.rules[SIZE], dagger()) == (True, "20%")
    ui.click("Players are watching")
    assert (ui.find("Foe").currentText(), ui.find("AC").text()) == ("Any foe", "7")


def test_dragging_troops_out_of_earshot(ui, qtbot, table):
    table.character(cha=14)
    open_at(ui, table, "Command")
    ui.click("Place a leader")
    ui.pick("Leader", "Ysolde")
    ui.click("In melee")
    ui.type("Feet up", "20", enter=True)
    ui.click("Has a standard")
    ui.menu("Troops", under="Add")
    ui.click("In melee")
    ui.click("Give an order")
    ui.type("Real d6s", "4")
    ui.click("Roll to notice")
    assert "carries 10″" in ui.rows("Those on the field")[0][0]
    assert ui.rows("Those on the field")[1][1] == "obeys"

    field = ui.find("Field of command")
    start, end = (field.view().map(QPointF(*spot)).toPoint() for spot in ((0, 3), (11, 0)))
    qtbot.mousePress(field, LEFT, pos=start)
    qtbot.mouseMove(field, end)
    qtbot.mouseRelease(field, LEFT, pos=end)
    assert ui.rows("Those on the field")[1][1] == "out of earshot"
    qtbot.keyClick(field, Qt.Key.Key_Left)
    assert table.ask(command.stations)[1].earshot


def test_looking_up_a_rule_and_saving_the_screen(ui, table, tmp_path, monkeypatch):
    open_at(ui, table, "Rules")
    ui.type("Search the rules", "RIPOSTE")
    assert "a roll of 5 or less" in ui.text()
    ui.type("Search the rules", "zzz")
    assert ui.rows("Rules") == []
    ui.controller.go(Place("screen", "reference", 2))
    assert "saves against stone" in ui.text()
    saved = tmp_path / "screen.pdf"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(saved), ""))
    ui.click("Print a screen")
    assert saved.read_bytes().startswith(b"%PDF")


def test_dice_are_used_once_when_a_roll_is_allowed_anyway(ui, table):
    table.character("Wren", "thief")
    open_at(ui, table, "Rolls")
    ui.type("Real dice", "80")
    ui.click("Read a map")
    ui.click("Allow anyway")
    assert ui.rows("Latest rolls")[0][0].startswith("Succeeds (80,")
    assert ui.find("Real dice").text() == ""


def test_a_round_of_segments_with_a_spell_and_a_spear(ui, table):
    table.do(add_item, "Spear", table.character())
    table.rule(INITIATIVE, "capped")
    open_at(ui, table, "Fight")
    ui.click("Add foes")
    ui.pick("Monster", "Ogre")
    ui.type("Hit points", "15")
    ui.click("Add them")
    ui.click("Add the party")
    ui.click("Add them")
    ui.click("Roll initiative")
    ui.choose("Order of battle", "Foe")
    ui.menu("Time a spell", under="More for this combatant")
    ui.pick("Acts with", "A spell of level 2")
    ui.type("Real d10s", "1, 10")
    ui.click("Roll")
    ui.choose("Order of battle", "Ysolde")
    ui.click("Hold at bay")
    ui.choose("Order of battle", "Foe")
    ui.menu("Change arms", under="More for this combatant")
    ui.pick("Weapon", "Sword")
    ui.click("Change")
    ui.choose("Order of battle", "Foe")
    ui.menu("Hurt or heal", under="More for this combatant")
    ui.type("Hit points", "4")
    ui.click("Apply")
    ogre = next(row for row in ui.rows("Order of battle") if "Foe" in row)
    assert ogre[:5] == ["Ogre", "casting · Sword", "Foe", "9", "11, of 15"]
    ui.choose("Order of battle", "Foe")
    ui.click("Attack")
    assert "Ogre is held at bay by Ysolde" in ui.text()


def test_real_d6s_find_a_random_target(ui, table):
    table.rule(RANDOM_TARGETS, True)
    table.rule(PARRIES, False)
    party = [hero(table, name=name)[1] for name in ("Ann", "Bo", "Cy")]
    foe(table)
    open_at(ui, table, "Fight")
    ui.choose("Order of battle", "Orc")
    assert "match the damage: Ann, Bo, Cy" in ui.text()
    ui.type("Targets' real d6s", "1 7")
    strike(ui, "20", "4")
    assert "from 1 to 6" in ui.status
    ui.type("Targets' real d6s", "1 2 3, 5 4 6")
    strike(ui, "20", "4")
    assert [state(table, one).hit_points[0] for one in party] == [7, 3, 7]


def test_a_long_name_leaves_the_odds_of_morale_in_view(ui, table):
    foe(table, replace(ORC, name="The Worshipful Company of Wandering Wharfingers of Wyre"))
    open_at(ui, table, "Fight")
    ui.click("Check morale")
    assert not ui.front.findChild(QScrollArea).horizontalScrollBar().isVisible()
    ui.click("Cancel")
