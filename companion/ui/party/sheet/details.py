"""The parts of a sheet that are seldom changed."""

from collections.abc import Callable
from typing import TypeVar, Unpack

from companion.campaign.core.tx import Tx
from companion.campaign.journal import places
from companion.campaign.party import people
from companion.campaign.party.sheet import Sheet
from companion.campaign.party.whereabouts import set_status
from companion.campaign.treasury.upkeep import set_living
from companion.rules.core.money import show_gp, show_xp
from companion.rules.party.classes import CLASSES, RACES
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.upkeep import WEEKLY, Living
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, section
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import RealDice, SecretBox
from companion.ui.core.widgets.portrait import Portrait
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.core.widgets.writing.field import MarkdownField
from companion.ui.party.new_level import roll_hit_points
from companion.ui.party.sheet.columns import two_columns

T = TypeVar("T")


class DetailsPage(SheetPart):
    """The sheet's page of details and notes."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who: Sheet
        self._player = TextField("Player")
        self._status = DropDown("Whereabouts", [(status, status.capitalize()) for status in Status])
        self._living: DropDown[Living] = DropDown("Living standard")
        self._race: DropDown[str] = DropDown("Race")
        self._class: DropDown[str] = DropDown("Class")
        self._earning: DropDown[str] = DropDown("Earns XP as")
        self._percent = NumberField("XP bonus", None, -100, 1_000)
        self._armour = NumberField("Armour class", None, -10, 19)
        self._hit_dice = TextField("Hit dice")
        self._stat_line = TextField("Stat line", hint="For an animal or a monster")
        self._health = NumberField("Hit points now")
        self._most = NumberField("Maximum hit points", least=1)
        self._dice = RealDice("Real dice for hit points", "hit dice")
        self._roll = button("Roll", self._roll_hit_points, "dice-multiple")
        self._notes = MarkdownField(
            controller, "Notes", "Anything that the player knows too", lines=4
        )
        self._secrets = MarkdownField(controller, "Referee's notes", lines=3)
        self._secret_box = SecretBox("Referee's notes", self._secrets)
        self._place: DropDown[int | None] = DropDown("Place")
        self._portrait, self._mentions = Portrait(controller), Mentions(controller)
        self._form = form(
            self._player,
            self._status,
            self._place,
            self._living,
            self._race,
            self._class,
            self._earning,
            ("XP bonus", row(self._percent, label("per cent", tone="muted"), SPRING)),
            self._armour,
            self._hit_dice,
            self._stat_line,
            ("Hit points", row(self._health, label("of"), self._most, SPRING)),
            ("", row(self._dice, self._roll, SPRING)),
        )
        facts = column(self._portrait, self._form, SPRING, gap=GAP + TIGHT)
        notes = column(
            section("Notes", self._notes),
            self._secret_box,
            self._mentions,
            SPRING,
            gap=GAP + TIGHT,
        )
        self.setLayout(two_columns(facts, notes))
        self._connect()

    def _connect(self) -> None:
        self._player.committed.connect(lambda: self._describe(player=self._player.value))
        self._race.changed.connect(lambda: self._describe(race_key=self._race.value))
        self._armour.committed.connect(self._set_armour)
        self._hit_dice.committed.connect(lambda: self._describe(hit_dice=self._hit_dice.value))
        self._stat_line.committed.connect(lambda: self._describe(stat_line=self._stat_line.value))
        self._notes.committed.connect(lambda: self._describe(notes=self._notes.value))
        self._secrets.committed.connect(lambda: self._describe(referee_notes=self._secrets.value))
        self._status.changed.connect(lambda: self._edit(set_status, self._status.value))
        self._place.changed.connect(lambda: self._edit(places.put_at, self._place.value))
        self._living.changed.connect(lambda: self._edit(set_living, self._living.value))
        self._earning.changed.connect(lambda: self._edit(people.take_class, self._earning.value))
        self._class.changed.connect(self._set_class)
        self._percent.committed.connect(self._set_percent)
        self._health.committed.connect(self._set_hit_points)
        self._most.committed.connect(self._set_hit_points)

    def refresh(self, who: Sheet) -> None:
        self._who, rules, standing = who, self.controller.rules, who.standing
        classes = [(one.key, one.label) for one in rules[CLASSES]]
        xp = {one.character_class.key: f", {show_xp(one.xp)} XP" for one in who.standings}
        self._living.offer(
            (way, f"{way.capitalize()}, {show_gp(rules[WEEKLY[way]])} a week") for way in Living
        )
        self._race.offer((race.key, race.label) for race in rules[RACES])
        self._class.offer(([("", "None")] if standing is None else []) + classes)
        self._earning.offer((key, name + xp.get(key, "")) for key, name in classes)
        self._form.setRowVisible(self._earning, who.race.two_classes or len(who.standings) > 1)
        self._player.value, self._status.value, self._living.value = (
            who.player,
            who.status,
            who.living,
        )
        for field in (self._player, self._living):
            self._form.setRowVisible(field, who.role is Role.CHARACTER)
        for field in (self._hit_dice, self._stat_line):
            self._form.setRowVisible(field, standing is None)
        self._hit_dice.value, self._stat_line.value = str(who.hit_dice), who.stat_line
        self._race.value = who.race.key
        self._armour.value = who.armour_class if who.armour_is_typed else None
        self._armour.setPlaceholderText(str(who.armour_by_gear.value))
        explain(self._armour, "Leave empty for the armour class of what is worn.")
        self._class.value = self._earning.value = standing.character_class.key if standing else ""
        self._percent.setEnabled(standing is not None)
        self._percent.value = (
            standing.xp_percent.value if standing and standing.percent_is_typed else None
        )
        self._percent.setPlaceholderText(str(standing.xp_percent.value) if standing else "")
        explain(self._percent, "Leave empty for the prime requisite's bonus.")
        self._health.value, self._most.value = who.hit_points, who.max_hit_points
        explain(
            self._roll, f"Roll for a new level if one waits, or else {who.hit_dice.formula} again"
        )
        self._notes.value, self._secrets.value = who.notes, who.referee_notes or ""
        self._secret_box.setVisible(who.referee_notes is not None)
        self._show_links(who)

    def _show_links(self, who: Sheet) -> None:
        known = self.controller.ask(places.places)
        here = self.controller.ask(lambda reader: places.place_of(reader, who.id))
        self._place.offer([(None, "No place noted"), *((one.id, one.title) for one in known)])
        self._place.value = here.id if here else None
        self._form.setRowVisible(self._place, bool(known))
        self._portrait.show_first(who.notes)
        self._mentions.show_name(who.name)

    def _edit(self, action: Callable[[Tx, int, T], object], value: T) -> None:
        person_id = self._who.id
        self.controller.attempt(lambda tx: action(tx, person_id, value))

    def _describe(self, **details: Unpack[people.PersonDetails]) -> None:
        person_id = self._who.id
        self.controller.attempt(lambda tx: people.describe(tx, person_id, **details))

    def _set_armour(self) -> None:
        self._describe(armour_class=self._armour.value)

    def _set_class(self) -> None:
        class_key, standing = self._class.value, self._who.standing
        if standing:
            self.controller.attempt(
                lambda tx: people.change_class(tx, standing.career_id, class_key)
            )
        else:
            self._edit(people.take_class, class_key)

    def _set_percent(self) -> None:
        if standing := self._who.standing:
            self.controller.attempt(
                lambda tx: people.set_xp_percent(tx, standing.career_id, self._percent.value)
            )

    def _set_hit_points(self) -> None:
        most = self._most.value or self._health.value or 1
        now = most if self._health.value is None else min(self._health.value, most)
        self.controller.attempt(lambda tx: people.set_hit_points(tx, self._who.id, now, most))

    def _roll_hit_points(self) -> None:
        self._dice.commit()
        roll_hit_points(self.controller, self, self._who, self._dice.value)
        self._dice.value = None
