"""What each kind of aid needs, and what it uses up.

Each taker checks an offering, takes it, and returns the words that name its source.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters import captives
from companion.campaign.party.rolling import hit_point_gain
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import die
from companion.campaign.research import grimoires
from companion.campaign.research.casters import caster, same_name
from companion.campaign.research.funding import RESEARCH
from companion.campaign.research.spell_books import owns, spell_book
from companion.campaign.retainers.employment import staff
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import count, listing, tidy_name
from companion.rules.party.classes import ABILITIES, SCORES
from companion.rules.party.hit_dice import HIT_POINTS
from companion.rules.research.steps import Takes, apprentice_level, has_soul, souls_needed
from companion.store.research import Project

ESP = "ESP"
MOST_STRANGERS = 9_999
_NO_SOUL = "Only an intelligent, living soul will serve, and {} is not one."


@dataclass(frozen=True)
class Offering:
    """What the referee offers for an aid.

    Each kind of aid reads the fields that concern it. `words` name what the books lack.
    """

    words: str = ""
    item_id: int | None = None
    grimoire_id: int | None = None
    people: Sequence[int] = field(default_factory=tuple)
    captive_ids: Sequence[int] = field(default_factory=tuple)
    strangers: int = 0
    price: Money | None = None
    ability: str | None = None  # a self-sacrifice with none gives up a hit die
    typed: int | None = None
    fee: Money | None = None  # asked for the use of any aid


class Apprentice(NamedTuple):
    """A retainer, and whether they can assist."""

    id: int
    name: str
    able: bool


@dataclass(frozen=True)
class AidBought(Event, kind="aid_bought", section=Section.RESEARCH):
    outlet: ClassVar[str] = RESEARCH
    what: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} spends {show_gp(context.paid_out)} on {self.what}"


@dataclass(frozen=True)
class SelfDiminished(Event, kind="self_diminished", section=Section.RESEARCH, announced=True):
    what: str
    was: int
    now: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} falls from {self.was} to {self.now} in {self.what}, for good"


def apprentices(reader: Reader, project: Project) -> list[Apprentice]:
    """The caster's retainers, and whether each is fit to assist."""
    needed = apprentice_level(project.level, reader.rules)
    found = (caster(reader, one.retainer_id) for one in staff(reader, project.person_id))
    return [Apprentice(one.id, one.name, not needed or one.can_cast(needed)) for one in found]


def _named(offering: Offering, wanted: str) -> str:
    if not offering.words.strip():
        raise Refusal(wanted)
    return tidy_name(offering.words, "An aid")


def buy(tx: Tx, project: Project, what: str, price: Money | None) -> None:
    """Pay for an aid. It earns XP as research does, and buys no step of gold."""
    if price:
        pay_outlay(tx, AidBought(what), Outlay(project.person_id, RESEARCH, price), save=False)


def _require_own(tx: Tx, project: Project, what: str, owner_id: int | None) -> None:
    """What the party holds in common will do."""
    rule = f"{what} is not {tx.name(project.person_id)}'s to use up."
    tx.require(owner_id in (None, project.person_id), rule)


def _require_in_service(tx: Tx, project: Project, person_id: int) -> None:
    serves = any(one.retainer_id == person_id for one in staff(tx, project.person_id))
    tx.require(serves, f"{tx.name(person_id)} is not in {tx.name(project.person_id)}'s service.")


def _access(tx: Tx, project: Project, offering: Offering) -> str:
    return _named(offering, "Say which, so that it cannot serve twice.")


def _item(tx: Tx, project: Project, offering: Offering) -> str:
    if offering.item_id is None:
        raise Refusal("Choose the item.")
    item = items.take_item(tx, offering.item_id, 1)
    _require_own(tx, project, item.name, item.owner_id)
    items.lose_item(tx, item.id, items.USED_UP)
    return item.name


def _creature(tx: Tx, project: Project, offering: Offering) -> str:
    if not offering.captive_ids:
        bought = _named(offering, "Choose a captive, or name the creature that is bought.")
        tx.require(offering.price, "A creature that was not captured must be bought.")
        buy(tx, project, bought, offering.price)
        return bought
    captive = captives.captive(tx, offering.captive_ids[0])
    _require_own(tx, project, captive.name, captive.owner_id)
    tx.require(
        captive.magical, f"Only a magical creature will serve, and {captive.name} is not one."
    )
    return captives.label_of(captives.use_up(tx, captive.id, "dissection"))


def _book(tx: Tx, project: Project, offering: Offering) -> str:
    if offering.grimoire_id is not None:
        one = grimoires.grimoire(tx, offering.grimoire_id)
        if one.gone:
            raise Refusal(f"{one.title} is {one.gone}.")
        tx.require(
            same_name(one.spell or "", project.name), f"{project.name} is not in {one.title}."
        )
        return one.title
    if not offering.people:
        return _named(offering, "Say whose book it is.")
    lender = tx.person(offering.people[0])
    tx.require(lender.id != project.person_id, "The book must be someone else's.")
    tx.require(owns(tx, lender.id, project.name), f"{project.name} is not in {lender.name}'s book.")
    return f"{lender.name}'s book"


def _is_a_soul(reader: Reader, project: Project, person_id: int) -> bool:
    """A retainer's job tells a mule from a porter, and a minion goes by its monster's name."""
    person = reader.person(person_id)
    kinds = [one.job for one in staff(reader, project.person_id) if one.retainer_id == person_id]
    kinds += [person.name] if person.stat_line else []
    return all(has_soul(kind, reader.rules) for kind in kinds)


