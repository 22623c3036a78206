"""A fight, from the first initiative to the write-back."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.screen.fight.deeds import ToRuleOn
from companion.campaign.screen.fight.foes_turn import foes_act
from companion.campaign.screen.fight.overview import Overview, overview
from companion.campaign.screen.fight.rounds import next_round
from companion.rules.combat.settings import INITIATIVE
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    panel,
    row,
    swap,
)
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import button, explain
from companion.ui.screen import fight_dialogs, mustering
from companion.ui.screen.fight_choice import ChoiceCard, MoraleCard
from companion.ui.screen.fight_order import OrderOfBattle
from companion.ui.screen.turn import TurnCard


def _latest(fight: Overview) -> list[int]:
    return [line.id for line in fight.told[:1]]


def _initiative(fight: Overview) -> str:
    if fight.beaten:
        return fight.beaten
    if not fight.round:
        return "Only those with surprise act now"
    if not fight.next_up:
        return "Everyone has acted"
    return "Party {}, foes {}".format(*fight.side_rolls) if fight.side_rolls else "By segments"


class FightPage(View):
    """The Fight page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._fight: Overview | None = None
        self._focus_was: QWidget | None = None  # before the fight stopped to ask
        add_party = partial(mustering.add_party, controller, self)
        add_foes = partial(mustering.add_foes, controller, self)
        empty = EmptyState(
            "sword-cross",
            "No fight is under way",
            "Run one here, with initiative, parries and morale. When it ends, wounds, deaths, "
            "captives and a lair's losses go into the campaign in one step.",
            button("Add the party", add_party, look="primary"),
            button("Add foes", add_foes),
        )
        self._order = OrderOfBattle()
        self._order.chose.connect(self._show_turn)
        self._ours, self._theirs = (
            RealDice("Party's d6", "party d6"),
            RealDice("Foes' d6", "foes d6"),
        )
        self._dice = panel(row(self._ours, self._theirs, gap=TIGHT))
        self._next = button("Roll initiative", self._next_round)
        tools = [
            button("Add the party", add_party),
            button("Add foes", add_foes),
            button("Check morale", partial(fight_dialogs.morale, controller, self)),
        ]
        end = button("End the fight", partial(fight_dialogs.end, controller, self))
        self._foes = button("Foes act", lambda: controller.attempt(foes_act))
        explain(self._foes, "Roll all their attacks, stopping only where someone has a choice")
        bottom = row(self._next, self._dice, self._foes, SPRING, end)
        self._card = Card("Fight", (self._order, 1), bottom, tools=tools)
        self._card.body.setSpacing(GAP // 2)
        self._card.body.setContentsMargins(WIDE, GAP, WIDE, GAP)

        self._turn, self._offer = (
            TurnCard(controller, lambda: self._order.selected),
            ChoiceCard(controller),
        )
        self._morale = MoraleCard(controller)
        told = Column[ChronicleLine]("", self._told_cell)
        self._told = Grid("Blow by blow", [told], row_height=22, choosable=False)
        self._told.setMinimumHeight(44)
        side = panel(
            column(self._offer, self._turn, self._morale, (Card("", (self._told, 1)), 1), gap=GAP)
        )
        self._stack = EmptyOr(
            self, empty, row((self._card, 3), (between(side, 360, 760), 2), gap=WIDE)
        )

    def refresh(self) -> None:
        before, fight = self._fight, self.controller.ask(overview)
        self._fight = fight
        self._stack.show_contents(fight is not None)
        self._order.show_rows(fight.order if fight else [])
        self._told.show_rows(fight.told if fight else [])
        self._show_offer(fight)
        self._morale.show_due(fight.morale_due if fight and not fight.offer else [])
        if fight:
            self._card.title.setText(f"Round {fight.round}" if fight.round else "Before initiative")
            self._card.subtitle.setText(_initiative(fight))
            self._dice.setVisible(self.controller.rules[INITIATIVE] == "sides")
            if fight.next_up and not (before and _latest(before) == _latest(fight)):
                with QSignalBlocker(self._order):
                    self._order.choose(fight.next_up.id)
        self._show_turn()

    def _show_offer(self, fight: Overview | None) -> None:
        """A question takes the focus, and gives it back once it is answered."""
        offer, was_asking = fight.offer if fight else None, not self._offer.isHidden()
        if offer and not was_asking:
            self._focus_was = self.focusWidget()
        swap(*((self._turn, self._offer) if offer else (self._offer, self._turn)))
        self._offer.show_offer(offer, fight.order if fight else [])
        if offer and not was_asking:
            self._offer.accept.setFocus()
        elif was_asking and not offer:
            (self._focus_was or self._order).setFocus()

    def _show_turn(self) -> None:
        fight = self._fight
        self._turn.show_turn(self._order.chosen, fight.order if fight else [])

    def _told_cell(self, line: ChronicleLine) -> Cell:
        """A line of the blow-by-blow. A foe's modifiers would tell players what it is."""
        if isinstance(line.event, ToRuleOn):
            return Cell(line.words, secret=True, tip=line.words)
        if self.controller.watched:
            return Cell(line.words)
        dice = ", ".join(str(roll.natural) for roll in line.context.rolls[:2])
        end = f"rolled {dice}" if 0 < len(line.context.rolls) <= 2 else ""
        return Cell(line.words, end=end, tip=line.dice)

    def _next_round(self) -> None:
        ours, theirs = self._ours, self._theirs
        if self.controller.attempt(lambda tx: next_round(tx, ours.value, theirs.value)):
            ours.value = theirs.value = None
