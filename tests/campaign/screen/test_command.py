from companion.campaign.screen import command
from companion.campaign.screen.command import Commander
from companion.rules.screen.command import Rank
from tests.campaign.screen.test_checks import on_the_field, unaware


def test_a_lieutenant_relays_only_an_order_that_he_has_noticed(table):
    table.do(command.lead, Commander(charisma=10))
    lieutenant = on_the_field(table, Rank.LIEUTENANT, 10, in_melee=True)
    sergeant, idle = on_the_field(table, Rank.SERGEANT, 18), on_the_field(table, Rank.TROOPS, 25)
    busy = on_the_field(table, Rank.TROOPS, 15, in_melee=True)
    posts = lieutenant, sergeant, idle, busy
    table.do(command.give_order)
    assert unaware(table, *posts) == [5, 5, 5, 5]
    table.do(command.roll_to_notice, {lieutenant: [6], busy: [1]})
    assert unaware(table, *posts) == [5, 5, 5, 5]
    table.do(command.roll_to_notice, {lieutenant: [1]})
    assert unaware(table, *posts) == [0, 0, 0, 5]
    table.do(command.roll_to_notice, {busy: [1]})
    assert unaware(table, busy) == [0]


def test_troops_take_the_order_from_any_officer_who_has_it(table):
    table.do(command.lead, Commander(charisma=10))
    on_the_field(table, Rank.LIEUTENANT, 10, in_melee=True)
    on_the_field(table, Rank.LIEUTENANT, 9)
    troops = on_the_field(table, Rank.TROOPS, 15)
    table.do(command.give_order)
    assert unaware(table, troops) == [0]
