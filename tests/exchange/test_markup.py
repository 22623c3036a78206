"""What the referee writes, as each audience gets it in each format."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.campaign.core.links import link_target, mentions
from companion.campaign.core.pictures import LARGEST_PICTURE, add_picture, pictures_in
from companion.campaign.core.reader import Audience, Place
from companion.campaign.journal import notes, revealing, sessions
from companion.campaign.party import people
from companion.exchange.core.document import Document
from companion.exchange.core.html import markup_html
from companion.exchange.core.markdown import to_discord, to_markdown
from companion.exchange.core.markup import written
from companion.refusal import Refusal
from companion.rules.core.prose import without_secrets
from companion.store.core.dump import dump, restore_dump
from tests.pictures import png
from tests.table import Table

PLAYERS = Audience.PLAYERS


def html(table, text, audience=Audience.REFEREE):
    return markup_html(
        table.ask(written, text, audience=audience), lambda node: node.place and node.place.tab
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One\n    two\n\nthree", "<p>One<br>two</p>\n<p>three</p>"),
        ("    indented &amp; 2 * 3", "<p>indented &amp;amp; 2 * 3</p>"),
        ("[1]: see", "<p>[1]: see</p>"),
        (
            "## Down\n**far** <b>x</b>",
            "<h3>Down</h3>\n<p><strong>far</strong> &lt;b&gt;x&lt;/b&gt;</p>",
        ),
        ("[a](ftp://x) [b](mailto:b@x)", '<p>a <a href="mailto:b@x">b</a></p>'),
        ("![map](https://x.test/m.png)", '<p><a href="https://x.test/m.png">map</a></p>'),
        ("See https://x.test.", '<p>See <a href="https://x.test">https://x.test</a>.</p>'),
        ("%%\n# Up\n%%\nout", '<h3><span class="secret">Up</span></h3>\n<p>out</p>'),
    ],
)
def test_markdown_as_html(table, text, expected):
    assert html(table, text) == expected


def test_formatting_reaches_markdown_and_discord(table):
    text = "## Down\n**Far** and *wide*, @everyone\n\n3. [[Odo|the priest]]\n   - `x`\n\n> said"
    page = Document("T", "", [table.ask(written, text)])
    assert to_markdown(page) == (
        "# T\n\n### Down\n\n**Far** and *wide*, @everyone\n\n3. the priest\n   - `x`\n\n> said\n"
    )
    assert "### Down\n**Far** and *wide*, @\u200beveryone\n3." in to_discord(page)[0]


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("He is %%not%% kind %%at all%%.", "He is kind."),
        ("a\n\n%%\nb\n\nc\n%%\n\nd", "a\n\nd"),
        ("- a\n- %%b%%\n- c", "- a\n- c"),
        ("a `%%b` c", "a `"),
    ],
)
def test_a_secret_passage_leaves_no_gap(text, public):
    assert without_secrets(text) == public


@given(*[st.text("ab\n*`[]|#- ", max_size=12)] * 3)
def test_what_players_read_never_depends_on_a_passage(before, secret, after):
    assert without_secrets(f"{before}%%{secret}%%{after}") == without_secrets(
        f"{before}%%x%%{after}"
    )


def test_for_players_a_link_to_a_secret_is_plain_words(table):
    odo = table.character("Odo", notes="Fears [[The lich|a stranger]] %%and [[Odo]]%%")
    lich = table.do(notes.add_note, "The lich", "Hunts [[odo]]")
    assert html(table, "[[The lich|he]], [[Odo]]", PLAYERS) == '<p>he, <a href="party">Odo</a></p>'
    assert [one.name for one in table.ask(mentions, notes.note_place(lich))] == ["Odo"]
    assert [one.name for one in table.ask(mentions, Place("party", id=odo))] == ["The lich"]
    assert table.ask(mentions, Place("party", id=odo), audience=PLAYERS) == []


def test_links_survive_renaming_again_and_again(table):
    odo = table.character("Odo")
    for name in ("Odo the Bold", "Saint Odo", "Odo the Bold", "Old Odo"):
        table.do(people.describe, odo, name=name)
        assert html(table, "[[Odo]]") == f'<p><a href="party">{name}</a></p>'
    assert table.ask(link_target, "saint odo#Youth").name == "Old Odo"


def test_a_picture_is_stored_once_and_survives_undo_and_a_dump(table, tmp_path):
    name = table.do(add_picture, png())
    assert table.do(add_picture, png()) == name
    table.campaign.undo()
    assert html(table, f"![[{name}]]") == "<p>(missing picture)</p>"
    table.campaign.redo()
    assert "data:image/png;base64," in html(table, f"![[{name}]]")
    assert table.ask(written, f"%%![[{name}]]%%", audience=PLAYERS).pictures == {}
    restore_dump(tmp_path / "again.campaign", dump(table.campaign.file.db).encode(), "dump")
    with Table(tmp_path / "again.campaign") as again:
        assert again.ask(pictures_in, f"![[{name}]]") == {name: png()}
        assert again.faults() == []


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"<svg/>", "not a PNG"), (bytes(LARGEST_PICTURE + 1), "10 MB")],
    ids=["svg", "huge"],
)
def test_what_is_no_picture_is_refused(table, data, reason):
    with pytest.raises(Refusal, match=reason):
        table.do(add_picture, data)


def test_what_was_learned_leaves_out_what_is_secret_again(table):
    def told():
        return [one.text for one in table.ask(revealing.learned, played, audience=PLAYERS)]

    played = table.session(table.character(), notes="The bell is cracked")
    lich = table.do(notes.add_note, "The lich")
    table.do(revealing.reveal_note, lich)
    table.do(revealing.reveal_passage, "is cracked")
    assert told() == ["[[The lich]]", "is cracked"]
    table.do(notes.edit_note, lich, secret=True)
    table.do(sessions.write_up, played, notes="The bell %%is cracked%%")
    assert told() == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A chest %%with a **bad** trap%%.", "A chest (secret: with a **bad** trap)."),
        ("**A %%false%% door**", "**A (secret: false) door**"),
        ("%%\n# Up\n- a pit\n%%\n\nout", "### (secret: Up)\n\n- (secret: a pit)\n\nout"),
        ("| A |\n|-|\n| b %%c%% |", "| A |\n| --- |\n| b (secret: c) |"),
    ],
)
def test_the_referees_markdown_says_which_passages_are_secret(table, text, expected):
    assert to_markdown(Document("Key", "", [table.ask(written, text)])) == f"# Key\n\n{expected}\n"


def test_a_link_tells_players_no_heading_of_a_secret_note(table):
    text = "[[Choir#The traitor]], [[Choir#Plans|cell#2]] and [[Room #4]]"
    assert html(table, text, PLAYERS) == "<p>Choir, cell#2 and Room #4</p>"
