"""A draft on screen: what each column means, each cell to mend, and how each row was read."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.importing.arrivals import Arrival
from companion.exchange.importing.cells import CellFault
from companion.exchange.importing.columns import LEFT_OUT, MONEY, STRAY, TableKind, labels
from companion.exchange.importing.draft import Draft
from companion.exchange.party.roster import Member
from companion.rules.core.money import show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, keyed
from companion.ui.core.theme import Tone, colour
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.text import as_tip

READING_WIDTH, WIDEST_COLUMN, CHOICE_PADDING = 230, 220, 48


def _reading(arrival: Arrival, rules: Rulebook) -> tuple[str, Tone]:
    tone: Tone = "gold" if arrival.remarks else "good"
    match arrival.read:
        case Member(who) as member:
            classes = "/".join(keyed(CLASSES, key, rules).label for key in who.xp)
            calling = f"{classes} {member.level(rules)}" if classes else f"Zero-level {who.role}"
            purse = show_gp(who.purse.total) * bool(who.purse.total)
            serves = member.employer and f"serves {member.employer}"
            return ", ".join(filter(None, (calling, serves, purse))), tone
        case BestiaryEntry(_, block):
            return f"Monster, HD {block.hit_dice}, AC {block.armour_class}", tone
    return str(arrival.read), "bad"


class DraftTable(QTableWidget):
    """A draft as a grid of cells.

    It changes the draft in place. Its first row and first column are not the draft's.
    """

    changed = Signal()

    def __init__(self, draft: Draft, two_kinds_of_money: bool) -> None:
        super().__init__(len(draft.rows) + 1, len(draft.headers) + 1)
        self.draft = draft
        self._labels = labels(draft.kind)
        if not two_kinds_of_money and draft.kind is TableKind.PEOPLE:
            self._labels |= dict.fromkeys(MONEY, "Money")
            if "recovered_gp" not in draft.meanings:
                del self._labels["recovered_gp"]
        self.setAccessibleName("How it was read")
        self.setHorizontalHeaderLabels(
            ["READ AS", *(h.replace("_", " ").upper() for h in draft.headers)]
        )
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        corner = QTableWidgetItem("Each column holds")
        corner.setFlags(Qt.ItemFlag.NoItemFlags)
        self.setItem(0, 0, corner)
        for number, row in enumerate(draft.rows, 1):
            reading = QTableWidgetItem()
            reading.setFlags(reading.flags() & ~Qt.ItemFlag.ItemIsEditable)
            reading.setCheckState(Qt.CheckState.Checked)
            for place, item in enumerate([reading, *map(QTableWidgetItem, row.cells)]):
                self.setItem(number, place, item)
        self.setColumnWidth(0, READING_WIDTH)
        self.setRowHeight(0, 38)
        for place in range(len(draft.headers)):
            self._offer_meanings(place)
        self.itemChanged.connect(self._mend)

    def _offer_meanings(self, place: int) -> None:
        meaning, header = self.draft.meanings[place], self.draft.headers[place]
        options = {STRAY: "No heading"} if meaning == STRAY else {}
        options |= self._labels | {LEFT_OUT: "Leave out"}
        choice = DropDown(f"Column {header or place + 1}", options.items())
        choice.value = meaning
        choice.view().setMinimumWidth(WIDEST_COLUMN)
        choice.changed.connect(partial(self._mean, place, choice))
        words = choice.fontMetrics().horizontalAdvance(choice.currentText()) + CHOICE_PADDING
        heading = self.horizontalHeader().sectionSizeHint(place + 1)
        cells = min(max(self.sizeHintForColumn(place + 1) + 12, heading), WIDEST_COLUMN)
        self.setColumnWidth(place + 1, max(words, cells))
        self.setCellWidget(0, place + 1, choice)

    def _mean(self, place: int, choice: DropDown[str]) -> None:
        self.draft.meanings[place] = choice.value
        self.changed.emit()

    def _mend(self, item: QTableWidgetItem) -> None:
        row = self.draft.rows[item.row() - 1]
        if item.column():
            row.cells[item.column() - 1] = item.text()
            row.nameless &= self.draft.meanings[item.column() - 1] != "name"
        else:
            row.wanted = item.checkState() is Qt.CheckState.Checked
        self.changed.emit()

    def show_readings(self, arrivals: Sequence[Arrival], rules: Rulebook) -> None:
        by_row = {id(arrival.row): arrival for arrival in arrivals}
        with QSignalBlocker(self):
            for number, row in enumerate(self.draft.rows, 1):
                self._show_reading(number, by_row.get(id(row)), rules)

    def _show_reading(self, number: int, arrival: Arrival | None, rules: Rulebook) -> None:
        words, tone = _reading(arrival, rules) if arrival else ("Left out", "muted")
        fault = arrival.read if arrival else None
        marked = fault.column if isinstance(fault, CellFault) else None
        for place in range(self.columnCount()):
            item = self.item(number, place)
            assert item
            item.setBackground(colour("chosen") if place - 1 == marked else QBrush())
            if not place:
                item.setText(words)
                item.setForeground(colour(tone))
                item.setToolTip(as_tip("\n".join([words, *(arrival.remarks if arrival else ())])))
