"""Everything that can be exported, and in which formats."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.campaign.core.reader import Audience, Reader
from companion.campaign.monsters.bestiary import BestiaryEntry, bestiary
from companion.exchange.core.document import Document
from companion.exchange.core.file_names import file_names
from companion.exchange.core.files import Folder
from companion.exchange.core.html import to_html
from companion.exchange.core.markdown import to_markdown
from companion.exchange.core.records import Records, to_csv, to_json
from companion.exchange.core.workbooks import to_xlsx
from companion.exchange.exporting import book, foundry, keys, obsidian, party, sheets
from companion.exchange.exporting.character_sheet import person_sheet
from companion.exchange.exporting.next_session import next_session_sheet
from companion.exchange.monsters.bestiary import bestiary_records
from companion.exchange.monsters.stat_lines import one_line
from companion.exchange.party.roster import company, playing, roster_records
from companion.exchange.treasury.ledger import ledger_records
from companion.refusal import Refusal

Chosen = Sequence[int]  # people or monsters, by id


class Actors(list[foundry.Actor]):
    """A list of Foundry actors. Foundry takes them a file at a time."""

    @property
    def folder(self) -> Folder:
        names = file_names(actor["name"] for actor in self)
        return {f"{name}.json": to_json(actor) for name, actor in zip(names, self, strict=True)}


Made = Records | Document | Actors | Folder | str
Make = Callable[[Reader, Chosen], Made]


class Format(NamedTuple):
    """A format's name in the window, and the ending of its files."""

    label: str
    suffix: str = ""  # none for a folder


FORMATS = {
    "pdf": Format("PDF", "pdf"),
    "html": Format("Web page", "html"),
    "md": Format("Markdown", "md"),
    "csv": Format("CSV", "csv"),
    "xlsx": Format("Workbook (xlsx)", "xlsx"),
    "json": Format("JSON", "json"),
    "lines": Format("One-line stat blocks", "txt"),
    "foundry": Format("Foundry VTT actors"),
    "obsidian": Format("Obsidian folder"),
}


def _nobody(reader: Reader) -> dict[int, str]:
    return {}


@dataclass(frozen=True)
class Export:
    """Something that can be exported.

    The first format is the usual one. `subjects` are who it covers, unless some are chosen.
    """

    label: str
    about: str
    formats: Mapping[str, Make]
    subjects: Callable[[Reader], dict[int, str]] = field(default=_nobody)
    audience: Audience = Audience.PLAYERS

    def make(self, reader: Reader, form: str, chosen: Chosen | None = None) -> Made:
        return self.formats[form](reader, list(self.subjects(reader)) if chosen is None else chosen)


def written(made: Made, form: str, to_pdf: Callable[[Document], bytes]) -> str | bytes | Folder:
    """An export as the content of its file or folder.

    Printing needs Qt, so the caller brings it.
    """
    match made:
        case Records() if form == "json":
            return to_json(made.rows)
        case Records():
            return to_xlsx(made) if form == "xlsx" else to_csv(made)
        case Document() if form == "pdf":
            return to_pdf(made)
        case Document():
            return to_html(made) if form == "html" else to_markdown(made)
        case Actors():
            return made.folder
        case _:
            return made


def _as_lists(make: Make) -> dict[str, Make]:
    return dict.fromkeys(("csv", "xlsx", "json"), make)


def _as_pages(make: Make) -> dict[str, Make]:
    return dict.fromkeys(("pdf", "html", "md"), make)


def _named(people: Callable[[Reader], Sequence[int]]) -> Callable[[Reader], dict[int, str]]:
    return lambda reader: {person_id: reader.name(person_id) for person_id in people(reader)}


def _monsters(reader: Reader) -> dict[int, str]:
    return {entry.id: entry.block.name for entry in bestiary(reader)}


def _entries(reader: Reader, chosen: Chosen) -> list[BestiaryEntry]:
    return [entry for entry in bestiary(reader) if entry.id in chosen]


def _people_sheets(reader: Reader, chosen: Chosen) -> Document:
    if not chosen:
        raise Refusal("There is nobody to make a sheet for.")
    return sheets.bound_together([person_sheet(reader, one) for one in chosen], page_each=True)


def _monster_sheets(reader: Reader, chosen: Chosen) -> Document:
    pages = [sheets.monster_sheet(reader, entry.block) for entry in _entries(reader, chosen)]
    if not pages:
        raise Refusal("The players' copy has only the monsters that are revealed to them.")
    return sheets.bound_together(pages, page_each=False)


def _lines(reader: Reader, chosen: Chosen) -> str:
    return "".join(f"{one_line(entry.block, reader.rules)}\n" for entry in _entries(reader, chosen))


def _character_actors(reader: Reader, chosen: Chosen) -> Actors:
    return Actors(foundry.character_actor(reader, person_id) for person_id in chosen)


def _monster_actors(reader: Reader, chosen: Chosen) -> Actors:
    return Actors(foundry.monster_actor(reader, entry) for entry in _entries(reader, chosen))


EXPORTS = {
    "next-session": Export(
        "Next session",
        "One page for the table",
        _as_pages(next_session_sheet),
        _named(playing),
    ),
    "party": Export("The party", "On one page", _as_pages(party.party_sheet), _named(company)),
    "sheets": Export(
        "Sheets",
        "A page for each character and retainer",
        _as_pages(_people_sheets),
        _named(company),
    ),
    "book": Export(
        "The whole campaign",
        "As a book, or as linked notes",
        _as_pages(lambda reader, _: book.campaign_book(reader))
        | {"obsidian": lambda reader, _: obsidian.vault(reader)},
    ),
    "key": Export(
        "Dungeon key",
        "A stocked level, room by room",
        _as_pages(keys.level_keys),
        keys.level_titles,
        Audience.REFEREE,
    ),
    "roster": Export(
        "Roster",
        "For a spreadsheet or Foundry",
        _as_lists(roster_records) | {"foundry": _character_actors},
        _named(lambda reader: company(reader, dead=True)),
        Audience.REFEREE,
    ),
    "ledger": Export(
        "Ledger",
        "Every coin and point of XP",
        _as_lists(lambda reader, _: ledger_records(reader)),
        audience=Audience.REFEREE,
    ),
    "bestiary": Export(
        "Bestiary",
        "Lists, sheets, stat lines or actors",
        _as_lists(lambda reader, chosen: bestiary_records(_entries(reader, chosen), reader.rules))
        | _as_pages(_monster_sheets)
        | {
            "lines": _lines,
            "foundry": _monster_actors,
            "obsidian": lambda b, chosen: obsidian.monster_notes(b, _entries(b, chosen)),
        },
        _monsters,
        Audience.REFEREE,
    ),
}
