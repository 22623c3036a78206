"""The site's files: each page in the frame that they share, linked to the others."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape, unescape
from urllib.parse import quote

from companion.campaign.core.links import mentions_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.search import all_findables, folded
from companion.exchange.core.document import Block, Columns, Document, Markup, Node, part
from companion.exchange.core.file_names import file_names
from companion.exchange.core.html import blocks_html, template
from companion.exchange.exporting.site.pages import SitePage, links, site_pages
from companion.resources import resource

LONGEST_NAME = 50  # letters of a page's name that go into its file's

_COLOURS = {"muted": "var(--muted)"}
# Users' text is escaped by now, so every angle bracket is our own.
_TAG = re.compile(r"(<a .*?</a>|<[^>]*>)", re.DOTALL)
_PICTURE = re.compile(r'<img src="([^"]*)"[^>]*>')
# What is not searched: a list of links would have every page found by the names of others.
_LINKS = re.compile(r"(?:<h2[^>]*>[^<]*</h2>\s*)?<menu>.*?</menu>", re.DOTALL)
_INLINE_TAG = re.compile(r"</?(?:a|strong|em|s|span|code)\b[^>]*>")


def site_files(
    reader: Reader, progress: Callable[[int, int], None] = lambda done, of: None
) -> Iterator[tuple[str, bytes]]:
    """Each file of the site by its name, as it is made. All are in one folder."""
    menu, others = site_pages(reader)
    site = _Site(reader, menu, others)
    pictured: set[str] = set()
    index = []
    for done, page in enumerate([*menu, *others]):
        progress(done, len(menu) + len(others))
        document = page.write()
        for name, data in _pictures(document.blocks):
            if name not in pictured:
                pictured.add(name)
                yield f"picture-{name}", data
        body = blocks_html(document.blocks, _COLOURS, site.locate)
        yield site.names[page.place], site.framed(page, document, body)
        if done >= len(menu):
            words = f"{document.subtitle} {_plain(body)}"
            index.append([page.name, site.address(page), words])
    search = replace(menu[0], kind="search")
    yield "search.html", site.framed(search, Document("Search", "", []), "")
    yield "pages.js", f"const PAGES = {json.dumps(index)};\n".encode()
    for name in ("site.css", "search.js"):
        yield name, resource("templates", "site", name).read_bytes()


class _Site:
    """Knows where every page is."""

    def __init__(
        self, reader: Reader, menu: Sequence[SitePage], others: Sequence[SitePage]
    ) -> None:
        self._reader, self._menu = reader, menu
        self._pages = {page.place: page for page in others}
        self._mentions = mentions_among(reader, all_findables(reader))
        # By name, never by id: ids would tell how many secret things there are.
        wanted = (f"{one.kind} {folded(one.stem or one.name)[:LONGEST_NAME]}" for one in others)
        stems = file_names(re.sub("[-,']", " ", name) for name in wanted)
        self.names = {page.place: f"{page.kind}.html" for page in menu} | {
            page.place: f"{stem.replace(' ', '-')}.html"
            for page, stem in zip(others, stems, strict=True)
        }
        self._known = {page.known_as: page for page in reversed(others) if page.known_as}
        longest_first = sorted(self._known, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def address(self, page: SitePage) -> str:
        return quote(self.names[page.place])

    def locate(self, node: Node) -> str | None:
        if node.tag == "img":
            return f"picture-{node.text}"
        return self.address(self._pages[node.place]) if node.place in self._pages else None

    def framed(self, page: SitePage, document: Document, body: str) -> bytes:
        sources = (self._pages.get(one.place) for one in self._mentions.get(page.place, ()))
        if mentioned := part("Mentioned in", links(filter(None, sources))):
            body += blocks_html(mentioned, _COLOURS, self.locate)
        body = "".join(
            piece if number % 2 else self._linked(piece, page)
            for number, piece in enumerate(_TAG.split(body))
        )
        body = _PICTURE.sub(r'<a href="\1">\g<0></a>', body)  # so that a map can be seen whole
        # A wide table scrolls by itself, and not the page.
        body = body.replace("<table", '<div class="wide"><table').replace(
            "</table>", "</table></div>"
        )
        frame = template("site/page.html")
        return frame.render(
            campaign=self._reader.info.name,
            for_referee=self._reader.for_referee,
            menu=self._menu[1:],
            kind=page.kind,
            document=document,
            body=body,
        ).encode()

    def _linked(self, html: str, here: SitePage) -> str:
        """A run of text, with the names of people, monsters and sessions as links."""
        if not self._known or not html.strip():
            return html
        return "".join(
            f'<a href="{self.address(self._known[run])}">{escape(run)}</a>'
            if number % 2 and self._known[run] is not here
            else escape(run)
            for number, run in enumerate(self._name.split(unescape(html)))
        )


def _pictures(blocks: Sequence[Block]) -> Iterator[tuple[str, bytes]]:
    for block in blocks:
        if isinstance(block, Markup):
            yield from block.pictures.items()
        elif isinstance(block, Columns):
            yield from _pictures([inner for column in block.columns for inner in column])


def _plain(html: str) -> str:
    words = _TAG.sub(" ", _INLINE_TAG.sub("", _LINKS.sub("", html)))
    return " ".join(unescape(words).split())
