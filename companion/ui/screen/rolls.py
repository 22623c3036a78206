"""Every roll open to the chosen character, one click each."""

from companion.campaign.combat import gear_of
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.screen.checks import WANDERING, Circumstances, checks_for
from companion.campaign.screen.rolls import latest_rolls, make_check
from companion.campaign.tables.library import table_list
from companion.campaign.tables.wandering import check_for_wanderers, last_wandering_table
from companion.refusal import Refusal
from companion.rules.party.whereabouts import Status
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import SPRING, Card, between, column, panel, row, scrolling
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import explain, label
from companion.ui.screen.dice_box import DiceBox
from companion.ui.screen.tiles import CheckTiles

_USUAL_TABLE = "Dungeon level 1"


def _about(reader: Reader, person_id: int) -> str:
    who = sheet(reader, person_id)
    gear = gear_of(reader, who)
    facts = [
        f"{who.calling} {who.level or ''}".strip(),
        gear.armour + (" and shield" if gear.shield else ""),
    ]
    facts += ([f"drained by {who.drained}"] if who.drained else []) + [*map(str, who.luck)]
    return " · ".join(facts)


def _roll_cell(line: ChronicleLine) -> Cell:
    what, _, result = line.words.rpartition(" → ")
    tip = f"{line.words}\n{line.dice}"
    return Cell(result[:1].upper() + result[1:], what, secret=line.event.secret, tip=tip)


class Rolls(View):
    """The Rolls page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._people = Grid[PersonSummary](
            "Who rolls", [Column("", lambda p: p.name)], empty="Nobody yet"
        )
        self._people.chose.connect(self._show_checks)
        people = Card("Who rolls", (self._people, 1))

        self._real = RealDice()
        self._modifier = NumberField("Modifier", None, -100, 100, "+0")
        explain(
            self._modifier,
            "Your own bonus or penalty, for the next roll. A plus makes it likelier.",
        )
        self._armour_class, self._plate = NumberField("Foe's AC", 9, -10, 19), Tick("In plate")
        for field in (self._modifier, self._armour_class, self._plate):
            field.changed.connect(self._show_checks)
        self._foe = panel(row(label("Foe's AC", tone="muted"), self._armour_class, self._plate))
        fields = row(
            self._real,
            label("Modifier", tone="muted"),
            self._modifier,
            SPRING,
            self._foe,
        )
        self._tiles = CheckTiles()
        self._tiles.rolled.connect(self._roll)
        controller.performed.connect(self._clear_dice)
        self._table = DropDown[str]("Wandering monsters come from")
        self._table_name = ""  # kept while players watch, who are shown no table's name
        self._picked = False
        self._table.changed.connect(self._take_table)
        caption = label(self._table.accessibleName(), tone="muted")
        self._wanderers = panel(row(caption, (between(self._table, 120, 320), 9), SPRING))
        tiles = scrolling(column(self._tiles, SPRING))
        self._card = Card("Rolls", fields, (tiles, 1), self._wanderers)

        self._latest = Grid[ChronicleLine](
            "Latest rolls",
            [Column("", _roll_cell)],
            row_height=TWO_LINES,
            empty="Click a roll to make it.",
            choosable=False,
        )
        side = panel(
            column(DiceBox(controller), (Card("Latest rolls", (self._latest, 1)), 1), gap=WIDE)
        )
        self.setLayout(
            row(
                (between(people, 160, 260), 2),
                (self._card, 7),
                (between(side, 232, 420), 3),
                gap=WIDE,
            )
        )

    def refresh(self) -> None:
        people = [one for one in self.controller.ask(everyone) if one.status is not Status.RETIRED]
        self._people.show_rows(sorted(people, key=lambda p: p.status is not Status.ADVENTURING))
        self._latest.show_rows(self.controller.ask(latest_rolls))
        self._offer_tables()
        self._show_checks()

    def _offer_tables(self) -> None:
        names = [one.name for one in self.controller.ask(table_list) if not one.is_part]
        self._table.offer([("", "No table"), *((name, name) for name in names)])
        self._wanderers.setVisible(not self.controller.watched)
        if not (self.controller.watched or self._picked):
            self._table_name = self.controller.ask(last_wandering_table) or _USUAL_TABLE
        self._table.value = self._table_name
        if not self.controller.watched:
            self._table_name = self._table.value  # the table may be gone

    def _take_table(self) -> None:
        self._table_name, self._picked = self._table.value, True

    def reveal(self, place: Place) -> None:
        self._people.choose(place.id)

    def _circumstances(self) -> Circumstances:
        armour_class = self._armour_class.value
        return Circumstances(
            self._modifier.value or 0,
            9 if armour_class is None else armour_class,
            self._plate.value,
        )

    def _show_checks(self) -> None:
        try:
            given = self._circumstances()
        except Refusal:  # half typed
            given = Circumstances()
        who = self._people.chosen
        self._card.title.setText(who.name if who else "Rolls")
        self._card.subtitle.setText(
            self.controller.ask(lambda reader: _about(reader, who.id))
            if who
            else "Add characters on the Party tab for their attacks, saves and skills"
        )
        self._foe.setVisible(who is not None)
        self._tiles.show_checks(self.controller.ask(lambda b: checks_for(b, who and who.id, given)))

    def _roll(self, key: str) -> None:
        try:
            who, given, typed = self._people.chosen_key, self._circumstances(), self._real.value
        except Refusal as refusal:
            self.controller.refused.emit(str(refusal), None)
            return
        if key != WANDERING or not (table := self._table_name):
            self.controller.attempt(lambda tx: make_check(tx, who, key, given, typed))
            return
        met = self.controller.attempt(
            lambda tx: check_for_wanderers(tx, table, given.modifier, typed)
        )
        if met and met.value and not self.controller.watched:
            self.controller.run("show_result", self, met.value.id)

    def _clear_dice(self) -> None:
        """Empty the box for real dice.

        After any action, since a refused roll may be allowed from the status line.
        """
        self._real.value = None
        if self._modifier.text():
            self._modifier.setText("")
