"""What the gold has gone to: a stronghold's works, or a goal's payments."""

from dataclasses import replace

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.tx import Action
from companion.campaign.treasury import undertakings
from companion.campaign.treasury.undertakings import UndertakingView, WorkView
from companion.rules.core.money import show_gp
from companion.rules.treasury.prices import BUILDINGS, Building
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog, for_each
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.chronicle import words_cell
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.grid import THREE_LINES, TWO_LINES, Grid
from companion.ui.core.widgets.layout import Card, form
from companion.ui.core.widgets.text import hint, icon_button

_UNCONFIRMED = "This price is unconfirmed: the original is a drawing, read in several ways."
_MOST_PAYMENTS = 50


def _part(part: WorkView) -> Cell:
    name = part.name + (f" × {part.quantity:,}" if part.quantity > 1 else "")
    done = part.paid == part.cost
    note = "paid for" if done else f"{show_gp(part.cost - part.paid)} to go"
    return Cell(
        name,
        f"{show_gp(part.cost)} · {note}",
        note_tone="good" if done else "muted",
        bar=part.paid / part.cost,
    )


class Works(Card):
    """A stronghold's plan."""

    def __init__(self, controller: Controller) -> None:
        self._list = Grid[WorkView](
            "Parts",
            [Column("", _part)],
            row_height=THREE_LINES,
            empty="Add the walls and towers with +. Payments go to them in order.",
        )
        self._drop = icon_button("Remove the selected parts", self._strike_out, "trash-can-outline")
        tools = [icon_button("Add a part", self._add, "plus"), self._drop]
        super().__init__("Parts", (self._list, 1), tools=tools)
        self._controller, self._stronghold = controller, 0

    def show_plan(self, plan: UndertakingView) -> None:
        self._stronghold = plan.id
        self._list.show_rows(plan.works)
        self._drop.setEnabled(bool(plan.works))

    def _strike_out(self) -> None:
        ids = [work.id for work in self._list.selected]
        self._controller.attempt(for_each(undertakings.drop_work, ids, "parts are removed"))

    def _add(self) -> None:
        controller, stronghold = self._controller, self._stronghold
        listed = [
            (one, f"{one.name} · {show_gp(one.price)}") for one in controller.rules[BUILDINGS]
        ]
        kind: DropDown[Building | None] = DropDown(
            "From the list", [*listed, (None, "Something else")]
        )
        name, price = TextField("Name"), AmountField(controller, "Price of each")
        number, caveat = NumberField("How many", 1, 1), hint()

        def fill_in() -> None:
            one = kind.value
            name.value, price.value = (one.name, one.price) if one else ("", None)
            caveat.setText(_UNCONFIRMED if one and not one.confirmed else "")

        def plan() -> Action[object] | None:
            called, each, quantity = name.value, price.value, number.value or 1
            if each is None:
                return None
            return lambda tx: undertakings.add_work(tx, stronghold, called, each, quantity)

        fill_in()
        kind.changed.connect(fill_in)
        fields = form(kind, name, price, number)
        ActionDialog(
            controller, self, "Add a part of the stronghold", "Add", plan, fields, caveat
        ).open()


class Payments(Card):
    """The payments toward a goal."""

    def __init__(self, controller: Controller) -> None:
        self._list = Grid[ChronicleLine](
            "Payments",
            [Column("", lambda line: replace(words_cell(line), note=line.day))],
            row_height=TWO_LINES,
            empty="Nothing is paid yet.",
            choosable=False,
        )
        super().__init__("Payments", (self._list, 1))
        self._controller = controller

    def show_plan(self, plan: UndertakingView) -> None:
        self._list.show_rows(
            self._controller.ask(
                lambda reader: chronicle.lines(
                    reader, undertakings.payments(reader, plan.id, _MOST_PAYMENTS)
                )
            )
        )
