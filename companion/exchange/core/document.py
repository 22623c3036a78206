"""A page to hand out, before it is any one format. All of its text is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.campaign.core.reader import Place


@dataclass(frozen=True)
class Heading:
    """A heading within a chapter."""

    text: str
    secret: bool = False  # marks the referee's sections; the players' page never has them


@dataclass(frozen=True)
class Chapter:
    """A chapter's title. Stands above headings, and is listed in a long document's contents."""

    text: str
    subtitle: str = ""


@dataclass(frozen=True)
class Prose:
    """Running text. Blank lines part its paragraphs."""

    text: str

    @property
    def paragraphs(self) -> list[list[str]]:
        found: list[list[str]] = [[]]
        for line in self.text.splitlines():
            if line.strip():
                found[-1].append(line.strip())
            else:
                found.append([])
        return [lines for lines in found if lines]


@dataclass(frozen=True)
class Node:
    """A part of some `Markup`, tagged as in HTML, or as `text` or `link`.

    `text` holds the words of `text` and `code`, the address of `a`, the picture's name of `img`,
    the first number of `ol`, and the name of what a `link` leads to. A link to nothing has no
    `place`.
    """

    tag: str
    text: str = ""
    children: tuple["Node", ...] = ()
    secret: bool = False  # within a secret passage; the players' page never has one
    place: Place | None = None


@dataclass(frozen=True)
class Markup:
    """What the referee wrote in Markdown, parsed for one audience by `markup.written`."""

    nodes: tuple[Node, ...]
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Bullets:
    """A list."""

    items: Sequence[str]


@dataclass(frozen=True)
class Figures:
    """A table. Columns after the first `words` hold figures, and align right."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1
    boxed: bool = False  # each figure large, in a box under its name, as on a character sheet


@dataclass(frozen=True)
class Facts:
    """Labels with their values. One with no value is left out."""

    pairs: Sequence[tuple[str, str]]

    @property
    def given(self) -> list[tuple[str, str]]:
        return [(label, value) for label, value in self.pairs if value]


@dataclass(frozen=True)
class Columns:
    """Side by side on a page, and one after another in plain text."""

    columns: Sequence[Sequence["Block"]]


@dataclass(frozen=True)
class Ruled:
    """Empty lines to write on."""

    lines: int


@dataclass(frozen=True)
class PageBreak:
    """The start of a new page."""


Block = Chapter | Heading | Prose | Markup | Bullets | Figures | Facts | Columns | Ruled | PageBreak


@dataclass(frozen=True)
class Document:
    """A title and its blocks. A `dense` one is set small, and `contents` lists its chapters."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    dense: bool = False  # small type and narrow margins, for a sheet at the table
    one_page: bool = False  # the type shrinks, within reason, until the first page fits
    contents: bool = False


def part(heading: str, *blocks: Block, secret: bool = False) -> list[Block]:
    """A heading over whichever blocks have anything in them. An empty part vanishes."""
    filled = [block for block in blocks if _has_content(block)]
    return [Heading(heading, secret), *filled] if filled else []


def _has_content(block: Block) -> bool:
    match block:
        case Bullets(items) | Figures(_, items):
            return bool(items)
        case Markup(nodes):
            return bool(nodes)
        case Facts():
            return bool(block.given)
        case Columns(columns):
            return any(columns)
        case Prose(text):
            return bool(text.strip())
        case _:
            return True
