"""The rituals on the clock, and rolling those that wait."""

from functools import partial

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.holy_water import rituals, schedule
from companion.campaign.holy_water.schedule import Appointment
from companion.rules.core.calendar import show_day
from companion.rules.core.words import count
from companion.rules.holy_water.rituals import Nature
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import Tone
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, panel, row
from companion.ui.core.widgets.marks import Odds
from companion.ui.core.widgets.text import button, hint
from companion.ui.holy_water.natures import SecretDice, in_words


class Appointments(View):
    """The list of planned rituals."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._all: list[Appointment] = []
        self._list = Grid[Appointment](
            "On the clock",
            [Column("", self._what), Column("", self._when, 104, right=True)],
            row_height=TWO_LINES,
            empty="No ritual is planned.",
        )
        self._call_off = panel(
            row(
                button("Call off this one", self._call_off_one, look="link"),
                button("Call off all", self._call_off_all, look="link"),
                SPRING,
            )
        )
        self._why, self._odds, self._dice = hint(), Odds(tone="gold"), SecretDice(hint="2d6")
        self._bar = ActionBar(controller, "Roll", self._plan, [self._dice])
        self._bar.done.connect(self._clear)
        self._roll_all = button(
            "Roll all", lambda: controller.attempt(schedule.roll_waiting), "dice-multiple"
        )
        self._next = panel(
            column(divider(), self._why, row((self._odds, 1), self._dice), self._bar)
        )
        self._card = Card(
            "Planned", (self._list, 1), self._call_off, self._next, tools=[self._roll_all]
        )
        self.setLayout(column(self._card))
        self.setFixedWidth(400)

    def _what(self, one: Appointment) -> Cell:
        return Cell(one.rite.capitalize(), f"{one.cleric} · {one.shrine}", strong=one.waiting)

    def _when(self, one: Appointment) -> Cell:
        note = "waiting" if one.waiting else ("rolls itself" if one.rolls_itself else "")
        tone: Tone = "accent" if one.waiting else "muted"
        return Cell(show_day(one.at, self.controller.rules), note, note_tone=tone)

    def refresh(self) -> None:
        self._all = self.controller.ask(schedule.appointments)
        self._list.show_rows(self._all)
        waiting = [one for one in self._all if one.waiting]
        self._card.subtitle.setText(count(len(self._all), "ritual") if self._all else "")
        self._call_off.setVisible(bool(self._all))
        self._roll_all.setVisible(len(waiting) > 1)
        self._next.setVisible(bool(waiting))
        self._dice.mind(self.controller)
        if waiting:
            one = waiting[0]
            next_ = self.controller.ask(
                lambda b: rituals.next_roll(b, one.shrine_id, one.cleric_id, one.at)
            )
            self._why.setText(f"{show_day(one.at, self.controller.rules)}. {next_.why}.")
            self._odds.show_odds("Sanctifies", next_.chances[Nature.HOLY], in_words(next_.chances))

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _plan(self) -> Action[object] | None:
        return partial(schedule.roll_waiting, most=1, typed=self._dice.value)

    def _clear(self) -> None:
        self._dice.value = None

    def _call_off_one(self) -> None:
        chosen = self._list.chosen_key
        self.controller.attempt(lambda tx: schedule.call_off(tx, chosen))

    def _call_off_all(self) -> None:
        self.controller.attempt(lambda tx: schedule.call_off(tx, *(one.id for one in self._all)))
