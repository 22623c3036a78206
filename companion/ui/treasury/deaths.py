"""Recording a death, naming an heir, and raising the dead."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core import chronicle
from companion.campaign.core.tx import Action, Tx
from companion.campaign.journal import sessions
from companion.campaign.party.people import Recruit, add_person, describe, everyone
from companion.campaign.party.rolling import roll_character
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import estates
from companion.rules.core.words import tidy_name
from companion.rules.party.classes import CLASSES
from companion.rules.treasury.estates import INHERITANCE_TAX
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog, fields_in
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import hint, label

Heir = int | Literal["later", "newcomer"] | None


class Heirs(QWidget):
    """Who inherits, and the tax. `later` is what to call leaving it open; `above`, other fields."""

    changed = Signal()

    def __init__(
        self, controller: Controller, later: str = "", *above: QWidget, newcomer: bool = True
    ) -> None:
        super().__init__()
        self._controller, self._later, self._newcomer = controller, later, newcomer
        self.heir: DropDown[Heir] = DropDown("Heir")
        self._name = TextField("Heir's name")
        self._class: DropDown[str] = DropDown("Class")
        self._rolled = Tick("Roll scores and starting gold", value=True)
        self.tax = NumberField("Tax", controller.rules[INHERITANCE_TAX], 0, 100)
        self._tax_row = row(self.tax, label("per cent of all money", tone="muted"), SPRING)
        self._form = form(
            *above, self.heir, self._name, self._class, self._rolled, ("Tax", self._tax_row)
        )
        self.setLayout(self._form)
        for field in fields_in(self):
            field.changed.connect(self._follow)

    def offer(self, dead_id: int | None) -> None:
        """Their own retainers come first."""
        people, followers = self._controller.ask(lambda b: (everyone(b), sessions.followers(b)))
        own = {follower.id for follower in followers if follower.leader_id == dead_id}
        heirs: list[tuple[Heir, str]] = [("later", self._later)] if self._later else []
        heirs += [(p.id, f"{p.name}, their retainer") for p in people if p.id in own]
        heirs += [("newcomer", "A new character")] if self._newcomer else []
        heirs += options(p for p in people if p.id not in (*own, dead_id))
        self.heir.offer([*heirs, FUND, (None, "Nobody: it is lost")])
        self._class.offer((one.key, one.label) for one in self._controller.rules[CLASSES])
        self.arrange()

    def clear(self) -> None:
        self.heir.value, self._name.value = "later", ""
        self.tax.value = self._controller.rules[INHERITANCE_TAX]
        self.arrange()

    def arrange(self) -> None:
        for field in (self._name, self._class, self._rolled):
            self._form.setRowVisible(field, self.heir.value == "newcomer")
        self._form.setRowVisible(self._tax_row, self.heir.value not in ("later", None))

    def settle(self, tx: Tx, dead_id: int) -> str:
        """Settle an estate as the fields say. Returns the words for it."""
        heir = self.heir.value
        if heir == "later":
            return ""
        heir_id = self._add_newcomer(tx, dead_id) if heir == "newcomer" else heir
        event_id = estates.settle_estate(tx, dead_id, heir_id, self.tax.value or 0)
        return chronicle.lines(tx, [event_id])[0].words

    def _add_newcomer(self, tx: Tx, dead_id: int) -> int:
        name, player = tidy_name(self._name.value, "The heir"), tx.person(dead_id).player
        if not self._rolled.value:
            return add_person(tx, Recruit(name, {self._class.value: 0}, player))
        person_id = roll_character(tx, player, self._class.value)
        describe(tx, person_id, name=name)
        return person_id

    def _follow(self) -> None:
        self.arrange()
        self.changed.emit()


def record_death(controller: Controller, parent: QWidget, person_id: int | None = None) -> None:
    """Open the dialog that records a death."""
    who = DropDown("Who", options(controller.ask(everyone)))
    who.value = person_id or 0
    cause = TextField("Cause", hint="How did it happen?")
    heirs = Heirs(controller, "Decide later", who, cause)
    who.changed.connect(lambda: heirs.offer(who.value))
    heirs.offer(who.value if who.count() else None)

    def fall(tx: Tx) -> None:
        die(tx, who.value, cause.value)
        if words := heirs.settle(tx, who.value):
            tx.say(words)

    words = hint("The heir gets their money, items, debts, retainers and any stronghold.")
    ActionDialog(controller, parent, "Record a death", "Record", lambda: fall, heirs, words).open()


def raise_dead(controller: Controller, parent: QWidget, person_id: int) -> None:
    """Open the dialog that raises the dead."""
    name = controller.ask(lambda reader: reader.name(person_id))
    cost, lost = AmountField(controller, "Cost"), NumberField("Constitution lost", 0, 0, 15)
    payer = DropDown("Paid by", [FUND, (person_id, name), *options(controller.ask(everyone))])
    if controller.ask(lambda reader: reader.purse(person_id).total > reader.purse(PARTY).total):
        payer.value = person_id

    def plan() -> Action[object]:
        price, points = cost.value or 0, lost.value or 0
        return lambda tx: estates.raise_dead(tx, person_id, price, payer.value, points)

    words = hint("What an heir has already inherited stays with the heir.")
    ActionDialog(
        controller, parent, f"Raise {name}", "Raise", plan, form(cost, payer, lost), words
    ).open()
