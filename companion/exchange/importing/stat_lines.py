"""A page of stat lines or blocks as a draft."""

from dataclasses import replace

from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.draft import Draft, Piece, check_size, draft_of
from companion.exchange.monsters.bestiary import block_record
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.reading import values
from companion.rules.monsters.reading.blocks import as_written, with_own_figures
from companion.rules.monsters.reading.fields import MAY_BE_VITAL
from companion.rules.monsters.reading.pages import Entry, entries_of
from companion.rules.monsters.reading.stat_line import LONGEST_STAT_LINE, StatLine, read_stat_line
from companion.rules.party.hit_dice import read_hit_dice

LONGEST_BESTIARY = 2_000_000  # letters
MOST_LINES = 50_000
FEWEST_TO_TELL = 5  # monsters, for a page to have conventions of its own

ASCENDING = "Most armour classes are above 9, so all are taken as ascending."
BY_ROUND = "Moves are taken as feet a round, as Basic Fantasy gives them."

_ALWAYS = ("name", "hit_dice", "ac", "move", "attacks", "morale")


def read_stat_lines(text: str, rules: Rulebook, ascending: bool | None) -> list[Draft]:
    """Stat lines as a draft. Nothing, unless the text gives hit dice or an armour class."""
    if not MAY_BE_VITAL.search(text):
        return []
    if len(text) > LONGEST_BESTIARY or text.count("\n") > MOST_LINES:
        most = f"{LONGEST_BESTIARY:,} letters and {MOST_LINES:,} lines"
        raise Refusal(f"A page of monsters can have up to {most}.")
    entries = entries_of(text)
    check_size(len(entries), 0)
    lines, remarks = [_read(entry, ascending, None) for entry in entries], []
    lone = [int(line.others["lone_ac"]) for line in lines if "lone_ac" in line.others]
    if len(lone) >= max(FEWEST_TO_TELL, len(lines) / 2) and ascending is not False:
        if ascending is None and values.mostly_ascending(lone):
            ascending, remarks = True, [ASCENDING]
        if ascending:
            by_round = values.are_by_round([n.others["pace"] for n in lines if "pace" in n.others])
            remarks += [BY_ROUND] if by_round else []
            lines = [_read(entry, ascending, by_round) for entry in entries]
    pieces = [_piece(*both, rules) for both in zip(lines, entries, strict=True)]
    draft = draft_of(pieces, TableKind.MONSTERS)
    return [replace(draft, remarks=remarks, from_stat_lines=True, exact=True)] if lines else []


def _read(entry: Entry, ascending: bool | None, by_round: bool | None) -> StatLine:
    figures, rest = entry.figures[:LONGEST_STAT_LINE], entry.figures[LONGEST_STAT_LINE:]
    line = read_stat_line(figures, ascending=ascending, by_round=by_round, title=entry.title)
    line.unread += [rest] if rest else []
    return line


def _piece(line: StatLine, entry: Entry, rules: Rulebook) -> Piece:
    """A stat line, by column.

    What the line left out stays empty, so that the preview shows it to be missing.
    """
    block = as_written(line, line.hit_dice or read_hit_dice("1"))
    block = with_own_figures(block, line, rules)
    block = replace(block, notes="\n".join([block.notes, *entry.description]).strip())
    said = {
        "hit_dice": line.hit_dice,
        "ac": line.armour_class is not None,
        "move": line.move is not None or line.other_moves,
        "attacks": line.attacks,
    }
    fields = {
        key: cell if said.get(key, True) else None
        for key, cell in block_record(block, rules).items()
        if key in _ALWAYS or (cell and key != "size")
    }
    unread = f"Not understood, and kept as a note: {listing(map(quoted, line.unread))}."
    return Piece(
        fields, [*line.guesses, *([unread] if line.unread else [])], nameless=not line.name
    )
