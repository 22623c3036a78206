import pytest

from companion.campaign.core import due
from companion.campaign.party.drain import drain
from companion.campaign.party.whereabouts import set_status
from companion.campaign.research import attempts, projects
from companion.campaign.research.opening import OpeningProgress, enter_project
from companion.campaign.research.project_views import Stage, project_view, project_views
from companion.campaign.treasury import opening
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY
from companion.rules.party.whereabouts import Status
from companion.rules.research.steps import FIRST_STEP
from tests.study import FAIL, WIN, Study, overridden
from tests.table import gp


@pytest.fixture
def study(table):
    """At 60%: gold, then a library, then a place of power."""
    study = Study(table, "Hush", 2)
    study.fund(4_000)
    study.aid("library", "the College")
    study.aid("place_of_power", "the Stones")
    return study


def waiting(table):
    return [one.words for one in table.ask(due.waiting)]


def test_the_roll_waits_in_the_due_list_after_a_week_a_level(table, study):
    study.begin()
    table.days(13)
    assert (waiting(table), study.bench.progress) == ([], "60% · 1 day left")
    with pytest.raises(Refusal, match="No roll for Hush is due"):
        table.do(attempts.roll_attempt, study.id)
    table.days(1)
    table.reopen()
    table.days(30)
    assert waiting(table) == ["Quillon rolls for Hush, at 60%"]


@pytest.mark.parametrize(("typed", "won"), [(60, True), (61, False)])
def test_success_is_at_or_under_the_chance(study, typed, won):
    assert bool(study.attempt(typed)) is won


def test_success_writes_the_spell_and_uses_up_everything(table, study):
    study.fund(500)
    study.attempt(WIN)
    (spell,) = study.book.spells
    assert (spell.name, spell.level, spell.hindrance, spell.bound) == ("Hush", 2, "", False)
    assert "4,500 gp, specialised library (the College) and place of power" in spell.source
    assert (table.ask(project_views), study.bench.ready.gold, study.bench.pool) == ([], 0, 0)
    assert table.faults() == []


def test_failures_lose_the_last_aid_first_and_gold_last(table, study):
    left = []
    for _ in range(3):
        study.attempt(FAIL)
        left.append(([aid.key for aid in study.bench.aids], study.bench.ready.gold_steps))
        table.days(28)
    assert left == [(["library"], 1), ([], 1), ([], 0)]


def test_the_referee_may_pick_the_step_that_is_lost(study):
    study.attempt(FAIL, lose=attempts.GOLD)
    assert (len(study.bench.aids), study.bench.ready.gold) == (2, 0)


def test_a_late_roll_and_its_wait_date_from_the_day_it_fell_due(table, study):
    study.begin()
    table.days(14 + 9)
    table.do(attempts.roll_attempt, study.id, FAIL)
    assert table.lines()[-1].at == 14 * DAY
    assert study.bench.progress == "failed · may retry in 19 days"


def test_days_adventuring_do_not_count_but_days_away_do(table, study):
    study.begin()
    table.session(study.caster, days_out=5, days_in_town=3)
    assert study.bench.outlook.roll_in == 11
    table.session(study.caster, days_out=2, came_back=False)
    table.days(20)
    assert study.bench.progress == "60% · paused, 11 days left"
    table.do(set_status, study.caster, Status.AWAY)
    table.days(11)
    assert (study.bench.stage, table.faults()) == (Stage.ROLL_DUE, [])


def test_research_under_way_outlasts_a_drain_but_not_a_death(table, study):
    study.begin()
    table.do(drain, study.caster, 4)
    table.days(14)
    assert len(waiting(table)) == 1
    table.do(set_status, study.caster, Status.DEAD)
    assert "Quillon rolls for Hush, at 60%" not in waiting(table)
    assert study.bench.progress == "60% · its caster is dead"


def test_a_level_too_high(table, study):
    overridden(table, "Level too high", projects.open_project, study.caster, "Doom", 4)
    with pytest.raises(Refusal, match="from 1 to 6"):
        table.do(projects.open_project, study.caster, "Wish", 7, allow=True)


def test_a_listed_spell_has_its_listed_level(table, study):
    rule = "Fire Ball is a spell of level 3"
    overridden(table, rule, projects.open_project, study.caster, "fireball", 1)


def test_no_gold_step(table):
    study = Study(table)
    study.aid("library", "the College")
    study.fund(1_999)
    overridden(table, "needs a gold step, which is 1 gp away", attempts.begin_attempt, study.id)
    assert study.bench.progress == "20% · 7 days left"


def test_a_retry_too_soon(table, study):
    study.attempt(FAIL)
    table.days(27)
    overridden(table, "Too soon after the failure", attempts.begin_attempt, study.id)
    assert study.bench.stage is Stage.RUNNING


def test_one_attempt_at_a_time(table, study):
    other = table.do(enter_project, study.caster, "Sleep", 1, OpeningProgress(gp(2_000)))
    study.begin()
    assert table.ask(project_view, other).outlook.free_in == 14
    overridden(table, "One attempt at a time", attempts.begin_attempt, other)


def test_an_attempt_cut_short(table, study):
    study.begin()
    overridden(table, "has not had its full time", attempts.cut_short, study.id)
    assert study.bench.stage is Stage.ROLL_DUE


def test_preparation_never_moves_to_another_spell(table, study):
    table.do(projects.rename_project, study.id, "Deep Hush")
    overridden(table, "never moves", projects.rename_project, study.id, "Knock")
    table.do(projects.abandon_project, study.id)
    assert table.chronicle()[-1] == "Quillon gives up Knock, and the 4,000 gp put into it"
    assert study.bench.pool == 0


def test_a_new_price_leaves_a_project_as_it_was(table, study):
    table.rule(FIRST_STEP, gp(5_000))
    assert study.bench.ready.percent == 60


def test_opening_entries_earn_nothing_and_follow_a_change_of_date(table):
    caster = table.character("Vesna", "magic-user", 5_000)
    failed = table.do(enter_project, caster, "Levitate", 2, OpeningProgress(gp(4_000), retry_in=19))
    ended = table.do(enter_project, caster, "Sleep", 1, OpeningProgress(gp(2_000), days_left=0))
    table.do(opening.set_today, 400 * DAY)
    assert table.ask(project_view, failed).progress == "failed · may retry in 19 days"
    assert table.ask(project_view, ended).outlook.roll_in == 0
    assert (table.xp(caster), table.purse(caster), table.faults()) == (5_000, (0, 0), [])
