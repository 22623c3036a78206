from companion.campaign.monsters.proving import contenders, usual_party
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.party.whereabouts import die
from companion.campaign.research.in_battle import prepared_effects
from companion.campaign.research.preparing import cast_spell, prepare
from companion.campaign.treasury import items
from companion.rules.monsters.matchup import HitPoints


def test_the_usual_party_is_the_living_of_those_who_played_last(table):
    ysolde, hadrik, wren = (table.character(name) for name in ("Ysolde", "Hadrik", "Wren"))
    assert set(table.ask(usual_party)) == {ysolde, hadrik, wren}
    table.session(ysolde, hadrik)
    table.do(die, hadrik, "a pit")
    assert table.ask(usual_party) == [ysolde]


def test_characters_fight_as_their_sheets_stand(table):
    hero = table.character(xp=8_000, con=16, armour_class=3)
    table.do(items.add_item, "Sword +1", hero)
    hit_points = table.do(roll_hit_points, hero)
    (today,) = table.ask(contenders, [hero])
    assert (today.hit_points, today.levels, today.fighter.guard) == (HitPoints(hit_points), 4, 3)
    assert (today.fighter.arm.plus, today.fighter.attack.needed(9)) == (1, 8)
    (afresh,) = table.ask(contenders, [hero], fresh=True)
    assert afresh.hit_points == HitPoints(0, 4, (2, 3, 4, 5, 6, 7))


def test_a_cleric_brings_turning_and_the_spells_not_yet_cast(table):
    cleric = table.character("Odo", "cleric", xp=6_000)
    for level, number, spell in [(1, 1, "Light"), (1, 2, "Cure Light Wounds"), (2, 1, "Bless")]:
        table.do(prepare, cleric, level, number, spell)
    table.do(cast_spell, cleric, 1, 1)
    (odo,) = table.ask(contenders, [cleric], prepared=prepared_effects)
    assert [spell[0].name for spell in odo.spells] == ["Bless", "Cure Light Wounds"]
    assert odo.cleric_level == 4
