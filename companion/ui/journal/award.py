"""Foes overcome and other awards: in "Record session", and at any time from the menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action
from companion.campaign.journal.awards import Award, Foes, award_party
from companion.campaign.monsters.foes import FoeReader
from companion.campaign.party.experience import shares_of_xp
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.screen.fight.spoils import fights_to_award
from companion.refusal import Refusal
from companion.rules.core.money import XP, show_xp_amount
from companion.rules.core.words import listing
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import ONE_LINE, Grid
from companion.ui.core.widgets.layout import SPRING, column, panel, row, scrolling, section
from companion.ui.core.widgets.marks import Curtain
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, label

MOST_ROWS_SHOWN = 12
HIDDEN_FOES = "The list of foes is hidden while players are watching."

Working = tuple[str, str, str]  # whose, how it is worked out, and the XP


class AwardFields(QWidget):
    """The foes and any other XP, over the working of each share. `booked` is being corrected."""

    changed = Signal()

    def __init__(self, controller: Controller, booked: Award | None = None) -> None:
        super().__init__()
        self._controller, self._booked = controller, booked or Award()
        self._reader: FoeReader | None = None
        self._waiting: dict[int, list[Foes]] = {}
        self._fights: Ticks[int] = Ticks("Fights", 1)
        self._foes = TextField(
            "Foes overcome", ", ".join(map(str, self._booked.foes)), "6 goblins, an ogre"
        )
        explain(self._foes, "For one that the bestiary lacks: 2 cultists (HD 3*), a lich (900 XP)")
        self._pick: DropDown[str] = DropDown("Add a foe").fitted()
        self._pick.setFixedWidth(180)
        self._other = NumberField("Other XP", self._booked.other // XP or None, 0, 10**9, "0")
        self._reason = TextField("Awarded for", self._booked.reason, "a rescue, a riddle solved")
        self._working = Grid[Working](
            "Shares of XP",
            [
                Column("Who", lambda one: one[0], 170),
                Column("How it is worked out", lambda one: Cell(one[1], tone="muted")),
                Column("XP", lambda one: Cell(one[2], strong=True), 116, right=True),
            ],
            choosable=False,
        )
        self._working.hide()
        other = row(self._other, label("more XP to share, for"), (self._reason, 1))
        foes = row(label("Foes"), (self._foes, 1), self._pick)
        self._hidden = self._revealed = False
        self._curtain = Curtain(panel(foes), HIDDEN_FOES, self._reveal)
        self.setLayout(column(self._fights, self._curtain, other, self._working))
        self._pick.changed.connect(self._add_foe)
        for field in (self._fights, self._foes, self._other, self._reason):
            field.changed.connect(self.changed)

    def refresh(self, *, fights: bool = True) -> None:
        """Read the bestiary again, and with `fights`, offer those that have had no award."""
        self._reader = self._controller.ask(lambda reader: FoeReader(reader, self._booked.foes))
        self._pick.offer([("", "From the bestiary…"), *((n, n) for n in self._reader.names)])
        self._hide_unrevealed_foes(self._reader)
        self._waiting = self._controller.ask(fights_to_award) if fights else {}
        told = ((key, listing(map(str, foes))) for key, foes in self._waiting.items())
        self._fights.offer([(key, f"From a fight: {foes}") for key, foes in told], self._waiting)
        self._fights.setVisible(bool(self._waiting))

    def _hide_unrevealed_foes(self, theirs: FoeReader) -> None:
        """The referee may have named a monster that the players do not know of."""
        typed = self._foes.value.casefold()
        self._hidden = False
        if self._controller.watched and typed:
            whole = self._controller.campaign.ask(lambda r: FoeReader(r, self._booked.foes))
            if any(name.casefold() in typed for name in {*whole.names} - {*theirs.names}):
                self._reader, self._hidden = whole, not self._revealed
        else:
            self._revealed = False
        self._curtain.draw(closed=self._hidden)

    def _reveal(self) -> None:
        self._revealed, self._hidden = True, False
        self._curtain.draw(closed=False)
        self.changed.emit()

    def work_out(self, people: Sequence[int]) -> Award:
        """The award as it is entered, whose working among those people is then shown."""
        working: list[Working] = []
        try:
            award = self._award()
            shares = self._controller.ask(
                lambda reader: [
                    (reader.name(person_id), str(share), show_xp_amount(share.xp))
                    for person_id, share in shares_of_xp(reader, award.xp, people).items()
                ]
            )
            if award.xp:
                working = [*map(_working_of, award.foes), *shares]
        finally:
            self._working.show_rows(working)
            self._working.setFixedHeight((min(len(working), MOST_ROWS_SHOWN) + 1) * ONE_LINE + 4)
            self._working.setVisible(bool(working))
        return award

    def _award(self) -> Award:
        if self._hidden:
            raise Refusal(f"{HIDDEN_FOES} Show it to them, or go on when they have gone.")
        fights, booked = self._fights.value, self._booked
        typed = self._reader.read(self._foes.value) if self._reader else []
        other = (self._other.value or 0) * XP
        return Award(
            [*(foes for fight in fights for foes in self._waiting[fight]), *typed],
            booked.other if other == booked.other // XP * XP else other,  # with any fraction
            self._reason.value,
            [*booked.fights, *fights],
        )

    def _add_foe(self) -> None:
        """Add the chosen monster to the list, with its number ready to be typed over."""
        name, self._pick.value = self._pick.value, ""
        before = self._foes.value.strip(" ,")
        before += ", " if before else ""
        self._foes.setText(f"{before}1 {name}")
        self._foes.setFocus()
        self._foes.setSelection(len(before), 1)


def _working_of(foes: Foes) -> Working:
    each = foes.why if foes.why[:1].isdigit() else f"{foes.each:,} {foes.why}"
    return str(foes), f"Each {each}", show_xp_amount(foes.number * foes.each * XP)


def _awarding(fields: AwardFields, people: Sequence[int]) -> Action[object] | None:
    award = fields.work_out(people)
    return partial(award_party, award=award, people=people) if award.foes or award.other else None


class AwardStep(RecordStep):
    """The card for a session's foes, and any other award."""

    title = "Foes overcome, and other awards"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._people: list[int] = []
        self._fields = AwardFields(controller)
        self._fields.changed.connect(self.changed)
        self.setLayout(column(self._fields))

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return bool(party)

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._people = [person.id for person in party]
        self._fields.refresh()

    def during(self) -> Action[object] | None:
        return _awarding(self._fields, self._people)


def award_the_party(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that divides XP among the party: those who are out, or else in town."""
    people = controller.ask(everyone)
    out, home = (
        [person.id for person in people if person.status is status]
        for status in (Status.ADVENTURING, Status.IN_TOWN)
    )
    fields = AwardFields(controller)
    fields.refresh()
    sharers: Ticks[int] = Ticks("Who shares it", 4)
    sharers.offer(options(people), out or home)
    body = scrolling(column(section("Who shares it", sharers), fields, SPRING))

    def plan() -> Action[object] | None:
        return _awarding(fields, sharers.value)

    dialog = ActionDialog(
        controller, parent, "Award the party", "Award", plan, (body, 1), width=820
    )
    dialog.bar.idle = "Name the foes, or an amount of XP."
    dialog.resize(820, 620)
    dialog.open()
