"""A draft's row as a monster."""

import re
from contextlib import suppress
from dataclasses import replace

from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.exchange.importing.cells import Cells
from companion.exchange.importing.columns import bare
from companion.exchange.monsters.bestiary import read_traits_cell
from companion.refusal import Refusal
from companion.rules.core.patterns import plain
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.guessing import with_guessed_traits
from companion.rules.monsters.reading import fields, values
from companion.rules.monsters.reading.attacks import pair_attacks, says_more
from companion.rules.monsters.reading.blocks import (
    appearing_of,
    attacks_of,
    morale_of,
    move_of,
)
from companion.rules.monsters.reading.stat_line import (
    LONGEST_STAT_LINE,
    UNARMOURED,
    StatLine,
    read_stat_line,
)
from companion.rules.monsters.standard import read_list, usual_alignment
from companion.rules.monsters.stat_block import (
    MOST_TRAITS,
    MOST_XP,
    Attack,
    StatBlock,
    checked_block,
    read_attacks,
    read_size,
)
from companion.rules.party.hit_dice import HitDice, read_hit_dice

BEST_ARMOUR, WORST_ARMOUR = -10, 19

_ALIGNMENT = re.compile(r"(?im)^alignment: (.{1,40})$")


def read_monster(cells: Cells, rules: Rulebook) -> BestiaryEntry:
    """A row as a monster. What the row leaves out is as for an unarmoured man."""
    if not cells.text("name"):
        raise cells.fault("name", "The name is missing.")
    hit_dice = cells.read("hit_dice", lambda cell: _hit_dice(cells, cell))
    if hit_dice is None:
        raise cells.fault("hit_dice", "Hit dice are missing.")
    moves = _field(cells, "feet" if cells.has("feet") else "move", "MV")
    size = cells.text("size").lower() or "human"
    try:
        read_size(size)
    except Refusal:
        size = "human"
        cells.note("size")
    block = StatBlock(
        name=cells.text("name"),
        hit_dice=hit_dice,
        armour_class=_armour_class(cells),
        move=move_of(moves),
        fly=_field(cells, "fly", "Fly").other_moves.get("fly") or moves.other_moves.get("fly", 0),
        attacks=_attacks(cells),
        morale=morale_of(_field(cells, "morale", "ML")),
        size=size,
        traits=read_traits_cell(cells.text("traits"), rules) if cells.has("traits") else (),
        swarm=cells.yes("swarm"),
        drain=cells.whole("drain", range(11)) or 0,
        magical=cells.yes("magical"),
        undead=cells.yes("undead"),
        appearing=appearing_of(_field(cells, "appearing", "NA")),
        lair_percent=_figure(cells, "lair_percent", range(101)) or 0,
        treasure=cells.read("treasure", lambda cell: re.sub(r"(?i)^type ", "", cell)) or "",
        extra_gold=cells.text("extra_gold"),
        own_saves=_saves(cells, rules),
        thac0=_figure(cells, "thac0", range(-10, 31)),
        xp=_figure(cells, "xp", range(MOST_XP + 1)),
        special_abilities=_special_abilities(cells),
    )
    block = checked_block(_aligned(replace(block, notes=cells.notes()), rules))
    if not cells.has("undead"):  # as our own exports do, whose traits are all there
        block, guessed = with_guessed_traits(block, rules)
        cells.remarks += [f"Guessed from its text: {listing(guessed)}."] if guessed else []
    return BestiaryEntry(0, block, read_list(cells.text("tags")), cells.yes("revealed"))


def _aligned(block: StatBlock, rules: Rulebook) -> StatBlock:
    """A stat block with the alignment that its notes give, or else that of its standard kind."""
    noted = _ALIGNMENT.findall(block.notes)
    alignment = noted[0].strip() if noted else usual_alignment(block.name, rules)
    notes = block.notes
    if noted:  # our own column, headed in small letters, needs no note as well
        notes = re.sub(r"(?m)^alignment: .{1,40}$\n?", "", notes)
    return replace(block, alignment=alignment, notes=notes)


