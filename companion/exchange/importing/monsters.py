"""Stat lines as a draft, and a draft's row as a monster."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.importing.cells import Cells
from companion.exchange.importing.columns import TableKind, bare
from companion.exchange.importing.draft import Draft, Piece, draft_of
from companion.exchange.monsters.bestiary import block_record, read_traits_cell
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.reading.blocks import appearing_of, as_written, attacks_of, morale_of
from companion.rules.monsters.reading.stat_line import (
    LONGEST_STAT_LINE,
    UNARMOURED,
    StatLine,
    read_stat_line,
)
from companion.rules.monsters.standard import read_list
from companion.rules.monsters.stat_block import (
    Attack,
    StatBlock,
    checked_block,
    read_attacks,
    read_size,
)
from companion.rules.party.hit_dice import HitDice, read_hit_dice

LONGEST_BESTIARY = 200_000  # letters of stat lines

_VITAL = re.compile(r"(?<![a-z])(?:a?ac|hds?|h\.d|armou?r|hit[ -]?di)", re.IGNORECASE)
_TITLE = re.compile(r"[#*_ ]*[^\W_][^:.;|]{0,50}:?[*_ ]*")
_ALWAYS = ("name", "hit_dice", "ac", "move", "attacks", "morale")


def read_stat_lines(text: str, rules: Rulebook, ascending: bool | None) -> list[Draft]:
    """Stat lines as a draft. Nothing, unless the text gives hit dice or an armour class."""
    if not _VITAL.search(text):
        return []
    if len(text) > LONGEST_BESTIARY:
        raise Refusal(f"Stat lines can be up to {LONGEST_BESTIARY:,} letters at a time.")
    lines = [read_stat_line(one, ascending=ascending) for one in _apart(text.splitlines())]
    draft = draft_of([_piece(line, rules) for line in lines], TableKind.MONSTERS)
    return [replace(draft, from_stat_lines=True, exact=True)] if lines else []


def _apart(lines: Sequence[str]) -> Iterator[str]:
    """The text of each monster.

    The next monster has begun when hit dice or an armour class come a second time.
    """
    start = last = 0
    seen: set[str] = set()
    for at, words in enumerate(lines):
        line = read_stat_line(words[:LONGEST_STAT_LINE]) if _VITAL.search(words) else StatLine()
        vital = {key for key in ("hit_dice", "armour_class") if getattr(line, key) is not None}
        in_passing = len(vital) == 1 and len(seen) == 2 and len(line.name.split()) > 4
        if vital & seen and not in_passing:
            between = range(at - 1, last, -1)
            titles = (n for n in between if _is_title(lines[n]))
            gaps = (n for n in between if not lines[n].strip())
            end = at if line.name else next(titles, next(gaps, at))
            yield "\n".join(lines[start:end])
            start, seen = end, set()
        if vital:
            seen, last = seen | vital, at
    if seen:
        yield "\n".join(lines[start:])


def _is_title(words: str) -> bool:
    return bool(_TITLE.fullmatch(words)) and bool(read_stat_line(words).name)


def _piece(line: StatLine, rules: Rulebook) -> Piece:
    """A stat line, by column.

    What the line left out stays empty, so that the preview shows it to be missing.
    """
    block = as_written(line, line.hit_dice or read_hit_dice("1"))
    said = {"hit_dice": line.hit_dice, "ac": line.armour_class, "move": line.move}
    fields = {
        key: cell
        for key, cell in block_record(block, rules).items()
        if key in _ALWAYS or (cell and key != "size")
    }
    fields |= {key: None for key, value in said.items() if value is None}
    unread = f"Not understood, and kept as a note: {listing(map(quoted, line.unread))}."
    return Piece(
        fields, [*line.guesses, *([unread] if line.unread else [])], nameless=not line.name
    )


def read_monster(cells: Cells, rules: Rulebook) -> BestiaryEntry:
    """A row as a monster. What the row leaves out is as for an unarmoured man."""
    if not cells.text("name"):
        raise cells.fault("name", "The name is missing.")
    hit_dice = cells.read("hit_dice", lambda cell: _hit_dice(cells, cell))
    if hit_dice is None:
        raise cells.fault("hit_dice", "Hit dice are missing.")
    armour_class, moves = cells.armour_class(), _field(cells, "move", "MV")
    size = cells.text("size").lower() or "human"
    try:
        read_size(size)
    except Refusal:
        size = "human"
        cells.note("size")
    block = StatBlock(
        name=cells.text("name"),
        hit_dice=hit_dice,
        armour_class=UNARMOURED if armour_class is None else armour_class,
        move=12 if moves.move is None else moves.move,
        fly=cells.whole("fly", range(1_000)) or moves.other_moves.get("fly", 0),
        attacks=_attacks(cells),
        morale=morale_of(_field(cells, "morale", "ML")),
        size=size,
        traits=read_traits_cell(cells.text("traits"), rules) if cells.has("traits") else (),
        swarm=cells.yes("swarm"),
        drain=cells.whole("drain", range(11)) or 0,
        magical=cells.yes("magical"),
        undead=cells.yes("undead"),
        appearing=appearing_of(_field(cells, "appearing", "NA")),
        lair_percent=cells.whole("lair_percent", range(101)) or 0,
        treasure=cells.text("treasure") if cells.has("treasure") else "",
        extra_gold=cells.text("extra_gold"),
    )
    block = checked_block(replace(block, notes=cells.notes()))
    return BestiaryEntry(0, block, read_list(cells.text("tags")), cells.yes("revealed"))


def _field(cells: Cells, meaning: str, label: str) -> StatLine:
    """A cell as a stat line would have it. If that does not take it all in, it is noted too."""
    line = cells.read(meaning, lambda cell: read_stat_line(f"{label} {cell}")) or StatLine()
    if line.unread or line.remarks or line.name or line.other_moves.keys() - {"fly"}:
        cells.note(meaning)
    return line


def _hit_dice(cells: Cells, cell: str) -> HitDice:
    try:
        return read_hit_dice(cell)
    except Refusal:
        line = _field(cells, "hit_dice", "HD")
        if line.hit_dice is None:
            raise
        cells.remarks += line.guesses
        return line.hit_dice


def _attacks(cells: Cells) -> tuple[Attack, ...]:
    """A row's attacks. Ours give each attack its dice. Other tables may have a column of damage."""
    written = cells.text("attacks")
    if bare(written) in ("none", "nil"):
        return ()
    if not cells.has("damage") and "(" not in written and not written.isdigit():
        return cells.read("attacks", lambda _: read_attacks(written)) or (Attack(),)
    line = read_stat_line(
        f"#AT {written or 1}; " + (f"Dmg {cells.text('damage')}" if cells.has("damage") else "")
    )
    if line.unread or any(attack.instead for attack in line.attacks):
        cells.note("attacks")
        cells.note("damage")
    return attacks_of(line)
