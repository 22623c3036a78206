"""Debts and regular payments, as Holdings and debts lists and shows them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.treasury import debts, recurring
from companion.campaign.treasury.debts import DebtView
from companion.campaign.treasury.recurring import RecurringView
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.core.words import capitalised, count
from companion.ui.core.controller import Controller
from companion.ui.core.theme import Tone
from companion.ui.core.widgets.actions import for_each
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.mixed_list import Kind, MixedList
from companion.ui.core.widgets.text import button
from companion.ui.treasury import debt_dialogs
from companion.ui.treasury.sum_card import SumCard


def _sides(owing: DebtView) -> str:
    return owing.debtor_name + (f" owes {owing.creditor_name}" if owing.creditor_name else " owes")


def _falls_due(reader: Reader, owing: DebtView) -> str:
    return "" if owing.due is None else f"due {show_day(owing.due, reader.rules)}"


def _debt_cell(reader: Reader, owing: DebtView) -> Cell:
    note = " · ".join(filter(None, (show_gp(owing.left), _falls_due(reader, owing), owing.reason)))
    tone: Tone = "accent" if owing.due is not None and owing.due <= reader.now else "muted"
    return Cell(_sides(owing), note, note_tone=tone, strong=True)


class _DebtCard(SumCard[DebtView]):
    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        self._owing: DebtView
        repay = button("Repay", lambda: self._open(debt_dialogs.repay), "hand-coin-outline")
        write_off = button("Write off", lambda: self._open(debt_dialogs.write_off), "close")
        self.offer(
            (repay, "Pay all or part of it from the debtor's purse."),
            (write_off, "Forgive all or part of it. No money moves."),
        )

    def show_thing(self, thing: DebtView) -> None:
        self._owing = thing
        due = self.controller.ask(lambda reader: _falls_due(reader, thing))
        facts = [thing.reason and f"For {thing.reason}.", due and f"It is {due}."]
        self.show_sum(_sides(thing), "", show_gp(thing.left), " ".join(filter(None, facts)))

    def _open(self, dialog: Callable[[Controller, QWidget, DebtView], None]) -> None:
        dialog(self.controller, self, self._owing)


def _rate(payment: RecurringView) -> str:
    return ("+" if payment.income else "") + payment.rate


def _payment_cell(reader: Reader, payment: RecurringView) -> Cell:
    return Cell(capitalised(payment.purpose), f"{payment.who} · {_rate(payment)}", strong=True)


class _PaymentCard(SumCard[RecurringView]):
    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        stop = button("Stop", self._stop, "close")
        self.offer((stop, "End the selected payments. What is already paid stays paid."))

    def show_thing(self, thing: RecurringView) -> None:
        day = show_day(thing.due, self.controller.rules)
        facts = [f"Paused while {thing.who} is dead." if thing.paused else f"Next paid on {day}."]
        facts += [f"{count(thing.times_left, 'payment')} left."] if thing.times_left else []
        facts += [] if thing.income else ["A payment that cannot be met becomes a debt."]
        self.show_sum(capitalised(thing.purpose), thing.who, _rate(thing), " ".join(facts))

    def _stop(self) -> None:
        ids = [payment.id for payment in self.page.selected]
        self.controller.attempt(for_each(recurring.stop_recurring, ids, "regular payments stop"))


DEBTS = Kind("debts", "Debts", debts.debt_views, _debt_cell, _DebtCard)
PAYMENTS = Kind(
    "payments", "Regular payments", recurring.recurring_views, _payment_cell, _PaymentCard
)
