"""Filling a step: every way to do it on the left, and what the chosen way needs on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from companion.campaign.core.tx import Action
from companion.campaign.research import aids, funding
from companion.campaign.research.project_views import ProjectView
from companion.rules.core.money import show_gp
from companion.rules.research.steps import AIDS, NAMED_SAVE, Aid, Takes
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import ActionDialog, Plan, fields_in
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.fields import AmountField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, column, form, row, scrolling
from companion.ui.core.widgets.text import hint, label
from companion.ui.research.offerings import ASKS
from companion.ui.research.pool import OutlayFields

# The first two have a price of their own, and the last has nobody to pay.
_NO_FEE = (Takes.CREATURE, Takes.GIFT, Takes.SELF)


class _Way(NamedTuple):
    """One way to fill a step."""

    cell: Cell
    needs: str
    build: Callable[[], tuple[QLayout, Plan]]


class AddStep(ActionDialog):
    """The dialog that fills a step."""

    def __init__(self, controller: Controller, parent: QWidget, project: ProjectView) -> None:
        self._controller, self._bench = controller, project
        self._built: dict[int, tuple[QWidget, Plan]] = {}
        self._ways = Grid[_Way](
            "Ways to raise the chance", [Column("", lambda way: way.cell)], row_height=30
        )
        self._ways.setFixedSize(270, 364)
        self._ways.show_rows(self._every_way())
        self._pages = QStackedWidget()
        inside = row(self._ways, (self._pages, 1), gap=WIDE + GAP)
        title = f"Raise the chance of {project.name}"
        super().__init__(controller, parent, title, "Add", self._plan, inside, width=800)
        self._ways.chose.connect(self._turn)
        self._turn()

    def _every_way(self) -> list[_Way]:
        project, held = self._bench, {aid.key for aid in self._bench.aids}
        short = show_gp(project.ready.next_step_needs)
        needs = f"The next step needs {short}. Any sum counts toward it."
        ways = [
            _Way(Cell("Gold from the purse", end=show_gp(project.purse)), needs, self._from_purse),
            _Way(
                Cell("Gold from the pool", end=show_gp(project.pool)),
                f"{needs} Pool gold is paid for already.",
                self._from_pool,
            ),
        ]
        for aid in self._controller.rules[AIDS]:
            if aid.tradition == project.tradition:
                cell = Cell(aid.label, end=("in use" if aid.key in held else ""))
                ways.append(_Way(cell, aid.needs, partial(self._by_aid, aid)))
        return ways

    def _turn(self) -> None:
        number, way = self._ways.chosen_key, self._ways.chosen
        if way and number not in self._built:
            fields, plan = way.build()
            words = column(label(way.cell.text, "strong"), hint(way.needs), gap=TIGHT)
            page = scrolling(column(words, fields, SPRING, gap=WIDE))
            self._pages.addWidget(page)
            self._built[number] = page, plan
            self.bar.watch(*fields_in(page))
        self._pages.setCurrentWidget(self._built[number][0])
        self.bar.allow.value = False
        self.bar.refresh()

    def _plan(self) -> Action[object] | None:
        return self._built[self._ways.chosen_key][1]()

    def _from_purse(self) -> tuple[QLayout, Plan]:
        project = self._bench
        offered = min(project.ready.next_step_needs, project.purse) or None
        fields = OutlayFields(
            self._controller, amount=offered, saves=self._controller.rules[NAMED_SAVE]
        )

        def plan() -> Action[object] | None:
            outlay = fields.outlay(project.person_id)
            return (lambda tx: funding.fund(tx, project.id, outlay)) if outlay else None

        return column(fields), plan

    def _from_pool(self) -> tuple[QLayout, Plan]:
        project = self._bench
        amount = AmountField(
            self._controller, "Amount", min(project.ready.next_step_needs, project.pool) or None
        )

        def plan() -> Action[object] | None:
            gold = amount.value
            return None if gold is None else lambda tx: funding.fund_from_pool(tx, project.id, gold)

        return form(amount), plan

    def _by_aid(self, aid: Aid) -> tuple[QLayout, Plan]:
        fields, read = ASKS[aid.takes](self._controller, self._bench)
        fee = AmountField(self._controller, "Fee, if any")

        def plan() -> Action[object] | None:
            if (offering := read()) is None:
                return None
            with_fee = replace(offering, fee=fee.value)
            return lambda tx: aids.add_aid(tx, self._bench.id, aid.key, with_fee)

        return (fields if aid.takes in _NO_FEE else column(fields, form(fee))), plan
