"""Strongholds, or goals: the list, the plan, and paying toward it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import undertakings
from companion.campaign.treasury.undertakings import UndertakingView, progress
from companion.rules.core.words import capitalised
from companion.rules.treasury.experience import GOAL, STRONGHOLD
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField, TypedField
from companion.ui.core.widgets.grid import THREE_LINES, Column, Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyOr,
    EmptyState,
    column,
    divider,
    form,
    panel,
    row,
    scrolling,
)
from companion.ui.core.widgets.marks import Bar
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, explain, hint, label
from companion.ui.treasury.spending.instalments import Instalment
from companion.ui.treasury.spending.works import Payments, Works

_WORDS = {
    STRONGHOLD: (
        "castle",
        "Plan a stronghold",
        "Choose a site, list the walls and towers, and pay for them as the gold comes in.",
    ),
    GOAL: (
        "flag-outline",
        "Take up a goal",
        "A library, a menagerie, the search for a lost brother: whatever a character pours gold "
        "into, with a running total.",
    ),
}
_NO_SITE = "Payments start once a site is found"


def _summed_up(plan: UndertakingView) -> Cell:
    state = "closed" if plan.closed else plan.so_far
    tone: Tone = "muted" if plan.closed else "text"
    return Cell(
        capitalised(plan.name), f"{plan.owner} · {state}", tone, strong=True, bar=plan.share
    )


class Undertakings(View):
    """The page of strongholds, or of goals."""

    def __init__(self, controller: Controller, outlet: str) -> None:
        super().__init__(controller)
        self._outlet, (icon, begin, purpose) = outlet, _WORDS[outlet]
        title = f"{outlet.capitalize()}s"
        self._list = Grid[UndertakingView](title, [Column("", _summed_up)], row_height=THREE_LINES)
        self._list.chose.connect(self._show_plan)
        plans = Card(title, (self._list, 1), tools=[button("New", self._begin, "plus")])
        plans.setFixedWidth(340)
        self._so_far, self._bar, self._advice = label(look="figure", tone="gold"), Bar(), hint()
        self._parts = Works(controller) if outlet == STRONGHOLD else Payments(controller)
        self._instalment = Instalment(controller)
        inside = column(self._so_far, self._bar, self._particulars(), self._advice, divider())
        inside.addWidget(self._instalment)
        inside.addStretch(1)
        self._card = Card(title, scrolling(inside))
        self._card.setFixedWidth(400)
        first = button(begin, self._begin, "plus", "primary")
        self._stack = EmptyOr(
            self,
            EmptyState(icon, f"No {outlet}s yet", purpose, first),
            row(plans, self._card, (self._parts, 1), gap=WIDE),
        )

    def _particulars(self) -> QWidget:
        self._owner: DropDown[int] = DropDown("Whose")
        name, closed = TextField("Name"), Tick("Finished, or given up")
        site, cleared = TextField("Site", hint=_NO_SITE), Tick("The site is cleared")
        target = AmountField(self.controller, "Expected cost", hint="no end")
        own = (
            {"site": site, "cleared": cleared} if self._outlet == STRONGHOLD else {"target": target}
        )
        self._fields: dict[str, Any] = {
            "name": name,
            "owner_id": self._owner,
            **own,
            "closed": closed,
        }
        for key, field in self._fields.items():
            edited = field.committed if isinstance(field, TypedField) else field.changed
            edited.connect(partial(self._amend, key))
        return panel(form(*self._fields.values()))

    def refresh(self) -> None:
        ids = self.controller.ask(lambda reader: undertakings.undertaking_ids(reader, self._outlet))
        self._list.show_lazily(
            ids, lambda some: self.controller.ask(lambda b: [progress(b, i) for i in some])
        )
        self._stack.show_contents(bool(ids))
        self._owner.offer(options(self.controller.ask(lambda reader: everyone(reader, dead=True))))
        self._show_plan()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_plan(self) -> None:
        plan = self._list.chosen
        if plan is None:
            return
        self._card.title.setText(capitalised(plan.name))
        self._so_far.setText(plan.so_far)
        self._bar.setVisible(plan.share is not None)
        self._bar.show_share(plan.share or 0)
        for key, field in self._fields.items():
            field.value = getattr(plan, key)
        self._advice.setText(_advice(self.controller, self._outlet, plan.owner_id))
        self._advice.setVisible(bool(self._advice.text()))
        self._parts.show_plan(plan)
        self._instalment.show_plan(plan)

    def _amend(self, key: str) -> None:
        chosen, change = self._list.chosen_key, {key: self._fields[key].value}
        self.controller.attempt(lambda tx: undertakings.amend(tx, chosen, **change))

    def _begin(self) -> None:
        controller, outlet = self.controller, self._outlet
        owner, name = DropDown("Whose", options(controller.ask(everyone))), TextField("Name")
        site = TextField("Site", hint=_NO_SITE)
        target = AmountField(controller, "Expected cost", hint="no end")
        before = explain(
            AmountField(controller, "Paid already"), "Before these books. It earns nothing."
        )
        advice = hint()

        def plan() -> Action[int] | None:
            advice.setText(_advice(controller, outlet, owner.value))
            begin = partial(undertakings.undertake, target=target.value, site=site.value)
            who, called, paid = owner.value, name.value, before.value or 0
            return (lambda tx: begin(tx, outlet, who, called, paid_before=paid)) if called else None

        fields = form(owner, name, site if outlet == STRONGHOLD else target, before)
        dialog = ActionDialog(controller, self, _WORDS[outlet][1], "Begin", plan, fields, advice)
        dialog.bar.done.connect(lambda outcome: self._list.choose(outcome.value))
        dialog.open()


def _advice(controller: Controller, outlet: str, owner_id: int) -> str:
    if outlet != STRONGHOLD:
        return ""
    return controller.ask(lambda reader: undertakings.early_to_build(reader, owner_id))


def strongholds_page(controller: Controller) -> Undertakings:
    """The page of strongholds."""
    return Undertakings(controller, STRONGHOLD)


def goals_page(controller: Controller) -> Undertakings:
    """The page of goals."""
    return Undertakings(controller, GOAL)
