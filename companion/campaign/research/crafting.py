"""Making a scroll, a potion or another magic item: paid for at once, and finished by the clock."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.sheet import sheet_place
from companion.campaign.research import projects, scrolls
from companion.campaign.research.funding import RESEARCH
from companion.campaign.research.spell_books import spell_book
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, days_between
from companion.rules.core.money import GP, show_gp
from companion.rules.core.words import count, quoted, tidy_name
from companion.rules.party.whereabouts import Status
from companion.rules.research.crafting import MOST_PLUS, RECIPES, level_to_make
from companion.store.party import Person
from companion.store.research import Crafting, Scroll


class WorkInHand(NamedTuple):
    """Something that is being made."""

    id: int
    name: str
    days_left: int
    paused: bool

    @property
    def progress(self) -> str:
        return f"{'paused, ' if self.paused else ''}{count(self.days_left, 'day')} left"


@dataclass(frozen=True)
class CraftingBegun(Event, kind="crafting_begun", section=Section.RESEARCH):
    outlet: ClassVar[str] = RESEARCH
    item: str
    days: int

    def words(self, context: EventContext) -> str:
        cost = f"{show_gp(context.paid_out)} and {count(self.days, 'day')}"
        return f"{context.who} begins making {self.item}, for {cost}"


@dataclass(frozen=True)
class CraftingFinished(Event, kind="crafting_finished", section=Section.RESEARCH, announced=True):
    item: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} finishes {self.item}"


@dataclass(frozen=True)
class CraftingAbandoned(Event, kind="crafting_abandoned", section=Section.RESEARCH):
    item: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} gives up making {self.item}"


def begin_crafting(tx: Tx, person_id: int, recipe_label: str, name: str = "", plus: int = 1) -> int:
    """Pay for an item and start on it. `name` is a scroll's spell, or an open recipe's item."""
    recipe = next((one for one in tx.rules[RECIPES] if one.label == recipe_label), None)
    if recipe is None:
        raise Refusal(f"{quoted(recipe_label)} is not in the table of making.")
    book = spell_book(tx, person_id)
    who, least = book.caster, level_to_make(recipe, tx.rules)
    if not who.calling:
        raise Refusal(f"{who.name} casts no spells, and so can make nothing magical.")
    work, times = Crafting(person_id=person_id, name="", quantity=recipe.quantity), 1
    if recipe.makes == "scroll":
        spell = book.ready(tidy_name(name, "A spell"))
        if spell is None:
            raise Refusal(f"{who.name} cannot prepare {name}, and so cannot scribe it.")
        work.name, work.tradition = scrolls.scroll_of(spell.name), who.tradition
        work.spell, work.level = spell.name, spell.level
        times = spell.level if recipe.per == "spell level" else 1
    else:
        work.name = recipe.item or tidy_name(name, "An item")
    if recipe.per == "plus":
        if not 1 <= plus <= MOST_PLUS:
            raise Refusal(f"A plus is from 1 to {MOST_PLUS}.")
        work.name, times = f"{work.name.removesuffix(f'+{plus}').strip()} +{plus}", plus
    tidy_name(work.name, "An item")  # refused now, since the clock cannot be

    tx.require(who.tradition == "magic-user", "Only a magic-user makes scrolls and magic items.")
    tx.require(who.level >= least, f"That takes level {least}, and {who.name} is of {who.level}.")
    projects.require_free(tx, person_id)
    status = tx.person(person_id).status
    tx.require(status is not Status.ADVENTURING, f"{who.name} is out adventuring.")
    days, outlay = recipe.days * times, Outlay(person_id, RESEARCH, recipe.gp * times * GP)
    pay_outlay(tx, CraftingBegun(work.name, days), outlay, save=False)
    _set_going(tx, work, days * DAY)
    return tx.add(work).id


def _set_going(tx: Tx, work: Crafting, span: Time) -> None:
    paused = tx.person(work.person_id).status in projects.NOT_WORKING
    work.ends_at, work.time_left = (None, span) if paused else (tx.now + span, None)


def _span_left(work: Crafting, now: Time) -> Time:
    return (work.time_left or 0) if work.ends_at is None else work.ends_at - now


def pause_or_resume(tx: Tx, person: Person, was: Status | None) -> None:
    """Stop the work of a maker who goes out or dies, and start it again after."""
    for work in tx.rows(Crafting):  # everyone's, since a session moves one person after another
        if work.person_id == person.id:
            _set_going(tx, work, _span_left(work, tx.now))


def finish_crafting(tx: Tx, work: Crafting) -> None:
    """Hand its maker an item whose time is up."""
    item = items.add_item(tx, work.name, work.person_id, quantity=work.quantity)
    if work.spell:
        row = Scroll(item_id=item.id, name=work.spell, level=work.level, tradition=work.tradition)
        tx.add(row)
    tx.log(CraftingFinished(work.name), work.person_id)
    work.ends_at, work.time_left = None, 0
    tx.delete(work)


def abandon_crafting(tx: Tx, crafting_id: int) -> None:
    """Give up work in hand. The gold is spent."""
    work = tx.get(Crafting, crafting_id)
    tx.log(CraftingAbandoned(work.name), work.person_id)
    tx.delete(work)


def work_in_hand(reader: Reader, person_id: int) -> list[WorkInHand]:
    """What someone is making."""
    now = reader.now
    return [
        WorkInHand(w.id, w.name, days_between(now, now + _span_left(w, now)), w.ends_at is None)
        for w in reader.rows(Crafting)
        if w.person_id == person_id
    ]


def crafting_remarks(reader: Reader, person: Person) -> list[str]:
    """What someone is making, for the roster."""
    found = [] if person.status is Status.DEAD else work_in_hand(reader, person.id)
    return [f"making {work.name}" for work in found]


def crafting_due(reader: Reader, by: Time) -> Iterator[Due]:
    """The days on which items will be finished."""
    for work in reader.rows(Crafting, "ends_at <= ?", by):
        words = f"{reader.name(work.person_id)} finishes {work.name}"
        yield Due(work.ends_at or 0, words, sheet_place(reader.person(work.person_id)))
