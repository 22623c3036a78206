"""The simulator against the Fight page's own actions. `benchmarks/agreement.py` runs longer."""

from dataclasses import replace
from math import sqrt

import pytest

from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.research.preparing import prepare
from companion.rules.combat.settings import TURNING_COUNTS
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters import proving
from companion.rules.monsters.proving import Tactics
from companion.rules.monsters.standard import standard_blocks
from companion.rules.tables.npcs import npc_named
from tests.fight_by_fight import TOLERANCE, compare, fair_fight, kinds_of_fight, parties

RULES = Rulebook()
FIRST_OF_ITS_KIND, THE_REST = kinds_of_fight(standard_blocks(RULES), RULES)


@pytest.fixture(scope="module")
def arena(new_table):
    with new_table() as table:
        yield table, parties(table)


def too_far(figures):
    return [figure for figure in figures if figure.errors_apart > TOLERANCE]


@pytest.mark.parametrize("block", FIRST_OF_ITS_KIND, ids=lambda block: block.name)
def test_each_kind_of_trait_acts_alike(arena, block):
    table, by_level = arena
    assert too_far(compare(table, *fair_fight(table, block, by_level), 100)) == []


def test_every_other_standard_monster_fights_alike(arena):
    """Each has few fights, so their errors are also added up, where a common fault would show."""
    (table, by_level), leaning = arena, {"wins": 0, "rounds": 0}
    for seed, block in enumerate(THE_REST):
        figures = compare(table, *fair_fight(table, block, by_level), 15, seed=seed)
        assert too_far(figures) == [], block.name
        for figure in (one for one in figures if one.name in leaning):
            leaning[figure.name] += (figure.played - figure.simulated) / figure.error
    assert max(map(abs, leaning.values())) / sqrt(len(THE_REST)) < TOLERANCE


def test_a_simulator_that_forgot_a_trait_would_be_caught(arena, monkeypatch):
    table, by_level = arena
    sides = fair_fight(table, table.ask(find_monster, "Troll").block, by_level)
    monkeypatch.setattr(proving, "acting", lambda effects: ())
    assert too_far(compare(table, *sides, 150))


def caster(table, class_key, xp, *spells):
    who = table.character(f"{class_key} with {spells}", class_key, xp=xp)
    table.do(roll_hit_points, who, 4 * table.sheet(who).hit_dice.pool[0])
    for level, name in spells:
        table.do(prepare, who, level, 1, name, allow=True)
    return who


def foes(table, **numbers):
    return [(table.ask(find_monster, name).block, number) for name, number in numbers.items()]


def test_mixed_foes_parry_and_riposte_alike(arena):
    table, by_level = arena
    against = [(npc_named("Veteran", RULES), 3), *foes(table, Centaur=1)]
    assert too_far(compare(table, by_level[3], against, 300)) == []


def test_spells_act_alike(arena):
    table, by_level = arena
    mage = caster(table, "magic-user", 20_000, (1, "Sleep"), (3, "Fire Ball"))
    priest = caster(table, "cleric", 6_000, (1, "Cure Light Wounds"), (2, "Hold Person"))
    against = foes(table, Ogre=2, Gnoll=3, Goblin=4)
    party = [mage, priest, by_level[3][0]]
    assert too_far(compare(table, party, against, 150, Tactics(spells=True))) == []


def test_a_classed_foe_casts_alike(arena):
    table, by_level = arena
    mage = npc_named("level 3 magic-user", RULES)
    against = [(replace(mage, spells=("Web", "Sleep")), 1), (npc_named("Hero", RULES), 1)]
    assert too_far(compare(table, by_level[6], against, 150, Tactics(spells=True))) == []


@pytest.mark.parametrize("counts", TURNING_COUNTS.options)
def test_turning_acts_alike(table, counts):
    table.rule(TURNING_COUNTS, counts)
    party = [caster(table, "cleric", 3_000), caster(table, "fighter", 8_000)]
    against = foes(table, Ghoul=3, Skeleton=5)
    assert too_far(compare(table, party, against, 150, Tactics(turning=True))) == []


def test_a_bands_morale_acts_alike(arena):
    table, by_level = arena
    against = foes(table, Orc=6)
    assert too_far(compare(table, by_level[1], against, 150, Tactics(morale=True))) == []
