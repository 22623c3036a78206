"""Stocking a dungeon level, and the rooms of one that is stocked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.journal.notes import note_place
from companion.campaign.monsters.proving import usual_party
from companion.campaign.tables import levels
from companion.campaign.tables.foes import foes_named
from companion.campaign.tables.levels import RoomView
from companion.exchange.tables import stocking
from companion.exchange.tables.stocking import DRESSING, MOST_ROOMS, RESTOCKING, ROOM_STOCKING
from companion.refusal import Refusal
from companion.rules.core.calendar import show_day
from companion.rules.core.prose import plain_words
from companion.rules.tables.keys import DEEPEST_LEVEL
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.text import button, explain, hint, label

USUAL_ROOMS = 20


class StockDialog(Dialog):
    """Asks for a depth and a number of rooms. It has no preview, which would roll them all."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller = controller
        deepest = max((level.depth for level in controller.ask(levels.levels)), default=0)
        below = min(deepest + 1, DEEPEST_LEVEL)
        self._title = TextField("Name of the level")
        self._depth = NumberField("Depth", below, 1, DEEPEST_LEVEL)
        self._rooms = NumberField("Rooms", USUAL_ROOMS, 1, MOST_ROOMS)
        self._described = Tick(f"Describe each room, from the table “{DRESSING}”", True)
        self._complaint = label(tone="bad", wrap=True)
        about = hint(
            f"Each room is rolled on the table “{ROOM_STOCKING}”. The key becomes a note of yours,"
            " with stat lines, and with hoards that Record session offers."
        )
        stock = button("Stock it", self._stock, "dice-multiple", "primary")
        buttons = row((self._complaint, 1), stock, button("Cancel", lambda: self.reject()))
        fields = form(self._title, self._depth, self._rooms, self._described)
        super().__init__(parent, "Stock a dungeon level", fields, about, buttons)
        for field in (self._title, self._depth, self._rooms):
            field.returnPressed.connect(stock.click)
        self._depth.changed.connect(self._suggest_a_title)
        self._suggest_a_title()

    def _suggest_a_title(self) -> None:
        self._title.setPlaceholderText(f"Key to level {self._depth.text().strip()}")

    def _stock(self) -> None:
        title = self._title.value.strip() or self._title.placeholderText()
        try:
            depth, rooms = self._depth.value or 0, self._rooms.value or 0
            described = self._described.value
            outcome = self._controller.perform(
                lambda tx: stocking.stock_level(tx, title, depth, rooms, described=described)
            )
        except Refusal as refusal:
            self._complaint.setText(str(refusal))
            return
        self.accept()
        self._controller.go(note_place(outcome.value))


class RoomsDialog(Dialog):
    """The rooms of a level, to fight in, roll again, mark as cleared and restock."""

    def __init__(self, controller: Controller, parent: QWidget, note_id: int) -> None:
        self._controller, self._id, self._now = controller, note_id, 0
        columns = [
            Column[RoomView]("Room", lambda room: Cell(room.number, strong=True), 64),
            Column[RoomView]("Holds", _holds),
            Column[RoomView]("Hoard", lambda room: "Waiting" if room.has_hoard else "", 84),
            Column[RoomView]("Cleared", self._state, 190),
        ]
        self._list = Grid("Rooms", columns, empty="The key has no numbered headings.")
        self._list.setMinimumHeight(360)
        self._fight = explain(
            button("Fight them", self._start_fight, "sword-cross"), "With the key's hit points"
        )
        self._again = explain(
            button("Roll again", partial(self._change, stocking.roll_again), "dice-multiple"),
            "Replace its monsters and its hoard. Your own words stay",
        )
        self._clear = button("Mark as cleared", partial(self._change, levels.clear_rooms))
        self._keep = explain(
            button("Not cleared", partial(self._change, levels.keep_as_keyed)),
            "It holds what the key says, and leaves Due",
        )
        self._restock = explain(
            button("Restock now", partial(self._change, stocking.restock)),
            f"Roll what has moved in, on the table “{RESTOCKING}”",
        )
        deeds = self._fight, self._again, self._clear, self._keep, self._restock
        buttons = row(*deeds, SPRING, button("Close", lambda: self.reject()))
        level = controller.ask(lambda reader: levels.level_of(reader, note_id))
        title = f"The rooms of {level.title}" if level else "Rooms"
        super().__init__(parent, title, (self._list, 1), buttons, width=820)
        self._list.selectionModel().selectionChanged.connect(self._offer)
        self._list.chose.connect(self._offer)
        controller.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        level = self._controller.ask(lambda reader: levels.level_of(reader, self._id))
        self._now = self._controller.ask(lambda reader: reader.now)
        self._list.show_rows(level.rooms if level else (), key=lambda room: room.number)
        self._offer()

    def _state(self, room: RoomView) -> Cell:
        if room.restock_at is None:
            return Cell("")
        if room.restock_at <= self._now:
            return Cell("Due to be restocked", tone="accent")
        return Cell(f"Restock on {show_day(room.restock_at, self._controller.rules)}")

    def _offer(self) -> None:
        rooms = self._list.selected
        contents = rooms[0].contents if len(rooms) == 1 and rooms[0].restock_at is None else ""
        self._fight.setEnabled(bool(self._controller.ask(lambda r: foes_named(r, contents))))
        cleared = {room.restock_at is not None for room in rooms}
        self._again.setEnabled(cleared == {False})
        self._clear.setEnabled(False in cleared)
        self._keep.setEnabled(True in cleared)
        self._restock.setEnabled(cleared == {True})

    def _change(self, action: Callable[[Tx, int, list[str]], None]) -> None:
        numbers = [room.number for room in self._list.selected]
        self._controller.attempt(lambda tx: action(tx, self._id, numbers))

    def _start_fight(self) -> None:
        number, party = self._list.selected[0].number, self._controller.ask(usual_party)
        if self._controller.attempt(lambda tx: levels.fight_in_room(tx, self._id, number, party)):
            self.accept()
            self._controller.go(Place("screen", "fight"))


def _holds(room: RoomView) -> Cell:
    words = plain_words(": ".join(filter(None, (room.name, room.contents[:400]))))
    return Cell(words, struck=room.restock_at is not None, tip=words)
