"""Stat lines and hoards. The answers in the samples are model-labelled."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.exchange.importing.arrivals import read_rows
from companion.exchange.importing.recognising import read_drafts
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.reading.stat_line import read_stat_line
from tests.table import SAMPLES

RULEBOOK = Rulebook()


def cases(name):
    texts = (path.read_text("utf-8") for path in sorted(SAMPLES.glob(f"*{name}.jsonl")))
    return [tuple(json.loads(line).values()) for text in texts for line in text.splitlines()]


@pytest.mark.parametrize(("text", "expect"), cases("stat_lines"))
def test_stat_lines(text, expect):
    line = read_stat_line(text)
    assert [line.armour_class, str(line.hit_dice), line.morale] == list(expect.values())


@pytest.mark.parametrize(("text", "expect"), cases("hoards"))
def test_hoards(text, expect):
    reading = read_hoard(text, RULEBOOK)
    assert {"coins": reading.coins, "valuables_gp": reading.valuables / GP} == expect


def test_the_commands_print_the_keys_that_scripts_rely_on(run):
    monster = json.loads(run("read", "monster", "Imp: AC 13, HD ½, MR 40%", "--json")[1])
    keys = ("name", "ac", "hit_dice", "morale", "unread")
    assert [monster[key] for key in keys] == ["Imp", 6, "1/2", None, ["MR 40%"]]
    assert json.loads(run("read", "treasure", "- 9 sp, opal (50 gp), 1d6 gems", "--json")[1]) == {
        "coins": {"gp": 0, "sp": 9, "cp": 0, "ep": 0, "pp": 0},
        "valuables_gp": 50,
        "guesses": [],
        "unread": ["1d6 gems"],
    }


@pytest.mark.parametrize(
    ("text", "taken"), [("6 gems (100 gp)", "100 gp each"), ("2 tusks (600 gp)", "600 gp in all")]
)
def test_one_price_after_several_things_is_a_guess_that_says_so(text, taken):
    assert f"is taken as {taken}." in read_hoard(text, RULEBOOK).guesses[0]
    assert not read_hoard(text.replace(")", " each)"), RULEBOOK).guesses
    assert read_hoard(text.replace(")", " in all)"), RULEBOOK).valuables == int(taken[:3]) * GP


@pytest.mark.parametrize("text", ["HD 1, AC plate-1", "HD 1, chain & shield"])
def test_armour_that_is_not_plainly_given_is_a_guess_that_says_so(text):
    assert "AC 4." in read_stat_line(text).guesses[0]


@pytest.mark.parametrize(
    "text",
    [
        "Monsters of level 1\n\nMire imps: AC 7, HD 1",
        "The cistern\n3 Mire imps (AC 7, HD 1)",
        "Room 3: Mire imps (AC 7, HD 1)",
        "Name: Mire imps\nAC: 7\nHD: 1",
        "Mire imps\nStats: AC 7, HD 1",
    ],
)
def test_a_title_or_a_label_is_not_the_name(text):
    assert read_stat_line(text).name == "Mire imps"


def test_a_lone_armour_class_is_a_guess_that_can_be_switched():
    assert "taken as ascending" in read_stat_line("AC 12").guesses[0]
    assert read_stat_line("AC 12", ascending=False).armour_class == 12


def jumble(words):
    piece = st.sampled_from(words.split(" ")) | st.text(max_size=2) | st.integers(0, 20).map(str)
    return st.lists(st.tuples(piece, st.sampled_from(["", " ", " ", ", "])), max_size=25).map(
        lambda pieces: "".join(word + gap for word, gap in pieces)
    )


STATS = (
    "AC HD ML MV hp Att Dmg #AT NA SV d d6 1d8 2-7 ½ 1/0 0 .0 + - x ( ) [ ] / ; : ' or as \n | ²"
)
LOOT = "gp sp gold gems each worth total @ x = ( ) : and of 1,000 1.5k .5 0 pair dozen sack \n ٣"
KEYS = (
    "name type system items flags campaign-companion attributes equipment class level xp hp hd ac"
    " value details morale wage employer share gear attacks traits hit_dice damage appearing cost"
)
WORDS = st.sampled_from(KEYS.split())
CELLS = jumble(f"{STATS} {LOOT} F2 elf / %").map(lambda text: text[:20])
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | CELLS | st.sampled_from(["weapon"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=5),
    max_leaves=12,
)
ACTORS = st.fixed_dictionaries(
    {
        "name": CELLS,
        "type": st.sampled_from(["character", "monster"]),
        "system": st.dictionaries(WORDS, VALUES, max_size=5),
    },
    optional={"items": VALUES, "flags": VALUES, "attributes": VALUES},
)
TABLES = st.dictionaries(WORDS, CELLS, max_size=6).map(
    lambda row: "\n".join(map("\t".join, [["Name", *row], ["Ann", *row.values()]]))
)


@settings(max_examples=150)
@given(st.text() | jumble(STATS) | jumble(LOOT) | TABLES | ACTORS.map(json.dumps))
@example('[{"a":' * 100_000)
@example('{"name": "\\ud800"}')
@example("Name,XP\nAnn," + "9" * 5_000)
@example("HD " + "9" * 5_000)
@example("(" * 9_000 + "1 gp")
@example("1 " * 4_000)
@example("AC 1 " * 1_900)
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        assert read_hoard(text, RULEBOOK).valuables >= 0
    with suppress(Refusal):
        assert all(read_stat_line(text).unread)
    with suppress(Refusal):
        drafts = read_drafts(text, RULEBOOK)
        assert len(read_rows(drafts, RULEBOOK)) == sum(len(draft.rows) for draft in drafts) > 0


@given(jumble(LOOT))
def test_a_stray_number_in_a_stat_line_is_never_dropped(words):
    line = read_stat_line(f"Imp: AC 5, HD 1; odd 7777 thing; {words}")
    assert any("7777" in piece for piece in line.unread)
