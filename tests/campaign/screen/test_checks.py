from fractions import Fraction

import pytest

from companion.campaign.combat import items_carried
from companion.campaign.core.reader import Audience
from companion.campaign.party.drain import drain
from companion.campaign.screen import command
from companion.campaign.screen.checks import Circumstances, checks_for
from companion.campaign.screen.command import Commander
from companion.campaign.screen.rolls import latest_rolls, make_check
from companion.campaign.treasury.items import add_item
from companion.refusal import Refusal, RuleBroken
from companion.rules.combat.settings import AT_ZERO
from companion.rules.party.prowess import SAVE_NAMES
from companion.rules.party.whereabouts import Status
from companion.rules.screen.command import Rank
from companion.rules.treasury.upkeep import Living

PLAIN = Circumstances()


def offered(table, who):
    return {check.label: check for check in table.ask(checks_for, who, PLAIN)}


def thief(table, *gear, xp=9_600, **more):
    who = table.character("Wren", "thief", xp, **more)
    for name in gear:
        table.do(add_item, name, who)
    return who


def test_a_5th_level_thief_deals_3d6_from_behind(table):
    who = thief(table, "Dagger")
    behind = offered(table, who)["Dagger, from behind"]
    assert (table.sheet(who).level, behind.damage, behind.target.needed) == (5, "3d6", 8 - 4)
    table.do(drain, who, 1)
    assert offered(table, who)["Dagger, from behind"].damage == "2d6"


def test_armour_and_squalor_cost_a_thief(table):
    def locks(*gear, **more):
        return offered(table, thief(table, *gear, **more))["Open locks"].target.needed

    assert [locks("Leather armor"), locks("Chain mail"), locks("Plate mail")] == [40, 20, 0]
    assert locks(living=Living.SQUALID) == 35


def test_squalor_reaches_attacks_saves_abilities_and_turning(table):
    clean, squalid = (
        offered(table, table.character("Odo", "cleric", living=living))
        for living in (Living.STANDARD, Living.SQUALID)
    )
    for label in ("Plain weapon", "Poison", "Strength"):
        assert clean[label].target.chance - squalid[label].target.chance == Fraction(1, 20)
    assert (clean["Skeleton"].target.needed, squalid["Skeleton"].target.needed) == (7, 8)


@pytest.mark.parametrize("key", ["climb_walls", "Dagger, from behind"])
def test_a_shield_rules_things_out_unless_allowed(table, key):
    who = thief(table, "Dagger", "Shield")
    with pytest.raises(RuleBroken, match="A shield rules out"):
        table.do(make_check, who, key, PLAIN, 15)
    assert table.do(make_check, who, key, PLAIN, 15, allow=True)


def test_maps_are_read_from_level_3(table):
    with pytest.raises(RuleBroken, match="from level 3"):
        table.do(make_check, thief(table, xp=1_200), "map", PLAIN)
    robber = thief(table, xp=2_400)
    assert [table.do(make_check, robber, "map", PLAIN, n) for n in (80, 81, 0)] == [
        True,
        False,
        False,
    ]


def test_a_miscast_scroll_is_used_up_and_a_master_never_miscasts(table):
    who = thief(table, "Scroll of sleep")
    assert not table.do(make_check, who, offered(table, who)["Scroll of sleep"].key, PLAIN, 2)
    assert table.ask(items_carried, who) == {}
    assert offered(table, thief(table, xp=500_000))["Cast from a scroll"].target.chance == 1


def test_a_skill_is_a_second_chance_but_for_locks_and_traps(table):
    checks = offered(table, thief(table))
    assert "second chance" in checks["Move silently"].note
    assert checks["Open locks"].note == checks["Remove traps"].note == ""


def test_a_high_fall_kills_or_does_nothing(table):
    who = table.character()
    table.do(make_check, who, "fall", PLAIN, 14)
    assert table.sheet(who).status is Status.IN_TOWN
    table.do(make_check, who, "fall", PLAIN, 13)
    assert table.sheet(who).status is Status.DEAD


