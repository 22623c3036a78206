"""A document as Markdown, and as Discord posts."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from textwrap import indent

from companion.exchange.core.document import (
    Block,
    Bullets,
    Chapter,
    Columns,
    Document,
    Facts,
    Figures,
    Heading,
    Markup,
    Node,
    Prose,
)
from companion.exchange.core.markup import ADDRESS

LONGEST_POST = 2_000

_MARKUP = re.compile(rf"({ADDRESS})|[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]|(?<=\s)#|%(?=%)|=(?==)")
_MENTION = re.compile(rf"({ADDRESS})|@")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def escaped(text: str) -> str:
    """Text with its marks escaped.

    One line that Markdown, Obsidian and Discord all show as typed.
    """
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(_tamed, " ".join(text.split())))


def _tamed(mark: re.Match[str]) -> str:
    """A backslash would become part of a web address, so angle brackets guard one instead."""
    return f"<{mark[0]}>" if mark[1] else f"\\{mark[0]}"


def _muted(mention: re.Match[str]) -> str:
    """An at sign that pings nobody: by a zero-width space, or in an address by its code."""
    return re.sub("@(?=everyone|here)", "%40", mention[0]) if mention[1] else "@\u200b"


def _table(table: Figures) -> str:
    aligned = ["---" if column < table.words else "---:" for column in range(len(table.headers))]
    header, *rows = ([_cell(cell) for cell in row] for row in [table.headers, *table.rows])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, aligned, *rows])


def _cell(text: str) -> str:
    # A plus sign starts no list inside a table.
    return escaped(text).removeprefix("\\") if text.startswith("+") else escaped(text)


def _table_as_list(table: Figures) -> str:
    """A table as a list. Discord has no tables."""
    lines = []
    for name, *cells in table.rows:
        named = zip(table.headers[1:], cells, strict=True)
        figures = " · ".join(f"{escaped(header)}: {_cell(cell)}" for header, cell in named if cell)
        lines.append(f"- **{escaped(name)}** {figures}")
    return "\n".join(lines)


def _is_secret(node: Node) -> bool:
    return node.secret or (bool(node.children) and all(map(_is_secret, node.children)))


def _marked(nodes: Iterable[Node], write: Callable[[Node, bool], str], said: bool) -> str:
    """Nodes in a row, with each secret run named as one, unless that is `said` around them all.

    Markdown has no colour, and Obsidian would hide a passage that kept its own marks.
    """
    runs = []
    for secret, run in groupby(nodes, lambda node: not said and _is_secret(node)):
        text = "".join(write(node, said or secret) for node in run)
        words = text.strip()
        runs.append(text.replace(words, f"(secret: {words})", 1) if secret and words else text)
    return "".join(runs)


def _inline(nodes: Iterable[Node], line_break: str, said: bool = False) -> str:
    return _marked(nodes, lambda node, said: _span(node, line_break, said), said)


def _span(node: Node, line_break: str, said: bool) -> str:
    inner = _inline(node.children, line_break, said)
    match node.tag:
        case "text":
            words = escaped(node.text)
            before = " " if node.text[0].isspace() else ""
            return before + words + (" " if words and node.text[-1].isspace() else "")
        case "code":
            return f"`` {node.text} ``" if "`" in node.text else f"`{node.text}`"
        case "br":
            return line_break
        case "img":
            return "(picture)"
        case "a" if inner != f"<{node.text}>":
            return f"[{inner}](<{node.text}>)"
        case _:
            mark = {"strong": "**", "em": "*", "s": "~~"}.get(node.tag, "")
            return f"{mark}{inner}{mark}"


def _words(node: Node, said: bool = False) -> str:
    return node.text if node.tag in ("text", "code") else _marked(node.children, _words, said)


def _passage(node: Node, table: Callable[[Figures], str], line_break: str) -> str:
    """One of the referee's paragraphs, headings, lists, quotations or tables."""

    def within(outer: Node, gap: str) -> str:
        return gap.join(_passage(child, table, line_break) for child in outer.children)

    match node.tag:
        case "p":
            return _inline(node.children, line_break)
        case "ul" | "ol":
            numbered = enumerate(node.children, int(node.text or 1))
            items = (("- " if node.tag == "ul" else f"{n}. ", item) for n, item in numbered)
            return "\n".join(
                mark + indent(within(item, "\n"), " " * len(mark)).lstrip() for mark, item in items
            )
        case "blockquote":
            return indent(within(node, "\n\n"), "> ", lambda line: True)
        case "pre":
            code = _words(node).replace("```", "`\u200b``")
            return f"```\n{code}\n```"
        case "hr":
            return "* * *"
        case "table":
            headers, *rows = ([_words(cell) for cell in row.children] for row in node.children)
            return table(Figures(headers, rows, words=len(headers)))
        case _:  # below the page's own headings, and Discord has none smaller
            return f"### {_inline(node.children, ' ')}"


def _written(block: Block, table: Callable[[Figures], str], line_break: str) -> Iterator[str]:
    match block:
        case Chapter(text, subtitle):
            yield f"# {escaped(text)}"
            yield from ([f"*{escaped(subtitle)}*"] if subtitle else [])
        case Heading(text):
            yield f"## {escaped(text)}"
        case Prose():
            yield from (line_break.join(map(escaped, lines)) for lines in block.paragraphs)
        case Markup(nodes):
            yield from (_passage(node, table, line_break) for node in nodes)
        case Bullets(items):
            yield "\n".join(f"- {escaped(item)}" for item in items)
        case Facts():
            yield "\n".join(f"- **{escaped(key)}** {_cell(value)}" for key, value in block.given)
        case Figures():
            yield table(block)
        case Columns(columns):
            for inner in chain.from_iterable(columns):
                yield from _written(inner, table, line_break)


def _blocks(document: Document, table: Callable[[Figures], str], line_break: str) -> Iterator[str]:
    for block in [Chapter(document.title, document.subtitle), *document.blocks]:
        yield from filter(None, _written(block, table, line_break))


def to_markdown(document: Document) -> str:
    """A document as Markdown."""
    return "\n\n".join(_blocks(document, _table, "  \n")) + "\n"


def _length(text: str) -> int:
    """A text's length. As Discord counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(text: str, seams: tuple[str, ...] = ("\n## ", "\n", " ")) -> list[str]:
    """Break at the widest seam that gives posts short enough, and pack them full."""
    if _length(text) <= LONGEST_POST:
        return [text]
    if not seams:
        # Never between a backslash and the letter that it tames.
        return re.findall(rf"(?:\\.|.){{1,{LONGEST_POST // 2}}}", text, re.DOTALL)
    posts = [""]
    for stretch in re.split(f"(?={re.escape(seams[0])})", text):
        for piece in _pieces(stretch, seams[1:]):
            if _length(posts[-1] + piece) > LONGEST_POST:
                posts.append("")
            posts[-1] += piece
    return posts


def to_discord(document: Document) -> list[str]:
    """A document as posts that fit Discord's limit and mention nobody."""
    text = "\n".join(_blocks(document, _table_as_list, "\n"))
    return [post.strip() for post in _pieces(_MENTION.sub(_muted, text)) if post.strip()]


def to_discord_text(document: Document) -> str:
    """The posts in one text, parted by a line that no post can contain."""
    return "\n\n---\n\n".join(to_discord(document)) + "\n"
