"""The shrines: what is believed beside what is true, and the next ritual."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from companion.campaign.core.reader import Place, Reader
from companion.campaign.holy_water import rituals, truth
from companion.campaign.holy_water.rituals import PastRitual, RitualResult
from companion.campaign.holy_water.shrines import ShrinePage, abandon_shrine, shrines
from companion.rules.core.words import count, listing
from companion.rules.holy_water.rituals import Nature, lacking
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, LINK_HEIGHT, TIGHT
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyState,
    column,
    panel,
    row,
    scrolling,
)
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.text import button, explain, label, more_button
from companion.ui.core.widgets.widths import Abreast
from companion.ui.holy_water import shrine_dialogs, vial_dialogs
from companion.ui.holy_water.appointments import PLANNED
from companion.ui.holy_water.drawing import ShrineDrawing
from companion.ui.holy_water.ritual import RitualCard


def _shrine_cell(reader: Reader, shrine: ShrinePage) -> Cell:
    note = f"{count(shrine.water, 'vial')} in the font" if shrine.water else "The font is dry"
    if missing := lacking(shrine.believed.parts):
        note = f"No ritual yet for the {listing(missing)}"
    return Cell(shrine.name, note, strong=True)


def _ritual_cell(past: PastRitual) -> Cell:
    return Cell(past.subject.capitalize(), f"{past.day} · {past.cleric}")


def _result_cell(past: PastRitual) -> Cell:
    line = past.result
    if line is None or not isinstance(line.event, RitualResult):
        return Cell("")
    return Cell(line.event.nature, secret=True, tip=f"{line.words}.\n{line.dice}")


def _sizes(shrine: ShrinePage) -> str:
    font = f"{'Built-in font' if shrine.built_in else 'Basin'} of {count(shrine.font_size, 'vial')}"
    return font + (f" · altar takes {shrine.altar_size:,}" if shrine.altar_size else "")


class Shrines(MixedList):
    """The Shrines page: the shrines, and the rituals that are planned at them."""

    def __init__(self, controller: Controller) -> None:
        found = partial(shrine_dialogs.found, controller, self)
        self._enter = button(
            "Enter an existing shrine", partial(shrine_dialogs.enter, controller, self)
        )
        empty = EmptyState(
            "church-outline",
            "No shrine yet",
            "A cleric sanctifies land, an altar and a font, and then water in the font. The cleric "
            "never learns whether any of it worked. You do.",
            button("Found a shrine", found, "plus", "primary"),
            self._enter,
            button("See the odds", lambda: controller.run("plan_rituals", self)),
        )
        kinds = (Kind("shrines", "", shrines, _shrine_cell, _ShrineCards), PLANNED)
        plan = button("Plan rituals", self._plan, "clock-fast")
        explain(plan, "Compare the odds, and schedule rituals over the coming days.")
        new = button("New", found, "plus")
        super().__init__(controller, "Shrines", kinds, empty, plan, tools=[new], least_width=250)

    def refresh(self) -> None:
        self._enter.setVisible(not self.controller.watched)
        super().refresh()

    def _plan(self) -> None:
        chosen = self.selected[0]
        shrine_id = chosen.id if isinstance(chosen, ShrinePage) else chosen.shrine_id
        self.controller.run("plan_rituals", self, shrine_id)


class _ShrineCards(Detail[ShrinePage]):
    """A shrine as believed and as it is, its next ritual, and its past ones."""

    _shrine: ShrinePage

    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        self._past = Grid[PastRitual](
            "Rituals",
            [Column("Ritual", _ritual_cell), Column("Truly", _result_cell, 86)],
            row_height=TWO_LINES,
            empty="No ritual has been performed here.",
            choosable=False,
        )
        self._mentions = Mentions(self.controller)
        past = Card("Past rituals", (self._past, 1), self._mentions)
        past.setMinimumSize(280, 240)
        self._ritual = RitualCard(self.controller)
        self._card = Card("Shrine", (self._drawings(), 1), tools=self._tools())
        cards = scrolling(column(Abreast((self._card, 3), (past, 1), from_width=920)))
        self.setLayout(column((cards, 1), self._ritual, gap=GAP + TIGHT))

    def _drawings(self) -> QLayout:
        self._believed, self._true = ShrineDrawing("As believed"), ShrineDrawing("As it is")
        for drawing in (self._believed, self._true):
            drawing.picked.connect(self._ritual.pick)
        self._lift = button("Lift the curse", self._lift_curse, look="link")
        decide = button("Set the truth", self._opens(shrine_dialogs.set_truth), look="link")
        self._truth = SecretBox("As it truly is", (self._true, 1), tools=[self._lift, decide])
        heading = label("As the cleric believes", "section")
        heading.setMinimumHeight(LINK_HEIGHT)  # level with the other heading
        believed = panel(column(heading, (self._believed, 1), margin=GAP + TIGHT), "well")
        return row((believed, 1), (self._truth, 1), gap=GAP + TIGHT)

    def _tools(self) -> list[QWidget]:
        self._fill = button("Fill vials", self._opens(vial_dialogs.fill), "bottle-tonic-outline")
        self._give = button("Give out", self._opens(vial_dialogs.give_out), "water-outline")
        explain(self._give, "Give water from the font to the congregation.")
        more, menu = more_button("More for this shrine")
        menu.addAction("Rename or resize…", self._opens(shrine_dialogs.alter))
        menu.addAction("Abandon the shrine", self._abandon)
        menu.addSeparator()
        self._enter_another = menu.addAction(
            "Enter an existing shrine…", lambda: shrine_dialogs.enter(self.controller, self)
        )
        return [self._fill, self._give, more]

    def _opens(
        self, dialog: Callable[[Controller, QWidget, ShrinePage], None]
    ) -> Callable[[], None]:
        return lambda: dialog(self.controller, self, self._shrine)

    def show_thing(self, thing: ShrinePage) -> None:
        shrine, true = thing, thing.truth
        self._shrine = shrine
        self._enter_another.setEnabled(not self.controller.watched)
        self._mentions.show_place(Place("holy_water", "shrines", shrine.id))
        self._believed.show_shrine(shrine, shrine.believed)
        self._true.show_shrine(shrine, true)
        self._truth.setVisible(true is not None)
        self._lift.setVisible(true is not None and Nature.CURSED in true.parts.values())
        self._past.show_lazily(
            self.controller.ask(partial(rituals.ritual_ids, shrine_id=shrine.id)),
            lambda ids: self.controller.ask(partial(rituals.past_rituals, ids=ids)),
        )
        self._past.hide_column("Truly", self.controller.watched)
        self._ritual.show_shrine(shrine)
        self._card.title.setText(shrine.name)
        self._card.subtitle.setText(_sizes(shrine))
        self._fill.setEnabled(bool(shrine.water))
        self._give.setEnabled(bool(shrine.water))

    def _lift_curse(self) -> None:
        self.controller.attempt(partial(truth.lift_curse, shrine_id=self._shrine.id))

    def _abandon(self) -> None:
        self.controller.attempt(partial(abandon_shrine, shrine_id=self._shrine.id))
