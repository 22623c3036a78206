"""The proving ground: any monster of the bestiary, against whoever is ticked."""

from companion.campaign.core.reader import Place
from companion.campaign.monsters.proving import usual_party
from companion.campaign.party.people import everyone
from companion.exchange.monsters.stat_lines import one_line
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.choices import Tick, Ticks
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    divider,
    form,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, hint
from companion.ui.monsters.choices import MonsterChoice
from companion.ui.monsters.trial import Trial


class ProvingGround(View):
    """The Proving ground page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._monster, self._line = MonsterChoice(controller), hint()
        self._party: Ticks[int] = Ticks("Who fights", columns=1)
        self._fresh = explain(
            Tick("Roll their hit points afresh"), "For each fight, in place of those on the sheets"
        )
        self._trial = Trial(controller, columns=3)
        self._monster.changed.connect(self._face)
        self._party.changed.connect(self._send)
        self._fresh.changed.connect(self._send)
        sides = Card(
            "The two sides",
            form(self._monster),
            self._line,
            divider(),
            (section("Who fights", (scrolling(column(self._party, SPRING)), 1)), 1),
            self._fresh,
        )
        sides.setFixedWidth(376)
        self._card = Card("Can they beat it?", (scrolling(column(self._trial)), 1))
        self.setLayout(row(sides, (self._card, 1), gap=WIDE))

    def refresh(self) -> None:
        self._monster.refresh()
        self._party.offer(options(self.controller.ask(everyone)), self.controller.ask(usual_party))
        self._send()

    def reveal(self, place: Place) -> None:
        if place.id:
            self._monster.value = place.id
            self._face()

    def _send(self) -> None:
        self._trial.send(self._party.value, fresh=self._fresh.value)
        self._face()

    def _face(self) -> None:
        block = self._monster.entry.block if self._monster.entries else None
        self._card.setVisible(block is not None)
        self._card.subtitle.setText(block.name if block else "")
        self._line.setText(
            one_line(block, self.controller.rules, named=False)
            if block
            else "No monster is revealed."
        )
        self._trial.face(block)
