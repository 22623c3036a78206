"""What notes add to Markdown: `%%secret passages%%`, `[[links]]` and `![[pictures]]`."""

import re
from textwrap import shorten

# An unclosed passage is secret to the end. Nothing escapes the marks, not even a code span.
SECRET = re.compile(r"%%(.*?)(?:%%|\Z)", re.DOTALL)
# As in Obsidian, a link may name a heading, and within a table its bar is escaped.
# Spelling out both openings lets the search skip to them, which `!?` would not.
LINK = re.compile(
    r"(?P<opening>!\[\[|\[\[)(?P<name>[^\[\]|\n]+?)(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]",
)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
LONGEST_GIST = 200  # letters

_GAP = "\0"
_EMPTIED_LINE = re.compile(r"^[ \t>]*(?:(?:[-*+]|\d+[.)]|#+) )?\0[ \t\0]*(?:\n|\Z)", re.MULTILINE)
_NOT_PROSE = re.compile(r"\s*(?:#+ |\||```|---)")
_MARKS = re.compile(r"%%|[*`]+|~~|^[#>]+ ", re.MULTILINE)


def without_secrets(text: str) -> str:
    """The text with its secret passages taken out, and no gap to show where they were."""
    if "%%" not in text:
        return text
    marked = _EMPTIED_LINE.sub("", SECRET.sub(_GAP, text.replace(_GAP, "")))
    closed = re.sub(r" \0+(?=[ .,;:!?]|$)|^\0+ |\0", "", marked, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", closed).strip()


def is_picture(link: re.Match[str]) -> bool:
    """Whether a match of `LINK` shows a picture."""
    return link["opening"] == "![[" and link["name"].lower().endswith(PICTURE_SUFFIXES)


def without_pictures(text: str) -> str:
    """The text with its pictures taken out."""
    return LINK.sub(lambda link: "" if is_picture(link) else link[0], text)


def link_words(link: re.Match[str]) -> str:
    """What a match of `LINK` reads as."""
    return "" if is_picture(link) else (link["words"] or link["name"]).strip()


def without_links(text: str) -> str:
    """The text with each link as the words that it reads as."""
    return LINK.sub(link_words, text)


def linked_names(text: str) -> list[str]:
    """The names that a text links to."""
    return [link["name"].strip() for link in LINK.finditer(text) if not is_picture(link)]


def picture_names(text: str) -> list[str]:
    """The pictures that a text shows, in order."""
    return [link["name"] for link in LINK.finditer(text) if is_picture(link)]


def link_to(name: str) -> str:
    """A link to a name. The marks that would end it early count as spaces in any name."""
    return f"[[{' '.join(re.sub(r'[][|]', ' ', name).split())}]]".replace("%%", "% %")


def plain_words(text: str) -> str:
    """A text on one line without its commonest marks, for a snippet."""
    return " ".join(_MARKS.sub("", LINK.sub(link_words, text)).split())


def gist(text: str) -> str:
    """How the public part of a text begins: its first line of prose, in plain words."""
    lines = (line for line in without_secrets(text).splitlines() if not _NOT_PROSE.match(line))
    first = next(filter(None, map(plain_words, lines)), "")
    return shorten(first.removeprefix("- "), LONGEST_GIST, placeholder="…")
