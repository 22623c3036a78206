"""Every monster: find it, tag it, vary it, reveal it."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication, QLayout, QMenu, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.search import closeness, folded
from companion.campaign.core.tx import Action
from companion.campaign.monsters import bestiary, fates, pins
from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    panel,
    row,
    scrolling,
)
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.portrait import Portrait
from companion.ui.core.widgets.text import button, hint, label, more_button
from companion.ui.core.widgets.writing.field import MarkdownField
from companion.ui.monsters.capture import take_captive
from companion.ui.monsters.lair_dialogs import new_lair
from companion.ui.monsters.stat_block_fields import BLANK, StatBlockFields
from companion.ui.monsters.stat_card import StatCard

_SHELVES = {"": "All", ",own": "Your own", ",revealed": "Revealed"}  # no tag has a comma


def _cell(entry: BestiaryEntry) -> Cell:
    block = entry.block
    note = " · ".join([f"HD {block.hit_dice}", f"AC {block.armour_class}", *entry.tags])
    return Cell(
        block.name, note, strong=True, secret=not entry.revealed, end=("yours" if entry.own else "")
    )


class Bestiary(View):
    """The Bestiary page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._entries: list[BestiaryEntry] = []
        self._search = TextField("Search the bestiary", hint="Name, tag or trait")
        self._shelf: DropDown[str] = DropDown("Show")
        self._list = Grid(
            "Bestiary", [Column("", _cell)], row_height=TWO_LINES, empty="No such monster."
        )
        self._search.changed.connect(self._show_list)
        self._shelf.changed.connect(self._show_list)
        self._list.chose.connect(self._show_entry)
        self._new = button("New", icon="plus")
        self._new.setMenu(menu := QMenu(self._new))
        menu.addAction("Type its numbers", self._add)
        menu.addAction(
            "Describe it in the builder", lambda: controller.go(Place("monsters", "builder"))
        )
        menu.addAction("Import stat lines…", self._import)
        self._listed = Card(
            "Bestiary",
            column(self._search, self._shelf),
            (self._list, 1),
            tools=[self._new],
        )
        self._card, self._kin = StatCard(), label(tone="gold", wrap=True)
        self._deeds = panel(self._buttons())
        page = Card("", (scrolling(column(self._card)), 1), self._kin, self._deeds)
        self._side = self._referees_side()
        words = "Monsters appear here once the referee has revealed them."
        self._stack = EmptyOr(
            self,
            EmptyState("spider", "Nothing is known yet", words),
            row((between(self._listed, 250, 420), 3), (page, 4), (self._side, 4), gap=WIDE),
        )

    def _buttons(self) -> QLayout:
        more, menu = more_button("More for this monster")
        menu.addAction("Copy and vary", self._vary)
        menu.addAction("Give it a lair…", lambda: new_lair(self.controller, self, self._block))
        menu.addAction(
            "Take one captive…", lambda: take_captive(self.controller, self, self._block)
        )
        menu.addAction("Copy its stat line", self._copy_line)
        menu.addAction("Print or export…", self._export)
        self._rebuild = menu.addAction("Open in the builder", lambda: self._go("builder"))
        self._delete = menu.addAction("Delete", self._remove)
        return row(
            button("Can they beat it?", lambda: self._go("proving")),
            button("Fight it", lambda: self.controller.run("add_foes", self, self._block)),
            SPRING,
            more,
            gap=TIGHT + 2,
        )

    def _referees_side(self) -> QWidget:
        self._revealed = Tick("Revealed to the players")
        self._tags = TextField("Tags", hint="Tags, with commas between")
        self._notes = MarkdownField(
            self.controller, "Notes on the monster", "Habits, weaknesses, what it wants", 2
        )
        self._numbers = StatBlockFields()
        standard = hint("This is a standard monster. To change its numbers, make a copy.")
        vary = button("Copy and vary", self._vary, "content-copy")
        self._fixed = panel(column(standard, row(vary, SPRING)))
        self._pinned, self._mentions = Tick("Pinned to the next session"), Mentions(self.controller)
        self._pinned.changed.connect(self._pin)
        self._revealed.changed.connect(self._reveal)
        self._tags.committed.connect(self._tag)
        self._notes.committed.connect(self._save)
        self._numbers.committed.connect(self._save)
        box = SecretBox("Referee only", self._revealed, self._pinned, self._tags, self._notes)
        self._portrait = Portrait(self.controller)
        inside = column(
            self._portrait, box, self._mentions, self._numbers, self._fixed, SPRING, gap=GAP + TIGHT
        )
        return between(Card("", scrolling(inside)), 344, 760)

    @property
    def _id(self) -> int:
        monster_id: int = self._list.chosen_key
        return monster_id

    @property
    def _block(self) -> StatBlock | None:
        return self._list.chosen.block if self._list.chosen else None

    def refresh(self) -> None:
        self._entries = self.controller.ask(bestiary.bestiary)
        self._stack.show_contents(bool(self._entries))
        tags = sorted({tag for entry in self._entries for tag in entry.tags}, key=folded)
        self._shelf.offer([*_SHELVES.items(), *((tag, tag) for tag in tags)])
        for private in (self._shelf, self._new):
            private.setVisible(not self.controller.watched)
        if self.controller.watched:
            self._search.value = self._shelf.value = ""
        self._show_list()

    def reveal(self, place: Place) -> None:
        self._search.value = self._shelf.value = ""
        self._show_list()
        self._list.choose(place.id)

    def _show_list(self) -> None:
        wanted, shelf = folded(self._search.value.strip()), self._shelf.value
        found = [
            (near, entry)
            for entry in self._entries
            if shelf
            in (
                "",
                (",own" if entry.own else ""),
                (",revealed" if entry.revealed else ""),
                *entry.tags,
            )
            and (near := closeness(wanted, folded(entry.block.name), folded(entry.text)))
            is not None
        ]
        found.sort(key=lambda pair: (pair[0], not pair[1].own))
        self._list.show_rows([entry for _, entry in found])
        self._listed.subtitle.setText(f"{len(found):,}")
        self._show_entry()

    def _show_entry(self) -> None:
        chosen = self._list.chosen
        self._card.show_block(chosen.block if chosen else None, self.controller.rules)
        self._deeds.setVisible(bool(chosen) and not self.controller.watched)
        self._side.setVisible(bool(chosen) and not self.controller.watched)
        entry = chosen or BestiaryEntry(0, BLANK, (), revealed=False)
        self._kin.setText("Its kin remember one of their own on show.")
        self._kin.setVisible(entry.block.name in self.controller.ask(fates.exhibited_kinds))
        self._revealed.value, self._tags.value = entry.revealed, ", ".join(entry.tags)
        pinned = self.controller.ask(pins.pinned_monsters)
        self._pinned.value = entry.id in [one.id for one in pinned]
        self._mentions.show_place(Place("monsters", "bestiary", entry.id))
        self._portrait.show_first(entry.block.notes)
        self._notes.locked = not entry.own
        self._notes.value = entry.block.notes
        self._notes.setVisible(entry.own or bool(entry.block.notes))
        self._numbers.show_block(entry.block)
        self._numbers.setVisible(entry.own)
        self._fixed.setVisible(not entry.own)
        self._rebuild.setEnabled(bool(entry.design))
        self._delete.setEnabled(entry.own)

    def _go(self, page: str) -> None:
        self.controller.go(Place("monsters", page, self._id))

    def _open_new(self, action: Action[int]) -> None:
        if outcome := self.controller.attempt(action):
            self.reveal(Place("monsters", id=outcome.value))

    def _add(self) -> None:
        self._open_new(lambda tx: bestiary.add_monster(tx, replace(BLANK, name="New monster")))

    def _vary(self) -> None:
        self._open_new(lambda tx: bestiary.copy_monster(tx, self._id))

    def _remove(self) -> None:
        self.controller.attempt(lambda tx: bestiary.delete_monster(tx, self._id))

    def _reveal(self) -> None:
        revealed = self._revealed.value
        self.controller.attempt(lambda tx: bestiary.reveal_monster(tx, self._id, revealed))

    def _pin(self) -> None:
        pinned = self._pinned.value
        self.controller.attempt(lambda tx: pins.pin_monster(tx, self._id, pinned))

    def _tag(self) -> None:
        self.controller.attempt(lambda tx: bestiary.tag_monster(tx, self._id, [self._tags.value]))

    def _save(self) -> None:
        entry = self._list.chosen
        if entry and entry.own:
            block = replace(entry.block, notes=self._notes.value)
            self.controller.attempt(
                lambda tx: bestiary.update_monster(
                    tx, entry.id, self._numbers.applied_to(block, tx.rules), entry.design
                )
            )

    def _export(self) -> None:
        self.controller.run("export", self, "bestiary", "pdf", self._id)

    def _import(self) -> None:
        self.controller.run("import", self)

    def _copy_line(self) -> None:
        if entry := self._list.chosen:
            QApplication.clipboard().setText(one_line(entry.block, self.controller.rules))
            self.controller.said.emit("The stat line is copied.")
