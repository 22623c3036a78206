"""Telling what some text is."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from companion.exchange.core.files import LARGEST_FILE
from companion.exchange.importing import foundry
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.conventions import settle_columns
from companion.exchange.importing.draft import Draft, Piece, check_size, draft_of
from companion.exchange.importing.generated import generated_piece, is_generated
from companion.exchange.importing.monsters import read_stat_lines
from companion.exchange.importing.tables import read_tables
from companion.exchange.treasury.hoard import read_hoard
from companion.exchange.treasury.hoard.reading import LONGEST_HOARD
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted

_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)  # around what was copied from a chat
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')


class LooksLikeAHoard(Refusal):
    """The text is treasure, and no roster.

    A hoard needs its shares, so it has a page of its own.
    """


def read_drafts(text: str, rules: Rulebook, *, ascending: bool | None = None) -> list[Draft]:
    """The tables of people or monsters in some text.

    `ascending` is for stat lines that give one armour class.
    """
    if len(text) > LARGEST_FILE:
        raise Refusal(f"That is over {LARGEST_FILE:,} letters, the most we read.")
    text = _FENCE.sub("", unicodedata.normalize("NFC", text.replace("\ufeff", "")))
    parts = [part for part in text.split("\f") if part.strip()]
    check_size(len(parts), 0)
    drafts = _from_json("\n".join(filter(_JSON.match, parts)), rules)
    unknown = []
    for part in (part for part in parts if not _JSON.match(part)):
        found = _from_text(part, rules, ascending)
        drafts += found
        unknown += [] if found else [f"Left out, with no header row: {quoted(part[:200])}."]
    if not drafts:
        raise _what_else(text, rules)
    filled = [draft for draft in drafts if draft.rows]
    if not filled:
        raise Refusal("There is nobody under the header row.")
    check_size(sum(len(draft.rows) for draft in filled), 0)
    for draft in filled:
        settle_columns(draft)
    filled[0].remarks += unknown
    return filled


def _what_else(text: str, rules: Rulebook) -> Refusal:
    if not text.strip("[] \r\n\t\f"):
        return Refusal("There is nothing in it to import.")
    if len(text) <= LONGEST_HOARD and any(f.value for f in read_hoard(text, rules).finds):
        return LooksLikeAHoard("That looks like a hoard, which is split in the Treasury.")
    return Refusal(
        "A roster needs a header row with a Name column, and a stat line needs HD or AC."
    )


def _from_text(text: str, rules: Rulebook, ascending: bool | None) -> list[Draft]:
    tables = read_tables(text)
    if tables and len(tables[0].headers) > 1:
        return tables
    return read_stat_lines(text, rules, ascending) or tables


def _values(text: str) -> Iterator[Any]:
    """The JSON values in some text.

    One value, a list, or one to a line as in a Foundry compendium.
    """
    decoder, space, reached = json.JSONDecoder(), re.compile(r"\s*"), 0
    while (gap := space.match(text, reached)) and gap.end() < len(text):
        try:
            value, reached = decoder.raw_decode(text, gap.end())
            json.dumps(value, ensure_ascii=False).encode()  # half of a surrogate pair is no text
        except json.JSONDecodeError as error:
            raise Refusal(f"The JSON is broken at line {error.lineno}: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise Refusal("The JSON holds something that cannot be read.") from None
        yield from value if isinstance(value, list) else [value]


def _from_json(text: str, rules: Rulebook) -> list[Draft]:
    pieces: dict[TableKind | None, list[Piece]] = {}
    others = []
    for number, value in enumerate(_values(text), 1):
        check_size(number, 0)
        actor = foundry.Node(value)
        if not isinstance(value, dict):
            raise Refusal(f"Entry {number} of the JSON is neither a character nor a monster.")
        if is_generated(value):
            pieces.setdefault(TableKind.PEOPLE, []).append(generated_piece(value))
        elif not foundry.is_foundry(value):
            pieces.setdefault(None, []).append(Piece(value))
        elif actor["type"].text == "character":
            pieces.setdefault(TableKind.PEOPLE, []).append(foundry.character_piece(actor))
        elif actor["type"].text == "monster":
            pieces.setdefault(TableKind.MONSTERS, []).append(foundry.monster_piece(actor, rules))
        else:
            others.append(foundry.not_an_actor(actor))
    drafts = [replace(draft_of(listed, kind), exact=bool(kind)) for kind, listed in pieces.items()]
    if any("name" not in draft.meanings for draft in drafts):
        raise Refusal("The JSON is not a roster, a Foundry actor or a generated character.")
    if others and not drafts:
        raise Refusal(others[0])
    for draft in drafts[:1]:
        draft.remarks += others
    return drafts
