"""The results that are kept: the chosen one above the list of them all."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy

from companion.campaign.tables import results
from companion.campaign.tables.results import Result
from companion.rules.core.calendar import show_date, show_day
from companion.rules.core.prose import plain_words
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import SPRING, Card, EmptyOr, EmptyState, row
from companion.ui.core.widgets.text import ElidedLabel, button, explain, label
from companion.ui.tables.result_view import ResultView

_LINE_END = re.compile(r"(?<![.:;!?\n])\n")  # that no stop marks


class ResultsCard(View):
    """The kept results. A new one is chosen as it arrives."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._newest = 0
        self._name, self._date = ElidedLabel(look="heading"), label(tone="muted")
        self._view = ResultView(controller)
        self._list = Grid("Kept results", [Column("", self._entry)], row_height=TWO_LINES)
        self._list.setMinimumHeight(TWO_LINES)
        self._list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._list.chose.connect(self._show_chosen)
        self._list.opened.connect(
            lambda: controller.run("show_result", self, self._list.chosen_key)
        )
        self._count = label(look="section")
        card = Card(
            "",
            row((self._name, 1), self._date),
            (self._view, 3),
            row(self._count, SPRING, button("Discard", self._discard, look="link")),
            (self._list, 1),
        )
        card.body.setSpacing(GAP)
        words = (
            "Results are kept here, and any part of one can be rolled again. "
            "To bring in a table of your own, paste it or drop its file on this window."
        )
        self._stack = EmptyOr(self, EmptyState("dice-multiple", "No rolls yet", words), row(card))

    def refresh(self) -> None:
        ids = self.controller.ask(results.result_ids)
        self._stack.show_contents(bool(ids))
        self._list.show_lazily(ids, self._fetch)
        self._count.setText(f"KEPT RESULTS · {len(ids):,}")
        before, self._newest = self._newest, ids[0] if ids else 0
        if self._newest > before and self._newest != self._list.chosen_key:
            self._list.choose(self._newest)  # which shows it
        else:
            self._show_chosen()

    def _fetch(self, ids: Sequence[int]) -> list[Result]:
        return self.controller.ask(lambda reader: [results.kept_result(reader, n) for n in ids])

    def _entry(self, result: Result) -> Cell:
        when = show_day(result.at, self.controller.rules)
        return Cell(
            plain_words(_LINE_END.sub("; ", result.text[:300].strip())), f"{result.name} · {when}"
        )

    def _show_chosen(self) -> None:
        result = self._list.chosen
        self._name.setText(result.name if result else "")
        rules = self.controller.rules
        self._date.setText(show_day(result.at, rules) if result else "")
        explain(self._date, f"Rolled on {show_date(result.at, rules)}" if result else "")
        explain(self._name, self._name.text())
        self._view.show_result(result)

    def _discard(self) -> None:
        ids = [result.id for result in self._list.selected]
        self.controller.attempt(partial(results.discard_results, result_ids=ids))
