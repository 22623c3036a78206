from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.monsters.settling import settle_lair
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.screen.fight import attacks, ending, moments, mustering, rounds, wounds
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.mustering import Kit
from companion.campaign.screen.fight.overview import overview
from companion.refusal import Refusal
from companion.rules.combat.settings import AT_ZERO, INITIATIVE
from companion.store.screen.fight import CombatantFate
from tests.fighting import ORC, foe, hero, kit, offered, state


def test_wounds_come_off_hit_points_that_were_rolled_afresh(table):
    who, ysolde = hero(table)
    table.do(wounds.harm, ysolde, 1)
    table.do(roll_hit_points, who, 3)
    table.do(ending.end_fight)
    assert (table.sheet(who).hit_points, table.sheet(who).max_hit_points) == (3, 4)


def test_a_lair_sends_no_more_than_it_has(table):
    lair = table.do(settle_lair, ORC, "The Pit", "3")
    table.do(mustering.add_foes, ORC, 2, "Orc", Kit(), lair_id=lair)
    with pytest.raises(Refusal, match="The Pit has 1 left"):
        table.do(mustering.add_foes, ORC, 2, "Orc", Kit(), lair_id=lair)


def test_a_fight_survives_reopening_and_abandoning_writes_nothing(table):
    who, ysolde = hero(table)
    table.do(wounds.harm, ysolde, 3)
    table.reopen()
    assert state(table, ysolde).hit_points == (4, 7)
    table.do(ending.abandon_fight)
    assert (table.ask(overview), table.sheet(who).hit_points) == (None, 7)


MOVES = st.lists(
    st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(0, 9)), min_size=20, max_size=25
)


@settings(max_examples=4)
@given(st.sampled_from(list(INITIATIVE.options)), st.sampled_from(list(AT_ZERO.options)), MOVES)
def test_any_fight_can_be_ended_and_undone(new_table, initiative, at_zero, moves):
    with new_table() as table:
        table.rule(INITIATIVE, initiative)
        table.rule(AT_ZERO, at_zero)
        hero(table, "Sword", "Shield", xp=2_000), hero(table, "Spear", name="Tam")
        (
            foe(table, replace(ORC, swarm=True), hit_points=20),
            foe(table, replace(ORC, drain=1), kit("sword")),
        )
        for move, first, second in moves:
            order = table.ask(overview).order
            who, whom = order[first % len(order)].id, order[second % len(order)].id
            others = [
                (rounds.next_round,),
                (attacks.hold_at_bay, who, whom),
                (wounds.heal, who, 3),
                (wounds.set_fate, who, list(CombatantFate)[second % 5]),
            ]
            step = others[move] if move < len(others) else (attacks.attack, who, whom, Stroke())
            with suppress(Refusal):
                table.do(*step, allow=True)
            while offered(table):
                table.do(moments.accept)
        before = table.rows()
        table.do(ending.end_fight, ["Orc"])
        assert (table.faults(), table.ask(overview)) == ([], None)
        table.campaign.undo()
        assert table.rows() == before
