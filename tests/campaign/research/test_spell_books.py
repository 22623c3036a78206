from dataclasses import replace

import pytest

from companion.campaign.core import search
from companion.campaign.core.reader import Audience
from companion.campaign.party.drain import drain
from companion.campaign.research import designs, grimoires, projects
from companion.campaign.research.opening import enter_spell
from companion.campaign.research.project_views import project_view
from companion.campaign.research.spell_books import read_grimoire, spell_book
from companion.campaign.treasury import item_care, items
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal
from companion.rules.research.design import Design, Feature
from companion.rules.research.spells import CLERICS_PREPARE
from tests.study import WIN, Study, overridden


def reader(table, name, xp=5_000):
    person_id = table.character(name, "magic-user", xp)
    table.do(enter_spell, person_id, "Read Magic", 1)
    return person_id


def ready(table, person_id, level=2):
    return table.ask(spell_book, person_id).preparable(level)


@pytest.fixture
def vesna(table):
    return reader(table, "Vesna")


@pytest.fixture
def daybook(table, vesna):
    grimoire_id = table.do(grimoires.add_grimoire, "Knock", 2, vesna, "The Daybook")
    return table.ask(grimoires.grimoire, grimoire_id)


def test_a_grimoire_serves_whoever_holds_it_and_has_read_it(table, vesna, daybook):
    orrin = reader(table, "Orrin")
    assert ready(table, vesna) == []
    table.do(read_grimoire, daybook.id, vesna)
    assert ready(table, vesna) == ["Knock"]
    table.do(item_care.keep_item, daybook.item_id, orrin)
    assert (ready(table, vesna), ready(table, orrin)) == ([], [])
    table.do(read_grimoire, daybook.id, orrin)
    assert (ready(table, vesna), ready(table, orrin)) == ([], ["Knock"])
    table.do(item_care.keep_item, daybook.item_id)
    assert (ready(table, vesna), ready(table, orrin)) == (["Knock"], [])
    table.do(item_care.keep_item, daybook.item_id, place="the inn")
    assert ready(table, vesna) == []


def test_a_lost_grimoire_takes_its_spell_until_it_comes_back(table, vesna, daybook):
    table.do(read_grimoire, daybook.id, vesna)
    table.do(items.lose_item, daybook.item_id)
    assert ready(table, vesna) == []
    table.do(grimoires.regain_grimoire, daybook.id)
    assert ready(table, vesna) == ["Knock"]


def test_reading_takes_the_book_in_hand_and_read_magic(table, daybook):
    overridden(table, "must hold", read_grimoire, daybook.id, reader(table, "Orrin"))
    novice = table.character("Pim", "magic-user")
    table.do(items.give_item, daybook.item_id, novice)
    overridden(table, "It takes Read Magic", read_grimoire, daybook.id, novice)
    assert table.ask(spell_book, novice).spells[0].hindrance == "no slot of that level"


def test_a_drain_takes_the_slots_and_leaves_the_book(table, vesna):
    table.do(enter_spell, vesna, "ESP", 2)
    assert (table.ask(spell_book, vesna).caster.slots, ready(table, vesna)) == ((3, 1), ["ESP"])
    table.do(drain, vesna, 1)
    assert (len(table.ask(spell_book, vesna).spells), ready(table, vesna)) == (2, [])


def test_clerics_prepare_the_whole_list_or_by_a_house_rule_what_they_own(table):
    odo = table.character("Odo", "cleric", 1_500)
    table.do(enter_spell, odo, "Light", 1)
    assert len(ready(table, odo, None)) == 6
    table.rule(CLERICS_PREPARE, "owned")
    assert ready(table, odo, None) == ["Light"]


def test_research_is_told_in_the_summary_and_makes_no_grimoire(table):
    study = Study(table)
    table.session(study.caster)
    study.fund(2_000)
    study.attempt(WIN)
    told = to_markdown(table.ask(summary, audience=Audience.PLAYERS))
    assert "Quillon masters Hush, rolling 1 at 20%" in told
    assert table.ask(grimoires.all_grimoires) == []
    assert "Hush" in [found.name for found in table.ask(search.all_findables)]


def test_a_project_keeps_the_design_as_it_was_taken_up(table, vesna):
    design = Design("Blink", "movement")
    design_id = table.do(designs.save_design, design)
    project_id = table.do(projects.research_design, vesna, design)
    table.do(designs.save_design, replace(design, effect="death"), design_id)
    assert table.ask(project_view, project_id).design == design


def test_a_ritual_can_be_designed_but_not_researched(table, vesna):
    ritual = Design("Ebb", features=(Feature("scope"),) * 7)
    table.do(designs.save_design, ritual)
    with pytest.raises(Refusal, match="it is a ritual"):
        table.do(projects.research_design, vesna, ritual, allow=True)
    with pytest.raises(Refusal, match="already a design called"):
        table.do(designs.save_design, Design("EBB"))
