"""Armour class, load and move follow from what someone has on them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.campaign.combat import fighter_of
from companion.campaign.party.people import describe
from companion.campaign.treasury import item_care, items, shopping
from companion.rules.combat.weapons import Armour
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.tables import LOAD
from companion.rules.gear.things import thing_named
from companion.rules.treasury.prices import basket_for
from tests.table import Table

RULES = Rulebook()


def equipped(table, *names, **more):
    who = table.character(**more)
    return who, [table.do(lambda tx, n=name: items.add_item(tx, n, who).id) for name in names]


def owned(table, who):
    return [item.label for item in table.ask(items.owned_by, who)]


@pytest.mark.parametrize(
    ("names", "armour_class"),
    [
        (["Plate mail", "Shield"], 2),
        (["Plate +1", "Shield"], 1),
        (["Leather armour", "chainmail"], 5),
        (["Two-handed sword", "Shield", "Shield"], 8),
        (["Cursed plate mail -1", "Ring of protection +1"], 3),
        (["Silver plate", "Gold chain", "Leather backpack", "Scroll of Shield"], 9),
    ],
)
def test_armour_class_follows_from_the_best_that_is_carried(table, names, armour_class):
    who, _ = equipped(table, *names)
    assert table.sheet(who).armour_class == armour_class


def test_leather_with_plate_left_at_the_inn_is_7(table):
    who, (_, plate) = equipped(table, "Leather armor", "Plate mail")
    table.do(item_care.keep_item, plate, place="the inn")
    assert str(table.sheet(who).armour) == "7 = 9 unarmoured, −2 Leather armor"
    assert table.ask(fighter_of, who).armour is Armour.LEATHER


def test_a_typed_armour_class_overrides_until_it_is_dropped(table):
    who, _ = equipped(table, "Plate mail", armour_class=6)
    assert (table.sheet(who).armour_class, table.sheet(who).armour_is_typed) == (6, True)
    table.do(describe, who, armour_class=None)
    assert (table.sheet(who).armour_class, table.sheet(who).armour_is_typed) == (3, False)


def test_what_a_class_may_not_use_is_only_carried(table):
    who, (plate, sword, _) = equipped(
        table, "Plate mail", "Sword", "Dagger", class_key="magic-user"
    )
    assert table.sheet(who).armour_class == 9
    assert set(table.sheet(who).outfit.warnings) == {plate, sword}
    assert str(table.ask(fighter_of, who).arm) == "Dagger"


def test_a_thousand_coins_move_9_and_a_two_handed_sword_more_makes_6(table):
    who, _ = equipped(table, "Plate mail", "Helmet", "Shield", "Sword")
    assert (table.sheet(who).load.value, table.sheet(who).move.value) == (1_000, 9)
    table.do(items.add_item, "Two-handed sword", who)
    assert (table.sheet(who).load.value, table.sheet(who).move.value) == (1_150, 6)


@pytest.mark.parametrize(("setting", "move"), [("weight", 12), ("armour", 6), ("ignored", 12)])
def test_the_load_setting(table, setting, move):
    table.rule(LOAD, setting)
    who, _ = equipped(table, "Chain mail")
    assert table.sheet(who).move.value == move


def test_sundries_are_weighed_once(table):
    who, _ = equipped(table, "Rope (50 ft)", "Lantern", "Torches (6)", "A stuffed owl")
    assert table.sheet(who).load.value == 80


@pytest.mark.parametrize(
    ("name", "weight"),
    [
        ("Battle axe +1", 100),
        ("Spear", 40),
        ("Quarterstaff", 40),
        ("Staff of healing", 300),
        ("Potion of healing", 30),
        ("Scroll of the Flaming Sword", 20),
        ("Gold necklace", 20),
        ("Arrows", 0),
        ("A stuffed owl", 0),
    ],
)
def test_a_thing_is_weighed_by_its_name(name, weight):
    assert thing_named(name, RULES).weight == weight


def test_arrows_bought_twice_with_12_shot_are_28(table):
    who = table.character(ordinary=50)
    for _ in range(2):
        table.do(shopping.buy, who, {"Arrows (20)": 1})
    (arrows,) = table.ask(items.owned_by, who)
    table.do(items.lose_item, arrows.id, items.USED_UP, 12)
    assert owned(table, who) == ["Arrows × 28"]


def test_supplies_that_are_handed_over_join_their_like_and_special_ones_do_not(table):
    giver, (torches,) = equipped(table, "Torches (6)")
    taker, _ = equipped(table, "Torches (6)", "Arrows +1", "Arrows", name="Wren")
    table.do(items.give_item, torches, taker, 2)
    assert owned(table, giver) == ["Torches × 4"]
    assert owned(table, taker) == ["Torches × 8", "Arrows +1", "Arrows"]


@pytest.mark.parametrize(
    ("words", "label", "gold"),
    [
        ("plate mail and a shield", "Plate mail and Shield", 60),
        ("20 arrows", "Arrows (20)", 5),
        ("6 torches", "Torches (6)", 1),
        ("7 torches", "Torches (6) × 2", 2),
        ("torches x2", "Torches (6) × 2", 2),
        ("arrows x40", "Arrows (20) × 2", 10),
        ("Torches (6) × 6", "Torches (6) × 6", 6),
        ("a two handed sword & two daggers.", "Two-handed sword and Dagger × 2", 21),
        (
            "Stakes (3) and mallet, and 3 flasks of oil",
            "Stakes (3) and mallet and Flask of oil × 3",
            9,
        ),
    ],
)
def test_several_wares_are_read_from_words(words, label, gold):
    basket = basket_for(words, RULES)
    assert (basket.label, basket.cost) == (label, gold * 100)


@pytest.mark.parametrize("words", ["", "a shield and a parrot", "and", "0 daggers"])
def test_words_with_anything_unlisted_are_no_basket(words):
    assert basket_for(words, RULES) is None


@pytest.mark.parametrize("name", ["every-event.campaign", "sample.campaign"])
def test_a_released_campaign_keeps_every_armour_class(tmp_path, name):
    path = shutil.copy(Path(__file__).parents[2] / "formats/1" / name, tmp_path / name)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE person SET armour_class = 9 WHERE id = 1")  # though in plate
        shown = dict(db.execute("SELECT id, armour_class FROM person"))
    with Table(path) as old:
        assert {who: old.sheet(who).armour_class for who in shown} == shown
