"""Adding an aid to a project, and losing one."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.research import projects
from companion.campaign.research.casters import same_name
from companion.campaign.research.offerings import TAKERS, Offering, buy
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import percent
from companion.rules.party.classes import keyed
from companion.rules.research.steps import AIDS, STEPS, Aid, Takes
from companion.store.research import Grimoire, Project, ProjectAid

# The others use their source up, so that the next one is new whatever it is called.
_LASTING = (Takes.BOOK, Takes.APPRENTICES, Takes.MIND, Takes.ACCESS)


@dataclass(frozen=True)
class AidAdded(Event, kind="aid_added", section=Section.RESEARCH):
    spell: str
    aid: str
    source: str

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} gains a step toward {self.spell} by {self.aid.lower()}: {self.source}"
        )


@dataclass(frozen=True)
class AidLost(Event, kind="aid_lost", section=Section.RESEARCH):
    spell: str
    aid: str
    source: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} loses a step toward {self.spell}: {self.aid.lower()} ({self.source})"


def add_aid(tx: Tx, project_id: int, aid_key: str, offering: Offering) -> int:
    """Add a step to a project by an aid, and return the aid's id."""
    project, aid = projects.still_open(tx, project_id), keyed(AIDS, aid_key, tx.rules)
    projects.require_between_attempts(tx, project)
    _require_room(tx, project, aid)
    source = TAKERS[aid.takes](tx, project, offering)
    if aid.takes in _LASTING:
        lost = (one for one in projects.aids_of(tx, project, lost=True) if one.aid_key == aid.key)
        spent = any(same_name(one.source, source) for one in lost)
        tx.require(not spent, f"A lost aid returns only from a new source, not from {source}.")
    buy(tx, project, f"a fee for {source}", offering.fee)
    added = AidAdded(project.name, aid.label, source)
    tx.log(added, project.person_id)
    fee = f", for {show_gp(offering.fee)}" if offering.fee else ""
    tx.say(f"{project.name} gains a step by {aid.label.lower()}: {source}{fee}")
    return place_aid(tx, project, aid, source)


def research_grimoire(tx: Tx, person_id: int, grimoire_id: int) -> int:
    """Take up a grimoire's spell, with the grimoire as an aid. Returns the project's id."""
    one = tx.get(Grimoire, grimoire_id)
    project = projects.project_named(tx, person_id, one.name) or tx.get(
        Project, projects.open_project(tx, person_id, one.name, one.level)
    )
    for aid in tx.rules[AIDS]:
        if (aid.tradition, aid.takes) == (project.tradition, Takes.BOOK):
            add_aid(tx, project.id, aid.key, Offering(grimoire_id=grimoire_id))
            break
    return project.id


def place_aid(tx: Tx, project: Project, aid: Aid, source: str) -> int:
    """Store an aid, with no rule checked and nothing used up."""
    row = ProjectAid(
        project_id=project.id, aid_key=aid.key, label=aid.label, takes=aid.takes, source=source
    )
    return tx.add(row).id


def _require_room(tx: Tx, project: Project, aid: Aid) -> None:
    held = projects.aids_of(tx, project)
    tx.require(aid.tradition == project.tradition, f"{aid.label} is a {aid.tradition}'s aid.")
    rule = f"An aid counts only once: {project.name} already has {aid.label.lower()}."
    tx.require(all(one.aid_key != aid.key for one in held), rule)
    steps = projects.preparation(tx, project).steps
    tx.require(steps < STEPS, f"The chance stops at {percent(1)}, and {project.name} is there.")
    tx.require(len(held) < STEPS - 1, "The last step must be gold.")


def lose_aid(tx: Tx, aid_id: int) -> None:
    """Take an aid from a project.

    When play takes it away: the library burns, or the apprentices leave.
    """
    aid = tx.get(ProjectAid, aid_id)
    project = projects.still_open(tx, aid.project_id)
    if aid.lost:
        raise Refusal(f"{aid.label} is already lost.")
    aid.lost = True
    tx.log(AidLost(project.name, aid.label, aid.source), project.person_id)
