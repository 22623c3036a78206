"""What a note from another program keeps from players, in other ways than by `%%`."""

import re
from collections.abc import Iterator

from companion.exchange.importing.columns import is_secret
from companion.rules.core.prose import SECRET

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"^[ \t]*>[ \t>]*(\[!.*)(?:\n[ \t]*>.*)*", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,6}) +(.*)", re.MULTILINE)


def _asides(text: str) -> Iterator[tuple[int, int]]:
    """Where each comment, secret callout and secret section begins and ends."""
    yield from (comment.span() for comment in _COMMENT.finditer(text))
    yield from (callout.span() for callout in _CALLOUT.finditer(text) if is_secret(callout[1]))
    start, depth = 0, 0
    for heading in _HEADING.finditer(text):
        if len(heading[1]) <= depth:
            yield start, len(text[: heading.start()].rstrip())
            depth = 0
        # A heading that opens the note is its title, such as The Hidden Vale.
        if not depth and heading.start() and is_secret(heading[2]):
            start, depth = heading.start(), len(heading[1])
    if depth:
        yield start, len(text)


def with_asides_secret(text: str) -> str:
    """The text with each aside as a secret passage. Those that overlap become one."""
    if not (asides := list(_asides(text))):
        return text
    passages: list[list[int]] = []
    for start, end in sorted([*asides, *(passage.span() for passage in SECRET.finditer(text))]):
        if passages and start <= passages[-1][1]:
            passages[-1][1] = max(end, passages[-1][1])
        else:
            passages.append([start, end])
    parts, done = [], 0
    for start, end in passages:
        words = re.sub("%%|<!--|-->", "", text[start:end]).strip(" ")
        # A heading or a quotation must still begin its line.
        words = f"\n{words}\n" if words.startswith(("#", ">")) else words
        parts += [text[done:start], f"%%{words}{' ' * words.endswith('%')}%%"]
        done = end
    return "".join([*parts, text[done:]])
