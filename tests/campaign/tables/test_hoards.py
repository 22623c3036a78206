from random import Random

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.core.search import all_findables
from companion.campaign.gear.belongings import belongings
from companion.campaign.gear.supplies import use_item
from companion.campaign.journal import notes
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.monsters.lairs import lairs
from companion.campaign.monsters.settling import settle_lair
from companion.campaign.research.scrolls import scrolls_carried
from companion.campaign.screen.fight import ending, mustering, rounds
from companion.campaign.screen.fight.powers import powers
from companion.campaign.screen.fight.using import Aim, use_power
from companion.campaign.tables.editing import save_table
from companion.campaign.tables.hoards import prepare_hoard, prepared_hoards, treasure_in
from companion.campaign.tables.results import trial_rolls
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.item_care import reveal_nature
from companion.campaign.treasury.items import give_item, item_views
from companion.campaign.treasury.shares import Share
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.tables.text import read_text
from tests.fighting import foe, state


def own_table(table, text):
    table.do(save_table, read_text(text)[0].table)


def found(table, who, text):
    """Prepare a hoard, split it, and give its first item to someone."""
    table.do(prepare_hoard, "The crypt", text)
    (hoard,) = table.ask(prepared_hoards)
    table.do(hoard.take)
    finds = read_hoard(hoard.text, table.campaign.rules).finds
    table.do(split_hoard, hoard.name, finds, [Share(who)])
    item = table.ask(item_views)[-1]
    table.do(give_item, item.id, who)
    return item.id


def test_a_sword_is_only_a_sword_until_it_is_revealed(table):
    ysolde = table.character()
    sword = found(table, ysolde, "200 gp\nSword %%Sword +2 of charming (lawful; ego 7)%%")
    told = [
        table.chronicle(Audience.PLAYERS),
        table.ask(belongings, ysolde, audience=Audience.PLAYERS),
        table.ask(all_findables, audience=Audience.PLAYERS),
    ]
    assert "charming" not in str(told)
    assert (table.purse(ysolde)[0], table.sheet(ysolde).outfit.in_use["hand"].plus) == (200, 0)
    table.do(reveal_nature, sword)
    (held,) = table.ask(belongings, ysolde, audience=Audience.PLAYERS)
    assert (held.item.name, held.notes) == ("Sword +2 of charming", ("lawful; ego 7",))
    assert table.sheet(ysolde).outfit.in_use["hand"].plus == 2


def test_a_revealed_scroll_is_a_scroll_of_each_of_its_spells(table):
    odo = table.character("Odo", "cleric")
    scroll = found(table, odo, "Waxed scroll %%Scroll of two spells (cleric: Light, Bless)%%")
    assert [one.spell for one in table.ask(scrolls_carried, odo)] == [""]
    table.do(reveal_nature, scroll)
    carried = [(one.title, one.traditions, one.level) for one in table.ask(scrolls_carried, odo)]
    assert carried == [("Scroll of Light", ("cleric",), 1), ("Scroll of Bless", ("cleric",), 2)]


def test_an_unidentified_potion_of_healing_heals(table):
    ysolde = table.character()
    table.do(use_item, found(table, ysolde, "Oily potion %%Potion of healing (restores some)%%"))
    assert "Ysolde drinks Oily potion" in table.chronicle()[-1]


@pytest.mark.parametrize(
    ("nature", "left"),
    [("Wand of cold (100 charges; a cone)", 99), ("Horn of blasting (a cone)", None)],
)
def test_a_revealed_item_works_in_a_fight_and_is_kept(table, nature, left):
    mira = table.character("Mira", "magic-user")
    table.do(reveal_nature, found(table, mira, f"Odd thing %%{nature}%%"))
    (caster,), orc = table.do(mustering.add_party, [mira]), foe(table, hit_points=100)
    for _ in range(1 if left else 2):
        table.do(rounds.next_round)
        (power,) = table.ask(powers, caster)
        table.do(use_power, caster, power.key, Aim((orc,)))
    assert state(table, orc).hit_points[0] < 100
    table.do(ending.end_fight)
    assert [one.charges for one in table.ask(item_views)] == [left]


def test_any_note_can_hold_hoards_and_each_is_taken_once(table):
    text = "# Tomb\n- Hoard: 5 gp\n## Niche\n**Hoard**: a comb worth 9 gp\nThe hoard: none"
    note = table.do(notes.add_note, "Barrow", text, secret=False)
    first, second = table.ask(prepared_hoards)
    assert [(h.name, h.text) for h in (first, second)] == [
        ("Barrow, Tomb", "5 gp"),
        ("Barrow, Niche", "a comb worth 9 gp"),
    ]
    assert table.ask(prepared_hoards, audience=Audience.PLAYERS) == []
    table.do(first.take)
    assert table.ask(prepared_hoards) == [second]
    assert "- Taken: 5 gp" in table.ask(notes.note_page, note).text
    with pytest.raises(Refusal, match="changed or taken"):
        table.do(first.take)


def test_a_secret_after_coins_is_pointed_out_without_being_quoted(table):
    reading = read_hoard("50 gp %%counterfeit%%, ring worth 20 gp %%cursed", table.campaign.rules)
    assert reading.unread == ["a secret passage that follows no thing"]
    assert [(f.value, f.kept, f.true_nature) for f in reading.finds][1] == (2_000, True, "cursed")


@pytest.mark.parametrize(
    ("tags", "row", "expected"),
    [
        ("", "7 orcs with 30 gp, a Shield +1, and a bad smell", ["30 gp", "shield %%Shield +1%%"]),
        ("", "A ring of keys; rain, at -1 to hit", []),
        ("", "A ring of standing stones, and a staff of servants", []),
        ("", "a ring of protection", ["ring %%Ring of protection%%"]),
        ("", "Rod of Doom", ["rod %%Rod of Doom%%"]),
        ("treasure", "a silver comb, 12 sp", ["a silver comb", "12 sp"]),
        ("Magic item", "Boots of Hob (dance, always)", ["boots %%Boots of Hob (dance, always)%%"]),
    ],
)
def test_the_treasure_in_the_referees_own_table_is_found(table, tags, row, expected):
    own_table(table, f"table: Mine\ntags: {tags}\n\n1x: {row}")
    (result,) = table.ask(trial_rolls, "Mine", 1, Random(1))
    lines = table.ask(treasure_in, result)
    assert [line.partition(" ")[2] if "%%" in line else line for line in lines] == expected


def test_a_lairs_hoard_is_rolled_on_the_referees_copy_and_has_real_items(table):
    own_table(table, "table: Treasure type C\ntags: treasure\n\n100%: 7 sp, [4 Magic item or map]")
    table.do(settle_lair, table.ask(find_monster, "Ogre").block)
    finds = read_hoard(table.ask(lairs)[0].inside.hoard, table.campaign.rules).finds
    assert [find.name for find in finds if find.coins] == ["7 sp", "1,000 gp"]
    assert sum(bool(find.true_nature) for find in finds) == len(finds) - 2 >= 4
