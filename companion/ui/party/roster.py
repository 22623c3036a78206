"""The roster, beside the chosen character's sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.campaign.core.reader import Place, Reader
from companion.campaign.journal import sessions
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import Sheet, remarks, sheet
from companion.campaign.treasury import items
from companion.rules.core.money import show_gp
from companion.rules.core.words import count, listing
from companion.rules.party.whereabouts import Status
from companion.store.core.ledger import PARTY
from companion.store.party import Role
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.grid import THREE_LINES, Column, Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, divider, row
from companion.ui.core.widgets.people import experience_cell
from companion.ui.core.widgets.text import ElidedLabel, button, glyph, icon_button
from companion.ui.party.sheet.card import SheetCard

_LIVING = (Status.IN_TOWN, Status.ADVENTURING, Status.AWAY)
_SHOWN = {
    "The company": _LIVING,
    "By player": _LIVING,
    **{status.capitalize(): (status,) for status in Status},
    "Everyone": tuple(Status),
}


@dataclass(frozen=True)
class _CharacterRow:
    """One row of the roster."""

    who: Sheet
    remarks: list[str]
    last_played: int | None


def _rows(reader: Reader, people: Sequence[int]) -> list[_CharacterRow]:
    return [
        _CharacterRow(sheet(reader, p), remarks(reader, p), sessions.last_played(reader, p))
        for p in people
    ]


def _name(row: _CharacterRow) -> Cell:
    return Cell(
        row.who.name, " · ".join(filter(None, (row.who.calling, row.who.player))), strong=True
    )


def _level(row: _CharacterRow) -> Cell:
    standing = row.who.standing
    if standing is None:
        return Cell("0")
    drained = f"drained {count(row.who.drained, 'level')}" if row.who.drained else ""
    return Cell(
        f"{standing.level.value}  {standing.title}",
        drained,
        note_tone="bad",
        tip=f"Level {standing.level}",
    )


def _where(row: _CharacterRow) -> Cell:
    who = row.who
    played = f"played in {row.last_played}" if row.last_played else "yet to play"
    place = who.living_paid if who.status is Status.IN_TOWN else who.status
    return Cell(place.capitalize(), played, tip=f"{who.status.capitalize()}; {who.living} living")


def _treasure(row: _CharacterRow) -> Cell:
    purse = row.who.purse
    tip = f"Recovered money, which earns XP when spent.\nAlso {show_gp(purse.ordinary)} ordinary."
    return Cell(show_gp(purse.recovered), tip=tip)


class Party(View):
    """The Party tab."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shown = DropDown("Show", [(words, words) for words in _SHOWN]).fitted()
        self._shown.changed.connect(self.refresh)
        self._roster = Grid[_CharacterRow](
            "Roster",
            [
                Column("Character", _name),
                Column("Level", _level, 136),
                Column("Experience", lambda row: experience_cell(row.who, row.remarks), 186),
                Column("Unspent", _treasure, 106, right=True),
                Column("Living", _where, 104),
            ],
            row_height=THREE_LINES,
            empty="Nobody.",
        )
        self._roster.chose.connect(self._show_sheet)
        self._fund = ElidedLabel()
        tools = [
            self._shown,
            button("Import", self._import, "import"),
            icon_button("New character", self._new, "plus"),
            button("Roll character", self._roll, "dice-multiple"),
        ]
        fund = row(glyph("treasure-chest", "gold"), (self._fund, 1))
        self._card = Card("Party", (self._roster, 1), divider(), fund, tools=tools)
        self._sheet = SheetCard(controller)
        nobody = EmptyState(
            "account-group",
            "Nobody here yet",
            "Characters go here, with their XP and treasure. Ctrl+V pastes a spreadsheet.",
            button("Import a roster", self._import, "import", "primary"),
            button("Roll character", self._roll, "dice-multiple"),
            button("New character", self._new, "plus"),
        )
        self._stack = EmptyOr(self, nobody, row((self._card, 1), self._sheet, gap=WIDE))

    def refresh(self) -> None:
        people = self.controller.ask(lambda reader: everyone(reader, Role.CHARACTER, dead=True))
        self._stack.show_contents(bool(people))
        statuses = Counter(person.status for person in people)
        self._card.subtitle.setText(" · ".join(f"{statuses[s]} {s}" for s in Status if statuses[s]))
        shown = sorted(
            (p for p in people if p.status in _SHOWN[self._shown.value]), key=self._order
        )
        self._roster.show_lazily(
            [p.id for p in shown],
            lambda ids: self.controller.ask(lambda b: _rows(b, ids)),
        )
        self._fund.setText(self.controller.ask(_fund))
        self._show_sheet()

    def reveal(self, place: Place) -> None:
        self._roster.choose(place.id)
        if place.id is not None and self._roster.chosen_key != place.id:
            self._shown.setCurrentText("Everyone")
            self._roster.choose(place.id)

    def _order(self, person: PersonSummary) -> tuple[str, int]:
        player = person.player.casefold() if self._shown.value == "By player" else ""
        return player, list(Status).index(person.status)

    def _show_sheet(self) -> None:
        chosen = self._roster.chosen
        self._sheet.show_sheet(chosen.who if chosen else None)

    def _import(self) -> None:
        self.controller.run("import", self)

    def _new(self) -> None:
        self.controller.run("new_character", self)

    def _roll(self) -> None:
        self.controller.run("roll_character", self)


def _fund(reader: Reader) -> str:
    held = [item.label for item in items.owned_by(reader, PARTY)]
    return f"Party fund: {listing([show_gp(reader.purse(PARTY).total), *held])}"
