from dataclasses import replace

import pytest

from companion.campaign.combat import items_carried
from companion.campaign.core.reader import Audience
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.research.preparing import prepare, slots
from companion.campaign.screen.fight import (
    ending,
    foes_turn,
    moments,
    morale,
    mustering,
    rounds,
    rulings,
    wounds,
)
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.overview import attack_odds, circumstances, overview
from companion.campaign.screen.fight.powers import powers
from companion.campaign.screen.fight.using import Aim, use_power
from companion.refusal import RuleBroken
from companion.rules.combat.blows import Manner
from companion.rules.combat.settings import ATTACK_TABLE, INITIATIVE, PARRIES, TURNING_COUNTS
from companion.rules.monsters.standard import standard_blocks
from companion.store.screen.fight import CombatantFate
from tests.fighting import ORC, foe, hero, hit, kit, offered, state


def monster(table, name, hit_points=20):
    return foe(table, table.ask(find_monster, name).block, hit_points=hit_points)


def use(table, who, label, *targets, typed=None, amount=None):
    key = next(one.key for one in table.ask(powers, who) if one.label.startswith(label))
    table.do(use_power, who, key, Aim(targets, typed, amount))


def caster(table, spell, level=1, xp=0, class_key="magic-user"):
    who = table.character("Mira", class_key, xp=xp)
    table.do(prepare, who, level, 1, spell, allow=True)
    return who, table.do(mustering.add_party, [who])[0]


def told(table, audience=Audience.REFEREE):
    return "\n".join(line.words for line in table.ask(overview, audience=audience).told)


def test_a_ghoul_paralyses_and_the_helpless_are_spared_then_hit_without_a_roll(table):
    table.rule(PARRIES, False)
    (_, ysolde), (_, tam) = hero(table, xp=8_000), hero(table, name="Tam")
    ghoul = monster(table, "Ghoul")
    hit(table, ghoul, ysolde)
    assert "Ysolde must save against wands" in offered(table)
    table.do(moments.accept, 1)
    assert (state(table, ysolde).conditions, state(table, ysolde).turn) == (["paralysed"], None)
    table.do(rounds.next_round)
    with pytest.raises(RuleBroken, match="while others"):
        hit(table, ghoul, ysolde)
    table.do(wounds.set_fate, tam, CombatantFate.FLED)
    assert table.ask(attack_odds, ghoul, ysolde, Stroke()).chance == 1
    assert table.ask(overview).beaten == "The party is beaten"


def test_a_condition_ends_on_time(table):
    orc = foe(table)
    table.do(rulings.give_condition, orc, "Held", "2 rounds")
    turns = []
    for _ in range(2):
        table.do(rounds.next_round)
        turns.append(state(table, orc).turn is not None)
    assert turns == [False, True]


@pytest.mark.parametrize(("burnt", "expected"), [(False, [0, 0, 3, 6]), (True, [0, 0, 0, 0])])
def test_a_troll_rises_unless_burned(table, burnt, expected):
    troll = monster(table, "Troll")
    table.do(rounds.next_round)
    table.do(wounds.harm, troll, 30)
    if burnt:
        table.do(wounds.harm, troll, 1, "fire")
    seen = []
    for _ in range(4):
        table.do(rounds.next_round)
        seen.append(state(table, troll).hit_points[0])
    assert (seen, state(table, troll).able) == (expected, not burnt)


@pytest.mark.parametrize(
    ("weapon", "name", "lost"),
    [("Sword", "Wight", 0), ("Silver dagger", "Wight", 4), ("Sword +1", "Mummy", 2)],
)
def test_silver_and_magic(table, weapon, name, lost):
    (_, ysolde), undead = hero(table, weapon), monster(table, name)
    hit(table, ysolde, undead, damage=4)
    assert state(table, undead).hit_points[0] == 20 - lost


def test_a_breath_does_full_hit_points_or_half_three_times(table):
    (_, ysolde), dragon = hero(table, xp=240_000), monster(table, "Red dragon", 15)
    most = state(table, ysolde).hit_points[0]
    for shown in (1, 20, 20):
        table.do(rounds.next_round)
        use(table, dragon, "Breath", ysolde)
        table.do(moments.accept, shown)
    assert (most - state(table, ysolde).hit_points[0], table.ask(powers, dragon)) == (29, [])


def test_sleep_is_crossed_off_at_the_end_and_its_sleepers_are_taken(table):
    who, mira = caster(table, "Sleep")
    foes = [monster(table, name) for name in ("Gnoll", "Skeleton", "Orc", "Goblin")]
    use(table, mira, "Cast Sleep", *foes, amount=2)
    assert [state(table, one).able for one in foes[1:]] == [True, False, False]
    assert table.ask(powers, mira) == []
    table.do(ending.end_fight)
    assert table.ask(slots, who)[0].cast
    assert "taken alive" in "".join(table.chronicle())


