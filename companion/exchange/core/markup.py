"""The one parse of what the referee writes, which every format is then made from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from companion.campaign.core.links import link_key, link_target, readable
from companion.campaign.core.pictures import pictures_in
from companion.campaign.core.reader import Reader
from companion.exchange.core.document import Markup, Node
from companion.rules.core.prose import LINK, SECRET, is_picture, link_words

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

# Private-use letters stand for the marks of a secret passage, which may cross any of Markdown's.
_OPENS, _CLOSES = "\ue000", "\ue001"
_EDGE = re.compile(f"([{_OPENS}{_CLOSES}])")
_ALLOWED_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
# A web address stops short of the sentence's punctuation, and of a bracket that it did not open.
ADDRESS = r"https?://(?:[^\s<>|\\`()]|\([^\s<>|\\`()]*\))+(?<![.,;:!?'\"’”\]*])"
DEEPEST = 20  # lists, quotations and emphasis within one another


def written(reader: Reader, text: str | None) -> Markup:
    """A notes field as a block, with the links and pictures that this audience may see."""
    text = _EDGE.sub("", readable(reader, text or ""))
    if not text.strip():
        return Markup(())
    from markdown_it.tree import SyntaxTreeNode

    tree = SyntaxTreeNode(_parser().parse(SECRET.sub(rf"{_OPENS}\1{_CLOSES}", text)))
    pictures = pictures_in(reader, text)
    return Markup(_Resolver(reader, pictures).nodes(tree.children), pictures)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": DEEPEST})
    # These would change how plain text reads: an indented line, a row of dashes, "[1]: see".
    parser.enable(["table", "strikethrough"]).disable(["code", "lheading", "reference", "entity"])
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    return parser


def _wikilink(state: "StateInline", silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if not link or _EDGE.search(link[0]):
        return False
    if not silent:
        state.push("wikilink", "", 0).meta = {"link": link}
    state.pos = link.end()
    return True


class _Resolver:
    """Turns the parser's tree into `Node`s, in reading order so as to know what is secret."""

    def __init__(self, reader: Reader, pictures: dict[str, bytes]) -> None:
        self._reader, self._pictures = reader, pictures
        self._secret = False

    def nodes(self, parsed: Sequence["SyntaxTreeNode"], depth: int = 0) -> tuple[Node, ...]:
        return tuple(node for one in parsed for node in self._node(one, depth + 1))

    def _node(self, one: "SyntaxTreeNode", depth: int) -> Iterator[Node]:
        match one.type:
            case "text":
                yield from (part for run in self._runs("text", one.content) for part in _bare(run))
            case "code_inline":
                yield from self._runs("code", one.content)
            case "fence":
                yield Node("pre", children=tuple(self._runs("text", one.content.rstrip("\n"))))
            case "softbreak" | "hardbreak":
                yield Node("br")
            case "wikilink":
                yield self._link(one.meta["link"])
            case "link" | "image":
                yield from self._address(one, depth)
            case "inline" | "thead" | "tbody":
                yield from self.nodes(one.children, depth)
            case _:
                yield from self._container(one, depth)

    def _container(self, one: "SyntaxTreeNode", depth: int) -> Iterator[Node]:
        children = self.nodes(one.children, depth)
        if one.tag == "p":  # the marks of a passage may have had lines to themselves
            filled = [n for n, child in enumerate(children) if child.tag != "br"]
            if not filled:
                return
            children = children[filled[0] : filled[-1] + 1]
        yield Node(one.tag, str(one.attrs.get("start", "")), children)

    def _runs(self, tag: str, text: str) -> Iterator[Node]:
        for run in _EDGE.split(text):
            if run in (_OPENS, _CLOSES):
                self._secret = run == _OPENS
            elif run:
                yield Node(tag, run, secret=self._secret)

    def _address(self, one: "SyntaxTreeNode", depth: int) -> Iterator[Node]:
        """A link to the web. A picture on the web is a link too, and is never fetched."""
        address = str(one.attrs.get("href") or one.attrs.get("src") or "")
        words = self.nodes(one.children, depth) or (Node("text", address, secret=self._secret),)
        if _ALLOWED_ADDRESS.match(address):
            flat = (
                part for word in words for part in (word.children if word.tag == "a" else [word])
            )
            yield Node("a", address, tuple(flat))
        else:
            yield from words

    def _link(self, link: re.Match[str]) -> Node:
        name = link["name"].strip()
        if is_picture(link):
            if name in self._pictures:
                return Node("img", name, secret=self._secret)
            return Node("text", "(missing picture)", secret=self._secret)
        words, target = link_words(link), link_target(self._reader, name)
        if target and not link["words"]:
            known_as = {link_key(one) for one in (target.name, *target.aliases)}
            words = words if link_key(name) in known_as else target.name
        label = (Node("text", words, secret=self._secret),)
        if target:
            return Node("link", target.name, label, place=target.place)
        return Node("link", name, label)


def _bare(run: Node) -> Iterator[Node]:
    """A run of text, with the web addresses in it as links."""
    for number, text in enumerate(re.split(f"({ADDRESS})", run.text)):
        if text:
            part = replace(run, text=text)
            yield Node("a", text, (part,)) if number % 2 else part
