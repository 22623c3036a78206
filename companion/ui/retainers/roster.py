"""Retainers under their employers, beside whoever is chosen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.people import PersonSummary
from companion.campaign.party.sheet import sheet
from companion.campaign.retainers.households import ApplicantView, Household, households, masterless
from companion.campaign.retainers.morale import roll_all_waiting
from companion.campaign.retainers.prompts import APPLICANT, EMPLOYER, RETAINER
from companion.campaign.retainers.roster import Retainer, retainer
from companion.rules.core.calendar import MOON
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import (
    Card,
    EmptyOr,
    EmptyState,
    between,
    divider,
    row,
)
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import ElidedLabel, button, icon_button
from companion.ui.core.widgets.widths import FORM_WIDTH
from companion.ui.party.sheet.card import SheetCard
from companion.ui.retainers.applicant import ApplicantCard
from companion.ui.retainers.employer import EmployerCard, roll_applicant
from companion.ui.retainers.morale import MoraleDialog
from companion.ui.retainers.newcomers import NewRetainer
from companion.ui.retainers.service import ServicePage
from companion.ui.retainers.terms import TermsPage

_INDENT = "\u2003\u2002"
_NOTHING = Cell("")


class _ListRow(NamedTuple):
    """An employer, a retainer or an applicant in the list."""

    page: str
    id: int
    who: Cell
    wage: Cell = _NOTHING
    loyalty: Cell = _NOTHING
    household: Household | None = None


def _employer_row(house: Household) -> _ListRow:
    who, places = house.employer, house.places
    facts = [str(places)]
    facts += [who.status] if who.status is not Status.IN_TOWN else []
    tip = f"Charisma {house.charisma or 'unknown'} allows {count(places.most, 'retainer')}."
    name = Cell(who.name, " · ".join(facts), "accent", strong=True, tip=tip)
    outlay = _NOTHING
    if owed := sum(debt.amount for debt in house.debts):
        outlay = Cell(f"owes {show_gp(owed)}", tone="bad")
    elif weekly := sum(notice.weekly for notice in house.notices):
        outlay = Cell(f"{show_gp(weekly)} a week", "advertising", "muted")
    return _ListRow(EMPLOYER, who.id, name, outlay, household=house)


def _retainer_row(one: Retainer, house: Household) -> _ListRow:
    facts = [one.terms.post] + ([one.status] if one.status is not house.employer.status else [])
    name = Cell(_INDENT + one.name, _INDENT + " · ".join(filter(None, facts)), strong=True)
    wage = Cell(one.terms.pay, (f"{one.terms.share} share" if one.terms.share else ""))
    if one.arrears:
        wage = Cell(one.terms.pay, f"owed {show_gp(one.arrears)}", note_tone="bad")
    loyalty = _NOTHING
    if secrets := one.secrets:
        waiting = {
            "will desert": secrets.deserting and not secrets.morale.deserts,
            "a roll is waiting": secrets.check_since is not None,
            "went unpaid": secrets.unpaid_since is not None,
        }
        note = next((words for words, is_so in waiting.items() if is_so), "")
        tip = str(secrets.morale.score)
        loyalty = Cell(str(secrets.morale), note, note_tone="bad", secret=True, tip=tip)
    return _ListRow(RETAINER, one.id, name, wage, loyalty, house)


def _applicant_row(one: ApplicantView, house: Household) -> _ListRow:
    state = "applying" if one.offer_doubted is None else "unsure of the offer"
    note = " · ".join(filter(None, (one.terms.post, state)))
    name = Cell(_INDENT + one.name, _INDENT + note, note_tone="gold")
    return _ListRow(
        APPLICANT, one.id, name, Cell(one.terms.pay, "to agree", "muted"), household=house
    )


def _masterless_row(reader: Reader, who: PersonSummary) -> _ListRow:
    last = retainer(reader, who.id)
    if last is None:
        return _ListRow(RETAINER, who.id, Cell(who.name, "in nobody's service", strong=True))
    note = " · ".join(filter(None, (last.terms.post, f"served {last.employer}", last.ending)))
    owed = Cell(f"owed {show_gp(last.arrears)}", tone="bad") if last.arrears else _NOTHING
    return _ListRow(RETAINER, who.id, Cell(who.name, note, strong=True), owed)


def _present_rows(houses: list[Household]) -> Iterator[_ListRow]:
    for house in houses:
        yield _employer_row(house)
        yield from (_retainer_row(one, house) for one in house.retainers)
        yield from (_applicant_row(one, house) for one in house.applicants)


def _totals(retainers: list[Retainer]) -> str:
    spans = ((one.terms.wage, one.terms.per.span) for one in retainers)
    bill = sum(wage * MOON // span for wage, span in spans if span)
    return f"{len(retainers)} in service" + (f" · {show_gp(bill)} a moon" if bill else "")


class Retainers(View):
    """The Retainers tab."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[_ListRow](
            "Retainers and their employers",
            [
                Column("Who", lambda row: row.who),
                Column("Wage", lambda row: row.wage),
                Column("Loyalty", lambda row: row.loyalty),
            ],
            row_height=46,
            empty="Nobody.",
        )
        self._list.chose.connect(self._show_chosen)
        self._former = Tick("Former retainers")
        self._former.changed.connect(self.refresh)
        self._waiting = button("Roll the checks due", self._roll_waiting, look="link")
        self._morale = button("Check morale", self._check_morale, "flag-variant-outline")
        self._roll = button("Roll applicant", self._roll_applicant, "dice-multiple")
        tools = [self._morale, icon_button("Add a retainer", self._add, "plus"), self._roll]
        self._totals = ElidedLabel(tone="muted")
        foot = row((self._totals, 1), self._waiting, self._former)
        listed = Card("Retainers", (self._list, 1), divider(), foot, tools=tools)

        own = [
            ("service", "Service", lambda: ServicePage(controller)),
            ("terms", "Terms", lambda: TermsPage(controller)),
        ]
        self._sheet = SheetCard(controller, own)
        self._chosen = Pages(
            [
                (RETAINER, "", lambda: self._sheet),
                (APPLICANT, "", lambda: ApplicantCard(controller)),
                (EMPLOYER, "", lambda: EmployerCard(controller)),
            ]
        )
        self._chosen.turn_to(RETAINER)
        between(self._chosen, 456, FORM_WIDTH)
        nobody = EmptyState(
            "shield-account",
            "No retainers yet",
            "Hired torchbearers, sergeants and war dogs are listed here. Add a character first.",
            button(
                "Go to the party", lambda: controller.go(Place("party")), "arrow-right", "primary"
            ),
        )
        self._stack = EmptyOr(self, nobody, row((listed, 5), (self._chosen, 3), gap=WIDE))

    def refresh(self) -> None:
        houses, loose = self.controller.ask(lambda reader: (households(reader), masterless(reader)))
        self._former.setVisible(any(loose.values()))
        self._former.value = former = self._former.value and any(loose.values())
        listed = {(RETAINER, who.id): who for who, served in loose.items() if served == former}
        present = {} if former else {(row.page, row.id): row for row in _present_rows(houses)}

        def fetch(keys: Sequence[tuple[str, int]]) -> list[_ListRow]:
            return self.controller.ask(
                lambda reader: [present.get(k) or _masterless_row(reader, listed[k]) for k in keys]
            )

        first_time = self._list.chosen_key is None
        self._list.show_lazily([*listed, *present], fetch)
        retainers = [one for house in houses for one in house.retainers]
        if first_time and retainers:
            self._list.choose((RETAINER, retainers[0].id))
        self._list.hide_column("Loyalty", self.controller.watched or former)
        self._stack.show_contents(bool(houses or loose))
        self._totals.setText(_totals(retainers))
        self._morale.setEnabled(bool(retainers))
        waiting = any(one.secrets and one.secrets.check_since is not None for one in retainers)
        self._waiting.setVisible(waiting)
        self._show_chosen()

    def reveal(self, place: Place) -> None:
        if place.id is None:
            return
        key = (place.page or RETAINER, place.id)
        for former in (False, True):
            if self._list.chosen_key != key:
                self._former.setChecked(former)
                self._list.choose(key)
        self._sheet.turn_to("service")  # where whatever is due is answered

    def _show_chosen(self) -> None:
        chosen = self._list.chosen
        page, house = (chosen.page, chosen.household) if chosen else (RETAINER, None)
        self._roll.setEnabled(house is not None and house.employer.status is not Status.DEAD)
        # Even behind another card the sheet is kept fresh, so that no secret lingers in it.
        shown = chosen.id if chosen and page == RETAINER else self._employer_id
        self._sheet.show_sheet(
            self.controller.ask(lambda reader: sheet(reader, shown)) if shown else None
        )
        if self._chosen.key != page:
            self._chosen.turn_to(page)
        card = self._chosen.current
        if chosen and house and isinstance(card, ApplicantCard):
            card.show_applicant(next(a for a in house.applicants if a.id == chosen.id))
        elif house and isinstance(card, EmployerCard):
            card.show_household(house)

    @property
    def _employer_id(self) -> int | None:
        chosen = self._list.chosen
        return chosen.household.employer.id if chosen and chosen.household else None

    def _roll_applicant(self) -> None:
        if self._employer_id:
            roll_applicant(self.controller, self._employer_id)

    def _add(self) -> None:
        NewRetainer(self.controller, self, self._employer_id).open()

    def _check_morale(self) -> None:
        selected = [row.id for row in self._list.selected if row.page == RETAINER]
        MoraleDialog(self.controller, self, only=selected if len(selected) > 1 else ()).open()

    def _roll_waiting(self) -> None:
        self.controller.attempt(roll_all_waiting)
