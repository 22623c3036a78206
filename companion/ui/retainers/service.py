"""A retainer's first page: what waits to be decided, their loyalty, and a morale check."""

from companion.campaign.party.sheet import Sheet
from companion.campaign.retainers import morale
from companion.campaign.retainers.roster import Retainer, retainer
from companion.rules.core.words import count, percent
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import TIGHT, WIDE
from companion.ui.core.widgets.layout import SPRING, column, panel, refill, row, scrolling
from companion.ui.core.widgets.marks import Bar, RealDice, SecretBox
from companion.ui.core.widgets.text import button, explain, label, set_tone
from companion.ui.retainers.loyalty import LoyaltyBox
from companion.ui.retainers.morale import BEHAVIOURS, MoraleDialog, dice_of, in_36ths
from companion.ui.retainers.prompts import prompts


def _public_facts(one: Retainer) -> str:
    post = one.terms.post and f" as {one.terms.post}"
    survived = count(one.adventures, "adventure")
    return f"Serves {one.employer}{post} for {one.terms.pay}, and has come through {survived}."


class ServicePage(SheetPart):
    """The sheet's page on a retainer's service."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._prompts = column()
        self._loyalty = LoyaltyBox(controller)
        self._in_public = label(wrap=True)
        inside = column(self._in_public, self._prompts, self._loyalty, SPRING)

        self._odds = row(gap=WIDE)
        self._odds_box = SecretBox("Morale", self._odds)
        self._result = label(look="strong")
        self._dice = RealDice("Real dice for morale", "2d6")
        self._dice.returnPressed.connect(self._check)
        more = button("Add modifiers…", self._check_in_full, look="link")
        roll = button("Roll morale", self._check, look="primary")
        self._checking = panel(
            column(row(SPRING, self._result), row(more, SPRING, self._dice, roll), gap=TIGHT)
        )
        self.setLayout(column((scrolling(inside), 1), self._odds_box, self._checking))

    def refresh(self, who: Sheet) -> None:
        self._person_id = who.id
        one = self.controller.ask(lambda reader: retainer(reader, who.id))
        now = one.secrets.morale if one and one.secrets else None
        refill(self._prompts, *prompts(self.controller, self, who, one))
        self._loyalty.show_morale(who.id, now)
        serving = one if one and one.ending is None else None
        self._checking.setVisible(serving is not None)
        self._in_public.setVisible(serving is not None and now is None)
        self._in_public.setText(_public_facts(serving) if serving else "")
        explain(self._result, "").clear()
        self._odds_box.setVisible(now is not None)
        refill(self._odds)
        for behaviour, chance in now.odds.items() if now else ():
            words, tone = BEHAVIOURS[behaviour]
            figure = label(f"{behaviour.capitalize()} {percent(chance)}", "small")
            odds = panel(column(figure, Bar(float(chance), tone), gap=TIGHT))
            self._odds.addWidget(explain(odds, f"{words}: {in_36ths(chance)}"), 1)

    def _check(self) -> None:
        person_id = self._person_id
        outcome = self.controller.attempt(
            lambda tx: morale.check_morale(tx, [person_id], typed={person_id: self._dice.value})
        )
        if outcome:
            self._dice.value = None
            words, tone = BEHAVIOURS[outcome.value[person_id]]
            explain(self._result, dice_of(outcome, self.controller, person_id)).setText(words)
            set_tone(self._result, tone)

    def _check_in_full(self) -> None:
        MoraleDialog(self.controller, self, only=[self._person_id]).open()
