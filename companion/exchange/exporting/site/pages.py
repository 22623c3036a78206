"""What is on each page of the site."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Place, Reader
from companion.campaign.journal import notes, sessions
from companion.campaign.journal.awards import foes_overcome
from companion.campaign.journal.notes import NotePage
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import death_of
from companion.campaign.retainers.prompts import RETAINER, TAB
from companion.exchange.core.document import Block, Document, Figures, Markup, Node, Prose, part
from companion.exchange.core.markup import written
from companion.exchange.exporting import sheets
from companion.exchange.exporting.book import monsters_met
from companion.exchange.exporting.character_sheet import person_sheet
from companion.exchange.exporting.party import party_sheet
from companion.exchange.exporting.report import session_report
from companion.exchange.party.roster import company
from companion.exchange.treasury.statement import statement_page
from companion.rules.core.calendar import show_date, show_day
from companion.rules.core.prose import gist
from companion.rules.party.whereabouts import Status
from companion.store.journal.notes import NoteKind
from companion.store.party import Role

LATEST_SESSIONS = 5  # on the first page
_SHELVES = {
    NoteKind.THREAD: "Threads",
    NoteKind.RUMOUR: "Rumours",
    NoteKind.PERSON: "People",
    NoteKind.PLACE: "Places",
    NoteKind.FACTION: "Factions",
    NoteKind.NOTE: "Notes",
}


@dataclass(frozen=True)
class SitePage:
    """A page of the site, which is written only when its turn comes.

    Its file is named by its `kind` and its `stem` or else its `name`. Its `detail` stands beside
    it in lists. Wherever the words `known_as` appear on another page, they lead here.
    """

    kind: str
    name: str
    place: Place
    write: Callable[[], Document]
    detail: str = ""
    known_as: str = ""
    stem: str = ""


def links(pages: Iterable[SitePage]) -> Markup:
    """A list of links to pages."""

    def item(page: SitePage) -> Node:
        link = Node("link", page.name, (Node("text", page.name),), place=page.place)
        return Node("li", children=(link, Node("small", children=(Node("text", page.detail),))))

    items = tuple(map(item, pages))
    return Markup((Node("menu", children=items),) if items else ())


def site_pages(reader: Reader) -> tuple[list[SitePage], list[SitePage]]:
    """The pages of the menu, starting with the first page, and all the others."""
    played = list(_sessions(reader))
    people = {who: _person(reader, who, played) for who in everyone(reader, dead=True)}
    statements = [_statement(reader, who) for who in people if sheet(reader, who.id).standings]
    notebook = {note: _note(reader, note) for note in notes.notes(reader)}
    monsters = list(_monsters(reader))

    def living(role: Role) -> Markup:
        alive = (who for who in people if who.status is not Status.DEAD)
        return links(people[who] for who in alive if who.role is role)

    def shelf(kind: NoteKind, *, closed: bool = True) -> Markup:
        entries = (one for one in notebook if one.kind is kind and (closed or not one.closed))
        return links(notebook[entry] for entry in entries)

    def menu_page(kind: str, name: str, empty: str, *blocks: Block) -> SitePage:
        filled = part(name, *blocks)[1:] or [Prose(empty)]
        title = reader.info.name if kind == "index" else name
        page = Document(title, sheets.dateline(reader).removeprefix(f"{title} · "), filled)
        return SitePage(kind, name, Place("site", kind), lambda: page)

    reports = [page for page, _ in played]
    menu = [
        menu_page(
            "index",
            "Home",
            "The campaign has yet to begin.",
            *part("Latest sessions", links(reports[:LATEST_SESSIONS])),
            *part("The party", living(Role.CHARACTER)),
            *part("Open threads", shelf(NoteKind.THREAD, closed=False)),
        ),
        menu_page(
            "sessions",
            "Sessions",
            "No session is recorded yet.",
            links(reports),
            *part("Before these", shelf(NoteKind.PAST_SESSION)),
        ),
        menu_page(
            "party",
            "Party",
            "There is nobody yet.",
            living(Role.CHARACTER),
            *part("With them, now or once", living(Role.RETAINER)),
            *party_sheet(reader, company(reader)).blocks,
        ),
        menu_page(
            "notebook",
            "Notebook",
            "Nothing is known yet.",
            *(block for kind, name in _SHELVES.items() for block in part(name, shelf(kind))),
        ),
        menu_page(
            "monsters",
            "Monsters",
            "None has been met yet.",
            links(monsters),
            *part("Foes overcome", _tally(reader)),
        ),
        menu_page(
            "fallen",
            "The fallen",
            "Nobody has died yet.",
            links(page for who, page in people.items() if who.status is Status.DEAD),
        ),
    ]
    return menu, [*reports, *people.values(), *statements, *notebook.values(), *monsters]


def _sessions(reader: Reader) -> Iterator[tuple[SitePage, Sequence[int]]]:
    """Each session's page and who came, the latest first."""

    def write(number: int) -> Document:
        page = session_report(reader, number)
        at = numbers.index(number)
        beside = [pages[n] for n in (at + 1, at - 1) if 0 <= n < len(pages)]
        return replace(page, blocks=[*page.blocks, *part("Other sessions", links(beside))])

    numbered, pages = sessions.numbers(reader), []
    numbers = list(numbered.values())
    for session_id in numbered:
        one = sessions.session_page(reader, session_id)
        page = SitePage(
            "session",
            one.heading,
            Place("journal", "sessions", session_id),
            partial(write, one.number),
            f"{show_day(one.began, reader.rules)} · played {one.played_on.day} "
            f"{one.played_on:%B %Y}",
            known_as=f"Session {one.number}",
            stem=str(one.number),
        )
        pages.append(page)
        yield page, one.people


