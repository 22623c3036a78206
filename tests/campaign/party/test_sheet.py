from datetime import date

import pytest

from companion.campaign.journal import sessions
from companion.campaign.party.experience import award_xp
from companion.campaign.party.rolling import roll_character, roll_new_level
from companion.refusal import RuleBroken
from companion.rules.core.money import XP
from companion.rules.party.hit_dice import HIT_POINTS


def test_a_sheet_follows_from_the_tables(table):
    who = table.sheet(table.character("Odo", "cleric", xp=6_000))
    assert (who.level, who.standing.title, str(who.hit_dice)) == (4, "Vicar", "4")
    assert [save.value for save in who.saves.values()] == [11, 12, 14, 16, 15]
    assert (who.attack.needed(2), who.standing.spell_slots, who.turning["Wight"]) == (
        17,
        (2, 1),
        "7",
    )


def test_a_dwarf_saves_four_levels_up_and_stops_at_sixth(table):
    who = table.sheet(table.character(xp=500_000, race_key="dwarf"))
    assert (who.level, who.standing.next_xp, who.saves["spells"].value) == (6, None, 10)


def test_a_dwarf_is_no_cleric_unless_the_referee_allows(table):
    with pytest.raises(RuleBroken, match="not open to the dwarf"):
        table.character(class_key="cleric", race_key="dwarf")


def test_a_rolled_character_is_ready_to_play_and_keeps_its_dice(table):
    who = table.sheet(table.do(roll_character))
    prime = who.scores[who.standing.character_class.prime_requisite]
    assert prime == max(who.scores[key] for key in ("str", "int", "wis", "dex"))
    assert who.purse.recovered == 0 < who.max_hit_points
    rolls = [roll.total for line in table.lines() for roll in line.context.rolls]
    assert rolls == [*who.scores.values(), who.purse.ordinary / 100, who.max_hit_points]


def test_kept_hit_points_change_only_with_a_level(table):
    fighter = table.character(xp=2_000, hit_points=50)
    table.rule(HIT_POINTS, "level")

    def play():
        table.do(sessions.start_session, [fighter], date(2025, 1, 1))
        table.session(fighter)
        return table.sheet(fighter).max_hit_points

    assert play() == 50
    table.do(award_xp, fighter, 2_000 * XP, "valour")
    assert play() == 50
    table.do(roll_new_level, fighter, 4)
    assert play() == 54
