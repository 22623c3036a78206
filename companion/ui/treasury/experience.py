"""The chart of XP over time, above the ledger."""

from companion.campaign.core.reader import Reader
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.treasury import ledger
from companion.rules.core.calendar import show_day
from companion.rules.core.money import XP
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.chart import Series, StepChart

MOST_LINES = 10


class XpChart(StepChart):
    """A line for each character. One of them is picked out, with their next level."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("Chart of XP", lambda time: show_day(int(time), controller.rules))
        self._controller = controller

    def pick_out(self, owner: int | None) -> None:
        """Draw the chart anew. The party fund, like None, picks out nobody."""
        self._controller.ask(lambda reader: self._draw(reader, owner))

    def _draw(self, reader: Reader, chosen: int | None) -> None:
        people = [chosen] if chosen else []
        people += [one.id for one in everyone(reader, Role.CHARACTER) if one.id != chosen]
        series, marks = [], []
        for person_id in people[:MOST_LINES]:
            points = [(at, xp / XP) for at, xp in ledger.xp_over_time(reader, person_id)]
            today = [(max(reader.now, at), xp) for at, xp in points[-1:]]
            series.append(Series(reader.name(person_id), points + today, person_id == chosen))
        standings = sheet(reader, chosen).standings if chosen else ()
        if chosen and standings and standings[0].next_xp:
            others = sum(standing.xp for standing in standings[1:])
            marks.append(
                ((standings[0].next_xp + others) / XP, f"Next level for {reader.name(chosen)}")
            )
        self.show_series(series, marks)
