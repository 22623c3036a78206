"""Who carries which vials, when they lapse, and what came of those that were used."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.holy_water import uses
from companion.campaign.holy_water.uses import PastUse
from companion.campaign.holy_water.vials import VialLot, vial_lots
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import for_each
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    divider,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.text import button, explain, hint
from companion.ui.core.widgets.widths import FORM_WIDTH
from companion.ui.holy_water import vial_dialogs
from companion.ui.holy_water.using import UseForm


def _carrier(lot: VialLot) -> Cell:
    return Cell(lot.kept, f"from {lot.source}" if lot.source else lot.name, strong=True)


def _believed(lot: VialLot) -> Cell:
    if lot.sanctified:
        return Cell(lot.belief, "keeps for ever", tone="gold")
    if lot.lapsed:
        return Cell(lot.belief, "no longer holy", tone="muted")
    return Cell(lot.belief, "in a plain container", tone="accent")


def _truly(lot: VialLot) -> Cell:
    truth = lot.truth
    return Cell(truth.nature.capitalize(), truth.why, secret=True) if truth else Cell("")


def _seen(use: PastUse) -> Cell:
    return Cell(use.seen.words, use.seen.day + (f" · {use.told.words}" if use.told else ""))


def _result(use: PastUse) -> Cell:
    if use.result is None:
        return Cell("")
    told, tip = "Told" if use.told else "Not yet told", f"{use.result.words}.\n{use.result.dice}"
    return Cell(use.result.words, told, secret=True, tip=tip)


class Vials(View):
    """The Vials page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._latest_use = 0
        self._list = Grid[VialLot](
            "Vials",
            [
                Column("Carried by", _carrier),
                Column("Vials", lambda lot: f"{lot.vials:,}", 52, right=True),
                Column("Believed", _believed),
                Column("Truly", _truly),
            ],
            row_height=TWO_LINES,
            empty="Every vial has been used.",
        )
        self._list.chose.connect(self._show_lot)
        self._used = Grid[PastUse](
            "Vials used",
            [Column("What they saw", _seen), Column("What it did", _result)],
            row_height=TWO_LINES,
            empty="No vial has been used yet.",
        )
        self._used.selectionModel().selectionChanged.connect(self._show_use)
        self._tell = button("Tell the players", self._tell_players, "eye-outline")
        explain(
            self._tell, "Shows what the vial did, and gives back hit points. A curse stays hidden."
        )
        self._enters = [
            button("Add vials", partial(vial_dialogs.enter, controller, self)) for _ in range(2)
        ]
        buy = partial(button, "Buy vials", partial(vial_dialogs.buy, controller, self), "plus")
        self._stock = Card("Vials", (self._list, 1), tools=[self._enters[0], buy()])
        used = Card("Used", (self._used, 1), tools=[self._tell])
        empty = EmptyState(
            "bottle-tonic-outline",
            "No vials yet",
            "Fill them at a shrine's font, or buy them from a temple. A vial can repel undead, "
            "heal, protect or bless, if it is really holy.",
            buy("primary"),
            self._enters[1],
        )
        left = column((self._stock, 3), (used, 2), gap=WIDE)
        self._stack = EmptyOr(self, empty, row((left, 3), (self._lot_card(), 2), gap=WIDE))

    def _lot_card(self) -> Card:
        self._form = UseForm(self.controller)
        self._decide = button(
            "Set the truth", self._opens(vial_dialogs.set_truth), "pencil-outline"
        )
        strike = button("Remove one", self._strike_off, "close")
        explain(strike, "For a vial used at the table. Nothing is rolled.")
        hand = button("Hand out", self._opens(vial_dialogs.hand_out), "hand-coin-outline")
        words = hint("Players learn what a vial did, and are healed, only when you tell them.")
        using = section("Use one", self._form)
        inside = column(row(hand, strike, self._decide), divider(), using, words, SPRING, gap=WIDE)
        self._card = Card("Lot", scrolling(inside))
        between(self._card, 420, FORM_WIDTH)
        return self._card

    def _opens(self, dialog: Callable[[Controller, QWidget, VialLot], None]) -> Callable[[], None]:
        return lambda: dialog(self.controller, self, self._lot)

    @property
    def _lot(self) -> VialLot:
        assert self._list.chosen
        return self._list.chosen

    def refresh(self) -> None:
        lots, used = self.controller.ask(lambda reader: (vial_lots(reader), uses.past_uses(reader)))
        self._stack.show_contents(bool(lots or used))
        self._list.show_rows(sorted(lots, key=lambda lot: (lot.lapsed, lot.kept.casefold())))
        self._list.hide_column("Truly", self.controller.watched)
        self._used.show_rows(used)
        self._used.hide_column("What it did", self.controller.watched)
        # A use that has just been made is the one to tell.
        if used and used[0].id != self._latest_use:
            self._latest_use = used[0].id
            self._used.choose(used[0].id)
        believed = sum(lot.vials for lot in lots if not lot.lapsed)
        self._stock.subtitle.setText(f"{believed:,} believed holy")
        for secret in (*self._enters, self._decide):
            secret.setVisible(not self.controller.watched)
        self._show_lot()
        self._show_use()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_lot(self) -> None:
        lot = self._list.chosen
        self._card.setVisible(lot is not None)
        self._form.show_lot(lot)
        if lot:
            self._card.title.setText(lot.kept)
            self._card.subtitle.setText(count(lot.vials, "vial"))

    def _show_use(self) -> None:
        self._tell.setEnabled(any(not use.told for use in self._used.selected))

    def _tell_players(self) -> None:
        untold = [use.id for use in reversed(self._used.selected) if not use.told]
        self.controller.attempt(for_each(uses.tell_result, untold, "vials' results are told"))

    def _strike_off(self) -> None:
        lots = [lot.id for lot in self._list.selected]
        self.controller.attempt(for_each(uses.strike_off, lots, "vials are removed"))
