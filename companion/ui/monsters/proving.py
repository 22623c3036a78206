"""The proving ground: any monsters of the bestiary, against whoever is ticked."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.monsters.proving import usual_party
from companion.campaign.party.people import everyone
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.monsters.proving import Tactics
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.choices import Tick, Ticks
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    divider,
    form,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, explain, hint
from companion.ui.monsters.allies import Allies
from companion.ui.monsters.choices import MonsterChoice
from companion.ui.monsters.trial import Question, Trial


class ProvingGround(View):
    """The Proving ground page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._monster, self._line = MonsterChoice(controller), hint()
        self._party: Ticks[int] = Ticks("Who fights")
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
        self._monster.changed.connect(self._send)
        self._allies.changed.connect(self._send)
        self._party.changed.connect(self._send)
        for tick in (self._fresh, *self._tactics):
            tick.changed.connect(self._send)
        both = column(
            form(self._monster),
            self._line,
            section("More foes on its side", self._allies),
            divider(),
            section("The party", self._party),
            SPRING,
            gap=GAP + TIGHT,
        )
        switches = column(self._fresh, row(*self._tactics, SPRING))
        sides = Card("The two sides", (scrolling(both), 1), divider(), switches)
        self._fight = button("Run this fight", self._run, "sword-cross")
        self._card = Card(
            "Can they beat it?", (scrolling(column(self._trial)), 1), tools=[self._fight]
        )
        self.setLayout(row((between(sides, 340, 440), 1), (self._card, 2), gap=WIDE))

    def refresh(self) -> None:
        self._monster.refresh()
        self._allies.refresh()
        self._party.offer(options(self.controller.ask(everyone)), self.controller.ask(usual_party))
        self._send()

    def reveal(self, place: Place) -> None:
        if place.id:
            self._monster.value = place.id
            self._send()

    def face(self, foes: Sequence[tuple[StatBlock, int]]) -> None:
        """Set those monsters, in those numbers, against the party."""
        (block, self._trial.number), *others = foes
        self._monster.value = self._monster.admit(block)
        self._allies.take(others)
        self._send()

    def _send(self) -> None:
        block = self._monster.block
        self._card.subtitle.setText(block.name)
        self._line.setText(one_line(block, self.controller.rules, named=False))
        allies, turncoats = self._allies.monsters, self._allies.people
        self._fight.setEnabled(not turncoats)  # a person of the campaign fights only for the party
        party = [one for one in self._party.value if one not in turncoats]
        tactics = Tactics(*(tick.value for tick in self._tactics))
        self._trial.ask(Question(block, party, allies, turncoats, tactics, self._fresh.value))

    def _run(self) -> None:
        foes = [(self._monster.block, self._trial.number), *self._allies.monsters]
        self.controller.run("fight_against", self, foes, None, self._party.value)


def try_against(
    controller: Controller, parent: QWidget, foes: Sequence[tuple[StatBlock, int]]
) -> None:
    """Open the proving ground with those monsters, in those numbers."""
    controller.go(Place("monsters", "proving"))
    window = parent.window()
    for page in (window.parentWidget() or window).findChildren(ProvingGround):
        page.face(foes)
