from companion.rules.party.classes import LEVELS
from companion.rules.treasury.upkeep import WEEKLY, Living
from companion.rules.wiring import topics
from tests.table import gp


def test_a_price_is_changed_and_put_back(ui, table):
    ui.sit_at(table)
    ui.menu("House rules")
    ui.choose("Topics", "Upkeep")
    ui.type("A week of standard living", "7", enter=True)
    assert table.campaign.rules[WEEKLY[Living.STANDARD]] == gp(7)
    ui.click("Back to default: A week of standard living")
    assert ui.find("A week of standard living").text() == "5 gp"


def test_a_table_waits_until_it_is_sound(ui, table):
    fighter = table.character(xp=1_000)
    ui.sit_at(table)
    ui.menu("House rules")
    ui.choose("Topics", "Classes and races")
    ui.click("Edit: Levels")
    ui.find("Levels").item(1, 3).setText("lots")
    assert "Not applied yet. Levels, row 2, xp" in ui.text()
    ui.find("Levels").item(1, 3).setText("900")
    assert table.sheet(fighter).level == 2
    ui.menu("Undo")
    assert ui.rows("Levels")[1][3] == "2000"
    assert table.campaign.rules.is_standard(LEVELS)


def test_every_rule_is_on_the_page(ui, table):
    ui.sit_at(table)
    ui.menu("House rules")
    for topic, rules in topics().items():
        ui.find("Topics").choose(topic)
        shown = ui.text()
        assert [rule.label for rule in rules if rule.label not in shown] == []


def test_a_table_is_found_by_name_and_left_for_its_topic(ui, table):
    ui.sit_at(table)
    ui.menu("Find anything")
    ui.type("Find", "Levels", enter=True)
    assert ui.find("House rules").isChecked()
    ui.find("Levels").item(1, 3).setText("900")
    ui.click("Done")
    assert "changed" in ui.text()
    assert ui.rows("Topics")[0] == ["Classes and races, 1 change"]
