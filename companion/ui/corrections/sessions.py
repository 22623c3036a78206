"""Correcting a session: its days out, and who came."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.chronicle import ChronicleLine, when_booked
from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.core.tx import Action
from companion.campaign.corrections import (
    attendance,
    days,
)
from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.rules.core.calendar import days_between
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import Tick, Ticks
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, form, scrolling
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import hint
from companion.ui.corrections.dialog import CorrectionDialog


def _session_of(controller: Controller, line: ChronicleLine) -> sessions.SessionPage:
    return controller.ask(
        lambda b: sessions.session_page(b, when_booked(b, line.id).session_id or 0)
    )


def days_dialog(controller: Controller, parent: QWidget, line: ChronicleLine) -> CorrectionDialog:
    """The dialog that corrects the days of that line's session."""
    session = _session_of(controller, line)
    was = days_between(session.began, session.during.at)
    out = NumberField("Days out", was, 0, LONGEST_ADVANCE)

    def plan() -> Action[object] | None:
        if out.value is None or out.value == was:
            return None
        return partial(days.correct_days, session_id=session.id, days_out=out.value)

    words = hint(
        "The days in town that followed make up the difference, and upkeep is billed again. "
        "The clock never goes back. Wages and research stand."
    )
    return CorrectionDialog(controller, parent, "the days out", line, plan, form(out), words)


def attendance_dialog(
    controller: Controller, parent: QWidget, line: ChronicleLine
) -> CorrectionDialog:
    """The dialog that corrects who came to that line's session."""
    session = _session_of(controller, line)
    share = Tick("Share its hoards and awards again")
    share.value = True
    came: Ticks[int] = Ticks("Who came", 4)
    came.offer(options(controller.ask(lambda reader: everyone(reader, dead=True))), session.people)

    def plan() -> Action[object] | None:
        if set(came.value) == set(session.people):
            return None
        return partial(
            attendance.correct_attendance,
            session_id=session.id,
            people=came.value,
            share_again=share.value,
        )

    words = hint("Upkeep is billed again. Wages, items and later sales stand.")
    ticks = scrolling(column(came, SPRING))
    return CorrectionDialog(controller, parent, "who came", line, plan, (ticks, 2), share, words)
