"""The spell lists: browsing and searching them, and adding the referee's own spells."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import cast

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.research.casters import Caster, same_name
from companion.campaign.research.spell_books import Spell, SpellBook
from companion.refusal import Refusal
from companion.rules.core.declarations import Cells
from companion.rules.core.words import tidy_name
from companion.rules.research.spells import SPELLS, ListedSpell
from companion.rules.research.steps import TRADITIONS


def list_books(reader: Reader) -> list[SpellBook]:
    """Each tradition's list, as the book of a caster who is nobody and has an id below 0."""
    books = []
    for number, tradition in enumerate(TRADITIONS, 1):
        listed = (one for one in reader.rules[SPELLS] if one.tradition == tradition)
        spells = [
            Spell(one.name, one.level, f"The {tradition}'s list", listed=one) for one in listed
        ]
        nobody = Caster(-number, f"{tradition.capitalize()} spells", False, tradition)
        books.append(SpellBook.of(nobody, spells))
    return books


def list_spell(tx: Tx, spell: ListedSpell, replacing: ListedSpell | None = None) -> None:
    """Add a spell to its tradition's list, or change one that is there."""
    spell = replace(spell, name=tidy_name(spell.name, "A spell"))
    spells, rows = tx.rules[SPELLS], list(cast(Cells, tx.rules.stored(SPELLS)))
    others = (one for one in spells if one != replacing and one.tradition == spell.tradition)
    if twin := next((one for one in others if same_name(one.name, spell.name)), None):
        raise Refusal(f"{twin.name} is already in the {spell.tradition}'s list.")
    cells = {column: " ".join(str(cell or "").split()) for column, cell in asdict(spell).items()}
    if replacing in spells:
        rows[spells.index(replacing)] = cells
    else:
        rows.append(cells)
    set_rules(tx, {SPELLS.key: rows})
    tx.say(
        f"{spell.name} is {'changed in' if replacing else 'added to'} the {spell.tradition}'s list"
    )


def first_page(reader: Reader, book: SpellBook) -> Place | None:
    """Where a book opens: at a spell of its own, or else in the list that its cleric prays from."""
    if owned_id := next((spell.owned_id for spell in book.spells if spell.owned_id), None):
        return Place("research", "books", owned_id)
    listed = next((one.listed for one in book.spells if one.listed and not one.grimoire_id), None)
    return _place(reader.rules[SPELLS].index(listed)) if listed else None


def _place(row: int) -> Place:
    """A listed spell on the Spell books page, whose ids above 0 are those of owned spells."""
    return Place("research", "books", -1 - row)


def find_listed_spells(reader: Reader) -> Iterator[Findable]:
    """The spells of the lists, for search."""
    for row, spell in enumerate(reader.rules[SPELLS]):
        kind = f"{spell.tradition.capitalize()} spell, level {spell.level}"
        detail = " · ".join(filter(None, (kind, spell.range, spell.duration, spell.effect)))
        yield Findable(spell.name, detail, _place(row), f"{spell.effect} {spell.reverse}")
