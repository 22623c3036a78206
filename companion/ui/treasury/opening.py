"""Where a campaign stood when it was taken up from paper or a spreadsheet."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action, Tx
from companion.campaign.journal import sessions
from companion.campaign.party.experience import MOST_XP, careers
from companion.campaign.party.people import everyone
from companion.campaign.treasury import opening
from companion.campaign.treasury.opening import MOST_SESSIONS, Balances
from companion.rules.core.calendar import sunrise
from companion.rules.core.money import XP
from companion.rules.core.words import count, listing
from companion.rules.party.drain import MOST_DRAINED
from companion.rules.treasury.experience import Purse, purse_parts
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import ActionDialog, fields_in
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.dates import GameDateField
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, divider, row, scrolling
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import ElidedLabel, button, explain, hint, label

_WIDTHS = {"Recovered": 116, "Ordinary": 116, "Money": 116, "XP": 116, "Drained": 68}


class _Coins(QWidget):
    """A field for each kind of money that the game knows."""

    changed = Signal()

    def __init__(self, controller: Controller, whose: str, had: Purse) -> None:
        super().__init__()
        self._had = had
        self.fields = [
            AmountField(controller, f"{whose}: {kind.lower()}", amount or None)
            for kind, amount in purse_parts(had, controller.rules).items()
        ]
        for field in self.fields:
            field.changed.connect(self.changed)
        self.setLayout(row(*self.fields))

    @property
    def value(self) -> Purse:
        first, *second = (field.value or 0 for field in self.fields)
        recovered = first if second else min(first, self._had.recovered)
        return Purse(recovered, first + sum(second) - recovered)


class _Owner(QWidget):
    """One purse's row, with XP for each class."""

    changed = Signal()

    def __init__(self, controller: Controller, reader: Reader, owner: int) -> None:
        super().__init__()
        self.owner, name = owner, reader.name(owner)
        self.had = had = opening.balances(reader, owner)
        self._coins = _Coins(controller, name, had.purse)
        self._xp = {
            career.id: explain(
                NumberField(f"{name}: XP", had.xp[career.id] // XP, 0, MOST_XP // XP),
                f"As a {career.class_key}",
            )
            for career in careers(reader, owner)
        }
        self._drained = NumberField(f"{name}: drained", had.drained or None, 0, MOST_DRAINED, "0")
        xp = column(*self._xp.values() or [_gap("XP")], gap=TIGHT)
        drained = self._drained if self._xp else _gap("Drained")
        self.setLayout(row((ElidedLabel(name), 1), self._coins, xp, drained))
        for field in fields_in(self):
            field.changed.connect(self.changed)

    @property
    def value(self) -> Balances:
        """XP that was left alone keeps the fraction that is not shown."""
        typed = {career: field.value or 0 for career, field in self._xp.items()}
        xp = {c: had if had // XP == typed[c] else typed[c] * XP for c, had in self.had.xp.items()}
        return Balances(self._coins.value, xp, self._drained.value or 0)


def _gap(title: str, text: str = "") -> QWidget:
    made = label(text, "section")
    made.setFixedWidth(_WIDTHS[title])
    made.setAlignment(Qt.AlignmentFlag.AlignRight)
    return made


class _Deposit(QWidget):
    """The fields of a deposit that was made before."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.owner = DropDown("Deposit of", options(controller.ask(everyone))).fitted()
        self.purpose = TextField("Banked toward", hint="Banked toward what?")
        self._coins = _Coins(controller, "Deposit", Purse())
        if controller.by_spending:
            explain(self._coins.fields[0], "It has earned its XP, owed back if it is withdrawn.")
        amounts = self._coins, _gap("XP"), _gap("Drained")
        self.setLayout(row(self.owner, (self.purpose, 1), *amounts))
        for field in fields_in(self):
            field.changed.connect(self.changed)

    @property
    def coins(self) -> Purse:
        return self._coins.value


class OpeningBalances(ActionDialog):
    """The dialog for opening balances."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller = controller
        self._owners = controller.ask(
            lambda b: [
                _Owner(controller, b, owner) for owner in (*(p.id for p in everyone(b)), PARTY)
            ]
        )
        self._deposits: list[_Deposit] = []
        self._was = now, number = controller.ask(
            lambda reader: (reader.now, sessions.next_number(reader))
        )
        self._today = GameDateField(controller, "Today", now)
        self._today.setEnabled(controller.ask(sessions.find_session) is None)
        self._session = NumberField("Next session", number, 1, MOST_SESSIONS)
        self._rows = column(*self._owners, gap=TIGHT)
        deposit = button("Add a deposit", self._add_deposit, look="link")
        deposit.setEnabled(len(self._owners) > 1)
        names = (*purse_parts(Purse(), controller.rules), "XP", "Drained")
        titles = row(SPRING, *(_gap(title, title) for title in names))
        table = column(titles, self._rows, row(deposit, SPRING), SPRING, gap=TIGHT)
        table.setContentsMargins(0, 0, GAP, 0)
        top = row(label("Today", tone="muted"), (self._today, 2), SPRING)
        top = row((top, 1), label("Next session", tone="muted"), self._session, gap=WIDE)
        words = (
            "For a campaign already under way: type where things stand. "
            "Nothing is rolled, charged or earned."
        )
        if len(self._owners) == 1:
            words += " Characters are listed once they are on the Party tab."
        elsewhere = hint("Loyalty, research and shrines are entered on their own tabs.")
        pieces = hint(words), top, (scrolling(table), 1), elsewhere, divider()
        super().__init__(
            controller, parent, "Opening balances", "Save", self._plan, *pieces, width=820
        )
        self.bar.idle = "Nothing is changed yet."
        self.resize(820, 640)

    def _add_deposit(self) -> None:
        self._deposits.append(deposit := _Deposit(self._controller))
        self._rows.addWidget(deposit)
        self.bar.watch(deposit)
        deposit.purpose.setFocus()

    def _plan(self) -> Action[object] | None:
        wanted = {one.owner: one.value for one in self._owners if one.value != one.had}
        banked = [
            (d.owner.value, d.purpose.value, d.coins) for d in self._deposits if d.coins.total
        ]
        today, number = self._today.value, self._session.value or 1
        changes = [count(len(wanted) + len(banked), "opening balance")] if wanted or banked else []
        changes += ["the date"] if today != sunrise(self._was[0]) else []
        changes += ["the next session's number"] if number != self._was[1] else []

        def take_up(tx: Tx) -> None:
            with tx.dated(None):
                opening.set_today(tx, today)
                opening.set_next_session(tx, number)
                for owner, balances in wanted.items():
                    opening.set_balances(tx, owner, balances)
                for owner, purpose, coins in banked:
                    opening.open_deposit(tx, owner, purpose, coins)
            tx.say(f"The campaign is taken up with {listing(changes)}")

        return take_up if changes else None
