"""Random tables are read as referees have them."""

import json
from contextlib import suppress
from fractions import Fraction
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.exchange.tables.recognising import read_tables
from companion.refusal import Refusal
from companion.rules.tables.faults import Inspector
from companion.rules.tables.model import Method, RandomTable, TableRow
from companion.rules.tables.phrases import as_cell
from companion.rules.tables.reshaping import with_method
from companion.rules.tables.spans import OPEN, Span
from companion.rules.tables.text import all_to_text, headings, key_of, read_tags, to_text
from tests.table import SAMPLES

EXPECTED = json.loads((SAMPLES / "tables/expected.json").read_text("utf-8"))


def brief(text):
    """Each table on a line: name, dice and rows."""
    return [
        f"{table.name} ({table.dice}) "
        + " / ".join(f"{key_of(row, table.method)} {row.text}" for row in table.rows)
        for table in read_tables(text).tables
    ]


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_samples_have_their_chances(name, ending):
    batch = read_tables((SAMPLES / "tables" / name).read_text("utf-8").replace("\n", ending))
    chances = [column.chances() for table in batch.tables for column in table.by_column]
    assert chances == [list(map(Fraction, table)) for table in EXPECTED[name]]
    assert batch.certain
    assert batch.unread == []


@pytest.mark.parametrize("name", EXPECTED)
def test_a_fence_of_code_changes_nothing(name):
    text = (SAMPLES / "tables" / name).read_text("utf-8").strip()
    assert brief(f"```text\n{text}\n```\n") == brief(text)


def test_json_may_follow_a_comment():
    text = (SAMPLES / "tables/foundry.json").read_text("utf-8")
    assert brief(f"// exported today\n{text}") == brief(text)


