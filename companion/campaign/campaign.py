"""An open campaign: the one way to ask, and the one way to write."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

from companion.campaign.core import chronicle
from companion.campaign.core.events import EVENT_TYPES
from companion.campaign.core.hooks import Hook, Wiring
from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Audience, Reader
from companion.campaign.core.tx import Action, Tx, When
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import tidy_name
from companion.store.core import undo
from companion.store.core.campaign import CampaignInfo
from companion.store.core.copies import new_database
from companion.store.core.faults import as_damage
from companion.store.core.file import CampaignFile
from companion.store.house_rules import read_rulebook

T = TypeVar("T")


def subscribers(hook: Hook[Any]) -> Sequence[Any]:
    """A hook's subscribers. The first call loads every subject."""
    from companion.campaign.wiring import SUBSCRIBERS

    return SUBSCRIBERS[hook]


@dataclass
class UndoStep:
    """One action in the undo history, with the SQL that reverses it."""

    names: dict[Audience, str]
    reversal: undo.Reversal
    rules: Rulebook  # as they stood before


class Campaign:
    """An open campaign file, with its dice and its undo history.

    History lasts until the file closes.
    """

    def __init__(self, file: CampaignFile, rules: Rulebook, seed: int | None = None) -> None:
        self.file = file
        self.rules = rules
        self._rng = Random(seed)
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._query_wiring: Wiring = subscribers
        self._ready = False

    @classmethod
    def create(cls, path: Path, name: str = "", *presets: str, seed: int | None = None) -> Self:
        """Make a new campaign file, and open it."""
        info = CampaignInfo(name=tidy_name(name or path.stem, "A campaign"))
        rules = Rulebook(presets=presets)
        with new_database(path) as draft, cls(CampaignFile(draft, new=True), rules) as campaign:
            campaign._write_rules(info)
        return cls.open(path, seed=seed)

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False, seed: int | None = None) -> Self:
        """Open a campaign file.

        `read_only` takes no lock, so exports work while the window has the file open.
        """
        file = CampaignFile(path, read_only=read_only)
        try:
            with file.reading(), as_damage(f"The house rules of {path.name} are damaged."):
                return cls(file, read_rulebook(file.db), seed)
        except BaseException:
            file.close()
            raise

    def read_every_rule(self) -> None:
        """Meet a damaged house rule now, rather than in the middle of play."""
        from companion.rules.wiring import RULES  # loads every rule

        for rule in RULES.values():
            self.rules[rule]

    def make_ready(self) -> None:
        """Store what this release adds to the rules. The first action does, if nothing has."""
        if not self._ready:
            self._write_rules()

    def _write_rules(self, info: CampaignInfo | None = None) -> None:
        from companion.campaign.house_rules.changes import write_rules  # loads every rule

        subscribers(EVENT_TYPES)  # the ORM must know every table before it writes to one
        with self.file.writing() as session:
            tx = Tx(session, self.rules, subscribers, self._rng, allow=False)
            if info:
                tx.add(info)
            write_rules(tx)
            session.flush()
            written = undo.take(self.file.db)  # it is no step of the referee's
            session.commit()
        if written:
            with self.file.reading():
                self.rules = read_rulebook(self.file.db)
        self._ready = True

    def mute(self, hooks: Collection[Hook[Any]]) -> None:
        """Have queries find no subscribers to those hooks, until this is called with none."""

        def muted(hook: Hook[Any]) -> Sequence[Any]:
            return () if hook in hooks else subscribers(hook)

        self._query_wiring = muted if hooks else subscribers

    def close(self) -> None:
        self.file.close(tidy=bool(self._done))  # a campaign that was only read stays as it was

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, query: Callable[[Reader], T], audience: Audience = Audience.REFEREE) -> T:
        """Run a query as that audience."""
        with self.file.reading() as session:
            return query(Reader(session, self.rules, audience, self._query_wiring))

    def perform(
        self, action: Action[T], *, allow: bool = False, when: When | None = None
    ) -> Outcome[T]:
        """Run an action as one undo step. If it refuses, nothing changes, not even the dice."""
        self.make_ready()
        rng = Random()
        rng.setstate(self._rng.getstate())
        with self.file.writing() as session:
            tx = Tx(session, self.rules, subscribers, rng, allow=allow)
            with tx.dated(when):
                value = action(tx)
            session.flush()
            reversal = undo.take(self.file.db)
            outcome = Outcome(value, tuple(chronicle.lines(tx, tx.logged)), tx.said, bool(reversal))
            session.commit()
        if reversal:
            names = {audience: outcome.name(audience) for audience in Audience}
            self._done.append(UndoStep(names, reversal, self.rules))
            self._undone.clear()
        self._rng, self.rules = rng, tx.rules
        return outcome

    def preview(
        self, action: Action[T], *, allow: bool = False, when: When | None = None
    ) -> Outcome[T]:
        """Run an action and roll it back. It throws dice of its own, and shows none of them."""
        self.make_ready()
        with self.file.writing() as session:
            tx = Tx(session, self.rules, subscribers, Random(0), allow=allow)
            with tx.dated(when):
                value = action(tx)
            lines = chronicle.lines(tx, tx.logged)
        certain = (line for line in lines if line.certain)
        return Outcome(value, tuple(certain), tx.said)

    def forget_history(self) -> None:
        self._done.clear()
        self._undone.clear()

    def next_undo(self, audience: Audience = Audience.REFEREE) -> str | None:
        """The name of the step that Undo would reverse, if there is one."""
        return self._done[-1].names[audience] if self._done else None

    def next_redo(self, audience: Audience = Audience.REFEREE) -> str | None:
        """The name of the step that Redo would put back, if there is one."""
        return self._undone[-1].names[audience] if self._undone else None

    def undo(self) -> None:
        """Reverse the latest step."""
        self._reverse(self._done, self._undone)

    def redo(self) -> None:
        """Put back the step last undone. Puts back the same rows, and so the same dice."""
        self._reverse(self._undone, self._done)

    def _reverse(self, source: list[UndoStep], target: list[UndoStep]) -> None:
        if not source:
            return
        with self.file.writing() as session:
            way_back = undo.replay(self.file.db, source[-1].reversal)
            session.commit()
        step = source.pop()
        target.append(UndoStep(step.names, way_back, self.rules))
        self.rules = step.rules
