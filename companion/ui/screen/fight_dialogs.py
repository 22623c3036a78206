"""The steps of a fight that want a preview: morale, wounds by hand, segments and the ending."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action, Tx
from companion.campaign.screen.fight import ending, rounds, wounds
from companion.campaign.screen.fight.morale import morale_checks, roll_morale_checks
from companion.campaign.screen.fight.overview import InFight
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick, Ticks
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, form, row, scrolling
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.screen.faces import Faces
from companion.ui.screen.fight_effects import named

_ELEMENTS = ("fire", "cold", "acid", "lightning")


def morale(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that checks morale."""
    modifier = NumberField("Modifier", None, -12, 12, "+0")
    lines = {
        one.id: (Tick(one.name, one.foe), Odds(), RealDice(hint="2d6"))
        for one in controller.ask(morale_checks)
    }
    for tick, *_ in lines.values():
        tick.setMinimumWidth(120)
    rows = [row((tick, 1), (odds, 1), dice) for tick, odds, dice in lines.values()]

    def show_odds() -> None:
        for one in controller.ask(lambda reader: morale_checks(reader, modifier.meant or 0)):
            odds = lines[one.id][1]
            if one.holds is None:
                odds.hide()
            else:
                odds.show_odds(one.needs or "Holds", one.holds, one.reasons)

    def plan() -> Action[object] | None:
        typed = {key: dice.value for key, (tick, _, dice) in lines.items() if tick.value}
        extra = modifier.value or 0
        return (lambda tx: roll_morale_checks(tx, typed, extra)) if typed else None

    show_odds()
    modifier.changed.connect(show_odds)
    note = hint("A band of foes checks as one. Whoever breaks leaves the fight. A plus is braver.")
    pieces = (note, scrolling(column(*rows, SPRING)), form(modifier))
    dialog = ActionDialog(controller, parent, "Morale", "Roll", plan, *pieces)
    dialog.bar.idle = "Tick who checks." if lines else "No foe or retainer is still fighting."
    dialog.open()


def hurt_or_heal(controller: Controller, parent: QWidget, chosen: Sequence[InFight]) -> None:
    """Open the dialog that changes hit points by hand."""
    changes: list[tuple[Callable[[Tx, int, int], None], str]] = [
        (wounds.harm, "Damage"),
        (wounds.heal, "Healing"),
        *((partial(wounds.harm, element=one), f"Damage by {one}") for one in _ELEMENTS),
    ]
    change = DropDown("What happens", changes)
    points = NumberField("Hit points", None, 1)

    def plan() -> Action[object] | None:
        act, many = change.value, points.value
        return (lambda tx: [act(tx, one.id, many) for one in chosen]) if many else None

    ActionDialog(
        controller, parent, f"Hurt or heal {named(chosen)}", "Apply", plan, form(change, points)
    ).open()
    points.setFocus()


def retime(controller: Controller, parent: QWidget, who: InFight) -> None:
    """Open the dialog that rolls segments again."""
    levels = [(n, f"A spell of level {n}" if n else "Their weapon") for n in rounds.SPELL_LEVELS]
    spell, faces = DropDown("Acts with", levels), Faces("Real d10s", "such as 4 2 1")

    def plan() -> Action[object]:
        level, typed = spell.value, faces.value
        return lambda tx: rounds.retime(tx, who.id, level, typed)

    ActionDialog(
        controller, parent, f"Segments for {who.name}", "Roll", plan, form(spell, faces)
    ).open()


def end(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that ends the fight."""
    carcasses, written = Ticks[str]("Carcasses", columns=1), label(wrap=True)
    slain = controller.ask(ending.slain).items()
    carcasses.offer((band, f"Haul home the dead: {band} × {number}") for band, number in slain)

    def plan() -> Action[object]:
        bands = carcasses.value
        return lambda tx: ending.end_fight(tx, bands)

    def show_lines(outcome: Outcome[object] | None) -> None:
        lines = outcome.lines(controller.audience)[1:] if outcome else []
        written.setText(
            "\n".join(f"• {line.words}" for line in lines) or "There are no wounds to write down."
        )

    def abandon() -> None:
        if controller.attempt(ending.abandon_fight):
            dialog.accept()

    leave = row(button("Abandon it, and write nothing", abandon, look="link"), SPRING)
    listed = scrolling(column(written, carcasses, SPRING))
    listed.setMinimumHeight(200)
    dialog = ActionDialog(controller, parent, "End the fight", "Write it down", plan, listed, leave)
    dialog.bar.previewed.connect(show_lines)
    dialog.open()
