"""Setting a reminder."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.journal import reminders
from companion.campaign.journal.reminders import ReminderView
from companion.campaign.tables.library import lookup, table_list
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, MOON, WEEK, Time, sunrise
from companion.rules.core.words import count
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.text import hint

_UNITS = {MOON: "moon", WEEK: "week", DAY: "day"}


def _in_units(span: Time) -> tuple[int, Time]:
    """A span as a number of the largest unit that fits it exactly."""
    unit = next((unit for unit in _UNITS if span % unit == 0), DAY)
    return span // unit, unit


def how_often(every: Time) -> str:
    """How often a reminder comes, in words."""
    number, unit = _in_units(every)
    return f"Every {_UNITS[unit] if number == 1 else count(number, _UNITS[unit])}"


def _units(name: str) -> DropDown[Time]:
    return DropDown(name, [(unit, f"{_UNITS[unit]}s") for unit in (WEEK, DAY, MOON)]).fitted()


def _tables(reader: Reader, present: str) -> tuple[list[str], str]:
    """The names of the tables to offer, and what the `present` one is called by now."""
    if present and (found := lookup(reader)(present)):
        present = found.name
    names = [entry.name for entry in table_list(reader) if not entry.is_part]
    return list(dict.fromkeys(filter(None, [*names, present]))), present


class ReminderDialog(ActionDialog):
    """The dialog that adds a reminder, on a `day` if one is given, or changes an `old` one."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        old: ReminderView | None = None,
        day: Time | None = None,
    ) -> None:
        self._old, self._today = old, controller.ask(lambda reader: sunrise(reader.now))
        day = old.due if old else day
        self._text = TextField("What", old.text if old else "", "The house is ready")
        self._span, self._unit = (
            NumberField("In", 1 if day is None else None, 0, 999),
            _units("Unit"),
        )
        self._due = GameDateField(controller, "On", self._today + WEEK if day is None else day)
        self._times = NumberField("Repeat every", None, 1, 999, hint="never")
        self._period = _units("Unit of repeating")
        if old and old.every:
            self._times.value, self._period.value = _in_units(old.every)
        names, present = controller.ask(partial(_tables, present=(old and old.table_name) or ""))
        self._table = DropDown("Roll on a table", [("", "None"), *((one, one) for one in names)])
        self._table.value = present
        self._secret = Tick("Keep it from the players", bool(old and old.secret))
        self._span.changed.connect(self._count_days)
        self._unit.changed.connect(self._count_days)
        self._due.changed.connect(self._forget_span)
        self._table.changed.connect(self._follow_table)
        fields = form(
            self._text,
            ("In", row(self._span, self._unit, SPRING)),
            self._due,
            ("Repeat every", row(self._times, self._period, SPRING)),
            *([self._table] if names else []),
            self._secret,
        )
        words = hint(
            "With a table, it rolls itself when the clock gets there. "
            "Without, it waits in Due until you say that it has happened."
        )
        title = "Change the reminder" if old else "Add a reminder"
        super().__init__(controller, parent, title, "Set", self._plan, fields, words)

    def _count_days(self) -> None:
        with suppress(Refusal, ValueError):  # half typed, or past the calendar's end
            self._due.value = self._today + (self._span.value or 0) * self._unit.value

    def _forget_span(self) -> None:
        self._span.value = None

    def _follow_table(self) -> None:
        """A table's results are secret unless the referee then says otherwise."""
        if self._table.value:
            self._secret.value = True
            self._text.value = self._text.value or self._table.value

    def _plan(self) -> Action[object] | None:
        if not self._text.value.strip():
            return None
        return partial(
            reminders.set_reminder,
            text=self._text.value,
            due=self._due.value,
            secret=self._secret.value,
            every=(self._times.value or 0) * self._period.value,
            table_name=self._table.value,
            reminder_id=self._old.id if self._old else None,
        )
