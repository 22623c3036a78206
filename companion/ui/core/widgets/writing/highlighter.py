"""Markdown, coloured as it is typed."""

import re

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat

from companion.rules.core.prose import LINK, SECRET
from companion.ui.core.theme import colour

_STYLES = {
    "strong": re.compile(r"^#{1,6} .*|\*\*[^*]+\*\*"),
    "slanted": re.compile(r"(?<![*\w])([*_])[^*_\s][^*_]*\1(?![*\w])"),
    "link": re.compile(rf"{LINK.pattern}|https?://\S+"),
    "mark": re.compile(r"^\s*(?:[-*+>]|\d+[.)]|#{1,6}) |`[^`]+`"),
}
_IN_SECRET = 1  # the state of a line that ends within a secret passage


class MarkdownHighlighter(QSyntaxHighlighter):
    """Shows emphasis, links and secret passages, and leaves their marks in view."""

    def highlightBlock(self, text: str) -> None:
        # Qt counts an emoji as two letters.
        text = re.sub("[\U00010000-\U0010ffff]", "??", text)
        for style, pattern in _STYLES.items():
            for found in pattern.finditer(text):
                self._paint(*found.span(), style)
        carried = "%%" if self.previousBlockState() == _IN_SECRET else ""
        for found in SECRET.finditer(carried + text):
            self._paint(max(found.start() - len(carried), 0), found.end() - len(carried), "secret")
        self.setCurrentBlockState((carried + text).count("%%") % 2)

    def _paint(self, start: int, end: int, style: str) -> None:
        look = QTextCharFormat(self.format(start))
        match style:
            case "strong":
                look.setFontWeight(QFont.Weight.DemiBold)
            case "slanted":
                look.setFontItalic(True)
            case "link":
                look.setForeground(colour("accent"))
            case "mark":
                look.setForeground(colour("muted"))
            case _:
                look.setForeground(colour("secret"))
                look.setBackground(colour("secret_tint"))
        self.setFormat(start, end - start, look)
