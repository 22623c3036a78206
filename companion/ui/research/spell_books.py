"""Each caster's book and grimoires, against their slots, and the spell lists."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from companion.campaign.core.reader import Place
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
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.documents import export_button
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    column,
    divider,
    panel,
    refill,
    row,
)
from companion.ui.core.widgets.text import (
    ElidedLabel,
    button,
    explain,
    hint,
    icon_button,
    label,
    more_button,
)
from companion.ui.research import crafting, new_spells, opening, pool
from companion.ui.research.spell_card import SpellCard


def _caster(who: Caster) -> Cell:
    if not who.calling:
        return Cell(who.name, "The whole list")
    return Cell(
        who.name, f"{who.calling} {who.level}" + (" · dead" if who.dead else ""), strong=True
    )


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
        margin=GAP + 2,
    )


class SpellBooks(View):
    """The Spell books page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._open: SpellBook | None = None
        self._lists: dict[int, SpellBook] = {}
        self._browsing = False
        self._casters = Grid[Caster]("Casters", [Column("", _caster)], row_height=TWO_LINES)
        self._casters.chose.connect(self._show_book)
        self._pool = label(look="strong")
        fill = icon_button(
            "Fill the pool", lambda: pool.fill_pool(controller, self, self._whose), "cash-plus"
        )
        pooled = row(label("Pool", tone="muted"), SPRING, self._pool, fill)
        self._footer = panel(column(divider(), pooled))
        people = Card("Casters", (self._casters, 1), self._footer)
        people.setFixedWidth(260)

        self._slots = row(gap=TIGHT + 2)
        self._spells = Grid[Spell](
            "Spells",
            [
                Column("Level", lambda spell: str(spell.level), 56),
                Column("Spell", lambda one: Cell(one.name, one.effect, strong=not one.hindrance)),
                Column("Today", _today, 150),
            ],
            row_height=TWO_LINES,
            empty="No spells yet. Research one, or enter those that are already owned.",
        )
        self._spells.chose.connect(self._show_spell)
        self._more, self._menu = more_button("More for this caster")
        self._menu.aboutToShow.connect(self._fill_menu)
        self._enter = button(
            "Enter spells", lambda: opening.enter_spells(controller, self, self._whose), "plus"
        )
        self._add = button("Add a spell", self._add_spell, "plus")
        export = export_button(controller, self._whole_book)
        tools = [row(self._enter, self._add, export, self._more, gap=TIGHT)]
        self._book = Card("Book", self._slots, (self._spells, 1), tools=tools)
        self._spell = SpellCard(controller)

        nobody = EmptyState(
            "book-open-variant",
            "No casters yet",
            "Each magic-user and cleric has a page here: what they own, and what they can prepare.",
            button(
                "Go to the party", lambda: controller.go(Place("party")), "account-group", "primary"
            ),
            button("Browse the spell lists", lambda: self.reveal(Place("research", "books", -1))),
        )
        self._stack = EmptyOr(self, nobody, row(people, (self._book, 1), self._spell, gap=WIDE))

    @property
    def _whose(self) -> int:
        person_id: int = self._casters.chosen_key
        return person_id

    def refresh(self) -> None:
        found = self.controller.ask(casters)
        self._lists = {book.caster.id: book for book in self.controller.ask(list_books)}
        self._casters.show_rows([*found, *(book.caster for book in self._lists.values())])
        self._stack.show_contents(bool(found) or self._browsing)
        self._show_book()

    def reveal(self, place: Place) -> None:
        """Its id is that of an owned spell, or minus a row of the spell lists."""
        if (owned_id := place.id or 0) > 0:
            self._casters.choose(
                self.controller.ask(lambda reader: spell_books.owner_of(reader, owned_id))
            )
            self._spells.choose(("owned", owned_id))
        elif owned_id:
            self._browsing = True
            self.refresh()
            spell = self.controller.rules[SPELLS][-owned_id - 1]
            lists = {book.caster.tradition: key for key, book in self._lists.items()}
            self._casters.choose(lists[spell.tradition])
            self._spells.choose((spell.name, None))

    def _show_book(self) -> None:
        if (who := self._casters.chosen) is None:
            return
        a_list = self._lists.get(who.id)
        for personal in (self._footer, self._enter, self._more):
            personal.setVisible(not a_list)
        self._add.setVisible(bool(a_list))
        self._spells.hide_column("Today", bool(a_list))
        self._pool.setText(
            show_gp(self.controller.ask(lambda reader: reader.balance(pool_of(who.id))))
        )
        book = a_list or self.controller.ask(lambda reader: spell_book(reader, who.id))
        if book != self._open:  # most actions leave it alone, and new labels are slow
            self._open = book
            self._show_slots(book)
        self._spells.show_rows(book.spells, _key)
        self._show_spell()

    def _fill_menu(self) -> None:
        choices: dict[str, Callable[[Controller, QWidget, int], None]] = {
            "Make a scroll or potion…": crafting.make_item,
            "Add a scroll…": crafting.add_scroll,
            "Enter a pool already held…": opening.enter_pool,
        }
        if self.controller.rules[COPYING]:
            choices = {"Copy a spell…": new_spells.copy_spell, **choices}
        self._menu.clear()
        for words, dialog in choices.items():
            self._menu.addAction(words, partial(dialog, self.controller, self, self._whose))

    def _add_spell(self) -> None:
        blank = ListedSpell(self._lists[self._whose].caster.tradition, 1, "")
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
        spell, book = self._spells.chosen, self._open
        self._spell.setVisible(spell is not None)
        if book:  # a blank one leaves no secret behind in the hidden card
            self._spell.show_spell(spell or Spell("", 1, ""), book)
