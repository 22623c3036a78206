"""The campaign as an action sees it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple, TypeVar

from companion.campaign.core.events import Event, Overridden
from companion.campaign.core.hooks import Wiring
from companion.campaign.core.reader import Audience, Reader
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.calendar import Time
from companion.rules.core.dice import Roll
from companion.rules.core.dice_notation import roll
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target
from companion.store.core import ledger
from companion.store.core.cache import CachingSession
from companion.store.core.chronicle import append_event, delete_event, to_json
from companion.store.core.ledger import Move
from companion.store.core.row import Row
from companion.store.journal.sessions import LATEST_SESSION

T = TypeVar("T")
R = TypeVar("R", bound=Row)


class When(NamedTuple):
    """Where events go in the chronicle."""

    at: Time
    session_id: int | None
    in_play: bool = False


class Tx(Reader):
    """What an action is given: one transaction and undo step, however many actions nest in it."""

    def __init__(
        self, session: CachingSession, rules: Rulebook, wiring: Wiring, rng: Random, *, allow: bool
    ) -> None:
        super().__init__(session, rules, Audience.REFEREE, wiring)
        self.rng = rng
        self.logged: list[int] = []  # the ids of its events so far
        self.said: dict[Audience, str] = {}
        self.heading_for: Time = 0  # where the clock will stop, while it is advancing
        self._allow = allow
        self._dated: When | None = None

    @property
    def when(self) -> When:
        """The date and session that events are now booked under."""
        if self._dated:
            return self._dated
        session_id, under_way = self.report(LATEST_SESSION).fetchone() or (None, False)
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
        """Write a new row, which gives it its id."""
        self._session.add(row)
        self._session.flush()
        return self._session.keep(row)

    def add_later(self, row: Row) -> None:
        """Write a new row when it is next needed. Many at once cost hardly more than one."""
        self._session.add(row)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Take back all that the block did if it raises, and keep what came before."""
        logged = len(self.logged)
        try:
            with self._session.begin_nested():
                yield
        except BaseException:
            del self.logged[logged:]
            self._session.forget_everything()
            raise

    def delete(self, row: Row) -> None:
        """Remove a row."""
        self._session.delete(row)
        self._session.flush()

    def roll(self, dice: str, *modifiers: Modifier, typed: int | None = None) -> Roll:
        """Throw dice. `typed` is what real dice showed. Pass the roll to `log`, which stores it."""
        return roll(dice, self.rng, modifiers, typed)

    def roll_for(self, target: Target, typed: int | None = None) -> tuple[bool, list[Roll]]:
        """Roll against a target.

        Whether it succeeds, and the dice for its event. What is settled throws none.
        """
        if target.settled is not None:
            return target.settled, []
        thrown = self.roll(target.dice, *target.modifiers, typed=typed)
        return target.met_by(thrown.natural), [thrown]

    def log(
        self,
        event: Event,
        *people: int,
        moves: Iterable[Move] = (),
        rolls: Iterable[Roll] = (),
        cause: int | None = None,
    ) -> int:
        """Add an event to the chronicle, and return its id."""
        row = (event.kind, *self.when, event.secret, to_json(vars(event)), cause)
        event_id = append_event(self._db, row, people, rolls)
        self.post(event_id, moves)
        self.logged.append(event_id)
        return event_id

    def unlog(self, event_id: int) -> None:
        """Take back an event of this action that moved nothing and rolled nothing."""
        self._session.flush()
        delete_event(self._db, event_id)
        self.logged.remove(event_id)

    def post(self, event_id: int, moves: Iterable[Move]) -> None:
        """Add entries to an event. Arithmetic cannot be overridden."""
        for account, balance in ledger.append(self._db, event_id, moves).items():
            if account.owner != ledger.OUTSIDE and not account.kind.allows(balance):
                unit = "XP" if account.kind.is_xp else "money"
                raise Refusal(f"{self.name(account.owner)} does not have that much {unit}.")


Action = Callable[[Tx], T]
