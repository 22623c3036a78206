"""The dialogs that use a power, give a condition and roll saves."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.screen.fight import rulings, using
from companion.campaign.screen.fight.overview import InFight
from companion.campaign.screen.fight.powers import Power, PowerKind
from companion.rules.combat.effects import CONDITIONS, Does, Whom
from companion.rules.core.words import listing
from companion.rules.party.prowess import SAVE_NAMES
from companion.store.screen.fight import CombatantFate
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, scrolling
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import hint, label
from companion.ui.screen.faces import Faces

_TURNINGS = (PowerKind.TURNING, PowerKind.VIAL_HELD)


def named(chosen: Sequence[InFight]) -> str:
    """Those selected, for a title."""
    return listing(one.name for one in chosen) if len(chosen) < 3 else f"these {len(chosen)}"


def use_power(
    controller: Controller, parent: QWidget, who: InFight, power: Power, order: Sequence[InFight]
) -> None:
    """Open the dialog that aims a spell, a turning, an item or a monster's power."""
    effect = power.effects[0]
    likely = controller.ask(lambda reader: using.likely_targets(reader, who.id, power.key))
    needs = controller.ask(lambda reader: using.prospects(reader, who.id, power.key))
    able = [one for one in order if one.fate in (CombatantFate.FIGHTING, CombatantFate.INJURED)]
    able.sort(key=lambda one: (one.foe != who.foe) != power.whom.hostile)
    options = [(one.id, ": ".join(filter(None, (one.name, needs.get(one.id))))) for one in able]
    several, single = Ticks[int]("Who is caught"), DropDown("On", options)
    several.offer(options, likely)
    single.value = next(iter(likely), who.id)
    alone = power.whom in (Whom.FOE, Whom.FRIEND, Whom.SELF)
    to_turn = power.kind in _TURNINGS
    real = RealDice(hint="to turn" if to_turn else "to hit")
    amount = RealDice("Real amount", str(effect.does) if effect.dice else "how many")
    amount.setFixedWidth(96)
    dice = [real] if to_turn or effect.attacks else []
    dice += [amount] if effect.dice[:1].isdigit() or effect.number else []

    def plan() -> Action[object]:
        targets = (single.value,) if alone else tuple(several.value)
        aim = using.Aim(() if effect.does is Does.RULING else targets, real.value, amount.value)
        return lambda tx: using.use_power(tx, who.id, power.key, aim)

    words = label(power.words, wrap=True)
    if effect.does is Does.RULING:
        pieces = column(words, hint("The fight does not apply this one. It is yours to rule on."))
    elif alone:
        pieces = column(words, form(single))
    else:
        listed = scrolling(column(several, SPRING))
        listed.setMinimumHeight(220)
        pieces = column(words, hint("Tick who is within its reach."), listed)
    if dice:
        pieces.addLayout(row(label("Real dice", tone="muted"), *dice, SPRING))
    verb = (
        "Cast"
        if power.kind in (PowerKind.SPELL, PowerKind.SCROLL)
        else "Roll"
        if to_turn
        else "Use it"
    )
    ActionDialog(controller, parent, f"{who.name}: {power.label}", verb, plan, pieces).open()


def give_condition(controller: Controller, parent: QWidget, chosen: Sequence[InFight]) -> None:
    """Open the dialog that gives a condition."""
    name = TextField("Condition", hint="asleep, held, or any word of your own")
    name.suggest(CONDITIONS)
    lasts = TextField("Lasts", hint="3 rounds, 2d4 turns, or until it is lifted")

    def plan() -> Action[object] | None:
        words, duration = name.value.strip(), lasts.value

        def act(tx: Tx) -> None:
            for one in chosen:
                rulings.give_condition(tx, one.id, words, duration)
            tx.say(f"{words.capitalize()}: {named(chosen)}")

        return act if words else None

    note = hint(f"The fight applies {listing(CONDITIONS)}. Any other is only shown and timed.")
    title = f"A condition for {named(chosen)}"
    ActionDialog(controller, parent, title, "Give it", plan, form(name, lasts), note).open()
    name.setFocus()


def roll_saves(controller: Controller, parent: QWidget, chosen: Sequence[InFight]) -> None:
    """Open the dialog that rolls saves."""
    save = DropDown("Against", [(one.key, one.covers) for one in controller.rules[SAVE_NAMES]])
    modifier, needs = NumberField("Modifier", None, -20, 20, "+0"), hint()
    faces = Faces("Real d20s", "in the order below, if real")

    def show_needs() -> None:
        def each(one: InFight) -> str:
            key, extra = save.value, modifier.meant or 0
            needed = controller.ask(lambda reader: rulings.save_of(reader, one.id, key, extra))
            return f"{one.name} {needed.needed}+" if needed else one.name

        needs.setText(", ".join(map(each, chosen)))

    def plan() -> Action[object]:
        ids, key, extra, d20s = [c.id for c in chosen], save.value, modifier.value or 0, faces.value
        return lambda tx: rulings.roll_saves(tx, ids, key, extra, d20s)

    show_needs()
    for field in (save, modifier):
        field.changed.connect(show_needs)
    fields = form(save, modifier, faces)
    ActionDialog(
        controller, parent, f"Saves for {named(chosen)}", "Roll", plan, fields, needs
    ).open()
