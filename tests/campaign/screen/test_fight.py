from dataclasses import replace

import pytest

from companion.campaign.combat import items_carried
from companion.campaign.core.reader import Audience
from companion.campaign.party.people import Recruit
from companion.campaign.retainers.hiring import take_on
from companion.campaign.screen.checks import Circumstances, checks_for
from companion.campaign.screen.fight import (
    attacks,
    ending,
    moments,
    morale,
    mustering,
    rounds,
    wounds,
)
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.mustering import Kit
from companion.campaign.screen.fight.overview import attack_odds, overview
from companion.refusal import Refusal, RuleBroken
from companion.rules.combat.blows import Manner
from companion.rules.combat.settings import AT_ZERO, INITIATIVE, PARRIES
from companion.rules.monsters.stat_block import Attack
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import Terms
from companion.store.screen.fight import CombatantFate
from tests.fighting import ORC, foe, hero, hit, kit, offered, state


def test_the_higher_side_acts_first_and_each_acts_once(table):
    (_, ysolde), orc = hero(table, "Mace"), foe(table)
    table.do(rounds.next_round, 2, 5)
    assert table.ask(overview).next_up.id == orc
    hit(table, orc, ysolde, 6)
    assert table.ask(overview).next_up.id == ysolde
    with pytest.raises(RuleBroken, match="no action left"):
        hit(table, orc, ysolde, 6)


@pytest.mark.parametrize(("theirs", "acts"), [(3, True), (2, False)])
def test_on_a_tie_the_slain_still_strike(table, theirs, acts):
    (_, ysolde), orc = hero(table, "Mace"), foe(table)
    table.do(rounds.next_round, 3, theirs)
    hit(table, ysolde, orc, damage=6)
    assert (state(table, orc).fate, state(table, orc).turn is not None) == (
        CombatantFate.DEAD,
        acts,
    )


def test_a_shield_parries_once_for_free(table):
    (_, ysolde), first, second = hero(table, "Mace", "Shield"), foe(table), foe(table)
    table.do(rounds.next_round, 1, 6)
    hit(table, first, ysolde)
    assert "for free" in offered(table)
    with pytest.raises(Refusal, match="waiting on Ysolde"):
        hit(table, second, ysolde)
    table.do(moments.accept, 13)
    hit(table, second, ysolde)
    assert offered(table) is None
    assert (state(table, ysolde).hit_points[0], state(table, ysolde).turn) == (5, -1)


def test_a_weapons_parry_costs_the_attack_even_when_it_fails(table):
    (_, ysolde), orc = hero(table, "Mace"), foe(table)
    table.do(rounds.next_round, 1, 6)
    hit(table, orc, ysolde)
    table.do(moments.accept, 12)
    assert (state(table, ysolde).hit_points[0], state(table, ysolde).turn) == (5, None)


def test_a_sword_ripostes_once_a_round_on_5_or_less(table):
    (_, ysolde), orcs = hero(table, "Sword"), [foe(table) for _ in range(3)]
    table.do(rounds.next_round, 1, 6)
    hit(table, orcs[0], ysolde, 6)
    assert offered(table) is None
    hit(table, orcs[1], ysolde, 5)
    table.do(moments.accept, 13, 4)
    hit(table, orcs[2], ysolde, 1)
    assert (offered(table), state(table, orcs[1]).hit_points[0]) == (None, 2)
    assert state(table, ysolde).turn is not None


def test_a_spear_holds_at_bay_into_the_next_round(table):
    (_, ysolde), orc = hero(table, "Spear"), foe(table)
    table.do(rounds.next_round, 1, 6)
    table.do(attacks.hold_at_bay, ysolde, orc)
    table.do(rounds.next_round, 1, 6)
    hit(table, orc, ysolde)
    with pytest.raises(Refusal, match="must make that save"):
        table.do(moments.decline)
    table.do(moments.accept, 12)
    assert "may strike free" in offered(table)
    table.do(moments.accept, 20, 3)
    assert (state(table, orc).hit_points[0], state(table, ysolde).hit_points[0]) == (3, 7)


