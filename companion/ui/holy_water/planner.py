"""The odds of a cleric's water by how the rituals are spread, and scheduling them."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from companion.campaign.core.tx import Action
from companion.campaign.holy_water import rituals, schedule
from companion.campaign.holy_water.schedule import LONGEST_SCHEDULE
from companion.campaign.holy_water.shrines import shrines
from companion.refusal import Refusal
from companion.rules.holy_water.plans import Days, RitualPlanner, WaterGoes, with_more_batches
from companion.rules.holy_water.rituals import PARTS, Rite, lacking
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField
from companion.ui.core.widgets.layout import (
    SPRING,
    column,
    row,
    scrolling,
)
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, hint, label
from companion.ui.holy_water.outlook import OddsSummary
from companion.ui.holy_water.spreads import Spread, Spreads

_WATER_GOES = {
    WaterGoes.VIALS: "fills sanctified vials; the rest is given out",
    WaterGoes.CONGREGATION: "goes to the congregation",
    WaterGoes.FONT: "stays in the font, until that is full",
}
_LEFT_OVER = "Unless it is to stay, old water goes to the congregation to make way for a batch."


class Planner(ActionDialog):
    """The dialog that compares ways to spread the rituals over days, and schedules one."""

    def __init__(self, controller: Controller, parent: QWidget, shrine_id: int = 0) -> None:
        self.controller = controller
        clerics, standing = controller.ask(lambda r: (rituals.clerics(r), shrines(r)))
        self._shrines = {shrine.id: shrine for shrine in standing}
        self._planner: RitualPlanner | None = None
        self._cleric = DropDown("Cleric", options(clerics)).fitted()
        named = [(shrine.id, shrine.name) for shrine in standing]
        self._shrine = DropDown("Shrine", [*named, (0, "A new shrine")]).fitted()
        self._shrine.value = shrine_id or (standing[-1].id if standing else 0)
        self._again = Tick("Sanctify the shrine again, to be sure")
        self._about, self._spreads, self._outlook = hint(), Spreads(), OddsSummary()
        who = row(self._cleric, label("at", tone="muted"), self._shrine, SPRING, self._again)
        odds = scrolling(column(self._about, self._spreads, SPRING))
        pieces = (who, (odds, 1), self._schedule_fields(), self._outlook)
        for field in (self._cleric, self._shrine, self._again):
            field.changed.connect(self._show_odds)
        for one in (self._spreads, self._batches, self._loads):
            one.changed.connect(self._show_outlook)
        super().__init__(
            controller, parent, "Plan rituals", "Schedule", self._plan, *pieces, width=780
        )
        self.body.setSpacing(GAP + TIGHT)
        self.bar.idle = "Found the shrine first, and then its rituals can be scheduled."
        self.resize(self.width(), 580)
        self._show_odds()

    def _schedule_fields(self) -> QLayout:
        self._batches = NumberField("Batches", 7, 1, LONGEST_SCHEDULE)
        self._goes = explain(DropDown("Each batch", _WATER_GOES.items()), _LEFT_OVER)
        self._cost = AmountField(self.controller, "Cost of each ritual", hint="no cost")
        self._loads = Tick("Sanctify containers the day before each batch")
        self._itself = Tick("Roll them for me as the days pass")
        words = partial(label, tone="muted")
        batches = words("batches of water, one a morning. Each")
        return column(
            row(self._batches, batches, (self._goes, 1)),
            row(words("Each ritual costs"), self._cost, SPRING),
            row(self._loads, self._itself, SPRING, gap=WIDE),
        )

    def _show_odds(self) -> None:
        if not self._cleric.count():
            self._spreads.show_spreads([])
            self._about.setText("Only a cleric can make holy water, and the party has none.")
            self.bar.idle = ""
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
        self._about.setText(
            f"The odds of the first batch at {level_in_words}{trusting}. "
            "Only a day's first ritual gets the cleric's bonus, so more days give better odds."
        )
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
