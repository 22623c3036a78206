"""Taking up a spell, what stands ready for it, and giving it up."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research.casters import caster, same_name
from companion.campaign.research.designs import check_not_ritual, look_up, to_json
from companion.campaign.research.spell_books import owns
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import listing, tidy_name
from companion.rules.party.whereabouts import Status
from companion.rules.research.design import Design
from companion.rules.research.steps import Preparation, check_level, step_price
from companion.store.core.ledger import WORLD, Account, AccountKind, Move, transfer
from companion.store.research import Crafting, Project, ProjectAid

NOT_WORKING = (Status.ADVENTURING, Status.DEAD)


@dataclass(frozen=True)
class ProjectOpened(Event, kind="project_opened", section=Section.RESEARCH):
    spell: str
    level: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} takes up the study of {self.spell}, a spell of level {self.level}"


@dataclass(frozen=True)
class ProjectAbandoned(Event, kind="project_abandoned", section=Section.RESEARCH):
    spell: str

    def words(self, context: EventContext) -> str:
        wasted = f", and the {show_gp(context.paid_out)} put into it" if context.paid_out else ""
        return f"{context.who} gives up {self.spell}{wasted}"


def pool_of(person_id: int) -> Account:
    """The account of a caster's research pool."""
    return Account(person_id, AccountKind.POOL)


def gold_of(project: Project) -> Account:
    """The account of a project's gold."""
    return Account(project.person_id, AccountKind.POOL, project.id)


def open_projects(reader: Reader, person_id: int | None = None) -> list[Project]:
    """The projects still open, of one caster or of all.

    Everyone's are read at once, since a session moves one caster after another.
    """
    found = reader.rows(Project, "closed = 0")
    return [project for project in found if person_id in (None, project.person_id)]


def project_named(reader: Reader, person_id: int, name: str) -> Project | None:
    """A caster's open project for that spell."""
    return next((p for p in open_projects(reader, person_id) if same_name(p.name, name)), None)


def still_open(reader: Reader, project_id: int) -> Project:
    """A project's row. Refuses if it is over."""
    project = reader.get(Project, project_id)
    if project.closed:
        raise Refusal(f"The research into {project.name} is over.")
    return project


def aids_of(reader: Reader, project: Project, *, lost: bool = False) -> list[ProjectAid]:
    """A project's aids. In the order that they were added."""
    return reader.rows(ProjectAid, "project_id = ? AND lost = ?", project.id, lost)


def preparation(reader: Reader, project: Project) -> Preparation:
    """The gold and aids that a project has."""
    gold = reader.balance(gold_of(project))
    return Preparation(project.step_price, gold, len(aids_of(reader, project)))


def under_way(project: Project) -> bool:
    """Whether an attempt is running, paused or waiting for its roll."""
    return (project.ends_at, project.time_left, project.roll_due) != (None, None, None)


def at_work_on(reader: Reader, person_id: int) -> list[str]:
    """What fills a caster's days: an attempt at a spell, or an item being made."""
    spells = [project.name for project in open_projects(reader, person_id) if under_way(project)]
    return spells + [work.name for work in reader.rows(Crafting, "person_id = ?", person_id)]


def require_free(tx: Tx, person_id: int) -> None:
    """Refuse a caster who is at work already, unless the referee allows it."""
    busy = at_work_on(tx, person_id)
    rule = f"One attempt at a time: {tx.name(person_id)} is at work on {listing(busy)}."
    tx.require(not busy, rule)


def require_castable(tx: Tx, project: Project) -> None:
    """Refuse a spell above the caster's reach, unless the referee allows it."""
    who = caster(tx, project.person_id)
    rule = f"Level too high: {who.name} cannot cast spells of level {project.level}."
    tx.require(who.can_cast(project.level), rule)


def require_between_attempts(tx: Tx, project: Project) -> None:
    """Refuse to change the steps during an attempt, unless the referee allows it."""
    require_alive(tx, project.person_id)
    rule = f"An attempt at {project.name} is under way, and its steps are fixed until the roll."
    tx.require(not under_way(project), rule)


def design_of(reader: Reader, name: str, level: int, tradition: str) -> Design | None:
    """The design of the known spell of that name and level."""
    known = look_up(reader, name, tradition)
    return known.design if known and known.level == level else None


def add_project(
    tx: Tx, person_id: int, name: str, level: int, design: Design | None = None
) -> Project:
    """Store a project. The row alone, for a caller that checks the rules and logs the event."""
    check_level(level)
    who, name = caster(tx, person_id), tidy_name(name, "A spell")
    if project_named(tx, person_id, name):
        raise Refusal(f"{who.name} is already researching {name}.")
    project = Project(
        person_id=person_id,
        name=name,
        level=level,
        tradition=who.tradition,
        design=to_json(design or design_of(tx, name, level, who.tradition)),
        step_price=step_price(level, tx.rules),
    )
    return tx.add(project)


def open_project(
    tx: Tx, person_id: int, name: str, level: int, design: Design | None = None
) -> int:
    """Take up a spell, and return the project's id."""
    project = add_project(tx, person_id, name, level, design)
    require_alive(tx, person_id)
    if not design and (known := look_up(tx, name, project.tradition)):
        tx.require(known.level == level, f"{known.name} is a spell of level {known.level}.")
    require_castable(tx, project)
    tx.require(not owns(tx, person_id, name), f"{tx.name(person_id)} already owns {project.name}.")
    tx.log(ProjectOpened(project.name, level), person_id)
    return project.id


def research_design(tx: Tx, person_id: int, design: Design) -> int:
    """Take up a designed spell, and return the project's id."""
    check_not_ritual(design)
    return open_project(tx, person_id, design.name, design.level, design)


def rename_project(tx: Tx, project_id: int, name: str) -> None:
    """Change the name of a project's spell."""
    project, name = still_open(tx, project_id), tidy_name(name, "A spell")
    if project_named(tx, project.person_id, name) not in (None, project):
        raise Refusal(f"{tx.name(project.person_id)} is already researching {name}.")
    ready = preparation(tx, project)
    another = look_up(tx, name, project.tradition) and not same_name(name, project.name)
    rule = f"Preparation never moves to another spell, and {name} is one."
    tx.require(not (another and (ready.gold or ready.aids)), rule)
    tx.say(f"{project.name} is now called {name}")
    project.name = name


def close(tx: Tx, project: Project) -> list[Move]:
    """End a project. Returns the moves that use up its gold, for the caller's event."""
    project.closed = True
    project.ends_at = project.time_left = project.roll_due = project.retry_at = None
    return transfer(gold_of(project), WORLD, tx.balance(gold_of(project)))


def abandon_project(tx: Tx, project_id: int) -> None:
    """Give up a project. Nothing comes back, since preparation never moves to another spell."""
    project = still_open(tx, project_id)
    tx.log(ProjectAbandoned(project.name), project.person_id, moves=close(tx, project))
