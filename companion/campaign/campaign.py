"""An open campaign: the one way to ask, and the one way to write."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self, TypeVar

from companion.campaign import chronicle
from companion.campaign.books import Audience, Books
from companion.campaign.outcome import Outcome
from companion.campaign.tx import Action, Tx, When
from companion.rules.rulebook import RULES, Rulebook
from companion.rules.words import tidy_name
from companion.store import undo
from companion.store.file import CampaignFile
from companion.store.tables.campaign import Cover

T = TypeVar("T")


@dataclass
class Step:
    names: dict[Audience, str]
    reversal: undo.Reversal
    rules: Rulebook  # as they stood before


class Campaign:
    """History lasts until the file closes."""

    def __init__(self, file: CampaignFile, seed: int | None = None) -> None:
        self.file = file
        self._rng = Random(seed)
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._books: dict[Audience, tuple[int, Books]] = {}
        self._bound = False
        try:
            with file.reading():
                self.rules = _stored_rules(file)
        except BaseException:
            file.close()
            raise

    @classmethod
    def create(
        cls, path: Path, name: str = "", preset: str | None = None, seed: int | None = None
    ) -> Self:
        cover = Cover(name=tidy_name(name or path.stem, "A campaign"))
        file = CampaignFile(path, new=True)
        try:
            _bind(file, preset, cover)
            return cls(file, seed)
        except BaseException:
            file.close()
            file.path.unlink()
            raise

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False, seed: int | None = None) -> Self:
        """`read_only` takes no lock, so exports work while the window has the file open."""
        return cls(CampaignFile(path, read_only=read_only), seed)

    def make_ready(self) -> None:
        """Done before the first action at the latest. Reading can start without it."""
        if not self._bound:
            _bind(self.file)
            self._bound = True

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(self, query: Callable[[Books], T], audience: Audience = Audience.REFEREE) -> T:
        with self.file.reading() as orm:
            edition, books = self._books.get(audience, (None, None))
            if books is None or edition != self.file.edition:
                books = Books(orm, self.file.db, self.rules, audience)
                self._books[audience] = self.file.edition, books
            return query(books)

    def perform(
        self, action: Action[T], *, allow: bool = False, when: When | None = None
    ) -> Outcome[T]:
        """Run an action as one undo step. If it refuses, nothing changes, not even the dice."""
        self.make_ready()
        rng = Random()
        rng.setstate(self._rng.getstate())
        with self.file.writing() as orm:
            tx = Tx(orm, self.file.db, self.rules, rng, allow=allow)
            with tx.dated(when):
                value = action(tx)
            reversal = undo.take(tx.db)
            outcome = Outcome(value, tuple(chronicle.lines(tx, tx.logged)), tx.said, bool(reversal))
            orm.commit()
        if reversal:
            names = {audience: outcome.name(audience) for audience in Audience}
            self._done.append(Step(names, reversal, self.rules))
            self._undone.clear()
        self._rng, self.rules = rng, tx.rules
        return outcome

    def preview(
        self, action: Action[T], *, allow: bool = False, when: When | None = None
    ) -> Outcome[T]:
        """The action itself, rolled back. It throws dice of its own and shows nothing of them."""
        self.make_ready()
        with self.file.writing() as orm:
            tx = Tx(orm, self.file.db, self.rules, Random(0), allow=allow)
            with tx.dated(when):
                value = action(tx)
            lines = chronicle.lines(tx, tx.logged)
        certain = (line for line in lines if line.certain)
        return Outcome(value, tuple(certain), tx.said)

    def forget_history(self) -> None:
        self._done.clear()
        self._undone.clear()

    def next_undo(self, audience: Audience = Audience.REFEREE) -> str | None:
        return self._done[-1].names[audience] if self._done else None

    def next_redo(self, audience: Audience = Audience.REFEREE) -> str | None:
        return self._undone[-1].names[audience] if self._undone else None

    def undo(self) -> None:
        self._reverse(self._done, self._undone)

    def redo(self) -> None:
        """Puts back the same rows, and so the same dice."""
        self._reverse(self._undone, self._done)

    def _reverse(self, source: list[Step], target: list[Step]) -> None:
        if not source:
            return
        with self.file.writing() as orm:
            way_back = undo.replay(self.file.db, source[-1].reversal)
            orm.commit()
        step = source.pop()
        target.append(Step(step.names, way_back, self.rules))
        self.rules = step.rules


def _stored_rules(file: CampaignFile) -> Rulebook:
    stored = file.db.execute("SELECT key, value FROM house_rule")
    return Rulebook({key: json.loads(value) for key, value in stored})


def _bind(file: CampaignFile, preset: str | None = None, cover: Cover | None = None) -> None:
    """Copy in the rules that the campaign lacks. What it already has is never overwritten."""
    with file.writing() as orm:
        held = {key for (key,) in file.db.execute("SELECT key FROM house_rule")}
        file.db.executemany(
            "INSERT INTO house_rule (key, value) VALUES (?, ?)",
            [(r.key, json.dumps(r.standard(preset))) for r in RULES if r.key not in held],
        )
        if cover:
            orm.add(cover)
            orm.flush()
        undo.take(file.db)
        orm.commit()