def _field(cells: Cells, meaning: str, label: str) -> StatLine:
    """A cell as a stat line would have it. If that does not take it all in, it is noted too."""

    def reader(cell: str) -> StatLine:
        if cells.draft.exact and meaning in ("move", "fly") and cell.isdecimal():
            cell += '"'  # however many, ours are inches
        text = f"{label} {cell}".replace("\n", " ")[:LONGEST_STAT_LINE]
        return read_stat_line(text, by_round=meaning == "feet")

    line = cells.read(meaning, reader) or StatLine()
    if line.unread or line.name:
        _not_understood(cells, meaning)
    elif line.remarks or line.in_lair or {*line.other_moves, *line.others} - {"fly", "pace"}:
        cells.note(meaning)
    return line


def _not_understood(cells: Cells, *meanings: str) -> None:
    for meaning in filter(cells.has, meanings):
        cells.note(meaning)
        cells.remarks.append(
            f"Not all understood, and kept as a note: {quoted(cells.text(meaning))}."
        )


def _figure(cells: Cells, meaning: str, allowed: range) -> int | None:
    """A number that a monster can do without, so that a cell which is no number stops nothing."""
    found = re.fullmatch(
        r"(-?\d{1,9}(?:[, ]\d{3}){0,2}) ?(?:%|xp|\[[+-]?\d+\])?", plain(cells.text(meaning))
    )
    if found and (number := int(re.sub("[, ]", "", found[1]))) in allowed:
        return number
    _not_understood(cells, meaning)
    return None


def _armour_class(cells: Cells) -> int:
    try:
        written = cells.armour_class()
    except Refusal:  # "Can always be hit"
        _not_understood(cells, "ac", "aac")
        written = None
    if written is None:
        return UNARMOURED
    nearest = min(max(written, BEST_ARMOUR), WORST_ARMOUR)
    if nearest != written:
        cells.remarks.append(f"AC {written} is off the scale, and is taken as {nearest}.")
    return nearest


def _saves(cells: Cells, rules: Rulebook) -> tuple[int, ...]:
    saves = values.saves_of(cells.text("saves"), rules)
    if not saves:
        cells.note("saves")
    return saves


def _special_abilities(cells: Cells) -> int | None:
    counted = _figure(cells, "special_abilities", range(MOST_TRAITS + 1))
    return fields.asterisks(f"HD {cells.text('hit_dice')}") or counted


def _hit_dice(cells: Cells, cell: str) -> HitDice:
    """As a stat line gives them, so that 4d8+1 is 4+1. Our own are as we wrote them."""
    line = StatLine() if cells.draft.exact else _field(cells, "hit_dice", "HD")
    if not line.hit_dice:
        with suppress(Refusal):
            return read_hit_dice(cell)
        line = _field(cells, "hit_dice", "HD")
    cells.remarks += line.guesses
    return line.hit_dice or read_hit_dice(cell)


def _attacks(cells: Cells) -> tuple[Attack, ...]:
    """A row's attacks. Ours give each attack its dice. Other tables may have a column of damage."""
    written = cells.text("attacks")
    if bare(written) in ("none", "nil"):
        return ()
    if not cells.has("attacks") and not cells.has("damage"):
        return (Attack(),)
    if cells.draft.exact and not cells.has("damage") and "(" not in written:
        return cells.read("attacks", lambda _: read_attacks(written)) or (Attack(),)
    named, damage = (re.sub(r"[;\n|]|\. ", ", ", cells.text(key)) for key in ("attacks", "damage"))
    unread: list[str] = []
    attacks = pair_attacks(fields.tidied(named), fields.tidied(damage), unread, cells.remarks)
    if unread:
        _not_understood(cells, "attacks", "damage")
    elif says_more(damage) or any(attack.instead for attack in attacks):
        cells.note("attacks")
        cells.note("damage")
    return attacks_of(StatLine(attacks=attacks))
