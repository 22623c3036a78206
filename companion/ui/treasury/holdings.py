"""The Holdings and debts page: all that is saved, built, owed or waiting for an heir."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from companion.campaign.treasury import deposits
from companion.rules.core.money import show_xp
from companion.rules.core.words import listing
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.layout import EmptyState
from companion.ui.core.widgets.mixed_list import MixedList
from companion.ui.core.widgets.text import ButtonLook, button, label
from companion.ui.treasury.deaths import record_death
from companion.ui.treasury.debt_dialogs import add_debt, add_payment
from companion.ui.treasury.debts import DEBTS, PAYMENTS
from companion.ui.treasury.estates import ESTATES
from companion.ui.treasury.spending.deposits import DEPOSITS, bank
from companion.ui.treasury.spending.undertakings import (
    GOALS,
    STRONGHOLDS,
    plan_stronghold,
    take_up_goal,
)

_NEW = {
    "Bank money…": bank,
    "Plan a stronghold…": plan_stronghold,
    "Start a goal…": take_up_goal,
    "Add a debt…": add_debt,
    "Add a regular payment…": add_payment,
    "Record a death…": record_death,
}


class Holdings(MixedList):
    """The page."""

    def __init__(self, controller: Controller) -> None:
        self._xp_debts = label(tone="bad", wrap=True)
        add, first = _menu_button("Add", ""), _menu_button("Add the first", "primary")
        empty = EmptyState(
            "castle",
            "Nothing is saved, built or owed yet",
            "Bank deposits, strongholds, long-term goals, debts and regular payments such as rent "
            "are listed here. So is what the dead leave to their heirs.",
            first,
        )
        kinds = (DEPOSITS, STRONGHOLDS, GOALS, DEBTS, PAYMENTS, ESTATES)
        super().__init__(controller, "Holdings", kinds, empty, self._xp_debts, tools=[add])
        for menu in (add.menu(), first.menu()):
            for words, dialog in _NEW.items():
                menu.addAction(words, partial(dialog, controller, self))

    def refresh(self) -> None:
        debtors = self.controller.ask(deposits.xp_debtors)
        owing = listing(f"{name} owes {show_xp(xp)} XP" for name, xp in debtors)
        self._xp_debts.setText(f"For money taken back out of the bank, {owing}.")
        self._xp_debts.setVisible(bool(debtors))
        super().refresh()


def _menu_button(words: str, look: ButtonLook) -> QPushButton:
    made = button(words, None, "plus", look)
    made.setMenu(QMenu(made))
    return made