def test_a_fire_ball_spares_a_fire_giant(table):
    _, mira = caster(table, "Fire Ball", 3, 35_000)
    giant, orc = monster(table, "Fire giant"), monster(table, "Orc", 30)
    use(table, mira, "Cast Fire", giant, orc, amount=21)
    assert state(table, giant).hit_points[0] == 20
    assert state(table, orc).hit_points[0] in (9, 20)


def test_bless_adds_to_hit(table):
    (_, odo), orc = caster(table, "Bless", 2, 6_000, "cleric"), foe(table)
    before = table.ask(attack_odds, odo, orc, Stroke()).blow.to_hit.needed
    use(table, odo, "Cast Bless", odo)
    assert table.ask(attack_odds, odo, orc, Stroke()).blow.to_hit.needed == before - 1


def test_one_roll_turns_each_kind_that_it_reaches(table):
    _, odo = caster(table, "Light", 1, 1_500, "cleric")
    foes = [monster(table, name) for name in ("Skeleton", "Zombie", "Ghoul", "Orc")]
    use(table, odo, "Turn", *foes, typed=8, amount=12)
    assert [state(table, one).conditions for one in foes] == [["turned"], ["turned"], [], []]


def test_a_potion_heals_and_a_vial_burns_the_undead(table):
    (who, ysolde) = hero(table, "Potion of healing", "Holy water (vial)", xp=8_000)
    wight = monster(table, "Wight")
    table.do(wounds.harm, ysolde, 10)
    use(table, ysolde, "Use Potion", ysolde, amount=4)
    table.do(rounds.next_round)
    use(table, ysolde, "Throw", wight, typed=20, amount=5)
    assert (state(table, ysolde).hit_points[0], state(table, wight).hit_points[0]) == (18, 15)
    assert table.ask(powers, ysolde) == []
    table.do(ending.end_fight)
    assert (table.ask(items_carried, who), table.faults()) == ({}, [])


def test_abandoning_leaves_every_sheet_as_it_was(table):
    table.rule(PARRIES, False)
    (who, ysolde), (mage, mira) = hero(table, "Potion of healing", xp=8_000), caster(table, "Sleep")
    before = table.sheet(who), table.ask(slots, mage)
    wight = monster(table, "Wight")
    hit(table, wight, ysolde)
    use(table, ysolde, "Use Potion", ysolde)
    use(table, mira, "Cast Sleep", wight)
    table.do(ending.abandon_fight)
    assert (table.sheet(who), table.ask(slots, mage)) == before


def test_the_drained_rise_if_the_referee_agrees(table):
    table.rule(PARRIES, False)
    (_, ysolde), wight = hero(table), monster(table, "Wight")
    hit(table, wight, ysolde)
    assert "Your ruling: Makes more of its kind" in told(table)
    assert "ruling" not in told(table, Audience.PLAYERS)
    table.do(rulings.rise, ysolde)
    assert [c.name for c in table.ask(overview).order if c.able] == ["Wight", "Risen Ysolde"]


def test_whoever_defends_keeps_a_parry_until_their_next_turn(table):
    (_, ysolde), orc = hero(table, "Mace"), foe(table)
    table.do(rounds.next_round, 6, 1)
    table.do(rounds.defend, ysolde)
    for _ in range(2):
        hit(table, orc, ysolde)
        assert "may parry for free" in offered(table)
        table.do(moments.accept, 20)
        table.do(rounds.next_round, 1, 6)
    hit(table, orc, ysolde)
    assert "in place of attacking" in offered(table)


def test_a_thrown_spear_leaves_the_hand(table):
    (_, ysolde), orc = hero(table, "Spear"), foe(table)
    hit(table, ysolde, orc, damage=5, manner=Manner.THROWN)
    assert (state(table, orc).hit_points[0], state(table, ysolde).kit.arm.weapon.key) == (1, "")
    with pytest.raises(RuleBroken, match="has thrown that"):
        table.do(mustering.equip, ysolde, kit("spear"))


def test_by_segments_a_band_shares_a_roll_and_a_crossbow_needs_no_more_time(table):
    table.rule(INITIATIVE, "capped")
    _, ysolde = hero(table, "Crossbow")
    orcs = [foe(table, hit_points=20) for _ in range(6)]
    for _ in range(2):
        table.do(rounds.next_round)
        hit(table, ysolde, orcs[0])
    assert len({tuple(state(table, orc).segments) for orc in orcs}) == 1


def test_a_weapon_not_of_ones_class_is_untrained(table):
    table.rule(ATTACK_TABLE, "d20")
    (_, mira), orc = caster(table, "Sleep"), foe(table)
    needed = []
    for weapon in ("dagger", "sword"):
        table.do(mustering.equip, mira, kit(weapon))
        needed.append(table.ask(attack_odds, mira, orc, Stroke()).blow.to_hit.needed)
    assert needed == [12, 14]


def test_morale_comes_up_at_the_first_death_and_at_half(table):
    orcs, due = [foe(table, replace(ORC, morale=9)) for _ in range(6)], []
    for orc in orcs[:4]:
        table.do(wounds.harm, orc, 9)
        checks = table.ask(overview).morale_due
        due.append([(check.due, check.needs) for check in checks])
        if checks:
            table.do(morale.roll_morale_checks, {checks[0].id: 2})
    needs = "9 or less on 2d6"
    assert due == [[("at the first death", needs)], [], [("with half down", needs)], []]


