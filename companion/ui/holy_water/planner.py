"""The odds of a cleric's water by how the rituals are spread, and putting them on the clock."""

from contextlib import suppress
from functools import partial

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.holy_water import rituals, schedule
from companion.campaign.holy_water.schedule import LONGEST_SCHEDULE
from companion.campaign.holy_water.shrines import ShrinePage, shrines
from companion.refusal import Refusal
from companion.rules.holy_water.plans import Days, RitualPlanner, WaterGoes, with_more_batches
from companion.rules.holy_water.rituals import PARTS, Rite, lacking
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import ActionBar, fields_in
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    column,
    row,
    scrolling,
)
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.holy_water.appointments import Appointments
from companion.ui.holy_water.outlook import OddsSummary
from companion.ui.holy_water.spreads import Spread, Spreads

_WATER_GOES = {
    WaterGoes.VIALS: "fills sanctified vials; the rest is given out",
    WaterGoes.CONGREGATION: "goes to the congregation",
    WaterGoes.FONT: "stays in the font, until that is full",
}
_LEFT_OVER = "Unless it is to stay, old water goes to the congregation to make way for a batch."


class PlannerPage(View):
    """The Planner page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shrines: dict[int, ShrinePage] = {}
        self._planner: RitualPlanner | None = None
        self._cleric: DropDown[int] = DropDown("Cleric")
        self._shrine: DropDown[int] = DropDown("Shrine")
        self._again = Tick("Repeat every ritual, to be sure")
        self._spreads = Spreads()
        who = row(
            self._cleric.fitted(),
            label("at", tone="muted"),
            self._shrine.fitted(),
            SPRING,
            self._again,
        )
        self._outlook = OddsSummary()
        # It scrolls, or the room that a secret needs would show in the window's height.
        figures = scrolling(column(self._spreads, SPRING, self._outlook))
        self._odds = Card("Quick or sure?", who, (figures, 1))
        for field in (self._cleric, self._shrine, self._again):
            field.changed.connect(self._show_odds)
        self._appointments = Appointments(controller)
        left = column((self._odds, 1), self._schedule_card(), gap=WIDE)
        empty = EmptyState(
            "hands-pray",
            "No cleric to plan for",
            "The planner gives a cleric's exact odds of holy, plain and cursed water, and puts "
            "the rituals on the clock.",
            button(
                "New character",
                lambda: controller.run("new_character", self),
                "plus",
                "primary",
            ),
        )
        self._stack = EmptyOr(self, empty, row((left, 1), self._appointments, gap=WIDE))

    def _schedule_card(self) -> Card:
        self._batches = NumberField("Batches", 7, 1, LONGEST_SCHEDULE)
        self._goes = DropDown("Each batch", _WATER_GOES.items())
        self._cost = AmountField(self.controller, "Cost of each ritual", hint="no cost")
        explain(self._goes, _LEFT_OVER)
        self._loads = Tick("A day for containers before each batch")
        self._itself = Tick("Let the clock roll them")
        words = partial(label, tone="muted")
        card = Card(
            "Put it on the clock",
            row(
                self._batches,
                words("batches, one a morning. Each"),
                (self._goes, 1),
                words("A ritual costs"),
                self._cost,
            ),
            tools=[self._loads, self._itself],
        )
        fields = fields_in(self._odds) + fields_in(card)
        self._bar = ActionBar(self.controller, "Schedule", self._plan, fields)
        self._bar.idle = "Found the shrine, and its rituals can go on the clock."
        for field in (self._spreads, self._batches, self._loads):
            field.changed.connect(self._show_outlook)
        card.body.addWidget(self._bar)
        return card

    def refresh(self) -> None:
        clerics, standing = self.controller.ask(
            lambda reader: (rituals.clerics(reader), shrines(reader))
        )
        self._stack.show_contents(bool(clerics))
        new = self._shrines.keys() != {shrine.id for shrine in standing}
        self._shrines = {shrine.id: shrine for shrine in standing}
        self._cleric.offer(options(clerics))
        self._shrine.offer(
            [*((shrine.id, shrine.name) for shrine in standing), (0, "A new shrine")]
        )
        if new and standing:  # the latest is the likeliest to need a plan
            self._shrine.value = standing[-1].id
        self._show_odds()
        self._bar.refresh()

    def reveal(self, place: Place) -> None:
        self._appointments.reveal(place)

    def _show_odds(self) -> None:
        if not self._cleric.count():
            self._planner = None
            self._spreads.show_spreads([])
            return
        shrine = self._shrines.get(self._shrine.value)
        believed = shrine.believed.parts if shrine else {}
        level, luck = self.controller.ask(
            partial(rituals.ritual_bonus, person_id=self._cleric.value)
        )
        planner, spreads = RitualPlanner(level, luck, self.controller.rules), []
        rites = [*(PARTS if self._again.value else lacking(believed)), Rite.WATER]
        for days in planner.best_spreads(believed, rites):
            chances = planner.chances(believed, days)
            truth = planner.chances(shrine.truth.parts, days) if shrine and shrine.truth else None
            spreads.append(Spread(days, chances, None if truth == chances else truth))
        self._spreads.show_spreads(spreads)
        self._again.setEnabled(bool(believed))
        self._loads.setEnabled(not shrine or bool(shrine.altar_size))
        trusting = ", if past rituals worked" if believed else ""
        level_in_words = ", ".join([f"level {level}", *map(str, luck)])
        self._odds.subtitle.setText(f"The first batch at {level_in_words}{trusting}")
        self._planner = planner
        self._show_outlook()

    def _show_outlook(self) -> None:
        shrine = self._shrines.get(self._shrine.value)
        with suppress(Refusal):  # the bar says what is wrong with the number
            if self._planner:
                believed = shrine.believed.parts if shrine else {}
                self._outlook.show_plan(self._planner, believed, self._days())

    def _days(self) -> Days:
        loads = self._loads.value and self._loads.isEnabled()
        return with_more_batches(self._spreads.value, self._batches.value or 1, loads=loads)

    def _plan(self) -> Action[object] | None:
        if not self._cleric.count() or not self._shrine.value:
            return None
        return partial(
            schedule.schedule_rituals,
            shrine_id=self._shrine.value,
            cleric_id=self._cleric.value,
            days=self._days(),
            cost=self._cost.value or 0,
            water_goes=self._goes.value,
            rolls_itself=self._itself.value,
        )
