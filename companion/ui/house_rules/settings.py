"""One topic's settings and numbers, each in plain words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from companion.campaign.house_rules import changes
from companion.rules.core.declarations import Rule, Table
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, row, scrolling
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.core.widgets.widths import narrow
from companion.ui.house_rules.rule_editor import rule_editor


class _Setting(QWidget):
    """One setting, with its help and its way back to the default."""

    def __init__(self, controller: Controller, one: Rule[Any]) -> None:
        super().__init__()
        self._controller, self._rule = controller, one
        self._editor = rule_editor(controller, one)
        reset = partial(changes.back_to_default, rules=[one])
        self._reset = button("Back to default", lambda: controller.attempt(reset), look="link")
        self._reset.setAccessibleName(f"Back to default: {one.label}")
        words = column(label(one.label, wrap=True), gap=0)
        if note := " ".join(
            filter(None, (("The rules leave this open." if one.ruling else ""), one.help))
        ):
            words.addWidget(label(note, "small", "muted", wrap=True))
        self.setLayout(row((words, 1), self._reset, self._editor))

    def refresh(self) -> None:
        self._editor.value = self._controller.rules[self._rule]
        self._reset.setVisible(not self._controller.rules.is_default(self._rule))


class _TableLink(QWidget):
    """A table's name, and the button that opens it."""

    def __init__(
        self, controller: Controller, table: Table[Any], open_table: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._controller, self._table = controller, table
        self._changed = label("changed", "small", "accent")
        edit = button("Edit the table", partial(open_table, table.key), "table-edit")
        edit.setAccessibleName(f"Edit: {table.label}")
        self.setLayout(
            row((explain(label(table.label, wrap=True), table.help), 1), self._changed, edit)
        )

    def refresh(self) -> None:
        self._changed.setVisible(not self._controller.rules.is_default(self._table))


class Settings(View):
    """One topic's page."""

    def __init__(
        self,
        controller: Controller,
        topic: str,
        rules: Sequence[Rule[Any]],
        open_table: Callable[[str], object],
    ) -> None:
        super().__init__(controller)
        self._lines: list[_Setting | _TableLink] = [
            *(_Setting(controller, one) for one in rules if not isinstance(one, Table)),
            *(_TableLink(controller, one, open_table) for one in rules if isinstance(one, Table)),
        ]
        inside = column(*(column(divider(), line) for line in self._lines), SPRING)
        card = Card(topic, (scrolling(narrow(inside, most=900)), 1))
        card.subtitle.setText("A change applies from now on, not to the past")
        self.setLayout(column(card))

    def refresh(self) -> None:
        for line in self._lines:
            line.refresh()
