"""The base classes of what a subject adds to the sheet, to a note, and to "Record session"."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.party.people import PersonSummary
from companion.campaign.party.sheet import Sheet
from companion.ui.core.controller import Controller


class SheetPart(QWidget):
    """A section of a character's sheet. It is hidden unless it `applies`."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def applies(self, who: Sheet) -> bool:
        """Whether the part has anything to show for that person."""
        return True

    def refresh(self, who: Sheet) -> None:
        """Fill the part for that person."""
        raise NotImplementedError


class NotePart(QWidget):
    """A strip above a note's text. It hides itself for a note that it has nothing to say of."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def refresh(self, note_id: int | None) -> None:
        """Fill the strip for that note."""
        raise NotImplementedError


class RecordStep(QWidget):
    """A card of "Record session". It emits `changed` whenever its actions would differ.

    A `rare` one is only a link until the referee wants it.
    """

    changed = Signal()
    title = ""
    rare = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return True

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        """Fill the card for that party.

        Those who came and lived. Keep what the referee has typed.
        """

    def during(self) -> Action[object] | None:
        """The card's action while the party is out.

        Booked on the last day out. May raise a `Refusal`.
        """
        return None

    def after(self) -> Action[object] | None:
        """The card's action in town. Booked after the days in town."""
        return None
