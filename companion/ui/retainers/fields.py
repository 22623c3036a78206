"""Fields that several of the tab's forms share."""

from fractions import Fraction

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from companion.campaign.party.people import everyone
from companion.campaign.retainers.applicants import kinds_wanted
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import MOST_TROOPS, PayPeriod, Terms
from companion.rules.treasury.hoards import read_weight
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField, TypedField
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, label


def employers(controller: Controller) -> list[tuple[int, str]]:
    """The characters who could hire, as options."""
    characters = controller.ask(lambda reader: everyone(reader, Role.CHARACTER))
    return options(sorted(characters, key=lambda who: who.status is Status.RETIRED))


def job_field(controller: Controller, name: str, hint: str) -> TextField:
    """A field for a job. Any words will do. It suggests the kinds that the tables know."""
    field = TextField(name, hint=hint)
    field.suggest(controller.ask(kinds_wanted))
    return field


class TermsFields(QObject):
    """The fields of a retainer's terms.

    Put its `rows` in a form, so that they line up with the rest.
    """

    changed = Signal()
    committed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.job = job_field(controller, "Job", "Torchbearer, sergeant, war dog")
        self._wage = AmountField(controller, "Wage")
        self._per = DropDown("Paid by the", [(per, f"a {per}") for per in PayPeriod])
        self._share = TypedField("Share", Fraction(0), lambda text: read_weight(text or "0"), str)
        self._share.setFixedWidth(52)
        self._share.setAlignment(Qt.AlignmentFlag.AlignCenter)
        explain(self._share, "Of each hoard, where a character takes 1. Often 1/2.")
        self._troops = NumberField("Troops led", None, 0, MOST_TROOPS, "0")
        explain(self._troops, "A sergeant's troops take no places, and do as the sergeant does.")
        self._along = Tick("Goes on adventures", value=True)
        self.value = Terms()
        for typed in (self.job, self._wage, self._share, self._troops):
            typed.changed.connect(self.changed)
            typed.committed.connect(self.committed)
        for picked in (self._per, self._along):
            picked.changed.connect(self.changed)
            picked.changed.connect(self.committed)

    def rows(self) -> list[QWidget | tuple[str, QLayout]]:
        troops = row(label("Troops led", tone="muted"), self._troops)
        return [
            self.job,
            ("Wage", row(self._wage, (self._per, 1))),
            ("Share", row(self._share, SPRING, troops, gap=GAP)),
            self._along,
        ]

    @property
    def value(self) -> Terms:
        return Terms(
            self.job.value,
            self._wage.value or 0,
            self._per.value,
            self._share.value,
            self._troops.value or 0,
            self._along.value,
        )

    @value.setter
    def value(self, terms: Terms) -> None:
        self.job.value, self._wage.value, self._per.value = terms.job, terms.wage or None, terms.per
        self._share.value, self._troops.value = terms.share, terms.troops or None
        self._along.value = terms.comes_along
