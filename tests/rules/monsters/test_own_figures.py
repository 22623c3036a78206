from dataclasses import replace

import pytest

from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.monsters.stat_block import StatBlock, checked_block, from_json, to_json
from companion.rules.party.hit_dice import read_hit_dice

GHOUL = StatBlock(
    "Ghoul", read_hit_dice("2"), own_saves=(8, 9, 10, 13, 12), thac0=4, xp=25, special_abilities=1
)


def test_a_monsters_own_figures_stand_in_place_of_the_tables():
    kept = from_json(to_json(checked_block(GHOUL)))
    assert kept == GHOUL
    assert [save.value for save in kept.saves(Rulebook()).values()] == [8, 9, 10, 13, 12]
    assert fighter_from_block(kept, Rulebook()).attack.needed(-3) == 7


@pytest.mark.parametrize("wrong", [{"own_saves": (8, 9)}, {"thac0": 99}, {"xp": -5}])
def test_impossible_figures_are_refused(wrong):
    with pytest.raises(Refusal):
        checked_block(replace(GHOUL, **wrong))
