"""Each B/X table, as it reaches a sheet, a roll or a hoard. The figures are typed from the book."""

import json

import pytest

from companion.campaign.house_rules.changes import change_presets
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.party.people import Recruit, add_person, change_class
from companion.campaign.party.sheet import remarks
from companion.campaign.screen.checks import Circumstances, checks_for
from companion.campaign.screen.fight import mustering
from companion.campaign.screen.rolls import make_check
from companion.campaign.tables.hoards import roll_hoard_of
from companion.campaign.treasury.items import add_item
from companion.exchange.core.markdown import to_markdown
from companion.exchange.screen.pages import printed_screen, whole_reference
from companion.exchange.treasury.hoard import read_hoard
from companion.resources import resource
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.monsters.treasure import lines_of
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.research.spells import SPELLS
from companion.rules.retainers.loyalty import by_moldvay, charisma
from companion.rules.treasury.kits import KITS, kits_for
from companion.rules.treasury.prices import EQUIPMENT, basket_for
from companion.rules.wiring import RULES
from companion.store.screen.fight import Combatant

BX = Rulebook(presets=["bx"])


@pytest.fixture
def bx(table):
    table.do(change_presets, ["bx"])
    return table


def rolls(table, who, **given):
    return {one.key: one for one in table.ask(checks_for, who, Circumstances(**given))}


def saves(one):
    return [save.value for save in one.values()]


def equipped(table, who, *names):
    for name in names:
        table.do(add_item, name, who)
    return table.sheet(who)


@pytest.mark.parametrize(
    ("score", "bonus", "xp", "doors", "retainers", "morale"),
    [
        (3, -3, -20, 1, 1, 4),
        (5, -2, -20, 1, 2, 5),
        (6, -1, -10, 1, 3, 6),
        (12, 0, 0, 2, 4, 7),
        (15, 1, 5, 3, 5, 8),
        (16, 2, 10, 4, 6, 9),
        (18, 3, 10, 5, 7, 10),
    ],
)
def test_scores(bx, score, bonus, xp, doors, retainers, morale):
    who = bx.character(str=score, dex=score, wis=score)
    sheet = equipped(bx, who, "Sword", "Short bow")
    assert (sheet.melee_bonus.value, sheet.missile_bonus.value) == (bonus, bonus)
    assert (sheet.armour_class, sheet.standing.xp_percent.value) == (9 - bonus, xp)
    can = rolls(bx, who, armour_class=5)
    assert can["Sword"].damage == "1d8" + (f"{bonus:+}" if bonus else "")
    assert can["Short bow"].damage == "1d6"
    assert can["Sword"].target.needed == can["Short bow"].target.needed == 14 - bonus
    assert (can["save spells"].target.needed, can["save breath"].target.needed) == (16 - bonus, 15)
    assert can["in six force_door"].target.needed == doors
    assert charisma(score, bx.campaign.rules).max_retainers == retainers
    assert by_moldvay(score, (), bx.campaign.rules).score.value == morale


@pytest.mark.parametrize(
    ("class_key", "scores", "percent"),
    [
        ("elf", {"str": 13, "int": 16}, 10),
        ("elf", {"str": 18, "int": 15}, 5),
        ("elf", {"str": 12, "int": 18}, 0),
        ("halfling", {"str": 13, "dex": 13}, 10),
        ("halfling", {"str": 3, "dex": 13}, 5),
        ("halfling", {"str": 13, "dex": 9}, 5),
    ],
)
def test_two_prime_requisites(bx, class_key, scores, percent):
    who = bx.character(class_key=class_key, **scores)
    assert bx.sheet(who).standing.xp_percent.value == percent


@pytest.mark.parametrize(
    ("class_key", "xp", "level", "dice", "saved", "thac0", "spells"),
    [
        ("magic-user", 10_000, 4, "4d4", [13, 14, 13, 16, 15], 19, (2, 2)),
        ("cleric", 25_000, 6, "6d6", [9, 10, 12, 14, 12], 17, (2, 2, 1, 1)),
        ("fighter", 64_000, 7, "7d8", [8, 9, 10, 10, 12], 14, ()),
        ("dwarf", 2_200, 2, "2d8", [8, 9, 10, 13, 12], 19, ()),
        ("elf", 9_000_000, 10, "9d6+2", [6, 7, 8, 8, 8], 12, (3, 3, 3, 3, 2)),
        ("halfling", 9_000_000, 8, "8d6", [4, 5, 6, 7, 8], 14, ()),
    ],
)
def test_classes(bx, class_key, xp, level, dice, saved, thac0, spells):
    who = bx.sheet(bx.character(class_key=class_key, xp=xp))
    assert (who.level, who.hit_dice.formula, saves(who.saves)) == (level, dice, saved)
    assert (who.attack.needed(0), who.standing.spell_slots) == (thac0, spells)


def test_a_race_is_a_class(bx):
    who = bx.character(class_key="dwarf", con=8)
    assert (bx.sheet(who).race.key, bx.sheet(who).calling) == ("dwarf", "Dwarf")
    assert bx.ask(remarks, who) == ["the dwarf class needs Constitution 9"]
    assert rolls(bx, who)["in six room_traps"].target.needed == 2
    bx.do(change_class, bx.sheet(who).standing.career_id, "fighter")
    assert bx.sheet(who).race.key == "human"


def test_a_normal_human_and_the_ends_of_the_matrix(bx):
    porter = bx.sheet(bx.do(add_person, Recruit("Porter")))
    assert (porter.hit_dice.formula, saves(porter.saves)) == ("1d4", [14, 15, 16, 17, 18])
    assert [porter.attack.needed(ac) for ac in (9, 0, -3)] == [11, 20, 20]
    assert bx.sheet(bx.character(xp=840_000)).attack.needed(9) == 2


