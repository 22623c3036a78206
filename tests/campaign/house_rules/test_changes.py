import pytest

from companion.campaign.campaign import Campaign
from companion.campaign.house_rules import changes
from companion.campaign.treasury import purses
from companion.exchange.house_rules import read_house_rules, write_house_rules
from companion.refusal import Refusal
from companion.rules.core.declarations import PRESETS, Table
from companion.rules.core.money import COINS
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, LEVELS, RACES
from companion.rules.treasury.upkeep import WEEKLY, Living
from companion.rules.wiring import RULES
from tests.table import gp


def edited(table, number, **cells):
    rows = table.standard()
    rows[number] |= cells
    return rows


@pytest.mark.parametrize("presets", [(), *((preset,) for preset in PRESETS), tuple(PRESETS)])
def test_every_preset_is_a_sound_rulebook(presets):
    rules = Rulebook(presets=presets)
    rules.check(RULES.values())
    assert all(rules.is_standard(rule) for rule in RULES.values()) == (not presets)
    for table in (rule for rule in RULES.values() if isinstance(rule, Table)):
        names = [table.name_of(row) for row in table.standard(*presets)]
        assert len(names) == len(set(names)), f"{table.key} needs another `named_by`"


def test_a_changed_price_acts_from_then_on(table):
    fighter = table.character(ordinary=100)
    table.days(1)
    table.rule(WEEKLY[Living.STANDARD], gp(20))
    table.days(7)
    assert table.purse(fighter) == (0, 75)
    assert "pays 5 gp" in table.chronicle()[1]


@pytest.mark.parametrize(
    ("rule", "value", "cause"),
    [
        (COINS, "shells", "original or bx"),
        (LEVELS, edited(LEVELS, 1, xp="lots"), "row 2, xp: “lots”"),
        (LEVELS, edited(LEVELS, 1, xp="9000"), "more for each level"),
        (LEVELS, edited(LEVELS, 1, level="1"), "rows 1 and 2"),
        (LEVELS, edited(LEVELS, 1, hit_dice="many"), "row 2: “many” is not hit dice"),
        (CLASSES, CLASSES.standard()[1:], "Ysolde has the class"),
    ],
)
def test_a_bad_rule_names_its_cause_and_changes_nothing(table, rule, value, cause):
    table.character()
    with pytest.raises(Refusal, match=cause):
        table.rule(rule, value)
    assert table.campaign.rules.is_standard(rule)


def test_a_number_in_a_table_may_have_its_thousands_marked(table):
    table.rule(LEVELS, edited(LEVELS, 1, xp="1,500"))
    assert table.sheet(table.character(xp=1_500)).level == 2


def test_the_bx_tables(table):
    thief = table.character("Wren", "thief", xp=160_000)
    table.do(changes.change_presets, ["bx"])
    who = table.sheet(thief)
    assert (who.standing.title, who.hit_dice.formula, who.attack.needed(0)) == (
        "Master Thief",
        "9d4",
        14,
    )
    assert table.sheet(table.character("Hadrik", "dwarf")).saves["poison"].value == 8


def test_a_copied_class_and_race_play_like_their_originals(table):
    table.do(changes.copy_row, CLASSES, "cleric", "Druid")
    table.do(changes.copy_row, RACES, "dwarf", "Gnome")
    druid = table.character("Moss", "druid", xp=1_400, recovered=100)
    table.do(purses.spend, druid, gp(100))
    assert (table.sheet(druid).calling, table.sheet(druid).standing.spell_slots) == ("Druid", (1,))
    assert table.sheet(table.character(xp=10**6, race_key="gnome")).level == 6


def test_house_rules_travel_to_another_campaign(table, tmp_path):
    with Campaign.create(tmp_path / "other.campaign", "Other", "bx") as other:
        saved = write_house_rules(other.rules)
    table.do(changes.set_rules, read_house_rules(saved))
    table.reopen()
    assert read_house_rules(write_house_rules(table.campaign.rules)) == read_house_rules(saved)
    with pytest.raises(Refusal, match="not a file of house rules"):
        read_house_rules("[1, 2]")


def test_the_first_action_adds_missing_rules_and_overwrites_none(table):
    table.rule(COINS, "bx")
    table.campaign.file.db.execute("DELETE FROM house_rule WHERE key = 'levels'")
    table.reopen()
    table.character()
    assert len(table.rows()["house_rule"]) == len(list(RULES.values()))
    assert table.campaign.rules[COINS] == "bx"
