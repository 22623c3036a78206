from dataclasses import replace

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.monsters import bestiary
from companion.refusal import Refusal
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.hit_dice import read_hit_dice

EEL = StatBlock("Chapel eel", read_hit_dice("5+5"), notes="Fears bells")


def test_typed_hit_dice_stay_as_written(table):
    eel = table.do(bestiary.add_monster, EEL)
    table.reopen()
    assert str(table.ask(bestiary.entry, eel).block.hit_dice) == "5+5"


def test_a_standard_monster_is_varied_through_a_copy(table):
    ogre = table.ask(bestiary.find_monster, "ogre")
    with pytest.raises(Refusal, match="Copy it"):
        table.do(bestiary.update_monster, ogre.id, EEL)
    copies = [table.ask(bestiary.entry, table.do(bestiary.copy_monster, ogre.id)) for _ in "ab"]
    assert [copy.block for copy in copies] == [replace(ogre.block, name=f"Ogre {n}") for n in "23"]
    table.do(bestiary.update_monster, copies[0].id, EEL)
    assert table.ask(bestiary.entry, ogre.id) == ogre


def test_players_get_only_what_is_revealed_without_notes_or_tags(table):
    eel = table.do(bestiary.add_monster, EEL, ["level 3"])
    ogre = table.ask(bestiary.find_monster, "Ogre").id
    assert table.ask(bestiary.bestiary, audience=Audience.PLAYERS) == []
    assert "eel" not in table.campaign.next_undo(Audience.PLAYERS)
    for monster in (eel, ogre):
        table.do(bestiary.reveal_monster, monster)
    known = table.ask(bestiary.bestiary, audience=Audience.PLAYERS)
    assert [(e.block.name, e.text.strip()) for e in known] == [("Chapel eel", ""), ("Ogre", "")]
    table.do(bestiary.reveal_monster, ogre, False)
    assert len(table.ask(bestiary.bestiary, audience=Audience.PLAYERS)) == 1


def test_a_standard_monster_keeps_its_tags_when_revealed_and_takes_new_ones(table):
    ogre = table.ask(bestiary.find_monster, "Ogre").id
    table.do(bestiary.reveal_monster, ogre)
    assert table.ask(bestiary.entry, ogre).tags == ("humanoid",)
    table.do(bestiary.tag_monster, ogre, ["hills;  level 2, hills"])
    assert table.ask(bestiary.entry, ogre).tags == ("hills", "level 2")


@pytest.mark.parametrize(
    "fault", [{"name": " "}, {"armour_class": 40}, {"morale": 13}, {"appearing": "many"}]
)
def test_a_bad_stat_block_is_refused(table, fault):
    with pytest.raises(Refusal):
        table.do(bestiary.add_monster, replace(EEL, **fault))
