"""The order of battle: a short line for each combatant, of which several can be selected."""

from companion.campaign.screen.fight.overview import InFight
from companion.rules.core.words import listing
from companion.store.screen.fight import CombatantFate
from companion.ui.core.theme import Tone
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import Grid

_ROW = 20  # twenty fit in a window 720 high


def _name_cell(one: InFight) -> Cell:
    tone: Tone = "muted" if not one.able else "accent" if one.foe else "text"
    return Cell(one.name, tone=tone, strong=one.able, struck=one.fate is CombatantFate.DEAD)


def _state_cell(one: InFight) -> Cell:
    kit, out = one.kit, one.fate is not CombatantFate.FIGHTING
    held = ([str(kit.arm)] if kit.arm.weapon.key else []) + (["shield"] if kit.shield else [])
    parts = [one.fate, *one.remarks] if out else [*one.remarks, ", ".join(held)]
    words = " · ".join(filter(None, parts))
    return Cell(words, tone="bad" if not (out or one.able) else "muted", tip=words)


def _turn_cell(one: InFight) -> Cell:
    if one.turn is None:
        idle = "next round" if one.segments == [] else "done"
        return Cell(idle if one.able else "", tone="muted")
    if one.segments is None:
        return Cell("ready", tone="good")
    left = [str(segment) for segment in one.segments if segment >= one.turn]
    return Cell(", ".join(left), tone="good", tip=f"Acts on segment {listing(left)}")


def _health_cell(one: InFight) -> Cell:
    if one.hit_points is None:
        return Cell("")
    left, most = one.hit_points
    tip = f"{one.name} has {left} of {most} hit points"
    tone: Tone = "bad" if 2 * left <= most else "text"
    return Cell(str(left), end=f"of {most}", tone=tone, secret=one.foe, tip=tip)


def _class_cell(one: InFight) -> Cell:
    known = "" if one.armour_class is None else str(one.armour_class)
    return Cell(known, tone="secret" if one.foe else "text")


class OrderOfBattle(Grid[InFight]):
    """The list of combatants."""

    def __init__(self) -> None:
        columns = [
            Column[InFight]("Who", _name_cell),
            Column[InFight]("State", _state_cell),
            Column[InFight]("Side", lambda one: "Foe" if one.foe else "Party", 60, optional=True),
            Column[InFight]("Acts", _turn_cell, 84),
            Column[InFight]("Hit points", _health_cell, 100),
            Column[InFight]("AC", _class_cell, 48, right=True),
        ]
        super().__init__("Order of battle", columns, row_height=_ROW)
        self.verticalHeader().setMinimumSectionSize(_ROW)
        self.verticalHeader().setDefaultSectionSize(_ROW)
