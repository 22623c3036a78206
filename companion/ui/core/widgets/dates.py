"""Fields for a day in the game and a day in the world."""

from datetime import date

from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QDateEdit, QWidget

from companion.refusal import Refusal
from companion.rules.core.calendar import Date, Time, date_of, month_names, time_of
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import row
from companion.ui.core.widgets.text import label


class GameDateField(QWidget):
    """A date in the game. Sunrise on a date of the campaign's calendar."""

    changed = Signal()

    def __init__(self, controller: Controller, name: str, value: Time = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._controller = controller
        self._day = NumberField(f"{name}: day", 1, 1, 1_000)
        self._month: DropDown[int] = DropDown(f"{name}: month")
        self._year = NumberField(f"{name}: year", 1, 1)
        for field in (self._day, self._month, self._year):
            field.changed.connect(self.changed)
        self.setLayout(row(self._day, (self._month, 1), label("year", tone="muted"), self._year))
        self.value = value
        controller.changed.connect(self._follow_calendar)

    @property
    def value(self) -> Time:
        when = Date(self._year.value or 1, self._month.value, self._day.value or 1)
        return time_of(when, self._rules)

    @value.setter
    def value(self, time: Time) -> None:
        self._rules = self._controller.rules  # by whose calendar the fields are filled in
        self._month.offer(enumerate(month_names(self._rules), 1))
        self._year.value, self._month.value, self._day.value = date_of(time, self._rules)

    def _follow_calendar(self) -> None:
        """Keep the day, and call it by the name that it has in a new calendar."""
        if self._rules is not self._controller.rules:
            try:
                self.value = self.value
            except Refusal:
                self.value = self._controller.ask(lambda reader: reader.now)


class RealDateField(QDateEdit):
    """A date in the real world."""

    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(QDate.currentDate())
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCalendarPopup(True)
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):  # which Qt would paint red
            self.calendarWidget().setWeekdayTextFormat(day, QTextCharFormat())
        self.setDisplayFormat("d MMM yyyy")
        self.setKeyboardTracking(False)
        self.dateChanged.connect(self.changed)
        self._today: QDate | None = self.date()

    def follow_today(self) -> None:
        """Move on to today's date, unless one has been chosen."""
        if self.date() == self._today:
            self._today = QDate.currentDate()
            self.setDate(self._today)

    @property
    def value(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())

    @value.setter
    def value(self, day: date) -> None:
        self._today = None
        with QSignalBlocker(self):
            self.setDate(QDate(day.year, day.month, day.day))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # as for a Choice
