"""The builder's left side: what the beast is."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.beasts import GROUPS, NATURES, BeastDesign
from companion.rules.monsters.standard import TRAITS
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.actions import fields_in
from companion.ui.core.widgets.choices import DropDown, Tick, Ticks
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, section
from companion.ui.core.widgets.text import explain
from companion.ui.monsters.choices import SizeChoice


class Description(QWidget):
    """The fields of a beast's design."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name = TextField("Name", hint="What do the locals call it?")
        self._size = SizeChoice()
        self._group: DropDown[str] = DropDown("Lives in")
        self._nature: DropDown[str] = DropDown("Nature")
        self._predator, self._flies = Tick("Predator"), Tick("Flies")
        self._swarm = explain(
            Tick("Swarm"), "Many tiny things as one creature, with the size of the whole"
        )
        self._combat: Ticks[str] = Ticks("Traits that matter in combat")
        self._other: Ticks[str] = Ticks("Other traits")
        self._own = TextField("Your own combat traits", hint="Your own, with commas between")
        self._quirks = TextField("Your own other traits", hint="Your own, with commas between")
        self.setLayout(
            column(
                form(self._name, self._size, self._group, self._nature),
                row(self._predator, self._flies, self._swarm, SPRING, gap=GAP + TIGHT),
                section("Combat traits: +1 to its dice each", self._own, self._combat),
                section("Other traits", self._quirks, self._other),
                SPRING,
                gap=GAP + TIGHT,
            )
        )
        for field in fields_in(self):
            field.changed.connect(self.changed)

    def offer(self, rules: Rulebook) -> None:
        self._group.offer((group.key, group.label) for group in rules[GROUPS])
        self._nature.offer((nature.key, nature.label) for nature in rules[NATURES])
        self._combat.offer((t.name, t.name) for t in rules[TRAITS] if t.combat)
        self._other.offer((t.name, t.name) for t in rules[TRAITS] if not t.combat)
        effects = {trait.name: trait.effect for trait in rules[TRAITS]}
        for tick in (*self._combat.findChildren(Tick), *self._other.findChildren(Tick)):
            explain(tick, effects.get(tick.accessibleName(), ""))

    @property
    def value(self) -> BeastDesign:
        return BeastDesign(
            name=self._name.value,
            size=self._size.value,
            group=self._group.value,
            predator=self._predator.value,
            nature=self._nature.value,
            swarm=self._swarm.value,
            flies=self._flies.value,
            traits=(*self._combat.value, *self._other.value),
            own_traits=self._own.value,
            quirks=self._quirks.value,
        )

    @value.setter
    def value(self, design: BeastDesign) -> None:
        self._name.value = design.name
        self._size.show_size(design.size)
        self._group.value, self._nature.value = design.group, design.nature
        self._predator.value, self._flies.value = design.predator, design.flies
        self._swarm.value = design.swarm
        self._combat.value = self._other.value = design.traits
        self._own.value, self._quirks.value = design.own_traits, design.quirks
