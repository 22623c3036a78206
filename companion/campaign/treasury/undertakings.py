"""Strongholds and goals: what a character pays toward over many sessions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Unpack

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import keep_links
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import active_career, level_by_xp
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.estates import Estate
from companion.campaign.treasury.items import check_quantity
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.treasury.experience import GOAL, STRONGHOLD
from companion.store.core.chronicle import PAYMENTS_INTO_ACCOUNT
from companion.store.core.ledger import OUTSIDE, WORLD, Account, AccountKind, transfer
from companion.store.treasury.undertakings import UNDERTAKING_IDS, Undertaking, Work


class WorkView(NamedTuple):
    """One of a stronghold's works. They are paid for in order."""

    id: int
    name: str
    quantity: int
    cost: Money
    paid: Money


@dataclass(frozen=True)
class UndertakingView:
    """A stronghold or a goal, with what has been paid toward it."""

    id: int
    outlet: str
    name: str
    owner_id: int
    owner: str
    site: str
    cleared: bool
    closed: bool
    paid: Money
    target: Money | None
    works: tuple[WorkView, ...]

    @property
    def cost(self) -> Money | None:
        """The sum of a stronghold's works, or a goal's target."""
        return sum(work.cost for work in self.works) or self.target

    @property
    def share(self) -> float | None:
        return min(self.paid / self.cost, 1) if self.cost else None

    @property
    def so_far(self) -> str:
        return show_gp(self.paid) + (f" of {show_gp(self.cost)}" if self.cost else " so far")


class UndertakingDetails(TypedDict, total=False):
    """The parts of an undertaking that can be edited."""

    name: str
    owner_id: int
    target: Money | None
    site: str
    cleared: bool
    closed: bool


@dataclass(frozen=True)
class Undertaken(Event, kind="undertaken", section=Section.SPENDING):
    outlet: str
    name: str

    def words(self, context: EventContext) -> str:
        verb = "plans a stronghold" if self.outlet == STRONGHOLD else "takes up a goal"
        return f"{context.who} {verb}: {self.name}"


def account_of(undertaking_id: int) -> Account:
    """The account of what has been paid toward an undertaking.

    The outside world keeps a tally for each, so that a corrected payment corrects the total.
    """
    return Account(OUTSIDE, AccountKind.WORLD, undertaking_id)


def progress(reader: Reader, undertaking_id: int) -> UndertakingView:
    """How far an undertaking has got."""
    row = reader.get(Undertaking, undertaking_id)
    paid, cost, works = reader.balance(account_of(row.id)), 0, []
    for work in reader.rows(Work, "undertaking_id = ?", row.id):
        price = work.price * work.quantity
        works.append(
            WorkView(work.id, work.name, work.quantity, price, min(max(paid - cost, 0), price))
        )
        cost += price
    return UndertakingView(
        id=row.id,
        outlet=row.outlet,
        name=row.name,
        owner_id=row.owner_id,
        owner=reader.name(row.owner_id),
        site=row.site,
        cleared=row.cleared,
        closed=row.closed,
        paid=paid,
        target=row.target,
        works=tuple(works),
    )


def undertaking_ids(reader: Reader, outlet: str) -> list[int]:
    """The strongholds, or the goals. Those still under way come first."""
    return [row[0] for row in reader.report(UNDERTAKING_IDS, outlet)]


def under_way(reader: Reader, owner_id: int | None = None) -> list[Undertaking]:
    """The undertakings that are not closed. Everyone's, or one person's."""
    return reader.rows(Undertaking, "NOT closed AND owner_id = coalesce(?, owner_id)", owner_id)


def payments(reader: Reader, undertaking_id: int, most: int) -> list[int]:
    """The payments toward an undertaking. Their events, the latest first."""
    return [
        row[0] for row in reader.report(PAYMENTS_INTO_ACCOUNT, *account_of(undertaking_id), most)
    ]


def early_to_build(reader: Reader, person_id: int) -> str:
    """Why someone is early to build. Advice only. Empty from name level on."""
    if career := active_career(reader, person_id):
        one, level = keyed(CLASSES, career.class_key, reader.rules), level_by_xp(reader, career)
        if level < (usual := one.builds_from or one.name_level):
            custom = f"By custom a {one.label.lower()} builds at level {usual}"
            return f"{custom}; {reader.name(person_id)} is level {level}."
    return ""


