"""The list of topics, beside the chosen one's settings and tables."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.house_rules import changes
from companion.exchange.core.files import read_text
from companion.exchange.house_rules import read_house_rules, write_house_rules
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.wiring import RULES, topics
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.documents import save_as
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Card, between, divider, form, row
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button
from companion.ui.house_rules.game import change_the_game
from companion.ui.house_rules.offered_changes import OfferedChangesDialog
from companion.ui.house_rules.settings import Settings
from companion.ui.house_rules.table import TableEditor


class HouseRules(View):
    """The House rules tab."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._topics = topics()
        self._tables = {one.key: one for one in RULES.values() if isinstance(one, Table)}
        # Each topic has a page, and so has each of its tables.
        self._topic_of = {topic: topic for topic in self._topics}
        self._topic_of |= {key: table.topic for key, table in self._tables.items()}
        self._list = Grid("Topics", [Column[str]("", self._cell)])
        self._list.chose.connect(self._show_topic)
        self._list.clicked.connect(self._show_topic)
        self._pages = Pages((key, key, partial(self._build, key)) for key in self._topic_of)
        self._name = TextField("Campaign")
        self._name.committed.connect(self._rename)
        more = button("Reset, save or load", icon="book-cog-outline")
        more.setMenu(self._menu(more))
        self._review = button(
            "Review this version's changes",
            lambda: OfferedChangesDialog(controller, self).open(),
            "auto-fix",
            "primary",
        )
        self._reviewed: Rulebook | None = None
        game = button("Change the game…", lambda: change_the_game(controller, self), "dice-d20")
        listed = Card(
            "House rules", form(self._name), game, more, self._review, divider(), (self._list, 1)
        )
        self.setLayout(row((between(listed, 300, 420), 1), (self._pages, 3), gap=WIDE))

    def refresh(self) -> None:
        self._name.value = self.controller.ask(lambda reader: reader.info.name)
        self._list.show_rows(list(self._topics), key=str)
        if self._reviewed is not self.controller.rules:  # looking reads every table
            self._reviewed = self.controller.rules
            self._review.setVisible(bool(changes.offered_changes(self._reviewed)))
        if not self._pages.key:
            self._show_topic()

    def reveal(self, place: Place) -> None:
        if place.page in self._topic_of:
            self._list.choose(self._topic_of[place.page])
            self._pages.enter(place.page)

    def _cell(self, topic: str) -> Cell:
        changed = sum(not self.controller.rules.is_default(one) for one in self._topics[topic])
        return Cell(topic, end=count(changed, "change") if changed else "")

    def _build(self, key: str) -> QWidget:
        topic = self._topic_of[key]
        if table := self._tables.get(key):
            return TableEditor(self.controller, table, partial(self._pages.enter, topic))
        return Settings(self.controller, topic, self._topics[topic], self._pages.enter)

    def _show_topic(self) -> None:
        self._pages.turn_to(self._list.chosen_key)

    def _rename(self) -> None:
        self.controller.attempt(partial(changes.rename_campaign, name=self._name.value))

    def _menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        standard = partial(changes.back_to_default, rules=list(RULES.values()))
        menu.addAction("Put everything back to default", lambda: self.controller.attempt(standard))
        menu.addSeparator()
        menu.addAction("Save to a file…", self._save)
        menu.addAction("Load from a file…", self._load)
        return menu

    def _save(self) -> None:
        save_as(
            self.controller,
            self,
            "House rules",
            "json",
            lambda: write_house_rules(self.controller.rules),
        )

    def _load(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, "Load house rules", "", "*.json")[0]:
            self.controller.attempt(
                lambda tx: changes.set_rules(tx, read_house_rules(read_text(Path(chosen))))
            )
