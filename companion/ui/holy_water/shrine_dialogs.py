"""Founding, entering and altering a shrine, and setting what is true of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action, Tx
from companion.campaign.holy_water import shrines, truth
from companion.campaign.holy_water.rituals import subject_of
from companion.campaign.holy_water.shrines import Batch, ShrineDesign, ShrinePage, ShrineState
from companion.rules.holy_water.rituals import MOST_VIALS, PARTS, Nature, Rite, usual_sizes
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import Piece, form, row, scrolling
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import hint
from companion.ui.holy_water.natures import nature_choice

_FONTS = ((False, "A portable basin"), (True, "Built into the altar"))


class _DesignDialog(ActionDialog):
    """A dialog for a shrine's name and sizes.

    `build` takes the design, and gives the shrine to show afterwards.
    """

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        title: str,
        verb: str,
        build: Callable[[Tx, ShrineDesign], int | None],
        *more: Piece,
        shrine: ShrinePage | None = None,
    ) -> None:
        self._controller, self._build = controller, build
        self._name = TextField("Name", shrine.name if shrine else "", "The Chapel of the Reeds")
        self._kind = DropDown("Kind of font", _FONTS)
        self._font = NumberField("Vials the font holds", None, 1, MOST_VIALS)
        self._altar = NumberField("Containers the altar takes", None, 0, MOST_VIALS)
        self._kind.value = bool(shrine and shrine.built_in)
        self._take_usual_sizes()
        if shrine:
            self._font.value, self._altar.value = shrine.font_size, shrine.altar_size
        self._kind.changed.connect(lambda: self._take_usual_sizes())
        fields = form(self._name, self._kind, self._font, self._altar)
        super().__init__(controller, parent, title, verb, self._plan, fields, *more)
        self.bar.done.connect(
            lambda done: controller.go(Place("holy_water", "shrines", done.value))
        )

    def _take_usual_sizes(self) -> None:
        self._font.value, self._altar.value = usual_sizes(self._kind.value, self._controller.rules)

    def _plan(self) -> Action[object] | None:
        design = ShrineDesign(
            self._name.value, self._kind.value, self._font.value, self._altar.value
        )
        return (lambda tx: self._build(tx, design)) if design.name.strip() else None


def found(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that founds a shrine."""
    words = hint("A built-in font holds more. A basin lifts off, to make room for containers.")
    _DesignDialog(controller, parent, "Found a shrine", "Found", shrines.found_shrine, words).open()


def alter(controller: Controller, parent: QWidget, shrine: ShrinePage) -> None:
    """Open the dialog that alters a shrine."""

    def build(tx: Tx, design: ShrineDesign) -> int:
        shrines.alter_shrine(tx, shrine.id, design)
        return shrine.id

    _DesignDialog(
        controller, parent, f"Change {shrine.name}", "Change", build, shrine=shrine
    ).open()


def enter(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that enters a standing shrine."""
    states = [*((nature, nature.capitalize()) for nature in Nature), (None, "No ritual yet")]
    parts: dict[Rite, DropDown[Nature | None]] = {
        part: DropDown(part.capitalize(), states) for part in PARTS
    }
    stock = {
        name: (NumberField(name, None, 0, MOST_VIALS, "0"), nature_choice(f"{name}: nature"))
        for name in ("Vials of water", "Empty containers")
    }

    def build(tx: Tx, design: ShrineDesign) -> int:
        performed = {part: choice.value for part, choice in parts.items() if choice.value}
        lots = ([Batch(n.value, kind.value)] if n.value else [] for n, kind in stock.values())
        return shrines.enter_shrine(tx, design, ShrineState(performed, *lots))

    rows = [(name, row(number, (nature, 1))) for name, (number, nature) in stock.items()]
    box = SecretBox("As it truly is", form(*parts.values(), *rows))
    words = hint("For a campaign already under way: nothing is rolled, charged or earned.")
    _DesignDialog(controller, parent, "Enter an existing shrine", "Enter", build, box, words).open()


def set_truth(controller: Controller, parent: QWidget, shrine: ShrinePage) -> None:
    """Open the dialog that sets what is true of a shrine."""
    true = shrine.truth
    assert true
    parts = {part: nature_choice(part.capitalize(), nature) for part, nature in true.parts.items()}
    lots = {
        lot.id: nature_choice(subject_of(rite, lot.vials), lot.nature)
        for rite, kind in ((Rite.WATER, true.water), (Rite.CONTAINERS, true.containers))
        for lot in kind
    }
    at_first = [choice.value for choice in (*parts.values(), *lots.values())]

    def plan() -> Action[object] | None:
        if at_first == [choice.value for choice in (*parts.values(), *lots.values())]:
            return None
        return partial(
            truth.set_shrine_truth,
            shrine_id=shrine.id,
            parts={part: choice.value for part, choice in parts.items()},
            lots={lot_id: choice.value for lot_id, choice in lots.items()},
        )

    fields = scrolling(form(*parts.values(), *lots.values()))
    words = hint("The cleric goes on believing the same. Water already made keeps its nature.")
    ActionDialog(
        controller, parent, f"The truth of {shrine.name}", "Set", plan, fields, words
    ).open()
