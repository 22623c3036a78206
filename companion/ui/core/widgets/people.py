"""How people appear in lists, on any tab."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import Sheet
from companion.rules.core.money import GP, XP, show_gp, show_xp
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import LEFTOVERS_EARN, earns_by_spending
from companion.store.core.ledger import PARTY
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import Ticks
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import section

FUND = (PARTY, "The party fund")


def options(people: Iterable[PersonSummary]) -> list[tuple[int, str]]:
    """People as the options of a drop-down."""
    return [(person.id, person.name) for person in people]


class Sharers(QWidget):
    """Who earns from a purchase by the fund. Hidden when anyone else pays, or none can earn."""

    changed = Signal()

    def __init__(self, controller: Controller, columns: int = 2) -> None:
        super().__init__()
        self._controller = controller
        self._ticks: Ticks[int] = Ticks("Shared by", columns)
        self._ticks.changed.connect(self.changed)
        self.setLayout(section("Shared by", self._ticks))

    @property
    def value(self) -> list[int]:
        return self._ticks.value

    def show_for(self, payer: object) -> None:
        rules = self._controller.rules
        self.setVisible(payer == PARTY and (earns_by_spending(rules) or rules[LEFTOVERS_EARN]))
        if payer == PARTY:
            people = self._controller.ask(lambda reader: everyone(reader, Role.CHARACTER))
            self._ticks.offer(options(people), [p.id for p in people if p.status is Status.IN_TOWN])


def gold_to_level(who: Sheet) -> str:
    """What someone must spend to reach the next level. In whole gold pieces, rounded up."""
    gold = who.standing.gold_to_next if who.standing else None
    return "" if gold is None else show_gp(-(-gold // GP) * GP)


def experience_cell(who: Sheet, remarks: Sequence[str] = ()) -> Cell:
    """Someone's XP, with a bar toward the next level."""
    standing = who.standing
    if standing is None:
        return Cell("")
    gold = standing.gold_to_next if who.status is not Status.DEAD else None
    within_reach = standing.by_spending and gold is not None and gold <= who.purse.recovered
    notes = ([f"spend {gold_to_level(who)} to level up"] if within_reach else []) + [*remarks]
    notes += [f"owes {show_xp(who.xp_debt)} XP"] if who.xp_debt else []
    if gold is not None and not within_reach and standing.next_xp:
        notes.append(f"{show_xp(standing.next_xp - standing.xp // XP * XP)} XP to go")
    return Cell(
        show_xp(standing.xp),
        notes[0] if notes else "",
        note_tone="good" if within_reach else "muted",
        end=f"of {show_xp(standing.next_xp)}" if standing.next_xp else "highest level",
        bar=standing.progress,
        tip="\n".join([*notes, f"XP bonus: {standing.xp_percent}"]),
    )


def show_money_columns(grid: Grid[Any], controller: Controller) -> None:
    """Show a grid's columns for the two kinds of money, or else its one for both."""
    for title in ("Recovered", "Ordinary"):
        grid.hide_column(title, not controller.by_spending)
    grid.hide_column("Money", controller.by_spending)
