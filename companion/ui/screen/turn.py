"""What the chosen combatant does, and the choices that a blow may open to others."""

from collections.abc import Sequence
from functools import partial

from companion.campaign.screen.fight import attacks, moments, rounds, wounds
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.moments import PendingChoice
from companion.campaign.screen.fight.overview import InFight, attack_odds
from companion.rules.combat.blows import Manner
from companion.rules.combat.settings import RANDOM_TARGETS
from companion.rules.combat.weapons import Gain
from companion.rules.screen.comparison import gains_in_words
from companion.store.screen.fight import CombatantFate
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, Card, row
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import button, explain, hint, label, more_button
from companion.ui.screen import fight_dialogs, mustering
from companion.ui.screen.faces import Faces

_FATES = {
    CombatantFate.FLED: "Flees",
    CombatantFate.TAKEN: "Is taken alive",
    CombatantFate.DEAD: "Dies",
    CombatantFate.FIGHTING: "Fights on",
}


class TurnCard(Card):
    """The chosen combatant's actions."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._who: InFight | None = None
        self._targets: dict[int, int | None] = {}  # each keeps to the foe last chosen
        self._target = DropDown[int | None]("Target")
        self._manner = DropDown("Manner", [(Manner.USUAL, Manner.USUAL.value)])
        self._d6s = Faces("Targets' real d6s", "their d6s, if real")
        self._extra = NumberField("Modifier", None, -100, 100, "+0")
        self._odds, self._notes = Odds(), hint()
        self._real, self._damage = RealDice(hint="to hit"), RealDice("Real damage", "damage")
        self._damage.setFixedWidth(80)
        self._attack = button("Attack", self._strike, look="primary")
        self._hold = button("Hold at bay", self._hold_at_bay)
        self._pass = explain(button("Pass", self._pass_turn), "For a spell, a move or the like")
        self._more, self._menu = more_button("More for this combatant")
        self._menu.aboutToShow.connect(self._fill_menu)
        super().__init__(
            "Turn",
            row(
                (self._target, 1),
                (self._manner, 1),
                (self._d6s, 1),
                explain(self._extra, "Your own modifier"),
            ),
            self._odds,
            self._notes,
            row(self._real, self._damage, SPRING, self._hold, self._pass, self._attack),
            tools=[self._more],
        )
        self._target.changed.connect(self._aim)
        for field in (self._manner, self._extra):
            field.changed.connect(self._show_prospect)
        for dice in (self._real, self._damage, self._d6s):
            dice.returnPressed.connect(self._attack.click)
        controller.performed.connect(self._clear_dice)

    def show_turn(self, who: InFight | None, order: Sequence[InFight]) -> None:
        if who is None or self._who is None or who.id != self._who.id:
            self._manner.value = Manner.USUAL
        self._who = who
        self.title.setText(who.name if who else "")
        gains = gains_in_words(who.kit.arm.weapon, self._controller.rules) if who else ""
        self.subtitle.setText(f"{who.kit.arm}: {gains}" if who and gains else "")
        explain(self.subtitle, gains)
        self._hold.setVisible(bool(who and who.kit.arm.weapon.has(Gain.HOLDS_AT_BAY)))
        enemies = (one for one in order if who and one.foe != who.foe)
        targets: list[tuple[int | None, str]] = [
            (one.id, one.name) for one in enemies if one.fate is CombatantFate.FIGHTING
        ]
        if targets and who and who.foe and self._controller.rules[RANDOM_TARGETS]:
            targets.insert(0, (None, "At random"))
        self._target.offer(targets)
        if who and targets:
            self._target.value = targets[0][0]
            self._target.value = self._targets.get(who.id)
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
        seen = self._controller.ask(
            lambda reader: attack_odds(reader, who.id, self._target.value, stroke)
        )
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

    def _fill_menu(self) -> None:
        self._menu.clear()
        if (who := self._who) is None:
            return
        dialogs = {"Change arms…": mustering.rearm, "Hurt or heal…": fight_dialogs.hurt_or_heal}
        if who.segments is not None:
            dialogs["Cast a spell, or use real d10s…"] = fight_dialogs.retime
        for words, dialog in dialogs.items():
            self._menu.addAction(words, partial(dialog, self._controller, self, who))
        self._menu.addSeparator()
        for fate, words in _FATES.items():
            if fate is not who.fate:
                action = partial(wounds.set_fate, combatant_id=who.id, fate=fate)
                self._menu.addAction(words, partial(self._controller.attempt, action))


class ChoiceCard(Card):
    """The card for a waiting choice.

    Takes the turn's place while the fight waits on a parry, a riposte or a save.
    """

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._words, self._odds = label(wrap=True), Odds()
        self._real, self._damage = RealDice(), RealDice("Real damage", "damage")
        self._damage.setFixedWidth(80)
        self._accept = button("", self._take_it, look="primary")
        self._decline = button("", lambda: controller.attempt(moments.decline))
        buttons = row(self._real, self._damage, SPRING, self._decline, self._accept)
        super().__init__("Just a moment", self._words, self._odds, buttons)
        self._real.returnPressed.connect(self._accept.click)
        self.hide()

    def show_offer(self, offer: PendingChoice | None) -> None:
        offer = offer or PendingChoice("", "", "", None)
        self._words.setText(offer.words)
        for one, words in ((self._accept, offer.accept), (self._decline, offer.decline)):
            one.setText(words)
            one.setAccessibleName(words)
            one.setVisible(bool(words))
        self._damage.setVisible(offer.deals_damage)
        self._odds.setVisible(offer.target is not None)
        if target := offer.target:
            self._odds.show_odds(str(target), target.chance, target.reasons)
        else:
            self._odds.show_odds("", 0)

    def _take_it(self) -> None:
        real, damage = self._real, self._damage
        if self._controller.attempt(lambda tx: moments.accept(tx, real.value, damage.value)):
            real.value = damage.value = None
