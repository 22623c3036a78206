"""A note about one character or monster: front matter, labelled lines, or a `statblock` block."""

import re
from collections.abc import Iterator

from companion.exchange.importing import columns
from companion.exchange.importing.columns import TableKind, bare
from companion.exchange.importing.draft import Piece
from companion.exchange.importing.grids import unmarked
from companion.exchange.importing.structured import by_column, yaml_value
from companion.rules.core.money import COIN, NUMBER
from companion.rules.party.classes import ABILITIES

LONGEST_SHEET = 100_000  # letters

_FRONT = re.compile(r"\A\s*---\n(.*?)\n---(?:\n|\Z)", re.DOTALL)
_STATBLOCK = re.compile(r"^```statblock\n((?:(?!```).*\n)*+)```", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,6}) +(.*)$", re.MULTILINE)
_LABELLED = re.compile(r"[-*+ ]*+\**([^\W\d][\w .'%]{0,24}?)\**:\** +(\S.*)")
_MONEY = re.compile(rf"{NUMBER} ?{COIN}", re.IGNORECASE)
_ONLY_FOR_SHOW = {"layout", "statblock", "cssclass", "cssclasses", "image", "columns"}


def _parted(text: str) -> tuple[dict[str, object], str]:
    """A note's front matter by column, and its body."""
    front = _FRONT.match(text)
    value = front and yaml_value(front[1])
    if not front or not isinstance(value, dict):
        return {}, text
    return _wanted(by_column(value)), text[front.end() :]


def _wanted(fields: dict[str, object]) -> dict[str, object]:
    return {key: cell for key, cell in fields.items() if key not in _ONLY_FOR_SHOW}


def _sections(body: str) -> Iterator[tuple[str, str]]:
    """Each heading with the words under it. One within a secret section is secret too."""
    opening, *parts = _HEADING.split(body)
    yield "", opening.strip()
    secret_under = 0
    for marks, heading, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if secret_under and len(marks) > secret_under:
            heading += columns.HIDDEN
        else:
            secret_under = len(marks) if columns.is_secret(heading) else 0
        yield unmarked(heading).strip(), words.strip()


def monster_pieces(text: str) -> list[Piece]:
    """The monsters of a note for Obsidian's Fantasy Statblocks, or of its front matter."""
    front, body = _parted(text)
    values = [yaml_value(block) for block in _STATBLOCK.findall(body)]
    blocks = [_wanted(by_column(value)) for value in values if isinstance(value, dict)]
    if not blocks and columns.kind_of(list(front)) is TableKind.MONSTERS:
        blocks = [front]
    for block in (block for block in blocks if "hd" in block):  # ours: the rest is for the plugin
        block.pop("hp", None)
        block.pop("hit_dice", None)
        block["actions"] = block.get("actions") or "none"
    name = front.get("name") or front.get("title") or next(iter(_HEADING.findall(body)), "  ")[1]
    pieces = [Piece({"name": name} | block) for block in blocks]
    # A body that gives the figures again is a sheet, of which only the notes are new.
    words = _STATBLOCK.sub("", body).strip()
    if re.search(r"(?i)(?:armou?r class|\bAC)\W{1,9}\d", words):
        noted = (under for heading, under in _sections(words) if bare(heading).endswith("notes"))
        words = re.sub(r"\\([^\w\s]|_)", r"\1", "\n".join(noted))
    for piece in pieces[:1] if words else ():
        piece.fields = {**piece.fields, "Its notes": words}
    return pieces


def character_piece(text: str, *, sure: bool) -> Piece | None:
    """The character on a sheet. Unless we are `sure`, it needs a class, or else scores."""
    if len(text) > LONGEST_SHEET:
        return None
    front, body = _parted(text)
    fields, title = dict(front), ""
    body = re.sub(r"(?s)%%(.*?)(?:%%|\Z)", lambda one: _hide(fields, one[1]), body)
    for heading, words in _sections(body):
        title = title or ("" if columns.meaning(heading, TableKind.PEOPLE) else heading)
        if not _take_section(fields, "" if heading == title else heading, words):
            return None
    known = columns.known_meanings(fields, TableKind.PEOPLE)
    scored = len(known & ABILITIES.keys()) > 2
    if not (scored or "class" in known or (sure and len(known) > 1)):
        return None
    if "hit_dice" in known and not (sure or "class" in known):
        return None
    if "name" not in known:  # Maudry, Level 2 Cleric
        name, _, calling = str(fields.pop("title", title)).partition(", ")
        fields = {"name": name, "Calling" if "class" in known else "class": calling} | fields
    return Piece(fields)


def _hide(fields: dict[str, object], passage: str) -> str:
    _add(fields, "Secret", passage.strip())
    return ""


def _add(fields: dict[str, object], key: str, words: str, seam: str = "\n") -> None:
    fields[key] = f"{fields[key]}{seam}{words}" if key in fields else words


def _take_section(fields: dict[str, object], heading: str, words: str) -> bool:
    """Add a section to the fields. False if it shows that this is not one person's sheet."""
    meaning = columns.meaning(heading, TableKind.PEOPLE)
    for line in filter(None, (line.strip() for line in words.splitlines())):
        thing, labelled = re.sub(r"^[-*+] +", "", line), _LABELLED.fullmatch(line)
        label = labelled and columns.meaning(labelled[1], TableKind.PEOPLE)
        if meaning == columns.REFEREE_NOTES:
            _add(fields, heading, line)
        elif labelled and label:
            if labelled[1] in fields and label in ("name", "class", "hit_dice"):
                return False
            _add(fields, labelled[1], labelled[2].strip("* "))
        elif meaning == "gear" and _MONEY.fullmatch(thing):
            _add(fields, "Money", thing, " + ")
        elif meaning in columns.MANY:
            _add(fields, heading, thing)
        else:
            _add(fields, "Notes" if meaning or not heading else heading, thing)
    return True
