"""A pasted hoard, and how each line of it was read. Every line can be changed."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.party.people import PersonSummary
from companion.campaign.tables.hoards import PreparedHoard, prepared_hoards
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.prose import without_secrets
from companion.rules.core.words import LONGEST_NAME, listing, quoted
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import OUTSIDE, PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.theme import FIELD_HEIGHT, GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NotesField, TextField
from companion.ui.core.widgets.layout import SPRING, column, discard, panel, row
from companion.ui.core.widgets.marks import Curtain
from companion.ui.core.widgets.text import ElidedLabel, explain, label, set_tone

MOST_FINDS = 200
MOST_GUESSES = 3  # at a time
HIDDEN_HOARD = "The prepared hoard is hidden while players are watching."


class _FindRow(QWidget):
    """One find, as fields."""

    changed = Signal()

    def __init__(
        self,
        controller: Controller,
        find: Find,
        people: Sequence[PersonSummary],
        *,
        booked: bool = False,
    ) -> None:
        super().__init__()
        self.as_read, self._booked = find, booked
        name = f"{find.quantity:,} {find.name}" if find.quantity > 1 else find.name
        self._value = AmountField(controller, f"Value of {name}", find.value, "not valued")
        self._fate: DropDown[int | None] = DropDown(f"What becomes of {name}")
        self._fate.setFixedWidth(150)
        self._ordinary = explain(
            Tick("No XP", find.ordinary),
            "Tick it for a bounty or a fee, which is not treasure and earns no XP",
        )
        for field in (self._value, self._fate, self._ordinary):
            field.changed.connect(self.changed)
        self.setLayout(row((ElidedLabel(name), 1), self._value, self._fate, self._ordinary))
        self.offer(people)
        self._fate.value = (find.taker or PARTY) if find.kept else None

    def offer(self, people: Sequence[PersonSummary]) -> None:
        fates: list[tuple[int | None, str]] = [
            (None, "Split" if self.as_read.coins else "Sell and split")
        ]
        if not self.as_read.coins:
            fates += [(PARTY, "Keep in the fund"), *((p.id, f"To {p.name}") for p in people)]
        if self._booked:
            fates.append((OUTSIDE, "Never found"))
        self._fate.offer(fates)
        self._fate.setEnabled(len(fates) > 1)

    @property
    def found(self) -> bool:
        return self._fate.value != OUTSIDE

    @property
    def value(self) -> Find:
        fate, value = self._fate.value, self._value.value
        name = self.as_read.name
        if self.as_read.coins and value != self.as_read.value:  # mended, so the words would lie
            name = show_gp(value or 0)
        kept, ordinary = fate is not None, self._ordinary.value
        return replace(
            self.as_read, name=name, value=value, kept=kept, taker=fate or None, ordinary=ordinary
        )


class Finds(QWidget):
    """A box for a hoard's text, over the finds that it was read as."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._people: Sequence[PersonSummary] = ()
        self.waiting: list[PreparedHoard] = []  # the prepared hoards that are picked
        self._put_away = ""  # the text, while the box shows it without its secret passages
        self._revealed = False
        self._rows: list[_FindRow] = []
        self._booked: list[_FindRow] = []
        self._refusal: Refusal | None = None
        self.name = TextField("Name of the hoard", hint="Where was it found?")
        self._prepared: DropDown[PreparedHoard | None] = DropDown("A prepared hoard").fitted()
        self._another: DropDown[PreparedHoard | None] = DropDown("Another prepared hoard").fitted()
        self._text = NotesField(
            "Hoard", "2,000 sp, 3 gems (50gp each), necklace worth 1.2k gp", lines=3
        )
        self._unread = label(tone="bad", wrap=True)
        self._list = column(gap=TIGHT)
        self._column = column(
            self._text,
            row((self.name, 1), self._prepared),
            row(SPRING, self._another),
            self._unread,
            self._list,
        )
        self._curtain = Curtain(panel(self._column), HIDDEN_HOARD, self._reveal)
        self.setLayout(column(self._curtain))
        self._unread.hide()
        self._another.hide()
        self._another.changed.connect(self._take_another)
        self._text.changed.connect(self._read)
        self.name.changed.connect(self.changed)
        self._prepared.changed.connect(self._take_prepared)
        controller.audience_changed.connect(self._offer_prepared)

    @property
    def value(self) -> list[Find]:
        if self._hidden:
            raise Refusal(f"{HIDDEN_HOARD} Show it to them, or split it when they have gone.")
        if self._refusal:
            raise self._refusal
        return [line.value for line in (*self._booked, *self._rows) if line.found]

    @property
    def text(self) -> str:
        """The hoard as it is written, with its secret passages."""
        return self._put_away or self._text.value

    @text.setter
    def text(self, text: str) -> None:
        self._show_text(text)

    @property
    def _hidden(self) -> bool:
        return bool(self.waiting) and self._controller.watched and not self._revealed

    def refresh(self, people: Sequence[PersonSummary]) -> None:
        self._people = people
        for line in self._rows:
            line.offer(people)
        self._offer_prepared()

    def _offer_prepared(self) -> None:
        """Players are offered none. What the referee has picked stays picked, behind a curtain."""
        hoards = [] if self._booked else self._controller.ask(prepared_hoards)
        if not self._controller.watched:  # they may have been changed, or taken
            now = {hoard.key: hoard for hoard in hoards}
            self.waiting = [now[hoard.key] for hoard in self.waiting if hoard.key in now]
        self._prepared.offer([(None, "Or one you have prepared"), *((h, h.name) for h in hoards)])
        self._prepared.value = next(iter(self.waiting), None)
        self._prepared.setVisible(bool(hoards))
        others = [(h, h.name) for h in hoards if self.waiting and h not in self.waiting]
        self._another.offer([(None, "Add another prepared hoard"), *others])
        self._another.setVisible(bool(others))
        self._show_text(self.text)
        self._curtain.draw(closed=self._hidden)

    def _reveal(self) -> None:
        self._revealed = True
        self._offer_prepared()
        self.changed.emit()

    def start_from(self, name: str, finds: Sequence[Find], people: Sequence[PersonSummary]) -> None:
        """A hoard that was booked before. What is pasted is added to it."""
        self.name.value, self._people = name, people
        self._prepared.offer([(None, "")])
        self._prepared.hide()
        self._text.setPlaceholderText("Anything that was left out")
        self._text.setFixedHeight(FIELD_HEIGHT + GAP)
        self._booked = [_FindRow(self._controller, find, people, booked=True) for find in finds]
        for line in self._booked:
            line.changed.connect(self.changed)
            self._list.addWidget(line)
        self._column.addWidget(self._text)

    def clear(self) -> None:
        self._start_with([], "")

    def _take_prepared(self) -> None:
        picked = self._prepared.value
        self._start_with([picked] if picked else [], picked.text if picked else "")

    def _take_another(self) -> None:
        if picked := self._another.value:
            self._start_with([*self.waiting, picked], f"{self._text.value}\n{picked.text}")

    def _start_with(self, waiting: list[PreparedHoard], text: str) -> None:
        self.waiting, self._revealed = waiting, False
        # Rooms of one level share its title: "Crypt, Room 2, Room 7".
        parts = dict.fromkeys(part for hoard in waiting for part in hoard.name.split(", "))
        self.name.value = ", ".join(parts)[:LONGEST_NAME]
        self._show_text(text)
        self._offer_prepared()

    def _show_text(self, text: str) -> None:
        """Even when a hoard is shown to the players, the true nature of its items is not."""
        self._put_away = text if self._controller.watched and "%%" in text else ""
        self._text.setReadOnly(bool(self._put_away))
        shown = without_secrets(text) if self._put_away else text
        if shown != self._text.value:
            self._text.setPlainText(shown)

    def _read(self) -> None:
        try:
            reading = read_hoard(self.text, self._controller.rules)
            if len(reading.finds) > MOST_FINDS:
                raise Refusal(f"A hoard can have up to {MOST_FINDS} lines.")
        except Refusal as refusal:
            self._refusal = refusal
        else:
            self._refusal = None
            self._show_rows(reading.finds)
            unread = f"Not understood, and left out: {listing(map(quoted, reading.unread))}."
            doubts = ([unread] if reading.unread else []) + reading.guesses[:MOST_GUESSES]
            self._unread.setText("\n".join(doubts))
            set_tone(self._unread, "bad" if reading.unread else "gold")
            self._unread.setVisible(bool(doubts))
        self.changed.emit()

    def _show_rows(self, finds: Sequence[Find]) -> None:
        """A line that reads as before keeps what the referee chose for it."""
        old, self._rows = self._rows, []
        for find in finds:
            line = next((line for line in old if line.as_read == find), None)
            if line:
                old.remove(line)
                self._list.removeWidget(line)
            else:
                line = _FindRow(self._controller, find, self._people)
                line.changed.connect(self.changed)
            self._rows.append(line)
            self._list.addWidget(line)
        for line in old:
            discard(line)
