"""The whole campaign, as one book."""

from dataclasses import replace

from companion.campaign.core.reader import Reader
from companion.campaign.journal import notes, sessions
from companion.campaign.monsters.bestiary import BestiaryEntry, bestiary
from companion.campaign.party.sheet import sheet
from companion.exchange.core.document import Block, Chapter, Document, PageBreak, Prose, part
from companion.exchange.core.markup import written
from companion.exchange.exporting import party, sheets
from companion.exchange.exporting.character_sheet import person_blocks
from companion.exchange.exporting.holdings import holdings
from companion.exchange.exporting.summary import summary
from companion.exchange.monsters.stat_lines import one_line
from companion.exchange.party.roster import company


def monsters_met(reader: Reader) -> list[BestiaryEntry]:
    """The monsters that are this campaign's own, or that it has met."""
    return [entry for entry in bestiary(reader) if entry.own or entry.revealed]


def session_numbers(reader: Reader) -> list[int]:
    """Every session's number, in order."""
    return sorted(sessions.numbers(reader).values())


def campaign_book(reader: Reader) -> Document:
    """The whole campaign as one document."""
    people = sorted(company(reader), key=lambda person_id: reader.person(person_id).role)
    parts = [
        [replace(party.party_sheet(reader, people), subtitle="")] if people else [],
        *([_person(reader, person_id)] for person_id in people),
        [_session(reader, number) for number in session_numbers(reader)],
        holdings(reader),
        [page for page in (_bestiary(reader), _notes(reader)) if page.blocks],
    ]
    blocks: list[Block] = []
    for pages in filter(None, parts):
        blocks += [PageBreak(), *(block for page in pages for block in sheets.chapter(page))]
    listed = any(isinstance(block, Chapter) for block in blocks)
    subtitle = sheets.dateline(reader).removeprefix(f"{reader.info.name} · ")
    return Document(reader.info.name, subtitle, blocks, contents=listed)


def _person(reader: Reader, person_id: int) -> Document:
    who = sheet(reader, person_id)
    return Document(who.name, sheets.about(who), person_blocks(reader, who))


def _session(reader: Reader, number: int) -> Document:
    """A session's chapter.

    Without the downtime before it, which the chapter before has told in full.
    """
    return summary(reader, number, recap=False)


def _bestiary(reader: Reader) -> Document:
    blocks: list[Block] = []
    for entry in monsters_met(reader):
        block = entry.block
        line = Prose(one_line(block, reader.rules, named=False, special=False))
        blocks += part(
            block.name,
            line,
            sheets.traits(block, reader.rules),
            written(reader, block.notes),
            secret=not entry.revealed,
        )
    return Document("Bestiary", "", blocks)


def _notes(reader: Reader) -> Document:
    pages = (part(n.title, written(reader, n.text), secret=n.secret) for n in notes.notes(reader))
    return Document("Notes", "", [block for page in pages for block in page])
