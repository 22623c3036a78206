"""What a continued campaign already has. These entries earn, charge and roll nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.research import aids, attempts, projects
from companion.campaign.research.casters import caster
from companion.campaign.research.designs import to_json
from companion.campaign.research.spell_books import owns
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.rules.party.classes import keyed
from companion.rules.research.planner import FURTHEST_DAY
from companion.rules.research.steps import AIDS, check_level
from companion.store.core.ledger import WORLD, transfer
from companion.store.research import OwnedSpell


@dataclass(frozen=True)
class OpeningProgress:
    """How far a project had got before the books began.

    `aids` are sources by the aid's key. With `days_left` 0, the roll is waiting.
    """

    gold: Money = 0
    aids: Mapping[str, str] = field(default_factory=dict)
    days_left: int | None = None
    retry_in: int | None = None


@dataclass(frozen=True)
class PoolEntered(Event, kind="pool_entered", section=Section.BOOKS):
    def words(self, context: EventContext) -> str:
        return f"Opening entry: {show_gp(-context.paid_out)} in {context.who}'s research pool"


@dataclass(frozen=True)
class ProjectEntered(Event, kind="project_entered", section=Section.BOOKS):
    spell: str
    chance: int

    def words(self, context: EventContext) -> str:
        return f"Opening entry: {context.who} is researching {self.spell}, at {self.chance}%"


@dataclass(frozen=True)
class SpellEntered(Event, kind="spell_entered", section=Section.BOOKS):
    spell: str

    def words(self, context: EventContext) -> str:
        return f"Opening entry: {context.who} owns {self.spell}"


def enter_pool(tx: Tx, person_id: int, amount: Money) -> None:
    """Enter gold that is already in a pool."""
    check_amount(amount)
    tx.log(PoolEntered(), person_id, moves=transfer(WORLD, projects.pool_of(person_id), amount))


def enter_project(tx: Tx, person_id: int, name: str, level: int, progress: OpeningProgress) -> int:
    """Enter a project that is already begun, and return its id."""
    project = projects.add_project(tx, person_id, name, level)
    if progress.gold:
        check_amount(progress.gold)
    if progress.days_left is not None and progress.retry_in is not None:
        raise Refusal("An attempt is either under way or waiting to be retried, not both.")
    if not 0 <= (progress.days_left or progress.retry_in or 0) <= FURTHEST_DAY:
        raise Refusal(f"The days are from 0 to {FURTHEST_DAY:,}.")
    for key, source in progress.aids.items():
        named = tidy_name(source, "An aid", optional=True) or "from before"
        aids.place_aid(tx, project, keyed(AIDS, key, tx.rules), named)
    if progress.days_left is not None:
        projects.require_free(tx, person_id)
        attempts.set_going(tx, project, progress.days_left * DAY)
    elif progress.retry_in is not None:
        project.failures, project.retry_at = 1, tx.now + progress.retry_in * DAY
    ready = projects.preparation(tx, project).plus(progress.gold)
    moves = transfer(WORLD, projects.gold_of(project), progress.gold)
    tx.log(ProjectEntered(project.name, ready.percent), person_id, moves=moves)
    return project.id


def enter_spell(tx: Tx, person_id: int, name: str, level: int, how_won: str = "") -> None:
    """Enter a spell that is already owned. Also for the spells that a new caster starts with."""
    check_level(level)
    who, name = caster(tx, person_id), tidy_name(name, "A spell")
    if owns(tx, person_id, name):
        raise Refusal(f"{who.name} already owns {name}.")
    spell = OwnedSpell(
        person_id=person_id,
        name=name,
        level=level,
        design=to_json(projects.design_of(tx, name, level, who.tradition)),
        how_won=tidy_name(how_won, "How a spell was won", optional=True),
    )
    tx.add(spell)
    tx.log(SpellEntered(name), person_id)
