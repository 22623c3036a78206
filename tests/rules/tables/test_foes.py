import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.things import thing_named
from companion.rules.monsters.standard import standard_blocks
from companion.rules.tables.foes import by_name, foes_in
from companion.rules.tables.loot import unidentified
from companion.rules.treasury.natures import read_nature

RULES = Rulebook()
BESTIARY = by_name(standard_blocks(RULES))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 orcs", ["7 × Orc"]),
        ("Three very hungry GIANT RATS and an ogre, asleep", ["3 × Giant rat", "Ogre"]),
        ("By night: 4 x Dire wolf; 2 [[Cave bear]]s", ["4 × Dire wolf", "2 × Cave bear"]),
        ("A toll bridge held by 12 cavemen with 200 gp", ["12 × Caveman"]),
        ("Troll", ["Troll"]),
        ("2 sabre-tooth tigers", ["2 × Sabre-tooth tiger"]),
        ("a level 3 cleric and 2 heroes", ["Village Priest", "2 × Hero"]),
        ("5 cultists (HD 1, AC 7, dagger 1d4) led by a ghoul", ["5 × Cultists", "Ghoul"]),
        ("A dragon's tooth, a pile of orc bones, a trapped thief", []),
        ("Sword +1, +3 against trolls; Gauntlets of ogre power", []),
        ("0 goblins", []),
    ],
)
def test_foes_are_found_in_a_referees_own_words(text, expected):
    assert list(map(str, foes_in(text, BESTIARY, RULES))) == expected


def test_a_hydra_has_a_die_and_a_bite_for_each_head():
    ((hydra, _),) = foes_in("1 × Hydra of 11 heads", BESTIARY, RULES)
    assert (str(hydra.hit_dice), hydra.attacks[0].count) == ("11", 11)


def test_a_person_is_read_back_with_their_spells_and_magic():
    text = "Vicar Maud (level 4 cleric; spells: Bless, Light; magic: Mace +2 (hot), Shield +3)"
    ((maud, _),) = foes_in(text, BESTIARY, RULES)
    assert (maud.name, maud.spells, maud.armour_class) == ("Vicar Maud", ("Bless", "Light"), -1)
    assert maud.gear[0] == "Mace +2"


_WORDS = "3|a|orcs|(|)|HD|level|2|cleric|×|,|;|\n|of|heads|hydra|spells:|magic:|+1|%%|AC|9999|1d0"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_WORDS.split("|")), max_size=14).map(" ".join))
def test_any_text_gives_only_bands_that_could_fight_and_an_item_with_one_secret(text):
    assert all(band.number >= 1 and band.block.name for band in foes_in(text, BESTIARY, RULES))
    assert unidentified(text, Random(1)).count("%%") == 2


@pytest.mark.parametrize(
    ("item", "looks"),
    [
        ("Flaming sword +1 (lawful)", "Sword"),
        ("Cursed sword -2", "Sword"),
        ("14 arrows +1", "14 arrows"),
        ("Plate mail +2", "Plate mail"),
        ("Crystal ball with ESP (shows far places)", "Crystal ball"),
        ("Helm of chaos or law", "Helm"),
        ("Elven cloak and boots", "Cloak"),
    ],
)
def test_an_unidentified_item_shows_only_what_kind_of_thing_it_is(item, looks):
    seen = {unidentified(item, Random(seed)).partition(" %%")[0] for seed in range(60)}
    assert len(seen) > 5
    for one in seen:
        assert re.sub(r"[A-Za-z]+ ", "", one, count=1).capitalize() == looks
        assert thing_named(one, RULES) == thing_named(looks, RULES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Frostbite", ("Frostbite", None, "")),
        ("Sword (+1)", ("Sword (+1)", None, "")),
        ("Wand of fear (12 charges)", ("Wand of fear", 12, "")),
        ("Rod (warm; 3 charges; hums)", ("Rod", 3, "warm; hums")),
        (
            "Map (to Wand (cold; 9 charges; a cone))",
            ("Map", None, "to Wand (cold; 9 charges; a cone)"),
        ),
    ],
)
def test_a_true_nature_is_a_name_with_charges_and_notes(text, expected):
    assert read_nature(text) == expected
