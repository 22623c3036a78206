"""The roster, beside the chosen character's sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.campaign.core.reader import Place, Reader
from companion.campaign.gear.loads import party_move
from companion.campaign.journal import sessions
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import Sheet, remarks, sheet
from companion.campaign.treasury import deposits, items
from companion.rules.core.money import GP, Money, show_gp
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing
from companion.rules.gear.tables import show_move
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import earns_by_spending
from companion.store.core.ledger import PARTY
from companion.store.party import Role
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.grid import THREE_LINES, Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, divider, row
from companion.ui.core.widgets.people import experience_cell
from companion.ui.core.widgets.text import ElidedLabel, button, explain, glyph, icon_button, label
from companion.ui.party.sheet.card import SheetCard

_LIVING = (Status.IN_TOWN, Status.ADVENTURING, Status.AWAY)
_SHOWN = {
    "Active": _LIVING,
    "By player": _LIVING,
    **{status.capitalize(): (status,) for status in Status},
    "Everyone": tuple(Status),
}
_WIDEST_ROSTER = 900  # pixels. The sheet takes the rest of a wide screen


@dataclass(frozen=True)
class _CharacterRow:
    """One row of the roster."""

    who: Sheet
    remarks: list[str]
    last_played: int | None
    unspent: Money  # that has yet to earn XP
    banked: Money


def _rows(reader: Reader, people: Sequence[int]) -> list[_CharacterRow]:
    banked, spending = deposits.banked(reader), earns_by_spending(reader.rules)
    return [
        _CharacterRow(
            who,
            remarks(reader, who.id),
            sessions.last_played(reader, who.id),
            who.purse.recovered if spending else 0,
            banked[who.id],
        )
        for who in (sheet(reader, person_id) for person_id in people)
    ]


def _name(row: _CharacterRow) -> Cell:
    who = row.who
    played = f"last in session {row.last_played}" if row.last_played else "yet to play"
    place = f"{who.living_paid} living" if who.status is Status.IN_TOWN else who.status
    calling = " · ".join(filter(None, (who.calling, who.player)))
    where = f"{place.capitalize()} · {played}"
    tip = f"{who.name}\n{calling}\n{who.status.capitalize()} · {who.living} living · {played}"
    return Cell(who.name, f"{calling}\n{where}", strong=True, tip=tip)


def _level(row: _CharacterRow) -> Cell:
    standing, drained = row.who.standing, row.who.drained
    if standing is None:
        return Cell("0")
    return Cell(
        str(standing.level.value),
        f"{drained} drained" if drained else "",
        note_tone="bad",
        tip=f"{standing.title}\nLevel {standing.level}",
    )


def _hit_points(row: _CharacterRow) -> Cell:
    now, most = row.who.hit_points, row.who.max_hit_points
    if most is None:
        return Cell("–", tone="muted", tip="Not yet rolled")
    return Cell(str(most)) if now == most else Cell(str(now), f"of {most}", tone="bad")


def _armour(row: _CharacterRow) -> Cell:
    who = row.who
    if who.armour_is_typed:
        return Cell(f"{who.armour_class}*", tip=f"Typed in. The gear gives {who.armour_by_gear}")
    return Cell(str(who.armour_class), tip=str(who.armour))


def _move(row: _CharacterRow, rules: Rulebook) -> Cell:
    move = row.who.move
    return Cell(show_move(move.value, rules), tone="text" if move.value else "bad", tip=str(move))


def _money(row: _CharacterRow) -> Cell:
    purse = row.who.purse
    tip = [f"{show_gp(purse.total)} in the purse"]
    if row.unspent:
        tip.append(f"{show_gp(row.unspent)} of it earns XP when spent")
    if row.banked:
        tip.append(f"{show_gp(row.banked)} more is banked")
    banked = f"+{row.banked // GP:,} banked" if row.banked >= GP else ""
    return Cell(show_gp(purse.total), banked, tip="\n".join(tip))


class Party(View):
    """The Party tab."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shown = DropDown[str]("Show").fitted()
        self._shown.changed.connect(self.refresh)
        self._roster = Grid[_CharacterRow](
            "Roster",
            [
                Column("Character", _name),
                Column("Level", _level, 72),
                Column("Experience", lambda row: experience_cell(row.who, row.remarks), 172),
                Column("HP", _hit_points, 52, right=True),
                Column("AC", _armour, 44, right=True, optional=True),
                Column(
                    "Move", lambda row: _move(row, controller.rules), 58, right=True, optional=True
                ),
                Column("Money", _money, 122, right=True, optional=True),
            ],
            row_height=THREE_LINES,
            empty="No character fits this choice.",
        )
        self._roster.chose.connect(self._show_sheet)
        self._fund, self._pace = ElidedLabel(), label(tone="muted")
        tools = [
            self._shown,
            icon_button("Import a roster", self._import, "import"),
            icon_button("New character", self._new, "plus"),
            button("Roll character", self._roll, "dice-multiple"),
        ]
        fund = row(glyph("treasure-chest", "gold"), (self._fund, 1), self._pace)
        listed = Card("Party", (self._roster, 1), divider(), fund, tools=[row(*tools)])
        listed.setMaximumWidth(_WIDEST_ROSTER)
        self._sheet = SheetCard(controller)
        nobody = EmptyState(
            "account-group",
            "Nobody here yet",
            "Characters go here, with their XP and treasure. Ctrl+V pastes a spreadsheet.",
            button("Import a roster", self._import, "import", "primary"),
            button("Roll character", self._roll, "dice-multiple"),
            button("New character", self._new, "plus"),
        )
        self._stack = EmptyOr(self, nobody, row((listed, 5), (self._sheet, 3), gap=WIDE))

    def refresh(self) -> None:
        people = self.controller.ask(lambda reader: everyone(reader, Role.CHARACTER, dead=True))
        self._stack.show_contents(bool(people))
        statuses = Counter(person.status for person in people)
        self._shown.offer(
            (words, f"{words} ({sum(statuses[one] for one in wanted)})")
            for words, wanted in _SHOWN.items()
        )
        shown = sorted(
            (p for p in people if p.status in _SHOWN[self._shown.value]), key=self._order
        )
        self._roster.show_lazily(
            [p.id for p in shown],
            lambda ids: self.controller.ask(lambda b: _rows(b, ids)),
        )
        self._fund.setText(self.controller.ask(_fund))
        pace = self.controller.ask(_pace)
        moves = f"The party moves {show_move(pace.value, self.controller.rules)}" if pace else ""
        explain(self._pace, pace or "").setText(moves)
        self._show_sheet()

    def reveal(self, place: Place) -> None:
        self._roster.choose(place.id)
        if place.id is not None and self._roster.chosen_key != place.id:
            self._shown.value = "Everyone"
            self.refresh()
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


def _pace(reader: Reader) -> Reasoned | None:
    """The move of those who are out or, while nobody is, of all who could set out."""
    people = everyone(reader)
    party = [one.id for one in people if one.status is Status.ADVENTURING] or [
        one.id for one in people if one.status is Status.IN_TOWN and one.role is Role.CHARACTER
    ]
    return party_move(sheet(reader, person_id) for person_id in party)


def _fund(reader: Reader) -> str:
    held = [item.label for item in items.owned_by(reader, PARTY)]
    return f"Party fund: {listing([show_gp(reader.purse(PARTY).total), *held])}"
