"""A hoard's text as plain lines: no table marks, shorthand or breaks in the middle of a find."""

import re
from collections.abc import Iterator
from itertools import pairwise

from companion.exchange.treasury.hoard.vocabulary import is_plural
from companion.rules.core.money import COIN
from companion.rules.core.patterns import plain
from companion.rules.core.words import quoted

WRAPPED_AT = 60  # letters. A shorter line is taken to end where its writer meant it to
FEWEST_MILLIONS = 10  # that no hoard holds, so that 50,100,500 is three prices

_SHORTHANDS = (
    (r"(?<=\d) ?\* ?(?=\d)", "x"),
    (r"(?<=\d[cegps]p)(?=\d)", " "),  # 12gp5sp
    (r"(?<=\d)([cs])\b(?!')", r"\1p"),  # 23g 14s 2c
    (r"(?<=\w) (?=(?:minus|less|after)\b[a-z ]{1,20}\d)", ", "),
)
_TABLE_HEAD = re.compile(r"^.*\|.*\n[ |:]*--[ |:-]*$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\|([^|\n]+)\|(?: ?(\d+) ?\|)?([^|\n]+)\|$", re.MULTILINE)
_BULLET = re.compile(r"^[^\w(\[+.]*(?:(?:[a-z]|\d{1,3}[a-z]?)[.)] )?", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:\b(?:worth|valued|at|of|an?|the|with|for)|@|\([^()]*)$")
_ENDS_IN_A_COUNT = re.compile(r"(?:^|[,;.] |\band )\d+$")
_GOES_ON = re.compile(r"(?:each|apiece|worth|valued|pieces|coins)\b(?!:)|\(\d[^()]*\)(?! ?\w)")
_A_COIN = re.compile(rf"{COIN}(?! ?[:=]| \d+$)", re.IGNORECASE)
_FINISHED = re.compile(rf"(?:[.;:!?)]|\d ?{COIN})$", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"(?<![\d.,])\d+(?:,\d+)+(?![\d.]\d)")


def lines(text: str, guesses: list[str]) -> Iterator[str]:
    """The lines of a hoard. What could have been read otherwise is added to `guesses`."""
    for written_so, usual in _SHORTHANDS:
        text = re.sub(written_so, usual, text, flags=re.IGNORECASE)
    for line in _unwrapped(_untabled(plain(re.sub(r"[*_~]", "", text))).splitlines()):
        yield _RUN_TOGETHER.sub(lambda run: _parted(run, guesses), _BULLET.sub("", line))


def _untabled(text: str) -> str:
    """A Markdown table of things, perhaps how many, and their worth."""
    return _TABLE_ROW.sub(lambda row: f"{row[2] or ''}{row[1]}:{row[3]}", _TABLE_HEAD.sub("", text))


def _unwrapped(rows: list[str]) -> list[str]:
    whole = rows[:1]
    for before, row in pairwise(rows):
        if _runs_on(before, row):
            whole[-1] += f" {row}"
        else:
            whole.append(row)
    return whole


def _runs_on(before: str, row: str) -> bool:
    """Whether a line was broken where no find can end, or none can begin."""
    if not before or not row or _BULLET.sub("", row) != row:
        return False
    if _UNFINISHED.search(before) or _GOES_ON.match(row):
        return True
    if before[-1].isdecimal() and _A_COIN.match(row):
        return True
    wrapped = len(before) >= WRAPPED_AT and not _FINISHED.search(before)
    return row[0].islower() and bool(wrapped or _ENDS_IN_A_COUNT.search(before))


def _parted(run: re.Match[str], guesses: list[str]) -> str:
    """Digits and commas as one number, or as several prices with no spaces between them."""
    groups = run[0].split(",")
    prices = re.split(r",(?!0)", run[0])
    thousands = re.fullmatch(r"\d{1,3}(?:,\d{3})+", run[0])
    if len(prices) == 1 or (len(groups) == 2 and not thousands):  # 1,000, or 2,5 for 2.5
        return run[0]
    if not thousands:
        return ", ".join(prices)
    things = re.search(r"([a-z]+)[ :(]+$", run.string[: run.start()][-40:], re.IGNORECASE)
    if not things or not is_plural(things[1]):
        return run[0]
    if len(groups) > 2 and int(groups[0]) >= FEWEST_MILLIONS:
        guesses.append(f"{quoted(run[0])} is taken as {len(prices)} prices.")
        return ", ".join(prices)
    if groups[0].endswith("0"):
        guesses.append(f"{quoted(run[0])} is taken as one price. Add a space if it is several.")
    return run[0]
