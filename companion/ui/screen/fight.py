"""A fight, from the first initiative to the write-back."""

from functools import partial

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.screen.fight.overview import InFight, Overview, overview
from companion.campaign.screen.fight.rounds import next_round
from companion.rules.combat.settings import INITIATIVE
from companion.rules.core.words import listing
from companion.store.screen.fight import CombatantFate
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.grid import Column, Grid
from companion.ui.core.widgets.layout import SPRING, Card, EmptyOr, EmptyState, column, panel, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import button, label
from companion.ui.screen import fight_dialogs, mustering
from companion.ui.screen.turn import ChoiceCard, TurnCard

_ROW = 44


def _name_cell(one: InFight) -> Cell:
    kit, out = one.kit, one.fate is not CombatantFate.FIGHTING
    held = ([str(kit.arm)] if kit.arm.weapon.key else []) + (["shield"] if kit.shield else [])
    note = " · ".join([one.fate if out else ", ".join(held), *one.remarks]).strip(" ·")
    tone: Tone = "muted" if out else "accent" if one.foe else "text"
    return Cell(one.name, note, tone, strong=not out, struck=one.fate is CombatantFate.DEAD)


def _turn_cell(one: InFight) -> Cell:
    if one.turn is None:
        idle = "next round" if one.segments == [] else "done"
        return Cell(idle if one.fate is CombatantFate.FIGHTING else "", tone="muted")
    if one.segments is None:
        return Cell("ready", tone="good")
    left = [str(segment) for segment in one.segments if segment >= one.turn]
    return Cell(", ".join(left), tone="good", tip=f"Acts on segment {listing(left)}")


def _health_cell(one: InFight) -> Cell:
    if one.hit_points is None:
        return Cell("")
    left, most = one.hit_points
    tip = f"{one.name} has {left} of {most} hit points"
    return Cell(str(left), end=f"of {most}", bar=left / max(most, 1), secret=one.foe, tip=tip)


def _class_cell(one: InFight) -> Cell:
    known = "" if one.armour_class is None else str(one.armour_class)
    return Cell(known, tone="secret" if one.foe else "text")


def _initiative(fight: Overview) -> str:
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
        columns = [
            Column[InFight]("Who", _name_cell),
            Column[InFight]("Side", lambda one: "Foe" if one.foe else "Party", 64),
            Column[InFight]("Acts", _turn_cell, 96),
            Column[InFight]("Hit points", _health_cell, 130),
            Column[InFight]("AC", _class_cell, 48, right=True),
        ]
        self._order = Grid("Order of battle", columns, row_height=_ROW)
        self._order.chose.connect(self._show_turn)
        self._ours, self._theirs = RealDice("Party's d6", "party"), RealDice("Foes' d6", "foes")
        self._dice = panel(row(label("Real d6", tone="muted"), self._ours, self._theirs))
        self._next = button("Roll initiative", self._next_round, "dice-multiple")
        tools = [
            button("Add the party", add_party),
            button("Add foes", add_foes),
            button("Morale", partial(fight_dialogs.morale, controller, self), "flag-outline"),
        ]
        end = button("End the fight", partial(fight_dialogs.end, controller, self))
        bottom = row(self._next, self._dice, SPRING, end)
        self._card = Card("Fight", (self._order, 1), bottom, tools=tools)

        self._turn, self._offer = TurnCard(controller), ChoiceCard(controller)
        told = Column[ChronicleLine]("", self._told_cell)
        self._told = Grid("Blow by blow", [told], row_height=28, choosable=False)
        side = panel(
            column(self._offer, self._turn, (Card("Blow by blow", (self._told, 1)), 1), gap=WIDE)
        )
        side.setFixedWidth(500)
        self._stack = EmptyOr(self, empty, row((self._card, 1), side, gap=WIDE))

    def refresh(self) -> None:
        before, fight = self._fight, self.controller.ask(overview)
        self._fight = fight
        self._stack.show_contents(fight is not None)
        self._order.show_rows(fight.order if fight else [])
        self._told.show_rows(fight.told if fight else [])
        offer = fight.offer if fight else None
        (self._turn if offer else self._offer).hide()  # first, or the window grows to hold both
        (self._offer if offer else self._turn).show()
        self._offer.show_offer(offer)
        if fight:
            self._card.title.setText(f"Round {fight.round}" if fight.round else "Before initiative")
            self._card.subtitle.setText(_initiative(fight))
            self._dice.setVisible(self.controller.rules[INITIATIVE] == "sides")
            if fight.next_up and not (before and before.told[0].id == fight.told[0].id):
                self._order.choose(fight.next_up.id)
        self._show_turn()

    def _show_turn(self) -> None:
        fight = self._fight
        self._turn.show_turn(self._order.chosen, fight.order if fight else [])

    def _told_cell(self, line: ChronicleLine) -> Cell:
        """A line of the blow-by-blow. A foe's modifiers would tell players what it is."""
        if self.controller.watched:
            return Cell(line.words)
        dice = ", ".join(str(roll.natural) for roll in line.context.rolls[:2])
        end = f"rolled {dice}" if 0 < len(line.context.rolls) <= 2 else ""
        return Cell(line.words, end=end, tip=line.dice)

    def _next_round(self) -> None:
        ours, theirs = self._ours, self._theirs
        if self.controller.attempt(lambda tx: next_round(tx, ours.value, theirs.value)):
            ours.value = theirs.value = None
