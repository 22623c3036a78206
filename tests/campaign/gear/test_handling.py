"""Wearing, packing, using up and carrying."""

from random import Random

import pytest

from companion.campaign.combat import fighter_of
from companion.campaign.gear import loads, supplies, wearing
from companion.campaign.gear.belongings import belongings
from companion.campaign.holy_water import vials
from companion.campaign.treasury import item_care, items
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.hauls import hoard_weight
from companion.rules.gear.lists import read_tallies
from companion.rules.holy_water.rituals import Nature
from companion.rules.treasury.hoards import Find
from companion.store.treasury.items import Item

RULES = Rulebook()


def equipped(table, words, name="Ysolde", **more):
    who = table.character(name, **more)
    table.do(supplies.add_gear, who, words)
    return who


def item(table, who, name):
    return next(one.id for one in table.ask(belongings, who) if one.item.name == name)


def listed(table, who):
    return {one.item.label: one.where for one in table.ask(belongings, who)}


def test_taking_off_plate_does_not_put_on_the_spare_leather(table):
    who = equipped(table, "plate mail, leather armor")
    table.do(wearing.take_off, item(table, who, "Plate mail"))
    assert (table.sheet(who).armour_class, table.sheet(who).load.value) == (9, 1_000)


def test_chosen_armour_stays_on_until_better_is_new(table):
    who = equipped(table, "chain mail, leather armor")
    table.do(wearing.wear, item(table, who, "Leather armor"))
    assert table.sheet(who).armour_class == 7
    table.do(supplies.add_gear, who, "plate mail")
    assert table.sheet(who).armour_class == 3


def test_a_class_limit_warns_and_does_not_forbid(table):
    who = equipped(table, "chain mail", class_key="magic-user")
    table.do(wearing.wear, mail := item(table, who, "Chain mail"))
    assert table.sheet(who).armour_class == 5
    assert table.sheet(who).outfit.warnings == {mail: "The magic-user class may not wear this."}


def test_the_fight_takes_the_weapon_in_hand_with_its_chosen_ware_and_plus(table):
    who = equipped(table, "sword, Skullsplitter")
    axe = item(table, who, "Skullsplitter")
    with pytest.raises(Refusal, match="neither armour nor a weapon"):
        table.do(wearing.wear, axe)
    table.do(item_care.set_ware, axe, "Battle axe")
    table.do(wearing.wear, axe)
    table.do(item_care.set_plus, axe, 2)
    table.do(supplies.add_gear, who, "Sword +3")
    assert str(table.ask(fighter_of, who).arm) == "Axe +2"
    assert listed(table, who)["Skullsplitter +2"] == "In hand"


def test_a_secret_plus_counts_once_it_is_revealed(table):
    who = equipped(table, "shield")
    shield = item(table, who, "Shield")
    table.do(item_care.set_true_nature, shield, "Aegis +2")
    assert table.sheet(who).armour_class == 8
    table.do(item_care.reveal_nature, shield)
    assert table.sheet(who).armour_class == 6


def test_a_mule_and_a_porter_take_weight_off_the_owner(table):
    who, porter = equipped(table, "mule, 5 plate mail"), table.character("Tam")
    mule, plate = item(table, who, "Mule"), item(table, who, "Plate mail")
    assert table.sheet(who).move.value == 0
    with pytest.raises(RuleBroken, match="room for only 3,500 coins"):
        table.do(wearing.pack, plate, mule)
    table.do(wearing.pack, plate, mule, 3)
    table.do(item_care.keep_item, plate, porter, quantity=1)
    assert [table.sheet(one).load.value for one in (who, porter)] == [750, 750]
    assert table.ask(loads.beast, mule).spare == 1_250
    table.do(items.lose_item, mule)
    assert listed(table, who)["Plate mail × 3"] == "Left: Mule"


def test_a_party_moves_as_its_slowest_and_knows_its_spare_room(table):
    slow, quick = equipped(table, "plate mail, shield, mule"), equipped(table, "dagger", "Wren")
    pace = loads.party_move(map(table.sheet, (slow, quick)))
    assert str(pace) == "9 inches, the pace of Ysolde"
    room = table.ask(loads.spare_room, [slow, quick])
    assert room.at_its_pace.value == 100 + 980 + 3_500
    assert room.at_most.value == 2_100 + 2_980 + 3_500


def test_a_hoard_weighs_its_coins_one_by_one():
    finds = read_hoard("2,000 sp, 100 gp, 3 gems (50gp each), a necklace worth 900 gp", RULES).finds
    assert hoard_weight(finds, RULES).value == 2_000 + 100 + 3 + 20


