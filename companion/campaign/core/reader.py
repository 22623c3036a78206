"""The campaign as a query sees it."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from companion.campaign.core.hooks import Hook, Wiring
from companion.refusal import Missing
from companion.rules.core.calendar import Time
from companion.rules.core.prose import without_secrets
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse
from companion.store.core import ledger
from companion.store.core.cache import BALANCES, CachingSession
from companion.store.core.campaign import CampaignInfo
from companion.store.core.ledger import PARTY, Account, AccountKind
from companion.store.core.row import Report, Row, as_list, every_id
from companion.store.party import PERSON_NAME, Career, Person

T = TypeVar("T")
P = ParamSpec("P")
R = TypeVar("R", bound=Row)


class Audience(StrEnum):
    """Who a query is answered for."""

    REFEREE = "referee"
    PLAYERS = "players"


class Place(NamedTuple):
    """Somewhere in the window: a tab, a page of it, and the id of a thing on that page."""

    tab: str
    page: str = ""
    id: int | None = None


class Reader:
    """What a query is given: the campaign as one audience may see it.

    There are two ways to read: typed rows (`get`, `rows`) and named reports in SQL (`report`).
    Rows last only until the next write, so a query returns ids and frozen results instead.
    """

    def __init__(
        self, session: CachingSession, rules: Rulebook, audience: Audience, wiring: Wiring
    ) -> None:
        self.rules = rules
        self.audience = audience
        self._session = session
        self._db = session.db
        self._wiring = wiring

    @property
    def for_referee(self) -> bool:
        return self.audience is Audience.REFEREE

    def secret(self, value: T) -> T | None:
        """The value for the referee, and None for players. Every secret passes through this."""
        return value if self.for_referee else None

    def prose(self, text: str) -> str:
        """A notes field, which for players has no secret passages. See also `links.readable`."""
        return text if self.for_referee else without_secrets(text)

    def subscribers(self, hook: Hook[T]) -> Sequence[T]:
        """Those that the wiring lists for a hook, in order."""
        return self._wiring(hook)

    def get(self, table: type[R], row_id: int) -> R:
        """The row with that id. Refuses if an undo or a deletion has taken it away."""
        row = self._session.row(table, row_id)
        if row is None:
            raise Missing("That is no longer in the campaign.")
        return row

    def rows(self, table: type[R], where: str = "true", *values: object) -> list[R]:
        """The rows that meet an SQL condition, oldest first. An enum is stored by its name."""
        return self._session.rows(table, where, values)

    def report(self, report: Report, *values: object, **named: object) -> sqlite3.Cursor:
        """Run a named report, which sees every change that the action has made so far."""
        return self._session.run(report.sql, named or values)

    def digests(self, table: type[Row], report: Report, digest: Callable[..., T]) -> list[T]:
        """What `digest` makes of each row of a long table, kept until that very row changes.

        The report takes a list of ids, and gives each id with the cells wanted. `digest` is given
        this reader and those, and may read nothing else of the campaign.
        """
        kept: dict[int, T] = {}
        if not self._session.writing:
            by_maker = self._session.digests.setdefault(str(table.__tablename__), {})
            kept = by_maker.setdefault((digest, self.audience), kept)
        ids = json.loads(self.report(every_id(table)).fetchone()[0])
        for cells in self.report(report, as_list(one for one in ids if one not in kept)):
            kept[cells[0]] = digest(self, *cells)
        return [kept[one] for one in ids]

    @property
    def info(self) -> CampaignInfo:
        """The row that holds the campaign's name and its clock."""
        return self.get(CampaignInfo, 1)

    @property
    def now(self) -> Time:
        return self.info.now

    def person(self, person_id: int) -> Person:
        """A person's row."""
        if not self._session.writing and not self._session.has(Person, person_id):
            cached(preload_party)(self)  # a page that wants one wants most of them
        return self.get(Person, person_id)

    def name(self, owner: int) -> str:
        """The name of a person, or of the party's fund."""
        if owner == PARTY:
            return "The party fund"
        if self._session.has(Person, owner):
            return self.get(Person, owner).name
        row = self.report(PERSON_NAME, owner).fetchone()
        return str(row[0]) if row else self.person(owner).name

    def balance(self, account: Account) -> int:
        """What an account of the ledger holds."""
        self._session.results.note([(BALANCES, account.owner)])
        return ledger.balance(self._db, account)

    def purse(self, owner: int) -> Purse:
        """The recovered and the ordinary money of a person, or of the fund."""
        return Purse(
            self.balance(Account(owner, AccountKind.RECOVERED)),
            self.balance(Account(owner, AccountKind.ORDINARY)),
        )


def cached(query: Callable[Concatenate[Reader, P], T]) -> Callable[Concatenate[Reader, P], T]:
    """Keep a query's result until a write changes something that it read.

    Queries and actions share the result, so it may hold no row, and none may alter it. The query
    may depend on nothing but its arguments and what it asks of the reader while it runs.
    """

    @wraps(query)
    def ask(reader: Reader, /, *arguments: P.args, **options: P.kwargs) -> T:
        key = (query, reader.audience, reader.rules, reader._wiring, arguments, *options.items())
        return reader._session.recall(key, lambda: query(reader, *arguments, **options))

    return ask


def preload_party(reader: Reader) -> None:
    """Read everyone still in play at once: two queries cost less than forty."""
    here = "status NOT IN (?, ?)", Status.DEAD.name, Status.RETIRED.name
    reader.rows(Person, *here)
    reader.rows(Career, f"person_id IN (SELECT id FROM person WHERE {here[0]})", *here[1:])
