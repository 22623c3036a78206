"""The ledger, filtered and sorted, with the chart of XP."""

from collections.abc import Sequence
from typing import Any, cast

from companion.campaign.core.events import Section
from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.campaign.treasury import ledger
from companion.campaign.treasury.ledger import LedgerFilter, LedgerRow
from companion.rules.core.words import count
from companion.store.core.ledger_pages import SortKey
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.chronicle import money_cell, words_cell, xp_cell
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Card, between, column, row
from companion.ui.core.widgets.people import FUND, options, show_money_columns
from companion.ui.journal.correcting import CorrectButton
from companion.ui.treasury.experience import XpChart


class Ledger(View):
    """The Ledger page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._filter, self._length = LedgerFilter(), 0
        self._text = TextField("Search the ledger", hint="Search")
        between(self._text, 90, 130)
        self._owner: DropDown[int | None] = DropDown("Whose").fitted()
        self._session: DropDown[int | None] = DropDown("Session").fitted()
        sections = [(None, "Any kind"), *((section, section.value) for section in Section)]
        self._section: DropDown[Section | None] = DropDown("Kind", sections).fitted()
        self._list = Grid[LedgerRow](
            "Ledger",
            [
                Column("Date", lambda row: Cell(row.line.day, tone="muted"), 104, sort="date"),
                Column("Who", lambda row: row.who, 150, sort="who", optional=True),
                Column("What", lambda row: words_cell(row.line), sort="what"),
                Column("Recovered", lambda row: money_cell(row.recovered), 120, True, "recovered"),
                Column("Ordinary", lambda row: money_cell(row.ordinary), 110, True, "ordinary"),
                Column("Money", lambda row: money_cell(row.recovered + row.ordinary), 130, True),
                Column("XP", lambda row: xp_cell(row.xp), 120, True, "xp"),
            ],
            empty="Nothing here. Every payment, find and award of XP gets a line.",
        )
        self._list.order = ("date", True)
        self._list.resorted.connect(self._show_rows)
        self._correct = CorrectButton(
            controller, lambda: one.line if (one := self._list.chosen) else None
        )
        self._list.chose.connect(self._correct.refresh)
        self._list.opened.connect(self._correct.click)
        self._chart, self._charting = XpChart(controller), Tick("XP over time")
        self._chart.hide()
        self._charting.changed.connect(self._draw)
        self._list.chose.connect(self._draw)
        filters: tuple[TextField | DropDown[Any], ...] = (
            self._text,
            self._owner,
            self._section,
            self._session,
        )
        for field in filters:
            field.changed.connect(self._sift)
        tools = [row(*filters, self._charting, self._correct)]
        self._card = Card("Ledger", (self._chart, 2), (self._list, 3), tools=tools)
        self.setLayout(column(self._card))

    def refresh(self) -> None:
        show_money_columns(self._list, self.controller)
        people = self.controller.ask(lambda reader: everyone(reader, dead=True))
        self._owner.offer([(None, "Everyone"), FUND, *options(people)])
        numbers = self.controller.ask(sessions.numbers).items()
        self._session.offer([(None, "Any session"), *((id_, f"Session {n}") for id_, n in numbers)])
        self._sift()

    def _sift(self) -> None:
        self._filter = LedgerFilter(
            self._owner.value, self._section.value, self._session.value, self._text.value
        )
        self._length = self.controller.ask(lambda reader: ledger.length(reader, self._filter))
        self._card.subtitle.setText(count(self._length, "line"))
        self._show_rows()

    def _show_rows(self) -> None:
        wanted = self._filter
        by, down = self._list.order

        def page(places: Sequence[int]) -> list[LedgerRow]:
            cut = {"skip": places[0], "most": len(places)}
            return self.controller.ask(
                lambda reader: ledger.rows(
                    reader, wanted, cast(SortKey, by), descending=down, **cut
                )
            )

        self._list.show_lazily(range(self._length), page)
        self._correct.refresh()
        self._draw()

    def _draw(self) -> None:
        """The chart picks out whoever the ledger is narrowed to, or else the chosen line's."""
        self._chart.setVisible(self._charting.value)
        if self._charting.value:
            line = self._list.chosen
            self._chart.pick_out(self._owner.value or (line.owner if line else None))
