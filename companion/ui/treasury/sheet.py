"""What a sheet says of a death, debts and the latest events."""

from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet
from companion.campaign.treasury import debts, graves
from companion.rules.core.money import show_gp, show_xp_change
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.widgets.layout import SPRING, column, row, section
from companion.ui.core.widgets.text import ElidedLabel, button, explain, label, set_tone
from companion.ui.treasury.deaths import raise_dead

MOST_DEBTS_SHOWN = 3


class DeathPart(SheetPart):
    """How someone died, and their estate."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._id = 0
        self._words = label(wrap=True)
        estate = button(
            "Inheritance",
            lambda: controller.go(Place("treasury", "estates", self._id)),
            look="link",
        )
        raising = button(
            "Raise from the dead", lambda: raise_dead(controller, self, self._id), look="link"
        )
        top = row(label("Dead", "section"), SPRING, estate, raising)
        self.setLayout(column(top, self._words, gap=0))

    def applies(self, who: Sheet) -> bool:
        return who.status is Status.DEAD

    def refresh(self, who: Sheet) -> None:
        self._id = who.id
        if self.applies(who):
            grave = self.controller.ask(lambda reader: graves.grave(reader, who.id))
            self._words.setText(f"{grave.epitaph}. {grave.state}.")


class DebtsPart(SheetPart):
    """What someone owes and is owed."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._first: int | None = None
        self._words = label(wrap=True)
        go = button(
            "Repay", lambda: controller.go(Place("treasury", "debts", self._first)), look="link"
        )
        self.setLayout(column(row(label("Debts", "section"), SPRING, go), self._words, gap=0))

    def applies(self, who: Sheet) -> bool:
        return self.controller.ask(lambda reader: bool(debts.open_debts(reader, who.id)))

    def refresh(self, who: Sheet) -> None:
        owings = self.controller.ask(lambda reader: debts.debt_views(reader, who.id))
        self._first = owings[0].id if owings else None
        told = [f"{owing.words}." for owing in owings[:MOST_DEBTS_SHOWN]]
        more = len(owings) - len(told)
        self._words.setText(" ".join(told + ([f"And {more} more."] if more else [])))


LATELY = 5


class Lately(SheetPart):
    """Someone's latest events."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._rows = [_EventLine() for _ in range(LATELY)]
        self.setLayout(section("Lately", column(*self._rows)))

    def refresh(self, who: Sheet) -> None:
        lines = self.controller.ask(
            lambda reader: chronicle.lines(reader, chronicle.lately(reader, who.id, LATELY))
        )
        for one, line in zip_longest(self._rows, lines):
            one.show_line(line, who)


class _EventLine(QWidget):
    """One of the latest events."""

    def __init__(self) -> None:
        super().__init__()
        self._day, self._told = label("", "small", "muted"), ElidedLabel("", "small")
        self._change = label("", "small")
        self._day.setFixedWidth(72)
        self.setLayout(row(self._day, (self._told, 1), self._change))

    def show_line(self, line: ChronicleLine | None, who: Sheet) -> None:
        self.setVisible(line is not None)
        if line is None:  # emptied too, since it may have held a secret
            for words in (self._day, self._told, self._change):
                explain(words, "").clear()
            return
        told = line.words.removeprefix(f"{who.name} ")
        money, xp = line.context.money(who.id), line.context.xp(who.id)
        self._day.setText(line.day)
        explain(self._told, line.words).setText(told[0].upper() + told[1:])
        set_tone(self._told, "secret" if line.event.secret else "text")
        self._change.setText(
            show_xp_change(xp) if xp else show_gp(money, plus=True) if money else ""
        )
        set_tone(self._change, "good" if xp > 0 else "text")
