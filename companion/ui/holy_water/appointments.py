"""Planned rituals on the Shrines page, and rolling those that are due."""

from functools import partial

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.holy_water import rituals, schedule
from companion.campaign.holy_water.schedule import Appointment
from companion.rules.core.calendar import show_day
from companion.rules.holy_water.rituals import Nature
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, panel, row, section
from companion.ui.core.widgets.marks import Odds
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.core.widgets.widths import narrow
from companion.ui.holy_water.natures import SecretDice, in_words


def _when(reader: Reader, one: Appointment) -> str:
    return show_day(one.at, reader.rules) + (" · roll now" if one.waiting else "")


def _cell(reader: Reader, one: Appointment) -> Cell:
    tone: Tone = "accent" if one.waiting else "muted"
    note = f"{_when(reader, one)} · {one.shrine}"
    return Cell(one.rite.capitalize(), note, note_tone=tone, strong=one.waiting)


class _PlannedCard(Detail[Appointment]):
    """A planned ritual, over the roll of the earliest that waits."""

    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        controller = self.controller
        self._all: list[Appointment] = []
        self._words = label(wrap=True)
        call_off = row(
            button("Cancel the selected", self._call_off_selected, "close"),
            button("Cancel all planned rituals", self._call_off_all),
            SPRING,
        )
        self._why, self._odds, self._dice = hint(), Odds(tone="gold"), SecretDice(hint="2d6")
        self._bar = ActionBar(controller, "Roll", self._plan, [self._dice])
        self._bar.done.connect(self._clear)
        self._roll_all = button(
            "Roll all that are due",
            lambda: controller.attempt(schedule.roll_waiting),
            "dice-multiple",
        )
        rolling = (
            self._why,
            row((self._odds, 1), self._dice),
            self._bar,
            row(SPRING, self._roll_all),
        )
        self._next = panel(column(divider(), section("Next to roll", *rolling), gap=WIDE))
        self._card = Card("Ritual", narrow(self._words, call_off, self._next), SPRING)
        self.setLayout(column(self._card))

    def show_thing(self, thing: Appointment) -> None:
        day = show_day(thing.at, self.controller.rules)
        who_rolls = "The program rolls it that morning." if thing.rolls_itself else "You roll it."
        self._card.title.setText(f"Ritual for the {thing.rite}")
        self._words.setText(f"{thing.cleric}, at {thing.shrine}, on {day}. {who_rolls}")
        self._all = self.controller.ask(schedule.appointments)
        waiting = [one for one in self._all if one.waiting]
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

    def _plan(self) -> Action[object] | None:
        return partial(schedule.roll_waiting, most=1, typed=self._dice.value)

    def _clear(self) -> None:
        self._dice.value = None

    def _call_off_selected(self) -> None:
        ids = [one.id for one in self.page.selected]
        self.controller.attempt(lambda tx: schedule.call_off(tx, *ids))

    def _call_off_all(self) -> None:
        self.controller.attempt(lambda tx: schedule.call_off(tx, *(one.id for one in self._all)))


PLANNED = Kind("planner", "Planned rituals", schedule.appointments, _cell, _PlannedCard)
