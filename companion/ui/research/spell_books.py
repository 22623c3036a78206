"""The Spell books page: each caster's book, the grimoires and the spell lists."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from companion.campaign.core.reader import Place, Reader
from companion.campaign.research import spell_books
from companion.campaign.research.casters import Caster, casters
from companion.campaign.research.projects import pool_of
from companion.campaign.research.spell_books import Spell, SpellBook, spell_book
from companion.campaign.research.spell_lists import list_books
from companion.exchange.core.document import Document
from companion.exchange.research import whole_book
from companion.rules.core.money import show_gp
from companion.rules.core.words import capitalised, count
from companion.rules.research.spells import COPYING, SPELLS, ListedSpell
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.documents import export_button
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    panel,
    refill,
    row,
)
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.text import (
    ElidedLabel,
    button,
    explain,
    hint,
    label,
    more_button,
)
from companion.ui.research import crafting, new_spells, opening, pool
from companion.ui.research.grimoires import GRIMOIRES, add_grimoire
from companion.ui.research.spell_card import SpellCard


def _caster(reader: Reader, who: Caster) -> Cell:
    dead = " · dead" if who.dead else ""
    return Cell(who.name, f"{who.calling} {who.level}{dead}", strong=True)


def _lists(reader: Reader) -> list[Caster]:
    return [book.caster for book in list_books(reader)]


def _list(reader: Reader, nobody: Caster) -> Cell:
    return Cell(nobody.name, "Every spell in the game")


def _key(spell: Spell) -> tuple[str, int | None]:
    return ("owned", spell.owned_id) if spell.owned_id else (spell.name, spell.grimoire_id)


def _today(spell: Spell) -> Cell:
    words = spell.hindrance or "can prepare"
    kept_in = "Own book" if spell.owned_id else "A grimoire" if spell.grimoire_id else "The list"
    return Cell(capitalised(words), kept_in, tone="muted" if spell.hindrance else "good", tip=words)


def _slots(book: SpellBook, level: int) -> QLayout:
    ready = book.preparable(level)
    return column(
        label(f"Level {level}", "section"),
        ElidedLabel(f"{book.caster.slots[level - 1]} a day", "strong"),
        explain(
            ElidedLabel(f"from {count(len(ready), 'spell')}", "small", "muted"), "\n".join(ready)
        ),
        gap=0,
        margin=GAP,
    )


class SpellBooks(MixedList):
    """The Spell books page."""

    def __init__(self, controller: Controller) -> None:
        kinds = (
            Kind("casters", "Casters", casters, _caster, _Book),
            GRIMOIRES,
            Kind("lists", "Spell lists", _lists, _list, _Book),
        )
        add = button("Add a grimoire", lambda: add_grimoire(controller, self), "plus")
        explain(add, "A grimoire is a book with one spell, which its holder can prepare.")
        self._nobody = hint("Each magic-user and cleric who joins the party gets a book here.")
        super().__init__(controller, "Books", kinds, None, self._nobody, add, least_width=230)

    def refresh(self) -> None:
        super().refresh()
        self._nobody.setVisible(not self.holds("casters"))

    def reveal(self, place: Place) -> None:
        """A book's place has the id of an owned spell, or minus a row of the spell lists."""
        if place.page != "books":
            super().reveal(place)
        elif (number := place.id or 0) > 0:
            self.choose("casters", self.controller.ask(lambda r: spell_books.owner_of(r, number)))
            self._choose_spell(("owned", number))
        elif number:
            spell = self.controller.rules[SPELLS][-number - 1]
            lists = {one.tradition: one.id for one in self.controller.ask(_lists)}
            self.choose("lists", lists[spell.tradition])
            self._choose_spell((spell.name, None))

    def _choose_spell(self, key: tuple[str, int | None]) -> None:
        if isinstance(self.detail, _Book):
            self.detail.spells.choose(key)


