"""Who fights beside the monster in the proving ground."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.monsters.bestiary import bestiary
from companion.campaign.party.people import everyone
from companion.refusal import Refusal
from companion.rules.monsters.matchup import MOST_ON_A_SIDE
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import column, row
from companion.ui.core.widgets.text import button, explain, hint

_MONSTER, _PERSON = "monster", "person"


class Allies(QWidget):
    """More foes: monsters in any number, and people of the campaign, with class and spells."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._blocks: dict[int, StatBlock] = {}
        self._names: dict[tuple[str, int], str] = {}
        self._added: Counter[tuple[str, int]] = Counter()
        self._choice: DropDown[tuple[str, int]] = DropDown("Another foe")
        self._number = NumberField("Number to add", 1, 1, MOST_ON_A_SIDE)
        self._listed, self._clear = hint(), button("Clear", self._empty)
        add = explain(button("Add", self._add), "A monster or a person, to fight beside it")
        adding = row(self._number, (self._choice, 1), add, gap=TIGHT)
        self.setLayout(column(adding, row((self._listed, 1), self._clear), gap=TIGHT))

    @property
    def monsters(self) -> list[tuple[StatBlock, int]]:
        return [(self._blocks[id_], n) for (kind, id_), n in self._known() if kind == _MONSTER]

    @property
    def people(self) -> list[int]:
        return [id_ for (kind, id_), _ in self._known() if kind == _PERSON]

    def refresh(self) -> None:
        self._blocks = {entry.id: entry.block for entry in self._controller.ask(bestiary)}
        self._names = {(_MONSTER, id_): block.name for id_, block in self._blocks.items()}
        self._names |= {(_PERSON, one.id): one.name for one in self._controller.ask(everyone)}
        self._choice.offer(self._names.items())
        self._show()

    def _known(self) -> list[tuple[tuple[str, int], int]]:
        """Those added, but for any who are gone, or secret from whoever is watching."""
        return [(key, number) for key, number in self._added.items() if key in self._names]

    def _show(self) -> None:
        named = [
            f"{number:,} × {self._names[key]}" if key[0] == _MONSTER else self._names[key]
            for key, number in self._known()
        ]
        self._listed.setText(f"With {', '.join(named)}" if named else "")
        self._listed.setVisible(bool(named))
        self._clear.setVisible(bool(named))

    def _add(self) -> None:
        try:
            self._added[self._choice.value] += self._number.value or 1
        except Refusal as refusal:
            self._listed.setText(str(refusal))
            self._listed.show()
            return
        self._show()
        self.changed.emit()

    def _empty(self) -> None:
        self._added.clear()
        self._show()
        self.changed.emit()
