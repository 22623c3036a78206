from dataclasses import replace

import pytest

from companion.refusal import Refusal
from companion.rules.combat import resolving
from companion.rules.combat.blows import blow
from companion.rules.combat.effect_table import in_words, item_effects
from companion.rules.combat.effects import Does, Effect, Trigger
from companion.rules.combat.fighters import veteran
from companion.rules.combat.weapons import arm_named
from companion.rules.core.rulebook import Rulebook
from companion.rules.holy_water.uses import repelling_effect
from companion.rules.monsters.standard import (
    TRAITS,
    effects_of,
    fighter_from_block,
    standard_blocks,
)
from companion.rules.research.spell_effects import spell_effects
from companion.rules.research.spells import SPELLS

RULES, BX = Rulebook(), Rulebook(presets=["bx"])
BLOCKS = {block.name: block for block in standard_blocks(RULES)}


def monster(name):
    return fighter_from_block(BLOCKS[name], RULES)


def test_every_combat_trait_acts_or_is_in_the_numbers():
    for known in (row for row in RULES[TRAITS] if row.combat):
        effects = effects_of(replace(BLOCKS["Orc"], traits=(known.trait,)), RULES)
        assert effects or known.armour or known.damage or known.attack or known.drain
        assert all(one.note for one in effects if one.does is Does.RULING)


@pytest.mark.parametrize("rules", [RULES, BX])
def test_every_spell_has_an_effect_or_a_line_to_rule_on(rules):
    for spell in rules[SPELLS]:
        for one in spell_effects(spell.name, 9, rules, spell.tradition):
            assert one.does is not Does.RULING or one.note, spell.name


def test_a_breath_has_its_numbers_under_any_name():
    breath = effects_of(replace(BLOCKS["Red dragon"], name="Old red dragon"), RULES)[0]
    assert in_words(breath) == (
        "Instead of attacking, 7+ on 2d6, 3 a day, cone 9″ × 3″, its full hit points in fire, "
        "save against breath for half"
    )
    assert resolving.damage_taken(breath, monster("Orc"), 35, saved=True) == 17
    assert not resolving.can_touch(breath, monster("Fire giant"))


def test_a_ghoul_cannot_paralyse_an_elf():
    (touch,) = resolving.effects_at(Trigger.HIT, monster("Ghoul"))
    assert [resolving.can_touch(touch, monster(n)) for n in ("Elf", "Dwarf")] == [False, True]


@pytest.mark.parametrize(
    ("weapon", "harmed"),
    [("Sword", []), ("Silver dagger", ["Wight"]), ("Sword +1", ["Wight", "Mummy"])],
)
def test_a_weapon_of_the_wrong_kind_does_no_harm(weapon, harmed):
    man = replace(veteran(RULES), arm=arm_named(weapon, RULES))
    foes = ("Wight", "Mummy", "Green slime")
    assert [name for name in foes if blow(man, monster(name), RULES).to_hit.chance] == harmed


@pytest.mark.parametrize(
    ("rules", "rolled", "sleepers"),
    [(RULES, 3, ["Goblin", "Orc", "Gnoll"]), (RULES, 1, ["Goblin"]), (BX, 3, ["Goblin", "Orc"])],
)
def test_sleep_takes_the_weakest_first_and_spares_the_undead(rules, rolled, sleepers):
    (sleep,) = spell_effects("Sleep", 1, rules)
    within = {n: monster(n) for n in ("Troll", "Ogre", "Gnoll", "Skeleton", "Orc", "Goblin")}
    assert resolving.taken_by(sleep, within, lambda dice: rolled if "d" in dice else 1) == sleepers
    assert sleep.save is None


def test_a_spell_grows_with_its_caster():
    (ball,), (hold,) = (spell_effects(name, 7, RULES) for name in ("Fire Ball", "Hold Person"))
    assert (ball.dice, ball.on_save, hold.duration) == ("7d6", "half", "13 turns")


def test_turning_a_vial_and_a_potion_are_effects_too():
    assert resolving.turning_effect(2, monster("Ghoul"), RULES).chance == "9+ on 2d6"
    assert resolving.turning_effect(4, monster("Skeleton"), RULES).does is Does.DEATH
    assert resolving.turning_effect(1, replace(monster("Wight"), name="Haunt"), RULES) is None
    assert repelling_effect("Zombie", RULES).chance == "11+ on 2d6"
    assert repelling_effect("Ghoul", RULES) is None
    (thrown,) = item_effects("Holy water", RULES)
    assert [resolving.can_touch(thrown, monster(n)) for n in ("Balrog", "Orc")] == [True, False]
    assert [one.dice for one in item_effects("Blue potion of healing", RULES)] == ["1d6+1"]
    assert item_effects("Sleep mask", RULES) == ()


@pytest.mark.parametrize(
    "parts",
    [{"does": Does.DAMAGE}, {"chance": "often"}, {"only": "cats"}, {"duration": "3 moons"}],
)
def test_parts_that_say_nothing_are_refused(parts):
    with pytest.raises(Refusal):
        Effect(name="Glare", **parts)
