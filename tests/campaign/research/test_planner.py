"""The planner, held against projects that are played out through the real actions."""

from statistics import fmean, stdev

import pytest

from companion.campaign.core.clock import advance
from companion.campaign.party.whereabouts import set_status
from companion.campaign.research import attempts, funding, projects
from companion.campaign.research.opening import OpeningProgress, enter_project
from companion.campaign.research.project_views import project_view
from companion.campaign.research.spell_books import strike_spell
from companion.campaign.treasury.outlets import Outlay
from companion.rules.core.calendar import DAY
from companion.rules.party.whereabouts import Status
from companion.rules.research.planner import HOLDS, chance_within, expected
from tests.study import FAIL
from tests.table import gp

SO_FAR = OpeningProgress(gp(3_000), {"library": "", "place_of_power": ""})


@pytest.fixture
def caster(table):
    person_id = table.character("Quillon", "magic-user", 20_000, ordinary=9_000_000)
    table.do(set_status, person_id, Status.AWAY)  # so that research is all he pays for
    return person_id


def play(tx, project_id, hold, typed=None):
    """Yields the gold and days so far, the chance, and any spell won, at each roll."""
    project = projects.still_open(tx, project_id)
    began, had = tx.now, tx.purse(project.person_id).total
    while True:
        while not (ready := projects.preparation(tx, project)).gold_steps or ready.steps < hold:
            outlay = Outlay(project.person_id, funding.RESEARCH, ready.next_step_needs)
            funding.fund(tx, project_id, outlay)
        attempts.begin_attempt(tx, project_id)
        advance(tx, project.ends_at - tx.now)
        won = attempts.roll_attempt(tx, project_id, typed)
        yield had - tx.purse(project.person_id).total, (tx.now - began) // DAY, ready.chance, won
        advance(tx, project.retry_at - tx.now)


@pytest.mark.parametrize("hold", HOLDS)
def test_every_way_that_a_project_can_end_adds_up_to_the_plan(table, caster, hold):
    project_id = table.do(enter_project, caster, "Hush", 3, SO_FAR)
    outlook = table.ask(project_view, project_id).outlook

    def weigh(tx):
        gold, days, reached = 0, 0, 1
        for paid, passed, chance, _ in play(tx, project_id, hold, FAIL):
            gold, days = gold + reached * chance * paid, days + reached * chance * passed
            reached *= 1 - chance
            assert chance_within(outlook, hold, passed, paid) == 1 - reached
            if reached < 0.00001:
                break
        return float(gold), float(days)

    assert table.do(weigh) == pytest.approx([*map(float, expected(outlook, hold))], rel=0.001)


def test_seeded_projects_agree_with_the_plan(table, caster):
    def one(tx):
        project_id = enter_project(tx, caster, "Hush", 3, SO_FAR)
        gold, days, _, won = next(roll for roll in play(tx, project_id, 3) if roll[-1])
        strike_spell(tx, won)
        return gold, days

    outlook = table.campaign.preview(
        lambda tx: project_view(tx, enter_project(tx, caster, "Hush", 3, SO_FAR))
    ).value.outlook
    played = [table.do(one) for _ in range(50)]
    for results, planned in zip(zip(*played, strict=True), expected(outlook, 3), strict=True):
        assert abs(fmean(results) - planned) < 3 * stdev(results) / len(played) ** 0.5
