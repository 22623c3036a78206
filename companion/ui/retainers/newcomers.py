"""Adding a retainer whom the referee already has in mind."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.party.people import Recruit
from companion.campaign.retainers.applicants import add_applicant
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.loyalty import LOYALTIES
from companion.campaign.retainers.prompts import APPLICANT, RETAINER, TAB
from companion.rules.core.money import XP
from companion.rules.monsters.reading.blocks import stat_block
from companion.rules.monsters.reading.stat_line import read_stat_line
from companion.rules.party.classes import CLASSES, HUMAN, RACES
from companion.rules.retainers.terms import WAGES, GoingRate
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import label
from companion.ui.retainers.fields import TermsFields, employers

_WAYS = {
    "hire": "Hired today, with no reaction roll",
    "offer": "Waits for an offer to be rolled",
    "known": "Already in service: charge nothing",
}


class NewRetainer(ActionDialog):
    """The dialog that adds a retainer."""

    def __init__(
        self, controller: Controller, parent: QWidget, employer_id: int | None = None
    ) -> None:
        self._name = TextField("Name")
        self._employer = DropDown("Employer", employers(controller))
        self._employer.value = employer_id or 0
        self._race = DropDown("Race", [(race.key, race.label) for race in controller.rules[RACES]])
        classes = [(one.key, one.label) for one in controller.rules[CLASSES]]
        self._class = DropDown("Class", [("", "No class"), *classes])
        self._xp = NumberField("XP so far", None, 0, 1_000_000_000, "0 XP")
        self._stat_line = TextField("Stat line", hint="For a beast: AC 7, HD 1+1, bite 1d4")
        self._terms = TermsFields(controller)
        rates = [(rate, f"{rate.label}, {rate.terms.pay}") for rate in controller.rules[WAGES]]
        self._rate = DropDown[GoingRate | None]("Going wages", [(None, "Going wages…"), *rates])
        self._rate.changed.connect(self._take_rate)
        self._way = DropDown("How", _WAYS.items())
        self._way.changed.connect(self._follow)
        self._class.changed.connect(self._follow)
        self._known = NumberField("Known score", None, LOYALTIES[0], LOYALTIES[-1])
        self._dice = RealDice("Real dice on hiring", "3d6 loyalty")
        self._known_row = row(self._known, label("left empty, it is rolled", tone="muted"), SPRING)
        _, *terms = self._terms.rows()
        self._form = form(
            self._name,
            self._employer,
            ("Race and class", row((self._race, 1), (self._class, 1), self._xp)),
            self._stat_line,
            ("Job", row((self._terms.job, 3), (self._rate, 2))),
            *terms,
            ("How", row((self._way, 1), self._dice)),
            *([] if controller.watched else [("Known loyalty", self._known_row)]),
        )
        super().__init__(
            controller, parent, "Add a retainer", "Add", self._plan, self._form, width=600
        )
        self._controller = controller
        self._follow()
        self.bar.done.connect(self._show_them)

    def _take_rate(self) -> None:
        if rate := self._rate.value:
            self._terms.value, self._race.value = rate.terms, rate.race or HUMAN

    def _follow(self) -> None:
        if not self._controller.watched:
            self._form.setRowVisible(self._known_row, self._way.value == "known")
        self._dice.setVisible(self._way.value == "hire")
        self._xp.setEnabled(bool(self._class.value) and self._way.value != "offer")

    def _recruit(self) -> Recruit:
        xp = (self._xp.value or 0) * XP * self._xp.isEnabled()
        classes = {self._class.value: xp} if self._class.value else {}
        recruit = Recruit(self._name.value, classes, race_key=self._race.value)
        if not self._stat_line.value.strip():
            return recruit
        line = read_stat_line(self._stat_line.value)
        block = stat_block(line)
        return replace(
            recruit,
            name=recruit.name or line.name,
            armour_class=block.armour_class,
            hit_dice=str(block.hit_dice),
            hit_points=next(iter(line.hit_points), None),
            stat_line=self._stat_line.value,
        )

    def _plan(self) -> Action[object] | None:
        who, employer_id, terms = self._recruit(), self._employer.value, self._terms.value
        if not who.name.strip():
            return None
        if self._way.value == "offer":
            return lambda tx: add_applicant(tx, who, employer_id, terms)
        if self._way.value == "known":
            known = self._known.value
            return lambda tx: take_on(tx, who, employer_id, terms, loyalty=known, paid_up=True)
        typed = self._dice.value
        return lambda tx: take_on(tx, who, employer_id, terms, typed=typed)

    def _show_them(self, outcome: Outcome[int]) -> None:
        page = APPLICANT if self._way.value == "offer" else RETAINER
        self._controller.go(Place(TAB, page, outcome.value))
