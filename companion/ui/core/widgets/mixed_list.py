"""A page that lists several kinds of thing under headings, with the chosen one beside the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place, Reader
from companion.ui.core.controller import Controller, View, commit_typing
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column, Heading
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyOr,
    EmptyState,
    Piece,
    between,
    column,
    discard,
    row,
)

T = TypeVar("T")

_ROW = 54  # pixels: a name, a bar and a note


class Detail(QWidget, Generic[T]):
    """What stands beside the list for one kind of thing. It is built when one is first chosen."""

    def __init__(self, page: "MixedList") -> None:
        super().__init__()
        self.page, self.controller = page, page.controller

    def show_thing(self, thing: T) -> None:
        """Fill the widgets for the chosen thing."""
        raise NotImplementedError


@dataclass(frozen=True)
class Kind(Generic[T]):
    """One kind of thing in a `MixedList`. Its `key` is the page of the `Place`s that lead to it.

    A thing has an `id` or is one. Its `cell` is asked for only while its row is on screen.
    The first kind may go without a `heading`, if the list's title says the same.
    """

    key: str
    heading: str
    things: Callable[[Reader], Sequence[T]]
    cell: Callable[[Reader, T], Cell]
    detail: Callable[["MixedList"], Detail[T]]


class _Key(NamedTuple):
    kind: str
    id: int


class MixedList(View):
    """The page. A kind that has no things has no heading, and with none at all it is `empty`.

    A thing that has just been added becomes the chosen one.
    """

    def __init__(
        self,
        controller: Controller,
        title: str,
        kinds: Sequence[Kind[Any]],
        empty: EmptyState | None,
        *footer: Piece,
        tools: Sequence[Piece] = (),
        least_width: int = 280,
    ) -> None:
        super().__init__(controller)
        self._kinds = {kind.key: kind for kind in kinds}
        self._things: dict[_Key, Any] = {}
        self._details: dict[object, Detail[Any]] = {}
        self._shown: Detail[Any] | None = None
        self._list = Grid[_Key](title, [Column("", self._cell)], row_height=_ROW)
        self._list.chose.connect(self._turn)
        self._beside = column()
        listed = between(Card(title, (self._list, 1), *footer, tools=tools), least_width, 420)
        contents = row((listed, 1), (self._beside, 3), gap=WIDE)
        self._stack = EmptyOr(self, empty, contents) if empty else None
        if not empty:
            self.setLayout(contents)
        controller.audience_changed.connect(self._forget_hidden)

    def refresh(self) -> None:
        keys: list[_Key | Heading] = []
        before, self._things = self._things, {}
        for kind in self._kinds.values():
            found = self.controller.ask(kind.things)
            things = {_Key(kind.key, getattr(thing, "id", thing)): thing for thing in found}
            keys += [Heading(kind.heading), *things] if things and kind.heading else things
            self._things |= things
        self._list.show_lazily(keys, list)  # type: ignore[arg-type]
        self._list.shorten_headings()
        if before and len(added := self._things.keys() - before.keys()) == 1:
            with QSignalBlocker(self._list):
                self._list.choose(added.pop())
        self._show_chosen()
        if self._stack:
            self._stack.show_contents(bool(keys))

    def reveal(self, place: Place) -> None:
        self.choose(place.page, place.id)

    def choose(self, kind: str, thing_id: int | None = None) -> None:
        """Choose that thing. With no id, stay among that kind or go to its first."""
        chosen = self._list.chosen_key
        if thing_id is not None:
            self._list.choose(_Key(kind, thing_id))
        elif not (chosen and chosen.kind == kind):
            self._list.choose(next((key for key in self._things if key.kind == kind), None))

    def holds(self, kind: str) -> bool:
        """Whether anything of that kind is listed."""
        return any(key.kind == kind for key in self._things)

    @property
    def detail(self) -> Detail[Any] | None:
        """What now stands beside the list."""
        return self._shown

    @property
    def selected(self) -> list[Any]:
        """The selected things that are of the same kind as the chosen one."""
        kind = self._list.chosen_key.kind
        return [self._things[key] for key in self._list.selected if key.kind == kind]

    def _cell(self, key: _Key) -> Cell:
        kind = self._kinds[key.kind]
        return self.controller.ask(lambda reader: kind.cell(reader, self._things[key]))

    def _turn(self) -> None:
        commit_typing()
        self._show_chosen()

    def _show_chosen(self) -> None:
        key, detail = self._list.chosen_key, None
        if key:
            build = self._kinds[key.kind].detail
            if build not in self._details:
                self._details[build] = build(self)
                self._details[build].hide()
                self._beside.addWidget(self._details[build])
            detail = self._details[build]
            detail.show_thing(self._things[key])
        was, self._shown = self._shown, detail
        if was and was is not detail:
            was.hide()
        if detail:
            detail.show()

    def _forget_hidden(self) -> None:
        """Only the detail that shows is redrawn for the players. The others may hold a secret."""
        for build, detail in list(self._details.items()):
            if detail is not self._shown:
                discard(self._details.pop(build))
