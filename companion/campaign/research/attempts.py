"""An attempt runs on the clock, waits in the Due list, and ends with one roll."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research import projects
from companion.campaign.research.projects import NOT_WORKING, aids_of, gold_of, under_way
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, days_between, show_date, show_day
from companion.rules.core.dice import Roll
from companion.rules.core.money import show_gp
from companion.rules.core.words import count, listing, percent
from companion.rules.party.whereabouts import Status
from companion.rules.research.steps import RETRY_DAYS, Preparation, Takes, attempt_days
from companion.store.core.ledger import WORLD, transfer
from companion.store.party import Person
from companion.store.research import OwnedSpell, Project

GOLD = 0  # in place of an aid's id, as the step to lose


@dataclass(frozen=True)
class AttemptBegun(Event, kind="attempt_begun", section=Section.RESEARCH):
    spell: str
    chance: int
    days: int

    def words(self, context: EventContext) -> str:
        work = count(self.days, "day")
        return f"{context.who} begins {work} of work on {self.spell}, at {self.chance}%"


@dataclass(frozen=True)
class AttemptEnded(Event, kind="attempt_ended", section=Section.BOOKS, announced=True):
    spell: str

    def words(self, context: EventContext) -> str:
        return f"{context.who}'s roll for {self.spell} falls due"


@dataclass(frozen=True)
class SpellWon(Event, kind="spell_won", section=Section.RESEARCH, announced=True):
    spell: str
    chance: int

    def words(self, context: EventContext) -> str:
        rolled = context.rolls[0].total
        return f"{context.who} masters {self.spell}, rolling {rolled} at {self.chance}%"


@dataclass(frozen=True)
class AttemptFailed(Event, kind="attempt_failed", section=Section.RESEARCH, announced=True):
    spell: str
    chance: int
    lost: str

    def words(self, context: EventContext) -> str:
        failed = f"fails at {self.spell}, rolling {context.rolls[0].total} at {self.chance}%"
        return f"{context.who} {failed}" + (self.lost and f", and loses {self.lost}")


def begin_attempt(tx: Tx, project_id: int) -> None:
    """Start an attempt, which runs on the clock."""
    project = projects.still_open(tx, project_id)
    person, ready = tx.person(project.person_id), projects.preparation(tx, project)
    if under_way(project):
        raise Refusal(f"An attempt at {project.name} is already under way.")
    require_alive(tx, person.id)
    projects.require_castable(tx, project)
    if project.retry_at is not None:
        day = show_day(project.retry_at, tx.rules)
        rule = f"Too soon after the failure: the next attempt may begin on {day}."
        tx.require(days_between(tx.now, project.retry_at) <= 0, rule)
    rule = f"An attempt needs a gold step, which is {show_gp(ready.next_step_needs)} away."
    tx.require(ready.gold_steps, rule)
    projects.require_free(tx, person.id)
    tx.require(person.status is not Status.ADVENTURING, f"{person.name} is out adventuring.")
    days = attempt_days(project.level, tx.rules)
    set_going(tx, project, days * DAY)
    tx.log(AttemptBegun(project.name, ready.percent, days), person.id)


def set_going(tx: Tx, project: Project, span: Time) -> None:
    """Have an attempt run for that long, or wait while its caster cannot work."""
    project.retry_at = project.ends_at = project.time_left = None
    if not span:
        project.roll_due = tx.now
    elif tx.person(project.person_id).status in NOT_WORKING:
        project.time_left = span
    else:
        project.ends_at = tx.now + span


def pause_or_resume(tx: Tx, person: Person, was: Status | None) -> None:
    """Stop the work of a caster who goes out or dies, and start it again after."""
    if (person.status in NOT_WORKING) == (was in NOT_WORKING):
        return
    for project in projects.open_projects(tx, person.id):
        if project.ends_at is not None:
            set_going(tx, project, max(0, project.ends_at - tx.now))
        elif project.time_left is not None:
            set_going(tx, project, project.time_left)


def end_attempt(tx: Tx, project: Project) -> None:
    """Have an attempt whose time is up wait for its roll."""
    project.roll_due, project.ends_at = project.ends_at, None
    tx.log(AttemptEnded(project.name), project.person_id)


def cut_short(tx: Tx, project_id: int) -> None:
    """End an attempt early. The roll falls due today, which only the referee can allow."""
    project = projects.still_open(tx, project_id)
    if project.ends_at is None and project.time_left is None:
        raise Refusal(f"No work on {project.name} is under way.")
    tx.require(False, f"The work on {project.name} has not had its full time.")
    set_going(tx, project, 0)
    tx.log(AttemptEnded(project.name), project.person_id)


def roll_attempt(
    tx: Tx, project_id: int, typed: int | None = None, lose: int | None = None
) -> int | None:
    """Roll an attempt that is due.

    Returns the spell if it is won. `lose` picks the step that a failure costs.
    """
    project = projects.still_open(tx, project_id)
    if project.roll_due is None:
        raise Refusal(f"No roll for {project.name} is due.")
    require_alive(tx, project.person_id)
    ready = projects.preparation(tx, project)
    steps = ([GOLD] if ready.gold_steps else []) + [aid.id for aid in aids_of(tx, project)]
    if lose is not None and lose not in steps:
        raise Refusal(f"{project.name} has no such step to lose.")
    roll = tx.roll("1d100", typed=typed)
    with tx.dated(tx.when._replace(at=project.roll_due)):
        if roll.total <= ready.percent:
            return _succeed(tx, project, ready, roll)
        _fail(tx, project, ready, roll, steps[-1] if lose is None and steps else lose)
    return None


def _succeed(tx: Tx, project: Project, ready: Preparation, roll: Roll) -> int:
    used = aids_of(tx, project)
    means = [show_gp(ready.gold)] if ready.gold else []
    means += [f"{aid.label.lower()} ({aid.source})" for aid in used]
    how = f"Researched, and won on {show_date(tx.when.at, tx.rules)}"
    how += f", after {count(project.failures, 'failure')}" if project.failures else ""
    how += f", with {listing(means)}" if means else ""
    spell = OwnedSpell(
        person_id=project.person_id,
        name=project.name,
        level=project.level,
        design=project.design,
        how_won=how,
        bound=any(aid.takes == Takes.SELF for aid in used),
    )
    won = SpellWon(project.name, ready.percent)
    tx.log(won, project.person_id, moves=projects.close(tx, project), rolls=[roll])
    return tx.add(spell).id


def _fail(tx: Tx, project: Project, ready: Preparation, roll: Roll, lose: int | None) -> None:
    lost, moves = "", []
    if lose == GOLD:
        lost, moves = "a step of gold", transfer(gold_of(project), WORLD, ready.price)
    for aid in aids_of(tx, project):
        if aid.id == lose:
            lost, aid.lost = f"the step from {aid.label.lower()}", True
    project.failures += 1
    project.roll_due = None
    project.retry_at = tx.when.at + tx.rules[RETRY_DAYS] * DAY
    failed = AttemptFailed(project.name, ready.percent, lost)
    tx.log(failed, project.person_id, moves=moves, rolls=[roll])


def attempts_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Attempts' rolls, and the days on which they may be tried again."""
    timed = "closed = 0 AND coalesce(roll_due, ends_at, retry_at) <= ?"
    for project in reader.rows(Project, timed, by):
        person, place = reader.person(project.person_id), Place("research", "projects", project.id)
        at = project.ends_at if project.roll_due is None else project.roll_due
        if person.status is Status.DEAD:
            continue
        if at is not None:
            chance = percent(projects.preparation(reader, project).chance)
            yield Due(at, f"{person.name} rolls for {project.name}, at {chance}", place)
        elif project.retry_at is not None and project.retry_at > reader.now:
            yield Due(project.retry_at, f"{person.name} may try {project.name} again", place)


def check_attempts(reader: Reader) -> Iterator[str]:
    """An attempt runs only while its caster can work."""
    for project in projects.open_projects(reader):
        working = reader.person(project.person_id).status not in NOT_WORKING
        if (project.time_left if working else project.ends_at) is not None:
            yield f"The attempt at {project.name} is out of step with where its caster is."
