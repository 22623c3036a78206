from dataclasses import replace

import pytest

from companion.campaign.corrections.spending import correct_spend
from companion.campaign.house_rules.changes import change_presets
from companion.campaign.research import funding, projects
from companion.campaign.research.opening import enter_spell
from companion.campaign.research.project_views import project_views
from companion.campaign.treasury.outlets import spend_on
from companion.refusal import Refusal
from tests.study import FAIL, WIN, Study, overridden
from tests.table import gp


@pytest.fixture
def study(table):
    return Study(table, recovered=12_000, ordinary=0)


def saves(table):
    return sum("the save for magical research" in words for words in table.chronicle())


def test_any_sum_counts_toward_a_step_and_earns_with_no_save(table, study):
    study.fund(1_250.5)
    assert (study.bench.ready.percent, study.bench.ready.next_step_needs) == (0, gp(749.5))
    study.fund(3_000)
    assert (study.bench.ready.percent, study.bench.ready.next_step_needs) == (40, gp(1_749.5))
    assert (table.xp(study.caster), saves(table)) == (24_250.5, 0)


def test_in_pahvelorn_a_named_spell_calls_for_a_save(table, study):
    table.do(change_presets, ["pahvelorn"])
    study.fund(100)
    assert saves(table) == 1


def test_pool_gold_earns_once(table, study):
    table.do(funding.fill_pool, study.outlay(12_000))
    assert (table.xp(study.caster), study.bench.pool, saves(table)) == (32_000, gp(12_000), 1)
    table.do(funding.fund_from_pool, study.id, gp(4_000))
    study.attempt(FAIL)
    table.days(28)
    study.attempt(WIN)
    other = table.do(projects.open_project, study.caster, "Sleep", 1)
    table.do(funding.fund_from_pool, other, gp(500))
    table.do(projects.abandon_project, other)
    assert (table.xp(study.caster), study.bench.pool, saves(table)) == (32_000, gp(7_500), 1)
    assert (table.purse(study.caster), table.faults()) == ((0, 0), [])


@pytest.mark.parametrize(
    ("purpose", "said"),
    [
        ("Sleep", "(Sleep is known already)"),
        ("Death Spell", "(Death Spell is of too high a level as yet)"),
        ("old books", "(old books)"),
    ],
)
def test_gold_for_a_spell_that_goes_to_the_pool_says_why(table, study, purpose, said):
    table.do(enter_spell, study.caster, "Sleep", 1, "found")
    table.do(spend_on, replace(study.outlay(100), purpose=purpose))
    assert table.latest("pool_filled").words.endswith(f"research pool {said}")


def test_neither_pool_nor_purse_can_be_overdrawn(table, study):
    table.do(funding.fill_pool, study.outlay(11_000))
    with pytest.raises(Refusal, match="The pool holds 11,000 gp"):
        table.do(funding.fund_from_pool, study.id, gp(11_001), allow=True)
    with pytest.raises(Refusal, match="1,000 gp"):
        table.do(funding.fund, study.id, study.outlay(1_001), allow=True)


def test_the_chance_stops_at_certainty(table, study):
    study.aid("library", "the College")
    overridden(table, "takes only 8,000 gp more", funding.fund, study.id, study.outlay(12_000))
    assert study.bench.ready.percent == 100


def test_steps_are_fixed_during_an_attempt(table, study):
    study.fund(2_000)
    study.begin()
    overridden(table, "fixed until the roll", funding.fund, study.id, study.outlay(2_000))


def test_downtime_gold_finds_the_project_a_listed_spell_or_else_the_pool(table, study):
    for gold, purpose in ((100, "hush"), (200, "Fireball"), (400, ""), (800, "Teleport")):
        table.do(spend_on, study.outlay(gold, purpose=purpose))
    found = table.ask(project_views)
    assert {one.name: one.ready.gold for one in found} == {"Hush": gp(100), "Fire Ball": gp(200)}
    assert study.bench.pool == gp(1_200)


def test_a_mistyped_payment_can_be_corrected(table, study):
    study.fund(5_000)
    table.do(correct_spend, table.lines()[-1].id, gp(500))
    assert (study.bench.ready.gold, table.xp(study.caster)) == (gp(500), 20_500)
    assert (table.purse(study.caster), table.faults()) == ((11_500, 0), [])