@pytest.mark.parametrize(("holders", "held"), [(1, False), (2, True)])
def test_a_giant_takes_two_holders(table, holders, held):
    table.rule(PARRIES, False)
    giant = foe(table, replace(ORC, size="2x"))
    for spear in [hero(table, "Spear")[1] for _ in range(holders)]:
        table.do(attacks.hold_at_bay, spear, giant)
    hit(table, giant, spear)
    assert (offered(table) is not None) == held


def test_a_crossbow_takes_a_round_to_reload_and_only_a_sword_is_drawn_at_once(table):
    (_, ysolde), orc = hero(table, "Crossbow"), foe(table)
    table.do(rounds.next_round)
    hit(table, ysolde, orc)
    table.do(rounds.next_round)
    with pytest.raises(RuleBroken, match="reload"):
        hit(table, ysolde, orc)
    table.do(mustering.equip, ysolde, kit("sword"))
    assert state(table, ysolde).turn is not None
    table.do(mustering.equip, ysolde, kit("mace"))
    assert state(table, ysolde).turn is None


def test_an_axe_destroys_a_shield_for_good(table):
    table.rule(PARRIES, False)
    who, ysolde = hero(table, "Shield", "Chain mail", armour_class=4)
    hit(table, foe(table, armed=kit("axe")), ysolde, 10, manner=Manner.AT_SHIELD)
    assert state(table, ysolde).armour_class == 5
    table.do(ending.end_fight)
    assert (table.sheet(who).armour_class, [*table.ask(items_carried, who).values()]) == (
        5,
        ["Chain mail"],
    )


def test_a_monster_makes_each_of_its_attacks(table):
    table.rule(PARRIES, False)
    _, ysolde = hero(table, xp=8_000)
    bear = foe(table, replace(ORC, attacks=(Attack("claw", "1d3", 2), Attack("bite", "2d6"))))
    with pytest.raises(Refusal, match="1d3 shows 1 to 3"):
        hit(table, bear, ysolde, damage=12)
    for damage in (3, 3, 12):
        hit(table, bear, ysolde, damage=damage)
    assert (state(table, ysolde).hit_points, state(table, bear).turn) == ((6, 24), None)


def test_a_swarm_splits_until_it_disperses(table):
    _, ysolde = hero(table)
    swarm = foe(table, replace(ORC, swarm=True), hit_points=9)
    hit(table, ysolde, swarm)
    assert [one.hit_points[0] for one in table.ask(overview).order if one.foe] == [3, 3]
    hit(table, ysolde, swarm, allow=True)
    assert (state(table, swarm).fate, table.ask(ending.slain)) == (CombatantFate.DEAD, {})


def test_a_drain_is_felt_at_once(table):
    table.rule(PARRIES, False)
    (who, ysolde), wight = hero(table, xp=8_000), foe(table, replace(ORC, drain=1))
    before = table.ask(attack_odds, ysolde, wight, Stroke()).blow.to_hit.needed
    hit(table, wight, ysolde)
    after = table.ask(attack_odds, ysolde, wight, Stroke()).blow.to_hit.needed
    assert (table.sheet(who).level, before, after) == (4, 11, 13)
    assert state(table, ysolde).remarks == ["drained by 1"]
    left = state(table, ysolde).hit_points
    table.do(ending.end_fight)
    after = table.sheet(who)
    assert (after.level, (after.hit_points, after.max_hit_points)) == (3, left)


def test_a_drain_to_level_0_kills_once(table):
    table.rule(PARRIES, False)
    table.rule(AT_ZERO, "save")
    who, ysolde = hero(table)
    hit(table, foe(table, replace(ORC, drain=1)), ysolde)
    assert (offered(table), state(table, ysolde).fate) == (None, CombatantFate.DEAD)
    table.do(ending.end_fight)
    assert (table.sheet(who).status, table.faults()) == (Status.DEAD, [])