PASTED = {
    "Smells (1d4)\n1) smoke\n2 - tar\n3–4: rot": ["Smells (1d4) 1 smoke / 2 tar / 3-4 rot"],
    "Smells\nd2\n1\nsmoke\n2\ntar": ["Smells (d2) 1 smoke / 2 tar"],
    "Smells\nRoll 1d2:\n\n1. smoke\n\n2. tar": ["Smells (1d2) 1 smoke / 2 tar"],
    "100 Inns\n1. Bell\n2. Swan": ["100 Inns (d2) 1 Bell / 2 Swan"],
    "d2 A\n1 x\n2 y\nd2 B\n1 p\n2 q": ["A (d2) 1 x / 2 y", "B (d2) 1 p / 2 q"],
    "A\n1 x\n2 y\nB\n1 p\n2 q": ["A (d2) 1 x / 2 y", "B (d2) 1 p / 2 q"],
    "d3 A\n1 a box and\n1 spoon\n2 some\n1d4 rats\n3 a bag of\n2 eels": [
        "A (d3) 1 a box and 1 spoon / 2 some 1d4 rats / 3 a bag of 2 eels"
    ],
    "d8 A\n1-5 some\n7 spoons\n6-8 z": ["A (d8) 1-5 some 7 spoons / 6-8 z"],
    "d2 A\n1 - 3 rats\n2 - 2d6 bats": ["A (d2) 1 3 rats / 2 2d6 bats"],
    "d6 Gap\n1-2 x\n4 y\n5-6 z": ["Gap (d6) 1-2 x / 4 y / 5-6 z"],
    "d6 Overlap\n1-4 x\n3-6 y": ["Overlap (d6) 1-4 x / 3-6 y"],
    "d4 A\n1,2 x\n3,4 y": ["A (d4) 1-2 x / 3-4 y"],
    "2d6 Mood\n2 or less foe\n3-12 wary\n13+ friend": [
        "Mood (2d6) 2 or less foe / 3-12 wary / 13+ friend"
    ],
    "d6-3 A\n-2 to -1 x\n0 y\n1-3 z": ["A (d6-3) -2 to -1 x / 0 y / 1-3 z"],
    "A\n11-16 x\n21-66 y": ["A (d66) 11-16 x / 21-66 y"],
    "d100 A\n01-99 x\n00 y": ["A (d100) 1-99 x / 100 y"],
    "d100 A\n00-49 x\n50-99 y": ["A (d100-1) 0-49 x / 50-99 y"],
    "d10 A\n1-9 x\n0 y": ["A (d10) 1-9 x / 10 y"],
    "d3 Loot\n50 gp\n12 spoons\nA hat": ["Loot (d3) 1 50 gp / 2 12 spoons / 3 A hat"],
    "# Guests\n\nBy the fire.\n\n- a dwarf\n- an elf\n  with a map": [
        "Guests () 1x a dwarf / 1x an elf with a map"
    ],
    "Guests\n1. a dwarf\n1. an elf": ["Guests () 1x a dwarf / 1x an elf"],
    "Hoard\n50% gold\n20% gems": ["Hoard () 50% gold / 20% gems"],
    "Sky\n80% sun\n20% rain": ["Sky () 80x sun / 20x rain"],
    "red\ngreen": ["Table () 1x red / 1x green"],
}
PASTED |= {
    f"d2 Traps\n{dress.format(1)}Pit\n{dress.format(2)}Net": ["Traps (d2) 1 Pit / 2 Net"]
    for dress in ("{}-", "{}- ", "{}—", "{} = ", "#{} ", "[{}] ", "({}) ", "{} .... ", "{}.")
}
PASTED |= {
    "d6 A\n1, 2, 3 x\n4 or 5 y\n6 z": ["A (d6) 1-3 x / 4-5 y / 6 z"],
    "d% A\n01-10% x\n11-00% y": ["A (d%) 1-10 x / 11-100 y"],
    "Arms\n1-handed axe\n2-handed axe": ["Arms () 1x 1-handed axe / 1x 2-handed axe"],
    "2d6 Mood\n10+ good\n7-9 fair\n6- bad": ["Mood (2d6) 6 or less bad / 7-9 fair / 10+ good"],
    "RATS\nRoll 1d2 each turn.\n1 x\n2 y": ["RATS (1d2) 1 x / 2 y"],
    "Table: d2 A\n1. a ﬁne two-\nedged\naxe\n2. y": ["A (d2) 1 a fine two-edged axe / 2 y"],
    "d2 A\n1. Wants\n   1. x\n   2. y\n2. z": [r"A (d2) 1 Wants\n1. x\n2. y / 2 z"],
    "Names: Ada, Bo, Cy": ["Names () 1x Ada / 1x Bo / 1x Cy"],
    "A (d4): 1) x, 2-3) y, 4) z\nB (d3): 1 p; 2 q; 3 r": [
        "A (d4) 1 x / 2-3 y / 4 z",
        "B (d3) 1 p / 2 q / 3 r",
    ],
    "A\n1. a 3. c 5. e\n2. b 4. d": ["A (d5) 1 a / 2 b / 3 c / 4 d / 5 e"],
    "d4 A\n1 a 2 b\n3 c 4 d": ["A (d4) 1 a / 2 b / 3 c / 4 d"],
    # Numbers within a row stay its own, unless they are all that the table lacks.
    "A\n1 orcs, 3 gp\n2 rats, 4 gp": ["A (d2) 1 orcs, 3 gp / 2 rats, 4 gp"],
    "d4 A\n1-2 x and 3 rats\n4 y": ["A (d4) 1-2 x and 3 rats / 4 y"],
    "d2 A\n1 x\n2 Chest (d3): 1 p, 2 q, 3 r": ["A (d2) 1 x / 2 Chest (d3): 1 p, 2 q, 3 r"],
}
CELLS = {
    "A\nd2  Foe        No.\n1   Giant rat  3d6\n2   Orc        2": [
        "A (d2) 1 Giant rat | 3d6 / 2 Orc | 2"
    ],
    "A\nd2\nName\nJob\n1\nAda\nsmith\n2\nBo\ncook": ["A (d2) 1 Ada | smith / 2 Bo | cook"],
    "d2\tSmell\n1\tsmoke\n\n2\ttar": ["Smell (d2) 1 smoke / 2 tar"],
    "d2\tSmell\n1\tsmoke, and\nmore of it\n2\ttar": ["Smell (d2) 1 smoke, and more of it / 2 tar"],
    'Inn,,\n,,\n,Roll,Result\n,1.0,"a, b"\n,2,c': ["Inn (d2) 1 a, b / 2 c"],
    "d2,Smell\n1,smoke, thick\n2,tar": ["Smell (d2) 1 smoke, thick / 2 tar"],
    "Smell;d2\nsmoke;1\ntar;2": ["Smell (d2) 1 smoke / 2 tar"],
    "Weight,Smell\n3,smoke\n1,tar": ["Smell () 3x smoke / 1x tar"],
    "|d4|Name|d4|Name|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|": ["Name (d4) 1 a / 2 b / 3 c / 4 d"],
    "|d4|1|2-4|\n|-|-|-|\n|Sky|sun|rain|": ["Sky (d4) 1 sun / 2-4 rain"],
    "## Inn\nd2 | Sign\n--|--\n1 | a\n2 | b\n\nd2 | Host\n--|--\n1 | c\n2 | d": [
        "Inn: Sign (d2) 1 a / 2 b",
        "Inn: Host (d2) 1 c / 2 d",
    ],
    "| `dice: 1d%` | Sky |\n|-|-|\n| 01-50 | **`dice: 2d6`** [crows](a.md)<br>&amp; [a\\|b] |\n"
    "| 51-00 | `dice: 2[[Note#^wet]]`, [[Odo\\|he]] |\n\n## Rain\n- fine\n- hard\n^wet": [
        r"Sky (1d%) 1-50 [2d6] crows\n& [a|b] / 51-100 [2 Rain], [[Odo|he]]",
        "Rain () 1x fine / 1x hard",
    ],
}


