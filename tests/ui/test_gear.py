"""The sheet's page of gear, the roster's figures, and supplies in "Record session"."""

import pytest

from companion.campaign.core.reader import Audience, Place
from companion.campaign.gear.supplies import add_gear

MORE = "More for this item"


@pytest.fixture
def ysolde(ui, table):
    who = table.character(ordinary=100)
    table.do(add_gear, who, "sword, leather armor, 6 torches, mule")
    table.character("Zanna", "magic-user")
    ui.sit_at(table)
    ui.controller.go(Place("party", id=who))
    ui.click("Gear")
    return who


def gear(ui):
    return {name: where for name, where, _ in ui.rows("Gear")}


def test_plate_and_shield_are_bought_put_on_and_left_at_the_inn(ui, table, ysolde):
    ui.type("Add gear", "plate mail and a shield", enter=True)
    assert (gear(ui)["Plate mail"], gear(ui)["Leather armor"]) == ("Worn", "Carried")
    assert ui.rows("Roster")[0][4:] == ["2", "6″", "100 gp"]
    assert "2 = 9 unarmoured, −6 Plate mail, −1 Shield" in ui.text()
    assert "The party moves 6″" in ui.text()
    ui.choose("Gear", "Plate")
    ui.menu("Leave behind", MORE)
    ui.type("Where", "the inn", enter=True)
    assert (gear(ui)["Plate mail"], table.sheet(ysolde).armour_class) == ("Left: the inn", 6)
    ui.click("Pick up")
    ui.click("Take off")
    assert table.sheet(ysolde).armour_class == 8
    ui.menu("Undo")
    assert table.sheet(ysolde).armour_class == 2


def test_a_typed_armour_class_is_marked_and_can_be_dropped(ui, table, ysolde):
    ui.click("Details and notes")
    ui.type("Armour class", "4", enter=True)
    ui.type("Armour class", "four", enter=True)
    assert (ui.rows("Roster")[0][4], "not a whole number" in ui.text()) == ("4*", True)
    ui.click("Gear")
    ui.click("Use the gear's AC")
    assert ui.rows("Roster")[0][4] == "7"


def test_things_are_used_packed_dropped_and_handed_over(ui, table, ysolde):
    ui.choose("Gear", "Torches")
    ui.click("Use one")
    ui.click("Hand over")
    ui.pick("To", "Mule")
    ui.type("How many", "3", enter=True)
    assert (gear(ui)["Torches × 2"], gear(ui)["Torches × 3"]) == ("Carried", "On Mule")
    ui.choose("Gear", "Leather")
    ui.menu("Drop", MORE)
    ui.click("Remove")
    assert "Leather armor" not in gear(ui)
    ui.choose("Gear", "Sword")
    ui.click("Hand over")
    ui.pick("To", "Zanna")
    ui.click("Only to carry: the owner stays the same")
    ui.click("Hand over")
    assert gear(ui)["Sword"] == "With Zanna"
    ui.choose("Roster", "Zanna")
    assert gear(ui) == {"Sword (Ysolde's)": "Carried"}
    assert "The magic-user class may not wield this." in ui.text()


def test_several_items_are_left_and_picked_up_in_one_step_each(ui, table, ysolde):
    ui.choose("Gear", "Sword")
    ui.choose("Gear", "Leather", also=True)
    ui.menu("Leave behind", MORE)
    ui.type("Where", "the inn", enter=True)
    left = {"Sword": "Left: the inn", "Leather armor": "Left: the inn"}
    assert left.items() <= gear(ui).items()
    ui.click("Pick up")
    assert "Left: the inn" not in gear(ui).values()
    ui.menu("Undo")
    assert left.items() <= gear(ui).items()


def test_a_magic_item_gets_its_plus_charges_and_secret_on_the_sheet(ui, table, ysolde):
    ui.choose("Gear", "Sword")
    ui.menu("Edit the item", MORE)
    ui.type("Magic bonus", "2", enter=True)
    ui.type("Charges", "3", enter=True)
    ui.type("True nature", "Drinker of souls", enter=True)
    ui.click("Done")
    ui.click("Use one")
    assert gear(ui)["Sword +2 (2 charges)"] == "In hand"
    assert "Drinker of souls" in ui.text()
    ui.controller.show_to(Audience.PLAYERS)
    assert "Drinker of souls" not in ui.everything()


def test_the_shop_opens_for_whoever_is_on_the_sheet(ui, ysolde):
    ui.choose("Roster", "Zanna")
    ui.click("Shop")
    assert "0 gp to spend" in ui.text().splitlines()


def test_record_session_counts_down_supplies_and_weighs_the_hoard(ui, table, ysolde):
    ui.controller.go(Place("record"))
    ui.type("Hoard", "20,000 cp")
    assert "It weighs 20,000 coins. 10,880 more than the party can carry." in ui.text()
    ui.click("Supplies used")
    ui.type("Supplies used", "9 torches")
    assert "The party has only 6 of “torches”." in ui.text()
    ui.type("Supplies used", "4 torches (Ysolde)")
    ui.click("Record it")
    assert "Used up: Torches × 4 (Ysolde has 2 left)" in table.chronicle()
