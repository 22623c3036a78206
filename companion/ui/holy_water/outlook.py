"""The planner's figures: one roll with and without the bonus, and the whole schedule."""

from PySide6.QtWidgets import QWidget

from companion.rules.core.words import percent
from companion.rules.holy_water.plans import Days, RitualPlanner
from companion.rules.holy_water.rituals import Nature, Parts
from companion.ui.core.theme import GAP
from companion.ui.core.widgets.layout import column, panel, row
from companion.ui.core.widgets.text import ElidedLabel, explain, label

_CAPTIONS = (
    "A day's first roll sanctifies",
    "Any later roll sanctifies",
    "Holy batches to expect",
    "At least one is holy",
)


class OddsSummary(QWidget):
    """The odds of one roll, and of the whole schedule."""

    def __init__(self) -> None:
        super().__init__()
        self._figures = [label(look="strong") for _ in _CAPTIONS]
        self._tiles = [
            panel(column(ElidedLabel(caption, "small", "muted"), figure, gap=0, margin=GAP), "well")
            for caption, figure in zip(_CAPTIONS, self._figures, strict=True)
        ]
        self.setLayout(row(*((tile, 1) for tile in self._tiles)))

    def show_plan(self, planner: RitualPlanner, parts: Parts, days: Days) -> None:
        for number, roll in enumerate((planner.first, planner.later)):
            curses = f", and {percent(roll[Nature.CURSED])} curses" if roll[Nature.CURSED] else ""
            why = "2d6, with no bonus" if number else "2d6, with the bonus for level"
            self._show(number, percent(roll[Nature.HOLY]) + curses, why)
        batches, any_holy = planner.harvest(parts, days)
        expected = ", ".join(f"{float(number):.2f} {nature}" for nature, number in batches.items())
        holy = f"{float(batches[Nature.HOLY]):.1f} of {sum(batches.values())}"
        self._show(2, holy, f"Over the whole schedule: {expected}")
        self._show(3, percent(any_holy), "No batch is holy at a cursed or unsanctified shrine")

    def _show(self, number: int, figure: str, why: str) -> None:
        self._figures[number].setText(figure)
        explain(self._tiles[number], why)
