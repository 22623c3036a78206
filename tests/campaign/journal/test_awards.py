import pytest

from companion.campaign.corrections.awards import correct_award
from companion.campaign.corrections.fates import correct_drain
from companion.campaign.house_rules.changes import change_presets
from companion.campaign.journal.awards import Award, award_party
from companion.campaign.monsters.bestiary import add_monster
from companion.campaign.monsters.foes import FoeReader
from companion.campaign.party.drain import drain
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import deposits, purses
from companion.campaign.treasury.changeover import change_game
from companion.campaign.treasury.outlets import Outlay, outlet_save, spend_on
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal
from companion.rules.core.money import XP
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.advancement import RETAINERS_GAIN
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.party.whereabouts import Status
from companion.store.party import Role
from tests.table import gp


@pytest.fixture
def book(table):
    table.do(change_presets, ["bx", "by-the-book"])
    return table


def foes(table, text):
    return table.ask(lambda reader: FoeReader(reader).read(text))


def awarding(points, *people):
    return lambda tx: award_party(tx, Award(other=points * XP), people)


@pytest.mark.parametrize(("gains", "retainers"), [("half", 15.5), ("all", 31)])
def test_six_goblins_and_an_ogre_among_four_characters_and_a_retainer(book, gains, retainers):
    book.rule(RETAINERS_GAIN, gains)
    party = [book.character(name) for name in ("Ana", "Bo", "Cy")]
    party += [book.character("Dee", str=16), book.character("Tam", role=Role.RETAINER)]
    porter = book.do(add_person, Recruit("Porter", role=Role.RETAINER))
    award = Award(foes(book, "6 goblins, an ogre"))
    shares = book.do(award_party, award, [*party, porter])
    assert award.xp == 155 * XP
    assert [book.xp(one) for one in party] == [31, 31, 31, 34.1, retainers]
    assert str(shares[party[3]]) == "155 XP ÷ 5, +10%"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("6 x Goblin and 1 x Ogre", [("Goblin", 6, 5), ("Ogre", 1, 125)]),
        ("Goblin × 1,200; two WEREWOLVES.", [("Goblin", 1200, 5), ("Werewolf", 2, 125)]),
        ("- 3 cavemen\n- 2 mummies\n", [("Caveman", 3, 20), ("Mummy", 2, 575)]),
        (
            "ghoul x3 & 2x kobolds + a troll",
            [("Ghoul", 3, 25), ("Kobold", 2, 5), ("Troll", 1, 650)],
        ),
        ("2 cultists (HD 3**), a lich (2,500 XP)", [("Cultists", 2, 65), ("Lich", 1, 2500)]),
        ("a titan (23* HD), an orc (HD 2+1)", [("Titan", 1, 5500), ("Orc", 1, 25)]),
        ("2 bear, cave, and 4 orcs", [("Bear, Cave", 2, 451), ("Orc", 4, 10)]),
    ],
)
def test_foes_are_read_as_referees_list_them(book, typed, read):
    book.do(add_monster, StatBlock("Bear, Cave", read_hit_dice("7"), xp=451))
    assert [one[:3] for one in foes(book, typed)] == read


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff12\xa0goblins\r\nan ogre\r\n",
        "12 goblins\r1 ogre",
        "Goblin\t12\nOgre\t1",
        "12\tGoblin\n1\tOgre",
        "goblins: 12, ogre - 1",
        "goblins 12 / ogre",
        "Goblin (x12)+Ogre×1",
        "1. 12 goblins\n2) an ogre",
        "– a dozen goblins plus the ogre",
        "12×goblins (HD: 1–1), an ogre (XP: 125)",
        "twelve goblins (5 xp ea.), one ogre",
    ],
)
def test_a_list_of_foes_reads_the_same_however_it_is_written(book, typed):
    assert [one[:3] for one in foes(book, typed)] == [("Goblin", 12, 5), ("Ogre", 1, 125)]


