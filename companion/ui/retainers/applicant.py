"""An applicant, and the offer with its odds."""

from PySide6.QtWidgets import QFrame

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.retainers import applicants
from companion.campaign.retainers.applicants import JobOffer
from companion.campaign.retainers.households import ApplicantView
from companion.campaign.retainers.prompts import RETAINER, TAB
from companion.refusal import Refusal
from companion.rules.core.dice import total_of
from companion.rules.core.words import signed
from companion.rules.retainers.hiring import OFFER_MOST, Answer, answer_odds
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE, Tone
from companion.ui.core.widgets.actions import ActionBar, Field
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, divider, form, refill, row, scrolling
from companion.ui.core.widgets.marks import Odds, RealDice, SecretBox
from companion.ui.core.widgets.text import ElidedLabel, button, explain, label
from companion.ui.retainers.fields import TermsFields, employers
from companion.ui.retainers.morale import in_36ths

_OFFERS = {-2: "Insulting", -1: "Mean", 0: "Fair", 1: "Good", 2: "Lavish"}
_ANSWERS: dict[Answer, tuple[str, Tone]] = {
    Answer.ATTACKS: ("Storms off, or attacks", "bad"),
    Answer.HOSTILE: ("Refuses", "bad"),
    Answer.UNCERTAIN: ("Is uncertain", "gold"),
    Answer.ACCEPTS: ("Accepts", "good"),
    Answer.ENTHUSIASTIC: ("Accepts with enthusiasm", "good"),
}


class ApplicantCard(QFrame):
    """An applicant's card."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._controller = controller
        self._who: ApplicantView | None = None
        self._name, self._line = ElidedLabel(look="title"), ElidedLabel(tone="muted")
        self._scores, self._about = ElidedLabel(look="strong"), label(wrap=True)
        self._employer: DropDown[int] = DropDown("Employer")
        self._terms = TermsFields(controller)
        self._sway: DropDown[int] = DropDown("The offer is")
        self._circumstance = NumberField("Circumstances", None, -10, 10, "0")
        explain(self._circumstance, "Anything else that sways them: squalor, luxury, a reputation.")
        self._odds = column(gap=0)
        self._odds_box = SecretBox("The odds", self._odds)
        self._reaction = RealDice("Real dice for the reaction", "2d6 reaction")
        self._loyalty = RealDice("Real dice on hiring", "3d6 loyalty")
        fields: list[Field] = [self._employer, self._terms, self._sway, self._circumstance]
        dice = [self._reaction, self._loyalty]
        self._bar = ActionBar(controller, "Make the offer", self._plan, [*fields, *dice])
        self._bar.previewed.connect(self._show_odds)
        self._bar.done.connect(self._answered)
        controller.audience_changed.connect(self._offer_sways)

        _, wage, share, _ = self._terms.rows()
        self._more = label("Modifier", tone="muted")
        offer = form(
            ("Employer", row((self._employer, 1), (self._terms.job, 1))),
            wage,
            share,
            ("The offer is", row((self._sway, 1), self._more, self._circumstance)),
        )
        inside = column(self._scores, self._about, offer, self._odds_box, SPRING)
        ways = row(
            explain(button("Just hire", self._just_hire, look="link"), "With no reaction roll"),
            button("Send away", self._send_away, look="link"),
            SPRING,
            *dice,
            gap=TIGHT,
        )
        top = column(self._name, self._line, gap=0)
        self.setLayout(
            column(top, (scrolling(inside), 1), divider(), ways, self._bar, gap=GAP, margin=WIDE)
        )

    def show_applicant(self, who: ApplicantView) -> None:
        self._employer.offer(employers(self._controller))
        self._offer_sways()
        if who != self._who:
            self._employer.value, self._terms.value = who.employer_id, who.terms
            self._sway.value = 0 if who.offer_doubted is None else who.offer_doubted + 1
            self._circumstance.value = self._reaction.value = self._loyalty.value = None
        self._who = who
        self._name.setText(who.name)
        state = "looking for work" if who.offer_doubted is None else "wants a better offer"
        self._line.setText(f"{who.calling} · AC {who.armour_class} · {state}")
        scores = (f"{key.title()} {score}" for key, score in who.scores.items() if score)
        self._scores.setText("   ".join(scores))
        self._scores.setVisible(bool(self._scores.text()))
        self._about.setText(" ".join(filter(None, (who.kit and f"{who.kit}.", who.quirk))))
        self._bar.refresh()

    def _offer_sways(self) -> None:
        most, watched = self._controller.rules[OFFER_MOST], self._controller.watched
        self._sway.offer(
            (sway, _OFFERS[max(-2, min(sway, 2))] + (f" ({signed(sway)})" if not watched else ""))
            for sway in range(-most, most + 1)
        )
        for secret in (self._odds_box, self._more, self._circumstance, self._loyalty):
            secret.setVisible(not watched)

    @property
    def _offer(self) -> JobOffer:
        sway, circumstance = self._sway.value, self._circumstance.value or 0
        return JobOffer(self._employer.value, self._terms.value, sway, circumstance)

    def _plan(self) -> Action[object] | None:
        if self._who is None:
            return None
        applicant_id, offer = self._who.id, self._offer
        reaction, loyalty = self._reaction.value, self._loyalty.value
        return lambda tx: applicants.make_offer(tx, applicant_id, offer, reaction, loyalty)

    def _show_odds(self, outcome: Outcome[object] | None) -> None:
        if outcome:  # what follows hangs on dice that are not thrown yet
            self._bar.words.setText(f"{outcome.name(self._controller.audience)}.")
        refill(self._odds)
        if self._who is None or self._controller.watched:
            return
        try:
            modifiers = self._controller.ask(
                lambda reader: applicants.offer_modifiers(reader, self._offer)
            )
        except Refusal:  # the bar says what is wrong with the fields
            return
        reasons = ", ".join(["2d6", *(str(modifier) for modifier in modifiers if modifier.amount)])
        for answer, chance in answer_odds(total_of(modifiers), self._controller.rules).items():
            words, tone = _ANSWERS[answer]
            self._odds.addWidget(
                explain(Odds(words, chance, tone), f"{in_36ths(chance)} on {reasons}")
            )

    def _answered(self, outcome: Outcome[int | None]) -> None:
        self._reaction.value = self._loyalty.value = None
        if outcome.value:
            self._controller.go(Place(TAB, RETAINER, outcome.value))

    def _just_hire(self) -> None:
        if who := self._who:
            outcome = self._controller.attempt(
                lambda tx: applicants.just_hire(tx, who.id, self._offer, self._loyalty.value)
            )
            if outcome:
                self._answered(outcome)

    def _send_away(self) -> None:
        if who := self._who:
            self._controller.attempt(lambda tx: applicants.send_away(tx, who.id))
