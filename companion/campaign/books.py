"""The campaign as a query sees it."""

import json
import sqlite3
from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlmodel import col, select, text

from companion.refusal import Refusal
from companion.rules.calendar import Time
from companion.rules.experience import Purse
from companion.rules.rulebook import Rulebook
from companion.rules.upkeep import Status
from companion.store import ledger
from companion.store.held import Holder
from companion.store.ledger import PARTY, Account, Kind
from companion.store.tables.campaign import Cover
from companion.store.tables.people import Career, Person
from companion.store.tables.row import Row

T = TypeVar("T")
P = ParamSpec("P")
R = TypeVar("R", bound=Row)

AMONG = "IN (SELECT value FROM json_each(?))"  # a list as JSON, since parameters are limited
_UNREAD = text(f"id {AMONG}".replace("?", ":ids"))


class Audience(StrEnum):
    REFEREE = "referee"
    PLAYERS = "players"


class Place(NamedTuple):
    """Somewhere in the window: a tab, a page of it, and the id of a thing on that page."""

    tab: str
    page: str = ""
    id: int | None = None


class Books:
    """Lasts until the next write. Hand out ids and frozen results, never its rows."""

    def __init__(
        self, orm: Holder, db: sqlite3.Connection, rules: Rulebook, audience: Audience
    ) -> None:
        self.orm = orm
        self.rules = rules
        self.audience = audience
        self._db = db
        self.answers: dict[tuple[object, ...], Any] | None = {}  # see `remembered`

    @property
    def for_referee(self) -> bool:
        return self.audience is Audience.REFEREE

    def secret(self, value: T) -> T | None:
        """Pass every secret through this on its way into a result."""
        return value if self.for_referee else None

    @property
    def db(self) -> sqlite3.Connection:
        """For plain SQL, with every change so far written out."""
        self.orm.flush()
        return self._db

    def sql(self, query: str, *values: object) -> sqlite3.Cursor:
        """As `db`, for a query that an action asks for each person in turn."""
        self.orm.flush_for(query)
        return self._db.execute(query, values)

    @cached_property
    def cover(self) -> Cover:
        return self.get(Cover, 1)

    @property
    def now(self) -> Time:
        return self.cover.now

    def get(self, table: type[R], row_id: int) -> R:
        row = self.orm.held.get((table, row_id))
        if isinstance(row, table) and row in self.orm:
            return row
        row = self.orm.get(table, row_id)
        if row is None:
            raise Refusal("That is no longer in the campaign.")
        self.orm.held[table, row_id] = row
        return row

    def all(self, table: type[R], *conditions: Any) -> list[R]:
        """Rows that meet the conditions, oldest first."""
        rows = list(self.orm.exec(select(table).where(*conditions).order_by(col(table.id))))
        self.orm.held.update(((table, row.id), row) for row in rows)
        return rows

    def where(self, table: type[R], condition: str, *values: object) -> list[R]:
        """As `all`, in plain SQL. Far quicker where the rows are already held, or are none."""
        query = f"SELECT id FROM {table.__tablename__} WHERE {condition}"
        found = sorted(row_id for (row_id,) in self.sql(query, *values))
        if len(unread := [one for one in found if (table, one) not in self.orm.held]) > 1:
            self.all(table, _UNREAD.bindparams(ids=json.dumps(unread)))
        return [self.get(table, row_id) for row_id in found]

    def person(self, person_id: int) -> Person:
        if self.answers is not None and (Person, person_id) not in self.orm.held:
            remembered(read_the_company)(self)  # a page that wants one wants most of them
        return self.get(Person, person_id)

    def name(self, owner: int) -> str:
        """Of a person, or of the party's fund."""
        if owner == PARTY:
            return "The party fund"
        row = self.sql("SELECT name FROM person WHERE id = ?", owner).fetchone()
        return str(row[0]) if row else self.person(owner).name

    def balance(self, account: Account) -> int:
        return ledger.balance(self._db, account)

    def purse(self, owner: int) -> Purse:
        return Purse(
            self.balance(Account(owner, Kind.RECOVERED)),
            self.balance(Account(owner, Kind.ORDINARY)),
        )


def remembered(query: Callable[Concatenate[Books, P], T]) -> Callable[Concatenate[Books, P], T]:
    """For a query that several views ask after each change. Nobody may alter its answer."""

    @wraps(query)
    def ask(books: Books, /, *arguments: P.args, **options: P.kwargs) -> T:
        if books.answers is None:
            return query(books, *arguments, **options)
        key = (query, arguments, *options.items())
        if key not in books.answers:
            books.answers[key] = query(books, *arguments, **options)
        answer: T = books.answers[key]
        return answer

    return ask


def read_the_company(books: Books) -> None:
    """Everyone still in play, at once: two queries cost less than forty."""
    here = "status NOT IN (?, ?)", Status.DEAD.name, Status.RETIRED.name
    books.where(Person, *here)
    books.where(Career, f"person_id IN (SELECT id FROM person WHERE {here[0]})", *here[1:])
