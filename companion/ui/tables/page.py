"""The Tables tab: the list of tables, the chosen one, and the results."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from companion.campaign.core.links import link_key
from companion.campaign.core.reader import Place
from companion.campaign.core.search import closeness, folded
from companion.campaign.tables import editing, library
from companion.campaign.tables.library import PART, TableEntry
from companion.rules.core.words import count
from companion.rules.tables.model import RandomTable
from companion.rules.tables.text import all_to_text
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.cells import Cell, Column, Heading
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.documents import save_as
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, between, row
from companion.ui.core.widgets.text import button, more_button
from companion.ui.tables.results import ResultsCard
from companion.ui.tables.table_card import TableCard

LETTERS_TO_SEARCH_ROWS = 3
MOST_TAGS = 200

# Which tables to list. Neither can be a tag, since a comma parts one tag from the next.
_ALL, _OWN, _STANDARD = ",all", ",own", ",standard"
# The standard tables' headings, most used first. A table is under that of its last tag here.
_SHELVES = {
    "encounter": "Encounters",
    "meeting": "Encounters",
    "wilderness": "Travel",
    "people": "People",
    "town": "Town",
    "weather": "Weather",
    "treasure": "Treasure",
    "magic item": "Magic items",
    "spells": "Spells",
    "dungeon": "Dungeon rooms",
    "evasion": "Evasion",
}
_YOURS, _OTHERS = "Your own", "Others"


class Tables(View):
    """The Tables tab."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._wanted = TextField("Find a table", hint="A name, a tag or words in a row")
        self._group = DropDown[str]("Tables to list", [(_ALL, "All tables")])
        self._list = Grid("Tables", [Column("", _entry)], empty="No such table.")
        self._table, self._results = TableCard(controller), ResultsCard(controller)
        self._left_at: int | None = None  # the chosen table, while players are watching
        self._wanted.changed.connect(self._filter)
        self._wanted.returnPressed.connect(self._table.roll)
        self._group.changed.connect(self._filter)
        self._list.chose.connect(self._show_table)
        self._list.opened.connect(self._table.roll)

        more, self._menu = more_button("More for the list")
        self._menu.aboutToShow.connect(self._fill_menu)
        new = button("New", lambda: controller.run("new_table", self), "plus")
        new.setAccessibleName("New table")
        stock = button("Stock a dungeon level…", lambda: controller.run("stock_level", self))
        listed = Card(
            "Tables",
            self._wanted,
            self._group,
            (self._list, 1),
            stock,
            tools=[row(new, more, gap=TIGHT)],
        )
        cards = (between(listed, 250, 340), 5), (self._table, 8), (self._results, 7)
        hidden = "Tables and their results are hidden while players are watching."
        self._stack = EmptyOr(
            self,
            EmptyState("eye-off-outline", "For the referee's eyes", hidden),
            row(*cards, gap=GAP + TIGHT),
        )

    def refresh(self) -> None:
        self._stack.show_contents(not self.controller.watched)
        if self.controller.watched:
            self._wanted.value, self._left_at = "", self._list.chosen_key or self._left_at
        entries = self.controller.ask(library.table_list)
        self._group.offer(_groups(entries))
        was = self._list.chosen
        listed = self._filtered(entries)
        by_id: dict[object, TableEntry] = {one.id: one for one in listed}
        narrowed = self._wanted.value.strip() or self._group.value not in (_ALL, _STANDARD)
        keys = list(by_id) if narrowed else _shelved(listed)
        self._list.show_lazily(keys, lambda some: [by_id.get(key, listed[0]) for key in some])
        self._list.shorten_headings()
        if listed and self._left_at:
            self._list.choose(self._left_at)
            self._left_at = None
        elif was and was.id != self._list.chosen_key:  # a copy has taken its place, or given it up
            self._list.choose(next((one.id for one in listed if one.name == was.name), None))
        self._show_table()

    def reveal(self, place: Place) -> None:
        if place.id is None:
            return
        self._list.choose(place.id)
        if self._list.chosen_key != place.id:
            entries = self.controller.ask(library.table_list)
            is_part = any(one.is_part for one in entries if one.id == place.id)
            self._wanted.value, self._group.value = "", PART if is_part else _ALL
            self.refresh()
            self._list.choose(place.id)

    def _filter(self) -> None:
        self._list.show_rows([])  # so that the closest match is chosen
        self.refresh()

    def _filtered(self, entries: list[TableEntry]) -> list[TableEntry]:
        """Those to list. Words find them by name, then by tag, then by what a row says."""
        group, typed = self._group.value, self._wanted.value.strip()
        if group in (_OWN, _STANDARD):
            entries = [one for one in entries if one.own == (group == _OWN)]
        elif group != _ALL:
            entries = [one for one in entries if group in one.tags]
        if not typed:
            return [one for one in entries if group == PART or not one.is_part]
        saying: set[int] = set()
        if len(typed) >= LETTERS_TO_SEARCH_ROWS:
            saying = self.controller.ask(lambda reader: library.tables_saying(reader, typed))
        ranks: tuple[list[TableEntry], ...] = ([], [], [], [])
        for one in entries:
            rank = closeness(link_key(typed), link_key(one.name), folded(" ".join(one.tags)))
            if rank is not None or one.id in saying:
                ranks[-1 if rank is None else rank].append(one)
        return [one for rank in ranks for one in rank]

    def _show_table(self) -> None:
        self._table.show_table(self._list.chosen)

    def _fill_menu(self) -> None:
        selected = self._list.selected
        own = [one for one in self.controller.ask(library.table_list) if one.own]
        deletable = [one.id for one in selected if one.own]
        which = "this table" if len(selected) < 2 else f"the {len(selected):,} selected tables"
        doomed = "this table" if len(selected) < 2 else count(len(deletable), "selected table")
        delete = partial(editing.delete_tables, table_ids=deletable)
        items: list[tuple[str, Callable[[], object], object]] = [
            ("Import random tables…", lambda: self.controller.run("import_tables", self), True),
            (f"Export {which}…", lambda: self._export(selected), selected),
            ("Export all of my tables…", lambda: self._export(own), own),
            (f"Delete {doomed}", lambda: self.controller.attempt(delete), deletable),
        ]
        self._menu.clear()
        for words, does, possible in items:
            self._menu.addAction(words, does).setEnabled(bool(possible))

    def _export(self, entries: list[TableEntry]) -> None:
        def text() -> str:
            names = [one.name for one in entries]
            tables: list[RandomTable] = self.controller.ask(lambda r: library.to_export(r, names))
            return all_to_text(tables)

        name = entries[0].name if len(entries) == 1 else "Tables"
        save_as(self.controller, self, name, "txt", text)


