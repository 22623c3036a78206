"""XP over time."""

from companion.campaign.core.reader import Reader
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury import ledger
from companion.rules.core.calendar import show_day
from companion.rules.core.money import XP
from companion.store.party import Role
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.chart import Series, StepChart
from companion.ui.core.widgets.grid import THREE_LINES, Column, Grid
from companion.ui.core.widgets.layout import Card, row
from companion.ui.core.widgets.people import experience_cell

MOST_LINES = 10


class Experience(View):
    """The page that charts XP."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._people: list[int] = []
        self._list = Grid[Sheet](
            "Characters",
            [
                Column("", lambda who: Cell(who.name, f"Level {who.level}", strong=True)),
                Column("", experience_cell, 190),
            ],
            row_height=THREE_LINES,
            empty="Each character's XP is drawn here as it grows.",
        )
        self._list.chose.connect(lambda: controller.ask(self._draw))
        self._chart = StepChart("XP over time", lambda time: show_day(int(time), controller.rules))
        people = Card("Characters", (self._list, 1))
        people.setFixedWidth(390)
        self.setLayout(row(people, (Card("XP over time", (self._chart, 1)), 1), gap=WIDE))

    def refresh(self) -> None:
        self._people = [
            p.id for p in self.controller.ask(lambda reader: everyone(reader, Role.CHARACTER))
        ]
        self._list.show_lazily(
            self._people, lambda ids: self.controller.ask(lambda b: [sheet(b, i) for i in ids])
        )
        self.controller.ask(self._draw)

    def _draw(self, reader: Reader) -> None:
        chosen = self._list.chosen_key
        series, marks = [], []
        for person_id in dict.fromkeys([chosen, *self._people][:MOST_LINES] if chosen else []):
            points = [(at, xp / XP) for at, xp in ledger.xp_over_time(reader, person_id)]
            today = [(max(reader.now, at), xp) for at, xp in points[-1:]]
            series.append(Series(reader.name(person_id), points + today, person_id == chosen))
        standings = sheet(reader, chosen).standings if chosen else ()
        if standings and standings[0].next_xp:
            others = sum(standing.xp for standing in standings[1:])
            marks.append(
                ((standings[0].next_xp + others) / XP, f"Next level for {reader.name(chosen)}")
            )
        self._chart.show_series(series, marks)
