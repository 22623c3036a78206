from companion.campaign.monsters.foes import FoeReader
from companion.campaign.screen.fight import foes_turn, mustering, rounds
from companion.campaign.screen.fight.powers import powers
from companion.rules.tables.npcs import npc_named
from tests.fighting import hero, state


def join(table, name):
    block = npc_named(name, table.campaign.rules)
    return table.do(mustering.add_foes, block, 1, block.name, mustering.Kit())[0]


def test_a_hero_fights_with_his_own_sword_plate_and_shield(table):
    kit = state(table, join(table, "Hero")).kit
    assert (str(kit.arm), kit.armour, kit.shield) == ("Sword", "plate", True)


def test_a_medium_casts_her_one_spell_when_the_foes_act(table):
    (_, ysolde), medium = hero(table), join(table, "Medium")
    assert [one.label for one in table.ask(powers, medium)] == ["Cast Sleep"]
    table.do(rounds.next_round)
    table.do(foes_turn.foes_act)
    table.do(foes_turn.answer, accepted=True, targets=[ysolde])
    assert (state(table, ysolde).conditions, table.ask(powers, medium)) == (["asleep"], [])


def test_people_with_levels_can_be_listed_among_the_foes_overcome(table):
    foes = table.ask(FoeReader).read("2 heroes and a level 5 magic-user")
    assert [(one.name, one.number) for one in foes] == [("Hero", 2), ("Thaumaturgist", 1)]
