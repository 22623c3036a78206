"""A lair: how many are left, who is out, who leads them, and what they guard."""

from PySide6.QtWidgets import QLayout, QSizePolicy

from companion.campaign.core.reader import Place
from companion.campaign.monsters import fates, settling, sorties
from companion.campaign.monsters.lairs import LairPage, LairSecrets, SortieView
from companion.exchange.monsters.stat_lines import one_line
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.core.calendar import show_day
from companion.rules.core.money import show_gp
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.lairs import Errand, camp, most_sent
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.fields import NotesField, TextField
from companion.ui.core.widgets.figures import strip
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    panel,
    refill,
    row,
    scrolling,
    section,
)
from companion.ui.core.widgets.links import Mentions
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import ElidedLabel, button, hint, icon_button, label
from companion.ui.core.widgets.writing.field import MarkdownField
from companion.ui.monsters import lair_dialogs


def lair_cell(lair: LairPage) -> Cell:
    """A lair in a list."""
    taken, inside = ("hoard taken" if lair.hoard_taken else ""), lair.inside
    if inside is None:
        return Cell(lair.name, " · ".join(filter(None, ("Lair", taken))), strong=True)
    return Cell(
        lair.name,
        " · ".join(filter(None, (f"{inside.block.name} lair", taken))),
        strong=True,
        secret=not lair.known,
        end=f"{inside.strength:,} of {inside.settled:,}" if inside.strength else "empty",
        bar=inside.strength / inside.settled,
    )