@pytest.mark.parametrize("text", PASTED | CELLS, ids=lambda text: text[:30])
def test_a_table_as_people_write_it(text):
    assert brief(text) == (PASTED | CELLS)[text]


def test_words_around_a_table_are_kept_and_a_guess_is_beside_its_row():
    (reading,) = read_tables(
        "I wrote this for the fens.\n\nd2 Eels\n1 one\n2 a cask of\n40 more\n\nEnjoy."
    ).readings
    assert reading.table.note == "I wrote this for the fens.\nEnjoy."
    assert [(one.row, one.words[:9]) for one in reading.guesses] == [(1, "“40 more”")]


def test_a_range_that_a_spreadsheet_made_a_date_is_listed_and_the_rest_are_read():
    batch = read_tables("d6,Smell\n1,smoke\n2025-02-05,tar\n6,rot")
    assert [row.text for row in batch.tables[0].rows] == ["smoke", "rot"]
    assert "2025-02-05 tar" in batch.unread[0]


def test_hex_describe_replaces_a_repeated_name_and_lists_what_it_does_not_understand():
    batch = read_tables(";a\n1,old\n\n;a # again\n0,[here b] in room #3 # todo\nno weight\n")
    (table,) = batch.tables
    assert table.rows == (TableRow(("[here b] in room #3",), once=True),)
    assert "no weight" in batch.unread[0]
    assert "replaced" in batch.remarks[0]
    assert "not understood" in Inspector(lambda _: None).faults(table)[0].words


def test_foundry_in_its_several_shapes():
    gems = {"range": [1, 1], "weight": 25, "text": "[[/r 1d6 # gems]] @UUID[Item.x]{gems} [big]"}
    more = {"range": [2, 66], "weight": 5, "text": "Gems", "documentCollection": "RollTable"}
    pack = [
        {"name": "A", "formula": "1d66", "results": ["id", "id"], "embedded": [gems, more]},
        {"name": "B", "formula": "", "results": [gems, more], "flags": {"ose": {"treasure": True}}},
        {"name": "C", "formula": "1d2+@level", "results": [gems, {"text": "lost"}]},
    ]
    assert brief("\n".join(map(json.dumps, pack))) == [
        r"A (1-66) 1 [1d6] gems \[big\] / 2-66 [Gems]",
        r"B () 25% [1d6] gems \[big\] / 5% [Gems]",
        r"C (d1) 1 [1d6] gems \[big\]",
    ]
    last = read_tables(json.dumps(pack)).readings[-1]
    assert "lost" in last.unread[0]
    assert "not understood" in last.guesses[0].words


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Just a sentence.", "We looked for"),
        ('{"name": "Odo"}', "We looked for"),
        (";big\n" + "1,x\n" * 100_001, "“big” has more than 100,000 rows"),
        ("x\n" * 500_000, "400,000 lines"),
    ],
    ids=range(4),
)
def test_what_is_no_table_or_too_large_is_refused(text, refusal):
    with pytest.raises(Refusal, match=refusal):
        read_tables(text)


AWKWARD = st.lists(
    st.sampled_from(
        [*"[]|\\:#;,%-+1 x\t\n", "table:", "2d6", "00", "3x", "(once)", "note:", "é", "[[", "]]"]
    ),
    max_size=8,
).map("".join)
SPANS = st.tuples(st.integers(-20, 120), st.integers(0, 9)).flatmap(
    lambda pair: st.sampled_from(
        [Span(pair[0], sum(pair)), Span(pair[0], OPEN), Span(-OPEN, pair[0])]
    )
)


