"""The proving ground: any monsters of the bestiary, against whoever is ticked."""

from companion.campaign.core.reader import Place
from companion.campaign.monsters.proving import usual_party
from companion.campaign.party.people import everyone
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.monsters.proving import Tactics, monsters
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
from companion.ui.monsters.allies import Allies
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
        self._allies = Allies(controller)
        self._tactics = [
            explain(Tick("Spells", True), "Casters use what is prepared, the strongest first"),
            explain(Tick("Turning", True), "Each cleric tries once"),
            explain(
                Tick("Morale", True), "Monsters and retainers check at the first loss and at half"
            ),
        ]
        self._trial = Trial(controller, columns=3)
        self._monster.changed.connect(self._face)
        self._allies.changed.connect(self._send)
        self._party.changed.connect(self._send)
        for tick in (self._fresh, *self._tactics):
            tick.changed.connect(self._send)
        sides = Card(
            "The two sides",
            form(self._monster),
            self._line,
            section("Beside it", self._allies),
            divider(),
            (section("Who fights", (scrolling(column(self._party, SPRING)), 1)), 1),
            self._fresh,
            row(*self._tactics, SPRING),
        )
        sides.setFixedWidth(376)
        self._card = Card("Can they beat it?", (scrolling(column(self._trial)), 1))
        self.setLayout(row(sides, (self._card, 1), gap=WIDE))

    def refresh(self) -> None:
        self._monster.refresh()
        self._allies.refresh()
        self._party.offer(options(self.controller.ask(everyone)), self.controller.ask(usual_party))
        self._send()

    def reveal(self, place: Place) -> None:
        if place.id:
            self._monster.value = place.id
            self._face()

    def _send(self) -> None:
        party = [one for one in self._party.value if one not in self._allies.people]
        tactics = Tactics(*(tick.value for tick in self._tactics))
        self._trial.send(party, tactics, fresh=self._fresh.value)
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
        rules = self.controller.rules
        allies = [monsters(one, number, rules) for one, number in self._allies.monsters]
        people = self._trial.ready(self._allies.people, fresh=self._fresh.value)
        self._trial.face(block, [*allies, *people])
