"""The number that a row starts with, however it is dressed: 3. (3) #3 3= 3-Pit, or 3, 4."""

import re
from typing import NamedTuple

from companion.rules.tables.spans import SPAN, Span, read_span

_BEFORE = r"[(\[#]?"
_STOP = r"\s*(?:\.{2,}|…+|=)|[.:)\]|]+(?!\d)|\s+[-–—:|](?=\s)"
# A hyphen before a small letter is a word's own, as in "2-handed sword".
_AFTER = rf"(?:(?P<stop>{_STOP})\s*|(?:[–—](?=\D)|-(?=(?-i:[^a-z\d])))\s*|\s+|$)"
_NUMBERED = re.compile(rf"(?:[-*•] )?{_BEFORE}(?P<key>{SPAN}){_AFTER}", re.IGNORECASE)
_ONE_NUMBER = re.compile(rf"(?P<key>\d{{1,7}}){_AFTER}")
_WITHIN = re.compile(rf"(?<=[\s,;]){_BEFORE}(?P<key>{SPAN}){_AFTER}(?=\S)", re.IGNORECASE)
_A_NUMBER = re.compile(r"\d++(?!d)")
_LISTED = re.compile(r"\d{1,2}(?:(?:, ?|,? (?:or|&) )\d{1,2}\b)+")
_PERCENT_OF_A_RANGE = re.compile(r"^(\d+ ?[-–—] ?\d+) ?%")


class Numbered(NamedTuple):
    """A number and the words after it. It is `marked` by a stop or by being a range."""

    key: str
    span: Span
    text: str
    marked: bool


def numbered(line: str) -> Numbered | None:
    """The line as a numbered one, if it starts with a number, a range or a run such as 1, 2, 3."""
    if listed := _LISTED.match(line):
        numbers = [int(number) for number in re.findall(r"\d+", listed[0])]
        if numbers == list(range(numbers[0], numbers[-1] + 1)):
            found = numbered(f"{numbers[0]}-{numbers[-1]}{line[listed.end() :]}")
            return found and found._replace(marked="," in listed[0])
    return _read(_NUMBERED.match(_PERCENT_OF_A_RANGE.sub(r"\1", line) if "%" in line else line))


def starts_with_a_number(line: str) -> bool:
    """Whether a line starts with a number that is not the first part of some dice."""
    return bool(_A_NUMBER.match(line))


def by_one_number(line: str) -> Numbered | None:
    """The line as one that starts with a single number, though more might make a range."""
    return _read(_ONE_NUMBER.match(line))


def parted_at(text: str, number: int) -> tuple[str, Numbered] | None:
    """The words before that number and the row that it would start, if it is within a text."""
    for found in _WITHIN.finditer(text):
        if (row := _read(found)) and row.span.low <= number <= row.span.high:
            return text[: found.start()].rstrip(" ,;"), row
    return None


def _read(found: re.Match[str] | None) -> Numbered | None:
    if not (found and (span := read_span(found["key"]))):
        return None
    marked = bool(found["stop"]) or span.low != span.high
    return Numbered(found["key"], span, found.string[found.end() :], marked)
