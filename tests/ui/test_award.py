from companion.campaign.core.reader import Place
from companion.campaign.house_rules.changes import back_to_default, change_presets
from companion.campaign.monsters.bestiary import copy_monster, find_monster
from companion.campaign.screen.fight import ending, mustering, wounds
from companion.rules.monsters.xp import MONSTERS_EARN
from companion.rules.wiring import RULES
from companion.store.screen.fight import CombatantFate


def by_the_book(table):
    table.do(change_presets, ["bx", "by-the-book"])
    return table.character("Ana", str=16), table.character("Bo")


def test_a_session_takes_foes_typed_picked_and_fought(ui, table):
    ana, bo = by_the_book(table)
    orc = table.ask(find_monster, "Orc").block
    orcs = table.do(mustering.add_foes, orc, 3, "Orc", mustering.Kit())
    for one in orcs[:2]:
        table.do(wounds.set_fate, one, CombatantFate.FLED)
    table.do(ending.end_fight)
    ui.sit_at(table)
    ui.menu("Record session")
    ui.type("Foes overcome", "6 goblins")
    ui.pick("Add a foe", "Ogre")
    ui.type("Other XP", "25")
    assert ui.rows("Shares of XP") == [
        ["Orc × 2", "Each 10 from the fight", "20 XP"],
        ["Goblin × 6", "Each 5 for 1-1 hit dice", "30 XP"],
        ["Ogre", "Each 125 for 4+1 hit dice", "125 XP"],
        ["Ana", "200 XP ÷ 2, +10%", "110 XP"],
        ["Bo", "200 XP ÷ 2", "100 XP"],
    ]
    ui.click("Record it")
    assert (table.xp(ana), table.xp(bo)) == (110, 100)
    ui.menu("Record session")
    assert "From a fight" not in ui.text()


def test_an_award_from_the_menu_is_corrected_from_its_line(ui, table):
    ana, bo = by_the_book(table)
    ui.sit_at(table)
    ui.menu("Award the party")
    ui.type("Foes overcome", "2 cultists (HD 3*)")
    ui.click("Award")
    ui.controller.run("correct", ui.window, table.latest("party_awarded"))
    ui.type("Foes overcome", "Cultists × 4")
    ui.click("Ana")
    ui.click("Correct it")
    assert (table.xp(ana), table.xp(bo)) == (0, 200)


def test_the_game_is_changed_after_a_preview(ui, table):
    ana = table.character("Ana", recovered=500)
    ui.sit_at(table)
    ui.controller.go(Place("rules"))
    ui.click("Change the game…")
    ui.pick("Which game", "B/X")
    ui.pick("How XP is earned", "By the book")
    assert ["XP for monsters", "None", "By the table"] in ui.rows("What changes")
    assert table.xp(ana) == 0
    ui.click("Change")
    assert (table.campaign.rules.presets, table.xp(ana)) == (("bx", "by-the-book"), 500)


def test_a_new_campaign_asks_which_game_and_how_xp_is_earned(ui):
    ui.menu("New campaign")
    ui.pick("Which game", "B/X")
    ui.pick("How XP is earned", "By the book")
    assert "Race as class" in ui.text()
    ui.click("Create")
    assert ui.controller.rules.presets == ("bx", "by-the-book")


def test_a_monster_is_given_figures_of_its_own(ui, table):
    by_the_book(table)
    ghoul = table.do(copy_monster, table.ask(find_monster, "Ghoul").id)
    ui.sit_at(table)
    ui.controller.go(Place("monsters", "bestiary", ghoul))
    assert "25 = 20 for 2 hit dice, +5 for 1 special ability" in ui.text()
    ui.type("XP value", "40", enter=True)
    ui.type("Saves", "D8 W9 P10 B13 S12", enter=True)
    assert "40 in its own entry" in ui.text()
    assert table.ask(find_monster, "Ghoul 2").block.own_saves == (8, 9, 10, 13, 12)


def test_a_rules_default_is_that_of_the_game_in_use(ui, table):
    by_the_book(table)
    table.rule(MONSTERS_EARN, "none")
    ui.sit_at(table)
    ui.controller.go(Place("rules", MONSTERS_EARN.topic))
    offers = [line for line in ui.text().splitlines() if line.startswith("Back to default:")]
    assert offers == ["Back to default: XP for monsters"]
    ui.click("Back to default: XP for monsters")
    assert table.campaign.rules[MONSTERS_EARN] == "table"


def test_putting_everything_back_keeps_the_game(table):
    by_the_book(table)
    table.character("Fay", "dwarf", race_key="dwarf")
    new = table.campaign.rules
    table.rule(MONSTERS_EARN, "none")
    table.do(back_to_default, list(RULES.values()))
    assert [rule.key for rule in RULES.values() if table.campaign.rules[rule] != new[rule]] == []
