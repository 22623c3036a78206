"""A hoard's weight, beside what the party can carry."""

from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QWidget

from companion.campaign.gear.loads import SpareRoom, spare_room
from companion.rules.core.reasons import Reasoned
from companion.rules.core.words import count
from companion.rules.gear.hauls import hoard_weight
from companion.rules.gear.tables import LOAD
from companion.rules.treasury.hoards import Find
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.layout import column
from companion.ui.core.widgets.text import explain, hint, set_tone


def _advice(weight: int, room: SpareRoom) -> str:
    easily, at_most = room.at_its_pace.value, room.at_most.value
    if weight > at_most:
        return f"{weight - at_most:,} more than the party can carry."
    if weight > easily:
        return f"The party can carry {at_most:,}, but over {easily:,} slows it."
    return f"The party can carry {easily:,} without slowing."


def _parts(title: str, sum_of: Reasoned) -> str:
    return f"{title}: " + ", ".join(f"{part.why} {part.amount:,}" for part in sum_of.modifiers)


class Haul(QWidget):
    """A line of advice on carrying a hoard home. Nothing is booked by it."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._words = controller, hint()
        self.setLayout(column(self._words))

    def weigh(self, finds: Sequence[Find], bearers: Collection[int]) -> None:
        rules = self._controller.rules
        weight = hoard_weight(finds, rules)
        explain(self._words, "").clear()
        self.setVisible(bool(weight.value and bearers) and rules[LOAD] != "ignored")
        if self.isHidden():
            return
        room = self._controller.ask(lambda reader: spare_room(reader, bearers))
        self._words.setText(
            f"It weighs {count(weight.value, 'coin')}. {_advice(weight.value, room)}"
        )
        set_tone(self._words, "bad" if weight.value > room.at_most.value else "muted")
        explain(self._words, f"{_parts('Weight', weight)}\n{_parts('Room at most', room.at_most)}")
