"""Choosing an earlier date or session to book under."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import When
from companion.campaign.journal.backdating import SessionPeriod, periods, when_in
from companion.refusal import Refusal
from companion.rules.core.calendar import show_date
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.layout import form, row
from companion.ui.core.widgets.text import button, hint, label, set_tone


class Backdate(Dialog):
    """The dialog that chooses when to book.

    The session and the date follow each other, so that either is enough.
    """

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller = controller
        self._periods, now = controller.ask(lambda reader: (periods(reader), reader.now))
        self._period = DropDown("When", [(one, one.name.capitalize()) for one in self._periods])
        self._date = GameDateField(
            controller, "Date", controller.backdate.at if controller.backdate else now
        )
        self._words = label(wrap=True)
        self._use = button("Use this date", self._accept, look="primary")
        words = hint(
            "Whatever you book next goes into the chronicle and the summary of that time, until "
            "you go back to today. The clock stays put, and purses are checked as they stand now."
        )
        last = row((self._words, 1), self._use, button("Cancel", self.reject))
        super().__init__(
            parent, "Book under an earlier date", words, form(self._period, self._date), last
        )
        self._period.changed.connect(self._follow_period)
        self._date.changed.connect(self._follow_date)
        self._follow_date()

    def _follow_period(self) -> None:
        self._date.value = self._period.value.last
        self._show()

    def _follow_date(self) -> None:
        try:
            at = self._date.value
        except Refusal:
            fitting: list[SessionPeriod] = []
        else:
            fitting = [one for one in (self._period.value, *self._periods) if one.holds(at)]
        if fitting:
            self._period.value = fitting[0]
        self._show()

    def _when(self) -> When:
        period, at = self._period.value, self._date.value
        return self._controller.ask(lambda reader: when_in(reader, period, at))

    def _show(self) -> None:
        try:
            day = show_date(self._when().at, self._controller.rules)
            words, fine = f"{day}, {self._period.value.name}.", True
        except Refusal as refusal:
            words, fine = str(refusal), False
        self._words.setText(words)
        set_tone(self._words, "good" if fine else "bad")
        self._use.setEnabled(fine)

    def _accept(self) -> None:
        self._controller.book_under(self._when())
        self.accept()
