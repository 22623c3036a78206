"""A caster's part of the sheet: the spells prepared today, and what is being made."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet
from companion.campaign.research import crafting, preparing
from companion.campaign.research.crafting import WorkInHand
from companion.campaign.research.preparing import Slot
from companion.campaign.research.spell_books import SpellBook, spell_book
from companion.campaign.research.spell_lists import first_page
from companion.exchange.research import in_a_line
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.layout import SPRING, column, refill, row
from companion.ui.core.widgets.text import (
    ElidedLabel,
    button,
    explain,
    icon_button,
    label,
)

_ACROSS = 2


class _SlotField(QWidget):
    """One slot: its level, its spell, and a box that crosses it off."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._at = (0, 0, 0)  # whose, its level and its number
        self._level = label(look="small", tone="muted")
        self._spell, self._cast = DropDown[str](""), Tick("")
        self._spell.changed.connect(self._prepare)
        self._cast.changed.connect(self._cross_off)
        self.setLayout(row(self._level, (self._spell, 1), self._cast, gap=TIGHT))

    def show_slot(self, slot: Slot, book: SpellBook) -> None:
        self._at = (book.caster.id, slot.level, slot.number)
        name = f"slot {slot.number} of level {slot.level}"
        self._level.setText(str(slot.level))
        self._spell.setAccessibleName(f"Spell in {name}")
        choice = dict.fromkeys(["", *book.preparable(slot.level), slot.spell])
        empty = "–" if len(choice) > 1 else "None known"
        self._spell.offer((spell, spell or empty) for spell in choice)
        self._spell.value = slot.spell
        spell = book.ready(slot.spell)
        explain(self._spell, in_a_line(spell, book, self._controller.rules) if spell else "")
        self._cast.setAccessibleName(f"Cast from {name}")
        explain(self._cast, "Cast: it comes back at sunrise" if slot.cast else "Tick it when cast")
        self._cast.setEnabled(bool(slot.spell))
        self._cast.value = slot.cast

    def _prepare(self) -> None:
        at, spell = self._at, self._spell.value
        self._controller.attempt(
            lambda tx: preparing.prepare(tx, *at, spell) if spell else preparing.empty_slot(tx, *at)
        )

    def _cross_off(self) -> None:
        action = preparing.cast_spell if self._cast.value else preparing.regain_spell
        self._controller.attempt(lambda tx: action(tx, *self._at))


class Spells(SheetPart):
    """What a sheet says of spells."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._page: Place | None = None
        self._fields: list[_SlotField] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(TIGHT)
        for number in range(_ACROSS):
            self._grid.setColumnStretch(number, 1)
        self._making: list[WorkInHand] = []
        self._work = column(gap=0)
        self._link = button("Spell book", self._open, look="link")
        top = row(
            label("Prepared", "section"),
            label("tick when cast", "small", "muted"),
            SPRING,
            self._link,
        )
        self.setLayout(column(top, self._grid, self._work, gap=TIGHT))

    def applies(self, who: Sheet) -> bool:
        return any(standing.spell_slots for standing in who.standings)

    def refresh(self, who: Sheet) -> None:
        if not self.applies(who):
            return
        book, slots, making = self.controller.ask(
            lambda reader: (
                spell_book(reader, who.id),
                preparing.slots(reader, who.id),
                crafting.work_in_hand(reader, who.id),
            )
        )
        self._person_id = who.id
        self._page = self.controller.ask(lambda reader: first_page(reader, book))
        self._link.setText("Spell book" if self._page else "Enter spells…")
        self._link.setAccessibleName(self._link.text())
        while len(self._fields) < len(slots):
            field = _SlotField(self.controller)
            self._grid.addWidget(field, *divmod(len(self._fields), _ACROSS))
            self._fields.append(field)
        for number, field in enumerate(self._fields):
            field.setVisible(number < len(slots))
        for field, slot in zip(self._fields, slots, strict=False):
            field.show_slot(slot, book)
        if making != self._making:
            self._making = making
            self._show_work()

    def _show_work(self) -> None:
        lines = (
            row(
                (ElidedLabel(f"Making {work.name}"), 1),
                label(work.progress, tone="muted"),
                icon_button(f"Give up {work.name}", partial(self._give_up, work.id), "close"),
            )
            for work in self._making
        )
        refill(self._work, *lines)

    def _give_up(self, crafting_id: int) -> None:
        self.controller.attempt(lambda tx: crafting.abandon_crafting(tx, crafting_id))

    def _open(self) -> None:
        if self._page:
            self.controller.go(self._page)
        else:
            self.controller.run("enter_spells", self, self._person_id)
