"""Keeping the books at a real table: drains, deaths, debts, reminders and corrections."""

from PySide6.QtWidgets import QWidget

from companion.campaign.chronicle import Line
from companion.campaign.sheet import Sheet
from companion.rules.upkeep import Status
from companion.ui.corrections import CORRECTORS, Corrector
from companion.ui.desk import Desk, View
from companion.ui.parts import (
    COMMANDS,
    PERSON_COMMANDS,
    RECORD_STEPS,
    SHEET_PARTS,
    Command,
    PersonCommand,
    RecordStep,
    SheetPart,
    page,
)


@page("treasury", "debts", "Debts", 60)
def _debts(desk: Desk) -> View:
    from companion.ui.subjects.bookkeeping.debts import Debts

    return Debts(desk)


@page("treasury", "estates", "Estates", 70)
def _estates(desk: Desk) -> View:
    from companion.ui.subjects.bookkeeping.estates import Estates

    return Estates(desk)


@page("journal", "reminders", "Reminders", 40)
def _reminders(desk: Desk) -> View:
    from companion.ui.subjects.bookkeeping.reminders import Reminders

    return Reminders(desk)


@RECORD_STEPS.at(30)
def _drain_step(desk: Desk) -> RecordStep:
    from companion.ui.subjects.bookkeeping.drain import DrainStep

    return DrainStep(desk)


@SHEET_PARTS.at(5)
def _death_part(desk: Desk) -> SheetPart:
    from companion.ui.subjects.bookkeeping.sheet import DeathPart

    return DeathPart(desk)


@SHEET_PARTS.at(10)
def _drain_part(desk: Desk) -> SheetPart:
    from companion.ui.subjects.bookkeeping.sheet import DrainPart

    return DrainPart(desk)


@SHEET_PARTS.at(35)
def _debts_part(desk: Desk) -> SheetPart:
    from companion.ui.subjects.bookkeeping.sheet import DebtsPart

    return DebtsPart(desk)


def _drain(desk: Desk, parent: QWidget, who: Sheet | None = None) -> None:
    from companion.ui.subjects.bookkeeping.drain import drain_levels

    drain_levels(desk, parent, who.id if who else None)


def _death(desk: Desk, parent: QWidget, who: Sheet | None = None) -> None:
    from companion.ui.subjects.bookkeeping.deaths import record_death

    record_death(desk, parent, who.id if who else None)


def _raise(desk: Desk, parent: QWidget, who: Sheet) -> None:
    from companion.ui.subjects.bookkeeping.deaths import raise_dead

    raise_dead(desk, parent, who.id)


def _reminder(desk: Desk, parent: QWidget) -> None:
    from companion.ui.subjects.bookkeeping.reminders import edit_reminder

    edit_reminder(desk, parent)


def _opening(desk: Desk, parent: QWidget) -> None:
    from companion.ui.subjects.bookkeeping.opening import OpeningBalances

    OpeningBalances(desk, parent).open()


def _is_correctable(line: Line) -> bool:
    from companion.campaign.corrections import is_correctable

    return is_correctable(line)


def _correct(desk: Desk, parent: QWidget, line: Line) -> None:
    from companion.ui.subjects.bookkeeping.corrections import dialog_for

    dialog_for(desk, parent, line).open()


def _is_alive(who: Sheet) -> bool:
    return who.status is not Status.DEAD


def _backdate(desk: Desk, parent: QWidget) -> None:
    from companion.ui.widgets.backdate import Backdate

    Backdate(desk, parent).open()


PERSON_COMMANDS.add(PersonCommand("Drain levels…", _drain, _is_alive), 60)
PERSON_COMMANDS.add(PersonCommand("Record a death…", _death, _is_alive), 61)
PERSON_COMMANDS.add(PersonCommand("Raise from the dead…", _raise, lambda w: not _is_alive(w)), 62)
COMMANDS.add(Command("Campaign", "Drain levels…", _drain), 60)
COMMANDS.add(Command("Campaign", "Record a death…", _death), 61)
COMMANDS.add(Command("Campaign", "Add a reminder…", _reminder), 62)
COMMANDS.add(Command("Campaign", "Book under an earlier date…", _backdate), 63)
COMMANDS.add(Command("Campaign", "Opening balances…", _opening), 64)
CORRECTORS.add(Corrector(_is_correctable, _correct))
