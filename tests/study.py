"""Short ways to set a caster to work."""

import pytest

from companion.campaign.party.people import Recruit
from companion.campaign.research import aids, attempts, funding, projects
from companion.campaign.research.offerings import Offering
from companion.campaign.research.project_views import project_view
from companion.campaign.research.spell_books import spell_book
from companion.campaign.retainers.hiring import take_on
from companion.campaign.treasury.outlets import Outlay
from companion.refusal import RuleBroken
from companion.rules.core.money import XP
from companion.rules.retainers.terms import Terms
from tests.table import gp

FAIL, WIN = 100, 1


class Study:
    """A magic-user of level 5, with one project."""

    def __init__(self, table, spell="Hush", level=1, class_key="magic-user", **more):
        self.table = table
        more = {"xp": 20_000, "ordinary": 100_000, **more}
        self.caster = table.character(more.pop("name", "Quillon"), class_key, **more)
        self.id = table.do(projects.open_project, self.caster, spell, level)

    @property
    def bench(self):
        return self.table.ask(project_view, self.id)

    @property
    def book(self):
        return self.table.ask(spell_book, self.caster)

    def outlay(self, gold, **more):
        return Outlay(self.caster, funding.RESEARCH, gp(gold), **more)

    def fund(self, gold):
        self.table.do(funding.fund, self.id, self.outlay(gold))

    def aid(self, key, *words, **offering):
        return self.table.do(aids.add_aid, self.id, key, Offering(*words, **offering))

    def begin(self):
        self.table.do(attempts.begin_attempt, self.id)

    def attempt(self, typed, lose=None):
        self.begin()
        self.table.days(self.bench.outlook.attempt_days)
        return self.table.do(attempts.roll_attempt, self.id, typed, lose)

    def hire(self, name, xp=None, **terms):
        recruit = Recruit(name, {} if xp is None else {"magic-user": xp * XP})
        return self.table.do(take_on, recruit, self.caster, Terms("apprentice", 0, **terms))


def overridden(table, rule, action, *arguments):
    """The rule is named and nothing changes; allowed anyway, the action is done and logged."""
    before = table.rows()
    with pytest.raises(RuleBroken, match=rule) as broken:
        table.do(action, *arguments)
    assert table.rows() == before
    value = table.do(action, *arguments, allow=True)
    assert f"Allowed anyway: {str(broken.value).rstrip('.')}" in table.chronicle()
    assert table.faults() == []
    return value