def test_the_save_at_0_hit_points_is_a_setting(table):
    who = table.character()
    assert "At 0 hit points" not in offered(table, who)
    table.rule(AT_ZERO, "save")
    table.do(make_check, who, "life", PLAIN, 12)
    assert table.chronicle()[-1] == "Ysolde lives, with a serious injury"


def test_saves_can_be_renamed(table):
    rows = SAVE_NAMES.standard()
    table.rule(SAVE_NAMES, [{**rows[0], "label": "Doom"}, *rows[1:]])
    assert offered(table, table.character())["Doom"].target.needed == 12


def test_turning_follows_the_level_in_play(table):
    who = table.character("Odo", "cleric", 6_000)
    checks = offered(table, who)
    assert [str(checks[u].target) for u in ("Skeleton", "Ghoul", "Wight", "Vampire")] == [
        *("Destroyed", "Turned", "7+ on 2d6", "No effect")
    ]
    table.do(drain, who, 2)
    assert offered(table, who)["Wight"].target.needed == 11


@pytest.mark.parametrize(
    ("shown", "word"), [(5, "negative"), (6, "uncertain"), (8, "uncertain"), (9, "positive")]
)
def test_reactions(table, shown, word):
    table.do(make_check, None, "reaction", PLAIN, shown)
    assert f"→ {word}" in table.chronicle()[-1]


@pytest.mark.parametrize(
    ("race", "sixths"),
    [("human", [1, 2, 2, 0]), ("halfling", [2, 1, 2, 0]), ("elf", [2, 2, 4, 2])],
)
def test_chances_in_six_by_race(table, race, sixths):
    checks = offered(table, table.character(race_key=race))
    labels = ("Hear noise", "Force a door", "Search", "Notice in passing")
    assert [checks[label].target.chance * 6 for label in labels] == sixths


def test_players_never_learn_how_a_search_went(table):
    table.do(make_check, table.character(), "in six search", PLAIN)
    assert len(table.ask(latest_rolls)) == 1
    assert table.ask(latest_rolls, audience=Audience.PLAYERS) == []


def on_the_field(table, rank, x, *, in_melee=False, shaken=False):
    post = table.do(command.add_post, rank)
    table.do(command.move_post, post, x, 0)
    table.do(command.change_post, post, rank.label, in_melee=in_melee, shaken=shaken)
    return post


def unaware(table, *posts):
    found = {one.id: one.unaware for one in table.ask(command.stations)}
    return [found[post] for post in posts]


def test_those_in_melee_roll_each_round_until_they_notice(table):
    table.do(command.lead, Commander(table.character(cha=12)))
    idle, far = on_the_field(table, Rank.TROOPS, 12), on_the_field(table, Rank.TROOPS, 13)
    busy = on_the_field(table, Rank.TROOPS, 3, in_melee=True)
    many = on_the_field(table, Rank.LARGE_GROUP, 4, in_melee=True)
    table.do(command.give_order)
    assert unaware(table, idle, far, busy, many) == [0, 5, 5, 5]
    table.do(command.roll_to_notice, {busy: [5], many: [1, 4, 5, 6, 2]})
    assert unaware(table, far, busy, many) == [5, 5, 2]
    with pytest.raises(Refusal, match="rolls 2 dice, not 3"):
        table.do(command.roll_to_notice, {many: [1, 1, 1]})
    table.do(command.move_post, far, 5, 5)
    table.do(command.roll_to_notice, {busy: [4], many: [1, 1]})
    assert unaware(table, far, busy, many) == [0, 0, 0]


def test_a_shaken_lieutenant_relays_nothing(table):
    table.do(command.lead, Commander(charisma=10))
    on_the_field(table, Rank.LIEUTENANT, 10, shaken=True)
    troops = on_the_field(table, Rank.TROOPS, 15)
    table.do(command.give_order)
    assert unaware(table, troops) == [5]