@pytest.mark.parametrize(
    ("xp", "entries"), [(0, "7 9 11 N N N N N"), (200_000, "D D D D D D T T"), (10**6, "D " * 8)]
)
def test_turning(bx, xp, entries):
    who = bx.sheet(bx.character(class_key="cleric", xp=xp))
    assert list(who.turning.values()) == entries.split()


def test_the_thief(bx):
    who = bx.character(class_key="thief", xp=20_000)
    sheet = equipped(bx, who, "Mace +1", "Chain mail")
    assert [skill.value for skill in sheet.skills.values()] == [45, 40, 45, 45, 36, 92]
    assert sheet.armour_class == 9
    can = rolls(bx, who)
    assert can["Mace +1, from behind"].damage == "1d6+1d6+2"
    assert can["scroll"].barred == "A thief reads scrolls from level 10."
    assert not {"fall", "drop", "Mace +1, to disarm"} & can.keys()


@pytest.mark.parametrize(
    ("gear", "load", "move"),
    [
        (["Leather armor", "Two-handed sword", "Crossbow"], 400, 12),
        (["Chain mail", "Shield", "Sword"], 560, 9),
        (["Plate mail", "Shield", "Sword", "Backpack", "Tinderbox"], 740, 6),
        (["Plate mail", "Shield", "Sword", "Pole arm"], 810, 3),
    ],
)
def test_load(bx, gear, load, move):
    sheet = equipped(bx, bx.character(), *gear)
    assert (sheet.load.value, sheet.move.value) == (load, move)


@pytest.mark.parametrize(
    ("class_key", "barred"),
    [
        ("dwarf", "Long bow"),
        ("halfling", "Two-handed sword"),
        ("cleric", "Dagger"),
        ("thief", "Shield"),
        ("magic-user", "Staff"),
    ],
)
def test_what_a_class_may_not_use(bx, class_key, barred):
    assert equipped(bx, bx.character(class_key=class_key), barred).outfit.warnings
    assert not equipped(bx, bx.character("Elf", "elf"), barred).outfit.warnings


def test_prices_and_spells():
    assert basket_for("plate mail, a war hammer, 20 arrows and a crowbar", BX).cost == 80 * GP
    spells = {(one.tradition, one.name): one for one in BX[SPELLS]}
    assert spells["magic-user", "Magic Missile"].range == "150 ft"
    assert spells["cleric", "Cure Light Wounds"].reverse == "Cause Light Wounds"


@pytest.mark.parametrize(
    ("dice", "result"), [(2, "hostile"), (6, "uncertain"), (7, "indifferent"), (10, "friendly")]
)
def test_reactions_at_charisma_18(bx, dice, result):
    bx.do(make_check, bx.character(cha=18), "reaction", Circumstances(), dice)
    assert bx.latest("checked").event.result == result


@pytest.mark.parametrize(
    ("name", "dice", "thac0", "saved"),
    [
        ("Kobold", "1d4", 19, [14, 15, 16, 17, 18]),
        ("Hobgoblin", "1d8+1", 18, [12, 13, 14, 15, 16]),
        ("Ogre", "4d8+1", 15, [10, 11, 12, 13, 14]),
        ("Purple worm", "15d8", 9, [4, 5, 6, 5, 8]),
    ],
)
def test_standard_monsters(bx, name, dice, thac0, saved):
    block, rules = bx.ask(find_monster, name).block, bx.campaign.rules
    assert (block.dice(rules).formula, block.attack_row(rules).needed(0)) == (dice, thac0)
    assert saves(block.saves(rules)) == saved


def test_monsters_roll_d8s_in_a_fight(bx):
    bx.do(mustering.add_foes, bx.ask(find_monster, "Orc").block, 100, "Orc", mustering.Kit())
    rolled = {one.hit_points for one in bx.ask(lambda reader: reader.rows(Combatant))}
    assert rolled == set(range(1, 9))


def test_a_type_that_each_carries_is_rolled_for_every_one(bx):
    text, _ = bx.do(roll_hoard_of, StatBlock("Lair", read_hit_dice("1"), treasure="T"), 10)
    (coins,) = read_hoard(text, BX).finds
    assert 10 * 5 * GP <= coins.value <= 60 * 5 * GP  # 1d6 platinum on each of ten
    assert lines_of("A water", BX) == lines_of("A", BX) != []


def test_the_reference_describes_the_game_in_use():
    book = Rulebook(presets=["bx", "by-the-book"])
    for make in (whole_reference, printed_screen):
        ours, usual = (to_markdown(make("Keep", rules)) for rules in (book, Rulebook()))
        for words in ("strikes back for free", "set against one enemy", "one more d6", "levels up"):
            assert words in usual
            assert words not in ours
        assert "does double damage" in ours


def test_a_campaign_from_the_released_preset_stays_as_it_is_and_is_offered_the_rest():
    released = json.loads(resource("formats", "1.rules.json").read_text(encoding="utf-8"))
    stored = released[""] | released["bx"]
    old, plain = Rulebook(stored, stored, ["bx"]), Rulebook(released[""], released[""])
    old.check(RULES.values())
    assert {key for key, rule in RULES.items() if old[rule] != plain[rule]} == set(released["bx"])
    offered = {key: one.value for key, rule in RULES.items() if (one := old.offered_change(rule))}
    taken = old.changed(offered)
    assert [key for key, rule in RULES.items() if taken[rule] != BX[rule]] == []
    assert "Crowbar" not in {ware.name for ware in old[EQUIPMENT]}


def test_every_starting_kit_can_be_bought():
    assert [kit.label for kit in BX[KITS] if kit.label not in kits_for(kit.class_key, BX)] == []