def _person(
    reader: Reader, who: PersonSummary, played: Sequence[tuple[SitePage, Sequence[int]]]
) -> SitePage:
    figures = sheet(reader, who.id)

    def write() -> Document:
        page = person_sheet(reader, who.id, to_write_on=False)
        statement = [_statement(reader, who)] if figures.standings else []
        theirs = part("Sessions", links(one for one, came in played if who.id in came))
        return replace(page, blocks=[links(statement), *page.blocks, *theirs])

    death = death_of(reader, who.id) if who.status is Status.DEAD else None
    fates = [
        f"{line.day}: {line.words}" for line in chronicle.lines(reader, [death] if death else [])
    ]
    hired = who.role is Role.RETAINER
    place = Place(TAB, RETAINER, who.id) if hired else Place("party", id=who.id)
    detail = " · ".join(filter(None, [sheets.about(figures), *fates]))
    return SitePage("person", who.name, place, write, detail, known_as=who.name)


def _statement(reader: Reader, who: PersonSummary) -> SitePage:
    write = partial(statement_page, reader, who.id)
    place = Place("site", "xp", who.id)
    detail = "Every point, and what earned it"
    return SitePage("xp", f"{who.name}'s XP", place, write, detail, stem=who.name)


def _note(reader: Reader, note: NotePage) -> SitePage:
    marks = [*(["closed"] if note.closed else []), *(["secret"] if note.secret else [])]

    def write() -> Document:
        about = [note.kind.value, *marks, *(f"also {name}" for name in note.aliases)]
        if note.heard_at is not None:
            about.append(f"heard {show_date(note.heard_at, reader.rules)}")
        about += [f"#{tag}" for tag in note.tags]
        truth = part("The truth", written(reader, note.truth), secret=True)
        return Document(note.title, " · ".join(about), [written(reader, note.text), *truth])

    detail = " · ".join(filter(None, [*marks, gist(note.text)]))
    return SitePage("note", note.title, note.place, write, detail)


def _tally(reader: Reader) -> Figures:
    """All that the reports have named, whether or not its figures are revealed."""
    rows = [
        [one.name, f"{one.number:,}", f"Session {one.last_session}"]
        for one in foes_overcome(reader)
    ]
    return Figures(["Foe", "In all", "Last in"], rows)


def _monsters(reader: Reader) -> Iterator[SitePage]:
    for entry in monsters_met(reader):
        block, place = entry.block, Place("monsters", "bestiary", entry.id)
        write = partial(sheets.monster_sheet, reader, block)
        yield SitePage("monster", block.name, place, write, f"{block.hit_dice} HD", block.name)
