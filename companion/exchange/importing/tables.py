"""Tables in text: finding the header, and which rows are people or monsters."""

import re
from collections.abc import Sequence
from functools import partial

from companion.exchange.core.spreadsheets import MAY_HIDE, SECRET
from companion.exchange.importing import columns, grids
from companion.exchange.importing.columns import HIDDEN, NOTES, REFEREE_NOTES, STRAY, TableKind
from companion.exchange.importing.draft import Draft, DraftRow, check_size, is_blank
from companion.exchange.importing.grids import HEADER_WITHIN, Grid
from companion.rules.core.words import quoted

_TOTAL = re.compile(
    r"(?:(?:grand|sub|party|group) ?)?(?:totals?|sum|average)\b.*|.* totals?"
    r"|(?:the )?(?:party|group|common|company|shared)(?:'s)?"
    r" (?:funds?|treasury|treasure|loot|pool|purse|kitty|gold|bank|stash|chest)",
    re.IGNORECASE,
)
_FOLK = "characters|pcs|party|retainers|henchmen|hirelings|heroes|members"
_GROUP = re.compile(
    r"(?:the|our)?(?:(?P<dead>dead|deceased|fallen|graveyard|inmemoriam|rip|casualties)"
    r"|(?P<retired>retired)|(?P<away>inactive|away)"
    rf"|active|current|living|alive|(?:player)?(?:{_FOLK}))(?:{_FOLK})?"
)
_HIDDEN_CELL = re.compile(rf"{SECRET}(.*){SECRET}", re.DOTALL)


def read_tables(text: str, kind: TableKind | None = None) -> list[Draft]:
    """The tables in some text. Nothing, unless some row is a header with a column of names."""
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    may_hide = text.lstrip().startswith(MAY_HIDE)
    text = text.lstrip().removeprefix(f"{MAY_HIDE}\n") if may_hide else text
    ways = {mark: grids.delimited(text, mark) for mark in "\t;,"}
    ways |= {"|": grids.markdown(text), " ": grids.lined_up(text)}
    best_header = partial(_best_header, kind=kind)
    mark = max(ways, key=lambda mark: best_header(ways[mark]))
    rows, place = ways[mark], "Row"
    # Some referees give each character a column.
    turned = max(map(grids.turned, ways.values()), key=best_header)
    if best_header(turned) > max(best_header(rows), 2):
        rows, place = turned, "Column"
    if not best_header(rows):
        return []
    check_size(len(rows) - HEADER_WITHIN, max(len(cells) for _, cells in rows))
    drafts = _drafts(rows, place, kind)
    for draft in drafts:
        if any(ours.issubset(draft.headers) for ours in columns.OURS):
            draft.decimal_mark = "," if mark == ";" else "."
        if may_hide and NOTES in draft.meanings and draft.kind is TableKind.PEOPLE:
            draft.meanings = [REFEREE_NOTES if key == NOTES else key for key in draft.meanings]
            draft.remarks.append(MAY_HIDE)
    return drafts


def _as_header(cells: Sequence[str], kind: TableKind | None) -> int:
    """How good a header a row would be. How many columns it names, if one of them is the name."""
    cells = [cell.strip("%") if cell.startswith(SECRET) else cell for cell in cells]
    known = columns.known_meanings(cells, kind or columns.kind_of(cells))
    return len(known) if "name" in known else 0


def _best_header(rows: Grid, kind: TableKind | None) -> int:
    return max((_as_header(cells, kind) for _, cells in rows[:HEADER_WITHIN]), default=0)


def _drafts(rows: Grid, place: str, kind: TableKind | None) -> list[Draft]:
    """A draft for each header, but one for a header that is only repeated."""
    least = min(_best_header(rows, kind), 2)
    drafts: list[Draft] = []
    header: list[str] = []
    left_out, status = [], ""
    for number, cells in rows:
        if cells == header:
            continue
        if _as_header(cells, kind) >= (3 if drafts else least):
            header = cells
            drafts.append(_headed(cells, kind))
        elif not drafts or _is_an_aside(cells, drafts[-1].meanings):
            left_out.append(f"Left out: {quoted(' '.join(cells).removeprefix('# '))}.")
            if group := _GROUP.fullmatch(columns.bare("".join(cells))):
                status = group.lastgroup or ""
            elif re.match(r"# (?:\S+ ?){1,3}$", cells[0][:100]):  # some other heading
                status = ""
        else:
            drafts[-1].rows.append(DraftRow(f"{place} {number}", cells, group=status))
    drafts[0].remarks += left_out
    return [*map(_squared, drafts)]


def _headed(cells: Sequence[str], kind: TableKind | None) -> Draft:
    headers = [_HIDDEN_CELL.sub(rf"\1{HIDDEN}", cell) for cell in cells]
    kind = kind or columns.kind_of(headers)
    return Draft(kind, headers, columns.meanings(headers, kind), [])


def _squared(draft: Draft) -> Draft:
    """The draft with every row as wide as the widest, and only notes still marked as hidden."""
    rows = [draft.headers, *(row.cells for row in draft.rows)]
    width = max(at for cells in rows for at, cell in enumerate(cells, 1) if cell)
    draft.headers = (draft.headers + [""] * width)[:width]
    draft.meanings = (draft.meanings + [STRAY] * width)[:width]
    for row in draft.rows:
        row.cells = [
            cell if meaning == NOTES else _HIDDEN_CELL.sub(r"\1", cell)
            for meaning, cell in zip(draft.meanings, row.cells + [""] * width, strict=False)
        ]
    if draft.kind is TableKind.PEOPLE and any(row.group for row in draft.rows):
        _give_status(draft)
    return draft


def _give_status(draft: Draft) -> None:
    """Those under a heading such as "Dead" are so, unless their own row says otherwise."""
    if "status" not in draft.meanings:
        draft.headers.append("Status")
        draft.meanings.append("status")
    at = draft.meanings.index("status")
    for row in draft.rows:
        row.cells += [""] * (len(draft.headers) - len(row.cells))
        if row.group and is_blank(row.cells[at]):
            row.cells[at] = row.group
            row.remarks.append(f"Taken as {row.group}, from the heading above.")


def _is_an_aside(cells: Sequence[str], meanings: Sequence[str]) -> bool:
    """Whether a row is no person or monster.

    A total, the party's own money, the heading of a group, or a remark under the table.
    """
    first, *others = filter(None, cells)
    if others and _TOTAL.fullmatch(first[:100].strip(" :*")):
        named = dict(zip(meanings, cells, strict=False))
        return is_blank(named.get("class", "")) or named["class"] == first
    remark = first.startswith("# ") or (
        len(meanings) > 2 and re.search(r": |\d{4}|(?: \S+){3}\.$", first[:500])
    )
    return not others and bool(remark or _GROUP.fullmatch(columns.bare(first)))
