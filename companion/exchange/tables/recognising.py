"""Telling which form some tables are in, and reading them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.campaign.core.links import link_key
from companion.exchange.core.json_text import is_json, json_values
from companion.exchange.tables import documents, foundry, hex_describe
from companion.exchange.tables.sketches import Sketch
from companion.refusal import Refusal
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.tables.model import RandomTable, Reading
from companion.rules.tables.phrases import as_cell
from companion.rules.tables.text import is_text_form, read_text

LARGEST_TEXT = 50_000_000  # letters, or bytes of a file
MOST_LINES = 400_000  # of anything but JSON
MOST_TABLES = 20_000
MOST_ROWS = 300_000
UNNAMED = "Table"
LOOKED_FOR = (
    "No random table was found. We looked for numbered rows, a list of lines, a Markdown or "
    "spreadsheet table, Hex Describe's ;name and 1,text lines, and a Foundry RollTable."
)

_ANY_DICE = re.compile(r"(?<![a-z])d ?[\d%]", re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w*\n((?:(?!```).*\n)*+)```\s*")  # as from a chat or a forum
_COMMENTS = re.compile(r"\A(?:\s*//.*)+")
# A book's caption over numbered rows, which may wrap as those of our own text form cannot.
_CAPTIONED = re.compile(r"\s*(?:Table|TABLE):.*\n\s*0?1\b(?! ?%)")


class NoTables(Refusal):
    """The text holds no random table."""


@dataclass(frozen=True)
class Batch:
    """The tables of some text, in its order, and remarks on the text as a whole.

    It is `certain` if the text can hardly be anything else, as a mere list of lines can.
    """

    readings: Sequence[Reading]
    remarks: Sequence[str]
    certain: bool

    @property
    def tables(self) -> list[RandomTable]:
        return [one.table for one in self.readings]

    @property
    def unread(self) -> list[str]:
        """What could not be read, each under its table's name."""
        return [f"{one.table.name}: {words}" for one in self.readings for words in one.unread]

    @property
    def rows(self) -> int:
        return sum(len(one.table.rows) for one in self.readings)

    def renamed(self, index: int, name: str) -> "Batch":
        """The same tables, with another name for one."""
        readings = list(self.readings)
        one = readings.pop(index)
        if any(link_key(other.table.name) == link_key(name) for other in readings):
            raise Refusal(f"Another of these is called {quoted(name)}.")
        readings.insert(index, replace(one, table=replace(one.table, name=name)))
        return replace(self, readings=readings)


def may_be_certain(text: str) -> bool:
    """Whether a text is worth reading to see if it is `certain`. It takes no time to tell."""
    if is_json(text):
        return '"range"' in text
    return bool(_ANY_DICE.search(text)) or is_text_form(text) or hex_describe.is_hex_describe(text)


def read_tables(text: str, unnamed: str = "") -> Batch:
    """The tables in some text, in any form. `unnamed` is the name for one that has none."""
    if len(text) > LARGEST_TEXT:
        raise Refusal(f"That is over {LARGEST_TEXT:,} letters, the most we read.")
    unnamed = as_cell(unnamed[: LONGEST_NAME - 10]) or UNNAMED
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", re.sub("[\ufeff\x1a]", "", text)))
    parts = [part for part in text.split("\f") if part.strip()]
    _check_size(parts=len(parts))
    read: list[Reading | Sketch] = []
    remarks: list[str] = []
    for part in parts:
        found, said = _read_part(part, unnamed, alone=len(parts) == 1)
        read += found
        remarks += said
    _check_size(read)
    if not read:
        raise NoTables(LOOKED_FOR)
    sketches = [one for one in read if isinstance(one, Sketch)]
    finished = iter(documents.to_readings(sketches, unnamed))
    readings = [next(finished) if isinstance(one, Sketch) else one for one in read]
    certain = any(not isinstance(one, Sketch) or _is_rolled(one) for one in read)
    return Batch(list(_latest(readings, remarks)), remarks, certain)


def numbered_tables_in(text: str, name: str = "") -> Batch | None:
    """The tables of a text that is nothing else that we know, if any has numbered rows."""
    try:
        batch = read_tables(text, name)
    except NoTables:
        return None
    return batch if any(table.dice and table.rows[1:] for table in batch.tables) else None


def _read_part(
    part: str, unnamed: str, alone: bool
) -> tuple[Sequence[Reading | Sketch], list[str]]:
    if fenced := _FENCED.fullmatch(part):
        part = fenced[1]
    if is_json(json := _COMMENTS.sub("", part)):
        records = (one for value in json_values(json) for one in foundry.roll_tables_in(value))
        return [foundry.read_roll_table(record, unnamed) for record in records], []
    if part.count("\n") > MOST_LINES:
        raise Refusal(f"We read up to {MOST_LINES:,} lines of tables at once.")
    if is_text_form(part) and not _CAPTIONED.match(part):
        return read_text(part), []
    if hex_describe.is_hex_describe(part):
        return hex_describe.read_hex_describe(part)
    sketches, rest = documents.read_document(part, alone)
    left_out = f"No table is in {quoted(' '.join(rest[:9]))}, which is left out."
    return sketches, [left_out] if rest else []


def _is_rolled(sketch: Sketch) -> bool:
    return bool(sketch.dice) and sum(bool(row.key) for row in sketch.rows) > 1


def _check_size(read: Sequence[Reading | Sketch] = (), parts: int = 0) -> None:
    if max(len(read), parts) > MOST_TABLES:
        raise Refusal(f"We read up to {MOST_TABLES:,} tables at once.")
    if sum(len((one if isinstance(one, Sketch) else one.table).rows) for one in read) > MOST_ROWS:
        raise Refusal(f"We read up to {MOST_ROWS:,} rows at once.")


def _latest(readings: Sequence[Reading], remarks: list[str]) -> Iterator[Reading]:
    """The tables that no later one of the same name replaces. The others are remarked on."""
    last = {link_key(one.table.name): one for one in readings}
    for one in readings:
        if last[link_key(one.table.name)] is one:
            yield one
        else:
            remarks.append(f"{quoted(one.table.name)} is replaced by a later table of that name.")
