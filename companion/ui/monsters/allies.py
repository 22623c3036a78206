"""Who fights beside the monster in the proving ground."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.party.people import everyone
from companion.refusal import Refusal
from companion.rules.monsters.matchup import MOST_ON_A_SIDE
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import column, row
from companion.ui.core.widgets.text import button, explain, hint
from companion.ui.monsters.choices import Foe, MonsterChoice, Someone


class Allies(QWidget):
    """More foes: monsters in any number, and people of the campaign, with class and spells."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._added: Counter[Foe] = Counter()
        self._choice = MonsterChoice(controller, name="Another foe")
        self._number = NumberField("Number to add", 1, 1, MOST_ON_A_SIDE)
        self._listed, self._clear = hint(), button("Clear", self._empty, look="link")
        add = explain(button("Add", self._add), "A monster or a person, to fight beside it")
        adding = row(self._number, (self._choice, 1), add, gap=TIGHT)
        self.setLayout(column(adding, row((self._listed, 1), self._clear), gap=TIGHT))

    @property
    def monsters(self) -> list[tuple[StatBlock, int]]:
        known = self._known()
        return [(self._choice.block_of(foe), n) for foe, n in known if not isinstance(foe, Someone)]

    @property
    def people(self) -> list[int]:
        return [foe.id for foe, _ in self._known() if isinstance(foe, Someone)]

    def take(self, foes: Iterable[tuple[StatBlock, int]]) -> None:
        """Have those, in place of any that were added."""
        self._added.clear()
        for block, number in foes:
            self._added[self._choice.admit(block)] += number
        self._show()

    def refresh(self) -> None:
        self._choice.refresh(self._controller.ask(everyone))
        self._show()

    def _known(self) -> list[tuple[Foe, int]]:
        """Those added, but for any who are gone, or secret from whoever is watching."""
        return [(foe, number) for foe, number in self._added.items() if foe in self._choice.names]

    def _show(self) -> None:
        named = [
            ("" if isinstance(foe, Someone) else f"{number:,} × ") + self._choice.names[foe]
            for foe, number in self._known()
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
        self.take(())
        self.changed.emit()
