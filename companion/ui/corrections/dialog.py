"""What every correction's dialog has: the wrong line, and what would change."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.outcome import Outcome
from companion.campaign.corrections.changes import Change, Totals
from companion.rules.core.money import show_gp, show_xp
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog, Plan
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Piece
from companion.ui.core.widgets.text import ElidedLabel, explain


def _figure(title: str, show: Callable[[Totals], str], width: int) -> Column[Change]:
    def cell(change: Change) -> Cell:
        was, now = show(change.before), show(change.after)
        if was == now:
            return Cell(now, tone="muted")
        return Cell(f"{was.removesuffix(' gp') or 0} → {now or 0}", strong=True)

    return Column(title, cell, width, right=True)


def _who(change: Change) -> Cell:
    moved = change.before.status != change.after.status
    return Cell(change.name, end=change.after.status if moved else "")


class CorrectionDialog(ActionDialog):
    """A correction's fields, over a table of what it would change."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        what: str,
        line: ChronicleLine,
        plan: Plan,
        *pieces: Piece,
        verb: str = "Correct it",
    ) -> None:
        self._changes = Grid[Change](
            "What changes",
            [
                Column("What changes", _who),
                _figure("Purse", lambda f: show_gp(f.purse), 190),
                _figure("Debts", lambda f: show_gp(f.debt) if f.debt else "", 150),
                _figure("XP", lambda f: show_xp(f.xp) if f.level or f.xp else "", 150),
                _figure("Level", lambda f: str(f.level or ""), 76),
            ],
            empty="No purse, debt, XP or level changes.",
            choosable=False,
        )
        self._changes.setMinimumHeight(136)
        was = explain(ElidedLabel(f"{line.day}: {line.words}.", tone="muted"), line.words)
        pieces = (was, *pieces, (self._changes, 2))
        super().__init__(controller, parent, f"Correct {what}", verb, plan, *pieces, width=820)
        self.bar.idle = "Later work and all dice will stand."
        self.bar.previewed.connect(self._show_changes)

    def _show_changes(self, outcome: Outcome[list[Change]] | None) -> None:
        self._changes.show_rows(outcome.value if outcome else [])
