"""The Calendar page: the next four weeks, beside the reminders and all else that is coming."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.campaign.core.due import Due, dues
from companion.campaign.core.reader import Place, Reader
from companion.campaign.journal import reminders
from companion.campaign.journal.reminders import ReminderView
from companion.rules.core.calendar import DAY, MOON, Time, show_day, sunrise
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.due import when_cell
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import SPRING, Card, between, row
from companion.ui.core.widgets.text import button, explain, icon_button
from companion.ui.journal.month import Month, Square
from companion.ui.journal.reminders import ReminderDialog, how_often


class _Line(NamedTuple):
    """A row of the list. Its `id` is its reminder's, or else what it says."""

    id: object
    due: Due
    reminder: ReminderView | None = None


def _lines(reader: Reader) -> list[_Line]:
    """All but the payments. What is rolled every day or so comes first, for its latest result."""
    known = {one.place: one for one in reminders.reminders(reader)}
    lines = [
        _Line(one.id, Due(one.due, one.text, one.place, one.secret), one)
        for one in known.values()
        if one.background
    ]
    for due in dues(reader):
        if one := known.get(due.place):
            lines.append(_Line(one.id, due, one))
        elif not due.routine:
            lines.append(_Line(due, due))
    return lines


def _squares(reader: Reader) -> list[Square]:
    """The four weeks, with each date of a reminder that repeats. What is waiting is on today."""
    today = sunrise(reader.now)
    days: dict[Time, list[Due]] = {day: [] for day in range(today, today + MOON, DAY)}
    every = {one.place: one.every for one in reminders.reminders(reader) if one.every}
    for due in dues(reader):
        days.get(max(sunrise(due.at), today), []).append(due)
        if step := every.get(due.place):
            for at in range(reminders.next_date(due.at, step, reader.now), today + MOON, step):
                days[sunrise(at)].append(replace(due, at=at))
    return [Square(day, show_day(day, reader.rules), due) for day, due in days.items()]


def _what(line: _Line) -> Cell:
    one, words = line.reminder, line.due.words
    if one is None:
        return Cell(words, secret=line.due.secret)
    about = [
        how_often(one.every) if one.every else "Reminder",
        *([f"rolls {one.table_name}"] if one.table_name else []),
    ]
    note, last = ", ".join(about), one.latest and f"Last: {one.latest}"
    tip = "\n".join(filter(None, (words, note, last)))
    return Cell(words, last or note, secret=line.due.secret, strong=True, tip=tip)


class Calendar(View):
    """The Calendar page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._now, self._month = 0, Month()
        self._lines: list[_Line] = []
        self._list = Grid[_Line](
            "Coming up",
            [Column("", _what), Column("", self._when, 96, right=True)],
            row_height=TWO_LINES,
            empty="Nothing is coming up. Add a reminder: a house ready in seven weeks, or the "
            "weather rolled every day.",
        )
        self._list.chose.connect(self._offer_buttons)
        self._list.opened.connect(self._open)
        self._month.clicked.connect(self._choose_day)
        self._month.opened.connect(self._add)
        self._go = button("Go to it", self._open, "arrow-right")
        self._happen = button("It has happened", self._come_to_pass, "check")
        explain(self._happen, "Put it in the chronicle and, unless it is secret, the next summary.")
        self._roll = button("Roll it now", self._come_to_pass, "dice-multiple")
        explain(self._roll, "Roll its table today, in place of its next date.")
        self._change = button("Change", self._open, "pencil-outline")
        self._delete = icon_button("Delete the reminder", self._drop, "trash-can-outline")
        listed = Card(
            "Coming up",
            (self._list, 1),
            row(self._go, self._happen, self._roll, self._change, SPRING, self._delete),
            tools=[button("Add a reminder", self._add, "plus")],
        )
        weeks = Card("The next four weeks", (self._month, 1))
        weeks.subtitle.setText("Double-click a day to add a reminder")
        self.setLayout(row((weeks, 5), (between(listed, 360, 560), 3), gap=WIDE))

    def refresh(self) -> None:
        self._now, self._lines, squares = self.controller.ask(
            lambda reader: (reader.now, _lines(reader), _squares(reader))
        )
        self._month.show_squares(squares)
        self._list.show_rows(self._lines)
        self._offer_buttons()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _when(self, line: _Line) -> Cell:
        day = show_day(line.due.at, self.controller.rules)
        return replace(when_cell(line.due.at, self._now), note=day)

    @property
    def _reminder(self) -> ReminderView | None:
        return self._list.chosen.reminder if self._list.chosen else None

    def _offer_buttons(self) -> None:
        one = self._reminder
        rolls = bool(one and (one.table_name or one.rolls_itself))
        self._go.setVisible(bool(self._list.chosen) and not one)
        self._happen.setVisible(bool(one) and not rolls)
        self._roll.setVisible(rolls)
        self._change.setVisible(bool(one) and not self.controller.watched)
        self._delete.setVisible(bool(one))

    def _choose_day(self, day: Time) -> None:
        dated = (one for one in self._lines if not (one.reminder and one.reminder.background))
        if line := next((one for one in dated if max(one.due.at, self._now) >= day), None):
            self._list.choose(line.id)

    def _add(self, day: Time | None = None) -> None:
        ReminderDialog(self.controller, self, day=day).open()

    def _open(self) -> None:
        if self._reminder:
            if not self.controller.watched:  # their view of it lacks its table
                ReminderDialog(self.controller, self, self._reminder).open()
        elif line := self._list.chosen:
            self.controller.go(line.due.place)

    def _come_to_pass(self) -> None:
        self.controller.attempt(partial(reminders.come_to_pass, reminder_id=self._list.chosen_key))

    def _drop(self) -> None:
        chosen = [line.reminder.id for line in self._list.selected if line.reminder]
        self.controller.attempt(partial(reminders.drop_reminders, reminder_ids=chosen))
