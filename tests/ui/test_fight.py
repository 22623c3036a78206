from PySide6.QtCore import Qt

from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.research.preparing import prepare, slots
from companion.campaign.screen.fight import mustering, rounds
from companion.campaign.screen.fight.overview import overview
from companion.campaign.treasury.items import add_item
from companion.rules.combat.settings import PARRIES
from companion.rules.research.spell_effects import spell_effects
from tests.fighting import ORC, foe, hero, hit, state
from tests.referee import LEFT

PARTY = {
    "Mira": ("magic-user", "Dagger"),
    "Odo": ("cleric", "Mace", "Chain mail", "Shield"),
    "Ysolde": ("fighter", "Sword", "Plate mail", "Shield"),
    "Brand": ("fighter", "Axe", "Plate mail", "Shield"),
    "Tam": ("fighter", "Spear", "Chain mail", "Shield"),
    "Wren": ("thief", "Sword", "Leather armour"),
}


def open_fight(ui, table):
    ui.sit_at(table)
    ui.click("Screen")
    ui.click("Fight")


def cast(ui, label, verb, **real):
    ui.menu(label, under="Cast or use")
    for name, shown in real.items():
        ui.find(f"Real {name}").setText(shown)  # loaded dice, which cost the referee no click
    ui.click(verb)


def test_six_against_five_ghouls_takes_about_forty_clicks(ui, table):
    people = {}
    for name, (class_key, *gear) in PARTY.items():
        people[name] = table.character(name, class_key, xp=3_000)
        for item in gear:
            table.do(add_item, item, people[name])
        table.do(roll_hit_points, people[name])
    table.do(prepare, people["Mira"], 1, 1, "Sleep", allow=True)
    open_fight(ui, table)
    ui.clicks, to_do = 0, {"Mira": ("Cast Sleep", "Cast"), "Odo": ("Turn undead", "Roll")}
    ui.click("Add the party")
    ui.click("Add them")
    ui.click("Add foes")
    ui.pick("Monster", "Ghoul")
    ui.type("How many", "5")
    ui.click("Add them")
    ui.click("Roll initiative")
    while not (fight := table.ask(overview)).beaten or fight.offer:
        up = fight.next_up
        if fight.offer:
            ui.click(fight.offer.decline or fight.offer.accept)
        elif fight.morale_due:
            ui.click("Roll morale")
        elif up is None:
            ui.click("Roll initiative")
        elif up.foe:
            ui.click("Foes act")
        elif up.name in to_do:
            cast(
                ui, *to_do.pop(up.name), **{"dice": "9", "amount": "2"} if up.name == "Odo" else {}
            )
        else:
            ui.click("Attack")
    ui.click("End the fight")
    ui.click("Write it down")
    story = "\n".join(table.chronicle())
    assert all(words in story for words in ("casts Sleep", "is turned", "Ghoul: morale"))
    assert table.ask(slots, people["Mira"])[0].cast
    assert ui.clicks <= 45, ui.clicks


def test_twenty_fit_on_screen_and_several_can_be_selected(ui, qtbot, table):
    orcs = table.do(mustering.add_foes, ORC, 20, "Orc", mustering.Kit())
    open_fight(ui, table)
    grid = ui.find("Order of battle")
    assert grid.verticalScrollBar().maximum() == 0
    spot = grid.visualRect(grid.model().index(2, 0)).center()
    qtbot.mouseClick(grid.viewport(), LEFT, Qt.KeyboardModifier.ShiftModifier, spot)
    qtbot.keyRelease(grid, Qt.Key.Key_Shift)
    ui.menu("Give a condition", under="More for this combatant")
    ui.type("Condition", "asleep")
    ui.type("Lasts", "1 turn")
    ui.click("Give it")
    assert [state(table, orc).able for orc in orcs[:4]] == [False, False, False, True]
    assert ui.rows("Order of battle")[0][1] == "asleep for 10 rounds"
    ui.menu("Roll a save", under="More for this combatant")
    ui.type("Real d20s", "20")
    ui.click("Roll")
    assert table.chronicle()[-1].startswith("Orc 4 saves")


