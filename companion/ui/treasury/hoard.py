"""Splitting a hoard, in the Treasury and in "Record session"."""

from collections.abc import Mapping, Sequence

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Action, Tx
from companion.campaign.journal import sessions
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Split, shares_in
from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller, View
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import GAP, WIDE
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    between,
    column,
    divider,
    form,
    row,
    scrolling,
)
from companion.ui.core.widgets.widths import FORM_WIDTH, narrow
from companion.ui.treasury.finds import Finds
from companion.ui.treasury.shares import Shares


def _splitting(finds: Finds, shares: Shares) -> Action[Split] | None:
    name, waiting = finds.name.value, list(finds.waiting)
    try:
        found = finds.value
    except Refusal:
        shares.show_split([])  # or the shares of a hidden hoard would give it away
        raise
    claims, coin = shares.value, shares.coin.value
    shares.show_split(found)
    if not found:
        return None

    def split(tx: Tx) -> Split:
        for prepared in waiting:
            prepared.take(tx)
        return split_hoard(tx, name, found, claims, coin)

    return split


class HoardStep(RecordStep):
    """The card for a session's hoard."""

    title = "The hoard"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._finds, self._shares = Finds(controller), Shares(controller, columns=2)
        self._finds.changed.connect(self.changed)
        self._shares.changed.connect(self.changed)
        self.setLayout(column(self._finds, self._shares, gap=WIDE))
        self._shares.hide()

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        self._finds.refresh(party)
        self._shares.refresh(party, [person.id for person in party])

    def writing(self) -> dict[str, str]:
        """A prepared hoard is picked anew, or its copy would leave it there to be taken twice."""
        finds = self._finds
        return {} if finds.waiting else {"hoard": finds.text, "found": finds.name.value}

    def take_up(self, writing: Mapping[str, str]) -> None:
        self._finds.name.value = writing.get("found", "")
        self._finds.text = writing.get("hoard", "")

    def during(self) -> Action[object] | None:
        action = _splitting(self._finds, self._shares)
        self._shares.setVisible(action is not None)
        return action


class HoardPage(View):
    """The page that splits a hoard."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._finds, self._shares = Finds(controller), Shares(controller)
        self._session: DropDown[int | None] = DropDown("Found")
        self._session.changed.connect(self._turn_to_session)
        self._bar = ActionBar(
            controller, "Split", self._plan, [self._finds, self._shares], "Paste a hoard to split."
        )
        self._bar.done.connect(self._finds.clear)
        hoard = Card("The hoard", scrolling(column(narrow(self._finds, most=900), SPRING)))
        hoard.subtitle.setText("Type or paste what was found")
        claims = column(self._shares, SPRING)
        claims.setContentsMargins(0, 0, GAP, 0)
        shares = Card(
            "Shares",
            form(self._session),
            (scrolling(claims), 1),
            divider(),
            self._bar,
        )
        self.setLayout(row((hoard, 3), (between(shares, 360, FORM_WIDTH), 2), gap=WIDE))

    def refresh(self) -> None:
        was = self._session.value if self._session.count() else None
        today = "On the earlier date in use" if self.controller.backdate else "Today"
        self._session.offer([(None, today), *self.controller.ask(_sessions)])
        if self._session.value != was:  # that session has been undone
            self._turn_to_session()
        elif was is None:
            people = self.controller.ask(everyone)
            sharing = [p.id for p in people if p.status in (Status.IN_TOWN, Status.ADVENTURING)]
            self._finds.refresh(people)
            self._shares.refresh(people, sharing)
            self._bar.refresh()

    def reveal(self, place: Place) -> None:
        if place.id:
            self._session.value = place.id
            self._turn_to_session()

    def _turn_to_session(self) -> None:
        """Treasure added to an earlier session is for those who were there, by their old shares."""
        session_id = self._session.value
        shares = (
            self.controller.ask(lambda reader: shares_in(reader, session_id)) if session_id else []
        )
        there = {share.person_id for share in shares}
        people = [p for p in self.controller.ask(lambda b: everyone(b, dead=True)) if p.id in there]
        self._finds.refresh(people)
        self._shares.start_from(shares, GP, people)
        if session_id is None:
            self.refresh()
        self._bar.refresh()

    def _plan(self) -> Action[object] | None:
        split, session_id = _splitting(self._finds, self._shares), self._session.value
        if split is None or session_id is None:
            return split

        def add_to_session(tx: Tx) -> None:
            with tx.dated(sessions.session_page(tx, session_id).during):
                split(tx)

        return add_to_session


def _sessions(reader: Reader) -> list[tuple[int | None, str]]:
    return [
        (session_id, f"In session {number}")
        for session_id, number in sessions.numbers(reader).items()
    ]