def _souls(tx: Tx, project: Project, offering: Offering) -> str:
    if not 0 <= offering.strangers <= MOST_STRANGERS:
        raise Refusal(f"Other victims number from 0 to {MOST_STRANGERS:,}.")
    if project.person_id in offering.people:
        raise Refusal("The caster cannot be a victim.")
    needed = souls_needed(project.step_price, tx.rules)
    souls, victims = len(offering.people) + offering.strangers, []
    for person_id in offering.people:
        _require_in_service(tx, project, person_id)
        tx.require(_is_a_soul(tx, project, person_id), _NO_SOUL.format(tx.name(person_id)))
        die(tx, person_id, f"sacrificed for {project.name}")
        victims.append(tx.name(person_id))
    for captive_id in offering.captive_ids:
        captive = captives.captive(tx, captive_id)
        _require_own(tx, project, captive.name, captive.owner_id)
        tx.require(captive.alive, f"A carcass has no soul to give: {captive.name}.")
        block = captive.block
        living = block and not block.undead and has_soul(block.name, tx.rules)
        tx.require(living, _NO_SOUL.format(captive.name))
        # Of a lot, no more die than are needed.
        if number := min(captive.number, max(0, needed - souls)):
            victims.append(captives.label_of(captives.use_up(tx, captive_id, "sacrifice", number)))
            souls += number
    if offering.strangers:
        who = tidy_name(offering.words, "An aid", optional=True)
        victims.append(count(offering.strangers, "victim") + (who and f" ({who})"))
    tx.require(souls >= needed, f"Too few souls: {project.name} needs {needed:,}, not {souls:,}.")
    return listing(victims) or "no victims"


def _self(tx: Tx, project: Project, offering: Offering) -> str:
    if offering.ability is None:
        return _hit_die(tx, project.person_id, offering.typed)
    person, ability = tx.person(project.person_id), ABILITIES[offering.ability]
    score = person.scores[offering.ability]
    if score is None:
        raise Refusal(f"{person.name}'s {ability} is not on the sheet.")
    roll = tx.roll("1d4", typed=offering.typed)
    # Judged by the worst that the die can do, or a refusal would be a free roll.
    worst = 4 if offering.typed is None else roll.total
    rule = f"No sacrifice may leave a score under {SCORES[0]}, and {ability} is {score}."
    tx.require(score - worst >= SCORES[0], rule)
    left = max(SCORES[0], score - roll.total)
    setattr(person, ability.lower(), left)
    tx.log(SelfDiminished(ability, score, left), person.id, rolls=[roll])
    return f"1d4 {ability}"


def _hit_die(tx: Tx, person_id: int, typed: int | None) -> str:
    person, had = tx.person(person_id), sheet(tx, person_id).hit_dice
    tx.require(had.dice > 1, f"No sacrifice may leave {person.name} without hit dice.")
    tx.require(
        not hit_point_gain(tx, person_id), f"{person.name} has a new level to roll for first."
    )
    person.hit_dice_lost += 1
    left = sheet(tx, person_id).hit_dice
    tx.log(SelfDiminished("hit dice", int(had.dice), int(left.dice)), person_id)
    # Where hit points are kept, no later roll would ever take the die off.
    if tx.rules[HIT_POINTS] == "level" and (was := person.max_hit_points):
        roll = tx.roll(f"1d{had.sides}", typed=typed)
        most = max(1, was - roll.total)
        person.hit_points, person.max_hit_points = min(person.hit_points or 0, most), most
        person.rolled_hit_dice = str(left)
        tx.log(SelfDiminished("hit points", was, most), person_id, rolls=[roll])
    return "a hit die"


def _apprentices(tx: Tx, project: Project, offering: Offering) -> str:
    chosen = [tx.person(person_id) for person_id in dict.fromkeys(offering.people)]
    level = apprentice_level(project.level, tx.rules)
    for person in chosen:
        _require_in_service(tx, project, person.id)
        able = not level or caster(tx, person.id).can_cast(level)
        tx.require(able, f"{person.name} cannot prepare spells of level {level}.")
    rule = f"Too few apprentices: {project.name} needs {project.level}, not {len(chosen)}."
    tx.require(len(chosen) >= project.level, rule)
    return listing(sorted(person.name for person in chosen)) or "no apprentices"


def _mind(tx: Tx, project: Project, offering: Offering) -> str:
    book = spell_book(tx, project.person_id)
    tx.require(book.can_prepare(ESP), f"It takes {ESP}, which {book.caster.name} cannot prepare.")
    if not offering.captive_ids:
        return _named(offering, "Say whose mind it is.")
    captive = captives.captive(tx, offering.captive_ids[0])
    tx.require(captive.alive and not captive.gone, f"{captive.name} is not a living captive.")
    return captive.name


def _gift(tx: Tx, project: Project, offering: Offering) -> str:
    spirit, gifts = _named(offering, "Name the demon or spirit."), []
    if offering.item_id is not None:
        gifts.append(_item(tx, project, offering))
    if offering.price:
        buy(tx, project, f"a gift for {spirit}", offering.price)
        gifts.append(show_gp(offering.price))
    tx.require(gifts, f"Nothing is had from {spirit} without a gift.")
    return f"{listing(gifts)} for {spirit}" if gifts else spirit


TAKERS: dict[Takes, Callable[[Tx, Project, Offering], str]] = {
    Takes.ITEM: _item,
    Takes.CREATURE: _creature,
    Takes.BOOK: _book,
    Takes.SOULS: _souls,
    Takes.SELF: _self,
    Takes.APPRENTICES: _apprentices,
    Takes.MIND: _mind,
    Takes.GIFT: _gift,
    Takes.ACCESS: _access,
}
