"""Projects as the referee sees them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.research import projects
from companion.campaign.research.designs import from_json
from companion.rules.core.calendar import Time, days_between
from companion.rules.core.money import Money
from companion.rules.core.words import count, percent
from companion.rules.party.whereabouts import Status
from companion.rules.research.design import Design
from companion.rules.research.planner import Outlook
from companion.rules.research.steps import RETRY_DAYS, Preparation, Takes, attempt_days
from companion.store.core.row import AMONG, as_list
from companion.store.party import Person
from companion.store.research import Project, ProjectAid


class Stage(Enum):
    """Where a project stands."""

    PREPARING = auto()
    RUNNING = auto()
    PAUSED = auto()
    ROLL_DUE = auto()
    WAITING = auto()  # after a failure


class AidStep(NamedTuple):
    """A step that an aid has won."""

    id: int
    key: str
    label: str
    takes: Takes
    source: str


@dataclass(frozen=True)
class ProjectView:
    """One open project, with its caster's means."""

    id: int
    name: str
    level: int
    tradition: str
    design: Design | None
    person_id: int
    caster: str
    dead: bool
    aids: tuple[AidStep, ...]
    failures: int
    stage: Stage
    outlook: Outlook
    now: Time
    purse: Money
    pool: Money

    @property
    def ready(self) -> Preparation:
        return self.outlook.ready

    @property
    def progress(self) -> str:
        """60% · 9 days left."""
        chance, left = percent(self.ready.chance), count(self.outlook.roll_in or 0, "day")
        if self.dead:
            return f"{chance} · its caster is dead"
        return {
            Stage.PREPARING: f"{chance} · {'may try again' if self.failures else 'not started'}",
            Stage.RUNNING: f"{chance} · {left} left",
            Stage.PAUSED: f"{chance} · paused, {left} left",
            Stage.ROLL_DUE: f"{chance} · the roll is due",
            Stage.WAITING: f"failed · may retry in {count(self.outlook.free_in, 'day')}",
        }[self.stage]


def _stage(project: Project, now: Time) -> Stage:
    if project.roll_due is not None:
        return Stage.ROLL_DUE
    if projects.under_way(project):
        return Stage.PAUSED if project.ends_at is None else Stage.RUNNING
    return Stage.WAITING if days_between(now, project.retry_at or 0) > 0 else Stage.PREPARING


def _roll_in(project: Project, now: Time) -> int | None:
    if project.time_left is not None:
        return days_between(now, now + project.time_left)
    at = project.ends_at if project.roll_due is None else project.roll_due
    return None if at is None else days_between(now, at)


def project_view(reader: Reader, project_id: int) -> ProjectView:
    """The project with that id."""
    project = reader.get(Project, project_id)
    others = projects.open_projects(reader, project.person_id)
    return _bench(reader, project, others, projects.aids_of(reader, project))


def project_views(reader: Reader) -> list[ProjectView]:
    """Every open project, oldest first, with those of the dead at the end."""
    found = reader.rows(Project, "NOT closed")
    reader.rows(
        Person, f"id {AMONG}", as_list({project.person_id for project in found})
    )  # in one go
    aids = reader.rows(ProjectAid, f"project_id {AMONG} AND NOT lost", as_list(p.id for p in found))
    made = (_bench(reader, p, found, [a for a in aids if a.project_id == p.id]) for p in found)
    return sorted(made, key=lambda one: one.dead)


def _bench(
    reader: Reader, project: Project, others: list[Project], aids: list[ProjectAid]
) -> ProjectView:
    person, now = reader.person(project.person_id), reader.now
    # Another attempt of theirs must end before this one can begin.
    waits = [_roll_in(other, now) or 0 for other in others if other.person_id == person.id]
    outlook = Outlook(
        Preparation(project.step_price, reader.balance(projects.gold_of(project)), len(aids)),
        attempt_days(project.level, reader.rules),
        reader.rules[RETRY_DAYS],
        free_in=max(0, days_between(now, project.retry_at or 0), *waits),
        roll_in=_roll_in(project, now),
    )
    return ProjectView(
        id=project.id,
        name=project.name,
        level=project.level,
        tradition=project.tradition,
        design=from_json(project.design),
        person_id=person.id,
        caster=person.name,
        dead=person.status is Status.DEAD,
        aids=tuple(AidStep(a.id, a.aid_key, a.label, Takes(a.takes), a.source) for a in aids),
        failures=project.failures,
        stage=_stage(project, now),
        outlook=outlook,
        now=now,
        purse=reader.purse(person.id).total,
        pool=reader.balance(projects.pool_of(person.id)),
    )


def research_remarks(reader: Reader, person: Person) -> list[str]:
    """What someone is researching, for the roster."""
    found = [] if person.status is Status.DEAD else projects.open_projects(reader, person.id)
    return [
        f"{'researching' if projects.under_way(project) else 'preparing'} {project.name}"
        for project in sorted(found, key=projects.under_way, reverse=True)
    ]


def find_projects(reader: Reader) -> Iterator[Findable]:
    """Projects, for search."""
    for project in projects.open_projects(reader):
        detail = f"Research, {reader.name(project.person_id)}"
        yield Findable(project.name, detail, Place("research", "projects", project.id))
