import json

import pytest

from companion.campaign.monsters.bestiary import bestiary, find_monster
from companion.campaign.research.spell_books import spell_book
from companion.campaign.retainers.roster import retainer
from companion.campaign.treasury import items
from companion.campaign.treasury.deposits import banked
from companion.exchange.core.existing import Existing
from companion.exchange.importing.arrivals import read_rows
from companion.exchange.importing.booking import book_arrivals
from companion.exchange.importing.recognising import read_drafts
from companion.refusal import Refusal
from companion.rules.monsters.stat_block import show_attacks
from companion.rules.party.whereabouts import Status
from tests.table import SAMPLES, gp


def bring(table, text, existing=Existing.UPDATE):
    text, rules = text if isinstance(text, str) else json.dumps(text), table.campaign.rules
    table.do(book_arrivals, read_rows(read_drafts(text, rules), rules), existing)


def gear(table, name):
    return [item.label for item in table.ask(items.owned_by, table.named(name))]


def own(table):
    return [entry.block for entry in table.ask(bestiary) if entry.own]


def test_an_import_is_one_undo(table):
    before = table.rows()
    bring(table, (SAMPLES / "roster.csv").read_text("utf-8"))
    assert (table.sheet(table.named("Wren")).status, table.faults()) == (Status.IN_TOWN, [])
    table.campaign.undo()
    assert table.rows() == before


def test_an_import_is_all_or_nothing(table):
    before = table.rows()
    with pytest.raises(Refusal, match="Row 3: Nobody is called “Zed”"):
        bring(table, "Name,Class,Employer\nAnn,MU,\nTam,,Zed")
    assert table.rows() == before


def test_a_retainer_joins_an_employer_further_down_and_nothing_is_charged(table):
    bring(table, "Name,Class,Gold,Employer,Wage,Loyalty\nTam,,,Ann,2 gp a week,13\nAnn Marr,F,10")
    tam = table.ask(retainer, table.named("Tam"))
    assert (tam.employer, tam.terms.wage, tam.secrets.morale.score.value) == ("Ann Marr", gp(2), 13)
    assert table.purse(tam.employer_id) == (0, 10)


def test_an_update_changes_only_what_is_filled_in(table):
    ann = table.character("Ann Gómez", xp=2_500, recovered=40, ordinary=7, str=15, notes="limps")
    bring(table, "Name,Class,Level,Gold,Dex,Notes\nann gomez,Fighter,2,9,17,owes Bo")
    who = table.sheet(ann)
    assert (table.xp(ann), table.purse(ann), who.notes) == (2_500, (40, 9), "limps\nowes Bo")
    assert (who.scores["str"], who.scores["dex"]) == (15, 17)
    bring(table, "Name,XP\nAnn Gómez,4100")
    assert (table.xp(ann), table.sheet(ann).notes, table.faults()) == (4_100, who.notes, [])


def test_alignment_spells_bank_and_location_land_in_their_fields(table):
    roster = (
        "Name,Class,AL,Spells,Gold (bank),Location\n"
        'Ann,MU,C,"1st: sleep, Charm Person and Moon Ladder",300,away\n'
        "Bo,F,,Sleep,,Dead Man’s Gulch"
    )
    bring(table, roster)
    bring(table, roster.replace("300", "450"))
    ann, bo = table.named("Ann"), table.named("Bo")
    owned = [(one.name.lower(), one.level) for one in table.ask(spell_book, ann).spells]
    assert owned == [("charm person", 1), ("sleep", 1)]
    assert (table.ask(banked), table.purse(ann), table.xp(ann)) == ({ann: gp(450)}, (0, 0), 0)
    alignment = table.ask(lambda reader: reader.person(ann).alignment)
    assert (alignment, table.sheet(ann).status) == ("Chaotic", Status.AWAY)
    assert ("Moon Ladder" in table.sheet(ann).notes, table.faults()) == (True, [])
    assert table.sheet(bo).status is Status.IN_TOWN
    assert table.sheet(bo).notes == "Location: Dead Man’s Gulch\nSpells: Sleep"


def test_importing_the_same_people_again_asks_what_to_do(run, empty_file):
    def names():
        return [one["name"] for one in json.loads(run("export", empty_file, "roster", "--json")[1])]

    again = ("import", empty_file, SAMPLES / "roster.csv")
    assert run(*again)[:2] == (0, "4 characters join the campaign.\n")
    status, _, error = run(*again)
    assert (status, "already in the campaign" in error, "--existing" in error) == (2, True, True)
    assert (run(*again, "--existing", "update")[1], len(names())) == ("4 are updated.\n", 4)
    assert (run(*again, "--existing", "skip")[0], len(names())) == (2, 4)
    assert (run(*again, "--existing", "add")[0], len(names())) == (0, 8)


def test_generated_characters_bring_their_gear_and_are_never_the_same_person(table):
    for _ in range(2):
        bring(table, (SAMPLES / "generated_character.json").read_text("utf-8"))
    assert gear(table, "New cleric") == ["Chain Armor", "Mace", "Torches × 6", "10' Pole"]
    assert len(table.rows()["person"]) == 2