def _shelved(entries: list[TableEntry]) -> list[object]:
    """The tables' ids, under headings."""
    shelves: dict[str, list[int]] = {title: [] for title in (_YOURS, *_SHELVES.values(), _OTHERS)}
    for one in entries:
        titles = [_YOURS] if one.own else [_SHELVES[tag] for tag in one.tags if tag in _SHELVES]
        shelves[titles[-1] if titles else _OTHERS].append(one.id)
    return [key for title, ids in shelves.items() if ids for key in (Heading(title), *ids)]


def _entry(entry: TableEntry) -> Cell:
    whose = "Your own" if entry.own else "Standard"
    tip = " · ".join([entry.name, whose, *entry.tags])
    return Cell(entry.name, strong=entry.own, tip=tip)


def _groups(entries: list[TableEntry]) -> list[tuple[str, str]]:
    own = sum(one.own for one in entries)
    tags = Counter(tag for one in entries for tag in one.tags)
    commonest = sorted(tags.most_common(MOST_TAGS), key=lambda pair: folded(pair[0]))
    return [
        (_ALL, "All tables"),
        (_OWN, f"My own ({own:,})"),
        (_STANDARD, "Standard"),
        *((tag, f"Tag: {tag} ({number:,})") for tag, number in commonest),
    ]