@st.composite
def tables(draw):
    method = draw(st.sampled_from(Method))
    columns = headings(draw(st.lists(AWKWARD, max_size=3)))
    cell = AWKWARD.map(lambda text: as_cell(text, among_others=bool(columns)))
    row = st.builds(
        TableRow,
        st.tuples(*[cell] * (len(columns) or 1)),
        SPANS if method is Method.RANGE else st.just(Span(1, 1)),
        st.just(1) if method is Method.RANGE else st.sampled_from([1, 1, 3, 100]),
        st.booleans(),
        st.booleans(),
    )
    return RandomTable(
        name=as_cell(f"T {draw(AWKWARD)}"),
        rows=tuple(draw(st.lists(row, min_size=1, max_size=5))),
        method=method,
        dice=draw(st.sampled_from(["d6", "2d6+1", "d66"])) if method is Method.RANGE else "",
        columns=columns,
        apart=bool(columns) and draw(st.booleans()),
        tags=read_tags(draw(AWKWARD)),
        note="\n".join(map(as_cell, draw(st.lists(AWKWARD, max_size=2)))).strip(),
    )


@settings(max_examples=200)
@given(tables())
def test_any_table_is_exported_and_read_back_without_loss(table):
    other = RandomTable("Other", (TableRow(("x",)),))
    batch = read_tables(all_to_text([table, other]))
    assert (batch.tables, batch.unread) == ([table, other], [])


FORMS = {
    "pasted": ("d{0} Things\n", "{1}. {3}\n"),
    "markdown": ("## Things\n\n| d{0} | Thing |\n|---|---|\n", "| {1} | {3} |\n"),
    "cells": ("Things\nd{0}\tThing\n", "{1}\t{3}\n"),
    "csv": ("d{0};Things\n", '{1};"{3}"\n'),
    "hex describe": (";Things\n", "{2},{3}\n"),
}
WORDS = st.lists(st.sampled_from(["orcs", "2d6", "A", "12", "bell,", "[x]", "Eel."]), min_size=1)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(1, 9), WORDS.map(" ".join)), min_size=2, max_size=7),
    st.sampled_from(sorted(FORMS)),
)
def test_every_form_gives_the_same_rows_and_chances(rows, form):
    faces, (head, line) = sum(weight for weight, _ in rows), FORMS[form]
    text, low = head.format(faces), 1
    for weight, words in rows:
        text += line.format(faces, Span(low, low + weight - 1), weight, words)
        low += weight
    (table,) = read_tables(text).tables
    assert (table.name, [row.text for row in table.rows]) == ("Things", [one[1] for one in rows])
    for method in (Method.WEIGHT, Method.RANGE):
        assert with_method(table, method).chances() == [Fraction(n, faces) for n, _ in rows]


LINES = st.sampled_from(
    [
        *("", "", "d6 Title", "2d6", "# Head", "Words.", "Title", "- dot", "^id", "25% x", "---"),
        *("1 a", "2 b", "1-3 c", "00", "13+", "0 z", "| d6 | A |", "|-|-|", "| 1 | a |", "| | b |"),
        *("| x |", "||", "d6\tA\tB", "1\ta", "\tb", "2,b,c", "Roll,", "**1**", "[", "1. x", "d0"),
    ]
)


@settings(max_examples=400)
@given(st.lists(LINES | AWKWARD, max_size=9).map("\n".join))
def test_any_text_is_refused_or_gives_tables_that_can_be_stored(text):
    with suppress(Refusal):
        for table in read_tables(text).tables:
            assert all(0 <= chance <= 1 for chance in table.chances())
            Inspector(lambda _: None).faults(table)
            if table.rows:
                assert read_tables(to_text(table)).tables == [table]


SHAPES = st.sampled_from(
    [
        *("", "", "d4 {}", "d4", "# {}", "{}.", "{}", "{}", "- {}", "25% {}", "{}, {}, {}"),
        *("1 {}", "2. {}", "3-4: {}", "1", "2", "1. {} 3. {}", "2. {} 4. {}", "   1. {}"),
        *("| d4 | Result |", "| d4 | A | B |", "|-|-|", "| 1 | {} |", "| 2-4 | {} | {} |"),
        *("| 1 | {} |\n| | {} |", "d4\tResult", "1\t{}", "2\t{}\t{}", "{} (d3): 1 {}, 2 {}, 3 {}"),
    ]
)


@settings(max_examples=1_000)
@given(st.lists(SHAPES, max_size=8))
def test_no_word_but_a_heading_is_dropped_in_silence(shapes):
    words = [f"W{letter}q" for letter in ascii_lowercase + "àéîõüñç"]
    text = "\n".join(shapes).format(*words)
    with suppress(Refusal):
        batch = read_tables(text)
        shown = " ".join([all_to_text(batch.tables), *batch.unread, *batch.remarks])
        assert [word for word in words if word in text and word not in shown] == []