def test_a_number_may_be_part_of_a_name_or_follow_a_comma(book):
    book.do(add_monster, StatBlock("Pegasus 2", read_hit_dice("2")))
    read = foes(book, "Pegasus 2, twenty orcs,100 kobolds, a pair of ogres")
    assert [one[:2] for one in read] == [
        ("Pegasus 2", 1),
        ("Orc", 20),
        ("Kobold", 100),
        ("Ogre", 2),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6 gobblins", "Did you mean Goblin"),
        ("an ogre (big)", "neither hit dice nor XP"),
        ("the goblins", "how many"),
        ("12", "not a foe"),
        ("orc, " * 2_000, "up to 5,000"),
    ],
)
def test_a_foe_whose_worth_is_unknown_is_refused(book, typed, cause):
    with pytest.raises(Refusal, match=cause):
        foes(book, typed)


def test_the_original_game_gives_a_hundred_a_hit_die(table):
    table.do(change_presets, ["by-the-book"])
    assert [one.each for one in foes(table, "goblin, kobold, ogre, wight")] == [100, 50, 500, 300]


def test_foes_are_in_the_summary_though_they_earn_nothing(table):
    ana, award = table.character(), Award(foes(table, "6 goblins, the miller's ghost"))
    table.session(ana, during=[lambda tx: award_party(tx, award, [ana])])
    assert "overcomes Goblin × 6 and Miller" in to_markdown(table.ask(summary))
    assert table.xp(ana) == 0


def test_xp_waits_for_coming_home_and_the_fallen_lose_theirs(book):
    ana, bo = book.character("Ana"), book.character("Bo")
    book.session(ana, bo, during=[awarding(5_000, ana, bo)], came_back=False)
    assert (book.xp(ana), book.sheet(ana).level) == (0, 1)
    book.session(ana, bo, during=[lambda tx: die(tx, bo), awarding(9_000, ana, bo)])
    assert (book.xp(ana), book.sheet(ana).level, book.xp(bo)) == (3_999, 2, 0)
    assert book.faults() == []


def test_one_level_is_gained_between_sessions(book):
    ana = book.character()
    for _ in range(2):
        book.do(awarding(10_000, ana))
        assert book.xp(ana) == 3_999
    book.session(ana, during=[awarding(10_000, ana)])
    assert book.xp(ana) == 7_999


@pytest.mark.parametrize("came_back", [True, False])
@pytest.mark.parametrize(("right", "has"), [(0, 0), (1_000, 1_000), (3_500, 3_500), (9_000, 3_999)])
def test_an_award_is_corrected_whether_or_not_it_has_come_home(book, came_back, right, has):
    ana = book.character()
    book.session(ana, during=[awarding(8_000, ana)], came_back=came_back)
    book.do(correct_award, book.latest("party_awarded").id, Award(other=right * XP), [ana])
    book.session(ana)
    assert book.xp(ana) == has
    assert ("forgoes" in to_markdown(book.ask(summary, 1))) == (right > has)
    assert book.faults() == []


def test_drain_takes_xp_for_good_and_can_be_corrected(book):
    ana = book.character(xp=9_000)
    book.session(ana, during=[lambda tx: drain(tx, ana, 1, "a wight")])
    book.session(ana, during=[awarding(100, ana)])
    assert (book.xp(ana), book.sheet(ana).level, book.sheet(ana).drained) == (6_100, 3, 0)
    book.do(correct_drain, book.latest("drained").id, 2)
    assert (book.xp(ana), book.sheet(ana).drained) == (3_100, 0)
    book.do(drain, ana, 2)
    assert book.sheet(ana).status is Status.DEAD


def test_spending_earns_nothing_and_a_deposit_is_a_plain_account(book):
    ana = book.character(recovered=1_000)
    book.do(spend_on, Outlay(ana, "carousing", gp(300)))
    book.do(spend_on, Outlay(ana, "banking", gp(500), "a ship"))
    book.do(deposits.divert, ana, "a ship", gp(200))
    assert (book.xp(ana), book.sheet(ana).xp_debt, sum(book.purse(ana))) == (0, 0, 400)
    assert book.ask(outlet_save, ana, "carousing") is None


def test_changing_to_the_book_counts_the_treasure_that_was_waiting_to_be_spent(table):
    ana = table.character(recovered=2_500, str=15)
    differences = table.do(change_game, ["by-the-book"])
    assert differences[0][1:] == ("Level 1, 0 XP, AC 9", "Level 2, 2,750 XP, AC 9")
    table.do(purses.spend, ana, gp(2_500))
    assert table.xp(ana) == 2_750
    table.do(change_game, [])
    assert table.ask(outlet_save, ana, "carousing")