class _Book(Detail[Caster]):
    """A caster's spells, or a whole spell list, beside the chosen spell."""

    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        controller = self.controller
        self._open: SpellBook | None = None
        self._whose = 0
        self._slots = row(gap=TIGHT)
        self.spells = Grid[Spell](
            "Spells",
            [
                Column("Level", lambda spell: str(spell.level), 52),
                Column("Spell", lambda one: Cell(one.name, one.effect, strong=not one.hindrance)),
                Column("Today", _today, 124),
            ],
            row_height=TWO_LINES,
            empty="No spells yet. Research one, or enter those that are already owned.",
        )
        self.spells.chose.connect(self._show_spell)
        self._more, self._menu = more_button("More for this caster")
        self._menu.aboutToShow.connect(self._fill_menu)
        self._enter = button(
            "Enter spells", lambda: opening.enter_spells(controller, self, self._whose), "plus"
        )
        explain(self._enter, "Add spells that the caster already has. It costs nothing.")
        self._add = button("Add a spell", self._add_spell, "plus")
        self._pool = button("Add gold to the pool", self._fill_pool, look="link")
        explain(self._pool, "Gold that is set aside for research. Click to add to it.")
        footer = row(self._pool, SPRING, export_button(controller, self._whole_book))
        tools = [row(self._enter, self._add, self._more, gap=TIGHT)]
        self._book = Card("Book", self._slots, (self.spells, 1), footer, tools=tools)
        self._spell = SpellCard(controller, lambda: self.spells.selected)
        self.setLayout(row((self._book, 3), (between(self._spell, 280, 520), 2), gap=WIDE))

    def show_thing(self, thing: Caster) -> None:
        self._whose, a_list = thing.id, thing.id < 0
        for personal in (self._pool, self._enter, self._more):
            personal.setVisible(not a_list)
        self._add.setVisible(a_list)
        self.spells.hide_column("Today", a_list)
        if a_list:
            book = next(one for one in self.controller.ask(list_books) if one.caster == thing)
        else:
            book = self.controller.ask(lambda reader: spell_book(reader, thing.id))
            held = self.controller.ask(lambda reader: reader.balance(pool_of(thing.id)))
            self._pool.setText(f"Research pool: {show_gp(held)}")
        if book != self._open:  # most actions leave it alone, and new labels are slow
            self._open = book
            self._show_slots(book)
        self.spells.show_rows(book.spells, _key)
        self._show_spell()

    def _fill_pool(self) -> None:
        pool.fill_pool(self.controller, self, self._whose)

    def _fill_menu(self) -> None:
        choices: dict[str, Callable[[Controller, QWidget, int], None]] = {
            "Make a scroll or potion…": crafting.make_item,
            "Add a scroll…": crafting.add_scroll,
            "Enter gold already in the pool…": opening.enter_pool,
        }
        if self.controller.rules[COPYING]:
            choices = {"Copy a spell…": new_spells.copy_spell, **choices}
        self._menu.clear()
        for words, dialog in choices.items():
            self._menu.addAction(words, partial(dialog, self.controller, self, self._whose))

    def _add_spell(self) -> None:
        assert self._open
        blank = ListedSpell(self._open.caster.tradition, 1, "")
        new_spells.edit_spell(self.controller, self, blank)

    def _whole_book(self) -> Document:
        assert self._open
        return whole_book(self._open, self.controller.rules)

    def _show_slots(self, book: SpellBook) -> None:
        who = book.caster
        self._book.title.setText(who.name)
        tiles = [(panel(_slots(book, n + 1), "well"), 1) for n in range(len(who.slots))]
        refill(self._slots, *tiles)
        if who.calling and not tiles:
            self._slots.addWidget(hint(f"{who.name} cannot prepare any spells yet."))

    def _show_spell(self) -> None:
        spell, book = self.spells.chosen, self._open
        self._spell.setVisible(spell is not None)
        if book:  # a blank one leaves no secret behind in the hidden card
            self._spell.show_spell(spell or Spell("", 1, ""), book)
