"""Strongholds and goals, as Holdings and debts lists and shows them."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.treasury import undertakings
from companion.campaign.treasury.undertakings import progress
from companion.rules.core.words import capitalised
from companion.rules.treasury.experience import GOAL, STRONGHOLD
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, TextField, TypedField
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    divider,
    form,
    panel,
    row,
    scrolling,
)
from companion.ui.core.widgets.marks import Bar
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, hint, label
from companion.ui.core.widgets.widths import FORM_WIDTH
from companion.ui.treasury.spending.instalments import Instalment
from companion.ui.treasury.spending.works import Payments, Works

_NO_SITE = "Payments start once a site is found"


def _cell(reader: Reader, undertaking_id: int) -> Cell:
    plan = progress(reader, undertaking_id)
    state = "closed" if plan.closed else plan.so_far
    tone: Tone = "muted" if plan.closed else "text"
    return Cell(
        capitalised(plan.name), f"{plan.owner} · {state}", tone, strong=True, bar=plan.share
    )


class _UndertakingCard(Detail[int]):
    """A stronghold beside its works, or a goal beside its payments."""

    def __init__(self, outlet: str, page: MixedList) -> None:
        super().__init__(page)
        self._outlet, self._id = outlet, 0
        self._so_far, self._bar, self._advice = label(look="figure", tone="gold"), Bar(), hint()
        self._parts = (Works if outlet == STRONGHOLD else Payments)(self.controller)
        self._instalment = Instalment(self.controller)
        inside = column(
            self._so_far,
            self._bar,
            self._particulars(),
            self._advice,
            divider(),
            self._instalment,
            SPRING,
        )
        self._card = Card(outlet, scrolling(inside))
        self.setLayout(row((between(self._card, 370, FORM_WIDTH), 1), (self._parts, 1), gap=WIDE))

    def _particulars(self) -> QWidget:
        self._owner: DropDown[int] = DropDown("Whose")
        name, closed = TextField("Name"), Tick("Finished, or given up")
        site, cleared = TextField("Site", hint=_NO_SITE), Tick("The site is cleared")
        target = AmountField(self.controller, "Expected cost", hint="no limit")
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

    def show_thing(self, thing: int) -> None:
        self._id = thing
        plan = self.controller.ask(lambda reader: progress(reader, thing))
        self._owner.offer(options(self.controller.ask(lambda reader: everyone(reader, dead=True))))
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
        chosen, change = self._id, {key: self._fields[key].value}
        self.controller.attempt(lambda tx: undertakings.amend(tx, chosen, **change))


def _kind(outlet: str) -> Kind[int]:
    ids = partial(undertakings.undertaking_ids, outlet=outlet)
    heading = f"{outlet.capitalize()}s"
    return Kind(heading.lower(), heading, ids, _cell, partial(_UndertakingCard, outlet))


STRONGHOLDS, GOALS = _kind(STRONGHOLD), _kind(GOAL)


def plan_stronghold(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that begins a stronghold."""
    words = "Choose a site, list the walls and towers, and pay for them as the gold comes in."
    _begin(controller, parent, STRONGHOLD, "Plan a stronghold", words)


def take_up_goal(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that begins a goal."""
    words = (
        "A goal is anything that a character pays for over time, such as a library or the search "
        "for a lost brother. The program keeps a running total."
    )
    _begin(controller, parent, GOAL, "Start a goal", words)


def _begin(controller: Controller, parent: QWidget, outlet: str, title: str, words: str) -> None:
    owner, name = DropDown("Whose", options(controller.ask(everyone))), TextField("Name")
    site = TextField("Site", hint=_NO_SITE)
    target = AmountField(controller, "Expected cost", hint="no limit")
    before = AmountField(controller, "Paid already")
    explain(before, "Paid before you began to use this program. It earns no XP.")
    advice = hint()

    def plan() -> Action[int] | None:
        advice.setText(f"{words} {_advice(controller, outlet, owner.value)}".strip())
        begin = partial(undertakings.undertake, target=target.value, site=site.value)
        who, called, paid = owner.value, name.value, before.value or 0
        return (lambda tx: begin(tx, outlet, who, called, paid_before=paid)) if called else None

    fields = form(owner, name, site if outlet == STRONGHOLD else target, before)
    ActionDialog(controller, parent, title, "Begin", plan, fields, advice).open()


def _advice(controller: Controller, outlet: str, owner_id: int) -> str:
    if outlet != STRONGHOLD:
        return ""
    return controller.ask(lambda reader: undertakings.early_to_build(reader, owner_id))
