from companion.campaign.monsters.proving import contenders, usual_party
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.party.whereabouts import die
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