def test_a_page_of_monsters_in_several_styles(table):
    bring(
        table,
        """Bog ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), MV 90' (30'), ML 10
        3 reed rats (AC 7; MV 12"; HD 1/2; #AT 1; D 1-3; 5% disease)

        Ash Hound

        It hunts by the smell of smoke.
        Armor Class: 15
        Hit Dice: 3*
        No. of Attacks: 2 claws/1 bite
        Damage: 1d4/1d4/1d8

        Glass Eel
        Hit Dice: 2
        Armor Class: 8 [11]""",
    )
    hound, ogre, eel, rats = own(table)
    assert (hound.name, hound.armour_class, eel.name) == ("Ash Hound", 4, "Glass Eel")
    assert show_attacks(hound.attacks) == "2 × claws 1d4, bite 1d8"
    assert (ogre.move, ogre.morale, str(rats.hit_dice)) == (9, 10, "1/2")
    assert ("5% disease" in rats.notes, "smell of smoke" in hound.notes) == (True, True)


def test_a_table_of_monsters_from_a_spreadsheet(table):
    bring(table, "Monster\tAC\tHD\tMV\t#AT\tDmg\tML\tAL\nImp\t6 [13]\t2**\t90' (30')\t2\t1-4\t8\tC")
    (imp,) = own(table)
    assert (imp.armour_class, imp.move, imp.morale, imp.notes) == (6, 9, 8, "AL: C")
    assert show_attacks(imp.attacks) == "2 × attack 1d4"


def item(name, kind="item", **system):
    return {"name": name, "type": kind, "system": system}


def test_a_foundry_character(table):
    actor = item(
        "Hild",
        "character",
        hp={"hd": "2d8", "value": 6, "max": 11},
        ac={"value": 0, "mod": 0},
        scores={"str": {"value": 16}, "dex": {"value": 13}, "int": {"value": 0}},
        retainer={"enabled": False, "loyalty": 7},
        details={"class": "Dwarf", "level": 2, "xp": {"value": "2,300", "bonus": 10}},
    )
    actor["items"] = [
        item("GP", treasure=True, cost=1, quantity={"value": 30}),
        item("Garnet", treasure=True, cost=2.5, quantity={"value": 3}),
        item("Chainmail", "armor", equipped=True, type="heavy", ac={"value": 5}),
        item("Shield", "armor", equipped=True, type="shield", ac={"value": 1}),
        item("Torch", treasure=False, cost=1, quantity={"value": 6}),
    ]
    bring(table, actor)
    who = table.sheet(table.named("Hild"))
    assert (who.calling, who.armour_class, who.hit_points) == ("Dwarf fighter", 3, 6)
    assert (table.xp(who.id), table.purse(who.id), who.scores["int"]) == (2_300, (0, 37.5), None)
    assert gear(table, "Hild") == ["Chainmail", "Shield", "Torch × 6"]


def test_foundrys_loyalty_is_never_taken_for_ours(table):
    ann = table.character("Ann")
    actor = item("Tam", "character", retainer={"enabled": True, "loyalty": 2, "wage": "1gp/day"})
    rules = table.campaign.rules
    drafts = read_drafts(json.dumps(actor), rules)
    drafts[0].employer = "Ann"
    table.do(book_arrivals, read_rows(drafts, rules), Existing.ADD)
    tam = table.ask(retainer, table.named("Tam"))
    assert (tam.employer_id, tam.terms.pay) == (ann, "1 gp a day")
    assert "3d6" in str(tam.secrets.morale.score)


def test_an_untidy_foundry_monster(table):
    actor = item(
        "Cave bear",
        "monster",
        hp={"hd": "7d8+1"},
        ac={"value": "5"},
        movement={"base": 120},
        details={
            "xp": "1,250",
            "morale": "9 (11 with cubs)",
            "appearing": {"d": "0", "w": "1d2"},
            "treasure": {"type": "V"},
            "biography": "<p>Poor eyes &amp; a keen nose.</p>",
        },
    )
    actor["items"] = [
        item("Claw", "weapon", damage="1d8", pattern="red", counter={"max": 2}),
        item("Hug", "ability", description="<p>If both claws hit.</p>"),
    ]
    bring(table, [actor, item("Rope")])
    bear = table.ask(find_monster, "Cave bear").block
    assert (str(bear.hit_dice), bear.armour_class, bear.move, bear.morale) == ("7+1", 5, 12, 9)
    assert (show_attacks(bear.attacks), bear.appearing) == ("2 × Claw 1d8", "1d2")
    assert bear.traits[0].effect == "If both claws hit."
    assert all(words in bear.notes for words in ("11 with cubs", "eyes & a keen"))
    assert bear.xp == 1_250


def test_what_is_not_an_actor_is_refused(table):
    with pytest.raises(Refusal, match="“Barge” is of the type “vehicle”"):
        bring(table, item("Barge", "vehicle"))
