"""The cards that ask something in a fight: a parry, a save, an area, or morale that has come up."""

from collections.abc import Sequence

from companion.campaign.screen.fight import foes_turn, morale
from companion.campaign.screen.fight.moments import PendingChoice
from companion.campaign.screen.fight.morale import MoraleCheck
from companion.campaign.screen.fight.overview import InFight
from companion.rules.core.words import percent
from companion.store.screen.fight import CombatantFate
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.choices import Ticks
from companion.ui.core.widgets.layout import SPRING, Card, column, panel, row, scrolling
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import button, label

_NAMED = 3  # checks that are spelt out


class ChoiceCard(Card):
    """The card for a waiting choice.

    Takes the turn's place while the fight waits on a parry, a riposte, a save or an area.
    """

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._offer: PendingChoice | None = None
        self._words, self._odds = label(wrap=True), Odds()
        self._caught = Ticks[int]("Who is caught", columns=3)
        self._area = scrolling(column(self._caught, SPRING))
        self._area.setFixedHeight(96)
        self._real, self._damage = RealDice(hint="d20"), RealDice("Real damage", "damage")
        self.accept = button("", lambda: self._answer(accepted=True), look="primary")
        self._decline = button("", lambda: self._answer(accepted=False))
        buttons = row(SPRING, self._decline, self.accept)
        self._dice = panel(row(self._real, self._damage, SPRING))
        super().__init__(
            "The fight waits", self._words, self._odds, self._area, self._dice, buttons
        )
        self._real.returnPressed.connect(self.accept.click)
        self.hide()

    def show_offer(self, offer: PendingChoice | None, order: Sequence[InFight]) -> None:
        offer = offer or PendingChoice("", "", "", None)
        self._words.setText(offer.words)
        for one, words in ((self.accept, offer.accept), (self._decline, offer.decline)):
            one.setText(words)
            one.setAccessibleName(words)
            one.setVisible(bool(words))
        area = offer.caught is not None
        there = (c for c in order if area and not c.foe and c.fate is CombatantFate.FIGHTING)
        self._caught.offer((one.id, one.name) for one in there)
        if offer != self._offer:
            self._offer, self._caught.value = offer, offer.caught or ()
        self._area.setVisible(area)
        self._dice.setVisible(not area)
        self._damage.setVisible(offer.deals_damage)
        self._odds.setVisible(offer.target is not None)
        if target := offer.target:
            self._odds.show_odds(str(target), target.chance, target.reasons)
        else:
            self._odds.show_odds("", 0)

    def _answer(self, *, accepted: bool) -> None:
        real, damage, caught = self._real.value, self._damage.value, self._caught.value
        if self._controller.attempt(
            lambda tx: foes_turn.answer(
                tx, accepted=accepted, typed=real, typed_damage=damage, targets=caught
            )
        ):
            self._real.value = self._damage.value = None


def _due_in_words(check: MoraleCheck) -> str:
    needs = f" needs {check.needs}" if check.needs else ""
    odds = "" if check.holds is None else f"{needs} ({percent(check.holds)} to hold)"
    return check.name + odds


class MoraleCard(Card):
    """Morale that has come up by itself. The fight does not wait for it."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._due: Sequence[MoraleCheck] = ()
        self._words, self._real = label(wrap=True), RealDice("Real morale dice", "2d6")
        waive = button("Skip", lambda: controller.attempt(morale.waive_morale), look="link")
        super().__init__(
            "", self._words, row(self._real, SPRING, waive, button("Roll morale", self._roll))
        )
        self.body.setSpacing(TIGHT)
        self.body.setContentsMargins(WIDE, GAP, WIDE, GAP)
        self.hide()

    def show_due(self, due: Sequence[MoraleCheck]) -> None:
        self._due = due
        more = [f"{len(due) - _NAMED} more"] if len(due) > _NAMED else []
        each = "; ".join([*map(_due_in_words, due[:_NAMED]), *more])
        self._words.setText(f"Morale is due {due[0].due}: {each}" if due else "")
        self._real.setVisible(len(due) == 1)
        self.setVisible(bool(due))

    def _roll(self) -> None:
        typed = {check.id: self._real.value if len(self._due) == 1 else None for check in self._due}
        if self._controller.attempt(lambda tx: morale.roll_morale_checks(tx, typed)):
            self._real.value = None
