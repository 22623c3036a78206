"""Every number of one of the referee's own monsters, edited in place."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.standard import read_list, read_traits
from companion.rules.monsters.stat_block import (
    MOST_TRAITS,
    MOST_XP,
    StatBlock,
    read_attacks,
    read_saves,
    show_attacks,
    show_saves,
)
from companion.rules.party.hit_dice import read_hit_dice
from companion.ui.core.widgets.actions import fields_in
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.fields import NumberField, TextField, TypedField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.text import label
from companion.ui.monsters.choices import SizeChoice

BLANK = StatBlock("", read_hit_dice("1"))


class StatBlockFields(QWidget):
    """The fields of a stat block."""

    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name = TextField("Name")
        self._hit_dice = TypedField("Hit dice", BLANK.hit_dice, read_hit_dice, str)
        self._armour = NumberField("AC", None, -10, 19)
        self._move, self._fly = NumberField("Move", most=999), NumberField("Fly", most=999)
        self._morale, self._drain = (
            NumberField("Morale", None, 2, 12),
            NumberField("Drains", most=10),
        )
        self._attacks = TypedField(
            "Attacks", BLANK.attacks, read_attacks, show_attacks, "2 × claw 1d4"
        )
        self._size, self._traits = SizeChoice(), TextField("Traits", hint="With commas between")
        self._alignment = TextField("Alignment", hint="law, neutral or chaos")
        self._appearing = TextField("Appearing", hint="3-18")
        self._in_lair = NumberField("In lair, %", most=100)
        self._treasure = TextField("Treasure", hint="A to I")
        self._gold = TextField("More gp", hint="1d6 each")
        self._magical, self._undead, self._swarm = Tick("Magical"), Tick("Undead"), Tick("Swarm")
        self._xp = NumberField("XP value", None, 0, MOST_XP, "by dice")
        self._specials = NumberField("Asterisks", None, 0, MOST_TRAITS, "auto")
        self._thac0 = NumberField("THAC0", None, -10, 30, "by dice")
        self._saves = TypedField("Saves", BLANK.own_saves, read_saves, show_saves, "by dice")
        pairs = (
            (self._hit_dice, self._armour),
            (self._move, self._fly),
            (self._morale, self._drain),
            (self._appearing, self._in_lair),
            (self._treasure, self._gold),
            (self._xp, self._specials),
        )
        for first, second in pairs:
            first.setFixedWidth(70)
            second.setFixedWidth(70)
        lines = [
            (a.accessibleName(), row(a, SPRING, label(b.accessibleName(), tone="muted"), b))
            for a, b in pairs
        ]
        lines.append(("Saves", row((self._saves, 1), label("THAC0", tone="muted"), self._thac0)))
        self._thac0.setFixedWidth(70)
        ticks = row(self._magical, self._undead, self._swarm, SPRING)
        others = (self._attacks, self._size, self._alignment, self._traits)
        self.setLayout(column(form(self._name, *lines, *others), ticks))
        for field in fields_in(self):
            (field.committed if isinstance(field, TypedField) else field.changed).connect(
                self.committed
            )

    def show_block(self, block: StatBlock) -> None:
        self._name.value, self._hit_dice.value = block.name, block.hit_dice
        self._armour.value, self._morale.value = block.armour_class, block.morale
        self._move.value, self._fly.value = block.move, block.fly or None
        self._attacks.value, self._drain.value = block.attacks, block.drain or None
        self._size.show_size(block.size)
        self._traits.value = ", ".join(trait.name for trait in block.traits)
        self._appearing.value, self._in_lair.value = block.appearing, block.lair_percent or None
        self._treasure.value, self._gold.value = block.treasure, block.extra_gold
        self._magical.value, self._undead.value = block.magical, block.undead
        self._swarm.value, self._alignment.value = block.swarm, block.alignment
        self._xp.value, self._specials.value = block.xp, block.special_abilities
        self._thac0.value, self._saves.value = block.thac0, block.own_saves

    def applied_to(self, block: StatBlock, rules: Rulebook) -> StatBlock:
        """The stat block with what the fields hold.

        A trait that it already had keeps its own wording.
        """
        had = {trait.name: trait for trait in block.traits}
        traits = zip(
            read_list(self._traits.value), read_traits(self._traits.value, rules), strict=True
        )
        return replace(
            block,
            name=self._name.value,
            hit_dice=self._hit_dice.value,
            armour_class=9 if self._armour.value is None else self._armour.value,
            move=self._move.value or 0,
            fly=self._fly.value or 0,
            attacks=self._attacks.value,
            morale=self._morale.value,
            size=self._size.value,
            traits=tuple(had.get(name, trait) for name, trait in traits),
            swarm=self._swarm.value,
            alignment=self._alignment.value,
            drain=self._drain.value or 0,
            magical=self._magical.value,
            undead=self._undead.value,
            appearing=self._appearing.value.strip(),
            lair_percent=self._in_lair.value or 0,
            treasure=self._treasure.value,
            extra_gold=self._gold.value.strip().lower(),
            own_saves=self._saves.value,
            thac0=self._thac0.value,
            xp=self._xp.value,
            special_abilities=self._specials.value,
        )
