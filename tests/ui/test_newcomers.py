import pytest

from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone


def test_one_form_makes_a_character_who_is_ready_to_play(ui, table):
    ui.sit_at(table)
    ui.menu("New character")
    ui.type("Name", "Odo")
    ui.type("Alignment", "Lawful")
    ui.type("Hit points", "6")
    ui.pick("Starting kit", "Footman, 62 gp")
    assert not ui.find("Add").isEnabled()
    ui.type("Ordinary money", "100")
    assert "Odo joins, with 38 gp in hand" in ui.text()
    ui.click("Add")
    odo = table.sheet(table.named("Odo"))
    assert (odo.max_hit_points, odo.armour_class, table.purse(odo.id)) == (6, 4, (0, 38))
    assert table.ask(lambda reader: reader.person(odo.id).alignment) == "Lawful"
    ui.controller.undo()
    assert table.ask(everyone) == []


@pytest.mark.parametrize("under_way", [False, True])
def test_a_drop_in_is_rolled_fitted_out_and_recorded(ui, table, under_way):
    ysolde = table.character()
    ui.sit_at(table)
    ui.click("Record session")
    if under_way:
        ui.click("Start it now")
        ui.click("Record session")
    ui.type("Hoard", "100 gp")
    ui.click("Add a new character…")
    ui.type("Name", "Pip")
    ui.pick("Class", "Thief")
    ui.type("Dexterity", "17")
    ui.click("Roll")
    ui.click("Add")
    pip = table.sheet(table.named("Pip"))
    assert (pip.scores["dex"], all(pip.scores.values()), pip.armour_class) == (17, True, 7)
    assert pip.max_hit_points
    ui.click("Record it")
    assert set(table.ask(sessions.session_page, 1).people) == {ysolde, pip.id}
    assert table.purse(pip.id)[0] == 50


def test_someone_already_there_buys_the_best_kit_that_they_can(ui, table):
    ysolde = table.character(ordinary=70)
    ui.sit_at(table)
    ui.controller.run("buy_kit", ui.window, ysolde)
    ui.click("Buy")
    assert (table.sheet(ysolde).armour_class, table.purse(ysolde)) == (4, (0, 8))
