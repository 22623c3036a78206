"""Telling what some text is."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.exchange.core.files import LARGEST_FILE
from companion.exchange.core.json_text import is_json, json_values
from companion.exchange.importing import columns, foundry, notes, structured
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.conventions import settle_columns
from companion.exchange.importing.draft import Draft, Piece, check_size, draft_of
from companion.exchange.importing.generated import generated_piece, is_generated
from companion.exchange.importing.stat_lines import read_stat_lines
from companion.exchange.importing.tables import read_tables
from companion.exchange.tables.recognising import Batch, NoTables, may_be_certain
from companion.exchange.tables.recognising import read_tables as read_random_tables
from companion.exchange.treasury.hoard import read_hoard
from companion.exchange.treasury.hoard.reading import LONGEST_HOARD
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted
from companion.rules.tables.text import is_text_form

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around what was copied from a chat


class LooksLikeAHoard(Refusal):
    """The text is treasure, and no roster.

    A hoard needs its shares, so it has a page of its own.
    """


class Unrecognised(Refusal):
    """The text holds no people, no monsters and no hoard."""


def read_drafts(
    text: str, rules: Rulebook, *, ascending: bool | None = None, kind: TableKind | None = None
) -> list[Draft]:
    """The tables of people or monsters in some text.

    `ascending` is for stat lines that give one armour class, and `kind` for what could be either.
    """
    check_length(text)
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.replace("\ufeff", "")))
    parts = [part for part in text.split("\f") if part.strip()]
    check_size(len(parts), 0)
    gathered, unknown = _Gathered(rules, ascending, kind), []
    for part in parts:
        if not gathered.take(part):
            unknown.append(f"Left out, with no header row: {quoted(part[:200])}.")
    drafts = gathered.drafts()
    unknown += gathered.others
    if not drafts:
        raise Refusal(gathered.others[0]) if gathered.others else _what_else(text, rules)
    filled = [draft for draft in drafts if draft.rows]
    if not filled:
        raise Refusal("There is nobody under the header row.")
    check_size(sum(len(draft.rows) for draft in filled), 0)
    for draft in filled:
        settle_columns(draft)
    filled[0].remarks += unknown
    return filled


def check_length(text: str) -> None:
    """Refuse a text that is too long to be people or monsters."""
    if len(text) > LARGEST_FILE:
        raise Refusal(f"That is over {LARGEST_FILE:,} letters, the most we read.")


def random_tables_in(text: str, name: str = "") -> Batch | None:
    """The random tables of a text that is plainly such, and no roster or bestiary with a die."""
    try:
        batch = read_random_tables(text, name) if may_be_certain(text) else None
    except NoTables:
        return None
    if not batch or not batch.certain:
        return None
    for table in batch.tables:
        known = columns.known_meanings(table.columns, columns.kind_of(table.columns))
        if "name" in known and len(known) > 2 and not is_text_form(text):
            return None
    return batch


def _what_else(text: str, rules: Rulebook) -> Refusal:
    if not text.strip("[] \r\n\t\f"):
        return Refusal("There is nothing in it to import.")
    if len(text) <= LONGEST_HOARD and any(f.value for f in read_hoard(text, rules).finds):
        return LooksLikeAHoard("That looks like a hoard, which is split in the Treasury.")
    return Unrecognised(
        "A roster needs a header row with a Name column, a sheet a class, and a monster HD or AC."
        " A random table needs numbered rows, or to be imported as tables."
    )


class _Gathered:
    """What the files or sheets have given. Records of one sort share a table."""

    def __init__(self, rules: Rulebook, ascending: bool | None, kind: TableKind | None) -> None:
        self._rules, self._ascending, self._kind = rules, ascending, kind
        self._pieces: dict[tuple[TableKind, bool], list[Piece]] = {}  # by kind, and whether exact
        self._drafts: list[Draft] = []
        self.others: list[str] = []  # a sentence on each record that is neither

    def drafts(self) -> list[Draft]:
        sorts = self._pieces.items()
        tables = [replace(draft_of(listed, kind), exact=exact) for (kind, exact), listed in sorts]
        return tables + self._drafts

    def take(self, part: str) -> bool:
        """Read one file or sheet, in the first way that suits it. False if none does."""
        text = _FENCE.sub("", part)
        if is_json(text):
            for number, value in enumerate(json_values(text), 1):
                self._take_json(number, value)
            return True
        if self._add(notes.monster_pieces(part), TableKind.MONSTERS):
            return True
        if structured.is_yaml(text) and self._add_records(structured.yaml_value(text)):
            return True
        tables = read_tables(text, self._kind)
        if not tables or len(tables[0].headers) == 1:
            sure = self._kind is TableKind.PEOPLE
            if self._kind is not TableKind.MONSTERS and (
                sheet := notes.character_piece(text, sure=sure)
            ):
                return self._add([sheet], TableKind.PEOPLE)
            tables = (not sure and read_stat_lines(text, self._rules, self._ascending)) or tables
        self._drafts += tables
        return bool(tables)

    def _take_json(self, number: int, value: Any) -> None:
        check_size(number, 0)
        actor, is_record = foundry.Node(value), isinstance(value, dict)
        if is_record and is_generated(value):
            self._add([generated_piece(value)], TableKind.PEOPLE, exact=True)
        elif not (is_record and foundry.is_foundry(value)):
            if not self._add_records(value):
                sought = "no name, and holds no character or monster"
                self.others.append(f"Entry {number} of the JSON has {sought}.")
        elif actor["type"].text == "character":
            self._add([foundry.character_piece(actor)], TableKind.PEOPLE, exact=True)
        elif actor["type"].text == "monster":
            self._add([foundry.monster_piece(actor, self._rules)], TableKind.MONSTERS, exact=True)
        else:
            self.others.append(foundry.not_an_actor(actor))

    def _add_records(self, value: Any) -> bool:
        pieces = [*map(Piece, structured.records_in(value))]
        headers = list({key for piece in pieces for key in piece.fields})
        return self._add(pieces, self._kind or columns.kind_of(headers))

    def _add(self, pieces: Iterable[Piece], kind: TableKind, *, exact: bool = False) -> bool:
        if listed := list(pieces):
            self._pieces.setdefault((kind, exact), []).extend(listed)
        return bool(listed)
