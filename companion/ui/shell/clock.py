"""Advancing time, and the Due list."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.clock import LONGEST_ADVANCE, advance
from companion.campaign.core.due import dues
from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.rules.core.calendar import DAY, show_date, show_day
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog, Dialog
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.due import DueView
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, panel, row, section
from companion.ui.core.widgets.text import button, label

MOST_TOLD = 6  # of the things that fall due without being booked
_SPANS = {"A day": 1, "A week": 7, "Two weeks": 14, "A moon": 28}


class AdvanceTime(ActionDialog):
    """The dialog that advances the clock."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller = controller
        self._days = NumberField("Days", 7, 0, LONGEST_ADVANCE)
        self._half = Tick("and a half")
        self._until = label(look="strong")
        self._lines = chronicle_grid("What will be booked", "Nothing is booked in that time.")
        self._due = label(wrap=True)
        self._waiting = panel(section("Also falling due", self._due))
        spans = [button(words, partial(self._days.setText, str(n))) for words, n in _SPANS.items()]
        super().__init__(
            controller,
            parent,
            "Advance time",
            "Advance",
            self._plan,
            row(self._days, label("days"), self._half, SPRING, *spans),
            self._until,
            (section("What will be booked", self._lines), 1),
            self._waiting,
            width=720,
        )
        self.bar.previewed.connect(self._show)
        self.resize(720, 520)

    @property
    def _span(self) -> int:
        return (self._days.value or 0) * DAY + self._half.value

    def _plan(self) -> Action[object] | None:
        return partial(advance, span=self._span) if self._span else None

    def _show(self, outcome: Outcome[object] | None) -> None:
        self._lines.show_rows(outcome.lines(self._controller.audience) if outcome else [])
        now = self._controller.ask(lambda reader: reader.now)
        self._until.setText(
            f"Until {show_date(now + self._span, self._controller.rules)}" if outcome else ""
        )
        due = self._controller.ask(lambda reader: dues(reader, now + self._span)) if outcome else []
        coming = [one for one in due if one.at > now and not one.routine]
        told = [f"{show_day(one.at, self._controller.rules)}: {one.words}." for one in coming]
        if told[MOST_TOLD:]:
            told[MOST_TOLD:] = [f"And {len(told) - MOST_TOLD} more."]
        self._due.setText("\n".join(told))
        self._waiting.setVisible(bool(told))


class DueList(Dialog):
    """The dialog that lists what is due."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent, "What is due", (DueView(controller), 1), width=640)
        controller.went.connect(self.accept)
        self.resize(640, 500)
