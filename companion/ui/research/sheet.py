"""A caster's spells, on the sheet."""

from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet
from companion.campaign.research.spell_books import spell_book
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.widgets.layout import SPRING, column, row
from companion.ui.core.widgets.text import button, label


class Spells(SheetPart):
    """What a sheet says of spells."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._first_owned: int | None = None
        self._list = label(wrap=True)
        link = button("Spell book", self._open, look="link")
        self.setLayout(
            column(row(label("Can prepare", "section"), SPRING, link), self._list, gap=0)
        )

    def applies(self, who: Sheet) -> bool:
        return any(standing.spell_slots for standing in who.standings)

    def refresh(self, who: Sheet) -> None:
        if not self.applies(who):
            return
        book = self.controller.ask(lambda reader: spell_book(reader, who.id))
        self._person_id = who.id
        self._first_owned = next((s.owned_id for s in book.spells if s.owned_id), None)
        by_level = (", ".join(book.preparable(n + 1)) for n in range(len(book.caster.slots)))
        self._list.setText(" · ".join(filter(None, by_level)) or "No spells yet.")

    def _open(self) -> None:
        if self._first_owned:
            self.controller.go(Place("research", "books", self._first_owned))
        else:
            self.controller.run("enter_spells", self, self._person_id)
