"""Who shares a hoard, what each gets, and the remainder in plain view."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from companion.campaign.journal import sessions
from companion.campaign.party.people import PersonSummary
from companion.campaign.treasury.hoards import coins_in
from companion.campaign.treasury.shares import Share, divide
from companion.rules.core.money import GP, SP, Money, coin_values, show_gp
from companion.rules.treasury.hoards import Find, read_weight
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT, WIDE
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField, TypedField
from companion.ui.core.widgets.layout import SPRING, column, discard, row
from companion.ui.core.widgets.text import ElidedLabel, button, explain, glyph, label
from companion.ui.treasury.haul import Haul


class _Claim(QWidget):
    """One share, as fields."""

    changed = Signal()

    def __init__(self, person: PersonSummary | None, weight: Fraction, outsider: str) -> None:
        super().__init__()
        self.person = person
        self._outsider = TextField("Outsider's name", outsider) if person is None else None
        whose = person.name if person else "the outsider"
        self._weight = TypedField(
            f"Shares for {whose}", weight, lambda text: read_weight(text or "0"), str
        )
        explain(self._weight, "How many shares: 1, 1/2, or 0 for none").setFixedWidth(52)
        self._weight.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.amount = label(look="strong")
        self.amount.setFixedWidth(90)
        self.amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._weight.changed.connect(self.changed)
        if self._outsider:
            self._outsider.changed.connect(self.changed)
        self.setLayout(row((self._outsider or ElidedLabel(whose), 1), self._weight, self.amount))

    @property
    def value(self) -> Share:
        outsider = self._outsider.value if self._outsider else ""
        return Share(self.person.id if self.person else None, self._weight.value, outsider)


class Shares(QWidget):
    """The list of those who share a hoard."""

    changed = Signal()

    def __init__(self, controller: Controller, columns: int = 1) -> None:
        super().__init__()
        self._controller, self._columns = controller, columns
        self._claims: list[_Claim] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(2 * WIDE)
        self._grid.setVerticalSpacing(TIGHT)
        self.coin: DropDown[Money] = DropDown("Round shares down to").fitted()
        self.coin.changed.connect(self.changed)
        self._remainder = label(look="strong")
        self._haul = Haul(controller)
        self._bearers: Collection[int] = ()
        self.setLayout(
            column(
                self._haul,
                self._grid,
                row(button("Add someone else", self._add_outsider, look="link"), SPRING, self.coin),
                row(
                    glyph("treasure-chest", "gold"),
                    label("Left over, to the fund"),
                    SPRING,
                    self._remainder,
                ),
            )
        )

    @property
    def value(self) -> list[Share]:
        return [claim.value for claim in self._claims]

    def refresh(self, people: Sequence[PersonSummary], sharing: Collection[int]) -> None:
        """Those who were already listed keep the shares that the referee gave them."""
        self._bearers = sharing
        copper = coin_values(self._controller.rules)["cp"]
        self.coin.offer(
            [(GP, "In whole gold"), (SP, "In whole silver"), (copper, "In whole copper")]
        )
        agreed = {
            follower.id: follower.share for follower in self._controller.ask(sessions.followers)
        }
        old = {claim.person: claim for claim in self._claims if claim.person}
        outsiders = [claim for claim in self._claims if not claim.person]
        self._claims = [
            old.pop(person)
            if person in old
            else self._claim(person, agreed.get(person.id, Fraction(1)) * (person.id in sharing))
            for person in people
        ] + outsiders
        for claim in old.values():
            discard(claim)
        self._arrange()

    def start_from(
        self, shares: Sequence[Share], coin: Money, people: Sequence[PersonSummary]
    ) -> None:
        """Start afresh from these shares. Whoever has none is listed last."""
        for claim in self._claims:
            discard(claim)
        self._claims = []
        self.refresh([], [])
        by_id = {person.id: person for person in people}
        self._bearers = [share.person_id for share in shares if share.person_id]
        self._claims = [
            self._claim(by_id.pop(s.person_id) if s.person_id else None, s.weight, s.outsider)
            for s in shares
        ]
        self._claims += [self._claim(person, Fraction(0)) for person in by_id.values()]
        self.coin.value = coin
        self._arrange()

    def show_split(self, finds: Sequence[Find]) -> None:
        result = divide(coins_in(finds), self.value, self.coin.value)
        for claim, coins in zip(self._claims, result.amounts, strict=True):
            claim.amount.setText(show_gp(coins.total) if coins.total else "")
        self._haul.weigh(finds, self._bearers)
        self._remainder.setText(show_gp(result.fund.total))

    def _claim(
        self, person: PersonSummary | None, weight: Fraction, outsider: str = "A guide"
    ) -> _Claim:
        claim = _Claim(person, weight, outsider)
        claim.changed.connect(self.changed)
        return claim

    def _add_outsider(self) -> None:
        self._claims.append(self._claim(None, Fraction(1)))
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        for number, claim in enumerate(self._claims):
            self._grid.removeWidget(claim)
            self._grid.addWidget(claim, *divmod(number, self._columns))
            self._grid.setColumnStretch(number % self._columns, 1)
