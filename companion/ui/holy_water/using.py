"""Using a vial, with its odds first."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.holy_water import uses
from companion.campaign.holy_water.vials import VialLot
from companion.campaign.party.people import everyone
from companion.rules.holy_water.rituals import Nature
from companion.rules.holy_water.uses import REPELS, Use
from companion.rules.party.prowess import TURNING
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionBar, fields_in
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import column, form, row
from companion.ui.core.widgets.marks import Odds, SecretPill
from companion.ui.core.widgets.people import options
from companion.ui.holy_water.natures import SecretDice

_USES = {
    Use.REPEL: "Repel undead",
    Use.HEAL: "Heal, straight after a fight",
    Use.HEAL_UNHOLY: "Heal a wound from a demon or undead",
    Use.PROTECT: "Draw a circle of protection",
    Use.BLESS: "Bless",
}


class UseForm(QWidget):
    """The form that uses a vial."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._lot: VialLot | None = None
        self._bearer: DropDown[int] = DropDown("Used by")
        self._use = DropDown("To", _USES.items())
        self._undead: DropDown[str] = DropDown("Against")
        self._on: DropDown[int | None] = DropDown("On")
        self._odds, self._truth = Odds(), SecretPill()
        self._dice = SecretDice(hint="2d6")
        self._healing = SecretDice("Real dice for the healing", "to heal")
        self._fields = form(self._bearer, self._use, self._undead, self._on)
        inside = column(self._fields, row((self._odds, 1), self._dice, self._healing), self._truth)
        self.setLayout(inside)
        for field in (self._bearer, self._use, self._undead):
            field.changed.connect(self._show_odds)
        self._bar = ActionBar(controller, "Use a vial", self._plan, fields_in(self))
        self._bar.done.connect(self._clear)
        inside.addWidget(self._bar)

    def show_lot(self, lot: VialLot | None) -> None:
        was, self._lot = self._lot, lot
        people = options(self._controller.ask(everyone))
        self._bearer.offer(people)
        self._on.offer([(None, "Themselves"), *people])
        undead = [row.undead for row in self._controller.rules[REPELS]]
        undead += [row.undead for row in self._controller.rules[TURNING]]
        self._undead.offer((name, name) for name in dict.fromkeys(undead))
        if (
            lot
            and lot.bearer_id
            and (not was or (was.id, was.bearer_id) != (lot.id, lot.bearer_id))
        ):
            self._bearer.value = lot.bearer_id
        self._show_odds()
        self._bar.refresh()

    def _show_odds(self) -> None:
        use, truth = self._use.value, self._lot.truth if self._lot else None
        self._fields.setRowVisible(self._undead, use is Use.REPEL)
        self._fields.setRowVisible(self._on, use is not Use.REPEL)
        self._dice.mind(self._controller)
        self._healing.mind(self._controller, wanted=use is Use.HEAL_UNHOLY)
        useless = truth and truth.nature is not Nature.HOLY
        self._truth.show_secret(
            f"Truly {truth.nature}: no roll will help" if truth and useless else None
        )
        if self._bearer.count():
            bearer, undead = self._bearer.value, self._undead.value
            needed = self._controller.ask(
                lambda reader: uses.needed_by(reader, bearer, use, undead)
            )
            words = needed.because or f"If holy, {needed}"
            self._odds.show_odds(words, needed.chance, needed.reasons)

    def _plan(self) -> Action[object] | None:
        if self._lot is None:
            return None
        return partial(
            uses.use_vial,
            item_id=self._lot.id,
            bearer=self._bearer.value,
            use=self._use.value,
            on=self._on.value,
            undead=self._undead.value,
            typed=self._dice.value,
            typed_healing=self._healing.value,
        )

    def _clear(self) -> None:
        self._dice.value = self._healing.value = None
