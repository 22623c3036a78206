"""The chosen table: rolling it, and its rows with their odds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.tables import editing, library, results
from companion.campaign.tables.library import TableEntry
from companion.refusal import Refusal
from companion.rules.core.words import count
from companion.rules.tables.model import Fault, Method, RandomTable
from companion.rules.tables.rolling import MOST_MODIFIER, Rollable
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, Card, Piece, column, panel, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import ElidedLabel, button, explain, hint, label, more_button
from companion.ui.tables.rows import RowList, fault_words

LONGEST_NOTE_SHOWN = 240


class TableCard(Card):
    """One table, with Roll above its rows."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._entry: TableEntry | None = None
        self._whole: Rollable | None = None
        self._faults: list[Fault] = []
        self._name, self._about = ElidedLabel(look="heading"), ElidedLabel(tone="muted")
        self._note, self._trouble = hint(), label(tone="bad", wrap=True)
        self._roll = button("Roll", self.roll, "dice-multiple", "primary")
        self._die = RealDice("Real die")
        self._modifier = NumberField("Modifier", None, -MOST_MODIFIER, MOST_MODIFIER, "0")
        explain(self._modifier, "Added to the roll. A total beyond an end takes that end.")
        self._modified = panel(row(label("Modifier", tone="muted"), self._modifier, gap=TIGHT + 2))
        self._column = DropDown[int | None]("Column to roll")
        self._rows = RowList()
        self._edit = button("Edit", self._change, "pencil-outline")
        self._copy = button("Copy and change", self._change, "content-copy")
        self._strike = button("Strike out", self._strike_selected, look="link")
        self._restore = button("Put all back", self._put_all_back, look="link")
        explain(self._strike, "A row that is struck out no longer comes up.")
        self._filler = QWidget()
        self._rolled: list[TableEntry] = []
        self._others, self._others_menu = more_button("Go to a table that it rolls")
        self._others_menu.aboutToShow.connect(self._offer_others)
        super().__init__("", *self._pieces())
        self.body.setSpacing(GAP)
        self._die.returnPressed.connect(self.roll)
        self._modifier.returnPressed.connect(self.roll)
        self._modifier.changed.connect(self._show_rows)
        self._column.changed.connect(self._show_rows)
        self._rows.chose.connect(self._offer_striking)

    def _pieces(self) -> list[Piece]:
        return [
            row((column(self._name, self._about, gap=0), 1), self._others),
            self._note,
            row(self._roll, SPRING, self._die, self._modified),
            self._column,
            (self._rows, 1),
            (self._filler, 1),
            self._trouble,
            row(self._edit, self._copy, SPRING, self._restore, self._strike, gap=TIGHT),
        ]

    def show_table(self, entry: TableEntry | None) -> None:
        def read(reader: Reader) -> tuple[Rollable | None, list[Fault]]:
            found = library.table_named(reader, entry.name) if entry else None
            if isinstance(found, RandomTable):
                return found, library.table_faults(reader, found)
            return found, []

        another = not (entry and self._entry and entry.name == self._entry.name)
        self._entry, (self._whole, self._faults) = entry, self._controller.ask(read)
        table = self._whole if isinstance(self._whole, RandomTable) else None
        headings = table.columns if table else ()
        every = f"Roll all columns: {' | '.join(headings)}" if headings else ""
        self._column.offer([(None, every), *((n, f"Only {one}") for n, one in enumerate(headings))])
        if another:
            self._die.value = self._modifier.value = self._column.value = None
            self._rows.show_table(None)
        self._name.setText(entry.name if entry else "")
        self._about.setText(about := _about(entry, table) if entry else "")
        explain(self._name, entry.name if entry else "")
        explain(self._about, about)
        note = self._whole.note if self._whole else ""
        cut = bool(table) and len(note) > LONGEST_NOTE_SHOWN  # to leave room for the rows
        self._note.setText(f"{note[:LONGEST_NOTE_SHOWN]}…" if cut else note)
        explain(self._note, note[:2_000] if cut else "").setVisible(bool(note))
        self._column.setVisible(bool(headings))
        self._rolled = (
            self._controller.ask(partial(library.tables_rolled, table=table)) if table else []
        )
        self._others.setVisible(bool(self._rolled))
        self._roll.setVisible(bool(entry))
        self._edit.setVisible(bool(entry and entry.own))
        self._copy.setVisible(bool(entry and table and not entry.own))
        self._show_rows()

    @property
    def _table(self) -> RandomTable | None:
        """The table as it would be rolled: whole, or the one column that is chosen."""
        if not isinstance(self._whole, RandomTable):
            return None
        chosen = self._column.value
        return self._whole if chosen is None else self._whole.by_column[chosen]

    def _show_rows(self) -> None:
        table = self._table
        one_die = bool(table and table.method is not Method.PERCENT and not table.apart)
        self._die.setVisible(one_die and bool(table and table.die.every_way > 1))
        self._die.ask_for(table.die.name[:12] if table else "")
        self._modified.setVisible(bool(table and table.method is not Method.PERCENT))
        self._rows.show_table(table, self._faults, modifier=self._modifier.meant or 0)
        self._rows.setVisible(bool(table))
        self._filler.setVisible(not table)
        self._say(fault_words(table, self._faults) if table else "")
        self._offer_striking()

    def _say(self, trouble: str) -> None:
        self._trouble.setText(trouble)
        self._trouble.setVisible(bool(trouble))

    def roll(self) -> None:
        """Roll the table as the fields say, and keep the result."""
        if not self._entry:
            return
        name = self._table.name if self._table else self._entry.name
        try:
            typed = None if self._die.isHidden() else self._die.value
            modifier = self._modifier.value or 0
            roll = partial(results.roll_table, name=name, modifier=modifier, typed=typed)
            parts = self._controller.perform(roll).value.parts
        except Refusal as refusal:
            self._say(str(refusal))
        else:
            self._die.value = None
            if (
                parts.dice
                and self._table
                and (rows := self._table.rows_at(parts.natural, modifier))
            ):
                self._rows.choose(rows[0])
                self._offer_striking()

    def _offer_others(self) -> None:
        self._others_menu.clear()
        for entry in self._rolled:
            go = partial(self._controller.go, entry.place)
            self._others_menu.addAction(f"Go to {entry.name}".replace("&", "&&"), go)

    def _change(self) -> None:
        if self._entry:
            self._controller.run("edit_table", self, self._entry.id)

    def _offer_striking(self) -> None:
        table, chosen = self._table, self._rows.chosen
        own = bool(self._entry and self._entry.own and table and table.rows)
        self._strike.setVisible(own)
        self._restore.setVisible(own and bool(table and table.struck))
        words = "Put back" if table and chosen in table.struck else "Strike out"
        self._strike.setText(words)
        self._strike.setAccessibleName(words)

    def _strike_selected(self) -> None:
        if self._entry and (table := self._table):
            struck = self._rows.chosen not in table.struck
            strike = partial(editing.strike_rows, table_id=self._entry.id, struck=struck)
            self._controller.attempt(partial(strike, indexes=self._rows.selected))

    def _put_all_back(self) -> None:
        if self._entry and (table := self._table):
            put_back = partial(editing.strike_rows, table_id=self._entry.id, struck=False)
            self._controller.attempt(partial(put_back, indexes=table.struck))


def _about(entry: TableEntry, table: RandomTable | None) -> str:
    whose = "Your own" if entry.own else "Standard"
    said = ["Yours, in place of the standard one" if entry.replaces_standard else whose]
    if table:
        said.append(count(len(table.rows), "row"))
        if table.method is Method.PERCENT:
            said.append("each rolled by itself")
        if table.columns:
            said.append(f"columns rolled {'apart' if table.apart else 'together'}")
        if table.rows and all(one.once for one in table.rows):
            said.append("each drawn once")
    return " · ".join([*said, *filter(None, [", ".join(entry.tags)])])
