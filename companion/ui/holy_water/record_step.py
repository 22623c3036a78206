"""The vials used at the table, in "Record session"."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.holy_water import uses
from companion.campaign.holy_water.vials import VialLot, vial_lots
from companion.campaign.party.people import PersonSummary
from companion.rules.core.words import count
from companion.rules.holy_water.rituals import MOST_VIALS
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import row
from companion.ui.core.widgets.text import ElidedLabel

_COLUMNS = 2


class _VialsLine(QWidget):
    """How many of one lot were used."""

    def __init__(self) -> None:
        super().__init__()
        self.used, self._words = NumberField("Vials used", None, 0, MOST_VIALS, "0"), ElidedLabel()
        self.setLayout(row(self.used, (self._words, 1)))

    def show_lot(self, lot: VialLot) -> None:
        self.used.setAccessibleName(f"Vials used by {lot.kept}")
        source = f", from {lot.source}" if lot.source else ""
        self._words.setText(f"of {lot.kept}'s {count(lot.vials, 'vial')}{source}")


class VialsUsed(RecordStep):
    """The card that strikes off used vials."""

    title = "Holy water used"
    rare = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._lines: dict[int, _VialsLine] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(WIDE)
        for number in range(_COLUMNS):
            self._grid.setColumnStretch(number, 1)

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return bool(self._lines)

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        came = {person.id for person in party}
        lots = [
            lot
            for lot in self.controller.ask(vial_lots)
            if lot.bearer_id in came and not lot.lapsed
        ]
        old, self._lines = self._lines, {}
        for number, lot in enumerate(sorted(lots, key=lambda lot: lot.kept.casefold())):
            line = self._lines[lot.id] = old.pop(lot.id) if lot.id in old else self._new_line()
            line.show_lot(lot)
            self._grid.removeWidget(line)
            self._grid.addWidget(line, *divmod(number, _COLUMNS))
        for line in old.values():
            line.hide()
            line.deleteLater()

    def _new_line(self) -> _VialsLine:
        line = _VialsLine()
        line.used.changed.connect(self.changed)
        return line

    def during(self) -> Action[object] | None:
        used = {lot: line.used.value for lot, line in self._lines.items() if line.used.value}

        def strike_off(tx: Tx) -> None:
            for item_id, vials in used.items():
                uses.strike_off(tx, item_id, vials)

        return strike_off if used else None