def blow_by(table, one, other):
    return table.ask(attack_odds, one, other, Stroke()).blow


def test_a_trait_that_hangs_on_a_circumstance_acts_once_the_referee_says_so(table):
    (_, ysolde), goblin = hero(table), monster(table, "Goblin")
    water = monster(table, "Water elemental")
    assert "−1 to hit while in sunlight" in told(table)
    assert table.ask(circumstances, [goblin]) == ["in sunlight"]
    before = blow_by(table, goblin, ysolde).to_hit.needed, blow_by(table, water, ysolde).damage
    table.do(rulings.give_condition, goblin, "in sunlight")
    table.do(rulings.give_condition, water, "in water")
    after = blow_by(table, goblin, ysolde).to_hit.needed, blow_by(table, water, ysolde).damage
    assert (before, after) == ((10, "1d6"), (11, "2d6"))


@pytest.mark.parametrize(
    ("name", "percent"), [("Ogre", 50), ("Hill giant", 50), ("Giant hog", 100)]
)
def test_a_dwarf_takes_half_from_ogres_and_giants(table, name, percent):
    assert blow_by(table, monster(table, name), monster(table, "Dwarf")).percent == percent


@pytest.mark.parametrize(("lost", "bites"), [(5, 8), (6, 7), (20, 5), (47, 1)])
def test_a_hydra_loses_a_bite_with_each_head(table, lost, bites):
    (_, ysolde), hydra = hero(table, "Mace", "Plate mail"), monster(table, "Hydra", 48)
    table.do(wounds.harm, hydra, lost)
    made = 0
    while state(table, hydra).turn is not None:
        hit(table, hydra, ysolde, shown=1)
        made += 1
    assert made == bites


def test_one_roll_gives_a_dragon_its_age(table):
    dragon = table.ask(find_monster, "Red dragon").block
    dragons = table.do(mustering.add_foes, dragon, 30, "Dragon", mustering.Kit())
    rolled = {one.hit_points[1] for one in table.ask(overview).order if one.id in dragons}
    assert rolled == {10, 20, 30, 40, 50, 60}


def test_a_mold_never_attacks_but_burns_whoever_touches_it(table):
    table.rule(PARRIES, False)
    (_, ysolde), mold = hero(table, xp=8_000), monster(table, "Yellow mold")
    most = state(table, ysolde).hit_points[0]
    table.do(foes_turn.foes_act)
    assert "Ysolde" not in told(table)
    table.do(rounds.next_round)
    hit(table, mold, ysolde, damage=None)
    assert f"Ysolde takes {most - state(table, ysolde).hit_points[0]} damage" in told(table)


@pytest.mark.parametrize(("foes_roll", "acts"), [(3, True), (2, False)])
def test_on_a_tie_whoever_is_put_to_sleep_still_acts(table, foes_roll, acts):
    (_, mira), orc = caster(table, "Sleep"), foe(table)
    table.do(rounds.next_round, 3, foes_roll)
    use(table, mira, "Cast Sleep", orc)
    assert (state(table, orc).turn is not None) == acts


def test_foes_use_a_missile_that_does_more_than_their_blows(table):
    for name in ("Ysolde", "Tam"):
        hero(table, name=name, xp=240_000)
    table.rule(PARRIES, False)
    monster(table, "Manticore"), monster(table, "Hill giant")
    table.do(foes_turn.foes_act)
    lines = told(table).splitlines()
    assert [line for line in lines if " uses " in line] == ["Manticore uses Hurls missiles"]
    assert sum(line.startswith("Manticore") and line.endswith("Tam") for line in lines) == 3


@pytest.mark.parametrize(("amount", "turned"), [(5, 2), (2, 1)])
def test_turning_can_count_hit_dice(table, amount, turned):
    table.rule(TURNING_COUNTS, "dice")
    _, odo = caster(table, "Light", 1, 6_000, "cleric")
    foes = [monster(table, name) for name in ("Wight", "Ghoul", "Ghoul")][: turned * 2 - 1]
    use(table, odo, "Turn", *foes, typed=12, amount=amount)
    assert sum(not state(table, one).able for one in foes) == turned


def test_every_standard_monster_takes_its_turns_unattended(table):
    party = [hero(table, "Sword", "Shield", name=n, xp=240_000)[1] for n in ("Ysolde", "Tam")]
    for block in (b for b in standard_blocks(table.campaign.rules) if b.traits):

        def trial(tx, block=block):
            (one,) = mustering.add_foes(tx, block, 1, "It", mustering.Kit())
            rounds.next_round(tx, 1, 6)
            foes_turn.foes_act(tx)
            while moments.pending_choice(tx):
                foes_turn.answer(tx, accepted=True, targets=party)
            return next(c.turn for c in overview(tx).order if c.id == one)

        assert table.campaign.preview(trial).value is None, block.name
