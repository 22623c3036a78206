"""Pasted messages as a grid: what each line will cost and earn, or what is wrong with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury.downtime import (
    LEFT_OUT,
    PersonTotal,
    Request,
    RequestResult,
    book_downtime,
    person_totals,
)
from companion.exchange.treasury.downtime.messages import read_downtime
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import percent, quoted
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.chronicle import xp_cell
from companion.ui.core.widgets.fields import NotesField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.people import options
from companion.ui.treasury.spending.request_editor import RequestEditor, purposes

EXAMPLE = "Ysolde: 1,360 gp carousing, 50 on plate mail\nQuillon: 1500 research (Fear)"


class _AsRead(NamedTuple):
    """What tells a line from the others.

    A line that reads as before keeps its mends, whatever is typed around it.
    """

    request: Request
    repeat: int


class _RequestRow(NamedTuple):
    """A request, and what would come of it."""

    request: Request
    result: RequestResult


class Messages(QObject):
    """The downtime grid and its parts.

    Its `text`, `grid`, `totals` and `editor` are laid out by the page or step that holds it.
    """

    changed = Signal()

    def __init__(self, controller: Controller, lines: int) -> None:
        super().__init__()
        self._controller = controller
        self._read: list[_AsRead] = []
        self._mends: dict[_AsRead, Request] = {}
        self._refusal: Refusal | None = None
        self._faults: list[int] = []
        self._names: dict[int | None, str] = {}
        self.text = NotesField("Players' messages", EXAMPLE, lines=lines)
        self.grid = Grid[_RequestRow](
            "Downtime",
            [
                Column("Who", self._who, 124),
                Column("For", self._what),
                Column("Save", _save, 64, right=True, optional=True),
                Column("Cost", _cost, 92, right=True),
                Column("Earns", lambda row: xp_cell(row.result.xp), 96, right=True),
            ],
            row_height=TWO_LINES,
            empty="Paste what the players sent: a name, then amounts and what they are for. "
            "Each payment gets a line here, which you can click to change. "
            "Nothing is paid until you confirm it all.",
        )
        self.totals = Grid[PersonTotal](
            "In all",
            [
                Column("In all", lambda tally: self._names.get(tally.person_id, "")),
                Column("Cost", lambda tally: show_gp(tally.cost), 100, right=True),
                Column("Earns", lambda tally: xp_cell(tally.xp), 116, right=True),
            ],
            choosable=False,
        )
        self.editor = RequestEditor(controller)
        self.text.changed.connect(self._reread)
        self.grid.chose.connect(self._show_line)
        self.editor.mended.connect(self._mend)

    @property
    def requests(self) -> list[Request]:
        return [replace(self._mends.get(r, r.request), row=r.request.row) for r in self._read]

    def refresh(self) -> None:
        """New people or outlets may change how the same words read."""
        people = options(self._controller.ask(lambda reader: everyone(reader, dead=True)))
        self._names = dict(people)
        for grid in (self.grid, self.totals):
            grid.hide_column("Earns", not self._controller.by_spending)
        self.editor.offer(people)
        self._parse()

    def plan(self) -> Action[object] | None:
        if self._refusal:
            raise self._refusal
        self.editor.check()
        requests = self.requests
        if all(request.outlet == LEFT_OUT for request in requests):
            self._show([RequestResult(note=request.remark) for request in requests])
            return None
        return partial(book_downtime, requests=requests, report=self._show)

    def clear(self) -> None:
        self._mends.clear()
        self.text.clear()

    def _reread(self) -> None:
        self._parse()
        self.changed.emit()
        if self._faults:
            self.grid.choose(self._faults[0])

    def _parse(self) -> None:
        requests, self._refusal = list[Request](), None
        try:
            if text := self.text.value:
                requests = self._controller.ask(lambda reader: read_downtime(reader, text))
        except Refusal as refusal:
            self._refusal = refusal
        seen = Counter[Request]()
        self._read = []
        for request in requests:
            self._read.append(_AsRead(request, seen[request]))
            seen[request] += 1
        self._show([RequestResult()] * len(requests))
        self._show_line()

    def _show(self, results: Sequence[RequestResult]) -> None:
        """Called from inside the preview, so it must ask the books nothing."""
        self._faults = [place for place, one in enumerate(results) if one.refusal]
        self.grid.show_rows(list(map(_RequestRow, self.requests, results)))
        self.totals.show_rows(person_totals(self.requests, results))
        if row := self.grid.chosen:
            self.editor.show_reckoning(row.result)

    def _show_line(self) -> None:
        row = self.grid.chosen
        self.editor.setVisible(row is not None)
        if row:
            self.editor.show_request(row.request)
            self.editor.show_reckoning(row.result)

    def _mend(self, mended: Request) -> None:
        """Saying who a name is says it for each line under that name."""
        chosen, requests = self.grid.chosen_key, self.requests
        was = requests[chosen]
        for place, other in enumerate(requests):
            if place == chosen:
                self._mends[self._read[place]] = mended
            elif was.doubt_who and (other.person_id, other.doubt_who) == (
                was.person_id,
                was.doubt_who,
            ):
                self._mends[self._read[place]] = replace(other, person_id=mended.person_id)
        self.changed.emit()

    def _who(self, row: _RequestRow) -> Cell:
        left_out, name = row.request.outlet == LEFT_OUT, self._names.get(row.request.person_id)
        if name is None:
            return Cell("" if left_out else "Who?", tone="bad", strong=True)
        return Cell(name, tone="muted" if left_out else "text", strong=not left_out)

    def _what(self, row: _RequestRow) -> Cell:
        request, result = row
        outlet = dict(purposes(self._controller)).get(request.outlet, request.outlet)
        words = " · ".join(filter(None, (outlet, request.purpose)))
        if result.refusal:
            note = f"Click to fix: {result.refusal}"
            return Cell(words, note, note_tone="bad", tip=f"{request.text}\n{result.refusal}")
        if request.outlet == LEFT_OUT:
            return Cell(quoted(request.text), result.note, tone="muted")
        news = [f"{line.words}." for line in result.foreseen if line.event.announced]
        note = " ".join(filter(None, (*news, request.remark, result.note)))
        return Cell(
            words,
            note,
            note_tone="bad" if result.repeat else "good" if news else "muted",
            tip=f"{request.text}\n{note}".strip(),
        )


def _save(row: _RequestRow) -> Cell:
    save = row.result.save
    if save is None:
        return Cell("")
    return Cell(percent(save.chance), bar=float(save.chance), tip=f"{save.words}\n{save.reasons}")


def _cost(row: _RequestRow) -> Cell:
    cost, asked = row.result.cost, row.request.amount
    if cost or not asked:
        return Cell(show_gp(cost) if cost else "")
    faulty = row.result.refusal is not None
    return Cell(show_gp(asked), tone="bad" if faulty else "muted", struck=not faulty)
