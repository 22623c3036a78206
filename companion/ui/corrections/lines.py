"""A dialog for each line of the chronicle that can be corrected."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.chronicle import ChronicleLine, when_booked
from companion.campaign.core.tx import Action
from companion.campaign.corrections import (
    awards,
    days,
    dealings,
    fates,
    hoards,
    slips,
    spending,
)
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import Award, PartyAwarded
from companion.campaign.party.drain import Drained
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.whereabouts import Died
from companion.campaign.treasury.estates import EstateSettled
from companion.campaign.treasury.hoards import HoardSplit
from companion.rules.party.drain import MOST_DRAINED
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, WIDE
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, scrolling
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import hint, label
from companion.ui.corrections.dialog import CorrectionDialog
from companion.ui.corrections.sessions import attendance_dialog, days_dialog
from companion.ui.journal.award import AwardFields
from companion.ui.treasury.deaths import Heirs
from companion.ui.treasury.finds import Finds
from companion.ui.treasury.shares import Shares


def _living_and(controller: Controller, line: ChronicleLine) -> list[PersonSummary]:
    """The people to choose from. With the dead only if they were in it, or at that session."""
    session_id = controller.ask(lambda reader: when_booked(reader, line.id)).session_id
    there = (
        controller.ask(lambda b: sessions.session_page(b, session_id)).people if session_id else ()
    )
    people = controller.ask(lambda reader: everyone(reader, dead=True))
    return [
        p for p in people if p.status is not Status.DEAD or p.id in (*there, *line.context.people)
    ]


def _hoard(controller: Controller, parent: QWidget, line: ChronicleLine) -> CorrectionDialog:
    wrong, people = (
        controller.ask(lambda b: hoards.as_entered(b, line.id)),
        _living_and(controller, line),
    )
    finds, shares = Finds(controller), Shares(controller)
    finds.start_from(wrong.name, wrong.finds, people)
    shares.start_from(wrong.shares, wrong.coin, people)

    def entered() -> hoards.HoardAsEntered:
        return hoards.HoardAsEntered(finds.name.value, finds.value, shares.value, shares.coin.value)

    def plan() -> Action[object] | None:
        right = entered()
        shares.show_split(right.finds)
        return (
            partial(hoards.correct_hoard, event_id=line.id, right=right) if right != was else None
        )

    was = entered()
    sides = [column(part, SPRING) for part in (finds, shares)]
    for side in sides:
        side.setContentsMargins(0, 0, GAP, 0)
    halves = row((scrolling(sides[0]), 3), (scrolling(sides[1]), 2), gap=WIDE)
    dialog = CorrectionDialog(controller, parent, "a hoard", line, plan, (halves, 3))
    dialog.resize(1080, 680)
    return dialog


def _award(
    controller: Controller, parent: QWidget, line: ChronicleLine, wrong: Award
) -> CorrectionDialog:
    fields = AwardFields(controller, wrong)
    fields.refresh(fights=False)
    sharers: Ticks[int] = Ticks("Who shares it", 4)
    sharers.offer(options(_living_and(controller, line)), line.context.people)
    was = fields.work_out(sharers.value), sharers.value

    def plan() -> Action[object] | None:
        people = sharers.value
        right = fields.work_out(people)
        correct = partial(awards.correct_award, event_id=line.id, right=right, people=people)
        return correct if (right, people) != was else None

    body = scrolling(column(sharers, fields, SPRING))
    dialog = CorrectionDialog(controller, parent, "an award", line, plan, (body, 3))
    dialog.resize(900, 680)
    return dialog


def _payment(
    controller: Controller, parent: QWidget, line: ChronicleLine, paid: spending.PaymentAsBooked
) -> CorrectionDialog:
    amount, purpose = (
        AmountField(controller, "Amount", paid.coins.total),
        TextField("For", paid.purpose or ""),
    )
    payer = DropDown("Paid by", options(_living_and(controller, line)))
    payer.value = paid.payer

    def plan() -> Action[object] | None:
        whose = payer.value if paid.anyone_could_pay else paid.payer
        right = (amount.value, purpose.value, whose)
        if amount.value is None or right == (paid.coins.total, paid.purpose or "", paid.payer):
            return None
        return partial(
            spending.correct_spend,
            event_id=line.id,
            amount=amount.value,
            purpose=purpose.value,
            payer=whose,
        )

    amounts = row(amount, label("or 0, if it was never paid", tone="muted"), SPRING)
    fields = form(("Amount", amounts), purpose, payer)
    fields.setRowVisible(purpose, paid.purpose is not None)
    fields.setRowVisible(payer, paid.anyone_could_pay)
    return CorrectionDialog(controller, parent, "a payment", line, plan, fields)


def _dealing(controller: Controller, parent: QWidget, line: ChronicleLine) -> CorrectionDialog:
    was = dealings.amount_of(line)
    amount = AmountField(controller, "Amount", was)

    def plan() -> Action[object] | None:
        if amount.value is None or amount.value == was:
            return None
        return partial(dealings.correct_dealing, event_id=line.id, amount=amount.value)

    amounts = row(amount, label("or 0, if it never happened", tone="muted"), SPRING)
    return CorrectionDialog(controller, parent, "an amount", line, plan, form(("Amount", amounts)))


def _drain(
    controller: Controller, parent: QWidget, line: ChronicleLine, drained: Drained
) -> CorrectionDialog:
    who = DropDown("Who", options(_living_and(controller, line)))
    who.value = line.context.people[0]
    levels, by = NumberField("Levels", drained.levels, 0, MOST_DRAINED), TextField("By", drained.by)

    def plan() -> Action[object] | None:
        lost, foe, person_id = levels.value, by.value, who.value
        if lost is None or (lost, foe, person_id) == (
            drained.levels,
            drained.by,
            line.context.people[0],
        ):
            return None
        return lambda tx: fates.correct_drain(tx, line.id, lost, foe, person_id)

    lost_row = row(levels, label("or 0, if there was no drain", tone="muted"), SPRING)
    return CorrectionDialog(
        controller, parent, "a drain", line, plan, form(who, ("Levels", lost_row), by)
    )


def _death(
    controller: Controller, parent: QWidget, line: ChronicleLine, died: Died
) -> CorrectionDialog:
    people = options(_living_and(controller, line))
    who: DropDown[int | None] = DropDown("Who died", [(None, "Nobody after all"), *people])
    who.value = line.context.people[0]
    cause = TextField("Cause", died.cause)

    def plan() -> Action[object] | None:
        cause.setEnabled(who.value is not None)
        if (who.value, cause.value) == (line.context.people[0], died.cause):
            return None
        return partial(
            fates.correct_death, event_id=line.id, person_id=who.value, cause=cause.value
        )

    words = hint("Whoever lived after all gets back their money, items and debts.")
    return CorrectionDialog(controller, parent, "a death", line, plan, form(who, cause), words)


def _estate(
    controller: Controller, parent: QWidget, line: ChronicleLine, settled: EstateSettled
) -> CorrectionDialog:
    heirs = Heirs(controller, newcomer=False)
    heirs.offer(line.context.people[0])
    heirs.heir.value, heirs.tax.value = settled.heir, settled.tax_percent
    heirs.arrange()

    def plan() -> Action[object] | None:
        heir, tax = heirs.heir.value, heirs.tax.value or 0
        if isinstance(heir, str) or (heir, tax) == (settled.heir, settled.tax_percent):
            return None
        return lambda tx: fates.correct_estate(tx, line.id, heir, tax)

    return CorrectionDialog(controller, parent, "an estate", line, plan, heirs)


def dialog_for(controller: Controller, parent: QWidget, line: ChronicleLine) -> CorrectionDialog:
    """The dialog that corrects a line."""
    if dealings.is_dealing(line):
        return _dealing(controller, parent, line)
    if debt := controller.ask(lambda reader: dealings.other_half(reader, line)):
        return _dealing(controller, parent, debt)
    if paid := spending.as_paid(line):
        return _payment(controller, parent, line, paid)
    if slips.is_slip(line):
        words = hint("To put it right instead, strike it out and book it again under its date.")
        striking = partial(slips.strike_out, event_id=line.id)
        return CorrectionDialog(
            controller, parent, "a slip", line, lambda: striking, words, verb="Strike it out"
        )
    return _by_its_kind(controller, parent, line)


def _by_its_kind(controller: Controller, parent: QWidget, line: ChronicleLine) -> CorrectionDialog:
    match line.event:
        case HoardSplit():
            return _hoard(controller, parent, line)
        case PartyAwarded() as awarded:
            return _award(controller, parent, line, awarded.award)
        case Drained() as drained:
            return _drain(controller, parent, line, drained)
        case Died() as died:
            drain = controller.ask(lambda reader: fates.fatal_drain(reader, line.id))
            return (
                dialog_for(controller, parent, drain)
                if drain
                else _death(controller, parent, line, died)
            )
        case EstateSettled() as settled:
            return _estate(controller, parent, line, settled)
        case days.DaysCorrected():
            return days_dialog(controller, parent, line)
        case _:
            return attendance_dialog(controller, parent, line)
