"""What the chosen combatant does."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import attacks, rounds, rulings, wounds
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.overview import (
    InFight,
    attack_odds,
    circumstances,
    usual_target_of,
)
from companion.campaign.screen.fight.powers import powers
from companion.refusal import Missing
from companion.rules.combat.blows import Manner
from companion.rules.combat.settings import PARRIES, RANDOM_TARGETS
from companion.rules.combat.weapons import Gain
from companion.rules.screen.comparison import gains_in_words
from companion.store.screen.fight import CombatantFate
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, Card, row
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import button, explain, hint, literal, more_button
from companion.ui.screen import fight_dialogs, fight_effects, mustering
from companion.ui.screen.faces import Faces

_FATES = {
    CombatantFate.FLED: "Flees",
    CombatantFate.TAKEN: "Is taken alive",
    CombatantFate.DEAD: "Dies",
    CombatantFate.FIGHTING: "Fights on",
}


class TurnCard(Card):
    """The chosen combatant's actions."""

    def __init__(self, controller: Controller, selected: Callable[[], list[InFight]]) -> None:
        self._controller, self._selected = controller, selected
        self._order: Sequence[InFight] = ()
        self._who: InFight | None = None
        self._targets: dict[int, int | None] = {}  # each keeps to the foe last chosen
        self._target = DropDown[int | None]("Target")
        self._manner = DropDown("Manner", [(Manner.USUAL, Manner.USUAL.value)])
        self._d6s = Faces("Targets' real d6s", "their d6s, if real")
        self._extra = NumberField("Modifier", None, -100, 100, "bonus")
        self._odds, self._notes = Odds(), hint()
        self._real, self._damage = RealDice(hint="to hit"), RealDice("Real damage", "damage")
        self._attack = button("Attack", self._strike, look="primary")
        self._hold = button("Hold at bay", self._hold_at_bay)
        self._pass = explain(button("Pass", self._pass_turn), "For a move or the like")
        self._parry = explain(button("Defend", self._defend), "Keep a parry until the next turn")
        self._use = button("Cast or use")
        self._powers = QMenu(self._use)
        self._use.setMenu(self._powers)
        self._more, self._menu = more_button("More for this combatant")
        self._menu.aboutToShow.connect(self._fill_menu)
        super().__init__(
            "Turn",
            row(
                (self._target, 1),
                (self._manner, 1),
                (self._d6s, 1),
                explain(self._extra, "Your own bonus or penalty to hit"),
            ),
            self._odds,
            self._notes,
            row(self._real, self._damage, SPRING, self._attack),
            row(self._use, self._hold, self._parry, self._pass, SPRING, gap=TIGHT),
            tools=[self._more],
        )
        self.body.setSpacing(GAP)
        self._target.changed.connect(self._aim)
        for field in (self._manner, self._extra):
            field.changed.connect(self._show_prospect)
        for dice in (self._real, self._damage, self._d6s):
            dice.returnPressed.connect(self._attack.click)
        controller.performed.connect(self._clear_dice)

    def show_turn(self, who: InFight | None, order: Sequence[InFight]) -> None:
        if who is None or self._who is None or who.id != self._who.id:
            self._manner.value = Manner.USUAL
        self._who, self._order = who, order
        self._show_powers(who)
        self._parry.setVisible(self._controller.rules[PARRIES])
        self.title.setText(who.name if who else "")
        gains = gains_in_words(who.kit.arm.weapon, self._controller.rules) if who else ""
        self.subtitle.setText(f"{who.kit.arm}: {gains}" if who and gains else "")
        explain(self.subtitle, gains)
        self._hold.setVisible(bool(who and who.kit.arm.weapon.has(Gain.HOLDS_AT_BAY)))
        enemies = sorted((c for c in order if who and c.foe != who.foe), key=lambda c: not c.able)
        targets: list[tuple[int | None, str]] = [
            (one.id, one.name) for one in enemies if one.fate is CombatantFate.FIGHTING
        ]
        if targets and who and who.foe and self._controller.rules[RANDOM_TARGETS]:
            targets.insert(0, (None, "At random"))
        self._target.offer(targets)
        if who and targets:
            self._target.value = targets[0][0]
            if targets[0][0] is not None:
                self._target.value = self._controller.ask(
                    partial(usual_target_of, combatant_id=who.id)
                )
            kept = self._targets.get(who.id, 0)
            if kept is None or any(one.id == kept and one.able for one in enemies):
                self._target.value = kept
        self._show_prospect()

    def _aim(self) -> None:
        if self._who:
            self._targets[self._who.id] = self._target.value
        self._show_prospect()

    def _show_prospect(self) -> None:
        who, ready = self._who, bool(self._target.count())
        for field in (self._attack, self._hold, self._target, self._manner):
            field.setEnabled(ready)
        at_random = ready and self._target.value is None
        self._manner.setVisible(not at_random)
        self._d6s.setVisible(at_random)
        self._odds.show_odds("", 0)
        self._odds.setVisible(ready and not self._controller.watched)
        if who is None or not ready:
            self._notes.setText("Nobody is left to fight. Add more, or end the fight.")
            return
        stroke = Stroke(self._manner.value, self._extra.meant or 0)
        try:
            seen = self._controller.ask(
                lambda reader: attack_odds(reader, who.id, self._target.value, stroke)
            )
        except Missing:
            return  # undone while the page was hidden; it is refreshed when next shown
        self._manner.offer((manner, manner.value) for manner in seen.manners)
        if seen.blow:
            to_hit = seen.blow.to_hit
            self._odds.show_odds(str(to_hit), to_hit.chance, to_hit.reasons)
        elif seen.chance is not None:
            self._odds.show_odds("To hit someone", seen.chance)
        self._notes.setText(" · ".join(seen.notes))

    def _strike(self) -> None:
        if who := self._who:
            fields, target = (self._extra, self._real, self._damage), self._target.value
            for field in fields:
                field.commit()
            extra, real, damage = (field.value for field in fields)
            stroke = Stroke(self._manner.value, extra or 0, real, damage)
            self._d6s.commit()
            d6s = self._d6s.value
            self._controller.attempt(lambda tx: attacks.attack(tx, who.id, target, stroke, d6s))

    def _clear_dice(self) -> None:
        """Empty the boxes for real dice.

        After any action, since a refused attack may be allowed from the status line.
        """
        if self._extra.text():
            self._extra.setText("")
        self._real.value = self._damage.value = None
        self._d6s.value = ()

    def _hold_at_bay(self) -> None:
        who, target = self._who, self._target.value
        if who and target:
            self._controller.attempt(lambda tx: attacks.hold_at_bay(tx, who.id, target))
        else:
            self._controller.refused.emit("Choose whom to hold at bay.", None)

    def _pass_turn(self) -> None:
        if who := self._who:
            self._controller.attempt(lambda tx: rounds.pass_turn(tx, who.id))

    def _defend(self) -> None:
        if who := self._who:
            self._controller.attempt(lambda tx: rounds.defend(tx, who.id))

    def _show_powers(self, who: InFight | None) -> None:
        found = self._controller.ask(lambda reader: powers(reader, who.id)) if who else []
        self._powers.clear()
        self._use.setVisible(bool(found))
        for power in found if who else ():
            assert who
            aim = partial(fight_effects.use_power, self._controller, self, who, power, self._order)
            self._powers.addAction(literal(power.label), aim)

    def _for_each(self, action: Callable[[Tx, int], object], chosen: Sequence[InFight]) -> None:
        self._controller.attempt(lambda tx: [action(tx, one.id) for one in chosen])

    def _fill_menu(self) -> None:
        """What is done by hand, to all who are selected."""
        menu, controller = self._menu, self._controller
        menu.clear()
        if (who := self._who) is None:
            return
        chosen = self._selected() or [who]
        for words, dialog in (
            ("Roll a save…", fight_effects.roll_saves),
            ("Give a condition…", fight_effects.give_condition),
            ("Hurt or heal…", fight_dialogs.hurt_or_heal),
        ):
            menu.addAction(words, partial(dialog, controller, self, chosen))
        menu.addAction("Change arms…", partial(mustering.rearm, controller, self, who))
        if who.segments is not None:
            retime = partial(fight_dialogs.retime, controller, self, who)
            menu.addAction("Time a spell, or use real d10s…", retime)
        menu.addSeparator()
        for name in controller.ask(lambda reader: circumstances(reader, (c.id for c in chosen))):
            give = partial(rulings.give_condition, name=name)
            menu.addAction(literal(f"Is {name}"), partial(self._for_each, give, chosen))
        for name in dict.fromkeys(name for one in chosen for name in one.conditions):
            lift = partial(rulings.lift_condition, name=name)
            afflicted = [one for one in chosen if name in one.conditions]
            menu.addAction(literal(f"End “{name}”"), partial(self._for_each, lift, afflicted))
        for fate, words in _FATES.items():
            if others := [one for one in chosen if one.fate is not fate]:
                set_fate = partial(wounds.set_fate, fate=fate)
                menu.addAction(words, partial(self._for_each, set_fate, others))
        if drained := [one for one in chosen if one.can_rise]:
            menu.addAction(
                "Rises as one of its slayer's kind", partial(self._for_each, rulings.rise, drained)
            )
