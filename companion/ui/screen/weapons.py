"""Every weapon against a chosen foe, beside the optional rules that sway it."""

from dataclasses import replace

from companion.campaign.combat import fighter_of, gear_of
from companion.campaign.core.reader import Reader
from companion.campaign.monsters.bestiary import bestiary
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import sheet
from companion.rules.combat import settings
from companion.rules.combat.fighters import HUMAN_HEIGHT, Fighter, stand_in, veteran
from companion.rules.core.words import percent
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.screen.comparison import Compared, compare, damage_in_words, gains_in_words
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, Card, between, row, section
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, label
from companion.ui.house_rules.rule_editor import rule_editor

_CHOICES = (settings.INITIATIVE, settings.ATTACK_TABLE)
_SWITCHES = (settings.MASS, settings.SIZE, settings.PARRIES)


def _hit_cell(one: Compared) -> Cell:
    target = one.blow.to_hit
    return Cell(percent(target.chance), tip=f"{target}\n{target.reasons}")


def _damage_cell(one: Compared) -> Cell:
    return Cell(f"{float(one.blow.mean_damage):.2f}", tip=damage_in_words(one.blow.damage))


def _round_cell(one: Compared) -> Cell:
    parts = [f"{float(one.attacks):.2f} attacks", f"{percent(one.blow.to_hit.chance)} to hit"]
    parts += [f"{percent(1 - one.parried)} not parried"] if one.parried else []
    parts += [f"{float(one.blow.mean_damage):.2f} damage"]
    return Cell(f"{float(one.damage_a_round):.2f}", strong=True, tip=" × ".join(parts))


class Weapons(View):
    """The weapons compared, which the Rules page shows in place of an article."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._editors = {rule: rule_editor(controller, rule) for rule in (*_CHOICES, *_SWITCHES)}
        for rule, editor in self._editors.items():
            explain(editor, rule.help or rule.label)
            if isinstance(editor, Tick):
                editor.setText(rule.label)
            else:
                between(editor, 120, 360)
        choices = row(*((self._editors[rule], 9) for rule in _CHOICES), SPRING)
        switches = row(*(self._editors[rule] for rule in _SWITCHES), SPRING, gap=WIDE)

        self._who, self._foe = DropDown[int | None]("Wielder"), DropDown[StatBlock | None]("Foe")
        self._armour_class = NumberField("AC", 7, -10, 19)
        self._height = NumberField("Height in feet", HUMAN_HEIGHT, 1, 600)
        self._plate, self._shield = Tick("In plate"), Tick("Shield")
        for field in (self._who, self._armour_class, self._height, self._plate, self._shield):
            field.changed.connect(self._compare)
        self._foe.changed.connect(self._take_foe)
        self._armour_class.setFixedWidth(48)
        self._height.setFixedWidth(48)
        fields = row(
            (between(self._who, 110, 260), 9),
            label("against", tone="muted"),
            (between(self._foe, 110, 260), 9),
            label("AC", tone="muted"),
            self._armour_class,
            label("Feet tall", tone="muted"),
            self._height,
            self._plate,
            self._shield,
            SPRING,
        )
        columns = [
            Column[Compared]("Weapon", lambda one: Cell(str(one.arm), strong=True), 156),
            Column[Compared]("Hits", _hit_cell, 62, right=True),
            Column[Compared]("Damage", _damage_cell, 78, right=True),
            Column[Compared]("Attacks", lambda one: f"{float(one.attacks):.2f}", 80, right=True),
            Column[Compared]("Per round", _round_cell, 92, right=True),
            Column[Compared](
                "Own AC", lambda one: str(one.armour_class), 74, right=True, optional=True
            ),
            Column[Compared]("Also", self._gains_cell),
        ]
        self._grid = Grid("Weapons compared", columns, choosable=False)
        table = Card(
            "Weapons compared",
            fields,
            (self._grid, 1),
            section("Optional rules of this campaign", choices, switches),
        )
        table.subtitle.setText("Mean damage a round, the deadliest first")
        self.setLayout(row(table))

    def refresh(self) -> None:
        for rule, editor in self._editors.items():
            editor.value = self.controller.rules[rule]  # type: ignore[assignment]
        self._who.offer([(None, "A 1st-level fighter"), *options(self.controller.ask(everyone))])
        was = self._foe.value if self._foe.count() else None
        known = [(entry.block, entry.block.name) for entry in self.controller.ask(bestiary)]
        self._foe.offer([(None, "Any foe"), *known])
        if self._foe.value != was:  # hidden from the players, and so are its numbers
            self._take_foe()
        self._compare()

    def _gains_cell(self, one: Compared) -> Cell:
        return Cell(gains_in_words(one.arm.weapon, self.controller.rules), tone="muted")

    def _take_foe(self) -> None:
        block = self._foe.value
        self._armour_class.value = block.armour_class if block else 7
        self._height.value = max(round(block.feet), 1) if block else HUMAN_HEIGHT
        self._compare()

    def _the_foe(self) -> Fighter:
        rules, armour_class = self.controller.rules, self._armour_class.meant
        foe = stand_in(
            9 if armour_class is None else armour_class,
            rules,
            in_plate=self._plate.value,
            height=self._height.meant or HUMAN_HEIGHT,
            hit_dice=self._foe.value.hit_dice if self._foe.value else None,
        )
        return replace(foe, shield=self._shield.value)

    def _compare(self) -> None:
        foe, person_id = self._the_foe(), self._who.value

        def compared(reader: Reader) -> list[Compared]:
            if person_id is None:
                return compare(veteran(reader.rules), foe, reader.rules)
            own = gear_of(reader, sheet(reader, person_id)).arms
            return compare(fighter_of(reader, person_id), foe, reader.rules, own)

        self._grid.show_rows(self.controller.ask(compared))
