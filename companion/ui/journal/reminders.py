"""Dated reminders."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.journal import reminders
from companion.campaign.journal.reminders import ReminderView
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, MOON, WEEK, days_between, show_date, sunrise
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import Column, Grid
from companion.ui.core.widgets.layout import SPRING, Card, EmptyOr, EmptyState, divider, form, row
from companion.ui.core.widgets.text import button, hint


def edit_reminder(controller: Controller, parent: QWidget, old: ReminderView | None = None) -> None:
    """Open the dialog that adds or changes a reminder."""
    today = controller.ask(lambda reader: sunrise(reader.now))
    text = TextField("What", old.text if old else "", "The house is ready")
    span = NumberField("In", None if old else 1, 0, 999)
    unit = DropDown("Unit", [(WEEK, "weeks"), (DAY, "days"), (MOON, "moons")]).fitted()
    due = GameDateField(controller, "On", old.due if old else today + WEEK)
    secret = Tick("Keep it from the players", bool(old and old.secret))

    def count_days() -> None:
        try:
            due.value = today + (span.value or 0) * unit.value
        except (Refusal, ValueError):  # half typed, or past the calendar's end
            return

    def forget_span() -> None:
        span.value = None

    def plan() -> Action[object] | None:
        if not text.value.strip():
            return None
        return partial(
            reminders.set_reminder,
            text=text.value,
            due=due.value,
            secret=secret.value,
            reminder_id=old.id if old else None,
        )

    span.changed.connect(count_days)
    unit.changed.connect(count_days)
    due.changed.connect(forget_span)
    fields = form(text, ("In", row(span, unit, SPRING)), due, secret)
    title = "Change the reminder" if old else "Add a reminder"
    ActionDialog(controller, parent, title, "Set", plan, fields).open()


class Reminders(View):
    """The Reminders page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._now = 0
        self._list = Grid[ReminderView](
            "Reminders",
            [
                Column(
                    "Date", lambda r: Cell(show_date(r.due, controller.rules), tone="muted"), 170
                ),
                Column("What", lambda r: Cell(r.text, secret=r.secret, strong=r.due <= self._now)),
                Column("When", self._when, 130, right=True),
            ],
        )
        self._list.opened.connect(self._edit)
        add = button("Add a reminder", lambda: edit_reminder(controller, self), "plus")
        first = button("Add a reminder", lambda: edit_reminder(controller, self), "plus", "primary")
        deeds = row(
            (hint("What has happened goes into the chronicle and the next summary."), 1),
            button("It has happened", self._happen, "check"),
            button("Change", self._edit, "pencil-outline"),
            button("Drop", self._drop, "trash-can-outline"),
        )
        words = (
            "A house ready in seven weeks, a rival due back: each waits in the Due list on its day."
        )
        self._stack = EmptyOr(
            self,
            EmptyState("bell-outline", "No reminders", words, first),
            row(Card("Reminders", (self._list, 1), divider(), deeds, tools=[add])),
        )

    def refresh(self) -> None:
        self._now, rows = self.controller.ask(
            lambda reader: (reader.now, reminders.reminders(reader))
        )
        self._list.show_rows(rows)
        self._stack.show_contents(bool(rows))

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _when(self, one: ReminderView) -> Cell:
        if one.due <= self._now:
            return Cell("waiting", tone="accent", strong=True)
        return Cell(f"in {count(days_between(self._now, one.due), 'day')}", tone="muted")

    def _edit(self) -> None:
        edit_reminder(self.controller, self, self._list.chosen)

    def _happen(self) -> None:
        self.controller.attempt(partial(reminders.come_to_pass, reminder_id=self._list.chosen_key))

    def _drop(self) -> None:
        self.controller.attempt(partial(reminders.drop_reminder, reminder_id=self._list.chosen_key))
