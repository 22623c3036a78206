"""The campaign as an action sees it."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple, TypeVar

from companion.campaign.books import Audience, Books
from companion.campaign.happenings import Happening, Overridden
from companion.refusal import Refusal, RuleBroken
from companion.rules.calendar import Time
from companion.rules.dice import Roll
from companion.rules.dice_notation import roll
from companion.rules.reasons import Modifier
from companion.rules.rulebook import Rulebook
from companion.rules.targets import Target
from companion.store import ledger
from companion.store.held import Holder
from companion.store.ledger import Move
from companion.store.tables.row import Row

T = TypeVar("T")
R = TypeVar("R", bound=Row)


class When(NamedTuple):
    """Where events go in the chronicle."""

    at: Time
    session_id: int | None
    in_play: bool = False


class Tx(Books):
    """One transaction and one undo step, however many actions call each other inside it."""

    def __init__(
        self, orm: Holder, db: sqlite3.Connection, rules: Rulebook, rng: Random, *, allow: bool
    ) -> None:
        super().__init__(orm, db, rules, Audience.REFEREE)
        self.answers = None  # whatever an action writes may change them
        self.rng = rng
        self.logged: list[int] = []
        self.said: dict[Audience, str] = {}
        self._allow = allow
        self._dated: When | None = None

    @property
    def when(self) -> When:
        if self._dated:
            return self._dated
        latest = "SELECT id, ended IS NULL FROM game_session ORDER BY number DESC LIMIT 1"
        session_id, under_way = self.sql(latest).fetchone() or (None, False)
        return When(self.now, session_id, bool(under_way))

    @contextmanager
    def dated(self, when: When | None) -> Iterator[None]:
        """Log events under another date or session. Balances are still today's."""
        before, self._dated = self._dated, when
        try:
            yield
        finally:
            self._dated = before

    def require(self, condition: object, rule: str) -> None:
        """Refuse by naming the rule, unless the referee has allowed it anyway."""
        if not condition:
            if not self._allow:
                raise RuleBroken(rule)
            self.log(Overridden(rule))

    def say(self, words: str, *, secret: bool = False) -> None:
        """Name the step, where its first event would not. The last word stands."""
        for audience in [Audience.REFEREE] if secret else Audience:
            self.said[audience] = words

    def add(self, row: R) -> R:
        self.orm.add(row)
        self.orm.flush()
        self.orm.held[type(row), row.id] = row
        return row

    def delete(self, row: Row) -> None:
        self.orm.delete(row)
        self.orm.flush()

    def roll(self, dice: str, *modifiers: Modifier, typed: int | None = None) -> Roll:
        """`typed` is what real dice showed. Pass the roll to `log`, which stores it."""
        return roll(dice, self.rng, modifiers, typed)

    def roll_for(self, target: Target, typed: int | None = None) -> tuple[bool, list[Roll]]:
        """Whether it succeeds, and the dice for its event. What is settled throws none."""
        if target.settled is not None:
            return target.settled, []
        thrown = self.roll(target.dice, *target.modifiers, typed=typed)
        return target.met_by(thrown.natural), [thrown]

    def log(
        self,
        happening: Happening,
        *people: int,
        moves: Iterable[Move] = (),
        rolls: Iterable[Roll] = (),
        cause: int | None = None,
    ) -> int:
        """Add an event to the chronicle, and return its id."""
        event_id: int = self._db.execute(
            "INSERT INTO event (kind, at, session_id, in_play, secret, payload, cause_id)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (happening.kind, *self.when, happening.secret, _json(vars(happening)), cause),
        ).fetchall()[0][0]
        self._db.executemany(
            "INSERT INTO mention (event_id, person_id) VALUES (?, ?)",
            [(event_id, person_id) for person_id in dict.fromkeys(people)],
        )
        self._db.executemany(
            'INSERT INTO throw (event_id, dice, faces, "natural", modifiers)'
            " VALUES (?, ?, ?, ?, ?)",
            [(event_id, r.dice, _json(r.faces), r.natural, _json(r.modifiers)) for r in rolls],
        )
        self.post(event_id, moves)
        self.logged.append(event_id)
        return event_id

    def post(self, event_id: int, moves: Iterable[Move]) -> None:
        """Add entries to an event. Arithmetic cannot be overridden."""
        for account, balance in ledger.append(self._db, event_id, moves).items():
            if account.owner != ledger.OUTSIDE and not account.kind.allows(balance):
                unit = "XP" if account.kind.is_xp else "money"
                raise Refusal(f"{self.name(account.owner)} does not have that much {unit}.")


Action = Callable[[Tx], T]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
