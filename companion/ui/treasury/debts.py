"""Debts, beside the payments that recur."""

from companion.campaign.core.reader import Place
from companion.campaign.treasury import debts, recurring
from companion.campaign.treasury.debts import DebtView
from companion.campaign.treasury.recurring import RecurringView
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import Card, divider, row
from companion.ui.core.widgets.text import button, hint
from companion.ui.treasury import debt_dialogs


def _sides(owing: DebtView) -> Cell:
    to = owing.creditor_name and f" owes {owing.creditor_name}"
    return Cell(owing.debtor_name + to, owing.reason, strong=True)


def _rate(one: RecurringView) -> Cell:
    left = f"{count(one.times_left, 'payment')} left" if one.times_left else ""
    return Cell(("+" if one.income else "") + one.rate, left, tone="good" if one.income else "text")


class Debts(View):
    """The Debts page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._now = 0
        self._debts = Grid[DebtView](
            "Debts",
            [
                Column("Debt", _sides),
                Column("Due", self._due, 110),
                Column("Left", lambda owing: show_gp(owing.left), 120, right=True),
            ],
            row_height=TWO_LINES,
            empty="Nobody owes anything. Loans, things bought on credit and money that a "
            "correction finds already spent are listed here.",
        )
        self._payments = Grid[RecurringView](
            "Recurring payments",
            [
                Column("For", lambda one: Cell(one.purpose, one.who, strong=True)),
                Column("Next", self._next, 100),
                Column("Amount", _rate, 170, right=True),
            ],
            row_height=TWO_LINES,
            empty="Rent, tithes and pensions are booked as the clock passes them.",
        )
        self._debts.opened.connect(self._repay)
        self._on_debts = [
            button("Repay", self._repay, "hand-coin-outline"),
            button("Write off", self._write_off),
        ]
        self._stop = button("Stop", self._stop_payment, "close")
        add_debt = button("Add a debt", lambda: debt_dialogs.add_debt(controller, self), "plus")
        add_payment = button(
            "Add a payment", lambda: debt_dialogs.add_payment(controller, self), "plus"
        )
        repaying = row((hint("Repaying an outsider is spending."), 1), *self._on_debts)
        stopping = row((hint("One that cannot be met becomes a debt."), 1), self._stop)
        owed = Card("Debts", (self._debts, 1), divider(), repaying, tools=[add_debt])
        paid = Card(
            "Recurring payments", (self._payments, 1), divider(), stopping, tools=[add_payment]
        )
        self.setLayout(row((owed, 1), (paid, 1), gap=WIDE))

    def refresh(self) -> None:
        self._now, owings, payments = self.controller.ask(
            lambda reader: (reader.now, debts.debt_views(reader), recurring.recurring_views(reader))
        )
        self._debts.show_rows(owings)
        self._payments.show_rows(payments)
        for one in self._on_debts:
            one.setEnabled(bool(owings))
        self._stop.setEnabled(bool(payments))

    def reveal(self, place: Place) -> None:
        """A recurring payment comes as its id made negative."""
        self._debts.choose(place.id)
        self._payments.choose(-(place.id or 0))

    def _due(self, owing: DebtView) -> Cell:
        if owing.due is None:
            return Cell("")
        late = "waiting" if owing.due <= self._now else ""
        return Cell(
            show_day(owing.due, self.controller.rules), late, tone="muted", note_tone="accent"
        )

    def _next(self, one: RecurringView) -> Cell:
        return Cell(
            "paused" if one.paused else show_day(one.due, self.controller.rules), tone="muted"
        )

    def _repay(self) -> None:
        if owing := self._debts.chosen:
            debt_dialogs.repay(self.controller, self, owing)

    def _write_off(self) -> None:
        if owing := self._debts.chosen:
            debt_dialogs.write_off(self.controller, self, owing)

    def _stop_payment(self) -> None:
        payment_id = self._payments.chosen_key
        self.controller.attempt(lambda tx: recurring.stop_recurring(tx, payment_id))
