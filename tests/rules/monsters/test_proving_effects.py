from dataclasses import replace
from random import Random

import pytest

from companion.rules.combat.effects import Creature, Does, Effect, OnSave, Trigger, Whom
from companion.rules.combat.fighters import kinds_of_person
from companion.rules.monsters.left_out import not_modelled
from companion.rules.monsters.proving import ALL_TACTICS, Tactics, matchup, monsters, prove
from companion.rules.monsters.standard import standard_blocks
from companion.rules.monsters.story import story, warning
from companion.rules.research.spell_effects import spell_effects
from tests.rules.monsters.test_proving import RULEBOOK, some, tally

BESTIARY = {block.name: block for block in standard_blocks(RULEBOOK)}


def named(number, name):
    return monsters(BESTIARY[name], number, RULEBOOK)


def men(number, hit_dice="1", *, elf=False):
    who = some(number, hit_dice, 4)
    kinds = kinds_of_person(who.fighter.hit_dice, elf=elf)
    return replace(who, fighter=replace(who.fighter, kinds=kinds))


def casting(*spells, level=5):
    prepared = tuple(spell_effects(name, level, RULEBOOK) for name in spells)
    return replace(men(1, "3"), spells=prepared)


@pytest.mark.parametrize(
    ("number", "foes", "name", "wins"),
    [(6, 3, "Ghoul", 0.772), (6, 1, "Troll", 0.649), (20, 1, "Red dragon", 0.517)],
)
def test_men_win_as_often_as_the_rules_say(number, foes, name, wins):
    """The Examples are good to half a point. The dragon's true figure is 51.3%."""
    result = tally([some(number, "1", 4)], [named(foes, name)], 200_000)
    assert result.wins[0] == pytest.approx(wins, abs=0.005)


def test_a_touch_is_no_threat_from_what_makes_no_attack():
    result = tally([men(4)], [named(1, "Yellow mold")], 50)
    assert (result.draws, result.rounds) == (1, 0)


def test_no_number_of_men_beats_a_wight():
    assert tally([men(40)], [named(1, "Wight")], 50).wins == (0, 1)


BATTLES = {
    "sleep": ([casting("Sleep", "Sleep"), men(2)], [named(2, "Ogre"), named(6, "Goblin")]),
    "turning": (
        [replace(men(1, "3"), cleric_level=3), replace(men(3), holds=0.7)],
        [named(1, "Wight"), named(4, "Ghoul"), named(4, "Skeleton")],
    ),
}


@pytest.mark.parametrize(
    ("name", "switch", "state"),
    [("sleep", "spells", "asleep"), ("turning", "turning", "turned"), ("sleep", "morale", "fled")],
)
def test_each_switch_brings_its_own_end(name, switch, state):
    def ends(tactics):
        falls = prove(matchup(*BATTLES[name], RULEBOOK, tactics), fights=200).falls[1]
        return {cause.leaves for troop in falls for cause in troop}

    assert ends(Tactics()) == {"dead"}
    assert ends(Tactics(**{switch: True})) == {"dead", state}


def test_a_ghoul_paralyses_men_but_no_elf():
    party, ghouls = [men(1), men(1, elf=True)], [named(3, "Ghoul")]
    assert Creature.ELVES in party[1].fighter.kinds
    man, elf = tally(party, ghouls, 500).falls[0]
    assert {cause.leaves for cause in man} == {"dead", "paralysed"}
    assert {cause.leaves for cause in elf} == {"dead"}


def test_the_story_names_what_kills():
    party, dragon = [men(1), men(1)], [named(1, "Red dragon")]
    assert "killed by Breath weapon (Red dragon)" in story(tally(party, dragon), party, dragon)


def test_only_a_spell_that_could_matter_is_warned_of():
    left_out = not_modelled([casting("Sleep", "Read Magic", "Bless")], RULEBOOK, ALL_TACTICS)
    assert warning(left_out) == "This leaves out “Bless”, which could decide the fight."
    assert ("spells that are not for fighting", False) in left_out


def test_two_who_mend_faster_than_they_wound_are_drawn():
    assert tally([named(1, "Troll")], [named(1, "Troll")], 200).draws > 0.8


@pytest.mark.parametrize("does", [Does.DAMAGE, Does.HEALING, Does.CONDITION, Does.DRAIN])
def test_any_home_made_effect_is_either_played_or_listed(does):
    rng = Random(1)
    for when in [one for one in Trigger if one is not Trigger.ALWAYS]:
        for whom in Whom:
            effect = Effect(
                name="Odd",
                when=when,
                whom=whom,
                does=does,
                what="held",
                amount=1,
                dice=rng.choice(["3", "4d6", "hit points"]),
                save=rng.choice([None, "spells"]),
                on_save=rng.choice(list(OnSave)),
                chance=rng.choice(["", "50%"]),
                uses=rng.choice([0, 2]),
                number=rng.choice(["", "1d4", "2d4 hit dice up to 3"]),
            )
            plain = some(rng.choice([1, 3]), "2", 9, "1")
            odd = replace(plain, fighter=replace(plain.fighter, effects=(effect,)))
            sides = [men(2), men(1, "2")], [odd, some(1, "1")][: rng.choice([1, 2])]
            played = matchup(*sides, RULEBOOK).has_powers
            assert played != ("“Odd”" in dict(not_modelled([odd], RULEBOOK)))
            result = tally(*sides, 40)
            assert all(sum(troop.values()) < 1.001 for side in result.falls for troop in side)
