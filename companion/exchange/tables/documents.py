"""The tables in a document: pasted text, Markdown or a spreadsheet's cells."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from companion.exchange.tables import grids, layouts, lists
from companion.exchange.tables.sketches import Sketch, to_reading
from companion.rules.core.words import LONGEST_NAME
from companion.rules.tables.model import Reading, name_key
from companion.rules.tables.phrases import as_cell

_FRONT_MATTER = re.compile(r"\A\s*---\n\w[\w ]*:.*\n(?:.*\n){0,50}?---\n")
_NO_WORDS = re.compile(r"```\w*|[-=_* ]{3,}")
_MARKED = re.compile(r"[*_`<&]|\]\(")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,2})(?=[^\s*])([^*_]{1,500})(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"!?\[([^][]*)\]\((?:[^()]|\([^()]*\))*\)")
_CODE = re.compile(r"`([^`]+)`")
_ENTITY = re.compile(r"&#?\w{2,8};")
# What Obsidian's Dice Roller rolls: dice, or the table or list that has a ^name.
_ROLLER = re.compile(r"dice(?:-mod|\+|-)?: ?(?P<formula>.+)")
_ROLLER_TABLE = re.compile(
    r"(?P<times>\d*d\d+|\d*)d?\[\[[^]^]*\^(?P<id>[^]]+)\]\](?: ?\|(?P<column>[^|]+))?.*"
)
_CALL_BY_ID = re.compile(r"\^([\w-]+)(?=[]:])")


def read_document(text: str, alone: bool) -> tuple[list[Sketch], list[str]]:
    """The tables in a text, and the words that belong to none. `alone`: no other text came too."""
    found: list[Sketch] = []
    loose: list[str] = []
    after_a_grid = False
    text = layouts.straightened(_FRONT_MATTER.sub("", text))
    for lines, sketches, headed in _grids(text):
        if after_a_grid:
            lines = lists.with_block_id(found[-1], lines)
        numbered, loose = lists.read_lines(lines)
        found += numbered
        resumed = after_a_grid and sketches and not numbered and not headed
        if resumed and grids.carries_on(found[-1], sketches[0]):
            if any(loose):
                grids.wrap(found[-1].rows[-1], [" ".join(loose)])
            found[-1].rows += sketches.pop(0).rows
            loose = []
        if sketches:
            lead, before = lists.titled(loose)
            found += [*before, *(_under(lead, sketch) for sketch in sketches)]
            loose = []
        after_a_grid = bool(found and (sketches or resumed))
    trailing, rest = lists.bare_lists(loose, alone=alone and not found)
    if found := found + trailing:
        found[-1].note += (line.lstrip("# ") for line in rest)
    return found, [] if found else rest


def _grids(text: str) -> Iterator[tuple[list[str], list[Sketch], bool]]:
    """Each run of lines, the tables in the cells under it, and whether those have a header."""
    above: list[str] = []
    for lines, rows in _runs(grids.lines_or_cells(text)):
        above += lines
        if rows and (sketches := [one for one in grids.read_grid(rows) if one.rows]):
            yield above, sketches, grids.has_a_header(rows)
            above = []
        else:  # cells that make no table are only words
            above += (" ".join(filter(None, row)) for row in rows)
    yield above, [], False


def _runs(items: Sequence[str | grids.Cells]) -> Iterator[tuple[list[str], list[grids.Cells]]]:
    """Each run of lines, with the run of rows under it. Empty rows do not end a run of rows."""
    lines: list[str] = []
    rows: list[grids.Cells] = []
    for is_text, run in groupby(items, lambda item: isinstance(item, str)):
        if not is_text:
            rows += ([unmarked(cell) for cell in item] for item in run)
            lines = lines if any(lines) else []
            continue
        read = ["" if _NO_WORDS.fullmatch(str(item)) else _line(str(item)) for item in run]
        if rows and any(read):
            yield lines, rows
            lines, rows = [], []
        if not rows:
            lines += read
    yield lines, rows


def _line(line: str) -> str:
    """A line without its Markdown. One that is all in bold is a heading."""
    plain = unmarked(line)
    return f"# {plain}" if line == f"**{plain}**" and not plain[:1].isdigit() else plain


def _under(lead: Sketch, sketch: Sketch) -> Sketch:
    """A table of cells, with the title and the words that stand above it."""
    note, lead.note = lead.note, []
    return replace(sketch, title=lead.title, dice=sketch.dice or lead.dice, note=note)


def unmarked(text: str) -> str:
    """A line or a cell without Markdown's links and emphasis, and with Dice Roller's rolls ours."""
    if _MARKED.search(text):
        text = _CODE.sub(lambda code: _rolled(code[1]), text)
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))
        text = re.sub(r" ?<br ?/?> ?", r"\\n", text)
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(text.split())


def _rolled(code: str) -> str:
    if not (roller := _ROLLER.fullmatch(code.strip())):
        return code
    if not (table := _ROLLER_TABLE.fullmatch(roller["formula"])):
        return f"[{roller['formula'].partition('|')[0].strip()}]"
    column = f": {table['column'].strip()}" if table["column"] else ""
    return f"[{table['times']}{' ' * bool(table['times'])}^{table['id']}{column}]"


def to_readings(sketches: Sequence[Sketch], unnamed: str) -> list[Reading]:
    """The tables, each under a name of its own, which Dice Roller's calls now use."""
    names = _names(sketches, unnamed)
    called = {one.block_id: name for one, name in zip(sketches, names, strict=True)}
    single = {one.block_id for one in sketches if len(one.headings) < 2}

    def by_name(cell: str) -> str:
        for block_id in set(_CALL_BY_ID.findall(cell)):
            column = r"(?::[^][]*)?" if block_id in single else ""
            name = called.get(block_id, block_id).replace("\\", r"\\")
            cell = re.sub(rf"\^{block_id}{column}(?=[]:])", name, cell)
        return cell

    for sketch in sketches:
        for row in sketch.rows:
            row.cells = [by_name(cell) if "^" in cell else cell for cell in row.cells]
    return [to_reading(one, name) for one, name in zip(sketches, names, strict=True)]


def _names(sketches: Sequence[Sketch], unnamed: str) -> list[str]:
    """A name for each: its title, with its column's heading if another has that title too."""
    titles = Counter(name_key(one.title) for one in sketches)
    taken: Counter[str] = Counter()
    names = []
    for one in sketches:
        heading = one.headings[0] if len(one.headings) == 1 else ""
        heading = "" if heading.lower() in lists.PLAIN_WORDS else heading
        shared = one.title and heading and titles[name_key(one.title)] > 1
        name = f"{one.title}: {heading}" if shared else one.title or one.block_id or heading
        name = as_cell(re.sub(r"[][|]", "", name)[: LONGEST_NAME - 10]) or unnamed
        taken[name_key(name)] += 1
        names.append(name if taken[name_key(name)] == 1 else f"{name} ({taken[name_key(name)]})")
    return names
