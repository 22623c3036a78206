"""One spell of a book: what it does, its figures and where it comes from."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout

from companion.campaign.research import spell_books
from companion.campaign.research.spell_books import Spell, SpellBook
from companion.exchange.core.document import Document
from companion.exchange.research import BOUND, at_caster_level, spell_card
from companion.rules.research.spells import ListedSpell
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import for_each
from companion.ui.core.widgets.documents import export_button
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    panel,
    refill,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.text import (
    icon_button,
    label,
)
from companion.ui.core.widgets.writing.field import MarkdownField
from companion.ui.research import new_spells
from companion.ui.research.measures import measure_rows


class SpellCard(Card):
    """The chosen spell."""

    _spell: Spell
    _book: SpellBook

    def __init__(self, controller: Controller, selected: Callable[[], list[Spell]]) -> None:
        self._controller, self._selected = controller, selected
        self._facts = column(gap=WIDE)
        self._effects = MarkdownField(
            controller, "Side effects", "Quirks from its research", lines=3
        )
        self._effects.committed.connect(self._note)
        self._strike = icon_button("Remove from the book", self._strike_out, "trash-can-outline")
        self._notes = panel(section("Side effects", self._effects))
        self._mentions = Mentions(controller)
        inside = scrolling(column(self._facts, self._notes, self._mentions, SPRING, gap=WIDE))
        self._edit = icon_button("Edit the spell", self._change, "pencil-outline")
        card = export_button(controller, self._card, "Export card")
        buttons = row(card, SPRING, self._edit, self._strike)
        super().__init__("Spell", (inside, 1), buttons)

    def show_spell(self, spell: Spell, book: SpellBook) -> None:
        self._spell, self._book = spell, book
        self.title.setText(spell.name)
        self.subtitle.setText(f"level {spell.level}")
        level = book.caster.level
        facts: list[QLayout] = [column(label(spell.effect, wrap=True))] if spell.effect else []
        if measures := spell.measures(level, self._controller.rules):
            facts.append(section(at_caster_level(level), *measure_rows(measures)))
        source = " ".join([f"{spell.source}.", *([BOUND] if spell.bound else [])])
        refill(self._facts, *facts, section("Where it comes from", label(source, wrap=True)))
        self._edit.setVisible(bool(spell.listed) or not spell.design)
        self._effects.value = spell.side_effects
        self._mentions.show_name(spell.name)
        for own in (self._notes, self._strike):
            own.setVisible(spell.owned_id is not None)

    def _card(self) -> Document:
        return self._controller.ask(lambda reader: spell_card(reader, self._spell, self._book))

    def _change(self) -> None:
        spell = self._spell
        unlisted = ListedSpell(self._book.caster.tradition, spell.level, spell.name)
        new_spells.edit_spell(self._controller, self, spell.listed or unlisted)

    def _note(self) -> None:
        if owned_id := self._spell.owned_id:
            words = self._effects.value
            self._controller.attempt(lambda tx: spell_books.note_side_effects(tx, owned_id, words))

    def _strike_out(self) -> None:
        owned = [spell.owned_id for spell in self._selected() if spell.owned_id]
        self._controller.attempt(for_each(spell_books.strike_spell, owned, "spells are removed"))
