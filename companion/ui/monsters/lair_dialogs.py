"""Making a lair, sending some of it out, and counting its losses."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.monsters import lairs, settling, sorties
from companion.campaign.monsters.lairs import LairSecrets
from companion.refusal import Refusal
from companion.rules.core.dice import mean
from companion.rules.core.dice_notation import read_dice
from companion.rules.monsters.lairs import Errand, most_sent, settings, sizing
from companion.rules.monsters.stat_block import MOST_APPEARING, StatBlock
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import column, form, refill
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import hint
from companion.ui.monsters.choices import MonsterChoice

_MOST_ODDS = 10
_ON_PATROL = 40  # of the force, for each d6 offered


def new_lair(
    controller: Controller, parent: QWidget, block: StatBlock | None = None, number: int = 0
) -> None:
    """Open the dialog that makes a lair. Given a `number`, it starts with that many."""
    monster, name = MonsterChoice(controller, block), TextField("Name")
    appearing = TextField("How many", hint="30-300, dice, or just a number")
    setting: DropDown[str] = DropDown("Kind of lair")
    digits, typed = Tick("Roll an exact number, not a round one"), RealDice()
    method, odds = hint(), column(gap=0)
    fields = form(monster, name, appearing, setting, typed, digits)

    def choose_monster() -> None:
        block = monster.block
        name.setPlaceholderText(f"{block.name} lair")
        appearing.value = block.appearing or "1"
        kinds = settings(block.name, controller.rules)
        setting.offer([(kind, kind.replace("_", " ").capitalize()) for kind in kinds or [""]])
        fields.setRowVisible(setting, len(kinds) > 1)
        show_odds()

    def show_odds() -> None:
        method.clear()
        refill(odds)
        with suppress(Refusal):  # the preview says what is wrong
            how = sizing(appearing.value, controller.rules)
            method.setText(f"Their number is {how}. Leaders and hoard are rolled with it.")
            digits.setEnabled(bool(how.unit))
            if how.unit or 0 < how.most - how.least < _MOST_ODDS:
                refill(odds, *(Odds(f"{n:,}", chance) for n, chance in how.odds().items()))

    def plan() -> Action[int]:
        block, dice = monster.block, typed.value
        return lambda tx: settling.settle_lair(
            tx,
            block,
            name.value,
            appearing.value,
            setting.value,
            last_digits=digits.value,
            typed=dice,
        )

    monster.changed.connect(choose_monster)
    appearing.changed.connect(show_odds)
    pieces = fields, column(method, odds, gap=TIGHT)
    dialog = ActionDialog(controller, parent, "New lair", "Roll it up", plan, *pieces)
    dialog.bar.done.connect(
        lambda outcome: controller.go(Place("monsters", "lairs", outcome.value))
    )
    choose_monster()
    if number:
        appearing.setText(str(number))
    dialog.open()


def _days_out() -> NumberField:
    return NumberField("Days out", most=3_660, hint="any")


def patrol(controller: Controller, parent: QWidget, lair_id: int, inside: LairSecrets) -> None:
    """Open the dialog that sends a patrol."""
    dice = NumberField("Number of d6", min(max(inside.strength // _ON_PATROL, 1), 10), 1, 20)
    days, typed, odds = _days_out(), RealDice(), hint()

    def plan() -> Action[int]:
        many, out, shown = dice.value or 1, days.value or 0, typed.value
        usual = float(mean(read_dice(f"{many}d6")))
        odds.setText(
            f"{many} to {many * 6}, and {usual:g} on average, of {inside.at_home:,} at home."
        )
        return lambda tx: sorties.send_patrol(tx, lair_id, many, out, shown)

    ActionDialog(
        controller, parent, "Send a patrol", "Roll", plan, form(dice, days, typed), odds
    ).open()


def send(
    controller: Controller, parent: QWidget, lair_id: int, inside: LairSecrets, errand: Errand
) -> None:
    """Open the dialog that sends a response or an expedition."""
    most = most_sent(errand, inside.strength, inside.at_home)
    number, days = NumberField("How many", most or None, 1, MOST_APPEARING), _days_out()

    def plan() -> Action[int] | None:
        many, out = number.value, days.value or 0
        return (lambda tx: sorties.send_out(tx, lair_id, errand, many, out)) if many else None

    title = "Respond to a threat" if errand is Errand.RESPONSE else "Send an expedition"
    words = hint(f"Up to {most:,} may go, of {inside.at_home:,} at home.")
    ActionDialog(controller, parent, title, "Send", plan, form(number, days), words).open()


def losses(controller: Controller, parent: QWidget, lair_id: int, inside: LairSecrets) -> None:
    """Open the dialog that counts losses."""
    number = NumberField("Killed or taken", None, 1, MOST_APPEARING)
    among: DropDown[int | None] = DropDown("Among")
    among.offer(
        [(None, "Those at home"), *((b.id, f"The {b.errand} of {b.number:,}") for b in inside.out)]
    )

    def plan() -> Action[None] | None:
        lost = number.value
        return (lambda tx: lairs.take_losses(tx, lair_id, lost, among.value)) if lost else None

    ActionDialog(
        controller, parent, "Record losses", "Take them off", plan, form(number, among)
    ).open()


def reinforce(controller: Controller, parent: QWidget, lair_id: int) -> None:
    """Open the dialog that adds to a lair."""
    number = NumberField("Newcomers", None, 1, MOST_APPEARING)

    def plan() -> Action[None] | None:
        more = number.value
        return (lambda tx: settling.reinforce(tx, lair_id, more)) if more else None

    ActionDialog(controller, parent, "Reinforce the lair", "Add", plan, form(number)).open()
