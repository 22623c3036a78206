"""Recording a session: one guided page, and one undo step."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.ui.core.controller import Controller, View
from companion.ui.core.declarations import load
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import on_ctrl_enter
from companion.ui.core.widgets.chronicle import DayByDay
from companion.ui.core.widgets.keyboard import focus_first
from companion.ui.core.widgets.layout import (
    SPRING,
    WIDEST_PAGE,
    Card,
    between,
    column,
    divider,
    refill,
    row,
    scrolling,
)
from companion.ui.core.widgets.patient_bar import PatientBar
from companion.ui.core.widgets.text import button, explain, hint
from companion.ui.journal.attendance import AttendanceStep
from companion.ui.journal.steps import Days, WriteUp
from companion.ui.journal.unrecorded import keep_writing, restore_writing

KEPT_AFTER = 1_000  # milliseconds without typing


class RecordSession(View):
    """The "Record session" page.

    What is typed here waits, unbooked, while the referee looks at other tabs. The writing also
    outlasts the program.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._cards = column(gap=GAP + TIGHT)
        self._lines = DayByDay("What will be booked", "Nothing to list yet.")
        self._start = button("Start it now", self._start_now, "dice-multiple")
        explain(self._start, "At the table: roll hit points now, and finish on this page later.")
        self._scroll = scrolling(self._cards)
        self._unkept = QTimer(self, singleShot=True, interval=KEPT_AFTER)
        self._unkept.timeout.connect(self._keep)
        self._bar = PatientBar(controller, "Record it", self._plan, idle="Choose who came.")
        self._bar.ready = "Ready to record."
        self._bar.previewed.connect(self._show_preview)
        self._bar.done.connect(self._finish)
        explain(self._bar.button, "Ctrl+Enter. One undo takes it all back.")
        on_ctrl_enter(self, self._bar.button.click)
        self._preview = Card(
            "Session",
            hint("Recording it will book:"),
            (self._lines, 1),
            divider(),
            self._bar,
            tools=[self._start],
        )
        self._scroll.setMaximumWidth(WIDEST_PAGE)
        both = (self._scroll, 700), (between(self._preview, 320, 520), 350)
        self.setLayout(row(SPRING, *both, SPRING, gap=WIDE - TIGHT))
        self._begin_afresh()
        self._restored = False  # not until it is first shown, which may be long after it is built

    def _begin_afresh(self) -> None:
        self._who, self._days, self._write_up = (
            AttendanceStep(self.controller),
            Days(self.controller),
            WriteUp(self.controller),
        )
        parts = self.controller.parts
        steps: list[RecordStep] = [
            self._write_up,
            self._who,
            *(load(path)(self.controller) for path in parts.steps_while_out),
            self._days,
            *(load(path)(self.controller) for path in parts.steps_in_town),
        ]
        self._steps = {step: Card(step.title, step) for step in steps}
        self._folded = {
            step: button(step.title, partial(self._unfold, step), "plus", "link")
            for step in steps
            if step.rare
        }
        links = list(self._folded.values())
        pairs = (row(*links[first : first + 2], SPRING) for first in range(0, len(links), 2))
        self._rest = Card("Anything else?", *pairs)
        refill(self._cards, *self._steps.values(), self._rest, SPRING)
        self._scroll.verticalScrollBar().setValue(0)
        self._who.changed.connect(self.refresh)
        for step in steps:
            step.changed.connect(self._unkept.start)
            if step not in (self._who, self._write_up):
                step.changed.connect(self._bar.refresh)

    def _keep(self) -> None:
        self._unkept.stop()
        if self._restored:
            keep_writing(self.controller.campaign.file.path, self._steps)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not any(text.strip() for text in self._write_up.writing().values()):
            self._write_up.played.follow_today()  # the program may have been left running for days

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self._unkept.isActive():
            self._keep()

    def _unfold(self, step: RecordStep) -> None:
        self._folded.pop(step).hide()
        self.refresh()
        self._cards.activate()
        QTimer.singleShot(0, step, lambda: self._scroll.ensureWidgetVisible(self._steps[step]))
        focus_first(step)

    def refresh(self) -> None:
        if not self._restored:
            self._restored = True
            if restore_writing(self.controller.campaign.file.path, self._steps):
                self.controller.said.emit("What you had written is back. Check the rest again.")
        started, number, people = self.controller.ask(
            lambda b: (sessions.under_way(b), sessions.next_number(b), everyone(b, dead=True))
        )
        self._preview.title.setText(f"Session {started.number if started else number}")
        self._start.setVisible(started is None)
        self._who.show_people(people, started)
        self._write_up.carry_on(started)
        party, shown = self._who.survivors, 0
        for step, card in self._steps.items():
            step.refresh(party)
            card.setVisible(step.applies(party) and step not in self._folded)
            shown += not card.isHidden()
            card.title.setText(f"{shown}. {step.title}")
        for step, link in self._folded.items():
            link.setVisible(step.applies(party))
        self._rest.setVisible(any(step.applies(party) for step in self._folded))
        self._start.setEnabled(bool(party))
        self._bar.refresh()

    def _plan(self) -> Action[object] | None:
        steps = [step for step, card in self._steps.items() if not card.isHidden()]
        during = [action for step in steps if (action := step.during())]
        after = [action for step in steps if (action := step.after())]
        report = sessions.SessionReport(
            self._who.came,
            self._write_up.played.value,
            days_out=self._days.out.value or 0,
            came_back=self._days.back.value,
            days_in_town=self._days.in_town,
            second_party=self._days.second_party.value,
            title=self._write_up.heading.value,
            notes=self._write_up.notes.value,
            referee_notes=self._write_up.secrets,
        )
        return (
            partial(sessions.record_session, report=report, during=during, after=after)
            if report.people
            else None
        )

    def _show_preview(self, outcome: Outcome[object] | None) -> None:
        lines = outcome.lines(self.controller.audience) if outcome else []
        self._lines.show_lines(one for one in lines if not isinstance(one.event, sessions.SetOut))

    def _start_now(self) -> None:
        came, played = self._who.came, self._write_up.played.value
        second = self._days.second_party.value
        if self.controller.attempt(
            lambda tx: sessions.start_session(tx, came, played, second_party=second)
        ):
            self.controller.go(Place("party"))

    def _finish(self, outcome: Outcome[int]) -> None:
        self._begin_afresh()
        self._keep()
        self.refresh()
        self.controller.go(Place("journal", "sessions", outcome.value))
