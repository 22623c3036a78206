"""Those to whom something happened in a session, picked from a list one at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.party.people import PersonSummary
from companion.ui.core.widgets.actions import fields_in
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import SPRING, column, discard, panel, row
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import ElidedLabel, icon_button

W = TypeVar("W", bound=QWidget)


class Wording(NamedTuple):
    """The labels of a `Victims` list. In `befell` and `spared`, {} is the person's name."""

    name: str
    first: str
    again: str
    befell: str
    spared: str


class Victims(QWidget, Generic[W]):
    """A list of people that grows as they are picked.

    Each gets a line with their own `details`, which are made from their name.
    """

    changed = Signal()

    def __init__(self, wording: Wording, details_for: Callable[[str], W]) -> None:
        super().__init__()
        self.details: dict[int, W] = {}
        self._wording, self._details_for = wording, details_for
        self._people: Sequence[PersonSummary] = ()
        self._lines: dict[int, QWidget] = {}
        self._list = column()
        self._who: DropDown[int | None] = DropDown(wording.name).fitted()
        self._who.changed.connect(self._add)
        self.setLayout(column(self._list, row(self._who, SPRING)))

    def offer(self, people: Sequence[PersonSummary]) -> None:
        self._people = people
        for person_id in set(self._lines) - {person.id for person in people}:
            self._remove(person_id)
        others = options(person for person in people if person.id not in self._lines)
        prompt = self._wording.again if self._lines else self._wording.first
        self._who.offer([(None, prompt), *others])
        self._who.setVisible(bool(others))

    def _add(self) -> None:
        person_id, name = self._who.value, self._who.currentText()
        if person_id is None:
            return

        def spare() -> None:
            self._remove(person_id)
            self._follow()

        details = self.details[person_id] = self._details_for(name)
        befell = ElidedLabel(self._wording.befell.format(name), "strong")
        spared = icon_button(self._wording.spared.format(name), spare, "close")
        line = self._lines[person_id] = panel(row(befell, (details, 1), spared))
        for field in fields_in(line):
            field.changed.connect(self.changed)
        self._list.addWidget(line)
        self._follow()
        details.setFocus()

    def _follow(self) -> None:
        self.offer(self._people)
        self.changed.emit()

    def _remove(self, person_id: int) -> None:
        del self.details[person_id]
        line = self._lines.pop(person_id)
        discard(line)
