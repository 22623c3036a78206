"""What a dungeon level adds to its note, and to "Record session"."""

import re
from collections.abc import Sequence
from textwrap import shorten

from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import PersonSummary
from companion.campaign.tables import levels
from companion.campaign.tables.levels import Level, RoomView, rooms_are
from companion.exchange.tables import stocking
from companion.rules.core.prose import plain_words
from companion.rules.core.words import count
from companion.ui.core.controller import Controller
from companion.ui.core.parts import NotePart, RecordStep
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.layout import column, panel, row
from companion.ui.core.widgets.marks import Curtain
from companion.ui.core.widgets.text import ElidedLabel, button, hint


class KeyStrip(NotePart):
    """The state of a level's rooms, above its key."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._id, self._due = 0, list[str]()
        self._words = ElidedLabel(tone="muted")
        self._restock = button("Restock them", self._restock_due, "dice-multiple", "primary")
        rooms = button("Rooms…", lambda: controller.run("rooms", self, self._id))
        printed = button(
            "Print the key…", lambda: controller.run("print_key", self, self._id), "printer-outline"
        )
        self.setLayout(row((self._words, 1), self._restock, rooms, printed))

    def refresh(self, note_id: int | None) -> None:
        level = self.controller.ask(lambda reader: levels.level_of(reader, note_id or 0))
        self.setVisible(level is not None)
        self._id = level.id if level else 0
        self._due = level.due(self.controller.ask(lambda reader: reader.now)) if level else []
        self._words.setText(self._state_of(level) if level else "")
        self._restock.setVisible(bool(self._due))

    def _state_of(self, level: Level) -> str:
        if self._due:
            return f"{rooms_are(self._due).capitalize()} due to be restocked"
        cleared = [room.number for room in level.rooms if room.restock_at is not None]
        return count(len(level.rooms), "room") + (
            f"; {rooms_are(cleared)} cleared" if cleared else ""
        )

    def _restock_due(self) -> None:
        note_id, numbers = self._id, self._due
        self.controller.attempt(lambda tx: stocking.restock(tx, note_id, numbers))


class RoomsCleared(RecordStep):
    """The card for the rooms that the party cleared, of one level or several."""

    title = "Rooms cleared"
    rare = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._levels: dict[int, Level] = {}
        self._ticked: dict[int, list[str]] = {}  # room numbers, by level
        self._revealed = False
        self._level: DropDown[int] = DropDown("Level")
        self._rooms: Ticks[str] = Ticks("Rooms cleared", columns=2)
        about = hint("They then wait in Due to be restocked. Their hoards are under “The hoard”.")
        fields = panel(column(self._level, self._rooms, about))
        self._curtain = Curtain(fields, "Levels are hidden while players watch.", self._reveal)
        self.setLayout(column(self._curtain))
        self._level.changed.connect(self._turn_to_level)
        self._rooms.changed.connect(self._tick)

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return bool(self._levels)

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        # Asked as the referee, so that what is ticked is still booked from behind the curtain.
        self._levels = {level.id: level for level in self.controller.campaign.ask(levels.levels)}
        self._revealed &= self.controller.watched
        self._curtain.draw(closed=self.controller.watched and not self._revealed)
        self._ticked = {
            note_id: [number for number in numbers if number in self._uncleared(note_id)]
            for note_id, numbers in self._ticked.items()
        }
        self._level.offer((level.id, level.title) for level in self._levels.values())
        self._show_rooms()

    def _uncleared(self, note_id: int) -> dict[str, RoomView]:
        rooms = self._levels[note_id].rooms if note_id in self._levels else ()
        return {room.number: room for room in rooms if room.restock_at is None}

    def _reveal(self) -> None:
        self._revealed = True
        self._curtain.draw(closed=False)

    def _turn_to_level(self) -> None:
        self._rooms.offer(())
        self._show_rooms()

    def _show_rooms(self) -> None:
        note_id = self._level.value if self._levels else 0
        rooms, watched = self._uncleared(note_id).items(), self.controller.watched
        self._rooms.offer((n, f"Room {n}" if watched else _in_brief(room)) for n, room in rooms)
        self._rooms.value = self._ticked.get(note_id, [])

    def _tick(self) -> None:
        self._ticked[self._level.value] = list(self._rooms.value)
        self.changed.emit()

    def during(self) -> Action[object] | None:
        ticked = {note_id: numbers for note_id, numbers in self._ticked.items() if numbers}

        def clear(tx: Tx) -> None:
            for note_id, numbers in ticked.items():
                levels.clear_rooms(tx, note_id, numbers)

        return clear if ticked else None


def _in_brief(room: RoomView) -> str:
    """A room's number, and enough of its name or contents to know it by."""
    words = re.split(r"[(.;:]", plain_words(room.name or room.contents[:200]))[0]
    return shorten(f"Room {room.number}: {words}", 38, placeholder="…")
