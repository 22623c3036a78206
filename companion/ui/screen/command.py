"""Who is within earshot, and who has noticed the order."""

from functools import partial

from PySide6.QtWidgets import QMenu

from companion.campaign.core.tx import Tx
from companion.campaign.party.people import everyone
from companion.campaign.screen import command
from companion.campaign.screen.command import HIGHEST, Commander, Station
from companion.rules.core.words import count
from companion.rules.screen.command import FIFTHS, Rank, noticing
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, Card, EmptyOr, EmptyState, between, column, row
from companion.ui.core.widgets.marks import Odds
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, explain, icon_button, label
from companion.ui.screen.faces import Faces
from companion.ui.screen.field_map import FieldMap


def _name_cell(one: Station) -> Cell:
    reach = one.earshot and one.earshot.reach
    notes = [one.position.rank.label, *(["in melee"] if one.in_melee else [])]
    notes += [f"carries {reach.value}″"] if reach else []
    return Cell(one.name, " · ".join(notes), strong=True, tip=str(reach or ""))


def _order_cell(one: Station) -> Cell:
    tone: Tone = "bad"
    if one.position.rank is Rank.LEADER:
        words = ""
    elif one.position.shaken:
        words = "will not obey"
    elif not one.earshot:
        words = "out of earshot"
    elif one.unaware and not one.told:
        words, tone = "waits for the relay", "gold"
    elif one.unaware:
        who = "has" if one.unaware == FIFTHS else count(one.unaware, "fifth has", "fifths have")
        words, tone = f"{who} not noticed", "gold"
    else:
        words, tone = "obeys", "good"
    return Cell(words, tone=tone)


class CommandPage(View):
    """The Command page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._stations: list[Station] = []
        empty = EmptyState(
            "bullhorn-outline",
            "Nobody is in command",
            "Place a leader, lieutenants, sergeants and troops, and see whom an order reaches.",
            button("Place a leader", self._lead, look="primary"),
        )
        self._leader = DropDown[int | None]("Leader")
        self._charisma = NumberField("Charisma", 10, 1, 99)
        self._feet, self._standard = NumberField("Feet up", 0, 0, HIGHEST), Tick("Has a standard")
        for signal in (self._leader.changed, self._standard.changed):
            signal.connect(self._lead)
        for signal in (self._charisma.committed, self._feet.committed):
            signal.connect(self._lead)
        chief = column(
            row(
                label("Leader", tone="muted"),
                (between(self._leader, 120, 320), 9),
                label("Charisma", tone="muted"),
                self._charisma,
                SPRING,
            ),
            row(label("Feet above the fray", tone="muted"), self._feet, self._standard, SPRING),
        )
        self._map = FieldMap()
        self._map.moved.connect(self._move)
        self._field = Card("Earshot", chief, (self._map, 1))

        self._stack = EmptyOr(
            self, empty, row((self._field, 3), (between(self._side(), 440, 560), 2), gap=WIDE)
        )

    def _side(self) -> Card:
        columns = [Column[Station]("", _name_cell), Column[Station]("", _order_cell, 184, True)]
        self._grid = Grid("Those on the field", columns, row_height=44)
        self._grid.chose.connect(self._show_chosen)
        self._map.picked.connect(self._grid.choose)
        add = button("Add", icon="plus")
        add.setMenu(menu := QMenu(add))
        for rank in list(Rank)[1:]:
            menu.addAction(rank.label, partial(self._add, rank))
        self._name, self._melee, self._shaken = TextField("Name"), Tick("In melee"), Tick("Shaken")
        explain(self._shaken, "Their morale has failed: they neither obey nor relay.")
        for signal in (self._name.committed, self._melee.changed, self._shaken.changed):
            signal.connect(self._change)
        remove = icon_button("Take off the field", self._remove, "trash-can-outline")
        self._odds, self._real = Odds(), Faces("Real d6s")
        self._roll = button("Roll to notice", self._notice)
        order = button(
            "Give an order", lambda: self.controller.attempt(command.give_order), look="primary"
        )
        return Card(
            "Those on the field",
            (self._grid, 1),
            row((self._name, 1), self._melee, self._shaken, remove),
            self._odds,
            row((self._real, 1), SPRING, self._roll, order),
            tools=[add],
        )

    def refresh(self) -> None:
        chief, self._stations = (
            self.controller.ask(command.leader),
            self.controller.ask(command.stations),
        )
        self._stack.show_contents(chief is not None)
        chief = chief or Commander()
        self._leader.offer([(None, "Someone else"), *options(self.controller.ask(everyone))])
        self._leader.value, self._standard.value = chief.person_id, chief.standard
        self._charisma.value, self._feet.value = chief.charisma, chief.feet_above
        own = self.controller.ask(partial(command.own_charisma, person_id=chief.person_id))
        self._charisma.setEnabled(own is None)
        if self._stations and (heard := self._stations[0].earshot):
            self._field.subtitle.setText(f"Inches that an order carries: {heard.reach}")
        target = noticing(self.controller.rules)
        self._odds.show_odds(f"Noticed in melee: {target}", target.chance, target.reasons)
        self._roll.setEnabled(any(one.listening for one in self._stations))
        self._grid.show_rows(self._stations)
        self._show_chosen()

    def _show_chosen(self) -> None:
        one = self._grid.chosen
        self._map.show_field(self._stations, one)
        if one:
            self._name.value, self._melee.value = one.name, one.in_melee
            self._shaken.value = one.position.shaken
            leads = one.position.rank is Rank.LEADER
            self._shaken.setEnabled(not leads)
            self._name.setEnabled(not (leads and self._leader.value))
            self._real.setEnabled(bool(one.dice))
            self._real.setPlaceholderText(f"real {one.dice}d6" if one.dice else "no dice")

    def _lead(self) -> None:
        def lead(tx: Tx) -> None:
            charisma, feet = self._charisma.value or 10, self._feet.value or 0
            command.lead(tx, Commander(self._leader.value, charisma, feet, self._standard.value))

        self.controller.attempt(lead)

    def _add(self, rank: Rank) -> None:
        if outcome := self.controller.attempt(lambda tx: command.add_post(tx, rank)):
            self._grid.choose(outcome.value)

    def _move(self, post_id: int, x: int, y: int) -> None:
        self.controller.attempt(lambda tx: command.move_post(tx, post_id, x, y))

    def _change(self) -> None:
        post_id, name = self._grid.chosen_key, self._name.value
        melee, shaken = self._melee.value, self._shaken.value
        self.controller.attempt(
            lambda tx: command.change_post(tx, post_id, name, in_melee=melee, shaken=shaken)
        )

    def _remove(self) -> None:
        post_id = self._grid.chosen_key
        self.controller.attempt(lambda tx: command.remove_post(tx, post_id))

    def _notice(self) -> None:
        post_id, real = self._grid.chosen_key, self._real
        if self.controller.attempt(lambda tx: command.roll_to_notice(tx, {post_id: real.value})):
            real.value = ()
