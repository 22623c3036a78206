"""Describe a beast on the left; its stat block and the party's chances follow on the right."""

from dataclasses import replace
from random import Random

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Tx
from companion.campaign.monsters import bestiary
from companion.campaign.monsters.proving import usual_party
from companion.refusal import Refusal
from companion.rules.monsters.beasts import BeastDesign, build, random_design
from companion.rules.monsters.standard import trait_effects
from companion.ui.combat import compose_effects
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    row,
    scrolling,
)
from companion.ui.core.widgets.text import button, hint, icon_button, set_tone
from companion.ui.monsters.description import Description
from companion.ui.monsters.stat_card import StatCard
from companion.ui.monsters.trial import Question, Trial


class Builder(View):
    """The Builder page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._design, self._rng = BeastDesign(), Random()
        self._description, self._card, self._trial = Description(), StatCard(), Trial(controller)
        self._description.changed.connect(self._describe)
        self._words = hint()
        self._keep = button("Save to the bestiary", self._save, look="primary")
        tools = [
            button("Surprise me", self._surprise),
            icon_button("Start afresh", lambda: self._take_up(BeastDesign()), "close"),
        ]
        beast = Card("The beast", (scrolling(column(self._description)), 1), tools=tools)
        self._compose = button(
            "Edit what its traits do in a fight", self._compose_effects, look="link"
        )
        card = scrolling(column(self._card))
        block = Card("", (card, 1), row(self._compose, SPRING), row((self._words, 1), self._keep))
        trial = Card("Can they beat it?", (scrolling(column(self._trial)), 1))
        words = "The builder comes back when the players look away."
        self._stack = EmptyOr(
            self,
            EmptyState("eye-off-outline", "Behind the screen", words),
            row((between(beast, 320, 440), 1), (block, 1), (trial, 1), gap=WIDE),
        )

    def refresh(self) -> None:
        watched = self.controller.watched
        self._stack.show_contents(not watched)
        self._description.offer(self.controller.rules)
        self._description.value = BeastDesign() if watched else self._design
        self._show_beast()

    def reveal(self, place: Place) -> None:
        if place.id and (
            design := self.controller.ask(lambda b: bestiary.entry(b, place.id or 0)).design
        ):
            self._take_up(BeastDesign.from_json(design))

    def _surprise(self) -> None:
        self._take_up(random_design(self._rng, self.controller.rules))

    def _take_up(self, design: BeastDesign) -> None:
        self._design = design
        self.refresh()

    def _describe(self) -> None:
        self._design = self._description.value
        self._show_beast()

    def _show_beast(self) -> None:
        beast, words, wrong = None, "", False
        try:
            if not self.controller.watched:
                beast = build(self._description.value, self.controller.rules)
                name = beast.block.name
                known = self.controller.ask(lambda reader: bestiary.own_monster(reader, name))
                words = "Replaces the one of that name." if known else ""
        except Refusal as refusal:
            words, wrong = str(refusal), True
        self._words.setText(words)
        set_tone(self._words, "bad" if wrong else "muted")
        self._keep.setEnabled(beast is not None)
        self._compose.setEnabled(bool(beast and beast.combat_traits))
        self._card.show_block(beast.block if beast else None, self.controller.rules, beast)
        party = self.controller.ask(usual_party)
        self._trial.ask(Question(beast.block, party) if beast else None)

    def _compose_effects(self) -> None:
        rules = self.controller.rules
        block = build(self._description.value, rules).block
        effects = {t.name: trait_effects(t, block, rules) for t in block.traits if t.combat}
        compose_effects(self.controller, self, effects, block.name)

    def _save(self) -> None:
        design = self._description.value
        block = build(design, self.controller.rules).block

        def save(tx: Tx) -> None:
            known = bestiary.own_monster(tx, block.name)
            if known:
                with_notes = replace(block, notes=known.block.notes)
                bestiary.update_monster(tx, known.id, with_notes, design.to_json())
            else:
                bestiary.add_monster(tx, block, design=design.to_json())

        self.controller.attempt(save)
