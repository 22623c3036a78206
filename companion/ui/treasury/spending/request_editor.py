"""Putting right one line of the downtime grid."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.treasury.downtime import (
    DOING,
    GIFT,
    LEFT_OUT,
    LOAN,
    REPAYMENT,
    WAGES,
    Request,
    RequestResult,
)
from companion.campaign.treasury.outlets import handler_of
from companion.refusal import Refusal
from companion.rules.treasury.experience import EXPENSES, OUTLETS
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField
from companion.ui.core.widgets.layout import column, row
from companion.ui.core.widgets.text import hint, label, set_tone
from companion.ui.treasury.outlets import SaveFields

_HANDED_OVER = {GIFT: "A gift", LOAN: "A loan", REPAYMENT: "A repayment"}


def purposes(controller: Controller) -> list[tuple[str, str]]:
    """What a line can be for, as options."""
    outlets = [(outlet.key, outlet.label) for outlet in controller.rules[OUTLETS]]
    free = [(DOING, "Something that costs nothing"), (LEFT_OUT, "Leave it out")]
    return [*outlets, (WAGES, "Wages"), *_HANDED_OVER.items(), *free]


class RequestEditor(QWidget):
    """The fields that change one line of the grid."""

    mended = Signal(object)  # the Request as it now stands

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._request = controller, Request("")
        self._as_sent, self._result = hint(), label(wrap=True)
        self._who: DropDown[int | None] = DropDown("Who spends")
        self._outlet: DropDown[str] = DropDown("Kind of spending")
        self._amount, self._purpose = AmountField(controller, "Amount"), TextField("Spent on")
        self._ordinary_first, self._dice = Tick("Ordinary money first"), SaveFields()
        self._fields: dict[str, Any] = {
            "person_id": self._who,
            "outlet": self._outlet,
            "amount": self._amount,
            "purpose": self._purpose,
            "ordinary_first": self._ordinary_first,
            "typed_save": self._dice.save,
            "typed_mishap": self._dice.mishap,
        }
        for name, field in self._fields.items():
            field.changed.connect(partial(self._changed, name))
        who, what = row((self._who, 1), self._amount), row((self._outlet, 1), (self._purpose, 1))
        self.setLayout(
            column(self._as_sent, who, what, self._ordinary_first, self._dice, self._result)
        )

    def offer(self, people: Iterable[tuple[int, str]]) -> None:
        self._ordinary_first.setVisible(self._controller.by_spending)
        self._who.offer([(None, "Who?"), *people])
        self._outlet.offer(purposes(self._controller))

    def check(self) -> None:
        """Refuses while a field holds nonsense."""
        if not self.isHidden():
            for field in self._fields.values():
                _ = field.value

    def show_request(self, request: Request) -> None:
        self._request = request
        self._as_sent.setText(f"Line {request.row}: “{request.text}”")
        for name, field in self._fields.items():
            field.value = getattr(request, name)
        self._amount.setPlaceholderText("the rest" if request.the_rest else "0 gp")
        self._ask_what_for()

    def show_reckoning(self, result: RequestResult) -> None:
        self._dice.show_save(result.save)
        told = " ".join([*(f"{line.words}." for line in result.foreseen), result.note])
        self._result.setText(str(result.refusal or told))
        set_tone(self._result, "bad" if result.refusal else "text")

    def _ask_what_for(self) -> None:
        outlet, who = self._request.outlet, self._request.person_id
        handler = self._controller.ask(lambda reader: handler_of(reader, outlet))
        self._purpose.setPlaceholderText("To whom?" if outlet in _HANDED_OVER else handler.asks)
        self._purpose.suggest(
            self._controller.ask(lambda b: handler.suggests(b, who)) if who else ()
        )

    def _changed(self, name: str) -> None:
        with suppress(Refusal):  # `check` says why
            self._request = replace(self._request, **{name: self._fields[name].value}, remark="")
        if name == "amount" and self._request.outlet in (LEFT_OUT, DOING):
            self._request = replace(self._request, outlet=EXPENSES)
            self._outlet.value = EXPENSES
        if name in ("person_id", "outlet"):
            self._ask_what_for()
        self.mended.emit(self._request)
