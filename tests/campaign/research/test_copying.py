import pytest

from companion.campaign.research import grimoires, opening, spell_books
from companion.campaign.research.copying import copy_spell, originals
from companion.campaign.research.scrolls import add_scroll, scrolls_carried
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.spells import COPYING
from tests.study import overridden


@pytest.fixture
def mage(table):
    mage = table.character("Quillon", "magic-user")
    table.do(opening.enter_spell, mage, "Read Magic", 1)
    table.do(add_scroll, "Sleep", 1, "magic-user", mage)
    return mage


def test_copying_is_off_unless_playing_by_the_book(table, mage):
    overridden(table, "research is the only way", copy_spell, mage, *table.ask(originals, mage))
    assert Rulebook(presets=["by-the-book"])[COPYING]


def test_a_scroll_is_used_up_and_books_are_not(table, mage):
    table.rule(COPYING, True)
    table.do(opening.enter_spell, table.character("Vesna", "magic-user"), "Hold Portal", 1)
    table.do(add_scroll, "Bless", 2, "cleric", mage)
    primer = table.do(grimoires.add_grimoire, "Light", 1, mage, "A Primer")
    assert [one.spell for one in table.ask(originals, mage)] == ["Hold Portal", "Sleep"]
    table.do(spell_books.read_grimoire, primer, mage)
    found = table.ask(originals, mage)
    for original in found:
        table.do(copy_spell, mage, original)
    own = [one for one in table.ask(spell_books.spell_book, mage).spells if one.owned_id]
    assert [one.source for one in own] == [
        "Copied from Vesna's book",
        "Copied from A Primer",
        "Own book",
        "Copied from a scroll",
    ]
    assert [one.spell for one in table.ask(scrolls_carried, mage)] == ["Bless"]
    with pytest.raises(Refusal, match="cannot copy"):
        table.do(copy_spell, mage, found[0], allow=True)


def test_it_takes_read_magic(table, mage):
    table.rule(COPYING, True)
    novice = table.character("Vesna", "magic-user")
    overridden(table, "It takes Read Magic", copy_spell, novice, *table.ask(originals, novice))
