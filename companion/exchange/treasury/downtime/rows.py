"""One row of a paste, without the marks that chat programs and spreadsheets add."""

import csv
import re
from typing import NamedTuple

from companion.rules.core.patterns import plain

HEADINGS = (
    r"down ?time|spending|spends?|shopping(?: list)?|purchases|gear|equipment|supplies|also|edit"
    r"|update|ps|this week|(?:after )?session \d+"
)
_COLUMNS = r"who|name|character|player|amount|gold|gp|cost|spent|on|for|what|outlet|purpose|notes?"
_DATE = r"(?:\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|today|yesterday)"
_TITLE = re.compile(rf"(?:(?:{HEADINGS}|{_COLUMNS}|{_DATE})\b\W*)+", re.IGNORECASE)
_STAMP = rf"(?:{_DATE},? (?:at )?)?\d{{1,2}}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_SENT = re.compile(rf"(?P<by>[^:]{{1,60}}?)[ ,-]+\[?{_STAMP}\]?", re.IGNORECASE)
_STAMPED = re.compile(rf"^(?:\[{_STAMP}\]|{_STAMP})(?: -)? ?", re.IGNORECASE)
_BULLET = re.compile(r"[-*•·]\s*(?:\[[ x]\] )?|\+ |\d{1,2}[.)] ")
_MARKS = re.compile(
    r"^[>#\s]+|~~[^~]*~~|\*\*|__|`|(?<!\w)[*_](?=\w)|(?<=[\w:])[*_](?!\w)|\(edited\)"
    r"|https?://\S+|<[@#][!&]?\d+>|(?<!\S):[a-z_]+:|\$(?=\d)|[\u200d\u200e\ufe0f\U0001f300-\U0001faff]"
)
_QUOTED_CELL = re.compile(r'^"[^"]*"([,;])|([,;])"[^"]*"(?:[,;]|$)')


class MessageRow(NamedTuple):
    """One row of a paste."""

    text: str
    bulleted: bool = False
    sender: str = ""  # of a chat program's line above a message


def cleaned(written: str) -> MessageRow:
    """A row without its time stamp, bullet or table marks."""
    row = plain(_MARKS.sub("", _joined(written.strip("\ufeff \t"))).replace("—", " - "))
    if (sent := _SENT.fullmatch(row)) and not re.search(r"\s\d", sent["by"]):
        return MessageRow("", sender=sent["by"])
    row = _STAMPED.sub("", row)
    if _TITLE.fullmatch(row):
        return MessageRow("")
    bullet = _BULLET.match(row)
    return MessageRow(row[bullet.end() :], bulleted=True) if bullet else MessageRow(row)


def _joined(row: str) -> str:
    """The cells of a table, as a name and what follows it."""
    if quoted := _QUOTED_CELL.search(row):
        cells = next(csv.reader([row], delimiter=quoted[1] or quoted[2]))
    elif "\t" in row or row.startswith("|"):
        cells = re.split(r"[\t|]", row)
    else:
        return row
    first, *others = [cell.strip(" :") for cell in cells if cell.strip(" :-")] or [""]
    joint = ": " if first[:1].isalpha() and ":" not in first else " "
    return f"{first}{joint}{', '.join(others)}" if others else first
