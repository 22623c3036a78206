"""Choosing a starting kit."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.party.sheet import sheet
from companion.campaign.treasury.kits import buy_kit
from companion.rules.core.money import Money, show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import capitalised
from companion.rules.treasury.kits import kits_for
from companion.rules.treasury.prices import Basket
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import column
from companion.ui.core.widgets.text import hint


class KitChoice(QWidget):
    """A class's kits with their prices, over what the chosen one holds. No kit is ""."""

    changed = Signal()

    def __init__(self, rules: Rulebook) -> None:
        super().__init__()
        self._rules = rules
        self._kits: dict[str, Basket] = {}
        self._choice, self._wares = DropDown("Starting kit", [("", "None")]), hint()
        self._choice.changed.connect(self._show_wares)
        self._choice.changed.connect(self.changed)
        self.setLayout(column(self._choice, self._wares, gap=TIGHT))

    @property
    def value(self) -> str:
        return self._choice.value

    def offer(self, class_key: str) -> None:
        self._kits = kits_for(class_key, self._rules)
        priced = [(name, f"{name}, {show_gp(kit.cost)}") for name, kit in self._kits.items()]
        self._choice.offer([("", "None"), *priced])
        self._show_wares()

    def choose_within(self, purse: Money) -> None:
        """Choose the dearest kit that so much money buys."""
        affordable = [name for name, kit in self._kits.items() if kit.cost <= purse]
        self._choice.value = affordable[-1] if affordable else ""
        self._show_wares()

    def _show_wares(self) -> None:
        kit = self._kits.get(self.value)
        self._wares.setText(f"{capitalised(kit.label.lower())}." if kit else "")
        self._wares.setVisible(kit is not None)


def kit_dialog(controller: Controller, parent: QWidget, person_id: int) -> ActionDialog:
    """The dialog that fits out someone who is already in the campaign."""
    who, kit = controller.ask(lambda reader: sheet(reader, person_id)), KitChoice(controller.rules)
    if who.standing:
        kit.offer(who.standing.character_class.key)
    kit.choose_within(who.purse.total)
    return ActionDialog(
        controller,
        parent,
        f"A starting kit for {who.name}",
        "Buy",
        lambda: partial(buy_kit, person_id=person_id, kit=kit.value) if kit.value else None,
        hint(f"{who.name} has {show_gp(who.purse.total)}."),
        kit,
    )
