"""Fields for choosing a caster and a spell."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Reader
from companion.campaign.research.casters import caster, casters
from companion.campaign.research.designs import KnownSpell, known_spells
from companion.campaign.research.spell_books import owns
from companion.refusal import Refusal
from companion.rules.research.steps import LEVELS
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import column, panel, row


class CasterChoice(DropDown[int]):
    """A drop-down of casters."""

    def __init__(self, controller: Controller, chosen: int | None = None) -> None:
        super().__init__("Caster")
        self._controller = controller
        self.refresh()
        if chosen is not None:
            self.value = chosen

    def refresh(self) -> None:
        found = (who for who in self._controller.ask(casters) if not who.dead)
        self.offer((who.id, f"{who.name}, {who.calling.lower()} {who.level}") for who in found)

    @property
    def person_id(self) -> int:
        if not self.count():
            raise Refusal("There is no magic-user or cleric yet. Add one on the Party tab.")
        return self.value


def level_choice() -> DropDown[int]:
    """A drop-down of spell levels."""
    return DropDown("Spell level", [(level, f"Level {level}") for level in LEVELS]).fitted()


def not_owned(reader: Reader, person_id: int) -> list[KnownSpell]:
    """The known spells that a caster does not own."""
    spells = known_spells(reader, caster(reader, person_id).tradition)
    return [spell for spell in spells if not owns(reader, person_id, spell.name)]


class SpellField(QWidget):
    """A spell of the lists or of the designer, or any other by its name and level."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Spell")
        self._controller = controller
        self._known: DropDown[KnownSpell | None] = DropDown("Known spell")
        self._name, self._level = TextField("Name of the spell", hint="Its name"), level_choice()
        self._other = panel(row((self._name, 1), self._level))
        self.setLayout(column(self._known, self._other))
        for field in (self._known, self._name, self._level):
            field.changed.connect(self._edited)
        self.offer(lambda reader: [])

    def offer(self, spells: Callable[[Reader], list[KnownSpell]]) -> None:
        found = sorted(self._controller.ask(spells), key=lambda spell: (spell.level, spell.name))
        listed = [(spell, f"{spell.name}, level {spell.level}") for spell in found]
        self._known.offer([(None, "A spell by its name and level"), *listed])
        self._edited()

    def follow(self, who: CasterChoice) -> "SpellField":
        """Offer what the chosen caster has yet to own."""

        def offer() -> None:
            if who.count():
                self.offer(lambda reader: not_owned(reader, who.value))

        who.changed.connect(offer)
        offer()
        return self

    @property
    def value(self) -> KnownSpell | None:
        name = self._name.value.strip()
        return self._known.value or (KnownSpell(name, self._level.value) if name else None)

    def _edited(self) -> None:
        self._other.setEnabled(self._known.value is None)
        if known := self._known.value:
            self._name.value, self._level.value = known.name, known.level
        self.changed.emit()
