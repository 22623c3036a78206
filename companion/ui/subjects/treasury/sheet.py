"""The Treasury's parts of a character's sheet."""

from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from companion.campaign import chronicle, items
from companion.campaign.chronicle import Line
from companion.campaign.items import Belonging
from companion.campaign.sheet import Sheet
from companion.rules.money import show_gp, show_xp_change
from companion.rules.words import count
from companion.ui.desk import Desk
from companion.ui.parts import SheetPart
from companion.ui.subjects.treasury.item_dialogs import add_item
from companion.ui.widgets.layout import SPRING, column, row, section
from companion.ui.widgets.text import Elided, button, explain, label, set_tone

LATELY = 5


class Gear(SheetPart):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._owner = 0
        self._list = label(wrap=True)
        add = button("Add an item", lambda: add_item(desk, self, self._owner), look="link")
        self.setLayout(column(row(label("Gear", "section"), SPRING, add), self._list, gap=0))

    def refresh(self, who: Sheet) -> None:
        self._owner = who.id
        gear = self.desk.ask(lambda books: items.owned_by(books, who.id))
        held = self.desk.ask(lambda books: items.held_by(books, who.id))
        told = [_noted(item, f"with {item.kept}" if item.holder_id else item.kept) for item in gear]
        told += [_noted(item, f"{item.owner}'s") for item in held]
        self._list.setText(", ".join(told) or "Nothing of note.")


def _noted(item: Belonging, whereabouts: str) -> str:
    charges = "" if item.charges is None else count(item.charges, "charge")
    notes = "; ".join(filter(None, (charges, whereabouts)))
    return item.label + (notes and f" ({notes})")


class Lately(SheetPart):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows = [_Row() for _ in range(LATELY)]
        self.setLayout(section("Lately", column(*self._rows)))

    def refresh(self, who: Sheet) -> None:
        lines = self.desk.ask(
            lambda books: chronicle.lines(books, chronicle.history(books, who.id, LATELY))
        )
        for one, line in zip_longest(self._rows, [line for line in lines if not line.struck]):
            one.show_line(line, who)


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._day, self._told = label("", "small", "muted"), Elided("", "small")
        self._change = label("", "small")
        self._day.setFixedWidth(72)
        self.setLayout(row(self._day, (self._told, 1), self._change))

    def show_line(self, line: Line | None, who: Sheet) -> None:
        self.setVisible(line is not None)
        if line is None:  # emptied too, since it may have held a secret
            for words in (self._day, self._told, self._change):
                explain(words, "").clear()
            return
        told = line.words.removeprefix(f"{who.name} ")
        money, xp = line.scene.money(who.id), line.scene.xp(who.id)
        self._day.setText(line.day)
        explain(self._told, line.words).setText(told[0].upper() + told[1:])
        set_tone(self._told, "secret" if line.happening.secret else "text")
        self._change.setText(
            show_xp_change(xp) if xp else show_gp(money, plus=True) if money else ""
        )
        set_tone(self._change, "good" if xp > 0 else "text")
