"""A document as one self-contained page. Qt prints the same page, so its CSS stays simple."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from companion.exchange.core.document import Block, Chapter, Document, Markup, Node
from companion.resources import resource

if TYPE_CHECKING:
    from jinja2 import Template

PAPER = {
    "card": "#FFFDF8",
    "text": "#2A2420",
    "muted": "#6F6354",
    "accent": "#8B2C20",
    "line": "#E3DACB",
    "secret": "#55409A",
    "secret_tint": "#EBE5F7",
}

# Gives the address of a `link` or an `img`. With none, a link is words and a picture is embedded.
Locate = Callable[[Node], str | None]
# The referee's headings stand below the page's own.
_HEADINGS = {"h1": "h3", "h2": "h3", "h3": "h4", "h4": "h5", "h5": "h5", "h6": "h5"}
_ATTRIBUTES = {
    "table": ' class="ruled" cellspacing="0"',
    "td": ' class="ruled"',
    "th": ' align="left"',
}


@cache
def template(name: str) -> "Template":
    """One of our templates, in which every value is escaped."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return jinja.from_string(resource("templates", name).read_text(encoding="utf-8"))


def markup_html(markup: Markup, locate: Locate = lambda node: None) -> str:
    """What the referee wrote, as a fragment of a page."""
    return "\n".join(_node(node, markup, locate) for node in markup.nodes)


def _node(node: Node, markup: Markup, locate: Locate) -> str:
    inner = "".join(_node(child, markup, locate) for child in node.children)
    match node.tag:
        case "text":
            made = escape(node.text, quote=False)
        case "code":
            made = f"<code>{escape(node.text)}</code>"
        case "br" | "hr":
            made = f"<{node.tag}>"
        case "img":
            source = locate(node) or _embedded(node.text, markup.pictures[node.text])
            made = f'<img src="{escape(source)}" alt="A picture" style="max-width: 100%">'
        case "a" | "link":
            address = node.text if node.tag == "a" else locate(node)
            look = ' class="unmade"' if node.tag == "link" and not node.place else ""
            made = f'<a href="{escape(address)}"{look}>{inner}</a>' if address else inner
        case "ol":
            made = f'<ol start="{node.text or 1}">{inner}</ol>'
        case "p" if any(child.tag == "img" for child in node.children):
            made = f'<p style="line-height: 100%">{inner}</p>'  # Qt would scale the picture's line
        case _:
            tag = _HEADINGS.get(node.tag, node.tag)
            made = f"<{tag}{_ATTRIBUTES.get(tag, '')}>{inner}</{tag}>"
    return f'<span class="secret">{made}</span>' if node.secret else made


def _embedded(name: str, data: bytes) -> str:
    kind = name.rpartition(".")[2].replace("jpg", "jpeg")
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


def _chapters(blocks: Sequence[Block]) -> list[Chapter]:
    return [block for block in blocks if isinstance(block, Chapter)]


def blocks_html(blocks: Sequence[Block], colours: Mapping[str, str], locate: Locate) -> str:
    """Blocks as a fragment of a page."""
    return template("blocks.html").render(
        blocks=blocks,
        chapters=_chapters(blocks),
        colours=colours,
        markup=lambda block: markup_html(block, locate),
        kind=lambda block: type(block).__name__,
    )


def to_html(
    document: Document, colours: Mapping[str, str] = PAPER, locate: Locate = lambda node: None
) -> str:
    """A document as a web page."""
    return template("document.html").render(
        document=document,
        chapters=_chapters(document.blocks),
        colours=colours,
        body=blocks_html(document.blocks, colours, locate),
    )
