"""Grimoires on the Spell books page: who owns each, who holds it, and who has read it."""

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Action
from companion.campaign.party.people import everyone
from companion.campaign.research import aids, grimoires, spell_books
from companion.campaign.research.designs import known_spells
from companion.campaign.research.grimoires import GrimoireView
from companion.campaign.treasury import item_care, items
from companion.campaign.treasury.items import USED_UP
from companion.exchange.research import research_terms
from companion.rules.core.words import listing
from companion.rules.research.steps import TRADITIONS
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE, Tone
from companion.ui.core.widgets.actions import ActionBar, ActionDialog
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    column,
    divider,
    form,
    panel,
    row,
)
from companion.ui.core.widgets.mixed_list import Detail, Kind, MixedList
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import button, hint, label, set_tone
from companion.ui.core.widgets.widths import narrow
from companion.ui.research.choosing import CasterChoice, SpellField
from companion.ui.research.new_project import go_to_project

_PARTY = (PARTY, "The party")


def _cell(reader: Reader, one: GrimoireView) -> Cell:
    where = one.holder or one.gone or one.place
    note = " · ".join(filter(None, (one.spell or "Unread", where)))
    tone: Tone = "secret" if one.spell and not one.readers else "muted"
    tip = f"{one.title}\n{note}"
    return Cell(one.title, note, note_tone=tone, strong=True, struck=bool(one.gone), tip=tip)


def _serves(one: GrimoireView) -> str:
    spell = one.spell or "its spell"
    if one.gone:
        return f"It is {one.gone}, and nobody can prepare {spell} from it."
    if not one.holder:
        return f"Nobody holds it, so nobody can prepare {spell} from it."
    if one.holder_id in one.readers:
        return f"{one.holder} has read it, and has {one.spell} for as long as it is at hand."
    return f"{one.holder} holds it, but has not read it."


def _other_items(reader: Reader) -> list[tuple[int, str]]:
    taken = {one.item_id for one in grimoires.all_grimoires(reader)}
    return [(i.id, f"{i.label} ({i.owner})") for i in items.item_views(reader) if i.id not in taken]


def add_grimoire(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that adds a grimoire, or says that an item is one."""
    field = SpellField(controller)
    field.offer(lambda reader: known_spells(reader, TRADITIONS[0]))
    item = DropDown[int | None]("Item", [(None, "A new one"), *controller.ask(_other_items)])
    title = TextField("Title", hint="If it has one")
    owner = DropDown("Owner", [_PARTY, *options(controller.ask(everyone))])

    def plan() -> Action[object] | None:
        spell, item_id = field.value, item.value
        for new in (title, owner):
            new.setEnabled(item_id is None)
        if spell is None:
            return None
        name, level, _ = spell
        if item_id is None:
            return lambda tx: grimoires.add_grimoire(tx, name, level, owner.value, title.value)
        return lambda tx: grimoires.identify_grimoire(tx, item_id, name, level)

    fields = form(field, item, title, owner)
    words = hint(
        "A grimoire holds one spell. A caster who has read it can prepare that spell, but only "
        "while holding the book."
    )
    dialog = ActionDialog(controller, parent, "Add a grimoire", "Add", plan, fields, words)
    dialog.bar.done.connect(
        lambda outcome: controller.go(Place("research", "grimoires", outcome.value))
    )
    dialog.open()


class _GrimoireCard(Detail[GrimoireView]):
    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        controller = self.controller
        self._one: GrimoireView | None = None
        self._owner, self._holder = DropDown[int]("Owner"), DropDown[int | None]("Lent to")
        self._place = TextField("Or left at", hint="A place")
        self._owner.changed.connect(self._give)
        self._holder.changed.connect(lambda: self._keep(holder_id=self._holder.value))
        self._place.committed.connect(lambda: self._keep(place=self._place.value))
        self._words, self._readers = label(wrap=True), hint()
        self._read = ActionBar(controller, "Cast read magic", self._plan_reading)
        lose = button("It is lost", self._lose, "close")
        self._research = button("Research this spell", self._take_up, "book-open-variant")
        keeping = form(self._owner, self._holder, self._place)
        self._keeping = panel(
            column(self._read, divider(), keeping, row(self._research, SPRING, lose), gap=WIDE)
        )
        self._regain = button("Get it back", self._come_back, "history")
        regain = row(self._regain, SPRING)
        inside = narrow(self._words, self._readers, self._keeping, regain)
        self._card = Card("Grimoire", inside, SPRING)
        self.setLayout(column(self._card))

    @property
    def _volume(self) -> GrimoireView:
        assert self._one
        return self._one

    def show_thing(self, thing: GrimoireView) -> None:
        one = self._one = thing
        self._card.title.setText(one.title)
        self._card.subtitle.setText(f"{one.spell}, level {one.level}" if one.spell else "")
        set_tone(self._card.subtitle, "muted" if one.readers else "secret")
        self._words.setText(_serves(one))
        self._readers.setText(f"Read by {listing(one.readers.values()) or 'nobody yet'}.")
        # The dead are offered only where they already have it.
        people = dict(options(self.controller.ask(everyone)))
        had = {one.owner_id: one.owner, one.holder_id: one.holder}
        people |= {person_id: name for person_id, name in had.items() if person_id}
        self._owner.offer([_PARTY, *people.items()])
        self._holder.offer([(None, "Nobody"), *(p for p in people.items() if p[0] != one.owner_id)])
        self._owner.value = one.owner_id or PARTY
        self._holder.value = None if one.holder_id == one.owner_id else one.holder_id
        self._place.value = one.place
        self._research.setVisible(one.spell is not None)
        self._keeping.setVisible(not one.gone)
        self._regain.setVisible(one.gone not in ("", USED_UP))
        self._read.allow.value = False
        self._read.setVisible(one.holder_id not in (None, *one.readers))
        self._read.refresh()

    def _plan_reading(self) -> Action[object] | None:
        one = self._one
        if not one or (reader := one.holder_id) is None or reader in one.readers:
            return None
        return lambda tx: spell_books.read_grimoire(tx, one.id, reader)

    def _take_up(self) -> None:
        one = self._volume
        who = CasterChoice(self.controller, one.holder_id or one.owner_id)

        def plan() -> Action[object]:
            person_id = who.person_id
            return lambda tx: aids.research_grimoire(tx, person_id, one.id)

        words = hint(research_terms(one.level or 1, self.controller.rules))
        title = f"Research {one.spell}"
        dialog = ActionDialog(
            self.controller, self, title, "Start research", plan, form(who), words
        )
        dialog.bar.done.connect(lambda outcome: go_to_project(self.controller, outcome))
        dialog.open()

    def _give(self) -> None:
        item_id, taker = self._volume.item_id, self._owner.value
        self.controller.attempt(lambda tx: items.give_item(tx, item_id, taker))

    def _keep(self, holder_id: int | None = None, place: str = "") -> None:
        item_id = self._volume.item_id
        self.controller.attempt(lambda tx: item_care.keep_item(tx, item_id, holder_id, place))

    def _lose(self) -> None:
        item_id = self._volume.item_id
        self.controller.attempt(lambda tx: items.lose_item(tx, item_id))

    def _come_back(self) -> None:
        grimoire_id = self._volume.id
        self.controller.attempt(lambda tx: grimoires.regain_grimoire(tx, grimoire_id))


GRIMOIRES = Kind("grimoires", "Grimoires", grimoires.all_grimoires, _cell, _GrimoireCard)