@pytest.mark.parametrize(("shown", "status"), [(12, Status.IN_TOWN), (11, Status.DEAD)])
def test_the_save_at_0_hit_points(table, shown, status):
    table.rule(AT_ZERO, "save")
    who, ysolde = hero(table)
    table.do(wounds.harm, ysolde, 50)
    table.do(moments.accept, shown)
    table.do(ending.end_fight)
    assert (table.sheet(who).status, table.sheet(who).hit_points) == (status, 0)


def test_segments_order_the_round_and_carry_over(table):
    table.rule(INITIATIVE, "carried")
    (_, ysolde), orc = hero(table, "Dagger"), foe(table)
    table.do(rounds.next_round)
    table.do(rounds.retime, ysolde, 0, [1, 3, 4])
    table.do(rounds.retime, orc, 0, [2, 10])
    acted = []
    while up := table.ask(overview).next_up:
        acted.append((up.id, up.turn))
        table.do(rounds.pass_turn, up.id)
    assert acted == [(ysolde, 3), (orc, 5), (ysolde, 8)]
    table.do(rounds.next_round)
    assert (state(table, ysolde).turn, state(table, orc).turn) == (4, 8)


def test_a_random_target_is_never_the_hero_while_there_are_others(table):
    table.rule(PARRIES, False)
    (_, ysolde), (_, tam), orc = hero(table, xp=8_000), hero(table, name="Tam"), foe(table)
    for _ in range(7):
        hit(table, orc, None, damage=1, allow=True)
    assert (state(table, ysolde).hit_points[0], state(table, tam).fate) == (24, CombatantFate.DEAD)


@pytest.mark.parametrize(("shown", "fate"), [(7, CombatantFate.FIGHTING), (8, CombatantFate.FLED)])
def test_a_band_stands_or_runs_as_one(table, shown, fate):
    orcs = [foe(table), foe(table)]
    table.do(morale.roll_morale_checks, {orcs[0]: shown})
    assert [state(table, orc).fate for orc in orcs] == [fate, fate]


def test_a_retainer_who_breaks_leaves_the_fight(sample):
    (tam,) = sample.do(mustering.add_party, [sample.named("Tam")])
    assert 0 < next(one.holds for one in sample.ask(morale.morale_checks) if one.id == tam) < 1
    assert {
        (n.holds, n.reasons) for n in sample.ask(morale.morale_checks, audience=Audience.PLAYERS)
    } == {(None, "")}
    sample.do(morale.roll_morale_checks, {tam: 2}, -4)
    assert state(sample, tam).fate is CombatantFate.FLED


def test_players_see_no_number_of_a_foe(table):
    (_, ysolde), orc = hero(table), foe(table, armed=Kit(needs_magic=True))
    seen = table.ask(overview, audience=Audience.PLAYERS).order[1]
    assert (seen.hit_points, seen.armour_class, seen.kit) == (None, None, Kit())
    odds = table.ask(attack_odds, ysolde, orc, Stroke(), audience=Audience.PLAYERS)
    assert (odds.blow, odds.chance) == (None, None)


def test_a_beast_in_service_has_the_attacks_of_its_stat_line(table):
    cat = Recruit("Tib", hit_dice="2", stat_line="AC 6, HD 2, Att 2 claws 1d3, bite 1d8")
    tib = table.do(take_on, cat, table.character(), Terms())
    (fighting,), orc = table.do(mustering.add_party, [tib]), foe(table, hit_points=20)
    table.do(rounds.next_round, 6, 1)
    for most in (3, 3, 8):
        assert table.ask(attack_odds, fighting, orc, Stroke()).blow.damage == f"1d{most}"
        hit(table, fighting, orc, damage=most)
    assert (state(table, orc).hit_points, state(table, fighting).turn) == ((6, 20), None)
    offers = table.ask(checks_for, tib, Circumstances())
    assert {check.damage for check in offers if check.damage} == {"1d3", "1d8"}
