"""An employer's card: finding someone, by asking around or by advertising."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.retainers import advertising, applicants
from companion.campaign.retainers.advertising import MOST_WEEKS, sought
from companion.campaign.retainers.households import Household, PaidWeek
from companion.campaign.retainers.prompts import APPLICANT, TAB
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.hiring import ADVERTISING_CHANCE, advertising_percent
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField
from companion.ui.core.widgets.layout import (
    SPRING,
    Piece,
    column,
    divider,
    form,
    panel,
    refill,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.text import ElidedLabel, button, hint, label
from companion.ui.retainers.fields import job_field
from companion.ui.retainers.newcomers import NewRetainer
from companion.ui.retainers.prompts import debt_prompt


def roll_applicant(controller: Controller, employer_id: int, wanted: str = "") -> None:
    """Roll up an applicant, and show them."""
    _meet(
        controller,
        controller.attempt(lambda tx: applicants.roll_applicant(tx, employer_id, wanted)),
    )


def _meet(controller: Controller, outcome: Outcome[int | None] | None) -> None:
    if outcome and outcome.value:
        controller.go(Place(TAB, APPLICANT, outcome.value))


class EmployerCard(QFrame):
    """An employer's card."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._controller, self._employer_id = controller, 0
        self._name, self._line = ElidedLabel(look="title"), ElidedLabel(tone="muted")
        self._kind: DropDown[str] = DropDown("Kind of applicant")
        roll = button("Roll one", self._roll, "dice-multiple")
        add = button("Add someone", self._add, "plus")
        asking = hint("Roll whoever is looking for work, or add someone you already have in mind.")
        self._hiring = panel(section("Hire", asking, row((self._kind, 1), roll, add)))

        self._running = column()
        self._wanted = job_field(controller, "Wanted", "A sage, an armorer, anyone")
        self._weekly = AmountField(controller, "Each week")
        self._weeks = NumberField("Weeks", None, 1, MOST_WEEKS, "all")
        self._chance = Odds()
        fields = (self._wanted, self._weekly, self._weeks)
        self._bar = ActionBar(controller, "Advertise", self._plan, fields)
        self._bar.previewed.connect(self._show_chance)
        self._bar.done.connect(self._clear)
        weeks = row(label("for", tone="muted"), self._weeks, label("weeks", tone="muted"))
        terms = form(self._wanted, ("Each week", row(self._weekly, weeks, SPRING)))
        self._placing = panel(column(terms, self._chance, self._bar))
        adverts = section("Advertise", self._running, self._placing)
        self._debts = column()
        inside = column(self._debts, self._hiring, divider(), adverts, SPRING, gap=WIDE)
        top = column(self._name, self._line, gap=0)
        self.setLayout(column(top, (scrolling(inside), 1), gap=WIDE, margin=WIDE))

    def show_household(self, house: Household) -> None:
        self._employer_id = house.employer.id
        self._name.setText(house.employer.name)
        self._line.setText(f"Charisma {house.charisma or 'unknown'} · {house.places}")
        kinds = self._controller.ask(applicants.kinds_wanted)
        self._kind.offer([("", "Anyone"), *((kind, kind.capitalize()) for kind in kinds)])
        alive = house.employer.status is not Status.DEAD
        self._hiring.setEnabled(alive)
        self._placing.setVisible(alive)
        refill(self._debts, *(debt_prompt(self._controller, debt) for debt in house.debts))
        refill(self._running, *self._notices(house), *map(self._week, house.weeks))
        chance = self._controller.rules[ADVERTISING_CHANCE]
        self._bar.idle = f"Each 100 gp gives {chance} chances in 100."
        self._bar.refresh()

    def _notices(self, house: Household) -> Iterator[Piece]:
        for notice in house.notices:
            words = f"{show_gp(notice.weekly)} a week {sought(notice.wanted)}"
            if notice.weeks_left == 0:
                yield ElidedLabel(f"{words}, in its last week")
                continue
            if notice.weeks_left:
                words += f", {count(notice.weeks_left, 'more week')}"
            stop = partial(advertising.stop_advertising, advertisement_id=notice.id)
            link = button("Stop", partial(self._controller.attempt, stop), look="link")
            yield row((ElidedLabel(words), 1), link)

    def _week(self, week: PaidWeek) -> Piece:
        ends = show_day(week.ends, self._controller.rules)
        odds = Odds(f"An answer by {ends}", week.percent / 100)
        if week.ends > self._controller.ask(lambda reader: reader.now):
            return panel(row(odds, margin=GAP + TIGHT), "well")
        dice = RealDice(f"Real dice for the week to {ends}", "d100")

        def roll() -> None:
            rolled = self._controller.attempt(
                lambda tx: advertising.roll_week(tx, week.id, dice.value)
            )
            _meet(self._controller, rolled)

        inside = row((odds, 1), dice, button("Roll", roll, look="primary"), margin=GAP)
        return panel(inside, "well")

    def _roll(self) -> None:
        roll_applicant(self._controller, self._employer_id, self._kind.value)

    def _add(self) -> None:
        NewRetainer(self._controller, self, self._employer_id).open()

    def _plan(self) -> Action[object] | None:
        employer_id, weekly = self._employer_id, self._weekly.value
        wanted, weeks = self._wanted.value, self._weeks.value
        if not (weekly and employer_id):
            return None
        return lambda tx: advertising.advertise(tx, employer_id, weekly, wanted, weeks)

    def _show_chance(self, outcome: Outcome[object] | None) -> None:
        self._chance.setVisible(outcome is not None)
        percent = advertising_percent((outcome and self._weekly.value) or 0, self._controller.rules)
        self._chance.show_odds("An applicant, each week", percent / 100)

    def _clear(self) -> None:
        self._wanted.value, self._weekly.value, self._weeks.value = "", None, None
