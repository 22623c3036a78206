"""Each caster's book and grimoires, against their slots."""

from PySide6.QtWidgets import QLayout

from companion.campaign.core.reader import Place
from companion.campaign.research import spell_books
from companion.campaign.research.casters import Caster, casters
from companion.campaign.research.projects import pool_of
from companion.campaign.research.spell_books import Spell, SpellBook, spell_book
from companion.exchange.core.document import Document
from companion.exchange.research import BOUND, spell_card
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.research.design import reach
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.documents import export_button
from companion.ui.core.widgets.fields import NotesField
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
    scrolling,
    section,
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
from companion.ui.research import opening, pool
from companion.ui.research.measures import measure_rows


def _caster(who: Caster) -> Cell:
    return Cell(
        who.name, f"{who.calling} {who.level}" + (" · dead" if who.dead else ""), strong=True
    )


def _key(spell: Spell) -> tuple[str, int | None]:
    return ("owned", spell.owned_id) if spell.owned_id else (spell.name, spell.grimoire_id)


def _kept_in(spell: Spell) -> Cell:
    other = "A grimoire" if spell.grimoire_id else "The list"
    return Cell("Own book" if spell.owned_id else other, tone="muted")


def _today(spell: Spell) -> Cell:
    words = spell.hindrance or "can prepare"
    return Cell(
        words[0].upper() + words[1:], tone="muted" if spell.hindrance else "good", tip=words
    )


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
        self._casters = Grid[Caster]("Casters", [Column("", _caster)], row_height=TWO_LINES)
        self._casters.chose.connect(self._show_book)
        self._pool = label(look="strong")
        fill = icon_button(
            "Fill the pool", lambda: pool.fill_pool(controller, self, self._whose), "cash-plus"
        )
        footer = row(label("Pool", tone="muted"), SPRING, self._pool, fill)
        people = Card("Casters", (self._casters, 1), divider(), footer)
        people.setFixedWidth(260)

        self._slots = row(gap=TIGHT + 2)
        self._spells = Grid[Spell](
            "Spells",
            [
                Column("Level", lambda spell: str(spell.level), 56),
                Column("Spell", lambda spell: Cell(spell.name, strong=not spell.hindrance)),
                Column("In", _kept_in, 100),
                Column("Today", _today, 190),
            ],
            empty="No spells yet. Research one, or enter those that are already owned.",
        )
        self._spells.chose.connect(self._show_spell)
        more, menu = more_button("More for this caster")
        menu.addAction(
            "Enter a pool already held…", lambda: opening.enter_pool(controller, self, self._whose)
        )
        enter = button(
            "Enter spells", lambda: opening.enter_spells(controller, self, self._whose), "plus"
        )
        self._book = Card("Book", self._slots, (self._spells, 1), tools=[enter, more])
        self._spell = _SpellCard(controller)

        nobody = EmptyState(
            "book-open-variant",
            "No casters yet",
            "Each magic-user and cleric has a page here: what they own, and what they can prepare.",
            button(
                "Go to the party", lambda: controller.go(Place("party")), "account-group", "primary"
            ),
        )
        self._stack = EmptyOr(self, nobody, row(people, (self._book, 1), self._spell, gap=WIDE))

    @property
    def _whose(self) -> int:
        person_id: int = self._casters.chosen_key
        return person_id

    def refresh(self) -> None:
        found = self.controller.ask(casters)
        self._casters.show_rows(found)
        self._stack.show_contents(bool(found))
        self._show_book()

    def reveal(self, place: Place) -> None:
        """Its id is that of an owned spell."""
        if owned_id := place.id:
            self._casters.choose(
                self.controller.ask(lambda reader: spell_books.owner_of(reader, owned_id))
            )
            self._spells.choose(("owned", owned_id))

    def _show_book(self) -> None:
        if (who := self._casters.chosen) is None:
            return
        self._pool.setText(
            show_gp(self.controller.ask(lambda reader: reader.balance(pool_of(who.id))))
        )
        book = self.controller.ask(lambda reader: spell_book(reader, who.id))
        if book != self._open:  # most actions leave it alone, and new labels are slow
            self._open = book
            self._show_slots(book)
        self._spells.show_rows(book.spells, _key)
        self._show_spell()

    def _show_slots(self, book: SpellBook) -> None:
        who = book.caster
        self._book.title.setText(who.name)
        tiles = [(panel(_slots(book, n + 1), "well"), 1) for n in range(len(who.slots))]
        refill(self._slots, *tiles)
        if not tiles:
            self._slots.addWidget(hint(f"{who.name} cannot prepare any spells yet."))

    def _show_spell(self) -> None:
        spell, book = self._spells.chosen, self._open
        self._spell.setVisible(spell is not None)
        if spell and book:
            self._spell.show_spell(spell, book)


class _SpellCard(Card):
    """The chosen spell."""

    _spell: Spell
    _book: SpellBook

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._facts = column(gap=WIDE)
        self._effects = NotesField("Side effects", "What its aids left in it", lines=3)
        self._effects.committed.connect(self._note)
        self._strike = icon_button("Strike it from the book", self._strike_out, "trash-can-outline")
        self._notes = panel(section("Side effects", self._effects))
        inside = scrolling(column(self._facts, self._notes, SPRING, gap=WIDE))
        buttons = row(export_button(controller, self._card, "Spell card"), SPRING, self._strike)
        super().__init__("Spell", (inside, 1), buttons)
        self.setFixedWidth(340)

    def show_spell(self, spell: Spell, book: SpellBook) -> None:
        self._spell, self._book = spell, book
        self.title.setText(spell.name)
        self.subtitle.setText(f"level {spell.level}")
        facts: list[QLayout] = []
        if design := spell.design:
            level = max(1, book.caster.level)
            facts += [column(label(design.description, wrap=True))] if design.description else []
            measures = measure_rows(reach(design, level, self._controller.rules))
            facts.append(section(f"At caster level {level}", *measures))
        source = f"{spell.source}. {BOUND * spell.bound}".strip()
        refill(self._facts, *facts, section("Where it comes from", label(source, wrap=True)))
        self._effects.value = spell.side_effects
        for own in (self._notes, self._strike):
            own.setVisible(spell.owned_id is not None)

    def _card(self) -> Document:
        return spell_card(self._spell, self._book, self._controller.rules)

    def _note(self) -> None:
        if owned_id := self._spell.owned_id:
            words = self._effects.value
            self._controller.attempt(lambda tx: spell_books.note_side_effects(tx, owned_id, words))

    def _strike_out(self) -> None:
        if owned_id := self._spell.owned_id:
            self._controller.attempt(lambda tx: spell_books.strike_spell(tx, owned_id))
