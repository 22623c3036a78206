"""The referee's view of one retainer's loyalty, and the ways to change it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QWidget

from companion.campaign.core.tx import Action
from companion.campaign.retainers import loyalty, morale
from companion.campaign.retainers.employment import in_service
from companion.campaign.retainers.loyalty import LOYALTIES
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import signed
from companion.rules.retainers.loyalty import MOST_SWAY, TREATMENTS, Behaviour, Morale, loyalty_odds
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.actions import ActionDialog, Dialog
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, refill, row
from companion.ui.core.widgets.marks import Odds, RealDice, SecretBox
from companion.ui.core.widgets.text import ElidedLabel, button, explain, hint, label, literal


class LoyaltyBox(SecretBox):
    """A retainer's loyalty, with its reasons and its buttons."""

    def __init__(self, controller: Controller) -> None:
        self._score, self._effect = label(look="figure", tone="secret"), ElidedLabel(tone="secret")
        self._reasons = column(gap=2)
        reward = button("Reward", icon="thumb-up-outline")
        slight = button("Ill treatment", icon="thumb-down-outline")
        self._recheck = button(
            "Roll again", lambda: recheck(controller, self, self._id), "dice-multiple"
        )
        self._known = button(
            "Set the score", lambda: _enter_known(controller, self, self._id), look="link"
        )
        history = button("Past changes", lambda: _history(controller, self, self._id), look="link")
        top = row(self._score, (self._effect, 1), self._known, history)
        super().__init__("Loyalty", top, row(reward, slight, self._recheck), self._reasons)
        self._controller, self._id = controller, 0
        self._menus = [self._menu(reward, 1), self._menu(slight, -1)]

    def show_morale(self, retainer_id: int, morale: Morale | None) -> None:
        self._id = retainer_id
        self.setVisible(morale is not None)
        self._score.setText(str(morale.score.value) if morale else "")
        self._effect.setText(_effect(morale) if morale else "")
        refill(self._reasons, *(self._reason_rows(morale) if morale else ()))
        for only_loyalty in (self._recheck, self._known):
            only_loyalty.setVisible(morale is not None and morale.measure == "loyalty")
        for menu in () if morale else self._menus:
            menu.clear()

    def _reason_rows(self, morale: Morale) -> Iterator[QLayout]:
        logged = self._controller.ask(lambda b: loyalty.treatments(b, in_service(b, self._id)))
        score = morale.score
        yield _reason(str(score.base), score.why)
        for modifier in score.modifiers[: len(score.modifiers) - len(logged)]:
            yield _reason(signed(modifier.amount), modifier.why)
        for treatment_id, modifier in logged.items():
            lift = partial(
                self._controller.attempt, partial(loyalty.lift_treatment, treatment_id=treatment_id)
            )
            link = explain(button("Remove", lift, look="link"), "It is forgotten, or forgiven.")
            link.setAccessibleName(f"Remove {modifier}")
            yield _reason(signed(modifier.amount), modifier.why, link)

    def _menu(self, under: QPushButton, sign: int) -> QMenu:
        menu = QMenu(under)
        menu.aboutToShow.connect(lambda: self._fill(menu, sign))
        under.setMenu(menu)
        return menu

    def _fill(self, menu: QMenu, sign: int) -> None:
        menu.clear()
        for usual in self._controller.rules[TREATMENTS]:
            if usual.amount * sign > 0:
                treat = partial(
                    loyalty.treat, retainer_id=self._id, amount=usual.amount, reason=usual.reason
                )
                words = literal(str(Modifier(usual.amount, usual.reason)))
                menu.addAction(words, partial(self._controller.attempt, treat))
        menu.addSeparator()
        other = "A gift of money, or something else…" if sign > 0 else "Something else…"
        menu.addAction(other, partial(_treat, self._controller, self, self._id, sign))


def _effect(morale: Morale) -> str:
    if morale.measure == "morale":
        return "or less on 2d6 holds"
    if morale.special:
        return "deserts at the first chance" if morale.deserts else "never checks morale"
    return f"{morale.effect} to morale checks"


def _reason(amount: str, why: str, *links: QWidget) -> QLayout:
    figure = label(amount, "strong")
    figure.setFixedWidth(26)
    figure.setMinimumHeight(22)
    return row(figure, (explain(ElidedLabel(why), why), 1), *links, gap=TIGHT)


def _treat(controller: Controller, parent: QWidget, retainer_id: int, sign: int) -> None:
    reason, amount = TextField("Reason"), NumberField("Modifier", sign, -MOST_SWAY, MOST_SWAY)
    gift = AmountField(controller, "Gift")

    def plan() -> Action[object] | None:
        why, sway, money = reason.value, amount.value or 0, gift.value or 0
        if not (why.strip() or money):
            return None
        return lambda tx: loyalty.treat(tx, retainer_id, sway, why, money)

    purse = ("Gift", row(gift, label("from the employer's purse", tone="muted"), SPRING))
    fields = form(reason, amount, *([purse] if sign > 0 else []))
    title = "A reward" if sign > 0 else "Ill treatment"
    ActionDialog(controller, parent, title, "Record it", plan, fields).open()


def _enter_known(controller: Controller, parent: QWidget, retainer_id: int) -> None:
    score = NumberField("Loyalty", None, LOYALTIES[0], LOYALTIES[-1])

    def plan() -> Action[object] | None:
        known = score.value
        return None if known is None else lambda tx: loyalty.set_loyalty(tx, retainer_id, known)

    words = hint("For a score that you already have. Today's modifiers count as part of it.")
    ActionDialog(controller, parent, "Set loyalty", "Set", plan, form(score), words).open()


def recheck(controller: Controller, parent: QWidget, retainer_id: int) -> None:
    """Open the dialog for a re-check.

    Loyalty's dice again; or Moldvay's check between adventures.
    """
    now = controller.ask(lambda reader: morale.morale_of(reader, retainer_id))
    if now is None:
        return
    reason = TextField("What happened", hint="A significant event")
    if now.measure == "loyalty":
        dice, fields = RealDice(hint="3d6"), [reason]
        odds = loyalty_odds(now.score.value - now.score.base, controller.rules)
    else:
        dice, fields = RealDice(hint="2d6"), []
        odds = {"Leaves": now.odds[Behaviour.FLEES], "Stays": now.odds[Behaviour.FOLLOWS]}

    def plan() -> Action[object]:
        why, typed = reason.value, dice.value
        if fields:
            return lambda tx: loyalty.recheck(tx, retainer_id, why, typed)
        return lambda tx: morale.roll_waiting(tx, retainer_id, typed)

    bars = column(*(Odds(words, chance, "secret") for words, chance in odds.items()), gap=GAP)
    words = hint(f"Now {now.score}. The modifiers stay.")
    title = f"Roll {now.measure} again"
    dialog = ActionDialog(controller, parent, title, "Roll", plan, words, bars, form(*fields, dice))
    dialog.open()


def _history(controller: Controller, parent: QWidget, retainer_id: int) -> None:
    lines = chronicle_grid("Changes", "Nothing yet.", narrow=True)
    lines.show_rows(controller.ask(lambda reader: loyalty.loyalty_history(reader, retainer_id)))
    lines.setMinimumHeight(320)
    dialog = Dialog(parent, "Past changes of loyalty", lines, width=560)
    dialog.body.addLayout(row(SPRING, button("Close", dialog.reject)))
    dialog.open()
