import shutil

import pytest

from companion.campaign.core.clock import advance
from companion.campaign.party.drain import drain
from companion.campaign.research import grimoires, opening, spell_books
from companion.campaign.research.preparing import (
    Slot,
    cast_spell,
    empty_slot,
    prepare,
    regain_spell,
    slots,
)
from companion.campaign.treasury.items import lose_item
from companion.refusal import Refusal
from companion.rules.research.spells import CLERICS_PREPARE, SPELLS
from tests.campaign.research.test_unread_grimoires import RELEASED
from tests.study import overridden
from tests.table import Table


@pytest.fixture
def mage(table):
    mage = table.character("Quillon", "magic-user", xp=2_500)
    for spell in ("Sleep", "Read Magic"):
        table.do(opening.enter_spell, mage, spell, 1)
    table.do(prepare, mage, 1, 1, "sleep")
    return mage


def test_a_cast_spell_is_crossed_off_until_sunrise(table, mage):
    table.do(cast_spell, mage, 1, 1)
    assert table.chronicle()[-1] == "Quillon casts Sleep"
    table.do(advance, 1)
    assert table.ask(slots, mage) == [Slot(1, 1, "Sleep", cast=True), Slot(1, 2)]
    with pytest.raises(Refusal, match="has been cast today"):
        table.do(cast_spell, mage, 1, 1)
    table.do(advance, 1)
    assert table.ask(slots, mage)[0] == Slot(1, 1, "Sleep")


def test_changing_a_spent_slot_chooses_for_tomorrow(table, mage):
    table.do(cast_spell, mage, 1, 1)
    table.do(prepare, mage, 1, 1, "Read Magic")
    assert table.ask(slots, mage)[0].cast
    table.days(1)
    assert table.ask(slots, mage)[0] == Slot(1, 1, "Read Magic")


def test_a_slot_can_be_given_back_and_emptied(table, mage):
    table.do(cast_spell, mage, 1, 1)
    table.do(regain_spell, mage, 1, 1)
    assert not table.ask(slots, mage)[0].cast
    table.do(empty_slot, mage, 1, 1)
    with pytest.raises(Refusal, match="No spell is prepared"):
        table.do(cast_spell, mage, 1, 1)


def test_only_a_spell_within_reach_is_prepared_and_only_in_a_slot(table, mage):
    overridden(table, "cannot prepare Light", prepare, mage, 1, 2, "Light")
    for level, number in [(1, 3), (2, 1), (0, 1), (1, 0)]:
        with pytest.raises(Refusal, match="no such slot"):
            table.do(prepare, mage, level, number, "Sleep", allow=True)


def test_a_lost_grimoires_spell_can_be_cast_once_more(table, mage):
    primer = table.do(grimoires.add_grimoire, "Light", 1, mage)
    table.do(spell_books.read_grimoire, primer, mage)
    table.do(prepare, mage, 1, 2, "Light")
    table.do(lose_item, table.ask(grimoires.grimoire, primer).item_id)
    table.days(1)
    table.do(cast_spell, mage, 1, 2)
    table.days(1)
    assert table.ask(slots, mage)[1] == Slot(1, 2)


def test_drain_takes_the_last_slot(table, mage):
    table.do(prepare, mage, 1, 2, "Read Magic")
    table.do(drain, mage, 1)
    assert table.ask(slots, mage) == [Slot(1, 1, "Sleep")]


def test_a_released_campaign_keeps_its_clerics_rule_and_gains_the_figures(tmp_path):
    with Table(shutil.copy(RELEASED, tmp_path / "old.campaign")) as old:
        rules = old.campaign.rules
        assert rules[CLERICS_PREPARE] == "owned"
        assert rules.offered_change(CLERICS_PREPARE).value == "listed"
        assert all(spell.effect for spell in rules[SPELLS])