@pytest.mark.parametrize(
    ("words", "tallies"),
    [
        ("6 torches, 12 arrows (Wren)", [("torches", 6, ""), ("arrows", 12, "Wren")]),
        ("a torch and two flasks of oil.", [("torch", 1, ""), ("flasks of oil", 2, "")]),
        (
            "arrows x3 (Brother Odo);\n1,000 spikes",
            [("arrows", 3, "Brother Odo"), ("spikes", 1000, "")],
        ),
        ("2 holy water (vial)", [("holy water (vial)", 2, "")]),
        ("pen and ink", [("pen and ink", 1, "")]),
        ("Stakes (3) and mallet", [("Stakes (3) and mallet", 1, "")]),
    ],
)
def test_a_list_is_read_as_it_is_typed(words, tallies):
    assert read_tallies(words, RULES) == tallies


@pytest.mark.parametrize("words", ["0 torches", "-2 torches", "1.5 torches", "6", ",", "a, " * 101])
def test_nonsense_in_a_list_is_refused(words):
    with pytest.raises(Refusal):
        read_tallies(words, RULES)


def test_one_line_counts_down_the_partys_supplies(table):
    ysolde = equipped(table, "4 torches, 40 arrows, 2 iron rations")
    wren = equipped(table, "5 torches, 20 arrows, 3 silver arrows", "Wren")
    table.do(supplies.use_supplies, "6 torches, 12 arrows (Wren), 1 ration", [ysolde, wren])
    assert [*listed(table, ysolde)] == ["Arrows × 40", "Iron rations (1 week)", "Torches × 3"]
    assert [*listed(table, wren)] == ["Arrows × 8", "Silver-tipped arrow × 3"]
    assert "Used up: Arrows × 12 (Wren has 8 left)" in table.chronicle()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("7 torches", "The party has only 6"),
        ("2 parrots", "no “parrots” to hand"),
        ("1 torch (Zed)", "Nobody is called"),
        ("a potion", "could be Potion of flying or Potion of healing"),
    ],
)
def test_a_line_that_cannot_be_met_says_why_and_takes_nothing(table, words, cause):
    who = equipped(table, "6 torches, potion of healing, potion of flying")
    before = table.rows()
    with pytest.raises(Refusal, match=cause):
        table.do(supplies.use_supplies, words, [who])
    assert table.rows() == before


def test_a_released_campaigns_bundles_count_down_one_by_one(table):
    who = table.character()
    table.do(lambda tx: tx.add(Item(name="Arrows (20)", quantity=2, owner_id=who)).id)
    table.do(supplies.use_supplies, "12 arrows", [who])
    assert [*listed(table, who)] == ["Arrows × 28"]


def test_using_takes_a_charge_or_tells_a_cursed_vial(table):
    who = equipped(table, "wand of cold")
    table.do(item_care.set_charges, wand := item(table, who, "Wand of cold"), 5)
    vial = table.do(vials.enter_vials, who, 1, vials.Contents(water=Nature.CURSED))
    for one in (wand, vial):
        table.do(supplies.use_item, one)
    assert [one.notes for one in table.ask(belongings, who)] == [("4 charges",)]
    assert table.lines()[-1].event.kind == "curse_spilt"


def test_using_a_scroll_casts_its_spell(table):
    who = equipped(table, "Scroll of Sleep", class_key="magic-user")
    table.do(supplies.use_supplies, "scroll", [who])
    assert (listed(table, who), table.chronicle()[-2]) == ({}, "Ysolde casts Sleep from a scroll")


@pytest.mark.parametrize("seed", range(3))
def test_no_shuffling_of_arrows_makes_or_loses_any(table, seed):
    rng, people = Random(seed), [equipped(table, "mule, 50 arrows", name) for name in "AB"]
    mules = [item(table, who, "Mule") for who in people]

    def lots():
        return table.ask(items.item_views, "name = 'Arrows'")

    for _ in range(30):
        lot = rng.choice(lots())
        number, other = rng.randint(1, lot.quantity), sum(people) - lot.owner_id
        moves = [
            (items.give_item, other, number),
            (item_care.keep_item, rng.choice(people), "", number),
            (item_care.keep_item, None, "the inn", number),
            *([] if lot.place else [(wearing.pack, rng.choice(mules), number)]),
        ]
        action, *arguments = rng.choice(moves)
        table.do(action, lot.id, *arguments)
        assert sum(one.quantity for one in lots()) == 100
    loose = [(one.owner_id, one.holder_id, one.place) for one in lots() if one.place != "Mule"]
    assert len(loose) == len(set(loose))


@pytest.mark.parametrize("name", ["pieces of jewellery", "Piece of jewelry", "crown of gems"])
def test_jewellery_has_its_weight_however_it_is_counted(name):
    assert hoard_weight([Find(name, None, quantity=2)], RULES).value == 40
