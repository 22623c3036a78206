"""A character's retainers, on their sheet."""

from PySide6.QtWidgets import QLayout

from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet
from companion.campaign.retainers.employment import places
from companion.campaign.retainers.prompts import RETAINER, TAB
from companion.campaign.retainers.roster import Retainer, retainers_of
from companion.rules.core.money import show_gp
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.layout import SPRING, column, refill, row
from companion.ui.core.widgets.marks import SecretPill
from companion.ui.core.widgets.text import ElidedLabel, button, label


class Staff(SheetPart):
    """What a sheet says of retainers."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shown: list[Retainer] = []
        self._title, self._lines = label(look="section"), column(gap=TIGHT + 2)
        link = button("See them", self._go, look="link")
        self.setLayout(column(row(self._title, SPRING, link), self._lines, gap=TIGHT))

    def applies(self, who: Sheet) -> bool:
        return bool(self.controller.ask(lambda reader: places(reader, who.id)).taken)

    def refresh(self, who: Sheet) -> None:
        room, retainers = self.controller.ask(
            lambda b: (places(b, who.id), retainers_of(b, who.id))
        )
        self._title.setText(f"RETAINERS · {room.taken} OF {room.most}")
        if retainers != self._shown:
            self._shown = retainers
            refill(self._lines, *map(_line, retainers))

    def _go(self) -> None:
        self.controller.go(Place(TAB, RETAINER, self._shown[0].id))


def _line(one: Retainer) -> QLayout:
    pay = label(one.terms.pay, "small", "muted")
    if one.arrears:
        pay = label(f"owed {show_gp(one.arrears)}", "small", "bad")
    line = row((ElidedLabel(one.label), 1), pay, gap=GAP + TIGHT)
    if one.secrets:
        pill = SecretPill(str(one.secrets.morale), one.secrets.morale.score)
        pill.setMinimumWidth(124)
        line.addWidget(pill)
    return line
