"""Gold for a named spell, and for the pool. A coin earns only when it leaves the purse."""

from dataclasses import dataclass
from typing import ClassVar

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.research import projects
from companion.campaign.research.casters import Caster, caster
from companion.campaign.research.designs import KnownSpell, look_up
from companion.campaign.research.projects import gold_of, pool_of
from companion.campaign.research.spell_books import owns
from companion.campaign.treasury.outlets import Outlay, OutletHandler, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import percent, tidy_name
from companion.rules.research.steps import NAMED_SAVE, STEPS
from companion.store.core.ledger import transfer
from companion.store.research import Project

RESEARCH = "research"  # the outlet


@dataclass(frozen=True)
class PoolFilled(Event, kind="pool_filled", section=Section.RESEARCH):
    outlet: ClassVar[str] = RESEARCH
    purpose: str = ""
    hindrance: str = ""  # why the spell that it names could not be taken up

    def words(self, context: EventContext) -> str:
        paid = show_gp(-context.money(context.people[0]))
        hope = self.purpose and f" ({' '.join(filter(None, [self.purpose, self.hindrance]))})"
        return f"{context.who} puts {paid} into the research pool{hope}"


@dataclass(frozen=True)
class ProjectFunded(Event, kind="project_funded", section=Section.RESEARCH):
    outlet: ClassVar[str] = RESEARCH
    spell: str

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} puts {show_gp(-context.money(context.people[0]))} toward {self.spell}"
        )


@dataclass(frozen=True)
class PoolDrawn(Event, kind="pool_drawn", section=Section.RESEARCH):
    spell: str
    amount: Money

    def words(self, context: EventContext) -> str:
        return f"{context.who} puts {show_gp(self.amount)} from the pool toward {self.spell}"


def fill_pool(tx: Tx, outlay: Outlay) -> None:
    """Pay into a caster's research pool."""
    purpose, who = tidy_name(outlay.purpose, "A spell", optional=True), caster(tx, outlay.person_id)
    spell = look_up(tx, purpose, who.tradition) if purpose else None
    filled = PoolFilled(purpose, _hindrance(tx, who, spell) if spell else "")
    pay_outlay(tx, filled, outlay, to=pool_of(outlay.person_id))


def _hindrance(reader: Reader, who: Caster, spell: KnownSpell) -> str:
    """What keeps a caster from researching a spell, if anything."""
    if owns(reader, who.id, spell.name):
        return "is known already"
    return "" if who.can_cast(spell.level) else "is of too high a level as yet"


def fund(tx: Tx, project_id: int, outlay: Outlay) -> None:
    """Pay toward a project. From the caster's purse."""
    project = _with_room(tx, project_id, outlay.amount)
    if outlay.person_id != project.person_id:
        raise Refusal(f"Only {tx.name(project.person_id)} can pay for {project.name}.")
    funded = ProjectFunded(project.name)
    pay_outlay(tx, funded, outlay, to=gold_of(project), save=tx.rules[NAMED_SAVE])


def fund_from_pool(tx: Tx, project_id: int, amount: Money) -> None:
    """Move gold from the pool to a project. It earns nothing again."""
    project = _with_room(tx, project_id, amount)
    pool = pool_of(project.person_id)
    if amount > (held := tx.balance(pool)):
        raise Refusal(f"The pool holds {show_gp(held)}, not {show_gp(amount)}.")
    moves = transfer(pool, gold_of(project), amount)
    tx.log(PoolDrawn(project.name, amount), project.person_id, moves=moves)


def _with_room(tx: Tx, project_id: int, amount: Money) -> Project:
    check_amount(amount)
    project = projects.still_open(tx, project_id)
    projects.require_between_attempts(tx, project)
    room = projects.preparation(tx, project).short_of(STEPS)
    takes = f"only {show_gp(room)} more" if room else "no more"
    tx.require(amount <= room, f"The chance stops at {percent(1)}: {project.name} takes {takes}.")
    return project


def _meant(reader: Reader, outlay: Outlay) -> Project | KnownSpell | None:
    """What an outlay's purpose names.

    A project of theirs, or a spell that they could take up. Anything else is for the pool.
    """
    if not outlay.purpose.strip():
        return None
    if project := projects.project_named(reader, outlay.person_id, outlay.purpose):
        return project
    who = caster(reader, outlay.person_id)
    spell = look_up(reader, outlay.purpose, who.tradition)
    return spell if spell and not _hindrance(reader, who, spell) else None


def _book(tx: Tx, outlay: Outlay) -> None:
    meant = _meant(tx, outlay)
    if meant is None:
        fill_pool(tx, outlay)
    elif isinstance(meant, Project):
        fund(tx, meant.id, outlay)
    else:
        fund(tx, projects.open_project(tx, outlay.person_id, *meant), outlay)


RESEARCH_HANDLER = OutletHandler(
    RESEARCH,
    _book,
    asks="Which spell? Empty for the pool",
    suggests=lambda reader, person_id: [p.name for p in projects.open_projects(reader, person_id)],
    saves=lambda reader, outlay: reader.rules[NAMED_SAVE] or _meant(reader, outlay) is None,
)
