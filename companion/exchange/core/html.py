"""A document as one self-contained page. Qt prints the same page, so its CSS stays simple."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, StrictUndefined, Template

from companion.exchange.core.document import Chapter, Document
from companion.resources import resource

PAPER = {
    "card": "#FFFDF8",
    "text": "#2A2420",
    "muted": "#6F6354",
    "accent": "#8B2C20",
    "line": "#E3DACB",
    "secret": "#55409A",
}


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return jinja.from_string(resource("templates", "document.html").read_text(encoding="utf-8"))


def to_html(document: Document, colours: Mapping[str, str] = PAPER) -> str:
    """A document as a web page."""
    return _template().render(
        document=document,
        chapters=[block for block in document.blocks if isinstance(block, Chapter)],
        colours=colours,
        kind=lambda block: type(block).__name__,
    )