def undertake(
    tx: Tx,
    outlet: str,
    owner_id: int,
    name: str,
    *,
    target: Money | None = None,
    site: str = "",
    paid_before: Money = 0,
) -> int:
    """Plan a stronghold or take up a goal, and return its id.

    What was `paid_before` the books began earns nothing.
    """
    require_alive(tx, owner_id)
    row = Undertaking(outlet=outlet, owner_id=owner_id, name=name)
    _amend(tx, row, UndertakingDetails(target=target, site=site))
    tx.add(row)
    if paid_before:
        check_amount(paid_before)
    moves = transfer(WORLD, account_of(row.id), paid_before)
    tx.log(Undertaken(outlet, row.name), owner_id, moves=moves)
    return row.id


def amend(tx: Tx, undertaking_id: int, **changes: Unpack[UndertakingDetails]) -> None:
    """Edit an undertaking."""
    row = tx.get(Undertaking, undertaking_id)
    _amend(tx, row, changes)
    tx.say(f"The plan for {row.name} is changed")


def _amend(tx: Tx, row: Undertaking, changes: UndertakingDetails) -> None:
    was, row.name = row.name, tidy_name(changes.get("name", row.name), f"A {row.outlet}")
    keep_links(tx, was, row.name)
    row.site = tidy_name(changes.get("site", row.site), "A site", optional=True)
    row.owner_id = tx.person(changes.get("owner_id", row.owner_id)).id
    if target := changes.get("target", row.target):
        check_amount(target)
    row.target = target or None
    row.cleared = changes.get("cleared", row.cleared)
    row.closed = changes.get("closed", row.closed)


def add_work(tx: Tx, undertaking_id: int, name: str, price: Money, quantity: int = 1) -> None:
    """Add a part to a stronghold's plan."""
    check_amount(price)
    check_quantity(quantity)
    check_amount(price * quantity)
    row, name = tx.get(Undertaking, undertaking_id), tidy_name(name, "A work")
    tx.add(Work(undertaking_id=row.id, name=name, quantity=quantity, price=price))
    tx.say(f"{name} is planned for {row.name}, at {show_gp(price * quantity)}")


def drop_work(tx: Tx, work_id: int) -> None:
    """Take a part out of a plan. What was paid for it goes to the works after it."""
    work = tx.get(Work, work_id)
    tx.say(f"{work.name} is struck from the plan")
    tx.delete(work)


@dataclass(frozen=True)
class LeftBehind(Event, kind="undertaking_left", section=Section.DEATHS):
    undertaking_id: int
    name: str

    def words(self, context: EventContext) -> str:
        if heirs := context.people[1:]:
            return f"{context.name(heirs[0])} takes over {self.name} from {context.who}"
        return f"{context.who} leaves a goal unfinished: {self.name}"


def strongholds_left(reader: Reader, person_id: int) -> list[str]:
    """The strongholds that someone dead leaves."""
    own = reader.rows(Undertaking, "owner_id = ?", person_id)
    return [row.name for row in own if row.outlet == STRONGHOLD]


def bequeath_undertakings(tx: Tx, estate: Estate) -> None:
    """Pass on the dead's strongholds, and close their goals.

    A stronghold outlives its builder. A goal was theirs alone.
    """
    for row in tx.rows(Undertaking, "owner_id = ?", estate.dead_id):
        if row.outlet == GOAL and not row.closed:
            row.closed = True
            tx.log(LeftBehind(row.id, row.name), estate.dead_id)
        elif row.outlet == STRONGHOLD and estate.heir:
            row.owner_id = estate.heir
            tx.log(LeftBehind(row.id, row.name), estate.dead_id, estate.heir)


def take_back_undertaking(tx: Tx, estate: Estate, line: ChronicleLine) -> bool:
    """Return an undertaking that an estate moved."""
    if not isinstance(line.event, LeftBehind):
        return False
    row = tx.get(Undertaking, line.event.undertaking_id)
    if row.outlet == GOAL:
        row.closed = False
    elif row.owner_id == estate.heir:
        row.owner_id = estate.dead_id
    return row.owner_id == estate.dead_id


def find_undertakings(reader: Reader) -> Iterator[Findable]:
    """Strongholds and goals, for search."""
    for row in reader.rows(Undertaking):
        detail = f"{row.outlet.capitalize()}, {reader.name(row.owner_id)}"
        yield Findable(row.name, detail, Place("treasury", f"{row.outlet}s", row.id), row.site)
