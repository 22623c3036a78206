from random import Random

import pytest

from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters import proving
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.monsters.stat_block import checked_block, from_json, to_json
from companion.rules.party import prowess
from companion.rules.research.spells import SPELLS
from companion.rules.tables.npcs import Calling, contender, npc, npc_named, npc_titles

ORIGINAL, BX = Rulebook(), Rulebook(presets=["bx"])


@pytest.mark.parametrize(
    ("rules", "typed", "expected"),
    [
        (ORIGINAL, "a Hero", ("Hero", "fighter", 4, "4")),
        (ORIGINAL, "swordsmen", ("Swordsman", "fighter", 3, "3")),
        (ORIGINAL, "Level 5 magic user", ("Thaumaturgist", "magic-user", 5, "3")),
        (ORIGINAL, "3rd-level thieves", ("Robber", "thief", 3, "2")),
        (ORIGINAL, "level 99 cleric", ("Patriarch", "cleric", 13, "8+2")),
        (ORIGINAL, "Evil High Priests", ("Evil High Priest", "cleric", 8, "7")),
        (BX, "Heroes", ("Hero", "fighter", 4, "4d8")),
        (BX, "Wizard", ("Wizard", "magic-user", 9, "9d4")),
        (BX, "Theurgist", ("Magician", "magic-user", 4, "4d4")),
    ],
)
def test_a_title_or_a_level_means_someone_of_the_campaigns_game(rules, typed, expected):
    block = npc_named(typed, rules)
    assert (block.name, block.class_key, block.level, str(block.dice(rules))) == expected


@pytest.mark.parametrize("name", ["", "Orc", "level 0 fighter", "level 3 orc", "level 2 elf"])
def test_other_names_mean_nobody(name):
    assert npc_named(name, ORIGINAL) is None


@pytest.mark.parametrize("rules", [ORIGINAL, BX])
def test_every_level_of_every_class_attacks_saves_and_casts_as_a_character_does(rules):
    levels = {(one.tradition, one.name): one.level for one in rules[SPELLS]}
    for calling, _ in npc_titles(rules):
        block, key = npc(calling, rules, Random(1)), calling.class_key
        assert from_json(to_json(checked_block(block))) == block
        row = prowess.attack_row(prowess.combat_rank(key, block.level, rules), rules)
        own = block.attack_row(rules)
        assert [own.needed(ac) for ac in range(2, 10)] == [row.needed(ac) for ac in range(2, 10)]
        slots = prowess.spell_slots(key, block.level, rules)
        assert len(block.spells) == sum(slots)
        if key == "magic-user":
            cast = [levels[key, name] for name in block.spells]
            assert tuple(cast.count(n + 1) for n in range(len(slots))) == slots


def test_magic_gear_is_worn_and_wielded_if_the_class_allows():
    magic = ["Sword +2", "Plate mail +1"]
    lord = npc(Calling("fighter", 9), ORIGINAL, magic=magic)
    fighter = fighter_from_block(lord, ORIGINAL)
    assert (lord.armour_class, str(fighter.arm), fighter.shield) == (1, "Sword +2", True)
    assert str(lord.attacks[0]) == "sword +2 1d6"
    seer = npc(Calling("magic-user", 2), ORIGINAL, magic=magic)
    assert (seer.armour_class, str(fighter_from_block(seer, ORIGINAL).arm)) == (9, "Dagger")


def test_a_wizards_spells_decide_a_fight_in_the_proving_ground():
    wizard = [contender(npc_named("Wizard", ORIGINAL), 1, ORIGINAL)]
    men = [contender(npc_named("Veteran", ORIGINAL), 4, ORIGINAL)]
    without, with_spells = (
        proving.prove(proving.matchup(wizard, men, ORIGINAL, tactics), fights=500).wins[0]
        for tactics in (proving.NO_TACTICS, proving.Tactics(spells=True))
    )
    assert without < 0.2 < 0.8 < with_spells
