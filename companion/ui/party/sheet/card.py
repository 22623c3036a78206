"""A character's sheet, edited in place."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from companion.campaign.core import chronicle
from companion.campaign.party import people
from companion.campaign.party.sheet import Sheet
from companion.rules.core.money import show_xp
from companion.rules.core.words import signed
from companion.rules.gear.tables import show_move
from companion.rules.party.classes import ABILITIES, effects_of
from companion.ui.core.controller import Controller
from companion.ui.core.declarations import load
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.chronicle import chronicle_grid
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, divider, panel, row
from companion.ui.core.widgets.pages import Pages, view_of
from companion.ui.core.widgets.text import ElidedLabel, button, explain, label, more_button
from companion.ui.party.sheet.columns import two_columns
from companion.ui.party.sheet.prowess import Prowess

_LEAST_WIDTH = 440  # pixels


class SheetCard(QFrame):
    """A person's sheet, in several pages.

    `first` are pages to put before its own: a key, a label and a builder.
    """

    def __init__(
        self, controller: Controller, first: Sequence[tuple[str, str, Callable[[], SheetPart]]] = ()
    ) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.setMinimumWidth(_LEAST_WIDTH)
        self._controller = controller
        self._who: Sheet | None = None
        self._name = TextField("Character's name")
        self._name.setProperty("look", "title")
        self._name.committed.connect(self._rename)
        self._line = ElidedLabel(tone="muted")
        more, self._menu = more_button("More for this character")
        self._menu.aboutToShow.connect(self._fill_menu)
        self._pages = Pages(
            [
                *first,
                ("sheet", "Sheet", lambda: _Overview(controller)),
                *(
                    (p.key, p.label, partial(view_of, controller, p))
                    for p in controller.parts.sheet_pages
                ),
                # With pages before them, the full words would not fit.
                (
                    "details",
                    "Details" if first else "Details and notes",
                    # By its path, so that the editor of notes is no part of the start.
                    lambda: load("party.sheet.details:DetailsPage")(controller),
                ),
                ("history", "History", lambda: _History(controller)),
            ]
        )
        self._xp = explain(button("XP", self._show_statement, look="link"), "How much XP, and why")
        self._xp.setAccessibleName("XP statement")
        top = row((column(row((self._name, 1), self._xp), self._line, gap=0), 1), more)
        self._inside = panel(column(top, (self._pages.under_buttons(), 1)))
        self.setLayout(column(self._inside, margin=WIDE))
        self._pages.turned.connect(lambda: self.show_sheet(self._who))
        controller.audience_changed.connect(self._show_every_page)

    def show_sheet(self, who: Sheet | None) -> None:
        self._who = who
        self._inside.setVisible(who is not None)
        if who is None:
            return
        self._name.value = who.name
        standing = who.standing
        self._xp.setVisible(standing is not None)
        self._xp.setText(f"{show_xp(standing.xp)} XP" if standing else "")
        facts = [standing.title if standing else who.calling, f"AC {who.armour_class}"]
        facts.append(f"move {show_move(who.move.value, self._controller.rules)}")
        if who.max_hit_points:
            hurt = f"{who.hit_points} of " if who.hit_points != who.max_hit_points else ""
            facts.append(f"{hurt}{who.max_hit_points} hp")
        if standing and standing.xp_percent.value:
            facts.append(f"{signed(standing.xp_percent.value)}% XP")
        self._line.setText(" · ".join([*facts, *map(str, who.luck)]))
        explain(
            self._line,
            f"AC {who.armour}\nMove {who.move}\nHit dice {who.hit_dice}"
            + (f"\nXP bonus: {standing.xp_percent}" if standing else ""),
        )
        if isinstance(page := self._pages.current, SheetPart):
            page.refresh(who)

    def turn_to(self, key: str) -> None:
        self._pages.turn_to(key)

    def _show_every_page(self) -> None:
        for page in self._pages.built.values():
            if self._who and isinstance(page, SheetPart):
                page.refresh(self._who)

    def _show_statement(self) -> None:
        if self._who:
            self._controller.run("xp_statement", self, self._who.id)

    def _rename(self) -> None:
        if who := self._who:
            self._controller.attempt(lambda tx: people.describe(tx, who.id, name=self._name.value))

    def _fill_menu(self) -> None:
        self._menu.clear()
        parts = self._controller.parts
        for item in parts.person_menu:
            if self._who and item.applies(self._who):
                run = partial(self._controller.run, item.id, self, self._who.id)
                self._menu.addAction(parts.commands[item.id].label, run)


class _Overview(SheetPart):
    """Scores and prowess, then whatever other subjects add."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._person_id = 0
        self._scores = {key: NumberField(name, None, 3, 18, "–") for key, name in ABILITIES.items()}
        self._tiles: dict[str, QWidget] = {}
        tiles = row(gap=TIGHT + 2)
        for key, field in self._scores.items():
            field.setProperty("look", "figure")
            field.setFixedWidth(48)
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.committed.connect(partial(self._set_score, key))
            tile = column(
                row(SPRING, label(key, "section"), SPRING), row(field), gap=0, margin=TIGHT + 2
            )
            self._tiles[key] = panel(tile, "well")
            tiles.addWidget(self._tiles[key], 1)
        self._prowess = Prowess(controller)
        self._parts: dict[SheetPart, QWidget] = {}
        self._others = column(SPRING, gap=GAP + TIGHT)
        own = column(tiles, self._prowess, SPRING, gap=GAP + TIGHT)
        self.setLayout(two_columns(own, self._others))

    def refresh(self, who: Sheet) -> None:
        self._person_id = who.id
        for key, field in self._scores.items():
            score = field.value = who.scores[key]
            effects = effects_of(key, score, self.controller.rules) if score else []
            explain(self._tiles[key], "\n".join(effects))
        self._prowess.refresh(who)
        self._add_parts()
        for part, frame in self._parts.items():
            frame.setVisible(part.applies(who))
            part.refresh(who)

    def _add_parts(self) -> None:
        for path in self.controller.parts.sheet[len(self._parts) :]:
            part = load(path)(self.controller)
            self._parts[part] = panel(column(divider(), part, gap=GAP + TIGHT))
            self._others.insertWidget(self._others.count() - 1, self._parts[part])

    def _set_score(self, key: str) -> None:
        score = self._scores[key].value
        self.controller.attempt(lambda tx: people.set_score(tx, self._person_id, key, score))


class _History(SheetPart):
    """Everything that has happened to a person."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._lines = chronicle_grid("History", "Nothing has happened yet.", narrow=True)
        self.setLayout(column(self._lines))

    def refresh(self, who: Sheet) -> None:
        events = self.controller.ask(lambda reader: chronicle.history(reader, who.id))
        self._lines.show_lazily(
            events, lambda ids: self.controller.ask(lambda b: chronicle.lines(b, ids))
        )
