"""A grimoire is an item with a spell in it, which serves whoever holds it and has read it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.core.words import tidy_name
from companion.rules.research.steps import check_level
from companion.store.core.ledger import PARTY
from companion.store.research import GRIMOIRE_READERS, GRIMOIRES, Grimoire
from companion.store.treasury.items import Item

UNTITLED = "Unread grimoire"  # until it is read, and takes its spell's name


class GrimoireView(NamedTuple):
    """A grimoire with its item and its readers.

    Nobody holds one that is `gone`, kept in a `place`, or waiting in the fund. Players do not
    know its spell until someone has read it.
    """

    id: int
    item_id: int
    title: str
    spell: str | None
    level: int | None
    owner_id: int | None
    owner: str
    holder_id: int | None
    holder: str
    place: str
    gone: str
    readers: dict[int, str]


@dataclass(frozen=True)
class GrimoireEntered(Event, kind="grimoire_entered", section=Section.RESEARCH):
    title: str
    spell: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has a grimoire" + (
            "" if self.title == UNTITLED else f": {self.title}"
        )


@dataclass(frozen=True)
class GrimoireRegained(Event, kind="grimoire_regained", section=Section.RESEARCH):
    title: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has {self.title} again"


def all_grimoires(reader: Reader) -> list[GrimoireView]:
    """Every grimoire, those that are gone last."""
    readers: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for grimoire_id, person_id, name in reader.report(GRIMOIRE_READERS):
        readers[grimoire_id][person_id] = name
    found = (GrimoireView._make((*row, readers[row[0]])) for row in reader.report(GRIMOIRES))
    return [
        one
        if one.readers
        else one._replace(spell=reader.secret(one.spell), level=reader.secret(one.level))
        for one in found
    ]


def grimoire_notes(reader: Reader) -> dict[int, str]:
    """The spell in each grimoire whose title does not give it, for the sheet's gear."""
    found = all_grimoires(reader)
    return {one.item_id: one.spell for one in found if one.spell and one.spell not in one.title}


def grimoire(reader: Reader, grimoire_id: int) -> GrimoireView:
    """The grimoire with that id."""
    wanted = reader.get(Grimoire, grimoire_id)
    return next(one for one in all_grimoires(reader) if one.id == wanted.id)


def add_grimoire(tx: Tx, spell: str, level: int, owner: int = PARTY, title: str = "") -> int:
    """Add a grimoire. One that is not among the items yet."""
    title = title.strip() or UNTITLED
    return identify_grimoire(tx, items.add_item(tx, title, owner).id, spell, level)


def identify_grimoire(tx: Tx, item_id: int, spell: str, level: int) -> int:
    """An item that the party has, such as a book from a hoard, proves to be a grimoire."""
    check_level(level)
    item = items.take_item(tx, item_id, 1)
    if tx.rows(Grimoire, "item_id = ?", item.id):
        raise Refusal(f"{item.name} is already a grimoire.")
    row = tx.add(Grimoire(item_id=item.id, name=tidy_name(spell, "A spell"), level=level))
    tx.log(GrimoireEntered(item.name, row.name), *people_among(item.owner_id))
    return row.id


def regain_grimoire(tx: Tx, grimoire_id: int) -> None:
    """Get a grimoire back.

    Lost, sold or stolen, it comes back to its owner. Those who had read it still have.
    """
    item = tx.get(Item, tx.get(Grimoire, grimoire_id).item_id)
    if item.gone in ("", items.USED_UP):
        raise Refusal(f"{item.name} is {item.gone or 'not lost'}.")
    item.recovered &= item.gone != items.SOLD  # only its first sale brings recovered money
    item.gone = ""
    items.put(tx, item)
    tx.log(GrimoireRegained(item.name), *people_among(item.owner_id))