def test_a_goblin_is_put_in_sunlight_from_its_menu(ui, table):
    goblin = foe(table, table.ask(find_monster, "Goblin").block)
    open_fight(ui, table)
    ui.menu("Is in sunlight", under="More for this combatant")
    assert state(table, goblin).conditions == ["in sunlight"]


def test_the_focus_comes_back_after_a_prompt(ui, table):
    hero(table, "Mace"), foe(table)
    table.do(rounds.next_round, 1, 6)
    open_fight(ui, table)
    ui.type("Real dice", "20", enter=True)
    assert ui.front.focusWidget() is ui.find("Parry")
    ui.click("Take the blow")
    assert ui.front.focusWidget() is ui.find("Real dice")


def test_the_referee_ticks_who_is_in_a_breath(ui, table):
    (_, ysolde), (_, tam) = hero(table, xp=240_000), hero(table, name="Tam", xp=240_000)
    foe(table, table.ask(find_monster, "Red dragon").block, hit_points=10)
    open_fight(ui, table)
    while "Who is caught?" not in ui.text():
        offer = table.ask(overview).offer
        for name in [offer.decline] if offer else ["Roll initiative", "Foes act"]:
            ui.click(name)
    before = [state(table, one).hit_points[0] for one in (ysolde, tam)]
    ui.click("Ysolde")
    ui.click("Tam")
    ui.click("Let it loose")
    assert state(table, ysolde).hit_points[0] == before[0]
    assert before[1] - state(table, tam).hit_points[0] in (5, 10)


def test_an_unrevealed_monster_joins_under_a_description(ui, table):
    open_fight(ui, table)
    ui.click("Players are watching")
    ui.click("Add foes")
    ui.type("Or a secret one", "wight")
    ui.type("Players call it", "Pale figure")
    assert "ight" not in ui.find("Or a secret one").displayText()
    ui.click("Add them")
    assert ui.rows("Order of battle")[0][0] == "Pale figure"
    assert "wight" not in ui.text().lower()


def test_a_trait_composed_in_the_builder_acts_at_once(ui, table):
    table.rule(PARRIES, False)
    _, ysolde = hero(table, xp=8_000)
    ui.sit_at(table)
    ui.click("Monsters")
    ui.click("Builder")
    ui.type("Name", "Lull moth")
    ui.type("Your own combat traits", "Drowsy dust", enter=True)
    ui.click("Edit what its traits do in a fight")
    ui.pick("When", "On a hit")
    ui.pick("Does", "Condition")
    assert "Name the condition" in ui.text()
    ui.type("What", "asleep")
    ui.type("Lasts", "3 rounds")
    ui.click("Save")
    assert "On a hit, asleep for 3 rounds." in ui.text()
    ui.click("Save to the bestiary")
    hit(table, foe(table, table.ask(find_monster, "Lull moth").block), ysolde)
    assert state(table, ysolde).remarks == ["asleep for 3 rounds"]


def test_a_designed_spell_is_composed_of_the_same_parts(ui, table):
    ui.sit_at(table)
    ui.click("Research")
    ui.click("Spell designer")
    ui.click("Design a spell")
    ui.click("Set its effect in a fight")
    ui.pick("Does", "Damage")
    ui.type("Dice", "1d4/level")
    ui.click("Save")
    assert [one.dice for one in spell_effects("New spell", 3, table.campaign.rules)] == ["3d4"]


def test_a_foe_is_undone_while_the_fight_is_out_of_sight(ui, table):
    hero(table)
    foe(table, ORC)
    open_fight(ui, table)
    ui.type("Modifier", "2")  # which the next action clears, so that the odds are asked again
    ui.click("Party")
    ui.menu("Undo")
    ui.click("Roll character")
    ui.click("Screen")
    assert "Orc" not in ui.text()