class LairCard(Card):
    """The chosen lair, edited in place."""

    def __init__(self, controller: Controller) -> None:
        self.controller, self._id = controller, 0
        self._shown: tuple[object, ...] = ()
        self._name, self._known = TextField("Name of the lair"), Tick("The players know of it")
        self._name.setProperty("look", "title")
        self._leaders = NotesField("Leaders", "Nobody of note")
        self._hoard, self._taken = NotesField("Hoard of the lair", "Nothing"), Tick("Hoard taken")
        self._notes = MarkdownField(
            controller, "Notes on the lair", "Where it is, and what they want"
        )
        for text in (self._name, self._leaders, self._hoard, self._notes):
            text.committed.connect(self._save)
        for tick in (self._known, self._taken):
            tick.changed.connect(self._save)
        self._mentions = Mentions(controller)
        self._worth, self._pool = ElidedLabel("", "small", "muted"), column(gap=GAP + TIGHT)
        delete = icon_button("Delete this lair", self._delete, "trash-can-outline")
        self._tools = panel(row(self._known, delete))
        self._inside = panel(column(self._pool, (self._secrets(), 1), gap=GAP + TIGHT))
        self._closed = hint("Only a visit will tell how many there are, and what they guard.")
        whole = column(self._closed, (self._inside, 1_000), SPRING, gap=0)
        super().__init__(
            "", row((self._name, 1), self._tools), (scrolling(whole), 1), self._mentions
        )

    def _secrets(self) -> SecretBox:
        again = button("Roll a new one", self._roll_hoard, look="link")
        hoard = section("Hoard", (self._hoard, 1), row((self._worth, 1), self._taken, again))
        leaders, notes = section("Leaders", (self._leaders, 1)), section("Notes", (self._notes, 1))
        for text in (self._leaders, self._hoard, self._notes):
            text.setMinimumHeight(90)
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._leaders.setMinimumHeight(56)
        words = column((leaders, 1), (notes, 2))
        return SecretBox("Referee only", (row((words, 1), (hoard, 1), gap=WIDE), 1))

    def show_lair(self, lair: LairPage | None) -> None:
        for private in (self._tools, self._inside):
            private.setVisible(not self.controller.watched)
        self._closed.setVisible(self.controller.watched)
        self._name.setReadOnly(self.controller.watched)
        lair = lair or LairPage(0, "", known=False, hoard_taken=False, inside=None)
        self._id = lair.id
        self._name.value, self._known.value = lair.name, lair.known
        self._taken.value = lair.hoard_taken
        self._mentions.show_place(Place("monsters", "lairs", lair.id))
        inside = lair.inside
        texts = (inside.leaders, inside.hoard, inside.notes) if inside else ("", "", "")
        self._leaders.value, self._hoard.value, self._notes.value = texts
        self._worth.setText(self._worth_of(self._hoard.value))
        exhibited = self.controller.ask(fates.exhibited_kinds)
        if (shown := (lair.id, inside, exhibited, self.controller.rules)) != self._shown:
            self._shown = shown
            refill(self._pool, *(self._pieces(inside) if inside else ()))

    def _worth_of(self, hoard: str) -> str:
        try:
            reading = read_hoard(hoard, self.controller.rules)
        except Refusal as refusal:
            return str(refusal)
        if reading.unread:
            return f"Not understood: {listing(map(quoted, reading.unread))}"
        total = sum(find.value or 0 for find in reading.finds)
        return f"Worth {show_gp(total)}" if total else ""

    def _pieces(self, inside: LairSecrets) -> list[QLayout]:
        site, force = (
            camp(inside.strength, self.controller.rules),
            (inside.strength, inside.at_home),
        )
        look = f"A camp of this many: {site.look}, noticed {site.noticed}."
        look = look if inside.strength else "It stands empty."
        if inside.strength and inside.block.name in self.controller.ask(fates.exhibited_kinds):
            look += " They remember one of their own on show."
        lost = inside.settled - inside.strength
        figures = [
            ("In all", inside.strength, f"{inside.settled:,} at its height, less {lost:,} lost"),
            ("At home", inside.at_home, "Those who are not out"),
            ("Largest response", most_sent(Errand.RESPONSE, *force), "A third of the force"),
            ("Largest expedition", most_sent(Errand.EXPEDITION, *force), "A fifth stays at home"),
        ]
        pieces: list[QLayout] = [
            column(
                label(look, wrap=True), hint(one_line(inside.block, self.controller.rules)), gap=2
            ),
            strip("", [(name, f"{number:,}", why) for name, number, why in figures], "figure"),
            self._orders(inside),
        ]
        if inside.out:
            bands = (self._band(inside.block, band) for band in inside.out)
            pieces.append(column(label("Away from the lair", "section"), *bands, gap=2))
        return pieces

    def _orders(self, inside: LairSecrets) -> QLayout:
        about = self.controller, self, self._id, inside
        sending = (
            button("Patrol", lambda: lair_dialogs.patrol(*about)),
            button("Response", lambda: lair_dialogs.send(*about, Errand.RESPONSE)),
            button("Expedition", lambda: lair_dialogs.send(*about, Errand.EXPEDITION)),
        )
        for one in sending:
            one.setEnabled(inside.at_home > 0)
        losses = button("Record losses", lambda: lair_dialogs.losses(*about))
        losses.setEnabled(inside.strength > 0)
        more = button("Reinforce", lambda: lair_dialogs.reinforce(*about[:3]))
        return row(label("Send out", tone="muted"), *sending, SPRING, losses, more)

    def _band(self, block: StatBlock, band: SortieView) -> QLayout:
        back = (
            f"due back on {show_day(band.back_at, self.controller.rules)}" if band.back_at else ""
        )

        def fight() -> None:
            self.controller.run("fight_against", self, [(block, band.number)], self._id)

        def bring_home() -> None:
            self.controller.attempt(lambda tx: sorties.come_home(tx, band.id))

        return row(
            label(f"{band.errand.capitalize()} of {band.number:,}"),
            label(back, tone="muted"),
            button("Fight them", fight, look="link"),
            button("Bring home", bring_home, look="link"),
            SPRING,
        )

    def _save(self) -> None:
        details = settling.LairDetails(
            name=self._name.value,
            leaders=self._leaders.value,
            hoard=self._hoard.value,
            hoard_taken=self._taken.value,
            known=self._known.value,
            notes=self._notes.value,
        )
        self.controller.attempt(lambda tx: settling.describe_lair(tx, self._id, **details))

    def _roll_hoard(self) -> None:
        self.controller.attempt(lambda tx: settling.roll_lair_hoard(tx, self._id))

    def _delete(self) -> None:
        self.controller.attempt(lambda tx: settling.delete_lair(tx, self._id))
